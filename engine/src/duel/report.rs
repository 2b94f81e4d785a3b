//! The answer to a duel.

use serde::{Deserialize, Serialize};

use crate::{Interval, Phrase};

/// Who wins, how soon, and the working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// What each fighter does to the other.
    pub fighters: Pair<Figures>,
    /// The outcome by convolution.
    pub exact: Outcome,
    /// The outcome of the fights simulated so far, if any were.
    pub simulated: Option<Outcome>,
    /// Further questions, if the scenario asks for them and they are not too much work.
    pub insights: Option<Pair<Insights>>,
    /// One fight, roll by roll, if the scenario asks for it.
    pub replay: Option<Vec<Event>>,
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
    /// The scenario's attacks, in order.
    pub attacks: Vec<AttackFigures>,
    /// The scenario's legendary attacks, in order.
    pub legendary_attacks: Vec<AttackFigures>,
    /// The scenario's actions, in order.
    pub actions: Vec<ActionFigures>,
    /// Mean damage of the whole first turn, without legendary attacks.
    pub damage_per_turn: f64,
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
    /// How many simulated fights this rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    /// The 95% interval of each simulated chance to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Pair<Interval>>,
}

/// Answers to the questions that players ask next, for one fighter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// What each improvement adds to the chance to win, the largest first.
    pub helps: Vec<Help>,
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

impl Outcome {
    /// The outcome of each side's chance to win in each round, and the chance of no end.
    pub(super) fn new(wins: [Vec<f64>; 2], endless: f64) -> Self {
        let rounds_pmf: Vec<f64> = wins[0].iter().zip(&wins[1]).map(|(a, b)| a + b).collect();
        let [win_a, win_b] =
            [&wins[0], &wins[1]].map(|wins| wins.iter().fold(0.0, |sum, p| sum + p));
        let mut outcome = Self {
            win_a,
            win_b,
            endless,
            rounds_mean: None,
            rounds_pmf,
            rounds_by_winner: wins.into(),
            runs: None,
            interval: None,
        };
        outcome.rounds_mean = (endless == 0.0).then(|| outcome.rounds_if_it_ends());
        outcome
    }

    pub(super) fn rounds_if_it_ends(&self) -> f64 {
        let rounds = (1..).zip(&self.rounds_pmf).map(|(round, p)| f64::from(round) * p);
        rounds.sum::<f64>() / (self.win_a + self.win_b).max(f64::MIN_POSITIVE)
    }
}
