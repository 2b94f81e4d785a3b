//! What the search may buy, and what it must.

use oddsmith_dota::{Figure, ItemKind, Limits};

use super::{
    game::{self, ItemList},
    phrase,
    purse::{Start, start},
    word,
};
use crate::ui::prelude::*;

const OWNED: &str = "search.owned";
const BANNED: &str = "search.banned";

/// The key that fixes a neutral item of this kind.
fn neutral_key(kind: ItemKind) -> Option<&'static str> {
    match kind {
        ItemKind::Artifact => Some("artifact"),
        ItemKind::Enchantment => Some("enchantment"),
        _ => None,
    }
}

/// The items that every build must hold, neutral ones too.
pub fn locked(scenario: &Value) -> Vec<String> {
    let neutrals = ["artifact", "enchantment"].map(|key| scenario[key].as_str().map(str::to_owned));
    game::ids(path::get(scenario, OWNED))
        .into_iter()
        .chain(neutrals.into_iter().flatten())
        .collect()
}

/// Of two neutrals of a kind, the later one stays.
fn set_locked(scenario: &mut Value, ids: Vec<String>) {
    super::forget(scenario, &["artifact", "enchantment"]);
    let mut owned = Vec::new();
    for id in ids {
        match game::item(&id).and_then(|item| neutral_key(item.kind)) {
            Some(key) => scenario[key] = id.into(),
            None => owned.push(id),
        }
    }
    game::set_ids(scenario, OWNED, owned);
}

pub fn lock(scenario: &mut Value, id: &str, is_locked: bool) {
    set_locked(scenario, game::with(locked(scenario), id, is_locked));
}

pub fn ban(scenario: &mut Value, id: &str) {
    lock(scenario, id, false);
    let mut bans = Bans::of(path::get(scenario, BANNED));
    bans.lifted.retain(|other| other != id);
    bans.added.push(id.to_owned());
    bans.write(scenario);
}

/// The scenario's `banned`, as its differences from the list that applies when it is left out.
#[derive(Clone, Default, PartialEq)]
struct Bans {
    added: Vec<String>,
    lifted: Vec<String>,
}

impl Bans {
    fn usual() -> impl Iterator<Item = String> {
        game::index().items.iter().filter(|item| item.banned).map(|item| item.id.clone())
    }

    fn of(banned: &Value) -> Self {
        if banned.is_null() {
            return Self::default();
        }
        let mut added = game::ids(banned);
        let lifted = Self::usual().filter(|id| !added.contains(id)).collect();
        added.retain(|id| !game::item(id).is_some_and(|item| item.banned));
        Self { added, lifted }
    }

    fn write(self, scenario: &mut Value) {
        let mut banned: Vec<_> = Self::usual().filter(|id| !self.lifted.contains(id)).collect();
        for id in &self.added {
            if !banned.contains(id) {
                banned.push(id.clone());
            }
        }
        path::set(scenario, BANNED, (self != Self::default()).then_some(banned).into());
    }
}

#[component]
pub fn LimitsCard() -> impl IntoView {
    let (draft, start, default) = (draft(), start(), Limits::default());
    let held = Memo::new(move |_| draft.with(locked));
    let banned = draft.watch(BANNED);
    let bans = Memo::new(move |_| Bans::of(&banned.read()));
    let on_lock = move |ids| draft.edit(|scenario| set_locked(scenario, ids));
    let on_ban =
        move |added| draft.edit(|scenario| Bans { added, ..bans.get_untracked() }.write(scenario));
    let on_lift = move |lifted| {
        draft.edit(|scenario| Bans { lifted, ..bans.get_untracked() }.write(scenario));
    };
    let (added, lifted) =
        (Signal::derive(move || bans.get().added), Signal::derive(move || bans.get().lifted));
    let folded = ["slots", "max_copies", "top", "min", "copies", "banned", "pool"];
    view! {
        <div hidden=move || start.get() == Start::Given>
            <Card title=word("limits")>
                <Picks path=OWNED label=word("locked") placeholder=word("add_item") candidates=game::item_candidates() chosen=held on_change=on_lock />
                <Refused path="artifact" label=word("artifact") />
                <Refused path="enchantment" label=word("enchantment") />
                <Picks path=BANNED label=word("banned") placeholder=word("add_item") candidates=game::some_item_candidates(|item| !item.banned) chosen=added on_change=on_ban />
                <Row>
                    <Checkbox path="search.neutrals" label=word("neutrals") />
                    <Checkbox path="search.skills" label=word("choose_skills") />
                </Row>
                <Refused path="search.min" label=word("floors") />
                <Fold title=word("more_limits") paths=paths("search", &folded)>
                    <Row>
                        <NumberField path="search.slots" label=word("slots") default=default.slots />
                        <NumberField path="search.max_copies" label=word("max_copies") default=default.max_copies />
                        <NumberField path="search.top" label=word("top") default=default.top />
                    </Row>
                    <Extras path="search.min" label=word("floors") keys=floors() kind=Kind::Decimal />
                    <Extras path="search.copies" label=word("copies") keys=copies() kind=Kind::Whole />
                    <Picks path="allowed" label=word("allowed") placeholder=word("allowed_hint") candidates=game::some_item_candidates(|item| item.banned) chosen=lifted on_change=on_lift />
                    <ItemList path="search.pool" label=word("pool") />
                </Fold>
            </Card>
        </div>
    }
}

fn floors() -> Choices {
    let floor = |figure: &Figure| {
        let key = if figure.is_share() { "least_percent" } else { "least" };
        (figure.key().into(), say(&phrase(key).with("figure", figure.phrase())))
    };
    Figure::ALL.iter().map(floor).collect()
}

fn copies() -> Choices {
    let copies =
        |item: Candidate| (item.id.into(), say(&phrase("copies_of").with("name", item.name)));
    let shop = game::some_item_candidates(|item| item.kind == ItemKind::Shop).get_untracked();
    shop.into_iter().map(copies).collect()
}
