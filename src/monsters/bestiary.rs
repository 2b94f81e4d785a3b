//! The monsters of the SRDs, in the page's language.

use leptos::task::spawn_local;
use oddsmith_web::host;

use crate::ui::prelude::*;

/// The monsters, which are fetched when they are first wanted. Each has its `id`, its `edition`
/// and its `fighter`.
#[derive(Clone, Copy, Default)]
pub struct Bestiary {
    pub(super) entries: RwSignal<Vec<Value>>,
    /// The Russian names by the English ones. They are searched in either language.
    russian: StoredValue<Value>,
    is_requested: StoredValue<bool>,
}

impl Bestiary {
    pub fn request(self) {
        if std::mem::replace(&mut self.is_requested.write_value(), true) {
            return;
        }
        spawn_local(async move {
            if let Err(reason) = self.load().await {
                self.is_requested.try_set_value(false);
                notices::warn(reason);
            }
        });
    }

    async fn load(self) -> Result<(), Phrase> {
        let (entries, russian, ()) = futures::future::try_join3(
            part("data/monsters.json", "entries"),
            part("data/monsters-ru.json", "names"),
            words::add(super::WORDS),
        )
        .await?;
        let Value::Array(entries) = entries else {
            return Err(host::not_loaded("data/monsters.json"));
        };
        self.russian.try_set_value(russian);
        self.entries.try_set(entries);
        Ok(())
    }

    pub(super) fn russian(self, name: &str) -> Option<String> {
        self.russian.read_value()[name].as_str().map(str::to_owned)
    }

    /// A monster's or an attack's English name, in the page's language.
    pub fn translate(self, name: &str) -> String {
        // The names come with the entries.
        self.entries.track();
        self.russian(name).filter(|_| words::language() == "ru").unwrap_or_else(|| name.to_owned())
    }

    /// A monster's name, once the monsters are here. `id` is as a scenario may have it.
    pub fn name(self, id: &str) -> Option<String> {
        self.fighter(id)?["name"].as_str().map(str::to_owned)
    }

    /// A monster's keys, with its names translated.
    pub fn fighter(self, id: &str) -> Option<Value> {
        let id = id.trim().to_lowercase().replace([' ', '_'], "-");
        let mut keys =
            self.entries.read().iter().find(|entry| entry["id"] == id)?["fighter"].clone();
        self.translate_names(&mut keys);
        Some(keys)
    }

    /// As "Bite (prone, charge)", of which each part has its own translation.
    fn translate_left_out(self, text: &str) -> String {
        let Some((name, parts)) = text.strip_suffix(')').and_then(|text| text.split_once(" ("))
        else {
            return self.translate(text);
        };
        let parts: Vec<_> = parts.split(", ").map(|part| self.translate(part)).collect();
        format!("{} ({})", self.translate(name), parts.join(", "))
    }

    fn translate_names(self, value: &mut Value) {
        if let Some(Value::Array(list)) = value.get_mut("not_counted") {
            list.iter_mut()
                .for_each(|entry| *entry = self.translate_left_out(&plain(entry)).into());
        }
        if let Some(name) = value["name"].as_str() {
            value["name"] = self.translate(name).into();
        }
        match value {
            Value::Array(list) => list.iter_mut().for_each(|entry| self.translate_names(entry)),
            Value::Object(keys) => keys.values_mut().for_each(|entry| self.translate_names(entry)),
            _ => {}
        }
    }
}

/// One key of a data file.
async fn part(file: &str, key: &str) -> Result<Value, Phrase> {
    let mut data: Value = host::parse(file, &host::fetch(file).await?)?;
    data.get_mut(key).map(Value::take).ok_or_else(|| host::not_loaded(file))
}
