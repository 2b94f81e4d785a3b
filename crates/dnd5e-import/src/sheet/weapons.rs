//! Which of the weapons that a character carries it fights with.

use oddsmith_core::Sort;
use oddsmith_dnd5e::{Choice, choice_ids, dice::Dice, weapon_is};
use serde_json::{Value, json};

use super::{
    Gear, Sheet, add, derived,
    names::{self, NAMES},
    spells,
};
use crate::{Line, creature::one_line, loose::Loose, phrase};

/// So many are compared, the equipped first.
const MAX_COMPARED: usize = 24;
const UNARMED: &str = "unarmed-strike";

struct Arm<'a> {
    id: &'static str,
    /// `None` for a cantrip.
    gear: Option<&'a Gear>,
    keys: Value,
}

/// It takes the best that is in hand, a second light weapon, and the best for the other distance.
pub(super) fn take(sheet: &Sheet, keys: &mut Value) -> Line {
    let mut line = Line::of_part("weapons");
    let arms = ranked(sheet, keys, &mut line);
    let Some((first, rest)) = arms.split_first() else {
        keys["weapons"] = json!([{"weapon": UNARMED}]);
        line.taken.push(phrase("took.unarmed"));
        return line;
    };
    let is_paired = |arm: &Arm| {
        arm.is("light") && !arm.is("ranged") && arm.gear.is_some_and(|it| it.is_equipped)
    };
    let off_hand =
        rest.iter().position(|arm| sheet.shield.is_none() && is_paired(first) && is_paired(arm));
    let other = rest.iter().position(|arm| arm.is("ranged") != first.is("ranged"));
    let other =
        other.or_else(|| rest.iter().position(|arm| arm.is("thrown") && !first.is("ranged")));
    let chosen =
        [off_hand, other.filter(|_| other != off_hand)].into_iter().flatten().map(|at| &rest[at]);
    let mut weapons = Vec::new();
    for arm in [first].into_iter().chain(chosen) {
        weapons.push(arm.keys.clone());
        line.take(arm.gear.map_or(&names::title(arm.id), |gear| &gear.name));
    }
    if off_hand.is_some() {
        weapons[1]["off_hand"] = true.into();
    }
    keys["weapons"] = weapons.into();
    if let Some(gear) = first.gear.filter(|gear| gear.is_magical && has_own_name(gear, first.id)) {
        match names::within(&gear.name, choice_ids(Choice::Items)) {
            Some(item) => add(&mut keys["items"], item),
            None => line.leave_out(&format!("{} (special properties)", gear.name)),
        }
    }
    if first.is("ranged") && !first.is("thrown") {
        keys["rank"] = "back".into();
    } else if !keys["classes"]["ranger"].is_null() {
        keys["rank"] = "front".into();
    }
    line
}

/// The best first: what a shield leaves a hand for, then what is in hand, then by damage.
fn ranked<'a>(sheet: &'a Sheet, keys: &Value, line: &mut Line) -> Vec<Arm<'a>> {
    let mut arms = Vec::new();
    for gear in &sheet.weapons {
        let known = |name: &String| {
            let name = NAMES.items.get(&names::id(name)).unwrap_or(name);
            names::within(name, choice_ids(Choice::Weapons))
        };
        match known(&gear.base).or_else(|| known(&gear.name)) {
            Some(UNARMED) => {}
            Some(id) => arms.push(Arm { id, gear: Some(gear), keys: weapon_keys(sheet, id, gear) }),
            None if gear.is_equipped => line.leave_out(&gear.name),
            None => {}
        }
    }
    let is_any_held = arms.iter().any(|arm| arm.gear.is_some_and(|gear| gear.is_equipped));
    let is_stowed = |arm: &Arm| is_any_held && arm.gear.is_some_and(|gear| !gear.is_equipped);
    let cantrips = sheet
        .spells
        .iter()
        .filter_map(|spell| spells::id(&spell.name))
        .filter(|id| weapon_is(id, "cantrip"));
    arms.extend(cantrips.map(|id| Arm { id, gear: None, keys: json!({"weapon": id}) }));
    arms.order_by_key(is_stowed);
    arms.truncate(MAX_COMPARED);
    let rank = |arm: &Arm| {
        (sheet.shield.is_some() && arm.is("two-handed"), is_stowed(arm), -damage(keys, arm))
    };
    let mut ranked: Vec<_> = arms.into_iter().map(|arm| (rank(&arm), arm)).collect();
    ranked.order_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, arm)| arm).collect()
}

impl Arm<'_> {
    fn is(&self, tag: &str) -> bool {
        weapon_is(self.id, tag)
    }
}

/// The bonus is always written, as a ready character's grows with its level.
fn weapon_keys(sheet: &Sheet, id: &str, gear: &Gear) -> Value {
    let mut keys = json!({"weapon": id, "bonus": gear.bonus.clamp(-10, 10)});
    if gear.is_magical && gear.bonus <= 0 {
        keys["magical"] = true.into();
    }
    if has_own_name(gear, id) {
        keys["name"] = one_line(&gear.name).into();
    }
    if names::id(&gear.name).contains("silver") {
        keys["silvered"] = true.into();
    }
    let has = |feature: &str| {
        sheet.features.iter().any(|name| names::ids(name).iter().any(|id| id == feature))
    };
    if !weapon_is(id, "ranged") && (has("hex-warrior") || sheet.is_2024 && has("pact-of-the-blade"))
    {
        keys["ability"] = "cha".into();
    }
    keys
}

/// Whether its name says more than its kind and its bonus.
fn has_own_name(gear: &Gear, id: &str) -> bool {
    names::id(&gear.name).split('-').any(|word| !id.contains(word) && word.parse::<u8>().is_err())
}

/// A turn's damage with only this arm, in hundredths, against a usual armour class.
fn damage(keys: &Value, arm: &Arm) -> i64 {
    const AC: i64 = 15;
    let mut keys = keys.clone();
    keys["weapons"] = json!([arm.keys]);
    let derived = derived(&keys).unwrap_or_default();
    let attacks = derived.at("usual.attacks").list();
    // A class that lives by a cantrip casts it in place of a weaker weapon.
    let is_replaced =
        attacks.first().is_some_and(|attack| attack["cantrip"].is_on() != arm.is("cantrip"));
    let of = |attack: &Value| {
        let percent = (5 * (21 + attack["to_hit"].int()? - AC)).clamp(5, 95);
        let dice: Dice = attack["damage"].str().parse().ok()?;
        Some((dice.mean() * (percent * attack["count"].int().unwrap_or(1)) as f64) as i64)
    };
    if is_replaced { 0 } else { attacks.iter().filter_map(of).sum() }
}
