//! From pasted text to plain rows: without Markdown, HTML, and the hyphens of a printed column.

use oddsmith_core::numbers::is_minus;
use unicode_normalization::UnicodeNormalization;

/// A line of the text that has something on it.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) text: String,
    /// Whether it is a heading or starts in bold.
    pub(super) is_marked: bool,
    pub(super) after_blank: bool,
}

pub(super) fn rows(text: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut after_blank = false;
    for line in without_tags(&plain_characters(text)).lines() {
        let row = row(line, after_blank);
        after_blank = row.text.is_empty();
        match rows.last_mut() {
            _ if after_blank => {}
            Some(last) if is_broken_word(&last.text, &row.text) => {
                last.text.pop();
                last.text += &row.text;
            }
            _ => rows.push(row),
        }
    }
    rows
}

fn plain_characters(text: &str) -> String {
    let text = text.replace("\u{ad}\n", "-\n").replace("\t\r", " ").replace("\r\n", "\n");
    let plain = |c: char| match c {
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '’' | '‘' | 'ʼ' => Some('\''),
        '⁄' => Some('/'),
        _ if is_minus(c) => Some('-'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.nfkc().filter_map(plain).collect()
}

/// Without HTML, links and Homebrewery's frames, but with the words inside them.
fn without_tags(text: &str) -> String {
    let text = pattern!(r"<br ?/?>|</(p|div|li|tr|h\d)>").replace_all(text, "\n");
    let text = pattern!(r"</?(b|strong)>").replace_all(&text, "**");
    let text =
        pattern!(r"!\[[^\]\n]*\]\([^)\n]*\)|\]\([^)\n]*[/#][^)\n]*\)").replace_all(&text, "]");
    let tags = pattern!(r"</?[a-z][^<>\n]*>|<!-.*?->|&\w+;|\{\{[\w,:#%-]*|\}\}|\\page|\\column");
    tags.replace_all(&text, " ").into_owned()
}

fn row(line: &str, after_blank: bool) -> Row {
    let line = line.trim_start_matches(['>', ' ']);
    let line = pattern!(r"^(?:[-+*] +([^\d ])|[•●▪] *)").replace(line, "$1");
    let is_marked = line.starts_with('#') || line.starts_with("**") || line.starts_with("__");
    // A name in bold needs no full stop after it, and one in plain text does.
    let bold_name = pattern!(r"^[*_]{2,3}([^*_]*[^*_.: ]) ?[*_]{2,3} +([^(.: ])");
    let line = bold_name.replace(&line, "$1. $2");
    let line = line.replace(['*', '_', '#', '`', '\\'], "").replace("::", " ").replace('|', " ");
    let is_rule = line.chars().all(|c| matches!(c, '-' | ':' | '=' | ']' | ' '));
    let words: Vec<_> = line.split(' ').filter(|word| !word.is_empty() && !is_rule).collect();
    Row { text: words.join(" "), is_marked, after_blank }
}

fn is_broken_word(line: &str, next: &str) -> bool {
    line.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic))
        && next.starts_with(char::is_lowercase)
}
