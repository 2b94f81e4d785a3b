//! Counts the builds in a branch, so that the search can account for every one.

use strum::EnumCount;

use super::{
    knapsack::{Candidate, MAX_SLOTS},
    problem::SlotKind,
};

/// The ways to add any of the candidates to `slots` free slots, whatever they cost.
pub(super) fn completions(candidates: &[Candidate], slots: usize) -> u64 {
    // By the number of slots that they fill.
    let mut ways = [0_u64; MAX_SLOTS + 1];
    ways[0] = 1;
    let mut by_kind = [0_u64; SlotKind::COUNT];
    for candidate in candidates {
        by_kind[candidate.kind as usize] += 1;
        if candidate.kind == SlotKind::Slot {
            for filled in (1..=slots).rev() {
                let fewest = filled.saturating_sub(candidate.copies.into());
                ways[filled] += ways[fewest..filled].iter().sum::<u64>();
            }
        }
    }
    let [_, boots, consumed, artifacts, enchantments] = by_kind;
    let up_to = |slots: usize| ways[..slots].iter().sum::<u64>();
    let inventories = up_to(slots + 1) + boots * up_to(slots);
    (inventories << consumed) * (1 + artifacts) * (1 + enchantments)
}
