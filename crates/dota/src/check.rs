//! Checks a scenario against the game's rules and the limits, and looks up its ids.

mod enemy;
mod figures;
mod shopping;
mod training;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use shopping::{Allowance, Shopping, Task};
pub(crate) use training::spell_out;

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Figure, Goal, Scenario,
    data::{Game, Hero},
    model::Situation,
};

const MAX_LEVEL: i64 = 30;
const MAX_MINUTE: f64 = 300.0;
const MAX_SECONDS: f64 = 600.0;
const MAX_WEIGHT: f64 = 1e6;
const MAX_LIST: usize = 300;

/// A scenario that makes sense.
pub(crate) struct Question {
    pub situation: Situation,
    /// The measures that count, each with a positive weight.
    pub goal: Vec<(Figure, f64)>,
    pub shopping: Shopping,
    pub notices: Vec<Phrase>,
}

pub(crate) fn check(scenario: &Scenario, game: &Arc<Game>) -> Result<Question, Refusal> {
    let mut names = Names { game, notices: Vec::new() };
    if let Some(patch) = scenario.patch.as_deref().filter(|&patch| patch != game.patch) {
        let notice = Phrase::new("dota.notice.patch").with("patch", game.patch.as_str());
        names.notices.push(notice.with("made", Field::new("patch").name(patch)?));
    }
    let situation = situation(scenario, &mut names)?;
    let goal = goal(scenario.goal.unwrap_or(Goal { damage: 1.0, ..Goal::default() }))?;
    let shopping = shopping::check(scenario, &situation, &mut names)?;
    Ok(Question { situation, goal, shopping, notices: names.notices })
}

/// Looks up ids, and keeps the notices about those that the game has retired.
struct Names<'a> {
    game: &'a Arc<Game>,
    notices: Vec<Phrase>,
}

impl Names<'_> {
    /// The position of `id` among `known`, or nothing if it is retired.
    fn find<'k>(
        &mut self,
        field: &Field,
        id: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<Option<usize>, Refusal> {
        match known.clone().position(|known| known == id) {
            None if self.game.retired.iter().any(|retired| retired == id) => {
                self.notices.push(Phrase::new("dota.notice.retired").with("id", id));
                Ok(None)
            }
            None => Err(field.unknown(id, known)),
            found => Ok(found),
        }
    }

    fn hero(&self, field: &Field, id: &str) -> Result<usize, Refusal> {
        let ids = || self.game.heroes.iter().map(|hero| hero.id.as_str());
        let named = self.game.heroes.iter().find(|hero| is_name(&hero.name, id));
        ids().position(|known| known == id).ok_or_else(|| match named {
            Some(hero) => field.refuse(by_name(id, &hero.id)),
            None => field.unknown(id, ids()),
        })
    }

    fn item(&mut self, field: &Field, id: &str) -> Result<Option<usize>, Refusal> {
        let game = self.game;
        if let Some(found) = game.item(id) {
            return Ok(Some(found));
        }
        match game.items.iter().find(|item| is_name(&item.name, id)) {
            Some(item) => Err(field.refuse(by_name(id, &item.id))),
            None => self.find(field, id, game.items.iter().map(|item| item.id.as_str())),
        }
    }

    /// Each item with the field that names it.
    fn items(
        &mut self,
        field: &Field,
        ids: &[String],
        max: usize,
    ) -> Result<Vec<(Field, usize)>, Refusal> {
        let found = field.list(ids, max, |field, id| {
            Ok(self.item(field, id)?.map(|item| (field.clone(), item)))
        });
        Ok(found?.into_iter().flatten().collect())
    }

    fn ability(&mut self, field: &Field, id: &str, hero: &Hero) -> Result<Option<usize>, Refusal> {
        self.find(field, id, hero.abilities.iter().map(|ability| ability.id.as_str()))
    }
}

/// Many ids are nothing like the names that players know: Daedalus is `greater_crit`.
fn is_name(name: &str, typed: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(name) == letters(typed)
}

fn by_name(typed: &str, id: &str) -> Phrase {
    oddsmith_core::field::suggest("refusal.unknown", typed, &[id])
}

fn situation(scenario: &Scenario, names: &mut Names) -> Result<Situation, Refusal> {
    let game = names.game;
    let at = names.hero(&Field::new("hero"), &scenario.hero)?;
    let hero = &game.heroes[at];
    let level = Field::new("level").whole(scenario.level, 1..=MAX_LEVEL)?;
    let written = training::Written::of(scenario);
    let unused = Field::new("unused")
        .list(&scenario.unused, MAX_LIST, |field, id| names.ability(field, id, hero))?;
    let mut situation = Situation {
        game: Arc::clone(game),
        rules: scenario.rules,
        hero: at,
        base: figures::base(hero.base, &scenario.base)?,
        level,
        training: training::check(&Field::root(), written, hero, level, names)?,
        stacks: stacks(&scenario.stacks, hero, names)?,
        unused: unused.into_iter().flatten().collect(),
        buffs: figures::buffs(&scenario.effects)?,
        minute: Field::new("minute").number(scenario.minute, 0.0..=MAX_MINUTE)?,
        seconds: Field::new("seconds").number(scenario.seconds, 0.1..=MAX_SECONDS)?,
        uptime: Field::new("uptime").number(scenario.uptime, 0.0..=100.0)? / 100.0,
        enemy: enemy::PLAIN,
    };
    situation.enemy = enemy::check(&scenario.enemy, &situation, names)?;
    Ok(situation)
}

fn stacks(
    written: &BTreeMap<String, i64>,
    hero: &Hero,
    names: &mut Names,
) -> Result<BTreeMap<String, u32>, Refusal> {
    let abilities = hero.abilities.iter().map(|ability| (&ability.id, ability.power.max_stacks));
    let items = names.game.items.iter().map(|item| (&item.id, item.power.max_stacks));
    let stacking: Vec<_> = abilities.chain(items).filter(|(_, max)| *max > 0).collect();
    let mut stacks = BTreeMap::new();
    for (id, &count) in written {
        let field = key_field(&Field::new("stacks"), id);
        if let Some(at) = names.find(&field, id, stacking.iter().map(|(id, _)| id.as_str()))? {
            stacks.insert(id.clone(), field.whole(count, 0..=stacking[at].1.into())?);
        }
    }
    Ok(stacks)
}

/// The field at a key that the user wrote.
fn key_field(map: &Field, key: &str) -> Field {
    map.at(oddsmith_core::field::excerpt(key))
}

fn goal(goal: Goal) -> Result<Vec<(Figure, f64)>, Refusal> {
    let field = Field::new("goal");
    let mut weights = vec![
        (Figure::Physical, goal.physical),
        (Figure::Magic, goal.magic),
        (Figure::Damage, goal.damage),
        (Figure::Survival, goal.survival),
    ];
    if weights.iter().all(|&(_, weight)| weight <= 0.0) {
        return Err(field.refuse(Phrase::new("dota.refusal.no_goal")));
    }
    for &(measure, weight) in &weights {
        field.at(measure.key()).number(weight, 0.0..=MAX_WEIGHT)?;
    }
    weights.retain(|&(_, weight)| weight > 0.0);
    Ok(weights)
}
