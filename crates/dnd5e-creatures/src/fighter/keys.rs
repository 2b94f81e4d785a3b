//! A fighter as a user would have written it.

use serde_json::{Value, json};

use super::{Action, Attack, Fighter, Heal};

impl Fighter {
    /// The fighter as a scenario has it, without the keys that are at their defaults.
    pub fn keys(&self) -> Value {
        let mut attack = json!(Attack::default());
        attack["on_hit"] = json!(Action::default());
        let defaults = json!({
            "attacks": attack,
            "other_attacks": attack,
        "legendary_attacks": attack,
            "actions": Action::default(),
            "heals": Heal::default(),
        });
        let mut keys = json!(self);
        drop_defaults(&mut keys, &defaults);
        keys
    }
}

impl Attack {
    /// The attack as a scenario has it.
    pub fn keys(&self) -> Value {
        Fighter { attacks: Some(vec![self.clone()]), ..Fighter::default() }.keys()["attacks"][0]
            .take()
    }
}

fn drop_defaults(value: &mut Value, defaults: &Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(|entry| drop_defaults(entry, defaults)),
        Value::Object(keys) => keys.retain(|key, value| {
            let is_default = value.is_null() || *value == defaults[key];
            drop_defaults(value, &defaults[key]);
            !is_default
        }),
        _ => {}
    }
}
