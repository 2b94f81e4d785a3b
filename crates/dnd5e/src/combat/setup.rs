//! Who fights, and on what terms.

use std::{array, ops::Range};

use oddsmith_core::{Phrase, Sort};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{lineup::Targeting, order::Order, profile::Profile};
use crate::{creature::Creature, rules::TableRules};

/// Some creatures that are alike.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub(crate) creature: Creature,
    pub(crate) count: usize,
    /// Text or a phrase.
    pub(crate) name: Value,
}

/// What being surprised costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[non_exhaustive]
pub enum SurpriseRule {
    /// The first turn, and reactions until that turn has passed.
    #[serde(rename = "2014")]
    #[strum(serialize = "2014")]
    LostTurn,
    /// Disadvantage on the roll for initiative.
    #[serde(rename = "2024")]
    #[strum(serialize = "2024")]
    Disadvantage,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) rules: TableRules,
    pub(crate) order: Order,
    pub(crate) max_rounds: u32,
    /// How each side picks its targets.
    pub(crate) targeting: [Targeting; 2],
    /// What each side's surprise costs it, if it is surprised.
    pub(crate) surprise: [Option<SurpriseRule>; 2],
    /// Whether the dying remain targets.
    pub(crate) strike_fallen: bool,
    /// How many more fights side 0 saves spell slots for, before a short rest and in the day.
    pub(crate) fights_before_rest: u32,
    pub(crate) fights_to_come: u32,
}

/// A fight before any die is rolled. A creature's id is its place in the list of side 0's
/// creatures and then side 1's.
pub(crate) struct Setup {
    pub(super) terms: Terms,
    pub(super) sides: [Side; 2],
}

pub(super) struct Side {
    /// One for each group.
    pub(super) profiles: Vec<Profile>,
    pub(super) ids: Range<usize>,
    /// The ids again, from the creature that does most damage.
    pub(super) by_threat: Vec<usize>,
    pub(super) legendary: Vec<usize>,
    pub(super) with_aura: Vec<usize>,
    /// About how much damage the whole side does in a round.
    pub(super) threat: f64,
}

impl Setup {
    pub(crate) fn new(groups: [&[Group]; 2], terms: Terms) -> Self {
        let sides = array::from_fn(|side| {
            let first = groups[..side].iter().copied().flatten().map(|group| group.count).sum();
            let profile =
                |(index, group)| Profile::new(group, side, index, groups[1 - side], terms.rules);
            Side::new(groups[side].iter().enumerate().map(profile).collect(), first)
        });
        Self { terms, sides }
    }

    pub(crate) fn duel(
        creatures: [&Creature; 2],
        order: Order,
        rules: TableRules,
        max_rounds: u32,
    ) -> Self {
        let [a, b] = [(0, "duel.fighter_a"), (1, "duel.fighter_b")].map(|(side, nameless)| {
            let mut creature = creatures[side].clone();
            creature.features.death_saves = false;
            let title = creature.title().unwrap_or(Phrase::new(nameless));
            let name = creature.name.clone().map_or(title.into(), Value::from);
            [Group { creature, count: 1, name }]
        });
        let terms = Terms {
            rules,
            order,
            max_rounds,
            targeting: [Targeting::First; 2],
            surprise: [None; 2],
            strike_fallen: false,
            fights_before_rest: 0,
            fights_to_come: 0,
        };
        Self::new([&a, &b], terms)
    }

    /// Each creature's profile, by id.
    pub(super) fn roster(&self) -> impl Iterator<Item = &Profile> {
        self.sides.iter().flat_map(|side| each_creature(&side.profiles))
    }

    /// About how many dice a round takes while everyone stands.
    pub(crate) fn work_per_round(&self) -> u64 {
        self.roster().map(Profile::work_per_round).sum()
    }

    /// What a replay calls a creature: its group's name, with a number if the group has several.
    pub(super) fn name(&self, id: usize) -> Value {
        let mut place = id;
        for profile in self.sides.iter().flat_map(|side| &side.profiles) {
            match (place.checked_sub(profile.count), profile.count) {
                (Some(later), _) => place = later,
                (None, 1) => return profile.name.clone(),
                (None, _) => {
                    let name = Phrase::new("combat.numbered").with("name", profile.name.clone());
                    return name.with("number", place + 1).into();
                }
            }
        }
        unreachable!("every id is a creature's")
    }
}

impl Side {
    fn new(profiles: Vec<Profile>, first: usize) -> Self {
        let roster: Vec<&Profile> = each_creature(&profiles).collect();
        let ids = first..first + roster.len();
        let of = |id: usize| roster[id - first];
        let mut by_threat: Vec<usize> = ids.clone().collect();
        by_threat.order_by(|&one, &other| of(other).threat.total_cmp(&of(one).threat));
        Self {
            by_threat,
            legendary: ids.clone().filter(|&id| of(id).is_legendary()).collect(),
            with_aura: ids.clone().filter(|&id| of(id).creature.features.aura > 0).collect(),
            threat: roster.iter().map(|profile| profile.threat).sum(),
            ids,
            profiles,
        }
    }
}

fn each_creature(profiles: &[Profile]) -> impl Iterator<Item = &Profile> {
    profiles.iter().flat_map(|profile| std::iter::repeat_n(profile, profile.count))
}
