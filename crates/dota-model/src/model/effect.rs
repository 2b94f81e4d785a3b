//! What an ability, a talent or an item does, in numbers, before any length of fight is applied.

use crate::{
    data::{DamageType, Dealer, Stat},
    expression::Group,
    formula::Amount,
};

/// One thing that an ability, a talent or an item does.
#[derive(Debug, Clone)]
pub struct Effect<'a> {
    pub action: Action,
    /// The seconds that it lasts after each cast. Without any it is instant, or always on.
    pub duration: Option<f64>,
    /// A timer of its own, free of mana, in place of the cast's. It is endless for a single use.
    pub cooldown: Option<f64>,
    /// Of the effects in one group, only the best counts. Without one, copies add up.
    pub group: Option<Group<'a>>,
}

/// Chances and multipliers are fractions. Stats are as the game prints them.
#[derive(Debug, Clone)]
pub enum Action {
    Stat(Stat, Amount),
    /// Of one cast.
    Nuke(Damage),
    /// Each second, for the duration after each cast.
    Dot(Damage),
    /// Each second of the fight, for this much mana a second.
    Burn {
        damage: Damage,
        mana: f64,
    },
    /// On an attack, for this much mana each. One that `pierces` ignores evasion. With `per_mana`
    /// it burns the enemy's mana, a point for this much damage, and ends with that mana.
    Proc {
        damage: Damage,
        chance: f64,
        mana: f64,
        pierces: bool,
        per_mana: Option<f64>,
    },
    /// The same on each illusion's attack. An item's is scaled by the illusion's item potency.
    IllusionProc {
        damage: Damage,
        chance: f64,
        pierces: bool,
        per_mana: Option<f64>,
    },
    /// On each cast of one of the hero's damaging abilities.
    SpellProc(Damage),
    /// The full attacks that one cast makes.
    Strikes(Amount),
    Crit {
        chance: f64,
        multiplier: f64,
    },
    Block {
        chance: f64,
        amount: f64,
    },
    Heal(Amount),
    Barrier {
        amount: Amount,
        against: Option<DamageType>,
    },
    /// Mana.
    Restore(Amount),
}

/// Damage before amplification and the enemy's defences.
#[derive(Debug, Clone)]
pub struct Damage {
    pub amount: Amount,
    pub damage_type: DamageType,
    pub dealer: Dealer,
}

impl Damage {
    pub fn times(&self, by: f64) -> Self {
        Self { amount: self.amount.clone().times(by), ..*self }
    }
}
