//! What comes next: of the few items that a richer player is likely to hold, the one that players
//! finish first.

use super::{Bought, Buyer, Offer, Purse};
use crate::{
    popularity::{Habit, is_modelled, is_support},
    purchase::BIG_ITEM,
};

/// How much richer that player is, for a core and for a support.
const LOOK_AHEAD: [f64; 2] = [8_000.0, 5_500.0];
/// The least chance of the likeliest item, of an upgrade, and of each further item.
const LEAST_CHANCES: [f64; 3] = [0.02, 0.25, 0.3];
/// The least share of players who buy a small item, for it to be a habit.
const HABIT: f64 = 0.45;
/// The minutes after its usual one for which a small item is still bought.
const GRACE: f64 = 3.0;
/// A part that players finish so many minutes before its item is a step of its own.
const OWN_STEP: f64 = 5.0;
/// The minute of plain boots, for one whose finished pair comes much later.
const PLAIN_BOOTS: f64 = 7.0;
/// An item with this lift is considered before likelier ones.
const URGENT: f64 = 2.0;
/// No enemy makes a later item overtake an early one that this share of the hero's players hold.
const STAPLE: f64 = 0.85;
/// The last usual minute of such an item.
const EARLY: f64 = 22.0;
/// The minutes that an item moves forward for each unit of lift.
const URGENCY: f64 = 8.0;
/// No lift has an item finished more than so many minutes before its usual one.
const MOST_AHEAD: f64 = 8.0;
/// Overdue items keep their order, but lose this share of their lead over those that are due now.
const CAUGHT_UP: f64 = 0.75;
/// The usual minute of an item that no match has.
const LATE: f64 = 40.0;
/// Few matches last longer.
pub(crate) const LAST_MINUTE: f64 = 52.0;

impl Buyer {
    /// The items of `wanted` come before any others that the odds choose.
    pub(crate) fn next(&self, purse: &Purse, wanted: &[usize], lift: &[f64]) -> Option<Offer> {
        let (had, lift) = (self.had(purse), &self.timely(purse, lift));
        let offer = |item: usize| self.offer(&purse.items, item, 0.0);
        let fits = |offer: &Offer| self.make_room(&purse.items, offer).is_some();
        let lacking = |items: &[usize]| -> Vec<Offer> {
            items
                .iter()
                .filter(|item| !had.contains(item))
                .map(|&it| offer(it))
                .filter(fits)
                .collect()
        };
        let big = match lacking(wanted) {
            none if none.is_empty() => self.upcoming(purse, lift),
            some => some,
        };
        let due = |minute: f64| minute + (purse.minute - minute).max(0.0) * CAUGHT_UP;
        let firsts: Vec<_> =
            big.into_iter().map(|it| (self.first_step(&it, &had, purse.minute), it)).collect();
        let is_staple = |offer: &Offer| self.share(offer.item).is_some_and(|it| it >= STAPLE);
        let staples = firsts.iter().filter(|((_, minute), big)| is_staple(big) && *minute <= EARLY);
        let staple = staples.map(|&((_, minute), _)| minute).fold(f64::MAX, f64::min);
        let timed =
            firsts.into_iter().filter(|((_, minute), big)| big.is_begun || *minute <= staple);
        let timed = timed.map(|((item, minute), big)| {
            let minute =
                if big.is_begun { f64::MIN } else { due(minute) - URGENCY * lift[big.item] };
            (if item == big.item { big } else { offer(item) }, minute)
        });
        let is_open = |habit: &Habit| {
            purse.minute <= habit.minute + GRACE
                || self.game().items[habit.item].is_always_consumed()
        };
        let small = self.small_habits(purse).into_iter().filter(is_open);
        let small = small.map(|habit| (offer(habit.item), due(habit.minute)));
        let first =
            timed.chain(small).filter(|(it, _)| fits(it)).min_by(|a, b| a.1.total_cmp(&b.1));
        first.map(|(offer, _)| offer).or_else(|| self.frees_a_slot(purse))
    }

    /// The lift, without that of the items which it is too early for.
    fn timely(&self, purse: &Purse, lift: &[f64]) -> Vec<f64> {
        let timely = |(item, &lift): (usize, &f64)| {
            let price = f64::from(self.cost(&[item])) - purse.gold;
            let is_early =
                |it: Habit| self.minute_after(purse.minute, price) + MOST_AHEAD < it.minute;
            if lift > 0.0 && self.habit(item).is_some_and(is_early) { 0.0 } else { lift }
        };
        lift.iter().enumerate().map(timely).collect()
    }

    /// The purchases from a purse until a minute, with no lift.
    pub(crate) fn usual_purchases(&self, mut purse: Purse, until: f64) -> Vec<Bought> {
        let lift = vec![0.0; self.game().items.len()];
        let buy = || {
            let bought = self.buy(&purse, self.next(&purse, &[], &lift)?)?;
            purse = bought.purse.clone();
            (purse.minute <= until).then_some(bought)
        };
        std::iter::from_fn(buy).collect()
    }

    /// The offers to a player who is some way further on, of those that there is room for.
    pub(crate) fn offers_ahead(&self, purse: &Purse, lift: &[f64]) -> Vec<Offer> {
        let (gold, minute) = self.ahead(purse);
        let mut offers = self.offers(purse, gold, minute, lift);
        offers.retain(|offer| self.make_room(&purse.items, offer).is_some());
        offers
    }

    /// That player's gold in items, and minute.
    pub(crate) fn ahead(&self, purse: &Purse) -> (f64, f64) {
        let more = LOOK_AHEAD[usize::from(is_support(self.position))];
        let minute = self.minute_after(purse.minute, more - purse.gold);
        (f64::from(self.cost(&purse.items)) + more, minute)
    }

    fn upcoming(&self, purse: &Purse, lift: &[f64]) -> Vec<Offer> {
        let (gold, minute) = self.ahead(purse);
        let (mut later, mut upcoming) = (purse.clone(), Vec::<Offer>::new());
        loop {
            let left = gold - f64::from(self.cost(&later.items));
            let is_first = upcoming.iter().all(|it| self.is_boots(it.item));
            let has_boots =
                |&item: &usize| self.is_boots(item) && self.popularity.is_finished(item);
            let wants_boots = upcoming.is_empty() && !later.items.iter().any(has_boots);
            let is_likely = |offer: &Offer| {
                let is_upgrade =
                    offer.from.iter().any(|&it| self.is_boots(it) || self.cost(&[it]) >= BIG_ITEM);
                let least = LEAST_CHANCES[if is_first { usize::from(is_upgrade) } else { 2 }];
                offer.chance() >= least && (is_first || f64::from(offer.price) <= left)
            };
            let mut offers = self.offers(&later, gold, minute, lift);
            offers.retain(|offer| self.make_room(&later.items, offer).is_some());
            let boots = offers.iter().find(|offer| wants_boots && self.is_boots(offer.item));
            let begun = || offers.iter().find(|offer| offer.is_begun);
            let is_urgent =
                |it: &&Offer| lift[it.item] >= URGENT && it.chance() >= LEAST_CHANCES[2] / 2.0;
            let urgent = || offers.iter().find(is_urgent).filter(|_| is_first);
            let likely = || offers.iter().find(|offer| is_likely(offer));
            let Some(offer) = boots.or_else(begun).or_else(urgent).or_else(likely) else {
                return upcoming;
            };
            let Some([items, sold]) = self.make_room(&later.items, offer) else { return upcoming };
            later.items = items;
            later.sold.extend(sold);
            upcoming.push(self.offer(&purse.items, offer.item, offer.log_odds));
        }
    }

    /// An item or the part of it that players finish well before, with its usual minute.
    fn first_step(&self, offer: &Offer, had: &[usize], now: f64) -> (usize, f64) {
        let minute = self.habit(offer.item).map_or(LATE, |habit| habit.minute);
        let plain_boots = |item: usize| {
            let habit = Habit { item, share: 1.0, minute: PLAIN_BOOTS, latest: f64::MAX };
            self.is_boots(item).then_some(habit)
        };
        let parts = self.game().tree(offer.item).into_iter().skip(1);
        let parts = parts.filter_map(|part| self.habit(part).or_else(|| plain_boots(part)));
        let is_step = |part: &Habit| {
            let is_open = self.on_sale[part.item] && !had.contains(&part.item);
            is_open && part.share > 0.0 && part.minute + OWN_STEP <= minute && now <= part.latest
        };
        let first = parts.filter(is_step).min_by(|a, b| a.minute.total_cmp(&b.minute));
        let first = first.filter(|_| !self.owned.contains(&offer.item) && !offer.is_begun);
        first.map_or((offer.item, minute), |part| (part.item, part.minute))
    }

    /// The small items that the hero's players buy, and that are not in the purse.
    pub(super) fn small_habits(&self, purse: &Purse) -> Vec<Habit> {
        let had = self.had(purse);
        let is_wanted = |habit: &&Habit| {
            let is_open = self.on_sale[habit.item] && !had.contains(&habit.item);
            is_open && habit.share >= HABIT && !is_modelled(&self.game().items[habit.item])
        };
        self.habits.iter().filter(is_wanted).copied().collect()
    }

    /// With every slot taken for good, an upgrade that is consumed along with a held item.
    fn frees_a_slot(&self, purse: &Purse) -> Option<Offer> {
        let cores = purse.items.iter().filter(|&&item| self.is_core(item)).count();
        let items = self.game().items.iter().enumerate();
        let consumed = items.filter(|&(at, item)| item.is_always_consumed() && self.on_sale[at]);
        let mut offers = consumed.map(|(item, _)| self.offer(&purse.items, item, 0.0));
        offers.find(|offer| cores >= self.slots && !offer.from.is_empty())
    }
}
