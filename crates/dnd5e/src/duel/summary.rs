//! A duel's answer in a few sentences.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::report::{Method, Outcome, Report};

/// A fighter's name as a phrase's argument: its own, a character's title, or "Fighter A".
pub(super) fn called(name: Option<&str>, title: Option<Phrase>, side: usize) -> Value {
    let by_side = || Phrase::new(["duel.fighter_a", "duel.fighter_b"][side]);
    name.map_or_else(|| title.unwrap_or_else(by_side).into(), Value::from)
}

impl Report {
    /// Each fighter's damage a round, for where the table of those is not shown.
    pub fn damage_summary(&self) -> Vec<Phrase> {
        let line = |(side, fighter): (usize, &super::Figures)| {
            let is_steady = (fighter.damage_three_rounds - fighter.damage_sustained).abs() < 0.05;
            Phrase::new(if is_steady { "duel.damage_every_round" } else { "duel.damage_a_round" })
                .with("name", called(fighter.name.as_deref(), fighter.title.clone(), side))
                .with("opening", fighter.damage_three_rounds)
                .with("spent", fighter.damage_sustained)
        };
        [&self.fighters.a, &self.fighters.b].into_iter().enumerate().map(line).collect()
    }

    /// The answer in one sentence, then what qualifies it.
    pub fn summary(&self) -> Vec<Phrase> {
        let fighters = [&self.fighters.a, &self.fighters.b];
        let names = [0, 1]
            .map(|side| called(fighters[side].name.as_deref(), fighters[side].title.clone(), side));
        let mut first = headline(&self.exact, &names);
        let partial: Vec<_> =
            (0..2).filter(|&side| !fighters[side].not_counted.is_empty()).collect();
        if let Some(&side) = partial.first() {
            let code = if partial.len() == 1 {
                "duel.headline.partial"
            } else {
                "duel.headline.both_partial"
            };
            first = Phrase::new(code).with("headline", first).with("name", names[side].clone());
        }
        let mut lines = vec![first];
        if self.exact.unlisted > 0.0 {
            lines.push(Phrase::new("duel.deadlock"));
        }
        if let (Method::Simulated, Some(runs)) = (self.method, self.exact.runs) {
            lines.push(Phrase::new("duel.simulated_only").with("runs", runs));
        }
        // Any monster that the page fills in has an initiative bonus, so that notice can wait.
        let (minor, pressing): (Vec<_>, Vec<_>) = self
            .notices
            .iter()
            .cloned()
            .partition(|notice| notice.code == "duel.notice.initiative");
        lines.extend(pressing);
        for (fighter, name) in fighters.iter().zip(names.clone()) {
            if let Some(ac) = fighter.power_attack_up_to {
                let code =
                    if ac > 0 { "duel.power_attack.pays" } else { "duel.power_attack.never" };
                lines.push(Phrase::new(code).with("name", name.clone()).with("ac", ac));
            }
            if !fighter.not_counted.is_empty() {
                let line = Phrase::new("duel.not_counted").with("name", name);
                lines.push(line.with("traits", fighter.not_counted.clone()));
            }
        }
        if let Some(Outcome { runs: Some(runs), interval: Some(interval), .. }) = &self.simulated
            && self.exact.endless < 1.0
        {
            let side = usize::from(self.exact.win_b > self.exact.win_a);
            lines.push(
                Phrase::new("duel.simulation_says")
                    .with("runs", *runs)
                    .with("name", names[side].clone())
                    .with("interval", [interval.a, interval.b][side].phrase()),
            );
        }
        lines.extend(minor);
        lines
    }
}

fn headline(exact: &Outcome, names: &[Value; 2]) -> Phrase {
    /// Past this many rounds, the digits tell a reader nothing.
    const AGES: f64 = 1e9;
    /// A chance that stands for a win which is possible, but too rare to reckon.
    const NEVER: f64 = 1e-300;
    let side = usize::from(exact.win_b > exact.win_a);
    let code = match exact.endless {
        1.0 if exact.runs.is_some() => return Phrase::new("duel.headline.none_ended"),
        1.0 => return Phrase::new("duel.headline.endless"),
        _ if exact.win_a + exact.win_b < NEVER => {
            return Phrase::new("duel.headline.as_good_as_endless");
        }
        0.0 if exact.rounds_mean > Some(AGES) => "duel.headline.ages",
        0.0 if (exact.win_a - exact.win_b).abs() < 1e-12 => "duel.headline.even",
        0.0 => "duel.headline.wins",
        _ => "duel.headline.wins_or_endless",
    };
    // However many fights go one way, a simulation is never certain.
    let shown = |chance: f64| exact.runs.map_or(chance, |_| chance.min(1.0 - f64::EPSILON));
    Phrase::new(code)
        .with("name", names[side].clone())
        .with("chance", shown([exact.win_a, exact.win_b][side]))
        .with("rounds", exact.rounds_mean)
        .with("endless", exact.endless)
}
