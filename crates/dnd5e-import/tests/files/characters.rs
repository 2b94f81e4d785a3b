//! A character's figures are worked out as its tool does, and its choices become keys.

use oddsmith_dnd5e::{Choice, character_keys, choice_ids};
use serde_json::{Value, json};

use crate::{json, read, text};

/// Hit points and armour class as a fight has them.
fn figures(file: impl ToString) -> [i64; 2] {
    let reading = read(file);
    let keys = character_keys(&reading.fighter).unwrap();
    assert_eq!([&keys["hp"], &keys["ac"]], [reading.hp, reading.ac]);
    [reading.hp, reading.ac]
}

fn with(file: &str, changes: &[(&str, Value)]) -> Value {
    let mut file = json(file);
    for (path, value) in changes {
        oddsmith_core::path::set(&mut file, path, value.clone());
    }
    file
}

#[test]
fn a_dnd_beyond_character_becomes_its_choices() {
    // 44 + 7 × (2 for Constitution + 2 for Tough); half plate 15 + 1, Dexterity 2 and Defense 1.
    assert_eq!(figures(text("dndbeyond-paladin.json")), [72, 19]);
    assert_eq!(
        read(text("dndbeyond-paladin.json")).fighter,
        json!({
            "name": "Maren", "class": "paladin", "classes": {"paladin": 5, "warlock": 2}, "species": "half-elf",
            "scores": {"str": 16, "dex": 14, "con": 14, "int": 8, "wis": 10, "cha": 16},
            "feats": ["other-end", "extra-hit-points"], "styles": ["defense"],
            "armor": "half-plate", "shield": false, "items": ["armor-plus-1"],
            "weapons": [{"weapon": "glaive", "bonus": 1}, {"weapon": "light-crossbow", "bonus": 0}],
            "spellcasting": {"spells": ["bless", "hellish-rebuke"]},
            "not_counted": ["Scalding Rebuke", "Boiling Smite"],
        })
    );
}

#[test]
fn dnd_beyonds_totals_follow_what_is_worn_and_typed() {
    let paladin = |path, value| figures(with("dndbeyond-paladin.json", &[(path, value)]));
    assert_eq!(paladin("data.inventory.0.equipped", false.into()), [72, 12]);
    assert_eq!(paladin("data.inventory.1.equipped", true.into()), [72, 21]);
    assert_eq!(paladin("data.inventory.2.isAttuned", true.into()), [72, 20]);
    assert_eq!(paladin("data.overrideHitPoints", 50.into()), [50, 19]);
    assert_eq!(paladin("data.overrideStats", json!([{"id": 3, "value": 18}])), [86, 19]);
    assert_eq!(paladin("data.characterValues", json!([{"typeId": 1, "value": 25}])), [72, 25]);
    // An amulet sets Constitution to 19, and a monk adds Wisdom to Dexterity.
    assert_eq!(figures(text("dndbeyond-monk.json")), [53, 17]);
    let monk = read(text("dndbeyond-monk.json")).fighter;
    assert_eq!(
        json!([monk["edition"], monk["weapons"]]),
        json!(["2024", [{"weapon": "unarmed-strike"}]])
    );
}

#[test]
fn a_foundry_character_has_its_rolled_hit_points_and_enabled_effects() {
    // 6 + 6 + 5 × 4 + 7 × 2; Dexterity 2 and the cloak, but not the hood or the ring.
    assert_eq!(figures(text("foundry-wizard.json")), [46, 13]);
    let wizard = read(text("foundry-wizard.json")).fighter;
    assert_eq!(
        json!([
            wizard["classes"],
            wizard["feats"],
            wizard["items"],
            wizard["weapons"][0],
            wizard["spellcasting"]
        ]),
        json!([{"wizard": 7}, ["foretold-rolls"], ["cloak-of-protection"], {"weapon": "fire-bolt"},
            {"spells": ["fire-bolt", "hideous-laughter", "haste"]}])
    );
    assert_eq!([&wizard["ac"], &wizard["saves"], &wizard["not_counted"]], [&Value::Null; 3]);
}

#[test]
fn foundrys_armour_class_follows_its_calculation() {
    let ac = |ac| figures(with("foundry-wizard.json", &[("system.attributes.ac", ac)]))[1];
    assert_eq!(ac(json!({"calc": "mage"})), 16);
    assert_eq!(ac(json!({"calc": "flat", "flat": 20})), 20);
    assert_eq!(ac(json!({"calc": "natural", "flat": 17})), 18);
    assert_eq!(ac(json!({"calc": "unarmoredBarb"})), 15);
    assert_eq!(
        ac(json!({"calc": "custom", "formula": "@attributes.ac.armor + @abilities.int.mod"})),
        15
    );
}

#[test]
fn an_old_foundry_file_counts_a_copied_effect_once() {
    // Scale mail 14, Dexterity 2 of 3, a shield and Defense.
    assert_eq!(figures(text("foundry-old-fighter.json")), [61, 19]);
    let fighter = read(text("foundry-old-fighter.json")).fighter;
    // The shield leaves no hand for the greataxe.
    assert_eq!(
        json!([fighter["species"], fighter["feats"], fighter["weapons"]]),
        json!(["dwarf", ["maneuver-dice"], [{"weapon": "warhammer", "bonus": 1}]])
    );
}

#[test]
fn another_books_class_is_played_as_the_nearest_and_named() {
    let artificer =
        read(with("foundry-wizard.json", &[("items.0.system.identifier", "artificer".into())]))
            .fighter;
    assert_eq!(
        json!([artificer["classes"], artificer["spellcasting"]["slots"], artificer["not_counted"]]),
        json!([{"wizard": 7}, [4, 3], ["artificer"]])
    );
}

#[test]
fn a_halflings_luck_is_not_the_feat() {
    let lucky = json!([{"definition": {"name": "Lucky"}}]);
    let halfling =
        [("race", json!({"fullName": "Stout Halfling", "racialTraits": lucky})), ("feats", lucky)];
    let feats = |changes| read(with("dndbeyond-monk.json", changes)).fighter["feats"].take();
    assert_eq!([feats(&halfling[..1]), feats(&halfling)], [json!([]), json!(["luck"])]);
}

#[test]
fn every_building_block_that_a_name_stands_for_exists() {
    let names: Value = serde_json::from_str(include_str!("../../data/names.json")).unwrap();
    let lists =
        ["blocks", "blocks_2024"].iter().flat_map(|key| names[key].as_object().unwrap().values());
    for block in lists.flat_map(|list| list.as_array().unwrap()) {
        assert!(choice_ids(Choice::Feats).contains(&block.as_str().unwrap()), "{block}");
    }
}
