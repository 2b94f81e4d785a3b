//! The slots of a piece, as one cell holds them: `shirt + coat`.

use serde_json::Value;

use super::{
    columns::{Column, Role, position},
    entries::remove,
    sheet::Sheet,
};
use crate::Slots;

const JOINT: &str = " + ";

/// The cell of an export. A word of plus signs in a slot's own name gets one more.
pub(super) fn cell<'a>(slots: impl Iterator<Item = &'a str>) -> String {
    let escaped = |slot| with_pluses(slot, |pluses| format!("+{pluses}"));
    slots.map(escaped).collect::<Vec<_>>().join(JOINT)
}

fn with_pluses(slot: &str, change: fn(&str) -> String) -> String {
    let is_pluses = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte == b'+');
    let words =
        slot.split(' ').map(|word| if is_pluses(word) { change(word) } else { word.into() });
    words.collect::<Vec<_>>().join(" ")
}

/// Gives each slot one spelling, and parts a cell into its slots. Outside an export, that takes
/// parts which other rows show to be slots, or a heading which says that a cell may list several.
pub(super) fn settle(pieces: &mut [Value], sheet: &Sheet, columns: &[Column]) {
    let heading = position(columns, Role::Slot).map(|at| sheet.headings[at].to_lowercase());
    let lists_slots = matches!(heading.as_deref(), Some("slots" | "слоты"));
    let text = |piece: &Value| piece["slot"].as_str().unwrap_or_default().to_owned();
    let lists_by_joint = pieces.iter().any(|piece| text(piece).contains(JOINT));
    let (mut cells, mut slots) = (Slots::default(), Slots::default());
    pieces.iter().for_each(|piece| _ = cells.meet(&text(piece)));
    let parts_of = |cell: &str| -> Vec<String> {
        if sheet.record.is_some() {
            return cell
                .split(JOINT)
                .map(|it| with_pluses(it, |it| it.replacen("++", "+", 1)))
                .collect();
        }
        let parts: Vec<&str> = match cell.contains(JOINT) {
            true => cell.split(JOINT).map(str::trim).collect(),
            false => cell.split(['+', ',', ';', '/', '|', '&']).map(str::trim).collect(),
        };
        let is_list = lists_slots && cell.contains(JOINT) == lists_by_joint;
        let are_slots = parts.iter().all(|part| !part.is_empty() && (is_list || cells.has(part)));
        if are_slots { parts } else { vec![cell] }.into_iter().map(str::to_owned).collect()
    };
    for piece in pieces {
        let mut spelling = |slot: &String| {
            let at = slots.meet(slot);
            Value::from(slots.names()[at].as_str())
        };
        match parts_of(&text(piece)).as_slice() {
            [only] => piece["slot"] = spelling(only),
            several => {
                piece["slots"] = several.iter().map(spelling).collect();
                remove(piece, "slot");
            }
        }
    }
}
