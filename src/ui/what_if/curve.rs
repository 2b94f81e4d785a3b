//! A curve as a sentence and a chart, or as a heat map.

use oddsmith_core::{
    numbers::to_json,
    vary::{Curve, Point},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTableCellElement, HtmlTableRowElement, MouseEvent};

use crate::{
    state::draft::Draft,
    ui::{field, prelude::*},
};

/// The classes of a heat map's cells, from the least figure to the greatest.
const HEAT: [&str; 7] = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4", "heat-5", "heat-6"];

/// A curve, with the names that its figure and its fields had when it came.
#[derive(Clone, PartialEq)]
struct Named {
    curve: Curve,
    watch: Watch,
    field: String,
    and: String,
}

#[component]
pub(super) fn Finding(watch: Memo<Watch>) -> impl IntoView {
    let (draft, run) = (draft(), run());
    // The last curve stays until the next has points, so that the page does not jump.
    let named = Memo::new(move |last: Option<&Option<Named>>| {
        let curve = run.has_reported_on(draft).then(|| run.curve.read().decode::<Option<Curve>>());
        let Some(curve) = curve.flatten().filter(|curve| !curve.points.is_empty()) else {
            return last.filter(|_| run.stage.get() != Stage::Stopped).cloned()?;
        };
        Some(Named {
            watch: watch.get(),
            field: label(&curve.field),
            and: label(&curve.and),
            curve,
        })
    });
    let sentence = move || match (run.stage.get(), &*named.read()) {
        (Stage::Stopped, None) => t("vary.stopped"),
        (Stage::Working, _) | (_, None) => t("ui.working"),
        (stage, Some(named)) => sentence(named, stage),
    };
    let apply = move |pick: &dyn Fn(&Curve) -> Option<Point>| {
        // An outdated curve's paths may be other rows' by now.
        let shown =
            named.get_untracked().filter(|it| is_asked(&it.curve, &untrack(|| draft.get("vary"))));
        if let Some((point, Named { curve, .. })) =
            shown.and_then(|it| Some((pick(&it.curve)?, it)))
        {
            apply(draft, &curve, point);
        }
    };
    // The button stays while the curve is worked out anew, as the keyboard may be on it.
    let has_answer = Memo::new(move |had: Option<&bool>| match run.stage.get() {
        Stage::Working => had == Some(&true),
        _ => run.is_settled() && named.read().as_ref().is_some_and(|it| it.curve.answer.is_some()),
    });
    let is_working = Signal::derive(move || !run.is_settled());
    let spec = Signal::derive(move || {
        named.read().as_ref().filter(|it| it.curve.and.is_empty()).map(chart).unwrap_or_default()
    });
    let grid = Signal::derive(move || {
        named
            .read()
            .as_ref()
            .filter(|it| !it.curve.and.is_empty())
            .map(heat_map)
            .unwrap_or_default()
    });
    let pick_cell = move |event: MouseEvent| apply(&|curve| clicked(curve, &event_target(&event)));
    view! {
        <div class="row spread">
            <p id="finding" class="strong">{sentence}</p>
            <span hidden=move || !has_answer.get()>
                <Button label=t("vary.apply") class="primary small" disabled=is_working on_press=move || apply(&|curve| curve.answer) />
            </span>
        </div>
        <Chart title=t("vary.chart") spec on_pick=move |index: usize| apply(&|curve| drawn(curve).get(index).copied()) />
        <div class="heat-map" on:click=pick_cell><Table title=t("vary.heat_map") grid /></div>
        <p class="hint">{t("vary.click")}</p>
    }
}

fn apply(draft: Draft, curve: &Curve, point: Point) {
    let first = curve.field.iter().map(|path| (path, point.value));
    let second = curve.and.iter().filter_map(|path| Some((path, point.and?)));
    draft.edit(|document| {
        first.chain(second).for_each(|(path, value)| path::set(document, path, to_json(value)));
    });
}

fn label(paths: &[String]) -> String {
    paths.iter().map(|path| field::label(path)).collect::<Vec<_>>().join(", ")
}

/// Whether the curve is of the fields that `vary` names.
fn is_asked(curve: &Curve, vary: &Value) -> bool {
    let paths = |field: &Value| match field {
        Value::String(_) => json!([field]),
        Value::Null => json!([]),
        list => list.clone(),
    };
    paths(&vary["field"]) == json!(curve.field) && paths(&vary["and"]["field"]) == json!(curve.and)
}

fn sentence(Named { curve, watch, field, .. }: &Named, stage: Stage) -> String {
    let mut finding = curve.sentence(&|figure| watch.write(figure).into());
    // Nothing is known of the values that were not tried.
    if stage == Stage::Stopped && curve.crossing().is_none() {
        finding.code =
            if curve.range().is_some() { "vary.stopped_at" } else { "vary.stopped" }.into();
    }
    say(&finding.with("field", field.as_str()).with("watch", watch.label.as_str()))
}

/// The points without those at either end that have no figure.
fn drawn(curve: &Curve) -> &[Point] {
    let has_figure = |point: &Point| point.figure.is_some();
    let ends =
        curve.points.iter().position(has_figure).zip(curve.points.iter().rposition(has_figure));
    ends.map_or(&[], |(first, last)| &curve.points[first..=last])
}

fn chart(Named { curve, watch, field, .. }: &Named) -> Spec {
    let points = drawn(curve);
    let series = |name: String, mark, colour, of: &dyn Fn(&Point) -> Option<f64>| Series {
        values: points.iter().map(of).collect(),
        ..Series::new(name, mark, colour, &[])
    };
    let series = [
        series(watch.label.clone(), Mark::Line, 0, &|point| point.figure),
        series(t("vary.low"), Mark::Dashed, 7, &|point| Some(point.interval?.low)),
        series(t("vary.high"), Mark::Dashed, 7, &|point| Some(point.interval?.high)),
        series(t("vary.target"), Mark::Dashed, 1, &|_| curve.target),
    ];
    Spec {
        category_title: field.clone(),
        positions: points.iter().map(|point| point.value).collect(),
        categories: points.iter().map(|point| words::number(point.value, 4)).collect(),
        series: series
            .into_iter()
            .filter(|series| series.values.iter().any(Option::is_some))
            .collect(),
        chances: watch.is_chance,
        ..Spec::default()
    }
}

/// The values of a grid's columns, and its points row by row.
fn layout(curve: &Curve) -> (Vec<f64>, Vec<&[Point]>) {
    let mut columns: Vec<f64> = curve.points.iter().map(|point| point.value).collect();
    columns.order_by(f64::total_cmp);
    columns.dedup();
    (columns, curve.points.chunk_by(|a, b| a.and == b.and).collect())
}

fn heat_map(Named { curve, watch, field, and }: &Named) -> Grid {
    let ((columns, rows), (low, high)) = (layout(curve), curve.range().unwrap_or_default());
    let cell = |figure: Option<f64>| {
        let heat = figure.map(|figure| (figure - low) / (high - low) * (HEAT.len() - 1) as f64);
        watch.cell(figure).class(heat.map_or("", |heat| HEAT[heat.round() as usize]))
    };
    let row = |points: &&[Point]| {
        let heading =
            Cell::figure(points[0].and, words::number(points[0].and.unwrap_or_default(), 4));
        let cells =
            columns.iter().map(|&value| cell(at(points, value).and_then(|point| point.figure)));
        [heading].into_iter().chain(cells).collect()
    };
    let corner = format!("↓ {and} · → {field}");
    let head = [corner].into_iter().chain(columns.iter().map(|&value| words::number(value, 4)));
    Grid { head: head.collect(), rows: rows.iter().map(row).collect() }
}

fn at(row: &[Point], value: f64) -> Option<Point> {
    row.iter().find(|point| point.value == value).copied()
}

/// The point whose cell of the heat map is `element`.
fn clicked(curve: &Curve, element: &Element) -> Option<Point> {
    let cell: HtmlTableCellElement = element.closest("td").ok()??.unchecked_into();
    let row: HtmlTableRowElement = cell.parent_element()?.unchecked_into();
    let (columns, rows) = layout(curve);
    at(rows.get(row.section_row_index() as usize)?, *columns.get(cell.cell_index() as usize - 1)?)
}
