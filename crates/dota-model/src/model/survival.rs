//! The damage that the hero absorbs in the fight.

use super::{
    armor::{self, inverse},
    sheet::Sheet,
};
use crate::{Figure, data::Stat, expression::Term};

/// The hero takes at least this share of the enemy's damage, so that survival stays finite.
pub const LEAST_TAKEN: f64 = 0.001;

impl<'a> Sheet<'a> {
    /// In the builds that meet the floors, a measure equals this. A floor on the damage taken is a
    /// cap on toughness, and the search's bound is far lower for knowing it.
    pub fn measure_within(&self, measure: Figure, floors: &[(Figure, f64)]) -> Term<'a> {
        match floors.iter().find(|floor| floor.0 == Figure::DamageTaken) {
            Some(&(_, least)) if measure == Figure::Survival && least > LEAST_TAKEN => {
                self.survival(self.toughness().at_most(1.0 / least))
            }
            _ => self.get(measure),
        }
    }

    pub(super) fn survival(&self, toughness: Term<'a>) -> Term<'a> {
        let health = (self.get(Figure::Health) + self.get(Figure::Recovery)).at_least(1.0);
        health * toughness + self.mana_shield()
    }

    /// Mana Shield absorbs damage before any reduction, so only evasion makes it last longer.
    pub(super) fn mana_shield(&self) -> Term<'a> {
        let shield = self.stat(Stat::ManaShield).at_least(0.0) * self.get(Figure::Mana);
        shield * self.mixed(self.over_left_by(Stat::Evasion), 1.0.into()).at_most(1.0 / LEAST_TAKEN)
    }

    /// The share that amplifiers add to all healing. They stack diminishingly.
    pub fn restoration(&self) -> Term<'a> {
        self.chance_of(Stat::RestorationPct)
    }

    /// Regeneration, heals and lifesteal, amplified, and barriers.
    pub(super) fn recovery(&self) -> Term<'a> {
        let healing = self.healing().into_iter().map(|(_, amount)| amount).sum::<Term>();
        let healing = healing + self.stat(Stat::Healing);
        healing + healing.at_least(0.0) * self.restoration() + self.stat(Stat::Barrier)
    }

    /// The healing that follows from other figures, by name.
    pub(super) fn healing(&self) -> [(&'static str, Term<'a>); 3] {
        let share = |stat| self.share(stat).at_least(0.0);
        let hits = self.get(Figure::Attacks) * self.get(Figure::HitChance);
        let per_hit = self.stat(Stat::HealPerAttack).at_least(0.0);
        [
            ("regeneration", self.situation.seconds * self.get(Figure::HealthRegen)),
            (
                "attack_lifesteal",
                share(Stat::Lifesteal) * self.damage().by_attacks + per_hit * hits,
            ),
            ("spell_lifesteal", share(Stat::SpellLifesteal) * self.damage().by_spells),
        ]
    }

    /// 1 / (s × physical damage taken + (1 − s) × magical damage taken).
    pub(super) fn toughness(&self) -> Term<'a> {
        let enemy = &self.situation.enemy;
        let physical = armor::toughness(self.situation.rules, self.get(Figure::Armor))
            * self.over_left_by(Stat::Evasion)
            * inverse(1.0 - self.get(Figure::Block) / enemy.attack_damage)
            * self.over_left_by(Stat::PhysicalReduction);
        let magic = self.magic_toughness() * self.over_left_by(Stat::MagicReduction);
        let all = self.mixed(physical, magic) * self.over_left_by(Stat::DamageReduction);
        all.at_most(1.0 / LEAST_TAKEN)
    }

    /// The toughness against the enemy's mix of damage, from that against each kind.
    fn mixed(&self, physical: Term<'a>, magic: Term<'a>) -> Term<'a> {
        match self.situation.enemy.physical_share {
            share if share <= 0.0 => magic,
            share if share >= 1.0 => physical,
            share => (physical / share).harmonic(magic / (1.0 - share)),
        }
    }

    /// 1 / `magic_taken`.
    pub(super) fn magic_toughness(&self) -> Term<'a> {
        inverse(self.own_magic_taken()) * self.over_left_by(Stat::MagicResistance)
    }
}
