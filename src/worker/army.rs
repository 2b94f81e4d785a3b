//! The My Lands worker.

use oddsmith_web::worker::{run, serve};

fn main() {
    serve(&[("army", run::<oddsmith_army::Scenario>)]);
}
