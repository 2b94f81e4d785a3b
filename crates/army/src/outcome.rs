//! One battle written down in full.

use std::collections::BTreeMap;

use oddsmith_core::Sort;

use crate::{
    battlefield::{ATTACKERS, Battlefield, DEFENDERS},
    fight::{Ending, Fight},
    force::{Force, StackState},
    report::{ArmyOutcome, Battle, Raid, StackOutcome, Winner},
    scenario::{Resources, Rolls},
};

/// A stack, and how many of it were alive after each entry of the log.
type Record<'a> = (&'a StackState<'a>, &'a Vec<u32>);

/// The battle at fixed rolls, and what the first attacking army brings home from it.
pub(crate) fn battle(field: &Battlefield, mut rolls: Rolls) -> (Battle, Option<Raid>) {
    let mut log = Vec::new();
    let mut histories = field.sides.each_ref().map(|side| vec![Vec::new(); side.stacks.len()]);
    let mut fight = Fight::new(field);
    let ending = fight.watch(&mut rolls, |forces, round| {
        log.push(round);
        let states = forces.iter().flat_map(|force| &force.stacks);
        for (history, state) in histories.iter_mut().flatten().zip(states) {
            history.push(state.alive);
        }
    });
    let [attackers, defenders] = [ATTACKERS, DEFENDERS].map(|side| {
        let force = &fight.forces[side];
        let places = 0..force.armies.len();
        places.map(|place| army(field, force, &histories[side], place)).collect::<Vec<_>>()
    });
    let losses_price = attackers.first().map_or(0.0, |army| army.losses_price);
    let Ending { winner, rounds, out_of_rounds } = ending;
    let building_levels = if winner == Winner::Attacker { fight.building_levels() } else { 0 };
    let battle =
        Battle { rolls, winner, rounds, out_of_rounds, attackers, defenders, log, building_levels };
    (battle, field.raid(fight.carried(), losses_price))
}

fn army(field: &Battlefield, force: &Force, histories: &[Vec<u32>], place: usize) -> ArmyOutcome {
    let records = force.stacks.iter().zip(histories);
    let mut records: Vec<Record> = records.filter(|(it, _)| it.stack.army == place).collect();
    let states = || records.iter().map(|&(state, _)| state);
    let losses = Resources::of(states().map(|state| (state.stack, state.dead().into())));
    let whole = Resources::of(states().map(|state| (state.stack, state.sent.into())));

    let in_scenario = field.sides.iter().flat_map(|side| &side.stacks);
    let mut survivors = BTreeMap::from_iter(in_scenario.map(|stack| (stack.kind, 0)));
    for state in states() {
        *survivors.entry(state.stack.kind).or_default() += u64::from(state.alive);
    }

    records.order_by_key(|(state, _)| state.stack.listed);
    let stacks: Vec<_> = records.into_iter().map(|record| stack(field, record)).collect();
    ArmyOutcome {
        survivors: survivors.into_iter().map(|(kind, n)| (field.kinds[kind].clone(), n)).collect(),
        retreated: force.armies[place]
            .left
            .filter(|_| stacks.iter().any(|stack| stack.survivors > 0)),
        stacks,
        losses,
        losses_price: losses.price(&field.weights),
        price: whole.price(&field.weights),
        capacity: force.capacity(place),
    }
}

fn stack(field: &Battlefield, (state, history): Record) -> StackOutcome {
    let (stack, unit) = (state.stack, &state.stack.unit);
    StackOutcome {
        unit: field.kinds[stack.kind].clone(),
        level: stack.level,
        name: stack.name.clone(),
        game_name: stack.game_name.clone(),
        attack_min: unit.attack.min,
        attack_max: unit.attack.max,
        health: unit.health,
        defence: unit.defence,
        defence_uncut: unit.defence_uncut,
        // Bonuses such as 33.3 and 16.7 must not count as over the cap for a rounding error.
        defence_cut: unit.defence_uncut > unit.defence + 1e-9,
        count: state.sent,
        by_round: history.clone(),
        revived: history.last().map_or(0, |unhealed| state.alive - unhealed),
        survivors: state.alive,
    }
}
