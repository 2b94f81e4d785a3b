//! The grammar of a dice expression, by recursive descent.
//!
//! ```text
//! expression = sum { ("plus" | "and" | ",") sum }
//! sum        = typed { sign typed }
//! typed      = type [":"] factor | factor [type]
//! factor     = term ["(" average ")"] | [average | number ["x"]] "(" expression ")" ["x" number]
//! ```
//!
//! It reads as much as is an expression, and its caller decides what may follow.

use oddsmith_core::{Phrase, field};

use super::{
    DamageType,
    sum::{Dice, Label, Term},
    token::{Kind, Token},
};

const MAX_DICE: u32 = 200;
const MAX_SIDES: u32 = 1_000;
const MAX_FLAT: u32 = 100_000;
const MAX_DEPTH: u8 = 8;
/// Nobody multiplies a bracket by more, so a larger number that is its mean is its average.
const MAX_LIKELY_MULTIPLIER: u32 = 5;

/// Other tools' notation for keeping, rerolling and exploding dice.
const UNSUPPORTED: &str = "kh kl k dh dl ro rr r mi ma min max e f df";
/// Numbers that are on a character's sheet.
pub(super) const MODIFIERS: &str = "str dex con int wis cha strength dexterity constitution intelligence \
                         wisdom charisma mod modifier pb prof proficiency level your spell \
                         spellcasting сил сила лов ловкость тел инт мдр хар мод модификатор бм";

/// The expression that some tokens start with.
pub(super) struct Expression<'t, 'a> {
    pub(super) dice: Dice,
    /// How many terms stand before the last `plus`.
    pub(super) before_last_sum: usize,
    pub(super) notices: Vec<Phrase>,
    pub(super) rest: &'t [Token<'a>],
}

pub(super) fn expression<'t, 'a>(tokens: &'t [Token<'a>]) -> Result<Expression<'t, 'a>, Phrase> {
    let mut parser = Parser { tokens, depth: 0, magical: false, notices: Vec::new() };
    let (terms, before_last_sum) = parser.expression()?;
    let dice = Dice { terms: within_limits(terms)?, magical: parser.magical };
    Ok(Expression { dice, before_last_sum, notices: parser.notices, rest: parser.tokens })
}

fn malformed() -> Phrase {
    Phrase::new("refusal.dice_malformed")
}

/// Why these tokens cannot stand in an expression.
pub(super) fn stray(tokens: &[Token]) -> Phrase {
    let is_link = |token: &&Token| {
        matches!(token.kind, Kind::Sign(_) | Kind::Plus | Kind::And | Kind::Open)
            || token.text == "@"
    };
    let Some(token) = tokens.iter().find(|token| !is_link(token)) else {
        return malformed();
    };
    let unsupported = || Phrase::new("refusal.dice_unsupported").with("notation", token.text);
    match token.kind {
        Kind::Symbol | Kind::Times => unsupported(),
        Kind::Word if token.is_among(UNSUPPORTED) => unsupported(),
        Kind::Word if token.is_among(MODIFIERS) => {
            Phrase::new("refusal.dice_modifier").with("name", token.text)
        }
        Kind::Word => {
            field::suggest("refusal.dice_word", &token.text.to_lowercase(), DamageType::NAMES)
        }
        _ => malformed(),
    }
}

pub(super) fn two_readings(one: &Dice, other: &Dice) -> Phrase {
    let reason = Phrase::new("refusal.dice_two_readings");
    reason.with("one", one.to_string()).with("other", other.to_string())
}

pub(super) fn left_out(text: &str) -> Phrase {
    Phrase::new("notice.dice_left_out").with("text", field::excerpt(text))
}

#[derive(Clone)]
struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    depth: u8,
    magical: bool,
    notices: Vec<Phrase>,
}

impl Parser<'_, '_> {
    fn peek<const N: usize>(&self) -> [Option<Kind>; N] {
        std::array::from_fn(|i| self.tokens.get(i).map(|token| token.kind))
    }

    fn skip(&mut self, count: usize) {
        self.tokens = &self.tokens[count..];
    }

    fn take(&mut self, kind: Kind) -> bool {
        let found = self.peek() == [Some(kind)];
        self.skip(found.into());
        found
    }

    /// Whether an amount comes next, with or without its type before it.
    fn at_amount(&self) -> bool {
        let is_prefix = |kind: &Kind| {
            matches!(kind, Kind::Sign(_) | Kind::Open | Kind::Type(_) | Kind::Magical | Kind::Colon)
        };
        let next = self.tokens.iter().map(|token| token.kind).find(|kind| !is_prefix(kind));
        matches!(next, Some(Kind::Number(_) | Kind::Die))
    }

    fn expression(&mut self) -> Result<(Vec<Term>, usize), Phrase> {
        let (mut terms, mut before_last_sum) = (self.sum()?, 0);
        loop {
            let mut ahead = self.clone();
            // Once a type has ended a sum, the next needs no word before it.
            let is_typed = terms.last().is_some_and(|term| term.label.is_some());
            let is_listed =
                is_typed && (ahead.take(Kind::Comma) || ahead.peek() != [Some(Kind::Open)]);
            let is_added = ahead.take(Kind::Plus);
            if !((is_added || ahead.take(Kind::And) || is_listed) && ahead.at_amount()) {
                break;
            }
            let more = ahead.sum()?;
            // In "and 10 feet" the number is no damage.
            let is_bare = more.iter().all(|term| term.sides.is_none() && term.label.is_none());
            if is_bare && !is_added && (is_typed || !ahead.tokens.is_empty()) {
                break;
            }
            before_last_sum = terms.len();
            terms.extend(more);
            *self = ahead;
        }
        Ok((terms, before_last_sum))
    }

    fn sum(&mut self) -> Result<Vec<Term>, Phrase> {
        let mut terms: Vec<Term> = Vec::new();
        // A type before its dice holds until another type is named.
        let mut leading: Option<Label> = None;
        // A type in brackets also holds for the flat amounts after it: `1d8[piercing] + 4`.
        let mut tag: Option<Label> = None;
        loop {
            let (mut sign, is_signed) = (1, matches!(self.peek(), [Some(Kind::Sign(_))]));
            if let [Some(Kind::Sign(first))] = self.peek() {
                self.skip(1);
                sign = if self.take(Kind::Sign(-1)) { -first } else { first };
            }
            let before = self.label();
            self.take(Kind::Colon);
            if before.is_some() {
                name_type(&mut terms, &leading);
                leading.clone_from(&before);
            }
            let is_apart = !is_signed || self.tokens.first().is_some_and(|it| it.after_space);
            if is_apart && terms.last().is_none_or(|term| term.label.is_some()) {
                self.check_no_range()?;
            }
            let follows_dice =
                terms.last().is_some_and(|term| term.sides.is_some() && term.label.is_none());
            let factor = match follows_dice && self.at_bonus_and_choice() {
                true => vec![self.term()?],
                false => self.factor()?,
            };
            let mut factor = times(factor, sign);
            name_type(&mut factor, &before);
            let is_flat = factor.iter().all(|term| term.sides.is_none());
            terms.extend(factor);
            self.trailing_average(&terms);
            // In "slashing 1d8+3 fire 1d6", each type stands before its dice.
            let leads_next = leading.is_some()
                && matches!(
                    self.peek(),
                    [Some(Kind::Type(_)), Some(Kind::Number(_) | Kind::Die | Kind::Colon)]
                );
            if !leads_next && terms.last().is_some_and(|term| term.label.is_none()) {
                let is_tag = self.peek() == [Some(Kind::Open)];
                let label = self.label();
                tag = if label.is_some() {
                    label.clone().filter(|_| is_tag)
                } else {
                    tag.filter(|_| is_flat)
                };
                name_type(&mut terms, &label.or(tag.clone()));
                self.trailing_average(&terms);
            }
            self.remarks();
            if !(matches!(self.peek(), [Some(Kind::Sign(_))]) && self.at_amount()) {
                name_type(&mut terms, &leading);
                return Ok(terms);
            }
        }
    }

    /// A damage type, in brackets or not.
    fn label(&mut self) -> Option<Label> {
        self.remarks();
        let mut ahead = self.clone();
        let bracketed = ahead.take(Kind::Open);
        ahead.remarks();
        let &Token { kind: Kind::Type(kind), text, .. } = ahead.tokens.first()? else {
            return None;
        };
        ahead.skip(1);
        ahead.remarks();
        (!bracketed || ahead.take(Kind::Close)).then(|| {
            *self = ahead;
            Label { kind, word: text.to_owned() }
        })
    }

    /// `magical`, and a roller's notes.
    fn remarks(&mut self) {
        loop {
            let length = match self.peek() {
                [Some(Kind::Open), Some(Kind::Magical), Some(Kind::Close)] => 3,
                [Some(Kind::Magical), ..] => 1,
                [Some(Kind::Note), ..] => {
                    self.notices.push(left_out(self.tokens[0].text));
                    self.skip(1);
                    continue;
                }
                _ => return,
            };
            self.magical = true;
            self.skip(length);
        }
    }

    fn factor(&mut self) -> Result<Vec<Term>, Phrase> {
        use Kind::{Number, Open, Times};
        Ok(match self.peek() {
            [Some(Number(count)), Some(Times), Some(Open)] => {
                self.skip(2);
                repeated(self.bracket()?, count)?
            }
            [Some(Number(number)), Some(Open), _] if self.has_dice_in_bracket() => {
                let after_space = self.tokens[1].after_space;
                self.skip(1);
                let terms = self.bracket()?;
                self.numbered(number, after_space, terms)?
            }
            [Some(Open), ..] => match (self.bracket()?, self.peek()) {
                (terms, [Some(Times), Some(Number(count))]) => {
                    self.skip(2);
                    repeated(terms, count)?
                }
                (terms, _) => terms,
            },
            _ => vec![self.term()?],
        })
    }

    /// Whether the `3 (1d10+3)` of `1d8+3 (1d10+3)` comes next: a bonus, and then other damage.
    fn at_bonus_and_choice(&self) -> bool {
        let [Some(Kind::Number(number)), Some(Kind::Open)] = self.peek() else {
            return false;
        };
        let mut ahead = self.clone();
        ahead.skip(2);
        let Ok(dice @ Term { sides: Some(_), .. }) = ahead.term() else {
            return false;
        };
        let bonus = match ahead.peek() {
            [Some(Kind::Sign(sign)), Some(Kind::Number(bonus))] => {
                f64::from(sign) * f64::from(bonus)
            }
            _ => 0.0,
        };
        let number = f64::from(number);
        let is_average = average(&Dice::of(vec![dice])) + bonus == number;
        !is_average && (bonus.abs() == number || self.tokens[1].after_space)
    }

    /// Refuses `2-12`, which is no subtraction.
    fn check_no_range(&self) -> Result<(), Phrase> {
        use Kind::{Die, Number, Sign};
        match self.peek() {
            [Some(Number(low)), Some(Sign(-1)), Some(Number(high)), next]
                if low < high && next != Some(Die) =>
            {
                Err(Phrase::new("refusal.dice_range").with("low", low).with("high", high))
            }
            _ => Ok(()),
        }
    }

    /// The `(10)` or `(avg 12.5)` after some terms, which is of the last of them that share a type.
    fn trailing_average(&mut self, terms: &[Term]) {
        use Kind::{Close, Comma, Number, Open, Stop};
        let own = terms.chunk_by(|a, b| a.label == b.label).next_back().unwrap_or_default();
        let (length, printed) = match self.peek() {
            [Some(Open), Some(Number(whole)), Some(Close), _, _] => (3, whole),
            [Some(Open), Some(Number(whole)), Some(Stop | Comma), Some(Number(_)), Some(Close)] => {
                (5, whole)
            }
            _ => return,
        };
        self.skip(length);
        if f64::from(printed) != average(&Dice::of(terms.to_vec())) {
            self.check_average(printed, &Dice::of(own.to_vec()));
        }
    }

    fn check_average(&mut self, printed: u32, dice: &Dice) {
        if f64::from(printed) != average(dice) {
            let notice = Phrase::new("notice.dice_average").with("dice", dice.to_string());
            self.notices.push(notice.with("printed", printed).with("average", average(dice)));
        }
    }

    fn has_dice_in_bracket(&self) -> bool {
        let mut inside = self.tokens.iter().take_while(|token| token.kind != Kind::Close);
        inside.any(|token| token.kind == Kind::Die)
    }

    fn bracket(&mut self) -> Result<Vec<Term>, Phrase> {
        if self.depth == MAX_DEPTH {
            return Err(malformed());
        }
        self.skip(1);
        self.depth += 1;
        let (terms, _) = self.expression()?;
        self.depth -= 1;
        if self.take(Kind::Close) { Ok(terms) } else { Err(stray(self.tokens)) }
    }

    /// A bracket after a number, which is its printed average or a multiplier.
    fn numbered(
        &mut self,
        number: u32,
        after_space: bool,
        terms: Vec<Term>,
    ) -> Result<Vec<Term>, Phrase> {
        let dice = Dice::of(terms);
        let is_average = f64::from(number) == average(&dice);
        if after_space || is_average && number > MAX_LIKELY_MULTIPLIER {
            self.check_average(number, &dice);
            return Ok(dice.terms);
        }
        let multiplied = repeated(dice.terms.clone(), number)?;
        if is_average && number > 1 {
            return Err(two_readings(&dice, &Dice::of(multiplied)));
        }
        Ok(multiplied)
    }

    fn term(&mut self) -> Result<Term, Phrase> {
        let count = match self.peek() {
            [Some(Kind::Die), _] => 1,
            [Some(Kind::Number(count)), next] => {
                self.skip(1);
                if next != Some(Kind::Die) {
                    let flat = (count <= MAX_FLAT).then_some(count).ok_or_else(too_large)?;
                    return Ok(Term { count: flat as i32, sides: None, label: None });
                }
                count
            }
            _ => return Err(stray(self.tokens)),
        };
        let sides = match self.peek() {
            [_, Some(Kind::Percent)] => 100,
            [_, Some(Kind::Number(sides @ 1..=MAX_SIDES))] => sides as u16,
            [_, Some(Kind::Number(_))] => {
                return Err(Phrase::new("refusal.dice_sides").with("max", MAX_SIDES));
            }
            _ => return Err(malformed()),
        };
        self.skip(2);
        let count = (count <= MAX_DICE).then_some(count).ok_or_else(too_many_dice)?;
        Ok(Term { count: count as i32, sides: Some(sides), label: None })
    }
}

/// As a stat block prints it.
fn average(dice: &Dice) -> f64 {
    dice.mean().floor().max(1.0)
}

fn too_many_dice() -> Phrase {
    Phrase::new("refusal.dice_too_many").with("max", MAX_DICE)
}

fn too_large() -> Phrase {
    Phrase::new("refusal.dice_flat").with("max", MAX_FLAT)
}

fn times(mut terms: Vec<Term>, factor: i32) -> Vec<Term> {
    terms.iter_mut().for_each(|term| term.count = term.count.saturating_mul(factor));
    terms
}

impl Dice {
    /// These dice rolled `count` times over, if that is within the limits.
    pub(crate) fn repeated(self, count: u32) -> Option<Self> {
        Some(Self { terms: repeated(self.terms, count).ok()?, ..self })
    }
}

/// The terms rolled `count` times over.
fn repeated(terms: Vec<Term>, count: u32) -> Result<Vec<Term>, Phrase> {
    within_limits(times(terms, count.try_into().unwrap_or(i32::MAX)))
}

fn within_limits(terms: Vec<Term>) -> Result<Vec<Term>, Phrase> {
    let dice = terms.iter().filter(|term| term.sides.is_some());
    if dice.map(|term| u64::from(term.count.unsigned_abs())).sum::<u64>() > MAX_DICE.into() {
        return Err(too_many_dice());
    }
    let fits = terms.iter().all(|term| term.count.unsigned_abs() <= MAX_FLAT);
    fits.then_some(terms).ok_or_else(too_large)
}

/// Gives the type to every term since the last that has one.
fn name_type(terms: &mut [Term], label: &Option<Label>) {
    for term in terms.iter_mut().rev().take_while(|term| term.label.is_none()) {
        term.label.clone_from(label);
    }
}
