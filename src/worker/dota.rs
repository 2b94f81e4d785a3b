//! The Dota 2 worker.

use oddsmith_web::worker::{run, serve};

fn main() {
    serve(&[("dota", run::<oddsmith_dota::Scenario>)]);
}
