//! The fast simulator: thousands of fights side by side, one attack at a time across them all.
//!
//! Each attack is drawn from the table of its outcomes, which the exact method also uses. Nothing
//! branches on how a single attack goes, so the processor has nothing to mispredict.

use oddsmith_core::Tally;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    automaton::{Automaton, Draw, Draws, EFFECTS},
    table::{BITS, Table},
    tally::ENDLESS,
};
use crate::duel::{
    plan::Plan,
    round::{self, Phase},
};

/// Fights at a time: few enough to stay in the fastest cache, beside the tables.
const SIZE: u64 = 2_000;

/// A power of two, so that an index taken modulo it needs no bounds check.
const CAPACITY: usize = (SIZE as usize).next_power_of_two();

/// Draws that one 64-bit word pays for.
const LANES: usize = (u64::BITS / BITS) as usize;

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

/// The fights that are still going on, at the front of each array.
struct Fights {
    running: usize,
    /// For each side, the hit points that its target has left.
    hp: [[i32; 2]; CAPACITY],
    /// For each side, its state; `None` if neither has more than one.
    states: Option<[[u16; 2]; CAPACITY]>,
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
        let has_states = self.sides.iter().any(|side| side.automaton.states.len() > 1);
        for (first, fights) in [(0, a_first), (1, fights - a_first)] {
            for done in (0..fights).step_by(SIZE as usize) {
                let fights = &mut Fights {
                    running: SIZE.min(fights - done) as usize,
                    hp: [self.sides.each_ref().map(|side| side.target_hp); CAPACITY],
                    states: has_states.then_some([[0; 2]; CAPACITY]),
                };
                self.finish(fights, first, rng, tally);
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
                let endless = fights.keep(|hp, states| {
                    (0..2).any(|side| hp[side] <= lines[side][usize::from(states[side])])
                });
                tally.count(ENDLESS, 0, endless);
            }
            for (side, phase) in round::phases(first) {
                if phase == Phase::Turn && self.sides[1 - side].regenerates {
                    fights.regenerate(1 - side, &self.sides[1 - side]);
                }
                let automaton = &self.sides[side].automaton;
                if automaton.steps(phase).is_empty() {
                    continue;
                }
                for draws in automaton.steps(phase) {
                    fights.strike(side, draws, &automaton.tables, rng);
                }
                let wins = fights.keep_standing(side);
                if wins > 0 {
                    tally.count(side, round, wins);
                }
            }
            if fights.running == 0 {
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
}

impl Fights {
    fn strike(
        &mut self,
        side: usize,
        draws: &Draws,
        tables: &[Table],
        rng: &mut Xoshiro256PlusPlus,
    ) {
        // The spare lanes of the last word are never read, and may run over.
        let lanes = self.running.next_multiple_of(LANES);
        let hp = &mut self.hp[..lanes];
        match (draws, &mut self.states) {
            (Draws::Same(table), _) => strike_alike(hp, side, &tables[*table], rng),
            (Draws::ByState(draws), Some(states)) => {
                strike_by_state(hp, states, side, draws, tables, rng);
            }
            (Draws::ByState(_), None) => unreachable!("a lone state draws from one table"),
        }
    }

    fn regenerate(&mut self, side: usize, offence: &Side) {
        for at in 0..self.running {
            let state = self.states.as_ref().map_or(0, |states| states[at][side]);
            let (healed, next) = offence.automaton.regeneration[usize::from(state)];
            self.hp[at][side] = (self.hp[at][side] + healed).min(offence.target_hp);
            if let Some(states) = &mut self.states {
                states[at][side] = next;
            }
        }
    }

    /// Ends the fights in which `side`'s target has dropped, and counts them.
    #[inline(never)]
    fn keep_standing(&mut self, side: usize) -> u64 {
        self.keep(|hp, _| hp[side % 2] > 0)
    }

    /// Moves the fights that `go_on` to the front, and counts the rest.
    #[inline(always)]
    fn keep(&mut self, go_on: impl Fn(&[i32; 2], [u16; 2]) -> bool) -> u64 {
        let Self { running, hp, states } = self;
        let state = |at: usize| states.as_ref().map_or([0; 2], |states| states[at % CAPACITY]);
        // In the first rounds nobody drops, and nothing need move.
        let in_place = (0..*running).take_while(|&at| go_on(&hp[at % CAPACITY], state(at))).count();
        let mut kept = in_place;
        for at in (in_place..*running).map(|at| at % CAPACITY) {
            let state = states.as_ref().map_or([0; 2], |states| states[at]);
            let goes_on = go_on(&hp[at], state);
            hp[kept % CAPACITY] = hp[at];
            if let Some(states) = states {
                states[kept % CAPACITY] = state;
            }
            kept += usize::from(goes_on);
        }
        (std::mem::replace(running, kept) - kept) as u64
    }
}

#[inline(never)]
fn strike_alike(
    hp: &mut [[i32; 2]],
    side: usize,
    table: &Table,
    shared_rng: &mut Xoshiro256PlusPlus,
) {
    // A local copy stays in registers.
    let (mut rng, side) = (shared_rng.clone(), side % 2);
    for lanes in hp.as_chunks_mut::<LANES>().0 {
        let bits = rng.next_u64();
        let mut damage: [i32; LANES] =
            std::array::from_fn(|lane| table.peek(bits >> (lane as u32 * BITS)));
        if damage.iter().fold(0, |any, damage| any | damage) < 0 {
            (damage, rng) = table.settle_all(damage, rng);
        }
        for (hp, damage) in lanes.iter_mut().zip(damage) {
            hp[side] = hp[side].wrapping_sub(damage);
        }
    }
    *shared_rng = rng;
}

#[inline(never)]
fn strike_by_state(
    hp: &mut [[i32; 2]],
    states: &mut [[u16; 2]],
    side: usize,
    draws: &[Draw],
    tables: &[Table],
    shared_rng: &mut Xoshiro256PlusPlus,
) {
    let (mut rng, side) = (shared_rng.clone(), side % 2);
    for (hp, states) in
        hp.as_chunks_mut::<LANES>().0.iter_mut().zip(states.as_chunks_mut::<LANES>().0)
    {
        let bits = rng.next_u64();
        for lane in 0..LANES {
            let draw = &draws[usize::from(states[lane][side])];
            let (damage, part) =
                tables[usize::from(draw.table)].draw(bits >> (lane as u32 * BITS), &mut rng);
            hp[lane][side] = hp[lane][side].wrapping_sub(damage);
            states[lane][side] = draw.next[usize::from(part) % EFFECTS];
        }
    }
    *shared_rng = rng;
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
