//! The fixed schedule of scenes: who opens, from how far, and which other enemies' spells land.

use oddsmith_core::Sort;

use super::{
    rules::{AREAS_DRAWN, CAUGHT_FIRE, DISABLES_DRAWN},
    status::Statuses,
    team::Team,
};
use crate::{Fight, Side};

/// How one scene starts. No build changes it.
pub(super) struct Script {
    /// The first enemy's place in the line-up.
    pub enemy: usize,
    pub opening: Side,
    pub distance: f64,
    /// The seconds that the one who is opened on takes to react.
    pub reaction: f64,
    /// The seconds since the last fight, in which everything was used.
    pub rest: f64,
    /// From 0 to 1: how far the schedules of procs are along, and how full the hero's mana is.
    pub phase: f64,
    /// The spells that other enemies cast at the hero, in order.
    pub incoming: Vec<Incoming>,
}

pub(super) struct Incoming {
    /// The seconds after the teams have joined in.
    pub after: f64,
    pub enemy: usize,
    pub spell: usize,
}

/// For each pair of scenes: the factor on the distance, the reaction, the rest before the scene that
/// the hero opens and before the other, and the phase.
const VARIANTS: [(f64, f64, [f64; 2], f64); 5] = [
    (1.0, 0.5, [300.0, 300.0], 0.5),
    (0.85, 0.3, [300.0, 100.0], 0.1),
    (1.1, 0.6, [200.0, 130.0], 0.7),
    (0.9, 0.7, [150.0, 80.0], 0.3),
    (1.15, 0.4, [120.0, 200.0], 0.9),
];

/// A hero is caught from no farther than this.
const AMBUSH: f64 = 500.0;

/// Two scenes for each enemy, and for a short line-up again under other variants.
pub(super) fn scripts(team: &Team, fight: Fight) -> Vec<Script> {
    let count = team.enemies.len();
    let rounds = VARIANTS.len() / count;
    let mut scripts = Vec::new();
    for (turn, &(factor, reaction, rests, phase)) in
        VARIANTS.iter().enumerate().take(rounds * count)
    {
        let enemy = turn / rounds;
        for (opening, rest) in [Side::Hero, Side::Enemy].into_iter().zip(rests) {
            let is_caught = opening == Side::Enemy;
            let distance =
                factor * if is_caught { fight.distance.min(AMBUSH) } else { fight.distance };
            let script =
                Script { enemy, opening, distance, reaction, rest, phase, incoming: vec![] };
            scripts.push(Script { incoming: incoming(team, &script), ..script });
        }
    }
    scripts
}

impl Script {
    /// The share of each other enemy's fire that comes to the hero.
    pub(super) fn crossfire(&self, team: &Team) -> f64 {
        team.crossfire() * if self.opening == Side::Enemy { CAUGHT_FIRE } else { 1.0 }
    }
}

/// Every so many of the others' casts come the hero's way, and more of their disables and areas.
fn incoming(team: &Team, script: &Script) -> Vec<Incoming> {
    /// The seconds between the first casts of two enemies.
    const STAGGER: f64 = 0.7;
    let count = if team.is_present { team.enemies.len() } else { 1 };
    let mut casts = Vec::new();
    for turn in 1..count {
        let enemy = (script.enemy + turn) % count;
        let cast = |&(time, spell)| Incoming { after: time + STAGGER * turn as f64, enemy, spell };
        casts.extend(team.enemies[enemy].output.casts.iter().map(cast));
    }
    casts.order_by(|a, b| a.after.total_cmp(&b.after));
    let mut due = script.phase;
    casts.retain(|cast| {
        let spell = &team.enemies[cast.enemy].fighter.spells[cast.spell];
        if spell.ready_after(script.rest) > cast.after {
            return false;
        }
        due += script.crossfire(team)
            * match spell {
                _ if spell.uses.controls.any(Statuses::DISABLED) => DISABLES_DRAWN,
                _ if spell.has_area() => AREAS_DRAWN,
                _ => 1.0,
            };
        let lands = due >= 1.0;
        due -= f64::from(lands);
        lands
    });
    casts
}
