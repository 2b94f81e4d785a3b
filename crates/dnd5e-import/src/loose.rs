//! Other tools' JSON, in which a number may be text, and a list may be missing or be an object.

use serde_json::Value;

/// No figure of the game is larger, and sums and products of such figures cannot overflow.
pub(crate) const LARGEST: i64 = 1_000_000;

pub(crate) trait Loose {
    /// Text without the spaces around it, and nothing for any other value.
    fn str(&self) -> &str;
    /// The same, but a number is written out.
    fn text(&self) -> String;
    /// A number, or the one that a text starts with.
    fn int(&self) -> Option<i64>;
    /// A list's entries.
    fn list(&self) -> &[Value];
    /// A list's entries, or an object's values.
    fn values(&self) -> Vec<&Value>;
    /// `true`, or a number above 0.
    fn is_on(&self) -> bool;
    /// This value, unless it is missing or is empty text.
    fn or<'a>(&'a self, other: &'a Value) -> &'a Value;
    /// The value at a dotted path.
    fn at(&self, path: &str) -> &Value;
    /// A list of texts as one.
    fn joined(&self, separator: &str) -> String;
}

impl Loose for Value {
    fn str(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    fn text(&self) -> String {
        if self.is_number() { self.to_string() } else { self.str().to_owned() }
    }

    fn int(&self) -> Option<i64> {
        let written = || pattern!(r"^[-+]?\d+").find(self.str())?.as_str().parse().ok();
        self.as_f64().or_else(written).map(|number| (number as i64).clamp(-LARGEST, LARGEST))
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn values(&self) -> Vec<&Value> {
        match self {
            Value::Object(keys) => keys.values().collect(),
            other => other.list().iter().collect(),
        }
    }

    fn is_on(&self) -> bool {
        *self == true || self.as_f64().is_some_and(|number| number > 0.0)
    }

    fn or<'a>(&'a self, other: &'a Value) -> &'a Value {
        if self.is_null() || *self == "" { other } else { self }
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| match (value, key.parse::<usize>()) {
            (Value::Array(_), Ok(index)) => &value[index],
            _ => &value[key],
        })
    }

    fn joined(&self, separator: &str) -> String {
        match self {
            Value::Array(list) => join(list.iter().map(Loose::text), separator),
            other => other.text(),
        }
    }
}

/// The parts that are not empty, as one text.
pub(crate) fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
