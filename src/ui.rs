//! The controls and displays that every calculator is built from.
//!
//! A control takes the dotted `path` of its value in the draft. That is all it needs to read and
//! write the value, to show the refusal that names it, and to say that it is in force when folded.

mod button;
mod chart;
mod choice;
mod deferred;
mod export;
mod extras;
mod field;
mod fold;
mod icon;
mod in_force;
mod input;
mod layout;
mod list;
mod on_demand;
mod picker;
mod picks;
mod pin;
mod table;
mod tabs;
mod verdict;
mod watch;
mod what_if;
mod workbench;

pub use self::{
    button::{Button, FileButton, read_file},
    chart::Chart,
    choice::{Checkbox, Choices, Menu, Select, Switch, Toggles, choices, plain},
    deferred::Deferred,
    export::ExportOpened,
    extras::Extras,
    field::{Group, Refused, focus_field},
    fold::{Fold, paths},
    icon::{Glyph, Icon},
    in_force::{Quiet, in_force},
    input::{Input, NumberField, Placeholder, Slider, TextField, json_number},
    layout::{Card, Row, dynamic},
    list::{AddButton, Entries, RemoveButton, focus},
    on_demand::{OnDemand, on_demand_with},
    picker::{Candidate, Picker},
    picks::Picks,
    table::{Cell, Grid, Table},
    tabs::{Tab, Tabs},
    watch::{ReadyQuestion, Watch},
    what_if::BeforeCharting,
    workbench::Workbench,
};

/// Keeps the controls that all calculators use in the main wasm. Cut out of it, they would be in
/// many small modules, which cannot be optimised together.
pub fn keep_in_main() {
    let frame = [Workbench as *const (), Card as _, Row as _, Fold as _, Tab as _, Deferred as _];
    let inputs = [NumberField as *const (), Select as _, Checkbox as _];
    let figures = [Chart as *const (), Table as _];
    std::hint::black_box((frame, inputs, figures));
}

/// What a calculator's views import.
pub mod prelude {
    pub use leptos::prelude::*;
    pub use oddsmith_core::Sort;
    pub use oddsmith_engine::{Phrase, numbers::Kind};
    pub use oddsmith_web::chart::{Mark, Series, Spec};
    pub use serde_json::{Value, json};

    pub use super::*;
    pub use crate::calculator::View;
    pub use crate::state::{
        answer::{Answer, Stage, run},
        draft::draft,
        notices, path,
        words::{self, say, t},
    };
}
