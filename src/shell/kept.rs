//! The drafts and their undo in this tab's storage, for a reload, a link or an update.

use oddsmith_engine::version;
use oddsmith_web::history::History;
use serde_json::Value;

use super::app_state::calculator_of;
use crate::{
    CALCULATORS,
    state::{draft::Draft, storage::Storage},
};

/// Holds the format that the drafts are in, which an update may have raised since.
const FORMAT: &str = "oddsmith.format";

/// The characters that one calculator's undo may take, of the 5 million that a tab has.
const UNDO_ROOM: usize = 600_000;

/// The calculator's draft as this tab left it.
pub fn document(index: usize) -> Option<Value> {
    let document = upgraded(&Storage::Session.get(&key("draft", index))?)?;
    (calculator_of(&document) == Ok(index)).then_some(document)
}

pub fn history(index: usize) -> History {
    let text = Storage::Session.get(&key("undo", index)).unwrap_or_default();
    if format() == version::CURRENT {
        return History::from_text(&text);
    }
    let upgrade = |line| upgraded(line).map(|document| document.to_string()).unwrap_or_default();
    History::from_text(&text.split('\n').map(upgrade).collect::<Vec<_>>().join("\n"))
}

/// Keeps those of the calculators' `drafts` that have changed. Where room is short, the drafts come
/// before their undo.
pub fn keep(drafts: &[Draft]) {
    let is_outdated = format() != version::CURRENT;
    let _ = Storage::Session.set(FORMAT, &version::CURRENT.to_string());
    for (index, draft) in drafts.iter().enumerate() {
        if !draft.take_unkept() && !is_outdated {
            continue;
        }
        let (draft_key, undo_key, text) = (key("draft", index), key("undo", index), draft.text());
        // Nothing older must come back in place of what does not fit.
        let _ = [&draft_key, &undo_key].map(|key| Storage::Session.remove(key));
        if Storage::Session.set(&draft_key, &text).is_err() {
            (0..drafts.len()).for_each(|other| _ = Storage::Session.remove(&key("undo", other)));
            let _ = Storage::Session.set(&draft_key, &text);
        }
        let fits = |room| Storage::Session.set(&undo_key, &draft.history_text(room)).is_ok();
        let _ = fits(UNDO_ROOM) || fits(0);
    }
}

fn format() -> u32 {
    Storage::Session.get(FORMAT).and_then(|it| it.parse().ok()).unwrap_or(version::CURRENT)
}

fn upgraded(text: &str) -> Option<Value> {
    version::upgrade(version::marked(serde_json::from_str(text).ok()?, format())).ok()
}

fn key(part: &str, index: usize) -> String {
    format!("oddsmith.{part}.{}", CALCULATORS[index].name)
}
