//! A search box over a long list of names.

use leptos::prelude::*;
use oddsmith_core::names;

use super::{dynamic, field::Slot};
use crate::state::words::t;

/// More matches than this only show as the search narrows.
const MAX_SHOWN: usize = 400;

#[derive(Clone, PartialEq)]
pub struct Candidate {
    pub id: String,
    pub name: String,
    /// Shown beside the name, such as a price.
    pub detail: String,
    /// Other names that find it.
    pub nicknames: Vec<String>,
}

impl Candidate {
    /// How well the query matches, from 0 for best.
    fn rank(&self, query: &str) -> Option<usize> {
        let names = [&self.name].into_iter().chain(&self.nicknames).map(|name| simplify(name));
        let rank = |name: String| {
            let mut words = query.split(' ');
            let tests =
                [name == query, name.starts_with(query), words.all(|word| name.contains(word))];
            tests.iter().position(|&passes| passes)
        };
        names.filter_map(rank).min()
    }
}

/// Nobody types the punctuation of "Eul's" or "Anti-Mage".
fn simplify(name: &str) -> String {
    names::fold(name.trim()).replace(['\'', '’', '.'], "").replace('-', " ")
}

/// Picks one of `candidates` by name or nickname. `path` names the field whose refusal it shows.
#[component]
pub fn Picker(
    #[prop(into)] path: String,
    label: String,
    #[prop(into)] candidates: Signal<Vec<Candidate>>,
    /// The ids of those that are not on offer now.
    #[prop(optional, into)]
    except: Signal<Vec<String>>,
    /// What the box shows while it is not being searched, such as the current choice.
    #[prop(optional, into)]
    shown: Signal<String>,
    #[prop(optional)] placeholder: String,
    /// Called as the list opens, so that the candidates can be fetched only then.
    #[prop(optional, into)]
    on_open: Option<Callback<()>>,
    #[prop(into)] on_pick: Callback<String>,
) -> impl IntoView {
    let slot = Slot::new(&path, Signal::default());
    let list_id = StoredValue::new(format!("{}:list", slot.id));
    let option_id = move |index: usize| format!("{}.{index}", list_id.read_value().as_str());
    // `None` while the list is closed.
    let query = RwSignal::new(None::<String>);
    let active = RwSignal::new(0);
    let matches = Memo::new(move |_| {
        let Some(query) = query.get().map(|query| simplify(&query)) else { return Vec::new() };
        let (candidates, except) = (candidates.read(), except.get());
        let rank = |it: &Candidate| it.rank(&query).filter(|_| !except.contains(&it.id));
        let ranks: Vec<_> = candidates.iter().map(rank).collect();
        let of_rank =
            |rank| candidates.iter().zip(&ranks).filter(move |pair| *pair.1 == Some(rank));
        (0..3).flat_map(of_rank).take(MAX_SHOWN).map(|pair| pair.0.clone()).collect()
    });
    let search = move |text: String| {
        on_open.inspect(|on_open| on_open.run(()));
        query.set(Some(text));
        active.set(0);
    };
    let pick = move |index: usize| {
        let id = matches.read_untracked().get(index).map(|candidate| candidate.id.clone());
        if let Some(id) = id {
            query.set(None);
            on_pick.run(id);
        }
    };
    let key = move |event: web_sys::KeyboardEvent| {
        let (at, count) = (active.get_untracked(), matches.read_untracked().len().max(1));
        let is_open = query.read_untracked().is_some();
        match (event.key().as_str(), is_open) {
            ("ArrowDown", true) => active.set((at + 1) % count),
            ("ArrowUp", true) => active.set((at + count - 1) % count),
            ("ArrowDown", false) => search(String::new()),
            ("Enter", true) => pick(at),
            ("Escape", true) => query.set(None),
            _ => return,
        }
        event.prevent_default();
        // A pick may have moved the page on, and its list is about to go.
        let option = document().get_element_by_id(&option_id(active.get_untracked()));
        if let Some(option) = option.filter(|_| query.read_untracked().is_some()) {
            let options = web_sys::ScrollIntoViewOptions::new();
            options.set_block(web_sys::ScrollLogicalPosition::Nearest);
            option.scroll_into_view_with_scroll_into_view_options(&options);
        }
    };
    let options = dynamic(move || {
        let option = |(index, candidate): (usize, Candidate)| {
            view! {
                <li
                    role="option"
                    id=option_id(index)
                    aria-selected=move || (active.get() == index).to_string()
                    on:click=move |_| pick(index)
                >
                    <span>{candidate.name}</span>
                    <small>{candidate.detail}</small>
                </li>
            }
        };
        matches.get().into_iter().enumerate().map(option).collect_view()
    });
    // Pressing an option must not take the focus, which would close the list first.
    let keep_focus = |event: web_sys::MouseEvent| event.prevent_default();
    let close = move |_| _ = query.try_set(None);
    let select_all =
        |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let is_open = move || !matches.read().is_empty();
    let finds_nothing =
        move || query.read().is_some() && !is_open() && !candidates.read().is_empty();
    let control = view! {
        <div class="picker">
            <input
                type="text"
                role="combobox"
                id=slot.id.clone()
                autocomplete="off"
                enterkeyhint="go"
                spellcheck="false"
                placeholder=placeholder
                data-label=label.clone()
                aria-autocomplete="list"
                aria-controls=list_id.get_value()
                aria-expanded=move || is_open().to_string()
                aria-activedescendant=move || is_open().then(|| option_id(active.get()))
                aria-invalid=slot.invalid()
                aria-describedby=slot.fault_id()
                prop:value=move || query.get().unwrap_or_else(|| shown.get())
                on:focus=select_all
                on:click=move |_| search(query.get_untracked().unwrap_or_default())
                on:input=move |event| search(event_target_value(&event))
                on:blur=close
                on:keydown=key
            />
            <ul role="listbox" id=list_id.get_value() aria-label=label.clone() tabindex="-1" on:mousedown=keep_focus>
                {options}
            </ul>
            <p role="status">{move || if finds_nothing() { t("ui.no_match") } else { String::new() }}</p>
        </div>
    };
    slot.frame(label, "wide", control.into_any())
}
