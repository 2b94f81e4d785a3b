//! A part of the page whose code is only downloaded when it comes into view.

use leptos::{prelude::*, task::spawn_local};

use super::dynamic;
use crate::{calculator::Loading, state::notices};

/// The view that `load` gives, which is made with `on_demand!`. It takes what it needs from context.
#[component]
pub fn OnDemand(load: fn() -> Loading) -> impl IntoView {
    let view = RwSignal::new(None);
    spawn_local(async move {
        match load().await {
            Ok(loaded) => _ = view.try_set(Some(loaded)),
            Err(reason) => notices::warn(reason),
        }
    });
    dynamic(move || view.get().map(untrack))
}
