//! Who is in danger, and how hard the encounter is by the book and as played.

use oddsmith_core::Interval;
use oddsmith_dnd5e::encounter::{
    Budgets, Member, Outcome, Rating2014, Report, Variant, rough, uncertain,
};

use super::common::{Risk, difficulty_name, estimate, group_name, phrase, word};
use crate::{monsters::Bestiary, ui::prelude::*};

#[component]
pub fn RiskCards(answer: Answer<Report>) -> impl IntoView {
    let bestiary = expect_context::<Bestiary>();
    let spec = answer.map(move |report| by_member(&report.members.a, bestiary));
    let tile = move |title: String, read: fn(&Report) -> [String; 2]| {
        let texts = answer.map(read);
        view! {
            <div>
                <h3>{title}</h3>
                <p class="grade">{move || texts.read()[0].clone()}</p>
                <p class="hint">{move || texts.read()[1].clone()}</p>
            </div>
        }
    };
    let is_day = answer.map(|report| !report.day.is_empty());
    view! {
        <Card title=word("in_danger")><Chart title=word("each_risk") spec /></Card>
        <Card title=word("how_hard")>
            <div class="ratings" hidden=is_day>{tile(word("official.2024"), official)} {tile(word("official.2014"), official_2014)} {tile(word("played"), played)}</div>
            <Table title=word("chances") grid=answer.map(|report| chances(&report.simulated)) />
            <Table title=word("range") grid=answer.map(|report| range(&report.range)) />
        </Card>
    }
}

fn by_member(party: &[Member], bestiary: Bestiary) -> Spec {
    let present = || party.iter().filter(|member| member.count > 0);
    // A class alone is short enough to stand under its bars on a phone.
    let name = |member: &Member| match member.name["args"]["class"].as_str() {
        Some(class) => t(&format!("duel.class.{class}")),
        None => group_name(member, bestiary),
    };
    let series = |label: String, risk: Risk, of: fn(&Member) -> f64| {
        Series::new(
            label,
            Mark::Bar,
            risk.colour(),
            &present().map(of).map(uncertain).collect::<Vec<_>>(),
        )
    };
    Spec {
        category_title: word("party"),
        categories: present().map(name).collect(),
        series: vec![
            series(word("drops"), Risk::Drop, |member| member.dropped),
            series(word("dies"), Risk::Death, |member| member.dead),
        ],
        chances: true,
        ..Spec::default()
    }
}

fn official(report: &Report) -> [String; 2] {
    let Some(rating) = report.rating else { return ["—".to_owned(), word("unrated")] };
    let Budgets { low, moderate, high, .. } = rating.budgets;
    let budgets = phrase("budgets").with("low", low).with("moderate", moderate).with("high", high);
    [difficulty_name(rating.difficulty), say(&budgets.with("xp", rating.xp))]
}

fn official_2014(report: &Report) -> [String; 2] {
    let Some(rating) = report.rating else { return ["—".to_owned(), String::new()] };
    let Rating2014 { multiplier, adjusted_xp, thresholds, difficulty, .. } = rating.of_2014;
    let line = phrase("thresholds").with("xp", adjusted_xp).with("multiplier", multiplier);
    let line = ["easy", "medium", "hard", "deadly"]
        .into_iter()
        .zip(thresholds)
        .fold(line, |line, (key, xp)| line.with(key, xp));
    [difficulty_name(difficulty), say(&line)]
}

fn range(variants: &[Variant]) -> Grid {
    let row = |variant: &Variant| {
        let class = if variant.given { "strong" } else { "" };
        let code = if variant.spent == 0 { "range.rested" } else { "range.spent" };
        let name = phrase(code)
            .with("tactics", <&str>::from(variant.tactics))
            .with("spent", variant.spent);
        let chances = [variant.win_a, variant.any_dropped_a, variant.any_dead_a];
        // A cell has less room than a sentence.
        let text = |rough: Phrase| {
            words::try_t(&format!("{}.short", rough.code)).unwrap_or_else(|| say(&rough))
        };
        let chances = chances.map(|chance| Cell::figure(Some(chance), text(rough(chance))));
        [Cell::text(say(&name))].into_iter().chain(chances).map(|cell| cell.class(class)).collect()
    };
    let head = vec![
        word("range.head"),
        word("a_win"),
        Risk::Drop.short_label(),
        Risk::Death.short_label(),
    ];
    Grid { head, rows: variants.iter().map(row).collect() }
}

fn played(report: &Report) -> [String; 2] {
    let Some(difficulty) = report.played() else {
        return ["—".to_owned(), word("because.partial")];
    };
    [difficulty_name(difficulty), word(&format!("because.{}", <&str>::from(difficulty)))]
}

fn chances(outcome: &Outcome) -> Grid {
    let row = |(label, chance, interval): (String, f64, Interval)| {
        let interval = Cell::figure(None, say(&interval.phrase())).class("muted");
        vec![Cell::text(label), estimate(chance).class("strong"), interval]
    };
    let interval = outcome.interval;
    let rows = [
        (word("party_wins"), outcome.win_a, interval.a),
        (Risk::Drop.label(), outcome.any_dropped_a, interval.any_dropped_a),
        (Risk::Death.label(), outcome.any_dead_a, interval.any_dead_a),
    ];
    let head = vec![word("outcome"), word("chance"), t("duel.interval")];
    Grid { head, rows: rows.map(row).into() }
}
