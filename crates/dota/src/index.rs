//! What a page needs to offer choices, read from the same file as the solver's figures.

use serde::Deserialize;

use crate::{EnemyPreset, Goal, ItemKind, Offer, Primary, Upgrade, purchase::BIG_ITEM};

/// The names, costs and limits in `dota.json`, without its formulas.
///
/// A reason for which something is not counted is a code, whose phrase is `dota.skip.<code>`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Index {
    /// The game's patch, such as `7.42`.
    pub patch: String,
    /// A typical enemy at each stage of a match, earliest first.
    pub enemies: Vec<EnemyPreset>,
    /// The shop and the neutral items, by id.
    pub items: Vec<ItemEntry>,
    /// By id.
    pub heroes: Vec<HeroEntry>,
}

/// A hero.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct HeroEntry {
    /// The id that scenarios use.
    pub id: String,
    /// The English name.
    pub name: String,
    /// Other words to find the hero by, in English and Russian.
    #[serde(default)]
    pub nicknames: Vec<String>,
    /// The primary attribute.
    pub primary: Primary,
    /// What players usually want of this hero.
    pub goal: GoalPreset,
    /// The percent of a fight that this hero usually spends attacking.
    pub uptime: f64,
    /// In the game's order.
    pub abilities: Vec<AbilityEntry>,
    /// Two for each of the levels 10, 15, 20 and 25.
    pub talents: Vec<TalentEntry>,
}

/// An ability.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct AbilityEntry {
    /// The id that scenarios use.
    pub id: String,
    /// The English name.
    pub name: String,
    /// The hero level that each rank needs. It is empty for an ability that takes no points.
    #[serde(default)]
    pub levels: Vec<u32>,
    /// The upgrade without which the hero does not have it.
    pub needs: Option<Upgrade>,
    /// The most that the scenario's `stacks` may give it; 1 is a condition that is on or off.
    #[serde(default)]
    pub max_stacks: u32,
    /// Whether any of it is counted.
    #[serde(default)]
    pub counted: bool,
    /// Why the rest of it is not.
    #[serde(default)]
    pub skip: Vec<String>,
    /// Whether a played fight uses it, though the sheet does not.
    #[serde(default)]
    pub fight_only: bool,
    /// Why a played fight leaves a part of it out.
    #[serde(default)]
    pub unplayed: Vec<String>,
}

/// A talent.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct TalentEntry {
    /// The id that scenarios use.
    pub id: String,
    /// The English name.
    pub name: String,
    /// Whether it changes a figure that is counted.
    #[serde(default)]
    pub counted: bool,
    /// Whether it changes a played fight, though not the sheet.
    #[serde(default)]
    pub fight_only: bool,
}

/// An item of the shop, or a neutral one.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct ItemEntry {
    /// The id that scenarios use.
    pub id: String,
    /// The English name.
    pub name: String,
    /// Other words to find the item by, in English and Russian.
    #[serde(default)]
    pub nicknames: Vec<String>,
    /// Where it comes from.
    pub kind: ItemKind,
    /// Its price with all of its parts.
    pub cost: u32,
    /// Whether it is a pair of boots.
    #[serde(default)]
    pub boots: bool,
    /// For a neutral item, when and to whom it is open.
    #[serde(default)]
    pub offers: Vec<Offer>,
    /// Whether the search leaves it out unless the scenario has a `banned` list of its own.
    #[serde(default)]
    pub banned: bool,
    /// Whether the shop refuses to buy it back.
    #[serde(default)]
    pub unsellable: bool,
    /// The sides of its switch, if it has one.
    #[serde(default)]
    pub modes: Vec<ModeEntry>,
    /// The most that the scenario's `stacks` may give it.
    #[serde(default)]
    pub max_stacks: u32,
    /// Why a part of it is not counted.
    #[serde(default)]
    pub skip: Vec<String>,
}

impl ItemEntry {
    /// Whether players keep it for good: boots, or a big item.
    pub fn is_core(&self) -> bool {
        self.boots || self.cost >= BIG_ITEM
    }
}

/// One side of an item's switch.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct ModeEntry {
    /// The value for the scenario's `switches`. Its phrase is `dota.mode.<id>`.
    pub id: String,
}

/// A goal that players often have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GoalPreset {
    /// Physical damage alone.
    Physical,
    /// Magic damage alone.
    Magic,
    /// Damage of any kind.
    Damage,
    /// Survival alone.
    Survival,
    /// Mostly physical damage, with some survival.
    Carry,
    /// Mostly survival, with some damage.
    Tank,
    /// Mostly magic damage, with some survival.
    Caster,
}

impl GoalPreset {
    /// Every preset, with its name in the data.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Carry, "carry"),
        (Self::Caster, "caster"),
        (Self::Tank, "tank"),
        (Self::Physical, "physical"),
        (Self::Magic, "magic"),
        (Self::Damage, "damage"),
        (Self::Survival, "survival"),
    ];

    /// The scenario's `goal`.
    pub fn weights(self) -> Goal {
        let none = Goal::default();
        match self {
            Self::Physical => Goal { physical: 1.0, ..none },
            Self::Magic => Goal { magic: 1.0, ..none },
            Self::Damage => Goal { damage: 1.0, ..none },
            Self::Survival => Goal { survival: 1.0, ..none },
            Self::Carry => Goal { physical: 2.0, survival: 1.0, ..none },
            Self::Tank => Goal { damage: 1.0, survival: 2.0, ..none },
            Self::Caster => Goal { magic: 3.0, survival: 1.0, ..none },
        }
    }
}
