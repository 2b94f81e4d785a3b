//! Fights in which everyone only attacks, played several times faster than with real dice.
//!
//! Nothing but hit points changes in such a fight, so an attack's damage to a foe is one draw from
//! the duel's table of it. The weakest foe stays the weakest until it drops, so a side's targets
//! are ranked once. The tests hold this to the same fights with every die rolled.

use std::{array, cmp::Reverse, hint::select_unpredictable, iter::repeat_n};

use oddsmith_core::Sort;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    check::{MAX_CREATURES, Question},
    simulation::Totals,
};
use crate::{
    ability::{Setting, without_idle},
    combat::{Ceiling, Ending, Fate, Group, Setup, SurpriseRule, Terms, Turns},
    creature::Creature,
    duel::{self, Table},
};

/// More tables than these would not stay in a processor's cache.
const MAX_TABLES: usize = 64;

/// Room for both sides at their largest. As a power of two, it makes an index safe without a check.
const ROOM: usize = (2 * MAX_CREATURES).next_power_of_two();

pub(super) struct Brawl {
    terms: Terms,
    tables: Vec<Table>,
    /// Every creature as the fight begins, by id.
    fresh: Vec<Brawler>,
    /// The attacks of each creature's turn, by id.
    swings: Vec<Vec<Swing>>,
    /// Each side's ids, with the next target last.
    lineups: [Vec<u16>; 2],
}

#[derive(Clone, Copy, Default)]
struct Brawler {
    /// Its group's place among those of its side.
    group: u16,
    hp: i32,
    dealt: u32,
}

#[derive(Clone, Copy)]
struct Swing {
    attacker: u16,
    /// The side that it falls on.
    foes: u16,
    /// Its table against their first group. Those against the other groups follow.
    table: u16,
}

/// What a fight changes. It is kept from one to the next, so that none allocates.
struct State {
    all: [Brawler; ROOM],
    lineups: [[u16; ROOM]; 2],
    /// The attacks of a round, in order.
    round: Vec<Swing>,
}

impl Brawl {
    /// `None` if there is more to the question than attacks, or their tables are too much work.
    pub(super) fn new(question: &Question, setup: &Setup) -> Option<Self> {
        let [encounter] = &question.encounters[..] else { return None };
        let (sides, terms) = ([&question.party, &encounter.foes], encounter.terms);
        let is_brawler = |group: &Group| {
            let is_grounded = group.creature.features.fly == 0 || terms.ceiling == Ceiling::Low;
            is_grounded && without_idle(&group.creature, Setting::Group).only_attacks()
        };
        let is_brawl = sides.into_iter().flatten().all(is_brawler)
            && (terms.distance, terms.holds_out, terms.flee_at) == (0, false, None)
            && !terms.surprise.contains(&Some(SurpriseRule::LostTurn));
        if !is_brawl {
            return None;
        }
        let (mut pairs, mut fresh, mut swings) = (Vec::new(), Vec::new(), Vec::new());
        let mut lineups = [Vec::new(), Vec::new()];
        for (side, groups) in sides.into_iter().enumerate() {
            for (index, group) in (0..).zip(groups) {
                let Creature { hp, attacks, .. } = &group.creature;
                let mut tables = Vec::new();
                for attack in attacks {
                    tables.extend(repeat_n(pairs.len() as u16, attack.count as usize));
                    pairs.extend(sides[1 - side].iter().map(|foe| (attack, &foe.creature)));
                    if pairs.len() > MAX_TABLES {
                        return None;
                    }
                }
                for _ in 0..group.count {
                    let (attacker, foes) = (fresh.len() as u16, 1 - side as u16);
                    swings.push(
                        tables.iter().map(|&table| Swing { attacker, foes, table }).collect(),
                    );
                    fresh.push(Brawler {
                        group: index,
                        hp: terms.starting_hp(side, *hp),
                        dealt: 0,
                    });
                    lineups[side].push(attacker);
                }
            }
            let precedence = |id: u16| setup.place(id.into(), side, fresh[usize::from(id)].hp);
            lineups[side].order_by_key(|&id| Reverse(precedence(id)));
        }
        Some(Self { tables: duel::tables(&pairs, terms.rules)?, terms, fresh, swings, lineups })
    }

    /// Plays the fight of this `setup` so many times.
    pub(super) fn play(
        &self,
        setup: &Setup,
        mut rng: Xoshiro256PlusPlus,
        times: u64,
        totals: &mut Totals,
    ) {
        let mut turns = Turns::new(setup);
        let mut state =
            State { all: [Brawler::default(); ROOM], lineups: [[0; ROOM]; 2], round: Vec::new() };
        let first_foe = self.lineups[0].len();
        for _ in 0..times {
            turns.draw(&mut rng);
            state.all[..self.fresh.len()].copy_from_slice(&self.fresh);
            state
                .lineups
                .iter_mut()
                .zip(&self.lineups)
                .for_each(|(it, all)| it[..all.len()].copy_from_slice(all));
            state.round.clear();
            turns.ids().for_each(|id| self.swings[id].iter().for_each(|&it| state.round.push(it)));
            let ending = self.fight(&mut state, &mut rng);
            let fates = state.all.iter().zip(&self.fresh).map(|(now, fresh)| now.fate(fresh));
            let (party, foes) = (fates.clone().take(first_foe), fates.skip(first_foe));
            totals.count_stage(0, ending, party.clone(), foes);
            totals.count_day(ending, party);
        }
    }

    /// No branch depends on a roll but the one that ends the fight: a wrong guess at one would cost
    /// the processor more than a whole attack.
    #[inline]
    fn fight(&self, state: &mut State, rng: &mut Xoshiro256PlusPlus) -> Ending {
        let State { all, lineups, round } = state;
        let mut standing = self.lineups.each_ref().map(Vec::len);
        let is_random: [u64; 2] =
            array::from_fn(|side| self.terms.targeting[1 - side].is_drawn().into());
        for rounds in 1..=self.terms.max_rounds {
            for &Swing { attacker, foes, table } in round.iter() {
                let (me, foes, bits) =
                    (usize::from(attacker) % ROOM, usize::from(foes & 1), rng.next_u64());
                let (lineup, count) = (&mut lineups[foes], standing[foes]);
                // The low bits are the table's.
                let passed_over = (is_random[foes] * (bits >> 16) * count as u64) >> 48;
                let place = (count - 1 - passed_over as usize) % ROOM;
                let target = usize::from(lineup[place]) % ROOM;
                let Brawler { group, hp, .. } = all[target];
                let damage = self.tables[usize::from(table + group)].damage(bits, rng);
                let lost = damage.min(hp) * i32::from(all[me].hp > 0);
                all[target].hp = hp - lost;
                all[me].dealt += lost as u32;
                let drops = lost == hp;
                lineup[place] =
                    select_unpredictable(drops, lineup[(count - 1) % ROOM], target as u16);
                standing[foes] = count - usize::from(drops);
                if standing[foes] == 0 {
                    return Ending { winner: Some(1 - foes), rounds };
                }
            }
            // `retain` would branch on each.
            let mut kept = 0;
            for at in 0..round.len() {
                round[kept] = round[at];
                kept += usize::from(all[usize::from(round[at].attacker) % ROOM].hp > 0);
            }
            round.truncate(kept);
        }
        Ending { winner: None, rounds: self.terms.max_rounds }
    }
}

impl Brawler {
    #[inline]
    fn fate(&self, fresh: &Self) -> Fate {
        let dropped = self.hp == 0;
        Fate {
            group: self.group.into(),
            hp: self.hp as u64,
            dropped,
            dropped_today: dropped,
            dead: dropped,
            dealt: self.dealt.into(),
            taken: (fresh.hp - self.hp) as u64,
            slots_left: 0,
            uses_left: 0,
        }
    }
}
