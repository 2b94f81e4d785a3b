//! What a tab remembers for as long as it lives: across a reload too, if storage allows.

use std::{cell::RefCell, collections::BTreeMap};

use serde_json::Value;

use super::storage::Storage;

thread_local! {
    /// What the storage did not take.
    static UNSTORED: RefCell<BTreeMap<String, Value>> = RefCell::default();
}

/// `null` if nothing is kept at the key.
pub fn get(key: &str) -> Value {
    let stored = || serde_json::from_str(&Storage::Session.get(key)?).ok();
    UNSTORED.with_borrow(|all| all.get(key).cloned()).or_else(stored).unwrap_or_default()
}

/// `null` forgets what is at the key.
pub fn set(key: &str, value: Value) {
    UNSTORED.with_borrow_mut(|all| all.remove(key));
    if value.is_null() || Storage::Session.set(key, &value.to_string()).is_err() {
        // An older value must not come back in place of this one.
        let _ = Storage::Session.remove(key);
        UNSTORED.with_borrow_mut(|all| all.insert(key.to_owned(), value));
    }
}
