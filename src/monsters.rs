//! The ways to a 5E monster, for the duel and the encounter: by name, or by its pasted stat block.

mod bestiary;
mod paste;
mod picker;

pub use self::{
    bestiary::Bestiary,
    paste::{PasteBox, Pasted},
    picker::MonsterPicker,
};

/// The file of this module's words, which is fetched only once one of its controls is used.
const WORDS: &str = "monsters";
