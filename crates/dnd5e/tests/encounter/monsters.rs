//! Monsters that fight as their text says.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{
    common::{check_cases, number, with},
    fight, lines, replay,
};

pub fn bestiary() -> Vec<Value> {
    let mut file: Value = serde_json::from_str(include_str!("../../data/monsters.json")).unwrap();
    serde_json::from_value(file["entries"].take()).unwrap()
}

/// Four characters of the level that a monster's rating is meant for.
fn party_for(monster: &Value) -> Value {
    let level = monster["cr"].as_str().unwrap().parse::<u8>().unwrap_or(1).clamp(1, 20);
    ["fighter", "cleric", "rogue", "wizard"]
        .iter()
        .map(|class| json!({"class": class, "level": level}))
        .collect()
}

fn by_initiative(a: Value, b: Value, simulations: u32) -> Value {
    fight(a, b, json!({"first": "initiative", "simulations": simulations}))
}

/// It fails every save, and is hit by all but a 1.
pub fn victim(hp: u32) -> Value {
    let saves = json!({"str": -20, "dex": -20, "con": -20, "int": -20, "wis": -20, "cha": -20});
    json!({"hp": hp, "ac": 0, "saves": saves})
}

/// It hits with all but a 1, and nothing harms it.
pub fn striker(damage: &str) -> Value {
    let saves = json!({"str": 100, "dex": 100, "con": 100, "int": 100, "wis": 100, "cha": 100});
    json!({"hp": 10_000, "ac": 1000, "saves": saves, "attacks": [{"to_hit": 100, "damage": damage}]})
}

#[test]
fn known_answers() {
    check_cases(include_str!("../cases/monsters-whole.jsonl"));
}

#[test]
fn every_monster_against_a_party_of_its_level_is_pinned() {
    let mut sweep = "monster, challenge: the party wins, someone drops, someone dies (%); rounds; damage dealt\n".to_owned();
    for entry in bestiary() {
        let (id, monster) = (entry["id"].as_str().unwrap(), &entry["fighter"]);
        let report = by_initiative(party_for(monster), json!([{"monster": id}]), 100);
        let [wins, drops, dies] = ["win_a", "any_dropped_a", "any_dead_a"]
            .map(|key| 100.0 * number(&report["simulated"], key));
        let (rounds, dealt) = (
            report["simulated"]["rounds_mean"].as_f64().unwrap_or(f64::INFINITY),
            number(&report, "members.b.0.damage_dealt"),
        );
        writeln!(
            sweep,
            "{id}, {}: {wins:.0}, {drops:.0}, {dies:.0}; {rounds:.1}; {dealt:.0}",
            monster["cr"].as_str().unwrap()
        )
        .unwrap();
    }
    expect_test::expect_file!["../sweep.txt"].assert_eq(&sweep);
}

#[test]
fn no_monster_is_worse_off_for_what_it_may_choose_not_to_use() {
    let mut faults = Vec::new();
    for entry in bestiary() {
        let whole = &entry["fighter"];
        let is_choice = |record: &Value| {
            record["trigger"].is_null()
                || ["action", "bonus_action", "replace_attack"]
                    .iter()
                    .any(|it| record["trigger"] == *it)
        };
        let records = whole["abilities"].as_array().cloned().unwrap_or_default();
        let kept: Vec<_> =
            records.iter().filter(|it| !is_choice(it) && it["like"].is_null()).collect();
        let without = [
            whole["spellcasting"].is_object().then(|| json!({"spellcasting": with(&whole["spellcasting"], json!({"spells": [], "innate": []}))})),
            (whole["actions"].is_array() || records.iter().any(is_choice)).then(|| json!({"actions": [], "abilities": kept})),
        ];
        let danger = |monster: Value| {
            let report = by_initiative(party_for(whole), json!([monster]), 400);
            number(&report, "simulated.any_dropped_a") + number(&report, "simulated.win_b")
        };
        for keys in without.into_iter().flatten() {
            let (whole, lesser) = (danger(whole.clone()), danger(with(whole, keys.clone())));
            // The error of the difference is up to 0.05.
            if lesser > whole + 0.15 {
                faults.push(format!(
                    "{}: {whole:.2}, and {lesser:.2} without {}",
                    entry["id"],
                    keys.as_object().unwrap().keys().next().unwrap()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_mechanic_shows_in_a_replay() {
    for (id, foe, code) in [
        ("purple-worm", victim(300), "combat.suffers"),
        ("ochre-jelly", striker("5 lightning"), "combat.splits"),
        ("treant", victim(1000), "combat.joins"),
        ("troll", striker("50 force"), "combat.drops_regenerating"),
        ("wight", victim(1000), "combat.hit"),
        (
            "rug-of-smothering",
            with(&victim(500), json!({"attacks": [{"to_hit": 100, "damage": "4 force"}]})),
            "combat.shares",
        ),
        ("young-red-dragon", striker("1 force"), "combat.takes_off"),
    ] {
        let events = replay(json!([foe]), json!([{"monster": id}]), json!({}));
        assert!(!lines(&events, code).is_empty(), "{id}: no {code}");
    }
}

#[test]
fn a_hydra_grows_two_heads_for_one_unless_it_is_burnt() {
    let bites = |damage| {
        let foe =
            with(&striker(damage), json!({"attacks": [{"damage": damage, "miss_damage": damage}]}));
        let events = replay(json!([foe]), json!([{"monster": "hydra", "hp": 1000}]), json!({}));
        let is_bite =
            |event: &&Value| event["round"] == 3 && event["text"]["args"]["what"] == "Bite";
        events.iter().filter(is_bite).count()
    };
    // Each round costs a head, and the third has not yet grown back.
    assert_eq!([bites("30 force"), bites("30 fire")], [6, 2]);
}

#[test]
fn a_charge_needs_a_run() {
    let dealt = |distance| {
        let keys = json!({"first": "b", "distance": distance, "simulations": 2000});
        let report = fight(
            json!([with(&striker("1000 force"), json!({"ac": 0}))]),
            json!([{"monster": "rhinoceros"}]),
            keys,
        );
        number(&report, "members.b.0.damage_dealt")
    };
    // 2d8 more, on 19 hits in 20.
    assert!((dealt(30) - dealt(0) - 9.0).abs() < 1.0);
}

#[test]
fn goblins_shoot_across_a_gap() {
    let events = replay(
        json!([victim(100)]),
        json!([{"monster": "goblin"}]),
        json!({"first": "b", "distance": 80}),
    );
    assert_eq!(
        [lines(&events, "combat.hit"), lines(&events, "combat.crit")].concat()[0]["what"],
        "Shortbow"
    );
}

#[test]
fn a_lich_keeps_its_ninth_slot_for_its_ninth_level_spell() {
    for seed in 0..20 {
        let events = replay(
            party_for(&json!({"cr": "15"})),
            json!([{"monster": "lich"}]),
            json!({"seed": seed}),
        );
        let casts = lines(&events, "combat.casts");
        let ninth = casts.iter().filter(|cast| cast["name"] == "Lich" && cast["level"] == 9);
        ninth.for_each(|cast| assert_eq!(cast["what"]["code"], "combat.spell.power-word-kill"));
    }
}

#[test]
fn a_pasted_boss_has_its_lair_its_reaction_and_its_second_phase() {
    let text = "Ash King\nLarge undead, evil\nArmor Class 10\nHit Points 20\nSpeed 30 ft.\nSTR DEX CON INT WIS CHA\n10 10 10 10 10 10\nChallenge 5\n\
        Embers (Mythic Trait; Recharges after a Short or Long Rest). If the king is reduced to 0 hit points, it doesn't die or fall unconscious. Instead, it regains 20 hit points. Its mythic actions are then active.\n\
        Actions\nSword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage.\n\
        Reactions\nSpite. When the king is hit by a melee attack, it makes one sword attack against the attacker.\n\
        Mythic Actions\nFlare. Each creature within 20 feet of the king must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) fire damage.\n\
        Lair Actions\nOn initiative count 20 (losing initiative ties), the king takes a lair action to cause one of the following effects; it can't use the same effect two rounds in a row:\n\
        - Ash falls on a point within 60 feet. Each creature in a 10-foot radius must succeed on a DC 13 Constitution saving throw or be blinded until the end of its next turn.";
    let foe = with(&victim(1000), json!({"attacks": [{"to_hit": 100, "damage": "10 force"}]}));
    let report = fight(
        json!([foe]),
        json!([{"statblock": text}]),
        json!({"simulations": 1, "replay": true}),
    );
    assert_eq!(report["members"]["b"][0]["not_counted"], json!([]));
    let events = report["replays"]["typical"]["events"].as_array().unwrap();
    let at = |code: &str| {
        events
            .iter()
            .position(|event| event["text"]["code"] == code)
            .unwrap_or_else(|| panic!("no {code}"))
    };
    assert!(
        at("combat.lair_action") < at("combat.stays_up")
            && at("combat.stays_up") < at("combat.legendary_action")
    );
    assert_eq!(report["members"]["b"][0]["damage_taken"], 40.0);
    let swords = events
        .iter()
        .filter(|event| event["round"] == 1 && event["text"]["args"]["what"] == "Sword");
    assert_eq!(swords.count(), 2);
}

#[test]
fn an_attack_that_may_be_mixed_in_costs_one_attack_and_not_the_action() {
    for (id, round, made, special) in
        [("lich-2024", 1, 3, "Paralyzing Touch"), ("vampire-spawn", 2, 2, "Bite")]
    {
        let foe = json!([{"monster": id, "rank": "front", "spellcasting": {"innate": []}}]);
        let hero = with(&victim(1000), json!({"attacks": [{"to_hit": -100, "damage": "300"}]}));
        let events = replay(json!([hero]), foe, json!({"first": "b"}));
        let is_attack = |event: &&Value| {
            event["round"] == round
                && event["side"] == "b"
                && !event["text"]["args"]["ac"].is_null()
        };
        let names: Vec<_> =
            events.iter().filter(is_attack).map(|event| &event["text"]["args"]["what"]).collect();
        assert!(names.len() == made && names.contains(&&json!(special)), "{id}: {names:?}");
    }
}

#[test]
fn a_crocodile_bites_only_whom_it_holds() {
    let keys = json!({"first": "b", "hold_out": 6});
    let events = replay(
        json!([with(
            &victim(500),
            json!({"count": 4, "scores": {"str": 1, "dex": 1}, "attacks": [{"damage": "1", "to_hit": -100}]})
        )]),
        json!([{"monster": "crocodile"}]),
        keys,
    );
    let bitten = lines(&events, "combat.hit");
    assert!(bitten.len() > 3 && bitten.iter().all(|line| line["foe"] == bitten[0]["foe"]));
}

#[test]
fn a_spiders_venom_leaves_its_victim_alive() {
    let hero = with(&victim(12), json!({"death_saves": true}));
    let events = replay(json!([hero]), json!([{"monster": "giant-wasp"}]), json!({"first": "b"}));
    assert_eq!(lines(&events, "combat.stable").len(), 1);
}

#[test]
fn a_dragon_that_would_lose_its_legendary_actions_stays_down() {
    let events = replay(
        party_for(&json!({"cr": "17"})),
        json!([{"monster": "adult-red-dragon"}]),
        json!({"first": "initiative"}),
    );
    assert!(!lines(&events, "combat.legendary_action").is_empty());
}
