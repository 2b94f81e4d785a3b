//! What a fighter has besides plain attacks: once-a-turn damage, riders, actions, legendary attacks.

use super::attack::Attacks;
use crate::ui::prelude::*;

pub const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

#[component]
pub fn Powers(side: &'static str) -> impl IntoView {
    let at = move |field: &str| format!("{side}.{field}");
    for list in ["riders", "actions", "legendary_attacks"] {
        let entries = draft().watch(&at(list));
        in_force(Signal::derive(move || {
            let entries = entries.read();
            let name = |entry: &Value| {
                entry["name"].as_str().or(entry["damage"].as_str()).unwrap_or("—").to_owned()
            };
            let names: Vec<String> = entries.as_array()?.iter().map(name).collect();
            (!names.is_empty())
                .then(|| format!("{}: {}", t(&format!("duel.{list}")), names.join(", ")))
        }));
    }
    view! {
        <Fold title=t("duel.powers")>
            <TextField path=at("first_hit") label=t("duel.first_hit") placeholder="3d6" />
            <Quiet>
                <Entries path=at("riders") entry=rider />
                <AddButton path=at("riders") label=t("duel.add_rider") value=json!({"damage": "2d8 radiant", "uses": 3}) />
                <Entries path=at("actions") entry=action />
                <AddButton path=at("actions") label=t("duel.add_action") value=json!({"damage": "8d6 fire", "dc": 15, "uses": 2, "magical": true}) />
                <Attacks path=at("legendary_attacks") add=t("duel.add_legendary") />
            </Quiet>
        </Fold>
    }
}

fn rider(path: String, _: usize) -> AnyView {
    let [damage, uses] = ["damage", "uses"].map(|field| format!("{path}.{field}"));
    view! {
        <fieldset class="entry" data-label=t("duel.rider")>
            <legend>{t("duel.rider")}</legend>
            <RemoveButton path what=t("duel.rider") />
            <Row>
                <TextField path=damage label=t("duel.damage") class="wide" />
                <NumberField path=uses label=t("duel.uses") default="1" />
            </Row>
        </fieldset>
    }
    .into_any()
}

fn action(path: String, _: usize) -> AnyView {
    let [name, uses, recharge] =
        ["name", "uses", "recharge"].map(|field| format!("{path}.{field}"));
    let lowest = (2..=6).rev().map(|lowest: u8| {
        (lowest.into(), if lowest == 6 { "6".to_owned() } else { format!("{lowest}–6") })
    });
    let options: Choices = choices("duel.recharge", &[""]).into_iter().chain(lowest).collect();
    view! {
        <fieldset class="entry" data-label=t("duel.action")>
            <legend>{t("duel.action")}</legend>
            <RemoveButton path=path.clone() what=t("duel.action") />
            <TextField path=name label=t("duel.attack_name") />
            <SavingThrow path />
            <Row>
                <Select path=recharge label=t("duel.recharge") options />
                <NumberField path=uses label=t("duel.uses") default="∞" />
            </Row>
        </fieldset>
    }
    .into_any()
}

#[component]
pub fn SavingThrow(path: String) -> impl IntoView {
    let [damage, save, dc, on_save, magical] =
        ["damage", "save", "dc", "on_save", "magical"].map(|field| format!("{path}.{field}"));
    view! {
        <TextField path=damage label=t("duel.save_damage") />
        <Row>
            <Select path=save label=t("duel.save") options=choices("duel.ability", &ABILITIES) default="dex" />
            <NumberField path=dc label=t("duel.dc") default="10" class="narrow" />
            <Select path=on_save label=t("duel.on_save") options=choices("duel.on_save", &["half", "none"]) class="wide" />
        </Row>
        <Checkbox path=magical label=t("duel.magical_effect") />
    }
}
