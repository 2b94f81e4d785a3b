//! Checks the keys of class features and group fights.

use std::{array, ops::RangeInclusive};

use oddsmith_core::{Refusal, field::Field};

use super::values::{
    BONUS, HP, KI, LEGENDARY_COST, TARGET_NUMBER, TARGETS, USES, dice, name, optional,
    optional_dice,
};
use crate::{
    creature::{Features, Heal, MAX_HEALS, MAX_INNATE, SLOT_LEVELS, Spellcasting},
    fighter::{self as given, Rank, defaults},
};

const LEVEL: RangeInclusive<i64> = 1..=20;
const GAIN: RangeInclusive<i64> = 0..=*BONUS.end();
const MAX_SPELLS: usize = 60;

pub(super) fn features(field: &Field, given: &given::Fighter) -> Result<Features, Refusal> {
    let uses = |key, value: Option<i64>| field.at(key).whole(value.unwrap_or(0), USES);
    let gain = |key, value: Option<i64>| field.at(key).whole(value.unwrap_or(0), GAIN);
    let mut traits = array::from_fn(|_| false);
    for &held in given.traits.iter().flatten() {
        traits[held as usize] = true;
    }
    let heals = given.heals.as_deref().unwrap_or_default();
    Ok(Features {
        class: given.class,
        level: optional(&field.at("level"), given.level, LEVEL)?,
        cr: given.cr,
        creature_type: given.creature_type.unwrap_or(defaults::CREATURE_TYPE),
        rank: given.rank.unwrap_or(Rank::Front),
        death_saves: given.death_saves.unwrap_or(false),
        hit_die: optional_dice(&field.at("hit_die"), &given.hit_die)?,
        temp_hp: field.at("temp_hp").whole(given.temp_hp.unwrap_or(0), 0..=*HP.end())?,
        condition_immunities: given.condition_immunities.clone().unwrap_or_default(),
        traits,
        parry: gain("parry", given.parry)?,
        aura: gain("aura", given.aura)?,
        action_surge: uses("action_surge", given.action_surge)?,
        indomitable: uses("indomitable", given.indomitable)?,
        rages: uses("rage.uses", given.rage.as_ref().map(|rage| rage.uses))?,
        rage_damage: gain("rage.damage", given.rage.as_ref().map(|rage| rage.damage))?,
        ki: field.at("ki").whole(given.ki.unwrap_or(0), KI)?,
        heals: field.at("heals").list(heals, MAX_HEALS, heal)?,
        legendary_actions: uses(
            "legendary_actions",
            given.legendary_actions.or(Some(defaults::LEGENDARY_ACTIONS)),
        )?,
        legendary_cost: (field.at("legendary_cost"))
            .whole(given.legendary_cost.unwrap_or(defaults::LEGENDARY_COST), LEGENDARY_COST)?,
        spellcasting: spellcasting(
            &field.at("spellcasting"),
            &given.spellcasting.clone().unwrap_or_default(),
        )?,
    })
}

fn heal(field: &Field, given: &given::Heal) -> Result<Heal, Refusal> {
    Ok(Heal {
        name: name(field, &given.name)?,
        hp: dice(&field.at("hp"), &given.hp)?,
        uses: field.at("uses").whole(given.uses, USES)?,
        targets: field.at("targets").whole(given.targets, TARGETS)?,
        bonus_action: given.bonus_action,
        self_only: given.self_only,
        temporary: given.temporary,
        short_rest: given.short_rest,
    })
}

fn spellcasting(field: &Field, given: &given::Spellcasting) -> Result<Spellcasting, Refusal> {
    let bonus = |key, value| field.at(key).whole(value, BONUS);
    let slots: Vec<u8> =
        field.at("slots").list(&given.slots, SLOT_LEVELS, |field, &n| field.whole(n, USES))?;
    Ok(Spellcasting {
        dc: field.at("dc").whole(given.dc, TARGET_NUMBER)?,
        to_hit: bonus("to_hit", given.to_hit)?,
        modifier: bonus("modifier", given.modifier)?,
        level: field.at("level").whole(given.level, 1..=30)?,
        slots: array::from_fn(|level| slots.get(level).copied().unwrap_or(0)),
        short_rest: given.short_rest,
        damage_bonus: bonus("damage_bonus", given.damage_bonus)?,
        healing_bonus: bonus("healing_bonus", given.healing_bonus)?,
        spells: field.at("spells").list(&given.spells, MAX_SPELLS, |_, &spell| Ok(spell))?,
        innate: field.at("innate").list(&given.innate, MAX_INNATE, |field, innate| {
            let uses = optional(&field.at("uses"), innate.uses, USES)?;
            let level = optional(&field.at("level"), innate.level, 0..=SLOT_LEVELS as i64)?;
            Ok((innate.spell, uses, level.unwrap_or(0)))
        })?,
    })
}
