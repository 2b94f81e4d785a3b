//! What a report says in sentences.

use oddsmith_core::Phrase;

use crate::{
    Build, Deal, Figure, Report,
    data::Game,
    model::{LEAST_TAKEN, Situation},
    question::Question,
    solver::SAME_SCORE,
};

fn names<'a>(game: &Game, ids: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    ids.into_iter().filter_map(|id| Some(game.items[game.item(id)?].name.clone())).collect()
}

pub(crate) fn summary(situation: &Situation, report: &Report) -> Vec<Phrase> {
    let (game, best) = (&situation.game, &report.builds[0]);
    let figure = |figure| best.sheet.get(&figure).copied().flatten();
    let mut lines = vec![
        headline(game, report)
            .with("hero", situation.hero().name.as_str())
            .with("level", situation.level)
            .with("damage", figure(Figure::Damage))
            .with("survival", figure(Figure::Survival)),
    ];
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
    let measures =
        Phrase::new("dota.summary.measures").with("score", best.score).with("cost", best.cost);
    lines.push(
        measures.with("physical", figure(Figure::Physical)).with("magic", figure(Figure::Magic)),
    );
    if let Some(next) = report.builds.get(1).filter(|next| !next.items.is_empty()) {
        let phrase = Phrase::new("dota.summary.runner_up").with("items", names(game, &next.items));
        lines.push(phrase.with("behind", next.behind));
    }
    lines.extend(report.search.map(|search| match search.gap {
        _ if search.proven => Phrase::new("dota.summary.proven"),
        Some(gap) => Phrase::new("dota.summary.gap").with("gap", gap),
        None => Phrase::new("dota.summary.unproven"),
    }));
    lines
}

fn headline(game: &Game, report: &Report) -> Phrase {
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
    headline.with("items", items).with("sold", sold)
}

pub(crate) fn notices(question: &Question, dropped: &[Figure], best: &Build) -> Vec<Phrase> {
    let mut notices = question.notices.clone();
    let about = |code: &str, measure: Figure| Phrase::new(code).with("measure", measure.phrase());
    notices.extend(dropped.iter().map(|&measure| about("dota.notice.dropped", measure)));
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
