//! What the parts of the encounter's page share: its words, its risks, and creatures' names.

use oddsmith_dnd5e::encounter::{Member, Report, uncertain};

use crate::{monsters::Bestiary, ui::prelude::*};

/// The words at `encounter.{key}`.
pub fn word(key: &str) -> String {
    say(&phrase(key))
}

pub fn phrase(key: &str) -> Phrase {
    Phrase::new(format!("encounter.{key}"))
}

/// What a game master may want to keep rare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Risk {
    Drop,
    Death,
    Defeat,
}

impl Risk {
    pub const ALL: [Self; 3] = [Self::Drop, Self::Death, Self::Defeat];

    /// Where the report has its chance.
    pub fn path(self) -> &'static str {
        match self {
            Self::Drop => "simulated.any_dropped_a",
            Self::Death => "simulated.any_dead_a",
            Self::Defeat => "simulated.win_b",
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Drop => word("someone_drops"),
            Self::Death => word("someone_dies"),
            Self::Defeat => word("party_loses"),
        }
    }

    /// For a legend or a menu, where labels that begin alike would be cut alike.
    pub fn short_label(self) -> String {
        match self {
            Self::Drop => word("a_drop"),
            Self::Death => word("a_death"),
            Self::Defeat => word("a_defeat"),
        }
    }

    /// Its colour in every chart.
    pub fn colour(self) -> usize {
        match self {
            Self::Drop => 1,
            Self::Death => 6,
            Self::Defeat => 3,
        }
    }
}

/// One list of members: the party, or the foes of one of the day's encounters, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Roster {
    Party,
    Foes(usize),
}

impl Roster {
    pub fn path(self) -> String {
        match self {
            Self::Party => "a".to_owned(),
            Self::Foes(0) => "b".to_owned(),
            Self::Foes(encounter) => format!("then.{}.b", encounter - 1),
        }
    }

    pub fn members(self, report: &Report) -> &[Member] {
        match self {
            Self::Party => &report.members.a,
            Self::Foes(0) => &report.members.b,
            Self::Foes(encounter) => report.day.get(encounter).map_or(&[], |stage| &stage.b),
        }
    }
}

/// A member's name in the page's language.
pub fn member_name(member: &Member, bestiary: Bestiary) -> String {
    match member.name.as_str() {
        Some(name) => bestiary.translate(name),
        None => say(&phrase("name").with("name", member.name.clone())),
    }
}

/// The name, with the count if the group has several.
pub fn group_name(member: &Member, bestiary: Bestiary) -> String {
    match (member_name(member, bestiary), member.count) {
        (name, 1) => name,
        (name, count) => format!("{name} × {count}"),
    }
}

/// "Encounter 2" for the `index` 1.
pub fn encounter_name(index: usize) -> String {
    say(&phrase("numbered").with("number", index + 1))
}

/// Of either edition.
pub fn difficulty_name(difficulty: impl Into<&'static str>) -> String {
    word(&format!("difficulty.{}", difficulty.into()))
}

/// A simulated chance, which never reads as certain.
pub fn estimate(chance: f64) -> Cell {
    Cell::figure(Some(chance), words::chance(uncertain(chance)))
}
