//! Dice expressions as people write them.
//!
//! ```
//! use oddsmith_dnd5e_creatures::dice::Dice;
//!
//! let mut dice: Dice = "7 (1d8 + 3) piercing".parse()?;
//! dice.set_count(6, 2);
//! assert_eq!(dice.to_string(), "1d8+2d6+3 piercing");
//! # Ok::<(), oddsmith_core::Phrase>(())
//! ```

mod damage_type;
mod parse;
mod pasted;
mod sum;
mod token;

pub use damage_type::DamageType;
pub(crate) use pasted::{find, read};
pub use sum::{Dice, Term};
