//! Picks a typical, a good and a bad fight, and plays each again with a transcript.

use oddsmith_core::{Phrase, Sort};

use super::{
    day::{Day, Schedule},
    report::{Event, Replay, Replays},
    scenario::Side,
};
use crate::combat::{Combatant, Life, Transcript};

/// The replays are picked among this many fights, or among fewer if they are very long.
const CANDIDATES: u64 = 101;
const MAX_WORK: u64 = 2_000_000;

/// The first stream of dice for replays, which no simulation's batches reach.
const FIRST_STREAM: u64 = 1 << 40;

const SIDES: [Side; 2] = [Side::A, Side::B];

pub(super) fn pick(schedule: &Schedule, seed: u64, work_per_day: u64) -> Replays {
    let count = (MAX_WORK / work_per_day).clamp(3, CANDIDATES);
    let streams = FIRST_STREAM..FIRST_STREAM + count;
    let mut ranked: Vec<_> =
        streams.map(|stream| (fortune(schedule, seed, stream), stream)).collect();
    ranked.order();
    let last = ranked.len() - 1;
    let [bad, typical, good] =
        [last / 20, last / 2, last - last / 20].map(|at| replay(schedule, seed, ranked[at].1));
    Replays { typical, good, bad }
}

/// How well a day goes: by the fights won, then by those who live, then by the hit points left.
fn fortune(schedule: &Schedule, seed: u64, stream: u64) -> (usize, usize, i32) {
    let mut day = Day::<()>::new(schedule, seed, stream);
    day.play();
    let won = day.played().filter(|(_, ending)| ending.winner == Some(0)).count();
    let [party, foes] = [0, 1].map(|side| day.last().side(side));
    let alive = party.iter().filter(|member| member.life != Life::Dead).count();
    let hp = |side: &[Combatant]| side.iter().map(|creature| creature.hp).sum::<i32>();
    (won, alive, hp(party) - hp(foes))
}

fn replay(schedule: &Schedule, seed: u64, stream: u64) -> Replay {
    let mut day = Day::<Transcript>::new(schedule, seed, stream);
    let whole = day.play();
    let mut events = Vec::new();
    for (encounter, (transcript, ending)) in (1..).zip(day.into_logs()) {
        let code = match ending.winner {
            Some(0) => "encounter.replay.won",
            Some(_) => "encounter.replay.lost",
            None => "encounter.replay.endless",
        };
        let cut = transcript.is_cut().then_some("encounter.replay.cut");
        events.extend(transcript.lines.into_iter().map(|line| Event {
            encounter,
            round: line.round,
            side: SIDES[line.side],
            hp: line.target.map(|target| line.hp[target]),
            text: line.text,
        }));
        events.extend(cut.into_iter().chain([code]).map(|code| Event {
            encounter,
            round: ending.rounds,
            side: SIDES[ending.winner.unwrap_or(0)],
            text: Phrase::new(code),
            hp: None,
        }));
    }
    Replay { winner: whole.winner.map(|side| SIDES[side]), rounds: whole.rounds, events }
}
