//! A character's armour and magic items.

use oddsmith_dnd5e::{Choice, choice_ids};
use serde_json::Value;

use super::{
    Sheet, add,
    names::{self, NAMES},
};
use crate::Line;

/// Armour of an unknown kind is in the armour class all the same.
pub(super) fn take_armor(sheet: &Sheet, keys: &mut Value) -> Line {
    let mut line = Line::of_part("armor");
    let known = |name: &str| names::within(name, choice_ids(Choice::Armor));
    let armor =
        sheet.armor.as_ref().and_then(|gear| known(&gear.base).or_else(|| known(&gear.name)));
    keys["armor"] = armor.unwrap_or("none").into();
    keys["shield"] = sheet.shield.is_some().into();
    for (kind, gear) in [("armor", &sheet.armor), ("shield", &sheet.shield)] {
        let Some(gear) = gear else { continue };
        line.take(&gear.name);
        if (1..=3).contains(&gear.bonus) {
            add(&mut keys["items"], format!("{kind}-plus-{}", gear.bonus));
        }
    }
    line
}

pub(super) fn take_items(sheet: &Sheet, keys: &mut Value) -> Line {
    let mut line = Line::of_part("items");
    for gear in &sheet.items {
        let name = NAMES.items.get(&names::id(&gear.name)).unwrap_or(&gear.name);
        let known = names::within(name, choice_ids(Choice::Items));
        if let Some(item) = known {
            add(&mut keys["items"], item);
        }
        if known.is_some() || gear.changes_figures {
            line.take(&gear.name);
        } else {
            line.leave_out(&gear.name);
        }
    }
    line
}
