//! The official rating of an encounter, by the experience-point budgets of SRD 5.2.

use std::array;

use serde::{Deserialize, Serialize};

use crate::combat::Group;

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

/// What the rules make of an encounter, without playing it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The foes' experience points.
    pub xp: u32,
    /// The party's budgets.
    pub budgets: Budgets,
    /// The least budget that covers the foes.
    pub difficulty: Difficulty,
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
    /// The rating, if every foe has a challenge rating and every member of the party a level.
    pub(super) fn of(party: &[Group], foes: &[Group]) -> Option<Self> {
        let xp = total(foes, |foe| Some(foe.creature.features.cr?.xp()))?;
        let [low, moderate, high] = array::from_fn(|column| {
            total(party, |member| {
                Some(BUDGETS[usize::from(member.creature.features.level?) - 1][column])
            })
        });
        let budgets = Budgets { low: low?, moderate: moderate?, high: high? };
        let difficulty = match xp {
            _ if xp <= budgets.low => Difficulty::Low,
            _ if xp <= budgets.moderate => Difficulty::Moderate,
            _ if xp <= budgets.high => Difficulty::High,
            _ => Difficulty::AboveHigh,
        };
        Some(Self { xp, budgets, difficulty })
    }
}

fn total(groups: &[Group], of_one: impl Fn(&Group) -> Option<u32>) -> Option<u32> {
    let present = groups.iter().filter(|group| group.count > 0);
    present.map(|group| Some(group.count as u32 * of_one(group)?)).sum()
}
