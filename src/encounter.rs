//! The encounter's page.

mod common;
mod details;
mod foes;
mod member;
mod parts;
mod party;
mod replays;
mod risk;
mod rules;
mod sheet;
mod sources;
mod suggesting;
mod suggestions;
mod tuning;

use oddsmith_dnd5e::encounter::Report;

use self::{
    common::{Risk, member_name, phrase, word},
    foes::Foes,
    parts::Part,
    party::Party,
    risk::RiskCards,
    rules::Rules,
    suggesting::Suggesting,
    tuning::Tuning,
};
use crate::{
    import::{Destination, Import},
    monsters::Bestiary,
    ui::prelude::*,
};

const WINS: &str = "simulated.win_a";

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let bestiary = Bestiary::default();
    provide_context(bestiary);
    let (tuning, wants_replays) = (Tuning::new(), RwSignal::new(false));
    let suggesting = Suggesting::new();
    let extras = Signal::derive(move || {
        let mut extras = json!({"replay": wants_replays.get()});
        path::set(&mut extras, "vary", tuning.vary().into());
        // A `null` here takes the draft's own out of the question.
        extras["suggest"] = suggesting.request().into();
        if tuning.is_open.get() {
            extras["within"] = tuning::WITHIN.into();
        }
        extras
    });
    let answer = Answer::<Report>::follow(extras, None);
    suggesting.follow(answer);
    let form = move || {
        view! {
            <div class="pair"><Deferred><Party answer /></Deferred> <Deferred><Foes answer /></Deferred></div>
            <Deferred><Import destination=Destination::Encounter /></Deferred>
            <Deferred><Rules /></Deferred>
        }
    };
    let is_one_fight = Signal::derive(move || answer.get().is_none_or(|it| it.day.is_empty()));
    let results = move || {
        suggesting.open_if_asked();
        view! {
            <Tab title=word("risk")><RiskCards answer /></Tab>
            <Tab title=word("suggest") open=suggesting.is_open>{Part::Suggestions(suggesting).view()}</Tab>
            <Tab title=word("day") hidden=is_one_fight>{Part::Day(answer).view()}</Tab>
            <Tab title=word("tuning") open=tuning.is_open>{Part::Tuning(tuning, answer).view()}</Tab>
            <Tab title=word("details")>{Part::Details(answer).view()}</Tab>
            <Tab title=word("replays") open=wants_replays>{Part::Replays(answer).view()}</Tab>
            <Tab title=word("sheet")>{sheet::view(answer)}</Tab>
        }
    };
    let figures = answer.map(move |report| watched(report, bestiary));
    let questions = vec![
        ReadyQuestion { label: word("by_count"), ask: by_count },
        ReadyQuestion { label: word("by_level"), ask: by_level },
        ReadyQuestion { label: word("by_hp"), ask: by_hp },
    ];
    view! { <Workbench form results figures questions class="wide-form" /> }.into_any()
}

/// The figures of a report that are worth pinning or charting.
fn watched(report: &Report, bestiary: Bestiary) -> Vec<Watch> {
    let mut figures = vec![Watch::chance(WINS, word("party_wins"))];
    figures.extend([Risk::Drop, Risk::Death].map(|risk| Watch::chance(risk.path(), risk.label())));
    figures.push(Watch::number("simulated.rounds_mean", word("rounds_mean")));
    figures.extend(report.members.a.iter().enumerate().map(|(index, member)| {
        let label = phrase("member_drops").with("name", member_name(member, bestiary));
        Watch::chance(format!("members.a.{index}.dropped"), say(&label))
            .of(format!("a.{index}"), "dropped")
    }));
    figures
}

fn by_count(scenario: &mut Value) {
    let to = 2 * scenario["b"][0]["count"].as_u64().unwrap_or(1).clamp(5, 10);
    scenario["vary"] = json!({
        "field": "b.0.count", "from": 1, "to": to, "step": 1,
        "watch": Risk::Death.path(), "target": 0.1,
    });
}

fn by_level(scenario: &mut Value) {
    let party = scenario["a"].as_array().into_iter().flatten().enumerate();
    let characters = party.filter(|(_, member)| crate::fighter::is_character(member));
    let levels: Vec<String> = characters.map(|(index, _)| format!("a.{index}.level")).collect();
    scenario["vary"] = json!({"field": levels, "from": 1, "to": 20, "step": 1, "watch": WINS});
}

fn by_hp(scenario: &mut Value) {
    scenario["vary"] = json!({
        "field": "b.0.hp", "from": 20, "to": 400, "step": 20, "watch": WINS, "target": 0.7,
    });
}
