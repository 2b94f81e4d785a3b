//! A duel once it is checked.

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::{
    notices,
    scenario::{First, Scenario},
};
use crate::{
    ability::{Setting, without_idle},
    check, combat,
    creature::Creature,
    fighter::{Fighter, Mastery, Play},
    rules::TableRules,
};

/// The most fights that a duel may simulate.
pub const MAX_SIMULATIONS: i64 = 1_000_000_000;

#[derive(Debug, Clone)]
pub(super) struct Duel {
    pub(super) fighters: [Creature; 2],
    pub(super) first: First,
    pub(super) rules: TableRules,
    pub(super) notices: Vec<Phrase>,
}

/// What a scenario asks for besides the answer.
#[derive(Clone, Copy)]
pub(super) struct Options {
    pub(super) simulations: u64,
    pub(super) cross_check: bool,
    pub(super) seed: u64,
    pub(super) insights: bool,
    pub(super) replay: bool,
}

impl Duel {
    /// Checks a scenario, whose fighters `complete` gives the keys that they leave to another.
    pub(super) fn new(
        scenario: &Scenario,
        complete: impl Fn(&Field, &Fighter) -> Result<Fighter, Refusal>,
    ) -> Result<Self, Refusal> {
        let side = |field: Field, given: &Fighter| {
            if given.count.is_some_and(|count| count != 1) {
                return Err(field.at("count").refuse(Phrase::new("duel.refusal.count")));
            }
            let mut fighter = check::creature(&field, complete(&field, given)?)?;
            for attack in &mut fighter.legendary_attacks {
                // Sap ends as the fighter's next turn starts, and in a duel that is at once.
                attack.mastery.take_if(|mastery| *mastery == Mastery::Sap);
            }
            Ok(if scenario.play == Play::Plain { fighter.plain() } else { fighter })
        };
        let fighters = [side(Field::new("a"), &scenario.a)?, side(Field::new("b"), &scenario.b)?];
        Ok(Self {
            notices: notices::all(scenario, &fighters),
            fighters,
            first: scenario.first,
            rules: TableRules { ties_hit: scenario.ties_hit, critical: scenario.critical },
        })
    }

    /// The chance that `a` takes the first turn.
    pub(super) fn a_first(&self) -> f64 {
        let [a, b] = &self.fighters;
        match self.first {
            First::Random => 0.5,
            First::A => 1.0,
            First::B => 0.0,
            First::Initiative => wins_initiative(a.initiative - b.initiative),
        }
    }

    /// Whether neither fighter's rolls depend on what the other does, as the exact method needs.
    pub(super) fn is_independent(&self) -> bool {
        self.fighters.iter().all(Creature::is_plain)
    }

    /// Checks the fighters' abilities, and takes off those that can never come into play if that
    /// leaves a fight for the exact method.
    pub(super) fn with_abilities_checked(self) -> Result<Self, Refusal> {
        for (side, fighter) in ["a", "b"].into_iter().zip(&self.fighters) {
            combat::check(&Field::new(side), fighter)?;
        }
        let fighters = self.fighters.each_ref().map(|it| without_idle(it, Setting::Duel));
        Ok(if fighters.iter().all(Creature::is_plain) { Self { fighters, ..self } } else { self })
    }
}

impl Options {
    pub(super) fn check(scenario: &Scenario) -> Result<Self, Refusal> {
        Ok(Self {
            simulations: Field::new("simulations")
                .whole(scenario.simulations, 0..=MAX_SIMULATIONS)?,
            cross_check: scenario.cross_check,
            seed: Field::new("seed").seed(scenario.seed)?,
            insights: scenario.insights,
            replay: scenario.replay,
        })
    }
}

/// The chance to go first with a bonus that is `lead` more than the foe's.
fn wins_initiative(lead: i32) -> f64 {
    // A win counts 2 and a tie 1, of the 400 pairs of rolls.
    let score = |own: i32| (1..=20).map(move |foe| 1 + (own + lead - foe).signum());
    f64::from((1..=20).flat_map(score).sum::<i32>()) / 800.0
}
