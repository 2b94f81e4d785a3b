//! How each creature fares, how long the fight takes, and how a day wears the party down.

use oddsmith_dnd5e::encounter::{Member, Outcome, Report, Stage};

use super::common::{Risk, Roster, difficulty_name, estimate, group_name, phrase, word};
use crate::{monsters::Bestiary, ui::prelude::*};

#[component]
pub fn DetailsCards(answer: Answer<Report>) -> impl IntoView {
    let bestiary = expect_context::<Bestiary>();
    let grid = move |make: fn(&Report, Bestiary) -> Grid| answer.map(move |it| make(it, bestiary));
    view! {
        <Card title=word("each_creature")>
            <Table title=word("party") grid=grid(party) />
            <Table title=word("left") grid=grid(left) />
            <Table title=word("foes") grid=grid(foes) />
        </Card>
        <Card title=word("length")>
            <Chart title=word("ends_in") spec=answer.map(|report| rounds(&report.simulated)) />
        </Card>
    }
}

#[component]
pub fn DayCard(answer: Answer<Report>) -> impl IntoView {
    view! {
        <Card title=word("day")>
            <Chart title=word("wear") spec=answer.map(|report| wear(&report.day)) />
            <Table title=word("each_encounter") grid=answer.map(|report| stages(&report.day)) />
            <p class="hint">{word("day_hint")}</p>
        </Card>
    }
}

/// A row for each of the `members` that takes part: its name, and then its `cells`.
fn by_member<'a, const N: usize>(
    members: impl IntoIterator<Item = &'a Member>,
    bestiary: Bestiary,
    head: [String; N],
    cells: fn(&Member) -> [Cell; N],
) -> Grid {
    let row = |member| [Cell::text(group_name(member, bestiary))].into_iter().chain(cells(member));
    let present = members.into_iter().filter(|member| member.count > 0);
    Grid {
        head: [word("who")].into_iter().chain(head).collect(),
        rows: present.map(|member| row(member).collect()).collect(),
    }
}

fn party(report: &Report, bestiary: Bestiary) -> Grid {
    let head = [word("drops"), word("dies"), word("deals"), word("takes")];
    by_member(&report.members.a, bestiary, head, |member| {
        let [dealt, taken] = damage(member);
        [estimate(member.dropped), estimate(member.dead).class("strong"), dealt, taken]
    })
}

fn foes(report: &Report, bestiary: Bestiary) -> Grid {
    let encounters = 0..report.day.len().max(1);
    let members = encounters.flat_map(|encounter| Roster::Foes(encounter).members(report));
    by_member(members, bestiary, [word("drops"), word("deals"), word("takes")], |member| {
        let [dealt, taken] = damage(member);
        [estimate(member.dropped), dealt, taken]
    })
}

fn damage(member: &Member) -> [Cell; 2] {
    [member.damage_dealt, member.damage_taken].map(|damage| Cell::number(damage, 1))
}

fn left(report: &Report, bestiary: Bestiary) -> Grid {
    fn share(left: f64, of: f64, decimals: u8) -> Cell {
        if of == 0.0 {
            return Cell::number(None, 0);
        }
        let text = phrase("out_of").with("left", words::fixed(left, decimals)).with("all", of);
        Cell::figure(Some(left), say(&text))
    }
    by_member(&report.members.a, bestiary, [t("duel.hp"), word("slots"), word("uses")], |member| {
        [
            share(member.hp_left, member.hp.into(), 0),
            share(member.slots_left, member.slots.into(), 1),
            share(member.uses_left, member.uses.into(), 1),
        ]
    })
}

fn rounds(outcome: &Outcome) -> Spec {
    /// A smaller chance would not show.
    const VISIBLE: f64 = 5e-4;
    let count = outcome.rounds_pmf.iter().rposition(|&it| it > VISIBLE).map_or(0, |last| last + 1);
    let wins = &outcome.rounds_by_winner;
    Spec {
        category_title: t("duel.round"),
        categories: (1..=count).map(|round| round.to_string()).collect(),
        series: vec![
            Series::new(word("party_wins"), Mark::Stacked, 0, &wins.a[..count]),
            Series::new(Risk::Defeat.label(), Mark::Stacked, 1, &wins.b[..count]),
        ],
        chances: true,
        ..Spec::default()
    }
}

fn wear(day: &[Stage]) -> Spec {
    let reached = || day.iter().filter(|stage| stage.reached > 0.0);
    let series = |label, colour, of: fn(&Stage) -> f64| {
        Series::new(label, Mark::Bar, colour, &reached().map(of).collect::<Vec<_>>())
    };
    Spec {
        category_title: t("nav.encounter"),
        categories: (1..=reached().count()).map(|number| number.to_string()).collect(),
        series: vec![
            series(word("hp_left"), 0, |stage| stage.hp_left_a),
            series(Risk::Drop.short_label(), Risk::Drop.colour(), |stage| stage.any_dropped_a),
            series(word("dead_by_then"), Risk::Death.colour(), |stage| stage.any_dead_a),
        ],
        chances: true,
        ..Spec::default()
    }
}

fn stages(day: &[Stage]) -> Grid {
    let row = |(index, stage): (usize, &Stage)| {
        let rating = stage.rating.map(|it| {
            format!(
                "{} / {}",
                difficulty_name(it.difficulty),
                difficulty_name(it.of_2014.difficulty)
            )
        });
        vec![
            Cell::text((index + 1).to_string()),
            Cell::text(rating.unwrap_or_else(|| "—".to_owned())),
            if index == 0 { Cell::chance(stage.reached) } else { estimate(stage.reached) },
            if stage.reached > 0.0 { estimate(stage.win_a) } else { Cell::chance(None) },
        ]
    };
    Grid {
        head: vec![t("nav.encounter"), word("official.both"), word("reached"), word("party_wins")],
        rows: day.iter().enumerate().map(row).collect(),
    }
}
