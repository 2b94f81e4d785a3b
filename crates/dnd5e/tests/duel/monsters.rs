//! The imported monsters against their printed stat blocks.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::common::{assert_close, at, number, solve};

static MONSTERS: LazyLock<Value> = LazyLock::new(|| file(include_str!("../../data/monsters.json")));

fn file(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entry(id: &str) -> &'static Value {
    let entry = list(&MONSTERS["entries"]).iter().find(|entry| entry["id"] == id);
    entry.unwrap_or_else(|| panic!("there is no {id}"))
}

fn monster(id: &str) -> &'static Value {
    &entry(id)["fighter"]
}

/// Under the plain rules, and so exact.
fn duel(a: Value, b: Value) -> Value {
    let scenario = json!({"calc": "duel", "a": a, "b": b, "play": "plain", "simulations": 0});
    solve(&scenario).unwrap_or_else(|refusal| panic!("{scenario}: {refusal:?}"))
}

/// The fighter's attacks and damaging actions, much as a stat block prints it.
pub fn stat_block(fighter: &Value) -> String {
    let text = |value: &Value, default: &str| match value {
        Value::Null => default.to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let is_harm = |action: &Value| !action["damage"].is_null() && action["takes"].is_null();
    let save = |action: &Value| {
        let [dc, ability, damage, on_save] =
            [("dc", "10"), ("save", "dex"), ("damage", "0"), ("on_save", "half")]
                .map(|(key, default)| text(&action[key], default));
        format!("DC {dc} {ability} {damage}, {on_save}")
    };
    let attack = |attack: &Value| {
        let [count, name, to_hit, damage] =
            ["count", "name", "to_hit", "damage"].map(|key| text(&attack[key], "1"));
        let venom = attack
            .get("on_hit")
            .filter(|it| is_harm(it))
            .map(|action| format!(" ({})", save(action)));
        format!("{count} {name} +{to_hit} {damage}{}", venom.unwrap_or_default())
    };
    let action = |action| format!("{}, recharge {}", save(action), action["recharge"]);
    let mut parts = vec![format!("AC {}, {} hp", text(&fighter["ac"], "10"), fighter["hp"])];
    parts.extend(list(&fighter["attacks"]).iter().map(attack));
    parts.extend(list(&fighter["actions"]).iter().filter(|it| is_harm(it)).map(action));
    let legendary = list(&fighter["legendary_attacks"]).iter();
    parts.extend(legendary.map(|legendary| format!("legendary {}", attack(legendary))));
    parts.join("; ")
}

#[test]
fn monsters_read_as_their_stat_blocks_do() {
    let lines = include_str!("../cases/stat-blocks.txt").lines();
    let printed: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(printed.len() >= 20);
    for line in printed {
        let (id, want) = line.split_once(": ").unwrap();
        assert_eq!(stat_block(monster(id)), want, "{id}");
    }
}

#[test]
fn saves_and_traits_are_as_printed() {
    let weapons = ["bludgeoning", "piercing", "slashing"];
    let saves = json!({"str": 8, "dex": 6, "con": 13, "int": 3, "wis": 7, "cha": 11});
    for (id, key, want) in [
        ("adult-red-dragon", "saves", saves),
        ("adult-red-dragon", "immunities", json!(["fire"])),
        ("adult-red-dragon", "legendary_resistance", json!(3)),
        ("adult-red-dragon", "fly", json!(80)),
        ("adult-red-dragon", "size", json!("huge")),
        ("balor", "not_counted", json!(["Longsword (triple dice on a critical hit)"])),
        ("ogre", "saves", json!({"str": 4, "dex": -1, "con": 3, "int": -3, "wis": -2, "cha": -2})),
        ("skeleton", "vulnerabilities", json!(["bludgeoning"])),
        ("pit-fiend", "magic_resistance", json!(true)),
        ("rakshasa", "magic_resistance", json!(true)),
        ("pit-fiend", "nonmagical", json!({"resistances": weapons, "except": "silvered"})),
        ("iron-golem", "nonmagical", json!({"immunities": weapons, "except": "adamantine"})),
        ("xorn", "nonmagical", json!({"resistances": weapons[1..], "except": "adamantine"})),
        ("tarrasque", "nonmagical", json!({"immunities": weapons})),
        (
            "troll",
            "regeneration",
            json!({"hp": 10, "stopped_by": ["acid", "fire"], "from_zero": true}),
        ),
        ("vampire-vampire", "regeneration", json!({"hp": 20, "stopped_by": ["radiant"]})),
        ("goblin", "initiative", json!(2)),
        ("giant-ape-2024", "scores", json!({"str": 23, "dex": 14, "int": 5})),
        ("ogre", "scores", json!({"str": 19, "dex": 8, "int": 5})),
        ("adult-black-dragon-2024", "initiative", json!(12)),
        (
            "troll-2024",
            "regeneration",
            json!({"hp": 15, "stopped_by": ["acid", "fire"], "from_zero": true}),
        ),
        ("specter-2024", "attacks.0.damage", json!("2d6 necrotic")),
        ("brown-bear", "not_counted", Value::Null),
        ("deva", "attacks.0.magical", json!(true)),
        ("storm-giant", "actions.0.magical", json!(true)),
        ("adult-red-dragon", "actions.1.magical", Value::Null),
    ] {
        assert_eq!(at(monster(id), key).unwrap_or(&Value::Null), &want, "{id}: {key}");
    }
}

#[test]
fn monsters_have_the_traits_that_decide_a_group_fight() {
    for (id, key, want) in [
        ("wolf", "traits", json!(["pack_tactics"])),
        ("wolf", "attacks.0.on_hit.condition", json!("prone")),
        ("wolf-2024", "attacks.0.effects.0.if.all", json!([{"size_up_to": "medium"}])),
        ("zombie", "traits", json!(["undead_fortitude"])),
        ("ghoul", "attacks.0.on_hit.condition", json!("paralyzed")),
        ("young-red-dragon", "actions.0.targets", json!(3)),
        ("adult-red-dragon", "actions.2.takes", json!("legendary")),
        ("adult-red-dragon", "actions.2.cost", json!(2)),
        ("kraken", "abilities.2.times", json!(3)),
        ("mage", "spellcasting.slots", json!([4, 3, 3, 3, 1])),
        ("mage", "rank", json!("back")),
        ("mage-2024", "spellcasting.innate.0", json!({"spell": "fireball", "uses": 2, "level": 4})),
    ] {
        assert_eq!(at(monster(id), key), Some(&want), "{id}: {key}");
    }
}

#[test]
fn every_monster_may_join_an_encounter() {
    for monsters in list(&MONSTERS["entries"]).chunks(100) {
        let foes: Vec<_> = monsters.iter().map(|entry| json!({"monster": entry["id"]})).collect();
        let party = json!([{"class": "fighter", "level": 20, "count": 20}]);
        let report = solve(&json!({"calc": "encounter", "a": party, "b": foes, "simulations": 2}));
        assert_eq!(report.unwrap()["simulated"]["runs"], 2);
    }
}

#[test]
fn every_name_has_a_russian_one() {
    fn names<'a>(value: &'a Value, all: &mut Vec<&'a str>) {
        all.extend(value["name"].as_str());
        all.extend(list(&value["not_counted"]).iter().filter_map(Value::as_str));
        let children =
            list(value).iter().chain(value.as_object().into_iter().flat_map(|keys| keys.values()));
        children.for_each(|child| names(child, all));
    }
    let (russian, mut all) = (file(include_str!("../../data/monsters-ru.json")), Vec::new());
    names(&MONSTERS, &mut all);
    all.retain(|&name| russian["names"][name].is_null());
    assert_eq!(all, [""; 0]);
}

#[test]
fn the_bestiary_is_whole_and_credited() {
    let entries = list(&MONSTERS["entries"]);
    let counts = ["2014", "2024"].map(|edition| {
        let own = || entries.iter().filter(|entry| entry["edition"] == edition);
        let with = |key| own().filter(|entry| entry["fighter"].get(key).is_some()).count();
        let is_great = |entry: &&Value| {
            entry["fighter"]["cr"].as_str().unwrap().parse().is_ok_and(|cr: u8| cr >= 11)
        };
        let is_whole = |entry: &&Value| entry["fighter"]["not_counted"].is_null();
        let [all, armed, warded] = ["name", "attacks", "nonmagical"].map(with);
        let (whole, great) = (own().filter(is_whole), own().filter(is_great).count());
        let (great_whole, whole) = (whole.clone().filter(is_great).count(), whole.count());
        format!(
            "{edition}: {all} monsters, {armed} with attacks, {warded} with nonmagical, \
             {whole} whole; {great_whole} of {great} from challenge 11\n"
        )
    });
    expect_test::expect![[r#"
        2014: 334 monsters, 329 with attacks, 70 with nonmagical, 314 whole; 38 of 49 from challenge 11
        2024: 330 monsters, 328 with attacks, 0 with nonmagical, 310 whole; 42 of 47 from challenge 11
    "#]].assert_eq(&counts.concat());
    assert!(MONSTERS["credit"].as_str().unwrap().contains("Creative Commons Attribution 4.0"));
}

#[test]
fn a_werewolf_is_hurt_only_by_silver_and_magic() {
    let sword = |kind: &str| json!({"attacks": [{"damage": "6 slashing", kind: true}]});
    for (kind, want) in [("silvered", 6.0), ("magical", 6.0), ("adamantine", 0.0)] {
        let report = duel(sword(kind), json!({"monster": "werewolf-hybrid"}));
        assert_close(number(&report, "fighters.a.attacks.0.damage_on_hit"), want);
    }
}

#[test]
fn a_given_key_replaces_the_monsters_own() {
    let mut wounded = monster("ogre").clone();
    wounded["hp"] = json!(20);
    let orc = json!({"monster": "orc"});
    let named = duel(json!({"monster": "ogre", "hp": 20}), orc.clone());
    assert_eq!(named["exact"], duel(wounded, orc)["exact"]);
}

#[test]
fn every_monster_duels_another() {
    let entries = list(&MONSTERS["entries"]);
    let by_id = |index: usize| json!({"monster": entries[index % entries.len()]["id"]});
    for index in 0..entries.len() {
        let report = duel(by_id(index), by_id(index + 101));
        let chances = ["exact.win_a", "exact.win_b", "exact.endless"];
        assert_close(chances.iter().map(|path| number(&report, path)).sum(), 1.0);
    }
}

#[test]
fn a_mirror_match_is_even() {
    for id in list(&MONSTERS["entries"]).iter().map(|entry| &entry["id"]) {
        let fighter = json!({ "monster": id });
        let even = duel(fighter.clone(), fighter);
        assert_close(number(&even, "exact.win_a"), number(&even, "exact.win_b"));
    }
}
