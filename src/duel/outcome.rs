//! Who wins, and in which round.

use oddsmith_engine::{
    Interval,
    duel::{Method, Outcome, Report},
};

use super::{bins::Bins, names};
use crate::ui::prelude::*;

pub fn view(answer: Answer<Report>) -> AnyView {
    view! {
        <section class="card"><Chart title=t("duel.chance_to_win") spec=answer.map(wins) /></section>
        <section class="card">
            <Chart title=t("duel.rounds") spec=answer.map(rounds) />
            <Table title=t("duel.methods") grid=answer.map(methods) />
        </section>
    }
    .into_any()
}

/// The exact outcome, unless the fight could only be simulated.
fn exact(report: &Report) -> Option<&Outcome> {
    (report.method == Method::Exact).then_some(&report.exact)
}

/// The simulated outcome, to draw over an exact one.
fn overlay(report: &Report) -> Option<&Outcome> {
    exact(report).and(report.simulated.as_ref())
}

fn wins(report: &Report) -> Spec {
    let mut categories = names(report).to_vec();
    categories.extend((report.exact.endless > 0.0).then(|| t("duel.endless")));
    let series = |key, mark, outcome: &Outcome| {
        let chances = [outcome.win_a, outcome.win_b, outcome.endless];
        Series::new(t(key), mark, 0, &chances[..categories.len()])
    };
    let method = exact(report).map_or("duel.simulated", |_| "duel.exact");
    let dots = overlay(report).map(|outcome| series("duel.simulated", Mark::Dots, outcome));
    Spec {
        series: [series(method, Mark::Bar, &report.exact)].into_iter().chain(dots).collect(),
        category_title: t("duel.winner"),
        categories,
        chances: true,
        horizontal: true,
        ..Spec::default()
    }
}

fn rounds(report: &Report) -> Spec {
    let (outcome, [a, b]) = (&report.exact, names(report));
    let bins = Bins::of(&[&outcome.rounds_pmf], 1);
    let mut series = vec![
        Series::new(a, Mark::Stacked, 0, &bins.sum(&outcome.rounds_by_winner.a)),
        Series::new(b, Mark::Stacked, 1, &bins.sum(&outcome.rounds_by_winner.b)),
    ];
    series.extend(overlay(report).map(|simulated| {
        Series::new(t("duel.simulated"), Mark::Dots, 0, &bins.sum(&simulated.rounds_pmf))
    }));
    Spec {
        category_title: t("duel.round"),
        categories: bins.labels(),
        series,
        chances: true,
        ..Spec::default()
    }
}

fn methods(report: &Report) -> Grid {
    let (exact, simulated) = (exact(report), report.simulated.as_ref());
    // However many fights go one way, a simulation is never certain.
    let estimate =
        |chance: f64| Cell::figure(Some(chance), words::chance(chance.clamp(1e-9, 1.0 - 1e-9)));
    let chance = |label: String, of: fn(&Outcome) -> f64, interval: Option<Interval>| {
        let percent = |chance: f64| words::fixed(100.0 * chance, 2);
        let range = |Interval { low, high, .. }| format!("{}–{}%", percent(low), percent(high));
        vec![
            Cell::text(label),
            Cell::chance(exact.map(of)).class("strong"),
            simulated.map_or_else(|| Cell::chance(None), |outcome| estimate(of(outcome))),
            Cell::figure(None, interval.map(range).unwrap_or_default()).class("muted"),
        ]
    };
    let figure = |key, exact: Cell, simulated: Cell| {
        vec![Cell::text(t(key)), exact, simulated, Cell::text("")]
    };
    let [a, b] = names(report).map(|name| say(&Phrase::new("duel.wins").with("name", name)));
    let interval = simulated.and_then(|outcome| outcome.interval.as_ref());
    let mut grid = Grid::new(&["duel.figure", "duel.exact", "duel.simulated", "duel.interval"]);
    grid.rows.push(chance(a, |outcome| outcome.win_a, interval.map(|pair| pair.a)));
    grid.rows.push(chance(b, |outcome| outcome.win_b, interval.map(|pair| pair.b)));
    if report.exact.endless > 0.0 {
        grid.rows.push(chance(t("duel.endless"), |outcome| outcome.endless, None));
    }
    let rounds = |outcome: Option<&Outcome>| Cell::number(outcome.and_then(|it| it.rounds_mean), 2);
    grid.rows.push(figure("duel.rounds_mean", rounds(exact).class("strong"), rounds(simulated)));
    let runs = simulated.and_then(|outcome| outcome.runs).map(|runs| runs as f64);
    grid.rows.push(figure("duel.runs", Cell::text(""), Cell::number(runs, 0)));
    grid
}
