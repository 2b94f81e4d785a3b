//! What the blow does to each limb, and how it gets through one limb's layers.

use oddsmith_engine::armor::{DamageType, Limb, PerType, Report};

use super::{called, damage_cell, damage_text, diagram::Diagram, limb_name, type_name};
use crate::ui::prelude::*;

#[component]
pub fn Working(answer: Answer<Report>) -> impl IntoView {
    let chosen = RwSignal::new(Limb::Chest);
    let table = dynamic(move || {
        let limb = chosen.get();
        let title = say(&Phrase::new("armor.layers").with("limb", limb_name(limb)));
        view! { <Table title grid=answer.map(move |report| layers(report, limb)) /> }
    });
    view! {
        <Card title=t("armor.where")>
            <div class="strike">
                <Diagram answer chosen />
                <div class="stack">
                    {table}
                    <p class="outcome">{answer.map(move |report| outcome(report, chosen.get()))}</p>
                    <p class="hint">{t("armor.formula")}</p>
                </div>
            </div>
            <Table title=t("armor.limbs") grid=answer.map(limbs) />
        </Card>
    }
}

/// The formula from top to bottom, with a column for each type of damage in the blow.
fn layers(report: &Report, limb: Limb) -> Grid {
    let dealt = report.blow.iter().filter(|(_, amount)| **amount > 0.0);
    let types: Vec<DamageType> = dealt.map(|(kind, _)| kind).collect();
    let row = |label: String, cell: &dyn Fn(DamageType) -> Cell| {
        [Cell::text(label)].into_iter().chain(types.iter().map(|&kind| cell(kind))).collect()
    };
    let plain = |key, figures: &PerType<f64>| row(t(key), &|kind| exact(figures[kind]));
    let figures = &report.limbs[limb];
    let mut grid = Grid::new(&["armor.step"]);
    grid.head.extend(types.iter().map(|&kind| type_name(kind)));
    grid.rows.push(row(t("armor.bare_limb"), &|_| exact(1.0)));
    for layer in &figures.layers {
        let resistances: Vec<String> =
            types.iter().map(|&kind| words::number(layer.resistance[kind], 4)).collect();
        let label = Phrase::new("armor.layer")
            .with("piece", called(&layer.piece))
            .with("resistances", resistances.join(" / "))
            .with("coverage", layer.coverage);
        grid.rows.push(row(say(&label), &|kind| match layer.adds[kind] {
            adds if adds < 0.0 => {
                Cell::figure(Some(adds), format!("−{}", words::number(-adds, 4))).class("bad")
            }
            adds => Cell::figure(Some(adds), format!("+{}", words::number(adds, 4))),
        }));
    }
    grid.rows.extend([
        row(t("armor.protection"), &|kind| exact(figures.protection[kind]).class("strong")),
        plain("armor.vulnerability", &figures.vulnerability),
        plain("armor.divisor", &figures.divisor),
        plain("armor.amount", &report.blow),
        row(t("armor.damage"), &|kind| match figures.damage[kind] {
            Some(damage) => Cell::number(damage, 2).class("strong"),
            None => damage_cell(None, 2),
        }),
    ]);
    grid
}

fn exact(figure: f64) -> Cell {
    // A crumb below 0 would be written as −0.
    let shown = if figure.abs() < 5e-5 { 0.0 } else { figure };
    Cell::figure(Some(figure), words::number(shown, 4))
}

fn outcome(report: &Report, limb: Limb) -> String {
    let figures = &report.limbs[limb];
    let code = match (figures.lethal, figures.hits_to_disable) {
        (true, _) => "armor.outcome.lethal",
        (_, Some(_)) => "armor.outcome.hits",
        (_, None) => "armor.outcome.harmless",
    };
    say(&Phrase::new(code).with("damage", figures.total).with("hits", figures.hits_to_disable))
}

fn limbs(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.limb", "armor.hit_chance", "armor.damage", "armor.hits"]);
    for (limb, figures) in report.limbs.iter() {
        let damage = damage_cell(figures.total, 2);
        grid.rows.push(vec![
            Cell::text(limb_name(limb)),
            Cell::chance(figures.hit_chance),
            if figures.fragile { damage.class("caution") } else { damage },
            Cell::number(figures.hits_to_disable.map(|hits| hits as f64), 0),
        ]);
    }
    let average = Cell::figure(report.expected_damage, damage_text(report.expected_damage, 2));
    let blank = || Cell::text("");
    grid.rows.push(vec![
        Cell::text(t("armor.average")).class("strong"),
        blank(),
        average.class("strong"),
        blank(),
    ]);
    grid
}
