//! `oddsmith import`.

mod common;

use common::oddsmith;

fn case(name: &str) -> String {
    format!("{}/../crates/dnd5e-import/tests/files/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_creature_is_a_line_that_a_scenario_takes_as_a_fighter() {
    let files = ["dndbeyond-paladin.json", "drake-5etools.json"].map(case);
    let import = oddsmith(&["import", &files[0], &files[1]], "");
    let [paladin, drake] = &import.lines()[..] else { panic!("{}", import.out) };
    assert_eq!((import.status, &paladin["hp"], &paladin["ac"]), (0, &72.into(), &19.into()));
    let duel = serde_json::json!({"calc": "duel", "a": paladin, "b": drake, "simulations": 10});
    let report = &oddsmith(&["run", "--json", "-"], duel.to_string()).lines()[0];
    assert_eq!(
        ["a", "b"].map(|side| report["fighters"][side]["hp"].as_i64()),
        [Some(72), Some(85)]
    );
    assert!(!import.out.to_lowercase().contains("secret"), "{}", import.out);
}

#[test]
fn several_files_make_an_encounter_that_runs() {
    let [paladin, wizard, drake] =
        ["dndbeyond-paladin.json", "foundry-wizard.json", "drake-fight-club.xml"].map(case);
    let import = oddsmith(&["import", &paladin, &drake, &wizard, "--against", "goblin"], "");
    assert_eq!(import.status, 0, "{}", import.err);
    assert!(
        import.err.contains("Maren (D&D Beyond): 72 hit points, armour class 19."),
        "{}",
        import.err
    );
    let report = &oddsmith(&["run", "--json", "-"], &import.out).lines()[0];
    let hit_points = |side: &str| [0, 1].map(|at| report["members"][side][at]["hp"].as_i64());
    assert_eq!(
        [hit_points("a"), hit_points("b")],
        [[Some(72), Some(46)], [Some(85), Some(7)]],
        "{report}"
    );
}

#[test]
fn a_refused_file_is_named_and_does_not_stop_the_rest() {
    let import = oddsmith(&["import", "-", &case("drake.txt"), "--explain"], r#"{"attribs": []}"#);
    let lines = import.lines();
    assert_eq!((import.status, &lines[0]["file"], &lines[1]["hp"]), (1, &"-".into(), &85.into()));
    assert!(lines[0]["error"]["message"].as_str().unwrap().contains("Roll20"));
}

#[test]
fn only_takes_creatures_by_name_and_misses_none_silently() {
    let files = ["drake.txt", "dndbeyond-monk.json"].map(case);
    let import =
        oddsmith(&["import", &files[0], &files[1], "--only", "kiln drake", "--only", "Imp"], "");
    let names: Vec<_> = import.lines().iter().map(|line| line["name"].clone()).collect();
    assert_eq!(names, ["Kiln Drake"]);
    assert!(import.status == 1 && import.err.contains("called “Imp”"), "{}", import.err);
}
