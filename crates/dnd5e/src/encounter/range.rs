//! The same encounter under each of the tactics, with the party rested and spent.

use std::cell::OnceCell;

use oddsmith_core::Tally;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    check::Question,
    plan::Plan,
    scenario::{Scenario, Tactics},
    simulation::{self, Totals},
};

/// What a spent party has lost, unless the scenario says.
const USUAL_SPENT: u8 = 50;
/// Each variant is played a tenth as often as the scenario, within these bounds. Fewer days could not
/// tell a chance of under 1%, and the most give ±3 points.
const MIN_DAYS: u64 = 300;
const MAX_DAYS: u64 = 1_000;

/// How the party fares if the foes are played otherwise, or it is not rested.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    /// How the foes are played.
    pub tactics: Tactics,
    /// The percentage that the party has spent.
    pub spent: u8,
    /// Whether this is the scenario as it is given.
    pub given: bool,
    /// The chance that the party wins.
    pub win_a: f64,
    /// The chance that some character drops.
    pub any_dropped_a: f64,
    /// The chance that some character dies.
    pub any_dead_a: f64,
    /// How many simulated fights these rest on.
    pub runs: u64,
}

/// From the mildest variant to the harshest. It is empty if the scenario wants no range.
pub(super) struct Range {
    cells: Vec<Cell>,
    days: u64,
}

struct Cell {
    tactics: Tactics,
    spent: u8,
    /// `None` for the scenario's own. The plan is made when it is first played.
    question: Option<(Question, OnceCell<Plan>)>,
}

impl Range {
    pub(super) fn new(scenario: &Scenario, question: &Question) -> Self {
        let given = (scenario.tactics, question.encounters[0].terms.spent);
        let rows = [0, if given.1 == 0 { USUAL_SPENT } else { given.1 }];
        let cell = |(tactics, spent)| {
            let other = ((tactics, spent) != given).then(|| {
                let mut question = question.clone();
                question.play_as(scenario, tactics, spent);
                (question, OnceCell::new())
            });
            Cell { tactics, spent, question: other }
        };
        let all =
            rows.into_iter().flat_map(|spent| Tactics::VARIANTS.iter().map(move |&it| (it, spent)));
        Self {
            cells: all.filter(|_| scenario.range).map(cell).collect(),
            days: question
                .simulations
                .div_ceil(10)
                .clamp(MIN_DAYS, MAX_DAYS)
                .min(question.simulations),
        }
    }

    pub(super) fn batches(&self, batch_size: u64) -> u64 {
        self.cells.len() as u64 * self.days.div_ceil(batch_size)
    }

    /// Every cell has the same dice, so that the differences between them are of their own making.
    pub(super) fn play(&self, batch: u64, batch_size: u64, tally: &mut Tally) {
        let each = self.days.div_ceil(batch_size);
        let (cell, stream) = ((batch / each) as usize, batch % each);
        if let Some((question, plan)) = &self.cells[cell].question {
            let mut totals = Totals::new(question);
            let days = batch_size.min(self.days - stream * batch_size);
            plan.get_or_init(|| Plan::rehearsed(question.clone(), self.days)).play(
                stream,
                days,
                &mut totals,
            );
            totals.add_to_range(cell, tally);
        }
    }

    /// Every variant, once each has been played.
    pub(super) fn report(&self, tally: &Tally) -> Vec<Variant> {
        let variants = self.cells.iter().enumerate().map(|(index, cell)| {
            let &Cell { tactics, spent, .. } = cell;
            let given = cell.question.is_none();
            let (runs, [win_a, any_dropped_a, any_dead_a]) =
                simulation::chances(tally, (!given).then_some(index));
            (runs > 0).then_some(Variant {
                tactics,
                spent,
                given,
                win_a,
                any_dropped_a,
                any_dead_a,
                runs,
            })
        });
        variants.collect::<Option<_>>().unwrap_or_default()
    }
}
