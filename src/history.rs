//! Undo and redo of a scenario's edits.

use serde_json::Value;

const MAX_UNDO: usize = 100;

/// Edits of one field within this many milliseconds of each other are undone together.
const ONE_EDIT: f64 = 1_500.0;

/// Documents are kept as JSON text, which takes a tenth of the memory.
#[derive(Default)]
pub struct History {
    past: Vec<String>,
    future: Vec<String>,
    /// The path and the time of the last edit, if it was typing.
    typing: Option<(String, f64)>,
}

impl History {
    /// Notes an edit, unless it changed nothing. `typing` is the path and the time of typed text.
    pub fn record(&mut self, before: String, after: &str, typing: Option<(&str, f64)>) {
        if after == before {
            return;
        }
        let goes_on = self
            .typing
            .as_ref()
            .zip(typing)
            .is_some_and(|((last, then), (path, now))| last == path && now - then <= ONE_EDIT);
        if !goes_on {
            // What was undone is not thrown away. It lies one step of undo further back.
            if !self.future.is_empty() {
                self.past.push(before.clone());
                self.past.extend(self.future.drain(..).rev());
            }
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDO));
        }
        self.typing = typing.map(|(path, now)| (path.to_owned(), now));
    }

    /// A line for each document, and an empty one for the present. Of those that are not next to
    /// the present, only as many as fit in `room` bytes.
    pub fn to_text(&self, room: usize) -> String {
        let mut used = 0;
        let [past, future] = [&self.past, &self.future].map(|steps| {
            let fits = |(distance, step): &(usize, &String)| {
                used += step.len() + 1;
                *distance == 0 || used <= room
            };
            &steps[steps.len() - steps.iter().rev().enumerate().take_while(fits).count()..]
        });
        [past, &[String::new()], future].concat().join("\n")
    }

    pub fn from_text(text: &str) -> Self {
        let mut lines = text.split('\n').map(str::to_owned);
        let past = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        Self { past, future: lines.collect(), typing: None }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The document before the `current` one.
    pub fn undo(&mut self, current: &str) -> Option<Value> {
        self.typing = None;
        travel(&mut self.past, &mut self.future, current)
    }

    pub fn redo(&mut self, current: &str) -> Option<Value> {
        self.typing = None;
        travel(&mut self.future, &mut self.past, current)
    }
}

fn travel(from: &mut Vec<String>, to: &mut Vec<String>, current: &str) -> Option<Value> {
    let document = serde_json::from_str(&from.pop()?).ok()?;
    to.push(current.to_owned());
    Some(document)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The history of the documents 0, 1, 2 and so on, with how each edit was made.
    fn after(edits: &[Option<(&str, f64)>]) -> History {
        let mut history = History::default();
        for (before, &typing) in edits.iter().enumerate() {
            history.record(before.to_string(), &(before + 1).to_string(), typing);
        }
        history
    }

    fn undo_all(mut history: History) -> Vec<Value> {
        std::iter::from_fn(|| history.undo("null")).collect()
    }

    #[test]
    fn typing_in_one_field_is_one_step_until_a_pause() {
        let [hp, ac] = ["hp", "ac"].map(|path| move |time| Some((path, time)));
        let edits = [hp(0.0), hp(1_000.0), hp(2_000.0), hp(9_000.0), ac(9_001.0), None, None];
        assert_eq!(undo_all(after(&edits)), [6, 5, 4, 3, 0]);
    }

    #[test]
    fn an_edit_moves_what_could_be_redone_into_the_past_unless_it_changes_nothing() {
        let mut history = after(&[None, None]);
        assert_eq!(history.undo("2"), Some(json!(1)));
        history.record("1".into(), "1", None);
        assert_eq!(history.redo("1"), Some(json!(2)));
        history.undo("2");
        history.record("1".into(), "7", None);
        assert!(!history.can_redo());
        assert_eq!(undo_all(history), [1, 2, 1, 0]);
    }

    #[test]
    fn as_text_it_keeps_the_nearest_steps_that_fit() {
        let mut history = after(&[None; 5]);
        history.undo("5");
        history.undo("4");
        let texts = [99, 4, 0].map(|room| history.to_text(room));
        assert_eq!(texts, ["0\n1\n2\n\n5\n4", "1\n2\n\n4", "2\n\n4"]);
        let mut read = History::from_text(&texts[0]);
        assert_eq!(read.redo("3"), Some(json!(4)));
        assert_eq!(undo_all(read), [3, 2, 1, 0]);
        assert!(!History::from_text("").can_undo() && !History::from_text("").can_redo());
    }

    #[test]
    fn only_the_latest_edits_are_kept() {
        let undone = undo_all(after(&[None; 130]));
        assert_eq!((undone.len(), &undone[99]), (100, &json!(30)));
    }
}
