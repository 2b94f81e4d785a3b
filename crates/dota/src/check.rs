//! Checks a scenario against the game's rules and the limits, and looks up its ids.

mod enemy;
mod figures;
mod holdings;
mod lineup;
mod moment;
mod names;
mod shopping;
mod training;

use std::{collections::BTreeMap, sync::Arc};

use moment::Moment;
use names::{Names, key_field};
pub(crate) use training::spell_out;

use oddsmith_core::{GameData, Phrase, Refusal, field::Field};

use crate::{
    Figure, Goal, Scenario,
    data::{self, Game, Hero},
    draft::Draft,
    limits::{MAX_LIST, MAX_SECONDS, MAX_WEIGHT},
    model::{Situation, enemy_notes},
    popularity::Popularity,
    question::Question,
};

/// The question and, under the goals `plan` and `fight`, who takes part in the fight.
pub(crate) fn check(
    scenario: &Scenario,
    data: &GameData,
) -> Result<(Question, Option<Draft>), Refusal> {
    let game = &data.get::<Game>(data::FILE)?;
    let popularity = scenario.is_played().then(|| Popularity::load(data)).transpose()?;
    let mut names = Names { game, notices: Vec::new() };
    if let Some(patch) = scenario.patch.as_deref().filter(|&patch| patch != game.patch) {
        let notice = Phrase::new("dota.notice.patch").with("patch", game.patch.as_str());
        names.notices.push(notice.with("made", Field::new("patch").name(patch)?));
    }
    let situation = situation(scenario, popularity.as_ref(), &mut names)?;
    let goal = goal(scenario.goal.unwrap_or(Goal { damage: 1.0, ..Goal::default() }))?;
    let shopping = shopping::check(scenario, &situation, &mut names)?;
    let enemy_items = scenario.enemy.items.iter().filter_map(|id| game.item(id));
    let enemy_notes = enemy_notes(enemy_items.map(|item| &game.items[item]));
    let draft = popularity.map(|it| lineup::check(scenario, &situation, it, &mut names));
    let draft = draft.transpose()?;
    Ok((Question { situation, goal, shopping, enemy_notes, notices: names.notices }, draft))
}

fn situation(
    scenario: &Scenario,
    popularity: Option<&Popularity>,
    names: &mut Names,
) -> Result<Situation, Refusal> {
    let game = names.game;
    let at = names.hero(&Field::new("hero"), &scenario.hero)?;
    let hero = &game.heroes[at];
    let Moment { minute, level, role } = moment::check(scenario, at, popularity)?;
    let written = training::GivenTraining::of(scenario);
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
        minute,
        role,
        seconds: Field::new("seconds").number(scenario.seconds, 0.1..=MAX_SECONDS)?,
        uptime: Field::new("uptime").number(scenario.uptime.unwrap_or(hero.uptime), 0.0..=100.0)?
            / 100.0,
        enemy: enemy::PLAIN,
    };
    // A played fight has its own enemies.
    let assumed = if scenario.is_played() { enemy::PLAIN } else { enemy::typical(&situation) };
    situation.enemy = enemy::check(&scenario.enemy, assumed, &situation, names)?;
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

/// The measures that count. A played fight has none.
fn goal(goal: Goal) -> Result<Vec<(Figure, f64)>, Refusal> {
    let field = Field::new("goal");
    let mut weights = vec![
        (Figure::Physical, goal.physical),
        (Figure::Magic, goal.magic),
        (Figure::Damage, goal.damage),
        (Figure::Survival, goal.survival),
    ];
    if goal.fight <= 0.0 && goal.plan <= 0.0 && weights.iter().all(|&(_, weight)| weight <= 0.0) {
        return Err(field.refuse(Phrase::new("dota.refusal.no_goal")));
    }
    for &(measure, weight) in &weights {
        field.at(measure.key()).number(weight, 0.0..=MAX_WEIGHT)?;
    }
    weights.retain(|&(_, weight)| weight > 0.0);
    let mut played = 0;
    for (key, weight) in [("fight", goal.fight), ("plan", goal.plan)] {
        played += usize::from(field.at(key).number(weight, 0.0..=MAX_WEIGHT)? > 0.0);
    }
    if played > 0 && played + weights.len() > 1 {
        return Err(field.refuse(Phrase::new("dota.refusal.fight_alone")));
    }
    Ok(weights)
}
