//! The hero's sheet with the best build and with the player's own, and the working behind it.

use oddsmith_dota::{Build, Figure, Report};

use super::{game, grid, word};
use crate::ui::prelude::*;

pub fn value(build: &Build, figure: Figure) -> Option<f64> {
    build.sheet.get(&figure).copied().flatten()
}

/// What a figure is multiplied by to be shown, its decimals, and its unit.
fn format(figure: Figure) -> (f64, u8, &'static str) {
    use Figure::*;
    match figure {
        _ if figure.is_share() => (100.0, 1, "%"),
        Survival | Health | Mana | EhpPhysical | EhpMagic | ManaAtHand | Recovery => (1.0, 0, ""),
        AttackTime | AttacksPerSecond | CritFactor | DebuffSeconds | TurnTime => (1.0, 3, ""),
        _ => (1.0, 1, ""),
    }
}

pub fn written(figure: Figure, value: Option<f64>) -> String {
    let (scale, decimals, unit) = format(figure);
    value.map_or_else(|| "—".to_owned(), |value| words::fixed(scale * value, decimals) + unit)
}

fn cell(build: &Build, figure: Figure) -> Cell {
    let value = value(build, figure);
    Cell::figure(value, written(figure, value))
}

#[component]
pub fn SheetCard(answer: Answer<Report>) -> impl IntoView {
    let (rules, is_open) = (draft().watch("rules"), RwSignal::new(false));
    let working_of = move |pick: fn(&Report) -> Option<&Build>| {
        answer.map(move |report| {
            let build = pick(report).filter(|_| is_open.get());
            build.map(|build| working(build, *rules.read() == "classic")).unwrap_or_default()
        })
    };
    let notes = view! { <Table title=word("notes") grid=answer.map(notes) /> };
    view! {
        <Card title=word("sheet")>
            <Table title=word("figures") grid=answer.map(figures) />
            <Fold title=word("working") open=is_open>
                <Table title=word("working_best") grid=working_of(|report| report.builds.first()) />
                <Table title=word("working_mine") grid=working_of(|report| report.mine.as_ref()) />
            </Fold>
            <Fold title=word("assumptions")>{notes}</Fold>
        </Card>
    }
}

fn figures(report: &Report) -> Grid {
    let Some(best) = report.builds.first() else { return Grid::default() };
    let mine = report.mine.as_ref();
    let head =
        ["figure", if report.search.is_some() { "best" } else { "given" }, "mine", "difference"];
    let mut grid = grid(&head[..if mine.is_some() { 4 } else { 2 }]);
    let mut line = |name: Cell, cell: &dyn Fn(&Build) -> Cell, change: &dyn Fn(&Build) -> Cell| {
        let beside = mine.into_iter().flat_map(|mine| [cell(mine), change(mine)]);
        grid.rows.push([name, cell(best)].into_iter().chain(beside).collect());
    };
    line(
        Cell::text(word("score")).class("strong"),
        &|build| Cell::number(build.score, 1).class("strong"),
        &|mine| Cell::change(-100.0 * mine.behind, 1, "%").class("strong"),
    );
    line(Cell::text(word("cost")), &|build| Cell::number(f64::from(build.cost), 0), &|mine| {
        Cell::change(f64::from(mine.cost) - f64::from(best.cost), 0, "")
    });
    for &figure in Figure::ALL {
        let (scale, decimals, unit) = format(figure);
        line(Cell::text(say(&figure.phrase())), &|build| cell(build, figure), &|mine| {
            let change =
                value(mine, figure).zip(value(best, figure)).map(|(mine, best)| mine - best);
            Cell::change(change.map(|change| scale * change), decimals, unit)
        });
    }
    grid
}

fn working(build: &Build, is_classic: bool) -> Grid {
    let mut grid = grid(&["figure", "value", "formula", "parts"]);
    for &figure in Figure::ALL {
        let formula = |rules: &str| words::try_t(&format!("dota.page.{rules}.{}", figure.key()));
        let formula =
            is_classic.then(|| formula("classic")).flatten().or_else(|| formula("formula"));
        let parts = build.working.iter().filter(|part| part.figure == figure);
        let parts = parts.map(|part| format!("{}: {}", game::name(&part.source), say(&part.gives)));
        grid.rows.push(vec![
            Cell::text(say(&figure.phrase())),
            cell(build, figure),
            Cell::text(formula.unwrap_or_default()).class("prose muted"),
            Cell::text(parts.collect::<Vec<_>>().join("; ")).class("prose"),
        ]);
    }
    grid
}

fn notes(report: &Report) -> Grid {
    let mut grid = grid(&["source", "status", "note"]);
    let mut seen = Vec::new();
    let own = report.builds.first().into_iter().chain(&report.mine).flat_map(|build| &build.notes);
    let own = own.map(|note| (note, if note.counted { "assumed" } else { "left_out" }));
    for (note, status) in own.chain(report.enemy_notes.iter().map(|note| (note, "enemy_left_out")))
    {
        if !seen.contains(&(note, status)) {
            seen.push((note, status));
            grid.rows.push(vec![
                Cell::text(game::name(&note.source)),
                Cell::text(word(status)).class("muted"),
                Cell::text(say(&note.text)),
            ]);
        }
    }
    grid
}
