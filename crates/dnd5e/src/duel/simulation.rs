//! The Monte Carlo answer.
//!
//! A fight that the exact method holds is played attack by attack from the same tables of
//! outcomes, in [`lockstep`]. That checks how the exact method combines the attacks; the tests
//! check the tables against fights in which every die is rolled. Any other fight is played that
//! way, by the combat engine.

mod automaton;
mod lockstep;
mod table;
mod tally;

use oddsmith_core::{
    Phrase, Refusal, Tally,
    field::Field,
    sampling::{self, Sampler},
};

use self::lockstep::Lockstep;
pub(super) use self::tally::outcome;
use super::{
    exact::Solver,
    matchup::{Duel, Options},
    plan::Plan,
};

/// About how many attacks a batch draws from tables.
const BATCH_ATTACKS: f64 = 500_000.0;

/// The most attacks that a simulation may be expected to draw: some minutes' worth.
const MAX_ATTACKS: f64 = 2e11;

pub(super) struct Simulation {
    player: Lockstep,
    seed: u64,
    fights: u64,
    batch_size: u64,
}

impl Simulation {
    /// The simulation of a fight that `solver` has solved, if one is wanted and can end.
    pub(super) fn beside(
        solver: &Solver,
        duel: &Duel,
        options: Options,
    ) -> Result<Option<Self>, Refusal> {
        // One deadlocked fight may take longer than the sun will shine.
        if options.simulations == 0 || solver.is_deadlocked() {
            return Ok(None);
        }
        let moves = |plan: &Plan| plan.attacks.len().max(1) + plan.legendary_attacks.len();
        let attacks = solver.length() * solver.plans().iter().map(moves).sum::<usize>() as f64;
        let player = Lockstep::new(solver.plans(), duel.a_first());
        player.map(|player| Self::new(player, attacks, options)).transpose()
    }

    /// A simulation in which a fight takes as long as drawing so many `attacks`.
    fn new(player: Lockstep, attacks: f64, options: Options) -> Result<Self, Refusal> {
        if attacks * options.simulations as f64 > MAX_ATTACKS {
            let reason = Phrase::new("duel.refusal.simulations");
            return Err(Field::new("simulations")
                .refuse(reason.with("max", (MAX_ATTACKS / attacks).floor())));
        }
        let batch_size = (BATCH_ATTACKS / attacks.max(4.0)).ceil() as u64;
        Ok(Self { player, seed: options.seed, fights: options.simulations, batch_size })
    }
}

impl Sampler for Simulation {
    fn batches(&self) -> u64 {
        self.fights.div_ceil(self.batch_size)
    }

    fn play(&self, batch: u64, tally: &mut Tally) {
        let rng = &mut sampling::generator(self.seed, batch);
        let fights = self.batch_size.min(self.fights - batch * self.batch_size);
        self.player.play(fights, rng, tally);
    }
}
