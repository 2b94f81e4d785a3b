//! Fights played with real dice: the encounter, the duel's replay, and any duel that the exact
//! method cannot hold.
//!
//! `compile` turns a creature's [records](crate::ability) into lists of powers by trigger, and a
//! [`Setup`] works out once all that no roll can change. A [`Fight`] holds what rolls do change, in
//! flat lists that every fight reuses, so playing one allocates nothing unless it keeps a
//! [`Transcript`]. The fight knows triggers and effects, and no ability by name.

mod act;
mod attack;
mod compile;
mod damage;
mod effects;
mod ending;
mod fight;
mod holds;
mod lineup;
mod meddling;
mod movement;
mod odds;
mod order;
mod policy;
mod power;
mod profile;
mod rest;
mod roller;
mod saves;
mod setup;
mod state;
mod status;
mod targets;
mod transcript;
mod triggers;
mod turn;

pub(crate) use self::{
    compile::check,
    ending::Ending,
    fight::Fight,
    order::{Order, Turns},
    policy::REHEARSAL,
    setup::{Group, Setup, Terms},
    state::{Combatant, Fate, Life},
    transcript::{Log, Transcript},
};
pub use self::{
    lineup::Targeting,
    setup::{Ceiling, SurpriseRule},
};
