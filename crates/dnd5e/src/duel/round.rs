//! The order of a round, which every method follows.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The fighter regenerates, rolls to recharge, then acts or attacks.
    Turn,
    /// The fighter makes its legendary attacks, as its foe's turn ends.
    Legendary,
}

/// Who does what in a round that `first` opens.
pub(super) fn phases(first: usize) -> [(usize, Phase); 4] {
    let second = 1 - first;
    [
        (first, Phase::Turn),
        (second, Phase::Legendary),
        (second, Phase::Turn),
        (first, Phase::Legendary),
    ]
}
