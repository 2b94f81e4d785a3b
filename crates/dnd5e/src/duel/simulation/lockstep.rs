//! The fast simulator: thousands of fights side by side, one attack at a time across them all.
//!
//! Each attack is drawn from the table of its outcomes, which the exact method also uses.

use oddsmith_core::Tally;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    automaton::{Automaton, Draws},
    fights::{Fights, SIZE},
    offence::Offence,
    tally::ENDLESS,
};
use crate::duel::{
    plan::Plan,
    round::{self, Phase},
};

pub(in crate::duel) struct Lockstep {
    sides: [Side; 2],
    a_first: f64,
}

struct Side {
    automaton: Automaton,
    target_hp: i32,
    regenerates: bool,
    /// The hit points above which the target is safe for good, by whether this side opens the
    /// round and by its state. It is `None` if this side can always still win.
    safe_above: Option<[Vec<i32>; 2]>,
}

impl Lockstep {
    /// `None` if a fighter has too many states.
    pub(in crate::duel) fn new(plans: &[Plan; 2], a_first: f64) -> Option<Self> {
        Some(Self { sides: [Side::new(&plans[0])?, Side::new(&plans[1])?], a_first })
    }

    pub(in crate::duel) fn play(
        &self,
        fights: u64,
        rng: &mut Xoshiro256PlusPlus,
        tally: &mut Tally,
    ) {
        let a_first = successes(fights, self.a_first, rng);
        let start = self.sides.each_ref().map(|side| Offence::new(side.target_hp, 0));
        for (first, fights) in [(0, a_first), (1, fights - a_first)] {
            for done in (0..fights).step_by(SIZE) {
                let count = (fights - done).min(SIZE as u64) as usize;
                self.finish(&mut Fights::new(start, count), first, rng, tally);
            }
        }
    }

    fn finish(
        &self,
        fights: &mut Fights,
        first: usize,
        rng: &mut Xoshiro256PlusPlus,
        tally: &mut Tally,
    ) {
        for round in 0.. {
            if let [Some(a), Some(b)] = self.sides.each_ref().map(|side| side.safe_above.as_ref()) {
                let lines = [&a[usize::from(first == 0)], &b[usize::from(first == 1)]];
                let endless = fights.keep(|fight| {
                    (0..2).any(|side| fight[side].target_hp() <= lines[side][fight[side].state()])
                });
                tally.count(ENDLESS, 0, endless as u64);
            }
            for (side, phase) in round::phases(first) {
                if phase == Phase::Turn && self.sides[1 - side].regenerates {
                    self.sides[1 - side].regenerate(1 - side, fights);
                }
                let wins = self.sides[side].strike(side, phase, fights, rng);
                if wins > 0 {
                    tally.count(side, round, wins as u64);
                }
            }
            if fights.running().is_empty() {
                return;
            }
        }
    }
}

impl Side {
    fn new(plan: &Plan) -> Option<Self> {
        let automaton = Automaton::new(plan)?;
        let lines = |opens| {
            let line = |&state| {
                plan.safe_below(state, opens).map_or(i32::MAX, |damage| plan.target_hp - damage)
            };
            automaton.states.iter().map(line).collect()
        };
        Some(Self {
            target_hp: plan.target_hp,
            regenerates: plan.regeneration > 0,
            safe_above: plan.can_stall().then(|| [false, true].map(lines)),
            automaton,
        })
    }

    /// Plays this `side`'s phase in every fight, and drops and counts those that it wins.
    fn strike(
        &self,
        side: usize,
        phase: Phase,
        fights: &mut Fights,
        rng: &mut Xoshiro256PlusPlus,
    ) -> usize {
        let steps = self.automaton.steps(phase);
        for (place, draws) in (1..).zip(steps) {
            match draws {
                Draws::Same(table) if place == steps.len() => {
                    return fights.strike_last(side, table, rng);
                }
                Draws::Same(table) => fights.strike(side, table, rng),
                Draws::ByState(draws) => fights.strike_by_state(side, draws, rng),
            }
        }
        if steps.is_empty() { 0 } else { fights.keep_unwon(side) }
    }

    /// Heals this `side`'s target in every fight.
    fn regenerate(&self, side: usize, fights: &mut Fights) {
        for offence in fights.running().iter_mut().map(|fight| &mut fight[side]) {
            let (healed, next) = self.automaton.regeneration[offence.state()];
            *offence = Offence::new((offence.target_hp() + healed).min(self.target_hp), next);
        }
    }
}

/// How many of so many `trials` succeed, each with `chance`.
///
/// A trial succeeds if a random fraction is below the chance. All are compared at once, a binary
/// digit at a time: half of those still level with the chance part from it at each digit.
fn successes(mut trials: u64, mut chance: f64, rng: &mut Xoshiro256PlusPlus) -> u64 {
    let mut below = 0;
    while trials > 0 && chance > 0.0 && chance < 1.0 {
        let parting = heads(trials, rng);
        below += if chance >= 0.5 { parting } else { 0 };
        (trials, chance) = (trials - parting, (2.0 * chance).fract());
    }
    if chance < 1.0 { below } else { trials }
}

/// How many of so many fair coins fall heads.
fn heads(coins: u64, rng: &mut Xoshiro256PlusPlus) -> u64 {
    let words =
        (0..coins).step_by(64).map(|done| rng.next_u64() >> (done + 64).saturating_sub(coins));
    words.map(|word| u64::from(word.count_ones())).sum()
}
