//! Armies given as text, and the names that the game has for its units.

use oddsmith_army::Report;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::{seeded, solve};

fn report(army: Value) -> Report {
    serde_json::from_value(solve(&json!({"calc": "army", "defenders": [army]})).unwrap()).unwrap()
}

/// Each stack as `unit level count`, then the last word of each notice's code.
fn read(army: Value) -> String {
    let report = report(army);
    let stacks = report.battle.defenders[0].stacks.iter();
    let stacks = stacks.map(|it| format!("{} {} {}", it.unit, it.level, it.count));
    let notices = report.notices.iter().map(|it| it.code.replace("army.paste.", ""));
    stacks.chain(notices).collect::<Vec<_>>().join(", ")
}

/// The last word of the refusal's code, and of its reason's if it has one.
fn refusal(scenario: Value) -> String {
    let refusal = solve(&scenario).unwrap_err();
    assert_eq!(refusal.field, "defenders.0.text");
    let inner = refusal.reason.args.get("reason").and_then(|it| it["code"].as_str());
    let codes = [Some(refusal.reason.code.as_str()), inner].into_iter().flatten();
    codes.filter_map(|code| code.rsplit('.').next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_line_is_read_however_it_is_laid_out() {
    for text in [
        "Огненный скелет 1500",
        "\u{feff}  огненный  СКЕЛЕТ:\t1 500\r\n",
        "Огненный скелет - 1\u{a0}500 шт.",
        "Огненный скелет-1500",
        "1500 х Огненный скелет",
        "Огненный скелет (3 ур.) 1 500",
        "Огненный скелет\n\n1500",
        "• Fire Skeleton x1,500",
        "Fire Skeleton (1500)",
        "warrior 3 1500",
        "warrior\t3\t1 500",
        "Warriors, level 3: 1,500",
        "warriors lvl3 1 500",
        "1500 level 3 warriors",
        "Воины 3 ур. 1500",
        "Воины ур. 3 1500",
        "1500 воинов 3 уровня",
        "1500 огненных скелетов",
        "Fire Skeletons 1.5k",
        "Огненный скелет 1,5 тыс.",
        "warriors 3 1.5K",
        "warriors III 1500",
        "1,500\nFire Skeleton",
        "Fire Skeleton,3,1500",
        "Fire Skeleton;3;1500",
        "Fire Skeleton,\"1,500\"",
        "warriors\nlevel 3\n1500",
        "2. Fire Skeleton 1500",
        "4) 1 500 Fire Skeleton",
        "#2 warriors level 3: 1500",
    ] {
        assert_eq!(read(json!({ "text": text })), "warrior 3 1500", "{text}");
    }
}

#[test]
fn what_is_unclear_is_listed_and_the_rest_is_kept() {
    for (text, want) in [
        ("Гарнизон\nЧерный дракон 7\nЗолото 900", "airborne 3 7, unknown, unknown"),
        ("archers 3 500; Ghost 4", "mercenary 2 4, numbers"),
        ("3 archers 500; Ghost 4", "mercenary 2 4, numbers"),
        ("Iron 500\nMagic tower 3\nGhost 4", "mercenary 2 4, unknown, unknown"),
        ("Fire Skeleton 3 300", "warrior 3 3300, thousands"),
        ("archers 500", "archer 1 500, no_level"),
        ("archers level 5 500; Ghost 4", "mercenary 2 4, level"),
        ("5 level 3 mages", "mage 3 5"),
        ("Zombie\nGhost 4", "mercenary 2 4, no_count"),
        ("Zombie 1.5; Zombie -3; Zombie 2000000000; Ghost 4", "mercenary 2 4, count, count, count"),
        ("Zombie level 3 40\nKnight 5", "warrior 3 5, other_level"),
        ("Zombie 4\nKnight 5", "warrior 2 4, warrior 3 5, other_race"),
    ] {
        assert_eq!(read(json!({ "text": text })), want, "{text}");
    }
}

#[test]
fn each_count_goes_to_its_own_unit() {
    for text in [
        "40\nZombie\n7\nGhost",
        "Zombie\n40\nGhost\n7",
        "Zombie\tGhost\n40\t7",
        "40\t7\nZombie\tGhost",
        "Zombie\n2\n40\nGhost\n2\n7",
        "Zombie 40, Ghost 7",
        "Zombie 40 Ghost 7",
        "40 zombies and 7 ghosts",
        "Зомби x40 + Призрак x7",
        "warriors level 2 40, mercenaries level 2 7",
        "40 воинов 2 уровня, 7 наёмников 2 уровня",
        "Zombie,2,40\nGhost,2,7",
        "1. Zombie 40\n2. Ghost 7",
        "1\tZombie\t40\n2\tGhost\t7",
    ] {
        assert_eq!(read(json!({ "text": text })), "warrior 2 40, mercenary 2 7", "{text}");
    }
    for text in ["Garrison\n40\nZombie\n7\nGhost", "Garrison: 40 Zombie, 7 Ghost"] {
        assert_eq!(read(json!({ "text": text })), "warrior 2 40, mercenary 2 7, unknown", "{text}");
    }
    assert_eq!(read(json!({"text": "Fire Skeleton,3,300"})), "warrior 3 300");
    let numbered = read(json!({"text": "1. warriors 40\n2. archers 7"}));
    assert_eq!(numbered, "warrior 1 40, archer 1 7, no_level, no_level");
}

#[test]
fn a_text_that_would_lose_troops_is_refused() {
    for (text, want) in [
        ("Fire Skeletn 9000\nZombie 4", "misspelt"),
        ("Zombie 4, Огненый скелет 9000", "misspelt"),
        ("Zombi level 2 4\nGhoost\n9000", "misspelt"),
        ("Golem 300\nZombie 4", "misspelt"),
        ("archrs level 2 300\nZombie 4", "misspelt"),
        ("40\nZombie\n7", "whose"),
        ("Zombie\n40\nGhost", "whose"),
        ("Ballista 3", "nothing unknown"),
        ("Garrison\narchers 3 500", "nothing numbers"),
    ] {
        assert_eq!(refusal(json!({"defenders": [{ "text": text }]})), want, "{text}");
    }
    let search = json!({"defenders": [{"text": "archers 3 500; Ghost 4"}], "search": {}});
    assert_eq!(refusal(search), "lost_defender numbers");
}

#[test]
fn a_word_that_is_both_a_name_and_a_class_goes_by_the_armys_race() {
    assert_eq!(read(json!({"text": "Маг 10\nРыцарь 5"})), "mage 2 10, warrior 3 5");
    assert_eq!(read(json!({"text": "Маг 10", "race": "drow"})), "mage 1 10, no_level");
}

#[test]
fn every_unit_of_every_race_is_read_back_from_its_name_in_both_languages() {
    let units =
        ["carrier", "warrior", "cavalry", "airborne", "archer", "healer", "mercenary", "mage"];
    let players =
        ["knights", "elves", "wizards", "elementals", "demons", "drow", "undead", "chimeras"];
    for (race, top) in players.map(|race| (race, 4)).into_iter().chain([("monsters", 3)]) {
        let levels = |unit| (1..=top).map(move |n| json!({"unit": unit, "level": n, "count": 9}));
        let stacks: Vec<_> = units.into_iter().flat_map(levels).collect();
        let entered = report(json!({"race": race, "stacks": stacks}));
        for language in ["en", "ru"] {
            let stacks = entered.battle.defenders[0].stacks.iter();
            let lines: Vec<_> = stacks.map(|it| format!("{} 9", it.game_name[language])).collect();
            assert_eq!(report(json!({"text": lines.join("\n")})), entered, "{race} {language}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_text_goes_without_a_stack_or_a_refusal(
        text in "(Zombie|маги|ур|level|x|[0-9]{1,4}|[-−.,:( \t\u{a0}é٣\nk#%]){1,9}",
    ) {
        let says_something = match solve(&json!({"defenders": [{ "text": text }]})) {
            Ok(_) => !read(json!({ "text": text })).is_empty(),
            Err(refusal) => refusal.field == "defenders.0.text",
        };
        prop_assert_eq!(says_something, text.contains(char::is_alphanumeric));
    }
}
