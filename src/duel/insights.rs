//! The further questions and the replay, which are only worked out while their tabs are open.

use std::sync::Arc;

use oddsmith_engine::duel::{self, Report, Scenario};

use super::{bins::Bins, names};
use crate::ui::prelude::*;

type Sides<'a> = [(String, &'a duel::Insights); 2];

pub async fn load() -> Result<View, Phrase> {
    Ok(insights_tab)
}

pub async fn load_replay() -> Result<View, Phrase> {
    Ok(replay_tab)
}

/// The last report that `has` a part, and whether that is the report in view.
///
/// The exact answer comes first and without these parts. Until they follow, the last ones stay,
/// dimmed, so that the page does not jump.
fn latest(has: fn(&Report) -> bool) -> (Memo<Option<Arc<Report>>>, Signal<bool>) {
    let answer: Answer<Report> = expect_context();
    let keep = move |last: Option<&Option<_>>| {
        answer.get().filter(|report| has(report)).or_else(|| last.cloned()?)
    };
    (Memo::new_with_compare(keep, |_, _| true), answer.map(has))
}

fn insights_tab() -> AnyView {
    let run = run();
    let (report, is_fresh) = latest(|report| report.insights.is_some());
    let chart = move |spec: fn(Sides) -> Spec| {
        Signal::derive(move || {
            report.get().as_deref().and_then(sides).map(spec).unwrap_or_default()
        })
    };
    let table = Signal::derive(move || {
        report.get().as_deref().and_then(sides).map(helps).unwrap_or_default()
    });
    let is_left_out =
        move || run.stage.get() == Stage::Done && run.is_current.get() && !is_fresh.get();
    view! {
        <section class="card">
            <p class="hint" hidden=move || !is_left_out()>{t("duel.insights_too_much")}</p>
            <div class="stack" class:faded=move || !is_fresh.get() hidden=is_left_out>
                <Table title=t("duel.helps") grid=table />
                <Chart title=t("duel.damage_by_ac") spec=chart(damage_by_ac) />
                <Chart title=t("duel.turn_damage") spec=chart(turn_damage) />
                <Chart title=t("duel.hp_left") spec=chart(hp_left) />
            </div>
        </section>
    }
    .into_any()
}

fn replay_tab() -> AnyView {
    let (draft, (report, is_fresh)) = (draft(), latest(|report| report.replay.is_some()));
    let log = Signal::derive(move || report.get().as_deref().map(replay).unwrap_or_default());
    let roll_again = move || {
        let seed = untrack(|| draft.get("seed")).as_i64().unwrap_or(Scenario::default().seed);
        draft.set("seed", seed.saturating_add(1));
    };
    view! {
        <section class="card">
            <div><Button label=t("duel.replay_again") on_press=roll_again /></div>
            <div class:faded=move || !is_fresh.get()><Table title=t("duel.replay_log") grid=log /></div>
        </section>
    }
    .into_any()
}

fn sides(report: &Report) -> Option<Sides<'_>> {
    let (insights, [a, b]) = (report.insights.as_ref()?, names(report));
    Some([(a, &insights.a), (b, &insights.b)])
}

fn helps([(a, of_a), (b, of_b)]: Sides) -> Grid {
    let row = |help: &duel::Help| {
        let gain = |side: &duel::Insights| {
            let rank = side.helps.iter().position(|other| other.change == help.change);
            let cell = Cell::change(rank.map(|rank| 100.0 * side.helps[rank].gain), 1, "");
            if rank == Some(0) { cell.class("strong good") } else { cell }
        };
        vec![Cell::text(t(&format!("duel.help.{}", help.change))), gain(of_a), gain(of_b)]
    };
    Grid { head: vec![t("duel.change"), a, b], rows: of_a.helps.iter().map(row).collect() }
}

fn damage_by_ac(sides: Sides) -> Spec {
    let series = |(colour, (name, side)): (usize, &(String, &duel::Insights))| {
        let damage: Vec<f64> = side.damage_by_ac.iter().map(|point| point.1).collect();
        Series::new(name.clone(), Mark::Line, colour, &damage)
    };
    Spec {
        category_title: t("duel.foe_ac"),
        categories: sides[0].1.damage_by_ac.iter().map(|point| point.0.to_string()).collect(),
        series: sides.iter().enumerate().map(series).collect(),
        ..Spec::default()
    }
}

fn turn_damage(sides: Sides) -> Spec {
    distributions(
        t("duel.damage"),
        sides.map(|(name, side)| (name, side.turn_damage_pmf.as_slice())),
    )
}

fn hp_left(sides: Sides) -> Spec {
    let with_mean = |(name, side): (String, &duel::Insights)| {
        say(&Phrase::new("duel.on_average").with("name", name).with("mean", side.hp_left_mean))
    };
    distributions(
        t("duel.hp"),
        sides.map(|side| (with_mean(side.clone()), side.1.hp_left_pmf.as_slice())),
    )
}

fn distributions(category_title: String, sides: [(String, &[f64]); 2]) -> Spec {
    let bins = Bins::of(&[sides[0].1, sides[1].1], 0);
    let series =
        |(colour, (name, chances))| Series::new(name, Mark::Bar, colour, &bins.sum(chances));
    let series = sides.into_iter().enumerate().map(series).collect();
    Spec { category_title, categories: bins.labels(), series, chances: true, ..Spec::default() }
}

fn replay(report: &Report) -> Grid {
    let mut grid = Grid::new(&["duel.round", "duel.event"]);
    grid.head.extend(names(report));
    for event in report.replay.iter().flatten() {
        let [round, a, b] = [event.round.into(), event.hp.a.into(), event.hp.b.into()]
            .map(|figure: f64| Cell::number(figure, 0));
        grid.rows.push(vec![round, Cell::text(say(&event.text)).class("prose"), a, b]);
    }
    grid
}
