//! A limit on arithmetic, counted and not timed, so that it gives the same verdict everywhere.

/// Multiply-adds that may still be spent. A core does two or three in a nanosecond.
#[derive(Debug, Clone, Copy)]
pub(super) struct Budget(u64);

/// The work is more than its budget allows.
#[derive(Debug)]
pub(super) struct Exhausted;

impl Budget {
    /// What fits between two keystrokes.
    pub(super) const INSTANT: Self = Self(25_000_000);
    /// What one answer may take before it is refused.
    pub(super) const PATIENT: Self = Self(12_000_000_000);
    /// What all the insights together may take before they are left out.
    pub(super) const EXTRA: Self = Self(3_000_000_000);
    /// What one step of a job aims at.
    pub(super) const STEP: u64 = 5_000_000;
    /// What one step may take when its work cannot be cut, as with a round: under a second.
    const LONGEST_STEP: u64 = 3_000_000_000;

    /// Lends `work` as much of the budget as one step may take.
    pub(super) fn in_one_step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.0.saturating_sub(Self::LONGEST_STEP);
        self.0 -= kept;
        let result = work(self);
        self.0 += kept;
        result
    }

    /// Pays for an operation before it is done.
    pub(super) fn spend(&mut self, multiply_adds: u64) -> Result<(), Exhausted> {
        /// Allocating a result costs about as much as this many.
        const OVERHEAD: u64 = 200;
        self.0 = self.0.checked_sub(multiply_adds + OVERHEAD).ok_or(Exhausted)?;
        Ok(())
    }

    pub(super) fn left(self) -> u64 {
        self.0
    }
}
