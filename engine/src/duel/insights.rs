//! The questions that players ask after "who wins?".

use super::{
    Help, Insights, Roll,
    budget::Budget,
    exact::{self, Solver, Unsolved},
    fighter::{Attack, Duel},
    plan::Plan,
};

const ARMOUR_CLASSES: std::ops::RangeInclusive<i32> = 5..=30;
const MAX_TURN_DAMAGE: i32 = 2_000;

type Improve = fn(&mut Duel, usize);

const IMPROVEMENTS: [(&str, Improve); 6] = [
    ("to_hit", |duel, side| attacks(duel, side).for_each(|attack| attack.to_hit += 1)),
    ("ac", |duel, side| duel.fighters[side].ac += 1),
    ("damage", |duel, side| attacks(duel, side).for_each(add_one_damage)),
    ("hp", |duel, side| duel.fighters[side].hp += 10),
    ("advantage", |duel, side| attacks(duel, side).for_each(give_advantage)),
    ("first", |duel, side| duel.first = Some(side)),
];

fn attacks(duel: &mut Duel, side: usize) -> impl Iterator<Item = &mut Attack> {
    let fighter = &mut duel.fighters[side];
    fighter.attacks.iter_mut().chain(&mut fighter.legendary_attacks)
}

fn add_one_damage(attack: &mut Attack) {
    attack.damage.add_to_first_kind(1);
}

fn give_advantage(attack: &mut Attack) {
    attack.roll = match attack.roll {
        Roll::Disadvantage => Roll::Normal,
        Roll::Normal => Roll::Advantage,
        already => already,
    };
}

/// Works the insights out, one variation of the duel a step.
pub(super) struct Inquiry {
    found: [Insights; 2],
    steps: usize,
    budget: Budget,
}

impl Inquiry {
    const STEPS: usize = 3 + 2 * IMPROVEMENTS.len();

    pub(super) fn new() -> Self {
        let empty = || Insights {
            damage_by_ac: Vec::new(),
            turn_damage_pmf: Vec::new(),
            hp_left_pmf: Vec::new(),
            hp_left_mean: None,
            helps: Vec::new(),
        };
        Self { found: [empty(), empty()], steps: 0, budget: Budget::EXTRA }
    }

    pub(super) fn progress(&self) -> f64 {
        self.steps as f64 / Self::STEPS as f64
    }

    /// The insights, once they are complete.
    pub(super) fn found(&self) -> Option<&[Insights; 2]> {
        (self.steps == Self::STEPS).then_some(&self.found)
    }

    pub(super) fn step(
        &mut self,
        duel: &Duel,
        plans: &[Plan; 2],
        wins: [f64; 2],
    ) -> Result<(), Unsolved> {
        match self.steps {
            side @ 0..2 => self.damage(duel, side)?,
            2 => self.hp_left(duel, plans)?,
            step => {
                let (side, improvement) = ((step - 3) % 2, (step - 3) / 2);
                self.help(duel, side, IMPROVEMENTS[improvement], wins[side])?;
            }
        }
        self.steps += 1;
        Ok(())
    }

    fn damage(&mut self, duel: &Duel, side: usize) -> Result<(), Unsolved> {
        let (found, budget) = (&mut self.found[side], &mut self.budget);
        let plan = Plan::new(duel, side, MAX_TURN_DAMAGE, budget)?;
        found.turn_damage_pmf = exact::first_turn(&plan, MAX_TURN_DAMAGE, budget)?.listed();
        let mut duel = duel.clone();
        for ac in ARMOUR_CLASSES {
            duel.fighters[1 - side].ac = ac;
            // Means are exact whatever the cap, so the smallest will do.
            let plan = Plan::new(&duel, side, 1, budget)?;
            found.damage_by_ac.push((ac, plan.figures.damage_per_turn));
        }
        Ok(())
    }

    fn hp_left(&mut self, duel: &Duel, plans: &[Plan; 2]) -> Result<(), Unsolved> {
        let mut solver = Solver::keeping_wounds(plans, duel.first)?;
        solver.advance(plans, u64::MAX, &mut self.budget)?;
        for (side, wounds) in solver.wounds().into_iter().flatten().enumerate() {
            if !wounds.is_empty() {
                let hp = duel.fighters[side].hp;
                let left = wounds.map(|damage| hp - damage).scaled(1.0 / wounds.total());
                self.found[side].hp_left_mean = Some(left.mean());
                self.found[side].hp_left_pmf = left.listed();
            }
        }
        Ok(())
    }

    fn help(
        &mut self,
        duel: &Duel,
        side: usize,
        (change, improve): (&str, Improve),
        win: f64,
    ) -> Result<(), Unsolved> {
        let mut duel = duel.clone();
        improve(&mut duel, side);
        let (_, outcome) = super::solve(&duel, &mut self.budget)?;
        let gain = [outcome.win_a, outcome.win_b][side] - win;
        let helps = &mut self.found[side].helps;
        let rank = helps.partition_point(|help| help.gain >= gain);
        helps.insert(rank, Help { change: change.to_owned(), gain });
        Ok(())
    }
}
