//! A partial build with the choices that are still open to it.

use super::{
    count::completions,
    market::{Market, Rack},
    room::Candidate,
};

/// The builds that add at least one candidate to the picks.
#[derive(Clone)]
pub(super) struct Branch {
    pub picks: Vec<usize>,
    pub totals: Vec<f64>,
    pub candidates: Vec<Candidate>,
    /// No build in the branch scores more.
    pub ceiling: f64,
    /// How many builds of the whole count this branch answers for.
    pub size: u64,
    /// By step, the figures of a build that is likely to be the best here; NaN at first.
    pub guesses: Vec<f64>,
}

impl Branch {
    /// The gates that are not among the picks stay shut, so that one program serves the branch.
    pub(super) fn root(market: &Market, picks: Vec<usize>) -> Self {
        let (program, gates) = (market.program(&picks), market.gates(&picks));
        let candidates = market.choices.iter().enumerate().filter_map(|(choice, wanted)| {
            let copies = market.copies_left(&picks, choice);
            let candidate =
                Candidate { choice, price: wanted.price.into(), rack: wanted.rack, copies };
            (copies > 0 && wanted.gate & !gates == 0).then_some(candidate)
        });
        let mut root = Self {
            totals: program.totals(&picks),
            candidates: candidates.collect(),
            ceiling: f64::INFINITY,
            size: 0,
            guesses: vec![f64::NAN; program.steps.len()],
            picks,
        };
        root.size = root.count(market);
        root
    }

    pub(super) fn count(&self, market: &Market) -> u64 {
        completions(&self.candidates, market.free_slots(&self.picks)) - 1
    }

    /// Splits off the builds with one more copy of a candidate, and keeps those with no more.
    pub(super) fn split(&mut self, market: &Market, at: usize) -> Self {
        let mut with = self.clone();
        let Candidate { choice, rack, .. } = self.candidates.remove(at);
        with.picks.push(choice);
        market.program(&with.picks).add(&mut with.totals, choice);
        with.candidates[at].copies -= 1;
        with.candidates
            .retain(|other| other.copies > 0 && !(rack.holds_one() && other.rack == rack));
        (self.size, with.size) = (self.count(market), with.count(market));
        with
    }

    /// Drops the candidates that the slots, the gold or their good's stock no longer allow.
    pub(super) fn drop_unfit(&mut self, market: &Market, gold: u32) {
        let has_slot = market.free_slots(&self.picks) > 0;
        let gold = f64::from(gold) - f64::from(market.least_price(&self.picks));
        let last_good = self.picks.last().map(|&pick| market.choices[pick].good);
        self.candidates.retain_mut(|candidate| {
            if last_good == Some(market.choices[candidate.choice].good) {
                candidate.copies = market.copies_left(&self.picks, candidate.choice);
            }
            candidate.copies > 0
                && candidate.price <= gold
                && (has_slot || !candidate.rack.takes_slot())
        });
    }

    /// Whether the candidates all compete for one last place.
    pub(super) fn has_one_place(&self, market: &Market) -> bool {
        match (self.candidates.first(), self.candidates.last()) {
            (Some(_), Some(last)) if last.rack.takes_slot() => market.free_slots(&self.picks) == 1,
            (Some(first), Some(last)) => first.rack == last.rack && last.rack != Rack::Consumed,
            _ => true,
        }
    }
}
