//! Damaged scenarios, links and tables get a sound report or a refusal in words.

use oddsmith_engine::{Refusal, Report, Status, armor::Table, files, link};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    common::{seeded, start},
    releases::scenarios,
    words::{assert_all_have_words, assert_has_words},
};

/// Work is followed for this many steps, which is to its end unless it is long. `limits` sees long
/// work to its end.
const STEPS: usize = 40;

/// A job that has no report after this many steps has left its user with nothing.
const FIRST_REPORT: usize = 20_000;

/// Runs the scenario's job at least to its first report, and checks all that a reader would be shown.
fn assert_is_answered(scenario: &Value) {
    let answer = || -> Result<Report, Refusal> {
        let mut job = start(scenario)?;
        for step in 1..=FIRST_REPORT {
            let is_done = job.step()? == Status::Done;
            assert!((0.0..=1.0).contains(&job.progress()), "progress is {}", job.progress());
            if let Some(report) = (is_done || step % STEPS == 0).then(|| job.report()).flatten() {
                return Ok(report);
            }
        }
        panic!("no report for {scenario}");
    };
    match answer() {
        Ok(report) => assert_is_sound(&report),
        Err(refusal) => assert_has_words(&refusal.reason),
    }
}

pub fn assert_is_sound(report: &Report) {
    /// JSON writes NaN and infinity as `null`, so they do not come back.
    fn survives_json<T: Serialize + DeserializeOwned + PartialEq>(report: &T) -> bool {
        T::deserialize(json!(report)).is_ok_and(|copy| copy == *report)
    }
    let is_finite = match report {
        Report::Varied(varied) => {
            assert_is_sound(&varied.own);
            survives_json(&varied.vary)
        }
        Report::Duel(report) => survives_json(report),
        Report::Encounter(report) => survives_json(report),
        Report::Dota(report) => survives_json(report),
        Report::Armor(report) => survives_json(report),
        Report::Army(report) => survives_json(report),
        other => panic!("this test does not know {other:?}"),
    };
    assert!(is_finite, "{report:?}");
    assert_all_have_words(&json!([report, report.summary()]));
}

#[derive(Debug, Clone)]
enum Harm {
    Replace(Value),
    Scale(f64),
    /// Takes the value of another place in the scenario.
    Copy(Index),
    Remove,
    /// Repeats an entry of a list, or misspells the key of an object.
    Repeat,
}

fn harms() -> impl Strategy<Value = Harm> {
    let numbers = [-1e308, -1e3, -100.0, -1.0, -0.0, 5e-324, 1e-9, 0.5, 1.0, 2.0, 100.0];
    let limits = [30, 50, 1_000, 10_000, 1_000_000, 1_000_000_000, 1 << 53, u64::MAX];
    let misfits = json!([
        null, true, "", " ", "NaN", "-inf", "1e999", "1,000", "200d1000", "-1d4", "<b>{name}</b>",
        "\u{0}", "я".repeat(300), [], {}, [null], [[]], [{}], {"": 1},
    ]);
    prop_oneof![
        4 => select(numbers.to_vec()).prop_map(|number| Harm::Replace(number.into())),
        2 => select(limits.to_vec()).prop_map(|number| Harm::Replace(number.into())),
        2 => select(misfits.as_array().unwrap().clone()).prop_map(Harm::Replace),
        2 => select(vec![-1.0, 0.0, 0.01, 2.0, 10.0, 1e3]).prop_map(Harm::Scale),
        1 => any::<Index>().prop_map(Harm::Copy),
        3 => Just(Harm::Remove),
        1 => Just(Harm::Repeat),
    ]
}

/// The JSON pointer of everything inside `value`.
fn places(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(list) => (0..).map(|at: usize| at.to_string()).zip(list).collect(),
        Value::Object(object) => object.keys().cloned().zip(object.values()).collect(),
        _ => Vec::new(),
    };
    let within = |(step, child): (String, &Value)| {
        let inner = [String::new()].into_iter().chain(places(child));
        inner.map(move |place| format!("/{step}{place}"))
    };
    children.into_iter().flat_map(within).collect()
}

fn inflict(scenario: &mut Value, place: Index, harm: Harm) {
    let places = places(scenario);
    if places.is_empty() {
        return;
    }
    let place = place.get(&places);
    let old = scenario.pointer(place).unwrap().clone();
    let new = match &harm {
        Harm::Replace(value) => value.clone(),
        Harm::Scale(factor) => old.as_f64().map_or(old, |number| (number * factor).into()),
        Harm::Copy(from) => scenario.pointer(from.get::<String>(&places)).unwrap().clone(),
        Harm::Remove | Harm::Repeat => old,
    };
    let (parent, step) = place.rsplit_once('/').unwrap();
    match (scenario.pointer_mut(parent).unwrap(), harm) {
        (Value::Array(list), Harm::Remove) => _ = list.remove(step.parse().unwrap()),
        (Value::Array(list), Harm::Repeat) => list.push(new),
        (Value::Object(object), Harm::Remove) => _ = object.remove(step),
        (Value::Object(object), Harm::Repeat) => _ = object.insert(format!("{step}s"), new),
        _ => *scenario.pointer_mut(place).unwrap() = new,
    }
}

fn damaged(calc: &str) -> impl Strategy<Value = Value> + use<> {
    let own = scenarios().filter(|scenario| scenario["calc"] == calc).collect::<Vec<_>>();
    (select(own), vec((any::<Index>(), harms()), 1..4)).prop_map(|(mut scenario, harms)| {
        harms.into_iter().for_each(|(place, harm)| inflict(&mut scenario, place, harm));
        scenario
    })
}

/// Edits of bytes: at a place, so many are taken out and these are put in.
type Edits = Vec<(Index, usize, Vec<u8>)>;

fn edits() -> impl Strategy<Value = Edits> {
    let byte = prop_oneof![select(&b"0123456789\n\r\t\",;.-e% &=?#{}[]\0"[..]), any::<u8>()];
    vec((any::<Index>(), prop_oneof![4 => 0..3usize, 1 => 0..400usize], vec(byte, 0..3)), 1..4)
}

fn edited(text: &str, edits: Edits) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (place, taken, put) in edits {
        let at = place.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + taken), put);
    }
    bytes
}

fn any_scenario() -> impl Strategy<Value = Value> {
    select(scenarios().collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_duel(scenario in damaged("duel")) {
        assert_is_answered(&scenario);
    }

    #[test]
    fn an_encounter(scenario in damaged("encounter")) {
        assert_is_answered(&scenario);
    }

    #[test]
    fn a_dota_scenario(scenario in damaged("dota")) {
        assert_is_answered(&scenario);
    }

    #[test]
    fn an_armour_scenario(scenario in damaged("armor")) {
        assert_is_answered(&scenario);
    }

    #[test]
    fn a_battle(scenario in damaged("army")) {
        assert_is_answered(&scenario);
    }

    #[test]
    fn a_scenario_file(scenario in any_scenario(), edits in edits()) {
        for document in files::documents(&edited(&scenario.to_string(), edits)) {
            match document {
                Ok(scenario) => assert_is_answered(&scenario),
                Err(refusal) => assert_has_words(&refusal.reason),
            }
        }
    }

    #[test]
    fn a_link_is_never_another_scenario(scenario in any_scenario(), edits in edits()) {
        let link = edited(&link::encode(&scenario).unwrap(), edits);
        let link = String::from_utf8_lossy(&link);
        // Without both its ends, it is a sound link to a starter.
        prop_assume!(link.contains("&calc=") || link.contains("&s=") || !link.contains("calc="));
        match link::decode(&link) {
            Ok(read) => prop_assert_eq!(read, scenario),
            Err(refusal) => assert_has_words(&refusal.reason),
        }
    }

    #[test]
    fn a_table(table in select(vec![Table::Pieces, Table::Weapons]), edits in edits()) {
        let starter = link::decode("?calc=armor").unwrap();
        match table.import(&starter, &edited(&table.export(&starter).unwrap(), edits)) {
            Ok(imported) => {
                imported.notes.iter().for_each(assert_has_words);
                assert_is_answered(&imported.document);
            }
            Err(refusal) => assert_has_words(&refusal.reason),
        }
    }
}
