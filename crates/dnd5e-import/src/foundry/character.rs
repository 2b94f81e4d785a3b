//! An actor of the type `character`, as a sheet.

use oddsmith_core::Phrase;

use super::{
    activity::Activity,
    actor::{Actor, Change},
    item::Item,
};
use crate::{
    abilities::{CON, SHORT},
    lacks,
    loose::Loose,
    sheet::{ClassLevels, Gear, Sheet, Spell},
};

pub(super) fn sheet(actor: &Actor) -> Result<Sheet, Phrase> {
    let mut classes: Vec<Item> = actor.items_of("class").collect();
    let first =
        classes.iter().position(|class| actor.system.at("details.originalClass") == class.id());
    classes.get_mut(..=first.unwrap_or(0)).ok_or_else(|| lacks("class"))?.rotate_right(1);
    let [armor, shield] = actor.worn();
    let is_worn = |item: &Item| {
        [armor, shield].iter().flatten().any(|worn| std::ptr::eq(worn.document, item.document))
    };
    let items = actor
        .items_of("equipment")
        .filter(|item| item.is_in_use() && item.is_magical() && !is_worn(item));
    // The system's own lists of actions, such as Dash, are features of no type.
    let is_typed = actor.items_of("feat").any(|feat| !feat.subtype().is_empty());
    let features = actor.items_of("feat").filter(|feat| !is_typed || !feat.subtype().is_empty());
    let species = actor.items_of("race").next().map(Item::name);
    let gear = |item| gear(actor, item);
    Ok(Sheet {
        name: actor.name.to_owned(),
        is_2024: classes[0].system.at("source.rules") == "2024",
        classes: classes.iter().map(|&class| class_levels(actor, class)).collect(),
        scores: actor.scores,
        hp: hit_points(actor, &classes).ok_or_else(|| lacks("hp"))?,
        ac: actor.armor_class().ok_or_else(|| lacks("ac"))?,
        proficient_saves: std::array::from_fn(|at| actor.is_proficient(at)),
        save_bonuses: std::array::from_fn(|at| {
            from_gear(actor, "bonuses.abilities.save")
                + from_gear(actor, &format!("abilities.{}.bonuses.save", SHORT[at]))
        }),
        species: species.unwrap_or(actor.system.at("details.race").str()).to_owned(),
        features: features.map(|feat| feat.name().to_owned()).collect(),
        weapons: actor.items_of("weapon").map(gear).collect(),
        armor: armor.map(gear),
        shield: shield.map(gear),
        items: items.map(gear).collect(),
        spells: actor.items_of("spell").filter_map(|item| spell(actor, item)).collect(),
        spell_bonus: from_gear(actor, "bonuses.spell.dc"),
        resistances: lasting(actor, "traits.dr.value"),
        immunities: lasting(actor, "traits.di.value"),
    })
}

/// The name may be translated, and the identifier is not.
fn class_levels(actor: &Actor, class: Item) -> ClassLevels {
    let name = class.system["identifier"].or(&class.document["name"]).text();
    let is_its =
        |subclass: &Item| subclass.system["classIdentifier"].str().eq_ignore_ascii_case(&name);
    let subclass = actor.items_of("subclass").find(is_its).map(Item::name);
    ClassLevels {
        level: class.system["levels"].int().unwrap_or(0),
        subclass: subclass.unwrap_or(class.system["subclass"].str()).to_owned(),
        name,
    }
}

/// `max` is only there where it was typed in. Otherwise each level says how it was gained.
fn hit_points(actor: &Actor, classes: &[Item]) -> Option<i64> {
    if let Some(typed @ 1..) = actor.system.at("attributes.hp.max").int() {
        return Some(actor.changed("attributes.hp.max", typed));
    }
    let mut total = 0;
    for (index, class) in classes.iter().enumerate() {
        let die = class.system.at("hd.denomination").or(&class.system["hitDice"]).str();
        let sides: i64 = die.trim_start_matches('d').parse::<u8>().ok()?.into();
        let advancements = class.system["advancement"].values();
        let gains = advancements.into_iter().find(|it| it["type"] == "HitPoints");
        for level in 1..=class.system["levels"].int()?.min(20) {
            let gain =
                gains.map(|gains| &gains["value"][level.to_string()]).filter(|it| !it.is_null());
            let is_most = gain.map_or(index == 0 && level == 1, |gain| gain == "max");
            let rolled =
                gain.and_then(Loose::int).unwrap_or(if is_most { sides } else { sides / 2 + 1 });
            total += (rolled + actor.modifier(CON)).max(1);
        }
    }
    total += actor.level * actor.figure("attributes.hp.bonuses.level");
    Some(actor.changed("attributes.hp.max", total + actor.figure("attributes.hp.bonuses.overall")))
}

/// A bonus without the part of features and spells, which a fight plays for itself.
fn from_gear(actor: &Actor, key: &str) -> i64 {
    let typed = actor.value(&actor.system.at(key).text()).unwrap_or(0);
    let changes = actor
        .changes_to(key)
        .filter(|change| change.item.is_some_and(|item| item.kind() != "feat"));
    changes.fold(typed, |bonus, change| actor.apply(change, bonus))
}

/// A file may be saved in the middle of a rage.
fn lasting(actor: &Actor, key: &str) -> Vec<String> {
    let is_raging =
        actor.changes_to(key).any(|change| change.item.is_some_and(|item| item.name() == "Rage"));
    if is_raging {
        actor.system.at(key).list().iter().map(Loose::text).collect()
    } else {
        actor.set(key)
    }
}

fn gear(actor: &Actor, item: Item) -> Gear {
    let figures =
        ["attributes.ac.bonus", "bonuses.abilities.save", "bonuses.spell.dc", "traits.dr.value"];
    let is_its =
        |change: &Change| change.item.is_some_and(|own| std::ptr::eq(own.document, item.document));
    let old_bonus = item.system["attackBonus"].int().filter(|_| item.is_magical());
    Gear {
        name: item.name().to_owned(),
        base: item.base().to_owned(),
        bonus: item.magical_bonus().max(old_bonus.unwrap_or(0)),
        is_magical: item.is_magical(),
        is_equipped: item.is_equipped(),
        changes_figures: figures.iter().any(|key| actor.changes_to(key).any(is_its)),
    }
}

/// `None` for one that is not prepared, or that an item casts.
fn spell(actor: &Actor, item: Item) -> Option<Spell> {
    let system = item.system;
    let is_prepared = system["prepared"].or(system.at("preparation.prepared")).is_on();
    let is_ready = is_prepared
        || system["level"] == 0
        || !matches!(item.method(), "spell" | "prepared" | "ritual" | "");
    let uses = actor
        .value(&system.at("uses.max").text())
        .filter(|&uses| uses > 0 && item.method() == "innate");
    let fights = Activity::all(actor, item).into_iter().any(|activity| {
        let kind = activity.given["type"].or(&activity.given["actionType"]).str();
        let rolls = activity.is_attack() || matches!(kind, "save" | "damage" | "heal" | "summon");
        let takes = system.at("activation.type").str();
        takes == "reaction" || rolls && matches!(takes, "action" | "bonus")
    });
    (is_ready && item.document.at("flags.dnd5e.cachedFor").is_null()).then(|| Spell {
        name: item.name().to_owned(),
        uses,
        fights,
    })
}
