//! What a fighter deals to a foe that only defends itself and never drops.

use oddsmith_core::sampling;
use strum::IntoEnumIterator;

use super::rolled::{SAMPLE_DICE, STREAM, spent_setup};
use crate::{combat::Fight, duel::matchup::Duel, fighter::Condition};

/// More hit points, and more Strength, than anything takes away.
const ENDLESS: i32 = 1_000_000_000;

#[derive(Clone)]
pub(in crate::duel) struct Drill {
    duel: Duel,
    side: usize,
    seed: u64,
    /// The foe's own hit points, which stand for the damage of what kills outright.
    hp: u64,
    is_spent: bool,
}

impl Drill {
    pub(in crate::duel) fn new(duel: &Duel, side: usize, seed: u64) -> Self {
        let mut duel = duel.clone();
        duel.fighters[side].features.legendary_actions = 0;
        let foe = &mut duel.fighters[1 - side];
        let hp = std::mem::replace(&mut foe.hp, ENDLESS) as u64;
        for attacks in [&mut foe.attacks, &mut foe.other_attacks, &mut foe.legendary_attacks] {
            attacks.clear();
        }
        foe.actions.clear();
        let features = &mut foe.features;
        features.scores[0] = ENDLESS;
        // A turn that only holds the foe would count as none at all. These come with a hit.
        let holds =
            |it: &_| !matches!(it, Condition::Prone | Condition::Stunned | Condition::Grappled);
        features.condition_immunities.extend(Condition::iter().filter(holds));
        features.heals.clear();
        features.abilities.retain(|record| record["trigger"] == "always");
        features.spellcasting.spells.clear();
        features.spellcasting.innate.clear();
        Self { duel, side, seed, hp, is_spent: false }
    }

    pub(in crate::duel) fn against(mut self, ac: i32) -> Self {
        self.duel.fighters[1 - self.side].ac = ac;
        self
    }

    /// With nothing left that runs out or recharges.
    pub(in crate::duel) fn spent(self) -> Self {
        Self { is_spent: true, ..self }
    }

    /// The damage of each of some runs of so many `turns`, of which there are `most` in all.
    pub(in crate::duel) fn play(&self, turns: u32, most: u64) -> Vec<u64> {
        let setup = spent_setup(&self.duel, turns, [self.is_spent; 2]);
        let all_turns = (SAMPLE_DICE / setup.work_per_round().max(1)).clamp(60, most);
        let mut fight = Fight::new(&setup, sampling::generator(self.seed, STREAM), ());
        let dealt = (0..all_turns / u64::from(turns)).map(|_| match fight.play().winner {
            Some(side) if side == self.side => self.hp,
            _ => fight.dealt(self.side),
        });
        dealt.collect()
    }

    /// The mean damage of a turn among those.
    pub(in crate::duel) fn mean(&self, turns: u32, most: u64) -> f64 {
        let runs = self.play(turns, most);
        runs.iter().sum::<u64>() as f64 / runs.len() as f64 / f64::from(turns)
    }
}
