//! Lists to and from CSV.

use js_sys::Uint8Array;
use oddsmith_engine::{Phrase, Refusal, armor::Table};
use oddsmith_web::protocol::{Errand, News};
use serde_json::Value;
use wasm_bindgen::JsCast;

pub fn run(errand: &Errand) -> Result<News, Refusal> {
    let document: Value = serde_json::from_str(&errand.document).unwrap_or_default();
    let table =
        [Table::Pieces, Table::Weapons].into_iter().find(|table| table.key() == errand.list);
    let table = table.ok_or_else(|| Phrase::new("refusal.unreadable"))?;
    Ok(match errand.file.dyn_ref::<Uint8Array>() {
        Some(file) => {
            let imported = table.import(&document, &file.to_vec())?;
            News::Made(imported.document.to_string(), imported.notes)
        }
        None => News::Made(table.export(&document)?, Vec::new()),
    })
}
