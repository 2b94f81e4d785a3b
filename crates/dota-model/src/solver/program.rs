//! A graph cut down to what the goal and the floors need, in an order fit for evaluating.

use std::ops::Index;

use crate::expression::{Form, Graph, Node, Operation, Range, Term, Use, harmonic, total_given};

/// What a choice gives to an input: a figure that the choices give directly.
#[derive(Clone, Copy, PartialEq)]
pub struct Gain {
    pub input: usize,
    pub step: usize,
    amount: f64,
    best_only: bool,
}

impl Gain {
    /// What it adds to the input's total so far.
    pub fn over(self, total: f64) -> f64 {
        if self.best_only { (self.amount - total).max(0.0) } else { self.amount }
    }
}

/// By choice, what it gives.
#[derive(Default, PartialEq)]
pub struct Gains {
    all: Vec<Gain>,
    /// By choice, where its own start, and then where the last one's end.
    starts: Vec<usize>,
}

impl Index<usize> for Gains {
    type Output = [Gain];

    fn index(&self, choice: usize) -> &[Gain] {
        &self.all[self.starts[choice]..self.starts[choice + 1]]
    }
}

/// One figure of a program. It refers only to earlier ones.
#[derive(PartialEq)]
pub enum Step {
    /// Its base is in the totals that a build starts from.
    Input {
        input: usize,
        best_only: bool,
    },
    Sum(f64, Vec<(f64, usize)>),
    Operation(Operation<usize>),
}

#[derive(Default, PartialEq)]
pub struct Program {
    pub steps: Vec<Step>,
    pub gains: Gains,
    /// Each measure with its weight. The weights add up to 1.
    pub goal: Vec<(usize, f64)>,
    /// Each figure with the least that it may be.
    pub floors: Vec<(usize, f64)>,
    bases: Vec<f64>,
}

/// How one build fares.
#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    pub score: f64,
    /// How far the build is below its floors, each in shares of itself; 0 if it meets them.
    pub shortfall: f64,
}

/// Buffers that evaluation reuses.
#[derive(Default)]
pub struct Scratch {
    pub values: Vec<f64>,
    pub uses: Vec<Use<f64>>,
}

impl Program {
    pub fn new(graph: &Graph, goal: &[(Term, f64)], floors: &[(Term, f64)]) -> Self {
        let nodes = graph.nodes.borrow();
        let mut compiler = Compiler {
            nodes: &nodes,
            placed: vec![Vec::new(); nodes.len()],
            choices: graph.limits.len(),
            columns: Vec::new(),
            gains: Vec::new(),
            program: Self::default(),
        };
        let mut place = |figures: &[(Term, f64)]| -> Vec<_> {
            figures.iter().map(|&(term, number)| (compiler.place(term.form()), number)).collect()
        };
        let (goal, floors) = (place(goal), place(floors));
        Self { goal, floors, gains: compiler.by_choice(), ..compiler.program }
    }

    /// The inputs of a build.
    pub fn totals(&self, picks: &[usize]) -> Vec<f64> {
        let mut totals = self.bases.clone();
        picks.iter().for_each(|&choice| self.add(&mut totals, choice));
        totals
    }

    pub fn add(&self, totals: &mut [f64], choice: usize) {
        for gain in &self.gains[choice] {
            totals[gain.input] += gain.over(totals[gain.input]);
        }
    }

    pub fn evaluate(&self, totals: &[f64], scratch: &mut Scratch) -> Outcome {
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
    pub fn score(&self, measure: impl Fn(usize) -> f64) -> f64 {
        geometric_mean(self.goal.iter().map(|&(step, weight)| (measure(step), weight)))
    }
}

/// Of figures with weights that add up to 1. With no figures there is nothing to score: 0.
pub fn geometric_mean(mut figures: impl ExactSizeIterator<Item = (f64, f64)>) -> f64 {
    if figures.len() <= 1 {
        return figures.next().map_or(0.0, |only| only.0);
    }
    libm::exp(figures.map(|(figure, weight)| weight * libm::log(figure.max(0.0))).sum())
}

impl Step {
    #[inline(always)]
    pub fn value(&self, totals: &[f64], values: &[f64], buffer: &mut Vec<Use<f64>>) -> f64 {
        match *self {
            Self::Input { input, .. } => totals[input],
            Self::Sum(constant, ref parts) => {
                parts.iter().fold(constant, |sum, &(scale, part)| sum + scale * values[part])
            }
            Self::Operation(Operation::Product(a, b)) => values[a] * values[b],
            Self::Operation(Operation::Curve(curve, x)) => curve.at(values[x]),
            Self::Operation(Operation::Harmonic(a, b)) => harmonic(values[a], values[b]),
            Self::Operation(Operation::Allocated(pool, ref uses)) => {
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
    choices: usize,
    /// By input, what each choice gives it.
    columns: Vec<Vec<f64>>,
    /// Those that are not 0, each with its choice.
    gains: Vec<(usize, Gain)>,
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
                let mut dense = vec![0.0_f64; self.choices];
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
            Operation::Allocated(pool, ref uses) => {
                let uses = uses.iter().map(|used| used.map(|form| self.place(form))).collect();
                Operation::Allocated(self.place(pool), uses)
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
                flat.gains.resize(self.choices, 0.0);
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
        let Program { steps, bases, .. } = &self.program;
        let is_same = |step: &Step| {
            matches!(*step, Step::Input { input, best_only: is_best }
                if is_best == best_only && bases[input] == base && self.columns[input] == gains)
        };
        if let Some(known) = steps.iter().position(is_same) {
            return known;
        }
        let (input, step) = (bases.len(), steps.len());
        for (choice, &amount) in gains.iter().enumerate().filter(|(_, amount)| **amount != 0.0) {
            self.gains.push((choice, Gain { input, step, amount, best_only }));
        }
        self.program.bases.push(base);
        self.columns.push(gains);
        self.push(Step::Input { input, best_only })
    }

    /// The gains, by a counting sort.
    fn by_choice(&self) -> Gains {
        let mut starts = vec![0; self.choices + 1];
        self.gains.iter().for_each(|&(choice, _)| starts[choice] += 1);
        (0..self.choices).for_each(|choice| starts[choice + 1] += starts[choice]);
        let mut all: Vec<Gain> = self.gains.iter().map(|&(_, gain)| gain).collect();
        for &(choice, gain) in self.gains.iter().rev() {
            starts[choice] -= 1;
            all[starts[choice]] = gain;
        }
        Gains { all, starts }
    }

    /// A figure that the model works out twice is one step.
    fn push(&mut self, step: Step) -> usize {
        let steps = &mut self.program.steps;
        steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            steps.push(step);
            steps.len() - 1
        })
    }
}
