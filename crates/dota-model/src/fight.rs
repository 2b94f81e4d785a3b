//! The played fight: a discrete-event simulation of two heroes on a line, with a mean field for the
//! rest of both teams. docs/dota-fight.md states its rules.
//!
//! A [`Fighter`] is a hero's sheet and spells in plain numbers. A `Script` says how a scene starts,
//! a `Scene` plays it, and its `Ledger` keeps the score. Nothing here is random, and nothing names
//! an item or a hero.

mod aid;
mod burden;
mod damage;
mod fighter;
mod figures;
mod intent;
mod ledger;
mod output;
mod played;
mod priority;
mod reading;
mod rules;
mod scene;
mod script;
mod spell;
mod status;
mod team;
mod threats;
mod timed;
mod timeline;
mod unit;

pub use self::{fighter::Entrant, played::Outcome, threats::Threat};
use self::{
    fighter::{Fighter, TeamEffects},
    figures::Figures,
    ledger::Ledger,
    output::Output,
    scene::Scene,
    script::{Script, scripts},
    team::Team,
};
use crate::{
    EnemyFigures, Fight, Status,
    model::{Pick, Situation},
};

/// All of a fight that the hero's items do not change.
pub struct Matchup {
    /// The hero's, as the fight's formulas see it.
    pub situation: Situation,
    team: Team,
    team_effects: TeamEffects,
    scripts: Vec<Script>,
    seconds: f64,
}

impl Matchup {
    pub fn new(hero: &Situation, enemies: &[Entrant], allies: &[Entrant], fight: Fight) -> Self {
        let enter =
            |side: &[Entrant], foe: EnemyFigures, team_effects: &TeamEffects| -> Vec<Fighter> {
                let each = |it: &Entrant| {
                    Fighter::new(&facing(&it.situation, foe), &it.picks, team_effects)
                };
                side.iter().map(each).collect()
            };
        // Some figures are shares of the enemy's, so the enemies are worked out twice.
        let first = enter(enemies, hero.enemy, &TeamEffects::default());
        let foe = typical(hero.enemy, &Figures::mean(first.iter().map(|it| &it.figures)));
        let allies = if fight.team { allies } else { &[] };
        let helpers = enter(allies, foe, &TeamEffects::default());
        let mut controls = first.iter().flat_map(|it| &it.spells).map(|it| it.uses.controls);
        let faces_break = controls.any(|controls| controls.has(Status::Break));
        let team_effects =
            TeamEffects { faces_break, ..TeamEffects::of(&hero.game, allies, &helpers) };

        let levels = enemies.iter().map(|enemy| f64::from(enemy.situation.level));
        let unnamed =
            Output::typical(&hero.game.typical, levels.sum::<f64>() / enemies.len() as f64);
        let enemies =
            enter(enemies, foe, &TeamEffects { faces_break: true, ..TeamEffects::default() });
        let team = Team::new(hero.rules, enemies, &helpers, &unnamed, fight.team);
        let scripts = scripts(&team, fight);
        Self { situation: facing(hero, foe), team, team_effects, scripts, seconds: fight.seconds }
    }

    pub fn score(&self, picks: &[Pick]) -> f64 {
        self.score_as(&self.situation, picks)
    }

    /// The score of the hero with another training.
    pub fn score_as(&self, situation: &Situation, picks: &[Pick]) -> f64 {
        let fighter = Fighter::new(situation, picks, &self.team_effects);
        let scores = self.ledgers(&fighter).map(|ledger| ledger.points().total());
        scores.sum::<f64>() / self.scripts.len() as f64
    }

    fn ledgers<'a>(&'a self, fighter: &'a Fighter) -> impl Iterator<Item = Ledger> {
        let play = |script| Scene::play(fighter, &self.team, script, self.seconds, false).ledger;
        self.scripts.iter().map(play)
    }
}

/// The situation that a hero's formulas are read in. What builds up as a hero attacks is taken at
/// its mean over one clash.
fn facing(situation: &Situation, enemy: EnemyFigures) -> Situation {
    let uptime = situation.hero().uptime / 100.0;
    Situation { enemy, seconds: rules::CLASH, uptime, ..situation.clone() }
}

fn typical(plain: EnemyFigures, mean: &Figures) -> EnemyFigures {
    EnemyFigures {
        armor: mean.armor,
        attack_damage: mean.attack.max(1.0),
        attack_time: 1.0 / mean.attack_rate,
        health: mean.health,
        mana: mean.mana,
        ..plain
    }
}
