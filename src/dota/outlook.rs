//! Beyond the best build: the runners-up, the order of purchase, and what other gold would buy.

use oddsmith_dota::{Build, Outlook, Report};

use super::{
    deals, game,
    goal::{self, Way},
    grid, phrase, word,
};
use crate::ui::prelude::*;

#[component]
pub fn RunnersUpCard(answer: Answer<Report>) -> impl IntoView {
    let has_others = answer.map(|report| report.builds.len() > 1);
    view! {
        <section class="card">
            <p class="hint" hidden=has_others>{word("no_others")}</p>
            <Table title=word("runners_up") grid=answer.map(runners_up) />
        </section>
    }
}

fn runners_up(report: &Report) -> Grid {
    let mut grid = grid(&["place", "take", "in_place_of", "cost", "behind"]);
    let holdings: Vec<_> = report.builds.iter().map(held).collect();
    for (index, build) in report.builds.iter().enumerate().skip(1) {
        grid.rows.push(vec![
            Cell::text((index + 1).to_string()),
            Cell::text(beyond(&holdings[index], &holdings[0])),
            Cell::text(beyond(&holdings[0], &holdings[index])).class("muted"),
            Cell::number(f64::from(build.cost), 0),
            Cell::change(-100.0 * build.behind, 2, "%"),
        ]);
    }
    grid
}

/// A build's items, the neutral ones too.
pub fn held(build: &Build) -> Vec<String> {
    build.held().cloned().collect()
}

/// The names of the `items` that are left once the `others` are taken out, copy for copy.
pub fn beyond(items: &[String], others: &[String]) -> String {
    let mut left = items.to_vec();
    for other in others {
        if let Some(at) = left.iter().position(|item| item == other) {
            left.remove(at);
        }
    }
    if left.is_empty() { "—".to_owned() } else { game::names(&left) }
}

#[component]
pub fn OutlookCard(answer: Answer<Report>) -> impl IntoView {
    let spikes = view! { <Table title=word("by_gold") grid=answer.map(spikes) /> };
    let way = goal::way();
    view! {
        <Card title=word("outlook")>
            <Table title=word("saving") grid=steady(answer, |report| Some(saving(report, report.saving.as_ref()?))) />
            <Chart title=word("curve") spec=steady(answer, |report| report.curve.as_deref().map(curve)) />
            <Table title=word("steps") grid=answer.map(order) />
            <div hidden=move || way.get() != Way::Measures>
                <Fold title=word("spikes")>{spikes}</Fold>
            </div>
        </Card>
    }
}

/// These parts of a report come last. Until they do, the page keeps its height with the old ones.
fn steady<T>(answer: Answer<Report>, read: fn(&Report) -> Option<T>) -> Signal<T>
where
    T: Clone + Default + PartialEq + Send + Sync + 'static,
{
    let run = run();
    let keep = move |old: Option<&T>| {
        let old = old.filter(|_| run.stage.get() == Stage::Working).cloned();
        answer.get().and_then(|report| read(&report)).or(old).unwrap_or_default()
    };
    Memo::new(keep).into()
}

fn saving(report: &Report, outlooks: &[Outlook]) -> Grid {
    let mut grid = grid(&["after", "gold_in_hand", "sell", "buy", "gold_left", "gain"]);
    let best = report.builds.first().map_or(0.0, |best| best.score);
    let dropped = report.notices.iter().filter(|it| it.code == "dota.notice.dropped").count();
    for outlook in outlooks {
        let now = if outlook.dropped.len() == dropped { best } else { 0.0 };
        let deals = outlook.trade.iter().flat_map(|trade| {
            let [sold, bought] = [&trade.sell, &trade.buy].map(|it| Cell::text(deals::listed(it)));
            [sold, bought, Cell::number(trade.gold_left.floor(), 0)]
        });
        let after = Cell::text(say(&phrase("minutes").with("count", outlook.minutes)));
        let row = [after, Cell::number(outlook.gold, 0)].into_iter().chain(deals);
        grid.rows.push(row.chain([gain(outlook.score, now)]).collect());
    }
    grid
}

fn gain(score: f64, over: f64) -> Cell {
    Cell::change((over > 0.0).then(|| 100.0 * (score / over - 1.0)), 1, "%")
}

fn curve(curve: &[Outlook]) -> Spec {
    // A score that leaves out a measure which its gold cannot lift is on another scale.
    let dropped = curve.last().map(|richest| &richest.dropped);
    let curve: Vec<_> = curve.iter().filter(|outlook| Some(&outlook.dropped) == dropped).collect();
    let scores: Vec<f64> = curve.iter().map(|outlook| outlook.score).collect();
    Spec {
        category_title: word("gold"),
        categories: curve.iter().map(|outlook| words::number(outlook.gold, 0)).collect(),
        series: vec![Series::new(word("score"), Mark::Steps, 0, &scores)],
        ..Spec::default()
    }
}

fn spikes(report: &Report) -> Grid {
    let mut grid = grid(&["gold", "take", "in_place_of", "score", "gain"]);
    let curve = report.curve.as_deref().unwrap_or_default();
    for (index, now) in curve.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| &curve[index]);
        let items = before.map_or(&[][..], |before| &before.items);
        let score = before.filter(|it| it.dropped == now.dropped).map_or(0.0, |it| it.score);
        if before.is_none() || now.items != items {
            grid.rows.push(vec![
                Cell::number(now.gold, 0),
                Cell::text(beyond(&now.items, items)),
                Cell::text(beyond(items, &now.items)).class("muted"),
                Cell::number(now.score, 1),
                gain(now.score, score),
            ]);
        }
    }
    grid
}

fn order(report: &Report) -> Grid {
    let mut grid = grid(&["item", "toward", "gold", "spent", "score"]);
    for step in report.order.iter().flatten() {
        let is_whole = step.id == step.toward;
        grid.rows.push(vec![
            Cell::text(game::name(&step.id)).class(if is_whole { "strong" } else { "" }),
            Cell::text(if is_whole { String::new() } else { game::name(&step.toward) })
                .class("muted"),
            Cell::number(f64::from(step.gold), 0),
            Cell::number(f64::from(step.spent), 0),
            Cell::number(step.score, 1),
        ]);
    }
    grid
}
