//! Fights played with real dice: the encounter, the duel's replay, and any duel that the exact
//! method cannot hold.
//!
//! A [`Setup`] works out once all that no roll can change. A [`Fight`] holds what rolls do change,
//! in flat lists that every fight reuses, so playing one allocates nothing unless it keeps a
//! [`Transcript`].

mod attack;
mod conditions;
mod damage;
mod fight;
mod lineup;
mod odds;
mod order;
mod policy;
mod power;
mod profile;
mod rest;
mod roller;
mod setup;
mod spells;
mod state;
mod transcript;
mod turn;

pub(crate) use self::{
    fight::{Ending, Fight},
    order::{Order, Turns},
    setup::{Group, Setup, Terms},
    state::{Combatant, Fate, Life},
    transcript::{Log, Transcript},
};
pub use self::{lineup::Targeting, setup::SurpriseRule};
