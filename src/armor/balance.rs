//! Tables for balancing a game: two outfits, every weapon, and the pieces that nobody would wear.

use oddsmith_engine::armor::{Limb, Report};

use super::{called, damage_cell, limb_name};
use crate::ui::prelude::*;

#[component]
pub fn Comparison(answer: Answer<Report>) -> impl IntoView {
    let is_wanted = answer.map(|report| report.compared.is_some());
    view! {
        <div hidden=move || !is_wanted.get()>
            <Card title=t("armor.comparison")>
                <Table title=t("armor.side_by_side") grid=answer.map(side_by_side) />
            </Card>
        </div>
    }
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
        <Card title=t("armor.balance")>
            <Table title=t("armor.weapon_damage") grid=answer.map(weapon_damage) />
            <Table title=t("armor.weapon_hits") grid=answer.map(weapon_hits) />
            <Table title=t("armor.outclassed") grid=answer.map(outclassed) />
            <p class="hint">{verdict}</p>
        </Card>
    }
}

fn side_by_side(report: &Report) -> Grid {
    let mut grid = Grid::new(&["armor.figure", "armor.worn", "armor.second", "armor.difference"]);
    let Some(second) = &report.compared else { return grid };
    // `gain` is 1 where more is better, and −1 where less is.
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
    for (limb, figures) in report.limbs.iter() {
        row(Cell::text(limb_name(limb)), figures.total, second.totals[limb], 2, -1.0);
    }
    row(label("armor.weight"), Some(report.weight), Some(second.weight), 2, -1.0);
    row(
        label("armor.inventory"),
        Some(report.inventory.into()),
        Some(second.inventory.into()),
        0,
        1.0,
    );
    grid
}

fn by_limb(keys: &[&str]) -> Grid {
    let mut grid = Grid::new(keys);
    grid.head.extend(Limb::ALL.iter().map(|&limb| limb_name(limb)));
    grid
}

fn weapon_damage(report: &Report) -> Grid {
    let mut grid = by_limb(&["armor.weapon", "armor.average"]);
    for matchup in &report.weapons {
        let mut row = vec![
            Cell::text(called(&matchup.weapon)),
            damage_cell(matchup.expected_damage, 1).class("strong"),
        ];
        row.extend(matchup.totals.iter().map(|(_, &total)| damage_cell(total, 1)));
        grid.rows.push(row);
    }
    grid
}

fn weapon_hits(report: &Report) -> Grid {
    let mut grid = by_limb(&["armor.weapon"]);
    for matchup in &report.weapons {
        let cell = |hits: Option<u64>| {
            Cell::number(hits.map(|hits| hits as f64), 0).class(if hits == Some(1) {
                "bad"
            } else {
                ""
            })
        };
        let mut row = vec![Cell::text(called(&matchup.weapon))];
        row.extend(matchup.hits_to_disable.iter().map(|(_, &hits)| cell(hits)));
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
