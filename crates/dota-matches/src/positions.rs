//! Who played which position, by hard expectation-maximisation: each team gets its likeliest
//! positions from wealth, lanes and the heroes' usual ones, and those are then counted again.

use oddsmith_dota::popularity::{POSITIONS, best_assignment};

use crate::matches::{Match, Player};

/// By position, the chance of being the team's richest, second richest and so on. Round estimates.
const RANKS: [[f64; POSITIONS]; POSITIONS] = [
    [0.55, 0.28, 0.13, 0.03, 0.01],
    [0.28, 0.42, 0.23, 0.05, 0.02],
    [0.14, 0.25, 0.46, 0.11, 0.04],
    [0.02, 0.04, 0.13, 0.50, 0.31],
    [0.01, 0.01, 0.05, 0.31, 0.62],
];
const LANES: [u8; POSITIONS] = [1, 2, 3, 3, 1];
/// The odds that a player is in the lane of their position.
const IN_LANE: f64 = 30.0;
const ROUNDS: usize = 5;

/// Gives, by hero and position, the games of the `current` matches.
pub fn assign(current: &mut [Match], older: &mut [Match], heroes: usize) -> Vec<[u32; POSITIONS]> {
    let mut games = assign_once(older, &vec![[0; POSITIONS]; heroes]);
    for _ in 0..ROUNDS {
        games = assign_once(current, &games);
    }
    games
}

fn assign_once(matches: &mut [Match], before: &[[u32; POSITIONS]]) -> Vec<[u32; POSITIONS]> {
    let mut games = vec![[0; POSITIONS]; before.len()];
    for team in matches.iter_mut().flat_map(|it| &mut it.teams) {
        let likelihoods = |player: &Player| {
            let rank = team.iter().filter(|other| other.net_worth > player.net_worth).count();
            let played = before[player.hero].map(f64::from);
            let doubt = 1.0 + 0.01 * played.iter().sum::<f64>();
            std::array::from_fn(|at| {
                let lane = if player.lane == Some(LANES[at]) { IN_LANE } else { 1.0 };
                (RANKS[at][rank] * lane * (played[at] + doubt)).ln()
            })
        };
        let positions = best_assignment(&team.iter().map(likelihoods).collect::<Vec<_>>());
        for (player, position) in team.iter_mut().zip(positions) {
            player.position = position;
            games[player.hero][position] += 1;
        }
    }
    games
}
