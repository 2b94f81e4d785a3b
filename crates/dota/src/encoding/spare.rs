//! The last search's programs, for the next one on this thread.
//!
//! A program depends neither on the gold nor on the goal's weights, and those are what a player or
//! a `vary` changes most.

use std::cell::RefCell;

use super::Quotas;
use crate::{
    Figure,
    model::{Pick, Situation},
    solver::Program,
};

/// All that programs are written from.
#[derive(PartialEq)]
pub(super) struct Source {
    pub situation: Situation,
    pub picks: Vec<Pick>,
    /// By pick, the most copies.
    pub limits: Vec<u8>,
    pub measures: Vec<Figure>,
    pub floors: Vec<(Figure, f64)>,
    pub quotas: Quotas,
}

thread_local! {
    static SPARE: RefCell<Option<(Source, Vec<Program>)>> = const { RefCell::new(None) };
}

pub(super) fn keep(source: Source, programs: Vec<Program>) {
    // It fails only as the thread ends.
    let _ = SPARE.try_with(|spare| spare.replace(Some((source, programs))));
}

/// Those that were written from the same source, if any were.
pub(super) fn take(source: &Source) -> Vec<Program> {
    SPARE.take().filter(|(kept, _)| kept == source).map_or_else(Vec::new, |(_, programs)| programs)
}
