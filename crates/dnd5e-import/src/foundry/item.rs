//! An actor's item: a class, a feature, a spell, a weapon or other gear.

use serde_json::Value;

use super::system;
use crate::loose::Loose;

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) document: &'a Value,
    pub(super) system: &'a Value,
}

impl<'a> Item<'a> {
    pub(super) fn new(document: &'a Value) -> Self {
        Self { document, system: system(document) }
    }

    pub(super) fn id(self) -> &'a str {
        self.document["_id"].str()
    }

    pub(super) fn name(self) -> &'a str {
        self.document["name"].str()
    }

    pub(super) fn kind(self) -> &'a str {
        self.document["type"].str()
    }

    /// As `heavy`, `shield`, `martialM` or `feat`.
    pub(super) fn subtype(self) -> &'a str {
        let system = self.system;
        system.at("type.value").or(&system["weaponType"]).or(&system["armor"]["type"]).str()
    }

    /// Which weapon or armour of the rules it is, as `heavycrossbow`.
    pub(super) fn base(self) -> &'a str {
        self.system.at("type.baseItem").or(&self.system["baseItem"]).str()
    }

    /// They were an object of switches before they were a list.
    pub(super) fn has(self, property: &str) -> bool {
        let properties = &self.system["properties"];
        properties[property].is_on() || properties.list().iter().any(|own| own == property)
    }

    pub(super) fn is_equipped(self) -> bool {
        self.system["equipped"].is_on()
    }

    /// Before version 3.2, 1 meant "required" and 2 "attuned".
    pub(super) fn lacks_attunement(self) -> bool {
        let attunement = &self.system["attunement"];
        *attunement == 1 || attunement == "required" && !self.system["attuned"].is_on()
    }

    /// Whether its effects apply.
    pub(super) fn is_in_use(self) -> bool {
        self.system["equipped"] != false && !self.lacks_attunement()
    }

    pub(super) fn is_magical(self) -> bool {
        let is_rare = !matches!(&*self.system["rarity"].str().to_lowercase(), "" | "common");
        self.has("mgc") || is_rare || self.magical_bonus() > 0
    }

    /// Its own, or an enchantment's.
    pub(super) fn magical_bonus(self) -> i64 {
        let effects = self.document["effects"].list().iter();
        let enchantments =
            effects.filter(|effect| is_enchantment(effect) && !effect["disabled"].is_on());
        let enchanted = (enchantments.flat_map(changes))
            .filter(|change| change["key"].str().ends_with(".magicalBonus"))
            .map(|change| &change["value"]);
        let own = [&self.system["magicalBonus"], self.system.at("armor.magicalBonus")];
        let bonus = own.into_iter().chain(enchanted).filter_map(Loose::int).max();
        bonus.filter(|_| !self.lacks_attunement()).unwrap_or(0)
    }

    /// How a spell is cast, as `prepared`, `always`, `pact`, `innate` or `atwill`.
    pub(super) fn method(self) -> &'a str {
        self.system["method"].or(self.system.at("preparation.mode")).str()
    }
}

/// It changes its item, and not the actor.
pub(super) fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment" || effect.at("flags.dnd5e.type") == "enchantment"
}

pub(super) fn changes(effect: &Value) -> &[Value] {
    effect["changes"].or(effect.at("system.changes")).list()
}
