//! What Foundry works out for any actor: its scores, armour class and speed, under its effects.

use oddsmith_core::{Phrase, Sort};
use serde_json::Value;

use super::{
    formula,
    item::{self, Item},
    system,
};
use crate::{
    abilities::{self, CHA, CON, DEX, SHORT, WIS},
    lacks,
    loose::{LARGEST, Loose},
    phrase,
};

/// Several times those of a wizard of level 20.
const MAX_ITEMS: usize = 3_000;

pub(super) struct Actor<'a> {
    pub(super) name: &'a str,
    pub(super) system: &'a Value,
    pub(super) items: Vec<Item<'a>>,
    pub(super) scores: [i64; 6],
    /// Its classes' levels, or else its challenge rating.
    pub(super) level: i64,
    /// Those of its enabled effects, in the order in which they apply.
    changes: Vec<Change<'a>>,
}

pub(super) struct Change<'a> {
    /// Without `system.`.
    key: &'a str,
    mode: i64,
    value: String,
    /// The item that it comes with, if it is not a passing spell or condition.
    pub(super) item: Option<Item<'a>>,
}

const MULTIPLY: i64 = 1;
const DOWNGRADE: i64 = 3;
const UPGRADE: i64 = 4;
const OVERRIDE: i64 = 5;

impl<'a> Actor<'a> {
    pub(super) fn new(document: &'a Value) -> Result<Self, Phrase> {
        let system = system(document);
        if document["items"].list().len().max(document["effects"].list().len()) > MAX_ITEMS {
            return Err(phrase("too_full").with("max", MAX_ITEMS));
        }
        let items: Vec<Item> = document["items"].list().iter().map(Item::new).collect();
        let scores = abilities::six(|at| system["abilities"][SHORT[at]]["value"].int());
        let classes = items.iter().filter(|item| item.kind() == "class");
        let levels: i64 = classes.filter_map(|class| class.system["levels"].int()).sum();
        let mut actor = Self {
            name: document["name"].str(),
            system,
            scores: scores.ok_or_else(|| lacks("abilities"))?,
            level: levels.max(system.at("details.cr").int().unwrap_or(0)).min(LARGEST),
            changes: enabled_changes(document, &items),
            items,
        };
        actor.scores = std::array::from_fn(|at| {
            actor.changed(&format!("abilities.{}.value", SHORT[at]), actor.scores[at])
        });
        Ok(actor)
    }

    pub(super) fn items_of(&self, kind: &str) -> impl Iterator<Item = Item<'a>> {
        self.items.iter().copied().filter(move |item| item.kind() == kind)
    }

    pub(super) fn modifier(&self, ability: usize) -> i64 {
        abilities::modifier(self.scores[ability])
    }

    pub(super) fn proficiency(&self) -> i64 {
        abilities::proficiency(self.level)
    }

    pub(super) fn spell_ability(&self) -> Option<usize> {
        abilities::index(self.system.at("attributes.spellcasting").str())
    }

    pub(super) fn spell_attack(&self) -> i64 {
        self.proficiency() + self.spell_ability().map_or(0, |at| self.modifier(at))
    }

    /// What a formula's `@name` stands for.
    pub(super) fn reference(&self, name: &str) -> Option<i64> {
        let ability = |short| abilities::index(short).map(|at| self.modifier(at));
        match name.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => Some(self.proficiency()),
            ["details", "level" | "cr"] => Some(self.level),
            ["abilities", short, "mod"] => ability(short),
            ["abilities", short, "dc"] => Some(8 + self.proficiency() + ability(short)?),
            ["abilities", short, "attack"] => Some(self.proficiency() + ability(short)?),
            ["attributes", "spelldc"] | ["attributes", "spell", "dc"] => {
                Some(8 + self.spell_attack())
            }
            ["attributes", "spell", "attack"] => Some(self.spell_attack()),
            ["attributes", "spellmod"] | ["attributes", "spell", "mod"] => {
                Some(self.spell_attack() - self.proficiency())
            }
            ["classes", class, "levels"] => {
                let is_it = |own: &Item| {
                    own.system["identifier"] == class || own.name().eq_ignore_ascii_case(class)
                };
                self.items_of("class").find(is_it)?.system["levels"].int()
            }
            _ => self.system.at(name).int(),
        }
    }

    pub(super) fn value(&self, formula: &str) -> Option<i64> {
        formula::value(formula, &|name| self.reference(name))
    }

    pub(super) fn changes_to(&self, key: &str) -> impl Iterator<Item = &Change<'a>> {
        self.changes.iter().filter(move |change| change.key == key)
    }

    /// A number after the effects on it.
    pub(super) fn changed(&self, key: &str, base: i64) -> i64 {
        self.changes_to(key).fold(base, |figure, change| self.apply(change, figure))
    }

    pub(super) fn apply(&self, change: &Change, figure: i64) -> i64 {
        let Some(value) = self.value(&change.value) else { return figure };
        let changed = match change.mode {
            MULTIPLY => figure * value,
            DOWNGRADE => figure.min(value),
            UPGRADE => figure.max(value),
            OVERRIDE => value,
            _ => figure + value,
        };
        changed.clamp(-LARGEST, LARGEST)
    }

    /// The number or formula at `key`, after the effects on it.
    pub(super) fn figure(&self, key: &str) -> i64 {
        self.changed(key, self.value(&self.system.at(key).text()).unwrap_or(0))
    }

    fn word(&self, key: &str) -> String {
        let changed = self.changes_to(key).last().map(|change| change.value.clone());
        changed.unwrap_or_else(|| self.system.at(key).text())
    }

    /// The entries of a list such as `traits.dr.value`, with those that its items add.
    pub(super) fn set(&self, key: &str) -> Vec<String> {
        let added = self.changes_to(key).filter(|change| change.item.is_some());
        let own = self.system.at(key).list().iter().map(Loose::text);
        own.chain(added.map(|change| change.value.clone())).collect()
    }

    pub(super) fn is_proficient(&self, ability: usize) -> bool {
        self.figure(&format!("abilities.{}.proficient", SHORT[ability])) > 0
    }

    /// The armour that it wears, and its shield.
    pub(super) fn worn(&self) -> [Option<Item<'a>>; 2] {
        let worn = |kinds: &[&str]| {
            self.items_of("equipment")
                .find(|item| item.is_equipped() && kinds.contains(&item.subtype()))
        };
        [worn(&["light", "medium", "heavy", "natural"]), worn(&["shield"])]
    }

    pub(super) fn armor_class(&self) -> Option<i64> {
        let (given, calculation) =
            (self.system.at("attributes.ac"), self.word("attributes.ac.calc"));
        let flat = Some(self.figure("attributes.ac.flat")).filter(|&flat| flat > 0);
        let [armor, shield] = self.worn();
        let worth =
            |item: Item| item.system["armor"]["value"].int().unwrap_or(0) + item.magical_bonus();
        let dexterity = self.modifier(DEX);
        let allowed = match armor {
            Some(armor) if armor.subtype() == "heavy" => 0,
            Some(armor) => dexterity.min(armor.system["armor"]["dex"].int().unwrap_or(dexterity)),
            None => dexterity,
        };
        let armor = self.changed("attributes.ac.armor", armor.map_or(10, worth));
        let custom = |name: &str| match name {
            "attributes.ac.armor" | "attributes.ac.base" => Some(armor),
            "attributes.ac.dex" => Some(allowed),
            _ => self.reference(name),
        };
        let base = match calculation.as_str() {
            "flat" => return flat,
            // The oldest files have only the total.
            "" if given["value"].int().is_some() => return given["value"].int(),
            "natural" => flat?,
            "mage" | "draconic" => 13 + dexterity,
            "unarmoredMonk" => 10 + dexterity + self.modifier(WIS),
            "unarmoredBarb" => 10 + dexterity + self.modifier(CON),
            "unarmoredBard" => 10 + dexterity + self.modifier(CHA),
            "custom" => formula::value(&self.word("attributes.ac.formula"), &custom)
                .filter(|&base| base > 0)
                .unwrap_or(armor + allowed),
            _ => armor + allowed,
        };
        let total = base + shield.map_or(0, worth) + self.figure("attributes.ac.bonus");
        Some(self.changed("attributes.ac.value", total).max(self.figure("attributes.ac.min")))
    }

    /// Feet of one way to move, or of one sense, which a species may give.
    pub(super) fn feet(&self, group: &str, key: &str) -> Option<i64> {
        let species = self.items_of("race").map(|species| &species.system[group]);
        let mut owners = [&self.system["attributes"][group]].into_iter().chain(species);
        owners.find_map(|owner| {
            let distance = owner["ranges"][key].or(&owner[key]).int()?;
            Some(if owner["units"] == "m" { distance * 10 / 3 } else { distance })
        })
    }
}

/// Before version 3 an item's effects were copied to the actor, whose copy is then the one in force.
fn enabled_changes<'a>(document: &'a Value, items: &[Item<'a>]) -> Vec<Change<'a>> {
    let name = |effect: &'a Value| effect["name"].or(&effect["label"]);
    let is_from = |effect: &Value, item: Item| {
        !item.id().is_empty() && effect["origin"].str().ends_with(item.id())
    };
    let own = document["effects"].list();
    let mut effects: Vec<(&Value, Option<Item>)> = Vec::new();
    for effect in own {
        let is_original =
            |original: &'a Value| original["transfer"].is_on() && name(original) == name(effect);
        let has_original =
            |item: &Item<'a>| item.document["effects"].list().iter().any(is_original);
        effects.push((
            effect,
            items.iter().copied().find(|item| is_from(effect, *item) && has_original(item)),
        ));
    }
    for &item in items {
        let is_copied =
            |effect| own.iter().any(|copy| is_from(copy, item) && name(copy) == name(effect));
        let passed_on = item.document["effects"].list().iter().filter(|&effect| {
            effect["transfer"].is_on() && !item::is_enchantment(effect) && !is_copied(effect)
        });
        effects.extend(passed_on.map(|effect| (effect, Some(item))));
    }
    effects
        .retain(|(effect, item)| !effect["disabled"].is_on() && item.is_none_or(Item::is_in_use));
    let mut changes = Vec::new();
    for (effect, item) in effects {
        changes.extend(item::changes(effect).iter().map(|change| {
            let key = change["key"].str().trim_start_matches("system.").trim_start_matches("data.");
            // Foundry 14 names the modes.
            let modes = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
            let named = modes.iter().position(|mode| change["type"] == *mode).map(|at| at as i64);
            let mode = change["mode"].int().or(named).unwrap_or(0);
            Change { key, mode, value: change["value"].text(), item }
        }));
    }
    changes.order_by_key(|change| change.mode);
    changes
}
