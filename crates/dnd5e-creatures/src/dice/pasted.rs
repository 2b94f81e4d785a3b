//! Damage among other words: an attack's whole line, a roller's command, a sentence of the rules.

use std::str::FromStr;

use oddsmith_core::Phrase;

use super::{
    parse::{Expression, MODIFIERS, expression, left_out, stray, two_readings},
    sum::{Dice, Label},
    token::{Kind, Token, is_label, tokens},
};

const MAX_LENGTH: usize = 2_000;

/// What stands before a colon and the damage.
const OUTCOMES: &str = "hit failure попадание попадании провал";
/// Words that show a text to be a line of a stat block.
const RULES_WORDS: &str =
    "hit attack save saving takes take taking deals атака атаки попаданию спасбросок";
const CONDITIONAL: &str = "if when while against если когда против";

impl FromStr for Dice {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        read(text).map(|(dice, _)| dice)
    }
}

/// The damage that a text gives, and notices of what was odd in it or was left out.
pub(crate) fn read(text: &str) -> Result<(Dice, Vec<Phrase>), Phrase> {
    if text.chars().count() > MAX_LENGTH {
        return Err(Phrase::new("refusal.too_long").with("max", MAX_LENGTH));
    }
    let tokens = tokens(text.split_once('#').map_or(text, |(roll, _comment)| roll));
    let tokens = without_commands(&tokens);
    let (lead, damage) = tokens.split_at(damage_start(&tokens)?);
    let mut read = expression(damage)?;
    if let Some(other) = other_reading(&read) {
        return Err(two_readings(&read.dice, &other));
    }
    if let (None, Some(Token { onward, .. })) =
        (to_hit(lead), lead.iter().find(|it| it.kind == Kind::Sign(1)))
    {
        read.notices.push(left_out(onward.split(' ').next().unwrap_or(onward)));
    }
    let is_punctuation = |token: &&Token| matches!(token.kind, Kind::Stop | Kind::Comma);
    if let Some(next) = read.rest.iter().find(|token| !is_punctuation(token)) {
        let is_typed = read.dice.terms.last().is_some_and(|term| term.label.is_some());
        let is_new_clause = read.rest[0].kind == Kind::And
            || read.rest[0].onward.starts_with("on a ")
            || is_punctuation(&&read.rest[0]);
        let is_rules_line =
            lead.iter().any(|token| token.is_among(RULES_WORDS) || token.is_among(OUTCOMES));
        let is_prose = is_typed && is_new_clause || is_rules_line && (is_typed || is_new_clause);
        if !is_prose || !matches!(next.kind, Kind::Word | Kind::And | Kind::Open | Kind::Note) {
            return Err(stray(read.rest));
        }
        read.notices.push(left_out(next.onward.trim()));
    }
    Ok((read.dice, read.notices))
}

impl Dice {
    /// The bonus to hit that `text` gives before its damage, as an attack's whole line does.
    pub fn bonus_to_hit(text: &str) -> Option<i64> {
        let tokens = without_commands(&tokens(text.get(..text.floor_char_boundary(MAX_LENGTH))?));
        to_hit(&tokens[..damage_start(&tokens).ok()?])
    }

    /// Hit points that are given as dice: the number printed before them, or else their average.
    pub fn hit_points(text: &str) -> Option<f64> {
        let dice = text.parse::<Self>().ok().filter(|dice| dice.first_kind().is_none())?;
        dice.terms.iter().find(|term| term.sides.is_some())?;
        let printed =
            text.split_once('(').and_then(|(before, _)| before.trim().parse::<u32>().ok());
        Some(printed.map_or(dice.mean().floor().max(1.0), f64::from))
    }
}

/// Damage in a sentence of the rules.
pub(crate) struct Found<'a> {
    pub(crate) before: &'a str,
    /// With the types' English names.
    pub(crate) dice: Dice,
    pub(crate) after: &'a str,
}

/// The first damage in a lower-case `text`. A last part that depends on an "if" is left to `after`.
pub(crate) fn find(text: &str) -> Option<Found<'_>> {
    let all = tokens(text);
    let (start, mut read) = first_damage(&all)?;
    if is_conditional(&read) {
        let end = all.len() - read.rest.len();
        let is_link = |token: &Token| matches!(token.kind, Kind::Plus | Kind::And | Kind::Comma);
        let link = all[..end].iter().rposition(is_link);
        if let Some(link) = link.filter(|&link| link > start) {
            read.dice.terms.truncate(read.before_last_sum);
            read.rest = &all[link..];
        }
    }
    for label in read.dice.terms.iter_mut().filter_map(|term| term.label.as_mut()) {
        label.word = <&str>::from(label.kind).to_owned();
    }
    let before = &text[..text.len() - all[start].onward.len()];
    Some(Found { before, dice: read.dice, after: onward(read.rest) })
}

fn onward<'a>(tokens: &[Token<'a>]) -> &'a str {
    tokens.first().map_or("", |token| token.onward)
}

/// The first expression that is surely damage, and not a distance or a number of rounds.
fn first_damage<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(usize, Expression<'t, 'a>)> {
    (0..tokens.len()).find_map(|start| {
        let first = &tokens[start];
        let opens = matches!(first.kind, Kind::Number(_) | Kind::Die | Kind::Type(_) | Kind::Open);
        let is_midway = matches!(
            tokens[..start],
            [
                ..,
                Token { kind: Kind::Number(_), .. },
                Token { kind: Kind::Sign(_) | Kind::Die, .. }
            ]
        );
        let read = (opens && !is_midway).then(|| expression(&tokens[start..]).ok())??;
        let span = &first.onward[..first.onward.len() - onward(read.rest).len()];
        let has_dice = read.dice.terms.iter().any(|term| term.sides.is_some());
        let is_typed = read.dice.terms.iter().any(|term| term.label.is_some());
        let is_named = span.contains("damage") || span.contains("урон");
        let ends = read
            .rest
            .first()
            .is_none_or(|token| matches!(token.kind, Kind::Stop | Kind::Comma | Kind::And));
        (is_named || has_dice && (is_typed || ends) || is_typed && ends).then_some((start, read))
    })
}

/// Without a chat's `/r` or `!roll`, and the `@damage` of `{@damage 1d6}`.
fn without_commands<'a>(mut tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::new();
    while let [first, rest @ ..] = tokens {
        let may_be_command = kept.last().is_none_or(|token| token.kind == Kind::Open);
        tokens = match rest {
            _ if !(may_be_command && first.is_among("/ ! @")) => {
                kept.push(*first);
                rest
            }
            [name, rest @ ..] if name.kind == Kind::Word => rest,
            _ => rest,
        };
    }
    kept
}

/// Where the damage starts, after an attack's name, bonus and reach.
fn damage_start(tokens: &[Token]) -> Result<usize, Phrase> {
    let no_damage = || Phrase::new("refusal.dice_no_damage");
    let is_outcome = |pair: &[Token]| pair[0].is_among(OUTCOMES) && pair[1].kind == Kind::Colon;
    if let Some(outcome) = tokens.windows(2).position(is_outcome) {
        let after = &tokens[outcome + 2..];
        let subject =
            after.iter().take_while(|token| token.is_among("the target takes цель получает"));
        let start = outcome + 2 + subject.count();
        let is_prose = tokens.get(start).is_none_or(|token| token.kind == Kind::Word);
        return if is_prose { Err(no_damage()) } else { Ok(start) };
    }
    if tokens.iter().any(|token| token.is_among(RULES_WORDS)) {
        return first_damage(tokens).map(|(start, _)| start).ok_or_else(no_damage);
    }
    Ok(name_length(tokens))
}

/// How many tokens the name and bonus take in "Fire Bolt: 2d10" and in "Longsword +5 1d8+3".
fn name_length(tokens: &[Token]) -> usize {
    use Kind::{Colon, Die, Number, Open, Sign, Type, Word};
    let length = tokens.iter().take_while(|token| matches!(token.kind, Word | Type(_))).count();
    let (name, rest) = tokens.split_at(length);
    // A name may begin with a type, but one that ends in a type has the damage's.
    if name.last().is_none_or(|last| last.kind != Word) {
        return 0;
    }
    let is_plain =
        |token: &Token| token.kind != Word || is_label(token.text) && !token.is_among(MODIFIERS);
    let is_name = name[0].text.starts_with(char::is_uppercase) && name.iter().all(is_plain);
    let kinds: Vec<Kind> = rest.iter().map(|token| token.kind).take(4).collect();
    match kinds[..] {
        [Colon, ..] => length + 1,
        [Sign(1), Number(_), Number(_), Die] if is_name => length + 2,
        [Number(_), Die, ..] | [Open, Number(_), Die, ..] if is_name && rest[0].after_space => {
            length
        }
        _ => 0,
    }
}

/// The bonus that the words beside it mark as one to hit. Without such words, a small one may be a
/// magic weapon's: `Longsword +1`.
fn to_hit(lead: &[Token]) -> Option<i64> {
    const BEST_WEAPON: i64 = 3;
    let bonuses = (1..lead.len()).filter_map(|at| match (lead[at - 1].kind, lead[at].kind) {
        (Kind::Sign(sign), Kind::Number(size)) => Some((at, i64::from(sign) * i64::from(size))),
        _ => None,
    });
    let is_marked = |&(at, _): &(usize, i64)| {
        let before = lead[..at - 1].iter().rfind(|token| token.kind != Kind::Colon);
        let after = lead[at + 1..].iter().take(2).take_while(|it| it.kind != Kind::Stop);
        after.skip(1).any(|token| token.is_among("hit попаданию попадание"))
            || before.is_some_and(|token| token.is_among("attack roll hit атака атаки"))
    };
    let found = bonuses
        .clone()
        .find(is_marked)
        .or_else(|| bonuses.clone().find(|&(_, it)| it > BEST_WEAPON));
    found.map(|(_, bonus)| bonus)
}

fn is_conditional(read: &Expression) -> bool {
    let next = read.rest.iter().find(|token| token.kind != Kind::Comma);
    let is_critical = |token: &Token| {
        ["on a crit", "on a natural", "при крит"].iter().any(|it| token.onward.starts_with(it))
    };
    read.before_last_sum > 0
        && next.is_some_and(|token| token.is_among(CONDITIONAL) || is_critical(token))
}

/// What else the damage could be, if the text goes on to offer a choice.
fn other_reading(read: &Expression) -> Option<Dice> {
    /// As in "in melee, or".
    const MAX_WORDS_BEFORE_OR: usize = 4;
    if is_conditional(read) {
        return Some(Dice::of(read.dice.terms[..read.before_last_sum].to_vec()));
    }
    let near = read.rest.iter().take(MAX_WORDS_BEFORE_OR);
    let mut near = near.take_while(|token| !matches!(token.kind, Kind::Stop | Kind::And));
    let choice = match near.position(|token| token.kind == Kind::Or) {
        Some(or) => &read.rest[or + 1..],
        None => match read.rest.first()? {
            slash if slash.text == "/" => &read.rest[1..],
            open if open.kind == Kind::Open => &read.rest[1..],
            comma if comma.kind == Kind::Comma => &read.rest[1..],
            _ => return None,
        },
    };
    if let Ok(other) = expression(choice) {
        let is_damage =
            other.dice.terms.iter().any(|term| term.sides.is_some() || term.label.is_some());
        return is_damage.then_some(other.dice);
    }
    // "lightning or thunder"
    let &Token { kind: Kind::Type(kind), text, .. } = choice.first()? else {
        return None;
    };
    let mut other = read.dice.clone();
    for term in &mut other.terms[read.before_last_sum..] {
        term.label = Some(Label { kind, word: text.to_owned() });
    }
    Some(other)
}
