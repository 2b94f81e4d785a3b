//! A monster's fields and prose, laid out as a book's stat block for the one reader.

use oddsmith_dnd5e::fighter::defaults;
use serde_json::Value;

use crate::{
    Creature, abilities,
    creature::one_line,
    loose::{Loose, capitalised, join},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    Mythic,
    Lair,
}

const HEADINGS: [(Section, &str); 7] = [
    (Section::Traits, "Traits"),
    (Section::Actions, "Actions"),
    (Section::BonusActions, "Bonus Actions"),
    (Section::Reactions, "Reactions"),
    (Section::Legendary, "Legendary Actions"),
    (Section::Mythic, "Mythic Actions"),
    (Section::Lair, "Lair Actions"),
];

/// Each field is in a book's words, and is empty if the file has none.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) name: String,
    /// As "Large dragon".
    pub(crate) size_and_type: String,
    pub(crate) ac: String,
    pub(crate) hp: String,
    pub(crate) initiative: Option<i64>,
    pub(crate) speed: String,
    pub(crate) scores: Option<[i64; 6]>,
    pub(crate) saves: String,
    pub(crate) skills: String,
    pub(crate) vulnerabilities: String,
    pub(crate) resistances: String,
    pub(crate) immunities: String,
    pub(crate) condition_immunities: String,
    pub(crate) senses: String,
    pub(crate) challenge: String,
    pub(crate) rows: Vec<(Section, String)>,
    /// What the file refers to and does not hold.
    pub(crate) left_out: Vec<String>,
}

impl Block {
    /// Adds a trait or an action. A `limit` such as "Recharge 5" is dropped if the name has its own.
    pub(crate) fn add(&mut self, section: Section, name: &str, limit: &str, text: &str) {
        let text = paragraphs(text);
        let (name, mut notes) = name_and_notes(name);
        let has_limit = pattern!(r"(?i)recharge|\d ?/ ?\w|costs \d").is_match(&notes);
        if !limit.is_empty() && !has_limit {
            notes = join([notes, limit.trim_matches(['(', ')']).to_owned()], "; ");
        }
        let row = match (name.is_empty(), notes.is_empty()) {
            (true, _) => text,
            (false, true) => format!("**{name}.** {text}"),
            (false, false) => format!("**{name} ({notes}).** {text}"),
        };
        if !row.is_empty() {
            self.rows.push((section, row));
        }
    }

    /// Says above the legendary actions how many there are in a round.
    pub(crate) fn count_legendary(&mut self, count: i64) {
        if self.has(Section::Legendary) {
            let row = format!(
                "The creature can take {count} legendary actions, choosing from the options below."
            );
            self.rows.insert(0, (Section::Legendary, row));
        }
    }

    pub(crate) fn has(&self, section: Section) -> bool {
        self.rows.iter().any(|(own, _)| *own == section)
    }

    /// Whether a trait or an action has a list of spells.
    pub(crate) fn lists_spells(&self) -> bool {
        let list = pattern!(r"(?i)(at will\)?|slots?\)|/ ?day( each)?) ?:");
        self.rows.iter().any(|(_, row)| list.is_match(row))
    }

    pub(crate) fn creature(mut self) -> Creature {
        // A file that does not say how many there are leaves it to the rules.
        let is_count =
            pattern!(r"(?i)(\d|one|two|three|four|five) legendary action|legendary action uses");
        if !self.rows.iter().any(|(_, row)| is_count.is_match(row)) {
            self.count_legendary(defaults::LEGENDARY_ACTIONS);
        }
        Creature::of_block(&self.name, self.text(), self.left_out.clone())
    }

    fn text(&self) -> String {
        let scores = self.scores.map(|scores| {
            join(scores.map(|score| format!("{score} ({:+})", abilities::modifier(score))), " ")
        });
        let initiative = self.initiative.map(|bonus| format!("{bonus:+}"));
        let fields = [
            ("Armor Class", &self.ac),
            ("Initiative", &initiative.unwrap_or_default()),
            ("Hit Points", &self.hp),
            ("Speed", &self.speed),
            ("STR DEX CON INT WIS CHA", &scores.unwrap_or_default()),
            ("Saving Throws", &self.saves),
            ("Skills", &self.skills),
            ("Damage Vulnerabilities", &self.vulnerabilities),
            ("Damage Resistances", &self.resistances),
            ("Damage Immunities", &self.immunities),
            ("Condition Immunities", &self.condition_immunities),
            ("Senses", &self.senses),
            ("Challenge", &self.challenge),
        ];
        // With its label, a name such as "Speed Demon" cannot pass for a field.
        let mut rows = vec![format!("Name: {}", one_line(&self.name))];
        if !self.size_and_type.trim().is_empty() {
            rows.push(capitalised(&one_line(&self.size_and_type)) + ",");
        }
        for (label, value) in fields.into_iter().filter(|(_, value)| !value.trim().is_empty()) {
            rows.push(format!("{label} {}", value.replace(['\n', '\r'], " ")));
        }
        for (section, heading) in HEADINGS.into_iter().filter(|(section, _)| self.has(*section)) {
            rows.push(format!("### {heading}"));
            let own = self.rows.iter().filter(|(own, _)| *own == section);
            rows.extend(own.map(|(_, row)| row.clone()));
        }
        rows.join("\n")
    }
}

/// A row for each paragraph. One that starts in lower case goes on with the one before it.
fn paragraphs(text: &str) -> String {
    let mut rows = String::new();
    for row in text.lines().map(str::trim).filter(|row| !row.is_empty()) {
        if !rows.is_empty() {
            rows.push(if row.starts_with(char::is_lowercase) { ' ' } else { '\n' });
        }
        rows += row;
    }
    rows
}

/// A name as books print one, in a few words with capitals and no figures, and its brackets' text.
fn name_and_notes(name: &str) -> (String, String) {
    const LONGEST: usize = 6;
    let brackets = pattern!(r"[(\[]([^)\]]*)[)\]]?");
    let notes = join(brackets.captures_iter(name).map(|note| note[1].trim().to_owned()), "; ");
    let bare = brackets.replace_all(name, " ").replace(['.', ':', '!', '?', '*', '"', ')'], " ");
    let is_minor = pattern!("^(of|the|and|or|a|an|in|on|to|with|from|for|by|at)$");
    let words = bare.split_whitespace().filter(|word| pattern!(r"^(\+\d,?|\D+)$").is_match(word));
    let words = words.take(LONGEST).map(|word| match is_minor.is_match(word) || !word.is_ascii() {
        true => word.to_owned(),
        false => capitalised(word),
    });
    (capitalised(join(words, " ").trim_start_matches(['_', '-', ' '])), notes)
}

/// As "Dex +5, Con +3".
pub(crate) fn saves(bonus: impl Fn(usize) -> Option<i64>) -> String {
    let save = |at| Some(format!("{} {:+}", capitalised(abilities::SHORT[at]), bonus(at)?));
    join((0..6).filter_map(save), ", ")
}

/// As "Stealth +6", from an object of bonuses by name.
pub(crate) fn skills(bonuses: &Value) -> String {
    let skill = |(name, bonus): (&String, &Value)| {
        Some(format!("{} {:+}", capitalised(&name.replace('_', " ")), bonus.int()?))
    };
    join(bonuses.as_object().into_iter().flatten().filter_map(skill), ", ")
}

/// As "30 ft., fly 60 ft. (hover)".
pub(crate) fn speed(feet: impl Fn(&str) -> Option<i64>, hovers: bool) -> String {
    let others = ["burrow", "climb", "fly", "swim"].into_iter().filter_map(|way| {
        let hover = if hovers && way == "fly" { " (hover)" } else { "" };
        feet(way).filter(|&feet| feet > 0).map(|feet| format!("{way} {feet} ft.{hover}"))
    });
    let others: Vec<String> = others.collect();
    let walk = feet("walk").or((!others.is_empty()).then_some(0));
    join(walk.map(|feet| format!("{feet} ft.")).into_iter().chain(others), ", ")
}

/// As "blindsight 30 ft., darkvision 60 ft.".
pub(crate) fn senses(feet: impl Fn(&str) -> Option<i64>) -> String {
    let sense = |name| feet(name).filter(|&feet| feet > 0).map(|feet| format!("{name} {feet} ft."));
    join(
        ["blindsight", "darkvision", "tremorsense", "truesight"].into_iter().filter_map(sense),
        ", ",
    )
}

/// A rating that may be a decimal, as books print it.
pub(crate) fn challenge(rating: &Value) -> String {
    let text = rating.text();
    match text.parse::<f64>() {
        Ok(part) if part > 0.0 && part < 1.0 => format!("1/{}", (1.0 / part).round()),
        Ok(whole) => whole.to_string(),
        Err(_) => text,
    }
}

/// A size by its first letter.
pub(crate) fn size(letter: &str) -> &'static str {
    let sizes = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];
    let first = letter.chars().next().map(|first| first.to_ascii_uppercase());
    sizes.into_iter().find(|size| size.chars().next() == first).unwrap_or("Medium")
}

/// A figure and its remark, as "15 (natural armor)". A remark alone is nothing.
pub(crate) fn with_remark(figure: Option<i64>, remark: &str) -> String {
    match (figure, remark.trim_matches(['(', ')', ' '])) {
        (None, _) => String::new(),
        (Some(figure), "") => figure.to_string(),
        (Some(figure), remark) => format!("{figure} ({remark})"),
    }
}

/// The heading of a level's spells, as "3rd level (2 slots)".
pub(crate) fn slots_heading(level: i64, slots: i64) -> String {
    let ending = ["st", "nd", "rd"].get((level - 1) as usize).unwrap_or(&"th");
    match level {
        0 => "Cantrips (at will)".to_owned(),
        _ => format!("{level}{ending} level ({slots} slots)"),
    }
}
