//! A character as D&D Beyond's character service gives it, in its versions 3 to 5.
//!
//! It holds choices and their `modifiers`, and no totals.

mod figures;
mod modifiers;

use oddsmith_core::Phrase;
use serde_json::Value;

use self::modifiers::Modifiers;
use crate::{
    Creature,
    abilities::LONG,
    lacks,
    loose::Loose,
    sheet::{ClassLevels, Gear, Sheet, Spell},
};

/// The Player's Handbook of 2024, and its free rules.
const BOOKS_OF_2024: [i64; 2] = [145, 148];

pub(crate) fn is_character(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    has("baseHitPoints") || has("classes") && has("stats") && has("modifiers")
}

pub(crate) fn character(character: &Value) -> Creature {
    Creature::done(character["name"].str(), true, sheet(character).and_then(|it| it.reading()))
}

fn sheet(character: &Value) -> Result<Sheet, Phrase> {
    let mut classes: Vec<&Value> = character["classes"].list().iter().collect();
    let first = classes.iter().position(|class| class["isStartingClass"].is_on());
    classes.get_mut(..=first.unwrap_or(0)).ok_or_else(|| lacks("classes"))?.rotate_right(1);
    let modifiers = Modifiers::of(character, &classes);
    let scores = figures::scores(character, &modifiers).ok_or_else(|| lacks("stats"))?;
    let [armor, shield] = figures::worn(character);
    let inventory = |is_wanted: &dyn Fn(&Value) -> bool| {
        character["inventory"].list().iter().filter(|item| is_wanted(item)).map(gear).collect()
    };
    let kinds = |kind| modifiers.of_type(kind).map(|it| it.given["subType"].text()).collect();
    let mut books = classes[0].at("definition.sources").list().iter();
    Ok(Sheet {
        name: character["name"].text(),
        is_2024: books
            .any(|book| book["sourceId"].int().is_some_and(|id| BOOKS_OF_2024.contains(&id))),
        classes: classes.iter().map(|class| class_levels(class)).collect(),
        scores,
        hp: figures::hit_points(character, &modifiers, scores)
            .ok_or_else(|| lacks("baseHitPoints"))?,
        ac: figures::armor_class(character, &modifiers, scores),
        proficient_saves: LONG
            .map(|name| modifiers.has("proficiency", &format!("{name}-saving-throws"))),
        save_bonuses: LONG.map(|name| {
            modifiers.bonus("saving-throws") + modifiers.bonus(&format!("{name}-saving-throws"))
        }),
        species: character.at("race.fullName").or(character.at("race.baseName")).text(),
        features: features(character, &classes),
        weapons: inventory(&|item| item.at("definition.filterType") == "Weapon"),
        armor: armor.map(gear),
        shield: shield.map(gear),
        items: inventory(&|item| {
            let definition = &item["definition"];
            let is_arms = matches!(definition["filterType"].str(), "Weapon" | "Armor");
            definition["magic"].is_on() && !is_arms && modifiers::is_in_use(item)
        }),
        spells: spells(character, &classes),
        spell_bonus: modifiers.bonus("spell-save-dc"),
        resistances: kinds("resistance"),
        immunities: kinds("immunity"),
    })
}

fn name(entry: &Value) -> String {
    entry.at("definition.name").text()
}

fn class_levels(class: &Value) -> ClassLevels {
    let subclass = class.at("subclassDefinition.name").text();
    ClassLevels { name: name(class), level: class["level"].int().unwrap_or(0), subclass }
}

/// A class lists those of all twenty levels.
fn features(character: &Value, classes: &[&Value]) -> Vec<String> {
    let gained = classes.iter().flat_map(|class| {
        let is_gained =
            |it: &&Value| it.at("definition.requiredLevel").int() <= class["level"].int();
        class["classFeatures"].list().iter().filter(is_gained)
    });
    let chosen =
        ["feats", "options.class", "race.racialTraits"].map(|path| character.at(path).list());
    gained.chain(chosen.into_iter().flatten()).map(name).collect()
}

fn gear(item: &Value) -> Gear {
    let definition = &item["definition"];
    Gear {
        name: name(item),
        base: definition["baseArmorName"].or(&definition["type"]).text(),
        bonus: modifiers::granted(item, "magic") + modifiers::granted(item, "armor-class"),
        is_magical: definition["magic"].is_on(),
        is_equipped: item["equipped"].is_on(),
        changes_figures: definition["grantedModifiers"].list().iter().any(|modifier| {
            let figure = pattern!("armor-class$|^saving-throws$|^spell-save-dc$|-score$");
            modifier["type"] == "resistance" || figure.is_match(modifier["subType"].str())
        }),
    }
}

fn spells(character: &Value, classes: &[&Value]) -> Vec<Spell> {
    let is_cantrip = |spell: &Value| spell.at("definition.level") == 0;
    let mut spells = Vec::new();
    for list in character["classSpells"].list() {
        let class = classes.iter().find(|class| class["id"] == list["characterClassId"]);
        let known = list["spells"].list();
        // A sheet on which nothing is ticked is taken to have what it lists.
        let prepares = class
            .is_some_and(|class| !class.at("definition.spellPrepareType").is_null())
            && known.iter().any(|spell| spell["prepared"].is_on());
        let ready = known.iter().filter(|spell| {
            !prepares
                || is_cantrip(spell)
                || spell["prepared"].is_on()
                || spell["alwaysPrepared"].is_on()
        });
        spells.extend(ready.map(|spell| Spell {
            name: name(spell),
            uses: None,
            fights: fights(spell),
        }));
    }
    for spell in ["class", "race", "feat"].iter().flat_map(|key| character["spells"][key].list()) {
        let uses = spell.at("limitedUse.maxUses").int().filter(|_| !spell["usesSpellSlot"].is_on());
        spells.push(Spell {
            name: name(spell),
            uses: uses.map(|uses| uses.max(1)),
            fights: fights(spell),
        });
    }
    spells
}

fn fights(spell: &Value) -> bool {
    /// Its `activationType`: an action or a bonus action.
    const IN_A_TURN: [i64; 2] = [1, 3];
    const REACTION: i64 = 4;
    let definition = &spell["definition"];
    let takes = definition.at("activation.activationType").int().unwrap_or(0);
    let rolls = definition["requiresSavingThrow"].is_on()
        || definition["requiresAttackRoll"].is_on()
        || definition["tags"]
            .list()
            .iter()
            .any(|tag| matches!(tag.str(), "Damage" | "Healing" | "Summoning"));
    takes == REACTION || rolls && IN_A_TURN.contains(&takes)
}
