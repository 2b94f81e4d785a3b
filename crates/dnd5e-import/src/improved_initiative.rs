//! Improved Initiative's stat blocks: one, an encounter's, or a whole backup's.

use serde_json::Value;

use crate::{
    Creature,
    abilities::{self, DEX, SHORT, six},
    block::{self, Block, Section},
    loose::{Loose, capitalised, join},
};

const LISTS: [(&str, Section); 7] = [
    ("Traits", Section::Traits),
    ("Actions", Section::Actions),
    ("BonusActions", Section::BonusActions),
    ("Reactions", Section::Reactions),
    ("LegendaryActions", Section::Legendary),
    ("MythicActions", Section::Mythic),
    ("LairActions", Section::Lair),
];

pub(crate) fn is_stat_block(value: &Value) -> bool {
    value["HP"].is_object() && value["Abilities"].is_object()
}

/// A backup may hold each creature as text, as the browser stored it.
pub(crate) fn stored(key: &str, value: &Value) -> Option<Value> {
    let text =
        value.as_str().filter(|_| key.contains("Creatures.") || key.contains("Characters."))?;
    serde_json::from_str(text).ok()
}

pub(crate) fn stat_block(given: &Value) -> Creature {
    let figure =
        |key: &str| block::with_remark(given[key]["Value"].int(), given[key]["Notes"].str());
    let bonuses = |key: &str| {
        let bonus = |it: &Value| Some(format!("{} {:+}", it["Name"].str(), it["Modifier"].int()?));
        join(given[key].list().iter().filter_map(bonus), ", ")
    };
    // A list is cut at commas, so "bludgeoning, piercing, and slashing from…" is several entries.
    let defence = |key: &str| {
        let weapons = pattern!(r"(?i)^([^;]*?), (bludgeoning, .*(?:from|that|non-?magic).*)");
        weapons.replace(&given[key].joined(", "), "$1; $2").into_owned()
    };
    let scores = six(|at| given["Abilities"][capitalised(SHORT[at])].int());
    // It is added to Dexterity's.
    let initiative = given["InitiativeModifier"].int().filter(|&bonus| bonus != 0);
    let mut block = Block {
        name: given["Name"].text(),
        size_and_type: given["Type"].text(),
        ac: figure("AC"),
        hp: figure("HP"),
        initiative: initiative
            .zip(scores)
            .map(|(own, scores)| own + abilities::modifier(scores[DEX])),
        speed: given["Speed"].joined(", ").trim_start_matches("walk ").to_owned(),
        scores,
        saves: bonuses("Saves"),
        skills: bonuses("Skills"),
        vulnerabilities: defence("DamageVulnerabilities"),
        resistances: defence("DamageResistances"),
        immunities: defence("DamageImmunities"),
        condition_immunities: given["ConditionImmunities"].joined(", "),
        senses: given["Senses"].joined(", "),
        challenge: block::challenge(&given["Challenge"]),
        ..Block::default()
    };
    for (key, section) in LISTS {
        for entry in given[key].list() {
            block.add(section, entry["Name"].str(), entry["Usage"].str(), entry["Content"].str());
        }
    }
    let mut creature = block.creature();
    creature.is_character = given["Player"] == "player";
    creature
}
