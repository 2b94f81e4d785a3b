//! Where in its range each attack falls.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::scenario::Rolls;

pub(crate) trait Roller {
    /// The next roll of one of `side`'s stacks or towers, from 0 (lowest) to 1 (highest).
    fn roll(&mut self, side: usize) -> f64;
}

/// Rolls that are always the same. Random ones stand for their mean.
impl Roller for Rolls {
    fn roll(&mut self, side: usize) -> f64 {
        match self {
            Self::Worst => [0.0, 1.0][side],
            Self::Mean | Self::Random => 0.5,
            Self::Best => [1.0, 0.0][side],
        }
    }
}

impl Roller for Xoshiro256PlusPlus {
    fn roll(&mut self, _side: usize) -> f64 {
        self.random()
    }
}
