//! Has the import worker read what was handed over.

use oddsmith_engine::files;
use oddsmith_web::file_task::FileTask;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{Delivery, place::Imported};
use crate::ui::prelude::*;

/// A file with more creatures is searched, and not listed.
const FEW: usize = 8;

/// All that came of one drop or paste.
#[derive(Default)]
pub struct Arrivals {
    pub rows: Vec<Outcome>,
    pub collections: Vec<Collection>,
    /// The characters, and the monsters that came one to a file.
    pub to_place: Vec<Imported>,
}

/// A creature, or why there is none.
#[derive(Clone)]
pub struct Outcome {
    /// The creature's, or else the file's.
    pub name: String,
    pub format: String,
    pub creature: Result<Imported, Phrase>,
}

/// A file of many creatures, which are read when they are asked for.
#[derive(Clone)]
pub struct Collection {
    pub name: String,
    pub format: String,
    pub creatures: Vec<Value>,
}

impl Arrivals {
    pub async fn add(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Text(text) => self.add_file(t("import.pasted"), Ok(text.into_bytes())).await,
            Delivery::Files(files) => {
                for file in files {
                    self.add_file(file.name(), bytes(&file).await).await;
                }
            }
        }
    }

    async fn add_file(&mut self, name: String, bytes: Result<Vec<u8>, Phrase>) {
        let opened = async { task(FileTask::Creatures, &bytes?).await };
        let mut contents = match opened.await {
            Ok(contents) => contents,
            Err(reason) => {
                return self.rows.push(Outcome {
                    name,
                    format: String::new(),
                    creature: Err(reason),
                });
            }
        };
        let (format, creatures) =
            (plain(&contents["format"]), std::mem::take(path::list(&mut contents["creatures"])));
        if creatures.len() > FEW {
            return self.collections.push(Collection { name, format, creatures });
        }
        for mut row in read(&format, &creatures).await {
            if row.name.is_empty() {
                row.name.clone_from(&name);
            }
            let placed = row.creature.iter().filter(|it| it.is_character || creatures.len() == 1);
            self.to_place.extend(placed.cloned());
            self.rows.push(row);
        }
    }
}

pub async fn read(format: &str, creatures: &[Value]) -> Vec<Outcome> {
    let readings = task(FileTask::ReadCreatures(creatures.to_vec()), &[]).await;
    let outcome = |(index, creature): (usize, &Value)| {
        let reading = readings.as_ref().map(|all| &all[index]).map_err(Phrase::clone);
        let reading =
            reading.and_then(|reading| match serde_json::from_value(reading["Err"].clone()) {
                Ok(reason) => Err(reason),
                Err(_) => Ok(Imported {
                    is_character: creature["is_character"] == true,
                    fighter: reading["Ok"]["fighter"].clone(),
                    lines: reading["Ok"]["lines"].clone(),
                }),
            });
        Outcome { name: plain(&creature["name"]), format: format.to_owned(), creature: reading }
    };
    creatures.iter().enumerate().map(outcome).collect()
}

async fn task(task: FileTask, file: &[u8]) -> Result<Value, Phrase> {
    task.run(file).await.map_err(|refusal| refusal.reason)
}

async fn bytes(file: &File) -> Result<Vec<u8>, Phrase> {
    if file.size() > files::MAX_BYTES as f64 {
        return Err(Phrase::new("refusal.file_too_large").with("megabytes", files::MAX_BYTES >> 20));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(js_sys::Uint8Array::new(&buffer.map_err(|_| Phrase::new("shell.file_unreadable"))?).to_vec())
}
