//! One side in the midst of a battle: how it strikes, suffers, retreats and is healed.

use std::cmp::Reverse;

use oddsmith_core::Sort;

use crate::battlefield::{FIRST_ARMY, Side, Stack};

/// Floating point can leave a true half, or a limit just reached, a little short.
fn rounding_slack(magnitude: f64) -> f64 {
    1e-9 + magnitude * 1e-14
}

pub(crate) struct Force<'a> {
    pub(crate) stacks: Vec<StackState<'a>>,
    pub(crate) armies: Vec<ArmyState>,
    /// By kind of unit: the heads on the field at the start of the round.
    heads: Vec<f64>,
    /// By kind of victim: this round's strike in pursuit.
    pursuit: Vec<f64>,
}

/// A stack in battle.
pub(crate) struct StackState<'a> {
    pub(crate) stack: &'a Stack,
    /// The damage, before defence, that kills one unit.
    toughness: f64,
    /// The inverse of `toughness`: a battle multiplies much faster than it divides.
    kills_per_damage: f64,
    pub(crate) sent: u32,
    past_fortifications: u32,
    pub(crate) alive: u32,
    /// The head count at the start of the round, or none once its army has left.
    fighting: f64,
    /// The fractional head count as the round's damage falls.
    standing: f64,
}

/// An army in battle.
pub(crate) struct ArmyState {
    retreat_pct: f64,
    /// It leaves when no more than this many of its units are alive.
    leaves_at: u64,
    alive: u64,
    /// The round after which it left.
    pub(crate) left: Option<u32>,
}

impl<'a> Force<'a> {
    pub(crate) fn new(side: &'a Side, kinds: usize) -> Self {
        let state = |&retreat_pct| ArmyState { retreat_pct, leaves_at: 0, alive: 0, left: None };
        Self {
            stacks: side.stacks.iter().map(StackState::new).collect(),
            armies: side.retreats.iter().map(state).collect(),
            heads: vec![0.0; kinds],
            pursuit: vec![0.0; kinds],
        }
    }

    /// All that comes before the first roll, given how many each stack has `sent`.
    pub(crate) fn prepare(&mut self, fortification_kills: u64) {
        for (army, state) in self.armies.iter_mut().enumerate() {
            let own = self.stacks.iter().filter(|it| it.stack.army == army);
            let sent: u64 = own.map(|it| u64::from(it.sent)).sum();
            let limit = sent as f64 * state.retreat_pct / 100.0;
            state.leaves_at = sent.saturating_sub((limit - rounding_slack(limit)).ceil() as u64);
        }
        self.stacks.iter_mut().for_each(|it| it.past_fortifications = it.sent);
        self.pass_fortifications(fortification_kills);
    }

    /// Shares the kills by head count, in whole units by largest remainder.
    fn pass_fortifications(&mut self, kills: u64) {
        let exposed: u64 = self.stacks.iter().map(StackState::exposed).sum();
        let kills = kills.min(exposed);
        if kills == 0 {
            return;
        }
        let mut unshared = kills;
        let mut remainders = Vec::with_capacity(self.stacks.len());
        for (place, it) in self.stacks.iter_mut().enumerate() {
            let quota = kills * it.exposed();
            it.past_fortifications -= (quota / exposed) as u32;
            unshared -= quota / exposed;
            remainders.push((Reverse(quota % exposed), place));
        }
        remainders.order();
        for &(_, place) in &remainders[..unshared as usize] {
            self.stacks[place].past_fortifications -= 1;
        }
    }

    /// Goes back to how the fortifications left it.
    pub(crate) fn reset(&mut self) {
        for it in &mut self.stacks {
            it.alive = it.past_fortifications;
            it.fighting = it.alive.into();
        }
        self.armies.iter_mut().for_each(|state| state.left = None);
    }

    /// Begins a round, and gives the side's attack in it.
    ///
    /// Even a fallen stack rolls, so armies that share a seed meet the same rolls in every round.
    pub(crate) fn attack(&mut self, mut roll: impl FnMut() -> f64) -> f64 {
        self.heads.fill(0.0);
        self.pursuit.fill(0.0);
        let mut total = 0.0;
        for it in &mut self.stacks {
            let Stack { kind, unit, .. } = it.stack;
            let attack = it.fighting * unit.attack.at(roll());
            total += attack;
            if let Some(victim) = unit.victim {
                self.pursuit[victim] += attack * unit.pursuit;
            }
            self.heads[*kind] += it.fighting;
            it.standing = it.fighting;
        }
        total
    }

    /// The first army's attack at mean rolls, which is what a magic tower multiplies.
    pub(crate) fn garrison_attack(&self) -> f64 {
        self.of(FIRST_ARMY).map(|it| it.fighting * it.stack.unit.attack.at(0.5)).sum()
    }

    pub(crate) fn absorption(&self) -> f64 {
        self.stacks.iter().map(|it| it.fighting * it.stack.unit.absorbs).sum()
    }

    /// Shares `damage` by head count, and what a wiped stack did not need among the rest.
    pub(crate) fn suffer(&mut self, mut damage: f64) {
        let mut heads: f64 = self.heads.iter().sum();
        while damage > 0.0 && heads > 0.0 {
            // No unit is nearly this tough, and a sliver of a head must not make it infinite.
            let per_head = (damage / heads).min(1e100);
            (damage, heads) = (0.0, 0.0);
            for it in &mut self.stacks {
                if per_head >= it.toughness {
                    damage += it.standing * (per_head - it.toughness);
                    it.standing = 0.0;
                } else {
                    it.standing *= 1.0 - per_head * it.kills_per_damage;
                    heads += it.standing;
                }
            }
        }
    }

    /// Takes the second strike of `enemy`'s pursuers, and gives its size.
    pub(crate) fn suffer_pursuit(&mut self, enemy: &Self) -> f64 {
        let mut total = 0.0;
        for it in &mut self.stacks {
            let kind = it.stack.kind;
            if it.fighting > 0.0 && enemy.pursuit[kind] > 0.0 {
                let share = enemy.pursuit[kind] * it.fighting / self.heads[kind];
                it.standing -= share * it.kills_per_damage;
                total += share;
            }
        }
        total
    }

    /// Ends a round: rounds each stack to whole units, and gives how many fell.
    pub(crate) fn count_heads(&mut self) -> u64 {
        let mut fallen = 0;
        for it in self.stacks.iter_mut().filter(|it| it.fighting > 0.0) {
            // The cast rounds down, and makes 0 of what pursuit took below it.
            let alive = (it.standing + 0.5 + rounding_slack(it.fighting)) as u32;
            fallen += u64::from(it.alive - alive);
            it.alive = alive;
            it.fighting = alive.into();
        }
        fallen
    }

    /// Sends away each army that is empty or has reached its limit. Gives whether all are gone.
    pub(crate) fn retreat(&mut self, round: u32) -> bool {
        self.armies.iter_mut().for_each(|state| state.alive = 0);
        for it in &self.stacks {
            self.armies[it.stack.army].alive += u64::from(it.alive);
        }
        for (army, state) in self.armies.iter_mut().enumerate() {
            if state.left.is_none() && state.alive <= state.leaves_at {
                state.left = Some(round);
                let own = self.stacks.iter_mut().filter(|it| it.stack.army == army);
                own.for_each(|it| it.fighting = 0.0);
            }
        }
        self.is_gone()
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.armies.iter().all(|state| state.left.is_some())
    }

    /// Each army's surviving healers revive its dead. What they have to spare then goes to the
    /// side's armies in their order.
    pub(crate) fn heal(&mut self) {
        let mut spare = 0;
        for army in 0..self.armies.len() {
            let revivals =
                self.of(army).map(|it| u64::from(it.alive) * u64::from(it.stack.unit.revives));
            spare += self.revive(army, revivals.sum());
        }
        for army in 0..self.armies.len() {
            spare = self.revive(army, spare);
        }
    }

    /// One unit from each stack in turn, taking as many whole turns at once as there are.
    /// Gives the revivals that were not needed.
    fn revive(&mut self, army: usize, mut revivals: u64) -> u64 {
        let waits = |it: &StackState| it.stack.army == army && it.dead() > 0;
        while revivals > 0 {
            let waiting = self.stacks.iter().filter(|it| waits(it)).count() as u64;
            let Some(turns) = revivals.checked_div(waiting) else { break };
            for it in self.stacks.iter_mut().filter(|it| waits(it)) {
                let revived = turns.max(1).min(it.dead().into()).min(revivals);
                it.alive += revived as u32;
                revivals -= revived;
            }
        }
        revivals
    }

    /// The stacks of one army.
    pub(crate) fn of(&self, army: usize) -> impl Iterator<Item = &StackState<'a>> {
        self.stacks.iter().filter(move |it| it.stack.army == army)
    }

    /// What an army's living carriers can carry.
    pub(crate) fn capacity(&self, army: usize) -> f64 {
        self.of(army).fold(0.0, |sum, it| sum + f64::from(it.alive) * it.stack.unit.capacity)
    }

    /// Whether there is such an army, and it has not left.
    pub(crate) fn holds_field(&self, army: usize) -> bool {
        self.armies.get(army).is_some_and(|state| state.left.is_none())
    }
}

impl<'a> StackState<'a> {
    fn new(stack: &'a Stack) -> Self {
        let toughness = stack.unit.health / (1.0 - stack.unit.defence / 100.0);
        Self {
            stack,
            toughness,
            kills_per_damage: 1.0 / toughness,
            sent: stack.count,
            past_fortifications: stack.count,
            alive: stack.count,
            fighting: 0.0,
            standing: 0.0,
        }
    }

    pub(crate) fn dead(&self) -> u32 {
        self.sent - self.alive
    }

    /// How many of it the fortifications can kill.
    fn exposed(&self) -> u64 {
        if self.stack.unit.evades_fortifications { 0 } else { self.sent.into() }
    }
}
