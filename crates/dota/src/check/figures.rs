//! The figures that a scenario lays over the hero's own.

use std::ops::RangeInclusive;

use oddsmith_core::{Refusal, field::Field};

use crate::{
    BaseFigures, Buff, Crit,
    data::{Base, Stat},
    limits::{MAX_BUFFS, MAX_FIGURE},
};

pub(super) fn buffs(buffs: &[Buff]) -> Result<Vec<Buff>, Refusal> {
    Field::new("effects").list(buffs, MAX_BUFFS, |field, buff| {
        for (key, stat, value) in buff.stats() {
            let range = match stat {
                Stat::Evasion => 0.0..=100.0,
                Stat::MagicResistance | Stat::StatusResistance | Stat::TurnSlow => -1000.0..=100.0,
                _ => -MAX_FIGURE..=MAX_FIGURE,
            };
            field.at(key).number(value, range)?;
        }
        buff.crit.map(|crit| crit_factor(&field.at("crit"), crit)).transpose()?;
        Ok(*buff)
    })
}

pub(super) fn crit_factor(field: &Field, crit: Crit) -> Result<f64, Refusal> {
    let chance = field.at("chance").number(crit.chance, 0.0..=100.0)? / 100.0;
    let multiplier = field.at("multiplier").number(crit.multiplier, 100.0..=10_000.0)? / 100.0;
    Ok(chance * multiplier - chance + 1.0)
}

pub(super) fn base(own: Base, written: &BaseFigures) -> Result<Base, Refusal> {
    let or = |key: &str, value: Option<f64>, own: f64, range: RangeInclusive<f64>| {
        value.map_or(Ok(own), |value| Field::new("base").at(key).number(value, range))
    };
    let plain = |key, value, own| or(key, value, own, 0.0..=MAX_FIGURE);
    let signed = |key, value, own| or(key, value, own, -MAX_FIGURE..=MAX_FIGURE);
    let damage = |own| plain("attack_damage", written.attack_damage, own);
    Ok(Base {
        attributes: [
            plain("strength", written.strength, own.attributes[0])?,
            plain("agility", written.agility, own.attributes[1])?,
            plain("intelligence", written.intelligence, own.attributes[2])?,
        ],
        gains: own.gains,
        attack_range: own.attack_range,
        attack_point: own.attack_point,
        health: plain("health", written.health, own.health)?,
        health_regen: signed("health_regen", written.health_regen, own.health_regen)?,
        mana: plain("mana", written.mana, own.mana)?,
        mana_regen: signed("mana_regen", written.mana_regen, own.mana_regen)?,
        armor: signed("armor", written.armor, own.armor)?,
        magic_resistance: or(
            "magic_resistance",
            written.magic_resistance,
            own.magic_resistance,
            -100.0..=100.0,
        )?,
        damage: [damage(own.damage[0])?, damage(own.damage[1])?],
        attack_speed: plain("attack_speed", written.attack_speed, own.attack_speed)?,
        attack_time: or("attack_time", written.attack_time, own.attack_time, 0.1..=10.0)?,
        move_speed: plain("move_speed", written.move_speed, own.move_speed)?,
        turn_rate: or("turn_rate", written.turn_rate, own.turn_rate, 0.01..=100.0)?,
    })
}
