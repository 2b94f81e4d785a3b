//! Abilities as data. A spell, a feat, a class feature and a monster's trait are each a [`Record`]:
//! a trigger, requirements, a cost, targets and effects.
//!
//! These are the records as they are written, in `data/` or in a scenario. `oddsmith-dnd5e` checks
//! and compiles them, and knows none by name.

mod effect;
mod formula;
pub mod grammar;
mod idle;
pub mod library;
mod requirement;
pub mod sentence;

use serde::{Deserialize, Deserializer};
use strum::EnumCount;

pub(crate) use self::formula::expand;
pub use self::{
    effect::{Counter, Cure, Drain, Effect, End, Lasting, Modifier, Moment, Of, Save},
    formula::{Variables, Written},
    idle::{Setting, always_holds, without_idle},
    requirement::Requirement,
};
use crate::fighter::Takes;

/// One ability.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub name: Option<String>,
    /// What `like` and `under` call it.
    pub id: Option<Key>,
    /// An earlier ability or action that this is another way to use. It costs what both cost.
    pub like: Option<Key>,
    pub trigger: Trigger,
    #[serde(rename = "if")]
    pub requires: Vec<Requirement>,
    pub cost: Cost,
    pub targets: Option<Targets>,
    /// In feet. Up to 10, it reaches only whom a melee attack would.
    pub range: Option<i64>,
    /// How many times it picks its targets and takes effect, as darts do.
    pub times: Option<i64>,
    /// Which of the `attacks` it stands in for; the weakest by default.
    pub replaces: Option<i64>,
    pub effects: Vec<Effect>,
    /// What holds all the time, for the trigger `always`.
    pub modifiers: Vec<Modifier>,
    /// The level of the spell that it is.
    pub level: Option<i64>,
    pub magical: bool,
    pub concentration: bool,
    /// The trigger on which it can be used again for free, for a minute.
    pub again: Option<Trigger>,
    /// A word by which others' requirements know it.
    pub tag: Option<Key>,
}

/// When an ability can be used. The first six are the creature's choice, and the rest are events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    #[default]
    Action,
    BonusAction,
    /// In the same action as its attacks.
    WithAttacks,
    /// In place of one of those attacks.
    ReplaceAttack,
    /// As a foe's turn ends.
    Legendary,
    /// At initiative 20.
    Lair,
    Always,
    FightStart,
    TurnStart,
    AfterAction,
    TurnEnd,
    FoeTurnStart,
    FoeCasts,
    /// A foe is about to make an attack roll.
    FoeAttacks,
    /// A foe is about to save against its ability. `add` raises the DC.
    ForcesSave,
    /// It is about to make an attack roll.
    Attack,
    Hit,
    Miss,
    /// It has brought a foe to 0 hit points.
    Kill,
    /// An ability with a `tag` is aimed at it.
    Targeted,
    /// An attack would hit it, unless its armour class rises.
    WouldBeHit,
    /// A foe's attack would hit anyone of its side, unless the roll is lowered or made again.
    FoeHits,
    /// Anyone is about to save against something grave.
    GraveSave,
    /// A hit's damage has been rolled against it.
    TakingHit,
    /// An attack has hit it.
    HitBy,
    Damaged,
    FailSave,
    /// It is at 0 hit points, and has not yet fallen.
    Drop,
    Death,
}

/// What using an ability spends.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cost {
    /// The size of its pool.
    pub uses: Option<i64>,
    pub per: Period,
    /// How many of a day's uses a short rest gives back.
    pub regains: Option<i64>,
    pub once_a_turn: bool,
    /// Once used, it comes back when a d6 at the start of a turn shows this or more.
    pub recharge: Option<i64>,
    /// Abilities that name one pool share its uses, or its recharge.
    pub pool: Option<Key>,
    /// How much of the pool it takes; 1 by default.
    pub amount: Option<i64>,
    /// The lowest level of spell slot that pays for it.
    pub slot: Option<i64>,
    /// The level past which a slot adds nothing.
    pub up_to: Option<i64>,
    pub reaction: bool,
    pub bonus_action: bool,
    /// Legendary actions; 1 by default.
    pub legendary: Option<i64>,
    /// How many attacks it replaces; 1 by default.
    pub attacks: Option<i64>,
}

/// What refills a pool.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    #[default]
    Day,
    ShortRest,
    /// The start of the creature's own turn.
    Turn,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Targets {
    pub who: Who,
    pub count: Option<i64>,
    /// Dice that must cover the hit points of those who are caught, from the weakest.
    pub hit_points: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// The foe that its side would attack.
    #[default]
    Foe,
    /// Foes drawn at random.
    Area,
    /// The foes against whom it is worth most.
    Chosen,
    /// Its share of the foes who stand in melee.
    Engaged,
    #[serde(rename = "self")]
    Myself,
    /// Those of its side, itself too, for whom it is worth most.
    Ally,
    /// The others in its rank.
    Beside,
    DeadAlly,
    /// The other creature of the event.
    Other,
}

/// A word that records are matched by, kept as its FNV-1a hash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    pub fn new(word: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(word.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(given)?))
    }
}

impl From<Takes> for Trigger {
    fn from(takes: Takes) -> Self {
        match takes {
            Takes::Action => Self::Action,
            Takes::Bonus => Self::BonusAction,
            Takes::Legendary => Self::Legendary,
        }
    }
}

impl Trigger {
    /// Whom an ability falls on, unless it names its targets.
    pub fn usual_target(self) -> Who {
        use Trigger::*;
        match self {
            Action | BonusAction | WithAttacks | ReplaceAttack | Legendary | Lair => Who::Foe,
            FoeTurnStart | FoeCasts | FoeAttacks | ForcesSave | Hit | HitBy => Who::Other,
            Always | FightStart | TurnStart | AfterAction | TurnEnd | Attack | Miss | Kill
            | Targeted | WouldBeHit | FoeHits | GraveSave | TakingHit | Damaged | FailSave
            | Drop | Death => Who::Myself,
        }
    }
}
