//! The page. It edits scenarios as JSON documents, and shows the reports that its workers send.

mod calculator;
mod shell;
mod state;
mod ui;

mod armor;
mod army;
mod dota;
mod duel;
mod encounter;
mod fighter;
mod import;
mod monsters;

use calculator::{Calculator, on_demand};

/// In the order of the tabs. The page opens on the first.
const CALCULATORS: &[Calculator] = &[
    Calculator { name: "duel", opening: None, load: on_demand!(duel, duel::load) },
    Calculator { name: "encounter", opening: None, load: on_demand!(encounter, encounter::load) },
    Calculator { name: "dota", opening: Some(dota::OPENING), load: on_demand!(dota, dota::load) },
    Calculator { name: "armor", opening: None, load: on_demand!(armor, armor::load) },
    Calculator { name: "army", opening: None, load: on_demand!(army, army::load) },
];

fn main() {
    console_error_panic_hook::set_once();
    ui::keep_in_main();
    leptos::mount::mount_to_body(shell::App);
}
