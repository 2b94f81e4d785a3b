//! Whether an army meets the goal, and what it costs, in as few battles as will tell.

use oddsmith_core::sampling::generator;

use super::{
    available::{Available, heads},
    counter::WorkCounter,
    goal::Goal,
};
use crate::{
    battlefield::{ATTACKERS, Battlefield, FIRST_ARMY},
    fight::Fight,
    report::Winner,
    rolls::Roller,
    scenario::{Measure, Rolls, Search},
};

/// The search's streams of rolls lie beyond any batch of the simulation, and apart from each other.
pub(super) const MOVES_STREAM: u64 = 1 << 40;
const FRESH_STREAMS: u64 = 2 << 40;
const SHARED_STREAMS: u64 = 3 << 40;

/// Mean losses settle much sooner than a chance does.
const RUNS_FOR_LOSSES: u64 = 100;

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) counts: Vec<u32>,
    pub(super) cost: Cost,
}

/// What the search makes least: each figure breaks the ties of the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Cost {
    /// Nothing, when the search is by the price of the army.
    pub(super) losses: f64,
    pub(super) price: f64,
    heads: u64,
}

/// The battles in which an army must meet the goal.
pub(super) enum Test {
    Fixed(Rolls),
    /// Every candidate meets the same seeds. Those that have lately beaten one come first, so
    /// that a weak army is turned away early.
    SharedSeeds {
        order: Vec<u32>,
        failures_allowed: usize,
    },
}

impl Test {
    pub(super) fn shared_seeds(runs: u32, chance: f64) -> Self {
        let failures_allowed = ((1.0 - chance) * f64::from(runs) + 1e-9) as usize;
        Self::SharedSeeds { order: (0..runs).collect(), failures_allowed }
    }
}

pub(super) struct Evaluator<'a> {
    pub(super) available: &'a Available,
    pub(super) goal: Goal,
    pub(super) test: Test,
    pub(super) candidates: u64,
    battles: Battles<'a>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator at the goal's rolls, or at mean ones in place of random.
    pub(super) fn new(
        field: &'a Battlefield,
        available: &'a Available,
        goal: Goal,
        counter: &'a WorkCounter,
    ) -> Self {
        let stacks = field.sides.iter().map(|side| side.stacks.len() as u64).sum();
        let battles = Battles { fight: Fight::new(field), available, goal, counter, stacks };
        Self { available, goal, test: Test::Fixed(goal.rolls), candidates: 0, battles }
    }

    pub(super) fn spent(&self) -> u64 {
        self.battles.counter.spent()
    }

    /// The army with its cost, if it meets the goal and is cheaper than `rival`.
    pub(super) async fn admit(
        &mut self,
        counts: &[u32],
        rival: Option<&Candidate>,
    ) -> Option<Candidate> {
        self.battles.counter.spend(counts.len() as u64 + 1).await;
        let is_cheaper = |cost| rival.is_none_or(|rival| cost < rival.cost);
        let mut cost =
            Cost { losses: 0.0, price: self.available.price(counts), heads: heads(counts) };
        if !is_cheaper(cost) {
            return None;
        }
        self.candidates += 1;
        self.battles.send(counts);
        // An army that fails at the best rolls is not worth a seed.
        let mut rolls = if let Test::Fixed(rolls) = self.test { rolls } else { Rolls::Best };
        if !self.battles.succeeds(&mut rolls).await {
            return None;
        }
        if self.goal.asked.by == Measure::Losses {
            cost.losses = self.typical_losses().await;
        }
        let admitted = is_cheaper(cost) && self.succeeds_often_enough().await;
        admitted.then(|| Candidate { counts: counts.to_vec(), cost })
    }

    /// How an army does at the goal's fixed rolls.
    pub(super) async fn at_fixed_rolls(&mut self, counts: &[u32]) -> Sample {
        self.battles.sample(counts, &mut { self.goal.rolls }, 1).await
    }

    /// How an army does at random rolls, on seeds used for nothing else.
    pub(super) async fn confirm(&mut self, counts: &[u32], runs: u64, attempt: u32) -> Sample {
        let mut rng = generator(self.goal.seed, FRESH_STREAMS + u64::from(attempt));
        self.battles.sample(counts, &mut rng, runs).await
    }

    /// The losses in the battle just fought, or their mean on the first shared seeds.
    async fn typical_losses(&mut self) -> f64 {
        if let Test::Fixed(_) = self.test {
            return self.battles.losses();
        }
        let mut losses = 0.0;
        for run in 0..RUNS_FOR_LOSSES {
            self.battles.wins(&mut generator(self.goal.seed, SHARED_STREAMS + run)).await;
            losses += self.battles.losses();
        }
        losses / RUNS_FOR_LOSSES as f64
    }

    async fn succeeds_often_enough(&mut self) -> bool {
        let Test::SharedSeeds { order, failures_allowed } = &mut self.test else {
            return true;
        };
        let mut failures = 0;
        for tried in 0..order.len() {
            let stream = SHARED_STREAMS + u64::from(order[tried]);
            if !self.battles.succeeds(&mut generator(self.goal.seed, stream)).await {
                order[failures..=tried].rotate_right(1);
                failures += 1;
                if failures > *failures_allowed {
                    return false;
                }
            }
        }
        true
    }
}

/// What the player's army did in some battles, summed over them.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) runs: u64,
    pub(super) wins: u64,
    /// The wins that also met the rest of the goal.
    pub(super) successes: u64,
    pub(super) dead: u64,
    pub(super) losses_price: f64,
    pub(super) carried: f64,
}

/// Fights battles, and counts their work.
struct Battles<'a> {
    fight: Fight<'a>,
    available: &'a Available,
    goal: Goal,
    counter: &'a WorkCounter,
    /// How many both sides have.
    stacks: u64,
}

impl Battles<'_> {
    fn send(&mut self, counts: &[u32]) {
        let mut counts = counts.to_vec();
        self.available.order_twins(&mut counts);
        self.fight.send(self.available.stacks.iter().map(|stack| stack.place).zip(counts));
    }

    async fn sample(&mut self, counts: &[u32], roller: &mut impl Roller, runs: u64) -> Sample {
        self.send(counts);
        let mut sample = Sample { runs, ..Sample::default() };
        for _ in 0..runs {
            let won = self.wins(roller).await;
            sample.wins += u64::from(won);
            sample.successes += u64::from(won && self.met_conditions());
            sample.dead += self.dead();
            sample.losses_price += self.losses();
            sample.carried += self.fight.carried();
        }
        sample
    }

    async fn succeeds(&mut self, roller: &mut impl Roller) -> bool {
        self.wins(roller).await && self.met_conditions()
    }

    async fn wins(&mut self, roller: &mut impl Roller) -> bool {
        /// What a round costs besides its stacks, and a battle besides its rounds.
        const OVERHEAD: [u64; 2] = [4, 1];
        let ending = self.fight.play(roller);
        let work = (self.stacks + OVERHEAD[0]) * (u64::from(ending.rounds) + OVERHEAD[1]);
        self.counter.spend(work).await;
        ending.winner == Winner::Attacker
    }

    /// Whether the last battle kept within the cap on losses and carried the loot, if asked to.
    fn met_conditions(&self) -> bool {
        if !self.goal.has_conditions() {
            return true;
        }
        let Search { max_losses_pct, carry_loot, .. } = self.goal.asked;
        let own = self.fight.forces[ATTACKERS].of(FIRST_ARMY);
        let sent: u64 = own.map(|stack| u64::from(stack.sent)).sum();
        100.0 * self.dead() as f64 <= max_losses_pct * sent as f64
            && (!carry_loot || self.fight.carried() >= self.fight.field.share_of_loot())
    }

    /// How many units the player lost in the last battle.
    fn dead(&self) -> u64 {
        self.fight.forces[ATTACKERS].of(FIRST_ARMY).map(|stack| u64::from(stack.dead())).sum()
    }

    /// The price of those units.
    fn losses(&self) -> f64 {
        let states = &self.fight.forces[ATTACKERS].stacks;
        let stacks = self.available.stacks.iter();
        stacks.fold(0.0, |sum, stack| sum + stack.price * f64::from(states[stack.place].dead()))
    }
}
