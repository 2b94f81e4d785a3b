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
            let party = untrack(|| draft.get("a"));
            let last = party.as_array().into_iter().flatten().rfind(|it| fighter::is_character(it));
            let mut new = json!({"class": class, "level": last.map_or(FIRST_LEVEL.into(), level)});
            path::set(&mut new, "edition", last.map(|it| it["edition"].clone()).into());
            draft.push("a", new);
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
            {fixed_figures()}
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

/// A member's whole level as it is given, or else as its classes add up. A monster has none.
fn level(member: &Value) -> Value {
    match &member["level"] {
        Value::Null if fighter::is_character(member) => {
            fighter::total(&fighter::levels(member)).into()
        }
        given => given.clone(),
    }
}

/// Names those whom a change of level would leave behind, in whole or in part.
fn fixed_figures() -> AnyView {
    let party = draft().watch("a");
    let names = Memo::new(move |_| {
        let is_fixed = |it: &&Value| {
            !level(it).is_null() && ["hp", "attacks"].iter().any(|&key| !it[key].is_null())
        };
        let party = party.read();
        let fixed = party.as_array().into_iter().flatten().filter(is_fixed);
        fixed.map(|it| fighter::title(it).unwrap_or_else(|| "—".to_owned())).collect::<Vec<_>>()
    });
    let words = move || say(&phrase("fixed_figures").with("names", names.get()));
    view! { <p class="hint" hidden=move || names.read().is_empty()>{words}</p> }.into_any()
}

/// The level of every character at once. It is empty while any member's differs.
#[component]
fn CommonLevel() -> impl IntoView {
    let (draft, party) = (draft(), draft().watch("a"));
    let value = Memo::new(move |_| {
        let mut levels: Vec<Value> =
            party.read().as_array().into_iter().flatten().map(level).collect();
        levels.retain(|level| !level.is_null());
        levels.dedup();
        levels.pop().filter(|_| levels.is_empty()).unwrap_or_default()
    });
    let on_change = Callback::new(move |level: Value| {
        // An empty field says that the levels differ, and so sets none.
        if level.is_null() {
            return;
        }
        draft.amend("a:level", |scenario| {
            let members = path::list(path::entry(scenario, "a")).iter_mut();
            for character in members.filter(|member| fighter::is_character(member)) {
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
        let mut all: Vec<(String, Value)> = Vec::new();
        for (name, mut scenario) in others.saved("encounter") {
            let party = (name, scenario["a"].take());
            if size(&party.1) > 0 && !all.contains(&party) {
                all.push(party);
            }
        }
        parties.set(all);
    };
    refresh(());
    let candidates =
        Signal::derive(move || parties.read().iter().enumerate().map(candidate).collect());
    let load = move |at: String| {
        let found = at.parse().ok().and_then(|at: usize| parties.read_untracked().get(at).cloned());
        if let Some((_, party)) = found {
            draft.set("a", party);
        }
    };
    let save = move || {
        let typed = name.read_untracked().as_str().unwrap_or_default().trim().to_owned();
        let name = if typed.is_empty() { word("party") } else { typed };
        let [a, b] = ["a", "b"].map(|side| untrack(|| draft.get(side)));
        if size(&a) == 0 {
            return notices::warn(phrase("party_empty"));
        }
        refresh(());
        let (name, is_saved) = free_name(&name, &a, &parties.read_untracked());
        if is_saved {
            return notices::confirm(phrase("party_saved").with("name", name));
        }
        let mut scenario = json!({"calc": "encounter", "a": a});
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

fn size(party: &Value) -> usize {
    party.as_array().map_or(0, Vec::len)
}

/// The first of "Name", "Name (2)" and so on that no other party has, and whether this one has it.
fn free_name(wanted: &str, party: &Value, saved: &[(String, Value)]) -> (String, bool) {
    let mut name = wanted.to_owned();
    for number in 2.. {
        let mut namesakes = saved.iter().filter(|it| it.0 == name).peekable();
        if namesakes.peek().is_none() {
            break;
        }
        if namesakes.any(|it| it.1 == *party) {
            return (name, true);
        }
        name = format!("{wanted} ({number})");
    }
    (name, false)
}

fn candidate((at, (name, party)): (usize, &(String, Value))) -> Candidate {
    let members = party.as_array().map_or(&[][..], Vec::as_slice);
    Candidate {
        id: at.to_string(),
        name: name.clone(),
        detail: say(&phrase("party_size").with("count", members.len())),
        nicknames: members.iter().filter_map(fighter::title).collect(),
    }
}
