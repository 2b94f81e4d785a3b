//! 5etools' monsters: one, or a bestiary or homebrew file of them.

mod copy;
mod prose;

use serde_json::Value;

use self::prose::{entries, untagged};
use crate::{
    Creature,
    abilities::{self, DEX, SHORT, six},
    block::{self, Block, Section},
    loose::{Loose, join},
};

const LISTS: [(&str, Section); 6] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::BonusActions),
    ("reaction", Section::Reactions),
    ("legendary", Section::Legendary),
    ("mythic", Section::Mythic),
];

/// Lore and items can be copies too, but have none of a monster's keys.
pub(crate) fn is_monster(value: &Value, document: &Value) -> bool {
    let is_listed = || document["monster"].list().as_ptr_range().contains(&(value as *const _));
    let has = |key| value.get(key).is_some();
    has("ac") && has("hp") && has("str") && value["name"].is_string()
        || has("_copy") && (is_listed() || std::ptr::eq(value, document))
}

/// The `document` has what it is a copy of, and its lair.
pub(crate) fn monster(given: &Value, document: &Value) -> Creature {
    let mut left_out = Vec::new();
    match copy::resolved(given, document["monster"].list(), &mut left_out) {
        Ok(monster) => {
            let mut block = Block { left_out, ..heading(&monster) };
            add_entries(&mut block, &monster);
            add_lair(&mut block, &monster["legendaryGroup"], document);
            block.creature()
        }
        Err(reason) => Creature::done(given["name"].str(), false, Err(reason)),
    }
}

fn heading(monster: &Value) -> Block {
    let kind = monster["type"]["type"].or(&monster["type"]);
    let swarm = if monster["type"]["swarmSize"].is_null() { "" } else { "swarm of " };
    let size = block::size(monster["size"][0].or(&monster["size"]).str());
    let (hp, speed) = (&monster["hp"], &monster["speed"]);
    let feet = |way: &str| speed[way]["number"].or(&speed[way]).int();
    let challenge = block::challenge(monster["cr"]["cr"].or(&monster["cr"]));
    let scores = six(|at| monster[SHORT[at]].int());
    let initiative = &monster["initiative"];
    let trained = initiative["proficiency"].int().zip(scores).map(|(times, scores)| {
        let rating = challenge.parse::<u8>().unwrap_or(0).into();
        abilities::modifier(scores[DEX]) + times * abilities::proficiency(rating)
    });
    Block {
        name: monster["name"].text(),
        size_and_type: format!("{size} {swarm}{}", kind["choose"][0].or(kind).str()),
        ac: armor_class(&monster["ac"]),
        hp: block::with_remark(hp["average"].or(hp).int(), hp["formula"].str())
            + &untagged(&hp["special"].text()),
        initiative: initiative["initiative"].or(initiative).int().or(trained),
        speed: block::speed(feet, speed["canHover"].is_on()) + &speed.text(),
        scores,
        saves: block::saves(|at| monster["save"][SHORT[at]].int()),
        skills: block::skills(&monster["skill"]),
        vulnerabilities: defence(&monster["vulnerable"], "vulnerable"),
        resistances: defence(&monster["resist"], "resist"),
        immunities: defence(&monster["immune"], "immune"),
        condition_immunities: defence(&monster["conditionImmune"], "conditionImmune"),
        senses: untagged(&monster["senses"].joined(", ")),
        challenge,
        ..Block::default()
    }
}

/// The first entry is the usual one, and the rest have a condition each.
fn armor_class(list: &Value) -> String {
    let entry = |entry: &Value| {
        let figure = entry["ac"].or(&entry["special"]).or(entry).text();
        untagged(&join([figure, entry["condition"].text()], " "))
    };
    match list.list() {
        [] => entry(list),
        [only] => entry(only),
        [first, rest @ ..] => format!("{} ({})", entry(first), join(rest.iter().map(entry), ", ")),
    }
}

/// Plain types first, and then each group with its note, as books print them.
fn defence(list: &Value, key: &str) -> String {
    let groups = list.list().iter().filter(|entry| entry.is_object()).map(|group| {
        let [before, special, after] = ["preNote", "special", "note"].map(|it| group[it].text());
        join([before, special, defence(&group[key], key), after], " ")
    });
    untagged(&join([list.joined(", ")].into_iter().chain(groups), "; "))
}

fn add_entries(block: &mut Block, monster: &Value) {
    for (key, section) in LISTS {
        // An inset is a box beside the block, where people keep their notes.
        for entry in monster[key].list().iter().filter(|entry| !prose::is_aside(entry)) {
            let text = entries(entry["entries"].or(&entry["text"]));
            block.add(section, &untagged(entry["name"].str()), "", &text);
        }
    }
    for casting in monster["spellcasting"].list() {
        let listed = LISTS.into_iter().find(|(key, _)| casting["displayAs"] == *key);
        let section = listed.map_or(Section::Traits, |(_, section)| section);
        block.add(section, &untagged(casting["name"].str()), "", &spells(casting));
    }
    block.count_legendary(monster["legendaryActions"].int().unwrap_or(3));
}

fn spells(casting: &Value) -> String {
    let names = |list: &Value| {
        let shown = list.list().iter().filter(|spell| !spell["hidden"].is_on());
        untagged(&join(shown.map(|spell| spell["entry"].or(spell).text()), ", "))
    };
    // A hidden list is named in the header.
    let shown = |key: &str| match casting["hidden"].list().contains(&key.into()) {
        true => &Value::Null,
        false => &casting[key],
    };
    let mut lists =
        Vec::from(["constant", "will"].map(|key| ("At will".to_owned(), names(shown(key)))));
    for key in ["daily", "rest", "restLong", "weekly"] {
        for (uses, list) in shown(key).as_object().into_iter().flatten() {
            let each = if uses.ends_with('e') { " each" } else { "" };
            lists.push((format!("{}/day{each}", uses.trim_end_matches('e')), names(list)));
        }
    }
    for (level, list) in shown("spells").as_object().into_iter().flatten() {
        let level = level.parse::<u8>().unwrap_or(0).into();
        let heading = block::slots_heading(level, list["slots"].int().unwrap_or(0));
        lists.push((heading, names(&list["spells"])));
    }
    lists.retain(|(_, names)| !names.is_empty());
    let lists = lists.into_iter().map(|(heading, names)| format!("{heading}: {names}"));
    join([entries(&casting["headerEntries"])].into_iter().chain(lists), "\n")
}

fn add_lair(block: &mut Block, group: &Value, document: &Value) {
    if group.is_null() {
        return;
    }
    let mut groups = document["legendaryGroup"].list().iter();
    match groups.find(|own| own["name"] == *group["name"].or(group)) {
        Some(group) => block.add(Section::Lair, "", "", &entries(&group["lairActions"])),
        None => block.left_out.push("Lair Actions".to_owned()),
    }
}
