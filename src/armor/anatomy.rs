//! The designer's game: its formula, and the body under the armour.

use oddsmith_armor::{Formula, defaults};

use super::{
    common::{group, limb_name, type_name},
    game::Game,
    parts::Part,
};
use crate::ui::prelude::*;

#[component]
pub fn Anatomy(game: Game) -> impl IntoView {
    let formulas: Vec<&str> = Formula::ALL.iter().map(|formula| formula.key()).collect();
    let vulnerability = move |limb: String| {
        let path = format!("vulnerability.{limb}");
        group(
            limb_name(&limb),
            game.type_fields(path, Kind::Fraction, Some(defaults::VULNERABILITY)),
        )
    };
    let vulnerabilities =
        move || dynamic(move || game.limbs.get().into_iter().map(vulnerability).collect_view());
    in_force(uneven_hits(game));
    let list_vulnerabilities = dynamic(move || {
        for limb in game.limbs.get() {
            let given = draft().watch(&format!("vulnerability.{limb}"));
            in_force(unusual_vulnerability(limb_name(&limb), given));
        }
    });
    let hint = move || match game.formula.get() {
        Formula::Divisor => t("armor.vulnerability_hint"),
        Formula::Percent | Formula::Flat => t("armor.vulnerability_multiplies"),
    };
    view! {
        <Card title=t("armor.game")>
            <Select path="formula" label=t("armor.formula") options=choices("armor.formula", &formulas) />
            <Fold title=t("armor.names") paths=paths("", &["body", "full_coverage"]) quiet=true>
                {Part::Names(game).view()}
                <Checkbox path="full_coverage" label=t("armor.full_coverage") />
            </Fold>
            <Fold title=t("armor.hits_and_hp") paths=paths("", &["hit_weights", "limb_hp"]) quiet=true>
                {group(t("armor.hit_weights"), game.limb_fields("hit_weights".into(), Kind::Decimal, defaults::HIT_WEIGHT))}
                <Refused path="hit_weights" label=t("armor.hit_weights") />
                {group(t("armor.limb_hp"), game.limb_fields("limb_hp".into(), Kind::Decimal, defaults::LIMB_HP))}
            </Fold>
            <Fold title=t("armor.vulnerability") paths=paths("", &["vulnerability"]) quiet=true>
                <p class="hint">{hint}</p>
                {vulnerabilities()}
            </Fold>
            {list_vulnerabilities}
        </Card>
    }
}

fn uneven_hits(game: Game) -> Signal<Option<String>> {
    let given = draft().watch("hit_weights");
    Signal::derive(move || {
        let weight = |limb: &String| given.read()[limb].as_f64().unwrap_or(defaults::HIT_WEIGHT);
        let weights: Vec<String> =
            game.limbs.read().iter().map(|limb| words::number(weight(limb), 2)).collect();
        let words = Phrase::new("armor.uneven_hits").with("weights", weights.join(" : "));
        weights.iter().any(|it| *it != weights[0]).then(|| say(&words))
    })
}

fn unusual_vulnerability(limb: String, given: Signal<Value>) -> Signal<Option<String>> {
    Signal::derive(move || {
        let given = given.read();
        let unusual = given.as_object()?.iter().filter_map(|(kind, value)| {
            let value = value.as_f64().filter(|&value| value != defaults::VULNERABILITY)?;
            Some(format!("{} {}", type_name(kind).to_lowercase(), words::number(value, 4)))
        });
        let unusual: Vec<String> = unusual.collect();
        let words = Phrase::new("armor.vulnerable").with("limb", limb.as_str());
        (!unusual.is_empty()).then(|| say(&words.with("types", unusual)))
    })
}
