//! The armour worker.

use oddsmith_web::worker::{run, serve};

fn main() {
    serve(&[("armor", run::<oddsmith_armor::Scenario>)]);
}
