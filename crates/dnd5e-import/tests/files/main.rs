//! Files in other tools' layouts. What must not get through is marked `SECRET` in them.

mod characters;
mod monsters;
mod refusals;

use std::{fs, path::Path};

use oddsmith_dnd5e_import::{Reading, open};
use serde_json::Value;

fn cases() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/cases"))
}

fn text(name: &str) -> String {
    fs::read_to_string(cases().join(name)).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

/// The file's last creature.
#[track_caller]
fn read(file: impl ToString) -> Reading {
    open(file.to_string().as_bytes()).unwrap().creatures.last().unwrap().read().unwrap()
}

#[test]
fn no_account_id_or_note_gets_through() {
    for file in cases().read_dir().unwrap() {
        let path = file.unwrap().path();
        let taken = serde_json::to_string(&read(fs::read_to_string(&path).unwrap())).unwrap();
        for private in ["secret", "9021077", "77120934"] {
            assert!(!taken.to_lowercase().contains(private), "{path:?}: {taken}");
        }
    }
}
