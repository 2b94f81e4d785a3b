//! The answer to a fight that is only simulated.

use oddsmith_core::{Phrase, Tally};

use super::{
    answer,
    budget::{Budget, Exhausted},
    damage::power_attack_up_to,
    matchup::{Duel, Options},
    plan::Plan,
    replay,
    report::{Event, Figures, Method, Report},
    simulation::{self, Drill},
};

/// Simulated, the sustained damage is the mean of so many turns.
const TURNS_TO_SUSTAIN: u32 = 10;

/// The most turns that go into an estimate of damage, whose error is then about 1%.
const TURNS: u64 = 8_000;

/// All of the report that does not wait for the simulated fights.
pub(super) struct Estimate {
    figures: [Figures; 2],
    replay: Option<Vec<Event>>,
    max_rounds: u32,
}

impl Estimate {
    pub(super) fn new(duel: &Duel, options: Options) -> Result<Self, Exhausted> {
        let figures = |side| {
            { Budget::PATIENT }.in_one_step(|budget| figures(duel, side, options.seed, budget))
        };
        Ok(Self {
            figures: [figures(0)?, figures(1)?],
            replay: options.replay.then(|| replay::play(duel, false, options.seed)),
            max_rounds: simulation::max_rounds(duel),
        })
    }

    /// The report, once `tally` has counted some fights.
    pub(super) fn report(&self, duel: &Duel, tally: &Tally) -> Option<Report> {
        let outcome = simulation::outcome(tally)?;
        let mut report =
            answer::report(duel, self.figures.clone(), Method::Simulated, outcome.clone());
        if outcome.endless > 0.0 {
            report.notices.push(Phrase::new("duel.notice.cut").with("rounds", self.max_rounds));
        }
        Some(Report { simulated: Some(outcome), replay: self.replay.clone(), ..report })
    }
}

fn figures(duel: &Duel, side: usize, seed: u64, budget: &mut Budget) -> Result<Figures, Exhausted> {
    // An attack's own figures leave the extra dice out, and those may be what was too much work.
    let mut bare = duel.clone();
    bare.fighters[side].riders.clear();
    bare.fighters[side].first_hit = None;
    let drill = Drill::new(duel, side, seed);
    Ok(Figures {
        damage_per_turn: drill.mean(1, TURNS),
        damage_three_rounds: drill.mean(3, TURNS),
        damage_sustained: drill.spent().mean(TURNS_TO_SUSTAIN, TURNS),
        power_attack_up_to: power_attack_up_to(duel, side, budget)?,
        ..Plan::new(&bare, side, 1, budget)?.figures
    })
}
