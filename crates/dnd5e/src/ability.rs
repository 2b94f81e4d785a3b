//! Abilities as data. A spell, a feat, a class feature and a monster's trait are each a [`Record`]:
//! a trigger, requirements, a cost, targets and effects.
//!
//! These are the records as they are written, in `data/` or in a scenario. `combat` checks and
//! compiles them, and knows none by name.

mod effect;
mod formula;
pub mod grammar;
mod idle;
pub(crate) mod library;
mod requirement;
pub(crate) mod sentence;

use serde::{Deserialize, Deserializer};
use strum::EnumCount;

pub(crate) use self::{
    effect::{Counter, Cure, Drain, Effect, End, Lasting, Modifier, Moment, Of, Save},
    formula::{Variables, expand},
    idle::{Setting, always_holds, without_idle},
    requirement::Requirement,
};

/// One ability.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Record {
    pub(crate) name: Option<String>,
    /// What `like` and `under` call it.
    pub(crate) id: Option<Key>,
    /// An earlier ability or action that this is another way to use. It costs what both cost.
    pub(crate) like: Option<Key>,
    pub(crate) trigger: Trigger,
    #[serde(rename = "if")]
    pub(crate) requires: Vec<Requirement>,
    pub(crate) cost: Cost,
    pub(crate) targets: Option<Targets>,
    /// In feet. Up to 10, it reaches only whom a melee attack would.
    pub(crate) range: Option<i64>,
    /// How many times it picks its targets and takes effect, as darts do.
    pub(crate) times: Option<i64>,
    /// Which of the `attacks` it stands in for; the weakest by default.
    pub(crate) replaces: Option<i64>,
    pub(crate) effects: Vec<Effect>,
    /// What holds all the time, for the trigger `always`.
    pub(crate) modifiers: Vec<Modifier>,
    /// The level of the spell that it is.
    pub(crate) level: Option<i64>,
    pub(crate) magical: bool,
    pub(crate) concentration: bool,
    /// The trigger on which it can be used again for free, for a minute.
    pub(crate) again: Option<Trigger>,
    /// A word by which others' requirements know it.
    pub(crate) tag: Option<Key>,
}

/// When an ability can be used. The first six are the creature's choice, and the rest are events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trigger {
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
pub(crate) struct Cost {
    /// The size of its pool.
    pub(crate) uses: Option<i64>,
    pub(crate) per: Period,
    /// How many of a day's uses a short rest gives back.
    pub(crate) regains: Option<i64>,
    pub(crate) once_a_turn: bool,
    /// Once used, it comes back when a d6 at the start of a turn shows this or more.
    pub(crate) recharge: Option<i64>,
    /// Abilities that name one pool share its uses, or its recharge.
    pub(crate) pool: Option<Key>,
    /// How much of the pool it takes; 1 by default.
    pub(crate) amount: Option<i64>,
    /// The lowest level of spell slot that pays for it.
    pub(crate) slot: Option<i64>,
    /// The level past which a slot adds nothing.
    pub(crate) up_to: Option<i64>,
    pub(crate) reaction: bool,
    pub(crate) bonus_action: bool,
    /// Legendary actions; 1 by default.
    pub(crate) legendary: Option<i64>,
    /// How many attacks it replaces; 1 by default.
    pub(crate) attacks: Option<i64>,
}

/// What refills a pool.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Period {
    #[default]
    Day,
    ShortRest,
    /// The start of the creature's own turn.
    Turn,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Targets {
    pub(crate) who: Who,
    pub(crate) count: Option<i64>,
    /// Dice that must cover the hit points of those who are caught, from the weakest.
    pub(crate) hit_points: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Who {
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
pub(crate) struct Key(u64);

impl Key {
    pub(crate) fn new(word: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(word.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(given)?))
    }
}

impl Trigger {
    /// Whom an ability falls on, unless it names its targets.
    pub(crate) fn usual_target(self) -> Who {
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
