//! One side in the midst of a battle: how it strikes, suffers, retreats and is healed.

use std::cmp::Reverse;

use crate::battlefield::{FIRST_ARMY, Side, Stack};

/// Floating point can leave a true half, or a limit just reached, a hair short.
fn hair(magnitude: f64) -> f64 {
    1e-9 + magnitude * 1e-14
}

pub(crate) struct Force<'a> {
    pub(crate) troops: Vec<Troop<'a>>,
    pub(crate) banners: Vec<Banner>,
    /// By kind of unit: the heads on the field at the start of the round.
    heads: Vec<f64>,
    /// By kind of victim: this round's strike in pursuit.
    pursuit: Vec<f64>,
}

/// A stack in battle.
pub(crate) struct Troop<'a> {
    pub(crate) stack: &'a Stack,
    /// The damage, before defence, that kills one unit.
    toughness: f64,
    /// The inverse of `toughness`: a battle multiplies much faster than it divides.
    frailty: f64,
    pub(crate) sent: u32,
    past_fortifications: u32,
    pub(crate) alive: u32,
    /// The head count at the start of the round, or none once its army has left.
    fighting: f64,
    /// The fractional head count as the round's damage falls.
    standing: f64,
}

/// An army in battle.
pub(crate) struct Banner {
    retreat_pct: f64,
    /// It leaves when no more than this many of its units are alive.
    leaves_at: u64,
    alive: u64,
    /// The round after which it left.
    pub(crate) left: Option<u32>,
}

impl<'a> Force<'a> {
    pub(crate) fn new(side: &'a Side, kinds: usize) -> Self {
        let banner = |&retreat_pct| Banner { retreat_pct, leaves_at: 0, alive: 0, left: None };
        Self {
            troops: side.stacks.iter().map(Troop::new).collect(),
            banners: side.retreats.iter().map(banner).collect(),
            heads: vec![0.0; kinds],
            pursuit: vec![0.0; kinds],
        }
    }

    /// All that comes before the first roll, given how many each troop has `sent`.
    pub(crate) fn muster(&mut self, fortification_kills: u64) {
        for (army, banner) in self.banners.iter_mut().enumerate() {
            let own = self.troops.iter().filter(|troop| troop.stack.army == army);
            let sent: u64 = own.map(|troop| u64::from(troop.sent)).sum();
            let limit = sent as f64 * banner.retreat_pct / 100.0;
            banner.leaves_at = sent.saturating_sub((limit - hair(limit)).ceil() as u64);
        }
        self.troops.iter_mut().for_each(|troop| troop.past_fortifications = troop.sent);
        self.pass_fortifications(fortification_kills);
    }

    /// Shares the kills by head count, in whole units by largest remainder.
    fn pass_fortifications(&mut self, kills: u64) {
        let exposed: u64 = self.troops.iter().map(Troop::exposed).sum();
        let kills = kills.min(exposed);
        if kills == 0 {
            return;
        }
        let mut unshared = kills;
        let mut remainders = Vec::with_capacity(self.troops.len());
        for (place, troop) in self.troops.iter_mut().enumerate() {
            let quota = kills * troop.exposed();
            troop.past_fortifications -= (quota / exposed) as u32;
            unshared -= quota / exposed;
            remainders.push((Reverse(quota % exposed), place));
        }
        remainders.sort_unstable();
        for &(_, place) in &remainders[..unshared as usize] {
            self.troops[place].past_fortifications -= 1;
        }
    }

    /// Stands as the fortifications left it.
    pub(crate) fn take_field(&mut self) {
        for troop in &mut self.troops {
            troop.alive = troop.past_fortifications;
            troop.fighting = troop.alive.into();
        }
        self.banners.iter_mut().for_each(|banner| banner.left = None);
    }

    /// Begins a round, and gives the side's attack in it.
    ///
    /// Even a fallen stack rolls, so armies that share a seed meet the same luck in every round.
    pub(crate) fn roll(&mut self, mut luck: impl FnMut() -> f64) -> f64 {
        self.heads.fill(0.0);
        self.pursuit.fill(0.0);
        let mut total = 0.0;
        for troop in &mut self.troops {
            let Stack { kind, unit, .. } = troop.stack;
            let attack = troop.fighting * unit.attack.at(luck());
            total += attack;
            if let Some(victim) = unit.victim {
                self.pursuit[victim] += attack * unit.pursuit;
            }
            self.heads[*kind] += troop.fighting;
            troop.standing = troop.fighting;
        }
        total
    }

    /// The first army's attack at mean rolls, which is what a magic tower multiplies.
    pub(crate) fn garrison_attack(&self) -> f64 {
        let garrison = self.troops.iter().filter(|troop| troop.stack.army == FIRST_ARMY);
        garrison.map(|troop| troop.fighting * troop.stack.unit.attack.at(0.5)).sum()
    }

    pub(crate) fn absorption(&self) -> f64 {
        self.troops.iter().map(|troop| troop.fighting * troop.stack.unit.absorbs).sum()
    }

    /// Shares `damage` by head count, and what a wiped stack did not need among the rest.
    pub(crate) fn suffer(&mut self, mut damage: f64) {
        let mut heads: f64 = self.heads.iter().sum();
        while damage > 0.0 && heads > 0.0 {
            // No unit is nearly this tough, and a sliver of a head must not make it infinite.
            let per_head = (damage / heads).min(1e100);
            (damage, heads) = (0.0, 0.0);
            for troop in &mut self.troops {
                if per_head >= troop.toughness {
                    damage += troop.standing * (per_head - troop.toughness);
                    troop.standing = 0.0;
                } else {
                    troop.standing *= 1.0 - per_head * troop.frailty;
                    heads += troop.standing;
                }
            }
        }
    }

    /// Takes the second strike of `enemy`'s pursuers, and gives its size.
    pub(crate) fn suffer_pursuit(&mut self, enemy: &Self) -> f64 {
        let mut total = 0.0;
        for troop in &mut self.troops {
            let kind = troop.stack.kind;
            if troop.fighting > 0.0 && enemy.pursuit[kind] > 0.0 {
                let share = enemy.pursuit[kind] * troop.fighting / self.heads[kind];
                troop.standing -= share * troop.frailty;
                total += share;
            }
        }
        total
    }

    /// Ends a round: rounds each stack to whole units, and gives how many fell.
    pub(crate) fn count_heads(&mut self) -> u64 {
        let mut fallen = 0;
        for troop in self.troops.iter_mut().filter(|troop| troop.fighting > 0.0) {
            // The cast rounds down, and makes 0 of what pursuit took below it.
            let alive = (troop.standing + 0.5 + hair(troop.fighting)) as u32;
            fallen += u64::from(troop.alive - alive);
            troop.alive = alive;
            troop.fighting = alive.into();
        }
        fallen
    }

    /// Sends away each army that is empty or has reached its limit. Gives whether all are gone.
    pub(crate) fn retreat(&mut self, round: u32) -> bool {
        self.banners.iter_mut().for_each(|banner| banner.alive = 0);
        for troop in &self.troops {
            self.banners[troop.stack.army].alive += u64::from(troop.alive);
        }
        for (army, banner) in self.banners.iter_mut().enumerate() {
            if banner.left.is_none() && banner.alive <= banner.leaves_at {
                banner.left = Some(round);
                let own = self.troops.iter_mut().filter(|troop| troop.stack.army == army);
                own.for_each(|troop| troop.fighting = 0.0);
            }
        }
        self.banners.iter().all(|banner| banner.left.is_some())
    }

    /// Each army's surviving healers revive its dead.
    pub(crate) fn heal(&mut self) {
        for army in 0..self.banners.len() {
            let own = self.troops.iter().filter(|troop| troop.stack.army == army);
            let revivals = own.map(|it| u64::from(it.alive) * u64::from(it.stack.unit.revives));
            self.revive(army, revivals.sum());
        }
    }

    /// One unit from each stack in turn, taking as many whole turns at once as there are.
    fn revive(&mut self, army: usize, mut revivals: u64) {
        let waits = |troop: &Troop| troop.stack.army == army && troop.dead() > 0;
        while revivals > 0 {
            let waiting = self.troops.iter().filter(|troop| waits(troop)).count() as u64;
            let Some(turns) = revivals.checked_div(waiting) else { return };
            for troop in self.troops.iter_mut().filter(|troop| waits(troop)) {
                let revived = turns.max(1).min(troop.dead().into()).min(revivals);
                troop.alive += revived as u32;
                revivals -= revived;
            }
        }
    }
}

impl<'a> Troop<'a> {
    fn new(stack: &'a Stack) -> Self {
        let toughness = stack.unit.health / (1.0 - stack.unit.defence / 100.0);
        Self {
            stack,
            toughness,
            frailty: 1.0 / toughness,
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
