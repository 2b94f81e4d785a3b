//! What an item rolls. Since version 4 that is in its `activities`, and before it in the item itself.

use serde_json::Value;

use super::{actor::Actor, formula, item::Item};
use crate::{
    abilities::{self, DEX, LONG, STR},
    loose::{Loose, capitalised, join},
};

#[derive(Clone, Copy)]
pub(super) struct Activity<'a> {
    pub(super) actor: &'a Actor<'a>,
    pub(super) item: Item<'a>,
    pub(super) given: &'a Value,
}

impl<'a> Activity<'a> {
    /// At least one.
    pub(super) fn all(actor: &'a Actor<'a>, item: Item<'a>) -> Vec<Self> {
        let mut given = item.system["activities"].values();
        if given.is_empty() {
            given.push(item.system);
        }
        given.into_iter().map(|given| Self { actor, item, given }).collect()
    }

    fn old_type(self) -> &'a str {
        self.given["actionType"].str()
    }

    pub(super) fn is_attack(self) -> bool {
        self.given["type"] == "attack"
            || matches!(self.old_type(), "mwak" | "rwak" | "msak" | "rsak")
    }

    pub(super) fn save(self) -> Option<usize> {
        let ability = self.given.at("save.ability");
        abilities::index(ability[0].or(ability).str())
    }

    fn is_ranged(self) -> bool {
        match self.given.at("attack.type.value").or(&self.given["actionType"]).str() {
            "" => self.item.subtype().ends_with('R'),
            kind => kind.starts_with('r'),
        }
    }

    fn is_spell(self) -> bool {
        self.given.at("attack.type.classification") == "spell" || self.old_type().ends_with("sak")
    }

    fn modifier(self) -> i64 {
        let (actor, item) = (self.actor, self.item);
        let named = self.given.at("attack.ability").or(&self.given["ability"]).str();
        match abilities::index(named) {
            Some(ability) => actor.modifier(ability),
            None if named == "none" => 0,
            None if named == "spellcasting" || self.is_spell() => {
                actor.spell_attack() - actor.proficiency()
            }
            None if item.has("fin")
                || item.subtype() == "natural" && self.old_type().is_empty() =>
            {
                actor.modifier(STR).max(actor.modifier(DEX))
            }
            None => actor.modifier(if self.is_ranged() && !item.has("thr") { DEX } else { STR }),
        }
    }

    pub(super) fn reference(self, name: &str) -> Option<i64> {
        if name == "mod" { Some(self.modifier()) } else { self.actor.reference(name) }
    }

    fn value(self, given: &Value) -> Option<i64> {
        formula::value(&given.text(), &|name| self.reference(name))
    }

    pub(super) fn to_hit(self) -> i64 {
        let bonus =
            self.value(self.given.at("attack.bonus").or(&self.given["attackBonus"])).unwrap_or(0);
        if self.given.at("attack.flat").is_on() {
            return bonus;
        }
        let proficient = &self.item.system["proficient"];
        let proficiency =
            if proficient.is_null() || proficient.is_on() { self.actor.proficiency() } else { 0 };
        self.modifier() + proficiency + bonus + self.item.magical_bonus()
    }

    pub(super) fn dc(self) -> i64 {
        let (actor, save) = (self.actor, &self.given["save"]);
        let calculation = save.at("dc.calculation").or(&save["scaling"]).str();
        match abilities::index(calculation) {
            Some(ability) => 8 + actor.proficiency() + actor.modifier(ability),
            None if calculation.starts_with("spell") => 8 + actor.spell_attack(),
            None => self.value(save.at("dc.formula").or(&save["dc"])).unwrap_or(0),
        }
    }

    /// As "Melee Weapon Attack: +5 to hit, reach 5 ft., one target", in its edition's words.
    pub(super) fn attack_line(self) -> String {
        let own = &self.item.system["range"];
        let range = self.given.at("range.value").or(&own["value"]).int().filter(|&feet| feet > 0);
        let is_thrown = self.item.has("thr") && !self.is_ranged();
        let usual = if self.item.has("rch") { 10 } else { 5 };
        let reach = own["reach"].int().or(range.filter(|_| !is_thrown)).unwrap_or(usual);
        let far = if is_thrown { own["value"].int() } else { range };
        let far =
            join([far, own["long"].int()].into_iter().flatten().map(|it| it.to_string()), "/");
        let (kind, distance) = match (self.is_ranged(), is_thrown) {
            (true, _) => ("Ranged", format!("range {far} ft")),
            (false, true) => ("Melee or Ranged", format!("reach {reach} ft. or range {far} ft")),
            (false, false) => ("Melee", format!("reach {reach} ft")),
        };
        let (to_hit, with) = (self.to_hit(), if self.is_spell() { "Spell" } else { "Weapon" });
        match self.actor.system.at("source.rules") == "2024" {
            true => format!("{kind} Attack Roll: {to_hit:+}, {distance}"),
            false => format!("{kind} {with} Attack: {to_hit:+} to hit, {distance}., one target"),
        }
    }

    /// As "7 (1d8 + 3) piercing damage plus 3 (1d6) fire", without the last "damage".
    pub(super) fn damage(self) -> Option<String> {
        let mut parts: Vec<_> = self.given.at("damage.parts").list().iter().map(part).collect();
        let base = self.item.system.at("damage.base");
        if self.is_attack() && self.given.at("damage.includeBase") != false && base.is_object() {
            let (mut formula, kind) = part(base);
            // Flat damage gets no modifier.
            if pattern!(r"d\d").is_match(&formula) && !formula.contains("@mod") {
                formula += " + @mod";
            }
            parts.insert(0, (formula, kind));
        }
        parts.extend(self.given.get("healing").map(|healing| (part(healing).0, "")));
        parts.retain(|(formula, _)| !formula.is_empty());
        if self.is_attack() {
            parts.first_mut()?.0 += &format!(" + {}", self.item.magical_bonus());
        }
        let printed = parts.iter().map(|(formula, kind)| {
            Some(format!("{} {kind}", formula::printed(formula, &|name| self.reference(name))?))
        });
        Some(printed.collect::<Option<Vec<_>>>()?.join(" damage plus ")).filter(|it| !it.is_empty())
    }

    /// As "30-foot cone".
    pub(super) fn area(self) -> Option<String> {
        let area = self.given.at("target.template").or(&self.given["target"]);
        let shape = match area["type"].str() {
            "radius" => "emanation",
            "sphere" | "circle" => "radius sphere",
            shape @ ("cone" | "cube" | "cylinder" | "line" | "square") => shape,
            _ => return None,
        };
        let size = area["size"].or(&area["value"]).int()?;
        Some(format!("{size}-foot {shape}").replace(" radius", "-radius"))
    }

    /// As "each creature" or "one creature".
    pub(super) fn affected(self) -> String {
        let affects = self.given.at("target.affects");
        let kind = Some(affects["type"].str()).filter(|it| matches!(*it, "enemy" | "ally"));
        match affects["count"].int() {
            None if self.area().is_some() => format!("each {}", kind.unwrap_or("creature")),
            None | Some(..=1) => format!("one {}", kind.unwrap_or("creature")),
            Some(count) => format!("up to {count} creatures"),
        }
    }

    /// The sentence for a saving throw against damage, where the description has none.
    pub(super) fn save_line(self) -> Option<String> {
        let (ability, damage) = (capitalised(LONG[self.save()?]), self.damage()?);
        let who = self
            .area()
            .map_or("The target".to_owned(), |area| format!("Each creature in a {area}"));
        let success = match self.given.at("damage.onSave") == "none" {
            true => "",
            false => ", or half as much damage on a successful one",
        };
        let dc = self.dc();
        Some(format!(
            "{who} must make a DC {dc} {ability} saving throw, taking {damage} damage on a failed save{success}."
        ))
    }
}

/// A part of the damage: its formula and its type.
fn part(given: &Value) -> (String, &str) {
    if given.is_array() {
        return (given[0].text(), given[1].str());
    }
    let dice =
        given["denomination"].int().map(|sides| format!("{}d{sides}", given["number"].text()));
    let formula = match given.at("custom.enabled").is_on() {
        true => given.at("custom.formula").text(),
        false => join([dice.unwrap_or_default(), given["bonus"].text()], " + "),
    };
    (formula, given["types"][0].str())
}
