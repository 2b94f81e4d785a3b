//! The general simulator: the combat engine plays each fight, and rolls every die.

use oddsmith_core::{Tally, sampling};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::tally::ENDLESS;
use crate::{
    combat::{Fight, Order, REHEARSAL, Setup},
    duel::{matchup::Duel, report::MAX_ROUNDS, scenario::First, summary::called},
};

/// About the most dice that one fight may roll, as a step of a job cannot cut it short.
const MOST_DICE: u64 = 50_000_000;

/// About how many dice go into an estimate: of a fight's length, or of a turn's damage.
pub(super) const SAMPLE_DICE: u64 = 1_000_000;

/// The batch number whose generator the estimates use, which no simulation reaches.
pub(super) const STREAM: u64 = u64::MAX - 1;

pub(super) struct Rolled {
    setup: Setup,
}

impl Rolled {
    pub(super) fn new(duel: &Duel) -> Self {
        Self { setup: setup(duel, max_rounds(duel)) }
    }

    /// The same for a long simulation.
    pub(super) fn rehearsed(duel: &Duel) -> Self {
        Self { setup: rehearsed_setup(duel) }
    }

    pub(super) fn play(&self, fights: u64, rng: Xoshiro256PlusPlus, tally: &mut Tally) {
        let mut fight = Fight::new(&self.setup, rng, ());
        for _ in 0..fights {
            let ending = fight.play();
            match ending.winner {
                Some(side) => tally.count(side, ending.rounds as usize - 1, 1),
                None => tally.count(ENDLESS, 0, 1),
            }
        }
    }

    /// About how many dice a fight rolls, by a few trial fights.
    pub(super) fn dice_per_fight(&self) -> f64 {
        const TRIALS: u64 = 100;
        let mut fight = Fight::new(&self.setup, sampling::generator(0, STREAM), ());
        let (mut fights, mut dice) = (0, 0);
        while fights < TRIALS && dice < SAMPLE_DICE {
            dice += u64::from(fight.play().rounds) * self.setup.work_per_round().max(1);
            fights += 1;
        }
        dice as f64 / fights as f64
    }
}

pub(in crate::duel) fn setup(duel: &Duel, max_rounds: u32) -> Setup {
    spent_setup(duel, max_rounds, [false; 2])
}

/// The whole duel, with each caster held to its shortlist if a rehearsal is little work.
pub(in crate::duel) fn rehearsed_setup(duel: &Duel) -> Setup {
    let mut setup = setup(duel, max_rounds(duel));
    if setup.has_casters() {
        let mut fight = Fight::new(&setup, sampling::generator(0, STREAM), ());
        let mut dice = 0;
        let is_rehearsed = (0..REHEARSAL).all(|_| {
            dice += u64::from(fight.play().rounds) * setup.work_per_round();
            dice < SAMPLE_DICE
        });
        if is_rehearsed {
            setup.shortlist();
        }
    }
    setup
}

/// The fight in which each side that is `spent` has nothing left that runs out or recharges.
pub(super) fn spent_setup(duel: &Duel, max_rounds: u32, spent: [bool; 2]) -> Setup {
    let order = match duel.first {
        First::Random => Order::Coin,
        First::A => Order::Side(0),
        First::B => Order::Side(1),
        First::Initiative => Order::Initiative,
    };
    let fighters = [0, 1].map(|side| {
        let fighter = &duel.fighters[side];
        (fighter, called(fighter.name.as_deref(), fighter.title(), side))
    });
    Setup::duel(fighters, order, duel.rules, max_rounds, spent)
}

/// The round after which a fight counts as endless, as the engine cannot tell that it is. It is
/// time enough for a fighter that deals 1 damage on one attack in twenty.
pub(in crate::duel) fn max_rounds(duel: &Duel) -> u32 {
    let [a, b] = &duel.fighters;
    let affordable = MOST_DICE / setup(duel, 1).work_per_round().max(1);
    (100 + 20 * a.hp.max(b.hp) as u64).min(affordable).clamp(100, MAX_ROUNDS as u64) as u32
}

pub(in crate::duel) fn dice_per_fight(duel: &Duel) -> f64 {
    Rolled::new(duel).dice_per_fight()
}
