//! Names as people type them.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A name in lower case and without accents, so that its spellings compare equal.
///
/// `ё` becomes `е`, as Russians often write it. `й` is a letter of its own, and stays.
///
/// ```
/// use oddsmith_core::names::fold;
///
/// assert_eq!(fold("Épée"), fold("epee"));
/// assert_eq!(fold("Ёж"), fold("еж"));
/// assert_ne!(fold("бой"), fold("бои"));
/// assert_eq!(fold("бои\u{306}"), "бой");
/// ```
pub fn fold(name: &str) -> String {
    let mut folded = String::new();
    for letter in name.to_lowercase().nfkc() {
        match letter {
            'й' => folded.push(letter),
            _ => folded.extend(letter.nfd().filter(|&part| !is_combining_mark(part))),
        }
    }
    folded
}
