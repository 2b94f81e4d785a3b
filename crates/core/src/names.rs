//! Names as people type them.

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
    let is_accent = |letter| ('\u{300}'..='\u{36f}').contains(&letter);
    decompose(name).to_lowercase().replace("и\u{306}", "й").replace(is_accent, "")
}

#[cfg(not(all(feature = "js", target_family = "wasm")))]
fn decompose(name: &str) -> String {
    icu_normalizer::DecomposingNormalizerBorrowed::new_nfkd().normalize(name).into_owned()
}

/// A browser has Unicode's tables, so nobody need download them.
#[cfg(all(feature = "js", target_family = "wasm"))]
fn decompose(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFKD").into()
}
