//! What the blow does to each limb, and how it gets through one limb's layers.

use oddsmith_armor::{ByName, Formula, LimbFigures, Report};

use super::{
    common::{called, damage_cell, limb_name, type_name},
    diagram::Diagram,
};
use crate::ui::prelude::*;

/// Until the user has a `chosen_limb`, the working is that of the one that is hit most.
#[component]
pub fn Working(answer: Answer<Report>, chosen_limb: RwSignal<Option<String>>) -> impl IntoView {
    let chosen = answer.map(move |report| {
        let chance = |limb: &&String| report.limbs[*limb].hit_chance;
        let most_hit =
            report.body.limbs.iter().rev().max_by(|a, b| chance(a).total_cmp(&chance(b)));
        let chosen = chosen_limb.get().filter(|limb| report.limbs.contains_key(limb));
        chosen.or(most_hit.cloned()).unwrap_or_default()
    });
    let chosen = Memo::new(move |_| chosen.get());
    let grid = answer.map(move |report| {
        report.limbs.get(&chosen.get()).map(|limb| layers(report, limb)).unwrap_or_default()
    });
    let table = dynamic(move || {
        let title = say(&Phrase::new("armor.layers").with("limb", limb_name(&chosen.read())));
        view! { <Table title grid /> }
    });
    let outcome =
        answer.map(move |report| report.limbs.get(&chosen.get()).map(outcome).unwrap_or_default());
    let formula = answer.map(|report| t(&format!("armor.working.{}", report.formula.key())));
    let numbers = view! { <Table title=t("armor.limbs") grid=answer.map(limbs) /> };
    view! {
        <section class="card">
            <div class="strike">
                <Diagram answer chosen choice=chosen_limb />
                <div class="stack layers">
                    {table}
                    <p class="outcome">{outcome}</p>
                    <p class="hint">{formula}</p>
                </div>
            </div>
            <Fold title=t("ui.numbers") class="small">{numbers}</Fold>
        </section>
    }
}

/// The formula from top to bottom, with a column for each type of damage in the blow.
fn layers(report: &Report, limb: &LimbFigures) -> Grid {
    let types: Vec<&String> =
        report.body.types.iter().filter(|it| report.blow[*it] > 0.0).collect();
    let row = |label: String, cell: &dyn Fn(&str) -> Cell| {
        [Cell::text(label)].into_iter().chain(types.iter().map(|kind| cell(kind))).collect()
    };
    let plain = |key, figures: &ByName<f64>| row(t(key), &|kind| exact(figures[kind], "", ""));
    let is_divisor = report.formula == Formula::Divisor;
    let (plus, unit) = if report.formula == Formula::Percent { ("", "%") } else { ("+", "") };

    let mut grid = Grid::new(&["armor.step"]);
    grid.head.extend(types.iter().map(|kind| type_name(kind)));
    let bare = || row(t("armor.bare_limb"), &|_| exact(report.formula.neutral(), "", ""));
    grid.rows.extend(is_divisor.then(bare));
    for layer in &limb.layers {
        let resistances: Vec<String> =
            types.iter().map(|&kind| words::number(layer.resistance[kind], 4)).collect();
        // Beside more columns than this, the list would crowd them out.
        let code = if types.len() > 3 { "armor.layer_in_brief" } else { "armor.layer" };
        let label = Phrase::new(code)
            .with("piece", called(&layer.piece))
            .with("resistances", resistances.join(" / "))
            .with("coverage", layer.coverage);
        grid.rows.push(row(say(&label), &|kind| match layer.adds[kind] {
            adds if adds < 0.0 => exact(adds, plus, unit).class("bad"),
            adds => exact(adds, plus, unit),
        }));
    }
    let protection = |kind: &str| exact(limb.protection[kind], "", unit).class("strong");
    grid.rows.push(row(t("armor.protection"), &protection));
    grid.rows.push(plain("armor.vulnerability", &limb.vulnerability));
    grid.rows.extend(is_divisor.then(|| plain("armor.divisor", &limb.divisor)));
    grid.rows.push(plain("armor.amount", &report.blow));
    grid.rows.push(row(t("armor.damage"), &|kind| match limb.damage[kind] {
        Some(damage) => Cell::number(damage, 2).class("strong"),
        None => damage_cell(None, 2),
    }));
    grid
}

fn exact(figure: f64, plus: &str, unit: &str) -> Cell {
    let decimals = if unit.is_empty() { 4 } else { 2 };
    let size = words::number(figure.abs(), decimals);
    // A crumb below 0 would be written as −0.
    let sign = if figure < 0.0 && size != "0" { "−" } else { plus };
    Cell::figure(Some(figure), format!("{sign}{size}{unit}"))
}

fn outcome(limb: &LimbFigures) -> String {
    let code = match (limb.lethal, limb.hits_to_disable) {
        (true, _) => "armor.outcome.lethal",
        (_, Some(_)) => "armor.outcome.hits",
        (_, None) => "armor.outcome.harmless",
    };
    say(&Phrase::new(code).with("damage", limb.total).with("hits", limb.hits_to_disable))
}

fn limbs(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.limb", "armor.hit_chance", "armor.damage", "armor.hits"]);
    for limb in &report.body.limbs {
        let figures = &report.limbs[limb];
        let damage = damage_cell(figures.total, 2);
        grid.rows.push(vec![
            Cell::text(limb_name(limb)),
            Cell::chance(figures.hit_chance),
            if figures.fragile { damage.class("caution") } else { damage },
            Cell::number(figures.hits_to_disable.map(|hits| hits as f64), 0),
        ]);
    }
    let blank = || Cell::text("");
    grid.rows.push(vec![
        Cell::text(t("armor.average")).class("strong"),
        blank(),
        damage_cell(report.expected_damage, 2).class("strong"),
        blank(),
    ]);
    grid
}
