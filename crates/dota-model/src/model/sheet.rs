//! The hero's own figures, under both rule sets.

use std::{cell::Cell, f64::consts::PI};

use strum::EnumCount;

use super::{
    armor::{self, NEGLIGIBLE, inverse},
    average::average,
    bonuses::Bonuses,
    kit::Source,
    scope::Setting,
    situation::{Pick, Situation},
};
use crate::{
    Figure, Primary, Rules,
    data::Stat,
    expression::{Graph, Term},
    formula::Basis,
};

pub(super) const HEALTH_PER_STRENGTH: f64 = 20.0;
pub(super) const HEALTH_REGEN_PER_STRENGTH: f64 = 0.1;
pub(super) const MANA_PER_INTELLIGENCE: f64 = 12.0;
pub(super) const MANA_REGEN_PER_INTELLIGENCE: f64 = 0.05;
const UNIVERSAL_DAMAGE_PER_ATTRIBUTE: f64 = 0.45;

/// A hero with some items, whose figures are worked out as they are asked for.
pub struct Sheet<'a> {
    pub(super) graph: &'a Graph,
    pub(super) situation: &'a Situation,
    pub(super) bonuses: Bonuses<'a>,
    figures: [Cell<Option<Term<'a>>>; Figure::ALL.len()],
    bases: [Cell<Option<Term<'a>>>; Basis::COUNT],
    pub(super) damage: Cell<Option<DamageTotals<'a>>>,
}

/// Totals over the fight, after the enemy's defences.
#[derive(Clone, Copy)]
pub(super) struct DamageTotals<'a> {
    pub physical: Term<'a>,
    pub magic: Term<'a>,
    pub all: Term<'a>,
    /// What lifesteal is a share of.
    pub by_attacks: Term<'a>,
    /// What spell lifesteal is a share of.
    pub by_spells: Term<'a>,
}

pub(super) fn remember<T: Copy>(cell: &Cell<Option<T>>, work_out: impl FnOnce() -> T) -> T {
    let value = cell.get().unwrap_or_else(work_out);
    cell.set(Some(value));
    value
}

impl<'a> Sheet<'a> {
    /// The sheet of one inventory. All of its figures are plain numbers.
    pub fn of(graph: &'a Graph, situation: &'a Situation, picks: &[Pick]) -> Self {
        let setting = Setting::of(situation, picks.iter().copied());
        Self::new(
            graph,
            situation,
            average(situation, setting, picks.iter().map(|&pick| (pick, None))),
        )
    }

    /// The sheet of any build of the graph's `choices` that has this setting.
    pub fn open(
        graph: &'a Graph,
        situation: &'a Situation,
        setting: Setting,
        choices: &[Pick],
    ) -> Self {
        let picks = choices.iter().enumerate().map(|(choice, &pick)| (pick, Some(choice)));
        Self::new(graph, situation, average(situation, setting, picks))
    }

    /// The hero at one moment, when just the timed effects that are `is_on` last. Only the figures
    /// of the hero mean anything here, not those of a whole fight.
    pub fn at_moment(
        graph: &'a Graph,
        situation: &'a Situation,
        sources: &[Source<'a>],
        is_on: impl Fn(usize, usize) -> bool,
    ) -> Self {
        Self::new(graph, situation, Bonuses::at_moment(situation, sources, is_on))
    }

    fn new(graph: &'a Graph, situation: &'a Situation, bonuses: Bonuses<'a>) -> Self {
        let (figures, bases) = ([const { Cell::new(None) }; _], [const { Cell::new(None) }; _]);
        Self { graph, situation, bonuses, figures, bases, damage: Cell::new(None) }
    }

    pub fn get(&self, figure: Figure) -> Term<'a> {
        remember(&self.figures[figure as usize], || self.work_out(figure))
    }

    /// A figure and the least that it may be, which hold just when this floor is met. What is left
    /// of 1 by a product is turned into the product's inverse, which the search can bound.
    pub fn floor(&self, figure: Figure, floor: f64) -> (Term<'a>, f64) {
        let inverse = match figure {
            _ if floor >= 1.0 - 1e-9 => None,
            Figure::Evasion => Some(self.over_left_by(Stat::Evasion)),
            Figure::StatusResistance => Some(self.over_left_by(Stat::StatusResistance)),
            Figure::MagicResistance => Some(self.magic_toughness()),
            Figure::PhysicalResistance => {
                Some(armor::toughness(self.situation.rules, self.get(Figure::Armor)))
            }
            _ => None,
        };
        inverse.map_or_else(|| (self.get(figure), floor), |inverse| (inverse, 1.0 / (1.0 - floor)))
    }

    /// A figure of one inventory.
    pub fn number(&self, figure: Figure) -> f64 {
        number(self.get(figure))
    }

    /// The same, unless it is endless because what it is divided by is 0.
    pub fn finite(&self, figure: Figure) -> Option<f64> {
        let divisor = match figure {
            Figure::EhpPhysical => self.number(Figure::PhysicalTaken),
            Figure::EhpMagic => self.number(Figure::MagicTaken),
            Figure::TurnTime => number(self.left_by(Stat::TurnSlow)),
            _ => 1.0,
        };
        (divisor > NEGLIGIBLE).then(|| self.number(figure))
    }

    fn work_out(&self, figure: Figure) -> Term<'a> {
        use Figure::*;
        let Situation { base, enemy, rules, .. } = self.situation;
        let get = |figure| self.get(figure);
        match figure {
            Strength => self.attribute(0, Stat::Strength, Stat::StrengthPct),
            Agility => self.attribute(1, Stat::Agility, Stat::AgilityPct),
            Intelligence => self.attribute(2, Stat::Intelligence, Stat::IntelligencePct),
            Health => {
                let health =
                    base.health + HEALTH_PER_STRENGTH * get(Strength) + self.stat(Stat::Health);
                (health.at_least(0.0) * self.factor(Stat::HealthPct)).at_least(1.0)
            }
            HealthRegen => {
                base.health_regen
                    + HEALTH_REGEN_PER_STRENGTH * get(Strength)
                    + self.stat(Stat::HealthRegen)
            }
            Mana => {
                let mana =
                    base.mana + MANA_PER_INTELLIGENCE * get(Intelligence) + self.stat(Stat::Mana);
                mana.at_least(0.0) * self.factor(Stat::ManaPct)
            }
            ManaRegen => {
                let own = base.mana_regen + MANA_REGEN_PER_INTELLIGENCE * get(Intelligence);
                self.amplified(own + self.stat(Stat::ManaRegen), Stat::ManaRegenPct)
            }
            Armor => {
                let armor = base.armor + self.armor_from_agility() + self.stat(Stat::Armor);
                self.amplified(armor + self.armor_from_auras(), Stat::ArmorPct)
            }
            PhysicalTaken => armor::physical_taken(*rules, get(Armor)),
            PhysicalResistance => 1.0 - get(PhysicalTaken),
            MagicTaken => {
                self.own_magic_taken().at_least(0.0) * self.left_by(Stat::MagicResistance)
            }
            MagicResistance => 1.0 - get(MagicTaken),
            EhpPhysical => get(Health) * armor::toughness(*rules, get(Armor)) / enemy.crit_factor,
            EhpMagic => get(Health) * self.magic_toughness(),
            Evasion => 1.0 - get(ChanceToBeHit),
            ChanceToBeHit => self.left_by(Stat::Evasion),
            Block => self.strongest_first(&self.bonuses.blocks),
            StatusResistance => 1.0 - self.left_by(Stat::StatusResistance),
            DebuffSeconds => enemy.debuff_seconds * self.left_by(Stat::StatusResistance),
            AttackDamage => {
                let own = self.basis(Basis::BaseAttackDamage) * self.factor(Stat::DamagePct);
                (own + self.stat(Stat::Damage)).at_least(0.0) * self.factor(Stat::AttackDamagePct)
            }
            AttackSpeed => {
                let speed = base.attack_speed + get(Agility) + self.stat(Stat::AttackSpeed);
                (speed.at_least(0.0) * self.factor(Stat::AttackSpeedPct))
                    .at_least(20.0)
                    .at_most(700.0)
            }
            AttacksPerSecond => {
                get(AttackSpeed) / (100.0 * base.attack_time) * self.factor(Stat::AttackRatePct)
            }
            AttackTime => inverse(get(AttacksPerSecond)),
            CritChance => self.any_of(&self.bonuses.crits),
            CritMultiplier => 1.0 + self.largest_crit(),
            CritFactor => match rules {
                Rules::Current => 1.0 + self.strongest_first(&self.bonuses.crits),
                Rules::Classic => 1.0 + get(CritChance) * self.largest_crit(),
            },
            MoveSpeed => {
                let flat = base.move_speed + self.speed_from_agility() + self.stat(Stat::MoveSpeed);
                (flat.at_least(0.0) * self.factor(Stat::MoveSpeedPct))
                    .at_least(100.0)
                    .at_most(550.0)
            }
            TurnTime => 3.0 * PI / (100.0 * base.turn_rate) * self.over_left_by(Stat::TurnSlow),
            SpellAmp => self.share(Stat::SpellAmp) + self.amp_from_intelligence(),

            Physical => self.damage().physical / self.situation.seconds,
            Magic => self.damage().magic / self.situation.seconds,
            Damage => self.damage().all / self.situation.seconds,
            Attacks => self.attacks(),
            HitChance => self.hit_chance(),
            EnemyArmor => enemy.armor - self.stat(Stat::ArmorReduction),
            EnemyPhysicalTaken => armor::physical_taken(*rules, get(EnemyArmor)),
            EnemyMagicTaken => self.enemy_magic_taken(),
            ManaAtHand => self.mana_at_hand(),
            Survival => self.survival(self.toughness()),
            Recovery => self.recovery(),
            DamageTaken => inverse(self.toughness()),
        }
    }

    fn attribute(&self, at: usize, flat: Stat, percent: Stat) -> Term<'a> {
        let Situation { base, level, training, .. } = self.situation;
        let grown = base.attributes[at] + base.gains[at] * f64::from(level - 1);
        let trained = grown + 2.0 * f64::from(training.attribute_bonus);
        (trained + self.stat(flat)).at_least(0.0) * self.factor(percent)
    }

    /// One rule's figure under the current rules and under the classic ones.
    fn by_rules(&self, current: f64, classic: f64) -> f64 {
        if self.situation.rules == Rules::Current { current } else { classic }
    }

    pub(super) fn armor_from_agility(&self) -> Term<'a> {
        self.by_rules(1.0 / 6.0, 0.16) * self.get(Figure::Agility)
    }

    /// Buckler Aura does not add to Vladmir's Aura or Assault Aura, which do add to each other.
    fn armor_from_auras(&self) -> Term<'a> {
        let others = self.stat(Stat::AuraArmor);
        others + (self.stat(Stat::BucklerArmor) - others).at_least(0.0)
    }

    pub(super) fn speed_from_agility(&self) -> Term<'a> {
        self.by_rules(0.0, 0.05) * self.get(Figure::Agility)
    }

    pub(super) fn amp_from_intelligence(&self) -> Term<'a> {
        self.by_rules(0.0, 0.0007) * self.get(Figure::Intelligence)
    }

    /// The magical damage that the base resistance and the attributes let through. It can be below 0.
    pub(super) fn own_magic_taken(&self) -> Term<'a> {
        let base = 1.0 - self.situation.base.magic_resistance / 100.0;
        match self.situation.rules {
            Rules::Current => base - 0.00125 * self.get(Figure::Intelligence),
            Rules::Classic => base * (1.0 - self.get(Figure::Strength) / 1250.0),
        }
    }

    pub(super) fn damage_from_attributes(&self) -> Term<'a> {
        let get = |figure| self.get(figure);
        match self.situation.hero().primary {
            Primary::Strength => get(Figure::Strength),
            Primary::Agility => get(Figure::Agility),
            Primary::Intelligence => get(Figure::Intelligence),
            Primary::Universal => {
                let all = get(Figure::Strength) + get(Figure::Agility) + get(Figure::Intelligence);
                UNIVERSAL_DAMAGE_PER_ATTRIBUTE * all
            }
        }
    }

    /// A figure that bonuses are proportional to. None is negative.
    pub fn basis(&self, basis: Basis) -> Term<'a> {
        remember(&self.bases[basis as usize], || {
            let figure = match basis {
                Basis::Strength => self.get(Figure::Strength),
                Basis::Agility => self.get(Figure::Agility),
                Basis::Intelligence => self.get(Figure::Intelligence),
                Basis::MaxHealth => self.get(Figure::Health),
                Basis::MaxMana => self.get(Figure::Mana),
                Basis::TotalHealthRegen => self.get(Figure::HealthRegen),
                Basis::TotalArmor => self.get(Figure::Armor),
                Basis::TotalMoveSpeed => self.get(Figure::MoveSpeed),
                Basis::BaseAttackDamage => {
                    let [low, high] = self.situation.base.damage;
                    (low + high) / 2.0 + self.damage_from_attributes() + self.stat(Stat::BaseDamage)
                }
                Basis::AttackDamage => self.get(Figure::AttackDamage),
                Basis::AttackWithCrits => {
                    self.get(Figure::AttackDamage) * self.get(Figure::CritFactor)
                }
                Basis::AttackUnlessCrit => {
                    self.get(Figure::AttackDamage) * (1.0 - self.get(Figure::CritChance))
                }
                Basis::AttacksPerSecond => self.get(Figure::AttacksPerSecond),
            };
            figure.at_least(0.0)
        })
    }
}

/// The value of a figure of one inventory.
pub fn number(term: Term) -> f64 {
    term.value().expect("an inventory leaves no choice open")
}
