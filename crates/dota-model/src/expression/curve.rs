//! Increasing functions of one figure, each with what is known of its shape.

use super::range::Range;

#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(unpredictable_function_pointer_comparisons, reason = "a false mismatch only costs time")]
pub enum Curve {
    AtLeast(f64),
    AtMost(f64),
    Exp,
    /// 1 − e⁻ˣ: the chance that one of several rolls succeeds, from the sum of −ln(1 − each).
    Chance,
    Other(fn(f64) -> f64, Bend),
}

/// How far a function is convex, and what it does from there on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bend {
    /// Nothing is known past this point.
    ConvexBelow(f64),
    /// Past this point it rises no faster than `slope`, its slope there.
    Levels { from: f64, slope: f64 },
}

impl Curve {
    pub fn at(self, x: f64) -> f64 {
        match self {
            Self::AtLeast(least) => x.max(least),
            Self::AtMost(most) => x.min(most),
            Self::Exp if x == 0.0 => 1.0,
            Self::Exp => libm::exp(x),
            Self::Chance if x == 0.0 => 0.0,
            Self::Chance => -libm::expm1(-x),
            Self::Other(function, _) => function(x),
        }
    }

    pub fn over(self, range: Range) -> Range {
        let low = self.at(range.low);
        Range { low, high: if range.is_point() { low } else { self.at(range.high) } }
    }

    /// Whether the curve leaves every figure in `range` as it is.
    pub fn is_idle(self, range: Range) -> bool {
        match self {
            Self::AtLeast(least) => range.low >= least,
            Self::AtMost(most) => range.high <= most,
            _ => false,
        }
    }

    /// The slope of a line from the curve's lowest point in `range` that stays above the curve.
    /// `image` is the curve over that range. A concave curve has no such chord.
    pub fn chord(self, range: Range, image: Range) -> Option<f64> {
        let top = match self {
            Self::AtMost(_) | Self::Chance => return None,
            Self::Other(_, Bend::ConvexBelow(end)) if range.high > end => return None,
            Self::Other(function, Bend::Levels { from, slope }) if range.high > from => {
                let start = from.max(range.low);
                function(start) + slope * (range.high - start)
            }
            _ => image.high,
        };
        Some((top - image.low) / range.width())
    }
}
