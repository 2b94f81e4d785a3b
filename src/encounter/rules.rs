//! How the fights are played.

use oddsmith_dnd5e::{
    encounter::{Ceiling, First, Scenario, SurpriseRule, Tactics, Targeting},
    fighter::Play,
    rules::Critical,
};
use strum::VariantNames;

use super::common::word;
use crate::ui::prelude::*;

#[component]
pub fn Rules() -> impl IntoView {
    let Scenario {
        first,
        tactics,
        spent,
        targets,
        surprise_rule,
        critical,
        ties_hit,
        simulations,
        seed,
        ceiling,
        distance,
        ..
    } = Scenario::default();
    let select = |path: &'static str, label: String, options: Choices, default: Value| {
        view! { <Select path label options default class="wide" /> }.into_any()
    };
    let targetings =
        |first: &[&str]| choices("encounter.targeting", &[first, Targeting::VARIANTS].concat());
    let fallen = [(Value::Null, "none"), (true.into(), "yes"), (false.into(), "no")];
    let fallen = fallen.map(|(value, key)| (value, word(&format!("strike_fallen.{key}"))));

    let folded = ["play", "first", "surprise_rule", "critical", "ties_hit", "simulations", "seed"];
    view! {
        <Card title=word("tactics")>
            <Row>
                {select("tactics", word("foes_are"), choices("encounter.tactics", Tactics::VARIANTS), json!(tactics))}
                <NumberField path="spent" label=word("spent") default=spent class="wide" span=[0.0, 90.0] />
            </Row>
            <Row>
                <NumberField path="distance" label=word("distance") default=distance />
                {select("ceiling", word("ceiling"), choices("encounter.ceiling", Ceiling::VARIANTS), json!(ceiling))}
            </Row>
            <Fold title=word("aims") paths=paths("", &["targets", "strike_fallen"])>
                <Row>
                    {select("targets.a", word("party_targets"), targetings(&[]), json!(targets.a))}
                    {select("targets.b", word("foes_target"), targetings(&[""]), json!(targets.b))}
                    {select("strike_fallen", word("strike_fallen"), fallen.to_vec(), Value::Null)}
                </Row>
            </Fold>
            <Fold title=word("table_rules") paths=paths("", &folded)>
                <Row>
                    {select("first", word("first"), choices("encounter.first", First::VARIANTS), json!(first))}
                    {select("surprise_rule", word("surprise_rule"), choices("encounter.surprise_rule", SurpriseRule::VARIANTS), json!(surprise_rule))}
                </Row>
                {select("critical", t("duel.critical"), choices("duel.critical", Critical::VARIANTS), json!(critical))}
                <Checkbox path="play" label=t("duel.play_plain") on=json!(Play::Plain) />
                <Checkbox path="ties_hit" label=t("duel.ties_hit") default=ties_hit />
                <Row>
                    <NumberField path="simulations" label=t("duel.simulations") default=simulations class="wide" />
                    <NumberField path="seed" label=t("duel.seed") default=seed />
                </Row>
            </Fold>
        </Card>
    }
}
