//! The party's form: ready characters at a click each, and parties that were saved.

use oddsmith_dnd5e::{encounter::Report, fighter::Class};
use strum::VariantNames;

use super::{
    common::{Roster, phrase, word},
    member::Members,
    parts::Part,
    sources::OtherSources,
};
use crate::{
    fighter::{self, FIRST_LEVEL},
    state::others::others,
    ui::prelude::*,
};

#[component]
pub fn Party(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let add = move |&class: &&'static str| {
        let add = move || {
            let last = untrack(|| levels(&draft.get("a"))).pop();
            draft.push("a", json!({"class": class, "level": last.unwrap_or(FIRST_LEVEL.into())}));
        };
        view! { <Button label=t(&format!("duel.class.{class}")) class="pill" on_press=add /> }
    };
    view! {
        <Card title=word("party") class="series-0">
            <Members roster=Roster::Party answer />
            <Row>
                <CommonLevel />
                <Button label=word("new_party") on_press=move || draft.set("a", json!([])) />
            </Row>
            <fieldset class="classes">
                <legend>{word("add_character")}</legend>
                <div class="chips" id="add.a">{Class::VARIANTS.iter().map(add).collect_view()}</div>
                <Refused path="a" label=word("party") />
            </fieldset>
            <div>
                <OtherSources roster=Roster::Party />
                <Fold title=word("saved_parties")>{Part::SavedParties.view()}</Fold>
            </div>
        </Card>
    }
}

/// The levels that a party's ready characters are given.
fn levels(party: &Value) -> Vec<Value> {
    let characters = party.as_array().into_iter().flatten().filter(|it| !it["class"].is_null());
    characters.map(|member| member["level"].clone()).filter(|level| !level.is_null()).collect()
}

/// The level of every ready character at once. It is empty while they differ.
#[component]
fn CommonLevel() -> impl IntoView {
    let (draft, party) = (draft(), draft().watch("a"));
    let value = Memo::new(move |_| {
        let mut levels = levels(&party.read());
        levels.dedup();
        levels.pop().filter(|_| levels.is_empty()).unwrap_or_default()
    });
    let on_change = Callback::new(move |level: Value| {
        draft.amend("a:level", |scenario| {
            let members = path::list(path::entry(scenario, "a")).iter_mut();
            for character in members.filter(|member| !member["class"].is_null()) {
                path::set(character, "level", level.clone());
            }
        });
    });
    view! { <Input path="a:level".into() label=word("common_level") kind=Some(Kind::Whole) value=value.into() on_change /> }
}

/// A party is kept as a saved scenario, so it is renamed, deleted and exported with the rest.
#[component]
pub fn SavedParties() -> impl IntoView {
    let (draft, others) = (draft(), others());
    let (name, parties) = (RwSignal::new(Value::Null), RwSignal::new(Vec::new()));
    let refresh = move |()| {
        let mut newest: Vec<(String, Value)> = Vec::new();
        for (name, scenario) in others.saved("encounter") {
            if newest.iter().all(|(newer, _)| *newer != name) {
                newest.push((name, scenario["a"].clone()));
            }
        }
        parties.set(newest);
    };
    refresh(());
    let candidates = Signal::derive(move || parties.read().iter().map(candidate).collect());
    let load = move |wanted: String| {
        let found = parties.get_untracked().into_iter().find(|(name, _)| *name == wanted);
        if let Some((_, party)) = found {
            draft.set("a", party);
        }
    };
    let save = move || {
        let typed = name.read_untracked().as_str().unwrap_or_default().trim().to_owned();
        let name = if typed.is_empty() { word("party") } else { typed };
        let [a, b] = ["a", "b"].map(|side| untrack(|| draft.get(side)));
        let mut scenario = json!({"calc": "encounter"});
        path::set(&mut scenario, "a", a);
        path::set(&mut scenario, "b", b);
        match (others.save)(name.clone(), scenario) {
            Ok(()) => notices::confirm(phrase("party_saved").with("name", name)),
            Err(reason) => notices::warn(reason),
        }
        refresh(());
    };
    let placeholder = word("saved_hint");
    view! {
        <div hidden=move || parties.read().is_empty()>
            <Picker path="a:saved" label=word("load_party") placeholder candidates on_open=refresh on_pick=load />
        </div>
        <Row>
            <Input path="a:name".into() label=word("party_name") kind=None value=name.into() on_change=Callback::new(move |typed| name.set(typed)) class="wide" />
            <Button label=word("save_party") icon=Glyph::SAVED on_press=save />
        </Row>
    }
}

fn candidate((name, party): &(String, Value)) -> Candidate {
    let members = party.as_array().map_or(&[][..], Vec::as_slice);
    Candidate {
        id: name.clone(),
        name: name.clone(),
        detail: say(&phrase("party_size").with("count", members.len())),
        nicknames: members.iter().filter_map(fighter::title).collect(),
    }
}
