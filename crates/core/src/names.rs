//! Names as people type them.

use icu_normalizer::DecomposingNormalizerBorrowed;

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
    fold_decomposed(&DecomposingNormalizerBorrowed::new_nfkd().normalize(name))
}

/// [`fold`] for a name that is in Unicode's form NFKD, which a browser gives without our tables.
pub fn fold_decomposed(name: &str) -> String {
    let is_accent = |letter| ('\u{300}'..='\u{36f}').contains(&letter);
    name.to_lowercase().replace("и\u{306}", "й").replace(is_accent, "")
}
