//! What a creature expects of its rolls, to choose between them. No result is drawn from these.

use super::{
    power::{Save, Strike},
    profile::Profile,
    setup::Setup,
};
use crate::{
    creature::{Action, Attack, Creature},
    dice::Dice,
    fighter::OnSave,
    rules::{self, ALL_WAYS, AttackRoll, Pool, TableRules},
};

/// What one attack or one forced save is expected to do to one foe.
#[derive(Debug, Clone, Copy)]
pub(super) struct Odds {
    /// The chance of a hit, or of a failed save.
    pub(super) lands: f64,
    /// The mean damage if it lands, and if not.
    pub(super) damage: [f64; 2],
    /// Whether its damage stops the foe's regeneration.
    pub(super) stops: bool,
}

impl Setup {
    #[inline]
    pub(super) fn strike_odds(&self, strike: &Strike, foe: &Profile) -> Odds {
        let of = |foe: &Profile| Odds::of_attack(&strike.attack, &foe.creature, self.terms.rules);
        strike.odds.get_or_init(|| self.profiles.iter().map(of).collect())[foe.index]
    }

    #[inline]
    pub(super) fn save_odds(&self, save: &Save, foe: &Profile) -> Odds {
        let of = |foe: &Profile| Odds::of_action(&save.action, &foe.creature);
        save.odds.get_or_init(|| self.profiles.iter().map(of).collect())[foe.index]
    }
}

fn stops(dice: &Dice, foe: &Creature) -> bool {
    dice.terms.iter().any(|term| foe.defence(term.kind(), None).stops_regeneration)
}

impl Odds {
    fn of_attack(attack: &Attack, foe: &Creature, rules: TableRules) -> Self {
        let (lands, on_hits) = hits(attack, &[], foe, rules);
        let miss = taken(&rules::miss_pools(attack), foe, Some(attack), 1);
        Self { lands, damage: [on_hits / lands, miss], stops: stops(&attack.damage, foe) }
    }

    fn of_action(action: &Action, foe: &Creature) -> Self {
        let pools: Vec<Pool> = rules::pools(&action.damage, None, None).collect();
        let saved = if action.on_save == OnSave::Half { taken(&pools, foe, None, 2) } else { 0.0 };
        let damage = [taken(&pools, foe, None, 1), saved];
        Self { lands: rules::failure(foe, action), damage, stops: stops(&action.damage, foe) }
    }

    pub(super) fn mean(self) -> f64 {
        self.mean_within(f64::INFINITY)
    }

    /// The mean damage, if none past `hp` counts.
    pub(super) fn mean_within(self, hp: f64) -> f64 {
        self.lands * self.damage[0].min(hp) + (1.0 - self.lands) * self.damage[1].min(hp)
    }
}

/// What `extra` dice add to a turn's attacks, by how many hits they last for: from 0 to `uses`.
pub(super) fn of_extra_dice(
    extra: &Dice,
    uses: u8,
    attacks: &[Attack],
    foe: &Creature,
    rules: TableRules,
) -> Vec<f64> {
    let mut added = vec![0.0; usize::from(uses) + 1];
    // The chance that fewer than so many attacks have hit so far.
    let mut fewer = vec![1.0; added.len()];
    fewer[0] = 0.0;
    for attack in attacks {
        let (lands, without) = hits(attack, &[], foe, rules);
        let gain = hits(attack, &[extra], foe, rules).1 - without;
        for _ in 0..attack.count {
            for n in (1..added.len()).rev() {
                added[n] += fewer[n] * gain;
                fewer[n] += lands * (fewer[n - 1] - fewer[n]);
            }
        }
    }
    added
}

/// The chance that an attack hits, and the damage of its hits, averaged over all rolls.
fn hits(attack: &Attack, extras: &[&Dice], foe: &Creature, rules: TableRules) -> (f64, f64) {
    let dice: f64 = rules::pools(&attack.to_hit_dice, None, None).map(|pool| pool.mean()).sum();
    let mut chances = [0.0; 3];
    for natural in 1..=20 {
        // The dice's mean falls between two whole numbers.
        for (extra, share) in
            [(dice.floor(), 1.0 - (dice - dice.floor())), (dice.floor() + 1.0, dice - dice.floor())]
        {
            let result: AttackRoll = rules.attack_roll(attack, natural, extra as i32, foe.ac);
            chances[result as usize] += share * attack.roll.ways(natural) / ALL_WAYS;
        }
    }
    let [_, hit, critical] = chances;
    let lands = hit + critical;
    let damage = |c| taken(&rules.hit_pools(attack, extras, c, false), foe, Some(attack), 1);
    (lands, (lands - critical) * damage(false) + critical * damage(true))
}

/// The mean damage that `foe` takes of the pools, each type divided by `divisor`.
fn taken(pools: &[Pool], foe: &Creature, attack: Option<&Attack>, divisor: i32) -> f64 {
    let of_kind = |pools: Vec<Pool>| {
        let defence = foe.defence(pools[0].kind, attack);
        let taken = |sum: i32| f64::from(defence.taken(sum / divisor));
        if let Some((least, chances)) = few_dice(&pools) {
            return (least..).zip(chances).map(|(sum, chance)| chance * taken(sum)).sum();
        }
        let mean: f64 = pools.iter().map(Pool::mean).sum();
        // Halving rounds down, so the rule is averaged over the four remainders that dice leave.
        let slope = taken(4) / 4.0;
        let rounding: f64 = (0..4).map(|sum| taken(sum) - slope * f64::from(sum)).sum();
        (slope * mean + rounding / 4.0).max(0.0)
    };
    rules::by_kind(pools).into_iter().map(of_kind).sum()
}

/// The least sum of a few plain dice, and the chance of each sum from there. Their mean alone
/// would mislead, as no damage is less than 0.
fn few_dice(pools: &[Pool]) -> Option<(i32, Vec<f64>)> {
    const MAX_SUMS: usize = 30;
    let (mut least, mut chances) = (0, vec![1.0]);
    for pool in pools {
        let Some(sides) = pool.sides.map(usize::from) else {
            least += pool.count;
            continue;
        };
        let count = pool.count.unsigned_abs() as usize;
        let is_plain = pool.great_weapon.is_none() && (pool.tries, pool.factor) == (1, 1);
        if !is_plain || chances.len() + count * sides > MAX_SUMS {
            return None;
        }
        least += pool.count.min(pool.count * sides as i32);
        for _ in 0..count {
            let reaching =
                |sum: usize| &chances[sum.saturating_sub(sides - 1)..chances.len().min(sum + 1)];
            let sums = 0..chances.len() + sides - 1;
            chances = sums.map(|sum| reaching(sum).iter().sum::<f64>() / sides as f64).collect();
        }
    }
    Some((least, chances))
}
