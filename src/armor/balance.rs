//! Tables for balancing a game: two outfits, every weapon, and the pieces that nobody would wear.

use oddsmith_armor::Report;

use super::common::{called, damage_cell, limb_name};
use crate::ui::prelude::*;

#[component]
pub fn Comparison(answer: Answer<Report>) -> impl IntoView {
    view! { <section class="card"><Table title=t("armor.side_by_side") grid=answer.map(side_by_side) /></section> }
}

#[component]
pub fn Balance(answer: Answer<Report>) -> impl IntoView {
    let verdict = answer.map(|report| {
        t(if report.outclassed.is_empty() {
            "armor.none_outclassed"
        } else {
            "armor.outclassed_hint"
        })
    });
    view! {
        <section class="card">
            <Table title=t("armor.weapon_damage") grid=answer.map(weapon_damage) />
            <Table title=t("armor.weapon_hits") grid=answer.map(weapon_hits) />
            <Table title=t("armor.outclassed") grid=answer.map(outclassed) />
            <p class="hint">{verdict}</p>
        </section>
    }
}

fn side_by_side(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.figure", "armor.worn", "armor.second", "armor.difference"]);
    let Some(second) = &report.compared else { return grid };
    // `gain` is 1 where more is better, and −1 where less is, and 0 where only the designer knows.
    let mut row = |label: Cell, worn: Option<f64>, second: Option<f64>, decimals, gain: f64| {
        let change = second.zip(worn).map(|(second, worn)| second - worn);
        let class = match change.map(|change| change * gain) {
            Some(0.005..) => "good",
            Some(..=-0.005) => "bad",
            _ => "muted",
        };
        let change = Cell::change(change, decimals, "").class(class);
        grid.rows.push(vec![
            label,
            damage_cell(worn, decimals),
            damage_cell(second, decimals),
            change,
        ]);
    };
    let label = |key| Cell::text(t(key));
    row(
        label("armor.average_damage").class("strong"),
        report.expected_damage,
        second.expected_damage,
        2,
        -1.0,
    );
    for limb in &report.body.limbs {
        row(Cell::text(limb_name(limb)), report.limbs[limb].total, second.totals[limb], 2, -1.0);
    }
    row(label("armor.weight"), Some(report.weight), Some(second.weight), 2, -1.0);
    row(
        label("armor.inventory"),
        Some(report.inventory.into()),
        Some(second.inventory.into()),
        0,
        1.0,
    );
    for (figure, &worn) in &report.figures {
        row(Cell::text(called(figure)), Some(worn), Some(second.figures[figure]), 2, 0.0);
    }
    grid
}

fn by_limb(report: &Report, keys: &[&str]) -> Grid {
    let mut grid = Grid::new(keys);
    grid.head.extend(report.body.limbs.iter().map(|limb| limb_name(limb)));
    grid
}

fn weapon_damage(report: &Report) -> Grid {
    let mut grid = by_limb(report, &["armor.weapon", "armor.average"]);
    for matchup in &report.weapons {
        let mut row = vec![
            Cell::text(called(&matchup.weapon)),
            damage_cell(matchup.expected_damage, 1).class("strong"),
        ];
        row.extend(report.body.limbs.iter().map(|limb| damage_cell(matchup.totals[limb], 1)));
        grid.rows.push(row);
    }
    grid
}

fn weapon_hits(report: &Report) -> Grid {
    let mut grid = by_limb(report, &["armor.weapon"]);
    for matchup in &report.weapons {
        let cell = |hits: Option<u64>| {
            Cell::number(hits.map(|hits| hits as f64), 0).class(if hits == Some(1) {
                "bad"
            } else {
                ""
            })
        };
        let mut row = vec![Cell::text(called(&matchup.weapon))];
        row.extend(report.body.limbs.iter().map(|limb| cell(matchup.hits_to_disable[limb])));
        grid.rows.push(row);
    }
    grid
}

fn outclassed(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.piece", "armor.outclassed_by"]);
    let rows = report.outclassed.iter().map(|entry| [&entry.piece, &entry.by]);
    grid.rows.extend(rows.map(|names| names.map(|name| Cell::text(called(name))).to_vec()));
    grid
}
