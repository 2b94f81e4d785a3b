//! The search's stand-in for a clock, which runs the same on every machine.

use std::{cell::Cell, future, task::Poll};

/// The work of one step of the job.
const STEP: u64 = 200_000;

/// Work done, counted in rounds fought by single stacks.
#[derive(Default)]
pub(super) struct WorkCounter(Cell<u64>);

impl WorkCounter {
    pub(super) fn spent(&self) -> u64 {
        self.0.get()
    }

    /// Counts `amount`, and pauses the search if that completes a step.
    pub(super) async fn spend(&self, amount: u64) {
        let before = self.0.replace(self.spent() + amount);
        let mut pause = before / STEP != self.spent() / STEP;
        future::poll_fn(
            |_| if std::mem::take(&mut pause) { Poll::Pending } else { Poll::Ready(()) },
        )
        .await;
    }
}
