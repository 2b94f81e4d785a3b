//! The interface's language.
//!
//! Words are fetched, a file for each calculator, so that a visitor downloads only what they read.
//! Nothing here is reactive: a change of language builds the view anew.

use std::cell::RefCell;

use futures::future::try_join_all;
use leptos::prelude::document;
use oddsmith_engine::{Language, Phrase};
use oddsmith_web::host;
use serde_json::{Map, Value};

use super::storage::Storage;

const CHOICE: &str = "oddsmith.language";

#[derive(Default)]
struct Words {
    language: &'static str,
    templates: Map<String, Value>,
    /// The names of 5E's monsters, attacks and traits by the English ones, if those are not in force.
    names: Value,
}

/// The words, for a phrase whose arguments may be such names.
struct WithNames<'a>(&'a Words);

/// How the codes of those phrases begin.
const WITH_NAMES: [&str; 4] = ["duel.", "encounter.", "combat.", "ability."];

impl Words {
    fn name(&self, english: &str) -> Option<&str> {
        let class = || self.template(&format!("duel.class.{}", english.to_lowercase()));
        self.names.as_object()?.get(english).and_then(Value::as_str).or_else(class)
    }
}

impl Language for WithNames<'_> {
    /// An argument's text is looked up after its placeholder's format, of which a name has none.
    fn template(&self, code: &str) -> Option<&str> {
        code.strip_prefix('.').map_or_else(|| self.0.template(code), |name| self.0.name(name))
    }

    fn number(&self, value: f64, decimals: u8) -> String {
        self.0.number(value, decimals)
    }

    fn plural_form(&self, value: f64) -> usize {
        self.0.plural_form(value)
    }
}

thread_local! {
    static WORDS: RefCell<Words> = RefCell::default();
}

impl Language for Words {
    fn template(&self, code: &str) -> Option<&str> {
        self.templates.get(code)?.as_str()
    }

    fn number(&self, value: f64, decimals: u8) -> String {
        host::format_number(value, 0, decimals)
    }

    fn plural_form(&self, value: f64) -> usize {
        host::plural_form(value)
    }
}

pub fn preferred() -> &'static str {
    if host::preferred_language() == "ru" { "ru" } else { "en" }
}

pub fn remember(language: &str) {
    // Without storage the choice still holds for this visit.
    let _ = Storage::Local.set(CHOICE, language);
}

/// Fetches the shell's words and one calculator's, and gives a function that puts them in force.
pub async fn load(language: &'static str, calc: &str) -> Result<impl FnOnce() + use<>, Phrase> {
    let name_file = host::name_file(language, calc);
    let has_names = name_file.is_some();
    let paths = host::word_files(language, calc).into_iter().chain(name_file);
    let mut files = try_join_all(paths.map(fetch)).await?;
    let names = files.pop_if(|_| has_names).and_then(|mut file| file.remove("names"));
    // Collecting would sort them first, with a sort that nothing else in the main wasm needs.
    let mut templates = Map::new();
    templates.extend(files.into_iter().flatten());
    Ok(move || {
        WORDS.set(Words { language, templates, names: names.unwrap_or_default() });
        if let Some(root) = document().document_element() {
            let _ = root.set_attribute("lang", language);
        }
    })
}

/// Adds a file of words that are only fetched once they are wanted.
pub async fn add(name: &str) -> Result<(), Phrase> {
    let wanted = language();
    let templates = fetch(format!("locales/{wanted}/{name}.json")).await?;
    if language() == wanted {
        WORDS.with_borrow_mut(|words| words.templates.extend(templates));
    }
    Ok(())
}

async fn fetch(path: String) -> Result<Map<String, Value>, Phrase> {
    match host::parse(&path, &host::fetch(&path).await?)? {
        Value::Object(templates) => Ok(templates),
        _ => Err(host::not_loaded(&path)),
    }
}

pub fn language() -> &'static str {
    WORDS.with_borrow(|words| words.language)
}

/// The words for a key that has no arguments.
pub fn t(key: &str) -> String {
    say(&Phrase::new(key))
}

/// The words for a key, if there are any: for names that only some things have.
pub fn try_t(key: &str) -> Option<String> {
    WORDS.with_borrow(|words| words.template(key).map(str::to_owned))
}

pub fn say(phrase: &Phrase) -> String {
    let has_names = WITH_NAMES.iter().any(|start| phrase.code.starts_with(start));
    WORDS.with_borrow(
        |words| if has_names { WithNames(words).say(phrase) } else { words.say(phrase) },
    )
}

/// A 5E creature's name in the page's language, if it is a monster's or a class's English one.
pub fn name(name: &str) -> String {
    WORDS.with_borrow(|words| words.name(name).unwrap_or(name).to_owned())
}

/// A number with exactly so many decimals, so that a column of them lines up.
pub fn fixed(value: f64, decimals: u8) -> String {
    host::format_number(value, decimals, decimals)
}

/// A number with at most so many decimals.
pub fn number(value: f64, decimals: u8) -> String {
    host::format_number(value, 0, decimals)
}

/// A difference with its sign, unless it rounds to nothing.
pub fn signed(change: f64, decimals: u8) -> String {
    let size = fixed(change.abs(), decimals);
    match (size == fixed(0.0, decimals), change < 0.0) {
        (true, _) => size,
        (false, true) => format!("−{size}"),
        (false, false) => format!("+{size}"),
    }
}

/// A chance as a percentage with one decimal. It reads 0% or 100% only when it is certain.
pub fn chance(chance: f64) -> String {
    if (0.001..=0.999).contains(&chance) {
        fixed(100.0 * chance, 1) + "%"
    } else {
        WORDS.with_borrow(|words| words.chance(chance))
    }
}
