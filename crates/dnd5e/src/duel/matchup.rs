//! A duel once it is checked.

use oddsmith_core::{Refusal, field::Field};

use super::scenario::{First, Scenario};
use crate::{check, creature::Creature, fighter::Fighter, rules::TableRules};

#[derive(Debug, Clone)]
pub(super) struct Duel {
    pub(super) fighters: [Creature; 2],
    /// The chance that `a` takes the first turn.
    pub(super) a_first: f64,
    pub(super) rules: TableRules,
}

impl Duel {
    /// Checks a scenario, whose fighters `complete` gives the keys that they leave to another.
    pub(super) fn new(
        scenario: &Scenario,
        complete: impl Fn(&Field, &Fighter) -> Result<Fighter, Refusal>,
    ) -> Result<Self, Refusal> {
        let side = |field: Field, given| check::creature(&field, complete(&field, given)?);
        let [a, b] = [side(Field::new("a"), &scenario.a)?, side(Field::new("b"), &scenario.b)?];
        Ok(Self {
            a_first: match scenario.first {
                First::Random => 0.5,
                First::A => 1.0,
                First::B => 0.0,
                First::Initiative => wins_initiative(a.initiative - b.initiative),
            },
            fighters: [a, b],
            rules: TableRules { ties_hit: scenario.ties_hit, critical: scenario.critical },
        })
    }
}

/// The chance to go first with a bonus that is `lead` more than the foe's.
fn wins_initiative(lead: i32) -> f64 {
    // A win counts 2 and a tie 1, of the 400 pairs of rolls.
    let score = |own: i32| (1..=20).map(move |foe| 1 + (own + lead - foe).signum());
    f64::from((1..=20).flat_map(score).sum::<i32>()) / 800.0
}
