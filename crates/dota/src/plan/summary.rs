//! What a plan's report says in sentences.

use oddsmith_core::Phrase;

use super::{planner::Asked, reasons};
use crate::{
    Report, Step,
    model::Situation,
    popularity::Popularity,
    purchase::BIG_ITEM,
    summary::{HEADLINE_ROOM, abridged, names, next_headline},
};

/// The headline, the departures from the usual, and then the whole plan.
pub(super) fn of_plan(
    situation: &Situation,
    popularity: &Popularity,
    asked: &Asked,
    report: &Report,
) -> Vec<Phrase> {
    let Some(plan) = &report.plan else { return Vec::new() };
    let game = &situation.game;
    let items = |steps: &mut dyn Iterator<Item = &Step>| names(game, steps.map(|step| &step.id));
    let few = |code: &str, names: &[String]| {
        Phrase::new(code).with("few_items", abridged(names, HEADLINE_ROOM).0)
    };
    let is_big =
        |step: &&Step| game.item(&step.id).is_some_and(|it| game.items[it].cost >= BIG_ITEM);
    let held = names(game, &report.builds[0].items);
    let headline = match (asked, &report.next) {
        (Asked::Inventory(..), Some(next)) => next_headline(game, next),
        (Asked::Inventory(..), None) => Phrase::new("dota.summary.keep"),
        _ if held.is_empty() => Phrase::new("dota.summary.nothing"),
        (Asked::Gold(_), _) => few("dota.summary.best", &held),
        (Asked::Draft, _) => match items(&mut plan.steps.iter().filter(is_big)) {
            none if none.is_empty() => few("dota.plan.summary.draft", &held),
            big => few("dota.plan.summary.draft", &big),
        },
    };
    let headline = headline.with("hero", situation.hero().name.as_str()).with("gold", report.gold);
    let mut lines = vec![headline.with("position", plan.position)];

    let departure = |reason| Phrase::new("dota.plan.summary.departure").with("reason", reason);
    lines.extend(plan.steps.iter().filter_map(|step| step.reason.clone()).map(departure));
    let hero = |id: &String| Some(game.heroes[game.hero(id)?].name.as_str());
    if !plan.invisible.is_empty() {
        let enemies = reasons::names(plan.invisible.iter().filter_map(hero));
        let line = Phrase::new("dota.plan.summary.detection").with("enemies", enemies);
        lines.push(line.with("count", plan.invisible.len()));
    }
    match asked {
        Asked::Gold(_) => lines.push(Phrase::new("dota.summary.all_items").with("items", held)),
        Asked::Inventory(_, minutes) if *minutes > 0.0 => {
            let line = Phrase::new("dota.fight.summary.ahead").with("minutes", *minutes);
            lines.push(line.with("items", held));
        }
        _ => {}
    }
    let starting = items(&mut plan.steps.iter().filter(|step| step.is_starting));
    if !starting.is_empty() {
        lines.push(Phrase::new("dota.plan.summary.starting").with("items", starting));
    }
    let line = |step: &Step| {
        let is_new = game.item(&step.id).is_some_and(|item| popularity.is_new(item));
        let code = match step.share {
            _ if is_new => "dota.plan.summary.new_step",
            Some(0.0) | None => "dota.plan.summary.rare_step",
            Some(_) => "dota.plan.summary.step",
        };
        let line = Phrase::new(code).with("minute", step.minute).with("share", step.share);
        line.with("item", names(game, [&step.id]))
    };
    lines.extend(plan.steps.iter().filter(|step| !step.is_starting).map(line));
    lines.extend(plan.situational.iter().map(|it| {
        let line = Phrase::new("dota.plan.summary.situational").with("item", names(game, [&it.id]));
        line.with("why", it.reason.clone())
    }));
    let source = Phrase::new("dota.plan.summary.source").with("position", plan.position);
    lines.push(source.with("matches", plan.matches).with("patch", plan.patch.as_str()));
    lines
}
