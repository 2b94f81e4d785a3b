//! Whether an army wins, and what it costs, in as few battles as will tell.

use oddsmith_core::sampling::generator;

use super::{
    Quest,
    effort::Effort,
    stock::{Stock, heads},
};
use crate::{
    Chance, Measure, Rolls, Winner,
    battlefield::{ATTACKERS, Battlefield},
    fight::Fight,
    luck::Luck,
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

/// What counts as winning.
pub(super) enum Test {
    Fixed(Rolls),
    /// Every candidate meets the same seeds. Those that have lately beaten one come first, so
    /// that a weak army is turned away early.
    SharedSeeds {
        order: Vec<u32>,
        defeats_allowed: usize,
    },
}

impl Test {
    pub(super) fn shared_seeds(runs: u32, chance: f64) -> Self {
        let defeats_allowed = ((1.0 - chance) * f64::from(runs) + 1e-9) as usize;
        Self::SharedSeeds { order: (0..runs).collect(), defeats_allowed }
    }
}

pub(super) struct Judge<'a> {
    pub(super) stock: &'a Stock,
    pub(super) quest: Quest,
    pub(super) test: Test,
    pub(super) candidates: u64,
    arena: Arena<'a>,
}

impl<'a> Judge<'a> {
    /// A judge at the quest's rolls, or at mean ones in place of random.
    pub(super) fn new(
        field: &'a Battlefield,
        stock: &'a Stock,
        quest: Quest,
        effort: &'a Effort,
    ) -> Self {
        let stacks = field.sides.iter().map(|side| side.stacks.len() as u64).sum();
        let arena = Arena { fight: Fight::new(field), stock, effort, stacks };
        Self { stock, quest, test: Test::Fixed(quest.rolls), candidates: 0, arena }
    }

    pub(super) fn spent(&self) -> u64 {
        self.arena.effort.spent()
    }

    /// The army with its cost, if it wins and is cheaper than `rival`.
    pub(super) async fn admit(
        &mut self,
        counts: &[u32],
        rival: Option<&Candidate>,
    ) -> Option<Candidate> {
        self.arena.effort.spend(counts.len() as u64 + 1).await;
        let is_cheaper = |cost| rival.is_none_or(|rival| cost < rival.cost);
        let mut cost = Cost { losses: 0.0, price: self.stock.price(counts), heads: heads(counts) };
        if !is_cheaper(cost) {
            return None;
        }
        self.candidates += 1;
        self.arena.send(counts);
        // An army that loses at the best rolls is not worth a seed.
        let mut rolls = if let Test::Fixed(rolls) = self.test { rolls } else { Rolls::Best };
        if !self.arena.wins(&mut rolls).await {
            return None;
        }
        if self.quest.by == Measure::Losses {
            cost.losses = self.typical_losses().await;
        }
        let admitted = is_cheaper(cost) && self.wins_often_enough().await;
        admitted.then(|| Candidate { counts: counts.to_vec(), cost })
    }

    /// The price of an army's losses at the quest's fixed rolls.
    pub(super) async fn losses(&mut self, counts: &[u32]) -> f64 {
        self.arena.send(counts);
        self.arena.wins(&mut { self.quest.rolls }).await;
        self.arena.losses()
    }

    /// An army's chance and the mean price of its losses, on seeds used for nothing else.
    pub(super) async fn confirm(
        &mut self,
        counts: &[u32],
        runs: u64,
        attempt: u32,
    ) -> (Chance, f64) {
        self.arena.send(counts);
        let mut rng = generator(self.quest.seed, FRESH_STREAMS + u64::from(attempt));
        let (mut wins, mut losses) = (0, 0.0);
        for _ in 0..runs {
            wins += u64::from(self.arena.wins(&mut rng).await);
            losses += self.arena.losses();
        }
        (Chance::new(wins, runs, false), losses / runs as f64)
    }

    /// The losses in the battle just fought, or their mean on the first shared seeds.
    async fn typical_losses(&mut self) -> f64 {
        if let Test::Fixed(_) = self.test {
            return self.arena.losses();
        }
        let mut losses = 0.0;
        for run in 0..RUNS_FOR_LOSSES {
            self.arena.wins(&mut generator(self.quest.seed, SHARED_STREAMS + run)).await;
            losses += self.arena.losses();
        }
        losses / RUNS_FOR_LOSSES as f64
    }

    async fn wins_often_enough(&mut self) -> bool {
        let Test::SharedSeeds { order, defeats_allowed } = &mut self.test else {
            return true;
        };
        let mut defeats = 0;
        for tried in 0..order.len() {
            let stream = SHARED_STREAMS + u64::from(order[tried]);
            if !self.arena.wins(&mut generator(self.quest.seed, stream)).await {
                order[defeats..=tried].rotate_right(1);
                defeats += 1;
                if defeats > *defeats_allowed {
                    return false;
                }
            }
        }
        true
    }
}

/// Fights battles, and counts their effort.
struct Arena<'a> {
    fight: Fight<'a>,
    stock: &'a Stock,
    effort: &'a Effort,
    stacks: u64,
}

impl Arena<'_> {
    fn send(&mut self, counts: &[u32]) {
        let mut counts = counts.to_vec();
        self.stock.order_twins(&mut counts);
        self.fight.send(self.stock.items.iter().map(|item| item.place).zip(counts));
    }

    async fn wins(&mut self, luck: &mut impl Luck) -> bool {
        /// What a round costs besides its stacks, and a battle besides its rounds.
        const OVERHEAD: [u64; 2] = [4, 1];
        let ending = self.fight.play(luck);
        let effort = (self.stacks + OVERHEAD[0]) * (u64::from(ending.rounds) + OVERHEAD[1]);
        self.effort.spend(effort).await;
        ending.winner == Winner::Attacker
    }

    /// The price of the player's dead in the last battle.
    fn losses(&self) -> f64 {
        let troops = &self.fight.forces[ATTACKERS].troops;
        let items = self.stock.items.iter();
        items.fold(0.0, |sum, item| sum + item.price * f64::from(troops[item.place].dead()))
    }
}
