//! The many ways in which books word an attack, a saving throw, a Multiattack and a defence.

use serde_json::Value;

use crate::{monsters::stat_block, statblock::keys};

/// Checks that `read` makes of each wording in a section of the file what the file has after it.
#[track_caller]
fn check(section: &str, read: impl Fn(&str) -> String) {
    let file = include_str!("../cases/wordings.txt");
    let cases = file.split("\n=== ").find_map(|part| part.strip_prefix(section)).unwrap();
    let cases = cases.trim().lines().map(|line| line.split_once(" => ").unwrap());
    let fault = |(text, want): (&str, &str)| {
        let got = read(text);
        (got != want).then(|| format!("{text}\n  gives {got}, not {want}"))
    };
    let faults: Vec<_> = cases.filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn thing(rest: &str) -> Value {
    keys(&format!("Thing\nAC 10\nHP 10\nSpeed 30 ft.\n{rest}"))
}

/// What a creature with this one action does.
fn offence(action: &str) -> String {
    let whole = stat_block(&thing(&format!("Actions\nZap. {action}")));
    whole.split_once("; ").map_or("nothing", |(_, offence)| offence).to_owned()
}

/// The attacks that a creature with these actions makes, as "2 Claw + 1 Bite".
fn turn(multiattack: &str, actions: &str) -> String {
    let keys = thing(&format!("Actions\n{multiattack}\n{actions}"));
    let attack = |attack: &Value| {
        format!("{} {}", attack["count"].as_i64().unwrap_or(1), attack["name"].as_str().unwrap())
    };
    keys["attacks"].as_array().unwrap().iter().map(attack).collect::<Vec<_>>().join(" + ")
}

#[test]
fn an_attack_gives_its_bonus_and_damage() {
    check("attack", |text| offence(text).replace("1 Zap ", ""));
}

#[test]
fn a_saving_throw_gives_its_figures() {
    check("save", |text| offence(text).replace(", recharge null", ""));
}

#[test]
fn a_defence_gives_its_types() {
    let file = include_str!("../cases/wordings.txt");
    for line in file.split_once("=== defence\n").unwrap().1.lines() {
        let (text, want) = line.split_once(" => ").unwrap();
        let got = thing(&format!("{text}\nActions\nWait. It waits."));
        let want: Value = serde_json::from_str(want).unwrap();
        for key in ["resistances", "immunities", "vulnerabilities", "nonmagical"] {
            assert_eq!(got[key], want[key], "{text}");
        }
    }
}

#[test]
fn a_multiattack_gives_its_best_turn() {
    let attacks = [
        ("Bite", "Melee", 9),
        ("Claw", "Melee", 6),
        ("Longsword", "Melee", 7),
        ("Tail Slap", "Melee", 5),
        ("Longbow", "Ranged", 8),
        ("Gore", "Melee", 4),
        ("Tentacle", "Melee", 3),
        ("Spit Acid", "Ranged", 2),
    ]
    .map(|(name, reach, damage)| {
        format!(
            "{name}. {reach} Weapon Attack: +5 to hit, one target. Hit: {damage} force damage.\n"
        )
    });
    let actions = attacks.concat()
        + "Dread Gaze. One creature must make a DC 12 Wisdom saving throw or be frightened.";
    check("multiattack", |text| turn(&format!("Multiattack. {text}"), &actions));
}

#[test]
fn a_russian_multiattack_finds_its_attacks_in_any_case() {
    let actions = [("Укус", 9), ("Коготь", 6), ("Длинный меч", 7), ("Копьё", 5), ("Щупальце", 4), ("Рога", 5)]
        .map(|(name, damage)| format!("{name}. Рукопашная атака оружием: +5 к попаданию, одна цель. Попадание: Колющий урон {damage}."))
        .join("\n");
    for (words, want) in [
        ("совершает три атаки: одну укусом, и две когтями.", "1 Укус + 2 Коготь"),
        ("совершает две атаки длинным мечом или две атаки копьём.", "2 Длинный меч"),
        ("совершает атаку укусом и две атаки щупальцами.", "1 Укус + 2 Щупальце"),
        ("дважды атакует мечом.", "2 Длинный меч"),
        ("атакует рогами два раза.", "2 Рога"),
        ("совершает две рукопашные атаки.", "2 Укус"),
        (
            "может использовать Ужасающую внешность. Затем оно совершает две атаки Когтем.",
            "2 Коготь",
        ),
        (
            "совершает три атаки Копьём. Оно может заменить одну атаку на атаку Укусом.",
            "2 Копьё + 1 Укус",
        ),
    ] {
        assert_eq!(turn(&format!("Мультиатака. Чудище {words}"), &actions), want, "{words}");
    }
}

#[test]
fn a_save_that_only_some_must_make_is_only_theirs() {
    let keys = thing(
        "Actions\nZap. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage. \
        If the target is an undead, it must succeed on a DC 13 Constitution saving throw or take 7 (2d6) radiant damage.",
    );
    assert_eq!(keys["attacks"][0]["on_hit"]["if"], serde_json::json!([{"type": ["undead"]}]));
}
