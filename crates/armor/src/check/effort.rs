//! Refuses a design whose sizes are each within their limits, but too much together.

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Formula,
    design::{Design, Exposure},
    formula::decimal_step,
    limits::{MAX_LAYERS, MAX_OUTCOMES},
};

pub(super) fn check(design: &Design) -> Result<(), Refusal> {
    let refuse = |reason| Err(Field::new("pieces").refuse(reason));
    let exposures = design.exposures().count() * design.goal.penetrations().len();
    if design.catalogue.pieces.len() > MAX_LAYERS / exposures {
        return refuse(Phrase::new("armor.refusal.layers").with("max", MAX_LAYERS / exposures));
    }
    let rolls = |kind: usize| -> usize {
        let amounts = design.blows().map(|blow| blow.amounts[kind]);
        amounts.filter(|amount| amount.high > 0.0).map(|amount| amount.rolls().len()).sum()
    };
    let outcomes = |at: Exposure| rolls(at.kind) as f64 * different_sums(design, at);
    if design.formula == Formula::Flat
        && design.exposures().map(outcomes).sum::<f64>() > MAX_OUTCOMES
    {
        return refuse(Phrase::new("armor.refusal.outcomes").with("max", MAX_OUTCOMES));
    }
    Ok(())
}

/// The most sums of points that a blow can meet in any one outfit. Each layer that it may miss
/// doubles them, until they fill every step between the least and the most.
fn different_sums(design: &Design, at: Exposure) -> f64 {
    let pieces = design.catalogue.pieces.iter();
    let partial = pieces.filter(|piece| piece.coverage[at.limb].fract() > 0.0);
    let mut most = vec![0.0; design.catalogue.slots.len()];
    for piece in partial.clone() {
        most[piece.slots[0]] = piece.resistance[at.kind].abs().max(most[piece.slots[0]]);
    }
    let doubled = most.iter().filter(|&&points| points > 0.0).map(|_| 2.0).product();
    let step = decimal_step(partial.map(|piece| piece.resistance[at.kind]));
    step.map_or(doubled, |step| (most.iter().sum::<f64>() / step + 1.0).min(doubled))
}
