//! What the game calls each unit, and each class of units.

use std::collections::BTreeMap;

use oddsmith_core::Phrase;
use serde::Deserialize;

/// A unit's name, by language.
pub(crate) type GameName = BTreeMap<String, String>;

#[derive(Deserialize)]
pub(crate) struct Roster {
    /// By unit: the words that players use for the whole class, in any language.
    classes: BTreeMap<String, Vec<String>>,
    /// By race, then by unit, from level 1 up.
    names: BTreeMap<String, BTreeMap<String, Vec<GameName>>>,
}

/// The unit that one of the game's names stands for.
#[derive(Clone, Copy)]
pub(crate) struct NamedUnit<'a> {
    pub(crate) race: &'a str,
    pub(crate) unit: &'a str,
    pub(crate) level: u32,
}

impl Roster {
    pub(crate) fn name(&self, race: &str, unit: &str, level: u32) -> Option<&GameName> {
        self.names.get(race)?.get(unit)?.get(level.checked_sub(1)? as usize)
    }

    /// Every name in every language, with its unit.
    pub(crate) fn names(&self) -> Vec<(&str, NamedUnit<'_>)> {
        let mut all = Vec::new();
        for (race, units) in &self.names {
            for (unit, levels) in units {
                for (level, name) in (1..).zip(levels) {
                    let named = NamedUnit { race, unit, level };
                    all.extend(name.values().map(|name| (name.as_str(), named)));
                }
            }
        }
        all
    }

    /// Every word for a class, with the id of its unit.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (&str, &str)> {
        let classes = self.classes.iter();
        classes.flat_map(|(unit, words)| words.iter().map(|word| (word.as_str(), unit.as_str())))
    }
}

/// A unit's name as a phrase that holds every language's, of which a template takes its own.
pub fn in_each_language(name: &GameName) -> Phrase {
    let phrase = Phrase::new("army.game_name");
    name.iter().fold(phrase, |phrase, (language, name)| phrase.with(language, name.as_str()))
}
