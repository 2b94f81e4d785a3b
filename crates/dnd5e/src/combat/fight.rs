//! A fight from initiative to its end.

use std::array;

use oddsmith_core::Phrase;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;
use strum::EnumCount;

use super::{
    conditions::Hold,
    lineup::Lineup,
    order::Turns,
    roller::Roller,
    setup::{Setup, SurpriseRule},
    state::{Combatant, Life, Status},
    transcript::{Line, Log, Transcript},
    turn::Turn,
};
use crate::fighter::Condition;

/// All that a fight changes. It can be played again and again.
pub(crate) struct Fight<'a, L> {
    pub(super) setup: &'a Setup,
    pub(super) roller: Roller<L>,
    /// Every creature, by id.
    pub(super) all: Vec<Combatant<'a>>,
    /// What ends each condition that a creature has. The other entries mean nothing.
    pub(super) holds: Vec<[Hold; Condition::COUNT]>,
    pub(super) lineups: [Lineup; 2],
    /// No creature of each side before this one is a target.
    pub(super) first_target: [usize; 2],
    pub(super) hp_left: [i64; 2],
    pub(super) turn: Turn,
    /// Room for the targets of one power.
    pub(super) chosen: Vec<usize>,
    round: u32,
    turns: Turns,
    fresh: Fresh<'a>,
}

/// The fight as it begins when all are rested.
struct Fresh<'a> {
    all: Vec<Combatant<'a>>,
    lineups: [Lineup; 2],
    hp_left: [i64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ending {
    /// `None` if both sides still stood after the last round.
    pub(crate) winner: Option<usize>,
    pub(crate) rounds: u32,
}

impl<'a, L: Log> Fight<'a, L> {
    pub(crate) fn new(setup: &'a Setup, rng: Xoshiro256PlusPlus, log: L) -> Self {
        let all: Vec<Combatant> = setup.roster().map(Combatant::fresh).collect();
        let lineups = array::from_fn(|side| Lineup::new(setup.terms.targeting[1 - side]));
        let mut fight = Self {
            setup,
            roller: Roller { rng, log, sums: Vec::new() },
            holds: vec![[Hold::UNUSED; Condition::COUNT]; all.len()],
            first_target: [0; 2],
            hp_left: [0; 2],
            turn: Turn::FRESH,
            chosen: Vec::new(),
            round: 0,
            turns: Turns::new(setup),
            fresh: Fresh { all: Vec::new(), lineups: lineups.clone(), hp_left: [0; 2] },
            lineups,
            all,
        };
        (0..2).for_each(|side| fight.muster(side));
        let Self { all, lineups, hp_left, .. } = &fight;
        fight.fresh = Fresh { all: all.clone(), lineups: lineups.clone(), hp_left: *hp_left };
        fight
    }

    pub(crate) fn play(&mut self) -> Ending {
        self.reset();
        self.play_out()
    }

    /// The creatures of a side as they are now.
    pub(crate) fn side(&self, side: usize) -> &[Combatant<'a>] {
        &self.all[self.setup.sides[side].ids.clone()]
    }

    pub(crate) fn dealt(&self, side: usize) -> u64 {
        self.side(side).iter().map(|creature| creature.dealt).sum()
    }

    pub(crate) fn into_log(self) -> L {
        self.roller.log
    }

    pub(super) fn reset(&mut self) {
        self.all.copy_from_slice(&self.fresh.all);
        for side in 0..2 {
            self.lineups[side].reset(&self.fresh.lineups[side]);
            self.first_target[side] = self.setup.sides[side].ids.start;
        }
        self.hp_left = self.fresh.hp_left;
        self.round = 0;
    }

    /// Lines up a side whose creatures are all standing or dead.
    pub(super) fn muster(&mut self, side: usize) {
        let (ids, terms) = (self.setup.sides[side].ids.clone(), &self.setup.terms);
        for creature in &mut self.all[ids.clone()] {
            if terms.surprise[side] == Some(SurpriseRule::LostTurn) && creature.stands() {
                creature.status |= Status::SURPRISED;
            }
            if side == 0 {
                creature.ration_slots(terms);
            }
        }
        let standing = ids.clone().zip(&self.all[ids]).filter(|(_, creature)| creature.stands());
        self.hp_left[side] = standing.clone().map(|(_, creature)| i64::from(creature.hp)).sum();
        self.lineups[side].fill(standing.map(|(id, creature)| (id, creature.rank(), creature.hp)));
    }

    pub(super) fn play_out(&mut self) -> Ending {
        self.round = 1;
        self.turns.draw(&mut self.roller.rng);
        self.say_order();
        while !self.is_over() {
            for place in 0..self.turns.len() {
                let id = self.turns.at(place);
                if self.all[id].life != Life::Dead {
                    self.take_turn(id);
                    if self.is_over() {
                        break;
                    }
                }
            }
            if self.is_over() || self.round == self.setup.terms.max_rounds {
                break;
            }
            self.round += 1;
        }
        let winner = (0..2).find(|&side| self.lineups[1 - side].standing() == 0);
        Ending { winner, rounds: self.round }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.lineups[0].standing() == 0 || self.lineups[1].standing() == 0
    }

    /// Whether foes may attack the creature, or catch it in an area.
    pub(super) fn is_target(&self, id: usize) -> bool {
        self.all[id].stands() || self.setup.terms.strike_fallen && self.all[id].is_fallen()
    }

    fn say_order(&mut self) {
        if self.roller.log.transcript().is_some() {
            let ids: Vec<usize> = self.turns.ids().filter(|&id| self.all[id].stands()).collect();
            let names: Vec<Value> = ids.iter().map(|&id| self.setup.name(id)).collect();
            if let Some(&first) = ids.first() {
                self.say(first, None, |_| Phrase::new("combat.order").with("names", names));
            }
        }
    }

    /// Writes a line, if there is a transcript, with the `name` of `id` and the `target`'s.
    #[inline(always)]
    pub(super) fn say(
        &mut self,
        id: usize,
        target: Option<usize>,
        line: impl FnOnce(&Transcript) -> Phrase,
    ) {
        if let Some(transcript) = self.roller.log.transcript() {
            let text = line(transcript);
            write(transcript, self.setup, &self.all, self.round, (id, target), text);
        }
    }

    /// Writes a line that needs no more than the creature's name.
    #[inline(always)]
    pub(super) fn note(&mut self, id: usize, code: &str) {
        self.say(id, None, |_| Phrase::new(code));
    }
}

fn write(
    transcript: &mut Transcript,
    setup: &Setup,
    all: &[Combatant],
    round: u32,
    (id, target): (usize, Option<usize>),
    text: Phrase,
) {
    let mut text = text.with("name", setup.name(id));
    if let Some(target) = target {
        text = text.with("foe", setup.name(target));
    }
    let hp = all.iter().map(|creature| creature.hp).collect();
    transcript.lines.push(Line { round, side: all[id].profile.side, target, text, hp });
}
