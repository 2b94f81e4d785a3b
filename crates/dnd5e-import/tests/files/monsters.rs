//! A monster is the same whichever tool it comes from.

use oddsmith_dnd5e::statblock;
use oddsmith_dnd5e_import::{Format, open};
use serde_json::{Value, json};

use crate::{json, read, text};

fn printed(book: &str) -> Value {
    statblock::read(book).unwrap().keys()
}

#[test]
fn every_format_gives_the_keys_of_the_printed_block() {
    let expected = printed(&text("drake.txt"));
    assert_eq!((&expected["hp"], &expected["attacks"][0]["count"]), (&json!(85), &json!(2)));
    assert_eq!(
        (&expected["actions"][0]["recharge"], &expected["legendary_resistance"]),
        (&json!(5), &json!(2))
    );
    for (file, format) in [
        ("drake.txt", Format::Text),
        ("drake-5etools.json", Format::FiveEtools),
        ("drake-open5e-v1.json", Format::Open5e),
        ("drake-open5e-v2.json", Format::Open5e),
        ("drake-improved-initiative.json", Format::ImprovedInitiative),
        ("drake-foundry.json", Format::Foundry),
        ("drake-foundry-old.json", Format::Foundry),
        ("drake-fight-club.xml", Format::FightClub),
    ] {
        assert_eq!(open(text(file).as_bytes()).unwrap().format, format);
        assert_eq!(read(text(file)).fighter, expected, "{file}");
    }
}

#[test]
fn a_notes_statblock_fence_is_read_as_if_it_were_pasted() {
    let note = text("drake-statblocks.txt");
    assert_eq!(open(note.as_bytes()).unwrap().format, Format::FantasyStatblocks);
    let fighter = read(&note).fighter;
    assert_eq!(fighter, printed(note.split("```").nth(1).unwrap()));
    assert_eq!(fighter["attacks"], printed(&text("drake.txt"))["attacks"]);
}

#[test]
fn mage_armor_is_counted_beside_the_files_armour_class() {
    let mut drake = json("drake-5etools.json");
    drake["ac"] = json!([11, {"ac": 14, "condition": "with {@spell mage armor}"}]);
    let fighter = read(drake).fighter;
    let spell = fighter["abilities"].as_array().unwrap().last().unwrap();
    assert_eq!(json!([fighter["ac"], spell["modifiers"]]), json!([11, [{"ac": 3}]]));
}

#[test]
fn creatures_are_found_however_they_are_wrapped() {
    let [etools, open5e, initiative, foundry] =
        ["5etools", "open5e-v1", "improved-initiative", "foundry"]
            .map(|it| json(&format!("drake-{it}.json")));
    for file in [
        json!({"_meta": {"sources": []}, "monster": [etools, etools]}).to_string(),
        json!({"count": 2, "results": [open5e, open5e]}).to_string(),
        json!({"Creatures.a": initiative, "ImprovedInitiative.Creatures.b": initiative.to_string()}).to_string(),
        json!({"Combatants": [{"StatBlock": initiative}, {"StatBlock": initiative}]}).to_string(),
        format!("{foundry}\n{foundry}\n"),
        format!("```json\n[{foundry}, {foundry}]\n```"),
        text("drake-statblocks.txt").repeat(2),
    ] {
        let creatures = open(file.as_bytes()).unwrap().creatures;
        let hit_points: Vec<i64> = creatures.iter().map(|it| it.read().unwrap().hp).collect();
        assert_eq!(hit_points, [85, 85], "{file}");
    }
}

#[test]
fn a_file_of_almost_8_mb_is_read() {
    let drake = json("drake-5etools.json");
    let count = (8 << 20) / (drake.to_string().len() + 2);
    let creatures =
        open(json!({"monster": vec![drake; count]}).to_string().as_bytes()).unwrap().creatures;
    assert_eq!((creatures.len(), creatures[count - 1].read().unwrap().hp), (count, 85));
}

#[test]
fn improved_initiative_adds_dexterity_to_its_modifier() {
    let mut drake = json("drake-improved-initiative.json");
    drake["InitiativeModifier"] = 3.into();
    assert_eq!(read(drake).fighter["initiative"], 4);
}

#[test]
fn a_name_is_never_taken_for_a_field() {
    let mut drake = json("drake-open5e-v1.json");
    drake["name"] = "Speed Demon".into();
    let fighter = read(drake).fighter;
    assert_eq!(
        (&fighter["name"], &fighter["creature_type"]),
        (&json!("Speed Demon"), &json!("dragon"))
    );
}

#[test]
fn a_copy_in_5etools_is_its_base_with_its_changes() {
    let bite = json!({"name": "Bite", "entries": ["{@atkr m} {@hit 9}, reach 5 ft. {@h}9 ({@damage 2d8}) Cold damage."]});
    let changes = json!({"action": {"mode": "replaceArr", "replace": "Bite", "items": bite}, "_": {"mode": "scalarAddDc"}});
    let copy = json!({"name": "Elder", "hp": {"average": 120}, "_copy": {"name": "Kiln Drake", "source": "Own", "_mod": changes}});
    let fighter = read(json!({"monster": [json("drake-5etools.json"), copy]})).fighter;
    assert_eq!((&fighter["hp"], &fighter["ac"]), (&json!(120), &json!(16)));
    assert_eq!(
        (&fighter["attacks"][0]["to_hit"], &fighter["attacks"][0]["damage"]),
        (&json!(9), &json!("2d8 cold"))
    );
    assert_eq!(fighter["not_counted"], json!(["_copy (scalarAddDc)"]));

    let alone = open(json!({"monster": [copy]}).to_string().as_bytes()).unwrap();
    assert_eq!(alone.creatures[0].read().unwrap_err().args["base"], "Kiln Drake");
}

#[test]
fn spells_are_read_from_5etools_lists_and_from_foundrys_items() {
    let mut etools = json("drake-5etools.json");
    etools["spellcasting"] = json!([{
        "name": "Spellcasting",
        "headerEntries": ["Its spellcasting ability is Wisdom (spell save {@dc 11})."],
        "daily": {"2e": ["{@spell bless|XPHB}"]},
        "spells": {"3": {"slots": 2, "spells": ["{@spell fireball}"]}},
    }]);
    let mut foundry = json("drake-foundry.json");
    foundry["system"]["attributes"]["spellcasting"] = "wis".into();
    foundry["system"]["spells"] = json!({"spell3": {"value": 2}});
    foundry["items"].as_array_mut().unwrap().extend([
        json!({"name": "Bless", "type": "spell", "system": {"level": 1, "method": "innate", "uses": {"max": "2"}}}),
        json!({"name": "Fireball", "type": "spell", "system": {"level": 3, "method": "spell"}}),
    ]);
    for file in [etools, foundry] {
        let casting = &read(file).fighter["spellcasting"];
        assert_eq!(
            json!([casting["dc"], casting["slots"], casting["spells"], casting["innate"]]),
            json!([11, [0, 0, 2], ["fireball"], [{"spell": "bless", "uses": 2}]])
        );
    }
}

#[test]
fn a_lair_is_read_as_if_printed_or_else_is_named() {
    let lair = "Each creature within 20 feet must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire \
                damage on a failed save, or half as much damage on a successful one.";
    let mut drake = json("drake-5etools.json");
    drake["legendaryGroup"] = json!({"name": "Kiln"});
    assert_eq!(read(&drake).fighter["not_counted"], json!(["Lair Actions"]));
    let group = json!({"name": "Kiln", "lairActions": [{"type": "list", "items": [{"name": "Vent", "entry": lair}]}]});
    let expected = printed(&format!("{}Lair Actions\nVent. {lair}", text("drake.txt")));
    assert_ne!(expected, printed(&text("drake.txt")));
    assert_eq!(read(json!({"monster": [drake], "legendaryGroup": [group]})).fighter, expected);
}
