//! How gold and levels grow with the minute: least squares on the logarithms of final figures.

use oddsmith_dota::{
    limits::STARTING_GOLD,
    popularity::{Growth, is_support},
};

use crate::matches::{Match, Player};

/// The share of a net worth that is in lasting items, and not in hand or used up.
const IN_ITEMS: f64 = 0.93;
/// Later than this, levels and inventories are full.
const LAST_MINUTE: f64 = 45.0;
/// A hero's own pace is pulled toward its position's as if by so many more games.
const PRIOR_GAMES: f64 = 20.0;

pub fn of_position(matches: &[Match], position: usize) -> Growth {
    let law = |gain: fn(&Player) -> f64| {
        let players = finals(matches).filter(|(_, player)| player.position == position);
        power_law(&players.map(|(minute, player)| (minute, gain(player))).collect::<Vec<_>>())
    };
    Growth { gold: law(|it| gold(it) - STARTING_GOLD), level: law(|it| f64::from(it.level) - 1.0) }
}

/// As a core and as a support, the hero's gold in percent of its position's.
pub fn farm(matches: &[Match], growth: &[Growth], hero: usize) -> [u8; 2] {
    [false, true].map(|support| {
        let own =
            finals(matches).filter(|(_, it)| it.hero == hero && is_support(it.position) == support);
        let off = own.map(|(minute, it)| (gold(it) / growth[it.position].gold_at(minute)).ln());
        let (sum, count) = off.fold((0.0, PRIOR_GAMES), |(sum, count), it| (sum + it, count + 1.0));
        (100.0 * (sum / count).exp()).round() as u8
    })
}

fn finals(matches: &[Match]) -> impl Iterator<Item = (f64, &Player)> {
    let matches = matches.iter().filter(|it| it.minute <= LAST_MINUTE);
    matches.flat_map(|it| it.players().map(|(player, _)| (it.minute, player)))
}

fn gold(player: &Player) -> f64 {
    (IN_ITEMS * player.net_worth).max(STARTING_GOLD)
}

/// `[a, b]` for `y = a · xᵇ`. The exponent is held to what can be a match's.
fn power_law(points: &[(f64, f64)]) -> [f64; 2] {
    let logs: Vec<_> = points.iter().map(|&(x, y)| (x.ln(), y.max(1.0).ln())).collect();
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| logs.iter().map(of).sum::<f64>() / logs.len() as f64;
    let (x, y) = (mean(&|it| it.0), mean(&|it| it.1));
    let slope = mean(&|it| (it.0 - x) * (it.1 - y)) / mean(&|it| (it.0 - x).powi(2)).max(1e-9);
    let exponent = (1e3 * slope.clamp(0.7, 1.5)).round() / 1e3;
    [(1e3 * (y - exponent * x).exp()).round() / 1e3, exponent]
}

#[test]
fn a_power_law_is_found_again() {
    let points = [10.0, 20.0, 40.0].map(|x: f64| (x, 150.0 * x.powf(1.3)));
    assert_eq!(power_law(&points), [150.0, 1.3]);
}
