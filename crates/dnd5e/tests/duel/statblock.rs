//! Stat blocks as they are pasted: the SRDs' own, in other layouts, in other words, and broken.

use oddsmith_dnd5e::{dice::Dice, statblock};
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

/// Those of 2014 have a paragraph a line. Those of 2024 are as their PDF breaks them.
fn in_paragraphs() -> impl Iterator<Item = (&'static str, &'static str)> {
    srd().filter(|(id, _)| !id.ends_with("-2024"))
}

fn text(id: &str) -> &'static str {
    srd().find(|(own, _)| *own == id).unwrap().1
}

#[track_caller]
pub fn keys(text: &str) -> Value {
    statblock::read(text).unwrap_or_else(|reason| panic!("{reason:?} in\n{text}")).keys()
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
        assert_eq!(keys(text), entry["fighter"], "{id}");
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
    for (i, (id, text)) in in_paragraphs().enumerate() {
        let pasted = if i % 4 == 0 { markdown(text) } else { wrapped(text, 38 + i % 25) };
        let read = statblock::read(&pasted).map(|reading| figures(&reading.keys()));
        if read != Ok(figures(&entry(id)["fighter"])) {
            faults.push(format!("{id}: {}\n{pasted}", json!(read)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn words_that_a_pdf_has_split_are_mended() {
    let mut split = text("young-red-dragon").to_owned();
    for (word, at) in [
        ("Immunities", 8),
        ("two", 2),
        ("claws", 3),
        ("piercing", 2),
        ("damage", 1),
        ("Recharge", 4),
    ] {
        split = split.replace(word, &format!("{} {}", &word[..at], &word[at..]));
    }
    let spaced_out = wrapped(text("young-red-dragon"), 44).replace('\n', "\n\n");
    for pasted in [split, spaced_out] {
        assert_eq!(keys(&pasted), entry("young-red-dragon")["fighter"]);
    }
}

#[test]
fn a_block_on_one_line_is_read() {
    for id in ["goblin", "owlbear", "knight", "skeleton", "ogre-2024", "young-red-dragon"] {
        assert_eq!(keys(&text(id).replace('\n', " ")), entry(id)["fighter"], "{id}");
    }
}

#[test]
fn every_attack_line_is_read_as_damage_or_has_two_readings() {
    let mut counts = [0; 3];
    for (id, text) in in_paragraphs() {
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
    expect_test::expect!["[495, 32, 6]"].assert_eq(&format!("{counts:?}"));
}

/// Blocks that are written for the tests, each with the keys that it must give.
#[test]
fn other_sources_layouts_give_their_figures() {
    for case in include_str!("../cases/pasted-blocks.txt").split("\n=== ").skip(1) {
        let (wanted, text) = case.split_once('\n').unwrap();
        let keys = keys(text);
        for (path, want) in serde_json::from_str::<Value>(wanted).unwrap().as_object().unwrap() {
            assert_eq!(at(&keys, path).unwrap_or(&Value::Null), want, "{path} of {keys}");
        }
    }
}

#[test]
fn every_line_is_accounted_for() {
    let reading = statblock::read(text("wolf")).unwrap();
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
        Speed: ["speed"] []
        Ability scores: ["scores"] []
        Challenge: ["cr"] []
        Keen Hearing and Smell: [] []
        Pack Tactics: ["rule"] []
        Bite: ["attack", "dc", "condition"] []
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
    for (rest, code) in [
        ("\nWait. It waits.", "entries"),
        (" And so on, for a good while longer than anyone would write.", "long_entry"),
    ] {
        let long = text("ogre").trim().to_owned() + &rest.repeat(100);
        assert_eq!(refusal(&long).reason.code, format!("refusal.statblock_{code}"));
    }
}

#[test]
fn whatever_a_line_gave_has_words() {
    let words: Value =
        serde_json::from_str(include_str!("../../../../locales/en/monsters.json")).unwrap();
    for (id, text) in srd().step_by(3) {
        let lines = statblock::read(text).unwrap().lines;
        for phrase in lines.iter().flat_map(|line| &line.taken) {
            assert!(words[&*phrase.code].is_string(), "{id}: {phrase:?}");
        }
    }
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
        if let Ok(reading) = statblock::read(&String::from_iter(letters)) {
            prop_assert!(reading.fighter.hp.is_some() && reading.fighter.ac.is_some());
        }
    }
}
