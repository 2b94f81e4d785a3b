//! Distributions over whole numbers.

use super::budget::{Budget, Exhausted};
use crate::rules::Faces;

/// Tails thinner than this are cut. They cannot move a result, and left alone they turn into
/// subnormal numbers, which are slow.
const NEGLIGIBLE: f64 = 1e-36;

/// The chances of consecutive whole numbers. They may sum to less than 1: a part of a whole.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Pmf {
    min: i32,
    chances: Vec<f64>,
}

impl Pmf {
    pub(super) fn certain(value: i32) -> Self {
        Self { min: value, chances: vec![1.0] }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.min..).zip(self.chances.iter().copied())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chances.is_empty()
    }

    pub(super) fn len(&self) -> u64 {
        self.chances.len() as u64
    }

    pub(super) fn max(&self) -> i32 {
        self.min + self.chances.len() as i32 - 1
    }

    pub(super) fn total(&self) -> f64 {
        self.total_from(self.min)
    }

    /// The chance of `value` or more.
    pub(super) fn total_from(&self, value: i32) -> f64 {
        self.chances[self.index(value)..].iter().fold(0.0, |sum, chance| sum + chance)
    }

    /// The chance of less than `value`.
    pub(super) fn total_below(&self, value: i32) -> f64 {
        self.chances[..self.index(value)].iter().fold(0.0, |sum, chance| sum + chance)
    }

    pub(super) fn mean(&self) -> f64 {
        self.iter().fold(0.0, |sum, (value, chance)| sum + f64::from(value) * chance)
    }

    /// The chances as a list that starts at the value 0.
    pub(super) fn listed(&self) -> Vec<f64> {
        let mut list = vec![0.0; self.min.max(0) as usize];
        list.extend(self.chances.iter().map(|chance| chance.min(1.0)));
        list
    }

    pub(super) fn scaled(mut self, factor: f64) -> Self {
        self.chances.iter_mut().for_each(|chance| *chance *= factor);
        self.trimmed()
    }

    /// The distribution of the highest of so many independent draws.
    pub(super) fn best_of(mut self, draws: u8) -> Self {
        // With `below` the chance of less, this is (below + p)ⁿ − belowⁿ, without a subtraction.
        let mut below = 0.0;
        for chance in &mut self.chances {
            let up_to = below + *chance;
            *chance *= (1..draws)
                .fold((1.0, 1.0), |(sum, power), _| (sum * up_to + power * below, power * below))
                .0;
            below = up_to;
        }
        self.trimmed()
    }

    /// Takes out the values from `value` up.
    pub(super) fn split_off(&mut self, value: i32) -> Self {
        let at = self.index(value);
        let upper = Self { min: self.min + at as i32, chances: self.chances.split_off(at) };
        *self = std::mem::take(self).trimmed();
        upper.trimmed()
    }

    /// Adds the chances of another part of the same whole.
    pub(super) fn merge(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if other.min >= self.min && other.max() <= self.max() {
            let at = self.index(other.min);
            add_scaled(&mut self.chances[at..], &other.chances, 1.0);
        } else if !other.is_empty() {
            let mut sum = Self::zeros(self.min.min(other.min), self.max().max(other.max()));
            sum.merge(std::mem::take(self));
            sum.merge(other);
            *self = sum;
        }
    }

    /// The distribution of `monotone(value)`.
    pub(super) fn map(&self, monotone: impl Fn(i32) -> i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let (first, last) = (monotone(self.min), monotone(self.max()));
        let mut mapped = Self::zeros(first.min(last), first.max(last));
        for (value, chance) in self.iter() {
            mapped.chances[(monotone(value) - mapped.min) as usize] += chance;
        }
        mapped
    }

    /// The distribution of the sum with an independent `other`, where more than `cap` counts as
    /// `cap`.
    pub(super) fn plus(
        &self,
        other: &Self,
        cap: i32,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        if short.is_empty() {
            return Ok(Self::default());
        }
        let mut sum =
            Self::zeros((short.min + long.min).min(cap), (short.max() + long.max()).min(cap));
        budget.spend(short.len() * (long.len().min(sum.len()) + 16))?;
        let (mut past_cap, mut end) = (0.0, long.chances.len());
        let mut capped = 0.0;
        for (at, (value, chance)) in short.iter().enumerate() {
            let below_cap = long.index(cap - value);
            past_cap += long.chances[below_cap..end].iter().sum::<f64>();
            end = below_cap;
            capped += chance * past_cap;
            if chance > 0.0 && end > 0 {
                add_scaled(&mut sum.chances[at..], &long.chances[..end], chance);
            }
        }
        if let Some(last) = sum.chances.last_mut() {
            *last += capped;
        }
        Ok(sum.trimmed())
    }

    /// The distribution of the sum of `count` draws, by doubling, with the same `cap`.
    pub(super) fn times(
        &self,
        count: usize,
        cap: i32,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        if count == 0 {
            return Ok(Self::certain(0));
        }
        let half = self.times(count / 2, cap, budget)?;
        let even = half.plus(&half, cap, budget)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, cap, budget) }
    }

    /// The distribution of the sum with a die, in time that does not grow with its sides.
    pub(super) fn plus_die(&self, die: &[Faces], budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut sum = Self::default();
        for &Faces { from, to, chance } in die {
            let width = (to - from + 1) as usize;
            budget.spend(10 * (self.len() + width as u64))?;
            let chances = window_sums(&self.chances, width);
            sum.merge(Self { min: self.min + from, chances }.scaled(chance));
        }
        Ok(sum)
    }

    fn zeros(min: i32, max: i32) -> Self {
        Self { min, chances: vec![0.0; (max - min + 1) as usize] }
    }

    /// How many of the values are below `value`.
    fn index(&self, value: i32) -> usize {
        (value.saturating_sub(self.min).max(0) as usize).min(self.chances.len())
    }

    fn trimmed(mut self) -> Self {
        let matters = |chance: &f64| *chance > NEGLIGIBLE;
        self.chances.truncate(self.chances.iter().rposition(matters).map_or(0, |last| last + 1));
        let first = self.chances.iter().position(matters).unwrap_or(0);
        self.chances.drain(..first);
        self.min += first as i32;
        self
    }
}

/// The loop that the exact solver spends its time in, written so that it vectorises.
fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The sum of each `width` consecutive values, for every window that overlaps them.
///
/// A window is the end of one block plus the start of the next. A running sum would subtract,
/// and drown the thin tails in rounding error.
fn window_sums(values: &[f64], width: usize) -> Vec<f64> {
    let mut sums = vec![0.0; values.len() + 2 * width];
    for (index, block) in values.chunks(width).enumerate() {
        let (own, next) = sums[index * width..][..2 * width].split_at_mut(width);
        let mut head = 0.0;
        for (at, sum) in own.iter_mut().enumerate() {
            head += block.get(at).unwrap_or(&0.0);
            *sum += head;
        }
        let mut tail = 0.0;
        for at in (1..block.len()).rev() {
            tail += block[at];
            next[at - 1] = tail;
        }
    }
    sums
}

/// A distribution of damage, in parts that differ in what else has happened.
#[derive(Debug, Clone)]
pub(super) struct Parts<K>(Vec<(K, Pmf)>);

impl<K> Default for Parts<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord + Copy> Parts<K> {
    pub(super) fn one(key: K, pmf: Pmf) -> Self {
        let mut parts = Self::default();
        parts.add(key, pmf);
        parts
    }

    pub(super) fn add(&mut self, key: K, pmf: Pmf) {
        if pmf.is_empty() {
            return;
        }
        match self.0.binary_search_by_key(&key, |part| part.0) {
            Ok(at) => self.0[at].1.merge(pmf),
            Err(at) => self.0.insert(at, (key, pmf)),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &Pmf)> {
        self.0.iter().map(|(key, pmf)| (*key, pmf))
    }

    pub(super) fn take(&mut self) -> impl Iterator<Item = (K, Pmf)> + use<K> {
        std::mem::take(&mut self.0).into_iter()
    }

    /// All parts as one distribution.
    pub(super) fn merged(&self) -> Pmf {
        let mut whole = Pmf::default();
        self.iter().for_each(|(_, pmf)| whole.merge(pmf.clone()));
        whole
    }
}
