//! One side's standing in a simulated fight, and a blow's outcome, each in one word.
//!
//! Both keep hit points in the high bits, so that a blow is dealt by a subtraction.

/// The other 20 bits hold the damage of the hardest turn: 50 blows, each capped at 10,000.
const LOW_BITS: u32 = 12;
pub(super) const MAX_STATES: usize = 1 << LOW_BITS;

/// The most effects that one blow can have: every combination of four flags.
pub(super) const EFFECTS: usize = 16;

/// The hit points that a side's target has left, above the number of the side's state.
#[derive(Clone, Copy)]
pub(super) struct Offence(i32);

/// A blow's damage, above the part of the blow's outcomes that it is from, which gives its effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outcome(i32);

/// For each part, what turns its number, once subtracted from one state's, into the next state's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Moves([i16; EFFECTS]);

impl Offence {
    pub(super) const fn new(target_hp: i32, state: u16) -> Self {
        Self(target_hp << LOW_BITS | state as i32)
    }

    pub(super) fn target_hp(self) -> i32 {
        self.0 >> LOW_BITS
    }

    pub(super) fn state(self) -> usize {
        self.0 as usize % MAX_STATES
    }

    pub(super) fn target_stands(self) -> bool {
        self.0 >= 1 << LOW_BITS
    }

    /// After a blow that leaves the state as it is.
    pub(super) fn after_damage(self, outcome: Outcome) -> Self {
        Self(self.0 - (outcome.0 >> LOW_BITS << LOW_BITS))
    }

    /// After a blow with these `moves` from this state.
    pub(super) fn after(self, outcome: Outcome, moves: &Moves) -> Self {
        Self(self.0 - outcome.0 + i32::from(moves.0[outcome.0 as usize % EFFECTS]))
    }
}

impl Outcome {
    /// Stands for an outcome that takes another draw to settle. No other is negative.
    pub(super) const UNSETTLED: Self = Self(-1);

    pub(super) fn new(damage: i32, part: u8) -> Self {
        Self(damage << LOW_BITS | i32::from(part))
    }

    pub(super) fn damage(self) -> i32 {
        self.0 >> LOW_BITS
    }

    pub(super) fn is_settled(self) -> bool {
        self.0 >= 0
    }
}

impl Moves {
    /// From `state` to the `next` of each part.
    pub(super) fn new(state: u16, next: [u16; EFFECTS]) -> Self {
        Self(std::array::from_fn(|part| next[part] as i16 - state as i16 + part as i16))
    }

    pub(super) fn keep_the_state(&self) -> bool {
        *self == Self::new(0, [0; EFFECTS])
    }
}
