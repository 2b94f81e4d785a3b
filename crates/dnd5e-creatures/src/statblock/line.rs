//! What the reader takes from each line of a stat block, and what it leaves out.

use oddsmith_core::{Phrase, field::excerpt};
use serde::{Deserialize, Serialize};

use crate::fighter::Action;

/// A line of the heading, a trait or an action. With nothing taken and nothing left out, it has no
/// bearing on a fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Its label or name.
    pub name: String,
    /// What the fighter has from it.
    pub taken: Vec<Phrase>,
    /// What is not counted: the name alone, or the name and a part in brackets.
    pub left_out: Vec<String>,
    /// Whether it was understood, and changes nothing.
    #[serde(skip)]
    pub(super) has_no_bearing: bool,
}

/// A list as the value of a key, which is left out if it is empty.
pub(super) fn listed<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

impl Line {
    pub(super) fn new(name: &str) -> Self {
        Self { name: excerpt(name), ..Self::default() }
    }

    pub(super) fn is_unread(&self) -> bool {
        self.taken.is_empty() && self.left_out.is_empty() && !self.has_no_bearing
    }

    pub(super) fn take(&mut self, phrase: Phrase) {
        self.taken.push(phrase);
    }

    pub(super) fn leave_out(&mut self) {
        self.left_out.push(self.name.clone());
    }

    pub(super) fn leave_out_parts(&mut self, parts: &[&str]) {
        /// With one more part and the line's own name, so many characters fit in a fighter's key.
        const ROOM: usize = 60;
        let mut shown: Vec<String> = Vec::new();
        for part in parts {
            if shown.join(", ").chars().count() > ROOM {
                shown.push("…".to_owned());
                break;
            }
            shown.push(excerpt(part));
        }
        if !shown.is_empty() {
            self.left_out.push(format!("{} ({})", self.name, shown.join(", ")));
        }
    }
}

/// The phrase for something that a line gave.
pub(super) fn took(what: &str) -> Phrase {
    Phrase::new(format!("monsters.took.{what}"))
}

pub(super) fn took_action(action: &Action) -> Vec<Phrase> {
    let save = took("dc").with("dc", action.dc).with("ability", serde_json::json!(action.save));
    let damage = took(if action.automatic { "sure_damage" } else { "damage" });
    let damage = damage.with("damage", action.damage.as_str());
    [
        (!action.automatic).then_some(save),
        (action.damage != "0").then(|| damage.with("on_save", serde_json::json!(action.on_save))),
        action
            .condition
            .map(|condition| took("condition").with("condition", <&str>::from(condition))),
        (!action.effects.is_empty()).then(|| took("effects")),
        (action.targets > 1).then(|| took("targets").with("count", action.targets)),
        action.recharge.map(|lowest| took("recharge").with("lowest", lowest)),
        action.uses.map(|uses| took("uses").with("count", uses)),
    ]
    .into_iter()
    .flatten()
    .collect()
}
