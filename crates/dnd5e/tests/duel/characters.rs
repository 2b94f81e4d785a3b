//! The ready characters, against the SRD's tables and each other.

use oddsmith_dnd5e::character_keys;
use oddsmith_dnd5e::duel::{Method, Report};
use serde_json::{Value, json};

use crate::report;

const CLASSES: [&str; 12] = [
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
