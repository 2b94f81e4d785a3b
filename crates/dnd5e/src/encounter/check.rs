//! From a scenario to a checked [`Question`].

use oddsmith_core::{GameData, Phrase, Refusal, field::Field};
use serde_json::Value;

use super::scenario::{First, Scenario, Side};
use crate::{
    check::{self, values::FEET},
    combat::{self, Group, Order, Terms},
    fighter::{Fighter, Play},
    lookup,
    rules::TableRules,
};

/// The most creatures on a side.
pub const MAX_CREATURES: usize = 200;
/// How many of a member there are, unless it has a `count`.
pub const DEFAULT_COUNT: i64 = 1;
/// The most encounters in a day.
pub const MAX_ENCOUNTERS: usize = 8;
const MAX_ROUNDS: u32 = 100;
const MAX_SIMULATIONS: i64 = 100_000_000;

pub(super) struct Question {
    pub(super) party: Vec<Group>,
    /// At least one.
    pub(super) encounters: Vec<Encounter>,
    pub(super) simulations: u64,
    pub(super) seed: u64,
    pub(super) replay: bool,
}

pub(super) struct Encounter {
    pub(super) after_rest: bool,
    pub(super) foes: Vec<Group>,
    pub(super) terms: Terms,
}

pub(super) fn question(scenario: &Scenario, data: &GameData) -> Result<Question, Refusal> {
    let party = side(&Field::new("a"), &scenario.a, "encounter.nameless.a", scenario.play, data)?;
    let encounter = |field: &Field, foes, surprised, after_rest| {
        let foes = side(&field.at("b"), foes, "encounter.nameless.b", scenario.play, data)?;
        Ok(Encounter { after_rest, foes, terms: terms(scenario, surprised)? })
    };
    let mut encounters = vec![encounter(&Field::root(), &scenario.b, scenario.surprised, false)?];
    encounters.extend(Field::new("then").list(
        &scenario.then,
        MAX_ENCOUNTERS - 1,
        |field, later| encounter(field, &later.b, later.surprised, later.rest),
    )?);
    for (index, encounter) in encounters.iter_mut().enumerate() {
        let to_come = scenario.then[index..].iter();
        encounter.terms.fights_to_come = to_come.len() as u32;
        encounter.terms.fights_before_rest = to_come.take_while(|later| !later.rest).count() as u32;
    }
    Ok(Question {
        party,
        encounters,
        simulations: Field::new("simulations").whole(scenario.simulations, 1..=MAX_SIMULATIONS)?,
        seed: Field::new("seed").seed(scenario.seed)?,
        replay: scenario.replay,
    })
}

fn terms(scenario: &Scenario, surprised: Option<Side>) -> Result<Terms, Refusal> {
    let surprise = |side| (surprised == Some(side)).then_some(scenario.surprise_rule);
    Ok(Terms {
        rules: TableRules { ties_hit: scenario.ties_hit, critical: scenario.critical },
        order: match scenario.first {
            First::Initiative => Order::Initiative,
            First::A => Order::Side(0),
            First::B => Order::Side(1),
            First::Random => Order::Coin,
        },
        max_rounds: MAX_ROUNDS,
        targeting: [scenario.targets.a, scenario.targets.b],
        surprise: [Side::A, Side::B].map(surprise),
        strike_fallen: scenario.strike_fallen,
        fights_before_rest: 0,
        fights_to_come: 0,
        distance: Field::new("distance").whole(scenario.distance, FEET)?,
        ceiling: scenario.ceiling,
        spent: [false; 2],
    })
}

fn side(
    field: &Field,
    members: &[Fighter],
    nameless: &str,
    play: Play,
    data: &GameData,
) -> Result<Vec<Group>, Refusal> {
    let (mut total, mut letters) = (0, (b'A'..=b'Z').cycle().map(char::from));
    let groups = field.list(members, MAX_CREATURES, |field, given| {
        let count = field
            .at("count")
            .whole(given.count.unwrap_or(DEFAULT_COUNT), 0..=MAX_CREATURES as i64)?;
        total += count;
        if total > MAX_CREATURES {
            let reason = Phrase::new("encounter.refusal.crowd").with("max", MAX_CREATURES);
            return Err(field.at("count").refuse(reason));
        }
        let creature = check::creature(field, lookup::fighter(field, given, data)?)?;
        let creature = if play == Play::Plain { creature.plain() } else { creature };
        let uses = combat::check(field, &creature)?;
        let nameless = Phrase::new(nameless).with("letter", letters.next().map(String::from));
        let title = creature.title().unwrap_or(nameless);
        let name = creature.name.clone().map_or(title.into(), Value::from);
        Ok(Group { creature, count, name, uses })
    })?;
    if total == 0 {
        return Err(field.refuse(Phrase::new("encounter.refusal.nobody")));
    }
    Ok(groups)
}
