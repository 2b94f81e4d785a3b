//! What the editor of abilities offers is what the engine takes.

use oddsmith_dnd5e::{
    building_blocks,
    grammar::{self, Group, RECORD, Shape},
};
use serde_json::{Value, json};

use crate::report;

#[track_caller]
fn assert_runs(abilities: Value) {
    let fighter = json!({"hp": 30, "attacks": [{"damage": "1d8"}], "abilities": abilities});
    let duel = json!({"calc": "duel", "a": fighter, "b": {"attacks": [{"damage": "9"}]}, "simulations": 5});
    assert_eq!(report(&duel).err(), None, "{abilities}");
}

#[test]
fn every_building_block_runs_at_any_level() {
    for (id, records) in [1, 10, 20].into_iter().flat_map(building_blocks) {
        assert!(!records.is_empty(), "{id}");
        assert!(!json!(records).to_string().contains("{level"), "{id}");
        assert_runs(records.into());
    }
}

/// The choices that a list's entries are of.
fn choices(list: Option<Shape>) -> &'static Group {
    match list {
        Some(Shape::List(&Shape::OneOf(group), _)) => group,
        _ => panic!("not a list of choices"),
    }
}

#[test]
fn every_choice_runs_as_the_editor_first_writes_it() {
    let blanks = |group: &'static Group| (0..group.entries.len()).map(|at| group.blank(at));
    let effects = choices(Some(grammar::effects()));
    let Some(Shape::Keys(lasting)) = effects.shape("lasting") else { panic!("no lasting effect") };
    for effect in blanks(effects) {
        assert_runs(json!([{"effects": [effect]}]));
    }
    for requirement in blanks(choices(RECORD.shape("if"))) {
        assert_runs(json!([{"if": [requirement], "effects": [{"damage": "3"}]}]));
    }
    for key in ["modifiers", "until"] {
        for entry in blanks(choices(lasting.shape(key))) {
            assert_runs(json!([{"effects": [{"lasting": {key: [entry]}}]}]));
        }
    }
}
