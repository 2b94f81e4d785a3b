//! The insights of a duel that is only simulated.
//!
//! Each improvement is played on the seeds of the fight as it stands, so that most of the luck
//! cancels out of the difference.

use oddsmith_core::{job::Step, sampling};

use super::{
    insights::{ARMOUR_CLASSES, IMPROVEMENTS, MAX_TURN_DAMAGE},
    matchup::Duel,
    report::Insights,
    simulation::{self, Drill},
};
use crate::combat::Fight;

/// The most fights of one trial. A gain's error is then about half a point.
const FIGHTS: f64 = 5_000.0;
/// About the most dice of one trial.
const DICE: f64 = 2e6;
/// The first turns that go into the damage against each armour class.
const TURNS: u64 = 400;
/// The first stream of dice, which no simulation's batches reach.
const STREAM: u64 = 1 << 40;

pub(super) struct Trials {
    found: [Insights; 2],
    seed: u64,
    fights: u64,
    /// Each side's share of the wins as the duel stands.
    wins: [f64; 2],
    done: usize,
}

impl Trials {
    /// The duel as it stands, then for each side its damage and each improvement.
    const STEPS: usize = 1 + 2 * (1 + IMPROVEMENTS.len());

    pub(super) fn new(duel: &Duel, seed: u64) -> Self {
        let fights = (DICE / simulation::dice_per_fight(duel)).clamp(1.0, FIGHTS) as u64;
        Self { found: Default::default(), seed, fights, wins: [0.0; 2], done: 0 }
    }

    pub(super) fn found(&self) -> Option<[Insights; 2]> {
        (self.done == Self::STEPS).then(|| self.found.clone())
    }

    pub(super) fn step(&mut self, duel: &Duel) -> Step {
        match self.done.checked_sub(1).map(|step| (step % 2, step / 2)) {
            None => self.as_it_stands(duel),
            Some((side, 0)) => self.damage(duel, side),
            Some((side, nth)) => {
                let ((change, improve), mut duel) = (IMPROVEMENTS[nth - 1], duel.clone());
                improve(&mut duel, side);
                let wins = self.play(&duel)[side].iter().sum::<f64>() / self.fights as f64;
                self.found[side].rank(change, wins - self.wins[side]);
            }
        }
        self.done += 1;
        if self.done == Self::STEPS {
            Step::Done
        } else {
            Step::Working(self.done as f64 / Self::STEPS as f64)
        }
    }

    /// How many fights each side wins, by the hit points that it has left.
    fn play(&self, duel: &Duel) -> [Vec<f64>; 2] {
        let setup = simulation::rehearsed_setup(duel);
        let mut fight = Fight::new(&setup, sampling::generator(self.seed, STREAM), ());
        let mut wins = [Vec::new(), Vec::new()];
        for stream in STREAM..STREAM + self.fights {
            if let Some(side) = fight.play_with(sampling::generator(self.seed, stream)).winner {
                count(&mut wins[side], fight.side(side)[0].hp as usize, 1.0);
            }
        }
        wins
    }

    fn as_it_stands(&mut self, duel: &Duel) {
        for (side, by_hp) in self.play(duel).into_iter().enumerate() {
            let (found, wins) = (&mut self.found[side], by_hp.iter().sum::<f64>());
            self.wins[side] = wins / self.fights as f64;
            found.hp_left_pmf = by_hp.iter().map(|count| count / wins).collect();
            let weighted = (0..).zip(&found.hp_left_pmf).map(|(hp, share)| f64::from(hp) * share);
            found.hp_left_mean = (wins > 0.0).then(|| weighted.sum());
        }
    }

    fn damage(&mut self, duel: &Duel, side: usize) {
        let (found, drill) = (&mut self.found[side], Drill::new(duel, side, self.seed));
        let turns = drill.play(1, 10 * TURNS);
        for &damage in &turns {
            let damage = damage.min(MAX_TURN_DAMAGE as u64) as usize;
            count(&mut found.turn_damage_pmf, damage, 1.0 / turns.len() as f64);
        }
        let against = |ac| (ac, drill.clone().against(ac).mean(1, TURNS));
        found.damage_by_ac = ARMOUR_CLASSES.map(against).collect();
    }
}

fn count(bins: &mut Vec<f64>, bin: usize, weight: f64) {
    bins.resize(bins.len().max(bin + 1), 0.0);
    bins[bin] += weight;
}
