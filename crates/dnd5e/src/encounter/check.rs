//! From a scenario to a checked [`Question`].

use oddsmith_core::{GameData, Phrase, Refusal, field::Field};
use serde_json::Value;

use super::scenario::{First, Later, Scenario, Side, Tactics};
use crate::{
    check::{
        self,
        values::{FEET, optional},
    },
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

#[derive(Clone)]
pub(super) struct Question {
    pub(super) party: Vec<Group>,
    /// At least one.
    pub(super) encounters: Vec<Encounter>,
    pub(super) simulations: u64,
    /// The error that is enough, as a fraction.
    pub(super) within: Option<f64>,
    pub(super) seed: u64,
    pub(super) replay: bool,
}

#[derive(Clone)]
pub(super) struct Encounter {
    pub(super) after_rest: bool,
    pub(super) foes: Vec<Group>,
    pub(super) terms: Terms,
}

/// The first encounter has no foes if they are left to the scenario's `suggest`.
pub(super) fn question(scenario: &Scenario, data: &GameData) -> Result<Question, Refusal> {
    let field = Field::new("a");
    let party = side(&field, &scenario.a, "encounter.nameless.a", scenario.play, data)?;
    for (index, Group { creature, .. }) in party.iter().enumerate() {
        let keys = [
            ("arrives", creature.features.arrives > 1),
            ("objective", creature.features.is_objective),
        ];
        if let Some((key, _)) = keys.into_iter().find(|&(_, is_given)| is_given) {
            return Err(field.at(index).at(key).refuse(Phrase::new("encounter.refusal.foes_only")));
        }
    }
    let Scenario { surprised, hold_out, flee_at, .. } = *scenario;
    let first = Later { rest: false, b: Vec::new(), surprised, hold_out, flee_at };
    let foes = match scenario.leaves_foes_open() {
        true => Vec::new(),
        false => self::foes(&Field::new("b"), &scenario.b, scenario.play, data)?,
    };
    let mut encounters = vec![encounter(&Field::root(), scenario, &first, foes)?];
    encounters.extend(Field::new("then").list(
        &scenario.then,
        MAX_ENCOUNTERS - 1,
        |field, later| {
            encounter(
                field,
                scenario,
                later,
                self::foes(&field.at("b"), &later.b, scenario.play, data)?,
            )
        },
    )?);
    for (index, encounter) in encounters.iter_mut().enumerate() {
        let to_come = scenario.then[index..].iter();
        encounter.terms.fights_to_come = to_come.len() as u32;
        encounter.terms.fights_before_rest = to_come.take_while(|later| !later.rest).count() as u32;
    }
    let within = scenario.within.map(|points| Field::new("within").number(points, 0.01..=50.0));
    let mut question = Question {
        party,
        encounters,
        simulations: Field::new("simulations").whole(scenario.simulations, 1..=MAX_SIMULATIONS)?,
        within: within.transpose()?.map(|points| points / 100.0),
        seed: Field::new("seed").seed(scenario.seed)?,
        replay: scenario.replay,
    };
    question.play_as(
        scenario,
        scenario.tactics,
        Field::new("spent").whole(scenario.spent, 0..=100)?,
    );
    Ok(question)
}

impl Question {
    /// Sets the foes' tactics, as far as the scenario leaves them open, and what the party has spent.
    pub(super) fn play_as(&mut self, scenario: &Scenario, tactics: Tactics, spent: u8) {
        for Encounter { terms, .. } in &mut self.encounters {
            terms.targeting =
                [scenario.targets.a, scenario.targets.b.unwrap_or(tactics.targeting())];
            terms.strike_fallen = scenario.strike_fallen.unwrap_or(tactics.strike_fallen());
            terms.is_careless = tactics == Tactics::Careless;
        }
        self.encounters[0].terms.spent = spent;
    }

    /// Whether each group of the party is one of characters. If none is, all count as such.
    pub(super) fn characters(&self) -> Vec<bool> {
        let is_character = |group: &Group| group.count > 0 && !group.creature.features.is_ally;
        let has_none = !self.party.iter().any(is_character);
        self.party.iter().map(|group| has_none || !group.creature.features.is_ally).collect()
    }
}

fn encounter(
    field: &Field,
    scenario: &Scenario,
    given: &Later,
    foes: Vec<Group>,
) -> Result<Encounter, Refusal> {
    let rules = TableRules { ties_hit: scenario.ties_hit, critical: scenario.critical };
    let order = match scenario.first {
        First::Initiative => Order::Initiative,
        First::A => Order::Side(0),
        First::B => Order::Side(1),
        First::Random => Order::Coin,
    };
    let hold_out = optional(&field.at("hold_out"), given.hold_out, 1..=MAX_ROUNDS.into())?;
    let surprise = |side| (given.surprised == Some(side)).then_some(scenario.surprise_rule);
    let terms = Terms {
        surprise: [Side::A, Side::B].map(surprise),
        distance: Field::new("distance").whole(scenario.distance, FEET)?,
        ceiling: scenario.ceiling,
        holds_out: hold_out.is_some(),
        flee_at: optional(&field.at("flee_at"), given.flee_at, 1..=100)?,
        ..Terms::new(rules, order, hold_out.unwrap_or(MAX_ROUNDS))
    };
    Ok(Encounter { after_rest: given.rest, foes, terms })
}

pub(super) fn foes(
    field: &Field,
    members: &[Fighter],
    play: Play,
    data: &GameData,
) -> Result<Vec<Group>, Refusal> {
    side(field, members, "encounter.nameless.b", play, data)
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
