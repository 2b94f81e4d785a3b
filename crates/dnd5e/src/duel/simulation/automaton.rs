//! One fighter's offence with its states numbered, so that a step of a fight is two look-ups.

use std::rc::Rc;

use super::{
    offence::{EFFECTS, MAX_STATES, Moves},
    table::Table,
};
use crate::duel::{
    blow::Blow,
    plan::{Plan, Step},
    round::Phase,
    state::State,
};

/// Past this many states times steps, the look-ups are not worth setting up.
const MAX_ENTRIES: usize = 50_000;

pub(super) struct Automaton {
    /// The first is where a fight starts.
    pub(super) states: Vec<State>,
    turn: Vec<Draws>,
    legendary: Vec<Draws>,
    /// From each state: what the target regenerates, and the next state.
    pub(super) regeneration: Vec<(i32, u16)>,
}

/// What one step draws.
pub(super) enum Draws {
    /// The same table from every state, which it leaves as it is.
    Same(Rc<Table>),
    ByState(Vec<Draw>),
}

pub(super) struct Draw {
    pub(super) table: Rc<Table>,
    pub(super) moves: Moves,
}

impl Automaton {
    /// `None` if the plan has too many states.
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        let turn = plan.steps(Phase::Turn);
        let steps: Vec<Step> = [turn, plan.steps(Phase::Legendary)].concat();
        let nothing = Blow::harmless();
        let blows: Vec<&Blow> = plan.blows.iter().chain([&nothing]).collect();
        let tables: Vec<_> = blows.iter().map(|blow| Rc::new(Table::new(blow))).collect();
        let mut numbering = Numbering::default();
        numbering.of(plan.initial);
        let mut draws: Vec<Vec<Draw>> = steps.iter().map(|_| Vec::new()).collect();
        let mut regeneration = Vec::new();
        while let Some(&state) = numbering.states.get(regeneration.len()) {
            if numbering.states.len() > MAX_STATES.min(MAX_ENTRIES / steps.len()) {
                return None;
            }
            for (&step, draws) in steps.iter().zip(&mut draws) {
                let transition = plan.transition(step, state);
                let table = transition.blow.unwrap_or(plan.blows.len());
                let mut next = [numbering.of(state); EFFECTS];
                for (next, (effect, _)) in next.iter_mut().zip(blows[table].outcomes.iter()) {
                    *next = numbering.of(transition.next(effect));
                }
                let moves = Moves::new(numbering.of(state), next);
                draws.push(Draw { table: Rc::clone(&tables[table]), moves });
            }
            let (healed, next) = plan.regenerate(state);
            regeneration.push((healed, numbering.of(next)));
        }
        let mut draws = draws.into_iter().map(Draws::new);
        Some(Self {
            states: numbering.states,
            turn: draws.by_ref().take(turn.len()).collect(),
            legendary: draws.collect(),
            regeneration,
        })
    }

    pub(super) fn steps(&self, phase: Phase) -> &[Draws] {
        match phase {
            Phase::Turn => &self.turn,
            Phase::Legendary => &self.legendary,
        }
    }
}

impl Draws {
    fn new(draws: Vec<Draw>) -> Self {
        let table = Rc::clone(&draws[0].table);
        let is_same = |draw: &Draw| Rc::ptr_eq(&draw.table, &table) && draw.moves.keep_the_state();
        if draws.iter().all(is_same) { Self::Same(table) } else { Self::ByState(draws) }
    }
}

/// Numbers states in the order in which they are met.
#[derive(Default)]
struct Numbering {
    states: Vec<State>,
    numbers: std::collections::BTreeMap<State, u16>,
}

impl Numbering {
    fn of(&mut self, state: State) -> u16 {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            (self.states.len() - 1) as u16
        })
    }
}
