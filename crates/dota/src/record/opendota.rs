//! The keys of an OpenDota record that are read. It has hundreds more, and `null` for what it lacks.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Record {
    /// In seconds.
    pub duration: f64,
    pub patch: Option<u32>,
    pub players: Vec<Player>,
}

/// Items and abilities are given by number, and item 0 is an empty slot.
#[derive(Deserialize)]
pub(super) struct Player {
    player_slot: u8,
    pub hero_id: u32,
    pub level: i64,
    item_0: u32,
    item_1: u32,
    item_2: u32,
    item_3: u32,
    item_4: u32,
    item_5: u32,
    backpack_0: Option<u32>,
    backpack_1: Option<u32>,
    backpack_2: Option<u32>,
    item_neutral: Option<u32>,
    item_neutral2: Option<u32>,
    /// 1 only if it was consumed. One that is held is in a slot.
    aghanims_scepter: Option<u8>,
    aghanims_shard: Option<u8>,
    moonshard: Option<u8>,
    /// It includes `gold`.
    pub net_worth: Option<f64>,
    /// What was not spent.
    pub gold: Option<f64>,
    pub gold_per_min: Option<f64>,
    /// Skills and talents in the order of learning. Talents cost no skill point, so a place in the
    /// list is not a level.
    pub ability_upgrades_arr: Option<Vec<u32>>,
    /// By minute, the experience so far.
    pub xp_t: Option<Vec<f64>>,
    /// By minute, the gold earned so far, whatever became of it.
    pub gold_t: Option<Vec<f64>>,
    pub purchase_log: Option<Vec<Purchase>>,
}

/// Parts are listed as well as what they were built into. Sales are not listed.
#[derive(Deserialize)]
pub(super) struct Purchase {
    /// In seconds, and negative before the horn.
    pub time: f64,
    pub key: String,
}

pub(super) const MOON_SHARD: &str = "moon_shard";

impl Player {
    pub(super) fn is_radiant(&self) -> bool {
        const FIRST_DIRE_SLOT: u8 = 128;
        self.player_slot < FIRST_DIRE_SLOT
    }

    /// What is in the six slots and the two neutral ones.
    pub(super) fn held(&self) -> impl Iterator<Item = u32> {
        let slots = [self.item_0, self.item_1, self.item_2, self.item_3, self.item_4, self.item_5];
        filled(slots.map(Some).into_iter().chain([self.item_neutral, self.item_neutral2]))
    }

    pub(super) fn backpack(&self) -> impl Iterator<Item = u32> {
        filled([self.backpack_0, self.backpack_1, self.backpack_2].into_iter())
    }

    /// The ids of the items that were consumed.
    pub(super) fn consumed(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            (self.aghanims_scepter, "ultimate_scepter_2"),
            (self.aghanims_shard, "aghanims_shard"),
            (self.moonshard, MOON_SHARD),
        ];
        flags.into_iter().filter(|(flag, _)| *flag == Some(1)).map(|(_, id)| id)
    }
}

fn filled(slots: impl Iterator<Item = Option<u32>>) -> impl Iterator<Item = u32> {
    slots.flatten().filter(|&number| number != 0)
}
