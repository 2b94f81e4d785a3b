//! The kinds of danger that players name, how much of each an enemy has, and which an item answers.
//! No score depends on this: it only puts the fight into words.

use super::{
    Matchup,
    fighter::Fighter,
    figures::Figures,
    spell::{Harm, Help, Spell, Trigger},
    status::Statuses,
    team::Enemy,
};
use crate::{
    Status,
    data::{DamageType, Dispel, Impairment},
    model::Pick,
};

/// Its phrase is `dota.plan.threat.<key>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Threat {
    /// The share of attacks that miss.
    Evasion,
    /// A second, before armour.
    PhysicalDamage,
    /// A second, before resistance.
    MagicDamage,
    /// The seconds of disables that debuff immunity stops.
    Disables,
    /// The seconds of silences, roots and strong slows that a basic dispel ends.
    Debuffs,
    /// The harmful abilities that are aimed at a unit.
    AimedSpells,
    /// The health regained each second.
    Healing,
    /// The share of the enemy's strength that break takes away.
    Passives,
    /// The abilities that make illusions or summons.
    Illusions,
    /// The abilities and items that protect until they are dispelled.
    Buffs,
    /// The abilities that get the enemy away.
    Escapes,
    /// The damage that the enemy's mana absorbs.
    ManaShield,
    /// The abilities and items that hide the enemy.
    Invisibility,
}

impl Matchup {
    /// Each enemy's index in the game's list, with how much of the threat it has.
    pub fn threats(&self, threat: Threat) -> impl Iterator<Item = (usize, f64)> {
        self.team.enemies.iter().map(move |it| (it.fighter.hero, threat.size(it, &self.team.ally)))
    }

    /// The threats that an item does something about.
    pub fn answered_by(&self, pick: Pick) -> Vec<Threat> {
        let [bare, with] = [&[][..], &[pick]]
            .map(|picks| Fighter::new(&self.situation, picks, &self.team_effects));
        let all = <Threat as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(|threat| threat.is_answered(&bare.figures, &with)).collect()
    }
}

impl Threat {
    /// The least of it that a player would notice in one enemy.
    pub fn least(self) -> f64 {
        match self {
            Self::Evasion | Self::Passives => 0.15,
            Self::PhysicalDamage | Self::MagicDamage | Self::Healing => 40.0,
            _ => 1.0,
        }
    }

    fn size(self, enemy: &Enemy, target: &Figures) -> f64 {
        let Fighter { figures, spells, broken, .. } = &enemy.fighter;
        let count = |holds: &dyn Fn(&Spell) -> bool| spells.iter().filter(|it| holds(it)).count();
        let [attacks, casts] = enemy.output.against(target);
        match self {
            Self::Evasion => {
                let blinds = spells.iter().map(|spell| impairment(spell, Impairment::Blind));
                // No accuracy hits a hero who cannot be attacked at all.
                let dodges = spells.iter().filter(|it| !it.uses.states.any(Statuses::UNHURT));
                let evasions = at_best(figures, dodges).map(|it| 1.0 - it.chance_to_be_hit);
                evasions.chain(blinds).fold(0.0, f64::max)
            }
            Self::PhysicalDamage => attacks.physical + casts.physical,
            Self::MagicDamage => attacks.magical + casts.magical,
            Self::Disables => {
                let stopped = spells.iter().filter(|it| !it.pierces_immunity);
                stopped.filter(|it| it.trigger == Trigger::Cast).map(|it| it.uses.hold).sum()
            }
            Self::Debuffs => {
                let ended = spells.iter().filter(|it| it.dispelled_by == Some(Dispel::Basic));
                let lasts = |harm: &Harm| match *harm {
                    Harm::Control(Status::Silence | Status::Root, seconds) => seconds,
                    Harm::Impair { kind: Impairment::Slow, size, seconds } => size * seconds / 2.0,
                    _ => 0.0,
                };
                ended.flat_map(|spell| &spell.harms).map(lasts).sum()
            }
            Self::AimedSpells => {
                count(&|it| it.is_targeted && !it.is_item && !it.harms.is_empty()) as f64
            }
            Self::Healing => {
                let heals = spells.iter().map(|it| it.uses.heal / it.cooldown.max(5.0));
                let lifesteal = at_best(figures, spells).map(|it| it.lifesteal).fold(0.0, f64::max);
                figures.health_regen
                    + lifesteal * attacks.physical
                    + figures.spell_lifesteal * casts.total()
                    + figures.heal_per_attack * enemy.output.swings()
                    + heals.sum::<f64>()
            }
            Self::Passives => broken.map_or(0.0, |broken| {
                let strength = |it: &Figures| {
                    let dealt = it.swing(target, 1.0).total() * it.attack_rate;
                    dealt / (it.physical_taken * it.chance_to_be_hit + it.magic_taken)
                };
                (1.0 - strength(&broken) / strength(figures)).max(0.0)
            }),
            Self::Illusions => count(&|it| it.summon_health.is_finite() && !it.is_item) as f64,
            Self::Buffs => count(&|it| {
                it.dispelled_by == Some(Dispel::Basic) && it.harms.is_empty() && it.is_defence
                    || it.uses.states.has(Status::Ethereal)
            }) as f64,
            Self::Escapes => count(&|it| {
                !it.is_item && (it.uses.leap > 0.0 || it.uses.states.any(Statuses::UNTARGETABLE))
            }) as f64,
            Self::ManaShield => figures.mana_shield * figures.mana,
            // An item that can go to an ally is in nearly every match.
            Self::Invisibility => count(&|it| {
                it.uses.states.has(Status::Invisible) && (!it.is_item || it.allies.is_none())
            }) as f64,
        }
    }

    fn is_answered(self, bare: &Figures, with: &Fighter) -> bool {
        let spells = || with.spells.iter().filter(|spell| spell.is_item);
        let any = |holds: &dyn Fn(&Spell) -> bool| spells().any(holds);
        let gives = |status| any(&|it| it.uses.states.has(status));
        let inflicts = |status| any(&|it| it.uses.controls.has(status));
        let has = |holds: &dyn Fn(&Figures) -> bool| at_best(&with.figures, spells()).any(holds);
        let shields = |from: DamageType| {
            let is_barrier =
                |help: &Help| matches!(*help, Help::Barrier(_, Some(it)) if it == from);
            any(&|it| it.helps.iter().any(is_barrier))
        };
        match self {
            Self::Evasion => has(&|it| it.accuracy > bare.accuracy),
            Self::PhysicalDamage => {
                has(&|it| it.armor >= bare.armor + 7.0 || it.block > bare.block + 10.0)
                    || has(&|it| it.chance_to_be_hit < 0.9 * bare.chance_to_be_hit)
                    || shields(DamageType::Physical)
                    || gives(Status::Ethereal)
                    || gives(Status::Hidden)
                    || inflicts(Status::Disarm)
            }
            Self::MagicDamage => {
                has(&|it| it.magic_taken < 0.9 * bare.magic_taken)
                    || shields(DamageType::Magical)
                    || gives(Status::Immune)
            }
            Self::Disables => {
                gives(Status::Immune) || has(&|it| it.debuff_taken < 0.95 * bare.debuff_taken)
            }
            Self::Debuffs => {
                any(&|it| it.uses.dispel.is_some() || it.uses.leap > 0.0 && it.allies.is_some())
            }
            Self::AimedSpells => any(&|it| it.trigger.is_block()) || gives(Status::Reflect),
            Self::Healing => any(&|it| impairment(it, Impairment::HealReduction) > 0.0),
            Self::Passives => inflicts(Status::Break),
            Self::Illusions => {
                has(&|it| {
                    it.cleave > bare.cleave || it.chain > bare.chain || it.block > bare.block + 10.0
                }) || any(&|it| it.has_area() && it.uses.damage > 0.0)
            }
            Self::Buffs => any(&|it| it.harms.iter().any(|harm| matches!(harm, Harm::Purge(_)))),
            Self::Escapes => {
                [Status::Silence, Status::Hex, Status::Root, Status::Stun].into_iter().any(inflicts)
            }
            Self::ManaShield => has(&|it| it.mana_burn > bare.mana_burn),
            Self::Invisibility => has(&|it| it.true_sight > bare.true_sight),
        }
    }
}

/// Some figures as they are, and under each buff.
fn at_best<'a>(
    figures: &'a Figures,
    spells: impl IntoIterator<Item = &'a Spell>,
) -> impl Iterator<Item = &'a Figures> {
    let buffs = spells.into_iter().flat_map(Spell::buffs);
    buffs.map(|buff| &buff.figures).chain([figures])
}

/// The largest of a kind that a spell inflicts.
fn impairment(spell: &Spell, wanted: Impairment) -> f64 {
    let aimed = spell.harms.iter().filter_map(|harm| match *harm {
        Harm::Impair { kind, size, .. } => Some((kind, size)),
        _ => None,
    });
    let all = aimed.chain(spell.fields().filter_map(|field| field.impairment));
    all.filter(|&(kind, _)| kind == wanted).map(|(_, size)| size).fold(0.0, f64::max)
}
