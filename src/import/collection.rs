//! A file of many creatures: a search in it, and keeping all its monsters.

use leptos::task::spawn_local;

use super::arrivals::{self, Collection, Outcome};
use crate::{monsters::kept, ui::prelude::*};

/// How many monsters the worker reads between two reports of progress.
const BATCH: usize = 20;

#[component]
pub fn CollectionSearch(
    index: usize,
    collection: Collection,
    on_read: Callback<Outcome>,
    /// Gets those that could not be kept.
    on_refused: Callback<Vec<Outcome>>,
) -> impl IntoView {
    let Collection { name, format, creatures } = collection;
    let candidate = |(at, creature): (usize, &Value)| Candidate {
        id: at.to_string(),
        name: plain(&creature["name"]),
        detail: String::new(),
        nicknames: Vec::new(),
    };
    let candidates: Vec<Candidate> = creatures.iter().enumerate().map(candidate).collect();
    let label =
        say(&Phrase::new("import.collection").with("name", name).with("count", creatures.len()));
    let (creatures, format) = (StoredValue::new(creatures), StoredValue::new(format));
    let on_pick = move |id: String| {
        let picked = id.parse().ok().and_then(|at: usize| creatures.read_value().get(at).cloned());
        let format = format.get_value();
        spawn_local(async move {
            for outcome in arrivals::read(&format, picked.as_slice()).await {
                on_read.try_run(outcome);
            }
        });
    };
    let progress = RwSignal::new(String::new());
    let keep = move || {
        let monsters = creatures.get_value().into_iter().filter(|it| it["is_character"] != true);
        let (monsters, format) = (monsters.collect::<Vec<_>>(), format.get_value());
        spawn_local(async move {
            if let Some(refused) = keep_all(&format, &monsters, progress).await {
                progress.try_set(String::new());
                on_refused.try_run(refused);
            }
        });
    };
    let is_keeping = Signal::derive(move || !progress.read().is_empty());
    view! {
        <Picker path=format!("a:import{index}") label placeholder=t("import.search") candidates on_pick />
        <Row>
            <Button label=t("import.keep_all") icon=Glyph::SAVED disabled=is_keeping on_press=keep />
            <p class="hint">{progress}</p>
        </Row>
    }
}

/// Gives those that were refused. It stops if the file is no longer in view.
async fn keep_all(
    format: &str,
    monsters: &[Value],
    progress: RwSignal<String>,
) -> Option<Vec<Outcome>> {
    let (mut read, mut refused) = (Vec::new(), Vec::new());
    for batch in monsters.chunks(BATCH) {
        let words = Phrase::new("import.progress").with("done", read.len() + refused.len());
        if progress.try_set(say(&words.with("count", monsters.len()))).is_some() {
            return None;
        }
        for outcome in arrivals::read(format, batch).await {
            match outcome.creature {
                Ok(creature) => read.push(creature.fighter),
                Err(_) => refused.push(outcome),
            }
        }
    }
    let count = read.len();
    match kept::keep(read) {
        Ok(()) => notices::confirm(Phrase::new("import.kept").with("count", count)),
        Err(reason) => notices::warn(reason),
    }
    Some(refused)
}
