//! The game's pictures, which come from Valve's servers once the user has turned them on.

use super::{game, word};
use crate::{state::storage::Storage, ui::prelude::*};

/// The policy in `index.html` names this host too.
const FOLDER: &str = "https://cdn.cloudflare.steamstatic.com/apps/dota2/images/dota_react";
const CHOICE: &str = "oddsmith.dota.pictures";

#[derive(Clone, Copy)]
struct Pictures(RwSignal<bool>);

pub fn provide_choice() {
    provide_context(Pictures(RwSignal::new(Storage::Local.get(CHOICE).is_some())));
}

#[component]
pub fn PicturesSwitch() -> impl IntoView {
    let Pictures(is_on) = expect_context();
    let on_change = move |wanted: bool| {
        is_on.set(wanted);
        // Without storage the choice still holds while this calculator is in view.
        let _ =
            if wanted { Storage::Local.set(CHOICE, "on") } else { Storage::Local.remove(CHOICE) };
    };
    view! { <Switch path="pictures" label=word("pictures") is_on on_change class="small" /> }
}

/// The picture of a hero or an item, to stand beside its name.
pub fn picture(id: &str) -> AnyView {
    let Pictures(is_on) = expect_context();
    // An id from a link may be any text, so only the game's own go into an address.
    let hero = || game::hero(&id.into()).map(|_| "heroes");
    let Some(kind) = game::item(id).map(|_| "items").or_else(hero) else { return ().into_any() };
    let (address, is_missing) = (format!("{FOLDER}/{kind}/{id}.png"), RwSignal::new(false));
    dynamic(move || {
        is_on.get().then(|| view! {
            <img class="picture" class:missing=is_missing alt="" referrerpolicy="no-referrer" src=address.clone() on:error=move |_| is_missing.set(true) />
        })
    })
}
