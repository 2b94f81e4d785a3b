//! The search for the cheapest winning army: its form and its result.

use oddsmith_army::{Measure, Report, Rolls, Search, VariantArray, search_summary};

use super::{
    common::{count, id, number_field, variant_choices, word},
    stacks,
};
use crate::ui::prelude::*;

/// The stacks that the search chooses from.
const OWN: &str = "attackers.0.stacks";

pub fn is_searching() -> Memo<bool> {
    let search = draft().watch("search");
    Memo::new(move |_| !search.read().is_null())
}

#[component]
pub fn SearchForm(answer: Answer<Report>) -> impl IntoView {
    let is_on = is_searching();
    let on = json!({"rolls": id(Rolls::Random)});
    view! {
        <Card title=word("search")>
            <Checkbox path="search" label=word("search_on") on />
            {dynamic(move || is_on.get().then(|| view! { <Goal answer /> }))}
        </Card>
    }
}

#[component]
fn Goal(answer: Answer<Report>) -> impl IntoView {
    let Search { chance, by, max_losses_pct, margin_pct, .. } = Search::default();
    let limits =
        [("chance", chance), ("max_losses_pct", max_losses_pct), ("margin_pct", margin_pct)];
    let measures = variant_choices("army.by", Measure::VARIANTS);
    let mut rolls = variant_choices("army.rolls", Rolls::VARIANTS);
    rolls.insert(0, (Value::Null, word("rolls.same")));
    let draft = draft();
    let limits_of_stacks =
        move || (0..draft.count(OWN)).map(|at| format!("{OWN}.{at}.available")).collect::<Vec<_>>();
    let (run, verdict) = (run(), answer.map(|report| search_summary(report).first().map(say)));
    view! {
        <div class="amounts">{limits.map(|(key, default)| number_field("search", key, Some(default)))}</div>
        <Checkbox path="search.carry_loot" label=word("carry_loot") />
        <Row>
            <Select path="search.by" label=word("by") options=measures default=id(by) class="wide" />
            <Select path="search.rolls" label=word("search_rolls") options=rolls class="wide" />
        </Row>
        <Fold title=word("available") class="small" paths=Signal::derive(limits_of_stacks)>
            <p class="hint">{word("available_hint")}</p>
            <div class="available"><Entries path=OWN entry=|path, _| available(&path) /></div>
        </Fold>
        <p class="found" class:faded=move || run.looks_outdated()>
            {move || verdict.get().unwrap_or_else(|| word("searching"))}
        </p>
    }
}

/// How many of a stack the player has, which is as many as they send unless they say otherwise.
fn available(path: &str) -> AnyView {
    let (race, stack) = (draft().watch("attackers.0.race"), draft().watch(path));
    let name = Memo::new(move |_| stacks::name(&race.read(), &stack.read()));
    let default = Signal::derive(move || stack.read()["count"].as_u64().unwrap_or(0).to_string());
    let path = format!("{path}.available");
    dynamic(move || view! { <NumberField path=path.clone() label=name.get() default /> })
}

#[component]
pub fn CheapestCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, run) = (draft(), run());
    let counts = answer.map(|report| report.cheapest.as_ref()?.counts.clone());
    let is_waiting = Signal::derive(move || counts.read().is_none() || !run.is_current.get());
    let send = move || {
        draft.edit(|scenario| {
            let own = scenario["attackers"][0]["stacks"].as_array_mut().into_iter().flatten();
            for (stack, count) in own.zip(counts.get_untracked().unwrap_or_default()) {
                if stack["available"].is_null() {
                    stack["entered"] = stack.get("count").cloned().unwrap_or(0.into());
                    stack["available"] = stack["entered"].clone();
                }
                stack["count"] = count.into();
            }
        });
    };
    let verdict = answer.map(|report| match search_summary(report).as_slice() {
        [] => word("searching"),
        lines => lines.iter().map(say).collect::<Vec<_>>().join(" "),
    });
    view! {
        <Card title=word("cheapest")>
            <Table title=word("counts") grid=answer.map(comparison) />
            <p id="found" class="found">{verdict}</p>
            <div><Button label=word("send") class="primary" disabled=is_waiting on_press=send /></div>
        </Card>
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
