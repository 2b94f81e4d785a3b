//! The official ratings of an encounter: by the budgets of SRD 5.2, and by the thresholds and
//! multipliers of 2014's Basic Rules. Allies who are not characters count in neither.

use std::{array, iter::repeat_n};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{combat::Group, creature::Features};

/// A character's low, moderate and high budget, by level.
const BUDGETS: [[u32; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];

/// A character's easy, medium, hard and deadly threshold in 2014, by level.
const THRESHOLDS: [[u32; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1_100],
    [300, 600, 900, 1_400],
    [350, 750, 1_100, 1_700],
    [450, 900, 1_400, 2_100],
    [550, 1_100, 1_600, 2_400],
    [600, 1_200, 1_900, 2_800],
    [800, 1_600, 2_400, 3_600],
    [1_000, 2_000, 3_000, 4_500],
    [1_100, 2_200, 3_400, 5_100],
    [1_250, 2_500, 3_800, 5_700],
    [1_400, 2_800, 4_300, 6_400],
    [1_600, 3_200, 4_800, 7_200],
    [2_000, 3_900, 5_900, 8_800],
    [2_100, 4_200, 6_300, 9_500],
    [2_400, 4_900, 7_300, 10_900],
    [2_800, 5_700, 8_500, 12_700],
];

/// The multipliers of 2014, and the numbers of foes from which the second to the seventh hold.
const MULTIPLIERS: [f64; 8] = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0];
const FOES_FROM: [u32; 6] = [1, 2, 3, 7, 11, 15];

/// What the rules make of an encounter, without playing it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The foes' experience points.
    pub xp: u32,
    /// The party's budgets.
    pub budgets: Budgets,
    /// The least budget that covers the foes.
    pub difficulty: Difficulty,
    /// The same by the rules of 2014.
    pub of_2014: Rating2014,
}

/// What the rules of 2014 make of an encounter.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating2014 {
    /// For the number of foes, and the size of the party.
    pub multiplier: f64,
    /// The foes' experience points times that.
    pub adjusted_xp: u32,
    /// The party's easy, medium, hard and deadly thresholds.
    pub thresholds: [u32; 4],
    /// The highest threshold that it reaches.
    pub difficulty: Difficulty2014,
}

/// How hard an encounter is, in the words of 2014. One below the easy threshold is trivial.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the rules' own names")]
pub enum Difficulty2014 {
    Trivial,
    Easy,
    Medium,
    Hard,
    Deadly,
}

/// The most experience points that an encounter of each difficulty may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the rules' own names")]
pub struct Budgets {
    pub low: u32,
    pub moderate: u32,
    pub high: u32,
}

/// How hard an encounter is, in the rules' words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the rules' own names")]
pub enum Difficulty {
    Low,
    Moderate,
    High,
    AboveHigh,
}

impl Rating {
    /// The rating, if every foe has a challenge rating and every character a level.
    pub(super) fn of(party: &[Group], foes: &[Group]) -> Option<Self> {
        let foes = each(foes).map(|foe| Some(foe.cr?.xp())).collect::<Option<Vec<_>>>()?;
        let characters = each(party).filter(|member| !member.is_ally);
        let rows =
            characters.map(|it| Some(usize::from(it.level?) - 1)).collect::<Option<Vec<_>>>();
        let (rows, xp) = (rows.filter(|rows| !rows.is_empty())?, foes.iter().sum());
        let [low, moderate, high] = sum(&BUDGETS, &rows);
        let difficulty = match xp {
            _ if xp <= low => Difficulty::Low,
            _ if xp <= moderate => Difficulty::Moderate,
            _ if xp <= high => Difficulty::High,
            _ => Difficulty::AboveHigh,
        };
        let of_2014 = Rating2014::new(xp, foes.len() as u32, &rows);
        Some(Self { xp, budgets: Budgets { low, moderate, high }, difficulty, of_2014 })
    }
}

impl Rating2014 {
    fn new(xp: u32, foes: u32, rows: &[usize]) -> Self {
        let step = FOES_FROM.partition_point(|&least| least <= foes.max(1));
        let multiplier = MULTIPLIERS[match rows.len() {
            ..3 => step + 1,
            3..6 => step,
            6.. => step - 1,
        }];
        let (adjusted_xp, thresholds) =
            ((f64::from(xp) * multiplier) as u32, sum(&THRESHOLDS, rows));
        let reached = thresholds.partition_point(|&threshold| threshold <= adjusted_xp);
        Self { multiplier, adjusted_xp, thresholds, difficulty: Difficulty2014::VARIANTS[reached] }
    }
}

/// The moderate budget of a character of this level.
pub(super) fn moderate_budget(level: u8) -> u32 {
    BUDGETS[usize::from(level) - 1][1]
}

fn each(groups: &[Group]) -> impl Iterator<Item = &Features> {
    groups.iter().flat_map(|group| repeat_n(&group.creature.features, group.count))
}

fn sum<const N: usize>(table: &[[u32; N]], rows: &[usize]) -> [u32; N] {
    array::from_fn(|column| rows.iter().map(|&row| table[row][column]).sum())
}
