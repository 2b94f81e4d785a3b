//! A fighter's attacks and actions.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Ability, Condition, GreatWeapon, Mastery, OnSave, Roll, Takes, Until};

/// An attack roll and its damage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// What the working calls it.
    pub name: Option<String>,
    /// How many times a turn it is made.
    pub count: i64,
    /// The whole bonus to the roll, in place of ability and proficiency.
    pub to_hit: Option<i64>,
    /// A dice expression.
    pub damage: String,
    /// Overrides the fighter's `roll`.
    pub roll: Option<Roll>,
    /// The lowest natural roll that is a critical hit.
    pub crit_on: i64,
    /// Dice added to a critical hit and not doubled, as Brutal Critical.
    pub crit_dice: Option<String>,
    /// −5 to hit for +10 damage, as Great Weapon Master and Sharpshooter.
    pub power_attack: bool,
    /// Whether `power_attack` is only taken against a foe where it pays.
    pub only_if_better: bool,
    /// The weapon's mastery property.
    pub mastery: Option<Mastery>,
    /// Dice added to the roll: `1d4` for Bless, `-1d4` for Bane.
    pub to_hit_dice: Option<String>,
    /// The Great Weapon Fighting rule for this attack's own dice.
    pub great_weapon: Option<GreatWeapon>,
    /// Damage on a miss, as Graze.
    pub miss_damage: Option<String>,
    /// Further damage on a hit, behind a saving throw, as a venom.
    pub on_hit: Option<Action>,
    /// Passes every `nonmagical` defence.
    pub magical: bool,
    /// Passes a `nonmagical` defence that excepts silver.
    pub silvered: bool,
    /// Passes a `nonmagical` defence that excepts adamantine.
    pub adamantine: bool,
    /// Whether it is made from afar, and so reaches the back rank.
    pub ranged: bool,
    /// Whether it is made only if the turn's bonus action is free.
    pub bonus_action: bool,
    /// The ki points that each such attack costs.
    pub ki: i64,
    /// How many feet it reaches: 5 by default, or any distance if it is `ranged`.
    pub range: Option<i64>,
    /// Whether it is a cantrip, and so a spell and no weapon.
    pub cantrip: bool,
    /// What its target must be, as the requirements of an ability.
    #[serde(rename = "if")]
    pub requires: Vec<Value>,
    /// What else a hit does, as the effects of an ability.
    pub effects: Vec<Value>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            name: None,
            count: 1,
            to_hit: None,
            damage: "0".to_owned(),
            roll: None,
            crit_on: 20,
            crit_dice: None,
            power_attack: false,
            only_if_better: false,
            mastery: None,
            to_hit_dice: None,
            great_weapon: None,
            miss_damage: None,
            on_hit: None,
            magical: false,
            silvered: false,
            adamantine: false,
            ranged: false,
            bonus_action: false,
            ki: 0,
            range: None,
            cantrip: false,
            requires: Vec::new(),
            effects: Vec::new(),
        }
    }
}

/// Damage or a condition that forces a saving throw: a breath weapon, a spell, a venom.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// What the working calls it.
    pub name: Option<String>,
    /// A dice expression.
    pub damage: String,
    /// The ability that the target saves with.
    pub save: Ability,
    /// The total that a saving throw must meet.
    pub dc: i64,
    /// What a target that saves takes.
    pub on_save: OnSave,
    /// Whether Magic Resistance helps against it.
    pub magical: bool,
    /// Once used, it comes back when a d6 at the start of a turn shows this or more.
    pub recharge: Option<i64>,
    /// How many times it can be used in a fight; without a limit by default.
    pub uses: Option<i64>,
    /// Whether its uses come back after a short rest.
    pub short_rest: bool,
    /// How many foes it catches.
    pub targets: i64,
    /// What a target that fails suffers besides the damage.
    pub condition: Option<Condition>,
    /// How long that condition lasts.
    pub until: Until,
    /// Whether it takes hold without a first saving throw.
    pub automatic: bool,
    /// What using it spends.
    pub takes: Takes,
    /// How many legendary actions it costs, if it takes those.
    pub cost: i64,
    /// The ki points that it costs.
    pub ki: i64,
    /// What an ability that is `like` it calls it.
    pub id: Option<String>,
    /// How many feet it reaches; any distance by default.
    pub range: Option<i64>,
    /// Whether one who has made the save, or shaken the effect off, is immune to it.
    pub once: bool,
    /// What its targets must be, as the requirements of an ability.
    #[serde(rename = "if")]
    pub requires: Vec<Value>,
    /// What else a target that fails suffers, as the effects of an ability.
    pub effects: Vec<Value>,
}

impl Default for Action {
    fn default() -> Self {
        Self {
            name: None,
            damage: "0".to_owned(),
            save: Ability::Dex,
            dc: 10,
            on_save: OnSave::Half,
            magical: false,
            recharge: None,
            uses: None,
            short_rest: false,
            targets: 1,
            condition: None,
            until: Until::Save,
            automatic: false,
            takes: Takes::Action,
            cost: 1,
            ki: 0,
            id: None,
            range: None,
            once: false,
            requires: Vec::new(),
            effects: Vec::new(),
        }
    }
}

/// Extra damage that each hit spends one use of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rider {
    /// A label for the user's own use.
    pub name: Option<String>,
    /// A dice expression. Untyped, it takes the attack's first type.
    pub damage: String,
    /// How many hits it is added to.
    pub uses: i64,
}

impl Default for Rider {
    fn default() -> Self {
        Self { name: None, damage: "0".to_owned(), uses: 1 }
    }
}
