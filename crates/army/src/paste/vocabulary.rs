//! Which unit a name stands for, in any of its forms, or which it may be a slip for.

use super::tokens::{is_among, words};
use crate::roster::{NamedUnit, Roster};

/// Words of a scout's report that are about something else, though a unit's name may have them too.
const NO_UNITS: &str = "gold wood stone grain iron population total tower towers fortification \
    fortifications золото дерево камень зерно железо население всего итого башня башни укрепления";

/// What Russian and English put at the end of a word, the longest first.
const ENDINGS: &str = "ого его ies ые ие ых их ый ий ой ая яя ей ов ев ии ия es а я ы и ь s e y";

/// What a line's name was taken for.
#[derive(Clone, Copy, Default)]
pub(super) struct Meaning<'a> {
    /// The game's unit of that name.
    pub(super) named: Option<NamedUnit<'a>>,
    /// The class of units. A word such as "Mage" is both a name and a class.
    pub(super) class: Option<&'a str>,
    /// If it is neither, the name that it may be a slip for.
    pub(super) nearest: Option<&'a str>,
}

impl Meaning<'_> {
    /// Whether the name is a unit's, or is likely meant as one.
    pub(super) fn is_troops(&self) -> bool {
        self.named.is_some() || self.class.is_some() || self.nearest.is_some()
    }
}

pub(super) struct Vocabulary<'a>(Vec<Term<'a>>);

struct Term<'a> {
    text: &'a str,
    letters: String,
    stems: Vec<String>,
    meaning: Meaning<'a>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(roster: &'a Roster) -> Self {
        let none = Meaning::default();
        let classes =
            roster.classes().map(|(it, unit)| (it, Meaning { class: Some(unit), ..none }));
        let names = roster.names().into_iter();
        let names = names.map(|(it, unit)| (it, Meaning { named: Some(unit), ..none }));
        let term = |(text, meaning)| {
            let words = words(text);
            Term { text, letters: words.concat(), stems: stems(&words), meaning }
        };
        Self(classes.chain(names).map(term).collect())
    }

    pub(super) fn look_up(&self, words: &[String]) -> Meaning<'a> {
        let (letters, stems) = (words.concat(), stems(words));
        let spelt = || self.0.iter().filter(|term| term.letters == letters).map(|it| it.meaning);
        let (named, class) = (spelt().find_map(|it| it.named), spelt().find_map(|it| it.class));
        if named.is_some() || class.is_some() {
            Meaning { named, class, nearest: None }
        } else if let Some(inflected) = self.0.iter().find(|term| term.stems == stems) {
            inflected.meaning
        } else {
            Meaning { nearest: self.nearest(words), ..Meaning::default() }
        }
    }

    /// A name that is a few letters away, or else one that has a word in common.
    fn nearest(&self, words: &[String]) -> Option<&'a str> {
        const LONGEST: usize = 80;
        if words.iter().all(|word| is_among(word, NO_UNITS)) {
            return None;
        }
        let (letters, stems) = (words.concat(), stems(words));
        let letters: String = letters.chars().take(LONGEST).collect();
        let length = letters.chars().count();
        let slips = (length / 4).min(3);
        let distance = |term: &Term| strsim::osa_distance(&letters, &term.letters);
        let is_misspelt = |term: &Term| {
            term.letters.chars().count().abs_diff(length) <= slips && distance(term) <= slips
                || length > 3 && term.letters.starts_with(&letters)
        };
        let is_other = words.iter().any(|word| is_among(word, NO_UNITS));
        let shares_word = |term: &Term| {
            let tells = |stem: &&String| stem.chars().count() > 2;
            !is_other && term.stems.iter().filter(tells).any(|stem| stems.contains(stem))
        };
        let near = self.0.iter().filter(|term| is_misspelt(term) || shares_word(term));
        near.min_by_key(|term| distance(term)).map(|term| term.text)
    }
}

/// The words without their endings, so that plurals and cases compare equal.
fn stems(words: &[String]) -> Vec<String> {
    let stem = |word: &String| {
        let word = word.replace("men", "man").replace("lves", "lf").replace("sses", "ss");
        let word = word.strip_suffix("uses").map_or(word.clone(), |it| format!("{it}us"));
        let mut stems = ENDINGS.split(' ').filter_map(|ending| word.strip_suffix(ending));
        let stem = stems.find(|stem| stem.chars().count() > 1).unwrap_or(&word);
        stem.strip_suffix('i').unwrap_or(stem).to_owned()
    };
    words.iter().map(stem).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Figures;

    #[test]
    fn no_two_units_have_the_same_stems() {
        let figures = Figures::bundled().unwrap();
        let Vocabulary(terms) = Vocabulary::new(&figures.roster);
        let names = || terms.iter().filter(|term| term.meaning.named.is_some());
        for term in names() {
            assert_eq!(names().filter(|it| it.stems == term.stems).count(), 1, "{}", term.text);
        }
    }
}
