//! Tables of results, each of which can be saved as CSV.

use leptos::{prelude::*, task::spawn_local};
use oddsmith_engine::{Phrase, files};
use oddsmith_web::host;
use serde_json::Value;

use super::{dynamic, export::offer_export};
use crate::{
    calculator::on_demand,
    state::{
        notices,
        words::{self, say, t},
    },
};

/// Rows past this are only in the CSV.
const MAX_SHOWN: usize = 500;

/// A table's content. The first cell of each row is its heading.
#[derive(Clone, Default, PartialEq)]
pub struct Grid {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, PartialEq)]
pub struct Cell {
    text: String,
    /// The unrounded figure, for the CSV.
    number: Option<f64>,
    is_figure: bool,
    class: &'static str,
}

impl Grid {
    /// A grid whose column headings are the words at these keys.
    pub fn new(keys: &[&str]) -> Self {
        Self { head: keys.iter().map(|key| t(key)).collect(), rows: Vec::new() }
    }

    pub(super) fn save(&self, title: &str) {
        let value =
            |cell: &Cell| cell.number.map_or_else(|| cell.text.as_str().into(), Value::from);
        let mut rows = vec![self.head.iter().map(|name| name.as_str().into()).collect()];
        rows.extend(self.rows.iter().map(|row| row.iter().map(value).collect::<Vec<Value>>()));
        let (name, load) = (format!("{title}.csv"), on_demand!(csv, load_writer, CsvWriter));
        spawn_local(async move {
            match load().await {
                Ok(write) => host::download(&name, "text/csv", &write(&rows)),
                Err(reason) => notices::warn(reason),
            }
        });
    }

    /// Each column's heading, and whether it holds figures.
    fn columns(&self) -> Vec<(String, bool)> {
        let is_figure = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).any(|cell: &Cell| cell.is_figure)
        };
        self.head
            .iter()
            .enumerate()
            .map(|(column, name)| (name.clone(), is_figure(column)))
            .collect()
    }
}

type CsvWriter = fn(&[Vec<Value>]) -> String;

/// It is downloaded on demand, since its quoting brings the standard library's reader of floats.
async fn load_writer() -> Result<CsvWriter, Phrase> {
    Ok(files::write_csv)
}

/// An edit seldom changes every row, and only those that it does are drawn again.
pub(super) fn table(grid: Memo<Grid>, title: String) -> AnyView {
    let columns = Memo::new(move |_| grid.read().columns());
    let count = Memo::new(move |_| grid.read().rows.len());
    let head = dynamic(move || {
        let heading = |(name, is_figure): (String, bool)| {
            view! { <th scope="col" class=is_figure.then_some("figure")>{name}</th> }
        };
        columns.get().into_iter().map(heading).collect_view()
    });
    let row = move |index: usize| {
        let cells = Memo::new(move |_| grid.read().rows.get(index).cloned().unwrap_or_default());
        view! { <tr>{dynamic(move || cells.get().into_iter().enumerate().map(Cell::view).collect_view())}</tr> }
    };
    let rows = dynamic(move || (0..count.get().min(MAX_SHOWN)).map(row).collect_view());
    let more = dynamic(move || {
        let hidden = count.get().saturating_sub(MAX_SHOWN);
        (hidden > 0).then(|| view! { <p class="hint">{say(&Phrase::new("ui.more_rows").with("count", hidden))}</p> })
    });
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=title>
            <table>
                <thead><tr>{head}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        {more}
    }
    .into_any()
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), number: None, is_figure: false, class: "" }
    }

    /// A figure that is shown as `text`, and saved as `number`.
    pub fn figure(number: Option<f64>, text: String) -> Self {
        Self { text, number, is_figure: true, class: "" }
    }

    /// A number with so many decimals, or a dash for one that does not exist.
    pub fn number(number: impl Into<Option<f64>>, decimals: u8) -> Self {
        Self::written(number.into(), &|number| words::fixed(number, decimals))
    }

    pub fn chance(chance: impl Into<Option<f64>>) -> Self {
        Self::written(chance.into(), &words::chance)
    }

    /// A difference, with its sign and then a unit such as `%`.
    pub fn change(change: impl Into<Option<f64>>, decimals: u8, unit: &str) -> Self {
        Self::written(change.into(), &|change| words::signed(change, decimals) + unit)
    }

    /// Marks the cell: `strong`, `muted`, `good`, `bad`, `caution`, or a calculator's own class.
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    fn written(number: Option<f64>, write: &dyn Fn(f64) -> String) -> Self {
        Self::figure(number, number.map_or_else(|| "—".to_owned(), write))
    }

    fn view((column, cell): (usize, Self)) -> AnyView {
        let class = format!("{} {}", cell.class, if cell.is_figure { "figure" } else { "" });
        match column {
            0 => view! { <th scope="row" class=class>{cell.text}</th> }.into_any(),
            _ => view! { <td class=class>{cell.text}</td> }.into_any(),
        }
    }
}

/// A titled table. It is left out while it has no rows.
///
/// One that is made outside a fold, and only placed in it, can be exported before it is opened.
#[component]
pub fn Table(title: String, grid: Signal<Grid>) -> impl IntoView {
    let (grid, title) = (Memo::new(move |_| grid.get()), StoredValue::new(title));
    let has_rows = Signal::derive(move || !grid.read().rows.is_empty());
    let save = Callback::new(move |()| grid.read_untracked().save(&title.read_value()));
    offer_export(&title.read_value(), "CSV", has_rows, save);
    view! {
        <figure hidden=move || !has_rows.get()>
            <figcaption><h3>{title.get_value()}</h3></figcaption>
            {table(grid, title.get_value())}
        </figure>
    }
}
