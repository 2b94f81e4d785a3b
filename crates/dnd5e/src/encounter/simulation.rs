//! Counts what happens in many days, and turns the counts into the report's figures.

use oddsmith_core::{Interval, Tally};
use strum::EnumCount;

use super::{
    check::{MAX_ENCOUNTERS, Question},
    day::Day,
    rating::Rating,
    report::{Intervals, Member, Outcome, Sides, Stage, Watch},
};
use crate::combat::{Combatant, Ending, Fate, Group};

/// The tally's tables 0 and 1 count each side's wins by round.
const DAYS: usize = 2;
const PARTY: usize = 3;

fn stage_table(encounter: usize) -> usize {
    4 + 2 * encounter
}

fn foes_table(encounter: usize) -> usize {
    5 + 2 * encounter
}

/// That of the days of one cell of the range.
fn range_table(cell: usize) -> usize {
    stage_table(MAX_ENCOUNTERS) + cell
}

/// The bins of the day's table, and of each encounter's.
#[derive(Clone, Copy, EnumCount)]
enum Count {
    Played,
    Won,
    Lost,
    AnyDropped,
    AnyDead,
    HpLeft,
}

impl Count {
    fn of(watch: Watch) -> Self {
        match watch {
            Watch::Win => Self::Won,
            Watch::Defeat => Self::Lost,
            Watch::Drop => Self::AnyDropped,
            Watch::Death => Self::AnyDead,
        }
    }
}

/// The bins of one group in its side's table.
#[derive(Clone, Copy, EnumCount)]
enum Figure {
    Dropped,
    Dead,
    Dealt,
    Taken,
    HpLeft,
    SlotsLeft,
    UsesLeft,
}

type Counts = [u64; Count::COUNT];
type Figures = [u64; Figure::COUNT];

/// The sums of one batch of days.
pub(super) struct Totals {
    /// Whether each group of the party is one of characters.
    characters: Vec<bool>,
    /// Each side's wins, by round.
    wins: [Vec<u64>; 2],
    days: Counts,
    party: Vec<Figures>,
    /// Of each encounter, with its foes.
    stages: Vec<(Counts, Vec<Figures>)>,
}

impl Totals {
    pub(super) fn new(question: &Question) -> Self {
        let blank = |groups: &[Group]| vec![Figures::default(); groups.len()];
        let stages = question.encounters.iter().map(|it| (Counts::default(), blank(&it.foes)));
        Self {
            characters: question.characters(),
            wins: Default::default(),
            days: Counts::default(),
            party: blank(&question.party),
            stages: stages.collect(),
        }
    }

    /// Counts one of a day's encounters.
    #[inline]
    pub(super) fn count_stage(
        &mut self,
        encounter: usize,
        ending: Ending,
        party: impl Iterator<Item = Fate>,
        foes: impl Iterator<Item = Fate>,
    ) {
        let (counts, groups) = &mut self.stages[encounter];
        count_party(counts, party.filter(|it| self.characters[it.group]), ending, |member| {
            member.dropped
        });
        count_members(groups, foes);
    }

    /// Counts a whole day, by how it left the party.
    #[inline]
    pub(super) fn count_day(&mut self, ending: Ending, party: impl Iterator<Item = Fate> + Clone) {
        if let Some(winner) = ending.winner {
            let (wins, rounds) = (&mut self.wins[winner], ending.rounds as usize);
            wins.resize(wins.len().max(rounds), 0);
            wins[rounds - 1] += 1;
        }
        let characters = party.clone().filter(|it| self.characters[it.group]);
        count_party(&mut self.days, characters, ending, |member| member.dropped_today);
        count_members(&mut self.party, party);
    }

    /// How many days have been counted.
    pub(super) fn runs(&self) -> u64 {
        self.days[Count::Played as usize]
    }

    /// In how many of them it happened.
    pub(super) fn times(&self, watch: Watch) -> u64 {
        self.days[Count::of(watch) as usize]
    }

    pub(super) fn add_to_range(&self, cell: usize, tally: &mut Tally) {
        (0..).zip(self.days).for_each(|(bin, n)| tally.count(range_table(cell), bin, n));
    }

    pub(super) fn add_to(&self, tally: &mut Tally) {
        let mut add =
            |table, bins: &[u64]| (0..).zip(bins).for_each(|(bin, &n)| tally.count(table, bin, n));
        (0..2).for_each(|side| add(side, &self.wins[side]));
        add(DAYS, &self.days);
        add(PARTY, self.party.as_flattened());
        for (encounter, (counts, foes)) in self.stages.iter().enumerate() {
            add(stage_table(encounter), counts);
            add(foes_table(encounter), foes.as_flattened());
        }
    }
}

/// Plays the day so many times.
pub(super) fn play(day: &mut Day<()>, times: u64, totals: &mut Totals) {
    for _ in 0..times {
        let ending = day.play();
        for (encounter, (fight, ending)) in day.played().enumerate() {
            let [party, foes] = [0, 1].map(|side| fight.side(side).iter().map(Combatant::fate));
            totals.count_stage(encounter, ending, party, foes);
        }
        totals.count_day(ending, day.last().side(0).iter().map(Combatant::fate));
    }
}

#[inline]
fn count_party(
    counts: &mut Counts,
    party: impl Iterator<Item = Fate>,
    ending: Ending,
    has_dropped: impl Fn(&Fate) -> bool,
) {
    let (mut dropped, mut dead) = (false, false);
    party.for_each(|member| {
        dropped |= has_dropped(&member);
        dead |= member.dead;
        counts[Count::HpLeft as usize] += member.hp;
    });
    counts[Count::Played as usize] += 1;
    counts[Count::Won as usize] += u64::from(ending.winner == Some(0));
    counts[Count::Lost as usize] += u64::from(ending.winner == Some(1));
    counts[Count::AnyDropped as usize] += u64::from(dropped);
    counts[Count::AnyDead as usize] += u64::from(dead);
}

#[inline]
fn count_members(groups: &mut [Figures], side: impl Iterator<Item = Fate>) {
    side.for_each(|fate| {
        let figures = &mut groups[fate.group];
        figures[Figure::Dropped as usize] += u64::from(fate.dropped_today);
        figures[Figure::Dead as usize] += u64::from(fate.dead);
        figures[Figure::Dealt as usize] += fate.dealt;
        figures[Figure::Taken as usize] += fate.taken;
        figures[Figure::HpLeft as usize] += fate.hp;
        figures[Figure::SlotsLeft as usize] += fate.slots_left;
        figures[Figure::UsesLeft as usize] += fate.uses_left;
    });
}

fn share(count: u64, of: u64) -> f64 {
    count as f64 / of.max(1) as f64
}

/// The outcome of the days that `tally` has counted, if it has counted any.
pub(super) fn outcome(tally: &Tally) -> Option<Outcome> {
    let count = |count: Count| tally.bin(DAYS, count as usize);
    let runs = Some(count(Count::Played)).filter(|&runs| runs > 0)?;
    let [a, b] = [0, 1].map(|side| tally.table(side).iter().sum::<u64>());
    let rounds = 0..tally.table(0).len().max(tally.table(1).len());
    let ended = |round| tally.bin(0, round) + tally.bin(1, round);
    let all_rounds = rounds.clone().map(|round| (round as u64 + 1) * ended(round)).sum();
    let wins = |side| rounds.clone().map(|round| share(tally.bin(side, round), runs)).collect();
    let (dropped, dead) = (count(Count::AnyDropped), count(Count::AnyDead));
    Some(Outcome {
        win_a: share(a, runs),
        win_b: share(b, runs),
        endless: share(runs - a - b, runs),
        any_dropped_a: share(dropped, runs),
        any_dead_a: share(dead, runs),
        rounds_mean: (a + b == runs).then(|| share(all_rounds, runs)),
        rounds_pmf: rounds.clone().map(|round| share(ended(round), runs)).collect(),
        rounds_by_winner: Sides { a: wins(0), b: wins(1) },
        runs,
        interval: Intervals {
            a: Interval::wilson(a, runs),
            b: Interval::wilson(b, runs),
            any_dropped_a: Interval::wilson(dropped, runs),
            any_dead_a: Interval::wilson(dead, runs),
        },
    })
}

/// The days counted in a cell of the range, or in the scenario's own, and the chances of a win, a
/// drop and a death in them.
pub(super) fn chances(tally: &Tally, cell: Option<usize>) -> (u64, [f64; 3]) {
    let count = |count: Count| tally.bin(cell.map_or(DAYS, range_table), count as usize);
    let runs = count(Count::Played);
    (runs, [Count::Won, Count::AnyDropped, Count::AnyDead].map(|it| share(count(it), runs)))
}

pub(super) fn party(question: &Question, tally: &Tally) -> Vec<Member> {
    let mut party = members(&question.party, tally, PARTY, tally.bin(DAYS, Count::Played as usize));
    party
        .iter_mut()
        .zip(question.characters())
        .for_each(|(it, is_character)| it.ally = !is_character);
    party
}

pub(super) fn stages(question: &Question, tally: &Tally) -> Vec<Stage> {
    let characters =
        || question.party.iter().zip(question.characters()).filter_map(|(it, is)| is.then_some(it));
    let party_hp: u64 = characters().map(|g| g.count as u64 * g.creature.hp as u64).sum();
    let encounters = question.encounters.iter().enumerate();
    let stages = encounters.map(|(index, encounter)| {
        let count = |count: Count| tally.bin(stage_table(index), count as usize);
        let played = count(Count::Played);
        Stage {
            reached: share(played, tally.bin(DAYS, Count::Played as usize)),
            win_a: share(count(Count::Won), played),
            any_dropped_a: share(count(Count::AnyDropped), played),
            any_dead_a: share(count(Count::AnyDead), played),
            hp_left_a: share(count(Count::HpLeft), played * party_hp),
            rating: Rating::of(&question.party, &encounter.foes),
            b: members(&encounter.foes, tally, foes_table(index), played),
        }
    });
    stages.collect()
}

fn members(groups: &[Group], tally: &Tally, table: usize, played: u64) -> Vec<Member> {
    let members =
        groups.iter().enumerate().map(|(index, Group { creature, count, name, uses })| {
            let sum = |figure: Figure| tally.bin(table, index * Figure::COUNT + figure as usize);
            let mean = |figure| share(sum(figure), played * *count as u64);
            Member {
                name: name.clone(),
                count: *count,
                ally: false,
                level: creature.features.level,
                hp: creature.hp,
                ac: creature.ac,
                magical_weapon: creature
                    .attacks
                    .first()
                    .filter(|it| !it.cantrip)
                    .map(|it| it.magical),
                rank: creature.features.rank,
                cr: creature.features.cr,
                slots: creature.slots(),
                uses: *uses,
                death_saves: creature.features.death_saves,
                dropped: mean(Figure::Dropped),
                dead: mean(Figure::Dead),
                damage_dealt: mean(Figure::Dealt),
                damage_taken: mean(Figure::Taken),
                hp_left: mean(Figure::HpLeft),
                slots_left: mean(Figure::SlotsLeft),
                uses_left: mean(Figure::UsesLeft),
                not_counted: creature.not_counted.clone(),
            }
        });
    members.collect()
}
