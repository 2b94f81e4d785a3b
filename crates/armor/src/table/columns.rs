//! The two tables, and what a column of them may hold.

use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{IntoStaticStr, VariantArray};

/// A list in a scenario that can be kept as a CSV file.
///
/// ```
/// use oddsmith_armor::table::Table;
///
/// let scenario = serde_json::json!({"calc": "armor"});
/// let file = "Название;Слот;Вес;Режущий;Голова\nкаска;шлем;1,4;2;80%";
/// let imported = Table::Pieces.import(&scenario, file.as_bytes())?;
/// assert_eq!(imported.document["pieces"][0]["coverage"]["head"], 0.8);
/// # Ok::<(), oddsmith_core::Refusal>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Table {
    /// The scenario's `pieces`.
    Pieces,
    /// The scenario's `weapons`.
    Weapons,
}

impl Table {
    /// The list's key in a scenario.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// What its columns may hold.
    pub(super) fn roles(self) -> &'static [Role] {
        match self {
            Self::Pieces => Role::OF_PIECES,
            Self::Weapons => {
                use Role::*;
                &[Name, Share, Type, UpTo, Penetration, PenetrationPct, Ignore]
            }
        }
    }
}

/// A scenario with a list from a file in it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The new scenario.
    pub document: Value,
    /// What was guessed or left out, such as a column of prices.
    pub notes: Vec<Phrase>,
}

/// What a column holds.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "most are an entry's keys of the same name")]
pub enum Role {
    Ignore,
    Name,
    Slot,
    Worn,
    Weight,
    Inventory,
    Share,
    Penetration,
    PenetrationPct,
    /// A piece's resistance to a type of damage, or a weapon's amount of it.
    Type,
    /// The high end of a weapon's amount of a type.
    UpTo,
    /// A piece's coverage of a limb.
    Limb,
    Figure,
}

impl Role {
    /// What the columns of a table of pieces may hold.
    pub const OF_PIECES: &[Self] = {
        use Role::*;
        &[Name, Slot, Weight, Type, Limb, Figure, Inventory, Worn, Ignore]
    };

    /// Its name in `--column`, and the entry's key if it has one of its own.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Whether a column of it stands for one of several types, limbs or figures, and so has a name.
    pub fn is_named(self) -> bool {
        self.group(Table::Pieces).is_some()
    }

    /// The object of an entry that holds this role's values by name, if one does.
    pub(super) fn group(self, table: Table) -> Option<&'static str> {
        match (self, table) {
            (Self::Type, Table::Pieces) => Some("resistance"),
            (Self::Type, Table::Weapons) => Some("damage"),
            (Self::UpTo, _) => Some("up_to"),
            (Self::Limb, _) => Some("coverage"),
            (Self::Figure, _) => Some("figures"),
            _ => None,
        }
    }
}

/// What a column holds, and for which type of damage, limb or figure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// What it holds.
    pub role: Role,
    /// The name of the type, limb or figure. Other roles pay it no heed.
    pub name: String,
}

impl Column {
    pub(super) fn new(role: Role, name: &str) -> Self {
        Self { role, name: name.to_owned() }
    }

    pub(super) fn plain(role: Role) -> Self {
        Self::new(role, "")
    }

    /// The dotted path of its values within an entry.
    pub(super) fn path(&self, table: Table) -> String {
        match self.role.group(table) {
            Some(group) => format!("{group}.{}", self.name),
            None => self.role.key().to_owned(),
        }
    }
}

/// The position of the first column with this role.
pub(super) fn position(columns: &[Column], role: Role) -> Option<usize> {
    columns.iter().position(|column| column.role == role)
}

/// The names of the types, limbs or figures that have a column.
pub(super) fn names(columns: &[Column], role: Role) -> Vec<String> {
    columns.iter().filter(|column| column.role == role).map(|it| it.name.clone()).collect()
}
