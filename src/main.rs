//! The page. It edits scenarios as JSON documents, and shows the reports that its workers send.

mod calculator;
mod shell;
mod state;
mod ui;

mod armor;
mod army;
mod dota;
mod duel;

use calculator::{Calculator, on_demand};

/// In the order of the tabs. The page opens on the first, so its code comes with the shell's.
const CALCULATORS: &[Calculator] = &[
    Calculator { name: "duel", load: || Box::pin(duel::load()) },
    on_demand!(dota),
    on_demand!(armor),
    on_demand!(army),
];

fn main() {
    leptos::mount::mount_to_body(shell::App);
}
