//! A depth-first walk over outfits, slot by slot, that can pause anywhere.

use super::{
    bound::{Branch, Candidate},
    podium::{Merit, Podium},
    problem::{INVENTORY, Problem, WEIGHT, add},
};
use crate::outclassed::is_as_good;

/// Rounds of tightening for the root, which has no prices to start from, and for other branches.
const ROOT_ROUNDS: u32 = 30;
const ROUNDS: u32 = 3;

/// Looks for the best outfits that are not lethal.
pub(super) struct Tree {
    problem: Problem,
    podium: Podium,
    /// The fork of each slot down to the present one.
    forks: Vec<Fork>,
    /// Whether the first place has changed hands since its neighbours were tried.
    new_leader: bool,
    nodes: u64,
    effort: u64,
}

/// A branch, and the ways on from it.
struct Fork {
    branch: Branch,
    /// The candidates for its first open slot and the best that each can hope for, best first.
    ways: Vec<(Candidate, Merit)>,
    /// How many of them have been entered or ruled out.
    taken: usize,
}

impl Tree {
    pub(super) fn new(problem: Problem, top: usize) -> Self {
        let (root, podium) = (Branch::root(&problem), Podium::new(top, problem.crumb));
        let mut tree =
            Self { problem, podium, forks: Vec::new(), new_leader: false, nodes: 0, effort: 0 };
        tree.enter(root, 0.0, ROOT_ROUNDS);
        tree
    }

    pub(super) fn advance(&mut self, effort: u64) {
        let until = self.effort + effort;
        while self.effort < until && !self.is_exhausted() {
            if std::mem::take(&mut self.new_leader) {
                self.try_neighbours();
            } else {
                self.take_next_way();
            }
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.forks.is_empty()
    }

    /// The outfits on the podium, as positions in the catalogue.
    pub(super) fn best(&self) -> impl Iterator<Item = Vec<usize>> {
        self.podium.places.iter().map(|place| {
            let choices = place.picks.iter().zip(&self.problem.slots);
            choices.filter_map(|(&pick, slot)| slot[pick].position).collect()
        })
    }

    /// How far below the leader's damage an outfit that is not yet ruled out could be.
    pub(super) fn gap(&self) -> Option<f64> {
        let leader = self.podium.places.first()?.merit.damage;
        let waiting = self.forks.iter().flat_map(|fork| &fork.ways[fork.taken..]);
        Some(leader - waiting.map(|(_, hope)| hope.damage).fold(leader, f64::min))
    }

    /// The part of the tree that lies behind, as if the live ways of a fork were equally long.
    pub(super) fn progress(&self) -> f64 {
        let cutoff = self.podium.cutoff();
        self.forks.iter().rev().fold(1.0, |within, fork| {
            let ahead = fork.ways[fork.taken..].iter().filter(|(_, hope)| hope.damage <= cutoff);
            (fork.taken as f64 - 1.0 + within).max(0.0) / (fork.taken + ahead.count()).max(1) as f64
        })
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn effort(&self) -> u64 {
        self.effort
    }

    fn take_next_way(&mut self) {
        let Some(fork) = self.forks.last_mut() else { return };
        let Some(&(way, hope)) = fork.ways.get(fork.taken) else {
            self.forks.pop();
            return;
        };
        fork.taken += 1;
        let (tried, is_forced) = (fork.taken, fork.ways.len() == 1);
        if !self.podium.admits(hope) {
            return;
        }
        self.effort += 4 * tried as u64;
        if !self.is_outdone(&way) {
            let branch = &self.forks[way.slot].branch;
            let child = branch.child(&self.problem, &way, self.podium.cutoff());
            self.enter(child, hope.damage, if is_forced { 1 } else { ROUNDS });
        }
    }

    /// Whether a way that is as good in every entry has been tried, and won no place. This keeps
    /// copies and lesser tiers of a piece from multiplying the work.
    fn is_outdone(&self, way: &Candidate) -> bool {
        let fork = &self.forks[way.slot];
        fork.ways[..fork.taken - 1].iter().any(|(other, _)| {
            is_as_good(self.problem.gains(other), self.problem.gains(way)) && {
                let mut picks = self.picks();
                picks[way.slot] = other.choice;
                !self.podium.has(&picks)
            }
        })
    }

    /// Offers a whole outfit to the podium, or makes a fork of a branch that cannot be ruled out.
    fn enter(&mut self, mut branch: Branch, mut bound: f64, rounds: u32) {
        self.nodes += 1;
        self.spend(branch.open.len());
        let (slot, cutoff) = (self.forks.len(), self.podium.cutoff());
        let open_slots = self.problem.slots.len() - slot;
        if open_slots == 0 {
            self.new_leader |= self.podium.offer(self.merit(&branch.chosen), &self.picks());
            return;
        }
        for _ in 0..if self.problem.stakes.is_empty() { 0 } else { rounds } {
            self.spend(branch.open.len() + 4 * open_slots);
            bound = bound.max(branch.tighten(&self.problem, cutoff));
            if bound > cutoff || branch.open_slots() < open_slots {
                return;
            }
        }
        let ideal = branch.ideal(&self.problem);
        let hope = Merit { damage: bound.max(ideal.damage), ..ideal };
        if branch.open_slots() == open_slots && self.podium.admits(hope) {
            let ways = self.ways(&branch, slot, hope);
            self.forks.push(Fork { branch, ways, taken: 0 });
        }
    }

    fn ways(&self, branch: &Branch, slot: usize, hope: Merit) -> Vec<(Candidate, Merit)> {
        let way = |candidate: &Candidate| {
            let after = |entry| branch.chosen[entry] + self.problem.gains(candidate)[entry];
            let spare = self.problem.most_spare(slot + 1, after(WEIGHT), after(INVENTORY));
            let damage = candidate.bound.max(hope.damage);
            (*candidate, Merit { damage, spare: spare.min(hope.spare) })
        };
        let mut ways: Vec<_> =
            branch.open.iter().take_while(|one| one.slot == slot).map(way).collect();
        ways.sort_by(|(a, a_hope), (b, b_hope)| {
            a.bound.total_cmp(&b.bound).then(b_hope.spare.total_cmp(&a_hope.spare))
        });
        ways
    }

    /// Tries every outfit that differs from the leader in one slot. The walk would come to them
    /// in the end, but a podium that is good early rules out more.
    fn try_neighbours(&mut self) {
        let leader = self.podium.places[0].picks.clone();
        for slot in 0..leader.len() {
            let mut rest = self.problem.start.clone();
            for (other, &pick) in leader.iter().enumerate().filter(|(other, _)| *other != slot) {
                add(&mut rest, 1.0, &self.problem.slots[other][pick].gains);
            }
            let (mut picks, mut outfit) = (leader.clone(), rest.clone());
            for (pick, choice) in self.problem.slots[slot].iter().enumerate() {
                picks[slot] = pick;
                outfit.copy_from_slice(&rest);
                add(&mut outfit, 1.0, &choice.gains);
                self.new_leader |= self.podium.offer(self.merit(&outfit), &picks);
            }
            self.spend(2 * self.problem.slots[slot].len() + leader.len());
        }
    }

    fn merit(&self, outfit: &[f64]) -> Merit {
        let (weight, inventory) = (outfit[WEIGHT], outfit[INVENTORY]);
        let spare = self.problem.most_spare(self.problem.slots.len(), weight, inventory);
        Merit { damage: self.problem.damage(outfit), spare }
    }

    /// The choices on the way to the present branch.
    fn picks(&self) -> Vec<usize> {
        self.forks.iter().map(|fork| fork.ways[fork.taken - 1].0.choice).collect()
    }

    /// Counts the work of going through so many vectors.
    fn spend(&mut self, vectors: usize) {
        const OVERHEAD: u64 = 16;
        self.effort += (vectors as u64 + OVERHEAD) * (self.problem.start.len() as u64 + OVERHEAD);
    }
}
