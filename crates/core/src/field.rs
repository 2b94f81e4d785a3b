//! Paths into a scenario, and the checks that every calculator makes at them.

use std::{fmt::Display, ops::RangeInclusive};

use crate::{Phrase, Refusal};

/// The longest name that a user may give to anything.
const MAX_NAME: usize = 200;

/// Seeds stay below 2⁵³, so that JavaScript holds them exactly.
const MAX_SEED: i64 = (1 << 53) - 1;

/// A dotted path such as `a.attacks.0.damage`.
#[derive(Debug, Clone)]
pub struct Field(String);

impl Field {
    pub fn root() -> Self {
        Self(String::new())
    }

    pub fn new(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    /// The field at a key or an index of this one.
    pub fn at(&self, step: impl Display) -> Self {
        match self.0.as_str() {
            "" => Self(step.to_string()),
            path => Self(format!("{path}.{step}")),
        }
    }

    pub fn refuse(&self, reason: Phrase) -> Refusal {
        let field = self.0.clone();
        Refusal { field, reason }
    }

    /// A whole number within `range`, as the narrower type that the solver uses.
    pub fn whole<T>(&self, value: i64, range: RangeInclusive<i64>) -> Result<T, Refusal>
    where
        T: TryFrom<i64>,
    {
        let fitted = T::try_from(value).ok().filter(|_| range.contains(&value));
        fitted.ok_or_else(|| self.refuse(out_of_range(*range.start() as f64, *range.end() as f64)))
    }

    /// A number within `range`, and so neither NaN nor infinite.
    pub fn number(&self, value: f64, range: RangeInclusive<f64>) -> Result<f64, Refusal> {
        if range.contains(&value) {
            Ok(value)
        } else {
            Err(self.refuse(out_of_range(*range.start(), *range.end())))
        }
    }

    pub fn seed(&self, value: i64) -> Result<u64, Refusal> {
        self.whole(value, 0..=MAX_SEED)
    }

    pub fn name<'a>(&self, name: &'a str) -> Result<&'a str, Refusal> {
        if name.chars().count() > MAX_NAME {
            return Err(self.refuse(Phrase::new("refusal.too_long").with("max", MAX_NAME)));
        }
        Ok(name)
    }

    /// A name without the spaces around it, unless that leaves nothing.
    pub fn optional_name(&self, name: Option<&str>) -> Result<Option<String>, Refusal> {
        let name = self.name(name.unwrap_or_default())?.trim();
        Ok((!name.is_empty()).then(|| name.to_owned()))
    }

    /// Checks a list of at most `max` entries, each at its own field.
    pub fn list<'a, T, U>(
        &self,
        entries: &'a [T],
        max: usize,
        mut check: impl FnMut(&Field, &'a T) -> Result<U, Refusal>,
    ) -> Result<Vec<U>, Refusal> {
        if entries.len() > max {
            return Err(self.refuse(Phrase::new("refusal.too_many").with("max", max)));
        }
        let entries = entries.iter().enumerate();
        entries.map(|(i, entry)| check(&self.at(i), entry)).collect()
    }

    /// Refuses an id that is not among `known`, and suggests the nearest.
    pub fn unknown<'a>(&self, id: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
        self.refuse(unknown_id(id, &known.into_iter().collect::<Vec<_>>()))
    }
}

pub fn out_of_range(min: f64, max: f64) -> Phrase {
    let reason = Phrase::new("refusal.out_of_range");
    reason.with("min", min).with("max", max)
}

pub fn unknown_id(id: &str, known: &[&str]) -> Phrase {
    /// A longer list helps less than the nearest name alone.
    const LISTED: usize = 14;
    match known.len() {
        0 => Phrase::new("refusal.unknown_none").with("name", excerpt(id)),
        1..=LISTED => suggest("refusal.unknown_among", id, known).with("known", known),
        _ => suggest("refusal.unknown", id, known),
    }
}

/// The phrase `code` about a mistyped `name`. If a known name is near it, that is the phrase's
/// `nearest`, and its `hint` is a sentence that offers it. Otherwise the `hint` is empty.
pub fn suggest(code: &str, name: &str, known: &[&str]) -> Phrase {
    let name = excerpt(name);
    let phrase = match nearest(&name.to_lowercase(), known) {
        Some(nearest) => Phrase::new(code)
            .with("nearest", nearest)
            .with("hint", Phrase::new("refusal.nearest").with("nearest", nearest)),
        None => Phrase::new(code).with("hint", ""),
    };
    phrase.with("name", name)
}

fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    /// The least Jaro–Winkler similarity that reads as a slip, and not as another word.
    const NEAR: f64 = 0.78;
    let likeness = |name: &str| strsim::jaro_winkler(typed, &name.to_lowercase());
    let is_near = |name: &&str| {
        likeness(name) >= NEAR
            || strsim::damerau_levenshtein(typed, name) == 1
            || typed.len() > 3 && name.contains(typed)
    };
    known.iter().copied().filter(is_near).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// As much of a user's text as is worth quoting back.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
