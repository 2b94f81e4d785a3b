//! Who fights, and on what terms.

use std::{array, iter::repeat_n, ops::Range};

use oddsmith_core::{Phrase, Sort, field::Field};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{compile::Kit, lineup::Targeting, order::Order, power::Power, profile::Profile};
use crate::{
    creature::{Creature, Features},
    fighter::Rank,
    rules::TableRules,
};

/// Some creatures that are alike.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub(crate) creature: Creature,
    pub(crate) count: usize,
    /// Text or a phrase.
    pub(crate) name: Value,
    /// Its uses of all that runs out, other than slots.
    pub(crate) uses: u32,
}

/// Whether fliers have room to stay out of reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Ceiling {
    /// A flier stays above melee's reach while that serves it better.
    Open,
    /// It cannot.
    Low,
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
    /// The opening gap between the sides, in feet.
    pub(crate) distance: i32,
    pub(crate) ceiling: Ceiling,
    /// Whether each side begins with nothing left that runs out or recharges.
    pub(crate) exhausted: [bool; 2],
    /// The percentage of its hit points, slots and uses that side 0 has lost before it begins.
    pub(crate) spent: u8,
    /// Whether side 1 uses what runs out as it comes, rather than where it pays.
    pub(crate) is_careless: bool,
    /// Whether side 0 wins by standing to the end of the last round.
    pub(crate) holds_out: bool,
    /// Side 1 flees once this percentage of it has dropped.
    pub(crate) flee_at: Option<u8>,
    /// How many more fights side 0 saves spell slots for, before a short rest and in the day.
    pub(crate) fights_before_rest: u32,
    pub(crate) fights_to_come: u32,
}

impl Terms {
    /// A fight to the last, toe to toe, between sides that are rested.
    pub(crate) fn new(rules: TableRules, order: Order, max_rounds: u32) -> Self {
        Self {
            rules,
            order,
            max_rounds,
            targeting: [Targeting::First; 2],
            surprise: [None; 2],
            strike_fallen: false,
            distance: 0,
            ceiling: Ceiling::Low,
            exhausted: [false; 2],
            spent: 0,
            is_careless: false,
            holds_out: false,
            flee_at: None,
            fights_before_rest: 0,
            fights_to_come: 0,
        }
    }

    /// What a creature of this side begins with, if it has `hp` when whole.
    pub(crate) fn starting_hp(&self, side: usize, hp: i32) -> i32 {
        if side == 0 { (hp - self.share_spent(hp)).max(1) } else { hp }
    }

    /// How much of `whole` is spent, to the nearest.
    pub(super) fn share_spent(&self, whole: i32) -> i32 {
        (whole * i32::from(self.spent) + 50) / 100
    }
}

/// The most creatures that may join a side during a fight.
const MAX_RESERVES: usize = 200;

/// A fight before any die is rolled. Ids go to side 0's creatures, then to side 1's, and then to
/// those who may join: summons and the halves of what splits.
pub(crate) struct Setup {
    pub(super) terms: Terms,
    /// The groups', then those of forms and summons.
    pub(super) profiles: Vec<Profile>,
    /// Each creature's profile, by id.
    pub(super) roster: Vec<usize>,
    pub(super) sides: [Side; 2],
    /// By id: of two creatures that are otherwise alike as targets, the lower is attacked.
    pub(super) precedence: Vec<u16>,
    /// Whether anyone may be out of reach in the air.
    pub(super) has_fliers: bool,
    /// The foes who arrive after the first round, and those whose fall wins the fight.
    pub(super) latecomers: Vec<usize>,
    pub(super) objectives: Vec<usize>,
    /// The cause of an event that no ability has brought about.
    pub(super) nothing: Power,
}

pub(super) struct Side {
    /// Those who are there from the start.
    pub(super) listed: Range<usize>,
    /// All, from the most dangerous. Their order in the scenario only parts those who are alike.
    pub(super) ids: Vec<usize>,
}

impl Setup {
    pub(crate) fn new(groups: [&[Group]; 2], terms: Terms) -> Self {
        let (profiles, roster) = cast(groups, terms.rules);
        let counts = groups.map(|side| side.iter().map(|group| group.count).sum::<usize>());
        let sides = array::from_fn(|side| Side {
            listed: side * counts[0]..counts[0] + side * counts[1],
            ids: (0..roster.len()).filter(|&id| profiles[roster[id]].side == side).collect(),
        });
        let precedence = (0..roster.len() as u16).collect();
        let has_fliers = terms.ceiling == Ceiling::Open
            && profiles.iter().any(|it| it.creature.features.fly > 0);
        let foes = |wanted: fn(&Features) -> bool| {
            let ids = counts[0]..counts[0] + counts[1];
            ids.filter(|&id| wanted(&profiles[roster[id]].creature.features)).collect()
        };
        let mut setup = Self {
            latecomers: foes(|foe| foe.arrives > 1),
            objectives: foes(|foe| foe.is_objective),
            terms,
            has_fliers,
            profiles,
            roster,
            sides,
            precedence,
            nothing: Power { name: Phrase::new("combat.aftermath").into(), ..Power::default() },
        };
        let threats: Vec<_> = setup.profiles.iter().map(|profile| setup.threat(profile)).collect();
        setup
            .profiles
            .iter_mut()
            .zip(threats)
            .for_each(|(profile, threat)| profile.threat = threat);
        let rank = |profile: &Profile| {
            let Creature { hp, ac, initiative, saves, .. } = profile.creature;
            let figures = (hp, ac, initiative, saves, profile.creature.features.rank as u8);
            (-(profile.threat.damage * 1e6).round() as i64, figures, profile.own.powers.len())
        };
        let ranks: Vec<_> = setup.profiles.iter().map(rank).collect();
        for (index, side) in setup.sides.iter_mut().enumerate() {
            side.ids
                .order_by(|&one, &other| ranks[setup.roster[one]].cmp(&ranks[setup.roster[other]]));
            if terms.targeting[1 - index] != Targeting::First {
                (0..).zip(&side.ids).for_each(|(place, &id)| setup.precedence[id] = place);
            }
        }
        setup
    }

    pub(crate) fn duel(
        fighters: [(&Creature, Value); 2],
        order: Order,
        rules: TableRules,
        max_rounds: u32,
        exhausted: [bool; 2],
    ) -> Self {
        let [a, b] = fighters.map(|(creature, name)| {
            let mut creature = creature.clone();
            (creature.features.death_saves, creature.features.arrives) = (false, 1);
            [Group { creature, count: 1, name, uses: 0 }]
        });
        Self::new([&a, &b], Terms { exhausted, ..Terms::new(rules, order, max_rounds) })
    }

    /// Each creature's profile, by id.
    pub(super) fn creatures(&self) -> impl Iterator<Item = &Profile> {
        self.roster.iter().map(|&profile| &self.profiles[profile])
    }

    /// Where a creature with so many hit points stands among its foes' targets: the least is next.
    #[inline]
    pub(crate) fn place(&self, id: usize, side: usize, hp: i32) -> (i32, u16) {
        let profile = || &self.profiles[self.roster[id]];
        let first = match self.terms.targeting[1 - side] {
            Targeting::First | Targeting::Random => 0,
            Targeting::Weakest => hp,
            Targeting::Front => (profile().creature.features.rank == Rank::Back).into(),
            // The fallen are finished off, whoever they are.
            Targeting::Casters if hp == 0 || profile().is_support => hp,
            Targeting::Casters => hp + (1 << 24),
        };
        (first, self.precedence[id])
    }

    /// About how many dice a round takes while everyone stands.
    pub(crate) fn work_per_round(&self) -> u64 {
        self.creatures().map(Profile::work_per_round).sum()
    }

    /// What a replay calls a creature: its name, with a number if another has that name too.
    pub(super) fn name(&self, id: usize) -> Value {
        let own = &self.profiles[self.roster[id]];
        let namesakes = || self.creatures().enumerate().filter(|(_, other)| other.name == own.name);
        let is_alone =
            namesakes().filter(|&(other, _)| other < self.sides[1].listed.end).count() == 1;
        let number = namesakes().take_while(|&(other, _)| other < id).count() + 1;
        if number == 1 && (is_alone || namesakes().count() == 1) {
            return own.name.clone();
        }
        Phrase::new("combat.numbered").with("name", own.name.clone()).with("number", number).into()
    }
}

/// Every profile, and each creature's.
fn cast(groups: [&[Group]; 2], rules: TableRules) -> (Vec<Profile>, Vec<usize>) {
    let kit = |creature: &Creature, side: usize, first_other| {
        let regenerates = groups[1 - side].iter().any(|foe| foe.creature.regeneration > 0);
        Kit::new(&Field::root(), creature, rules, regenerates, first_other)
            .expect("the creature was checked")
    };
    let first_other = groups[0].len() + groups[1].len();
    let (mut profiles, mut roster) = (Vec::new(), Vec::new());
    let (mut others, mut reserves) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (side, groups) in groups.into_iter().enumerate() {
        for (group, Group { creature, count, name, .. }) in groups.iter().enumerate() {
            let (index, mut own) =
                (profiles.len(), kit(creature, side, Some(first_other + others.len())));
            roster.extend(repeat_n(index, *count));
            reserves[side].extend(repeat_n(index, count * own.copies));
            for (other, most) in own.others.drain(..) {
                let index = first_other + others.len();
                reserves[side].extend(repeat_n(index, count * most));
                let name = other
                    .name
                    .clone()
                    .map_or_else(|| Phrase::new("combat.summoned").into(), Value::from);
                let kit = kit(&other, side, None);
                others.push(Profile::new(other, name, [index, side, group], kit));
            }
            profiles.push(Profile::new(creature.clone(), name.clone(), [index, side, group], own));
        }
    }
    profiles.extend(others);
    roster.extend(reserves.into_iter().flat_map(|side| side.into_iter().take(MAX_RESERVES)));
    (profiles, roster)
}
