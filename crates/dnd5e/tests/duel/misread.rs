//! What a stat block says is read or is named, and is never taken for something else.

use oddsmith_dnd5e::statblock;
use serde_json::{Value, json};

use crate::{common::solve, statblock::keys};

const CLAW: &str =
    "Claw. Melee Weapon Attack: +5 to hit, one target. Hit: 6 (1d6 + 3) slashing damage.";
const BITE: &str = "Melee Weapon Attack: +5 to hit, one target. Hit: 10 (2d6 + 3) piercing damage.";
const GOUT: &str = "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking \
    28 (8d6) fire damage on a failed save, or half as much damage on a successful one.";

fn lurker(heading: &str, actions: &str) -> Value {
    let scores = "STR DEX CON INT WIS CHA\n10 10 10 10 10 10";
    keys(&format!("Lurker\nAC 13\nHP 60\n{scores}\n{heading}\nActions\n{CLAW}\n{actions}"))
}

fn is_named(keys: &Value, name: &str) -> bool {
    let mut named = keys["not_counted"].as_array().into_iter().flatten();
    named.any(|it| it.as_str().unwrap().starts_with(name))
}

fn turn(keys: &Value) -> String {
    let attack = |it: &Value| {
        format!("{} {}", it["count"].as_i64().unwrap_or(1), it["name"].as_str().unwrap())
    };
    keys["attacks"].as_array().unwrap().iter().map(attack).collect::<Vec<_>>().join(" + ")
}

#[test]
fn a_limit_is_read_however_it_is_written() {
    let (recharges, uses) = (|lowest: u8| json!([lowest, null]), |count: u8| json!([null, count]));
    for (name, after, want) in [
        ("Gout (5-6).", "", recharges(5)),
        ("Gout [Recharge 4–6].", "", recharges(4)),
        ("Gout - Recharge 6:", "", recharges(6)),
        ("Gout. Recharge 5-6.", "", recharges(5)),
        ("Gout. (Recharge 5-6)", "", recharges(5)),
        ("Gout (Recharge Special).", "This action has a recharge of 6.", recharges(6)),
        ("Gout (2/2).", "", uses(2)),
        ("Gout (1/Encounter).", "", uses(1)),
        ("Gout, 3/Day.", "", uses(3)),
        ("Gout (Twice per Day).", "", uses(2)),
        ("Gout (3 Charges).", "", uses(3)),
        ("Gout.", "The lurker can use this action twice per day.", uses(2)),
        ("Gout.", "It can't use this again until it finishes a long rest.", uses(1)),
        ("Gout (2nd-Level; V, S).", "", uses(1)),
        ("Gout (At Will).", "", json!([null, null])),
    ] {
        let action = &lurker("", &format!("{name} {GOUT} {after}"))["actions"][0];
        assert_eq!(json!([action["recharge"], action["uses"]]), want, "{name} {after}");
    }
}

#[test]
fn an_unknown_limit_is_named_and_not_free() {
    for note in ["Costs 3 Ichor", "Full Moon", "Recharge Special"] {
        let keys = lurker("", &format!("Gout ({note}). {GOUT}"));
        assert!(keys["actions"][0]["uses"] == 1 && is_named(&keys, "Gout"), "{keys}");
    }
    for (name, uses) in [("Bite (2/2)", 2), ("Bite [1/Day]", 1)] {
        let keys = lurker("", &format!("{name}. {BITE}"));
        assert!(turn(&keys) == "1 Claw" && keys["abilities"][0]["cost"]["uses"] == uses, "{keys}");
    }
    for name in ["Bite (Reaction)", "Bite (Costs 1 Ichor)"] {
        let keys = lurker("", &format!("{name}. {BITE}"));
        assert!(turn(&keys) == "1 Claw" && is_named(&keys, "Bite"), "{keys}");
    }
}

#[test]
fn a_multiattack_is_read_whole_or_is_named() {
    for (words, want, is_whole) in [
        ("makes two attacks, neither of which can be a bite.", "2 Claw", true),
        ("makes one claw attack and one other melee or ranged attack.", "1 Claw + 1 Bite", true),
        ("attacks once with each of its weapons.", "1 Claw + 1 Bite", true),
        ("attacks once with each of its three claws.", "3 Claw", true),
        ("makes one bite attack for each of its four heads.", "4 Bite", true),
        ("makes one bite attack for each of its heads.", "1 Bite", false),
        ("makes a number of claw attacks equal to half its level.", "1 Bite", false),
        ("makes two claw attacks. It then vanishes.", "2 Claw", false),
    ] {
        let keys = lurker("", &format!("Multiattack. The lurker {words}\nBite. {BITE}"));
        assert_eq!((&*turn(&keys), !is_named(&keys, "Multiattack")), (want, is_whole), "{words}");
    }
}

#[test]
fn words_that_are_not_understood_name_their_entry() {
    for text in [
        GOUT.replace("on a failed save", "and losing its next turn on a failed save"),
        format!("{GOUT} On a success it takes 7 (2d6) cold damage."),
        format!("While it is submerged, the lurker spits. {GOUT}"),
        BITE.replace("one target", "one target, only at night"),
        BITE.replace("+5 to hit", "+2 + PB to hit"),
    ] {
        assert!(is_named(&lurker("", &format!("Gout. {text}")), "Gout"), "{text}");
    }
    assert_eq!(
        lurker("", &format!("Gout. The lurker belches. {GOUT}"))["not_counted"],
        Value::Null
    );
}

#[test]
fn a_short_saving_throw_halves() {
    for end in ["half on success", "half on a save", "save for half", "success halves"] {
        let keys = lurker("", &format!("Gout. DC 14 Dex save, 8d6 fire damage, {end}."));
        assert_eq!(
            keys["actions"],
            json!([{"name": "Gout", "dc": 14, "damage": "8d6 fire"}]),
            "{end}"
        );
        assert!(!is_named(&keys, "Gout"), "{end}");
    }
}

#[test]
fn an_unknown_defence_is_named() {
    let keys = lurker("Damage Resistances acid, electricity, holy", "");
    assert_eq!(keys["resistances"], json!(["acid", "lightning"]));
    assert_eq!(keys["not_counted"], json!(["Damage Resistances (holy)"]));
}

#[test]
fn figures_that_are_formulas_are_refused() {
    for heading in
        ["AC 11 + the level of the spell\nHP 30", "AC 13\nHP 40 + 10 for each spell level"]
    {
        let refusal = statblock::read(&format!("Spirit\n{heading}\nActions\n{CLAW}"));
        assert_eq!(refusal.unwrap_err().code, "refusal.statblock_formula");
    }
}

#[test]
fn no_legendary_resistance_stops_what_allows_no_save() {
    let darts = json!({"actions": [{"damage": "3d4+3 force", "automatic": true}]});
    let report =
        solve(&json!({"a": darts, "b": {"hp": 90, "legendary_resistance": 3}, "simulations": 0}));
    assert_eq!(report.unwrap()["fighters"]["a"]["damage_per_turn"], 10.5);
}
