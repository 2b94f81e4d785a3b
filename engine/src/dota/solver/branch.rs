//! A partial build with the choices that are still open to it, and how it is cut down.

use super::{
    SAME_SCORE,
    count::completions,
    demand::Demand,
    market::{Market, Rack},
    program::{Program, Step},
    ranking::Bar,
    relaxation::Relaxation,
    room::{Candidate, Reach, Room},
    tangent::{self, Tangent},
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
    guesses: Vec<f64>,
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

/// Bounds branches, in buffers of its own.
#[derive(Default)]
pub(super) struct Pruner {
    planes: Relaxation,
    tangent: Tangent,
    /// By candidate.
    kept: Vec<bool>,
    toward_floors: Vec<f64>,
    blend: Vec<f64>,
}

impl Pruner {
    /// Lowers the branch's ceiling and drops the candidates that no listed build can hold.
    /// Gives the choice to branch on, unless the whole branch can go.
    pub(super) fn prune(
        &mut self,
        market: &Market,
        branch: &mut Branch,
        gold: u32,
        bar: Bar,
    ) -> Option<usize> {
        let program = market.program(&branch.picks);
        let slots = market.free_slots(&branch.picks);
        let spent = market.least_price(&branch.picks);
        let mut room = Room::new(&branch.candidates, slots, (gold - spent).into());
        self.planes.survey(program, &branch.totals, &room);
        self.peak(program).filter(|&peak| !bar.rejects(peak))?;
        self.planes.fit_planes(program, &room, &mut branch.guesses);
        let peak = self.peak(program).filter(|&peak| !bar.rejects(peak))?;
        branch.ceiling = branch.ceiling.min(peak);
        if peak <= bar.score * (1.0 + 0.1 * SAME_SCORE) {
            // It can only tie with the last listed build, so it must not cost more.
            room.gold = gold.min(bar.price).checked_sub(spent)?.into();
        }
        self.keep_useful(program, &room);

        self.tangent.flatten(libm::log(peak.max(f64::MIN_POSITIVE)), room.candidates.len());
        let need = self.gather_floors(program);
        let mut next = None;
        for _ in 0..2 {
            if peak > 0.0 {
                self.tangent.fit(program, &self.planes, &branch.guesses);
            }
            let (reach, rise) = self.reach(&room, need)?;
            let log_ceiling = self.tangent.base + rise;
            branch.ceiling = branch.ceiling.min(libm::exp(log_ceiling));
            if bar.rejects(branch.ceiling) {
                return None;
            }
            let slack = log_ceiling - libm::log(bar.score.max(0.0)) + 1e-9;
            for ((kept, candidate), &weight) in
                self.kept.iter_mut().zip(room.candidates).zip(&self.blend)
            {
                *kept &= reach.proof.penalty(candidate, weight) <= slack;
            }
            tangent::follow(program, &self.planes, &reach, &mut branch.guesses);
            next = self.weightiest(reach.taken());
        }
        let next =
            next.filter(|&at| self.kept[at]).or_else(|| self.weightiest(0..self.kept.len()))?;
        let choice = branch.candidates[next].choice;
        let mut kept = self.kept.iter();
        branch.candidates.retain(|_| kept.next() == Some(&true));
        Some(choice)
    }

    /// The score with every measure at its highest, unless a floor is out of reach.
    fn peak(&self, program: &Program) -> Option<f64> {
        let high = |step: usize| self.planes.ranges[step].high;
        program.floors.iter().all(|&(step, floor)| high(step) >= floor).then(|| program.score(high))
    }

    /// A candidate that moves no figure the wanted way could be dropped from any build here.
    fn keep_useful(&mut self, program: &Program, room: &Room) {
        self.kept.clear();
        self.kept.resize(room.candidates.len(), false);
        for (at, step) in program.steps.iter().enumerate() {
            let demand = self.planes.demands[at];
            let (higher, lower) = (demand.has(Demand::HIGHER), demand.has(Demand::LOWER));
            if matches!(step, Step::Input(_)) && (higher || lower) {
                for (kept, &weight) in self.kept.iter_mut().zip(self.planes.weights(at)) {
                    *kept |= (higher & (weight > 0.0)) | (lower & (weight < 0.0));
                }
            }
        }
    }

    /// Sums up how far each candidate goes toward each floor that is not met yet, as a share of
    /// what is lacking. Gives the number of those floors, which the shares must add up to.
    fn gather_floors(&mut self, program: &Program) -> f64 {
        self.toward_floors.clear();
        self.toward_floors.resize(self.kept.len(), 0.0);
        let mut unmet = 0.0;
        for &(step, floor) in &program.floors {
            let lacking = floor - self.planes.bases[step];
            if self.planes.demands[step].has(Demand::PLANE) && lacking > 0.0 {
                unmet += 1.0;
                for (share, weight) in self.toward_floors.iter_mut().zip(self.planes.weights(step))
                {
                    *share += (weight / lacking).clamp(0.0, 1.0);
                }
            }
        }
        unmet
    }

    /// The most that the tangent rises in a build that meets the floors, if there can be one.
    /// The floors are relaxed as gold is: progress toward them is blended in at a rate.
    fn reach(&mut self, room: &Room, need: f64) -> Option<(Reach, f64)> {
        let (weights, toward) = (&self.tangent.weights, &self.toward_floors);
        self.blend.clone_from(weights);
        let mut reach = room.reach(weights);
        let point = |reach: &Reach| (reach.sum(weights), reach.sum(toward));
        let (mut rate, mut short) = (0.0, point(&reach));
        if short.1 < need - 1e-9 {
            let safest = Some(room.reach(toward)).filter(|safest| safest.bound >= need - 1e-9)?;
            let mut enough = point(&safest);
            for _ in 0..3 {
                rate = ((short.0 - enough.0) / (enough.1 - short.1).max(1e-3)).max(1e-6);
                let blends =
                    weights.iter().zip(toward).map(|(weight, share)| weight + rate * share);
                self.blend.splice(.., blends);
                reach = room.reach(&self.blend);
                let tried = point(&reach);
                *(if tried.1 < need { &mut short } else { &mut enough }) = tried;
            }
        }
        let rise = reach.bound - rate * need;
        Some((reach, rise))
    }

    fn weightiest(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        let kept = among.filter(|&at| self.kept[at]);
        kept.max_by(|&a, &b| self.blend[a].total_cmp(&self.blend[b]))
    }
}
