//! The Monte Carlo answer: fights played attack by attack, knowing nothing of the exact one.

mod cohort;
mod table;

use oddsmith_core::{Interval, Tally, sampling};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::table::Table;
use super::{
    Outcome,
    plan::{Move, Plan},
    report::Tail,
    round::{self, Phase},
    stock::Stock,
};
use crate::rules::die;

/// The tally's tables 0 and 1 count each side's wins by round. This one counts endless fights.
const ENDLESS: usize = 2;

/// About how many attacks a batch makes.
const BATCH_ATTACKS: f64 = 500_000.0;

pub(super) struct Simulation {
    /// Each side's blows, in the order of its plan.
    tables: [Vec<Table>; 2],
    a_first: f64,
    seed: u64,
    fights: u64,
    batch_size: u64,
}

impl Simulation {
    pub(super) fn new(
        plans: &[Plan; 2],
        a_first: f64,
        seed: u64,
        fights: u64,
        attacks_per_fight: f64,
    ) -> Self {
        Self {
            tables: [0, 1].map(|side| plans[side].blows.iter().map(Table::new).collect()),
            a_first,
            seed,
            fights,
            batch_size: (BATCH_ATTACKS / attacks_per_fight.max(4.0)).ceil() as u64,
        }
    }

    pub(super) fn batches(&self) -> u64 {
        self.fights.div_ceil(self.batch_size)
    }

    pub(super) fn play(&self, plans: &[Plan; 2], batch: u64, tally: &mut Tally) {
        let rng = &mut sampling::generator(self.seed, batch);
        let fights = self.batch_size.min(self.fights - batch * self.batch_size);
        let a_first = successes(fights, self.a_first, rng);
        let can_stall = plans.iter().all(Plan::can_stall);
        for (first, fights) in [(0, a_first), (1, fights - a_first)] {
            if plans.iter().all(cohort::suits) && !can_stall {
                cohort::play(plans, &self.tables, first, fights, rng, tally);
            } else {
                (0..fights).for_each(|_| self.play_one(plans, first, can_stall, rng, tally));
            }
        }
    }

    /// One fight under every rule.
    fn play_one(
        &self,
        plans: &[Plan; 2],
        first: usize,
        can_stall: bool,
        rng: &mut Xoshiro256PlusPlus,
        tally: &mut Tally,
    ) {
        let mut attempts = [0, 1].map(|side| Attempt {
            plan: &plans[side],
            tables: &self.tables[side],
            stock: plans[side].full_stock,
            damage: 0,
        });
        for round in 0.. {
            if can_stall && (0..2).all(|side| attempts[side].is_hopeless(side == first)) {
                return tally.count(ENDLESS, 0, 1);
            }
            for (side, phase) in round::phases(first) {
                match phase {
                    Phase::Turn => {
                        attempts[1 - side].regenerate();
                        attempts[side].turn(rng);
                    }
                    Phase::Legendary => attempts[side].strike(&plans[side].legendary_attacks, rng),
                }
                if attempts[side].damage >= plans[side].target_hp {
                    return tally.count(side, round, 1);
                }
            }
        }
    }
}

/// How many of so many `trials` succeed, each with `chance`.
///
/// A trial succeeds if a random fraction is below the chance. All are compared at once, a binary
/// digit at a time: half of those still level with the chance part from it at each digit.
fn successes(mut trials: u64, mut chance: f64, rng: &mut Xoshiro256PlusPlus) -> u64 {
    let mut below = 0;
    while trials > 0 && chance > 0.0 && chance < 1.0 {
        let parting = heads(trials, rng);
        below += if chance >= 0.5 { parting } else { 0 };
        (trials, chance) = (trials - parting, (2.0 * chance).fract());
    }
    if chance < 1.0 { below } else { trials }
}

/// How many of so many fair coins fall heads.
fn heads(coins: u64, rng: &mut Xoshiro256PlusPlus) -> u64 {
    let words =
        (0..coins).step_by(64).map(|done| rng.next_u64() >> (done + 64).saturating_sub(coins));
    words.map(|word| u64::from(word.count_ones())).sum()
}

/// One side's attempt on the other, in one fight.
struct Attempt<'a> {
    plan: &'a Plan,
    tables: &'a [Table],
    stock: Stock,
    damage: i32,
}

impl Attempt<'_> {
    fn turn(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let plan = self.plan;
        for (action, limits) in plan.attacker.actions.iter().enumerate() {
            if self.stock.is_discharged(action) && limits.recharge <= Some(die(6, rng) as u8) {
                self.stock = self.stock.recharged(action);
            }
        }
        if let Some(action) = plan.choose(self.stock) {
            self.stock = self.stock.after_action(&plan.attacker, action);
            self.strike(&[plan.actions[action]], rng);
        } else {
            self.stock = plan.ready(self.stock);
            self.strike(&plan.attacks, rng);
        }
    }

    fn strike(&mut self, moves: &[Move], rng: &mut Xoshiro256PlusPlus) {
        for this in moves {
            let (damage, effect) = self.tables[this.blow(self.stock)].draw(rng);
            self.damage += damage;
            self.stock = this.after(self.stock, effect);
        }
    }

    fn regenerate(&mut self) {
        if !std::mem::take(&mut self.stock.regeneration_stopped) {
            self.damage = (self.damage - self.plan.regeneration).max(0);
        }
    }

    fn is_hopeless(&self, opens: bool) -> bool {
        self.plan.safe_below(self.stock, opens).is_some_and(|line| self.damage < line)
    }
}

/// The outcome of the fights that `tally` has counted, if it has counted any.
pub(super) fn outcome(tally: &Tally) -> Option<Outcome> {
    let [a, b, endless] = [0, 1, ENDLESS].map(|table| tally.table(table).iter().sum::<u64>());
    let runs = Some(a + b + endless).filter(|&runs| runs > 0)?;
    let share = |count: u64| count as f64 / runs as f64;
    let rounds = tally.table(0).len().max(tally.table(1).len());
    let wins = [0, 1].map(|side| (0..rounds).map(|round| share(tally.bin(side, round))).collect());
    Some(Outcome {
        win_a: share(a),
        win_b: share(b),
        runs: Some(runs),
        interval: Some([a, b].map(|wins| Interval::wilson(wins, runs)).into()),
        ..Outcome::new(wins, Tail::default(), share(endless))
    })
}
