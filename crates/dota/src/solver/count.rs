//! Counts the builds in a branch, so that the search can account for every one.

use super::{
    market::Rack,
    room::{Candidate, MAX_SLOTS},
};

/// The ways to add any of the candidates to `slots` free slots, whatever they cost.
pub(super) fn completions(candidates: &[Candidate], slots: usize) -> u64 {
    // By the number of slots that they fill.
    let mut ways = [0_u64; MAX_SLOTS + 1];
    ways[0] = 1;
    let mut by_rack = [0_u64; Rack::COUNT];
    for candidate in candidates {
        by_rack[candidate.rack as usize] += 1;
        if candidate.rack == Rack::Slot {
            for filled in (1..=slots).rev() {
                let fewest = filled.saturating_sub(candidate.copies.into());
                ways[filled] += ways[fewest..filled].iter().sum::<u64>();
            }
        }
    }
    let [_, boots, consumed, artifacts, enchantments] = by_rack;
    let up_to = |slots: usize| ways[..slots].iter().sum::<u64>();
    let inventories = up_to(slots + 1) + boots * up_to(slots);
    (inventories << consumed) * (1 + artifacts) * (1 + enchantments)
}
