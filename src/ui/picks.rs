//! A list of things, each picked by name.

use leptos::prelude::*;
use oddsmith_engine::Phrase;

use super::{Button, Candidate, Glyph, Picker, dynamic, field, in_force, list::focus};
use crate::state::words::say;

/// The `chosen` ids as chips, under a search box that adds one. `path` only names it.
#[component]
pub fn Picks(
    #[prop(into)] path: String,
    label: String,
    placeholder: String,
    candidates: Signal<Vec<Candidate>>,
    /// The ids of those that are not on offer now.
    #[prop(optional, into)]
    except: Signal<Vec<String>>,
    #[prop(into)] chosen: Signal<Vec<String>>,
    #[prop(into)] on_change: Callback<Vec<String>>,
) -> impl IntoView {
    /// No list may be longer. One that is, from a link, is refused before it is worth drawing.
    const MAX_SHOWN: usize = 300;
    let names = Memo::new(move |_| {
        let candidates = candidates.read();
        let name = |id: String| {
            candidates.iter().find(|known| known.id == id).map_or(id, |known| known.name.clone())
        };
        chosen.get().into_iter().take(MAX_SHOWN).map(name).collect::<Vec<_>>()
    });
    in_force::if_folded(&label, move || {
        Some(names.read().join(", ")).filter(|names| !names.is_empty())
    });
    let on_pick = move |id: String| on_change.run([chosen.get_untracked(), vec![id]].concat());
    let path = StoredValue::new(path);
    let remove = move |index: usize| {
        let mut ids = chosen.get_untracked();
        // The keyboard should not be left on a chip that is about to go.
        if index + 1 >= ids.len() {
            focus(field::control(&path.read_value()));
        }
        if index < ids.len() {
            ids.remove(index);
            on_change.run(ids);
        }
    };
    let chips = dynamic(move || {
        let names = names.get().into_iter().enumerate();
        names.map(|(index, name)| chip(name, Box::new(move || remove(index)))).collect_view()
    });
    view! {
        <div class="picks">
            <Picker path=path.get_value() label placeholder candidates except on_pick />
            <div class="chips">{chips}</div>
        </div>
    }
}

/// A name, with a button that takes it out of its list.
pub(super) fn chip(name: String, remove: Box<dyn Fn()>) -> AnyView {
    let label = say(&Phrase::new("ui.remove").with("what", name.as_str()));
    view! { <span class="chip">{name} <Button label icon=Glyph::CLOSE class="bare quiet" on_press=remove /></span> }
        .into_any()
}
