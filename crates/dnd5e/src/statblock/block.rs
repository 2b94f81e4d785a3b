//! A stat block's parts: its title, the fields of its heading, and its named entries.

use super::pattern::{number, prose};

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
    /// What is in brackets after the name, as [`prose`].
    pub(super) note: String,
    /// As [`prose`].
    pub(super) text: String,
}

impl Block {
    pub(super) fn value(&self, label: Label) -> Option<&str> {
        self.fields.iter().find(|field| field.label == label).map(|field| field.value.as_str())
    }

    /// The words in the block's own language.
    pub(super) fn say(&self, english: &'static str, russian: &'static str) -> &'static str {
        if self.is_russian { russian } else { english }
    }
}

impl Entry {
    pub(super) fn recharge(&self) -> Option<i64> {
        number(pattern!(r"(?:recharge|перезар)\D{0,12}([2-6])"), &self.note)
    }

    /// What comes back after a rest comes once in a fight.
    pub(super) fn uses(&self) -> Option<i64> {
        let times = pattern!(r"(\d+) ?(?:/|per |в |раза? в ) ?(?:day|short|long|rest|день|сут)");
        let once = pattern!("rest|отдых").is_match(&self.note).then_some(1);
        number(times, &self.note).or(once)
    }

    pub(super) fn returns_after_short_rest(&self) -> bool {
        pattern!("short|коротк").is_match(&self.note)
    }

    /// Whether it can only be used in a state that a fight does not keep track of.
    pub(super) fn is_conditional(&self) -> bool {
        pattern!("bloodied|mounted|окровавлен|верхом").is_match(&self.note)
    }

    /// In legendary actions.
    pub(super) fn cost(&self) -> i64 {
        number(pattern!(r"(\d) (?:action|действи)"), &self.note).unwrap_or(1)
    }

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
