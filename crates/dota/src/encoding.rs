//! Lays out the allowed items as the solver's choices, and writes a program for each setting.
//!
//! Prices here are in half-coins, because an item sells for half of its cost.

mod spare;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use oddsmith_core::Sort;

use self::spare::Source;
use crate::{
    Figure,
    expression::{Entry, Graph},
    model::{Pick, Setting, Sheet, Situation},
    question::{Constraints, Shopping},
    recipes::Quota,
    scoring::{lenient, normalized},
    slots::{modes, slot_kind, switchings},
    solver::{Choice, ExactPrice, Problem, Program},
    trade::Holdings,
};

/// What a search maximises, and the floors that it must meet.
#[derive(PartialEq)]
pub(crate) struct Objective {
    pub goal: Vec<(Figure, f64)>,
    pub floors: Vec<(Figure, f64)>,
}

/// For the kept items, what each choice gives toward a quota, and what that must come to.
type Quotas = Vec<(Vec<Entry<'static>>, f64)>;

pub(crate) struct Encoding {
    pub objective: Objective,
    /// Taken as the encoding goes.
    source: Option<Source>,
    /// Programs that an earlier search wrote and this one has yet to take up, the next one last.
    spare: Vec<Program>,
    pub problem: Problem,
    /// By choice.
    pub picks: Vec<Pick>,
    /// Those that the problem's programs are for. The programs are written one at a time.
    settings: Vec<Setting>,
}

impl Encoding {
    /// Leaves out what costs more than `most_gold`.
    pub(crate) fn new(
        situation: &Situation,
        shopping: &Shopping,
        constraints: &Constraints,
        objective: Objective,
        most_gold: f64,
    ) -> Self {
        let game = &situation.game;
        let mut offers = Vec::new();
        for (item, &stock) in constraints.stock.iter().enumerate().filter(|(_, stock)| **stock > 0)
        {
            let price = match &shopping.inventory {
                Some(held) => held.least_half_coins(item),
                None => shopping.price(game, &[item]),
            };
            let owned = constraints.owned.iter().filter(|&&owned| owned == item).count() as u8;
            let picks = modes(game, item, &shopping.switches).map(|mode| Pick { item, mode });
            for pick in picks.filter(|_| price <= shopping.budget(most_gold)) {
                offers.push((
                    pick,
                    Choice { item, kind: slot_kind(game, pick), price, stock, owned, gate: 0 },
                ));
            }
        }
        // Dear items tend to be the heavy ones, and the best few are found sooner if those lead.
        offers.order_by_key(|(_, choice)| (choice.kind, Reverse(choice.price)));
        let (picks, mut choices): (Vec<Pick>, Vec<Choice>) = offers.into_iter().unzip();

        let (settings, program_by_gates) = open_gates(situation, &picks, &mut choices);
        let choice_of = |pick: &Pick| picks.iter().position(|other| other == pick);
        let starts = switchings(game, &constraints.owned, &shopping.switches, constraints.slots);
        let problem = Problem {
            choices,
            slots: constraints.slots,
            starts: starts
                .iter()
                .map(|start| start.iter().filter_map(choice_of).collect())
                .collect(),
            programs: Vec::new(),
            program_by_gates,
            exact_price: shopping
                .inventory
                .clone()
                .map(|held| Box::new(move |items: &[usize]| held.half_coins(items)) as ExactPrice),
        };
        let quota = |quota: Quota| {
            let entry = |(choice, pick): (usize, &Pick)| {
                let amount = quota.given_by(game, pick.item) as f64;
                (amount > 0.0).then_some(Entry { choice: Some(choice), amount, group: None })
            };
            (picks.iter().enumerate().filter_map(entry).collect(), quota.needed as f64)
        };
        let quotas = shopping.inventory.iter().flat_map(Holdings::quotas).map(quota).collect();
        let source = Source {
            situation: situation.clone(),
            picks: picks.clone(),
            limits: problem.choices.iter().map(|choice| choice.limit()).collect(),
            measures: objective.goal.iter().map(|&(measure, _)| measure).collect(),
            floors: objective
                .floors
                .iter()
                .map(|&(figure, floor)| (figure, lenient(floor)))
                .collect(),
            quotas,
        };
        let spare = spare::take(&source).into_iter().rev().collect();
        Self { objective, source: Some(source), spare, problem, picks, settings }
    }

    /// Adds one more program, unless all are there.
    pub(crate) fn write_program(&mut self) -> bool {
        let setting = self.settings.get(self.problem.programs.len());
        let Some((&setting, source)) = setting.zip(self.source.as_ref()) else { return false };
        let mut program = self.spare.pop().unwrap_or_else(|| program(source, setting));
        for (term, (_, weight)) in program.goal.iter_mut().zip(normalized(&self.objective.goal)) {
            term.1 = weight;
        }
        self.problem.programs.push(program);
        true
    }

    /// Leaves out the picks that are not on offer.
    pub(crate) fn choices_of(&self, picks: &[Pick]) -> Vec<usize> {
        picks.iter().filter_map(|pick| self.picks.iter().position(|other| other == pick)).collect()
    }

    pub(crate) fn picks_of(&self, choices: &[usize]) -> Vec<Pick> {
        choices.iter().map(|&choice| self.picks[choice]).collect()
    }
}

impl Drop for Encoding {
    fn drop(&mut self) {
        let mut programs = std::mem::take(&mut self.problem.programs);
        programs.extend(self.spare.drain(..).rev());
        if let Some(source) = self.source.take() {
            spare::keep(source, programs);
        }
    }
}

/// Its measures have no weights yet.
fn program(source: &Source, setting: Setting) -> Program {
    let Source { situation, picks, limits, measures, floors, quotas } = source;
    let graph = Graph::new(limits.clone());
    let sheet = Sheet::open(&graph, situation, setting, picks);
    let goal: Vec<_> = measures.iter().map(|&it| (sheet.measure_within(it, floors), 0.0)).collect();
    let floors = floors.iter().map(|&(figure, floor)| sheet.floor(figure, floor));
    let quotas = quotas.iter().map(|(gives, needed)| (graph.total(gives), *needed));
    Program::new(&graph, &goal, &floors.chain(quotas).collect::<Vec<_>>())
}

/// Makes a gate of each choice that changes the setting. Gives the settings that there can be, and
/// by set of gates the index of its setting.
fn open_gates(
    situation: &Situation,
    picks: &[Pick],
    choices: &mut [Choice],
) -> (Vec<Setting>, Vec<usize>) {
    let mut gates = Vec::new();
    for (&pick, choice) in picks.iter().zip(choices) {
        if Setting::of(situation, [pick]) != Setting::default() {
            choice.gate = 1 << gates.len();
            gates.push(pick);
        }
    }
    let mut settings = Vec::new();
    let index_of = |open: usize| {
        let held = gates.iter().enumerate().filter(|(bit, _)| open >> bit & 1 == 1);
        let setting = Setting::of(situation, held.map(|(_, &pick)| pick));
        settings.iter().position(|&known| known == setting).unwrap_or_else(|| {
            settings.push(setting);
            settings.len() - 1
        })
    };
    let by_gates = (0..1 << gates.len()).map(index_of).collect();
    (settings, by_gates)
}
