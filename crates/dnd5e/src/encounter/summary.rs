//! An encounter's answer in a few sentences.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::{
    range::Variant,
    rating::{Difficulty, Rating},
    report::{Member, Outcome, Report, Watch},
    suggest::{Search, Suggestion, WANTED},
};

/// A simulated chance as it may be shown: no number of fights makes one certain.
pub fn uncertain(chance: f64) -> f64 {
    chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON)
}

/// A chance that rests on few fights, in whole percents.
pub fn rough(chance: f64) -> Phrase {
    let code = match chance {
        ..0.01 => "encounter.rough.low",
        0.99.. => "encounter.rough.high",
        _ => "encounter.rough",
    };
    Phrase::new(code).with("percent", 100.0 * chance)
}

/// Each kind by its name, with its count if there are several.
fn group<'a>(kinds: impl Iterator<Item = (&'a Value, i64)>) -> Vec<Phrase> {
    let kind = |(name, count): (&Value, i64)| {
        let code = if count == 1 { "encounter.name" } else { "encounter.several" };
        Phrase::new(code).with("name", name.clone()).with("count", count)
    };
    kinds.map(kind).collect()
}

impl Rating {
    /// Gives a line the arguments `xp`, `difficulty` and `of_2014`.
    pub fn fill(&self, line: Phrase) -> Phrase {
        (line.with("xp", self.xp).with("difficulty", <&str>::from(self.difficulty)))
            .with("of_2014", <&str>::from(self.of_2014.difficulty))
    }
}

impl Suggestion {
    /// Its foes in words.
    pub fn foes(&self) -> Vec<Phrase> {
        group(self.names.iter().zip(self.b.iter().map(|foe| foe.count.unwrap_or(1))))
    }

    fn line(&self, watch: Watch) -> Phrase {
        let line = match self.rating {
            Some(rating) => rating.fill(Phrase::new("encounter.suggestion.rated")),
            None => Phrase::new("encounter.suggestion"),
        };
        line.with("foes", self.foes())
            .with("risk", <&str>::from(watch))
            .with("chance", rough(self.figure))
    }
}

impl Search {
    /// What to say if it has ended with fewer suggestions than usual.
    pub fn shortfall(&self, found: usize) -> Option<Phrase> {
        let line = match &self.nearest {
            Some(nearest) => Phrase::new("encounter.suggestion.none")
                .with("foes", nearest.foes())
                .with("chance", rough(nearest.figure)),
            None if self.done && found < WANTED => Phrase::new("encounter.suggestion.few"),
            None => return None,
        };
        Some(line.with("risk", <&str>::from(self.watch)).with("target", self.target))
    }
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
        let mut lines = vec![match &self.search {
            Some(search) if search.gives_foes => {
                let foes = group(self.members.b.iter().map(|foe| (&foe.name, foe.count as i64)));
                Phrase::new("encounter.headline.against")
                    .with("foes", foes)
                    .with("headline", headline)
            }
            _ => headline,
        }];
        lines.extend(self.range_line());
        lines.extend(self.allies_line());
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
            lines.push(rating.fill(line));
        }
        lines.extend(self.unrated_line());
        if let Some(search) = &self.search {
            lines.extend(
                self.suggestions
                    .iter()
                    .zip(1..)
                    .map(|(it, number)| it.line(search.watch).with("number", number)),
            );
            lines.extend(search.shortfall(self.suggestions.len()));
        }
        let line = Phrase::new("encounter.simulation_says").with("runs", runs);
        lines.push(line.with("interval", interval.a.phrase()));
        lines.extend(self.notices.iter().cloned());
        lines.extend(self.not_counted());
        lines
    }

    /// The risk at both ends of the range.
    pub fn range_line(&self) -> Option<Phrase> {
        let (mildest, harshest) = (self.range.first()?, self.range.last()?);
        let risks = |of: fn(&Variant) -> f64| [mildest, harshest].map(of);
        // The gravest risk that there is to speak of.
        let (watch, [low, high]) = match risks(|it| it.any_dead_a) {
            deaths if self.can_lie_dying() && deaths[1] >= 0.05 => (Watch::Death, deaths),
            _ => (Watch::Drop, risks(|it| it.any_dropped_a)),
        };
        let line = Phrase::new("encounter.range_line").with("risk", <&str>::from(watch));
        Some(line.with("low", rough(low)).with("high", rough(high)).with("spent", harshest.spent))
    }

    fn allies_line(&self) -> Option<Phrase> {
        let allies = self.members.a.iter().filter(|member| member.ally && member.count > 0);
        let risk = |ally: &Member| {
            Phrase::new("encounter.ally_drops")
                .with("name", ally.name.clone())
                .with("chance", uncertain(ally.dropped))
        };
        let risks: Vec<_> = allies.map(risk).collect();
        (!risks.is_empty()).then(|| Phrase::new("encounter.allies_line").with("risks", risks))
    }

    /// Who keeps a party of characters from having an official rating.
    fn unrated_line(&self) -> Option<Phrase> {
        let present = |member: &&Member| member.count > 0 && !member.ally;
        let mut party = self.members.a.iter().filter(present);
        party.clone().find(|member| member.level.is_some())?;
        let (code, who) = match party.find(|member| member.level.is_none()) {
            Some(member) => ("encounter.no_level", member),
            None => (
                "encounter.no_cr",
                self.members.b.iter().filter(present).find(|foe| foe.cr.is_none())?,
            ),
        };
        Some(Phrase::new(code).with("name", who.name.clone()))
    }

    fn can_lie_dying(&self) -> bool {
        self.members.a.iter().any(|member| member.death_saves && !member.ally)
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

        let code = match (self.day.is_empty(), self.can_lie_dying()) {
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
