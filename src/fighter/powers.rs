//! What a fighter has besides plain attacks: once-a-turn damage, riders, actions, legendary attacks.

use oddsmith_dnd5e::fighter::{Ability, Action, Condition, OnSave, Rider, Takes, Until, defaults};
use strum::VariantNames;

use super::parts::Part;
use super::{
    abilities, attack,
    keys::{Keys, quiet, row},
};
use crate::ui::prelude::*;

pub const KEYS: &[&str] = &[
    "first_hit",
    "savage_attacker",
    "riders",
    "actions",
    "legendary_attacks",
    "legendary_actions",
    "legendary_cost",
];

pub fn fold(fighter: Keys) -> AnyView {
    let keys = [KEYS, if fighter.is_character() { &[] } else { &["smite_on_critical"] }].concat();
    fighter.fold("powers", "", &keys, Part::Powers(fighter))
}

pub fn fields(keys: Keys) -> Vec<AnyView> {
    let smite = json!({"damage": "2d8 radiant", "uses": 3});
    let fireball = json!({"damage": "8d6 fire", "dc": 15, "uses": 2, "magical": true});
    keys.name_entries_in_force("legendary_attacks");
    vec![
        keys.text("first_hit", "3d6"),
        keys.switch("savage_attacker"),
        keys.list("riders", "rider", smite, rider),
        // A character's sheet has it.
        (!keys.is_character()).then(|| keys.switch("smite_on_critical")).into_any(),
        keys.list("actions", "action", fireball, action),
        quiet(keys, |keys| vec![attack::list(keys, "legendary_attacks", "add_legendary")]),
        row(vec![
            keys.number("legendary_actions", defaults::LEGENDARY_ACTIONS),
            keys.number("legendary_cost", defaults::LEGENDARY_COST),
        ]),
    ]
}

fn rider(keys: Keys) -> Vec<AnyView> {
    vec![row(vec![keys.text("damage", ""), keys.number("uses", Rider::default().uses)])]
}

fn action(keys: Keys) -> Vec<AnyView> {
    let Action { uses, targets, takes, cost, .. } = Action::default();
    let faces = |lowest: u8| if lowest == 6 { "6".to_owned() } else { format!("{lowest}–6") };
    let recharges = (2..=6).rev().map(|lowest| (lowest.into(), faces(lowest))).collect();
    let mut fields = vec![keys.text_as("name", "attack_name", "")];
    fields.extend(saving_throw(keys));
    fields.push(row(vec![keys.optional("recharge", recharges), keys.number("uses", uses)]));
    fields.push(row(vec![
        keys.select("takes", choices("duel.takes", Takes::VARIANTS), json!(takes)),
        keys.number("cost", cost),
    ]));
    if keys.in_group {
        fields.push(row(vec![keys.number("targets", targets), keys.switch("short_rest")]));
    }
    fields.push(row(vec![keys.number("range", None), keys.switch("once")]));
    fields.push(abilities::parts_fold(keys));
    fields
}

/// What an action shares with the effect of a hit.
pub fn saving_throw(keys: Keys) -> Vec<AnyView> {
    let Action { save, dc, on_save, until, ki, .. } = Action::default();
    let has_condition = keys.is_set("condition");
    let lasts = move || keys.select("until", durations(), json!(until));
    vec![
        keys.text_as("damage", "save_damage", ""),
        row(vec![
            keys.select("save", choices("duel.ability", Ability::VARIANTS), json!(save)),
            keys.number("dc", dc),
            keys.select("on_save", choices("duel.on_save", OnSave::VARIANTS), json!(on_save)),
        ]),
        row(vec![
            keys.optional("condition", choices("combat.condition", Condition::VARIANTS)),
            dynamic(move || has_condition.get().then(|| untrack(lasts))),
            keys.number_as("ki", "ki_cost", Some(ki)),
        ]),
        row(vec![
            view! { <Checkbox path=keys.at("magical") label=t("duel.magical_effect") /> }
                .into_any(),
            keys.switch("automatic"),
        ]),
    ]
}

fn durations() -> Choices {
    let lasting = [Until::Save, Until::End].into_iter().chain([1, 2, 3, 10].map(Until::Rounds));
    let choice = |until| match json!(until) {
        Value::String(word) => (word.as_str().into(), t(&format!("duel.until.{word}"))),
        rounds => (rounds.clone(), say(&Phrase::new("duel.until.rounds").with("rounds", rounds))),
    };
    lasting.map(choice).collect()
}
