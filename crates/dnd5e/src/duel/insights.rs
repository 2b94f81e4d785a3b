//! The questions that players ask after "who wins?".

use super::{
    budget::Budget,
    exact::{self, Solver, Unsolved},
    matchup::Duel,
    plan::Plan,
    report::Insights,
    scenario::First,
};
use crate::creature::Attack;

pub(super) const ARMOUR_CLASSES: std::ops::RangeInclusive<i32> = 5..=30;
pub(super) const MAX_TURN_DAMAGE: i32 = 2_000;

type Improvement = (&'static str, fn(&mut Duel, usize));

pub(super) const IMPROVEMENTS: [Improvement; 6] = [
    ("to_hit", |duel, side| {
        attacks(duel, side).for_each(|attack| attack.to_hit += 1);
        duel.fighters[side].features.spellcasting.to_hit += 1;
    }),
    ("ac", |duel, side| duel.fighters[side].ac += 1),
    ("damage", |duel, side| {
        attacks(duel, side).for_each(add_one_damage);
        duel.fighters[side].features.spellcasting.damage_bonus += 1;
    }),
    ("hp", |duel, side| duel.fighters[side].hp += 10),
    ("advantage", |duel, side| attacks(duel, side).for_each(give_advantage)),
    ("first", |duel, side| duel.first = [First::A, First::B][side]),
];

fn attacks(duel: &mut Duel, side: usize) -> impl Iterator<Item = &mut Attack> {
    let fighter = &mut duel.fighters[side];
    fighter
        .attacks
        .iter_mut()
        .chain(&mut fighter.other_attacks)
        .chain(&mut fighter.legendary_attacks)
}

fn add_one_damage(attack: &mut Attack) {
    attack.damage.add_to_first_kind(1);
}

fn give_advantage(attack: &mut Attack) {
    attack.roll = attack.roll.with(true, false);
}

#[derive(Clone, Copy)]
enum Question {
    TurnDamage { side: usize },
    DamageAt { side: usize, ac: i32 },
    HpLeft,
    Help { side: usize, improvement: Improvement },
}

/// Works the insights out in short steps, one question after another.
pub(super) struct InsightWork {
    found: [Insights; 2],
    questions: Vec<Question>,
    answered: usize,
    /// The fight that the open question needs, while it is being solved.
    solving: Option<Solver>,
    budget: Budget,
}

impl InsightWork {
    pub(super) fn new() -> Self {
        let mut questions = vec![Question::HpLeft];
        for side in 0..2 {
            questions.push(Question::TurnDamage { side });
            questions.extend(ARMOUR_CLASSES.map(|ac| Question::DamageAt { side, ac }));
            questions.extend(IMPROVEMENTS.map(|improvement| Question::Help { side, improvement }));
        }
        let found = Default::default();
        Self { found, questions, answered: 0, solving: None, budget: Budget::EXTRA }
    }

    pub(super) fn progress(&self) -> f64 {
        self.answered as f64 / self.questions.len() as f64
    }

    /// The insights, once they are complete.
    pub(super) fn found(&self) -> Option<&[Insights; 2]> {
        (self.answered == self.questions.len()).then_some(&self.found)
    }

    /// Takes a step, given each side's chance to win the duel as it stands.
    pub(super) fn step(&mut self, duel: &Duel, wins: [f64; 2]) -> Result<(), Unsolved> {
        let stop_at = self.budget.left().saturating_sub(Budget::STEP);
        while let Some(&question) = self.questions.get(self.answered)
            && self.budget.left() >= stop_at
        {
            match question {
                Question::TurnDamage { side } => self.turn_damage(duel, side)?,
                Question::DamageAt { side, ac } => self.damage_at(duel, side, ac)?,
                Question::HpLeft => self.hp_left(duel)?,
                Question::Help { side, improvement } => {
                    match self.help(duel, side, improvement, wins[side]) {
                        // One more point of armour can make a fight too long. The rest stand.
                        Err(Unsolved::TooManyRounds | Unsolved::RanOutOfRounds) => {}
                        other => other?,
                    }
                }
            }
            self.answered += usize::from(self.solving.is_none());
        }
        Ok(())
    }

    fn turn_damage(&mut self, duel: &Duel, side: usize) -> Result<(), Unsolved> {
        let plan = Plan::new(duel, side, MAX_TURN_DAMAGE, &mut self.budget)?;
        let damage = exact::first_turn(&plan, MAX_TURN_DAMAGE, &mut self.budget)?;
        self.found[side].turn_damage_pmf = damage.listed();
        Ok(())
    }

    fn damage_at(&mut self, duel: &Duel, side: usize, ac: i32) -> Result<(), Unsolved> {
        let mut duel = duel.clone();
        duel.fighters[1 - side].ac = ac;
        // Means are exact whatever the cap, so the smallest will do.
        let plan = Plan::new(&duel, side, 1, &mut self.budget)?;
        self.found[side].damage_by_ac.push((ac, plan.figures.damage_per_turn));
        Ok(())
    }

    fn hp_left(&mut self, duel: &Duel) -> Result<(), Unsolved> {
        let solved = self.solve(|budget| Solver::keeping_wounds(duel, budget))?;
        let wounds = solved.as_ref().and_then(Solver::wounds);
        for (side, wounds) in wounds.into_iter().flatten().enumerate() {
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
        (change, improve): Improvement,
        win: f64,
    ) -> Result<(), Unsolved> {
        let solved = self.solve(|budget| {
            let mut duel = duel.clone();
            improve(&mut duel, side);
            Solver::new(&duel, budget)
        })?;
        if let Some(solver) = solved {
            let outcome = solver.outcome();
            let gain = [outcome.win_a, outcome.win_b][side] - win;
            self.found[side].rank(change, gain);
        }
        Ok(())
    }

    /// Takes the open question's fight a step further, and hands it over once it is solved.
    fn solve(
        &mut self,
        begin: impl FnOnce(&mut Budget) -> Result<Solver, Unsolved>,
    ) -> Result<Option<Solver>, Unsolved> {
        let mut solver = self.solving.take().map_or_else(|| begin(&mut self.budget), Ok)?;
        solver.advance(Budget::STEP, &mut self.budget)?;
        self.solving = Some(solver);
        Ok(self.solving.take_if(|solver| solver.is_done()))
    }
}
