//! The Monte Carlo answer.
//!
//! A fight that the exact method holds is played attack by attack from the same tables of
//! outcomes, in [`lockstep`]. That checks how the exact method combines the attacks; the tests
//! check the tables against fights in which every die is rolled. Any other fight is played that
//! way, in [`rolled`].

mod automaton;
mod drill;
mod fights;
mod lockstep;
mod offence;
mod rolled;
mod table;
mod tally;

use oddsmith_core::{
    Phrase, Refusal, Tally,
    field::Field,
    sampling::{self, Sampler},
};

pub(crate) use self::table::{Table, tables};
pub(super) use self::{
    drill::Drill,
    rolled::{dice_per_fight, max_rounds, rehearsed_setup, setup},
    tally::outcome,
};
use self::{lockstep::Lockstep, rolled::Rolled};
use super::{
    exact::Solver,
    matchup::{Duel, Options},
    plan::Plan,
};

/// About how many attacks a batch draws from tables.
const BATCH_ATTACKS: f64 = 500_000.0;

/// The most attacks that a simulation may be expected to draw: some minutes' worth.
const MAX_ATTACKS: f64 = 2e11;

/// Rolling a die takes about as long as drawing so many attacks.
const ATTACKS_PER_DIE: f64 = 10.0;

/// The fights to simulate when there is no exact answer, and the scenario asks for none.
const FIGHTS_FOR_AN_ANSWER: u64 = 10_000;

enum Player {
    Lockstep(Box<Lockstep>),
    Rolled(Box<Rolled>),
}

pub(super) struct Simulation {
    player: Player,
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
        if options.simulations == 0 || !options.cross_check || solver.is_deadlocked() {
            return Ok(None);
        }
        let moves = |plan: &Plan| plan.attacks.len().max(1) + plan.legendary_attacks.len();
        let attacks = solver.length() * solver.plans().iter().map(moves).sum::<usize>() as f64;
        Ok(Some(match Lockstep::new(solver.plans(), duel.a_first()) {
            Some(player) => Self::new(Player::Lockstep(Box::new(player)), attacks, options)?,
            None => Self::rolled(duel, options)?,
        }))
    }

    /// A simulation that needs nothing of the exact method.
    pub(super) fn rolled(duel: &Duel, mut options: Options) -> Result<Self, Refusal> {
        if options.simulations == 0 {
            options.simulations = FIGHTS_FOR_AN_ANSWER;
        }
        let player = Rolled::rehearsed(duel);
        let attacks = ATTACKS_PER_DIE * player.dice_per_fight();
        Self::new(Player::Rolled(Box::new(player)), attacks, options)
    }

    /// A simulation in which a fight takes as long as drawing so many `attacks`.
    fn new(player: Player, attacks: f64, options: Options) -> Result<Self, Refusal> {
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
        let mut rng = sampling::generator(self.seed, batch);
        let fights = self.batch_size.min(self.fights - batch * self.batch_size);
        match &self.player {
            Player::Lockstep(player) => player.play(fights, &mut rng, tally),
            Player::Rolled(player) => player.play(fights, rng, tally),
        }
    }
}
