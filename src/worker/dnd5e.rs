//! The 5E worker.

use oddsmith_web::worker::{run, serve};

fn main() {
    serve(&[
        ("duel", run::<oddsmith_dnd5e::duel::Scenario>),
        ("encounter", run::<oddsmith_dnd5e::encounter::Scenario>),
    ]);
}
