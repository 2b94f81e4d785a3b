//! One fight with every die rolled. It is also the plain twin that the fast methods are tested on.

use oddsmith_core::{Phrase, sampling};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use super::{
    blow::Effect,
    matchup::Duel,
    plan::Plan,
    report::Event,
    round::{self, Phase},
    state::{self, State},
    summary::called,
};
use crate::{
    creature::{Action, Attack},
    fighter::{OnSave, Roll},
    rules::{self, AttackRoll, Pool, die},
};

/// A replay stops at the end of the round in which it passes this many lines.
const MAX_EVENTS: usize = 400;

/// The batch number whose generator the replay uses, which no simulation reaches.
const STREAM: u64 = u64::MAX;

pub(super) fn play(duel: &Duel, plans: &[Plan; 2], seed: u64) -> Vec<Event> {
    let mut replay = Replay {
        duel,
        plans,
        rng: sampling::generator(seed, STREAM),
        hp: [0, 1].map(|side| duel.fighters[side].hp),
        states: [0, 1].map(|side| plans[side].initial),
        round: 1,
        events: Vec::new(),
    };
    let (side, ending) = replay.fight();
    replay.log(side, Phrase::new(ending));
    replay.events
}

struct Replay<'a> {
    duel: &'a Duel,
    plans: &'a [Plan; 2],
    rng: Xoshiro256PlusPlus,
    hp: [i32; 2],
    states: [State; 2],
    round: u32,
    events: Vec<Event>,
}

/// Damage that has been rolled.
struct Rolled {
    /// The dice as they fell, such as `2d6 [3, 5] + 4`.
    working: String,
    taken: i32,
    stops_regeneration: bool,
}

impl Replay<'_> {
    /// Plays to the end, and gives its last line: whom it is about, and its code.
    fn fight(&mut self) -> (usize, &'static str) {
        let first =
            usize::from(f64::from(die(800, &mut self.rng)) > 800.0 * self.duel.a_first() + 0.5);
        self.log(first, Phrase::new("duel.replay.first"));
        loop {
            if (0..2).all(|side| self.is_hopeless(side, side == first)) {
                return (first, "duel.replay.endless");
            } else if self.events.len() > MAX_EVENTS {
                return (first, "duel.replay.cut");
            }
            for (side, phase) in round::phases(first) {
                match phase {
                    Phase::Turn => self.turn(side),
                    Phase::Legendary => {
                        self.attacks(side, &self.duel.fighters[side].legendary_attacks, false);
                    }
                }
                if self.hp[1 - side] == 0 {
                    return (side, "duel.replay.wins");
                }
            }
            self.round += 1;
        }
    }

    fn is_hopeless(&self, side: usize, opens: bool) -> bool {
        let damage = self.plans[side].target_hp - self.hp[1 - side];
        self.plans[side].safe_below(self.states[side], opens).is_some_and(|line| damage < line)
    }

    fn turn(&mut self, side: usize) {
        let fighter = &self.duel.fighters[side];
        self.regenerate(side);
        for (index, action) in fighter.actions.iter().enumerate() {
            if self.states[side].is_discharged(index) {
                let roll = die(6, &mut self.rng);
                let recharges = action.recharge <= Some(roll as u8);
                if recharges {
                    self.states[side] = self.states[side].recharged(index);
                }
                let code =
                    if recharges { "duel.replay.recharges" } else { "duel.replay.no_recharge" };
                let what = titled(&action.name, "duel.action");
                self.log(side, Phrase::new(code).with("what", what).with("roll", roll));
            }
        }
        if let Some(action) = self.plans[side].choose(self.states[side]) {
            self.states[side] = self.states[side].after_action(fighter, action);
            self.force_save(side, &fighter.actions[action]);
        } else {
            self.states[side] = self.plans[side].ready(self.states[side]);
            self.attacks(side, &fighter.attacks, true);
        }
    }

    fn regenerate(&mut self, side: usize) {
        let fighter = &self.duel.fighters[side];
        let healed = fighter.regeneration.min(fighter.hp - self.hp[side]);
        if std::mem::take(&mut self.states[1 - side].regeneration_stopped) {
            self.log(side, Phrase::new("duel.replay.no_regeneration"));
        } else if healed > 0 {
            self.hp[side] += healed;
            self.log(side, Phrase::new("duel.replay.regenerates").with("hp", healed));
        }
    }

    fn attacks(&mut self, side: usize, attacks: &[Attack], own_turn: bool) {
        for attack in attacks.iter().flat_map(|attack| (0..attack.count).map(move |_| attack)) {
            if self.hp[1 - side] > 0 {
                self.attack(side, attack, own_turn);
            }
        }
    }

    fn attack(&mut self, side: usize, attack: &Attack, own_turn: bool) {
        let (natural, d20) = self.d20(attack.roll);
        let bonus: Vec<Pool> = rules::pools(&attack.to_hit_dice, None, None).collect();
        let (extra, working) = self.roll(&bonus, false);
        let total = natural + attack.to_hit + extra;
        let result =
            self.duel.rules.attack_roll(attack, natural, extra, self.duel.fighters[1 - side].ac);
        let (critical, hit) = (result == AttackRoll::Critical, result != AttackRoll::Miss);
        let extras = if own_turn { self.states[side].extras() } else { 0 };
        let savage = self.duel.fighters[side].savage_attacker && extras & 1 != 0;
        let extras = state::extra_dice(&self.duel.fighters[side], extras);
        let pools = if hit {
            self.duel.rules.hit_pools(attack, &extras, critical, savage)
        } else {
            rules::miss_pools(attack)
        };
        let rolled = self.damage(side, &pools, Some(attack), 1);
        let code = match (critical, hit) {
            (true, _) => "duel.replay.crit",
            (_, true) => "duel.replay.hit",
            _ if pools.is_empty() => "duel.replay.miss",
            _ => "duel.replay.graze",
        };
        let line = Phrase::new(code)
            .with(
                "what",
                titled(
                    &attack.name,
                    if own_turn { "duel.attack" } else { "duel.legendary_attack" },
                ),
            )
            .with("roll", format!("{d20}{}{working} = {total}", signed(attack.to_hit)))
            .with("ac", self.duel.fighters[1 - side].ac);
        self.states[side] =
            self.states[side].after_blow(Effect { hit, ..Effect::default() }, own_turn);
        self.deal(side, rolled, line);
        if let Some(action) = attack.on_hit.as_ref().filter(|_| hit && self.hp[1 - side] > 0) {
            self.force_save(side, action);
        }
    }

    fn force_save(&mut self, side: usize, action: &Action) {
        let target = &self.duel.fighters[1 - side];
        let (roll, bonus) = target.saving_throw(action);
        let (natural, d20) = self.d20(roll);
        let pools: Vec<Pool> = rules::pools(&action.damage, None, None).collect();
        let could_harm = rules::by_kind(&pools).iter().any(|pools| {
            target.defence(pools[0].kind, None).taken(pools.iter().map(Pool::max).sum()) > 0
        });
        let fails = !action.is_saved(natural + bonus);
        let resisted = fails && could_harm && self.states[side].legendary_resistances > 0;
        let rolled = match (fails && !resisted, action.on_save) {
            (true, _) => self.damage(side, &pools, None, 1),
            (false, OnSave::Half) => self.damage(side, &pools, None, 2),
            (false, OnSave::None) => self.damage(side, &[], None, 1),
        };
        let code = match (resisted, fails) {
            (true, _) => "duel.replay.resists",
            (_, true) => "duel.replay.fails",
            _ => "duel.replay.saves",
        };
        let line = Phrase::new(code)
            .with("what", titled(&action.name, "duel.action"))
            .with("roll", format!("{d20}{} = {}", signed(bonus), natural + bonus))
            .with("dc", action.dc);
        self.states[side].legendary_resistances -= u8::from(resisted);
        self.deal(side, rolled, line);
    }

    fn deal(&mut self, side: usize, rolled: Rolled, line: Phrase) {
        self.hp[1 - side] = (self.hp[1 - side] - rolled.taken).max(0);
        self.states[side].regeneration_stopped |= rolled.stops_regeneration;
        self.log(side, line.with("dice", rolled.working).with("damage", rolled.taken));
    }

    fn damage(
        &mut self,
        side: usize,
        pools: &[Pool],
        attack: Option<&Attack>,
        divisor: i32,
    ) -> Rolled {
        let mut rolled = Rolled { working: String::new(), taken: 0, stops_regeneration: false };
        let mut workings = Vec::new();
        for pools in rules::by_kind(pools) {
            let defence = self.duel.fighters[1 - side].defence(pools[0].kind, attack);
            let (sum, working) = self.roll(&pools, true);
            let taken = defence.taken(sum / divisor);
            rolled.taken += taken;
            rolled.stops_regeneration |= defence.stops_regeneration && taken > 0;
            workings.push(if taken == sum {
                working
            } else {
                format!("{working} = {sum} → {taken}")
            });
        }
        rolled.working = if workings.is_empty() { "0".to_owned() } else { workings.join("; ") };
        rolled
    }

    /// The sum of the pools, and its working, which has a sign in front unless it `opens` a sum.
    fn roll(&mut self, pools: &[Pool], opens: bool) -> (i32, String) {
        let (mut sum, mut working) = (0, String::new());
        for pool in pools {
            working += &signed(pool.count);
            let Some(sides) = pool.sides else {
                sum += pool.count;
                continue;
            };
            let mut faces = Vec::new();
            sum += pool.roll(|sides| *faces.push_mut(die(sides, &mut self.rng)));
            working += &format!("d{sides} {faces:?}");
        }
        (sum, if opens { working.trim_start_matches([' ', '+']).to_owned() } else { working })
    }

    /// The natural roll, and all the dice that it was picked from.
    fn d20(&mut self, roll: Roll) -> (i32, String) {
        let mut faces = Vec::new();
        let natural = roll.natural(|sides| *faces.push_mut(die(sides, &mut self.rng)));
        (natural, format!("d20 {faces:?}"))
    }

    fn log(&mut self, side: usize, line: Phrase) {
        let name = |side: usize| called(self.duel.fighters[side].name.as_deref(), None, side);
        let text = line.with("name", name(side)).with("foe", name(1 - side));
        self.events.push(Event { round: self.round, text, hp: self.hp.into() });
    }
}

fn signed(amount: i32) -> String {
    format!(" {} {}", if amount < 0 { '−' } else { '+' }, amount.abs())
}

fn titled(name: &Option<String>, otherwise: &str) -> Value {
    name.as_deref().map_or_else(|| Phrase::new(otherwise).into(), Value::from)
}
