//! The command speaks with the page's own English templates.

use std::collections::HashMap;

use include_dir::{Dir, include_dir};
use oddsmith_engine::Language;

static LOCALE: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// What only the command says.
const OWN: &[(&str, &str)] = &[
    ("command.point", "  {value}: {figure}"),
    ("command.cell", "  {value}, {and}: {figure}"),
    ("command.unreadable", "Cannot read {path}: {reason}."),
    ("command.imported", "{name} ({format:import.format}): {hp} hit points, armour class {ac}."),
    (
        "command.imported_in_part",
        "{name} ({format:import.format}): {hp} hit points, armour class {ac}. Not counted: {names}.",
    ),
    ("command.file_refused", "{file}: {reason}"),
    ("command.creature_refused", "{file}: {name} ({format:import.format}): {reason}"),
    ("command.no_creature", "No file has a creature called “{name}”."),
    ("command.no_player", "This is a record of a Dota 2 match. Name your hero with --player."),
    (
        "command.match_number",
        "Save {address} as a file, and give that: the command makes no request.",
    ),
    (
        "command.long_link",
        "This link has {length} characters, which many apps cut. Share the file instead.",
    ),
];

pub struct English(HashMap<String, String>);

impl English {
    pub fn new() -> Self {
        let read = |file: &include_dir::File| {
            serde_json::from_slice::<HashMap<String, String>>(file.contents())
                .expect("locales are tested")
        };
        let own = OWN.iter().map(|&(code, template)| (code.to_owned(), template.to_owned()));
        Self(LOCALE.files().flat_map(read).chain(own).collect())
    }
}

impl Language for English {
    fn template(&self, code: &str) -> Option<&str> {
        self.0.get(code).map(String::as_str)
    }

    fn number(&self, value: f64, decimals: u8) -> String {
        // As on the page, a half goes up, though the float nearest to 9.45 is just below it.
        let shifted = format!("{}e{decimals}", value.abs()).parse().map_or(f64::NAN, f64::round);
        let digits = format!("{:.*}", decimals.into(), shifted / 10f64.powi(decimals.into()));
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let is_negative = value < 0.0 && digits.contains(|c| matches!(c, '1'..='9'));
        let mut text = String::from(if is_negative { "-" } else { "" });
        for (at, digit) in whole.char_indices() {
            if at > 0 && (whole.len() - at) % 3 == 0 {
                text.push(',');
            }
            text.push(digit);
        }
        match fraction.trim_end_matches('0') {
            "" => text,
            fraction => format!("{text}.{fraction}"),
        }
    }

    fn plural_form(&self, value: f64) -> usize {
        (value != 1.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_trimmed() {
        let written = [1234567.0, -1000.25, 100.0, -0.001].map(|n| English::new().number(n, 2));
        assert_eq!(written, ["1,234,567", "-1,000.25", "100", "0"]);
    }

    #[test]
    fn a_half_is_rounded_up() {
        let written = [9.45, 0.25, -1.15, 9.449].map(|n| English::new().number(n, 1));
        assert_eq!(written, ["9.5", "0.3", "-1.2", "9.4"]);
    }
}
