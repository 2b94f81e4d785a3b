//! How a build fared, for the report: its scenes, and what each of its items did.

use oddsmith_core::{Phrase, Sort};

use super::{Matchup, fighter::Fighter, ledger::Tally, scene::Scene, script::Script};
use crate::{EventKind, ItemEffect, Played, Points, Side, model::Pick};

/// How a build fared, as the mean of its scenes.
#[derive(Clone, Copy)]
pub struct Outcome(Points, Tally);

impl Outcome {
    pub fn score(&self) -> f64 {
        self.0.total()
    }
}

impl Matchup {
    pub fn outcome(&self, picks: &[Pick]) -> Outcome {
        self.mean(&Fighter::new(&self.situation, picks, &self.team_effects))
    }

    pub fn played(&self, picks: &[Pick]) -> Played {
        let fighter = Fighter::new(&self.situation, picks, &self.team_effects);
        let whole = self.mean(&fighter);
        let effect = |(at, pick): (usize, &Pick)| {
            let fewer = [&picks[..at], &picks[at + 1..]].concat();
            let without = self.outcome(&fewer);
            let id = self.situation.game.items[pick.item].id.clone();
            ItemEffect { id, text: self.difference(whole, without) }
        };
        Played {
            points: whole.0,
            items: picks.iter().enumerate().map(effect).collect(),
            scenes: self.scripts.iter().map(|script| self.scene(&fighter, script)).collect(),
        }
    }

    fn mean(&self, fighter: &Fighter) -> Outcome {
        let share = 1.0 / self.scripts.len() as f64;
        let (mut points, mut tally) = (Points::default(), Tally::default());
        for ledger in self.ledgers(fighter) {
            points.add(share, ledger.points());
            tally.add(share, ledger.tally);
        }
        Outcome(points, tally)
    }

    /// The one or two largest changes for the better.
    pub fn difference(&self, with: Outcome, without: Outcome) -> Phrase {
        let (now, before, health) = (with.1, without.1, self.team.enemy_health);
        let aid = (with.0.support - without.0.support) / 100.0 * self.team.ally.health;
        // Each with as much of it as makes a like impression on a player.
        let mut changes = [
            ("less_disabled", before.disabled - now.disabled, 0.5),
            ("sooner", before.approach - now.approach, 0.5),
            ("disabling", now.disabling - before.disabling, 1.5),
            ("alive", now.alive - before.alive, 2.0),
            ("dealt", now.dealt - before.dealt, health / 4.0),
            ("spared", before.lost - now.lost, health / 4.0),
            ("aid", aid, health / 8.0),
        ]
        .map(|(key, amount, notable)| (amount / notable, key, amount));
        changes.order_by(|a, b| b.0.total_cmp(&a.0));
        let least = (changes[0].0 / 2.0).max(0.1);
        let told = changes[..2].iter().filter(|change| change.0 >= least);
        let phrases = told.map(|&(_, key, amount)| {
            Phrase::new(format!("dota.fight.did.{key}")).with("amount", amount)
        });
        match phrases.collect::<Vec<_>>() {
            none if none.is_empty() => Phrase::new("dota.fight.did.little"),
            deeds => Phrase::new("dota.fight.did").with("deeds", deeds),
        }
    }

    fn scene(&self, fighter: &Fighter, script: &Script) -> crate::Scene {
        let game = &self.situation.game;
        let scene = Scene::play(fighter, &self.team, script, self.seconds, true);
        let (timeline, health) = scene.timeline.unwrap_or_default().finish(game);
        let moments = |kind, side| {
            timeline.iter().filter(move |it| (it.kind, it.side) == (kind, side)).map(|it| it.at)
        };
        crate::Scene {
            enemy: game.heroes[self.team.enemies[script.enemy].fighter.hero].id.clone(),
            opening: script.opening,
            distance: libm::round(script.distance),
            hero_dies_at: moments(EventKind::Dies, Side::Hero).next(),
            enemy_dies_at: moments(EventKind::Dies, Side::Enemy).next(),
            hero_escapes_at: moments(EventKind::Escapes, Side::Hero).next(),
            kills: moments(EventKind::Dies, Side::Enemy).count() as u8,
            score: scene.ledger.points().total(),
            timeline,
            health,
        }
    }
}
