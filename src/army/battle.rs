//! One battle in full: each stack's fate, and the log of its rounds.

use oddsmith_army::{Battle, Report, StackOutcome, Strike};

use super::common::{SIDES, armies, army_name, count, defence_text, id, numbered, word};
use crate::ui::prelude::*;

#[component]
pub fn StacksCard(answer: Answer<Report>) -> impl IntoView {
    let title = answer.map(title);
    let side = move |side: usize| {
        let title = |key| word(&format!("{}.{key}", SIDES[side]));
        view! {
            <Table title=title("stacks") grid=answer.map(move |report| fates(&report.battle, side)) />
            <Chart title=title("by_round") spec=answer.map(move |report| by_round(&report.battle, side)) />
        }
    };
    view! { <Card title>{[0, 1].map(side)}</Card> }
}

#[component]
pub fn LogCard(answer: Answer<Report>) -> impl IntoView {
    view! {
        <Card title=word("damage")>
            <Table title=word("log") grid=answer.map(|report| log(&report.battle)) />
            <p class="hint">{word("log_hint")}</p>
        </Card>
    }
}

/// "The battle at mean rolls".
pub fn title(report: &Report) -> String {
    say(&Phrase::new("army.battle").with("rolls", rolls_name(&report.battle).to_lowercase()))
}

pub fn rolls_name(battle: &Battle) -> String {
    word(&format!("rolls.{}", id(battle.rolls)))
}

/// A side's stacks, each with its name. An ally's have the ally's before their own.
fn named_stacks(battle: &Battle, side: usize) -> Vec<(String, &StackOutcome)> {
    let mut named = Vec::new();
    for (index, army) in armies(battle, side).iter().enumerate() {
        let owner = if index == 0 { String::new() } else { army_name(side, index) + ": " };
        let sent = army.stacks.iter().filter(|stack| stack.count > 0);
        named.extend(sent.map(|stack| (owner.clone() + &say(&stack.label()), stack)));
    }
    named
}

fn fates(battle: &Battle, side: usize) -> Grid {
    let row = |(name, stack): (String, &StackOutcome)| {
        let [low, high] = [stack.attack_min, stack.attack_max].map(|end| words::number(end, 1));
        let defence = defence_text(stack.defence, stack.defence_cut.then_some(stack.defence_uncut));
        vec![
            Cell::text(name),
            count(stack.count),
            count(stack.count - stack.survivors),
            count(stack.survivors).class("strong"),
            Cell::figure(None, if low == high { low } else { format!("{low}–{high}") }),
            Cell::figure(Some(stack.health), words::number(stack.health, 1)),
            Cell::figure(Some(stack.defence), defence).class(if stack.defence_cut {
                "caution"
            } else {
                ""
            }),
        ]
    };
    let head = ["stack_column", "sent", "lost", "left", "attack", "health", "defence"];
    Grid {
        head: head.map(word).into(),
        rows: named_stacks(battle, side).into_iter().map(row).collect(),
    }
}

fn by_round(battle: &Battle, side: usize) -> Spec {
    let line = |(colour, (name, stack)): (usize, (String, &StackOutcome))| {
        // Past the last colour, lines are told apart by their dashes.
        let mark = if colour < oddsmith_web::chart::COLOURS { Mark::Line } else { Mark::Dashed };
        Series::new(name, mark, colour, &history(stack))
    };
    let series: Vec<_> = named_stacks(battle, side).into_iter().enumerate().map(line).collect();
    if series.is_empty() {
        return Spec::default();
    }
    over_rounds(battle, series)
}

/// How many units each side has, from the start to the healing.
pub fn totals_by_round(battle: &Battle) -> Spec {
    let line = |side: usize| {
        let mut totals = vec![0.0; battle.log.len() + 2];
        for stack in armies(battle, side).iter().flat_map(|army| &army.stacks) {
            totals.iter_mut().zip(history(stack)).for_each(|(total, alive)| *total += alive);
        }
        Series::new(word(SIDES[side]), Mark::Line, side, &totals)
    };
    over_rounds(battle, [0, 1].map(line).into())
}

/// How many of a stack are alive at the start, after each entry of the log, and after the healing.
fn history(stack: &StackOutcome) -> Vec<f64> {
    let counts = [&[stack.count][..], &stack.by_round, &[stack.survivors]].concat();
    counts.into_iter().map(f64::from).collect()
}

fn over_rounds(battle: &Battle, series: Vec<Series>) -> Spec {
    let mut categories = vec![word("start"), word("walls")];
    categories.extend((1..=battle.rounds).map(|round| round.to_string()));
    categories.push(word("healed"));
    Spec { category_title: word("round"), categories, series, ..Spec::default() }
}

fn log(battle: &Battle) -> Grid {
    let head = ["round", "strikes", "killed", "attack", "towers", "absorbed", "pursuit"];
    let mut grid = Grid { head: head.map(word).into(), rows: Vec::new() };
    let mut push = |when: String, who: Cell, damage: [f64; 4], units: Cell| {
        let damage = damage.map(|damage| match damage {
            0.0 => Cell::figure(None, String::new()),
            _ => Cell::number(damage, 0),
        });
        grid.rows.push([Cell::text(when), who, units].into_iter().chain(damage).collect());
    };
    for (number, round) in battle.log.iter().enumerate() {
        if number == 0 {
            let killed = count(round.defenders.killed).class("strong");
            push(word("walls"), Cell::text(word("fortifications")), [0.0; 4], killed);
            continue;
        }
        for (side, strike) in [round.attackers, round.defenders].into_iter().enumerate() {
            let Strike { attack, towers, absorbed, pursuit, killed, .. } = strike;
            let (who, killed) = (Cell::text(word(SIDES[side])), count(killed).class("strong"));
            push(number.to_string(), who, [attack, towers, absorbed, pursuit], killed);
        }
        for note in retreats(battle, number as u32) {
            push(number.to_string(), Cell::text(note).class("muted"), [0.0; 4], Cell::text(""));
        }
    }
    for (side, key) in SIDES.iter().enumerate() {
        let stacks = armies(battle, side).iter().flat_map(|army| &army.stacks);
        let revived: f64 = stacks.map(|stack| f64::from(stack.revived)).sum();
        if revived > 0.0 {
            let who = Cell::text(word(&format!("{key}.revived")));
            push(word("healed"), who, [0.0; 4], Cell::change(-revived, 0, "").class("good"));
        }
    }
    grid
}

fn retreats(battle: &Battle, round: u32) -> Vec<String> {
    let mut notes = Vec::new();
    for (side, key) in SIDES.iter().enumerate() {
        for (index, army) in armies(battle, side).iter().enumerate() {
            if army.retreated == Some(round) {
                let who = if index == 0 { "first" } else { "ally" };
                notes.push(numbered(&format!("{key}.{who}.retreats"), index));
            }
        }
    }
    notes
}
