//! A fight from initiative to its end.

use oddsmith_core::Phrase;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use super::{
    damage::Body,
    ending::Ending,
    holds::Hold,
    lineup::Lineup,
    order::Turns,
    roller::{Roller, Sums},
    setup::{Setup, SurpriseRule},
    state::{Combatant, Life},
    status::{Ends, Status},
    transcript::{Line, Log, Transcript},
    triggers::Working,
    turn::Turn,
};
use crate::{ability::Trigger, fighter::Rank};

/// All that a fight changes. It can be played again and again.
pub(crate) struct Fight<'a, L> {
    pub(super) setup: &'a Setup,
    pub(super) roller: Roller<L>,
    /// Every creature, by id, and the lasting effects that each is under.
    pub(super) all: Vec<Combatant<'a>>,
    pub(super) holds: Vec<Vec<Hold<'a>>>,
    /// The own bodies of those who are in another form.
    pub(super) shed: Vec<(usize, Body<'a>)>,
    /// Who has withstood which ability of whose for good: the creature, the source and the family.
    pub(super) inured: Vec<(usize, usize, u32)>,
    pub(super) sides: [Lineup; 2],
    pub(super) turn: Turn,
    pub(super) working: Working<'a>,
    /// All that any lasting effect has had or has waited for, so that the rest need not be sought.
    pub(super) seen: (Status, Ends),
    /// The side that was first left with nobody.
    pub(super) first_out: usize,
    /// Whether each side has lost, as the fight stands.
    pub(super) is_beaten: [bool; 2],
    pub(super) round: u32,
    turns: Turns,
    /// The fight as it begins when all are rested.
    fresh: (Vec<Combatant<'a>>, [Lineup; 2]),
}

impl<'a, L: Log> Fight<'a, L> {
    pub(crate) fn new(setup: &'a Setup, rng: Xoshiro256PlusPlus, log: L) -> Self {
        let all: Vec<_> =
            setup.creatures().enumerate().map(|(id, it)| Combatant::fresh(id, it)).collect();
        let mut fight = Self {
            setup,
            roller: Roller { rng, log, sums: Sums::default() },
            holds: vec![Vec::new(); all.len()],
            shed: Vec::new(),
            inured: Vec::new(),
            sides: Default::default(),
            turn: Turn::default(),
            working: Working::default(),
            seen: Default::default(),
            first_out: 0,
            is_beaten: [false; 2],
            round: 0,
            turns: Turns::new(setup),
            fresh: Default::default(),
            all,
        };
        for id in 0..setup.sides[1].listed.end {
            fight.all[id].wear(&setup.terms);
            if !setup.latecomers.contains(&id) {
                fight.join(id);
            }
        }
        (0..2).for_each(|side| fight.muster(side));
        fight.fresh = (fight.all.clone(), fight.sides.clone());
        fight
    }

    pub(crate) fn play(&mut self) -> Ending {
        self.reset();
        self.play_out()
    }

    /// Plays with the dice of `rng`.
    pub(crate) fn play_with(&mut self, rng: Xoshiro256PlusPlus) -> Ending {
        self.roller.rng = rng;
        self.play()
    }

    /// The listed creatures of a side as they are now.
    pub(crate) fn side(&self, side: usize) -> &[Combatant<'a>] {
        &self.all[self.setup.sides[side].listed.clone()]
    }

    pub(crate) fn dealt(&self, side: usize) -> u64 {
        self.side(side).iter().map(|creature| creature.dealt).sum()
    }

    pub(crate) fn into_log(self) -> L {
        self.roller.log
    }

    pub(super) fn reset(&mut self) {
        self.all.copy_from_slice(&self.fresh.0);
        (0..2).for_each(|side| self.sides[side].reset(&self.fresh.1[side]));
        self.holds.iter_mut().for_each(Vec::clear);
        self.shed.clear();
        self.inured.clear();
        (self.seen, self.round, self.turn) = (Default::default(), 0, Turn::default());
        self.is_beaten = [false; 2];
        self.working.serial = 0;
        self.working.renew();
    }

    /// Brings in a creature that is absent or dead, with the hit points that it has been given.
    pub(super) fn join(&mut self, id: usize) {
        let creature = &mut self.all[id];
        creature.life = Life::Standing;
        let side = &mut self.sides[creature.side];
        side.totals.hp += i64::from(creature.hp);
        side.insert(id, self.setup.place(id, creature.side, creature.hp));
        self.restate(id);
    }

    /// Readies a side whose creatures are all standing or gone.
    pub(super) fn muster(&mut self, side: usize) {
        let terms = &self.setup.terms;
        for id in self.setup.sides[side].listed.clone() {
            let creature = &mut self.all[id];
            creature
                .own
                .set(Status::SURPRISED, terms.surprise[side] == Some(SurpriseRule::LostTurn));
            creature.has_closed = terms.distance == 0;
            if side == 0 {
                creature.ration_slots(terms);
            }
            self.restate(id);
        }
    }

    /// Works out again all that follows from a creature's life, form and lasting effects.
    pub(super) fn restate(&mut self, id: usize) {
        let creature = &mut self.all[id];
        let own = &creature.profile.own;
        let (mut status, mut ends, mut triggers) = (own.status, Ends::empty(), own.triggers);
        for hold in &self.holds[id] {
            status |= hold.status;
            ends |= hold.state.ends;
            triggers |= hold.state.triggers;
        }
        if creature.hp == 0 {
            status |= Status::UNCONSCIOUS;
        }
        if status.contains(Status::UNCONSCIOUS) {
            creature.own |= Status::PRONE;
        }
        if (status | creature.own).intersects(Status::PRONE | Status::HELD | Status::DISABLED) {
            creature.own -= Status::ALOFT;
        }
        (creature.status, creature.ends, creature.triggers) =
            (status | creature.own, ends, triggers);
        let is_able = creature.stands() && !creature.is(Status::CONTROLLED);
        let screens = creature.rank == Rank::Front
            && creature.hp > 0
            && !creature.is(Status::OUT_OF_REACH | Status::ALOFT);
        let counted = [is_able, is_able && !creature.is(Status::SIDELINED), is_able && screens];
        let before = std::mem::replace(&mut creature.counted, counted);
        let [able, active, in_front] =
            [0, 1, 2].map(|at| i32::from(counted[at]) - i32::from(before[at]));
        let side = creature.side;
        let totals = &mut self.sides[side].totals;
        totals.is_bloodied |= 2 * creature.hp <= creature.max_hp;
        totals.triggers |= triggers;
        totals.active += active;
        totals.in_front += in_front;
        if able != 0 {
            totals.able += able;
            totals.threat +=
                f64::from(able) * self.setup.profiles[self.setup.roster[id]].threat.damage;
            self.judge(side);
        }
    }

    pub(super) fn play_out(&mut self) -> Ending {
        self.round = 1;
        self.turns.draw(&mut self.roller.rng);
        self.say_order();
        for place in 0..self.turns.len() {
            let id = self.turns.at(place);
            if self.all[id].stands() {
                self.enter(id);
            }
        }
        let (last, lair) = (self.turns.len(), self.turns.before_lair());
        while !self.is_over() {
            for place in 0..=last {
                if place == lair {
                    self.lair_actions();
                }
                if self.is_over() || place == last {
                    break;
                }
                self.take_turn(self.turns.at(place));
            }
            if self.is_over() || self.round == self.setup.terms.max_rounds {
                break;
            }
            self.round += 1;
            self.bring_latecomers();
        }
        self.ending()
    }

    /// What a creature does as it first sees its foes.
    pub(super) fn enter(&mut self, id: usize) {
        self.consider_flight(id);
        self.fire(Trigger::FightStart, &self.moment(id));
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

    /// Writes a line about the creature and an ability.
    #[inline(always)]
    pub(super) fn tell(&mut self, id: usize, code: &str, what: &Value) {
        self.say(id, None, |_| Phrase::new(code).with("what", what.clone()));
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
    transcript.lines.push(Line { round, side: all[id].side, target, text, hp });
}
