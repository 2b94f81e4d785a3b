//! One hero at one moment of a match.

use std::collections::BTreeMap;

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    ids::Ids,
    inventory::Log,
    opendota::{MOON_SHARD, Player},
    skills,
};
use crate::{
    Acquired, ItemKind,
    data::{Game, Hero, Item},
    limits::{MAX_GOLD, MAX_GPM, MAX_LEVEL, MAX_LIST, MAX_MINUTE, MAX_PURCHASES},
    summary::names,
};

/// The longest purchase log. A long match has some two hundred purchases a player.
const MAX_LOG: usize = 1_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Snapshot {
    level: u32,
    /// Without it, the record does not say.
    learned: Option<Learned>,
    /// Those of the shop, held or consumed.
    items: Vec<String>,
    artifact: Option<String>,
    enchantment: Option<String>,
    /// Those of the `items` that were not bought, such as a Tormentor's Shard.
    gifts: Vec<String>,
    ate_moon_shard: bool,
    /// What was spent on items.
    gold: f64,
    gpm: f64,
    /// The names of the held items that cannot be counted.
    pub left_out: Vec<String>,
    /// What this hero's own player is told.
    pub notes: Vec<Phrase>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Learned {
    skills: BTreeMap<String, u8>,
    talents: Vec<String>,
    attribute_bonus: u8,
}

impl Snapshot {
    /// The hero as one of a scenario's `enemies` or `allies`.
    pub(super) fn entry(&self, hero: &str) -> Value {
        let mut entry = self.trained(hero);
        entry["items"] = self.all_items();
        entry
    }

    /// The scenario in which this is the user's hero. Every build has the same neutral items and
    /// gifts, so that only the purchases are compared.
    pub(super) fn scenario(&self, hero: &str) -> Value {
        let mut scenario = self.trained(hero);
        scenario["calc"] = "dota".into();
        scenario["goal"] = json!({"plan": 1});
        scenario["gold"] = self.gold.into();
        scenario["gpm"] = self.gpm.into();
        scenario["mine"] = self.all_items();
        scenario["search"] = json!({});
        if !self.gifts.is_empty() {
            scenario["search"]["owned"] = self.gifts.clone().into();
        }
        for (key, id) in [("artifact", &self.artifact), ("enchantment", &self.enchantment)] {
            if let Some(id) = id {
                scenario[key] = id.as_str().into();
            }
        }
        if self.ate_moon_shard {
            scenario["switches"] = json!({MOON_SHARD: "consumed"});
        }
        scenario
    }

    fn trained(&self, hero: &str) -> Value {
        let mut object = self.learned.as_ref().map_or_else(|| json!({}), |learned| json!(learned));
        object["hero"] = hero.into();
        object["level"] = self.level.into();
        object
    }

    fn all_items(&self) -> Value {
        self.items.iter().chain(&self.artifact).chain(&self.enchantment).cloned().collect()
    }
}

/// Reads one player of a record.
pub(super) struct Reader<'a> {
    pub hero: &'a Hero,
    player: &'a Player,
    /// There is none until OpenDota has parsed the replay.
    log: Option<Log<'a>>,
    /// What the hero's other units held in the end.
    units_items: Vec<usize>,
    game: &'a Game,
    ids: &'a Ids,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        field: &Field,
        player: &'a Player,
        game: &'a Game,
        ids: &'a Ids,
    ) -> Result<Self, Refusal> {
        let id = ids.heroes.get(&player.hero_id);
        let hero = game.heroes.iter().find(|hero| Some(&hero.id) == id).ok_or_else(|| {
            let reason = Phrase::new("dota.match.unknown_hero").with("patch", game.patch.as_str());
            field.at("hero_id").refuse(reason.with("number", player.hero_id.to_string()))
        })?;
        let upgrades = player.ability_upgrades_arr.as_deref().unwrap_or_default();
        field.at("ability_upgrades_arr").list(upgrades, MAX_LIST, |_, _| Ok(()))?;
        let log = player.purchase_log.as_deref().unwrap_or_default();
        field.at("purchase_log").list(log, MAX_LOG, |_, _| Ok(()))?;
        let crafted = player.neutral_item_history.as_deref().unwrap_or_default();
        field.at("neutral_item_history").list(crafted, MAX_LIST, |_, _| Ok(()))?;
        let units = player.additional_units.as_deref().unwrap_or_default();
        field.at("additional_units").list(units, MAX_LIST, |_, _| Ok(()))?;
        let units_items: Vec<_> =
            player.units_items().filter_map(|it| ids.item(it, game)).collect();
        let log = player.purchase_log.as_ref().map(|log| Log::new(log, &units_items, game, ids));
        Ok(Self { hero, player, log, units_items, game, ids })
    }

    /// What the player bought: by the log, or else what was held in the end.
    pub(super) fn purchases(&self, at_end: &Snapshot) -> Vec<Acquired> {
        let Some(log) = &self.log else {
            let undated = |item: &String| Acquired { item: item.clone(), minute: None };
            return at_end.items.iter().map(undated).collect();
        };
        let dated = log.notable().map(|bought| Acquired {
            item: self.game.items[bought.item].id.clone(),
            // It is rounded up, so that it is never by a minute that it came after.
            minute: Some((libm::ceil(bought.second / 6.0) / 10.0).clamp(0.0, MAX_MINUTE)),
        });
        dated.take(MAX_PURCHASES).collect()
    }

    /// What the player consumed by this second, and did not buy.
    fn gifts(&self, second: f64) -> Vec<usize> {
        let given = self.player.consumed().filter(|(_, time)| time.unwrap_or(f64::MAX) <= second);
        // A Blessing is bought as a Scepter and a recipe, which is not logged as an item.
        let is_gift = |log: &Log, item: usize| {
            let it = &self.game.items[item];
            it.is_always_consumed()
                && !log.has(item)
                && !self.game.parts(item).any(|part| log.has(part[0]))
        };
        let given = given.filter_map(|(id, _)| self.game.item(id));
        given.filter(|&item| self.log.as_ref().is_some_and(|log| is_gift(log, item))).collect()
    }

    fn ids_of(&self, items: &[usize]) -> Vec<String> {
        items.iter().map(|&item| self.game.items[item].id.clone()).collect()
    }

    pub(super) fn at_end(&self, field: &Field, minute: u32) -> Result<Snapshot, Refusal> {
        let player = self.player;
        let amount = |key: &str, value: Option<f64>, most: f64| {
            field.at(key).number(value.unwrap_or(0.0), 0.0..=most)
        };
        let mut snapshot = self.at_level(field.at("level").whole(player.level, 1..=MAX_LEVEL)?);
        self.hold_items(&mut snapshot, minute);
        let unspent = amount("gold", player.gold, MAX_GOLD)?;
        let spent = amount("net_worth", player.net_worth, MAX_GOLD)? - unspent;
        let units_gold = self.cost(&self.ids_of(&self.units_items));
        snapshot.gold = (spent - units_gold).max(self.cost(&snapshot.items));
        snapshot.gifts = self.ids_of(&self.gifts(f64::MAX));
        snapshot.gpm = amount("gold_per_min", player.gold_per_min, MAX_GOLD)?.min(MAX_GPM);

        let gold = Phrase::new("dota.match.gold").with("gold", snapshot.gold);
        snapshot.notes.push(gold.with("unspent", unspent));
        let backpack = player.backpack().map(|number| self.ids.item_name(number)).collect();
        let lists =
            [("dota.match.left_out", snapshot.left_out.clone()), ("dota.match.backpack", backpack)];
        for (code, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            snapshot.notes.push(Phrase::new(code).with("items", names));
        }
        snapshot.notes.extend(self.log.is_none().then(|| Phrase::new("dota.match.not_parsed")));
        Ok(snapshot)
    }

    /// Nothing, if the record does not go by the minute, or not this far.
    pub(super) fn at_minute(&self, minute: u32) -> Option<Snapshot> {
        let (log, second) = (self.log.as_ref()?, 60.0 * f64::from(minute));
        let by_now = |series: &Option<Vec<f64>>| self.player.at_second(series.as_deref(), second);
        let mut snapshot = self.at_level(self.ids.level(by_now(&self.player.xp_t)?));
        let gifts = self.gifts(second);
        snapshot.items = self.ids_of(&log.held_at(second, &gifts));
        snapshot.gifts = self.ids_of(&gifts);
        let is_eaten = |(id, time): (&str, Option<f64>)| {
            id == MOON_SHARD && time.is_some_and(|it| it <= second)
        };
        snapshot.ate_moon_shard = self.player.consumed().any(is_eaten);
        let history = self.player.neutral_item_history.iter().flatten();
        for crafted in history.filter(|it| it.time.is_some_and(|time| time <= second)) {
            let ids = [&crafted.item_neutral, &crafted.item_neutral_enhancement];
            let [artifact, enchantment] = ids.map(|id| id.as_deref().filter(|id| !id.is_empty()));
            let open = |id: &str, kind| {
                let item = self.game.item(id.trim_start_matches("item_"));
                let item = item.and_then(|item| self.open(item, minute));
                item.filter(|item| item.kind == kind).map(|item| item.id.clone())
            };
            if let Some(id) = artifact {
                snapshot.artifact = open(id, ItemKind::Artifact);
            }
            if let Some(id) = enchantment {
                snapshot.enchantment = open(id, ItemKind::Enchantment);
            }
        }
        snapshot.gold = self.cost(&snapshot.items);
        let earned = by_now(&self.player.gold_t).unwrap_or(0.0);
        snapshot.gpm = (earned / f64::from(minute.max(1))).round().clamp(0.0, MAX_GPM);
        snapshot.notes.push(Phrase::new("dota.match.from_log").with("gold", snapshot.gold));
        Some(snapshot)
    }

    fn at_level(&self, level: u32) -> Snapshot {
        let mut snapshot = Snapshot { level, ..Snapshot::default() };
        if !self.units_items.is_empty() {
            let items = names(self.game, &self.ids_of(&self.units_items));
            snapshot.notes.push(Phrase::new("dota.match.bear").with("items", items));
        }
        let Some(numbers) = self.player.ability_upgrades_arr.as_ref().filter(|it| !it.is_empty())
        else {
            snapshot.notes.push(Phrase::new("dota.match.no_skills"));
            return snapshot;
        };
        let ids = numbers.iter().filter_map(|number| self.ids.abilities.get(number));
        let known = ids.map(String::as_str).filter(|id| skills::is_known(self.hero, id));
        let unknown = numbers.len() - known.clone().count();
        if unknown > 0 {
            snapshot.notes.push(Phrase::new("dota.match.unknown_skills").with("count", unknown));
        }
        let training = skills::learned(self.hero, level, known);
        snapshot.learned = Some(Learned {
            skills: training.skills(self.hero),
            talents: training.talent_ids(self.hero),
            attribute_bonus: training.attribute_bonus,
        });
        snapshot
    }

    /// On another patch a neutral item may have been open to other heroes, or sooner.
    fn open(&self, item: usize, minute: u32) -> Option<&'a Item> {
        Some(&self.game.items[item]).filter(|item| {
            item.kind == ItemKind::Shop
                || item.open_rank(self.hero.primary, minute.into()).is_some()
        })
    }

    fn hold_items(&self, snapshot: &mut Snapshot, minute: u32) {
        for number in self.player.held() {
            let item = self.ids.item(number, self.game).and_then(|item| self.open(item, minute));
            match item.map(|item| (item.kind, item.id.clone())) {
                Some((ItemKind::Shop, id)) => snapshot.items.push(id),
                Some((ItemKind::Artifact, id)) => snapshot.artifact = Some(id),
                Some((ItemKind::Enchantment, id)) => snapshot.enchantment = Some(id),
                _ => snapshot.left_out.push(self.ids.item_name(number)),
            }
        }
        for (id, _) in self.player.consumed() {
            snapshot.ate_moon_shard |= id == MOON_SHARD;
            snapshot.items.push(id.to_owned());
        }
    }

    fn cost(&self, ids: &[String]) -> f64 {
        let items = ids.iter().filter_map(|id| self.game.item(id));
        items.map(|item| f64::from(self.game.items[item].cost)).sum()
    }
}
