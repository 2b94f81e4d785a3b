//! The worker: runs the engine's jobs in slices, and listens to the page in between.

mod errands;
mod jobs;

use oddsmith_web::protocol::{self, News, Order};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

fn main() {}

/// Takes a message from the page. `js/worker.js` calls this once the module has loaded.
#[wasm_bindgen]
pub fn receive(message: JsValue) {
    match protocol::decode(message) {
        Some(Order::Solve { job, question, helpers }) => {
            spawn_local(jobs::begin(job).solve(question, helpers));
        }
        Some(Order::Help { job, question, share }) => {
            spawn_local(jobs::begin(job).help(question, share));
        }
        Some(Order::Absorb { job, tally }) => jobs::deliver(job, tally),
        Some(Order::Errand { job, errand }) => {
            jobs::tell(job, errands::run(&errand).unwrap_or_else(News::Refused));
        }
        Some(Order::Stop) | None => jobs::stop(),
    }
}
