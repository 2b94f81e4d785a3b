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
mod monsters;

use calculator::{Calculator, on_demand};

/// In the order of the tabs. The page opens on the first, so its code comes with the shell's.
const CALCULATORS: &[Calculator] = &[
    Calculator {
        name: "duel",
        game: "dnd5e",
        shared_words: &["combat"],
        opening: None,
        load: || Box::pin(duel::load()),
    },
    Calculator {
        name: "encounter",
        game: "dnd5e",
        shared_words: &["combat", "duel"],
        opening: None,
        load: on_demand!(encounter, encounter::load),
    },
    Calculator {
        name: "dota",
        game: "dota",
        shared_words: &[],
        opening: Some(include_str!("../static/openings/dota.json")),
        load: on_demand!(dota, dota::load),
    },
    Calculator {
        name: "armor",
        game: "armor",
        shared_words: &[],
        opening: None,
        load: on_demand!(armor, armor::load),
    },
    Calculator {
        name: "army",
        game: "army",
        shared_words: &[],
        opening: None,
        load: on_demand!(army, army::load),
    },
];

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(shell::App);
}
