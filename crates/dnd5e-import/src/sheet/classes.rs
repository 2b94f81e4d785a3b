//! A character's classes, of which the product has the SRDs' twelve, with one subclass each.

use oddsmith_core::Phrase;
use serde_json::{Value, json};

use super::{
    Sheet,
    names::{self, NAMES},
};
use crate::{Line, creature::one_line, phrase};

const MAX_LEVEL: i64 = 20;

pub(super) fn take(sheet: &Sheet, keys: &mut Value) -> Result<Line, Phrase> {
    if sheet.level() > MAX_LEVEL || sheet.classes.iter().any(|class| class.level < 1) {
        return Err(phrase("levels"));
    }
    let mut line = Line::of_part("classes");
    for given in &sheet.classes {
        let known = names::within(&given.name, NAMES.subclasses.keys().map(String::as_str));
        let class = known.unwrap_or(if is_artificer(&given.name) { "wizard" } else { "fighter" });
        let level = &mut keys["classes"][class];
        *level = (level.as_i64().unwrap_or(0) + given.level).into();
        // An object's order is lost in a link.
        if sheet.classes.len() > 1 && keys["class"].is_null() {
            keys["class"] = class.into();
        }
        line.taken.push(phrase("took.class").with("class", class).with("level", given.level));
        if known.is_none() {
            line.taken.push(
                phrase("took.stand_in").with("name", one_line(&given.name)).with("class", class),
            );
            line.leave_out(&given.name);
        } else if !given.subclass.is_empty()
            && !names::id(&given.subclass).contains(&NAMES.subclasses[class])
        {
            line.taken.push(phrase("took.subclass").with("name", one_line(&given.subclass)));
        }
    }
    if sheet.is_2024 {
        keys["edition"] = "2024".into();
    }
    line.taken
        .push(phrase("took.edition").with("year", if sheet.is_2024 { "2024" } else { "2014" }));
    Ok(line)
}

fn is_artificer(name: &str) -> bool {
    names::id(name) == "artificer"
}

/// An artificer plays as a wizard, but has the slots of a ranger of 2024.
pub(super) fn own_slots(sheet: &Sheet) -> Option<Value> {
    let [class] = &sheet.classes[..] else { return None };
    let ranger = json!({"class": "ranger", "level": class.level, "edition": "2024"});
    let derived = is_artificer(&class.name).then(|| super::derived(&ranger))?;
    Some(derived.ok()?["keys"]["spellcasting"]["slots"].take())
}
