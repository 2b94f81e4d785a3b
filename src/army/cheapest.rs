//! The search for the cheapest winning army: its form and its result.

use oddsmith_engine::army::Report;

use super::{count, stacks, word};
use crate::ui::prelude::*;

/// The stacks that the search chooses from.
const OWN: &str = "attackers.0.stacks";

/// The lines of a report's summary before those of its search.
const BATTLE_LINES: usize = 3;

fn is_searching() -> Memo<bool> {
    let search = draft().watch("search");
    Memo::new(move |_| !search.read().is_null())
}

#[component]
pub fn SearchForm() -> impl IntoView {
    let is_on = is_searching();
    let goal = || {
        let measures = choices("army.by", &["army", "losses"]);
        view! {
            <Row>
                <Select path="search.by" label=word("by") options=measures class="wide" />
                <NumberField path="search.chance" label=word("chance") kind=Kind::Decimal default="95" />
            </Row>
        }
    };
    view! {
        <Card title=word("search")>
            <Checkbox path="search" label=word("search_on") on=json!({"chance": 95}) />
            {dynamic(move || is_on.get().then(goal))}
            <p class="hint">{word("available_hint")}</p>
            <div class="stock"><Entries path=OWN entry=|path, _| available(&path) /></div>
        </Card>
    }
}

/// How many of a stack the player has, which is as many as they send unless they say otherwise.
fn available(path: &str) -> AnyView {
    let stack = draft().watch(path);
    let name = Memo::new(move |_| stacks::name(&stack.read()));
    let default = Signal::derive(move || stack.read()["count"].as_u64().unwrap_or(0).to_string());
    let path = format!("{path}.available");
    dynamic(move || view! { <NumberField path=path.clone() label=name.get() default /> })
}

#[component]
pub fn CheapestCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, is_on, run) = (draft(), is_searching(), run());
    let counts = answer.map(|report| report.cheapest.as_ref()?.counts.clone());
    let is_waiting = Signal::derive(move || counts.read().is_none() || !run.is_current.get());
    let send = move || {
        draft.edit(|scenario| {
            let own = scenario["attackers"][0]["stacks"].as_array_mut().into_iter().flatten();
            for (stack, count) in own.zip(counts.get_untracked().unwrap_or_default()) {
                if stack["available"].is_null() {
                    stack["available"] = stack.get("count").cloned().unwrap_or(0.into());
                }
                stack["count"] = count.into();
            }
        });
    };
    let verdict = Signal::derive(move || {
        let lines: Vec<_> = run.summary.read().iter().skip(BATTLE_LINES).map(say).collect();
        if lines.is_empty() { word("searching") } else { lines.join(" ") }
    });
    view! {
        <div hidden=move || !is_on.get()>
            <Card title=word("cheapest")>
                <Table title=word("to_send") grid=answer.map(comparison) />
                <p id="found">{verdict}</p>
                <div><Button label=word("send") class="primary" disabled=is_waiting on_press=send /></div>
            </Card>
        </div>
    }
}

/// The army as entered beside the one found. Its rows stay in place while the search runs.
fn comparison(report: &Report) -> Grid {
    let mut grid = Grid::new(&["army.stack_column", "army.entered", "army.found"]);
    let Some(own) = report.battle.attackers.first() else { return grid };
    let found = report.cheapest.as_ref();
    let counts = found.and_then(|found| found.counts.as_deref()).unwrap_or_default();
    for (index, stack) in own.stacks.iter().enumerate() {
        let found = Cell::number(counts.get(index).copied().map(f64::from), 0).class("strong");
        grid.rows.push(vec![Cell::text(say(&stack.label())), count(stack.count), found]);
    }
    let price = Cell::number(found.and_then(|found| found.price), 0).class("strong");
    grid.rows.push(vec![Cell::text(word("price")), Cell::number(own.price, 0), price]);
    grid
}
