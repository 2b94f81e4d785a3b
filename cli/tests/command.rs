//! The command as a person or a script uses it.

mod common;

use common::oddsmith;
use serde_json::{Value, json};

fn goblin_and_orc() -> Value {
    json!({
        "calc": "duel",
        "a": {"name": "The goblin", "hp": 7, "ac": 15, "attacks": [{"to_hit": 4, "damage": "1d6+2"}]},
        "b": {"name": "The orc", "hp": 15, "ac": 13, "attacks": [{"to_hit": 5, "damage": "1d12+3"}]},
        "simulations": 0,
    })
}

const ORC_WINS: &str = "\
The orc wins 88.5% of fights, in 2.1 rounds on average.
  The goblin deals 3.5 damage a round.
  The orc deals 5.6 damage a round.
";

#[test]
fn a_person_gets_a_sentence() {
    let run = oddsmith(&["run", "-"], format!("{:#}", goblin_and_orc()));
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, ORC_WINS, ""));
}

#[test]
fn a_refused_line_keeps_its_place_and_the_rest_still_run() {
    let input = format!(
        "{0}\n{1}\n\nnot json\n{0}\n",
        goblin_and_orc(),
        json!({"calc": "duel", "a": {"hp": 0}})
    );
    let run = oddsmith(&["run", "--json", "-"], input);
    let lines = run.lines();
    assert_eq!((run.status, lines.len()), (1, 4));
    assert_eq!(
        lines[1],
        json!({"error": {"field": "a.hp", "message": "This must be from 1 to 10,000."}})
    );
    assert!(lines[2]["error"]["message"].as_str().unwrap().contains("line 4"));
    assert_eq!(lines[0], lines[3]);
}

#[test]
fn a_mistyped_key_gets_the_nearest_one() {
    let run = oddsmith(&["run", "-"], json!({"calc": "duel", "a": {"proficency": 2}}).to_string());
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert_eq!(
        run.err,
        "oddsmith: a.proficency: There is no key “proficency”. The nearest is “proficiency”.\n"
    );
}

#[test]
fn a_link_runs_as_its_scenario_does() {
    let link = oddsmith(
        &["link", "-", "--base", "https://example.org/odds/?old"],
        goblin_and_orc().to_string(),
    )
    .out;
    assert!(link.starts_with("https://example.org/odds/?v=2&calc=duel&s="), "{link}");
    assert_eq!(oddsmith(&["run", link.trim()], "").out, ORC_WINS);
    assert_eq!(oddsmith(&["run", "-"], &link).out, ORC_WINS);
    let cut = oddsmith(&["run", &link[..link.len() - 12]], "");
    assert!(cut.status == 1 && cut.err.contains("cut off"), "{}", cut.err);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = format!("{:#}", goblin_and_orc()).replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16] {
        assert_eq!(oddsmith(&["run", "-"], bytes).out, ORC_WINS);
    }
}

#[test]
fn a_file_of_links_runs_as_powershell_saves_it() {
    let link = oddsmith(&["link", "-"], goblin_and_orc().to_string()).out;
    let text = format!("\u{feff}{link}\n{link}").replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(oddsmith(&["run", "-"], utf16).out, ORC_WINS.repeat(2));
}

#[test]
fn a_link_from_a_later_release_says_to_update() {
    let run = oddsmith(&["run", "?v=3&calc=duel&s=0"], "");
    assert!(run.status == 1 && run.err.contains("Update to open it"), "{}", run.err);
}

#[test]
fn a_wrong_command_line_has_its_own_status() {
    assert_eq!(oddsmith(&["run"], "").status, 2);
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let mut scenario = goblin_and_orc();
    scenario["simulations"] = 5_000_000.into();
    let on = |threads| {
        oddsmith(&["run", "--json", "--threads", threads, "-"], scenario.to_string()).lines()
    };
    let alone = on("1");
    assert_eq!(alone[0]["simulated"]["runs"], 5_000_000);
    assert_eq!(alone, on("3"));
}

#[test]
fn what_cannot_be_read_is_named() {
    let missing = oddsmith(&["run", "no-such-file.json"], "");
    assert!(missing.status == 1 && missing.err.contains("no-such-file.json"));
    let huge = oddsmith(&["run", "-"], vec![b' '; 9 << 20]);
    assert!(huge.status == 1 && huge.err.contains("8 MB"), "{}", huge.err);
    let deep = oddsmith(&["run", "-"], "[".repeat(100_000));
    assert!(deep.status == 1 && deep.err.contains("not valid JSON"), "{}", deep.err);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let mut scenario = goblin_and_orc();
    scenario["b"]["name"] = "\u{1b}[2Jorc".into();
    assert!(oddsmith(&["run", "-"], scenario.to_string()).out.starts_with("\u{fffd}[2Jorc wins"));
}
