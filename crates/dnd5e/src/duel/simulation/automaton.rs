//! One fighter's offence with its states numbered, so that a step of a fight is two look-ups.

use super::table::Table;
use crate::duel::{
    blow::Blow,
    plan::{Plan, Step},
    round::Phase,
    state::State,
};

/// Past this many states times steps, the look-ups are not worth setting up.
const MAX_ENTRIES: usize = 50_000;

/// The most effects that one blow can have: every combination of four flags.
pub(super) const EFFECTS: usize = 16;

pub(super) struct Automaton {
    /// The plan's blows, and last one that does nothing.
    pub(super) tables: Vec<Table>,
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
    Same(usize),
    ByState(Vec<Draw>),
}

pub(super) struct Draw {
    pub(super) table: u16,
    /// The next state, by the part of the table that was drawn.
    pub(super) next: [u16; EFFECTS],
}

impl Automaton {
    /// `None` if the plan has too many states.
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        let turn = plan.steps(Phase::Turn);
        let steps: Vec<Step> = [turn, plan.steps(Phase::Legendary)].concat();
        let nothing = Blow::harmless();
        let blows: Vec<&Blow> = plan.blows.iter().chain([&nothing]).collect();
        let mut numbering = Numbering::default();
        numbering.of(plan.initial);
        let mut draws: Vec<Vec<Draw>> = steps.iter().map(|_| Vec::new()).collect();
        let mut regeneration = Vec::new();
        while let Some(&state) = numbering.states.get(regeneration.len()) {
            if numbering.states.len() * steps.len() > MAX_ENTRIES {
                return None;
            }
            for (&step, draws) in steps.iter().zip(&mut draws) {
                let transition = plan.transition(step, state);
                let table = transition.blow.unwrap_or(plan.blows.len());
                let mut next = [numbering.of(state); EFFECTS];
                for (next, (effect, _)) in next.iter_mut().zip(blows[table].outcomes.iter()) {
                    *next = numbering.of(transition.next(effect));
                }
                draws.push(Draw { table: table as u16, next });
            }
            let (healed, next) = plan.regenerate(state);
            regeneration.push((healed, numbering.of(next)));
        }
        let mut draws = draws.into_iter().map(Draws::new);
        Some(Self {
            tables: blows.into_iter().map(Table::new).collect(),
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
        let table = draws[0].table;
        let is_same = (0..)
            .zip(&draws)
            .all(|(state, draw)| draw.table == table && draw.next == [state; EFFECTS]);
        if is_same { Self::Same(table.into()) } else { Self::ByState(draws) }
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
