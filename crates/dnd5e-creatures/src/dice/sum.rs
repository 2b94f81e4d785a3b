//! A sum of dice and flat amounts: editing it, and writing it down.

use std::fmt;

use super::DamageType;

/// A sum of dice and flat amounts, each of which may have a damage type.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dice {
    pub terms: Vec<Term>,
    /// Whether the text calls the damage magical, which makes its attack so.
    pub(crate) magical: bool,
}

/// `count` dice, or a flat amount. A negative count subtracts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub count: i32,
    /// `None` for a flat amount.
    pub sides: Option<u16>,
    pub(super) label: Option<Label>,
}

/// A damage type, and the word that the user wrote for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) kind: DamageType,
    pub(super) word: String,
}

impl Term {
    pub fn kind(&self) -> Option<DamageType> {
        self.label.as_ref().map(|label| label.kind)
    }
}

impl Dice {
    /// How many dice of so many sides are added.
    pub fn count(&self, sides: u16) -> i32 {
        self.total(Some(sides))
    }

    /// The sum of the flat amounts.
    pub fn bonus(&self) -> i32 {
        self.total(None)
    }

    /// Adds or takes away dice so that [`count`](Self::count) gives `count`.
    pub fn set_count(&mut self, sides: u16, count: i32) {
        self.set_total(Some(sides), count);
    }

    /// Changes the first flat amount so that [`bonus`](Self::bonus) gives `bonus`.
    pub fn set_bonus(&mut self, bonus: i32) {
        self.set_total(None, bonus);
    }

    pub(super) fn of(terms: Vec<Term>) -> Self {
        Self { terms, magical: false }
    }

    /// The mean of the sum, which may be below 0.
    pub fn mean(&self) -> f64 {
        let each = |term: &Term| term.sides.map_or(1.0, |sides| (f64::from(sides) + 1.0) / 2.0);
        self.terms.iter().map(|term| f64::from(term.count) * each(term)).sum()
    }

    /// These dice in place of the first type's of `base`: its weapon in another grip.
    pub fn in_place_of_first(&self, base: &Self) -> Self {
        let [own, base] = [self, base].map(|dice| dice.terms.chunk_by(|a, b| a.label == b.label));
        Self::of(own.take(1).chain(base.skip(1)).flatten().cloned().collect())
    }

    pub fn first_kind(&self) -> Option<DamageType> {
        self.terms.first().and_then(Term::kind)
    }

    pub fn add_to_first_kind(&mut self, amount: i32) {
        let label = self.terms.first().and_then(|term| term.label.clone());
        self.terms.insert(0, Term { count: amount, sides: None, label });
    }

    fn total(&self, sides: Option<u16>) -> i32 {
        let terms = self.terms.iter().filter(|term| term.sides == sides);
        terms.fold(0, |total, term| total.saturating_add(term.count))
    }

    fn set_total(&mut self, sides: Option<u16>, total: i32) {
        let mut change = total.saturating_sub(self.total(sides));
        if sides.is_some() {
            // Dice are taken from the end, so that no term turns into a subtraction.
            for term in self.terms.iter_mut().rev().filter(|term| term.sides == sides) {
                let taken = change.clamp(-term.count.max(0), 0);
                term.count += taken;
                change -= taken;
            }
        }
        match self.terms.iter_mut().find(|term| term.sides == sides) {
            Some(term) => term.count = term.count.saturating_add(change),
            None => {
                let label = self.terms.first().and_then(|term| term.label.clone());
                let comes_before =
                    |term: &&Term| term.label == label && (term.sides.is_some() || sides.is_none());
                let at = self.terms.iter().take_while(comes_before).count();
                self.terms.insert(at, Term { count: change, sides, label });
            }
        }
        // An expression that has come to nothing keeps its type, for the next edit.
        let empty = self.terms.first().map(|term| Term { count: 0, sides: None, ..term.clone() });
        self.terms.retain(|term| term.count != 0);
        if self.terms.is_empty() {
            self.terms.extend(empty);
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut after_untyped = false;
        for (g, group) in self.terms.chunk_by(|a, b| a.label == b.label).enumerate() {
            for (t, term) in group.iter().enumerate() {
                let sign = if term.count < 0 { "-" } else { "+" };
                match (g, t) {
                    (0, 0) if term.count >= 0 => {}
                    // A type would reach back over a sign, and does not over the word.
                    (_, 0) if after_untyped => write!(f, " plus {}", sign.trim_matches('+'))?,
                    (1.., 0) => write!(f, " {sign} ")?,
                    // `2-12` would read as a range.
                    (_, 1) if term.count < 0 && term.sides.or(group[0].sides).is_none() => {
                        f.write_str("+-")?;
                    }
                    _ => f.write_str(sign)?,
                }
                write!(f, "{}", term.count.unsigned_abs())?;
                if let Some(sides) = term.sides {
                    write!(f, "d{sides}")?;
                }
            }
            if let Some(label) = &group[0].label {
                write!(f, " {}", label.word)?;
            }
            after_untyped = group[0].label.is_none();
        }
        if self.magical { f.write_str(" (magical)") } else { Ok(()) }
    }
}
