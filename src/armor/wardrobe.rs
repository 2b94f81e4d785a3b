//! The draft's pieces and weapons as lists of names, and the edits that span several of its keys.

use oddsmith_armor::limits::MAX_SLOTS;

use super::common::called;
use crate::{state::draft::Draft, ui::prelude::*};

/// The lists that refer to pieces by name.
const PIECE_REFERENCES: [&str; 3] = ["/compare", "/search/locked", "/search/banned"];

/// What stands between the slots of a piece that takes several.
pub const SLOT_JOINT: &str = " + ";

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub name: String,
    /// At least one.
    pub slots: Vec<String>,
    pub worn: bool,
}

impl Piece {
    /// The piece for a picker, with its name as the id.
    pub fn candidate(&self) -> Candidate {
        let (id, name, slots) = (self.name.clone(), called(&self.name), self.slots_text());
        Candidate { id, name, nicknames: vec![slots.clone()], detail: slots }
    }

    pub fn slots_text(&self) -> String {
        self.slots.iter().map(|slot| called(slot)).collect::<Vec<_>>().join(SLOT_JOINT)
    }
}

#[derive(Clone, Copy)]
pub struct Wardrobe {
    pub draft: Draft,
    pub pieces: Memo<Vec<Piece>>,
    /// The position of the piece that is open for editing.
    pub opened: RwSignal<usize>,
}

impl Wardrobe {
    pub fn new() -> Self {
        let draft = draft();
        let pieces = Memo::new(move |_| draft.with(pieces));
        Self { draft, pieces, opened: RwSignal::new(0) }
    }

    /// The slots, in the order of their first pieces.
    pub fn slots(self) -> Vec<String> {
        let mut slots = Vec::new();
        for slot in self.pieces.read().iter().flat_map(|piece| &piece.slots) {
            // More are refused, and not worth drawing.
            if slots.len() <= MAX_SLOTS && !slots.contains(slot) {
                slots.push(slot.clone());
            }
        }
        slots
    }

    pub fn worn(self) -> Vec<usize> {
        self.positions(&|piece| piece.worn)
    }

    /// The positions of the second outfit's pieces.
    pub fn compared(self) -> Vec<usize> {
        let names = self.draft.get("compare");
        self.positions(&|piece| entries(&names).iter().any(|name| text(name) == piece.name))
    }

    pub fn positions(self, is_wanted: &dyn Fn(&Piece) -> bool) -> Vec<usize> {
        let pieces = self.pieces.read();
        (0..pieces.len()).filter(|&at| is_wanted(&pieces[at])).collect()
    }

    /// Puts on these pieces, and takes off all others.
    pub fn wear(self, outfit: &[usize]) {
        self.draft.edit(|scenario| dress(scenario, outfit));
    }

    pub fn compare(self, outfit: &[usize]) {
        self.draft.set("compare", self.names(outfit));
    }

    pub fn swap_outfits(self) {
        let (worn, compared) = (self.names(&self.worn()), self.compared());
        self.draft.edit(|scenario| {
            dress(scenario, &compared);
            scenario["compare"] = worn;
        });
    }

    /// Renames a piece wherever it is named, or with `None` removes it.
    pub fn rename(self, position: usize, name: Option<String>) {
        let Some(old) = self.pieces.read().get(position).cloned() else { return };
        let has_namesake = self.positions(&|piece| piece.name == old.name).len() > 1;
        self.draft.amend(&format!("pieces.{position}.name"), |scenario| {
            let Some(pieces) = scenario["pieces"].as_array_mut() else { return };
            match (&name, pieces[position].as_object_mut()) {
                (Some(name), Some(piece)) => {
                    // A piece without a slot has one of its own name, which must not follow it.
                    if !piece.contains_key("slots") {
                        piece.entry("slot").or_insert(old.slots[0].as_str().into());
                    }
                    piece.insert("name".into(), name.as_str().into());
                }
                (Some(_), None) => {}
                (None, _) => _ = pieces.remove(position),
            }
            let new = name.map(|name| name_or_number(&name, position));
            for pointer in PIECE_REFERENCES.iter().filter(|_| !has_namesake) {
                if let Some(Value::Array(names)) = scenario.pointer_mut(pointer)
                    && let Some(at) = names.iter().position(|name| text(name) == old.name)
                {
                    names.splice(at..=at, new.clone().map(Value::from));
                }
            }
        });
    }

    fn names(self, outfit: &[usize]) -> Value {
        let pieces = self.pieces.read();
        outfit.iter().filter_map(|&at| Some(pieces.get(at)?.name.as_str())).collect()
    }
}

fn pieces(scenario: &Value) -> Vec<Piece> {
    let piece = |(piece, name): (&Value, String)| {
        let given = entries(&piece["slots"]).iter().chain([&piece["slot"]]).map(text);
        let mut slots: Vec<String> = given.filter(|slot| !slot.is_empty()).collect();
        if slots.is_empty() {
            slots.push(name.clone());
        }
        Piece { name, slots, worn: piece["worn"] != false }
    };
    entries(&scenario["pieces"]).iter().zip(names(&scenario["pieces"])).map(piece).collect()
}

fn dress(scenario: &mut Value, outfit: &[usize]) {
    let pieces = scenario.get_mut("pieces").and_then(Value::as_array_mut).into_iter().flatten();
    for (position, piece) in pieces.enumerate() {
        match piece.as_object_mut() {
            Some(piece) if outfit.contains(&position) => _ = piece.remove("worn"),
            Some(piece) => _ = piece.insert("worn".into(), false.into()),
            None => {}
        }
    }
}

/// What the engine calls each entry of a list of pieces or weapons.
pub fn names(list: &Value) -> Vec<String> {
    let entries = entries(list).iter().enumerate();
    entries.map(|(position, entry)| name_or_number(&text(&entry["name"]), position)).collect()
}

pub fn name_or_number(name: &str, position: usize) -> String {
    if name.trim().is_empty() { format!("#{}", position + 1) } else { name.trim().to_owned() }
}

/// `stem`, with a number after it if that is needed to differ from the `taken` names.
pub fn fresh_name(stem: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| taken.iter().all(|taken| called(taken) != *name)).unwrap_or_default()
}

pub fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// The name of entry `position` of the `list`. Other keys refer to it, so `on_rename` only hears
/// of names that no other entry has.
#[component]
pub fn NameField(
    list: &'static str,
    position: usize,
    #[prop(into)] on_rename: Callback<String>,
) -> impl IntoView {
    let (draft, path) = (draft(), format!("{list}.{position}.name"));
    let is_taken = RwSignal::new(false);
    let on_change = Callback::new(move |typed: Value| {
        let typed = typed.as_str().unwrap_or_default();
        let (name, all) =
            (name_or_number(typed, position), draft.with(|scenario| names(&scenario[list])));
        is_taken.set(all.iter().enumerate().any(|(at, other)| at != position && *other == name));
        if !is_taken.get() {
            on_rename.run(typed.to_owned());
        }
    });
    let objection = Signal::derive(move || is_taken.get().then(|| t("armor.name_taken")));
    let value = translated(draft.watch(&path));
    view! { <Input path label=t("armor.field.name") kind=None value on_change objection class="wide" /> }
}

fn translated(name: Signal<Value>) -> Signal<Value> {
    Signal::derive(move || {
        name.with(|name| name.as_str().map_or_else(|| name.clone(), |name| called(name).into()))
    })
}
