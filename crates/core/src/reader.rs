//! Reads a JSON document into typed data, with faults that can be put into any language.
//!
//! `serde_json`'s own deserializer words its errors in English, takes a list for a struct, and
//! refuses `5.0` or `"1 000"` for a whole number. This one differs in just those ways.

use serde::de::{
    self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor,
    value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::{
    Phrase, Refusal,
    field::{self, Field},
    numbers::{self, Kind},
    path,
};

/// Reads a calculator's scenario from `document`, leaving out the keys that are not its own:
/// `calc`, which chose it, and `vary`.
pub fn scenario<T: DeserializeOwned>(document: &Value) -> Result<T, Refusal> {
    read(Field::root(), Reader(document, &["calc", "vary"]))
}

/// Like [`scenario`], where text at any of `paths` is a number if `read` makes one of it. A `*` in
/// a path stands for every entry.
pub fn scenario_with<T: DeserializeOwned>(
    document: &Value,
    paths: &[&str],
    read: fn(&str) -> Option<f64>,
) -> Result<T, Refusal> {
    let mut document = document.clone();
    for path in paths {
        path::each(&mut document, path, &mut |value| {
            if let Some(number) = value.as_str().and_then(read) {
                *value = numbers::to_json(number);
            }
        });
    }
    scenario(&document)
}

/// Reads the part of a document that stands at `field`.
pub fn part<T: DeserializeOwned>(field: Field, value: &Value) -> Result<T, Refusal> {
    read(field, Reader::of(value))
}

fn read<T: DeserializeOwned>(field: Field, reader: Reader) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(reader).map_err(|error| refusal(field, error))
}

fn refusal(field: Field, error: serde_path_to_error::Error<Fault>) -> Refusal {
    let steps = error.path().iter();
    let field = steps.fold(field, |field, step| match step {
        Segment::Seq { index } => field.at(index),
        Segment::Map { key } | Segment::Enum { variant: key } => field.at(field::excerpt(key)),
        Segment::Unknown => field,
    });
    match *error.into_inner().0 {
        Cause::Here(reason) => field.refuse(reason),
        Cause::Missing(key) => field.at(key).refuse(Phrase::new("refusal.missing")),
    }
}

/// Boxed, since every field of every scenario has code that passes one on.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Fault(Box<Cause>);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}", .0.code)]
    Here(Phrase),
    #[error("missing `{0}`")]
    Missing(&'static str),
}

impl Fault {
    fn here(reason: Phrase) -> Self {
        Self(Box::new(Cause::Here(reason)))
    }

    fn expected(code: &str) -> Self {
        Self::here(Phrase::new(code))
    }
}

impl de::Error for Fault {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self::expected("refusal.unreadable")
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::here(field::unknown_id(variant, expected))
    }

    fn unknown_field(key: &str, expected: &'static [&'static str]) -> Self {
        Self::here(field::suggest("refusal.unknown_key", key, expected))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Box::new(Cause::Missing(key)))
    }
}

/// A value, and the keys of it to leave out.
#[derive(Clone, Copy)]
struct Reader<'de>(&'de Value, &'static [&'static str]);

impl<'de> Reader<'de> {
    fn of(value: &'de Value) -> Self {
        Self(value, &[])
    }

    fn number(self, kind: Kind) -> Result<f64, Fault> {
        match self.0 {
            Value::String(text) => numbers::parse(text, kind).map_err(Fault::here),
            value => match value.as_f64() {
                Some(number) if kind != Kind::Whole || number.fract() == 0.0 => Ok(number),
                Some(_) => Err(Fault::expected("refusal.not_whole")),
                None => Err(Fault::expected("refusal.not_a_number")),
            },
        }
    }

    /// Text, or a number where text is wanted, as in `"damage": 5`.
    fn text(self) -> Result<String, Fault> {
        match self.0 {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(Fault::expected("refusal.not_text")),
        }
    }

    fn entries(
        object: &'de Map<String, Value>,
        except: &'static [&'static str],
    ) -> MapDeserializer<'de, impl Iterator<Item = (&'de str, Self)>, Fault> {
        let entries = object.iter().map(|(key, value)| (key.as_str(), Self::of(value)));
        MapDeserializer::new(entries.filter(move |&(key, _)| !except.contains(&key)))
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! forward {
    ($target:ident: $($method:ident($($ignored:ty),*)),*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value, Fault> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) if number.is_i64() => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::String(_) => self.deserialize_string(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let value = self.0.as_bool();
        visitor.visit_bool(value.ok_or_else(|| Fault::expected("refusal.not_a_switch"))?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // The cast saturates, and the field's own check then states the range that applies.
        visitor.visit_i64(self.number(Kind::Whole)? as i64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number(Kind::Decimal)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let list = self.0.as_array();
        let list = list.ok_or_else(|| Fault::expected("refusal.not_a_list"))?;
        let mut entries = SeqDeserializer::new(list.iter().map(Self::of));
        let value = visitor.visit_seq(&mut entries)?;
        entries.end().map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let object = self.0.as_object();
        let object = object.ok_or_else(|| Fault::expected("refusal.not_an_object"))?;
        visitor.visit_map(Self::entries(object, self.1))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Object(object) if object.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Self::entries(object, &[])))
            }
            _ => visitor.visit_enum(self.text()?.into_deserializer()),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    forward!(deserialize_i64: deserialize_i8(), deserialize_i16(), deserialize_i32());
    forward!(deserialize_i64: deserialize_u8(), deserialize_u16(), deserialize_u32());
    forward!(deserialize_i64: deserialize_u64());
    forward!(deserialize_f64: deserialize_f32());
    forward!(deserialize_string: deserialize_char(), deserialize_str(), deserialize_identifier());
    forward!(deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&str, usize));
    forward!(deserialize_map: deserialize_struct(&str, &[&str]));
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct ignored_any);
}
