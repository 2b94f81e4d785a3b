//! Terms, and the graph in which their arithmetic is recorded.

use std::{
    cell::RefCell,
    iter::Sum,
    ops::{Add, Div, Mul, Neg, Sub},
};

use super::{
    allocation::{Use, total_given},
    curve::Curve,
    range::Range,
};

/// An operation that never falls when an operand rises, but for uses that compete for a pool.
#[derive(Debug, Clone, PartialEq)]
pub enum Operation<T> {
    /// Of two figures that are not negative.
    Product(T, T),
    Curve(Curve, T),
    /// 1 / (1/a + 1/b), of two positive figures.
    Harmonic(T, T),
    Allocated(T, Vec<Use<T>>),
}

pub fn harmonic(a: f64, b: f64) -> f64 {
    a * b / (a + b)
}

/// `constant + scale × node`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Form {
    pub constant: f64,
    pub scale: f64,
    pub node: Option<usize>,
}

pub enum Node {
    /// The sum of what each copy of each choice gives.
    Total(Vec<(usize, f64)>),
    /// The most that any one choice gives.
    Best(Vec<(usize, f64)>),
    Sum(Form, Form),
    Operation(Operation<Form>),
}

/// Names entries of which only the largest counts.
pub type Group<'a> = (&'a str, usize);

/// Something that adds to a total: a choice if it is made, or else a certainty.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry<'a> {
    pub choice: Option<usize>,
    pub amount: f64,
    pub group: Option<Group<'a>>,
}

/// The record of a calculation. One with no open choices records nothing: it just calculates.
#[derive(Default)]
pub struct Graph {
    /// How many copies of each choice a build can hold.
    pub limits: Vec<u8>,
    pub nodes: RefCell<Vec<(Node, Range)>>,
}

impl Graph {
    pub fn new(limits: Vec<u8>) -> Self {
        Self { limits, nodes: RefCell::default() }
    }

    /// The sum of the entries. A group's largest bonus and its largest penalty both count.
    pub fn total(&self, entries: &[Entry]) -> Term<'_> {
        let rivals = |a: &Entry, b: &Entry| {
            a.group.is_some() && a.group == b.group && (a.amount < 0.0) == (b.amount < 0.0)
        };
        let (mut total, mut gains) = (Term::from(0.0), Vec::new());
        for (at, entry) in entries.iter().enumerate() {
            let alone = entry.choice.is_none_or(|choice| self.limits[choice] == 1)
                && entries.iter().filter(|other| rivals(entry, other)).nth(1).is_none();
            if entry.group.is_none() || alone {
                match entry.choice {
                    Some(choice) => gains.push((choice, entry.amount)),
                    None => total = total + entry.amount,
                }
            } else if !entries[..at].iter().any(|earlier| rivals(entry, earlier)) {
                let group = entries[at..].iter().filter(|other| rivals(entry, other));
                total = total + entry.amount.signum() * self.largest(group);
            }
        }
        let range = gains.iter().fold(Range::default(), |range, &(choice, amount)| {
            range.plus(amount, Range { low: 0.0, high: self.limits[choice].into() })
        });
        total + self.record(Node::Total(gains), range)
    }

    fn largest<'e>(&self, group: impl Iterator<Item = &'e Entry<'e>> + Clone) -> Term<'_> {
        let certain = group.clone().filter(|entry| entry.choice.is_none());
        let certain = certain.fold(0.0, |most, entry| entry.amount.abs().max(most));
        let beyond = |entry: &Entry| Some((entry.choice?, entry.amount.abs() - certain));
        let gains: Vec<_> = group.filter_map(beyond).filter(|gain| gain.1 > 0.0).collect();
        let high = gains.iter().fold(0.0, |most, gain| gain.1.max(most));
        self.record(Node::Best(gains), Range { low: 0.0, high }) + certain
    }

    fn record(&self, node: Node, range: Range) -> Term<'_> {
        if range.is_point() {
            return range.low.into();
        }
        let mut nodes = self.nodes.borrow_mut();
        nodes.push((node, range));
        Term { constant: 0.0, scale: 1.0, node: Some((self, nodes.len() - 1)) }
    }
}

/// A figure: a plain number, or a node of a [`Graph`], scaled and shifted.
#[derive(Clone, Copy)]
pub struct Term<'g> {
    constant: f64,
    scale: f64,
    node: Option<(&'g Graph, usize)>,
}

impl<'g> Term<'g> {
    /// The figure, if no open choice bears on it.
    pub fn value(self) -> Option<f64> {
        self.node.is_none().then_some(self.constant)
    }

    pub fn at_least(self, least: f64) -> Self {
        self.through(Curve::AtLeast(least))
    }

    pub fn at_most(self, most: f64) -> Self {
        self.through(Curve::AtMost(most))
    }

    pub fn through(self, curve: Curve) -> Self {
        if curve.is_idle(self.range()) {
            return self;
        }
        Self::operate(&[self], Operation::Curve(curve, self.form()), curve.over(self.range()))
    }

    /// 1 / (1/self + 1/other), of two positive figures.
    pub fn harmonic(self, other: Self) -> Self {
        let (a, b) = (self.range(), other.range());
        let range = Range { low: harmonic(a.low, b.low), high: harmonic(a.high, b.high) };
        Self::operate(&[self, other], Operation::Harmonic(self.form(), other.form()), range)
    }

    /// What the `uses` give when this pool pays for them.
    pub fn allocated(self, uses: &[Use<Self>]) -> Self {
        let figures = uses.iter().flat_map(|used| [used.count, used.worth, used.gives]);
        let operands: Vec<Self> = figures.chain([self]).collect();
        if operands.iter().all(|operand| operand.node.is_none()) {
            let mut uses: Vec<_> = uses.iter().map(|used| used.map(|term| term.constant)).collect();
            return total_given(self.constant, &mut uses).into();
        }
        let high = uses.iter().map(|used| used.count.range().high * used.gives.range().high).sum();
        let uses = uses.iter().map(|used| used.map(Self::form)).collect();
        Self::operate(&operands, Operation::Allocated(self.form(), uses), Range { low: 0.0, high })
    }

    pub fn form(self) -> Form {
        Form { constant: self.constant, scale: self.scale, node: self.node.map(|node| node.1) }
    }

    fn range(self) -> Range {
        let fixed = Range::point(self.constant);
        self.node
            .map_or(fixed, |(graph, node)| fixed.plus(self.scale, graph.nodes.borrow()[node].1))
    }

    fn operate(operands: &[Self], operation: Operation<Form>, range: Range) -> Self {
        match operands.iter().find_map(|operand| operand.node) {
            Some((graph, _)) => graph.record(Node::Operation(operation), range),
            None => range.low.into(),
        }
    }
}

impl From<f64> for Term<'_> {
    fn from(constant: f64) -> Self {
        Self { constant, scale: 0.0, node: None }
    }
}

impl<T: Into<Self>> Add<T> for Term<'_> {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other: Self = other.into();
        let constant = self.constant + other.constant;
        match (self.node, other.node) {
            (_, None) => Self { constant, ..self },
            (None, _) => Self { constant, ..other },
            (Some((graph, _)), _) => {
                let range = self.range().plus(1.0, other.range());
                graph.record(Node::Sum(self.form(), other.form()), range)
            }
        }
    }
}

impl<T: Into<Self>> Mul<T> for Term<'_> {
    type Output = Self;

    /// Unless one factor is a plain number, neither may be negative.
    fn mul(self, other: T) -> Self {
        let other: Self = other.into();
        match (self.value(), other.value()) {
            (Some(0.0), _) | (_, Some(0.0)) => 0.0.into(),
            (_, Some(by)) => Self { constant: by * self.constant, scale: by * self.scale, ..self },
            (Some(_), None) => other * self,
            (None, None) => {
                let (a, b) = (self.range(), other.range());
                debug_assert!(a.low.min(b.low) > -1e-9, "a factor can be negative: {a:?}, {b:?}");
                Self::operate(&[self], Operation::Product(self.form(), other.form()), a.times(b))
            }
        }
    }
}

impl<T: Into<Self>> Sub<T> for Term<'_> {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Div<f64> for Term<'_> {
    type Output = Self;

    fn div(self, by: f64) -> Self {
        Self { constant: self.constant / by, scale: self.scale / by, ..self }
    }
}

impl Sum for Term<'_> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(0.0.into(), Add::add)
    }
}

macro_rules! number_on_the_left {
    ($($operator:ident $method:ident),*) => {$(
        impl<'g> $operator<Term<'g>> for f64 {
            type Output = Term<'g>;

            fn $method(self, term: Term<'g>) -> Term<'g> {
                Term::from(self).$method(term)
            }
        }
    )*};
}

number_on_the_left!(Add add, Sub sub, Mul mul);
