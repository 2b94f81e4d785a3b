//! The course of a battle, round by round. Its cost depends on stacks, never on head counts.

use crate::{
    battlefield::{ATTACKERS, Battlefield, DEFENDERS, FIRST_ARMY},
    force::Force,
    report::{Round, Strike, Winner},
    rolls::Roller,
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
    /// Whether both sides still held the field after the last round.
    pub(crate) out_of_rounds: bool,
}

impl<'a> Fight<'a> {
    pub(crate) fn new(field: &'a Battlefield) -> Self {
        let mut forces = field.sides.each_ref().map(|side| Force::new(side, field.kinds.len()));
        forces[ATTACKERS].prepare(field.defences.fortification_kills);
        forces[DEFENDERS].prepare(0);
        Self { field, forces }
    }

    /// Changes how many attackers set out, for the stacks at the given places in unit order.
    pub(crate) fn send(&mut self, counts: impl Iterator<Item = (usize, u32)>) {
        let attackers = &mut self.forces[ATTACKERS];
        counts.for_each(|(place, count)| attackers.stacks[place].sent = count);
        attackers.prepare(self.field.defences.fortification_kills);
    }

    /// Fights the battle, and leaves its survivors in the forces.
    pub(crate) fn play(&mut self, roller: &mut impl Roller) -> Ending {
        self.watch(roller, |_, _| {})
    }

    /// Like [`play`](Self::play), but shows `watcher` the fortification round and every other.
    pub(crate) fn watch(
        &mut self,
        roller: &mut impl Roller,
        mut watcher: impl FnMut(&[Force; 2], Round),
    ) -> Ending {
        let fortifications = self.fortification_round();
        watcher(&self.forces, fortifications);
        let mut ending = Ending { winner: Winner::Defender, rounds: 0, out_of_rounds: true };
        while ending.rounds < self.field.max_rounds {
            ending.rounds += 1;
            let round = self.round(roller);
            watcher(&self.forces, round);
            match self.forces.each_mut().map(|force| force.retreat(ending.rounds)) {
                [false, false] => continue,
                [false, true] => ending.winner = Winner::Attacker,
                [true, _] => {}
            }
            ending.out_of_rounds = false;
            break;
        }
        self.forces.iter_mut().for_each(Force::heal);
        ending
    }

    /// How much loot the first attacking army carries off from the battle just fought.
    pub(crate) fn carried(&self) -> f64 {
        // Attackers who hold the field after the last round have still lost.
        let [attackers, defenders] = &self.forces;
        if self.field.robbery.is_some() && attackers.holds_field(FIRST_ARMY) && defenders.is_gone()
        {
            attackers.capacity(FIRST_ARMY).min(self.field.share_of_loot())
        } else {
            0.0
        }
    }

    /// The most levels of buildings that the winners of the battle just fought could destroy.
    pub(crate) fn building_levels(&self) -> u64 {
        let attackers = &self.forces[ATTACKERS];
        let present = attackers.stacks.iter().filter(|it| attackers.holds_field(it.stack.army));
        let attack: f64 =
            present.map(|it| f64::from(it.alive) * it.stack.unit.attack.at(0.5)).sum();
        ((attack / self.field.attack_per_building_level) as u64).max(1)
    }

    fn fortification_round(&mut self) -> Round {
        self.forces.iter_mut().for_each(Force::reset);
        let fallen = self.forces[ATTACKERS].stacks.iter().map(|stack| u64::from(stack.dead()));
        let defenders = Strike { killed: fallen.sum(), ..Strike::default() };
        Round { attackers: Strike::default(), defenders }
    }

    fn round(&mut self, roller: &mut impl Roller) -> Round {
        let attack = self.forces[ATTACKERS].attack(|| roller.roll(ATTACKERS));
        let counter = self.forces[DEFENDERS].attack(|| roller.roll(DEFENDERS));
        let towers = self.towers(roller);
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

    fn towers(&self, roller: &mut impl Roller) -> f64 {
        let defences = &self.field.defences;
        let magic = match defences.magic_factor {
            0.0 => 0.0,
            factor => factor * self.forces[DEFENDERS].garrison_attack(),
        };
        defences.towers.iter().fold(magic, |sum, tower| sum + tower.at(roller.roll(DEFENDERS)))
    }
}
