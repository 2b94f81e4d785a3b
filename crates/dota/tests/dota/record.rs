//! Reading a match from an OpenDota record.

use oddsmith_core::Refusal;
use oddsmith_dota::{Match, MatchScenario};
use serde_json::{Value, json};

use crate::common::{self, DATA};

const RECORD: &str = include_str!("../cases/opendota-match.json");
const WITCH_DOCTOR: usize = 0;
const SAND_KING: usize = 1;

fn record() -> Value {
    serde_json::from_str(RECORD).unwrap()
}

fn ask(record: &Value, hero: &str, minute: Option<u32>) -> Result<MatchScenario, Refusal> {
    let played = Match::read(record.to_string().as_bytes(), &DATA)?;
    played.scenario(played.player(hero)?, minute)
}

fn scenario(record: &Value, hero: &str, minute: Option<u32>) -> Value {
    ask(record, hero, minute).unwrap().document
}

fn note(asked: &MatchScenario, code: &str) -> Value {
    let found = asked.notes.iter().find(|note| note.code == format!("dota.match.{code}"));
    found.map_or(Value::Null, |note| note.args.clone().into())
}

#[test]
fn the_end_of_a_match_gives_the_hero_and_both_sides() {
    let asked = scenario(&record(), "Sand King", None);
    let heroes = |side: &str| -> Vec<Value> {
        asked[side].as_array().unwrap().iter().map(|it| it["hero"].clone()).collect()
    };
    assert_eq!(heroes("enemies"), ["luna", "bristleback", "storm_spirit", "rubick", "dazzle"]);
    assert_eq!(heroes("allies"), ["witch_doctor", "dark_seer", "dark_willow", "riki"]);
    assert_eq!((&asked["level"], &asked["minute"]), (&json!(22), &json!(38)));
    assert_eq!(asked["gold"], 18_914.0 - 1_089.0);
    // The empty slot and the Bottle in the backpack are not there, and the Scepter is there once.
    let held = ["black_king_bar", "blink", "phase_boots", "octarine_core", "ultimate_scepter"];
    let neutrals = ["idol_of_screeauk", "enhancement_titanic"];
    assert_eq!(asked["mine"], json!([&held[..], &neutrals[..]].concat()));
}

#[test]
fn consumed_upgrades_are_held_and_wards_are_left_out() {
    let mut record = record();
    record["players"][WITCH_DOCTOR]["aghanims_scepter"] = 1.into();
    record["players"][WITCH_DOCTOR]["moonshard"] = 1.into();
    record["players"][WITCH_DOCTOR]["item_0"] = 117.into();
    let asked = ask(&record, "witch_doctor", None).unwrap();
    let mine = asked.document["mine"].as_array().unwrap();
    for id in ["ultimate_scepter_2", "aghanims_shard", "moon_shard"] {
        assert!(mine.contains(&id.into()), "{id}");
    }
    assert_eq!(asked.document["switches"]["moon_shard"], "consumed");
    let left_out = ["Aegis of the Immortal", "Observer and Sentry Wards"];
    assert_eq!(note(&asked, "left_out")["items"], json!(left_out));
}

#[test]
fn talents_take_no_skill_point_and_spare_points_go_to_attributes() {
    let willow = scenario(&record(), "dark_willow", None);
    let skills = json!({
        "dark_willow_bramble_maze": 4, "dark_willow_shadow_realm": 4,
        "dark_willow_cursed_crown": 4, "dark_willow_bedlam": 2,
    });
    assert_eq!((&willow["skills"], &willow["attribute_bonus"]), (&skills, &json!(0)));
    assert_eq!(willow["talents"], json!(["special_bonus_unique_dark_willow_6"]));
    assert_eq!(scenario(&record(), "dark_seer", None)["attribute_bonus"], 6);
}

#[test]
fn an_earlier_minute_replays_the_purchases() {
    let start = scenario(&record(), "luna", Some(0));
    assert_eq!(start["mine"], json!(["magic_stick", "circlet", "branches", "branches"]));

    // The log names Daedalus before the Demon Edge that went into it.
    let late = ask(&record(), "luna", Some(34)).unwrap();
    let held = [
        "power_treads",
        "swift_blink",
        "greater_crit",
        "manta",
        "black_king_bar",
        "mask_of_madness",
    ];
    assert_eq!(late.document["mine"], json!(held));
    assert_eq!((&late.document["level"], &late.document["gpm"]), (&json!(24), &json!(765.0)));
    assert_eq!(late.document["talents"].as_array().unwrap().len(), 3);
    assert_eq!(late.document["enemies"][0], json!({"hero": "witch_doctor"}));
    assert_eq!(note(&late, "unlogged")["heroes"].as_array().unwrap().len(), 7);
}

#[test]
fn every_player_and_minute_gives_a_legal_hero() {
    let played = Match::read(RECORD.as_bytes(), &DATA).unwrap();
    for player in played.players() {
        let minutes = player.last_minute().into_iter().flat_map(|last| 0..=last).map(Some);
        for minute in minutes.chain([None]) {
            let asked = played.scenario(player, minute).unwrap().document;
            let mut held = json!({"calc": "dota", "items": asked["mine"]});
            for key in ["hero", "level", "skills", "talents", "attribute_bonus", "minute"] {
                held[key] = asked[key].clone();
            }
            assert!(common::start(&held).is_ok(), "{held}");
        }
    }
}

#[test]
fn another_patch_and_its_skills_are_noted() {
    let mut record = record();
    assert_eq!(note(&ask(&record, "sand_king", None).unwrap(), "older_patch"), Value::Null);
    record["patch"] = 60.into();
    record["players"][SAND_KING]["ability_upgrades_arr"][0] = 999_999.into();
    let asked = ask(&record, "sand_king", None).unwrap();
    assert_eq!(note(&asked, "older_patch")["played"], "7.41");
    assert_eq!(note(&asked, "unknown_skills")["count"], 1);
}

#[test]
fn what_is_damaged_or_foreign_is_refused_at_its_field() {
    let refusal = |record: &Value, hero, minute| {
        let Refusal { field, reason, .. } = ask(record, hero, minute).unwrap_err();
        format!("{field} {}", reason.code)
    };
    let with = |pointer: &str, value: Value| {
        let mut record = record();
        *record.pointer_mut(pointer).unwrap() = value;
        refusal(&record, "luna", None)
    };
    assert_eq!(with("/players/3/level", json!(31)), "players.3.level dota.match.damaged");
    assert_eq!(with("/players/3/item_2", json!([])), "players.3.item_2 dota.match.damaged");
    assert_eq!(with("/players/0/hero_id", json!(0)), "players.0.hero_id dota.match.damaged");
    assert_eq!(with("/players/0/player_slot", json!(133)), "players dota.match.damaged");
    assert_eq!(with("/players", json!([])), "players dota.match.damaged");
    assert_eq!(refusal(&json!({"calc": "dota"}), "luna", None), " dota.match.foreign");
    assert_eq!(refusal(&json!({"error": "Not Found"}), "luna", None), " dota.match.error_page");
    assert_eq!(refusal(&record(), "lion", None), "player refusal.unknown_among");
    assert_eq!(refusal(&record(), "luna", Some(39)), "minute dota.match.late");
    assert_eq!(refusal(&record(), "dazzle", Some(9)), "minute dota.match.no_log");
}
