//! The duel's charts and tables.

use std::ops::Range;

use oddsmith_engine::duel::{AttackFigures, Outcome, Report};

use super::names;
use crate::ui::prelude::*;

#[component]
pub fn Results(answer: Answer<Report>) -> impl IntoView {
    view! {
        <Card title=t("duel.outcome")>
            <Chart title=t("duel.chance_to_win") spec=answer.map(wins) />
            <Chart title=t("duel.rounds") spec=answer.map(rounds) />
            <Table title=t("duel.methods") grid=answer.map(methods) />
        </Card>
        <Card title=t("duel.working")>
            <Table title=t("duel.each_attack") grid=answer.map(attacks) />
            <Table title=t("duel.actions") grid=answer.map(actions) />
            <p class="hint">{t("duel.working_hint")}</p>
        </Card>
    }
}

fn wins(report: &Report) -> Spec {
    let mut categories = names(report).to_vec();
    categories.extend((report.exact.endless > 0.0).then(|| t("duel.endless")));
    let series = |key, mark, outcome: &Outcome| {
        Series::new(
            t(key),
            mark,
            0,
            &[outcome.win_a, outcome.win_b, outcome.endless][..categories.len()],
        )
    };
    let simulated =
        report.simulated.iter().map(|outcome| series("duel.simulated", Mark::Dots, outcome));
    Spec {
        series: [series("duel.exact", Mark::Bar, &report.exact)]
            .into_iter()
            .chain(simulated)
            .collect(),
        category_title: t("duel.winner"),
        categories,
        chances: true,
        horizontal: true,
    }
}

fn rounds(report: &Report) -> Spec {
    let (exact, [a, b]) = (&report.exact, names(report));
    let bins = Bins::of(&[&exact.rounds_pmf], 1);
    let mut series = vec![
        Series::new(a, Mark::Stacked, 0, &bins.sum(&exact.rounds_by_winner.a)),
        Series::new(b, Mark::Stacked, 1, &bins.sum(&exact.rounds_by_winner.b)),
    ];
    if let Some(simulated) = &report.simulated {
        series.push(Series::new(
            t("duel.simulated"),
            Mark::Dots,
            0,
            &bins.sum(&simulated.rounds_pmf),
        ));
    }
    Spec {
        category_title: t("duel.round"),
        categories: bins.labels(),
        series,
        chances: true,
        ..Spec::default()
    }
}

/// The part of some distributions that is worth drawing, in few enough bars to read.
pub struct Bins {
    ranges: Vec<Range<usize>>,
    /// The value that a distribution's first entry stands for.
    origin: usize,
}

impl Bins {
    pub fn of(distributions: &[&[f64]], origin: usize) -> Self {
        const MAX_BARS: usize = 40;
        /// Entries this much smaller than the largest would not show.
        const VISIBLE: f64 = 5e-4;
        let (mut start, mut end) = (usize::MAX, 0);
        for chances in distributions {
            let floor = chances.iter().copied().fold(0.0, f64::max) * VISIBLE;
            start =
                start.min(chances.iter().position(|&chance| chance > floor).unwrap_or(usize::MAX));
            end = end
                .max(chances.iter().rposition(|&chance| chance > floor).map_or(0, |last| last + 1));
        }
        let width = end.saturating_sub(start).div_ceil(MAX_BARS).max(1);
        Self {
            ranges: (start..end).step_by(width).map(|from| from..from + width).collect(),
            origin,
        }
    }

    pub fn sum(&self, chances: &[f64]) -> Vec<f64> {
        let sum = |range: &Range<usize>| chances.iter().take(range.end).skip(range.start).sum();
        self.ranges.iter().map(sum).collect()
    }

    pub fn labels(&self) -> Vec<String> {
        let label = |range: &Range<usize>| match (range.start + self.origin, range.len()) {
            (from, 1) => from.to_string(),
            (from, width) => format!("{from}–{}", from + width - 1),
        };
        self.ranges.iter().map(label).collect()
    }
}

fn methods(report: &Report) -> Grid {
    let (exact, simulated) = (&report.exact, report.simulated.as_ref());
    // However many fights go one way, a simulation is never certain.
    let estimate =
        |chance: f64| Cell::figure(Some(chance), words::chance(chance.clamp(1e-9, 1.0 - 1e-9)));
    let chance =
        |label: String, of: fn(&Outcome) -> f64, interval: Option<oddsmith_engine::Interval>| {
            let percent = |chance: f64| words::fixed((100.0 * chance).clamp(0.01, 99.99), 2);
            let interval = interval
                .map(|interval| format!("{}–{}%", percent(interval.low), percent(interval.high)));
            vec![
                Cell::text(label),
                Cell::chance(of(exact)).class("strong"),
                simulated.map_or_else(|| Cell::chance(None), |outcome| estimate(of(outcome))),
                Cell::figure(None, interval.unwrap_or_default()).class("muted"),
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
    if exact.endless > 0.0 {
        grid.rows.push(chance(t("duel.endless"), |outcome| outcome.endless, None));
    }
    let rounds = simulated.and_then(|outcome| outcome.rounds_mean);
    grid.rows.push(figure(
        "duel.rounds_mean",
        Cell::number(exact.rounds_mean, 2).class("strong"),
        Cell::number(rounds, 2),
    ));
    let runs = simulated.and_then(|outcome| outcome.runs).map(|runs| runs as f64);
    grid.rows.push(figure("duel.runs", Cell::text(""), Cell::number(runs, 0)));
    grid
}

/// A column for each attack, so that the two fighters read side by side.
fn attacks(report: &Report) -> Grid {
    type Figure = fn(&AttackFigures) -> Cell;
    const ROWS: [(&str, Figure); 9] = [
        ("duel.count", |attack| Cell::number(f64::from(attack.count), 0)),
        ("duel.needs", |attack| {
            Cell::figure(Some(attack.needs.into()), format!("{}+", attack.needs))
        }),
        ("duel.hit", |attack| Cell::chance(attack.hit)),
        ("duel.crit", |attack| Cell::chance(attack.crit)),
        ("duel.miss", |attack| Cell::chance(attack.miss)),
        ("duel.dice_mean", |attack| Cell::number(attack.dice_mean, 2)),
        ("duel.damage_on_hit", |attack| Cell::number(attack.damage_on_hit, 2)),
        ("duel.damage_on_crit", |attack| Cell::number(attack.damage_on_crit, 2)),
        ("duel.damage_per_attack", |attack| {
            Cell::number(attack.damage_per_attack, 2).class("strong")
        }),
    ];
    let mut grid = Grid::new(&["duel.figure"]);
    grid.rows = ROWS.iter().map(|(key, _)| vec![Cell::text(t(key))]).collect();
    let mut per_turn = vec![Cell::text(t("duel.damage_per_turn"))];
    for (fighter, name) in [&report.fighters.a, &report.fighters.b].into_iter().zip(names(report)) {
        let all = fighter.attacks.iter().chain(&fighter.legendary_attacks);
        for (index, attack) in all.clone().enumerate() {
            let own = attack.name.clone().unwrap_or_else(|| (index + 1).to_string());
            grid.head.push(match (index < fighter.attacks.len(), all.clone().count()) {
                (true, 1) => name.clone(),
                (true, _) => format!("{name}: {own}"),
                (false, _) => format!("{name}: {}", t("duel.legendary_attack")),
            });
            grid.rows.iter_mut().zip(ROWS).for_each(|(row, (_, figure))| row.push(figure(attack)));
            per_turn.push(match index {
                0 => Cell::number(fighter.damage_per_turn, 2).class("strong"),
                _ => Cell::text(""),
            });
        }
    }
    grid.rows.push(per_turn);
    if grid.head.len() == 1 { Grid::default() } else { grid }
}

fn actions(report: &Report) -> Grid {
    let mut grid = Grid::new(&["duel.action", "duel.save_fails", "duel.damage_per_use"]);
    for (fighter, name) in [&report.fighters.a, &report.fighters.b].into_iter().zip(names(report)) {
        for action in &fighter.actions {
            let own = action.name.clone().unwrap_or_else(|| t("duel.action"));
            let label = Cell::text(format!("{name}: {own}"));
            grid.rows.push(vec![
                label,
                Cell::chance(action.fail),
                Cell::number(action.damage_per_use, 2),
            ]);
        }
    }
    grid
}
