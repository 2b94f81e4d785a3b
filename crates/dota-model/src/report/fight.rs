//! What a report holds for the goal `fight`. Heroes, abilities and items are named by their ids.

use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};

/// How one build fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// What the score is made of.
    pub points: Points,
    /// What each item did, in the order of the build's `holdings`.
    pub items: Vec<ItemEffect>,
    /// For each enemy in turn, those that the hero opens and those in which the hero is caught.
    pub scenes: Vec<Scene>,
}

/// The parts of a score, which add up to it. A hundred points are worth one hero's full health.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Points {
    /// The enemies' health that the hero took, or that allies took while the hero held them.
    pub damage: f64,
    /// The damage that enemies did not deal to allies, being dead, disabled or busy with the hero.
    pub control: f64,
    /// What heals, saves and auras did for allies.
    pub support: f64,
    /// What is left of the hero's own life.
    pub survival: f64,
}

/// What changed most when a build was played without one of its items.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemEffect {
    /// The item.
    pub id: String,
    /// Such as "4.1 s less disabled", as a mean of the scenes.
    pub text: Phrase,
}

/// One play of the fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The enemy whom the hero meets first.
    pub enemy: String,
    /// Who strikes first.
    pub opening: Side,
    /// How far apart the two start.
    pub distance: f64,
    /// When the hero dies.
    pub hero_dies_at: Option<f64>,
    /// When that first enemy dies.
    pub enemy_dies_at: Option<f64>,
    /// When the hero gets away.
    pub hero_escapes_at: Option<f64>,
    /// The enemies who die.
    pub kills: u8,
    /// The scene's score. The build's is the mean of its scenes'.
    pub score: f64,
    /// What happened, in order.
    pub timeline: Vec<Event>,
    /// Points to join with straight lines: the second, the hero's share of full health, and that of
    /// the enemy whom the hero is fighting.
    pub health: Vec<[f64; 3]>,
}

/// The hero, or the enemy whom the hero is fighting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Hero,
    Enemy,
}

/// Something that happened in a scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The second.
    pub at: f64,
    /// What it was.
    pub kind: EventKind,
    /// Whose side did it or, for a `status`, bears it.
    pub side: Side,
    /// The hero who did it, which may be one of the other enemies.
    pub by: String,
    /// The ability or item.
    pub source: Option<String>,
    /// For a `status`, which.
    pub status: Option<Status>,
    /// For a `status`, how long it lasted.
    pub seconds: Option<f64>,
}

/// A kind of event. Its phrase is `dota.fight.event.<key>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// An ability or an item is used.
    Cast,
    /// It is used on an ally.
    Aid,
    /// A control or a state begins.
    Status,
    /// A spell is blocked.
    Blocked,
    /// A channel is cut short.
    Interrupted,
    /// The next enemy steps in.
    Enters,
    /// A hero dies.
    Dies,
    /// A hero comes back to life.
    Revives,
    /// The hero gets away.
    Escapes,
}

/// A control, or a state that protects. Its phrase is `dota.fight.status.<key>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    Stun,
    Hex,
    Taunt,
    Fear,
    Root,
    Silence,
    Mute,
    Disarm,
    Break,
    Banish,
    Immune,
    Invulnerable,
    Hidden,
    Invisible,
    Ethereal,
    Undying,
    Reflect,
    SpellBlock,
}

impl Status {
    /// Whether an enemy inflicts it.
    pub fn is_control(self) -> bool {
        self as u8 <= Self::Banish as u8
    }
}
