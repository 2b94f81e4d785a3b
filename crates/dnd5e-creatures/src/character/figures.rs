//! Adds a character's features up to a fighter's keys.

use serde_json::{Value, json};

use super::{
    build::Build,
    content::{Weight, table},
};
use crate::fighter::{Ability, Scores, defaults};

impl Build {
    pub(super) fn keys(&self) -> Value {
        let main =
            self.classes.iter().rev().max_by_key(|(_, level)| level).unwrap_or(&self.classes[0]);
        let mut keys = json!({
            "level": self.level,
            "edition": self.edition,
            "scores": Scores::unless(0, self.scores),
            "hp": self.hp(),
            "ac": self.ac(),
            "initiative": self.modifier(Ability::Dex),
            "speed": defaults::SPEED,
            "saves": self.saves(),
            "death_saves": true,
            "hit_die": format!("1d{}{:+}", table(main.0).hit_die, self.modifier(Ability::Con)),
        });
        add(
            &mut keys,
            json!({"rank": self.start(|it| it.rank), "spellcasting": self.spellcasting()}),
        );
        add(&mut keys, self.attacks());
        for held in &self.features {
            add(&mut keys, self.filled(held, &held.feature.keys));
            for record in &held.feature.abilities {
                let mut record = self.filled(held, record);
                if ["name", "spell", "trait"].iter().all(|key| record[key].is_null()) {
                    add(&mut record, json!({"name": held.feature.name}));
                }
                add(&mut keys, json!({"abilities": [record]}));
            }
        }
        keys
    }

    /// The first die's maximum, and then the fixed values. A level gives at least 1.
    fn hp(&self) -> i64 {
        let die = |class| table(class).hit_die;
        let fixed = |class| (die(class) / 2 + 1 + self.modifier(Ability::Con)).max(1);
        let first = self.classes[0].0;
        let all: i64 = self.classes.iter().map(|&(class, level)| level * fixed(class)).sum();
        all - fixed(first) + (die(first) + self.modifier(Ability::Con)).max(1)
    }

    fn ac(&self) -> i64 {
        let (armor, dexterity) = (self.armor.1, self.modifier(Ability::Dex));
        let worn = match armor.weight {
            None => self.numbers(|it| &it.unarmored).fold(armor.ac + dexterity, i64::max),
            Some(Weight::Light) => armor.ac + dexterity,
            Some(Weight::Medium) => armor.ac + dexterity.min(2),
            Some(Weight::Heavy) => armor.ac,
        };
        worn + 2 * i64::from(self.shield)
    }

    fn saves(&self) -> Value {
        let further = self.features.iter().flat_map(|held| &held.feature.proficient);
        let proficient = table(self.classes[0].0).saves.iter().chain(further);
        let bonus: i64 = self.numbers(|it| &it.saves).sum();
        let save = |at: usize| {
            let is_proficient = proficient.clone().any(|&ability| ability as usize == at);
            crate::rules::modifier(self.scores[at])
                + self.proficiency() * i64::from(is_proficient)
                + bonus
        };
        Scores::KEYS.into_iter().enumerate().map(|(at, key)| (key, save(at))).collect()
    }
}

/// Numbers add up, lists are joined, and anything else is replaced.
fn add(total: &mut Value, more: Value) {
    match (total, more) {
        (_, Value::Null) => {}
        (total, Value::Object(keys)) => {
            for (key, value) in keys.into_iter().filter(|(_, value)| !value.is_null()) {
                add(&mut total[key], value);
            }
        }
        // A list of numbers is a number for each level.
        (Value::Array(list), Value::Array(more)) if more.iter().all(Value::is_number) => {
            list.resize(list.len().max(more.len()), 0.into());
            list.iter_mut().zip(more).for_each(|(total, more)| add(total, more));
        }
        (Value::Array(list), Value::Array(more)) => list.extend(more),
        (total, more) => match (total.as_i64(), more.as_i64()) {
            (Some(so_far), Some(more)) => *total = (so_far + more).into(),
            _ => *total = more,
        },
    }
}
