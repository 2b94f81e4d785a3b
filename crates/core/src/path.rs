//! Dotted paths into a JSON document: the same ones that refusals name.

use serde_json::{Map, Value};

/// The value at `path`; `null` if there is none.
pub fn get<'a>(document: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(document, |value, step| match step.parse::<usize>() {
        Ok(index) if value.is_array() => &value[index],
        _ => &value[step],
    })
}

/// The value at `path`, which is made if need be.
pub fn entry<'a>(document: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(document, |value, step| match step.parse::<usize>() {
        Ok(index) if !value.is_object() => {
            let list = list(value);
            list.resize(list.len().max(index + 1), Value::Null);
            &mut list[index]
        }
        _ => {
            if !value.is_object() {
                *value = Map::new().into();
            }
            &mut value[step]
        }
    })
}

/// Sets the value at `path`. `null` takes the key, or the list's entry, out.
pub fn set(document: &mut Value, path: &str, value: Value) {
    match value {
        Value::Null => remove(document, path),
        value => *entry(document, path) = value,
    }
}

/// Visits each value that is at `path`, in which a `*` stands for every entry of a list or an object.
pub fn each(value: &mut Value, path: &str, visit: &mut dyn FnMut(&mut Value)) {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (step, value) {
        ("", value) => visit(value),
        ("*", Value::Array(list)) => list.iter_mut().for_each(|it| each(it, rest, visit)),
        ("*", Value::Object(object)) => object.values_mut().for_each(|it| each(it, rest, visit)),
        (key, value) => value.get_mut(key).into_iter().for_each(|it| each(it, rest, visit)),
    }
}

/// The list that `value` is, or becomes.
pub fn list(value: &mut Value) -> &mut Vec<Value> {
    match value {
        Value::Array(list) => list,
        other => {
            *other = Value::Array(Vec::new());
            list(other)
        }
    }
}

/// Takes a key out of its object, or an entry out of its list.
fn remove(document: &mut Value, path: &str) {
    let (parent, last) = match path.rsplit_once('.') {
        Some((parent, _)) if get(document, parent).is_null() => return,
        Some((parent, last)) => (entry(document, parent), last),
        None => (document, path),
    };
    match (parent, last.parse::<usize>()) {
        (Value::Array(list), Ok(index)) if index < list.len() => _ = list.remove(index),
        (Value::Object(object), _) => _ = object.remove(last),
        _ => {}
    }
}

/// Puts `own` over `base`. Objects are merged key by key, and anything else is replaced.
pub fn merge(base: &mut Value, own: &Value) {
    match (base, own) {
        (Value::Object(base), Value::Object(own)) => {
            own.iter().for_each(|(key, own)| merge(base.entry(key).or_insert(Value::Null), own));
        }
        (base, own) => base.clone_from(own),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn setting_makes_what_is_missing_and_null_takes_out() {
        let mut document = json!({"a": 5, "by": {"7": true}});
        set(&mut document, "a.attacks.1.damage", "1d6".into());
        set(&mut document, "by.8", 1.into());
        assert_eq!(document["a"], json!({"attacks": [null, {"damage": "1d6"}]}));
        assert_eq!((get(&document, "by.8"), get(&document, "by.7.x")), (&json!(1), &Value::Null));

        for path in ["a.attacks.0", "a.attacks.5", "by", "no.such.key"] {
            set(&mut document, path, Value::Null);
        }
        assert_eq!(document, json!({"a": {"attacks": [{"damage": "1d6"}]}}));
    }
}
