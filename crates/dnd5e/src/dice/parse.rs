//! From text to [`Dice`].

use std::str::FromStr;

use oddsmith_core::{Phrase, field, numbers::is_minus};

use super::{DamageType, Dice, Label, Term};

const MAX_LENGTH: usize = 2_000;
const MAX_DICE: u32 = 200;
const MAX_SIDES: u32 = 1_000;
const MAX_FLAT: u32 = 100_000;

/// Other tools' notation for keeping, rerolling and exploding dice.
const UNSUPPORTED: &[&str] =
    &["kh", "kl", "k", "dh", "dl", "ro", "rr", "r", "mi", "ma", "min", "max", "x", "e", "f", "df"];

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Number(u32),
    /// The `d` of `2d6`.
    Die,
    Percent,
    Sign(i32),
    Open,
    Close,
    Type(Label),
}

impl FromStr for Dice {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        if text.chars().count() > MAX_LENGTH {
            return Err(Phrase::new("refusal.too_long").with("max", MAX_LENGTH));
        }
        let terms = terms(&tokens(text)?)?;
        let dice = terms.iter().filter(|term| term.sides.is_some());
        if dice.map(|term| term.count.unsigned_abs()).sum::<u32>() > MAX_DICE {
            return Err(too_many_dice());
        }
        Ok(Self { terms })
    }
}

fn malformed() -> Phrase {
    Phrase::new("refusal.dice_malformed")
}

fn too_many_dice() -> Phrase {
    Phrase::new("refusal.dice_too_many").with("max", MAX_DICE)
}

fn unsupported(notation: &str) -> Phrase {
    Phrase::new("refusal.dice_unsupported").with("notation", notation)
}

fn tokens(mut text: &str) -> Result<Vec<Token>, Phrase> {
    let mut tokens = Vec::new();
    while let Some(c) = text.chars().next() {
        let run = |alike: fn(char) -> bool| text.find(|c| !alike(c)).unwrap_or(text.len());
        let length = match c {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if c.is_alphabetic() => run(char::is_alphabetic),
            _ => c.len_utf8(),
        };
        let (lexeme, rest) = text.split_at(length);
        tokens.extend(match c {
            '0'..='9' => Some(Token::Number(lexeme.parse().unwrap_or(u32::MAX))),
            '+' | '＋' => Some(Token::Sign(1)),
            '%' => Some(Token::Percent),
            '(' => Some(Token::Open),
            ')' => Some(Token::Close),
            // A stat block's sentence ends in a full stop.
            '.' if rest.trim().is_empty() => None,
            '.' | ',' => return Err(malformed()),
            _ if is_minus(c) => Some(Token::Sign(-1)),
            _ if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') => None,
            _ if c.is_alphabetic() => word(lexeme)?,
            _ => return Err(unsupported(lexeme)),
        });
        text = rest;
    }
    Ok(tokens)
}

fn word(word: &str) -> Result<Option<Token>, Phrase> {
    let lower = word.to_lowercase();
    Ok(match lower.as_str() {
        "d" | "к" | "д" => Some(Token::Die),
        "plus" | "and" | "плюс" => Some(Token::Sign(1)),
        "damage" | "урон" | "урона" | "энергией" | "энергия" | "полем" | "поле" => {
            None
        }
        notation if UNSUPPORTED.contains(&notation) => return Err(unsupported(notation)),
        other => match DamageType::from_word(other) {
            Some(kind) => Some(Token::Type(Label { kind, word: word.to_owned() })),
            None => return Err(field::suggest("refusal.dice_word", other, DamageType::NAMES)),
        },
    })
}

fn terms(mut tokens: &[Token]) -> Result<Vec<Term>, Phrase> {
    let mut terms: Vec<Term> = Vec::new();
    // The sign that stands before the bracket we are in.
    let mut bracket: Option<i32> = None;
    while !tokens.is_empty() || terms.is_empty() {
        let sign;
        (sign, tokens) = match tokens {
            [Token::Sign(a), Token::Sign(-1), rest @ ..] => (-a, rest),
            [Token::Sign(sign), rest @ ..] => (*sign, rest),
            _ if terms.is_empty() => (1, tokens),
            _ => return Err(malformed()),
        };
        // A number before a bracket is a stat block's printed average.
        let inner_sign = match (tokens, bracket) {
            ([Token::Number(_), Token::Open, rest @ ..] | [Token::Open, rest @ ..], None) => {
                (bracket, tokens) = (Some(sign), rest);
                1
            }
            _ => sign,
        };
        let (count, sides);
        (count, sides, tokens) = term(tokens)?;
        terms.push(Term { count: count * inner_sign * bracket.unwrap_or(1), sides, label: None });
        while let [token @ (Token::Close | Token::Type(_)), rest @ ..] = tokens {
            match token {
                Token::Type(label) => name_type(&mut terms, label)?,
                _ => _ = bracket.take().ok_or_else(malformed)?,
            }
            tokens = rest;
        }
    }
    if bracket.is_some() { Err(malformed()) } else { Ok(terms) }
}

/// One term's count and sides, and the tokens after it.
fn term(tokens: &[Token]) -> Result<(i32, Option<u16>, &[Token]), Phrase> {
    let (count, tokens) = match tokens {
        [Token::Number(count), Token::Die, rest @ ..] => (*count, rest),
        [Token::Die, rest @ ..] => (1, rest),
        [Token::Number(flat @ ..=MAX_FLAT), rest @ ..] => return Ok((*flat as i32, None, rest)),
        [Token::Number(_), ..] => {
            return Err(Phrase::new("refusal.dice_flat").with("max", MAX_FLAT));
        }
        _ => return Err(malformed()),
    };
    let (sides, rest) = match tokens {
        [Token::Percent, rest @ ..] => (100, rest),
        [Token::Number(sides @ 1..=MAX_SIDES), rest @ ..] => (*sides as u16, rest),
        [Token::Number(_), ..] => {
            return Err(Phrase::new("refusal.dice_sides").with("max", MAX_SIDES));
        }
        _ => return Err(malformed()),
    };
    if count > MAX_DICE { Err(too_many_dice()) } else { Ok((count as i32, Some(sides), rest)) }
}

/// Gives the type to every term since the last type word.
fn name_type(terms: &mut [Term], label: &Label) -> Result<(), Phrase> {
    let untyped = terms.iter().rev().take_while(|term| term.label.is_none()).count();
    if untyped == 0 {
        return Err(malformed());
    }
    for term in terms.iter_mut().rev().take(untyped) {
        term.label = Some(label.clone());
    }
    Ok(())
}
