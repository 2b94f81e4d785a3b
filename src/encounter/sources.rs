//! The ways to add a member besides a class: a monster, a stat block, a duel's fighter, a blank form.

use oddsmith_dnd5e::encounter::DEFAULT_COUNT;

use super::common::{Roster, word};
use super::parts::Part;
use crate::{
    fighter, import,
    monsters::{Bestiary, MonsterPicker, PasteBox, Pasted, kept},
    state::{draft::Draft, others::others},
    ui::prelude::*,
};

/// Adds a monster, or one more of a kind that is already there. `path` only names the control.
#[component]
pub fn AddMonster(roster: Roster, path: String, filters: bool) -> impl IntoView {
    let draft = draft();
    let on_pick = move |id: String| {
        if let Some(monster) = untrack(|| kept::find(&id)) {
            return draft.edit(|scenario| import::add_member(scenario, &roster.path(), monster));
        }
        draft.edit(|scenario| {
            let members = path::list(path::entry(scenario, &roster.path()));
            match members.iter_mut().find(|member| member["monster"] == id.as_str()) {
                Some(kind) => {
                    let count = kind["count"].as_i64().unwrap_or(DEFAULT_COUNT);
                    kind["count"] = count.saturating_add(1).into();
                }
                None => members.push(json!({"monster": id})),
            }
        });
    };
    let (label, placeholder) = (word("add_monster"), word("monster_hint"));
    let bestiary = expect_context::<Bestiary>();
    view! { <MonsterPicker path label placeholder bestiary filters on_pick /> }
}

#[component]
pub fn OtherSources(roster: Roster) -> impl IntoView {
    view! { <Fold title=word("other_sources")>{Part::Sources(roster).view()}</Fold> }
}

#[component]
pub fn Sources(roster: Roster) -> impl IntoView {
    let draft = draft();
    let at = move |control: &str| format!("{}:{control}", roster.path());
    let on_read = move |pasted: Pasted| add(draft, roster, pasted.fighter);
    let blank = move || add(draft, roster, json!({"attacks": [{"damage": "1d6"}]}));
    view! {
        {(roster == Roster::Party).then(|| view! { <AddMonster roster path=at("monster") filters=false /> })}
        <FromDuel roster path=at("duel") />
        <PasteBox path=at("paste") title=word("paste") button=word("add_pasted") on_read />
        <div><Button label=word("add_blank") icon=Glyph::ADD on_press=blank /></div>
    }
}

/// One who joins the party rolls death saves, unless its own keys say otherwise.
fn add(draft: Draft, roster: Roster, mut member: Value) {
    let is_own = ["class", "monster", "death_saves"].iter().all(|key| member[key].is_null());
    if roster == Roster::Party && is_own {
        path::set(&mut member, "death_saves", true.into());
    }
    draft.push(&roster.path(), member);
}

/// The fighters of the duel that is being edited, and of those that are saved.
#[component]
fn FromDuel(roster: Roster, path: String) -> impl IntoView {
    let (draft, others) = (draft(), others());
    let fighters = RwSignal::new(Vec::<(Candidate, Value)>::new());
    let refresh = move |()| {
        let current = (t("nav.duel"), others.draft.run("duel"));
        let mut found = Vec::new();
        for (detail, duel) in [current].into_iter().chain(others.saved("duel")) {
            for side in ["a", "b"].into_iter().filter(|side| duel[side].is_object()) {
                let name = fighter::title(&duel[side]);
                let name = name.unwrap_or_else(|| t(&format!("duel.fighter_{side}")));
                let (id, nicknames) = (found.len().to_string(), vec![detail.clone()]);
                let candidate = Candidate { id, name, detail: detail.clone(), nicknames };
                found.push((candidate, duel[side].clone()));
            }
        }
        fighters.set(found);
    };
    let candidates = Signal::derive(move || fighters.get().into_iter().map(|it| it.0).collect());
    let on_pick = move |id: String| {
        if let Some((_, fighter)) = fighters.get_untracked().into_iter().find(|it| it.0.id == id) {
            add(draft, roster, fighter);
        }
    };
    view! { <Picker path label=word("from_duel") placeholder=word("duel_hint") candidates on_open=refresh on_pick /> }
}
