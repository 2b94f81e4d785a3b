//! A real match: its record from OpenDota, and which hero and minute of it to ask about.

use std::sync::Arc;

use leptos::{ev, task::spawn_local};
use oddsmith_core::Refusal;
use oddsmith_dota::{Match, MatchPlayer};
use oddsmith_web::file_task::FileTask;

use super::{parts::Part, phrase, word};
use crate::ui::prelude::*;

/// Users fetch this themselves: the page makes no request to another origin.
const MATCHES: &str = "https://api.opendota.com/api/matches/";

#[component]
pub fn MatchFold() -> impl IntoView {
    let (dropped, open) = (RwSignal::new(None), RwSignal::new(false));
    accept_drops(Callback::new(move |(_, file)| {
        dropped.set(Some(file));
        open.set(true);
    }));
    view! { <Fold title=word("match") class="match" open>{Part::Match(dropped).view()}</Fold> }
}

/// Reads what is typed or opened in it, and each file that is `dropped` on the page.
#[component]
pub fn MatchForm(dropped: RwSignal<Option<Vec<u8>>>) -> impl IntoView {
    let played = RwSignal::new(None::<Arc<Match>>);
    let (typed, fault) = (RwSignal::new(Value::Null), RwSignal::new(None));
    let read = move |file: Vec<u8>| {
        spawn_local(async move {
            let read = FileTask::DotaMatch.run::<Match>(&file).await;
            fault.try_set(read.as_ref().err().map(explain));
            if let Ok(read) = read {
                typed.try_set(Value::Null);
                played.try_set(Some(Arc::new(read)));
            }
        });
    };
    let on_file = Callback::new(move |(_, file): (String, Vec<u8>)| read(file));
    Effect::new(move |_| {
        if let Some(file) = dropped.get() {
            read(file);
        }
    });
    let on_change = Callback::new(move |value: Value| {
        let text = value.as_str().unwrap_or_default().trim().to_owned();
        typed.set(value);
        fault.set(None);
        if text.starts_with(['{', '[']) {
            read(text.into_bytes());
        } else if !text.is_empty() && match_number(&text).is_none() {
            fault.set(Some(word("match.no_number")));
        }
    });
    let address = dynamic(move || {
        let address = format!("{MATCHES}{}", match_number(typed.read().as_str()?)?);
        Some(view! {
            <p class="address">
                {word("match.fetch")} " " <a href=address.clone() target="_blank" rel="noreferrer">{address.clone()}</a>
            </p>
        })
    });
    view! {
        <p class="hint">{word("match.hint")}</p>
        <Row>
            <Input path="match".into() label=word("match.typed") kind=None value=typed.into() on_change objection=fault.into() class="wide" />
            <FileButton label=word("match.open") accept=".json,.txt,application/json" on_file />
        </Row>
        {address}
        {dynamic(move || played.get().map(chooser))}
    }
}

fn explain(refusal: &Refusal) -> String {
    let key = if refusal.field.is_empty() { "match.refused" } else { "match.refused_at" };
    say(&phrase(key).with("reason", refusal.reason.clone()).with("field", refusal.field.as_str()))
}

/// A match's number, alone or in the address of its page on any site.
fn match_number(text: &str) -> Option<u64> {
    let after = text.split_once("/matches/").map_or(text, |(_, after)| after);
    after.split(['/', '?', '#']).next()?.replace(char::is_whitespace, "").parse().ok()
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

/// The scenario stays as it is until a hero is chosen.
fn chooser(played: Arc<Match>) -> AnyView {
    let (draft, played) = (draft(), StoredValue::new(played));
    let (chosen, minute) = (RwSignal::new(None::<usize>), RwSignal::new(Value::Null));
    let (notes, objection) = (RwSignal::new(Vec::new()), RwSignal::new(None));
    let ask = move || {
        let (Some(at), played) = (chosen.get_untracked(), played.get_value()) else { return };
        let minute = match minute.get_untracked() {
            Value::Null => None,
            Value::Number(number) => {
                Some(number.as_u64().map_or(u32::MAX, |it| it.min(u32::MAX.into()) as u32))
            }
            // The field says itself what is wrong with text.
            _ => return objection.set(None),
        };
        let asked = played.scenario(&played.players()[at], minute);
        objection.set(asked.as_ref().err().map(|refusal| say(&refusal.reason)));
        if let Ok(asked) = asked {
            notes.set(asked.notes);
            draft.replace(asked.document);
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
                view! { <Input path="match.minute".into() label kind=Some(Kind::Whole) value=minute.into() on_change objection=objection.into() placeholder=word("match.end") /> }.into_any()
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
