//! The search for the best outfit: its limits, and what it found.

use oddsmith_engine::armor::{Outfit, Report};

use super::{called, damage_cell, damage_text, listed, wardrobe::Wardrobe};
use crate::ui::prelude::*;

#[component]
pub fn Limits(wardrobe: Wardrobe) -> impl IntoView {
    let draft = draft();
    let is_on = Memo::new(move |_| draft.with(|scenario| !scenario["search"].is_null()));
    let lockable = Memo::new(move |_| {
        let pieces = wardrobe.pieces.read();
        pieces
            .iter()
            .map(|piece| (piece.name.as_str().into(), called(&piece.name)))
            .collect::<Choices>()
    });
    let fields = move || {
        view! {
            <Row>
                <NumberField path="search.max_weight" label=t("armor.max_weight") kind=Kind::Decimal default=t("armor.no_limit") class="wide" />
                <NumberField path="search.min_inventory" label=t("armor.min_inventory") default="0" class="wide" />
                <NumberField path="search.top" label=t("armor.top") default="10" />
            </Row>
            <Toggles path="search.locked" label=t("armor.locked") options=lockable />
            <Checkbox path="search.mix" label=t("armor.mix") />
        }
    };
    view! {
        <Card title=t("armor.search")>
            <Checkbox path="search" label=t("armor.search_toggle") on=json!({"top": 5}) />
            {dynamic(move || is_on.get().then(|| untrack(fields)))}
        </Card>
    }
}

#[component]
pub fn Best(wardrobe: Wardrobe, answer: Answer<Report>) -> impl IntoView {
    let outfits =
        Memo::new(move |_| answer.get().map(|report| report.outfits.clone()).unwrap_or_default());
    let count = Memo::new(move |_| outfits.read().len());
    let places =
        dynamic(move || (0..count.get()).map(|rank| place(wardrobe, outfits, rank)).collect_view());
    view! {
        <div hidden=move || count.get() == 0>
            <Card title=t("armor.best")>
                <p id="proof" class="hint">{answer.map(standing)}</p>
                <ol class="outfits">{places}</ol>
                <Fold title=t("ui.numbers") class="small">
                    <Table title=t("armor.best") grid=answer.map(table) />
                </Fold>
            </Card>
        </div>
    }
}

/// The buttons outlive a change of the outfit beside them, so that the keyboard keeps its place.
fn place(wardrobe: Wardrobe, outfits: Memo<Vec<Outfit>>, rank: usize) -> AnyView {
    let outfit = move || outfits.read().get(rank).cloned();
    let positions = move || outfit().map(|outfit| outfit.positions).unwrap_or_default();
    let figures = dynamic(move || {
        outfit().map(|outfit| {
            let load = Phrase::new("armor.load")
                .with("weight", outfit.weight)
                .with("inventory", outfit.inventory);
            view! {
                <b>{damage_text(outfit.expected_damage, 2)}</b>
                <p>{listed(&outfit.pieces)}<small>{say(&load)}</small></p>
            }
        })
    });
    // The positions of an outdated report may stand for other pieces.
    let is_current = run().is_current;
    let is_stale = Signal::derive(move || !is_current.get());
    let is_worn = Signal::derive(move || is_stale.get() || wardrobe.worn() == positions());
    view! {
        <li>
            {figures}
            <div class="row">
                <Button label=t("armor.wear") class="small" disabled=is_worn on_press=move || wardrobe.wear(&positions()) />
                <Button label=t("armor.compare") class="quiet small" disabled=is_stale on_press=move || wardrobe.compare(&positions()) />
            </div>
        </li>
    }
    .into_any()
}

fn standing(report: &Report) -> String {
    let Some(proof) = &report.search else { return String::new() };
    let faced = Phrase::new(if proof.mix { "armor.faced_mix" } else { "armor.faced_blow" });
    format!(
        "{} {}",
        say(&faced.with("worn", damage_text(proof.worn_damage, 2))),
        say(&proof.verdict())
    )
}

fn table(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.pieces", "armor.damage", "armor.weight", "armor.inventory"]);
    grid.rows.extend(report.outfits.iter().map(|outfit| {
        vec![
            Cell::text(listed(&outfit.pieces)).class("prose"),
            damage_cell(outfit.expected_damage, 2),
            Cell::number(outfit.weight, 2),
            Cell::number(f64::from(outfit.inventory), 0),
        ]
    }));
    grid
}
