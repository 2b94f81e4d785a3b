//! What a report says in sentences.

use oddsmith_core::Phrase;

use crate::{
    Build, Deal, Figure, ItemEffect, NextItem, Report, Trade,
    data::Game,
    model::{LEAST_TAKEN, Situation},
    question::Question,
    solver::SAME_SCORE,
};

/// The letters that items' names may take in a headline of three lines on a phone.
pub(crate) const HEADLINE_ROOM: usize = 42;

/// Scores that differ by a smaller share do so by rounding.
const TIE: f64 = 1e-9;

pub(crate) fn names<'a>(game: &Game, ids: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    ids.into_iter().filter_map(|id| Some(game.items[game.item(id)?].name.clone())).collect()
}

pub(crate) fn summary(situation: &Situation, report: &Report) -> Vec<Phrase> {
    let (game, best) = (&situation.game, &report.builds[0]);
    let figure = |figure| best.sheet.get(&figure).copied().flatten();
    let figures = |phrase: Phrase| {
        let phrase =
            phrase.with("hero", situation.hero().name.as_str()).with("level", situation.level);
        phrase.with("damage", figure(Figure::Damage)).with("survival", figure(Figure::Survival))
    };
    let mut lines: Vec<_> = advice(game, report).into_iter().map(figures).collect();
    lines.push(figures(Phrase::new("dota.summary.figures")));
    lines.extend(
        best.trade.iter().filter(|_| report.search.is_some()).flat_map(|it| of_trade(game, it)),
    );
    lines.extend(choices(situation, report));
    let measures =
        Phrase::new("dota.summary.measures").with("score", best.score).with("cost", best.cost);
    lines.push(
        measures.with("physical", figure(Figure::Physical)).with("magic", figure(Figure::Magic)),
    );
    lines.extend(of_mine(report));
    lines.extend(runner_up(game, report));
    lines.extend(report.search.map(|search| match search.gap {
        _ if search.proven => Phrase::new("dota.summary.proven"),
        _ if search.skills_chosen => Phrase::new("dota.summary.skills_chosen"),
        Some(gap) => Phrase::new("dota.summary.gap").with("gap", gap),
        None => Phrase::new("dota.summary.unproven"),
    }));
    lines
}

/// For a played fight. The best build is that for `horizon` minutes from now.
pub(crate) fn of_fight(
    situation: &Situation,
    report: &Report,
    horizon: f64,
    is_final: bool,
) -> Vec<Phrase> {
    let (game, best) = (&situation.game, &report.builds[0]);
    let (Some(played), Some(lineup)) = (&best.fight, &report.lineup) else { return Vec::new() };
    let mut lines = advice(game, report);
    if report.search.is_none() {
        lines[0].code = lines[0].code.replace("dota.summary", "dota.fight.summary");
    }
    if let Some(next) = report.next.as_ref().filter(|_| horizon > 0.0) {
        let ahead = Phrase::new("dota.fight.summary.ahead").with("minutes", horizon);
        lines = of_next(game, next);
        lines.push(ahead.with("items", names(game, &best.items)));
    }
    lines.extend(
        best.trade.iter().filter(|_| report.search.is_some()).flat_map(|it| of_trade(game, it)),
    );
    lines.extend(of_mine(report));
    lines[0] =
        lines[0].clone().with("hero", situation.hero().name.as_str()).with("score", best.score);

    let name =
        |id: &String| game.heroes.iter().find(|hero| hero.id == *id).map(|hero| hero.name.clone());
    let enemies: Vec<_> = lineup.enemies.iter().filter_map(|enemy| name(&enemy.hero)).collect();
    let kills: f64 = played.scenes.iter().map(|scene| f64::from(scene.kills)).sum();
    let lived = played.scenes.iter().filter(|scene| scene.hero_dies_at.is_none()).count();
    let outcome = Phrase::new("dota.fight.summary.outcome")
        .with("enemies", enemies)
        .with("score", best.score);
    let scenes = played.scenes.len();
    lines.push(
        outcome.with("kills", kills / scenes as f64).with("lived", lived).with("scenes", scenes),
    );
    let did = |effect: &ItemEffect| {
        let line = Phrase::new("dota.fight.summary.item").with("item", names(game, [&effect.id]));
        line.with("did", effect.text.clone())
    };
    lines.extend(played.items.iter().map(did));
    lines.extend(choices(situation, report));
    lines.extend(runner_up(game, report));
    lines.extend(report.search.map(|search| match is_final {
        _ if search.proven => Phrase::new("dota.summary.proven"),
        true => Phrase::new("dota.fight.summary.found").with("count", search.evaluated),
        false => Phrase::new("dota.summary.unproven"),
    }));
    lines
}

/// What to do now about the next item, and what to sell for it.
pub(crate) fn of_next(game: &Game, next: &NextItem) -> Vec<Phrase> {
    let code = match &next.buy_now[..] {
        [] => "save",
        [only] if *only == next.id => "next",
        _ => "parts",
    };
    let headline = Phrase::new(format!("dota.fight.summary.{code}"));
    let (item, sold) = (names(game, [&next.id]), names(game, next.sell.iter().map(|it| &it.id)));
    let sales = Phrase::new("dota.summary.sell_for").with("item", item.clone()).with("sold", sold);
    let headline = headline.with("item", item).with("parts", names(game, &next.buy_now));
    [headline].into_iter().chain((!next.sell.is_empty()).then_some(sales)).collect()
}

/// The gold of a trade as a sum, and what stays in the backpack.
pub(crate) fn of_trade(game: &Game, trade: &Trade) -> Vec<Phrase> {
    let term =
        |key: &str, gold: f64| Phrase::new(format!("dota.summary.sum.{key}")).with("gold", gold);
    let dealt = |key, deal: &Deal| term(key, deal.gold).with("item", names(game, [&deal.id]));
    let mut terms = vec![term("in_hand", trade.gold_in_hand)];
    terms.extend((trade.income > 0.0).then(|| term("income", trade.income)));
    terms.extend(trade.sell.iter().map(|deal| dealt("sale", deal)));
    terms.extend(trade.buy.iter().map(|deal| dealt("purchase", deal)));
    let code = if trade.reserve > 0.0 { "dota.summary.sum.reserved" } else { "dota.summary.sum" };
    let sum = Phrase::new(code).with("left", trade.gold_left).with("reserve", trade.reserve);
    let sum = (terms.len() > 1).then(|| sum.with("terms", terms));
    let stowed = Phrase::new("dota.match.backpack").with("items", names(game, &trade.backpack));
    sum.into_iter().chain((!trade.backpack.is_empty()).then_some(stowed)).collect()
}

/// How `mine` compares with the first build.
pub(crate) fn of_mine(report: &Report) -> Option<Phrase> {
    let mine = report.mine.as_ref().filter(|_| report.builds[0].score > 0.0)?;
    let is_advice = report.search.is_some() || report.plan.is_some();
    let key = match mine.behind {
        behind if behind > TIE => "behind",
        behind if behind < -TIE => "ahead",
        _ if is_advice => "best",
        _ => return None,
    };
    let line = Phrase::new(format!("dota.summary.mine_{key}")).with("score", mine.score);
    Some(line.with("by", mine.behind.abs()))
}

/// A search that starts from `mine` only scores less if `mine` is not legal.
pub(crate) fn mine_outside(report: &Report) -> Option<Phrase> {
    let mine = report.mine.as_ref().filter(|mine| mine.behind < -TIE)?;
    Some(Phrase::new("dota.notice.mine_outside").with("cost", mine.cost))
}

fn runner_up(game: &Game, report: &Report) -> Option<Phrase> {
    let next = report.builds.get(1).filter(|next| !next.items.is_empty())?;
    let phrase = Phrase::new("dota.summary.runner_up").with("items", names(game, &next.items));
    Some(phrase.with("behind", next.behind))
}

/// What the best build chooses beside its purchase: neutrals, switches and skills.
fn choices(situation: &Situation, report: &Report) -> Vec<Phrase> {
    let (game, best, mut lines) = (&situation.game, &report.builds[0], Vec::new());
    let neutrals = names(game, best.artifact.iter().chain(&best.enchantment));
    if !neutrals.is_empty() {
        lines.push(Phrase::new("dota.summary.neutrals").with("items", neutrals));
    }
    let switch = |(id, mode): (&String, &String)| {
        let phrase = Phrase::new("dota.summary.switch").with("item", names(game, [id]));
        phrase.with("mode", Phrase::new(format!("dota.mode.{mode}")))
    };
    if !best.switches.is_empty() {
        let switches: Vec<_> = best.switches.iter().map(switch).collect();
        lines.push(Phrase::new("dota.summary.switches").with("switches", switches));
    }
    if report.search.is_some_and(|search| search.skills_chosen) {
        lines.extend(training(situation));
    }
    lines
}

fn training(situation: &Situation) -> impl Iterator<Item = Phrase> {
    let (hero, training) = (situation.hero(), &situation.training);
    let learned = hero.abilities.iter().zip(&training.points).filter(|(_, rank)| **rank > 0);
    let skills = learned.map(|(ability, &rank)| {
        Phrase::new("dota.summary.rank")
            .with("name", ability.name.as_str())
            .with("rank", u32::from(rank))
    });
    let taken = hero.talents.iter().zip(&training.talents).filter(|(_, taken)| **taken);
    let talents: Vec<_> = taken.map(|(talent, _)| talent.name.clone()).collect();
    let talents =
        (!talents.is_empty()).then(|| Phrase::new("dota.summary.talents").with("talents", talents));
    [Phrase::new("dota.summary.skills").with("skills", skills.collect::<Vec<_>>())]
        .into_iter()
        .chain(talents)
}

/// The headline, and then in full any list that it had to cut short.
fn advice(game: &Game, report: &Report) -> Vec<Phrase> {
    let best = &report.builds[0];
    let dealt = |deals: &[Deal]| names(game, deals.iter().map(|deal| &deal.id));
    let (code, items, sold) = match (&report.search, &best.trade) {
        (None, _) if best.items.is_empty() => ("bare", Vec::new(), Vec::new()),
        (None, _) => ("given", names(game, &best.items), Vec::new()),
        (Some(_), None) if best.items.is_empty() => ("nothing", Vec::new(), Vec::new()),
        (Some(_), None) => ("best", names(game, &best.items), Vec::new()),
        (Some(_), Some(trade)) => {
            let code = match (trade.buy.is_empty(), trade.sell.is_empty()) {
                (true, true) => "keep",
                (true, false) => "sell",
                (false, true) => "buy",
                (false, false) => "sell_and_buy",
            };
            (code, dealt(&trade.buy), dealt(&trade.sell))
        }
    };
    let headline = Phrase::new(format!("dota.summary.{code}")).with("gold", report.gold);
    let room = if items.is_empty() || sold.is_empty() { HEADLINE_ROOM } else { HEADLINE_ROOM / 3 };
    let (mut headline, mut in_full) = (headline, Vec::new());
    for (key, names) in [("sold", sold), ("items", items)] {
        let (few, is_cut) = abridged(&names, room);
        headline = headline.with(key, names.clone()).with(&format!("few_{key}"), few);
        in_full.extend(
            is_cut.then(|| Phrase::new(format!("dota.summary.all_{key}")).with(key, names)),
        );
    }
    [vec![headline], in_full].concat()
}

/// The first of some names, those after it that fit in `room` letters, and a count of the rest.
pub(crate) fn abridged(names: &[String], room: usize) -> (Vec<Phrase>, bool) {
    let fits =
        |&count: &usize| names[..count].iter().map(|name| name.len() + 2).sum::<usize>() <= room;
    let shown = (1..=names.len()).rfind(fits).unwrap_or(1).min(names.len());
    let named = names[..shown]
        .iter()
        .map(|name| Phrase::new("dota.summary.name").with("name", name.as_str()));
    let rest = names.len() - shown;
    let more = (rest > 0).then(|| Phrase::new("dota.summary.more").with("count", rest));
    (named.chain(more).collect(), rest > 0)
}

pub(crate) fn notices(
    question: &Question,
    dropped: &[Figure],
    best: &Build,
    mine: Option<&Build>,
) -> Vec<Phrase> {
    let mut notices = question.notices.clone();
    let about = |code: &str, measure: Figure| Phrase::new(code).with("measure", measure.phrase());
    notices.extend(dropped.iter().map(|&measure| about("dota.notice.dropped", measure)));
    let mut uncounted =
        names(&question.situation.game, question.enemy_notes.iter().map(|note| &note.source));
    uncounted.dedup();
    if !uncounted.is_empty() {
        notices.push(Phrase::new("dota.notice.enemy_items").with("items", uncounted));
    }
    if question.goal.iter().any(|&(measure, _)| measure == Figure::Survival) {
        notices.extend(mostly_healing(best));
    }
    if let Some(mine) = mine.filter(|_| best.score > 0.0) {
        let lacks =
            |measure: &Figure| !dropped.contains(measure) && mine.sheet[measure] <= Some(0.0);
        let lacking = question.goal.iter().map(|&(measure, _)| measure).filter(lacks);
        notices.extend(lacking.map(|measure| about("dota.notice.mine_lacks", measure)));
    }
    let taken = best.sheet.get(&Figure::DamageTaken).copied().flatten();
    if taken.is_some_and(|taken| taken <= LEAST_TAKEN * (1.0 + SAME_SCORE)) {
        notices.push(Phrase::new("dota.notice.immune"));
    }
    let counted = question
        .goal
        .iter()
        .map(|&(measure, _)| measure)
        .filter(|measure| !dropped.contains(measure));
    if best.score <= 0.0 && counted.clone().next().is_some() {
        notices.push(Phrase::new("dota.notice.not_together"));
    }
    for measure in counted.clone().filter(|_| best.score > 0.0) {
        let whole = best.sheet.get(&measure).copied().flatten();
        for lifter in best.holdings.iter().filter(|held| held.adds.get(&measure).copied() == whole)
        {
            let item = names(&question.situation.game, [&lifter.id]);
            notices.push(about("dota.notice.lifts", measure).with("item", item));
        }
    }
    notices
}

/// Healing has no ceiling under the four measures, so a figure that rests on it flatters the build.
fn mostly_healing(build: &Build) -> Option<Phrase> {
    let figure = |figure| build.sheet[&figure];
    let healed = figure(Figure::Recovery)? / figure(Figure::DamageTaken)?;
    let share = healed / figure(Figure::Survival)?;
    (share > 0.5).then(|| Phrase::new("dota.notice.mostly_healing").with("share", share))
}
