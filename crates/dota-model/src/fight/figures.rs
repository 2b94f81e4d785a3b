//! A hero's figures at one moment, copied from the sheet into plain numbers.

use super::damage::{Damage, Mix};
use crate::{
    Figure, Rules,
    data::Stat,
    formula::Basis,
    model::{self, Action, Effect, Sheet, number},
};

macro_rules! figures {
    (
        added { $($(#[$added_doc:meta])* $added:ident: $type:ty,)* }
        multiplied { $($(#[$factor_doc:meta])* $factor:ident,)* }
    ) => {
        /// Shares are fractions, and rates are per second.
        #[derive(Debug, Clone, Copy, Default)]
        pub(super) struct Figures {
            $($(#[$added_doc])* pub $added: $type,)*
            $($(#[$factor_doc])* pub $factor: f64,)*
        }

        impl Figures {
            /// Changes these as a buff changes `base` into `buffed`.
            pub(super) fn apply(&mut self, base: &Self, buffed: &Self) {
                $(self.$added += buffed.$added - base.$added;)*
                $(if buffed.$factor != base.$factor && base.$factor > 0.0 {
                    self.$factor *= buffed.$factor / base.$factor;
                })*
            }

            /// A share of the way from these to others.
            pub(super) fn toward(&self, other: &Self, share: f64) -> Self {
                Self {
                    $($added: self.$added + (other.$added - self.$added) * share,)*
                    $($factor: self.$factor + (other.$factor - self.$factor) * share,)*
                }
            }

            /// Nothing added, and nothing changed by a factor.
            pub(super) fn plain() -> Self {
                Self { $($factor: 1.0,)* ..Self::default() }
            }

            pub(super) fn mean<'a>(all: impl ExactSizeIterator<Item = &'a Self>) -> Self {
                let (mut mean, share) = (Self::default(), 1.0 / all.len() as f64);
                for one in all {
                    $(mean.$added += one.$added * share;)*
                    $(mean.$factor += one.$factor * share;)*
                }
                mean
            }
        }
    };
}

figures! {
    added {
        health: f64,
        health_regen: f64,
        mana: f64,
        mana_regen: f64,
        armor: f64,
        block: f64,
        /// With crits at their mean.
        attack: f64,
        illusions: f64,
        /// That of all illusions together.
        illusion_attack: f64,
        attack_speed: f64,
        attack_rate: f64,
        accuracy: f64,
        on_hit: Mix,
        /// Procs that no evasion stops.
        on_swing: Mix,
        /// Procs that cost `orb_mana` an attack.
        orb: Mix,
        orb_mana: f64,
        /// The enemy's mana that a hit burns, and the damage that comes of it.
        mana_burn: f64,
        mana_burn_damage: Mix,
        illusion_procs: Mix,
        /// The same for a hit of all illusions together.
        illusion_mana_burn: f64,
        illusion_mana_burn_damage: Mix,
        /// The damage that a point of mana absorbs.
        mana_shield: f64,
        lifesteal: f64,
        spell_lifesteal: f64,
        heal_per_attack: f64,
        move_speed: f64,
        armor_reduction: f64,
        damage_echo: f64,
        damage_return: f64,
        cleave: f64,
        /// The magical damage that an attack sends on to each of `chain_targets` more.
        chain: f64,
        chain_targets: f64,
        attack_range: f64,
        /// What is added to each cast range.
        cast_range: f64,
        /// What is added to each radius.
        area: f64,
        silenced: f64,
        true_sight: f64,
        /// The share of a mana cost that is paid with health.
        blood_magic: f64,
    }
    multiplied {
        chance_to_be_hit,
        /// Before armour.
        physical_taken,
        magic_taken,
        pure_taken,
        debuff_taken,
        slow_taken,
        restoration,
        spell_amp,
        outgoing,
        /// What the hero makes of the magical damage that the enemy takes.
        enemy_magic_taken,
        mana_cost,
    }
}

impl Figures {
    /// `effects` are those in force on the sheet, each with whether it is an item's.
    pub(super) fn read<'a>(
        sheet: &Sheet,
        base_range: f64,
        effects: impl Iterator<Item = (bool, &'a Effect<'a>)>,
    ) -> Self {
        let get = |figure| sheet.number(figure);
        let stat = |stat| number(sheet.stat(stat));
        let factor = |stat| number(sheet.factor(stat));
        let left_by = |stat| number(sheet.left_by(stat));
        let share = |of| stat(of).max(0.0) / 100.0;
        let base_attack = number(sheet.basis(Basis::BaseAttackDamage));
        let any_taken = left_by(Stat::DamageReduction);
        let mut figures = Self {
            health: get(Figure::Health),
            health_regen: get(Figure::HealthRegen),
            mana: get(Figure::Mana),
            mana_regen: get(Figure::ManaRegen),
            armor: get(Figure::Armor),
            block: get(Figure::Block),
            attack: get(Figure::AttackDamage) * get(Figure::CritFactor),
            illusions: stat(Stat::Illusions),
            illusion_attack: share(Stat::IllusionDamage) * base_attack * get(Figure::CritFactor),
            attack_speed: get(Figure::AttackSpeed),
            attack_rate: get(Figure::AttacksPerSecond),
            accuracy: 1.0 - left_by(Stat::Accuracy),
            lifesteal: share(Stat::Lifesteal),
            spell_lifesteal: share(Stat::SpellLifesteal),
            heal_per_attack: stat(Stat::HealPerAttack),
            move_speed: get(Figure::MoveSpeed),
            armor_reduction: stat(Stat::ArmorReduction),
            damage_echo: share(Stat::DamageEcho),
            damage_return: share(Stat::DamageReturn),
            cleave: share(Stat::Cleave),
            chain: stat(Stat::Chain),
            chain_targets: stat(Stat::ChainTargets),
            attack_range: base_range + stat(Stat::AttackRange),
            cast_range: stat(Stat::CastRange),
            area: stat(Stat::Area),
            mana_shield: stat(Stat::ManaShield),
            silenced: share(Stat::Silenced),
            true_sight: stat(Stat::TrueSight),
            blood_magic: share(Stat::BloodMagic),
            chance_to_be_hit: get(Figure::ChanceToBeHit),
            physical_taken: any_taken * left_by(Stat::PhysicalReduction),
            magic_taken: any_taken * left_by(Stat::MagicReduction) * get(Figure::MagicTaken),
            pure_taken: any_taken,
            debuff_taken: left_by(Stat::StatusResistance),
            slow_taken: left_by(Stat::SlowResistance),
            restoration: 1.0 + number(sheet.restoration()),
            spell_amp: (1.0 + get(Figure::SpellAmp)).max(0.0) * factor(Stat::SpellDamagePct),
            outgoing: factor(Stat::OutgoingDamagePct),
            enemy_magic_taken: factor(Stat::ResistanceReduction),
            mana_cost: left_by(Stat::ManaCostReduction) * (1.0 - share(Stat::BloodMagic)),
            ..Self::default()
        };
        effects.for_each(|(is_item, effect)| figures.add_proc(sheet, is_item, effect));
        figures
    }

    fn add_proc(&mut self, sheet: &Sheet, is_item: bool, effect: &Effect) {
        let amp = self.spell_amp;
        let mean = |damage, chance| resolved(sheet, damage).amplified(amp) * chance;
        match effect.action {
            Action::Proc { ref damage, chance, mana, pierces, per_mana } => {
                // One that waits for a cooldown sits out the attacks in it.
                let idle = effect.cooldown.filter(|_| effect.duration.is_none()).unwrap_or(0.0);
                let mean = mean(damage, chance / (1.0 + chance * idle * self.attack_rate));
                self.orb_mana += mana;
                self.mana_burn += per_mana.map_or(0.0, |damage| mean.total() / damage);
                match per_mana {
                    Some(_) => self.mana_burn_damage += mean,
                    None if mana > 0.0 => self.orb += mean,
                    None if pierces => self.on_swing += mean,
                    None => self.on_hit += mean,
                }
            }
            Action::IllusionProc { ref damage, chance, per_mana, .. } => {
                let potency = number(sheet.stat(Stat::IllusionPotency)) / 100.0;
                let times = if is_item { potency } else { number(sheet.stat(Stat::Illusions)) };
                let mean = mean(damage, chance * times);
                match per_mana {
                    Some(damage) => {
                        self.illusion_mana_burn += mean.total() / damage;
                        self.illusion_mana_burn_damage += mean;
                    }
                    None => self.illusion_procs += mean,
                }
            }
            _ => {}
        }
    }

    /// The share of each type of damage that gets through from an attacker.
    pub(super) fn taken_from(&self, attacker: &Self, rules: Rules) -> Mix {
        let armor = self.armor - attacker.armor_reduction;
        Mix {
            physical: self.physical_taken * number(model::physical_taken(rules, armor.into())),
            magical: self.magic_taken * attacker.enemy_magic_taken,
            pure: self.pure_taken,
        }
    }

    /// The chance that an attack of these figures hits.
    pub(super) fn hit_chance(&self, target: &Self) -> f64 {
        1.0 - (1.0 - target.chance_to_be_hit) * (1.0 - self.accuracy).max(0.0)
    }

    /// The mean damage of one attack before armour and resistance, given its chance to hit.
    pub(super) fn swing(&self, target: &Self, hit_chance: f64) -> Mix {
        let blow = Mix { physical: (self.attack - target.block).max(0.0), ..Mix::default() };
        (blow + self.on_hit) * hit_chance + self.on_swing
    }

    /// The same for a hit of all its illusions, each of which is blocked by itself.
    pub(super) fn illusions_hit(&self, target: &Self) -> Mix {
        let physical = (self.illusion_attack - self.illusions * target.block).max(0.0);
        Mix { physical, ..Mix::default() } + self.illusion_procs
    }

    /// Its health, with what so much mana shields.
    pub(super) fn life(&self, health: f64, mana: f64) -> f64 {
        /// A shield takes damage before armour and resistance, which would have stopped about half.
        const UNREDUCED: f64 = 0.55;
        health + UNREDUCED * mana * self.mana_shield
    }

    pub(super) fn full_life(&self) -> f64 {
        self.life(self.health, self.mana)
    }

    /// What its own attacks deal each second to a target without defences.
    pub(super) fn pace(&self) -> f64 {
        (self.attack + (self.on_hit + self.on_swing).total()) * self.attack_rate * self.outgoing
    }
}

/// Damage with the parts that scale with the sheet worked out.
pub(super) fn resolved(sheet: &Sheet, damage: &model::Damage) -> Damage {
    let amount = number(sheet.amount(&damage.amount)).max(0.0);
    Damage::by(damage.dealer, Mix::of(damage.damage_type, amount))
}
