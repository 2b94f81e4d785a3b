//! The ways to a 5E monster, for the duel and the encounter: by name, or by its pasted stat block.

mod bestiary;
mod keeping;
pub mod kept;
mod paste;
mod picker;

pub use self::{
    bestiary::Bestiary,
    keeping::{KeepButton, KeptMonsters},
    paste::{PasteBox, Pasted, line},
    picker::MonsterPicker,
};

/// The file of this module's words, which is fetched only once one of its controls is used.
pub const WORDS: &str = "monsters";
