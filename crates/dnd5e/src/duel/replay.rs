//! One fight with every die rolled and written down.

use oddsmith_core::{Phrase, sampling};

use super::{matchup::Duel, report::Event, simulation, summary::called};
use crate::combat::{Fight, Transcript};

/// A replay stops after this round, if its transcript is not full by then.
const MAX_ROUNDS: u32 = 500;

/// The batch number whose generator the replay uses, which no simulation reaches.
const STREAM: u64 = u64::MAX;

/// A fight that is not over by the end of its log is taken to be endless, if it `can_be_endless`.
pub(super) fn play(duel: &Duel, can_be_endless: bool, seed: u64) -> Vec<Event> {
    let setup = simulation::setup(duel, MAX_ROUNDS);
    let mut fight = Fight::new(&setup, sampling::generator(seed, STREAM), Transcript::default());
    let winner = fight.play().winner;
    let transcript = fight.into_log();
    let ending = match winner {
        Some(side) if !transcript.is_cut() => {
            let fighter = &duel.fighters[side];
            Phrase::new("duel.replay.wins")
                .with("name", called(fighter.name.as_deref(), fighter.title(), side))
        }
        None if can_be_endless => Phrase::new("duel.replay.endless"),
        _ => Phrase::new("duel.replay.cut"),
    };
    let lines = transcript.lines.into_iter();
    let mut events: Vec<Event> = lines
        .map(|line| Event {
            round: line.round,
            text: line.text,
            hp: [line.hp[0], line.hp[1]].into(),
        })
        .collect();
    events.extend(events.last().cloned().map(|last| Event { text: ending, ..last }));
    events
}
