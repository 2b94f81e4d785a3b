//! Input past a limit is refused before any work, and work at the limits comes to an end.

use oddsmith_engine::{Report, Status, armor::Table, files, link};
use serde_json::{Value, json};

use crate::{common::start, damage::assert_is_sound, words::assert_has_words};

#[test]
fn a_file_that_would_swell_in_memory_is_one_refusal() {
    let objects = format!("[{}0]", r#"{"":0},"#.repeat(300_000));
    let bad_lines = format!("{{\"calc\":\"duel\"}}\n{}", "x\n".repeat(150_000));
    for (file, code) in [
        (objects, "refusal.file_too_full"),
        (format!("[{}0]", "0,".repeat(1_300_000)), "refusal.file_too_full"),
        ("[".repeat(1 << 20), "refusal.file_too_full"),
        (bad_lines, "refusal.too_many_scenarios"),
    ] {
        let [Err(refusal)] = &files::documents(file.as_bytes())[..] else { panic!("it was read") };
        assert_eq!(refusal.reason.code, code);
        assert_has_words(&refusal.reason);
    }
}

#[test]
fn a_table_past_its_limits_is_refused() {
    for (file, code) in [
        (format!("name,slot\n{}", "a,b\n".repeat(20_000)), "armor.csv.too_many_rows"),
        (format!("name,slot{}\na,b", ",x".repeat(20_000)), "armor.csv.too_many_columns"),
        (format!("name,slot\na,b{}", ",x".repeat(20_000)), "armor.csv.long_row"),
        ("\"".repeat(files::MAX_BYTES + 1), "refusal.file_too_large"),
    ] {
        let refusal = Table::Pieces.import(&json!({"calc": "armor"}), file.as_bytes()).unwrap_err();
        assert_eq!(refusal.reason.code, code);
    }
}

fn many(count: usize, entry: Value) -> Value {
    vec![entry; count].into()
}

#[test]
fn a_list_or_a_name_past_its_limit_is_refused_at_its_field() {
    let long = "я".repeat(100_000);
    for (scenario, field) in [
        (json!({"calc": "duel", "a": {"attacks": many(20_000, json!({}))}}), "a.attacks"),
        (json!({"calc": "duel", "a": {"monster": long}}), "a.monster"),
        (json!({"calc": "duel", "b": {"attacks": [{"damage": long}]}}), "b.attacks.0.damage"),
        (json!({"calc": "dota", "items": many(20_000, json!("boots"))}), "items"),
        (json!({"calc": "dota", "effects": many(20_000, json!({}))}), "effects"),
        (json!({"calc": "dota", "hero": long}), "hero"),
        (json!({"calc": "armor", "pieces": many(20_000, json!({}))}), "pieces"),
        (json!({"calc": "armor", "pieces": [{"name": long}]}), "pieces.0.name"),
        (json!({"calc": "army", "attackers": many(20_000, json!({}))}), "attackers"),
        (json!({"calc": "army", "fortifications": many(20_000, json!(1))}), "fortifications"),
        (json!({"calc": "army", "terrain": long}), "terrain"),
    ] {
        let refusal = start(&scenario).err().expect(field);
        assert_eq!(refusal.field, field);
        assert!(json!(refusal).to_string().len() < 1_000, "{field} is quoted whole");
    }
}

/// The report of a job that must end within so many steps.
fn within(steps: usize, scenario: &Value) -> Report {
    let mut job = start(scenario).unwrap();
    assert!((0..steps).any(|_| job.step().unwrap() == Status::Done), "it goes on");
    let report = job.report().unwrap();
    assert_is_sound(&report);
    report
}

#[test]
fn the_largest_armies_are_fought_and_searched() {
    for (attack, health) in [(1e6, 0.01), (5e-324, 1e6)] {
        let stack = json!({"count": 1e9, "attack_min": 0, "attack_max": attack, "health": health,
                           "revives": 1_000, "victim": "custom", "cost": {"gold": 1e6}});
        let side = many(50, json!({"attack_pct": 10_000, "stacks": many(8, stack)}));
        let scenario = json!({
            "calc": "army", "attackers": side, "defenders": side, "rolls": "random",
            "simulations": 100, "fortifications": many(100, json!(8)), "magic_towers": [8, 8],
            "weights": {"gold": 1e6}, "search": {"by": "losses", "chance": 100},
        });
        within(2_000, &scenario);
    }
}

#[test]
fn the_largest_catalogue_is_searched_and_fits_a_link() {
    let piece = |number: u32| {
        json!({"slot": number % 100, "worn": number < 100, "weight": 1e6, "inventory": 1_000 - number.saturating_sub(4).min(1_000),
               "resistance": {"cut": 1e6, "tear": 5e-324}, "coverage": {"head": 1}})
    };
    let scenario = json!({
        "calc": "armor", "pieces": (0..10_000).map(piece).collect::<Value>(),
        "weapon": {"cut": 1e6}, "weapons": many(500, json!({"damage": {"tear": 1e6}})),
        "search": {"min_inventory": 5_000, "max_weight": 5e6, "top": 1},
    });
    let Report::Armor(report) = within(500, &scenario) else { panic!("another report") };
    assert_eq!(report.outfits[0].pieces.len(), 5);
    assert_eq!(link::decode(&link::encode(&scenario).unwrap()).unwrap(), scenario);
}

#[test]
fn the_richest_dota_hero_gets_a_proven_build() {
    let scenario = json!({
        "calc": "dota", "level": 30, "minute": 300, "gold": 1e6, "seconds": 600, "order": true,
        "goal": {"physical": 1e6, "magic": 1, "survival": 5e-324},
        "search": {"top": 50, "max_copies": 6, "neutrals": true, "banned": []},
    });
    assert_eq!(json!(within(5_000, &scenario))["search"]["proven"], true);
}

#[test]
fn the_largest_dota_buffs_give_finite_figures() {
    let plain = "strength agility intelligence health health_regen mana mana_regen armor damage \
                 damage_pct attack_speed lifesteal move_speed move_speed_pct spell_amp";
    let ends = plain.split(' ').map(|key| (key, [-1e5, 1e5])).chain([
        ("magic_resistance", [-1e3, 100.0]),
        ("status_resistance", [-1e3, 100.0]),
        ("turn_slow", [-1e3, 100.0]),
        ("evasion", [99.999, 100.0]),
    ]);
    let alone = ends.clone().flat_map(|(key, ends)| ends.map(|end| json!({ key: end })));
    let together = [0, 1].map(|end| ends.clone().map(|(key, ends)| (key, ends[end])).collect());
    for buff in alone.chain(together) {
        for rules in ["current", "classic"] {
            let scenario = json!({
                "calc": "dota", "hero": "lina", "level": 20, "gold": 9_000, "rules": rules,
                "goal": {"damage": 1, "survival": 1}, "effects": many(50, buff.clone()),
                "search": {"pool": ["boots", "kaya", "platemail", "lesser_crit", "reaver"]},
            });
            within(100, &scenario);
        }
    }
}
