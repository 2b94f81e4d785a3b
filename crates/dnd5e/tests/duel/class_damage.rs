//! Each class's damage a round against armour class 15, and saves without a bonus.

use serde_json::{Value, json};

use crate::{characters::CLASSES, report, with};

/// Over the first three rounds, and with nothing left to spend.
fn damage(character: Value) -> [f64; 2] {
    let foe = json!({"hp": 150, "ac": 15});
    let duel = json!({"calc": "duel", "a": character, "b": foe, "simulations": 1});
    let figures = report(&duel).unwrap().fighters.a;
    [figures.damage_three_rounds, figures.damage_sustained]
}

#[test]
fn it_is_pinned_at_levels_1_5_11_and_17() {
    let mut table = String::new();
    for edition in ["2014", "2024"] {
        for class in CLASSES {
            table += &format!("{edition} {class:9}");
            for level in [1, 5, 11, 17] {
                let [opening, spent] =
                    damage(json!({"class": class, "level": level, "edition": edition}));
                table += &format!(" | {opening:3.0} {spent:2.0}");
            }
            table += "\n";
        }
    }
    expect_test::expect_file!["../class-damage.txt"].assert_eq(&table);
}

/// An attack that lands so often, is critical so often, and has dice of this mean and a flat bonus.
fn attack(lands: f64, critical: f64, dice: f64, flat: f64) -> f64 {
    lands * (dice + flat) + critical * dice
}

fn with_advantage(chance: f64) -> f64 {
    1.0 - (1.0 - chance).powi(2)
}

/// At level 5 the main ability is 18 and proficiency is +3. So +7 lands 65% of the time, and a save
/// against DC 15 fails 70% of the time.
#[test]
fn with_nothing_left_it_is_what_the_srd_gives_at_level_5() {
    let (lands, fails, advantaged) = (0.65, 0.7, [0.65, 0.05].map(with_advantage));
    let plain = |dice, flat| attack(lands, 0.05, dice, flat);
    // Colossus Slayer's 1d8 comes with a turn's first hit, and in the first of the ten turns only
    // once an earlier arrow has wounded the foe.
    let slayer = attack(0.75, 0.05, 4.5, 0.0) * (9.0 * 1.25 + 0.75) / 10.0;
    // It hides at three tries in five, and only then has advantage and its 3d6. Its first turn is
    // from an ambush half of the time, which leaves the bonus action for its second sword.
    let from_hiding = attack(advantaged[0], advantaged[1], 14.0, 4.0);
    let hiding = 0.6 * from_hiding + 0.4 * plain(3.5, 4.0);
    let rogue = hiding + (from_hiding + plain(3.5, 0.0) - hiding) / 20.0;
    for (class, want) in [
        // A greataxe twice, recklessly.
        ("barbarian", 2.0 * attack(advantaged[0], advantaged[1], 6.5, 4.0)),
        // Vicious Mockery, Sacred Flame and Poison Spray, each with two dice.
        ("bard", fails * 5.0),
        ("cleric", fails * 9.0),
        ("druid", fails * 13.0),
        // A greatsword twice, rerolling 1s and 2s, and critical from 19.
        ("fighter", 2.0 * attack(lands, 0.1, 25.0 / 3.0, 4.0)),
        // A staff in two hands twice, and a d6 unarmed.
        ("monk", 2.0 * plain(4.5, 4.0) + plain(3.5, 4.0)),
        // A longsword twice, with Dueling.
        ("paladin", 2.0 * plain(4.5, 6.0)),
        // A longbow twice, with Archery.
        ("ranger", 2.0 * attack(0.75, 0.05, 4.5, 4.0) + slayer),
        ("rogue", rogue),
        // Fire Bolt, and two beams with Agonizing Blast.
        ("sorcerer", plain(11.0, 0.0)),
        ("wizard", plain(11.0, 0.0)),
        ("warlock", 2.0 * plain(5.5, 4.0)),
    ] {
        let [_, got] = damage(json!({"class": class, "level": 5}));
        assert!((got / want - 1.0).abs() < 0.03, "{class}: {got}, not {want}");
    }
}

#[test]
fn smites_that_are_kept_for_critical_hits_come_with_those_alone() {
    let paladin = json!({"class": "paladin", "level": 5, "smite_on_critical": true});
    let [opening, spent] = damage(paladin);
    // One attack in twenty adds a slot of the second level, doubled.
    let smites = 2.0 * 0.05 * 27.0;
    assert!((opening - spent - smites).abs() < 0.6, "{opening} and {spent}");
}

#[test]
fn minus_5_for_10_is_only_taken_where_it_pays() {
    let fighter = json!({"class": "fighter", "level": 5});
    let against = |ac: i64, keys: Value| {
        let duel = json!({"calc": "duel", "a": with(&fighter, keys), "b": {"hp": 150, "ac": ac}});
        report(&with(&duel, json!({"simulations": 1}))).unwrap().fighters.a.damage_sustained
    };
    let dice = 25.0 / 3.0;
    for (ac, want) in [(10, attack(0.65, 0.1, dice, 14.0)), (21, attack(0.35, 0.1, dice, 4.0))] {
        let got = against(ac, json!({"feats": ["power-attack"]}));
        assert!((got / want / 2.0 - 1.0).abs() < 0.04, "AC {ac}: {got}, not twice {want}");
    }
}

#[test]
fn a_lone_turn_is_not_spent_on_getting_ready() {
    let paladin = json!({"class": "paladin", "level": 16});
    let duel = json!({"calc": "duel", "a": paladin, "b": {"monster": "ogre"}, "simulations": 100});
    let figures = report(&duel).unwrap().fighters.a;
    assert!(figures.damage_per_turn > figures.damage_sustained, "{figures:?}");
}
