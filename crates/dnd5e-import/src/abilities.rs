//! The six abilities, in their usual order.

pub(crate) const SHORT: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];
pub(crate) const LONG: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

pub(crate) const STR: usize = 0;
pub(crate) const DEX: usize = 1;
pub(crate) const CON: usize = 2;
pub(crate) const WIS: usize = 4;
pub(crate) const CHA: usize = 5;

/// By its short or long name, in any case.
pub(crate) fn index(name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    (0..6).find(|&at| name == SHORT[at] || name == LONG[at])
}

pub(crate) fn modifier(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

/// The proficiency bonus of a level or a challenge rating.
pub(crate) fn proficiency(level: i64) -> i64 {
    2 + (level.max(1) - 1) / 4
}

/// All six, if each is there.
pub(crate) fn six(of: impl Fn(usize) -> Option<i64>) -> Option<[i64; 6]> {
    (0..6).map(of).collect::<Option<Vec<_>>>()?.try_into().ok()
}
