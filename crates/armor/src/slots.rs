//! "Helmet", "helmet" and "helmet." are one slot. Taken for three, they would let an outfit wear
//! three helmets.

use std::collections::BTreeMap;

/// The slots met so far, each under its first spelling.
#[derive(Default)]
pub(crate) struct Slots(BTreeMap<String, String>);

impl Slots {
    /// Notes a slot, and gives the spelling that it was first met in.
    pub(crate) fn meet(&mut self, slot: &str) -> String {
        self.0.entry(likeness(slot)).or_insert_with(|| slot.to_owned()).clone()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }
}

/// What is left of a name without its case, accents, letter widths and closing punctuation.
fn likeness(name: &str) -> String {
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿйё";
    const BARE: &str = "aaaaaaceeeeiiiinooooouuuuyyие";
    let bare = |letter: char| match letter {
        '\u{300}'..='\u{36f}' => None,
        '！'..='～' => char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')),
        _ if letter.is_whitespace() => Some(' '),
        _ => ACCENTED
            .chars()
            .position(|known| known == letter)
            .map_or(Some(letter), |at| BARE.chars().nth(at)),
    };
    name.trim_end_matches(['.', ',', ';']).to_lowercase().chars().filter_map(bare).collect()
}
