//! Dice are typed and stored with English types of damage, and shown with the page's.

use oddsmith_dnd5e::dice::DamageType;

use crate::ui::prelude::*;

/// The text with each type of damage that follows an amount, as in `2d6 fire`, translated.
pub fn with_damage_types(text: &str) -> String {
    let mut follows_amount = false;
    let translated = |word: &str| {
        let (name, rest) =
            word.split_at(word.find(|c: char| !c.is_alphabetic()).unwrap_or(word.len()));
        let is_type = follows_amount && DamageType::NAMES.contains(&name);
        follows_amount = word.ends_with(|c: char| c.is_ascii_digit());
        if is_type { t(&format!("duel.type.{name}")) + rest } else { word.to_owned() }
    };
    text.split(' ').map(translated).collect::<Vec<_>>().join(" ")
}
