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

/// Adds a monster, or one more of a kind that is there unchanged. `path` only names the control.
#[component]
pub fn AddMonster(roster: Roster, path: String, filters: bool) -> impl IntoView {
    let draft = draft();
    let on_pick = move |id: String| {
        if let Some(monster) = untrack(|| kept::find(&id)) {
            return draft.edit(|scenario| import::add_member(scenario, &roster.path(), monster));
        }
        draft.edit(|scenario| {
            let members = path::list(path::entry(scenario, &roster.path()));
            let is_as_it_comes = |member: &&mut Value| {
                let mut keys = member.as_object().into_iter().flat_map(|keys| keys.keys());
                member["monster"] == id.as_str()
                    && keys.all(|key| key == "monster" || key == "count")
            };
            match members.iter_mut().find(is_as_it_comes) {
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
    let on_read = move |pasted| add_pasted(draft, roster, pasted);
    let blank = move || add(draft, roster, json!({"attacks": [{"damage": "1d6"}]}));
    view! {
        {(roster == Roster::Party).then(|| view! { <AddMonster roster path=at("monster") filters=false /> })}
        <FromDuel roster path=at("duel") />
        <PasteBox path=at("paste") title=word("paste") button=word("add_pasted") on_read />
        <div><Button label=word("add_blank") icon=Glyph::ADD on_press=blank /></div>
    }
}

fn add(draft: Draft, roster: Roster, member: Value) {
    draft.push(&roster.path(), joining(roster, member));
}

/// A hand-made fighter who joins the party rolls death saves, unless its own keys say otherwise.
/// One with a challenge rating is a monster, wherever it stands.
fn joining(roster: Roster, mut member: Value) -> Value {
    let is_own = ["monster", "cr", "death_saves"].iter().all(|key| member[key].is_null());
    if roster == Roster::Party && is_own && !fighter::is_character(&member) {
        path::set(&mut member, "death_saves", true.into());
    }
    member
}

/// A correction takes the place of the member that its earlier text made, and keeps its count.
fn add_pasted(draft: Draft, roster: Roster, Pasted { fighter, corrects, .. }: Pasted) {
    let mut member = joining(roster, fighter);
    draft.edit(|scenario| {
        let members = path::list(path::entry(scenario, &roster.path()));
        let earlier =
            corrects.and_then(|it| members.iter().rposition(|own| own["name"] == it["name"]));
        match earlier {
            Some(at) => {
                path::set(&mut member, "count", members[at]["count"].clone());
                members[at] = member;
            }
            None => members.push(member),
        }
    });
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
