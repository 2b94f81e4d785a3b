//! Turns a chart's [`Spec`] into an ECharts option, with charming.
//!
//! This is a module of its own, loaded with ECharts, so that the first answer need not wait for it.

use charming::{
    Chart,
    component::{Axis, Grid},
    datatype::{DataPoint, DataPointItem},
    element::{
        AxisLabel, AxisLine, AxisTick, AxisType, ItemStyle, LineStyle, LineStyleType, NameLocation,
        SplitLine, Step, Symbol, TextStyle,
    },
    series::{self, Bar, Line},
};
use oddsmith_web::{
    chart::{Mark, Series, Spec},
    protocol,
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// The theme's colours, as the stylesheet has them now.
#[derive(Deserialize)]
struct Palette {
    text: String,
    muted: String,
    line: String,
    surface: String,
    series: Vec<String>,
}

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn option(spec: JsValue, palette: JsValue) -> Result<JsValue, JsValue> {
    Ok(protocol::encode(&chart(&protocol::decode(spec)?, &protocol::decode(palette)?)))
}

fn chart(spec: &Spec, palette: &Palette) -> Chart {
    let axis = |kind| {
        Axis::new()
            .type_(kind)
            .axis_line(AxisLine::new().show(false))
            .axis_tick(AxisTick::new().show(false))
            .axis_label(AxisLabel::new().color(palette.muted.as_str()))
    };
    let labels: Vec<String> = spec.categories.iter().map(|label| plain(label)).collect();
    let categories = match spec.positions.first().zip(spec.positions.last()) {
        Some((&min, &max)) => {
            axis(AxisType::Value).min(min).max(max).split_line(SplitLine::new().show(false))
        }
        None => axis(AxisType::Category).data(labels),
    };
    let rules = SplitLine::new().line_style(LineStyle::new().color(palette.line.as_str()));
    let values = axis(AxisType::Value).split_line(rules);
    let chart = Chart::new().animation(false).grid(Grid::new().left(4).right(20).top(12).bottom(4));
    let chart = if spec.horizontal {
        let values = if spec.chances { values.min(0).max(1) } else { values };
        chart.x_axis(values).y_axis(categories.inverse(true))
    } else {
        let categories = categories
            .name(plain(&spec.category_title))
            .name_location(NameLocation::Middle)
            .name_gap(26)
            .name_text_style(TextStyle::new().color(palette.muted.as_str()));
        chart.x_axis(categories).y_axis(values)
    };
    spec.series.iter().fold(chart, |chart, one| chart.series(series(one, spec, palette)))
}

fn series(one: &Series, spec: &Spec, palette: &Palette) -> series::Series {
    let fill = |colour: usize| {
        ItemStyle::new().color(palette.series[colour % palette.series.len()].as_str())
    };
    let points = one.values.iter().enumerate().map(|(category, &value)| match one.mark {
        Mark::Bar if spec.horizontal => DataPointItem::new(value).item_style(fill(category)).into(),
        _ if let Some(&at) = spec.positions.get(category) => DataPoint::from(vec![Some(at), value]),
        _ => DataPoint::from(value),
    });
    let (name, points) = (plain(&one.name), points.collect::<Vec<_>>());
    let bar = || Bar::new().name(&name).item_style(fill(one.colour)).data(points.clone());
    let line = || {
        Line::new().name(&name).item_style(fill(one.colour)).show_symbol(false).data(points.clone())
    };
    match one.mark {
        Mark::Bar => bar().into(),
        Mark::Stacked => bar().stack("all").into(),
        Mark::Line => line().into(),
        Mark::Dashed => line().line_style(LineStyle::new().type_(LineStyleType::Dashed)).into(),
        Mark::Steps => line().step(Step::End).into(),
        Mark::Dots => {
            let ring = ItemStyle::new()
                .color(palette.surface.as_str())
                .border_color(palette.text.as_str());
            let dots = line().show_symbol(true).symbol(Symbol::Circle).symbol_size(7.0);
            dots.item_style(ring.border_width(1.5)).line_style(LineStyle::new().width(0)).into()
        }
    }
}

/// ECharts reads `{style|text}` as markup. With look-alike braces, a user's text stays text.
fn plain(text: &str) -> String {
    text.replace('{', "❴").replace('}', "❵")
}
