//! What a plan's report says in sentences.

use oddsmith_core::Phrase;

use super::{planner::Asked, reasons, review};
use crate::{
    Report, Step,
    model::Situation,
    popularity::Popularity,
    purchase::BIG_ITEM,
    summary::{HEADLINE_ROOM, abridged, names, of_mine, of_next, of_trade},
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
    let mut about_next = report.next.iter().flat_map(|next| of_next(game, next));
    let headline = match (asked, about_next.next()) {
        (Asked::Inventory(..), Some(headline)) => headline,
        (Asked::Inventory(..), None) => Phrase::new("dota.summary.keep"),
        _ if held.is_empty() => Phrase::new("dota.summary.nothing"),
        (Asked::Gold(_), _) => few("dota.summary.best", &held),
        (Asked::Draft, _) => match items(&mut plan.steps.iter().filter(is_big)) {
            none if none.is_empty() => few("dota.plan.summary.draft", &held),
            big => few("dota.plan.summary.draft", &big),
        },
    };
    let headline = headline.with("hero", situation.hero().name.as_str()).with("gold", report.gold);
    let reviewed =
        report.review.iter().flat_map(|it| review::lines(game, &situation.hero().name, it));
    let mut lines: Vec<_> = reviewed.chain([headline.with("position", plan.position)]).collect();
    lines.extend(about_next.chain(of_mine(report)));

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
    lines.extend(report.builds[0].trade.iter().flat_map(|trade| of_trade(game, trade)));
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
