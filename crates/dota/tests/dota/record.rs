//! Reading a match from an OpenDota record.

use oddsmith_core::Refusal;
use oddsmith_dota::{Match, MatchScenario};
use serde_json::{Value, json};

use crate::common::{self, DATA};

const RECORD: &str = include_str!("../cases/opendota-match.json");
const WITCH_DOCTOR: usize = 0;
const SAND_KING: usize = 1;
const RIKI: usize = 4;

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
fn a_series_is_dated_by_its_times() {
    let mut late = record();
    for key in ["times", "xp_t", "gold_t"] {
        late["players"][RIKI][key].as_array_mut().unwrap().drain(..3);
    }
    assert_eq!(scenario(&late, "riki", Some(20)), scenario(&record(), "riki", Some(20)));
    assert_eq!(scenario(&late, "riki", Some(0))["level"], 1);
    assert!(ask(&late, "riki", Some(38)).is_ok());
}

#[test]
fn a_shard_that_was_never_bought_is_held_from_its_time_and_in_every_build() {
    let mut record = record();
    let riki = &mut record["players"][RIKI];
    riki["purchase_log"].as_array_mut().unwrap().retain(|it| it["key"] != "aghanims_shard");
    riki["aghanims_shard"] = 0.into();
    riki["permanent_buffs"] = json!([{"permanent_buff": 12, "stack_count": 0, "grant_time": 1250}]);
    for (minute, is_held) in [(Some(20), false), (Some(21), true), (None, true)] {
        let asked = scenario(&record, "riki", minute);
        assert_eq!(asked["mine"].as_array().unwrap().contains(&"aghanims_shard".into()), is_held);
        assert_eq!(asked["search"]["owned"] == json!(["aghanims_shard"]), is_held);
        assert!(!asked["purchases"].to_string().contains("shard"));
    }
}

#[test]
fn neutral_items_go_by_their_history() {
    let mut record = record();
    record["players"][RIKI]["neutral_item_history"] = json!([
        {"time": 400, "item_neutral": "chipped_vest", "item_neutral_enhancement": "enhancement_alert"},
        {"time": 2200, "item_neutral": "idol_of_screeauk"},
    ]);
    let held = |minute| {
        let asked = scenario(&record, "riki", Some(minute));
        json!([asked["artifact"], asked["enchantment"]])
    };
    assert_eq!(held(6), json!([null, null]));
    assert_eq!(held(7), json!(["chipped_vest", "enhancement_alert"]));
    assert_eq!(held(37), json!(["idol_of_screeauk", "enhancement_alert"]));
}

#[test]
fn a_bears_items_are_not_the_heros() {
    const MANTA: u32 = 147;
    let mut record = record();
    record["players"][RIKI]["item_4"] = 0.into();
    record["players"][RIKI]["additional_units"] =
        json!([{"unitname": "spirit_bear", "item_0": MANTA}]);
    let end = ask(&record, "riki", None).unwrap();
    assert_eq!(note(&end, "bear")["items"], json!(["Manta Style"]));
    assert_eq!(end.document["gold"], 18_777.0 - 1_012.0 - 4_550.0);
    for minute in [17, 25] {
        let asked = scenario(&record, "riki", Some(minute));
        let held = json!([asked["mine"], asked["purchases"]]).to_string();
        assert!(
            held.contains("diffusal_blade") && !held.contains("yasha") && !held.contains("manta")
        );
    }
}

#[test]
fn turbo_and_a_match_that_was_not_parsed_are_noted() {
    let mut record = record();
    let noted =
        |record: &Value, hero, code| !note(&ask(record, hero, None).unwrap(), code).is_null();
    assert!(noted(&record, "dazzle", "not_parsed") && !noted(&record, "riki", "not_parsed"));
    assert!(!noted(&record, "riki", "turbo"));
    record["game_mode"] = 23.into();
    assert!(noted(&record, "riki", "turbo"));
}

#[test]
fn each_reply_that_is_no_match_has_its_own_message() {
    for (reply, code) in [
        (json!({"error": "Not Found"}), "not_found"),
        (json!({"error": "minute rate limit exceeded"}), "too_many"),
        (json!({"error": "Internal Server Error"}), "error_page"),
        (json!({"match_id": 1, "players": null}), "not_ready"),
        (common::with(&record(), json!({"game_mode": 18})), "ability_draft"),
    ] {
        assert_eq!(
            ask(&reply, "luna", None).unwrap_err().reason.code,
            format!("dota.match.{code}")
        );
    }
    let codes = [200, 404, 429, 502].map(|status| Match::failure(status).map(|it| it.code));
    let expected =
        ["not_found", "too_many", "server_error"].map(|it| Some(format!("dota.match.{it}")));
    assert_eq!((&codes[0], &codes[1..]), (&None, &expected[..]));
}

#[test]
fn a_matchs_number_is_read_from_a_link() {
    for text in [
        " 8 182 319 653\n",
        "https://www.opendota.com/matches/8182319653/purchases",
        "ru.dotabuff.com/matches/8182319653?utm=1",
        "https://stratz.com/en-us/match/8182319653#builds",
        &Match::address(8_182_319_653),
    ] {
        assert_eq!(Match::number(text), Some(8_182_319_653), "{text}");
    }
    for text in [
        "",
        "0",
        "-5",
        "https://www.dotabuff.com/players/8182319653",
        "/matches/pro",
        &"9".repeat(30),
    ] {
        assert_eq!(Match::number(text), None, "{text}");
    }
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
    assert_eq!(refusal(&record(), "lion", None), "player refusal.unknown_among");
    assert_eq!(refusal(&record(), "luna", Some(39)), "minute dota.match.late");
    assert_eq!(refusal(&record(), "dazzle", Some(9)), "minute dota.match.no_log");
}
