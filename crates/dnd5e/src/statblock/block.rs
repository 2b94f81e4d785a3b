//! A stat block's parts: its title, the fields of its heading, and its named entries.

use super::{
    note::Note,
    pattern::{prose, whole},
};

/// Names of traits, actions and spells that cannot change a fight without a map, one a line.
const NO_BEARING: &str = include_str!("no-bearing.txt");

#[derive(Debug, Default)]
pub(super) struct Block {
    /// The rows before the first field: the name, the size and type, and whatever else was copied.
    pub(super) title: Vec<String>,
    pub(super) fields: Vec<Field>,
    pub(super) entries: Vec<Entry>,
    pub(super) is_russian: bool,
}

#[derive(Debug)]
pub(super) struct Field {
    pub(super) label: Label,
    /// The label as it is written.
    pub(super) name: String,
    /// As [`prose`].
    pub(super) value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    ArmorClass,
    HitPoints,
    Initiative,
    Scores,
    Saves,
    Vulnerabilities,
    Resistances,
    Immunities,
    ConditionImmunities,
    Challenge,
    Gear,
    /// Speed, skills, senses and the like.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair actions, mythic actions and lore.
    Other,
}

/// A trait or an action.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) section: Section,
    /// Without its brackets. Text that has no name, as under a section's heading, stands for it.
    pub(super) name: String,
    pub(super) is_named: bool,
    pub(super) note: Note,
    /// As [`prose`].
    pub(super) text: String,
}

impl Block {
    pub(super) fn value(&self, label: Label) -> Option<&str> {
        self.fields.iter().find(|field| field.label == label).map(|field| field.value.as_str())
    }

    /// How many slots of this level its Spellcasting has, if it says.
    pub(super) fn slots(&self, level: i64) -> Option<i64> {
        let lists = pattern!(r"([1-9])\S{0,3}[- ](?:level|уровень|круг) \((\d+)");
        let mut lists = self.entries.iter().flat_map(|entry| lists.captures_iter(&entry.text));
        lists.find(|list| whole(&list[1]) == Some(level)).and_then(|list| whole(&list[2]))
    }

    /// Whether a word is one of the creature's name.
    pub(super) fn calls_itself(&self, word: &str) -> bool {
        self.title
            .iter()
            .any(|row| prose(row).split(|c: char| !c.is_alphabetic()).any(|own| own == word))
    }

    /// The words in the block's own language.
    pub(super) fn say(&self, english: &'static str, russian: &'static str) -> &'static str {
        if self.is_russian { russian } else { english }
    }
}

impl Entry {
    pub(super) fn is_multiattack(&self) -> bool {
        let name =
            pattern!("^(multi[- ]?attack|multiple attacks|мульти[- ]?атака|множественная атака)");
        name.is_match(&prose(&self.name))
    }

    pub(super) fn has_no_bearing(&self) -> bool {
        has_no_bearing(&prose(&self.name))
    }
}

pub(super) fn has_no_bearing(name: &str) -> bool {
    pattern!("^(keen|острый|острое|острые|тонкий) (sight|smell|hear|sens|слух|нюх|зрен|чувс)")
        .is_match(name)
        || pattern!("^(construct|elemental|ooze|plant|undead|immortal|unusual) nature$")
            .is_match(name)
        || NO_BEARING.lines().any(|known| known == name)
}
