//! What the four measures assume, and how they take limits that clash.

use serde_json::{Value, json};

use crate::common::{assert_close, number, solve, with};

fn answer(keys: Value) -> Value {
    let lion = json!({"calc": "dota", "hero": "lion", "level": 18, "minute": 30, "gold": 9000});
    solve(&with(&lion, keys)).unwrap()
}

fn notice(report: &Value, code: &str) -> Value {
    let mut notices = report["notices"].as_array().unwrap().iter();
    let found = notices.find(|notice| notice["code"] == format!("dota.notice.{code}"));
    found.map_or(Value::Null, |notice| notice["args"]["items"].clone())
}

#[test]
fn the_defaults_are_the_heros_uptime_and_the_minutes_enemy() {
    let enemy = json!({
        "armor": 17, "magic_resistance": 33, "health": 2300, "mana": 1000,
        "attack_damage": 200, "attack_time": 0.65,
    });
    let lion = crate::shop::INDEX.heroes.iter().find(|hero| hero.id == "lion").unwrap();
    let magic = json!({"goal": {"magic": 1}, "gold": 16_000, "search": {"top": 1}});
    let plain = answer(magic.clone());
    assert_eq!(plain, answer(with(&magic, json!({"uptime": lion.uptime, "enemy": enemy}))));
    let items = plain["builds"][0]["items"].as_array().unwrap();
    assert!(!items.contains(&"monkey_king_bar".into()), "{items:?}");

    let early = answer(json!({"minute": 12, "items": [], "enemy": {"health": 900}}));
    assert_eq!((&early["enemy"]["armor"], &early["enemy"]["health"]), (&json!(7.0), &json!(900.0)));
}

#[test]
fn a_time_without_harm_spares_three_quarters_of_a_fight_at_most() {
    let taken = |unused: Value| {
        let keys = json!({"hero": "abaddon", "seconds": 4, "items": [], "unused": unused});
        answer(keys)["builds"][0]["sheet"]["damage_taken"].as_f64().unwrap()
    };
    assert_close(taken(json!([])), taken(json!(["abaddon_borrowed_time"])) / 4.0);

    let keys = json!({"hero": "abaddon", "level": 25, "gold": 20_000, "goal": {"survival": 1}});
    let best = &answer(keys)["builds"][0];
    assert!(number(best, "score") < 500_000.0, "{}", best["score"]);
    assert!(!best["items"].as_array().unwrap().contains(&"lesser_crit".into()));
}

#[test]
fn a_ban_on_a_locked_or_held_item_is_named() {
    let search = json!({"owned": ["blink"], "banned": ["blink", "kaya", "dagon"], "top": 1});
    let keys = json!({"gold": null, "inventory": ["blink", "kaya"], "search": search});
    let report = answer(keys);
    assert_eq!(notice(&report, "banned_owned"), json!(["Blink Dagger"]));
    assert_eq!(notice(&report, "banned_held"), json!(["Kaya"]));
}

#[test]
fn a_held_neutral_item_may_be_locked() {
    let held = json!({"gold": null, "inventory": ["chipped_vest"], "gold_in_hand": 500});
    let locked = json!({"search": {"owned": ["chipped_vest"]}, "artifact": "chipped_vest"});
    assert_eq!(answer(with(&held, locked)), answer(held));
}

#[test]
fn a_reserve_is_not_spent() {
    let best = |keys| answer(keys)["builds"][0].take();
    assert_eq!(best(json!({"search": {"reserve": 6000}})), best(json!({"gold": 3000})));
}

#[test]
fn a_minute_may_be_written_as_on_the_clock() {
    let at =
        |minute: Value| solve(&json!({"calc": "dota", "minute": minute, "gpm": 100, "items": []}));
    for (clock, gold) in [("25:30", 3150.0), ("1:05:30", 7150.0), ("0:06", 610.0), ("2,5", 850.0)] {
        assert_close(number(&at(clock.into()).unwrap(), "gold"), gold);
    }
    for clock in ["25:60", "25:3", ":30", "25:", "-1:30", "1.5:30", "301:00", "1:2:3:4"] {
        assert_eq!(at(clock.into()).unwrap_err().field, "minute", "{clock}");
    }
}
