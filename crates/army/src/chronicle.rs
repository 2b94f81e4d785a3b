//! One battle written down in full.

use std::collections::BTreeMap;

use crate::{
    ArmyOutcome, Battle, Resources, Rolls, StackOutcome,
    battlefield::Battlefield,
    fight::Fight,
    force::{Force, Troop},
};

/// A troop, and how many of it were alive after each entry of the log.
type Record<'a> = (&'a Troop<'a>, &'a Vec<u32>);

pub(crate) fn battle(field: &Battlefield, mut rolls: Rolls) -> Battle {
    let mut log = Vec::new();
    let mut histories = field.sides.each_ref().map(|side| vec![Vec::new(); side.stacks.len()]);
    let mut fight = Fight::new(field);
    let ending = fight.watch(&mut rolls, |forces, round| {
        log.push(round);
        let troops = forces.iter().flat_map(|force| &force.troops);
        for (history, troop) in histories.iter_mut().flatten().zip(troops) {
            history.push(troop.alive);
        }
    });
    let [attackers, defenders] =
        [0, 1].map(|side| armies(field, &fight.forces[side], &histories[side]));
    Battle { rolls, winner: ending.winner, rounds: ending.rounds, attackers, defenders, log }
}

fn armies(field: &Battlefield, force: &Force, histories: &[Vec<u32>]) -> Vec<ArmyOutcome> {
    let banners = force.banners.iter().enumerate();
    let outcomes = banners.map(|(index, banner)| {
        let records = force.troops.iter().zip(histories);
        army(field, records.filter(|(troop, _)| troop.stack.army == index).collect(), banner.left)
    });
    outcomes.collect()
}

fn army(field: &Battlefield, mut records: Vec<Record>, left: Option<u32>) -> ArmyOutcome {
    let troops = || records.iter().map(|&(troop, _)| troop);
    let losses = Resources::of(troops().map(|troop| (troop.stack, troop.dead().into())));
    let whole = Resources::of(troops().map(|troop| (troop.stack, troop.sent.into())));
    let capacity =
        troops().fold(0.0, |sum, troop| sum + f64::from(troop.alive) * troop.stack.unit.capacity);

    let in_scenario = field.sides.iter().flat_map(|side| &side.stacks);
    let mut survivors = BTreeMap::from_iter(in_scenario.map(|stack| (stack.kind, 0)));
    for troop in troops() {
        *survivors.entry(troop.stack.kind).or_default() += u64::from(troop.alive);
    }

    records.sort_by_key(|(troop, _)| troop.stack.listed);
    let stacks: Vec<_> = records.into_iter().map(|record| stack(field, record)).collect();
    ArmyOutcome {
        survivors: survivors.into_iter().map(|(kind, n)| (field.kinds[kind].clone(), n)).collect(),
        retreated: left.filter(|_| stacks.iter().any(|stack| stack.survivors > 0)),
        stacks,
        losses,
        losses_price: losses.price(&field.weights),
        price: whole.price(&field.weights),
        capacity,
    }
}

fn stack(field: &Battlefield, (troop, history): Record) -> StackOutcome {
    let (stack, unit) = (troop.stack, &troop.stack.unit);
    StackOutcome {
        unit: field.kinds[stack.kind].clone(),
        level: stack.level,
        name: stack.name.clone(),
        attack_min: unit.attack.min,
        attack_max: unit.attack.max,
        health: unit.health,
        defence: unit.defence,
        defence_uncut: unit.defence_uncut,
        // Bonuses such as 33.3 and 16.7 must not count as over the cap for a rounding error.
        defence_cut: unit.defence_uncut > unit.defence + 1e-9,
        count: troop.sent,
        by_round: history.clone(),
        revived: history.last().map_or(0, |unhealed| troop.alive - unhealed),
        survivors: troop.alive,
    }
}
