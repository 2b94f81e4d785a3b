//! Whatever the engine has to say has words in every language.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use oddsmith_engine::Phrase;
use serde_json::{Value, json};

type Templates = BTreeMap<String, String>;

static ENGLISH: LazyLock<Templates> = LazyLock::new(|| templates("en"));
static RUSSIAN: LazyLock<Templates> = LazyLock::new(|| templates("ru"));

/// The text of every file under a folder, which is given from the engine's.
fn files(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let read = |path: PathBuf| match path.is_dir() {
        true => files(path),
        false => vec![(path.clone(), fs::read_to_string(path).unwrap())],
    };
    entries.flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn templates(language: &str) -> Templates {
    let mut all = Templates::new();
    for (path, json) in files(format!("../locales/{language}")) {
        for (code, template) in serde_json::from_str::<Templates>(&json).unwrap() {
            assert!(all.insert(code.clone(), template).is_none(), "{path:?} repeats {code}");
        }
    }
    all
}

/// What stands between each pair of braces.
fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).map(|rest| rest.split_once('}').expect("a closing brace").0)
}

fn arguments(template: &str) -> BTreeSet<&str> {
    placeholders(template).filter_map(|inside| inside.split([':', '|']).next()).collect()
}

/// Checks that the phrase has a template, and a value for all that the template asks for.
#[track_caller]
pub fn assert_has_words(phrase: &Phrase) {
    assert_all_have_words(&json!(phrase));
}

/// The same for every phrase in a report, or in another phrase.
#[track_caller]
pub fn assert_all_have_words(value: &Value) {
    if let Some(code) = value["code"].as_str() {
        for templates in [&ENGLISH, &RUSSIAN] {
            let template = templates.get(code).unwrap_or_else(|| panic!("{code} has no words"));
            for name in arguments(template) {
                assert!(!value["args"][name].is_null(), "{value} lacks {name}");
            }
        }
    }
    match value {
        Value::Array(list) => list.iter().for_each(assert_all_have_words),
        Value::Object(object) => object.values().for_each(assert_all_have_words),
        _ => {}
    }
}

#[test]
fn both_languages_have_the_same_codes_and_arguments() {
    let codes = |templates: &Templates| templates.keys().cloned().collect::<BTreeSet<_>>();
    assert_eq!(&codes(&ENGLISH) ^ &codes(&RUSSIAN), BTreeSet::new());
    // A name from game data comes in every language, and a template takes its own.
    let differs = |code: &&String| {
        arguments(&ENGLISH[*code]) != arguments(&RUSSIAN[*code].replace("{ru}", "{en}"))
    };
    assert_eq!(ENGLISH.keys().filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_plural_has_every_form_of_its_language() {
    for (templates, forms) in [(&ENGLISH, 2), (&RUSSIAN, 3)] {
        for (code, template) in templates.iter() {
            let mut counts = placeholders(template).map(|inside| inside.matches('|').count());
            assert!(counts.all(|count| count == 0 || count == forms), "{code}: {template}");
        }
    }
}

#[test]
fn no_english_sentence_is_left_in_russian() {
    let is_sentence = |text: &str| {
        let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|c| c.is_ascii_lowercase());
        text.split(' ').filter(is_word).count() > 1
    };
    let is_left =
        |code: &&String| is_sentence(&ENGLISH[*code]) && RUSSIAN.get(*code) == ENGLISH.get(*code);
    assert_eq!(ENGLISH.keys().filter(is_left).collect::<Vec<_>>(), [""; 0]);
}

/// The string literals of the Rust files under a folder, each after the text that precedes it.
fn literals(folder: &str) -> Vec<(PathBuf, String, String)> {
    let in_file = |(path, source): (PathBuf, String)| {
        let pieces: Vec<&str> = source.split('"').collect();
        let literal = |pair: &[&str]| (path.clone(), pair[0].to_owned(), pair[1].to_owned());
        pieces.windows(2).map(literal).collect::<Vec<_>>()
    };
    let is_rust = |(path, _): &(PathBuf, String)| path.extension().is_some_and(|it| it == "rs");
    // A crate's tests and benchmarks hold paths into reports, which look like codes.
    let is_shipped = |(path, _): &(PathBuf, String)| {
        let mut folders = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().iter();
        !folders.any(|name| name == "tests" || name == "benches")
    };
    files(folder).into_iter().filter(is_rust).filter(is_shipped).flat_map(in_file).collect()
}

/// A code that is put together, as `"army.unit.{}"`, must at least begin one that has words.
#[test]
fn every_code_in_the_engine_and_the_page_has_words() {
    let groups: BTreeSet<_> = ENGLISH.keys().filter_map(|code| code.split('.').next()).collect();
    let is_code = |text: &String| {
        text.split_once('.').is_some_and(|(group, rest)| {
            groups.contains(group)
                && !["json", "md"].contains(&rest)
                && rest.chars().all(|c| c.is_ascii_lowercase() || "0123456789._{}".contains(c))
        })
    };
    let has_words = |code: &String| {
        let start = match code.split_once('{') {
            Some((start, _)) => start.to_owned(),
            None => format!("{}.", code.trim_end_matches('.')),
        };
        ENGLISH.contains_key(code) || ENGLISH.keys().any(|known| known.starts_with(&start))
    };
    for folder in ["../crates", "../src"] {
        let whole = literals(folder).into_iter().filter(|(_, before, _)| !is_short(before));
        let codes = whole.map(|(_, _, text)| text).filter(is_code);
        let (worded, wordless): (Vec<_>, Vec<_>) = codes.partition(has_words);
        assert_eq!(wordless, [""; 0]);
        assert!(worded.len() > 100, "only {} codes were found in {folder}", worded.len());
    }
}

/// A calculator's page may write `word("gold")` for the words at `dota.page.gold`.
fn is_short(before: &str) -> bool {
    ["word(", "phrase(", "numbered("].iter().any(|call| before.ends_with(call))
}

#[test]
fn every_short_key_of_the_page_has_words() {
    let has_words = |(path, _, key): &(PathBuf, String, String)| {
        let calc = path.iter().skip_while(|step| *step != "..").nth(2).unwrap().to_str().unwrap();
        let calc = calc.trim_end_matches(".rs");
        [format!("{calc}.{key}"), format!("{calc}.page.{key}")]
            .iter()
            .any(|it| ENGLISH.contains_key(it))
    };
    let (worded, wordless): (Vec<_>, Vec<_>) = literals("../src")
        .into_iter()
        .filter(|(_, before, _)| is_short(before))
        .partition(has_words);
    assert_eq!(wordless.iter().map(|(path, _, key)| (path, key)).collect::<Vec<_>>(), []);
    assert!(worded.len() > 50, "only {} keys were found", worded.len());
}

#[test]
fn every_part_of_an_ability_has_words() {
    use oddsmith_dnd5e::grammar::{RECORD, Shape};

    fn codes(shape: Shape, all: &mut BTreeSet<String>) {
        match shape {
            Shape::Word(words) | Shape::AnyWords(words) => {
                all.extend((words.ids)().iter().map(|id| format!("{}.{id}", words.prefix)));
            }
            Shape::List(&shape, _) => codes(shape, all),
            Shape::Keys(group) | Shape::OneOf(group) => {
                for &(key, inner) in group.entries {
                    all.insert(match shape {
                        Shape::Keys(_) => format!("ability.field.{key}"),
                        _ => format!("ability.kind.{}", group.name),
                    });
                    if all.insert(format!("ability.{}.{key}", group.name)) {
                        codes(inner, all);
                    }
                }
            }
            _ => {}
        }
    }
    let mut all = BTreeSet::new();
    codes(Shape::Keys(&RECORD), &mut all);
    for (id, records) in oddsmith_dnd5e::building_blocks(7) {
        all.insert(format!("ability.block.{id}"));
        for record in records {
            assert_has_words(&oddsmith_dnd5e::sentence(Shape::Keys(&RECORD), &record));
        }
    }
    all.retain(|code| !ENGLISH.contains_key(code));
    assert_eq!(all, BTreeSet::new());
}

#[test]
fn the_opposite_of_every_requirement_has_words() {
    use oddsmith_dnd5e::grammar::{self, Shape};

    let Shape::List(&shape @ Shape::OneOf(group), _) = grammar::all() else { unreachable!() };
    for at in 0..group.entries.len() {
        let opposite = serde_json::json!({"not": group.blank(at)});
        assert_has_words(&oddsmith_dnd5e::sentence(shape, &opposite));
    }
}

#[test]
fn every_choice_of_a_character_has_words() {
    use oddsmith_dnd5e::{Choice, choice_ids};

    for &choice in <Choice as strum::VariantArray>::VARIANTS {
        for id in choice_ids(choice) {
            let code = format!("sheet.{}.{id}", <&str>::from(choice));
            assert!(ENGLISH.contains_key(&code), "{code}");
        }
    }
}

#[test]
fn every_dota_threat_has_words() {
    for &threat in <oddsmith_dota::Threat as strum::VariantArray>::VARIANTS {
        let code = format!("dota.plan.threat.{}", <&str>::from(threat));
        assert!(ENGLISH.contains_key(&code), "{code}");
    }
}

#[test]
fn every_dota_hero_and_item_is_explained_in_words() {
    let data: Value =
        serde_json::from_str(include_str!("../../../crates/dota/data/dota.json")).unwrap();
    let ids = |list: &str| data[list].as_array().unwrap().iter().map(|entry| &entry["id"]);
    let heroes = ids("heroes").map(|id| json!({"hero": id, "level": 30, "items": []}));
    let items = ids("items").map(|id| json!({"minute": 60, "items": [id]}));
    for mut scenario in heroes.chain(items) {
        scenario["calc"] = "dota".into();
        let answer = crate::common::solve(&scenario);
        assert_all_have_words(&answer.unwrap_or_else(|refusal| json!(refusal)));
    }
}
