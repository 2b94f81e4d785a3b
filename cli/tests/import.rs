//! `oddsmith import`.

mod common;

use common::oddsmith;

fn case(name: &str) -> String {
    format!("{}/../crates/dnd5e-import/tests/files/cases/{name}", env!("CARGO_MANIFEST_DIR"))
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
    let import = oddsmith(&["import", "-", &case("drake.txt"), "--json"], r#"{"attribs": []}"#);
    let lines = import.lines();
    assert_eq!((import.status, &lines[0]["file"], &lines[1]["hp"]), (1, &"-".into(), &85.into()));
    assert!(lines[0]["error"]["message"].as_str().unwrap().contains("Roll20"));
}

#[test]
fn only_takes_creatures_by_name_and_misses_none_silently() {
    let files = ["drake.txt", "dndbeyond-monk.json"].map(case);
    let import =
        oddsmith(&["import", &files[0], &files[1], "--only", "kiln drake", "--only", "Imp"], "");
    let scenario = &import.lines()[0];
    assert_eq!(
        (&scenario["a"], &scenario["b"][0]["name"]),
        (&serde_json::json!([]), &"Kiln Drake".into())
    );
    assert!(import.status == 1 && import.err.contains("called “Imp”"), "{}", import.err);
}
