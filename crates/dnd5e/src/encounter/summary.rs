//! An encounter's answer in a few sentences.

use oddsmith_core::Phrase;

use super::{
    rating::Difficulty,
    report::{Member, Outcome, Report},
};

/// A simulated chance as it may be shown: no number of fights makes one certain.
pub fn uncertain(chance: f64) -> f64 {
    chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON)
}

impl Report {
    /// The answer in one sentence, then what qualifies it.
    pub fn summary(&self) -> Vec<Phrase> {
        let Outcome { runs, interval, endless, .. } = self.simulated;
        let headline = match self.left_out() {
            [false, false] => self.headline(),
            [_, true] => {
                Phrase::new("encounter.headline.at_least").with("headline", self.headline())
            }
            [true, _] => {
                Phrase::new("encounter.headline.at_most").with("headline", self.headline())
            }
        };
        let mut lines = vec![headline];
        if endless > 0.0 && endless < 1.0 {
            lines.push(Phrase::new("encounter.endless").with("chance", endless));
        }
        if let Some(rating) = self.rating.filter(|_| self.day.is_empty()) {
            let line = match self.played() {
                Some(played) => {
                    Phrase::new("encounter.rating").with("played", <&str>::from(played))
                }
                None => Phrase::new("encounter.rating_alone"),
            };
            lines.push(
                line.with("xp", rating.xp).with("difficulty", <&str>::from(rating.difficulty)),
            );
        }
        let line = Phrase::new("encounter.simulation_says").with("runs", runs);
        lines.push(line.with("interval", interval.a.phrase()));
        lines.extend(self.notices.iter().cloned());
        lines.extend(self.not_counted());
        lines
    }

    /// How hard the fights were, unless something that matters was left out of them.
    pub fn played(&self) -> Option<Difficulty> {
        (self.left_out() == [false; 2]).then(|| self.simulated.difficulty())
    }

    /// Whether the party has traits that the fight leaves out, and whether its foes have.
    fn left_out(&self) -> [bool; 2] {
        let is_partial = |member: &Member| member.count > 0 && !member.not_counted.is_empty();
        let mut foes = self.members.b.iter().chain(self.day.iter().flat_map(|stage| &stage.b));
        [self.members.a.iter().any(is_partial), foes.any(is_partial)]
    }

    /// A line for each creature that has traits which the fight leaves out.
    fn not_counted(&self) -> Vec<Phrase> {
        let later = self.day.iter().flat_map(|stage| &stage.b);
        let mut lines = Vec::new();
        for member in self.members.a.iter().chain(&self.members.b).chain(later) {
            let line = Phrase::new("encounter.not_counted").with("name", member.name.clone());
            let line = line.with("traits", member.not_counted.clone());
            if member.count > 0 && !member.not_counted.is_empty() && !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    fn headline(&self) -> Phrase {
        let Outcome { win_a, any_dropped_a, any_dead_a, endless, .. } = self.simulated;
        let can_lie_dying = self.members.a.iter().any(|member| member.death_saves);
        let code = match (self.day.is_empty(), can_lie_dying) {
            _ if endless == 1.0 => return Phrase::new("encounter.headline.endless"),
            (true, true) => "encounter.headline.fight",
            (true, false) => "encounter.headline.fight_plain",
            (false, true) => "encounter.headline.day",
            (false, false) => "encounter.headline.day_plain",
        };
        Phrase::new(code)
            .with("wins", uncertain(win_a))
            .with("drops", uncertain(any_dropped_a))
            .with("dies", uncertain(any_dead_a))
    }
}
