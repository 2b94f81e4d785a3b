//! The worker that reads and writes files.

use js_sys::Uint8Array;
use oddsmith_armor::table::{self, Imported, Table};
use oddsmith_core::{GameData, Refusal, files};
use oddsmith_dnd5e_import::Creature;
use oddsmith_dota::Match;
use oddsmith_web::{
    file_task::{FileTask, Request},
    host, protocol, worker,
};
use oddsmith_workbook::as_csv;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;

fn main() {
    worker::listen(|message| {
        let request: Request = protocol::decode(message).expect("the page is of this build");
        let task = serde_json::from_str(&request.task).expect("the page is of this build");
        let file = Uint8Array::new(&request.file).to_vec();
        spawn_local(async move { host::post(&json!(run(task, &file).await).to_string().into()) });
    });
}

async fn run(task: FileTask, file: &[u8]) -> Result<Value, Refusal> {
    Ok(match task {
        FileTask::PasteArmy { text, race } => {
            let figures = oddsmith_army::Figures::bundled()?;
            json!(oddsmith_army::Pasted::read(&text, race.as_deref(), &figures)?)
        }
        FileTask::Character(character) => oddsmith_dnd5e::character_keys(&character)?,
        FileTask::Read(texts) => {
            let readers = oddsmith_engine::GameData::default();
            json!(texts.iter().map(|text| readers.reading(text)).collect::<Vec<_>>())
        }
        FileTask::Documents => json!(files::documents(file)),
        FileTask::PreviewPieces { document } => json!(table::preview(&document, &as_csv(file)?.0)?),
        FileTask::ImportPieces { document, layout } => {
            let layout = serde_json::from_value(layout).expect("the page is of this build");
            import(file, |csv| table::adopt(&document, csv, &layout))?
        }
        FileTask::ImportWeapons { document } => {
            import(file, |csv| Table::Weapons.import(&document, csv))?
        }
        FileTask::StatBlock => json!(oddsmith_dnd5e_import::read_one(file)?),
        FileTask::Creatures => json!(oddsmith_dnd5e_import::open(file)?),
        FileTask::ReadCreatures(creatures) => {
            let read = |creature| {
                Creature::deserialize(creature).expect("the page is of this build").read()
            };
            json!(creatures.iter().map(read).collect::<Vec<_>>())
        }
        FileTask::ExportTable { document, list } => table(&list).export(&document)?.into(),
        FileTask::DotaMatch => json!(Match::read(file, &game_data(Match::DATA_FILES).await?)?),
    })
}

async fn game_data(files: &[&str]) -> Result<GameData, Refusal> {
    let mut data = GameData::default();
    for file in files {
        data.insert(file, host::fetch(&format!("data/{file}")).await?);
    }
    Ok(data)
}

fn import(
    file: &[u8],
    read: impl FnOnce(&[u8]) -> Result<Imported, Refusal>,
) -> Result<Value, Refusal> {
    let (csv, note) = as_csv(file)?;
    let Imported { document, mut notes, .. } = read(&csv)?;
    notes.extend(note);
    Ok(json!((document, notes)))
}

fn table(list: &str) -> Table {
    let table = [Table::Pieces, Table::Weapons].into_iter().find(|table| table.key() == list);
    table.expect("the page names a table by its key")
}
