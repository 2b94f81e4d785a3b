//! The fast path: thousands of plain fights side by side, one attack at a time across them all.
//!
//! Nothing branches on how a single attack goes, so the processor has nothing to mispredict.

use oddsmith_core::Tally;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::table::{BITS, Table};
use crate::duel::plan::Plan;

/// Fights at a time: few enough to stay in the fastest cache, beside the tables.
const SIZE: u64 = 2_000;

/// A power of two, so that an index taken modulo it needs no bounds check.
const ROOM: usize = (SIZE as usize).next_power_of_two();

/// Draws that one 64-bit word pays for.
const LANES: usize = (u64::BITS / BITS) as usize;

/// For each side, the hit points that its target has left.
type Fight = [i32; 2];

/// Whether hit points are all that this attacker's fights need to remember.
pub(super) fn suits(plan: &Plan) -> bool {
    plan.is_steady() && !plan.attacker.has_first_hit()
}

pub(super) fn play(
    plans: &[Plan; 2],
    tables: &[Vec<Table>; 2],
    first: usize,
    fights: u64,
    rng: &mut Xoshiro256PlusPlus,
    tally: &mut Tally,
) {
    let mut cohort = [Fight::default(); ROOM];
    for done in (0..fights).step_by(SIZE as usize) {
        let mut running = SIZE.min(fights - done) as usize;
        cohort[..running].fill([plans[0].target_hp, plans[1].target_hp]);
        let mut turn = 0;
        while running > 0 {
            let side = (first + turn) % 2;
            for attack in &plans[side].attacks {
                let table = &tables[side][attack.blow(plans[side].full_stock)];
                strike(&mut cohort[..running.next_multiple_of(LANES)], side, table, rng);
            }
            let left = keep_standing(&mut cohort, running, side);
            if left < running {
                tally.count(side, turn / 2, (running - left) as u64);
            }
            (running, turn) = (left, turn + 1);
        }
    }
}

/// The lanes are written out, as the worker is built for size and would not unroll them.
#[inline(never)]
fn strike(fights: &mut [Fight], side: usize, table: &Table, shared_rng: &mut Xoshiro256PlusPlus) {
    // A local copy stays in registers.
    let (mut rng, side) = (shared_rng.clone(), side % 2);
    for lanes in fights.as_chunks_mut::<LANES>().0 {
        let bits = rng.next_u64();
        let draw = |lane: u32| table.peek(bits >> (lane * BITS));
        let mut damage = [draw(0), draw(1), draw(2), draw(3), draw(4)];
        if damage[0] | damage[1] | damage[2] | damage[3] | damage[4] < 0 {
            (damage, rng) = table.settle_all(damage, rng);
        }
        // The spare lanes of the last word are never read, and may run over.
        let mut hit =
            |lane: usize| lanes[lane][side] = lanes[lane][side].wrapping_sub(damage[lane]);
        _ = [hit(0), hit(1), hit(2), hit(3), hit(4)];
    }
    *shared_rng = rng;
}

/// Moves the fights in which `side`'s target stands to the front, and counts them.
#[inline(never)]
fn keep_standing(cohort: &mut [Fight; ROOM], running: usize, side: usize) -> usize {
    let side = side % 2;
    // In the first rounds nobody drops, and nothing need move.
    let in_place = cohort[..running].iter().take_while(|fight| fight[side] > 0).count();
    let mut kept = in_place;
    for at in in_place..running {
        let fight = cohort[at % ROOM];
        let stands = cohort[at % ROOM][side] > 0;
        cohort[kept % ROOM] = fight;
        kept += usize::from(stands);
    }
    kept
}
