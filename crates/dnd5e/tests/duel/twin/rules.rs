//! A fight's whole state, and what can follow it.

use std::{cell::RefCell, collections::BTreeMap};

use serde_json::Value;

use super::blows::{Chances, Harm, Swing, certain, die, list, map, saving_throw, then, whole};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    pub hp: i64,
    action_uses: [Option<i64>; 2],
    discharged: [bool; 2],
    rider_uses: [i64; 2],
    first_hit: bool,
    legendary_resistances: i64,
    regeneration_stopped: bool,
    /// Its next attack has advantage.
    vexing: bool,
    sapped: bool,
    prone: bool,
}

pub type Sides = [Side; 2];

/// Who attacks, from which list and where in it, with which extras, on a foe that can resist,
/// and with which advantage and disadvantage.
type SwingKey = (usize, &'static str, usize, [bool; 3], bool, [bool; 2]);

/// Who attacks, with how many uses of each rider.
type MeansKey = (usize, [i64; 2]);

pub struct Rules<'a> {
    fighters: [&'a Value; 2],
    scenario: &'a Value,
    swings: RefCell<BTreeMap<SwingKey, Chances<Harm>>>,
    means: RefCell<BTreeMap<MeansKey, Vec<f64>>>,
}

impl<'a> Rules<'a> {
    pub fn new(scenario: &'a Value) -> Self {
        Self {
            fighters: [&scenario["a"], &scenario["b"]],
            scenario,
            swings: RefCell::default(),
            means: RefCell::default(),
        }
    }

    pub fn start(&self) -> Sides {
        self.fighters.map(|fighter| Side {
            hp: whole(&fighter["hp"], 10),
            action_uses: [0, 1].map(|at| fighter["actions"][at]["uses"].as_i64()),
            rider_uses: [0, 1]
                .map(|at| fighter["riders"].get(at).map_or(0, |rider| whole(&rider["uses"], 1))),
            legendary_resistances: whole(&fighter["legendary_resistance"], 0),
            ..Side::default()
        })
    }

    /// One side's turn, and its foe's legendary attacks at the end of it.
    pub fn turn(&self, mut sides: Sides, me: usize) -> Chances<Sides> {
        let fighter = self.fighters[me];
        if !std::mem::take(&mut sides[me].regeneration_stopped) {
            let healed = sides[me].hp + whole(&fighter["regeneration"]["hp"], 0);
            sides[me].hp = healed.min(whole(&fighter["hp"], 10));
        }
        (sides[me].prone, sides[1 - me].sapped) = (false, false);
        let acted = then(&self.recharge(sides, me), |&sides| self.act(sides, me));
        self.attacks(acted, 1 - me, "legendary_attacks")
    }

    /// The damage of a first turn.
    pub fn first_turn(&self, me: usize) -> Chances<i64> {
        let mut sides = self.start();
        sides[1 - me].hp = UNBEATABLE;
        map(&self.act(sides, me), |sides| UNBEATABLE - sides[1 - me].hp)
    }

    /// The mean damage of each turn in a row on a foe that never drops or strikes back.
    pub fn turn_means(&self, me: usize, turns: usize) -> Vec<f64> {
        let mut chances = certain(self.start());
        let with_foe_hp = |chances: &Chances<Sides>| {
            map(chances, |&(mut sides)| {
                sides[1 - me].hp = UNBEATABLE;
                sides
            })
        };
        let turn = |_| {
            let acted = then(&with_foe_hp(&chances), |&sides| {
                then(&self.recharge(sides, me), |&sides| self.act(sides, me))
            });
            chances = self.attacks(with_foe_hp(&acted), me, "legendary_attacks");
            mean(&map(&acted, |sides| UNBEATABLE - sides[1 - me].hp))
        };
        (0..turns).map(turn).collect()
    }

    fn recharge(&self, sides: Sides, me: usize) -> Chances<Sides> {
        (0..2).filter(|&at| sides[me].discharged[at]).fold(certain(sides), |chances, at| {
            let lowest = whole(&self.fighters[me]["actions"][at]["recharge"], 0);
            then(&chances, |&sides| {
                map(&die(6), |&face| {
                    let mut after = sides;
                    after[me].discharged[at] = face < lowest;
                    after
                })
            })
        })
    }

    fn act(&self, mut sides: Sides, me: usize) -> Chances<Sides> {
        let Some(at) = self.choose(sides, me) else {
            return self.own_attacks(sides, me);
        };
        let action = &self.fighters[me]["actions"][at];
        sides[me].action_uses[at] = sides[me].action_uses[at].map(|uses| uses - 1);
        sides[me].discharged[at] = action["recharge"].is_number();
        let key =
            (me, "actions", at, [false; 3], sides[1 - me].legendary_resistances > 0, [false; 2]);
        sides[me].vexing = false;
        let harms = self.cached(key, || saving_throw(action, self.fighters[1 - me], key.4));
        map(&harms, |harm| suffer(sides, 1 - me, harm))
    }

    fn choose(&self, sides: Sides, me: usize) -> Option<usize> {
        let mut means = self.means.borrow_mut();
        let means =
            means.entry((me, sides[me].rider_uses)).or_insert_with(|| self.means(sides, me));
        let mut best = (None, means[0]);
        for (at, &mean) in means[1..].iter().enumerate() {
            let available = sides[me].action_uses[at] != Some(0) && !sides[me].discharged[at];
            if available && mean > best.1 + 1e-10 {
                best = (Some(at), mean);
            }
        }
        best.0
    }

    /// The mean damage of the attacks, then of each action, with no Legendary Resistance.
    fn means(&self, mut sides: Sides, me: usize) -> Vec<f64> {
        sides[1 - me] = Side { hp: UNBEATABLE, ..Side::default() };
        sides[me].vexing = false;
        let attacks = map(&self.own_attacks(sides, me), |sides| UNBEATABLE - sides[1 - me].hp);
        let actions = list(&self.fighters[me]["actions"]).iter().map(|action| {
            map(&saving_throw(action, self.fighters[1 - me], false), |harm| harm.damage)
        });
        [attacks].into_iter().chain(actions).map(|damage| mean(&damage)).collect()
    }

    fn own_attacks(&self, mut sides: Sides, me: usize) -> Chances<Sides> {
        sides[me].first_hit = true;
        sides[me].vexing &=
            list(&self.fighters[me]["attacks"]).iter().any(|attack| attack["count"] != 0);
        map(&self.attacks(certain(sides), me, "attacks"), |&(mut sides)| {
            sides[me].first_hit = false;
            sides
        })
    }

    fn attacks(&self, mut chances: Chances<Sides>, me: usize, key: &'static str) -> Chances<Sides> {
        for (at, attack) in list(&self.fighters[me][key]).iter().enumerate() {
            for _ in 0..whole(&attack["count"], 1) {
                chances = then(&chances, |&sides| self.attack(sides, me, key, at));
            }
        }
        chances
    }

    fn attack(&self, sides: Sides, me: usize, key: &'static str, at: usize) -> Chances<Sides> {
        if sides.iter().any(|side| side.hp == 0) {
            return certain(sides);
        }
        let (attacker, target) = (self.fighters[me], self.fighters[1 - me]);
        let Side { first_hit, rider_uses, .. } = sides[me];
        let own_turn = key == "attacks";
        let ready = [first_hit, rider_uses[0] > 0, rider_uses[1] > 0].map(|has| has && own_turn);
        let can_resist = sides[1 - me].legendary_resistances > 0;
        let attack = &attacker[key][at];
        let edge = [sides[me].vexing || sides[1 - me].prone, sides[me].sapped || sides[me].prone];
        let harms = self.cached((me, key, at, ready, can_resist, edge), || {
            let riders = &attacker["riders"];
            let all = [&attacker["first_hit"], &riders[0]["damage"], &riders[1]["damage"]];
            let extras = (0..3).filter(|&at| ready[at]).map(|at| all[at]).collect();
            let (scenario, savage) =
                (self.scenario, ready[0] && attacker["savage_attacker"] == true);
            Swing { attack, attacker, target, extras, scenario, savage, edge, can_resist }.harm()
        });
        then(&harms, |harm| {
            let mut after = suffer(sides, 1 - me, harm);
            if harm.hit && own_turn {
                after[me].first_hit = false;
                after[me].rider_uses = rider_uses.map(|uses| (uses - 1).max(0));
            }
            after[me].sapped = false;
            after[me].vexing = harm.wounds && attack["mastery"] == "vex";
            after[1 - me].sapped |= harm.hit && attack["mastery"] == "sap";
            if !(harm.hit && attack["mastery"] == "topple") {
                return certain(after);
            }
            let dc = 8 + whole(&attacker["ability"], 0) + whole(&attacker["proficiency"], 0);
            map(&die(20), |natural| {
                let mut after = after;
                after[1 - me].prone |= natural + whole(&target["saves"]["con"], 0) < dc;
                after
            })
        })
    }

    fn cached(&self, key: SwingKey, work_out: impl FnOnce() -> Chances<Harm>) -> Chances<Harm> {
        self.swings.borrow_mut().entry(key).or_insert_with(work_out).clone()
    }
}

const UNBEATABLE: i64 = 1_000_000;

fn suffer(mut sides: Sides, target: usize, harm: &Harm) -> Sides {
    let side = &mut sides[target];
    side.hp = (side.hp - harm.damage).max(0);
    side.legendary_resistances -= i64::from(harm.resisted);
    side.regeneration_stopped |= harm.stops_regeneration;
    sides
}

pub fn mean(chances: &Chances<i64>) -> f64 {
    chances.iter().map(|(&value, chance)| value as f64 * chance).sum()
}
