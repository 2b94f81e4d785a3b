//! Wordings, and the parts of a record that each stands for.
//!
//! A file of `phrases/` lists regular expressions, a line each. An indented line of JSON is what those
//! above it mean, with `$1` for a group; those that a blank line or a comment follows mean nothing.
//! They are matched against [`canonical`] text.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::{Map, Value};

use super::{block::Block, pattern::rewritten};

pub(super) static OUTCOMES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("phrases/outcomes.txt")));
pub(super) static AIMS: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("phrases/aims.txt")));
pub(super) static ENTRIES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("phrases/entries.txt")));

/// Words in a wording that stand for a group.
const GROUPS: [(&str, &str); 4] = [
    ("DAMAGE", "<([^>]*)>"),
    ("SIZE", "(tiny|small|medium|large|huge)"),
    (
        "KIND",
        "(acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)",
    ),
    (
        "TYPE",
        "(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)",
    ),
];

pub(super) struct Phrasebook(Vec<(Regex, &'static str)>);

/// What a text was found to mean.
#[derive(Default)]
pub(super) struct Meaning {
    keys: Map<String, Value>,
    /// The text without the wordings that were understood.
    pub(super) rest: String,
}

impl Phrasebook {
    fn new(file: &'static str) -> Self {
        let (mut wordings, mut meaning) = (Vec::new(), "{}");
        for line in file.lines().rev() {
            match line.chars().next() {
                None | Some('#') => meaning = "{}",
                Some(' ') => meaning = line,
                Some(_) => {
                    let pattern = GROUPS
                        .iter()
                        .fold(line.to_owned(), |it, (word, group)| it.replace(word, group));
                    wordings
                        .push((Regex::new(&pattern).expect("the wordings are tested"), meaning));
                }
            }
        }
        wordings.reverse();
        Self(wordings)
    }

    /// What all the wordings in the text mean together.
    pub(super) fn read(&self, text: &str) -> Meaning {
        let mut all = Meaning { rest: text.to_owned(), ..Meaning::default() };
        for wording in &self.0 {
            all.take(wording);
        }
        all
    }

    /// What the first wording that the text has means.
    pub(super) fn first(&self, text: &str) -> Option<Meaning> {
        let mut meaning = Meaning { rest: text.to_owned(), ..Meaning::default() };
        self.0.iter().any(|wording| meaning.take(wording)).then_some(meaning)
    }
}

impl Meaning {
    /// It says whether the wording was there. One whose figures make no JSON stays in the text.
    fn take(&mut self, (pattern, meaning): &(Regex, &str)) -> bool {
        let Some(found) = pattern.captures(&self.rest) else { return false };
        let groups = (1..found.len()).zip(found.iter().skip(1).flatten());
        let json = groups.fold((*meaning).to_owned(), |json, (at, group)| {
            json.replace(&format!("${at}"), group.as_str())
        });
        let Ok(Value::Object(keys)) = serde_json::from_str(&json) else { return false };
        for (key, value) in keys {
            match (self.keys.entry(key).or_insert(Value::Null), value) {
                (Value::Array(all), Value::Array(more)) => {
                    let more: Vec<_> = more.into_iter().filter(|it| !all.contains(it)).collect();
                    all.extend(more);
                }
                (own, value) => *own = value,
            }
        }
        self.rest = pattern.replace_all(&self.rest, " ").into_owned();
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Takes a key out.
    pub(super) fn value(&mut self, key: &str) -> Option<Value> {
        self.keys.remove(key)
    }

    pub(super) fn list(&mut self, key: &str) -> Vec<Value> {
        if let Some(Value::Array(list)) = self.value(key) { list } else { Vec::new() }
    }

    pub(super) fn flag(&mut self, key: &str) -> bool {
        self.value(key).is_some()
    }
}

/// The text with "I" and "MY" for the creature, "it" for its target, and damage as `<2d6+3 fire>`.
pub(super) fn canonical(block: &Block, text: &str) -> String {
    let rules = [
        (
            pattern!(
                r"(?:\d+ \(([\dd +-]+)\)|\b(\d+(?:d\d+(?: ?[-+] ?\d+)?)?))( [a-z]+)? damage\b( or (?:more|less))?"
            ),
            "<$1$2$3>$4",
        ),
        (pattern!(r"<(\d+)> or (more|less)"), "$1 damage or $2"),
        (pattern!(r"<(\d+) or>"), "$1 or damage"),
        (pattern!(r"(loses?) \d+ \(([\dd +-]+)\) hit points"), "$1 <$2>"),
        (pattern!(r"> (?:plus|and) <([^>]*>)([^ ]|$| [^ai]| a[^g])"), " + $1$2"),
        (pattern!(r"(\d) ([-+]) (\d+[ >])"), "$1$2$3"),
        (pattern!(r"doesn't have the ([a-z]+) condition"), "isn't $1"),
        (
            pattern!(r"\bha(?:s|ve) the ([a-z]+(?:,? (?:and |or )?[a-z]+){0,2}) conditions?"),
            "is $1",
        ),
        (
            pattern!(
                r"\b(?:the|that) (?:[a-z]+ed )?(?:target|creature)'s|\ba (?:target|creature)'s"
            ),
            "its",
        ),
        (
            pattern!(
                r"\b(?:the|that) (?:(?:poison|curs|frighten|charm|restrain|wound)ed )?(?:target|creature)\b"
            ),
            "it",
        ),
        (
            pattern!(
                r"(^|\. |, )an? (?:frightened |blinded )?(?:target|creature) (can repeat|takes|is|begins|can't|dies)"
            ),
            "${1}it $2",
        ),
        (pattern!(r"(ends for|hit points to) a creature if"), "$1 it if"),
    ];
    rewritten(&with_pronouns(block, text), &rules)
}

fn with_pronouns(block: &Block, text: &str) -> String {
    let own = |word: &str| {
        let end = word.trim_end_matches(['.', ',', ';', ':', ')']).trim_end_matches("'s").len();
        block.calls_itself(&word[..end]).then(|| word[end..].to_owned())
    };
    let (mut words, mut done) = (text.split(' ').peekable(), Vec::new());
    while let Some(word) = words.next() {
        let mut ending = None;
        while word == "the"
            && ending.as_ref().is_none_or(String::is_empty)
            && let Some(more) = words.peek().and_then(|next| own(next))
        {
            ending = Some(more);
            words.next();
        }
        done.push(match ending {
            Some(ending) => {
                ending.strip_prefix("'s").map_or(format!("I{ending}"), |rest| format!("MY{rest}"))
            }
            None => word.to_owned(),
        });
    }
    done.join(" ")
}
