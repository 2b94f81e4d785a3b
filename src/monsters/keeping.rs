//! The controls that keep a monster and forget it.

use leptos::task::spawn_local;
use oddsmith_web::host;

use super::kept;
use crate::ui::prelude::*;

/// It is pressed while this very monster is kept.
#[component]
pub fn KeepButton(monster: Value) -> impl IntoView {
    let monster = StoredValue::new(monster);
    let is_kept = move || kept::find(&kept::id(&monster.read_value())) == Some(monster.get_value());
    let toggle = move || {
        let (was_kept, monster) = (untrack(is_kept), monster.get_value());
        if was_kept {
            return forget(&|kept| *kept == monster);
        }
        let done = Phrase::new("monsters.kept_one").with("name", monster["name"].clone());
        kept::keep(vec![monster]).map_or_else(notices::warn, |()| notices::confirm(done));
        spawn_local(async { _ = host::persist_storage().await });
    };
    view! { <Button label=t("monsters.keep") icon=Glyph::SAVED pressed=Signal::derive(is_kept) on_press=toggle /> }
}

/// A search among the kept monsters, to forget one or all.
#[component]
pub fn KeptMonsters() -> impl IntoView {
    let candidates = Memo::new(|_| {
        let candidate = |monster: &Value| Candidate {
            id: kept::id(monster),
            name: plain(&monster["name"]),
            detail: String::new(),
            nicknames: Vec::new(),
        };
        kept::all().iter().map(candidate).collect::<Vec<_>>()
    });
    let on_pick = |id: String| forget(&|monster| kept::id(monster) == id);
    let count =
        move || say(&Phrase::new("monsters.kept_count").with("count", candidates.read().len()));
    view! {
        <div class="stack" hidden=move || candidates.read().is_empty()>
            <p class="hint">{count}</p>
            <Row>
                <Picker path="a:forget" label=t("monsters.forget") candidates on_pick />
                <Button label=t("monsters.forget_all") class="quiet" on_press=|| forget(&|_| true) />
            </Row>
        </div>
    }
}

fn forget(is_unwanted: &dyn Fn(&Value) -> bool) {
    match kept::forget(is_unwanted) {
        Ok(gone) => {
            let news = Phrase::new("monsters.forgotten").with("count", gone.len());
            notices::offer(news, "library.undelete", move || {
                kept::keep(gone.clone()).unwrap_or_else(notices::warn);
            });
        }
        Err(reason) => notices::warn(reason),
    }
}
