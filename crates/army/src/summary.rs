//! A battle's answer in a few sentences.

use oddsmith_core::Phrase;

use crate::{
    ArmyOutcome, Battle, Chance, Cheapest, Report, Rolls, Simulated, StackOutcome, Winner,
    battlefield::ATTACKERS, figures::CUSTOM,
};

impl Report {
    /// The answer in one sentence, then what qualifies it.
    pub fn summary(&self) -> Vec<Phrase> {
        let extremes = Phrase::new("army.extremes")
            .with("worst", self.worst.clause())
            .with("best", self.best.clause());
        let mut lines = match &self.simulated {
            Some(simulated) => vec![
                simulated.headline(self.battle.sent()[ATTACKERS]),
                simulated.win.sentence("army.interval").with("extremes", extremes),
            ],
            None => vec![self.battle.headline(), extremes],
        };
        lines.push(Phrase::new("army.not_counted").with("things", self.not_counted.clone()));
        if let Some(cheapest) = &self.cheapest {
            let own = self.battle.attackers.first().map_or(&[][..], |army| &army.stacks);
            lines.extend(cheapest.summary(own));
        }
        lines
    }
}

impl Battle {
    /// How many units the attackers and the defenders bring.
    fn sent(&self) -> [u64; 2] {
        self.total(|stack| stack.count)
    }

    /// How many units the attackers and the defenders lose for good.
    pub fn dead(&self) -> [u64; 2] {
        self.total(|stack| stack.count - stack.survivors)
    }

    fn total(&self, figure: fn(&StackOutcome) -> u32) -> [u64; 2] {
        [&self.attackers, &self.defenders].map(|armies| {
            let stacks = armies.iter().flat_map(|army: &ArmyOutcome| &army.stacks);
            stacks.map(|stack| u64::from(figure(stack))).sum()
        })
    }

    fn clause(&self) -> Phrase {
        let code = match self.winner {
            Winner::Attacker => "army.extremes.wins",
            Winner::Defender => "army.extremes.fails",
        };
        Phrase::new(code).with("dead", self.dead()[ATTACKERS])
    }

    fn headline(&self) -> Phrase {
        let rolls = match self.rolls {
            Rolls::Worst => "army.at.worst",
            Rolls::Mean | Rolls::Random => "army.at.mean",
            Rolls::Best => "army.at.best",
        };
        let code = match self.winner {
            Winner::Attacker => "army.headline.wins",
            Winner::Defender => "army.headline.fails",
        };
        Phrase::new(code)
            .with("rolls", Phrase::new(rolls))
            .with("rounds", self.rounds)
            .with("dead", self.dead()[ATTACKERS])
            .with("sent", self.sent()[ATTACKERS])
    }
}

impl Simulated {
    fn headline(&self, sent: u64) -> Phrase {
        let Chance { runs, chance, certain, .. } = self.win;
        let code = match (chance, certain) {
            (1.0, false) => "army.headline.wins_all",
            (0.0, false) => "army.headline.fails_all",
            _ => "army.headline.chance",
        };
        Phrase::new(code)
            .with("chance", chance)
            .with("runs", runs)
            .with("dead", self.attackers.units)
            .with("sent", sent)
    }
}

impl Chance {
    /// The chance to show a reader. If all battles went one way but need not have, it is the
    /// middle of the interval, and so neither 0 nor 1.
    pub fn estimate(&self) -> f64 {
        match self.chance {
            0.0 | 1.0 => self.interval.low.midpoint(self.interval.high),
            chance => chance,
        }
    }

    fn sentence(&self, code: &str) -> Phrase {
        if self.certain {
            return Phrase::new("army.certain");
        }
        Phrase::new(code)
            .with("runs", self.runs)
            .with("chance", self.estimate())
            .with("interval", self.interval.phrase())
    }
}

impl Cheapest {
    /// What the search found among `own`, the stacks of the first attacking army.
    fn summary(&self, own: &[StackOutcome]) -> Vec<Phrase> {
        let Some(counts) = &self.counts else {
            let code = if self.proven { "army.cheapest.none" } else { "army.cheapest.none_found" };
            return vec![Phrase::new(code)];
        };
        let sent = own.iter().zip(counts).filter(|&(_, &count)| count > 0);
        let units: Vec<_> = sent
            .map(|(stack, &n)| {
                Phrase::new("army.units").with("count", n).with("stack", stack.label())
            })
            .collect();
        let code = match (units.is_empty(), self.proven) {
            (true, _) => "army.cheapest.allies",
            (false, true) => "army.cheapest.proven",
            (false, false) => "army.cheapest.found",
        };
        let found = Phrase::new(code)
            .with("units", units)
            .with("price", self.price)
            .with("losses", self.losses_price);
        let confirmed = self.confirmed.map(|chance| chance.sentence("army.cheapest.confirmed"));
        [found].into_iter().chain(confirmed).collect()
    }
}

impl StackOutcome {
    /// What to call the stack: its own name, or its unit and level.
    pub fn label(&self) -> Phrase {
        let unit = Phrase::new(format!("army.unit.{}", self.unit));
        match &self.name {
            Some(name) => Phrase::new("army.named").with("name", name.as_str()),
            None if self.unit == CUSTOM => unit,
            None => Phrase::new("army.stack").with("unit", unit).with("level", self.level),
        }
    }
}
