//! The Monte Carlo answer: many battles at random rolls, counted in bins of a fixed number.

use std::rc::Rc;

use oddsmith_core::{
    Tally,
    sampling::{self, Sampler},
};

use crate::{
    battlefield::{ATTACKERS, Battlefield, FIRST_ARMY, Stack},
    fight::Fight,
    report::{Band, Battle, Chance, Losses, Raid, Simulated, Winner},
    scenario::Resources,
};

/// The tally's tables: five totals; each side's dead by stack; each side's battles by its dead.
const TOTALS: usize = 0;
const DEAD: [usize; 2] = [1, 2];
const BATTLES_BY_DEAD: [usize; 2] = [3, 4];

/// The bins of [`TOTALS`].
const RUNS: usize = 0;
const WINS: usize = 1;
const ROUNDS: usize = 2;
const CARRIED: usize = 3;
const OUT_OF_ROUNDS: usize = 4;

/// A batch has about this many stacks in all its battles together.
const BATCH_STACKS: u64 = 16_000;

/// How finely losses are counted, and in how many bands at most the report gives them.
const BINS: u64 = 1_000;
const BANDS: usize = 40;

pub(crate) struct Simulation {
    field: Rc<Battlefield>,
    seed: u64,
    runs: u64,
    batch_size: u64,
    /// For each side, how many units wide a bin of losses is. The last bin has no upper end.
    widths: [u64; 2],
}

impl Simulation {
    /// The `extremes` show what losses to expect, so that the bins are fine where they are needed.
    pub(crate) fn new(
        field: Rc<Battlefield>,
        seed: u64,
        runs: u64,
        extremes: [&Battle; 2],
    ) -> Self {
        let [a, b] = extremes.map(Battle::dead);
        let widths = [0, 1].map(|side| {
            let expected = (2 * a[side].max(b[side])).min(field.sides[side].heads());
            expected / BINS + 1
        });
        let stacks: usize = field.sides.iter().map(|side| side.stacks.len()).sum();
        Self { batch_size: BATCH_STACKS / stacks.max(4) as u64, field, seed, runs, widths }
    }

    /// What the battles that `tally` has counted show, if it has counted any.
    pub(crate) fn outcome(&self, tally: &Tally) -> Option<Simulated> {
        let runs = Some(tally.bin(TOTALS, RUNS)).filter(|&runs| runs > 0)?;
        let [attackers, defenders] = [0, 1].map(|side| self.losses(tally, side, runs));
        Some(Simulated {
            win: Chance::new(tally.bin(TOTALS, WINS), runs, self.field.is_certain()),
            rounds: tally.bin(TOTALS, ROUNDS) as f64 / runs as f64,
            out_of_rounds: tally.bin(TOTALS, OUT_OF_ROUNDS) as f64 / runs as f64,
            attackers,
            defenders,
        })
    }

    /// The first attacking army's mean loot and losses in those battles, if loot is counted.
    pub(crate) fn raid(&self, tally: &Tally) -> Option<Raid> {
        let runs = Some(tally.bin(TOTALS, RUNS)).filter(|&runs| runs > 0)?;
        let dead = self.mean_dead(tally, ATTACKERS, runs);
        let losses = Resources::of(dead.filter(|(stack, _)| stack.army == FIRST_ARMY));
        let carried = tally.bin(TOTALS, CARRIED) as f64 / runs as f64;
        self.field.raid(carried, losses.price(&self.field.weights))
    }

    fn mean_dead(
        &self,
        tally: &Tally,
        side: usize,
        runs: u64,
    ) -> impl Iterator<Item = (&Stack, f64)> {
        let dead = tally.table(DEAD[side]).iter().map(move |&dead| dead as f64 / runs as f64);
        self.field.sides[side].stacks.iter().zip(dead)
    }

    fn losses(&self, tally: &Tally, side: usize, runs: u64) -> Losses {
        let resources = Resources::of(self.mean_dead(tally, side, runs));
        let bins = tally.table(BATTLES_BY_DEAD[side]);
        let outside = runs / 20;
        Losses {
            units: self.mean_dead(tally, side, runs).fold(0.0, |sum, (_, dead)| sum + dead),
            low: self.ends(side, bin_of_battle(bins, outside))[0],
            high: self.ends(side, bin_of_battle(bins, runs - 1 - outside))[1],
            resources,
            price: resources.price(&self.field.weights),
            distribution: self.bands(side, bins, runs),
        }
    }

    fn bands(&self, side: usize, bins: &[u64], runs: u64) -> Vec<Band> {
        let first = bin_of_battle(bins, 0);
        let per_band = (bins.len() - first).div_ceil(BANDS).max(1);
        let bands = bins[first..].chunks(per_band).zip((first..).step_by(per_band));
        let bands = bands.map(|(band, start)| Band {
            from: self.ends(side, start)[0],
            to: self.ends(side, start + band.len() - 1)[1],
            chance: band.iter().sum::<u64>() as f64 / runs as f64,
        });
        bands.collect()
    }

    /// The fewest and the most dead that fall in `bin`.
    fn ends(&self, side: usize, bin: usize) -> [u64; 2] {
        let (bin, width, heads) = (bin as u64, self.widths[side], self.field.sides[side].heads());
        [bin * width, if bin == BINS { heads } else { ((bin + 1) * width - 1).min(heads) }]
    }
}

/// The bin that holds the battle at this place, counting from the one with the fewest dead.
fn bin_of_battle(bins: &[u64], place: u64) -> usize {
    let mut seen = 0;
    let found = bins.iter().position(|battles| {
        seen += battles;
        seen > place
    });
    found.unwrap_or(0)
}

impl Sampler for Simulation {
    fn batches(&self) -> u64 {
        self.runs.div_ceil(self.batch_size)
    }

    fn play(&self, batch: u64, tally: &mut Tally) {
        let mut rng = sampling::generator(self.seed, batch);
        let mut fight = Fight::new(&self.field);
        for _ in 0..self.batch_size.min(self.runs - batch * self.batch_size) {
            let ending = fight.play(&mut rng);
            tally.count(TOTALS, RUNS, 1);
            tally.count(TOTALS, WINS, (ending.winner == Winner::Attacker).into());
            tally.count(TOTALS, ROUNDS, ending.rounds.into());
            tally.count(TOTALS, OUT_OF_ROUNDS, ending.out_of_rounds.into());
            tally.count(TOTALS, CARRIED, fight.carried() as u64);
            for (side, force) in fight.forces.iter().enumerate() {
                let mut dead = 0;
                for (place, stack) in force.stacks.iter().enumerate() {
                    tally.count(DEAD[side], place, stack.dead().into());
                    dead += u64::from(stack.dead());
                }
                let bin = (dead / self.widths[side]).min(BINS);
                tally.count(BATTLES_BY_DEAD[side], bin as usize, 1);
            }
        }
    }
}
