//! The columns of each table, and the headings that people give them.

use oddsmith_core::numbers::Kind;

use super::Table;
use crate::{DamageType, Limb};

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The key in an entry, and the heading on export.
    pub(super) key: &'static str,
    /// The object of the entry that has the key, if the entry itself does not.
    pub(super) group: Option<&'static str>,
    pub(super) holds: Holds,
}

#[derive(Clone, Copy)]
pub(super) enum Holds {
    Text,
    Switch,
    /// A number, and what an empty cell means.
    Number(Kind, f64),
}

/// Each key's other headings, as [`plain`] leaves them.
const HEADINGS: &[(&str, &[&str])] = &[
    ("name", &["title", "название", "имя", "наименование"]),
    ("slot", &["слот", "ячейка"]),
    ("worn", &["equipped", "надето", "надет", "надета"]),
    ("weight", &["mass", "вес", "масса"]),
    ("inventory", &["cells", "inventorycells", "инвентарь", "ячейки", "ячейкиинвентаря"]),
    ("share", &["frequency", "доля", "частота"]),
    ("pierce", &["piercing", "колотый", "колющий"]),
    ("cut", &["cutting", "режущий", "резаный"]),
    ("chop", &["chopping", "рубящий", "рубленый"]),
    ("blunt", &["ударный", "дробящий"]),
    ("bullet", &["пулевой"]),
    ("tear", &["tearing", "рваный"]),
    ("head", &["голова"]),
    ("chest", &["грудь"]),
    ("abdomen", &["belly", "stomach", "живот"]),
    ("right_arm", &["armright", "rarm", "праваярука", "рукаправая", "прука"]),
    ("left_arm", &["armleft", "larm", "леваярука", "рукалевая", "лрука"]),
    ("right_leg", &["legright", "rleg", "праваянога", "ногаправая", "пнога"]),
    ("left_leg", &["legleft", "lleg", "леваянога", "ногалевая", "лнога"]),
];

/// Words that say what a row is. Alone they head the names, unless a column is called "name".
const THINGS: &[&str] = &["piece", "item", "weapon", "предмет", "предмета", "оружие", "оружия"];

/// Words that add nothing to a heading, as in "cut resistance" or "вес, кг".
const PADDING: &[&str] = &[
    "resistance",
    "resist",
    "coverage",
    "cover",
    "damage",
    "kg",
    "сопротивление",
    "защита",
    "покрытие",
    "перекрытие",
    "урон",
    "кг",
];

impl Table {
    pub(super) fn columns(self) -> impl Iterator<Item = Column> {
        let own = |key, holds| Column { key, group: None, holds };
        let within = |group, holds| move |key| Column { key, group: Some(group), holds };
        let types = DamageType::ALL.iter().map(|kind| kind.key());
        let limbs = Limb::ALL.iter().map(|limb| limb.key());
        let mut columns = vec![own("name", Holds::Text)];
        match self {
            Self::Pieces => {
                columns.extend([
                    own("slot", Holds::Text),
                    own("worn", Holds::Switch),
                    own("weight", Holds::Number(Kind::Decimal, 0.0)),
                    own("inventory", Holds::Number(Kind::Whole, 0.0)),
                ]);
                columns.extend(types.map(within("resistance", Holds::Number(Kind::Fraction, 1.0))));
                columns.extend(limbs.map(within("coverage", Holds::Number(Kind::Fraction, 0.0))));
            }
            Self::Weapons => {
                columns.push(own("share", Holds::Number(Kind::Decimal, 1.0)));
                columns.extend(types.map(within("damage", Holds::Number(Kind::Decimal, 0.0))));
            }
        }
        columns.into_iter()
    }
}

/// The key that each heading of a row stands for, in either table.
pub(super) fn recognise(headings: &[String]) -> Vec<Option<&'static str>> {
    let key = |heading: &String| {
        let heading = plain(heading);
        spellings().find(|(_, spelling)| letters(spelling).eq(heading.chars())).map(|(key, _)| key)
    };
    let mut keys: Vec<_> = headings.iter().map(key).collect();
    if !keys.contains(&Some("name"))
        && let Some(at) =
            headings.iter().position(|heading| THINGS.contains(&&*heading.to_lowercase()))
    {
        keys[at] = Some("name");
    }
    keys
}

/// Whether `heading` is one slip of the fingers away from a heading of `key`.
pub(super) fn is_misspelt(heading: &str, key: &str) -> bool {
    /// Real words that a catalogue may well have, a letter away from ours.
    const INNOCENT: &[&str] = &["heat", "heal", "year", "wear", "gear", "fear", "height", "cat"];
    let heading = plain(heading);
    let is_near = |spelling: &str| {
        strsim::osa_distance(&heading, &letters(spelling).collect::<String>()) == 1
    };
    !INNOCENT.contains(&heading.as_str())
        && spellings().any(|(known, spelling)| known == key && is_near(spelling))
}

fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    HEADINGS.iter().flat_map(|&(key, others)| {
        std::iter::once(key).chain(others.iter().copied()).map(move |spelling| (key, spelling))
    })
}

fn letters(spelling: &str) -> impl Iterator<Item = char> {
    spelling.chars().filter(|&letter| letter != '_')
}

/// A heading in lower case, without spaces, punctuation, padding, or a unit in brackets.
fn plain(heading: &str) -> String {
    const LONGEST: usize = 80;
    let heading = heading.chars().take(LONGEST).collect::<String>().to_lowercase();
    let telling = |text: &str| -> String {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !PADDING.contains(word) && !THINGS.contains(word)).collect()
    };
    let (outside, inside) = heading.split_once(['(', '[']).unwrap_or((&heading, ""));
    Some(telling(outside)).filter(|words| !words.is_empty()).unwrap_or_else(|| telling(inside))
}
