//! The page. It edits scenarios as JSON documents, and shows the reports that its workers send.

mod shell;
mod state;
mod ui;

mod armor;
mod army;
mod duel;

use leptos::prelude::AnyView;

/// A calculator: its `calc` key, which also names its words and examples, and its view.
type Calculator = (&'static str, fn() -> AnyView);

const CALCULATORS: &[Calculator] = &[
    ("duel", duel::view), //
    ("armor", armor::view),
    ("army", army::view),
];

fn main() {
    leptos::mount::mount_to_body(shell::App);
}
