//! Ranks exchanges of several items by the sum of what each one gains or loses alone.

use std::collections::BTreeMap;

use oddsmith_core::Sort;

use super::{
    scores::Scores,
    shop::{Picks, Shop, swapped},
};
use crate::{model::Pick, slots::slots_taken, solver::SlotKind};

/// The most picks that an exchange takes out. It puts in two at most.
const MOST_DROPPED: usize = 3;
/// How many exchanges are played from one build.
const PLAYED: usize = 36;
/// How many of those may put in the same pick, so that one overrated pick does not fill them all.
const MOST_ALIKE: usize = 7;

/// What adding or dropping some picks does to a build.
#[derive(Clone, Default)]
struct Change {
    picks: Vec<Pick>,
    gain: f64,
    price: i64,
    slots: i64,
}

impl Change {
    fn and(&self, other: &Self) -> Self {
        Self {
            picks: [&self.picks[..], &other.picks].concat(),
            gain: self.gain + other.gain,
            price: self.price + other.price,
            slots: self.slots + other.slots,
        }
    }
}

/// The single changes of one build, whatever its slots and gold.
pub(super) struct Margins {
    additions: Vec<Change>,
    removals: Vec<Change>,
}

fn additions<'a>(
    shop: &'a Shop,
    picks: &'a [Pick],
    offers: &'a [Pick],
) -> impl Iterator<Item = (Pick, Picks)> {
    let each = offers.iter().map(|&new| (new, shop.with(picks, new)));
    each.filter(move |(_, more)| {
        more != picks && shop.is_in_stock(more) && shop.keeps_all(more, true)
    })
}

fn removals<'a>(shop: &'a Shop, picks: &'a [Pick]) -> impl Iterator<Item = (Pick, Picks)> {
    // Of several ways to finish an item, a single swap tries the others.
    let bought = picks.iter().filter(|&&old| !shop.kind(old).is_neutral() && !shop.finishes(old));
    bought
        .map(|&old| (old, shop.without(picks, old)))
        .filter(|(_, fewer)| shop.keeps_all(fewer, true))
}

impl Margins {
    /// The builds that must be played to know them.
    pub(super) fn probes(shop: &Shop, picks: &[Pick], offers: &[Pick]) -> Vec<Picks> {
        let changed = additions(shop, picks, offers).chain(removals(shop, picks));
        changed.map(|(_, build)| build).chain([picks.to_vec()]).collect()
    }

    pub(super) fn new(shop: &Shop, scores: &Scores, picks: &[Pick], offers: &[Pick]) -> Self {
        let size =
            |picks: &[Pick]| (i64::from(shop.price(picks)), slots_taken(&shop.game, picks) as i64);
        let (merit, (price, slots)) = (scores.get(picks), size(picks));
        let change = |(pick, build): (Pick, Picks)| {
            let (gain, after) = (scores.get(&build)? - merit?, size(&build));
            Some(Change { picks: vec![pick], gain, price: after.0 - price, slots: after.1 - slots })
        };
        Self {
            additions: additions(shop, picks, offers).filter_map(change).collect(),
            removals: removals(shop, picks).filter_map(change).collect(),
        }
    }

    /// The picks by their gain over a power of their cost, best first. Those that the build holds
    /// gain what it would lose without them.
    pub(super) fn by_worth(&self, shop: &Shop, power: f64) -> Vec<Pick> {
        /// What a slot is worth in gold, so that the cheapest trinkets do not lead.
        const SLOT: f64 = 700.0;
        let held = self.removals.iter().map(|it| (it.picks[0], -it.gain));
        let gains = self.additions.iter().map(|it| (it.picks[0], it.gain)).chain(held);
        let worth =
            |(pick, gain)| (gain / libm::pow(f64::from(shop.cost(pick)) + SLOT, power), pick);
        let mut ranked: Vec<(f64, Pick)> = gains.map(worth).collect();
        ranked.order_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, pick)| pick).collect()
    }

    /// The picks that are worth a further look: of each kind, the best and the best for their gold.
    pub(super) fn shortlist(&self, shop: &Shop) -> Vec<Pick> {
        let mut picks = Vec::new();
        for (power, for_slots) in [(0.0, 14), (1.0, 24)] {
            let mut counts = BTreeMap::new();
            picks.extend(self.by_worth(shop, power).into_iter().filter(|&pick| {
                let count = counts.entry(shop.kind(pick)).or_insert(0);
                *count += 1;
                *count <= if shop.kind(pick) == SlotKind::Slot { for_slots } else { 3 }
            }));
        }
        picks.order();
        picks.dedup();
        picks
    }

    /// The legal exchanges with the largest summed gains.
    pub(super) fn exchanges(
        &self,
        shop: &Shop,
        picks: &[Pick],
        budget: u32,
        shortlist: &[Pick],
    ) -> Vec<Picks> {
        let wanted = self.additions.iter().filter(|it| shortlist.contains(&it.picks[0]));
        let (added, dropped) = (subsets(wanted, 2), subsets(self.removals.iter(), MOST_DROPPED));
        let gold = i64::from(budget) - i64::from(shop.price(picks));
        let slots = shop.slots as i64 - slots_taken(&shop.game, picks) as i64;
        let mut ranked = Vec::new();
        for new in &added {
            let fits =
                |old: &&Change| old.price + new.price <= gold && old.slots + new.slots <= slots;
            let is_replaced = |old: &Pick| new.picks.iter().any(|&it| shop.are_rivals(*old, it));
            let mut ways: Vec<_> = dropped.iter().filter(fits).collect();
            ways.order_by(|a, b| b.gain.total_cmp(&a.gain));
            let best = ways.into_iter().filter(|old| !old.picks.iter().any(is_replaced)).take(3);
            ranked.extend(best.map(|old| (old.gain + new.gain, old, new)));
        }
        ranked.order_by(|a, b| b.0.total_cmp(&a.0));

        let (mut builds, mut uses) = (Vec::new(), BTreeMap::<Pick, usize>::new());
        for (_, old, new) in ranked {
            if new.picks.iter().any(|pick| uses.get(pick) == Some(&MOST_ALIKE)) {
                continue;
            }
            let fewer =
                old.picks.iter().fold(picks.to_vec(), |build, &old| shop.without(&build, old));
            let build = new.picks.iter().fold(fewer, |build, &new| shop.with(&build, new));
            if build != picks && !builds.contains(&build) && shop.is_legal(&build, budget) {
                new.picks.iter().for_each(|&pick| *uses.entry(pick).or_default() += 1);
                builds.push(build);
            }
            if builds.len() == PLAYED {
                break;
            }
        }
        builds
    }

    /// Every legal build that is one pick more, fewer or different, the most promising first.
    pub(super) fn single_swaps(&self, shop: &Shop, picks: &[Pick], budget: u32) -> Vec<Picks> {
        let gain = |changes: &[Change], pick: Option<Pick>| {
            changes.iter().find(|it| Some(it.picks[0]) == pick).map_or(0.0, |it| it.gain)
        };
        let or_none =
            |picks: &[Pick]| picks.iter().copied().map(Some).chain([None]).collect::<Vec<_>>();
        let mut swaps = Vec::new();
        for old in or_none(picks) {
            let fewer = old.map_or_else(|| picks.to_vec(), |old| shop.without(picks, old));
            for new in or_none(&shop.offers) {
                let promise = gain(&self.removals, old) + gain(&self.additions, new);
                // In a match a swap may also build on held parts, or give them back.
                let plain = swapped(picks, old, new);
                let built = new.map_or_else(|| fewer.clone(), |new| shop.with(&fewer, new));
                let is_new = shop.has_inventory() && built != plain;
                let legal = [Some(plain), is_new.then_some(built)].into_iter().flatten();
                swaps.extend(legal.filter(|it| shop.is_legal(it, budget)).map(|it| (promise, it)));
            }
        }
        swaps.order_by(|a, b| b.0.total_cmp(&a.0));
        swaps.into_iter().map(|(_, build)| build).collect()
    }
}

/// The sums of up to `most` of the changes, and of none.
fn subsets<'a>(changes: impl Iterator<Item = &'a Change>, most: usize) -> Vec<Change> {
    let mut sums = vec![Change::default()];
    for change in changes {
        let open = sums.iter().filter(|sum| sum.picks.len() < most);
        sums.extend(open.map(|sum| sum.and(change)).collect::<Vec<_>>());
    }
    sums
}
