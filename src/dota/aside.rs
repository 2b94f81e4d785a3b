//! What was entered for another goal or question, and has no place in the scenario until the user
//! goes back to it.

use std::{cell::RefCell, collections::BTreeMap};

use crate::ui::prelude::*;

/// The values at some paths of a scenario, with `null` for those that it left out.
#[derive(Clone, PartialEq)]
pub struct Excerpt {
    hero: Value,
    values: Vec<(&'static str, Value)>,
}

thread_local! {
    static ASIDE: RefCell<BTreeMap<&'static str, Excerpt>> = RefCell::default();
}

impl Excerpt {
    pub fn of(scenario: &Value, paths: &[&'static str]) -> Self {
        let values = paths.iter().map(|&at| (at, path::get(scenario, at).clone())).collect();
        Self { hero: scenario["hero"].clone(), values }
    }

    pub fn is_of(&self, scenario: &Value) -> bool {
        let is_same = |(at, value): &(&str, Value)| path::get(scenario, at) == value;
        self.is_of_hero(scenario) && self.values.iter().all(is_same)
    }

    pub fn is_of_hero(&self, scenario: &Value) -> bool {
        self.hero == scenario["hero"]
    }

    pub fn restore(&self, scenario: &mut Value) {
        self.values.iter().for_each(|(at, value)| path::set(scenario, at, value.clone()));
    }

    /// Takes out of the scenario those of the values that it still has.
    pub fn withdraw(&self, scenario: &mut Value) {
        for (at, value) in &self.values {
            if path::get(scenario, at) == value {
                path::set(scenario, at, Value::Null);
            }
        }
    }

    pub fn put_aside(self, name: &'static str) {
        ASIDE.with_borrow_mut(|aside| aside.insert(name, self));
    }

    /// What was put aside under this name, unless that was for another hero.
    pub fn take_back(name: &str, scenario: &Value) -> Option<Self> {
        ASIDE.with_borrow_mut(|aside| aside.remove(name)).filter(|it| it.is_of_hero(scenario))
    }
}
