//! Monsters and ready characters. Picking one copies its figures in, so a link needs no game data.

use leptos::task::spawn_local;
use oddsmith_web::host;

use crate::ui::prelude::*;

/// The entries of the data files, fetched when they are first wanted.
#[derive(Clone, Copy, Default)]
pub struct Presets {
    entries: RwSignal<Vec<Value>>,
    is_requested: StoredValue<bool>,
}

impl Presets {
    fn request(self) {
        if std::mem::replace(&mut self.is_requested.write_value(), true) {
            return;
        }
        spawn_local(async move {
            match fetch().await {
                Ok(entries) => _ = self.entries.try_set(entries),
                Err(reason) => {
                    self.is_requested.try_set_value(false);
                    notices::warn(reason);
                }
            }
        });
    }

    fn fighter(self, id: &str) -> Option<Value> {
        let entries = self.entries.read();
        let entry = entries.iter().find(|entry| entry["id"] == id)?;
        let mut fighter = entry["fighter"].clone();
        fighter["name"] = candidate(entry).name.into();
        Some(fighter)
    }
}

async fn fetch() -> Result<Vec<Value>, Phrase> {
    let mut entries = Vec::new();
    for file in ["data/characters.json", "data/monsters.json"] {
        let mut file: Value = serde_json::from_str(&host::fetch(file).await?).unwrap_or_default();
        entries.extend(file["entries"].as_array_mut().map(std::mem::take).unwrap_or_default());
    }
    Ok(entries)
}

fn candidate(entry: &Value) -> Candidate {
    let id = entry["id"].as_str().unwrap_or_default().to_owned();
    let (name, detail) = match (entry["fighter"]["name"].as_str(), id.split_once('-')) {
        (None, Some((class, level))) => {
            let name =
                Phrase::new("duel.character").with("class", t(&format!("duel.class.{class}")));
            (say(&name.with("level", level)), String::new())
        }
        (name, _) => {
            let rating = Phrase::new("duel.challenge").with("rating", entry["cr"].clone());
            (name.unwrap_or(&id).to_owned(), say(&rating))
        }
    };
    Candidate { nicknames: vec![id.clone()], id, name, detail }
}

#[component]
pub fn PresetPicker(side: &'static str, presets: Presets) -> impl IntoView {
    let (draft, path) = (draft(), format!("{side}.monster"));
    // A scenario written for the command may name a monster. The form shows its figures in full.
    let named = draft.watch(&path);
    Effect::new(move |_| {
        let id = named.read().as_str()?.trim().to_lowercase().replace([' ', '_'], "-");
        presets.request();
        let mut fighter = presets.fighter(&id)?;
        let own = untrack(|| draft.get(side));
        for (key, value) in own.as_object()?.iter().filter(|(key, _)| *key != "monster") {
            fighter[key] = value.clone();
        }
        draft.restate(side, fighter);
        Some(())
    });
    let candidates =
        Memo::new(move |_| presets.entries.read().iter().map(candidate).collect::<Vec<_>>());
    let pick = move |id: String| draft.set(side, untrack(|| presets.fighter(&id)));
    view! {
        <Picker path label=t("duel.preset") placeholder=t("duel.preset_hint") candidates on_open=move |()| presets.request() on_pick=pick />
    }
}
