//! Where an imported creature goes in a scenario.

use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Duel,
    Encounter,
}

/// A creature that has been read.
#[derive(Clone)]
pub struct Imported {
    pub is_character: bool,
    pub fighter: Value,
    pub lines: Value,
}

impl Imported {
    /// Characters are the first side, and monsters the second.
    pub fn side(&self) -> &'static str {
        if self.is_character { "a" } else { "b" }
    }
}

impl Destination {
    /// The key of the label of the button that puts a creature on a `side`.
    pub fn label(self, side: &str) -> String {
        format!("import.to_{}_{side}", if self == Self::Duel { "duel" } else { "encounter" })
    }

    pub fn put(self, scenario: &mut Value, side: &str, creature: &Imported) {
        let mut fighter = creature.fighter.clone();
        if self == Self::Duel {
            return path::set(scenario, side, fighter);
        }
        if !creature.is_character {
            return add_member(scenario, side, fighter);
        }
        if fighter["classes"].is_null() {
            fighter["death_saves"] = true.into();
        }
        // A newer file of a character takes the older one's place.
        let members = path::list(path::entry(scenario, side));
        match members.iter_mut().find(|it| !it["name"].is_null() && it["name"] == fighter["name"]) {
            Some(earlier) => *earlier = fighter,
            None => members.push(fighter),
        }
    }

    /// Puts those that arrived together in their places, and tells how many had one. Several
    /// characters are a party, so they replace the ready ones that nobody has named or changed.
    pub fn put_all(self, scenario: &mut Value, creatures: &mut [Imported]) -> usize {
        creatures.order_by_key(Imported::side);
        if let (Self::Duel, [a, b, ..]) = (self, &*creatures) {
            self.put(scenario, "a", a);
            self.put(scenario, "b", b);
            return 2;
        }
        if creatures.iter().filter(|it| it.is_character).count() > 1 {
            path::list(path::entry(scenario, "a")).retain(|member| !is_stock(member));
        }
        creatures.iter().for_each(|creature| self.put(scenario, creature.side(), creature));
        creatures.len()
    }
}

fn is_stock(member: &Value) -> bool {
    let is_choice = |key: &String| matches!(key.as_str(), "class" | "level" | "edition");
    member.as_object().is_some_and(|keys| keys.keys().all(is_choice))
}

/// Adds a monster to the list at `list`, or one more of it if it is there as it is.
pub fn add_member(scenario: &mut Value, list: &str, mut monster: Value) {
    // Beside the party it is no character, and does not count in the official rating.
    path::set(&mut monster, "ally", (list == "a").then_some(true).into());
    let is_same = |member: &&mut Value| {
        let mut one = (**member).clone();
        path::set(&mut one, "count", Value::Null);
        one == monster
    };
    let members = path::list(path::entry(scenario, list));
    match members.iter_mut().find(is_same) {
        Some(kind) => kind["count"] = kind["count"].as_i64().unwrap_or(1).saturating_add(1).into(),
        None => members.push(monster),
    }
}
