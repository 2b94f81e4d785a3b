//! The totals that D&D Beyond's sheet works out: scores, hit points and armour class.

use serde_json::Value;

use super::modifiers::{self, Modifier, Modifiers};
use crate::{
    abilities::{self, CON, DEX, LONG, WIS, modifier},
    loose::{LARGEST, Loose},
};

/// An item's `armorTypeId`.
const LIGHT: i64 = 1;
const MEDIUM: i64 = 2;
const HEAVY: i64 = 3;
const SHIELD: i64 = 4;

/// The `typeId` of what a player has typed over the sheet's own figures.
const AC_OVERRIDE: i64 = 1;
const AC_MAGIC_BONUS: i64 = 2;
const AC_MISC_BONUS: i64 = 3;
const AC_BASE_OVERRIDE: i64 = 4;

pub(super) fn scores(character: &Value, modifiers: &Modifiers) -> Option<[i64; 6]> {
    // A background of 2024 raises scores in place of an older species.
    let mut feats = character["feats"].list().iter().map(|feat| feat.at("definition.name").str());
    let by_background = feats.any(|name| name.ends_with(" Ability Score Improvements"));
    abilities::six(|at| {
        let listed =
            |key: &str| character[key].list().iter().find(|it| it["id"] == at + 1)?["value"].int();
        let subject = format!("{}-score", LONG[at]);
        let bonuses = modifiers
            .matching("bonus", &subject)
            .filter(|it| !by_background || it.source != "race");
        let raised = modifiers
            .matching("bonus", "ability-score-maximum")
            .filter(|it| it.ability() == Some(at));
        let (base, most) = (listed("stats")?, 20 + raised.map(Modifier::value).sum::<i64>());
        let score = (base + bonuses.map(Modifier::value).sum::<i64>()).min(most.max(base));
        let score = score + listed("bonusStats").unwrap_or(0);
        let score = modifiers.matching("set", &subject).map(Modifier::value).fold(score, i64::max);
        Some(listed("overrideStats").filter(|&typed| typed > 0).unwrap_or(score).clamp(0, LARGEST))
    })
}

pub(super) fn hit_points(
    character: &Value,
    modifiers: &Modifiers,
    scores: [i64; 6],
) -> Option<i64> {
    if let Some(typed @ 1..) = character["overrideHitPoints"].int() {
        return Some(typed);
    }
    let by_level =
        modifiers.matching("bonus", "hit-points-per-level").map(|it| it.value() * it.level);
    let bonus = by_level.sum::<i64>() + character["bonusHitPoints"].int().unwrap_or(0);
    Some(character["baseHitPoints"].int()? + modifiers.level * modifier(scores[CON]) + bonus)
}

/// The best armour that is equipped, and the best shield.
pub(super) fn worn(character: &Value) -> [Option<&Value>; 2] {
    [LIGHT..=HEAVY, SHIELD..=SHIELD].map(|kinds| {
        let items = character["inventory"].list().iter();
        items
            .filter(|item| item["equipped"].is_on() && kinds.contains(&kind(item)))
            .max_by_key(|item| worth(item))
    })
}

fn kind(item: &Value) -> i64 {
    item.at("definition.armorTypeId").int().unwrap_or(0)
}

fn worth(item: &Value) -> i64 {
    item.at("definition.armorClass").int().unwrap_or(0) + modifiers::granted(item, "armor-class")
}

pub(super) fn armor_class(character: &Value, modifiers: &Modifiers, scores: [i64; 6]) -> i64 {
    let typed = |id: i64| {
        character["characterValues"].list().iter().find(|it| it["typeId"] == id)?["value"].int()
    };
    let [armor, shield] = worn(character);
    let dexterity = modifier(scores[DEX]);
    let with_ability =
        |it: &Modifier| it.value() + it.ability().map_or(0, |at| modifier(scores[at]));
    let base = match armor {
        Some(armor) => {
            let raised =
                modifiers.matching("set", "ac-max-dex-armored-modifier").map(Modifier::value);
            let allowed = match kind(armor) {
                HEAVY => 0,
                MEDIUM => dexterity.min(raised.fold(2, i64::max)),
                _ => dexterity,
            };
            worth(armor) + allowed + modifiers.bonus("armored-armor-class")
        }
        None => {
            // A tortle's shell takes no Dexterity, and a monk's defence and bracers take no shield.
            let is_shell = |it: &Modifier| {
                it.source == "race" && modifiers.has("ignore", "unarmored-dex-ac-bonus")
            };
            let defences = (modifiers.matching("set", "unarmored-armor-class"))
                .filter(|it| shield.is_none() || it.ability() != Some(WIS))
                .map(|it| with_ability(it) + if is_shell(it) { 0 } else { dexterity });
            let bonuses = (modifiers.matching("bonus", "unarmored-armor-class"))
                .filter(|it| shield.is_none() || it.source != "item");
            10 + defences.fold(dexterity, i64::max) + bonuses.map(with_ability).sum::<i64>()
        }
    };
    let weapons = character["inventory"].list().iter();
    let in_hand =
        weapons.filter(|item| item["equipped"].is_on() && item.at("definition.attackType") == 1);
    let dual_wielding = if shield.is_none() && in_hand.count() > 1 {
        modifiers.bonus("dual-wield-armor-class")
    } else {
        0
    };
    let by_hand: i64 = [AC_MAGIC_BONUS, AC_MISC_BONUS].into_iter().filter_map(typed).sum();
    let bonuses =
        shield.map_or(0, worth) + modifiers.bonus("armor-class") + dual_wielding + by_hand;
    typed(AC_OVERRIDE).unwrap_or(typed(AC_BASE_OVERRIDE).unwrap_or(base) + bonuses)
}
