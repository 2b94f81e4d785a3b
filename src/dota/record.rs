//! A real match: its record from OpenDota, and which hero and minute of it to ask about.

use std::sync::Arc;

use futures::future::LocalBoxFuture;
use leptos::{ev, task::spawn_local};
use oddsmith_core::Refusal;
use oddsmith_dota::{Match, MatchPlayer};
use oddsmith_web::{file_task::FileTask, host};

use super::{game, parts::Part, phrase, purse, word};
use crate::ui::prelude::*;

#[component]
pub fn MatchFold() -> impl IntoView {
    let (dropped, open) = (RwSignal::new(None), RwSignal::new(false));
    accept_drops(Callback::new(move |(_, file)| {
        dropped.set(Some(file));
        open.set(true);
    }));
    view! { <Fold title=word("match") class="match" open>{Part::Match(dropped).view()}</Fold> }
}

/// Reads what is fetched, pasted or opened in it, and each file that is `dropped` on the page.
#[component]
pub fn MatchForm(dropped: RwSignal<Option<Vec<u8>>>) -> impl IntoView {
    let played = RwSignal::new(None::<Arc<Match>>);
    let (typed, fault) = (RwSignal::new(Value::Null), RwSignal::new(None));
    // Only the latest record that was asked for may show, however late an earlier one arrives.
    let (asked, is_fetching) = (StoredValue::new(0_u32), RwSignal::new(false));
    let read = move |file: LocalBoxFuture<'static, Result<Vec<u8>, Phrase>>| {
        *asked.write_value() += 1;
        let turn = asked.get_value();
        spawn_local(async move {
            let read = async { FileTask::DotaMatch.run::<Match>(&file.await?).await }.await;
            if asked.try_get_value() != Some(turn) {
                return;
            }
            is_fetching.set(false);
            fault.set(read.as_ref().err().map(explain));
            if let Ok(read) = read {
                typed.update(|typed| *typed = number(typed).map(|it| it.to_string()).into());
                played.set(Some(Arc::new(read)));
            }
        });
    };
    let read_bytes = move |file: Vec<u8>| read(Box::pin(async { Ok(file) }));
    let on_file = Callback::new(move |(_, file): (String, Vec<u8>)| read_bytes(file));
    Effect::new(move |_| {
        if let Some(file) = dropped.get() {
            read_bytes(file);
        }
    });
    let on_change = Callback::new(move |value: Value| {
        let text = value.as_str().unwrap_or_default().trim().to_owned();
        typed.set(value);
        fault.set(None);
        if is_record(&text) {
            read_bytes(text.into_bytes());
        }
    });
    let ask = move || match number(&typed.read_untracked()) {
        Some(number) => {
            fault.set(None);
            is_fetching.set(true);
            read(Box::pin(fetch(number)));
        }
        None => fault.set(Some(word("match.no_number"))),
    };
    view! {
        <p class="hint">{word("match.hint")}</p>
        <Input path="match".into() label=word("match.typed") kind=None value=typed.into() on_change objection=fault.into() />
        <Row>
            <Button label=word("match.fetch") icon=Glyph::DOWNLOAD class="primary" disabled=is_fetching on_press=ask />
            <FileButton label=word("match.open") accept=".json,.txt,application/json" on_file />
        </Row>
        <p class="hint" role="status">{move || if is_fetching.get() { word("match.fetching") } else { String::new() }}</p>
        {dynamic(move || played.get().map(chooser))}
    }
}

fn is_record(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

fn number(typed: &Value) -> Option<u64> {
    Match::number(typed.as_str().filter(|text| !is_record(text))?)
}

fn explain(refusal: &Refusal) -> String {
    let key = if refusal.field.is_empty() { "match.refused" } else { "match.refused_at" };
    say(&phrase(key).with("reason", refusal.reason.clone()).with("field", refusal.field.as_str()))
}

/// The record that OpenDota has of a match.
async fn fetch(number: u64) -> Result<Vec<u8>, Phrase> {
    let reply = host::fetch_elsewhere(&Match::address(number)).await;
    let (status, record) = reply.ok_or_else(|| Phrase::new("dota.match.offline"))?;
    Match::failure(status).map_or(Ok(record), Err)
}

/// Takes a file that is dropped anywhere on the page.
fn accept_drops(on_file: Callback<(String, Vec<u8>)>) {
    let over = window_event_listener(ev::dragover, |event| event.prevent_default());
    let dropped = window_event_listener(ev::drop, move |event| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            read_file(file, on_file);
        }
    });
    on_cleanup(move || {
        over.remove();
        dropped.remove();
    });
}

/// A record's question keeps the user's bans. Asked again for the same hero, as for another minute,
/// it keeps all that they have set since the `earlier` time and that a record does not tell.
fn with_settings(mut asked: Value, scenario: &Value, earlier: Option<Value>) -> Value {
    const OWNED: &str = "search.owned";
    let is_again =
        |earlier: &Value| earlier["hero"] == asked["hero"] && earlier["hero"] == scenario["hero"];
    let earlier = earlier.filter(is_again);
    let mut owned = game::ids(path::get(&asked, OWNED));
    let mut kept = &["search.banned"][..];
    if let Some(earlier) = earlier {
        let known = [&owned[..], &game::ids(path::get(&earlier, OWNED))].concat();
        let locked = game::ids(path::get(scenario, OWNED));
        owned.extend(locked.into_iter().filter(|id| !known.contains(id)));
        kept = &[
            "goal", "position", "search", "fight", "rules", "effects", "seconds", "uptime", "enemy",
        ];
    }
    kept.iter().for_each(|at| path::set(&mut asked, at, path::get(scenario, at).clone()));
    game::set_ids(&mut asked, OWNED, owned);
    purse::leave_match(&mut asked);
    asked
}

/// The scenario stays as it is until a hero is chosen.
fn chooser(played: Arc<Match>) -> AnyView {
    let (draft, played) = (draft(), StoredValue::new(played));
    let (chosen, minute) = (RwSignal::new(None::<usize>), RwSignal::new(Value::Null));
    let (notes, objection) = (RwSignal::new(Vec::new()), RwSignal::new(None));
    let last_asked = StoredValue::new(None::<Value>);
    let ask = move || {
        let (Some(at), played) = (chosen.get_untracked(), played.get_value()) else { return };
        let minute = match minute.get_untracked() {
            Value::Null => None,
            // A record goes by whole minutes. It refuses one that it does not reach.
            Value::Number(number) => {
                Some(number.as_f64().filter(|it| *it >= 0.0).map_or(u32::MAX, |it| it as u32))
            }
            // The field says itself what is wrong with text.
            _ => return objection.set(None),
        };
        let asked = played.scenario(&played.players()[at], minute);
        objection.set(asked.as_ref().err().map(|refusal| say(&refusal.reason)));
        if let Ok(asked) = asked {
            notes.set(asked.notes);
            let earlier = last_asked.write_value().replace(asked.document.clone());
            draft.edit(|scenario| *scenario = with_settings(asked.document, scenario, earlier));
        }
    };
    let last_minute = move |at: usize| played.read_value().players()[at].last_minute();
    let hero = move |(at, player): (usize, &MatchPlayer)| {
        let press = move || {
            chosen.set(Some(at));
            if last_minute(at).is_none() {
                minute.set(Value::Null);
            }
            ask();
        };
        let pressed = Signal::derive(move || chosen.get() == Some(at));
        view! { <Button label=player.name.clone() class="pill" pressed on_press=press /> }
    };
    let side = |(radiant, key): (bool, &str)| {
        let played = played.get_value();
        let players = played.players().iter().enumerate().filter(|(_, it)| it.radiant == radiant);
        view! { <div class="chips" role="group" aria-label=word(key)><b>{word(key)}</b>{players.map(hero).collect::<Vec<_>>()}</div> }
    };
    let on_change = Callback::new(move |value| {
        minute.set(value);
        ask();
    });
    let last = Memo::new(move |_| chosen.get().map(last_minute));
    let earlier = dynamic(move || {
        Some(match last.get()? {
            Some(last) => {
                let label = say(&phrase("match.minute").with("last", last));
                view! { <Input path="match.minute".into() label kind=Some(Kind::Minutes) value=minute.into() on_change objection=objection.into() placeholder=word("match.end") /> }.into_any()
            }
            None => view! { <p class="hint">{word("match.only_end")}</p> }.into_any(),
        })
    });
    let notes = dynamic(move || {
        notes.get().iter().map(|note| view! { <li>{say(note)}</li> }).collect_view()
    });
    view! {
        <h3>{word("match.which")}</h3>
        {[(true, "match.radiant"), (false, "match.dire")].map(side)}
        {earlier}
        <ul class="hint" id="match-notes">{notes}</ul>
    }
    .into_any()
}
