//! Saved scenarios as they are stored, and as files.

use oddsmith_core::{Phrase, Refusal, files, version};
use serde_json::{Value, json};

/// The version of a library's file. Each entry has its scenario's.
const VERSION: u64 = 1;

/// The key that marks a library's file, and holds its version.
const LIBRARY: &str = "oddsmith_library";

/// Brings a scenario to the current format, if it is for one of the page's calculators.
pub type Upgrade = fn(Value) -> Result<Value, Refusal>;

#[derive(Debug, Clone, PartialEq)]
pub struct Saved {
    pub name: String,
    /// Milliseconds since 1970.
    pub time: f64,
    pub scenario: Value,
}

impl Saved {
    pub fn to_json(&self) -> Value {
        json!({"v": version::CURRENT, "name": self.name, "time": self.time, "scenario": self.scenario})
    }

    /// `None` if it is damaged, or from a newer release.
    pub fn from_json(json: &Value, upgrade: Upgrade) -> Option<Self> {
        let version = json["v"].as_u64()?.try_into().ok()?;
        Some(Self {
            name: json["name"].as_str()?.to_owned(),
            time: json["time"].as_f64()?,
            scenario: upgrade(version::marked(json["scenario"].clone(), version)).ok()?,
        })
    }
}

/// The file of a library whose entries are stored as these texts, or several if one would be too
/// large to read back. An entry that is no JSON goes in as it is.
pub fn export(stored: &[&str]) -> Vec<String> {
    let entry = |text: &&str| serde_json::from_str(text).unwrap_or_else(|_| json!(text));
    let lines: Vec<String> = stored.iter().map(entry).map(|it: Value| format!("  {it}")).collect();
    let entries = lines.join(",\n");
    let file = format!("{{\n\"{LIBRARY}\": {VERSION},\n\"entries\": [\n{entries}\n]\n}}\n");
    if stored.len() < 2 || files::is_within_limits(&file) {
        return vec![file];
    }
    let (first, rest) = stored.split_at(stored.len() / 2);
    [export(first), export(rest)].concat()
}

/// What came of a file with so many entries that could be `read`, and that could not. Some of the
/// former may be `left_out` for lack of room.
pub fn imported(read: usize, unreadable: usize, left_out: usize) -> Phrase {
    let code = match (read, unreadable, left_out) {
        (_, 0, 0) => "library.imported",
        (0, ..) => "library.imported_none",
        (.., 0) => "library.imported_some",
        _ => "library.imported_until_full",
    };
    let phrase = Phrase::new(code).with("count", read + unreadable).with("unreadable", unreadable);
    phrase.with("kept", read - left_out).with("left_out", left_out)
}

/// What a file holds.
#[derive(Debug, PartialEq)]
pub enum Contents {
    One(Value),
    /// The scenarios that could be read, and how many could not.
    Many(Vec<Saved>, usize),
}

/// Reads the `documents` of the file `name`: one scenario, a scenario on each line, or a library.
pub fn read(
    name: &str,
    documents: &[Result<Value, Refusal>],
    time: f64,
    upgrade: Upgrade,
) -> Result<Contents, Phrase> {
    let found: Vec<Option<Saved>> = match documents {
        [Err(refusal)] => return Err(refusal.reason.clone()),
        [Ok(file)] if file[LIBRARY].is_null() => {
            return upgrade(file.clone()).map(Contents::One).map_err(|refusal| refusal.reason);
        }
        [Ok(file)] if file[LIBRARY] != VERSION => return Err(Phrase::new("library.newer")),
        [Ok(file)] => {
            let entries = file["entries"].as_array().into_iter().flatten();
            entries.map(|entry| Saved::from_json(entry, upgrade)).collect()
        }
        lines => {
            let saved = |(number, line): (usize, &Result<Value, Refusal>)| {
                let scenario = line.clone().and_then(upgrade).ok()?;
                Some(Saved { name: format!("{name} {number}"), time, scenario })
            };
            (1..).zip(lines).map(saved).collect()
        }
    };
    let unreadable = found.iter().filter(|saved| saved.is_none()).count();
    Ok(Contents::Many(found.into_iter().flatten().collect(), unreadable))
}

#[cfg(test)]
mod tests {
    use oddsmith_core::link::Starter;

    use super::*;

    const DUEL: Starter =
        Starter { calc: "duel", json: "", upgrade_v1: |document| document["first"] = "a".into() };

    fn open(documents: &[Value]) -> Result<Contents, String> {
        let upgrade: Upgrade = |document| version::upgrade_file(document, &[DUEL]);
        let documents: Vec<_> = documents.iter().cloned().map(Ok).collect();
        read("file", &documents, 5.0, upgrade).map_err(|reason| reason.code)
    }

    fn saved(name: &str) -> Saved {
        Saved { name: name.into(), time: 5.0, scenario: json!({"calc": "duel"}) }
    }

    #[test]
    fn an_export_comes_back_and_keeps_what_cannot_be_read() {
        let stored = saved("Ёж").to_json().to_string();
        let files = export(&[&stored, "{broken", r#"{"v": 3}"#]);
        let file: Value = serde_json::from_str(&files[0]).unwrap();
        assert_eq!(file["entries"][1], "{broken");
        assert_eq!(open(&[file]), Ok(Contents::Many(vec![saved("Ёж")], 2)));
    }

    #[test]
    fn a_library_too_large_for_one_file_comes_back_from_several() {
        let bulky =
            Saved { scenario: json!({"calc": "duel", "a": vec![json!({}); 200]}), ..saved("") };
        let stored = bulky.to_json().to_string();
        let count =
            |file: &String| match open(&[files::documents(file.as_bytes()).remove(0).unwrap()]) {
                Ok(Contents::Many(found, 0)) => found.len(),
                other => panic!("{other:?}"),
            };
        assert_eq!(
            export(&[stored.as_str(); 1_001]).iter().map(count).collect::<Vec<_>>(),
            [500, 501]
        );
    }

    #[test]
    fn an_older_entry_or_file_is_upgraded() {
        let scenario = json!({"calc": "duel", "first": "a"});
        let entry = json!({"v": 1, "name": "Old", "time": 5.0, "scenario": {"calc": "duel"}});
        let upgraded = Saved { scenario: scenario.clone(), ..saved("Old") };
        let library = json!({LIBRARY: 1, "entries": [entry]});
        assert_eq!(open(&[library]), Ok(Contents::Many(vec![upgraded], 0)));
        assert_eq!(open(&[json!({"calc": "duel", "v": 1})]), Ok(Contents::One(scenario)));
    }

    #[test]
    fn lines_are_named_after_their_file() {
        let [duel, chess] = ["duel", "chess"].map(|calc| json!({"calc": calc}));
        assert_eq!(open(&[chess, duel]), Ok(Contents::Many(vec![saved("file 2")], 1)));
    }

    #[test]
    fn a_foreign_or_newer_file_is_refused() {
        assert_eq!(open(&[json!({"calc": "chess"})]), Err("refusal.unknown_among".into()));
        assert_eq!(open(&[json!({LIBRARY: 2})]), Err("library.newer".into()));
    }
}
