//! The form of a list of attacks.

use oddsmith_engine::dice::Dice;

use super::powers::SavingThrow;
use crate::ui::prelude::*;

/// The first leaves the roll to the fighter.
pub const ROLLS: [&str; 5] = ["", "normal", "advantage", "disadvantage", "elven"];

#[component]
pub fn Attacks(path: String, add: String) -> impl IntoView {
    view! {
        <Entries path=path.clone() entry=|path, index| view! { <Attack path index /> }.into_any() />
        <AddButton path label=add value=json!({"damage": "1d6"}) />
    }
}

#[component]
fn Attack(path: String, index: usize) -> impl IntoView {
    let path = StoredValue::new(path);
    let at = move |field: &str| format!("{}.{field}", path.read_value().as_str());
    let numbered = move || say(&Phrase::new("duel.attack_number").with("number", index + 1));
    let (name, on_hit) = (draft().watch(&at("name")), draft().watch(&at("on_hit")));
    let title = Signal::derive(move || name.read().as_str().map_or_else(numbered, str::to_owned));
    let has_save = Memo::new(move |_| !on_hit.read().is_null());
    let switch =
        move |key: &str| view! { <Checkbox path=at(key) label=t(&format!("duel.{key}")) /> };
    view! {
        <fieldset class="entry" data-label=title>
            <legend>{title}</legend>
            <RemoveButton path=path.get_value() what=numbered() />
            <Row>
                <NumberField path=at("count") label=t("duel.count") default="1" class="narrow" />
                <TextField path=at("damage") label=t("duel.damage") placeholder="2d6+3" class="wide" />
                <NumberField path=at("to_hit") label=t("duel.to_hit") default=t("duel.auto") signed=true />
            </Row>
            <Counters path=at("damage") />
            <Fold title=t("duel.attack_rules") class="small">
                <Row>
                    <Quiet><TextField path=at("name") label=t("duel.attack_name") class="wide" /></Quiet>
                    <Select path=at("roll") label=t("duel.roll") options=choices("duel.roll", &ROLLS) class="wide" />
                </Row>
                <Row>
                    <NumberField path=at("crit_on") label=t("duel.crit_on") default="20" />
                    <TextField path=at("to_hit_dice") label=t("duel.to_hit_dice") placeholder="1d4, -1d4" />
                    <TextField path=at("miss_damage") label=t("duel.miss_damage") placeholder="0" />
                </Row>
                <Select path=at("great_weapon") label=t("duel.great_weapon") options=choices("duel.great_weapon", &["", "2014", "2024"]) />
                <Row>{["magical", "silvered", "adamantine"].map(switch)}</Row>
                <Checkbox path=at("on_hit") label=t("duel.on_hit") on=json!({"damage": "2d6 poison", "save": "con", "dc": 12}) />
                {dynamic(move || has_save.get().then(|| view! { <Quiet><SavingThrow path=at("on_hit") /></Quiet> }))}
            </Fold>
        </fieldset>
    }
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
        let on_change = Callback::new(move |typed: Value| {
            let Some(count) = typed.as_i64().or(typed.is_null().then_some(0)) else { return };
            let (mut dice, count) =
                (dice.get_untracked(), count.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            match sides {
                Some(sides) => dice.set_count(sides, count),
                None => dice.set_bonus(count),
            }
            draft.set(&target, dice.to_string());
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
