//! A name from someone else's link must not command the terminal, or reorder what it shows.

use serde::Serialize;

/// The text with a replacement character for each that is not safe to print.
pub fn printable(text: &str) -> String {
    text.replace(is_unsafe, "\u{fffd}")
}

/// One line of JSON, in which such characters are escaped, so that it still reads back the same.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("a report is plain data");
    let mut line = String::with_capacity(json.len());
    for letter in json.chars() {
        match is_unsafe(letter) {
            true => line += &format!("\\u{:04x}", u32::from(letter)),
            false => line.push(letter),
        }
    }
    line
}

/// Control characters, line and paragraph separators, and Unicode's marks of direction.
fn is_unsafe(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overrides_and_controls_do_not_get_through() {
        let name = "Орк\u{202e}\u{1b}[2J\u{9b}";
        assert_eq!(printable(name), "Орк\u{fffd}\u{fffd}[2J\u{fffd}");
        assert_eq!(json(&name), r#""Орк\u202e\u001b[2J\u009b""#);
    }
}
