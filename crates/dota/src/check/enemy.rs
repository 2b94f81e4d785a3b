//! The enemy's figures: those given, or else those of a real hero's sheet, or else typical ones.

use std::{collections::BTreeMap, ops::RangeInclusive};

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::{
    figures::crit_factor,
    names::Names,
    training::{self, GivenTraining},
};
use crate::{
    Enemy, EnemyFigures, EnemyPreset, Figure,
    expression::Graph,
    limits::{MAX_FIGURE, MAX_ITEMS, MAX_LEVEL},
    model::{Sheet, Situation},
    scoring::Scorer,
};

pub(super) const PLAIN: EnemyFigures = EnemyFigures {
    armor: 10.0,
    magic_resistance: 0.25,
    evasion: 0.0,
    physical_share: 0.6,
    attack_damage: 150.0,
    attack_time: 1.0,
    health: 2000.0,
    mana: 800.0,
    debuff_seconds: 2.0,
    crit_factor: 1.0,
};

/// The enemy that is typical of the minute.
pub(super) fn typical(ours: &Situation) -> EnemyFigures {
    EnemyPreset::nearest(&ours.game.enemies, ours.minute).map_or(PLAIN, |preset| EnemyFigures {
        armor: preset.armor,
        magic_resistance: preset.magic_resistance / 100.0,
        attack_damage: preset.attack_damage,
        attack_time: preset.attack_time,
        health: preset.health,
        mana: preset.mana,
        ..PLAIN
    })
}

pub(super) fn check(
    enemy: &Enemy,
    assumed: EnemyFigures,
    ours: &Situation,
    names: &mut Names,
) -> Result<EnemyFigures, Refusal> {
    let field = Field::new("enemy");
    let own = match &enemy.hero {
        Some(id) => from_sheet(enemy, id, ours, names)?,
        None if enemy.items.is_empty() => assumed,
        None => return Err(field.at("hero").refuse(Phrase::new("dota.refusal.no_enemy_hero"))),
    };
    let or = |key: &str, value: Option<f64>, own: f64, range: RangeInclusive<f64>| {
        value.map_or(Ok(own), |value| field.at(key).number(value, range))
    };
    let share = |key: &str, value: Option<f64>, own: f64, least: f64| {
        value.map_or(Ok(own), |value| {
            field.at(key).number(value, least..=100.0).map(|it| it / 100.0)
        })
    };
    Ok(EnemyFigures {
        armor: or("armor", enemy.armor, own.armor, -1000.0..=1000.0)?,
        magic_resistance: share(
            "magic_resistance",
            enemy.magic_resistance,
            own.magic_resistance,
            -1000.0,
        )?,
        evasion: share("evasion", enemy.evasion, own.evasion, 0.0)?,
        physical_share: share("physical_share", enemy.physical_share, own.physical_share, 0.0)?,
        attack_damage: or(
            "attack_damage",
            enemy.attack_damage,
            own.attack_damage,
            1.0..=MAX_FIGURE,
        )?,
        attack_time: or("attack_time", enemy.attack_time, own.attack_time, 0.05..=100.0)?,
        health: or("health", enemy.health, own.health, 1.0..=MAX_FIGURE)?,
        mana: or("mana", enemy.mana, own.mana, 0.0..=MAX_FIGURE)?,
        debuff_seconds: or(
            "debuff_seconds",
            enemy.debuff_seconds,
            own.debuff_seconds,
            0.0..=600.0,
        )?,
        crit_factor: enemy
            .crit
            .map_or(Ok(own.crit_factor), |crit| crit_factor(&field.at("crit"), crit))?,
    })
}

/// The enemy fights a plain target here, with its switches set for damage and survival alike.
fn from_sheet(
    enemy: &Enemy,
    id: &str,
    ours: &Situation,
    names: &mut Names,
) -> Result<EnemyFigures, Refusal> {
    let field = Field::new("enemy");
    let at = names.hero(&field.at("hero"), id)?;
    let hero = &ours.game.heroes[at];
    let level = field.at("level").whole(enemy.level.unwrap_or(ours.level.into()), 1..=MAX_LEVEL)?;
    let training = training::check(&field, GivenTraining::of_enemy(enemy), hero, level, names)?;
    let situation = ours.for_hero(at, level, training);
    let items = names.items(&field.at("items"), &enemy.items, MAX_ITEMS)?;
    let items: Vec<usize> = items.into_iter().map(|(_, item)| item).collect();
    let goal = [(Figure::Damage, 1.0), (Figure::Survival, 1.0)];
    let picks = Scorer::new(&situation, &goal).best_switches(&items, &BTreeMap::new());

    let graph = Graph::default();
    let sheet = Sheet::of(&graph, &situation, &picks);
    let get = |figure| sheet.number(figure);
    let damage = get(Figure::Damage);
    Ok(EnemyFigures {
        armor: get(Figure::Armor),
        magic_resistance: get(Figure::MagicResistance),
        evasion: get(Figure::Evasion),
        physical_share: if damage > 0.0 { (get(Figure::Physical) / damage).min(1.0) } else { 1.0 },
        attack_damage: get(Figure::AttackDamage).max(1.0),
        attack_time: get(Figure::AttackTime),
        health: get(Figure::Health),
        mana: get(Figure::Mana),
        crit_factor: get(Figure::CritFactor),
        ..PLAIN
    })
}
