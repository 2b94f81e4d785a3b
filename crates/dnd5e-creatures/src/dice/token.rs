//! The words and signs of a text that has dice in it.

use oddsmith_core::numbers::is_minus;

use super::DamageType;

/// Words that add nothing to the dice and types around them.
const FILLERS: &str = "damage dmg points point of an extra additional nonmagical avg average \
                       урон урона уроном \
                       от ед единиц единицы энергией энергия энергии полем поле дополнительно";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number(u32),
    /// The `d` of `2d6`.
    Die,
    Percent,
    Sign(i32),
    Times,
    Open,
    Close,
    Type(DamageType),
    Magical,
    Plus,
    And,
    Or,
    Comma,
    Colon,
    Stop,
    /// A note on a term, as in `3[STR]` and `2d8 (smite)`.
    Note,
    Word,
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// The whole text from this token on.
    pub(super) onward: &'a str,
    pub(super) after_space: bool,
}

impl Token<'_> {
    /// Whether it is one of some words, which have spaces between them.
    pub(super) fn is_among(&self, words: &str) -> bool {
        let own = self.text.to_lowercase();
        words.split(' ').any(|word| word == own)
    }
}

pub(super) fn tokens(mut onward: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut after_space = false;
    while let Some(c) = onward.chars().next() {
        let (kind, length) = lexeme(c, onward);
        let (text, rest) = onward.split_at(length);
        let token = Token { kind, text, onward, after_space };
        after_space = c.is_whitespace()
            || matches!(
                c,
                '~' | '≈' | '\u{200b}' | '\u{feff}' | '_' | '`' | '"' | '“' | '”' | '«' | '»'
            )
            || kind == Kind::Symbol && c == '*'
            || kind == Kind::Word && token.is_among(FILLERS);
        if !after_space {
            tokens.push(token);
        }
        onward = rest;
    }
    tokens
}

/// The kind and length of the token at the start of `text`, whose first character is `c`.
fn lexeme(c: char, text: &str) -> (Kind, usize) {
    let run = |alike: fn(char) -> bool| text.find(|c| !alike(c)).unwrap_or(text.len());
    if c.is_ascii_digit() {
        let length = run(|c| c.is_ascii_digit());
        return (Kind::Number(text[..length].parse().unwrap_or(u32::MAX)), length);
    }
    if c.is_alphabetic() {
        let length = run(char::is_alphabetic);
        let kind = match &text[..length] {
            // As character sheets have them.
            "B" => Kind::Type(DamageType::Bludgeoning),
            "P" => Kind::Type(DamageType::Piercing),
            "S" => Kind::Type(DamageType::Slashing),
            letters => word(&letters.to_lowercase()),
        };
        return (kind, length);
    }
    if text.starts_with("**") {
        return (Kind::Symbol, run(|c| c == '*'));
    }
    let kind = match c {
        '[' | '(' => match text[1..].split_once([']', ')']) {
            Some((inside, _)) if is_note(inside) => return (Kind::Note, inside.len() + 2),
            _ => Kind::Open,
        },
        '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        '+' | '＋' => Kind::Sign(1),
        // Markdown's emphasis, as in `*Hit:* 7`, multiplies nothing.
        '*' if !text[1..].trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '(') => {
            Kind::Symbol
        }
        '*' | '×' => Kind::Times,
        '%' => Kind::Percent,
        '&' => Kind::And,
        ',' | ';' => Kind::Comma,
        ':' if text.starts_with(":*") => return (Kind::Colon, run(|c| c == ':' || c == '*')),
        ':' => Kind::Colon,
        '.' => Kind::Stop,
        _ if is_minus(c) => Kind::Sign(-1),
        _ => Kind::Symbol,
    };
    (kind, c.len_utf8())
}

fn is_note(inside: &str) -> bool {
    inside.chars().all(|c| c.is_alphabetic() || c == ' ') && inside.split(' ').all(is_label)
}

/// Whether a word can be dropped from a name or a note without changing an amount.
pub(super) fn is_label(text: &str) -> bool {
    const AMOUNTS: &str = "two three four twice thrice double doubled triple half halved max maximum \
                           maximized crit critical each per два две три дважды половина максимум крит";
    let lower = text.to_lowercase();
    word(&lower) == Kind::Word
        && !matches!(text, "B" | "P" | "S")
        && !AMOUNTS.split(' ').any(|amount| amount == lower)
}

fn word(lower: &str) -> Kind {
    match lower {
        "d" | "к" | "д" => Kind::Die,
        "x" | "х" => Kind::Times,
        "plus" | "плюс" => Kind::Plus,
        "and" | "и" => Kind::And,
        "or" | "или" | "либо" => Kind::Or,
        "magical" | "magic" => Kind::Magical,
        _ if lower.starts_with("магическ") => Kind::Magical,
        _ => DamageType::from_word(lower).map_or(Kind::Word, Kind::Type),
    }
}
