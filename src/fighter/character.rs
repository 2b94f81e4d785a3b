//! Ready characters. The draft holds only a class and a level, until the user wants to edit more.

use leptos::task::spawn_local;
use oddsmith_dnd5e::fighter::{Class, defaults};
use oddsmith_web::file_task::FileTask;
use strum::VariantNames;

use super::keys::Keys;
use crate::{state::draft::Draft, ui::prelude::*};

/// The level that a character is first offered at.
pub const FIRST_LEVEL: i64 = 5;

/// What a fighter is called: its own name, or else its class and level.
pub fn title(fighter: &Value) -> Option<String> {
    let own = fighter["name"].as_str().map(str::trim).filter(|name| !name.is_empty());
    own.map(str::to_owned).or_else(|| {
        let level = fighter.get("level").cloned().unwrap_or(defaults::LEVEL.into());
        let title = Phrase::new("duel.character").with("class", fighter["class"].as_str()?);
        Some(say(&title.with("level", level)))
    })
}

/// A class for the fighter at `path`, and then its level. Its fields belong in a `Row`.
#[component]
pub fn CharacterPicker(
    #[prop(into)] path: String,
    #[prop(optional)] in_group: bool,
) -> impl IntoView {
    let (draft, keys) = (draft(), Keys::new(&path, in_group));
    let (class, has_class) = (keys.watch("class"), keys.is_set("class"));
    let options = Signal::derive(move || {
        let ids = [&[""], Class::VARIANTS].concat();
        let chosen = ids.iter().position(|id| *class.read() == *id).unwrap_or(0);
        (choices("duel.class", &ids).into_iter().map(|choice| choice.1).collect(), chosen)
    });
    let choose = move |at: usize| match at.checked_sub(1) {
        Some(at) => {
            draft.edit(|document| start_from(Class::VARIANTS[at], path::entry(document, &path)));
        }
        None => copy_figures(draft, keys),
    };
    let level = move || keys.number("level", defaults::LEVEL);
    view! {
        <Menu path=keys.at("class") label=t("duel.class") options on_choose=choose />
        {dynamic(move || has_class.get().then(|| untrack(level)))}
    }
}

/// Makes `fighter` a character of `class`. Another character passes on its name and level.
fn start_from(class: &str, fighter: &mut Value) {
    let old = std::mem::replace(fighter, json!({"class": class, "level": FIRST_LEVEL}));
    let kept: &[&str] =
        if old["class"].is_null() { &["count"] } else { &["count", "name", "level"] };
    for &key in kept.iter().filter(|&key| !old[key].is_null()) {
        fighter[key] = old[key].clone();
    }
}

pub(super) fn edit_button(keys: Keys) -> AnyView {
    let (draft, has_class) = (draft(), keys.is_set("class"));
    view! {
        <div hidden=move || !has_class.get()>
            <Button label=t("duel.edit_figures") class="small" on_press=move || copy_figures(draft, keys) />
        </div>
    }
    .into_any()
}

/// Puts the character's figures in the place of its class, under the keys that the user has given.
fn copy_figures(draft: Draft, keys: Keys) {
    let path = keys.path();
    let given = untrack(|| draft.get(&path));
    let task = FileTask::Character {
        class_and_level: json!({"class": given["class"], "level": given.get("level").unwrap_or(&defaults::LEVEL.into())}),
    };
    spawn_local(async move {
        match task.run::<Value>(&[]).await {
            Err(refusal) => notices::warn(refusal.reason),
            // An edit in the meantime stands.
            Ok(_) if untrack(|| draft.get(&path)) != given => {}
            Ok(mut fighter) => {
                fighter["name"] = title(&given).into();
                let own = given.as_object().into_iter().flatten();
                for (key, value) in
                    own.filter(|(key, _)| !["class", "level"].contains(&key.as_str()))
                {
                    fighter[key] = value.clone();
                }
                draft.set(&path, fighter);
            }
        }
    });
}
