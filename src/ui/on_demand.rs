//! A part of the page whose code is only downloaded when it comes into view.

use leptos::{context::Provider, prelude::*};

use super::{Button, deferred::spawn_building, dynamic};
use crate::{
    calculator::Loading,
    state::{notices, words::t},
};

/// The view that `load` gives, which is made with `on_demand!`. It takes what it needs from context.
#[component]
pub fn OnDemand(load: fn() -> Loading) -> impl IntoView {
    let loaded = RwSignal::new(None);
    let fetch = move || {
        spawn_building(Box::pin(async move {
            loaded.try_set(Some(load().await.map_err(notices::warn)));
        }));
    };
    fetch();
    dynamic(move || {
        loaded.get().map(|loaded| match loaded {
            Ok(view) => untrack(view),
            Err(()) => {
                view! { <div><Button label=t("ui.try_again") on_press=fetch /></div> }.into_any()
            }
        })
    })
}

/// The view that `load` gives, with `props` in its context.
pub fn on_demand_with<T: Send + Sync + 'static>(props: T, load: fn() -> Loading) -> AnyView {
    view! { <Provider value=props><OnDemand load /></Provider> }.into_any()
}
