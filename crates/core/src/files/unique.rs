//! JSON in which no object has a key twice. `serde_json` would keep the last without a word.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::field::{self, Field};

/// The one object of any scenario whose order says something, and the key beside it that names its
/// first entry. A `Value` sorts keys, so that key is written in where sorting would lose it.
const ORDERED: (&str, &str) = ("classes", "class");

pub(super) struct Fault {
    pub(super) error: serde_json::Error,
    /// The key that stands twice, if that is the fault.
    pub(super) repeated: Option<Field>,
}

pub(super) fn parse(text: &str) -> Result<Value, Fault> {
    let (mut json, mut steps) = (serde_json::Deserializer::from_str(text), Vec::new());
    let value = Unique(&mut steps, &mut None).deserialize(&mut json);
    value.and_then(|value| json.end().map(|()| value)).map_err(|error| {
        let field = steps.iter().rev().fold(Field::root(), |it, step| it.at(field::excerpt(step)));
        Fault { repeated: error.is_data().then_some(field), error }
    })
}

/// Builds a value. After a fault it holds the steps that lead there, the last one first.
/// It also notes the first key of an object.
struct Unique<'a>(&'a mut Vec<String>, &'a mut Option<String>);

impl<'de> DeserializeSeed<'de> for Unique<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! leaves {
    ($($method:ident($leaf:ty)),*) => {$(
        fn $method<E>(self, leaf: $leaf) -> Result<Value, E> {
            Ok(leaf.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Unique<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    leaves!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(entry) = entries
            .next_element_seed(Unique(self.0, &mut None))
            .inspect_err(|_| self.0.push(list.len().to_string()))?
        {
            list.push(entry);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let (mut object, mut lost_first) = (Map::new(), None);
        while let Some(key) = entries.next_key::<String>()? {
            self.1.get_or_insert_with(|| key.clone());
            let mut first = None;
            let value = if object.contains_key(&key) {
                Err(A::Error::custom("a key stands twice"))
            } else {
                entries.next_value_seed(Unique(self.0, &mut first))
            };
            let value = value.inspect_err(|_| self.0.push(key.clone()))?;
            if key == ORDERED.0 {
                lost_first = first.filter(|first| {
                    value.as_object().and_then(|it| it.keys().next()) != Some(first)
                });
            }
            object.insert(key, value);
        }
        if let Some(first) = lost_first {
            object.entry(ORDERED.1).or_insert(first.into());
        }
        Ok(object.into())
    }
}
