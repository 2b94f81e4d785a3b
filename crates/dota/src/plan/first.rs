//! What a plan must buy whatever the odds: the owned items, and those that the floors need.

use oddsmith_core::Refusal;

use crate::{
    buyer::Buyer,
    draft::switched_on,
    question::{Constraints, Question},
    scoring::Scorer,
};

/// With `gold` to spend beside the `held` items. Each item for a floor is the one that lacks least.
pub(super) fn required(
    question: &Question,
    constraints: &Constraints,
    buyer: &Buyer,
    held: &[usize],
    gold: f64,
) -> Result<Vec<usize>, Refusal> {
    let (game, scorer) = (buyer.game(), Scorer::new(&question.situation, &[]));
    let mut required = buyer.owned.clone();
    loop {
        let new = required.iter().copied().filter(|item| !held.contains(item));
        let items: Vec<usize> = held.iter().copied().chain(new).collect();
        let missed = |more: &[usize]| {
            scorer.missed_by(&switched_on(game, &[&items[..], more].concat()), &constraints.floors)
        };
        let (lacking, left) = (missed(&[]), gold - f64::from(buyer.cost(&items[held.len()..])));
        if lacking == 0.0 {
            return Ok(required);
        }
        let has_boots = items.iter().any(|&item| game.items[item].boots);
        let is_open = |&item: &usize| {
            let fits = buyer.free_slots(&required) > 0 && !(has_boots && game.items[item].boots);
            let is_paid = f64::from(buyer.cost(&[item])) <= left;
            buyer.on_sale[item] && !items.contains(&item) && fits && is_paid
        };
        let tried = buyer.popularity.modelled().filter(is_open).map(|item| (item, missed(&[item])));
        let share = |item: usize| buyer.share(item).unwrap_or(0.0);
        let best = tried.min_by(|a, b| a.1.total_cmp(&b.1).then(share(b.0).total_cmp(&share(a.0))));
        match best.filter(|&(_, missed)| missed < lacking) {
            Some((item, _)) => required.push(item),
            None => return Err(constraints.unmet(&constraints.floors, gold)),
        }
    }
}
