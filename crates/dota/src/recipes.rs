//! Whether a build can use some held items, as they are or as parts.
//!
//! Each held item must take a node of the build's recipe trees, along with all that is below it.
//! That can be done just when, for each kind of node, the build has as many as the held items and
//! their own recipes do. These conditions are linear in the build, so the search can bound them.

use oddsmith_core::Sort;

use crate::data::Game;

/// How many nodes a build must have that accept one of some items.
pub(crate) struct Quota {
    accepted: Vec<usize>,
    pub needed: usize,
}

impl Quota {
    /// The nodes of that kind in an item and its recipe.
    pub(crate) fn given_by(&self, game: &Game, item: usize) -> usize {
        self.nodes(game, &[item])
    }

    pub(crate) fn is_met(&self, game: &Game, build: &[usize]) -> bool {
        build.iter().map(|&item| self.given_by(game, item)).sum::<usize>() >= self.needed
    }

    /// In the tree of a node that takes any of the `options`, of which the first is the usual one.
    fn nodes(&self, game: &Game, options: &[usize]) -> usize {
        let below = game.parts(options[0]).map(|part| self.nodes(game, &part));
        usize::from(options.iter().any(|option| self.accepted.contains(option)))
            + below.sum::<usize>()
    }
}

/// One for each held item, and one for each set of them that compete for a part with stand-ins.
pub(crate) fn quotas(game: &Game, held: &[usize]) -> Vec<Quota> {
    let mut kinds: Vec<Vec<usize>> = held.iter().map(|&item| vec![item]).collect();
    let flexible = game.items.iter().flat_map(|item| &item.parts).filter(|part| part.len() > 1);
    for part in flexible {
        let options = part.iter().filter_map(|id| game.item(id));
        let rivals: Vec<_> = options.filter(|option| held.contains(option)).collect();
        kinds.extend((1..1 << rivals.len()).map(|set: usize| {
            (0..rivals.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| rivals[bit]).collect()
        }));
    }
    kinds.order();
    kinds.dedup();
    let quota = |accepted| {
        let quota = Quota { accepted, needed: 0 };
        Quota { needed: held.iter().map(|&item| quota.given_by(game, item)).sum(), ..quota }
    };
    kinds.into_iter().map(quota).collect()
}
