//! The duel by brute force: both fighters' hit points and uses together, as one Markov chain.
//!
//! It shares nothing with the engine, not even the dice reader, and assumes no independence.

mod blows;
mod rules;

use std::collections::BTreeMap;

pub use blows::{Chances, flat};
pub use rules::{Rules, mean};
use serde_json::Value;

/// A walk that has not settled by now is given up.
const MOST_ROUNDS: usize = 1_500;

pub struct Walk {
    /// Each side's chance to win in each round.
    pub wins: [Vec<f64>; 2],
    /// Each side's chance to win with so many hit points.
    pub hp_left: [Chances<i64>; 2],
    pub endless: f64,
    /// The chance that was still open when the walk stopped.
    pub undecided: f64,
}

#[derive(Clone, Copy)]
enum Next {
    Turn(usize),
    Won { side: usize, hp: i64 },
}

/// For the start of every turn that can be reached, what follows it. Entry 0 is `a`'s turn at the
/// start of the fight, and entry 1 is `b`'s.
fn chain(rules: &Rules) -> Vec<Vec<(Next, f64)>> {
    let mut states = vec![(rules.start(), 0), (rules.start(), 1)];
    let mut numbers: BTreeMap<_, _> = states.iter().copied().zip(0..).collect();
    let mut chain = Vec::new();
    while let Some(&(sides, mover)) = states.get(chain.len()) {
        let follows = rules.turn(sides, mover).into_iter().map(|(sides, chance)| {
            let next = match sides.iter().position(|side| side.hp == 0) {
                Some(loser) => Next::Won { side: 1 - loser, hp: sides[1 - loser].hp },
                None => Next::Turn(*numbers.entry((sides, 1 - mover)).or_insert_with(|| {
                    states.push((sides, 1 - mover));
                    states.len() - 1
                })),
            };
            (next, chance)
        });
        chain.push(follows.collect());
    }
    chain
}

/// From which states some run of the dice ends the fight.
fn can_end(chain: &[Vec<(Next, f64)>]) -> Vec<bool> {
    let mut known = vec![false; chain.len()];
    loop {
        let ends = |&(next, _): &(Next, f64)| !matches!(next, Next::Turn(state) if !known[state]);
        let wider: Vec<bool> = chain.iter().map(|follows| follows.iter().any(ends)).collect();
        if wider == known {
            return known;
        }
        known = wider;
    }
}

pub fn walk(scenario: &Value) -> Walk {
    let chain = chain(&Rules::new(scenario));
    let can_end = can_end(&chain);
    let mut chances = vec![0.0; chain.len()];
    let bonus = |side: &str| blows::whole(&scenario[side]["initiative"], 0);
    let leads = blows::then(&blows::die(20), |a| {
        blows::map(&blows::die(20), |b| (a + bonus("a") - b - bonus("b")).signum())
    });
    let a_first = match scenario["first"].as_str() {
        Some("a") => 1.0,
        Some("b") => 0.0,
        Some("initiative") => (1.0 + mean(&leads)) / 2.0,
        _ => 0.5,
    };
    chances[..2].copy_from_slice(&[a_first, 1.0 - a_first]);
    let (wins, hp_left) = Default::default();
    let mut walk = Walk { wins, hp_left, endless: 0.0, undecided: 1.0 };
    for round in 0..MOST_ROUNDS {
        walk.wins.iter_mut().for_each(|wins| wins.push(0.0));
        for _turn in 0..2 {
            let before = std::mem::replace(&mut chances, vec![0.0; chain.len()]);
            for (state, chance) in before.into_iter().enumerate().filter(|state| state.1 > 1e-40) {
                if !can_end[state] {
                    walk.endless += chance;
                    continue;
                }
                for &(next, further) in &chain[state] {
                    match next {
                        Next::Turn(state) => chances[state] += chance * further,
                        Next::Won { side, hp } => {
                            walk.wins[side][round] += chance * further;
                            *walk.hp_left[side].entry(hp).or_default() += chance * further;
                        }
                    }
                }
            }
        }
        walk.undecided = chances.iter().sum();
        if walk.undecided < 1e-14 {
            break;
        }
    }
    walk
}
