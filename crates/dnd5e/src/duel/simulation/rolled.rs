//! The general simulator: the combat engine plays each fight, and rolls every die.

use oddsmith_core::{Tally, sampling};
use rand_xoshiro::Xoshiro256PlusPlus;
use strum::IntoEnumIterator;

use super::tally::ENDLESS;
use crate::{
    combat::{Fight, Order, Setup},
    creature::Creature,
    duel::{matchup::Duel, report::MAX_ROUNDS, scenario::First},
    fighter::{Condition, Spell},
};

/// About the most dice that one fight may roll, as a step of a job cannot cut it short.
const MOST_DICE: u64 = 50_000_000;

/// About how many dice go into an estimate: of a fight's length, or of a turn's damage.
const SAMPLE_DICE: u64 = 1_000_000;

/// The most turns that go into an estimate of damage, whose error is then about 1%.
const SAMPLE_TURNS: u64 = 8_000;

/// The batch number whose generator the estimates use, which no simulation reaches.
const STREAM: u64 = u64::MAX - 1;

pub(super) struct Rolled {
    setup: Setup,
}

impl Rolled {
    pub(super) fn new(duel: &Duel) -> Self {
        Self { setup: setup(duel, max_rounds(duel)) }
    }

    pub(super) fn play(&self, fights: u64, rng: Xoshiro256PlusPlus, tally: &mut Tally) {
        let mut fight = Fight::new(&self.setup, rng, ());
        for _ in 0..fights {
            let ending = fight.play();
            match ending.winner {
                Some(side) => tally.count(side, ending.rounds as usize - 1, 1),
                None => tally.count(ENDLESS, 0, 1),
            }
        }
    }

    /// About how many dice a fight rolls, by a few trial fights.
    pub(super) fn dice_per_fight(&self) -> f64 {
        const TRIALS: u64 = 100;
        let mut fight = Fight::new(&self.setup, sampling::generator(0, STREAM), ());
        let (mut fights, mut dice) = (0, 0);
        while fights < TRIALS && dice < SAMPLE_DICE {
            dice += u64::from(fight.play().rounds) * self.setup.work_per_round().max(1);
            fights += 1;
        }
        dice as f64 / fights as f64
    }
}

pub(in crate::duel) fn setup(duel: &Duel, max_rounds: u32) -> Setup {
    let order = match duel.first {
        First::Random => Order::Coin,
        First::A => Order::Side(0),
        First::B => Order::Side(1),
        First::Initiative => Order::Initiative,
    };
    Setup::duel(duel.fighters.each_ref(), order, duel.rules, max_rounds)
}

/// The round after which a fight counts as endless, as the engine cannot tell that it is. It is
/// time enough for a fighter that deals 1 damage on one attack in twenty.
pub(in crate::duel) fn max_rounds(duel: &Duel) -> u32 {
    let [a, b] = &duel.fighters;
    let affordable = MOST_DICE / setup(duel, 1).work_per_round().max(1);
    (100 + 20 * a.hp.max(b.hp) as u64).min(affordable).clamp(100, MAX_ROUNDS as u64) as u32
}

/// The mean damage of the first so many `turns` of `attacker`, in the place of `side`, on a foe
/// that only defends itself and never drops.
pub(in crate::duel) fn mean_turn(
    duel: &Duel,
    side: usize,
    attacker: &Creature,
    turns: u32,
    seed: u64,
) -> f64 {
    let mut duel = duel.clone();
    duel.fighters[side] = Creature { legendary_attacks: Vec::new(), ..attacker.clone() };
    let foe = &mut duel.fighters[1 - side];
    foe.hp = 1_000_000_000;
    // A turn that only holds the foe would count as none at all. These two come with a hit.
    let holds = |condition: &_| !matches!(condition, Condition::Prone | Condition::Stunned);
    foe.features.condition_immunities.extend(Condition::iter().filter(holds));
    foe.attacks.clear();
    foe.legendary_attacks.clear();
    foe.actions.clear();
    foe.features.heals.clear();
    foe.features.spellcasting.spells.retain(|&spell| spell == Spell::Shield);
    foe.features.spellcasting.innate.retain(|&(spell, ..)| spell == Spell::Shield);
    let setup = setup(&duel, turns);
    let all_turns = (SAMPLE_DICE / setup.work_per_round().max(1)).clamp(60, SAMPLE_TURNS);
    let fights = all_turns / u64::from(turns);
    let mut fight = Fight::new(&setup, sampling::generator(seed, STREAM), ());
    let dealt = (0..fights).map(|_| {
        fight.play();
        fight.dealt(side) as f64
    });
    dealt.sum::<f64>() / fights as f64 / f64::from(turns)
}
