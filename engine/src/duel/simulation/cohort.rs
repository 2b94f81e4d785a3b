//! The fast path: thousands of plain fights side by side, one attack at a time across them all.
//!
//! Nothing branches on how a single attack goes, so the processor has nothing to mispredict.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::table::{BITS, Table};
use crate::{Tally, duel::plan::Plan};

/// Fights at a time: few enough to stay in the fastest cache, beside the tables.
const SIZE: u64 = 2_000;

/// Draws that one 64-bit word pays for.
const LANES: usize = (u64::BITS / BITS) as usize;

/// Whether hit points are all that this attacker's fights need to remember.
pub(super) fn suits(plan: &Plan) -> bool {
    plan.is_steady() && plan.attacker.first_hit.is_none()
}

pub(super) fn play(
    plans: &[Plan; 2],
    tables: &[Vec<Table>; 2],
    first: usize,
    fights: u64,
    rng: &mut Xoshiro256PlusPlus,
    tally: &mut Tally,
) {
    // For each side, the hit points that its target has left in each fight.
    let mut targets = [Vec::new(), Vec::new()];
    for done in (0..fights).step_by(SIZE as usize) {
        let mut running = SIZE.min(fights - done) as usize;
        for (hp, plan) in targets.iter_mut().zip(plans) {
            hp.clear();
            hp.resize(running.next_multiple_of(LANES), plan.target_hp);
        }
        let mut turn = 0;
        while running > 0 {
            let side = (first + turn) % 2;
            let [a, b] = &mut targets;
            let (target, other) = if side == 0 { (a, b) } else { (b, a) };
            for attack in &plans[side].attacks {
                let table = &tables[side][attack.blow(plans[side].full_stock)];
                strike(&mut target[..running.next_multiple_of(LANES)], table, rng);
            }
            let left = keep_standing(&mut target[..running], &mut other[..running]);
            if left < running {
                tally.count(side, turn / 2, (running - left) as u64);
            }
            (running, turn) = (left, turn + 1);
        }
    }
}

#[inline(never)]
fn strike(targets: &mut [i32], table: &Table, shared_rng: &mut Xoshiro256PlusPlus) {
    // A local copy stays in registers.
    let mut rng = shared_rng.clone();
    for lanes in targets.as_chunks_mut::<LANES>().0 {
        let mut bits = rng.next_u64();
        for hp in lanes {
            // The spare lanes of the last word are never read, and may run over.
            *hp = hp.wrapping_sub(table.damage(bits, &mut rng));
            bits >>= BITS;
        }
    }
    *shared_rng = rng;
}

/// Moves the fights whose target stands to the front, and counts them.
fn keep_standing(targets: &mut [i32], others: &mut [i32]) -> usize {
    // In the first rounds nobody drops, and this check vectorises.
    if targets.iter().fold(i32::MAX, |least, &hp| least.min(hp)) > 0 {
        return targets.len();
    }
    let others = &mut others[..targets.len()];
    let mut kept = 0;
    for at in 0..targets.len() {
        let (target, other) = (targets[at], others[at]);
        (targets[kept], others[kept]) = (target, other);
        kept += usize::from(target > 0);
    }
    kept
}
