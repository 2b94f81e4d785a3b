//! The ready characters, against the SRD's tables and each other.

use oddsmith_core::files;
use oddsmith_dnd5e::duel::{Method, Report};
use oddsmith_dnd5e::{Choice, character_keys, choice_ids};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::{common::solve, report};

pub const CLASSES: [&str; 12] = [
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
];

fn duel(class: &str, level: u8, foe: Value) -> Report {
    let character = json!({"class": class, "level": level});
    report(&json!({"calc": "duel", "a": character, "b": foe, "simulations": 1_000})).unwrap()
}

#[test]
fn hit_points_armour_and_attacks_follow_the_class_tables() {
    for (class, level, want) in [
        ("fighter", 1, (12, 16, 1, 5)),
        ("fighter", 5, (44, 18, 2, 7)),
        ("fighter", 20, (224, 19, 4, 13)),
        ("barbarian", 20, (285, 19, 2, 15)),
        ("monk", 12, (87, 18, 2, 10)),
        ("ranger", 5, (44, 17, 2, 9)),
        ("sorcerer", 3, (23, 15, 1, 5)),
        ("warlock", 17, (156, 14, 4, 11)),
        ("wizard", 5, (32, 15, 1, 7)),
    ] {
        let got = duel(class, level, json!({})).fighters.a;
        assert_eq!(
            (got.hp, got.ac, got.attacks[0].count, got.attacks[0].to_hit),
            want,
            "{class} {level}"
        );
    }
}

#[test]
fn every_class_beats_itself_of_four_levels_lower() {
    for class in CLASSES {
        for level in [5, 12, 20] {
            let report = duel(class, level, json!({"class": class, "level": level - 4}));
            assert!(report.exact.win_a > 0.55, "{class} {level}: {}", report.exact.win_a);
        }
    }
}

#[test]
fn a_character_s_own_keys_fight_as_its_class_does() {
    let giant = json!({"monster": "hill-giant"});
    for class in CLASSES {
        let keys = character_keys(&json!({"class": class, "level": 9})).unwrap();
        let edited = json!({"calc": "duel", "a": keys, "b": giant, "simulations": 1_000});
        let (edited, ready) = (report(&edited).unwrap(), duel(class, 9, giant.clone()));
        assert_eq!(edited.exact, ready.exact, "{class}");
        assert!(edited.notices.iter().all(|notice| notice.code != "duel.notice.no_effect"));
    }
}

#[test]
fn no_class_spends_its_first_turn_without_damage() {
    for class in CLASSES {
        let figures = duel(class, 11, json!({"monster": "knight"})).fighters.a;
        assert!(figures.damage_per_turn > 10.0, "{class}: {}", figures.damage_per_turn);
    }
}

#[test]
fn action_surge_doubles_the_first_turn_and_the_answer_says_that_it_is_simulated() {
    let report = duel("fighter", 5, json!({"monster": "ogre"}));
    let figures = &report.fighters.a;
    let of_attacks = 2.0 * figures.attacks[0].damage_per_attack;
    let means = [figures.damage_per_turn, figures.damage_three_rounds, figures.damage_sustained];
    for (got, actions) in means.into_iter().zip([2.0, 4.0 / 3.0, 1.0]) {
        assert!((got / of_attacks / actions - 1.0).abs() < 0.03, "{got} for {actions} actions");
    }
    assert_eq!(report.method, Method::Simulated);
    assert_eq!(report.summary()[1].code, "duel.simulated_only");
}

#[test]
fn all_24_ready_characters_are_counted_whole_at_every_level() {
    for (class, edition) in CLASSES.into_iter().flat_map(|it| [(it, "2014"), (it, "2024")]) {
        for level in 1..=20 {
            let character = json!({"class": class, "level": level, "edition": edition});
            assert_eq!(character_keys(&character).unwrap()["not_counted"], Value::Null);
            let foes = json!([{"monster": "ogre"}]);
            let fight = json!({"calc": "encounter", "a": [character], "b": foes, "simulations": 2});
            let report = solve(&fight).unwrap_or_else(|refusal| panic!("{fight}: {refusal:?}"));
            assert_eq!(report["notices"], json!([]), "{character}");
        }
    }
}

#[test]
fn every_choice_can_be_made_in_both_editions() {
    for (choice, edition) in Choice::VARIANTS.iter().flat_map(|&it| [(it, "2014"), (it, "2024")]) {
        for id in choice_ids(choice) {
            let mut character = json!({"class": "paladin", "level": 9, "edition": edition});
            character[<&str>::from(choice)] = match choice {
                Choice::Species | Choice::Armor => id.into(),
                Choice::Weapons => json!([{"weapon": id}]),
                _ => json!([id]),
            };
            let foes = json!([{"monster": "troll"}]);
            let fight = json!({"calc": "encounter", "a": [character], "b": foes, "simulations": 2});
            assert_eq!(solve(&fight).err(), None, "{character}");
        }
    }
}

#[test]
fn several_classes_share_hit_points_and_slots_by_the_tables() {
    let keys = |text: &str| character_keys(&files::parse_json(text).unwrap()).unwrap();
    let both = keys(
        r#"{"classes": {"paladin": 5, "warlock": 2}, "edition": "2024", "scores": {"str": 16, "con": 14, "cha": 16}}"#,
    );
    // 10 + 4 × 6 + 2 × 5, and 7 × 2. The pact's two slots are of the first level.
    assert_eq!((&both["hp"], &both["spellcasting"]["slots"]), (&58.into(), &json!([6, 2])));
    assert_eq!(
        (&both["attacks"][0]["count"], &both["attacks"][0]["to_hit"]),
        (&2.into(), &6.into())
    );

    // The class that is written first has its die's maximum, and its saves.
    let wizard_first = keys(
        r#"{"classes": {"wizard": 3, "cleric": 2}, "armor": "none", "scores": {"con": 10, "int": 10}}"#,
    );
    assert_eq!((&wizard_first["hp"], &wizard_first["saves"]["int"]), (&24.into(), &3.into()));
    assert_eq!(wizard_first["spellcasting"]["slots"], json!([4, 3, 2]));
}

#[test]
fn a_weapon_is_magical_from_level_6_unless_it_is_said_not_to_be() {
    let is_magical = |level: i64, weapon: Value| {
        let fighter = json!({"class": "fighter", "level": level, "weapons": [weapon]});
        character_keys(&fighter).unwrap()["attacks"][0]["magical"] == true
    };
    assert_eq!([5, 6].map(|level| is_magical(level, json!({"weapon": "maul"}))), [false, true]);
    assert!(!is_magical(9, json!({"weapon": "maul", "magical": false})));
    assert!(is_magical(1, json!({"weapon": "maul", "bonus": 1})));
}

#[test]
fn a_real_party_plays_its_features() {
    let party = json!([
        {"class": "fighter", "level": 7, "weapons": [{"weapon": "glaive"}],
            "feats": ["maneuver-dice", "other-end", "power-attack"]},
        {"class": "druid", "level": 7, "feats": ["second-form"]},
        {"class": "cleric", "level": 7, "feats": ["temp-hp-aura"]},
        {"classes": {"paladin": 5, "warlock": 2}},
        {"class": "wizard", "level": 7, "feats": ["foretold-rolls"],
            "spellcasting": {"spells": ["counterspell", "hypnotic-pattern", "haste"]}},
    ]);
    let told = |foes: Value| {
        let fight =
            json!({"calc": "encounter", "a": party, "b": foes, "simulations": 1, "replay": true});
        solve(&fight).unwrap()["replays"].to_string()
    };
    let crowd = json!([{"monster": "mage"}, {"monster": "veteran", "count": 3}, {"monster": "hill-giant", "count": 2}]);
    // Haste is for a foe that cannot be charmed.
    let told = told(crowd) + &told(json!([{"monster": "stone-golem", "count": 2}]));
    let mut features = vec![
        "Maneuver Die",
        "Other End",
        "combat.power_attack",
        "Second Form",
        "Claws",
        "Aura of Temporary Hit Points",
        "Divine Smite",
        "Foretold Roll",
        "spell.counterspell",
        "spell.hypnotic-pattern",
        "spell.haste",
    ];
    features.retain(|feature| !told.contains(feature));
    assert_eq!(features, [""; 0]);
}

#[test]
fn every_name_of_a_character_has_a_russian_one() {
    fn check(value: &Value, russian: &Value) {
        if let Some(name) = value["name"].as_str() {
            assert!(russian["names"][name].is_string(), "{name}");
        }
        let entries = value.as_array().into_iter().flatten();
        let keys = value.as_object().into_iter().flat_map(|keys| keys.values());
        entries.chain(keys).for_each(|inner| check(inner, russian));
    }
    let read = |json: &str| serde_json::from_str::<Value>(json).unwrap();
    let russian = read(include_str!("../../data/monsters-ru.json"));
    for json in [
        include_str!("../../../dnd5e-creatures/data/classes.json"),
        include_str!("../../../dnd5e-creatures/data/options.json"),
        include_str!("../../../dnd5e-creatures/data/equipment.json"),
        include_str!("../../../dnd5e-creatures/data/blocks.json"),
    ] {
        check(&read(json), &russian);
    }
}
