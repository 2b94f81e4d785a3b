//! A calculator's worker: runs its jobs in slices, and listens to the page in between.

pub mod games;
mod jobs;

pub use jobs::run;
use wasm_bindgen::JsValue;

use self::jobs::{Assignment, Role};
use crate::{
    host,
    protocol::{self, Order},
};

/// Takes the page's orders for the life of the worker. `solve` is [`run`] for its calculator's scenario.
pub fn serve(solve: fn(Assignment)) {
    listen(move |message| {
        let order = protocol::decode(message).expect("the page is of this build");
        let assignment = match order {
            Order::Solve { job, question, helpers } => {
                Assignment::begin(job, question, Role::Solve { helpers })
            }
            Order::Help { job, question, share } => {
                Assignment::begin(job, question, Role::Help(share))
            }
            Order::Absorb { job, tally } => return jobs::deliver(job, tally),
            Order::Stop => return jobs::stop(),
        };
        solve(assignment);
    });
}

/// Hands each of the page's messages to `receive`. A panic there has the page replace the worker.
pub fn listen(receive: impl Fn(JsValue) + 'static) {
    console_error_panic_hook::set_once();
    let receive = wasm_bindgen::closure::Closure::<dyn Fn(JsValue)>::new(receive);
    host::receive_with(&receive.into_js_value());
}
