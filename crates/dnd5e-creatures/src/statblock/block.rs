//! A stat block's parts: its title, the fields of its heading, and its named entries.

use super::{
    note::Note,
    pattern::{group, prose, whole},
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
    /// What the text calls the creature.
    pub(super) own_words: Vec<String>,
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
    Speed,
    Senses,
    /// Skills, languages and the like.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Legendary actions of a second phase, whose entries stand as [`Section::Legendary`].
    Mythic,
    Lair,
    /// Lore, and what a lair does to its region.
    Other,
}

impl Section {
    /// The trigger of its entries, if they are the creature's choice.
    pub(super) fn trigger(self) -> Option<&'static str> {
        match self {
            Self::Actions => Some("action"),
            Self::BonusActions => Some("bonus_action"),
            Self::Legendary | Self::Mythic => Some("legendary"),
            Self::Lair => Some("lair"),
            Self::Traits | Self::Reactions | Self::Other => None,
        }
    }
}

/// A trait or an action.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) section: Section,
    /// Without its brackets. Text that has no name, as under a section's heading, stands for it.
    pub(super) name: String,
    pub(super) is_named: bool,
    pub(super) is_mythic: bool,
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
        self.own_words.iter().any(|own| own == word)
    }

    /// Finds the words of its name and type, and those that its entries begin with.
    pub(super) fn find_own_words(&mut self) {
        let titles = self.title.iter().map(|row| prose(row.split(',').next().unwrap_or_default()));
        let subject = pattern!(
            r"^(?:if )?the ([a-z]+) (?:makes|moves|can|has|exhales|magically|uses|casts|kisses)|the ([a-z]+) moved"
        );
        let subjects =
            self.entries.iter().filter_map(|entry| group(subject, &entry.text)).map(str::to_owned);
        let names: Vec<String> = titles.chain(subjects).collect();
        let words = names
            .iter()
            .flat_map(|name| name.split(' ').chain(name.split(|c: char| !c.is_alphabetic())));
        let is_own = |word: &&str| !["", "of", "the", "target", "creature"].contains(word);
        self.own_words = words.filter(is_own).map(str::to_owned).collect();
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

    pub(super) fn is_once_a_round(&self) -> bool {
        self.text.contains("can't take this action again")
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
