//! A creature as the Fantasy Statblocks plugin keeps it, put into a book's layout.
//!
//! What people paste is often not valid YAML, so it is read row by row.

/// The label of each key that holds a field of the heading.
const FIELDS: [(&str, &str); 9] = [
    ("ac", "Armor Class"),
    ("hp", "Hit Points"),
    ("stats", "STR DEX CON INT WIS CHA"),
    ("saves", "Saving Throws"),
    ("damage_vulnerabilities", "Damage Vulnerabilities"),
    ("damage_resistances", "Damage Resistances"),
    ("damage_immunities", "Damage Immunities"),
    ("condition_immunities", "Condition Immunities"),
    ("cr", "Challenge"),
];

/// The heading of each key that holds a list of entries.
const SECTIONS: [(&str, &str); 7] = [
    ("traits", "Traits"),
    ("actions", "Actions"),
    ("bonus_actions", "Bonus Actions"),
    ("reactions", "Reactions"),
    ("legendary_actions", "Legendary Actions"),
    ("mythic_actions", "Mythic Actions"),
    ("lair_actions", "Lair Actions"),
];

/// `None` if the text is not of that kind.
pub(super) fn as_book(text: &str) -> Option<String> {
    let keys = top_keys(text);
    let rows = |wanted: &str| keys.iter().find(|(key, _)| *key == wanted).map(|(_, rows)| rows);
    let value = |key| rows(key).map(|rows| plain(&rows.join(" "))).filter(|it| !it.is_empty());
    rows("ac").and(rows("hp")).and(rows("actions"))?.iter().find(|row| row.contains("desc"))?;

    let mut book = Vec::from_iter(value("name"));
    book.extend(value("size").zip(value("type")).map(|(size, kind)| format!("{size} {kind},")));
    for (key, label) in FIELDS {
        let Some(value) = value(key) else { continue };
        let value = match key {
            "saves" => {
                pattern!(r"(?:- )?(\w+)\W*: \+?").replace_all(&value, "$1 +").replace("+-", "-")
            }
            "stats" => value.replace("- ", ""),
            _ => value,
        };
        book.push(format!("{label} {value}"));
    }
    for (key, heading) in SECTIONS {
        let spells = value("spells").filter(|_| key == "traits");
        book.push(format!("### {heading}"));
        book.extend(rows(key).into_iter().flat_map(|rows| entries(rows)));
        book.extend(spells.map(|spells| format!("**Spellcasting.** {}", spells.replace("- ", ""))));
    }
    Some(book.join("\n"))
}

/// Each key that starts a row, with the rest of that row and the rows under it.
fn top_keys(text: &str) -> Vec<(&str, Vec<&str>)> {
    let mut keys: Vec<(&str, Vec<&str>)> = Vec::new();
    for row in text.lines() {
        let key = row.split_once(':').filter(|(key, _)| pattern!(r#"^"?[a-z_]+"?$"#).is_match(key));
        match (key, keys.last_mut()) {
            (Some((key, rest)), _) => keys.push((key.trim_matches('"'), vec![rest])),
            (None, Some((_, rows))) if !row.starts_with("```") => rows.push(row),
            _ => {}
        }
    }
    keys
}

/// A row for each `name` and `desc` of a list.
fn entries(rows: &[&str]) -> Vec<String> {
    let mut entries: Vec<[String; 2]> = Vec::new();
    // Whether the rows go on with the name, with the text, or with neither.
    let mut part = None;
    for row in rows {
        let mut rest = row.trim();
        if let Some(key) = pattern!(r#"^(- +)?"?([a-z_]+)"?:( |$)"#).captures(rest) {
            entries.extend(key.get(1).map(|_| Default::default()));
            part = ["name", "desc"].iter().position(|known| *known == &key[2]);
            rest = &rest[key[0].len()..];
        }
        if let Some((entry, part)) = entries.last_mut().zip(part) {
            entry[part] = format!("{} {rest}", entry[part]);
        }
    }
    let row = |[name, text]: [String; 2]| {
        format!("**{}.** {}", plain(&name).trim_end_matches('.'), plain(&text))
    };
    entries.into_iter().map(row).collect()
}

/// A value without its quotes, tags and escapes.
fn plain(value: &str) -> String {
    let value = pattern!(r#"^\s*[|>]-?|!!int|\\n|\\ |[\\"]"#).replace_all(value, " ");
    let words: Vec<&str> = value.split_whitespace().collect();
    words.join(" ").trim_matches(['\'', '[', ']']).replace("''", "'")
}
