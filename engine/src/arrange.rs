//! A stable sort that is compiled once.
//!
//! Each use of the standard library's brings 5 KB of its own code to the worker's download.

use std::cmp::Ordering;

/// The same results as `sort_by` and `sort_by_key`.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
            swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
        }
    }
}

/// For each place in turn, where to swap its entry in from.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from: Vec<usize> = (0..len).collect();
    from.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An entry that began in an earlier place has since been swapped out of it.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::Arrange;
    use crate::sampling::generator;

    #[test]
    fn equals_the_standard_stable_sort() {
        let mut rng = generator(1, 0);
        for len in 0..300 {
            let mut ours: Vec<_> = (0..len).map(|at| (rng.next_u64() % 20, at)).collect();
            let mut standard = ours.clone();
            ours.arrange_by_key(|entry| entry.0);
            standard.sort_by_key(|entry| entry.0);
            assert_eq!(ours, standard);
        }
    }
}
