//! Things that the engine has to say, in no language.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A message as a code and arguments, for a [`Language`] to put into words.
///
/// An argument is text, a number, another phrase, or a list of these.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phrase {
    /// The key of the message's template.
    pub code: String,
    /// The values of the template's placeholders.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub args: Map<String, Value>,
}

impl Phrase {
    /// A phrase without arguments.
    pub fn new(code: impl Into<String>) -> Self {
        let (code, args) = (code.into(), Map::new());
        Self { code, args }
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.args.insert(name.to_owned(), value.into());
        self
    }
}

impl From<Phrase> for Value {
    fn from(phrase: Phrase) -> Self {
        let mut object = Map::new();
        object.insert("code".into(), phrase.code.into());
        object.insert("args".into(), phrase.args.into());
        object.into()
    }
}

/// A human language: its templates, and how it writes numbers.
///
/// | Placeholder | Gives |
/// |---|---|
/// | `{name}` | the argument; a number has up to 4 decimals, and a list has commas |
/// | `{name:1}` | a number with up to that many decimals |
/// | `{name:armor.name}` | text, or its translation if there is a template `armor.name.<text>` |
/// | `{name:percent}` | a fraction as a percentage |
/// | `{name:chance}` | the same, but 0% or 100% only when it is certain |
/// | `{name:1\|round\|rounds}` | the plural form that suits the number as `{name:1}` writes it |
pub trait Language {
    /// The template for a phrase's code.
    fn template(&self, code: &str) -> Option<&str>;

    /// `value` with at most `decimals` decimals.
    fn number(&self, value: f64, decimals: u8) -> String;

    /// Which of a template's plural forms suits `value`, from 0.
    fn plural_form(&self, value: f64) -> usize;

    /// The phrase in words. A code without a template stands for itself.
    fn say(&self, phrase: &Phrase) -> String {
        fill(self, &phrase.code, Some(&phrase.args))
    }

    /// A chance as a percentage, which reads 0% or 100% only when it is certain.
    fn chance(&self, chance: f64) -> String {
        let (sign, shown) = match chance {
            _ if chance > 0.0 && chance < 0.001 => ("<", 0.001),
            _ if chance > 0.999 && chance < 1.0 => (">", 0.999),
            _ => ("", chance),
        };
        format!("{sign}{}%", self.number(100.0 * shown, 1))
    }
}

type Args = Map<String, Value>;

fn fill(language: &(impl Language + ?Sized), code: &str, args: Option<&Args>) -> String {
    let Some(mut rest) = language.template(code) else {
        return code.to_owned();
    };
    let mut words = String::new();
    while let Some((before, after)) = rest.split_once('{')
        && let Some((placeholder, after)) = after.split_once('}')
    {
        words += before;
        let mut parts = placeholder.split('|');
        let head = parts.next().unwrap_or_default();
        let (name, format) = head.split_once(':').unwrap_or((head, ""));
        let forms: Vec<&str> = parts.collect();
        match args.and_then(|args| args.get(name)) {
            Some(value) if forms.is_empty() => words += &write(language, value, format),
            Some(value) => {
                let scale = 10f64.powi(decimals(format).into());
                let shown = (value.as_f64().unwrap_or_default() * scale).round() / scale;
                words += forms[language.plural_form(shown).min(forms.len() - 1)];
            }
            None => words += &format!("{{{placeholder}}}"),
        }
        rest = after;
    }
    words + rest
}

fn decimals(format: &str) -> u8 {
    format.parse().unwrap_or(4)
}

fn write(language: &(impl Language + ?Sized), value: &Value, format: &str) -> String {
    match value {
        Value::String(text) => {
            language.template(&format!("{format}.{text}")).unwrap_or(text).to_owned()
        }
        Value::Number(number) => {
            let number = number.as_f64().unwrap_or_default();
            match format {
                "chance" => language.chance(number),
                "percent" => language.number(100.0 * number, 1) + "%",
                _ => language.number(number, decimals(format)),
            }
        }
        Value::Array(list) => {
            let entries = list.iter().map(|entry| write(language, entry, format));
            entries.collect::<Vec<_>>().join(", ")
        }
        Value::Object(_) => {
            let code = value["code"].as_str().unwrap_or_default();
            fill(language, code, value["args"].as_object())
        }
        Value::Null | Value::Bool(_) => "—".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Terse;

    impl Language for Terse {
        fn template(&self, code: &str) -> Option<&str> {
            match code {
                "wins" => Some("{who} wins {p:chance} in {n:1} {n:1|round|rounds}"),
                "orc" => Some("The orc"),
                "wears" => Some("{all:piece}"),
                "piece.hat" => Some("chapeau"),
                _ => None,
            }
        }

        fn number(&self, value: f64, decimals: u8) -> String {
            let text = format!("{value:.*}", decimals.into());
            text.trim_end_matches(".0").to_owned()
        }

        fn plural_form(&self, value: f64) -> usize {
            (value != 1.0).into()
        }
    }

    fn wins(who: impl Into<Value>, chance: f64, rounds: f64) -> String {
        Terse.say(&Phrase::new("wins").with("who", who).with("p", chance).with("n", rounds))
    }

    #[test]
    fn plurals_follow_the_number_as_it_is_shown() {
        assert_eq!(wins("A", 0.885, 2.14), "A wins 88.5% in 2.1 rounds");
        assert_eq!(wins(Phrase::new("orc"), 1.0, 1.02), "The orc wins 100% in 1 round");
    }

    #[test]
    fn a_name_is_translated_if_it_can_be() {
        assert_eq!(Terse.say(&Phrase::new("wears").with("all", ["hat", "orc"])), "chapeau, orc");
    }

    #[test]
    fn only_certainty_reads_as_certain() {
        let shown = [0.0, 1e-300, 0.9996, 1.0].map(|chance| Terse.chance(chance));
        assert_eq!(shown, ["0%", "<0.1%", ">99.9%", "100%"]);
    }

    #[test]
    fn a_name_is_never_read_as_a_template() {
        assert_eq!(wins("{p}", 0.5, 2.0), "{p} wins 50% in 2 rounds");
    }
}
