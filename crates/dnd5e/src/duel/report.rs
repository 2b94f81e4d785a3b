//! The answer to a duel.

use oddsmith_core::{Interval, Phrase};
use serde::{Deserialize, Serialize};

/// The most rounds that a report lists.
pub(super) const MAX_ROUNDS: usize = 100_000;

/// Who wins, how soon, and the working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// What each fighter does to the other.
    pub fighters: Pair<Figures>,
    /// The chance that `a` takes the first turn.
    #[serde(default)]
    pub a_first: f64,
    /// How `exact` was found.
    #[serde(default)]
    pub method: Method,
    /// The outcome that the answer rests on: by convolution, unless `method` says that the fight
    /// could only be simulated. Then it is a copy of `simulated`, with its `runs` and `interval`.
    pub exact: Outcome,
    /// The outcome of the fights simulated so far, if any were.
    pub simulated: Option<Outcome>,
    /// Further questions, if the scenario asks for them and they are not too much work.
    pub insights: Option<Pair<Insights>>,
    /// One fight, roll by roll, if the scenario asks for it.
    pub replay: Option<Vec<Event>>,
    /// What a reader should know about how the scenario was taken.
    #[serde(default)]
    pub notices: Vec<Phrase>,
}

/// How the outcome of a duel was found.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// By convolution.
    #[default]
    Exact,
    /// By rolling dice, as the exact method cannot hold the fight's rules or its size.
    Simulated,
}

/// Something of each fighter's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair<T> {
    /// Fighter `a`'s.
    pub a: T,
    /// Fighter `b`'s.
    pub b: T,
}

impl<T> From<[T; 2]> for Pair<T> {
    fn from([a, b]: [T; 2]) -> Self {
        Self { a, b }
    }
}

/// What one fighter does to this foe.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The fighter's name, if it has one.
    pub name: Option<String>,
    /// A ready character's class and level, in words.
    #[serde(default)]
    pub title: Option<Phrase>,
    /// Its hit points.
    #[serde(default)]
    pub hp: i32,
    /// Its armour class.
    #[serde(default)]
    pub ac: i32,
    /// The scenario's attacks, in order.
    pub attacks: Vec<AttackFigures>,
    /// The scenario's legendary attacks, in order.
    pub legendary_attacks: Vec<AttackFigures>,
    /// The scenario's actions, in order.
    pub actions: Vec<ActionFigures>,
    /// Mean damage of the whole first turn, without legendary attacks.
    pub damage_per_turn: f64,
    /// The same, as the mean of the first three turns.
    #[serde(default)]
    pub damage_three_rounds: f64,
    /// The same, with no use, slot or recharging action left to spend.
    #[serde(default)]
    pub damage_sustained: f64,
    /// If an attack takes −5 to hit for +10 damage, the armour class up to which that raises the
    /// sustained damage: 0 if it never does, and at most 30.
    #[serde(default)]
    pub power_attack_up_to: Option<i32>,
    /// Traits that the figures leave out.
    pub not_counted: Vec<String>,
}

/// One attack against this foe, without `first_hit` and riders.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttackFigures {
    /// The attack's name, if it has one.
    pub name: Option<String>,
    /// How many times a turn it is made.
    pub count: u32,
    /// The flat bonus to its roll.
    pub to_hit: i32,
    /// The lowest natural roll that hits, before `to_hit_dice`.
    pub needs: i32,
    /// The chance of an ordinary hit.
    pub hit: f64,
    /// The chance of a critical hit.
    pub crit: f64,
    /// The chance of a miss.
    pub miss: f64,
    /// The mean of the damage dice alone, before resistances.
    pub dice_mean: f64,
    /// Mean damage of an ordinary hit.
    pub damage_on_hit: f64,
    /// Mean damage of a critical hit.
    pub damage_on_crit: f64,
    /// Mean damage of a miss.
    pub damage_on_miss: f64,
    /// Mean damage over all three.
    pub damage_per_attack: f64,
}

/// One action against this foe, once its Legendary Resistance is spent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActionFigures {
    /// The action's name, if it has one.
    pub name: Option<String>,
    /// The chance that the foe fails its saving throw.
    pub fail: f64,
    /// Mean damage over failures and successes.
    pub damage_per_use: f64,
}

/// How the fight ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The chance that `a` wins.
    pub win_a: f64,
    /// The chance that `b` wins.
    pub win_b: f64,
    /// The chance that a time comes when neither can ever drop the other.
    pub endless: f64,
    /// The mean number of rounds; `None` if the fight can be endless.
    pub rounds_mean: Option<f64>,
    /// The chance that the fight ends in each round, from the first.
    pub rounds_pmf: Vec<f64>,
    /// The same, split by winner.
    pub rounds_by_winner: Pair<Vec<f64>>,
    /// The chance that the fight ends later than `rounds_pmf` lists. It is 0 unless regeneration
    /// draws the fight out until only a long run of luck ends it.
    pub unlisted: f64,
    /// How many simulated fights this rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    /// The 95% interval of each simulated chance to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Pair<Interval>>,
}

/// Answers to the questions that players ask next, for one fighter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Insights {
    /// Mean damage of the first turn if the foe had each armour class, as `[ac, damage]`.
    pub damage_by_ac: Vec<(i32, f64)>,
    /// The chance of each amount of damage in the first turn, from 0. Amounts past 2,000 count
    /// as 2,000.
    pub turn_damage_pmf: Vec<f64>,
    /// Given that this fighter wins, the chance of each number of hit points left, from 0.
    pub hp_left_pmf: Vec<f64>,
    /// Its mean, if the fighter can win.
    pub hp_left_mean: Option<f64>,
    /// What each improvement adds to the chance to win, the largest first. One that would make
    /// the fight too long to solve is left out.
    pub helps: Vec<Help>,
}

impl Insights {
    /// Puts an improvement in its place among the `helps`.
    pub(super) fn rank(&mut self, change: &str, gain: f64) {
        let rank = self.helps.partition_point(|help| help.gain >= gain);
        self.helps.insert(rank, Help { change: change.to_owned(), gain });
    }
}

/// One improvement, and what it is worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Help {
    /// `to_hit`, `ac`, `damage`, `hp`, `advantage` or `first`.
    pub change: String,
    /// The change in the chance to win.
    pub gain: f64,
}

/// One line of a replay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The round, from 1.
    pub round: u32,
    /// What happened.
    pub text: Phrase,
    /// Each fighter's hit points afterwards.
    pub hp: Pair<i32>,
}

/// The fights that end after the rounds that are listed.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    pub(super) wins: [f64; 2],
    /// How many more rounds they take on average.
    pub(super) rounds: f64,
}

impl Outcome {
    /// The outcome of each side's chance to win in each round and later, and the chance of no end.
    pub(super) fn new(mut wins: [Vec<f64>; 2], tail: Tail, endless: f64) -> Self {
        // Rounding can carry a sum of chances a little past 1.
        wins.iter_mut().flatten().for_each(|chance| *chance = chance.min(1.0));
        let rounds_pmf: Vec<f64> =
            wins[0].iter().zip(&wins[1]).map(|(a, b)| (a + b).min(1.0)).collect();
        let [win_a, win_b] =
            [0, 1].map(|side| wins[side].iter().fold(tail.wins[side], |sum, p| sum + p));
        let unlisted = (tail.wins[0] + tail.wins[1]).min(1.0);
        let later = unlisted * (rounds_pmf.len() as f64 + tail.rounds);
        let rounds =
            (1..).zip(&rounds_pmf).fold(later, |sum, (round, p)| sum + f64::from(round) * p);
        Self {
            win_a,
            win_b,
            endless,
            rounds_mean: (endless == 0.0).then(|| rounds / (win_a + win_b).max(f64::MIN_POSITIVE)),
            rounds_pmf,
            rounds_by_winner: wins.into(),
            unlisted,
            runs: None,
            interval: None,
        }
    }
}
