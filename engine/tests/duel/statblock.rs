//! Stat blocks as they are pasted: the SRDs' own, in other layouts, in other words, and broken.

use oddsmith_dnd5e::{
    dice::Dice,
    statblock::{self, Fight},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    common::{at, check_cases, seeded, solve, with},
    monsters::entry,
};

/// Each monster's id and text.
fn srd() -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = include_str!("../cases/srd-monsters.txt").split("\n=== ").skip(1);
    blocks.map(|block| block.split_once('\n').unwrap())
}

fn text(id: &str) -> &'static str {
    srd().find(|(own, _)| *own == id).unwrap().1
}

#[track_caller]
fn keys(text: &str, fight: Fight) -> Value {
    statblock::read(text, fight).unwrap_or_else(|reason| panic!("{reason:?} in\n{text}")).keys()
}

#[test]
fn invented_creatures_in_every_layout() {
    check_cases(include_str!("../cases/duel-statblock.jsonl"));
}

#[test]
fn damage_as_it_is_pasted() {
    check_cases(include_str!("../cases/duel-typed.jsonl"));
}

#[test]
fn every_monsters_own_text_gives_its_keys() {
    for (id, text) in srd() {
        let entry = entry(id);
        assert_eq!(keys(text, Fight::Duel), entry["fighter"], "{id}");
        let mut in_encounter = with(&entry["fighter"], entry["encounter"].clone());
        in_encounter.as_object_mut().unwrap().retain(|_, value| *value != json!([]));
        assert_eq!(keys(text, Fight::Encounter), in_encounter, "{id}");
    }
}

#[test]
fn pasted_text_fights_as_its_id_does() {
    let duel = |a| {
        solve(&json!({"calc": "duel", "a": a, "b": {"monster": "troll"}, "simulations": 0}))
            .unwrap()
    };
    for (id, text) in srd().step_by(40) {
        assert_eq!(
            duel(json!({"statblock": text, "hp": 50})),
            duel(json!({"monster": id, "hp": 50}))
        );
    }
}

/// As a PDF's column of `width` characters has it, with long words broken.
fn wrapped(text: &str, width: usize) -> String {
    let mut column = String::new();
    for line in text.lines() {
        let mut room = width;
        for word in line.split(' ') {
            let is_long = word.len() > 8 && word.bytes().all(|c| c.is_ascii_lowercase());
            (column, room) = match room.checked_sub(word.len() + 1) {
                Some(left) => (column + word + " ", left),
                None if is_long => {
                    (format!("{column}{}-\n{} ", &word[..4], &word[4..]), width - word.len())
                }
                None => (format!("{column}\n{word} "), width.saturating_sub(word.len())),
            };
        }
        column += "\n";
    }
    column.replace('\n', "\r\n").replace("fi", "ﬁ").replace('\'', "’")
}

/// As Homebrewery has it.
fn markdown(text: &str) -> String {
    let line = |(at, line): (usize, &str)| match line.split_once(". ") {
        _ if at == 0 => format!("> ## {line}"),
        _ if line.ends_with("Actions") || line == "Reactions" || line == "Traits" => {
            format!("> ### {line}")
        }
        Some((name, rest)) if name.len() < 30 && !name.contains(':') => {
            format!(">\n> ***{name}.*** {}", rest.replace("Hit:", "*Hit:*"))
        }
        _ => format!(
            "> {}",
            line.replace("Armor Class", "- **Armor Class**").replace("HP", "**HP** ::")
        ),
    };
    text.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_layout_changes_no_figure() {
    let figures = |keys: &Value| with(keys, json!({"not_counted": null}));
    let mut faults = Vec::new();
    for (i, (id, text)) in srd().enumerate() {
        let pasted = if i % 4 == 0 { markdown(text) } else { wrapped(text, 38 + i % 25) };
        let read = statblock::read(&pasted, Fight::Duel).map(|reading| figures(&reading.keys()));
        if read != Ok(figures(&entry(id)["fighter"])) {
            faults.push(format!("{id}: {}\n{pasted}", json!(read)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_block_on_one_line_is_read() {
    for id in ["goblin", "owlbear", "knight", "skeleton", "ogre-2024", "young-red-dragon-2024"] {
        assert_eq!(keys(&text(id).replace('\n', " "), Fight::Duel), entry(id)["fighter"], "{id}");
    }
}

#[test]
fn every_attack_line_is_read_as_damage_or_has_two_readings() {
    let mut counts = [0; 3];
    for (id, text) in srd() {
        let attacks = entry(id)["fighter"]["attacks"].as_array().map_or(&[][..], Vec::as_slice);
        for line in text.lines().filter(|line| line.contains("Attack") && line.contains("Hit:")) {
            match line.parse::<Dice>() {
                Ok(dice) => {
                    let is_named = |attack: &&Value| {
                        line.starts_with(&format!("{}. ", attack["name"].as_str().unwrap()))
                    };
                    let dice = dice.to_string().to_lowercase();
                    assert!(
                        attacks.iter().filter(is_named).all(|attack| attack["damage"] == dice),
                        "{line}"
                    );
                    counts[0] += 1;
                }
                Err(reason) if reason.code == "refusal.dice_two_readings" => counts[1] += 1,
                Err(reason) if reason.code == "refusal.dice_no_damage" => counts[2] += 1,
                Err(reason) => panic!("{line}: {reason:?}"),
            }
        }
    }
    expect_test::expect![""].assert_eq(&format!("{counts:?}"));
}

/// The attacks that a creature with these actions makes, as "2 Claw + 1 Bite".
fn turn(multiattack: &str, actions: &str) -> String {
    let keys =
        keys(&format!("Thing\nAC 10\nHP 10\nActions\n{multiattack}\n{actions}"), Fight::Duel);
    let attack = |attack: &Value| {
        format!("{} {}", attack["count"].as_i64().unwrap_or(1), attack["name"].as_str().unwrap())
    };
    keys["attacks"].as_array().unwrap().iter().map(attack).collect::<Vec<_>>().join(" + ")
}

#[test]
fn a_multiattack_is_read_in_its_many_wordings() {
    let actions = [
        ("Bite", "Melee", 9),
        ("Claws", "Melee", 6),
        ("Rusty Longsword", "Melee", 7),
        ("Hooves", "Melee", 5),
        ("Longbow", "Ranged", 8),
    ]
    .map(|(name, reach, damage)| {
        format!("{name}. {reach} Weapon Attack: +5 to hit, one target. Hit: {damage} force damage.")
    })
    .join("\n");
    for (words, want) in [
        ("makes one bite attack and two claw attacks.", "1 Bite + 2 Claws"),
        ("makes a bite attack and a claw attack.", "1 Bite + 1 Claws"),
        ("makes two attacks with a sword.", "2 Rusty Longsword"),
        ("makes 3 hoof attacks.", "3 Hooves"),
        ("attacks once with its bite and twice with its claws.", "1 Bite + 2 Claws"),
        ("attacks with its bite and its hooves.", "1 Bite + 1 Hooves"),
        ("uses its Claws three times.", "3 Claws"),
        ("makes two attacks: bite and claws.", "1 Bite + 1 Claws"),
        ("makes three attacks, one with its bite and two with its claws.", "1 Bite + 2 Claws"),
        (
            "makes two attacks: one with its hooves and one with its claws or one with its bite.",
            "1 Hooves + 1 Bite",
        ),
        ("makes two ranged attacks.", "2 Longbow"),
        ("makes two melee weapon attacks.", "2 Bite"),
        ("makes three attacks, only one of which can be a bite.", "1 Bite + 2 Longbow"),
        ("makes three attacks, but can use its bite only once.", "1 Bite + 2 Longbow"),
        ("makes two Claw attacks, or it makes three Hooves attacks.", "3 Hooves"),
        ("makes two claw attacks. It can replace one with a bite attack.", "1 Claws + 1 Bite"),
        (
            "makes two claw attacks. It can make a bite attack in place of one claw attack.",
            "1 Claws + 1 Bite",
        ),
        ("makes two claw attacks. It can also make one bite attack.", "2 Claws + 1 Bite"),
        ("makes two claw attacks. If both attacks hit, it makes one bite attack.", "2 Claws"),
        ("makes two attacks with its longsword or with its longbow.", "2 Longbow"),
        ("makes one Bite attack and two Claw or Longbow attacks.", "1 Bite + 2 Longbow"),
        (
            "makes two Bite attacks and one Hoof attack, or it makes two Longbow attacks.",
            "2 Bite + 1 Hooves",
        ),
    ] {
        assert_eq!(turn(&format!("Multiattack. The thing {words}"), &actions), want, "{words}");
    }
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

/// Blocks that are written for the tests, each with the keys that it must give.
#[test]
fn other_sources_layouts_give_their_figures() {
    for case in include_str!("../cases/pasted-blocks.txt").split("\n=== ").skip(1) {
        let (wanted, text) = case.split_once('\n').unwrap();
        let keys = keys(text, Fight::Encounter);
        for (path, want) in serde_json::from_str::<Value>(wanted).unwrap().as_object().unwrap() {
            assert_eq!(at(&keys, path).unwrap_or(&Value::Null), want, "{path} of {keys}");
        }
    }
}

#[test]
fn every_line_is_accounted_for() {
    let reading = statblock::read(text("wolf"), Fight::Duel).unwrap();
    let line = |line: &statblock::Line| {
        let taken: Vec<_> =
            line.taken.iter().map(|phrase| phrase.code.rsplit('.').next().unwrap()).collect();
        format!("{}: {taken:?} {:?}\n", line.name, line.left_out)
    };
    expect_test::expect![[r#"
        Wolf: ["name"] []
        Medium beast, unaligned: ["type"] []
        Armor Class: ["ac"] []
        Hit Points: ["hp"] []
        Ability scores: ["scores"] []
        Challenge: ["cr"] []
        Keen Hearing and Smell: [] []
        Pack Tactics: [] ["Pack Tactics"]
        Bite: ["attack"] ["Bite (prone)"]
    "#]]
    .assert_eq(&reading.lines.iter().map(line).collect::<String>());
}

#[test]
fn what_is_no_whole_block_is_refused_with_what_it_lacks() {
    let refusal =
        |text: &str| solve(&json!({"calc": "duel", "a": {"statblock": text}})).unwrap_err();
    let (top, bottom) = text("owlbear").split_once("Actions").unwrap();
    let cut = &text("ogre")[..text("ogre").find("Hit:").unwrap()];
    for (text, parts) in [
        ("", json!(["ac", "hp", "actions"])),
        ("Two eggs. Beat them well.\nServes 4", json!(["ac", "hp", "actions"])),
        (top, json!(["actions"])),
        (cut, json!(["actions"])),
        (bottom, json!(["ac", "hp"])),
        (&text("ogre").replace("Hit Points", "Toughness"), json!(["hp"])),
    ] {
        let refusal = refusal(text);
        assert_eq!(
            (refusal.field.as_str(), &refusal.reason.args["parts"]),
            ("a.statblock", &parts),
            "{text}"
        );
    }
    assert_eq!(
        refusal(&[text("ogre"), text("orc")].concat()).reason.code,
        "refusal.statblock_several"
    );
    assert_eq!(refusal(&"word ".repeat(20_000)).reason.code, "refusal.too_long");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_block_is_read_or_refused(
        monster in 0..600usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40usize, "[().:\n İёß0-9+-]{0,3}|99999999999"), 1..6),
    ) {
        let mut letters: Vec<char> = srd().nth(monster).unwrap().1.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(letters.len());
            letters.splice(start..letters.len().min(start + length), new.chars());
        }
        if let Ok(reading) = statblock::read(&String::from_iter(letters), Fight::Encounter) {
            prop_assert!(reading.fighter.hp.is_some() && reading.fighter.ac.is_some());
        }
    }
}
