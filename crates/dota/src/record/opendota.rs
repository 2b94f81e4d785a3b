//! The keys of an OpenDota record that are read. It has hundreds more, and `null` for what it lacks.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Record {
    /// In seconds.
    pub duration: f64,
    pub patch: Option<u32>,
    pub game_mode: Option<u32>,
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
    /// The second of each entry of `xp_t` and `gold_t`. Without it, they are one a minute from 0.
    times: Option<Vec<f64>>,
    /// The experience so far.
    pub xp_t: Option<Vec<f64>>,
    /// The gold earned so far, whatever became of it.
    pub gold_t: Option<Vec<f64>>,
    pub purchase_log: Option<Vec<Purchase>>,
    /// What was consumed, bought or not, and stacks that were earned.
    pub permanent_buffs: Option<Vec<Buff>>,
    pub neutral_item_history: Option<Vec<Crafted>>,
    /// Lone Druid's bear.
    pub additional_units: Option<Vec<Unit>>,
}

#[derive(Deserialize)]
pub(super) struct Buff {
    permanent_buff: Option<u32>,
    /// In seconds.
    grant_time: Option<f64>,
}

/// The neutral items from this second on, by id.
#[derive(Deserialize)]
pub(super) struct Crafted {
    pub time: Option<f64>,
    pub item_neutral: Option<String>,
    pub item_neutral_enhancement: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Unit {
    item_0: Option<u32>,
    item_1: Option<u32>,
    item_2: Option<u32>,
    item_3: Option<u32>,
    item_4: Option<u32>,
    item_5: Option<u32>,
}

/// Parts are listed as well as what they were built into. Sales are not listed.
#[derive(Deserialize)]
pub(super) struct Purchase {
    /// In seconds, and negative before the horn.
    pub time: f64,
    pub key: String,
}

pub(super) const MOON_SHARD: &str = "moon_shard";
/// The `game_mode`s that play by other rules.
pub(super) const ABILITY_DRAFT: u32 = 18;
pub(super) const TURBO: u32 = 23;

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

    /// What the hero's other units hold.
    pub(super) fn units_items(&self) -> impl Iterator<Item = u32> {
        let slots = |it: &Unit| [it.item_0, it.item_1, it.item_2, it.item_3, it.item_4, it.item_5];
        filled(self.additional_units.iter().flatten().flat_map(slots))
    }

    /// The ids of the items that were consumed, each with its second if that is known.
    pub(super) fn consumed(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        let kinds = [
            ("ultimate_scepter_2", self.aghanims_scepter, 2),
            ("aghanims_shard", self.aghanims_shard, 12),
            (MOON_SHARD, self.moonshard, 1),
        ];
        kinds.into_iter().filter_map(|(id, flag, number)| {
            let mut buffs = self.permanent_buffs.iter().flatten();
            let buff = buffs.find(|buff| buff.permanent_buff == Some(number));
            (flag == Some(1) || buff.is_some()).then(|| (id, buff.and_then(|buff| buff.grant_time)))
        })
    }

    /// The value of a series that grows from 0 at the horn, unless it ends before that second.
    pub(super) fn at_second(&self, series: Option<&[f64]>, second: f64) -> Option<f64> {
        let mut before = (0.0, 0.0);
        for (at, &value) in series?.iter().enumerate() {
            let time =
                self.times.as_ref().map_or(Some(60.0 * at as f64), |it| it.get(at).copied())?;
            if time == second {
                return Some(value);
            } else if time > second {
                return Some(
                    before.1 + (value - before.1) * (second - before.0) / (time - before.0),
                );
            }
            before = (time, value);
        }
        None
    }
}

fn filled(slots: impl Iterator<Item = Option<u32>>) -> impl Iterator<Item = u32> {
    slots.flatten().filter(|&number| number != 0)
}
