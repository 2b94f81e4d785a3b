//! An army from text, as players copy it from a scouting report: a unit and a count on each line.

use std::collections::BTreeMap;

use oddsmith_core::{
    Phrase, Reading, Text,
    field::excerpt,
    names::fold,
    numbers::{self, Kind},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    figures::Figures,
    roster::NamedUnit,
    scenario::{Army, Stack},
    stacks::{COUNT, DEFAULT_LEVEL},
};

const MAX_CHARACTERS: usize = 20_000;

/// The words that mark the number beside them as a level.
const LEVEL_WORDS: [&str; 9] =
    ["l", "lv", "lvl", "level", "ур", "уровень", "уровня", "лвл", "левел"];

/// The words that may stand beside a count, and say nothing.
const COUNT_WORDS: [&str; 5] = ["x", "х", "pcs", "шт", "ед"];

/// What a text was understood to say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pasted {
    /// The race of its first named unit, or else the one that the army had.
    pub race: Option<String>,
    /// A stack for each line that was understood.
    pub stacks: Vec<Stack>,
    /// A sentence for each line that was left out, or that needed an assumption.
    pub notices: Vec<Phrase>,
}

pub(crate) const READER: &str = "army";

/// What the reader is given of an army: its text and its race, as JSON.
pub(crate) fn text_of(army: &Army) -> Option<Text> {
    let text = json!((army.text.as_ref()?, &army.race)).to_string();
    Some(Text { reader: READER.to_owned(), text })
}

/// The [`Pasted`] that comes of [`text_of`] an army.
pub(crate) fn reading(json: &str) -> Reading {
    let (text, race): (String, Option<String>) =
        serde_json::from_str(json).map_err(|_| Phrase::new("refusal.unreadable"))?;
    let figures = Figures::bundled().map_err(|refusal| refusal.reason)?;
    Ok(json!(Pasted::read(&text, race.as_deref(), &figures)?))
}

impl Pasted {
    /// Reads `text` for an army that so far has this `race`. Only too long a text is refused.
    pub fn read(text: &str, race: Option<&str>, figures: &Figures) -> Result<Self, Phrase> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(Phrase::new("refusal.too_long").with("max", MAX_CHARACTERS));
        }
        let vocabulary = Vocabulary::new(figures);
        let lines = vocabulary.lines(text);
        let race = lines.iter().find_map(|line| vocabulary.race(line)).or(race);
        let mut pasted =
            Self { race: race.map(str::to_owned), stacks: Vec::new(), notices: Vec::new() };
        for line in &lines {
            let notice = match vocabulary.stack(line, race) {
                Ok((stack, assumption)) => {
                    pasted.stacks.push(stack);
                    assumption
                }
                Err(reason) => Some(reason),
            };
            pasted.notices.extend(notice.map(|notice| notice.with("line", excerpt(&line.text))));
        }
        Ok(pasted)
    }
}

/// A line taken apart.
struct Line {
    text: String,
    /// Its words but for those that mark a number, as [`key`] has them.
    name: String,
    /// The number that a word marks as a level.
    level: Option<String>,
    /// Its other numbers, as they were typed.
    numbers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
}

impl Line {
    fn new(text: &str) -> Self {
        let text = text.trim();
        let mut tokens = tokens(text);
        let level = take_level(&mut tokens);
        let (mut name, mut numbers) = (String::new(), Vec::new());
        for token in tokens {
            match token {
                Token::Word(word) if COUNT_WORDS.contains(&key(word).as_str()) => {}
                Token::Word(word) => name += &key(word),
                Token::Number(number) => numbers.push(number.to_owned()),
            }
        }
        Self { text: text.replace('\t', " "), name, level, numbers }
    }
}

/// Runs of letters and of digits. A number takes in any single mark that stands between two
/// digits, as in `12 500` or `1.5`, and a minus that is joined to it alone.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let (mut tokens, mut rest, mut is_after_gap) = (Vec::new(), text, true);
    while let Some(first) = rest.chars().next() {
        let mut end = first.len_utf8();
        if first.is_ascii_digit() || is_after_gap && first == '-' && starts_with_digit(&rest[1..]) {
            let continues = |&(at, c): &(usize, char)| {
                let is_mark = c != '\t' && (c.is_whitespace() || ",.'’".contains(c));
                c.is_ascii_digit() || is_mark && starts_with_digit(&rest[at + c.len_utf8()..])
            };
            let mut chars = rest.char_indices().skip(1);
            end = chars.find(|at| !continues(at)).map_or(rest.len(), |(at, _)| at);
            tokens.push(Token::Number(&rest[..end]));
        } else if first.is_alphabetic() {
            end = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
            tokens.push(Token::Word(&rest[..end]));
        }
        (rest, is_after_gap) = (&rest[end..], first.is_whitespace());
    }
    tokens
}

/// Takes out a word that marks a level, and gives the digit beside it: `level 3` or `3 ур.`
fn take_level(tokens: &mut Vec<Token>) -> Option<String> {
    let marks_level =
        |token: &Token| matches!(token, Token::Word(word) if LEVEL_WORDS.contains(&&*key(word)));
    let at = tokens.iter().position(marks_level)?;
    // A lone digit just before the word is the level, unless that follows it: `5 level 3 mages`.
    let before = at.checked_sub(1).map(|before| tokens[before]);
    let is_russian = matches!(tokens[at], Token::Word(word) if !word.is_ascii());
    let after = match tokens.get(at + 1) {
        Some(&Token::Number(number)) => Some(number),
        _ => None,
    };
    if let Some(Token::Number(number)) = before
        && number.len() == 1
        && after.is_none_or(|after| is_russian || after.len() > 1 && !after.contains(' '))
    {
        tokens.drain(at - 1..=at);
        return Some(number.to_owned());
    }
    // In `level 3 500`, the count has run into the level.
    let after = after?;
    let (level, count) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
    tokens.splice(at..at + 2, (!count.is_empty()).then_some(Token::Number(count)));
    Some(level.to_owned())
}

/// A name as it is looked up: its letters alone, folded.
fn key(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphabetic()).collect()
}

/// The names and the classes that a line may give, by their [`key`].
struct Vocabulary<'a> {
    names: BTreeMap<String, NamedUnit<'a>>,
    classes: BTreeMap<String, &'a str>,
    top_level: u32,
}

impl<'a> Vocabulary<'a> {
    fn new(figures: &'a Figures) -> Self {
        let roster = &figures.roster;
        Self {
            names: roster.names().into_iter().map(|(name, unit)| (key(name), unit)).collect(),
            classes: roster.classes().map(|(word, unit)| (key(word), unit)).collect(),
            top_level: figures.top_level(),
        }
    }

    /// The lines that say anything. A copied table can put a count on the line below its unit.
    fn lines(&self, text: &str) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let parts = text.split(['\n', '\r', ';']).filter(|it| it.contains(char::is_alphanumeric));
        for line in parts.map(Line::new) {
            let is_unit = |name| self.names.contains_key(name) || self.classes.contains_key(name);
            match lines.last_mut() {
                Some(last)
                    if line.name.is_empty() && last.numbers.is_empty() && is_unit(&last.name) =>
                {
                    *last = Line::new(&format!("{}\t{}", last.text, line.text));
                }
                _ => lines.push(line),
            }
        }
        lines
    }

    /// The race that a line shows. A word such as "Mage", both a name and a class, shows none.
    fn race(&self, line: &Line) -> Option<&'a str> {
        let named = self.names.get(&line.name).filter(|_| !self.classes.contains_key(&line.name));
        named.filter(|_| !line.numbers.is_empty()).map(|named| named.race)
    }

    /// A line's stack in an army of `race`, with what had to be assumed; or why there is none.
    fn stack(&self, line: &Line, race: Option<&str>) -> Result<(Stack, Option<Phrase>), Phrase> {
        let class = self.classes.get(&line.name).copied();
        let named = self.names.get(&line.name).copied();
        let named = named.filter(|it| class.is_none() || Some(it.race) == race);
        let unit = named.map(|named| named.unit).or(class);
        let unit = unit.ok_or_else(|| Phrase::new("army.paste.unknown"))?;

        let (level, count) = self.level_and_count(line, named.map(|named| named.level))?;
        let assumption = match (named, level) {
            (Some(named), Some(level)) if class.is_none() && level != named.level => {
                return Err(Phrase::new("army.paste.other_level").with("level", named.level));
            }
            (Some(named), _) if Some(named.race) != race => {
                Some(Phrase::new("army.paste.other_race").with("race", named.race))
            }
            (None, None) => Some(Phrase::new("army.paste.no_level").with("level", DEFAULT_LEVEL)),
            _ => None,
        };
        let level = level.or(named.map(|named| named.level)).map(i64::from);
        Ok((Stack { unit: Some(unit.to_owned()), level, count, ..Stack::default() }, assumption))
    }

    /// The level that a line gives, if any, and its count. Its name may have `implied` a level.
    fn level_and_count(
        &self,
        line: &Line,
        implied: Option<u32>,
    ) -> Result<(Option<u32>, i64), Phrase> {
        let as_level = |text: &str| text.parse().ok().filter(|n| (1..=self.top_level).contains(n));
        let unclear = || Phrase::new("army.paste.numbers");
        let (level, count) = match (&line.level, line.numbers.as_slice()) {
            (_, []) => return Err(Phrase::new("army.paste.no_count")),
            (Some(level), [count]) | (None, [level, count]) => {
                let no_such_level = Phrase::new("army.paste.level").with("max", self.top_level);
                (Some(as_level(level).ok_or(no_such_level)?), count.as_str())
            }
            (None, [number]) => match number.split_once(' ').map(|(a, b)| (as_level(a), b)) {
                Some((level @ Some(_), count)) if as_count(number).is_none() => (level, count),
                // `archers 3 500` may be 500 of level 3, or 3,500.
                Some((Some(_), _)) if implied.is_none() => return Err(unclear()),
                _ => (None, number.as_str()),
            },
            _ => return Err(unclear()),
        };
        let bad_count = || Phrase::new("army.paste.count").with("max", *COUNT.end());
        Ok((level, as_count(count).ok_or_else(bad_count)?))
    }
}

fn as_count(text: &str) -> Option<i64> {
    let count = numbers::parse(text, Kind::Whole).ok()? as i64;
    COUNT.contains(&count).then_some(count)
}
