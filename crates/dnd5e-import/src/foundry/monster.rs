//! An actor of the type `npc`, as a stat block.

use super::{activity::Activity, actor::Actor, item::Item, prose};
use crate::{
    abilities::{DEX, LONG, SHORT},
    block::{self, Block, Section},
    loose::{Loose, capitalised, join},
};

pub(super) fn block(actor: &Actor) -> Block {
    let system = actor.system;
    let kind = system.at("details.type");
    let swarm = if kind["swarm"].str().is_empty() { "" } else { "swarm of " };
    let kind = if kind["value"] == "custom" { &kind["custom"] } else { kind["value"].or(kind) };
    let hp = system.at("attributes.hp");
    let save = |at: usize| {
        let proficiency = if actor.is_proficient(at) { actor.proficiency() } else { 0 };
        let own = actor.figure(&format!("abilities.{}.bonuses.save", SHORT[at]));
        let bonus = proficiency + own + actor.figure("bonuses.abilities.save");
        (bonus != 0).then(|| actor.modifier(at) + bonus)
    };
    let initiative = actor.figure("attributes.init.bonus");
    let hovers = system.at("attributes.movement.hover").is_on();
    let mut block = Block {
        name: actor.name.to_owned(),
        size_and_type: format!(
            "{} {swarm}{}",
            block::size(system.at("traits.size").str()),
            kind.str()
        ),
        ac: block::with_remark(actor.armor_class(), ""),
        hp: block::with_remark(hp["max"].or(&hp["value"]).int(), hp["formula"].str()),
        initiative: (initiative != 0).then(|| initiative + actor.modifier(DEX)),
        speed: block::speed(|way| actor.feet("movement", way), hovers)
            + system.at("attributes.speed.value").str(),
        scores: Some(actor.scores),
        saves: block::saves(save),
        vulnerabilities: defence(actor, "dv"),
        resistances: defence(actor, "dr"),
        immunities: defence(actor, "di"),
        condition_immunities: defence(actor, "ci"),
        senses: block::senses(|sense| actor.feet("senses", sense))
            + system.at("traits.senses").str(),
        challenge: block::challenge(system.at("details.cr")),
        ..Block::default()
    };
    for &item in actor.items.iter().filter(|item| matches!(item.kind(), "weapon" | "feat")) {
        add(&mut block, actor, item);
    }
    block
        .count_legendary(system.at("resources.legact.max").int().filter(|&it| it > 0).unwrap_or(3));
    if !block.lists_spells() {
        add_spells(&mut block, actor);
    }
    block
}

/// `bypasses` hold for the three types of weapons. The oldest files call those `physical`.
fn defence(actor: &Actor, key: &str) -> String {
    const WEAPONS: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
    let bypasses = actor.set(&format!("traits.{key}.bypasses"));
    let is_passed = |kind: &String| {
        kind == "physical" || !bypasses.is_empty() && WEAPONS.contains(&kind.as_str())
    };
    let (passed, plain): (Vec<_>, Vec<_>) =
        actor.set(&format!("traits.{key}.value")).into_iter().partition(is_passed);
    let mut passed = passed.join(", ").replace("physical", &WEAPONS.join(", "));
    if !passed.is_empty() {
        passed += " from nonmagical attacks";
        for (code, metal) in [("sil", "silvered"), ("ada", "adamantine")] {
            if bypasses.iter().any(|own| own == code) {
                passed += &format!(" that aren't {metal}");
            }
        }
    }
    join([plain.join(", "), passed, actor.system["traits"][key]["custom"].text()], "; ")
}

fn add(block: &mut Block, actor: &Actor, item: Item) {
    let activities = Activity::all(actor, item);
    let main = activities.iter().copied().find(|it| it.is_attack()).unwrap_or(activities[0]);
    let activation = &main.given["activation"];
    let mut section = match activation["type"].str() {
        _ if item.has("trait") => Section::Traits,
        "bonus" => Section::BonusActions,
        "legendary" => Section::Legendary,
        "mythic" => Section::Mythic,
        "lair" => Section::Lair,
        "action" | "attack" => Section::Actions,
        kind if kind.starts_with("reaction") => Section::Reactions,
        _ if item.kind() == "weapon" || item.name() == "Multiattack" => Section::Actions,
        _ => Section::Traits,
    };
    let mut name = item.name();
    match name {
        "Legendary Actions" | "Regional Effects" => return,
        "Lair Actions" => (name, section) = ("", Section::Lair),
        _ => {}
    }
    let cost = activation["value"].or(&activation["cost"]).int();
    let limit = match (cost, actor.system.at("resources.legres.max").int()) {
        (_, Some(uses @ 1..)) if name.starts_with("Legendary Resistance") => {
            section = Section::Traits;
            format!("{uses}/Day")
        }
        (Some(cost @ 2..), _) if section == Section::Legendary => format!("Costs {cost} Actions"),
        _ => limit(main).unwrap_or_default(),
    };
    block.add(section, name, &limit, &text(main, &activities));
}

/// The description, or else the rolls in words: a weapon from the armoury only describes its looks.
fn text(main: Activity, activities: &[Activity]) -> String {
    let text = prose::description(activities);
    let has_figures =
        pattern!(r"(?i)[-+]\d+ to hit|attack( roll)?: ?[-+]\d|\bDC ?\d").is_match(&text);
    // A legendary action may repeat the rolls of the attack that it names.
    if has_figures
        || pattern!(r"(?i)\bmakes (an?|one|two|three) .*attack").is_match(&text)
            && main.item.kind() != "weapon"
    {
        return text;
    }
    let mut saves = activities.iter().filter(|it| !it.is_attack()).filter_map(|it| it.save_line());
    match main.damage().filter(|_| main.is_attack()) {
        Some(damage) => {
            format!(
                "{}. Hit: {damage} damage. {}",
                main.attack_line(),
                saves.next().unwrap_or_default()
            )
        }
        None => saves.next().unwrap_or(text),
    }
}

fn limit(activity: Activity) -> Option<String> {
    let system = activity.item.system;
    if let Some(lowest @ 1..) = system.at("recharge.value").int() {
        return Some(format!("Recharge {lowest}"));
    }
    [&system["uses"], &activity.given["uses"]].into_iter().find_map(|uses| {
        let count = activity.actor.value(&uses["max"].text()).filter(|&count| count > 0)?;
        Some(match uses.at("recovery.0.period").or(&uses["per"]).str() {
            "recharge" => format!("Recharge {}", uses.at("recovery.0.formula").int().unwrap_or(6)),
            "sr" => format!("{count}/Short Rest"),
            "turn" | "turnStart" | "turnEnd" | "round" => format!("{count}/Turn"),
            _ => format!("{count}/Day"),
        })
    })
}

/// For a caster whose spells are only items.
fn add_spells(block: &mut Block, actor: &Actor) {
    let mut lists: Vec<(String, Vec<&str>)> = Vec::new();
    // A spell that an action casts is named in that action.
    let spells =
        actor.items_of("spell").filter(|it| it.document.at("flags.dnd5e.cachedFor").is_null());
    for spell in spells {
        let level = spell.system["level"].int().unwrap_or(0);
        let slots = &actor.system["spells"][format!("spell{level}")];
        let heading = match (spell.system.at("uses.max").int(), spell.method()) {
            (Some(uses @ 1..), _) => format!("{uses}/day each"),
            (_, "atwill" | "innate") => "At will".to_owned(),
            _ => {
                let slots = ["override", "max", "value"]
                    .iter()
                    .find_map(|key| slots[key].int().filter(|&it| it > 0));
                block::slots_heading(level, slots.unwrap_or(1))
            }
        };
        match lists.iter_mut().find(|(own, _)| *own == heading) {
            Some((_, names)) => names.push(spell.name()),
            None => lists.push((heading, vec![spell.name()])),
        }
    }
    if lists.is_empty() {
        return;
    }
    block.rows.retain(|(_, row)| !pattern!(r"^\*\*(Innate )?Spellcasting").is_match(row));
    let level =
        actor.system.at("attributes.spell.level").or(actor.system.at("details.spellLevel")).int();
    let level = level
        .filter(|&level| level > 0)
        .map(|level| format!("It is a {level}th-level spellcaster. "));
    let (ability, to_hit) =
        (capitalised(actor.spell_ability().map_or("unknown", |at| LONG[at])), actor.spell_attack());
    let mut text = level.unwrap_or_default();
    text += &format!(
        "Its spellcasting ability is {ability} (spell save DC {}, {to_hit:+} to hit with spell attacks):",
        8 + to_hit
    );
    text.extend(lists.iter().map(|(heading, names)| format!("\n{heading}: {}", names.join(", "))));
    block.add(Section::Traits, "Spellcasting", "", &text);
}
