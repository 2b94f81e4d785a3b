//! Sorting in little code.
//!
//! Each call of a standard sort is compiled into a copy of its own, of 5 to 10 KB, which a visitor
//! must download. These take a tenth of that, and are as fast on lists of our sizes.

use std::cmp::Ordering;

/// The standard library's sorts, under other names.
pub trait Sort<T> {
    /// Does not allocate, and does not keep the order of equals.
    fn order(&mut self)
    where
        T: Ord;

    /// Keeps the order of equals.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Keeps the order of equals.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Sort<T> for [T] {
    fn order(&mut self)
    where
        T: Ord,
    {
        tiny_sort::unstable::sort(self);
    }

    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        tiny_sort::stable::sort_by(self, compare);
    }
}
