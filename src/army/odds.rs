//! Who wins, and what it costs each side.

use oddsmith_army::{Band, Losses, Report, Resources, Rolls, Winner};

use super::{
    battle::{rolls_name, title, totals_by_round},
    common::{SIDES, armies, count, word},
};
use crate::ui::prelude::*;

#[component]
pub fn OutcomeCard(answer: Answer<Report>) -> impl IntoView {
    view! {
        <Card title=answer.map(title)>
            <Chart title=word("units_alive") spec=answer.map(|report| totals_by_round(&report.battle)) />
        </Card>
        <Card title=word("chance_to_win")>
            <Table title=word("by_rolls") grid=answer.map(by_rolls) />
        </Card>
    }
}

#[component]
pub fn LossesCard(answer: Answer<Report>) -> impl IntoView {
    let spread = move |side: usize| {
        let spec = answer.map(move |report| distribution(report, side).unwrap_or_default());
        view! { <Chart title=word(&format!("{}.spread", SIDES[side])) spec /> }
    };
    view! {
        <Card title=word("cost")>
            <Table title=word("losses") grid=answer.map(losses) />
            {[0, 1].map(spread)}
        </Card>
    }
}

fn by_rolls(report: &Report) -> Grid {
    let mut grid = Grid::new(&[
        "army.rolls",
        "army.the_attack",
        "army.rounds",
        "army.attackers.lose",
        "army.defenders.lose",
    ]);
    let mean = Some(&report.battle).filter(|battle| battle.rolls == Rolls::Mean);
    for battle in [Some(&report.worst), mean, Some(&report.best)].into_iter().flatten() {
        let result = match battle.winner {
            Winner::Attacker => Cell::text(word("wins")).class("good"),
            _ => Cell::text(word("fails")).class("bad"),
        };
        let [own, theirs] = battle.dead().map(count);
        grid.rows.push(vec![
            Cell::text(rolls_name(battle)),
            result,
            count(battle.rounds),
            own,
            theirs,
        ]);
    }
    if let Some(simulated) = &report.simulated {
        let wins = Phrase::new("army.wins_share").with("chance", simulated.win.estimate());
        grid.rows.push(vec![
            Cell::text(word("rolls.random")),
            Cell::text(say(&wins)).class("strong"),
            Cell::number(simulated.rounds, 1),
            Cell::number(simulated.attackers.units, 0),
            Cell::number(simulated.defenders.units, 0),
        ]);
    }
    grid
}

fn simulated_losses(report: &Report, side: usize) -> Option<&Losses> {
    report.simulated.as_ref().map(|simulated| [&simulated.attackers, &simulated.defenders][side])
}

/// Both sides' losses: the simulation's mean if there is one, or else the battle's.
fn losses(report: &Report) -> Grid {
    let figures = |lost: &Resources, price: f64| {
        let amounts = lost.amounts().map(|(_, amount)| amount);
        [&amounts[..], &[price]].concat()
    };
    let column = |side: usize| match simulated_losses(report, side) {
        Some(losses) => (losses.units, figures(&losses.resources, losses.price)),
        None => {
            let mut total = figures(&Resources::default(), 0.0);
            for army in armies(&report.battle, side) {
                let own = figures(&army.losses, army.losses_price);
                total.iter_mut().zip(own).for_each(|(total, own)| *total += own);
            }
            (report.battle.dead()[side] as f64, total)
        }
    };
    let [own, theirs] = [0, 1].map(column);
    let row = |key: &str, values: [f64; 2], class| {
        let [own, theirs] = values.map(|value| Cell::number(value, 0).class(class));
        vec![Cell::text(word(key)), own, theirs]
    };
    let corner = if report.simulated.is_some() { "army.on_average" } else { "army.in_this_battle" };
    let mut grid = Grid::new(&[corner, "army.attackers", "army.defenders"]);
    grid.rows.push(row("units_row", [own.0, theirs.0], "strong"));
    if let [Some(own), Some(theirs)] = [0, 1].map(|side| simulated_losses(report, side)) {
        let [own, theirs] = [own, theirs].map(|it| Cell::figure(None, range(it.low, it.high)));
        grid.rows.push(vec![Cell::text(word("nine_in_ten")), own, theirs]);
    }
    let resources = Resources::default().amounts();
    for (index, (key, _)) in resources.iter().enumerate() {
        grid.rows.push(row(key, [own.1[index], theirs.1[index]], ""));
    }
    grid.rows.push(row("price", [own.1[resources.len()], theirs.1[resources.len()]], "strong"));
    grid
}

fn distribution(report: &Report, side: usize) -> Option<Spec> {
    // A side that always loses the same has no distribution worth drawing.
    let bands = Some(&simulated_losses(report, side)?.distribution).filter(|all| all.len() > 1)?;
    let chances: Vec<f64> = bands.iter().map(|band| band.chance).collect();
    Some(Spec {
        category_title: word("units_lost"),
        categories: bands.iter().map(|&Band { from, to, .. }| range(from, to)).collect(),
        series: vec![Series::new(word("share_of_battles"), Mark::Bar, side, &chances)],
        chances: true,
        ..Spec::default()
    })
}

fn range(from: u64, to: u64) -> String {
    let [first, last] = [from, to].map(|end| words::number(end as f64, 0));
    if from == to { first } else { format!("{first}–{last}") }
}
