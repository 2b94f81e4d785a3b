//! Three fights, roll by roll. They are only played while their tab is open.

use oddsmith_dnd5e::encounter::{Event, Replay, Replays, Report, Scenario, Side};

use super::common::{encounter_name, phrase, word};
use crate::{monsters::Bestiary, ui::prelude::*};

type Pick = fn(&Replays) -> &Replay;

const KINDS: [(&str, Pick); 3] =
    [("typical", |all| &all.typical), ("good", |all| &all.good), ("bad", |all| &all.bad)];

#[component]
pub fn ReplaysCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, bestiary, chosen) = (draft(), expect_context::<Bestiary>(), RwSignal::new(0));
    // The last ones stay until the next are here, so that the page does not jump.
    let replays = Memo::new(move |last: Option<&Option<Replays>>| {
        answer.get().and_then(|report| report.replays.clone()).or_else(|| last.cloned()?)
    });
    let replay = Memo::new(move |_| Some(KINDS[chosen.get()].1(replays.read().as_ref()?).clone()));
    // A fight is read a round at a time. The page after the last round is the whole of it.
    let rounds = Memo::new(move |_| replay.read().as_ref().map(rounds).unwrap_or_default());
    let page = RwSignal::new(0);
    let pages = Signal::derive(move || {
        let rounds = rounds.read();
        let is_day = rounds.iter().any(|&(encounter, _)| encounter > 1);
        let names = rounds.iter().map(|&round| round_name(round, is_day));
        (names.chain([word("whole_fight")]).collect(), page.get().min(rounds.len()))
    });
    let is_last = Signal::derive(move || page.get() + 1 >= rounds.read().len());
    let grid = Signal::derive(move || {
        let (replay, wanted) = (replay.read(), rounds.read().get(page.get()).copied());
        let events = replay.iter().flat_map(|replay| &replay.events);
        log(events.filter(|event| wanted.is_none_or(|wanted| wanted == round_of(event))), bestiary)
    });
    let kind = move |index: usize| {
        let label = word(&format!("replay.{}", KINDS[index].0));
        let pressed = Signal::derive(move || chosen.get() == index);
        let choose = move || {
            chosen.set(index);
            page.set(0);
        };
        view! { <Button label class="pill" pressed on_press=choose /> }
    };
    let roll_again = move || {
        let seed = untrack(|| draft.get("seed")).as_i64().unwrap_or(Scenario::default().seed);
        draft.set("seed", seed.saturating_add(1));
    };
    view! {
        <Card title=word("replays")>
            <Row class="spread">
                <div class="chips">{(0..KINDS.len()).map(kind).collect_view()}</div>
                <Button label=word("roll_again") class="small" on_press=roll_again />
            </Row>
            <p class="hint">{word("replays_hint")}</p>
            <Row>
                <Menu path="replay:round" label=word("show") options=pages on_choose=move |at| page.set(at) />
                <Button label=word("next_round") disabled=is_last on_press=move || *page.write() += 1 />
            </Row>
            <div class="log"><Table title=word("log") grid /></div>
        </Card>
    }
}

/// An event's encounter, and its round there.
fn round_of(event: &Event) -> (usize, u32) {
    (event.encounter, event.round)
}

fn rounds(replay: &Replay) -> Vec<(usize, u32)> {
    let mut rounds: Vec<_> = replay.events.iter().map(round_of).collect();
    rounds.dedup();
    rounds
}

fn round_name((encounter, round): (usize, u32), is_day: bool) -> String {
    let name =
        if round == 0 { word("before") } else { say(&phrase("round").with("number", round)) };
    if is_day { format!("{} · {name}", encounter_name(encounter - 1)) } else { name }
}

fn log<'a>(events: impl Iterator<Item = &'a Event>, bestiary: Bestiary) -> Grid {
    let head = vec![t("duel.round"), word("event"), word("hp_after")];
    let (mut grid, mut last) = (Grid { head, rows: Vec::new() }, (1, 0));
    for &Event { encounter, round, side, ref text, hp, .. } in events {
        if encounter != last.0 {
            let heading = Cell::text(encounter_name(encounter - 1)).class("strong");
            grid.rows.push(vec![Cell::text(""), heading, Cell::text("")]);
        }
        let is_new = std::mem::replace(&mut last, (encounter, round)) != (encounter, round);
        let number = if is_new && round > 0 { round.to_string() } else { String::new() };
        let mut text = text.clone();
        text.args.values_mut().for_each(|argument| translate(argument, bestiary));
        grid.rows.push(vec![
            Cell::text(number).class("strong"),
            Cell::text(say(&text)).class(if side == Side::A { "series-0" } else { "series-1" }),
            hp.map_or_else(|| Cell::text(""), |hp| Cell::number(f64::from(hp), 0)),
        ]);
    }
    grid
}

/// Puts the names of monsters and of their attacks into the page's language.
fn translate(argument: &mut Value, bestiary: Bestiary) {
    match argument {
        Value::String(text) => *text = bestiary.translate(text),
        Value::Array(list) => list.iter_mut().for_each(|entry| translate(entry, bestiary)),
        Value::Object(keys) => keys.values_mut().for_each(|entry| translate(entry, bestiary)),
        _ => {}
    }
}
