//! What each side deals: in a turn, with each attack and with each action.

use oddsmith_engine::duel::{AttackFigures, Figures, Report};

use super::{fighters, names};
use crate::ui::prelude::*;

type Mean = fn(&Figures) -> f64;

/// The means of a turn's damage, by their keys in the report.
pub const MEANS: [(&str, Mean); 3] = [
    ("damage_per_turn", |fighter| fighter.damage_per_turn),
    ("damage_three_rounds", |fighter| fighter.damage_three_rounds),
    ("damage_sustained", |fighter| fighter.damage_sustained),
];

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let answer: Answer<Report> = expect_context();
    view! {
        <section class="card">
            <Table title=t("duel.each_turn") grid=answer.map(turns) />
            <Table title=t("duel.each_attack") grid=answer.map(attacks) />
            <Table title=t("duel.actions") grid=answer.map(actions) />
            <p class="hint">{t("duel.working_hint")}</p>
        </section>
    }
    .into_any()
}

fn turns(report: &Report) -> Grid {
    let row = |key: &str, cell: &dyn Fn(&Figures) -> Cell| {
        let [a, b] = fighters(report).map(cell);
        vec![Cell::text(t(&format!("duel.{key}"))), a, b]
    };
    let mut grid = Grid::new(&["duel.figure"]);
    grid.head.extend(names(report));
    grid.rows = MEANS.map(|(key, mean)| row(key, &|fighter| Cell::number(mean(fighter), 2))).into();
    if fighters(report).iter().any(|fighter| fighter.power_attack_up_to.is_some()) {
        let limit = |fighter: &Figures| Cell::number(fighter.power_attack_up_to.map(f64::from), 0);
        grid.rows.push(row("power_attack_up_to", &limit));
    }
    grid
}

/// A column for each attack, so that the two fighters read side by side.
fn attacks(report: &Report) -> Grid {
    type Figure = fn(&AttackFigures) -> Cell;
    const ROWS: [(&str, Figure); 9] = [
        ("duel.count", |attack| Cell::number(f64::from(attack.count), 0)),
        ("duel.needs", |attack| {
            Cell::figure(Some(attack.needs.into()), format!("{}+", attack.needs))
        }),
        ("duel.hit", |attack| Cell::chance(attack.hit)),
        ("duel.crit", |attack| Cell::chance(attack.crit)),
        ("duel.miss", |attack| Cell::chance(attack.miss)),
        ("duel.dice_mean", |attack| Cell::number(attack.dice_mean, 2)),
        ("duel.damage_on_hit", |attack| Cell::number(attack.damage_on_hit, 2)),
        ("duel.damage_on_crit", |attack| Cell::number(attack.damage_on_crit, 2)),
        ("duel.damage_per_attack", |attack| {
            Cell::number(attack.damage_per_attack, 2).class("strong")
        }),
    ];
    let mut grid = Grid::new(&["duel.figure"]);
    grid.rows = ROWS.iter().map(|(key, _)| vec![Cell::text(t(key))]).collect();
    for (fighter, name) in fighters(report).into_iter().zip(names(report)) {
        let all = fighter.attacks.iter().chain(&fighter.legendary_attacks);
        for (index, attack) in all.clone().enumerate() {
            let own = attack.name.clone().unwrap_or_else(|| (index + 1).to_string());
            grid.head.push(match (index < fighter.attacks.len(), all.clone().count()) {
                (true, 1) => name.clone(),
                (true, _) => format!("{name}: {own}"),
                (false, _) => format!("{name}: {}", t("duel.legendary_attack")),
            });
            grid.rows.iter_mut().zip(ROWS).for_each(|(row, (_, figure))| row.push(figure(attack)));
        }
    }
    if grid.head.len() == 1 { Grid::default() } else { grid }
}

fn actions(report: &Report) -> Grid {
    let mut grid = Grid::new(&["duel.action", "duel.save_fails", "duel.damage_per_use"]);
    for (fighter, name) in fighters(report).into_iter().zip(names(report)) {
        for action in &fighter.actions {
            let own = action.name.clone().unwrap_or_else(|| t("duel.action"));
            let label = Cell::text(format!("{name}: {own}"));
            grid.rows.push(vec![
                label,
                Cell::chance(action.fail),
                Cell::number(action.damage_per_use, 2),
            ]);
        }
    }
    grid
}
