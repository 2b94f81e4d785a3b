//! The course of a battle, round by round. Its cost depends on stacks, never on head counts.

use crate::{
    Round, Strike, Winner,
    battlefield::{ATTACKERS, Battlefield, DEFENDERS},
    force::Force,
    luck::Luck,
};

/// A battle that can be fought over and over.
pub(crate) struct Fight<'a> {
    pub(crate) field: &'a Battlefield,
    pub(crate) forces: [Force<'a>; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) winner: Winner,
    pub(crate) rounds: u32,
}

impl<'a> Fight<'a> {
    pub(crate) fn new(field: &'a Battlefield) -> Self {
        let mut forces = field.sides.each_ref().map(|side| Force::new(side, field.kinds.len()));
        forces[ATTACKERS].muster(field.defences.fortification_kills);
        forces[DEFENDERS].muster(0);
        Self { field, forces }
    }

    /// Changes how many attackers set out, for the stacks at the given places in unit order.
    pub(crate) fn send(&mut self, counts: impl Iterator<Item = (usize, u32)>) {
        let attackers = &mut self.forces[ATTACKERS];
        counts.for_each(|(place, count)| attackers.troops[place].sent = count);
        attackers.muster(self.field.defences.fortification_kills);
    }

    /// Fights the battle, and leaves its survivors in the forces.
    pub(crate) fn play(&mut self, luck: &mut impl Luck) -> Ending {
        self.watch(luck, |_, _| {})
    }

    /// Like [`play`](Self::play), but shows `watcher` the fortification round and every other.
    pub(crate) fn watch(
        &mut self,
        luck: &mut impl Luck,
        mut watcher: impl FnMut(&[Force; 2], Round),
    ) -> Ending {
        let fortifications = self.fortification_round();
        watcher(&self.forces, fortifications);
        let mut ending = Ending { winner: Winner::Defender, rounds: 0 };
        while ending.rounds < self.field.max_rounds {
            ending.rounds += 1;
            let round = self.round(luck);
            watcher(&self.forces, round);
            match self.forces.each_mut().map(|force| force.retreat(ending.rounds)) {
                [false, false] => continue,
                [false, true] => ending.winner = Winner::Attacker,
                [true, _] => {}
            }
            break;
        }
        self.forces.iter_mut().for_each(Force::heal);
        ending
    }

    fn fortification_round(&mut self) -> Round {
        self.forces.iter_mut().for_each(Force::take_field);
        let fallen = self.forces[ATTACKERS].troops.iter().map(|troop| u64::from(troop.dead()));
        let defenders = Strike { killed: fallen.sum(), ..Strike::default() };
        Round { attackers: Strike::default(), defenders }
    }

    fn round(&mut self, luck: &mut impl Luck) -> Round {
        let attack = self.forces[ATTACKERS].roll(|| luck.roll(ATTACKERS));
        let counter = self.forces[DEFENDERS].roll(|| luck.roll(DEFENDERS));
        let towers = self.towers(luck);
        let [attackers, defenders] = &mut self.forces;
        let absorbed = if towers > 0.0 { attackers.absorption().min(towers) } else { 0.0 };

        defenders.suffer(attack);
        attackers.suffer(counter + (towers - absorbed));
        let pursuit = defenders.suffer_pursuit(attackers);
        let counter_pursuit = attackers.suffer_pursuit(defenders);
        Round {
            attackers: Strike {
                attack,
                pursuit,
                killed: defenders.count_heads(),
                ..Strike::default()
            },
            defenders: Strike {
                attack: counter,
                towers,
                absorbed,
                pursuit: counter_pursuit,
                killed: attackers.count_heads(),
            },
        }
    }

    fn towers(&self, luck: &mut impl Luck) -> f64 {
        let defences = &self.field.defences;
        let magic = match defences.magic_factor {
            0.0 => 0.0,
            factor => factor * self.forces[DEFENDERS].garrison_attack(),
        };
        defences.towers.iter().fold(magic, |sum, tower| sum + tower.at(luck.roll(DEFENDERS)))
    }
}
