//! The duel's page.

mod bins;
mod damage;
mod insights;
mod outcome;
mod presets;
mod questions;

use oddsmith_engine::{
    Refusal,
    duel::{self, Critical, Figures, Play, Report, Scenario},
};
use strum::VariantNames;

use self::presets::{PresetPicker, Presets};
use crate::{
    calculator::on_demand,
    fighter::{self, FighterForm},
    import::{Destination, Import},
    ui::prelude::*,
};

/// Each side's key in the scenario, in the order of the charts' colours.
const SIDES: [&str; 2] = ["a", "b"];

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let (wants_insights, wants_replay) = (RwSignal::new(false), RwSignal::new(false));
    let extras = Signal::derive(
        move || json!({"insights": wants_insights.get(), "replay": wants_replay.get()}),
    );
    let answer = Answer::<Report>::follow(extras, Some(at_once));
    provide_context(answer);
    let presets = Presets::default();
    provide_context(presets);
    let form = move || {
        view! {
            <div class="pair">
                <Deferred><Side side=0 presets /></Deferred>
                <Deferred><Side side=1 presets /></Deferred>
            </div>
            <Deferred><Import destination=Destination::Duel /></Deferred>
            <Deferred><Fight /></Deferred>
        }
    };
    let results = move || {
        view! {
            <Tab title=t("duel.outcome")>{outcome::view(answer)}</Tab>
            <Tab title=t("duel.damage")><OnDemand load=on_demand!(duel_damage, damage::load) /></Tab>
            <Tab title=t("duel.insights") open=wants_insights>
                <OnDemand load=on_demand!(duel_insights, insights::load) />
            </Tab>
            <Tab title=t("duel.replay") open=wants_replay>
                <OnDemand load=on_demand!(duel_replay, insights::load_replay) />
            </Tab>
        }
    };
    let (figures, questions) = (answer.map(questions::watched), answer.map(questions::ready));
    view! { <Workbench form results figures questions class="wide-form" /> }.into_any()
}

fn at_once(document: &Value) -> Result<Option<(Report, Vec<Phrase>)>, Refusal> {
    Ok(duel::at_once(document)?.map(|report| {
        let summary = report.summary();
        (report, summary)
    }))
}

#[component]
fn Side(side: usize, presets: Presets) -> impl IntoView {
    view! {
        <Card title=drafted_name(side) class=format!("series-{side}")>
            <PresetPicker side=SIDES[side] presets />
            <Deferred><FighterForm path=SIDES[side] reported_at=format!("fighters.{}", SIDES[side]) /></Deferred>
        </Card>
    }
}

#[component]
fn Fight() -> impl IntoView {
    let (draft, names) = (draft(), [0, 1].map(drafted_name));
    let Scenario { first, critical, ties_hit, simulations, seed, .. } = Scenario::default();
    let openers = Signal::derive(move || {
        let sides = [0, 1].map(|side| (SIDES[side].into(), names[side].get()));
        [choices("duel.first", &["random", "initiative"]), sides.into()].concat()
    });
    let swap = move || {
        draft.edit(|scenario| {
            let [a, b] = SIDES.map(|side| scenario.get(side).cloned().unwrap_or_else(|| json!({})));
            (scenario["a"], scenario["b"]) = (b, a);
            if let Some(first) = SIDES.iter().position(|&side| scenario["first"] == side) {
                scenario["first"] = SIDES[1 - first].into();
            }
        });
    };
    let criticals = choices("duel.critical", Critical::VARIANTS);
    view! {
        <Card title=t("duel.fight")>
            <Row>
                <Select path="first" label=t("duel.first") options=openers default=json!(first) class="wide" />
                <NumberField path="simulations" label=t("duel.simulations") default=simulations class="wide" />
                <Button label=t("duel.swap") icon=Glyph::SWAP class="quiet" on_press=swap />
            </Row>
            <Checkbox path="play" label=t("duel.play_plain") on=json!(Play::Plain) />
            <Fold title=t("duel.house_rules") paths=paths("", &["critical", "seed", "ties_hit"])>
                <Row>
                    <Select path="critical" label=t("duel.critical") options=criticals default=json!(critical) class="wide" />
                    <NumberField path="seed" label=t("duel.seed") default=seed />
                </Row>
                <Checkbox path="ties_hit" label=t("duel.ties_hit") default=ties_hit />
            </Fold>
        </Card>
    }
}

/// What the form calls a side.
fn drafted_name(side: usize) -> Signal<String> {
    let draft = draft();
    let title = move || draft.with(|scenario| fighter::title(&scenario[SIDES[side]]));
    Memo::new(move |_| title().map_or_else(|| nameless(side), |it| words::name(&it))).into()
}

fn nameless(side: usize) -> String {
    t(&format!("duel.fighter_{}", SIDES[side]))
}

fn fighters(report: &Report) -> [&Figures; 2] {
    [&report.fighters.a, &report.fighters.b]
}

/// What the results call each side.
fn names(report: &Report) -> [String; 2] {
    [0, 1].map(|side| {
        let Figures { name, title, .. } = fighters(report)[side];
        name.as_deref()
            .map(words::name)
            .or_else(|| title.as_ref().map(say))
            .unwrap_or_else(|| nameless(side))
    })
}
