//! A battle's answer in a few sentences.

use oddsmith_core::Phrase;

use crate::{
    battlefield::ATTACKERS,
    figures::CUSTOM,
    report::{Battle, Chance, Cheapest, Raid, Report, Simulated, StackOutcome, Winner},
    roster::{GameName, in_each_language},
    scenario::{Rolls, Search},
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
        lines.splice(1..1, self.out_of_rounds());
        lines.extend(self.notices.iter().cloned());
        lines.extend(self.raid.as_ref().map(raid_sentence));
        lines.push(Phrase::new("army.not_counted").with("things", self.not_counted.clone()));
        lines.extend(search_summary(self));
        lines
    }

    /// Says so if the attack fails for lack of rounds, and not of strength.
    fn out_of_rounds(&self) -> Option<Phrase> {
        match &self.simulated {
            Some(Simulated { out_of_rounds: share, .. }) => {
                (*share > 0.0).then(|| Phrase::new("army.out_of_rounds.some").with("share", *share))
            }
            None => (self.battle.out_of_rounds)
                .then(|| Phrase::new("army.out_of_rounds").with("rounds", self.battle.rounds)),
        }
    }
}

/// Whether a raid is worth it.
pub fn raid_sentence(raid: &Raid) -> Phrase {
    Phrase::new(if raid.profit > 0.0 { "army.raid.pays" } else { "army.raid.does_not_pay" })
        .with("carried", raid.carried)
        .with("share", raid.share)
        .with("loot", raid.loot_price)
        .with("losses", raid.losses_price)
        .with("balance", raid.profit.abs())
}

/// The lines of a report's summary that are about its search: none until that has ended.
pub fn search_summary(report: &Report) -> Vec<Phrase> {
    let Some(cheapest) = &report.cheapest else { return Vec::new() };
    let own = report.battle.attackers.first().map_or(&[][..], |army| &army.stacks);
    let lines = [
        Some(cheapest.verdict(own)),
        conditions(&cheapest.asked),
        cheapest.confirmed.map(|chance| chance.sentence("army.cheapest.confirmed")),
        cheapest.fulfilled.map(|chance| chance.sentence("army.cheapest.fulfilled")),
        cheapest.shortfall(),
        cheapest.raid.map(|raid| {
            Phrase::new("army.cheapest.raid")
                .with("loot", raid.loot_price)
                .with("profit", raid.profit)
        }),
    ];
    lines.into_iter().flatten().collect()
}

/// What a search asked of an army besides winning, if anything.
fn conditions(asked: &Search) -> Option<Phrase> {
    let &Search { margin_pct, max_losses_pct, carry_loot, .. } = asked;
    let conditions = [
        (margin_pct > 0.0).then(|| Phrase::new("army.asked.margin").with("pct", margin_pct)),
        (max_losses_pct < 100.0).then(|| Phrase::new("army.asked.cap").with("pct", max_losses_pct)),
        carry_loot.then(|| Phrase::new("army.asked.loot")),
    ];
    let conditions: Vec<_> = conditions.into_iter().flatten().collect();
    (!conditions.is_empty()).then(|| Phrase::new("army.cheapest.asked").with("things", conditions))
}

impl Battle {
    fn clause(&self) -> Phrase {
        let code = match self.winner {
            Winner::Attacker => "army.extremes.wins",
            Winner::Defender => "army.extremes.fails",
        };
        Phrase::new(code).with("dead", self.dead()[ATTACKERS])
    }

    fn headline(&self) -> Phrase {
        let code = match self.winner {
            Winner::Attacker => "army.headline.wins",
            Winner::Defender => "army.headline.fails",
        };
        Phrase::new(code)
            .with("rolls", Phrase::new(format!("army.at.{}", <&str>::from(self.rolls))))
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
    fn verdict(&self, own: &[StackOutcome]) -> Phrase {
        let Some(counts) = &self.counts else {
            return Phrase::new(match (self.lacks_carriers, self.proven) {
                (true, _) => "army.cheapest.lacks_carriers",
                (false, true) => "army.cheapest.none",
                (false, false) => "army.cheapest.none_found",
            });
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
        Phrase::new(code)
            .with("units", units)
            .with("price", self.price)
            .with("losses", self.losses_price)
            .with("dead", self.dead)
            .with("sent", counts.iter().copied().map(u64::from).sum::<u64>())
    }

    /// A search at fixed rolls does not heed the chance that was asked for.
    fn shortfall(&self) -> Option<Phrase> {
        let chance = self.fulfilled.or(self.confirmed)?;
        let is_short =
            self.asked.rolls != Some(Rolls::Random) && !chance.reaches(self.asked.chance / 100.0);
        is_short.then(|| Phrase::new("army.cheapest.short").with("chance", self.asked.chance))
    }
}

impl StackOutcome {
    /// What to call the stack: its own name, or the game's, or its unit and level.
    pub fn label(&self) -> Phrase {
        stack_label(self.name.as_deref(), &self.game_name, &self.unit, self.level)
    }
}

/// What to call a stack: its own name, or the game's, or its unit and level.
pub fn stack_label(name: Option<&str>, game_name: &GameName, unit: &str, level: u32) -> Phrase {
    let class = Phrase::new(format!("army.unit.{unit}"));
    match name {
        Some(name) => Phrase::new("army.named").with("name", name),
        None if unit == CUSTOM => class,
        None if game_name.is_empty() => {
            Phrase::new("army.stack").with("unit", class).with("level", level)
        }
        None => Phrase::new("army.game_stack")
            .with("name", in_each_language(game_name))
            .with("unit", class)
            .with("level", level),
    }
}
