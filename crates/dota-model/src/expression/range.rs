//! Interval arithmetic.

/// The least and the most that a figure can be.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub fn point(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_point(self) -> bool {
        self.high <= self.low
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn plus(self, scale: f64, other: Self) -> Self {
        let (a, b) = (scale * other.low, scale * other.high);
        Self { low: self.low + a.min(b), high: self.high + a.max(b) }
    }

    /// The product of two ranges that are not negative.
    pub fn times(self, other: Self) -> Self {
        Self { low: self.low * other.low, high: self.high * other.high }
    }

    pub fn nearest(self, value: f64) -> f64 {
        value.min(self.high).max(self.low)
    }
}
