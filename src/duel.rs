//! The duel's page.

mod attack;
mod fighter;
mod insights;
mod powers;
mod presets;
mod results;

use oddsmith_engine::duel::{self, Report};

use self::{fighter::Fighter, insights::Insights, presets::Presets, results::Results};
use crate::ui::prelude::*;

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
    let presets = Presets::default();
    let form = move || {
        view! {
            <div class="pair">
                <Fighter side=0 presets />
                <Fighter side=1 presets />
            </div>
            <Fight />
        }
    };
    let results =
        move || view! { <Results answer /> <Insights answer wants_insights wants_replay /> };
    view! { <Workbench form results class="wide-form" /> }.into_any()
}

fn at_once(document: &Value) -> Result<Option<(Report, Vec<Phrase>)>, oddsmith_engine::Refusal> {
    Ok(duel::at_once(document)?.map(|report| {
        let summary = report.summary();
        (report, summary)
    }))
}

#[component]
fn Fight() -> impl IntoView {
    let draft = draft();
    let names = SIDES.map(|side| draft.watch(&format!("{side}.name")));
    let first = Signal::derive(move || {
        let sides =
            [0, 1].map(|side| (SIDES[side].into(), name(names[side].read().as_str(), side)));
        choices("duel.first", &["random"]).into_iter().chain(sides).collect::<Choices>()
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
    view! {
        <Card title=t("duel.fight")>
            <Row>
                <Select path="first" label=t("duel.first") options=first class="wide" />
                <NumberField path="simulations" label=t("duel.simulations") default="10000" class="wide" />
                <NumberField path="seed" label=t("duel.seed") default="1" />
            </Row>
            <Row class="spread">
                <Checkbox path="ties_hit" label=t("duel.ties_hit") default=true />
                <Button label=t("duel.swap") icon=Glyph::SWAP class="quiet" on_press=swap />
            </Row>
        </Card>
    }
}

/// A fighter's own name, or "Fighter A".
fn name(own: Option<&str>, side: usize) -> String {
    let own = own.map(str::trim).filter(|name| !name.is_empty());
    own.map_or_else(|| t(&format!("duel.fighter_{}", SIDES[side])), str::to_owned)
}

fn names(report: &Report) -> [String; 2] {
    [name(report.fighters.a.name.as_deref(), 0), name(report.fighters.b.name.as_deref(), 1)]
}
