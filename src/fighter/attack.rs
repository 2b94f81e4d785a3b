//! The form of a list of attacks.

use oddsmith_dnd5e::{
    dice::Dice,
    fighter::{Attack, GreatWeapon, Mastery, Roll},
};
use strum::VariantNames;

use super::parts::Part;
use super::{
    abilities,
    keys::{Keys, quiet, row},
    powers::saving_throw,
};
use crate::ui::prelude::*;

/// The attacks at `key`, and a button with the label of `add`.
pub fn list(fighter: Keys, key: &str, add: &str) -> AnyView {
    let entry = move |path: String, index| attack(Keys::new(&path, fighter.in_group), index);
    view! {
        <Entries path=fighter.at(key) entry />
        <AddButton path=fighter.at(key) label=fighter.label(add) value=json!({"damage": "1d6"}) />
    }
    .into_any()
}

fn attack(keys: Keys, index: usize) -> AnyView {
    let numbered = move || say(&Phrase::new("duel.attack_number").with("number", index + 1));
    let name = keys.watch("name");
    let title = Signal::derive(move || name.read().as_str().map_or_else(numbered, str::to_owned));
    view! {
        <fieldset class="entry" data-label=title>
            <legend>{title}</legend>
            <RemoveButton path=keys.path() what=numbered() />
            <Row>
                <NumberField path=keys.at("count") label=t("duel.count") default=Attack::default().count class="narrow" />
                {keys.text("damage", "2d6+3")}
                <NumberField path=keys.at("to_hit") label=t("duel.to_hit") default=t("duel.auto") signed=true />
            </Row>
            <Counters path=keys.at("damage") />
            {keys.fold("attack_rules", "small", RULES, Part::AttackRules(keys))}
        </fieldset>
    }
    .into_any()
}

const RULES: &[&str] = &[
    "name",
    "roll",
    "mastery",
    "great_weapon",
    "crit_on",
    "crit_dice",
    "to_hit_dice",
    "miss_damage",
    "ki",
    "power_attack",
    "magical",
    "silvered",
    "adamantine",
    "ranged",
    "bonus_action",
    "on_hit",
    "only_if_better",
    "cantrip",
    "range",
    "effects",
    "if",
];

pub fn rules(keys: Keys) -> Vec<AnyView> {
    let Attack { crit_on, ki, .. } = Attack::default();
    let venom = json!({"damage": "2d6 poison", "save": "con", "dc": 12});
    vec![
        row(vec![
            quiet(keys, |keys| vec![keys.text_as("name", "attack_name", "")]),
            keys.optional("roll", choices("duel.roll", Roll::VARIANTS)),
        ]),
        row(vec![
            keys.optional("mastery", choices("duel.mastery", Mastery::VARIANTS)),
            keys.optional("great_weapon", choices("duel.great_weapon", GreatWeapon::VARIANTS)),
        ]),
        row(vec![keys.number("crit_on", crit_on), keys.text("crit_dice", "1d12")]),
        row(vec![keys.text("to_hit_dice", "1d4, -1d4"), keys.text("miss_damage", "0")]),
        keys.switches(&["power_attack", "only_if_better"]),
        keys.switches(&["magical", "silvered", "adamantine", "ranged", "cantrip"]),
        view! { <Quiet><NumberField path=keys.at("range") label=keys.label("range") default=t("duel.auto") /></Quiet> }.into_any(),
        row(vec![keys.switch("bonus_action"), keys.number_as("ki", "ki_cost", Some(ki))]),
        keys.part("on_hit", venom, saving_throw),
        abilities::parts_fold(keys),
    ]
}

/// Counts of d4 to d12 and a flat bonus, in step with the expression at `path`.
#[component]
fn Counters(path: String) -> impl IntoView {
    let draft = draft();
    let expression = draft.watch(&path);
    let dice = Memo::new(move |_| match &*expression.read() {
        Value::Null => Some(Dice::default()),
        Value::String(text) => text.parse::<Dice>().ok(),
        number => number.to_string().parse().ok(),
    });
    // While the expression is refused, the counters go on from the last one that was not.
    let dice = Memo::new(move |last: Option<&Dice>| {
        dice.get().or_else(|| last.cloned()).unwrap_or_default()
    });
    let counter = move |sides: Option<u16>| {
        let value = Memo::new(move |_| {
            match sides.map_or_else(|| dice.read().bonus(), |sides| dice.read().count(sides)) {
                0 => Value::Null,
                count => count.into(),
            }
        });
        let target = path.clone();
        // What this counter last wrote, and the dice that it started from. A count that is retyped
        // passes through nothing, and its dice must not lose their type on the way.
        let typing = StoredValue::new(None::<(Value, Dice)>);
        let on_change = Callback::new(move |typed: Value| {
            let Some(count) = typed.as_i64().or(typed.is_null().then_some(0)) else { return };
            let last = typing.get_value().filter(|last| last.0 == *expression.read_untracked());
            let start = last.map_or_else(|| dice.get_untracked(), |last| last.1);
            let (mut dice, count) =
                (start.clone(), count.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            match sides {
                Some(sides) => dice.set_count(sides, count),
                None => dice.set_bonus(count),
            }
            typing.set_value(Some((dice.to_string().into(), start)));
            // The expression is written anew, so the bonus of a pasted line moves to its own field.
            let pasted = expression.read_untracked().as_str().and_then(Dice::bonus_to_hit);
            let to_hit = target.replace(".damage", ".to_hit");
            draft.amend(&target, |scenario| {
                if path::get(scenario, &to_hit).is_null() {
                    path::set(scenario, &to_hit, pasted.into());
                }
                path::set(scenario, &target, dice.to_string().into());
            });
        });
        let label = match sides {
            Some(sides) => say(&Phrase::new("duel.die").with("sides", sides)),
            None => t("duel.bonus"),
        };
        let path = format!("{path}:{}", sides.unwrap_or(0));
        view! { <Input path label kind=Some(Kind::Whole) value=value.into() on_change placeholder="0" signed=sides.is_none() class="narrow" /> }
    };
    view! { <Row class="counters">{[Some(4), Some(6), Some(8), Some(10), Some(12), None].map(counter)}</Row> }
}
