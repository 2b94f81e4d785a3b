//! A graph cut down to what the goal and the floors need, in an order fit for evaluating.

use super::{
    graph::{Form, Graph, Node, Operation, Range, Term, harmonic},
    ration::{Use, total_given},
};

/// A figure that the choices give directly.
pub(super) struct Input {
    /// By choice.
    pub gains: Vec<f64>,
    /// Only the largest gain counts.
    pub best_only: bool,
    pub can_fall: bool,
}

/// One figure of a program. It refers only to earlier ones.
pub(super) enum Step {
    /// An input's index. Its base is in the totals that a build starts from.
    Input(usize),
    Sum(f64, Vec<(f64, usize)>),
    Operation(Operation<usize>),
}

#[derive(Default)]
pub(in crate::dota) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) inputs: Vec<Input>,
    /// Each measure with its weight. The weights add up to 1.
    pub(super) goal: Vec<(usize, f64)>,
    /// Each figure with the least that it may be.
    pub(super) floors: Vec<(usize, f64)>,
    bases: Vec<f64>,
    /// By choice, the inputs that it changes.
    touched: Vec<Vec<(usize, f64)>>,
}

/// How one build fares.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outcome {
    pub score: f64,
    /// How far the build is below its floors, each in shares of itself; 0 if it meets them.
    pub shortfall: f64,
}

/// Buffers that evaluation reuses.
#[derive(Default)]
pub(super) struct Scratch {
    pub values: Vec<f64>,
    pub uses: Vec<Use<f64>>,
}

impl Program {
    pub(in crate::dota) fn new(
        graph: &Graph,
        goal: &[(Term, f64)],
        floors: &[(Term, f64)],
    ) -> Self {
        let nodes = graph.nodes.borrow();
        let program = Self { touched: vec![Vec::new(); graph.limits.len()], ..Self::default() };
        let mut compiler =
            Compiler { nodes: &nodes, placed: vec![Vec::new(); nodes.len()], program };
        let mut place = |figures: &[(Term, f64)]| -> Vec<_> {
            figures.iter().map(|&(term, number)| (compiler.place(term.form()), number)).collect()
        };
        let (goal, floors) = (place(goal), place(floors));
        Self { goal, floors, ..compiler.program }
    }

    /// The inputs of a build.
    pub(super) fn totals(&self, picks: &[usize]) -> Vec<f64> {
        let mut totals = self.bases.clone();
        picks.iter().for_each(|&choice| self.add(&mut totals, choice));
        totals
    }

    pub(super) fn add(&self, totals: &mut [f64], choice: usize) {
        for &(input, gain) in &self.touched[choice] {
            let total = &mut totals[input];
            *total = if self.inputs[input].best_only { gain.max(*total) } else { *total + gain };
        }
    }

    pub(super) fn evaluate(&self, totals: &[f64], scratch: &mut Scratch) -> Outcome {
        let Scratch { values, uses } = scratch;
        values.clear();
        for step in &self.steps {
            values.push(step.value(totals, values, uses));
        }
        let below = |&(step, floor): &(usize, f64)| (floor - values[step]) / floor.abs().max(1.0);
        let shortfall = self.floors.iter().map(|floor| below(floor).max(0.0)).sum();
        Outcome { score: self.score(|step| values[step]), shortfall }
    }

    /// The weighted geometric mean of the goal's measures.
    pub(super) fn score(&self, measure: impl Fn(usize) -> f64) -> f64 {
        geometric_mean(self.goal.iter().map(|&(step, weight)| (measure(step), weight)))
    }
}

/// Of figures with weights that add up to 1. With no figures there is nothing to score: 0.
pub(in crate::dota) fn geometric_mean(
    mut figures: impl ExactSizeIterator<Item = (f64, f64)>,
) -> f64 {
    if figures.len() <= 1 {
        return figures.next().map_or(0.0, |only| only.0);
    }
    libm::exp(figures.map(|(figure, weight)| weight * libm::log(figure.max(0.0))).sum())
}

impl Step {
    pub(super) fn value(&self, totals: &[f64], values: &[f64], buffer: &mut Vec<Use<f64>>) -> f64 {
        match *self {
            Self::Input(input) => totals[input],
            Self::Sum(constant, ref parts) => {
                parts.iter().fold(constant, |sum, &(scale, part)| sum + scale * values[part])
            }
            Self::Operation(Operation::Product(a, b)) => values[a] * values[b],
            Self::Operation(Operation::Curve(curve, x)) => curve.at(values[x]),
            Self::Operation(Operation::Harmonic(a, b)) => harmonic(values[a], values[b]),
            Self::Operation(Operation::Rationed(pool, ref uses)) => {
                buffer.clear();
                let present = uses.iter().filter(|used| values[used.count] > 0.0);
                buffer.extend(present.map(|used| used.map(|step| values[step])));
                total_given(values[pool], buffer)
            }
        }
    }
}

struct Compiler<'a> {
    nodes: &'a [(Node, Range)],
    /// By node, the forms of it that have a step.
    placed: Vec<Vec<(Form, usize)>>,
    program: Program,
}

/// A linear expression, with all of its totals merged into one.
#[derive(Default)]
struct Flat {
    constant: f64,
    gains: Vec<f64>,
    parts: Vec<(f64, usize)>,
}

impl Compiler<'_> {
    fn place(&mut self, form: Form) -> usize {
        let Some(node) = form.node else {
            return self.push(Step::Sum(form.constant, Vec::new()));
        };
        if let Some(&(_, step)) = self.placed[node].iter().find(|(known, _)| *known == form) {
            return step;
        }
        let bare = form.constant == 0.0 && form.scale == 1.0;
        let step = match &self.nodes[node].0 {
            Node::Best(gains) if bare => {
                let mut dense = vec![0.0_f64; self.program.touched.len()];
                gains.iter().for_each(|&(choice, gain)| dense[choice] = dense[choice].max(gain));
                self.input(0.0, dense, true)
            }
            Node::Operation(operation) if bare => {
                let operation = self.operation(operation);
                self.push(Step::Operation(operation))
            }
            _ => self.linear(form),
        };
        self.placed[node].push((form, step));
        step
    }

    fn operation(&mut self, operation: &Operation<Form>) -> Operation<usize> {
        match *operation {
            Operation::Product(a, b) => Operation::Product(self.place(a), self.place(b)),
            Operation::Curve(curve, x) => Operation::Curve(curve, self.place(x)),
            Operation::Harmonic(a, b) => Operation::Harmonic(self.place(a), self.place(b)),
            Operation::Rationed(pool, ref uses) => {
                let uses = uses.iter().map(|used| used.map(|form| self.place(form))).collect();
                Operation::Rationed(self.place(pool), uses)
            }
        }
    }

    fn linear(&mut self, form: Form) -> usize {
        let mut flat = Flat::default();
        self.flatten(form, 1.0, &mut flat);
        let Flat { constant, gains, mut parts } = flat;
        if gains.is_empty() {
            return self.push(Step::Sum(constant, parts));
        }
        let input = self.input(constant, gains, false);
        if parts.is_empty() {
            return input;
        }
        parts.push((1.0, input));
        self.push(Step::Sum(0.0, parts))
    }

    fn flatten(&mut self, form: Form, by: f64, flat: &mut Flat) {
        flat.constant += by * form.constant;
        let Some(node) = form.node else { return };
        let scale = by * form.scale;
        match self.nodes[node].0 {
            Node::Total(ref gains) => {
                flat.gains.resize(self.program.touched.len(), 0.0);
                gains.iter().for_each(|&(choice, gain)| flat.gains[choice] += scale * gain);
            }
            Node::Sum(a, b) => [a, b].into_iter().for_each(|part| self.flatten(part, scale, flat)),
            Node::Best(_) | Node::Operation(_) => {
                let step = self.place(Form { constant: 0.0, scale: 1.0, node: Some(node) });
                match flat.parts.iter_mut().find(|part| part.1 == step) {
                    Some(part) => part.0 += scale,
                    None => flat.parts.push((scale, step)),
                }
            }
        }
    }

    fn input(&mut self, base: f64, gains: Vec<f64>, best_only: bool) -> usize {
        let input = self.program.inputs.len();
        for (touched, &gain) in self.program.touched.iter_mut().zip(&gains) {
            if gain != 0.0 {
                touched.push((input, gain));
            }
        }
        let can_fall = gains.iter().any(|&gain| gain < 0.0);
        self.program.inputs.push(Input { gains, best_only, can_fall });
        self.program.bases.push(base);
        self.push(Step::Input(input))
    }

    fn push(&mut self, step: Step) -> usize {
        self.program.steps.push(step);
        self.program.steps.len() - 1
    }
}
