//! Three fights, roll by roll. They are only played while their tab is open.

use oddsmith_dnd5e::encounter::{Event, Replay, Replays, Report, Scenario, Side};

use super::common::{encounter_name, word};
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
    let grid = Signal::derive(move || {
        let replays = replays.read();
        replays.as_ref().map(|all| log(KINDS[chosen.get()].1(all), bestiary)).unwrap_or_default()
    });
    let kind = move |index: usize| {
        let label = word(&format!("replay.{}", KINDS[index].0));
        let pressed = Signal::derive(move || chosen.get() == index);
        view! { <Button label class="pill" pressed on_press=move || chosen.set(index) /> }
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
            <div class="log"><Table title=word("log") grid /></div>
        </Card>
    }
}

fn log(replay: &Replay, bestiary: Bestiary) -> Grid {
    let is_day = replay.events.iter().any(|event| event.encounter > 1);
    let mut grid =
        Grid { head: vec![t("duel.round"), word("event"), word("hp_after")], rows: Vec::new() };
    let mut last = (0, 0);
    for &Event { encounter, round, side, ref text, hp, .. } in &replay.events {
        if is_day && encounter != last.0 {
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
