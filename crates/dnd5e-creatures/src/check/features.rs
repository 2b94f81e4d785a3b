//! Checks the keys of class features and group fights.

use std::{array, ops::RangeInclusive};

use oddsmith_core::{Refusal, field::Field};

use super::values::{
    BONUS, FEET, HP, KI, LEGENDARY_COST, ROUNDS, SCORE, TARGET_NUMBER, TARGETS, USES, dice, name,
    optional, optional_dice, six,
};
use crate::{
    creature::{Features, Heal, MAX_HEALS, MAX_INNATE, SLOT_LEVELS, Spellcasting},
    fighter::{self as given, Rank, Size, defaults},
};

const LEVEL: RangeInclusive<i64> = 1..=20;
const GAIN: RangeInclusive<i64> = 0..=*BONUS.end();
const MAX_SPELLS: usize = 200;
const MAX_TRAITS: usize = 60;

pub(super) fn features(field: &Field, given: &given::Fighter) -> Result<Features, Refusal> {
    let uses = |key, value: Option<i64>| field.at(key).whole(value.unwrap_or(0), USES);
    let gain = |key, value: Option<i64>| field.at(key).whole(value.unwrap_or(0), GAIN);
    let rage = given.rage.as_ref();
    let heals = given.heals.as_deref().unwrap_or_default();
    Ok(Features {
        classes: given.classes.clone().unwrap_or_default(),
        smite_on_critical: given.smite_on_critical.unwrap_or(false),
        initiative_advantage: given.initiative_advantage.unwrap_or(false),
        level: optional(&field.at("level"), given.level, LEVEL)?,
        cr: given.cr,
        creature_type: given.creature_type.unwrap_or(defaults::CREATURE_TYPE),
        rank: given.rank.unwrap_or(Rank::Front),
        death_saves: given.death_saves.unwrap_or(false),
        hit_die: optional_dice(&field.at("hit_die"), &given.hit_die)?,
        temp_hp: field.at("temp_hp").whole(given.temp_hp.unwrap_or(0), 0..=*HP.end())?,
        condition_immunities: given.condition_immunities.clone().unwrap_or_default(),
        traits: field.at("traits").list(
            given.traits.as_deref().unwrap_or_default(),
            MAX_TRAITS,
            |_, id| Ok(id.trim().to_owned()),
        )?,
        abilities: given.abilities.clone().unwrap_or_default(),
        edition: given.edition.unwrap_or_default(),
        scores: six(&field.at("scores"), &given.scores, defaults::SCORE, SCORE)?,
        size: given.size.unwrap_or(Size::Medium),
        speed: field.at("speed").whole(given.speed.unwrap_or(defaults::SPEED), FEET)?,
        fly: field.at("fly").whole(given.fly.unwrap_or(0), FEET)?,
        blindsight: given.blindsight.unwrap_or(false),
        arrives: field.at("arrives").whole(given.arrives.unwrap_or(1), ROUNDS)?,
        is_ally: given.ally.unwrap_or(given.cr.is_some() && given.level.is_none()),
        is_objective: given.objective.unwrap_or(false),
        parry: gain("parry", given.parry)?,
        aura: gain("aura", given.aura)?,
        action_surge: uses("action_surge", given.action_surge)?,
        indomitable: uses("indomitable", given.indomitable)?,
        rages: uses("rage.uses", rage.map(|rage| rage.uses.unwrap_or(defaults::RAGES)))?,
        rage_damage: gain(
            "rage.damage",
            rage.map(|rage| rage.damage.unwrap_or(defaults::RAGE_DAMAGE)),
        )?,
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
    let bonus = |key, value: Option<i64>| field.at(key).whole(value.unwrap_or(0), BONUS);
    let slots = |key, given: &Option<Vec<i64>>| -> Result<_, Refusal> {
        let given = given.as_deref().unwrap_or_default();
        let slots: Vec<u8> =
            field.at(key).list(given, SLOT_LEVELS, |field, &n| field.whole(n, USES))?;
        Ok(array::from_fn(|level| slots.get(level).copied().unwrap_or(0)))
    };
    Ok(Spellcasting {
        dc: field.at("dc").whole(given.dc.unwrap_or(defaults::SPELL_DC), TARGET_NUMBER)?,
        to_hit: bonus("to_hit", given.to_hit)?,
        modifier: bonus("modifier", given.modifier)?,
        level: field.at("level").whole(given.level.unwrap_or(defaults::LEVEL), 1..=30)?,
        slots: slots("slots", &given.slots)?,
        pact_slots: slots("pact_slots", &given.pact_slots)?,
        recovery: field.at("recovery").whole(given.recovery.unwrap_or(0), USES)?,
        short_rest: given.short_rest.unwrap_or(false),
        damage_bonus: bonus("damage_bonus", given.damage_bonus)?,
        healing_bonus: bonus("healing_bonus", given.healing_bonus)?,
        spells: field.at("spells").list(
            given.spells.as_deref().unwrap_or_default(),
            MAX_SPELLS,
            |_, id| Ok(id.trim().to_owned()),
        )?,
        innate: field.at("innate").list(
            given.innate.as_deref().unwrap_or_default(),
            MAX_INNATE,
            |field, innate| {
                let uses = optional(&field.at("uses"), innate.uses, USES)?;
                let level = optional(&field.at("level"), innate.level, 0..=SLOT_LEVELS as i64)?;
                Ok((innate.spell.trim().to_owned(), uses, level.unwrap_or(0)))
            },
        )?,
    })
}
