//! The question, as it is written. Percentages are as the game prints them.

mod fight;

use std::collections::BTreeMap;

pub use fight::Player;
use oddsmith_core::{field::Field, reader};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Buff, Crit, Fight, Figure, Rules};

/// A hero at one moment of a match, and either a `search` for items or the `items` to evaluate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The patch that the scenario was made in. The report has a notice if the data is of another.
    pub patch: Option<String>,
    /// Which formulas make the sheet.
    pub rules: Rules,
    /// The hero's id.
    pub hero: String,
    /// For the goals `plan` and `fight`, 1 to 5. Left out, it is the hero's likeliest.
    pub position: Option<i64>,
    /// 1 to 30. Left out, it is 1, or under the goal `plan` the usual one for the minute.
    pub level: Option<i64>,
    /// The rank of each learned ability. Left out, it is a usual build for the level.
    pub skills: Option<BTreeMap<String, i64>>,
    /// The ids of the talents taken. Left out, they are the usual ones for the level.
    pub talents: Option<Vec<String>>,
    /// Points in +2 to all attributes. Left out, it is 0, or the spare points of the usual build.
    pub attribute_bonus: Option<i64>,
    /// By ability or item, the stacks earned, or 1 where a condition holds.
    pub stacks: BTreeMap<String, i64>,
    /// Abilities that the hero has but does not use in this fight.
    pub unused: Vec<String>,
    /// Figures that replace the hero's own.
    pub base: BaseFigures,
    /// Buffs and debuffs on the hero.
    pub effects: Vec<Buff>,
    /// The minute of the match, which sets the gold and the neutral tiers. Left out, it is 0, or
    /// under the goals `plan` and `fight` the usual one for the level or the gold.
    pub minute: Option<f64>,
    /// Gold per minute. Left out, it is 0, or under the goal `plan` the position's usual income.
    pub gpm: Option<f64>,
    /// Left out, it is 600 + `gpm` × `minute`.
    pub gold: Option<f64>,
    /// In a match: the items held, the backpack's too, which may be kept, built into others or sold.
    pub inventory: Option<Vec<String>>,
    /// In a match: the gold that is not spent yet.
    pub gold_in_hand: Option<f64>,
    /// The length of the fight.
    pub seconds: f64,
    /// The percent of the fight that the hero spends attacking. Left out, it is the hero's usual.
    pub uptime: Option<f64>,
    /// Whom the hero fights.
    pub enemy: Enemy,
    /// For the goals `plan` and `fight`: one to five enemies. Left out, a mixed line-up stands in.
    pub enemies: Option<Vec<Player>>,
    /// For the goals `plan` and `fight`: up to four allies.
    pub allies: Vec<Player>,
    /// For the goals `plan` and `fight`: how it is played.
    pub fight: Fight,
    /// Left out, it is `damage` alone.
    pub goal: Option<Goal>,
    /// The limits of the search.
    pub search: Option<Limits>,
    /// One inventory to evaluate in place of a search, whatever it costs.
    pub items: Option<Vec<String>>,
    /// The neutral artifact that the player holds.
    pub artifact: Option<String>,
    /// The enchantment that the player holds.
    pub enchantment: Option<String>,
    /// By item, a side of its switch. Switches that are left out are set to the best side.
    pub switches: BTreeMap<String, String>,
    /// An inventory, neutrals included, to evaluate beside the best.
    pub mine: Option<Vec<String>>,
    /// For the goal `plan`: what the player bought in this match, to review beside the plan.
    pub purchases: Vec<Acquired>,
    /// Whether to find the best score for other amounts of gold.
    pub curve: bool,
    /// Whether to find the best build after 1, 3 and 5 more minutes of income.
    pub saving: bool,
    /// Whether to find an order in which to buy the best build.
    pub order: bool,
    /// Whether to leave the `sheet`, `holdings`, `working` and `notes` of the runners-up empty, under
    /// the measures. Describing them takes as long as many a search.
    pub brief: bool,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            patch: None,
            rules: Rules::Current,
            hero: "phantom_assassin".to_owned(),
            position: None,
            level: None,
            skills: None,
            talents: None,
            attribute_bonus: None,
            stacks: BTreeMap::new(),
            unused: Vec::new(),
            base: BaseFigures::default(),
            effects: Vec::new(),
            minute: None,
            gpm: None,
            gold: None,
            inventory: None,
            gold_in_hand: None,
            seconds: 10.0,
            uptime: None,
            enemy: Enemy::default(),
            enemies: None,
            allies: Vec::new(),
            fight: Fight::default(),
            goal: None,
            search: None,
            items: None,
            artifact: None,
            enchantment: None,
            switches: BTreeMap::new(),
            mine: None,
            purchases: Vec::new(),
            curve: false,
            saving: false,
            order: false,
            brief: false,
        }
    }
}

impl Scenario {
    pub(crate) fn is_plan(&self) -> bool {
        self.goal.is_some_and(|goal| goal.plan > 0.0)
    }

    /// Whether its goal has a fight played.
    pub(crate) fn is_played(&self) -> bool {
        self.is_plan() || self.goal.is_some_and(|goal| goal.fight > 0.0)
    }

    /// Whether it asks for a plan before the match has begun.
    pub(crate) fn is_draft(&self) -> bool {
        let has_gold = self.gold.or(self.gold_in_hand).is_some();
        let has_items = self.inventory.is_some() || self.items.is_some();
        self.is_plan() && !has_gold && !has_items && self.minute.is_none_or(|minute| minute == 0.0)
    }
}

/// Whether the goal of a document that is not yet read has a fight played.
pub(crate) fn is_played(document: &Value) -> bool {
    let weight = |goal| reader::part::<f64>(Field::root(), &document["goal"][goal]);
    ["fight", "plan"].into_iter().any(|goal| weight(goal).is_ok_and(|weight| weight > 0.0))
}

/// One of a player's purchases.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Acquired {
    /// The item's id.
    pub item: String,
    /// When it was finished, if that is known.
    pub minute: Option<f64>,
}

/// The weight of each measure in the score, which is their weighted geometric mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// Physical damage per second.
    pub physical: f64,
    /// Magical and pure damage per second.
    pub magic: f64,
    /// Their sum.
    pub damage: f64,
    /// The raw damage that the hero absorbs.
    pub survival: f64,
    /// What the hero does for the team in a played fight. It mixes with no other measure.
    pub fight: f64,
    /// What players buy, adapted to the enemies by the played fight. It mixes with no other either.
    pub plan: f64,
}

/// What the search may buy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The most items that take a slot, up to 6.
    pub slots: i64,
    /// The most copies of any one item.
    pub max_copies: i64,
    /// The most copies by item, in place of `max_copies`.
    pub copies: BTreeMap<String, i64>,
    /// Items that every build holds and pays for.
    pub owned: Vec<String>,
    /// In a match: held items that may be built into others, but not sold.
    pub keep: Vec<String>,
    /// Items, neutral ones too, that are left out. By default, Divine Rapier and the consumables.
    pub banned: Option<Vec<String>>,
    /// All that may be bought. If it names artifacts or enchantments, it limits those too.
    pub pool: Option<Vec<String>>,
    /// Whether to choose a neutral artifact and an enchantment.
    pub neutrals: bool,
    /// The least that figures of the sheet may be.
    pub min: BTreeMap<Figure, f64>,
    /// In a match, for the goals `plan` and `fight`: the minutes of income to look ahead.
    pub horizon: f64,
    /// Gold that stays in hand, as for a buyback.
    pub reserve: f64,
    /// In a match, for the goal `fight`: whether any held item may be sold, and at any time.
    pub sell: bool,
    /// How many builds to list.
    pub top: i64,
    /// Whether to choose the ranks and talents too.
    pub skills: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            slots: 6,
            max_copies: 1,
            copies: BTreeMap::new(),
            owned: Vec::new(),
            keep: Vec::new(),
            banned: None,
            pool: None,
            neutrals: false,
            min: BTreeMap::new(),
            horizon: 0.0,
            reserve: 0.0,
            sell: false,
            top: 10,
            skills: false,
        }
    }
}

/// The enemy hero. A figure that is left out comes from the sheet of `hero`, or without one is
/// that of a typical enemy at the minute.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Enemy {
    /// A hero to take the figures from.
    pub hero: Option<String>,
    /// That hero's level; by default the same as ours.
    pub level: Option<i64>,
    /// That hero's skills; by default the usual ones.
    pub skills: Option<BTreeMap<String, i64>>,
    /// That hero's talents; by default the usual ones.
    pub talents: Option<Vec<String>>,
    /// That hero's points in attributes.
    pub attribute_bonus: Option<i64>,
    /// That hero's items.
    pub items: Vec<String>,
    /// Its armour.
    pub armor: Option<f64>,
    /// In percent.
    pub magic_resistance: Option<f64>,
    /// 0 by default.
    pub evasion: Option<f64>,
    /// The percent of the enemy's damage that is physical; 60 by default.
    pub physical_share: Option<f64>,
    /// The damage of its attack.
    pub attack_damage: Option<f64>,
    /// The seconds between the enemy's attacks.
    pub attack_time: Option<f64>,
    /// Its maximum health.
    pub health: Option<f64>,
    /// Its maximum mana.
    pub mana: Option<f64>,
    /// The length of the enemy's debuff; 2 by default.
    pub debuff_seconds: Option<f64>,
    /// The enemy's critical strike, which lowers physical effective health.
    pub crit: Option<Crit>,
}

/// A hero's figures at level 1, before attributes add to them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the base of the figure of that name")]
pub struct BaseFigures {
    pub strength: Option<f64>,
    pub agility: Option<f64>,
    pub intelligence: Option<f64>,
    pub health: Option<f64>,
    pub health_regen: Option<f64>,
    pub mana: Option<f64>,
    pub mana_regen: Option<f64>,
    pub armor: Option<f64>,
    pub magic_resistance: Option<f64>,
    /// The mean of the lowest and the highest roll.
    pub attack_damage: Option<f64>,
    pub attack_speed: Option<f64>,
    pub attack_time: Option<f64>,
    pub move_speed: Option<f64>,
    pub turn_rate: Option<f64>,
}
