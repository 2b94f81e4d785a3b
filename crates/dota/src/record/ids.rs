//! `data/dota-ids.json`: what the numbers in a match record stand for.

use std::collections::BTreeMap;

use oddsmith_core::Phrase;
use serde::Deserialize;

use crate::data::Game;

pub(crate) const FILE: &str = "dota-ids.json";

#[derive(Deserialize)]
pub(super) struct Ids {
    patches: BTreeMap<u32, String>,
    /// The experience that each level takes.
    experience: Vec<f64>,
    /// The shop's items that are used up soon after they are bought.
    pub consumables: Vec<String>,
    pub heroes: BTreeMap<u32, String>,
    /// Those that can be learned, talents included.
    pub abilities: BTreeMap<u32, String>,
    /// The id and the name of every item, whether it can be bought or not.
    pub items: BTreeMap<u32, (String, String)>,
}

impl Ids {
    pub(super) fn level(&self, experience: f64) -> u32 {
        self.experience.iter().filter(|&&needed| needed <= experience).count().max(1) as u32
    }

    /// The index in the game's list.
    pub(super) fn item(&self, number: u32, game: &Game) -> Option<usize> {
        game.item(&self.items.get(&number)?.0)
    }

    pub(super) fn item_name(&self, number: u32) -> String {
        self.items.get(&number).map_or_else(|| format!("#{number}"), |(_, name)| name.clone())
    }

    /// A record's patch has no letter, so 7.42 agrees with 7.42a.
    pub(super) fn patch_note(&self, patch: u32, game: &Game) -> Option<Phrase> {
        let note = match self.patches.get(&patch) {
            Some(played) if game.patch.starts_with(played) => return None,
            Some(played) => Phrase::new("dota.match.older_patch").with("played", played.as_str()),
            None => Phrase::new("dota.match.newer_patch"),
        };
        Some(note.with("patch", game.patch.as_str()))
    }
}
