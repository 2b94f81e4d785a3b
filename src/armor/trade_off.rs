//! The least damage at each weight, the outfit behind each point, and the pieces that are in none.

use oddsmith_armor::{Outfit, Report};
use oddsmith_core::vary::round_step;

use super::{best, common::listed, wardrobe::Wardrobe};
use crate::ui::prelude::*;

#[component]
pub fn TradeOff(wardrobe: Wardrobe, answer: Answer<Report>) -> impl IntoView {
    let found = answer.map(|report| report.trade_off.clone().unwrap_or_default());
    let found = Memo::new(move |_| found.get());
    // The weight whose outfit is in view: the search's limit, until the user picks another.
    let (picked, limit) = (RwSignal::new(None), wardrobe.draft.watch("search.max_weight"));
    let place = Memo::new(move |_| {
        let weight = picked.get().or(limit.read().as_f64()).unwrap_or(f64::INFINITY);
        best_within(&found.read().outfits, weight).unwrap_or(0)
    });
    let outfit = move |offset: isize| {
        found.read().outfits.get(place.get().checked_add_signed(offset)?).cloned()
    };
    let step = move |label: &str, offset: isize| {
        let disabled = Signal::derive(move || outfit(offset).is_none());
        let on_press = move || picked.set(outfit(offset).map(|outfit| outfit.weight));
        view! { <Button label=t(label) class="small" disabled on_press /> }
    };
    let spec = Signal::derive(move || chart(&found.read().outfits, place.get()));
    let on_pick = move |at: usize| picked.set(weights(&found.read().outfits).get(at).copied());
    let dead = move || say(&Phrase::new("armor.dead").with("pieces", listed(&found.read().dead)));
    let (open, is_empty) = (RwSignal::new(false), move || found.read().outfits.is_empty());
    let grid = Signal::derive(move || {
        if open.get() { best::table(&found.read().outfits) } else { Grid::default() }
    });
    let verdict = answer.map(|report| {
        report.trade_off.as_ref().map_or_else(|| t("ui.working"), |found| say(&found.verdict()))
    });
    view! {
        <section class="card">
            <Chart title=t("armor.trade_off") spec on_pick />
            <ol class="outfits">{best::entry(wardrobe, Signal::derive(move || outfit(0)))}</ol>
            <div class="row" hidden=is_empty>{step("armor.lighter", -1)} {step("armor.heavier", 1)}</div>
            <p id="frontier" class="hint">{verdict}</p>
            <p id="dead" hidden=move || found.read().dead.is_empty()>{dead}</p>
            <Fold title=t("armor.every_point") class="small" open>
                <Table title=t("armor.every_point") grid />
            </Fold>
        </section>
    }
}

fn best_within(outfits: &[Outfit], weight: f64) -> Option<usize> {
    outfits.partition_point(|outfit| outfit.weight <= weight + 1e-9).checked_sub(1)
}

/// A hundred or two round weights, evenly spaced, from the lightest outfit to the heaviest.
fn weights(outfits: &[Outfit]) -> Vec<f64> {
    let Some((lightest, heaviest)) = outfits.first().zip(outfits.last()) else { return Vec::new() };
    let step = round_step((heaviest.weight - lightest.weight) / 12.0, false);
    let [first, last] = [lightest, heaviest].map(|it| (it.weight / step - 1e-9).ceil() as u64);
    (first..=last).map(|steps| steps as f64 * step).collect()
}

fn chart(outfits: &[Outfit], place: usize) -> Spec {
    let weights = weights(outfits);
    let damage = |&weight: &f64| outfits[best_within(outfits, weight)?].expected_damage;
    let mut marked = vec![None; weights.len()];
    if let Some(at) = weights.iter().position(|&it| best_within(outfits, it) >= Some(place)) {
        marked[at] = outfits[place].expected_damage;
    }
    let series = |name, mark, values| Series { values, ..Series::new(t(name), mark, 0, &[]) };
    Spec {
        category_title: t("armor.max_weight"),
        categories: weights.iter().map(|&weight| words::number(weight, 3)).collect(),
        series: vec![
            series("armor.least_damage", Mark::Steps, weights.iter().map(damage).collect()),
            series("armor.outfit_below", Mark::Dots, marked),
        ],
        ..Spec::default()
    }
}
