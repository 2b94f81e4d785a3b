//! From pasted text to plain rows: without Markdown, HTML, and the hyphens of a printed column.

use std::collections::BTreeSet;

use icu_normalizer::ComposingNormalizerBorrowed;
use oddsmith_core::numbers::is_minus;

use super::pattern::rewritten;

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
    mend_split_words(&mut rows);
    rows
}

/// A PDF's kerning comes out as spaces within words: "fir e d amage". Two pieces are joined if they
/// make a word of the rules, or one that the text has elsewhere.
fn mend_split_words(rows: &mut [Row]) {
    const RULES_WORDS: &str = "and the one two three four five hit dc acid cold fire force lightning \
        necrotic poison psychic radiant thunder bludgeoning piercing slashing damage nonmagical \
        silvered adamantine armor class point challenge saving throw vulnerabilities resistance \
        immunities action multiattack recharge melee ranged weapon attack half much failure success \
        str dex con int wis cha strength dexterity constitution intelligence wisdom charisma";
    /// A shorter word is too easily two others.
    const SHORTEST_OWN: usize = 4;
    let letters = |piece: &str| piece.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let own = rows.iter().flat_map(|row| row.text.split(' ')).map(letters);
    let known: BTreeSet<String> = (own.filter(|word| word.chars().count() >= SHORTEST_OWN))
        .chain(RULES_WORDS.split(' ').map(str::to_owned))
        .collect();
    let is_known = |word: &str| {
        known.contains(word) || word.strip_suffix('s').is_some_and(|one| known.contains(one))
    };
    for row in rows {
        let mut words: Vec<String> = Vec::new();
        for piece in row.text.split(' ') {
            match words.last_mut() {
                Some(last)
                    if piece.starts_with(|c: char| c.is_ascii_lowercase())
                        && last.ends_with(char::is_alphabetic)
                        // "Bladed Arm or Fiery Bolt" has no armour in it.
                        && (piece != "or" || last != "Arm" || row.text.contains("Class"))
                        && is_known(&letters(&format!("{last}{piece}"))) =>
                {
                    last.push_str(piece);
                }
                _ => words.push(piece.to_owned()),
            }
        }
        row.text = words.join(" ");
    }
}

fn plain_characters(text: &str) -> String {
    let text = text
        .replace("\u{ad}\u{2010}", "")
        .replace("\u{ad}\n", "-\n")
        .replace("\t\r", " ")
        .replace("\r\n", "\n");
    let plain = |c: char| match c {
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '’' | '‘' | 'ʼ' => Some('\''),
        '⁄' => Some('/'),
        _ if is_minus(c) => Some('-'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    ComposingNormalizerBorrowed::new_nfkc().normalize(&text).chars().filter_map(plain).collect()
}

/// Without HTML, links and Homebrewery's frames, but with the words inside them.
fn without_tags(text: &str) -> String {
    let rules = [
        // A terminal's colours.
        (pattern!(r"\x1b\[[\d;]*m"), ""),
        (pattern!(r"<br ?/?>|</(p|div|li|tr|h\d)>"), "\n"),
        (pattern!(r"</?(b|strong)>"), "**"),
        (pattern!(r"!\[[^\]\n]*\]\([^)\n]*\)|\]\([^)\n]*[/#][^)\n]*\)"), "]"),
        // Obsidian's dice roller, with or without the text that it shows.
        (pattern!(r"`dice:[^`]*text\(([^)]*)\)`|`dice:[^`]*` \((\+\d+ to hit)\)"), "$1$2"),
        (pattern!(r"`dice:[^`]*` \(`?([^`)]*)`?\)"), "$1"),
        (
            pattern!(
                r"</?[a-z][^<>\n]*>|<!-.*?->|&\w+;|\{\{[\w,:#%-]*|\}\}|\\page|\\column|\btitle:"
            ),
            " ",
        ),
    ];
    rewritten(text, &rules)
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
    Row { text: capitalised(words.join(" ")), is_marked, after_blank }
}

/// Notes are typed in lower case, and a row that starts so is otherwise the rest of a sentence.
fn capitalised(mut row: String) -> String {
    let name = pattern!(
        r"^((bonus |legendary )?actions:$|multiattack:|[a-z][a-z' ]{1,24}: (\+\d+ to hit|[Mm]elee|[Rr]anged))"
    );
    if name.is_match(&row) && !row.contains("attack: +") {
        row[..1].make_ascii_uppercase();
    }
    row
}

fn is_broken_word(line: &str, next: &str) -> bool {
    line.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic))
        && next.starts_with(char::is_lowercase)
}
