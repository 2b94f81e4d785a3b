//! Which items players buy for their own sake, and which no match has.

use oddsmith_dota::{ItemKind, data::Game};

use crate::matches::Match;

/// An item is only a part if fewer players than this hold it, for each who holds what it goes into.
const KEPT_AS_IT_IS: f64 = 0.12;
/// An item without a recipe is only a part unless it costs this much, as a Blink Dagger does.
const DEAR: u32 = 1500;

pub struct Catalogue {
    /// Indices in the game's list.
    pub finished: Vec<usize>,
    pub new: Vec<usize>,
}

impl Catalogue {
    pub fn of(game: &Game, current: &[Match], older: &[Match]) -> Self {
        let (mut held, mut bought) = (vec![0.0; game.items.len()], vec![false; game.items.len()]);
        for (player, _) in current.iter().flat_map(Match::players) {
            player.items.iter().for_each(|&item| held[item] += 1.0);
        }
        for (player, _) in current.iter().chain(older).flat_map(Match::players) {
            player.purchases.iter().for_each(|&(_, item)| bought[item] = true);
        }
        let all = 0..game.items.len();
        let shop =
            all.filter(|&it| game.items[it].kind == ItemKind::Shop && !game.items[it].banned);
        let is_finished = |&at: &usize| {
            let item = &game.items[at];
            let upgrades = shop.clone().filter(|&it| game.parts(it).any(|part| part[0] == at));
            let upgrades: Vec<usize> = upgrades.collect();
            let upgraded: f64 = upgrades.iter().map(|&upgrade| held[upgrade]).sum();
            let is_raw = item.parts.is_empty() && !upgrades.is_empty() && item.cost < DEAR;
            match item.is_always_consumed() {
                true => item.parts.is_empty(),
                false => !is_raw && held[at] > KEPT_AS_IT_IS * upgraded && !item.unsellable,
            }
        };
        let is_new =
            |&at: &usize| held[at] == 0.0 && !bought[at] && !game.items[at].parts.is_empty();
        Self {
            finished: shop.clone().filter(is_finished).collect(),
            new: shop.clone().filter(is_new).collect(),
        }
    }
}
