//! One fighter's form.

use oddsmith_engine::dice::DamageType;

use super::{
    SIDES,
    attack::{Attacks, ROLLS},
    powers::{ABILITIES, Powers},
    presets::{PresetPicker, Presets},
};
use crate::ui::prelude::*;

#[component]
pub fn Fighter(side: usize, presets: Presets) -> impl IntoView {
    let key = SIDES[side];
    let at = move |field: &str| format!("{key}.{field}");
    let own_name = draft().watch(&at("name"));
    let title = Signal::derive(move || super::name(own_name.read().as_str(), side));
    view! {
        <Card title class=format!("series-{side}")>
            <PresetPicker side=key presets />
            <Row>
                <TextField path=at("name") label=t("duel.name") placeholder=super::name(None, side) class="wide" />
                <NumberField path=at("hp") label=t("duel.hp") default="10" />
                <NumberField path=at("ac") label=t("duel.ac") default="10" />
            </Row>
            <Row>
                <NumberField path=at("ability") label=t("duel.ability") default="0" signed=true />
                <NumberField path=at("proficiency") label=t("duel.proficiency") default="0" />
                <Select path=at("roll") label=t("duel.roll") options=choices("duel.roll", &ROLLS[1..]) class="wide" />
            </Row>
            <Attacks path=at("attacks") add=t("duel.add_attack") />
            <div>
                <Powers side=key />
                <Defences side=key />
            </div>
        </Card>
    }
}

#[component]
fn Defences(side: &'static str) -> impl IntoView {
    let at = move |field: &str| format!("{side}.{field}");
    let types = move |field: &str| {
        let options = choices("duel.type", DamageType::NAMES);
        view! { <Toggles path=at(field) label=t(&format!("duel.{field}")) options /> }
    };
    let save = move |ability: &&str| {
        let label = t(&format!("duel.ability.{ability}"));
        view! { <NumberField path=at(&format!("saves.{ability}")) label default="0" signed=true class="narrow" /> }
    };
    let saves = draft().watch(&at("saves"));
    in_force(Signal::derive(move || {
        let any =
            saves.read().as_object().is_some_and(|saves| saves.values().any(|bonus| *bonus != 0));
        any.then(|| t("duel.saves"))
    }));
    let metals = choices("duel.metal", &["", "silvered", "adamantine"]);
    view! {
        <Fold title=t("duel.defences")>
            <fieldset>
                <legend>{t("duel.saves")}</legend>
                <Quiet><Row>{ABILITIES.iter().map(save).collect_view()}</Row></Quiet>
            </fieldset>
            {["resistances", "immunities", "vulnerabilities", "nonmagical.resistances", "nonmagical.immunities"].map(types)}
            <Select path=at("nonmagical.except") label=t("duel.nonmagical.except") options=metals />
            <Checkbox path=at("magic_resistance") label=t("duel.magic_resistance") />
            <Row>
                <NumberField path=at("legendary_resistance") label=t("duel.legendary_resistance") default="0" class="wide" />
                <NumberField path=at("regeneration.hp") label=t("duel.regeneration") default="0" class="wide" />
            </Row>
            {types("regeneration.stopped_by")}
        </Fold>
    }
}
