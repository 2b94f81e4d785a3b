//! The results, one tab at a time.

use leptos::prelude::*;

use super::{dynamic, list::focus};
use crate::state::words::t;

/// The tabs of the results in view, by title.
#[derive(Clone, Copy)]
pub struct Tabs {
    all: RwSignal<Vec<Entry>>,
    /// The user's choice. Without one, or while that tab is hidden, the first is open.
    chosen: RwSignal<Option<String>>,
    open: Memo<Option<String>>,
    /// A phone shows only the first block of the first tab, until the user asks for the rest.
    pub(super) is_expanded: RwSignal<bool>,
}

#[derive(Clone)]
struct Entry {
    title: String,
    hidden: Signal<bool>,
}

impl Tabs {
    pub(super) fn new() -> Self {
        let (all, chosen, is_expanded) = Default::default();
        let open = Memo::new(move |_| {
            let (shown, chosen): (_, RwSignal<Option<String>>) = (shown(all), chosen);
            chosen.get().filter(|chosen| shown.contains(chosen)).or(shown.into_iter().next())
        });
        Self { all, chosen, open, is_expanded }
    }

    pub fn choose(self, title: String) {
        self.chosen.set(Some(title));
        self.is_expanded.set(true);
    }

    pub(super) fn collapse(self) {
        self.chosen.set(None);
        self.is_expanded.set(false);
    }

    pub(super) fn list(self) -> AnyView {
        let titles = Memo::new(move |_| shown(self.all));
        let tab = move |(index, title): (usize, String)| {
            let title = StoredValue::new(title);
            let is_open = move || self.open.get() == title.try_get_value();
            view! {
                <button
                    type="button"
                    role="tab"
                    id=format!("results.{index}")
                    aria-selected=move || if is_open() { "true" } else { "false" }
                    tabindex=move || if is_open() { "0" } else { "-1" }
                    on:click=move |_| self.choose(title.get_value())
                    on:keydown=move |event| self.step(&titles.get_untracked(), index, &event.key())
                >
                    {title.get_value()}
                </button>
            }
        };
        let tabs = dynamic(move || titles.get().into_iter().enumerate().map(tab).collect_view());
        view! { <div role="tablist" aria-label=t("ui.results")>{tabs}</div> }.into_any()
    }

    /// The arrow keys move along the tabs.
    fn step(self, titles: &[String], from: usize, key: &str) {
        let to = match key {
            "ArrowRight" => (from + 1) % titles.len(),
            "ArrowLeft" => (from + titles.len() - 1) % titles.len(),
            _ => return,
        };
        self.choose(titles[to].clone());
        focus(document().get_element_by_id(&format!("results.{to}")));
    }
}

fn shown(all: RwSignal<Vec<Entry>>) -> Vec<String> {
    let is_shown = |entry: &Entry| entry.hidden.try_get() == Some(false);
    all.get().into_iter().filter(is_shown).map(|entry| entry.title).collect()
}

/// A tab of the results. Its content only exists while it is open.
///
/// The first child of the first tab is the main chart: at first, a phone shows that alone.
#[component]
pub fn Tab(
    title: String,
    /// Follows whether the tab is open, for content that is only worked out then.
    #[prop(optional)]
    open: RwSignal<bool>,
    /// Whether it has nothing to show for this scenario.
    #[prop(optional, into)]
    hidden: Signal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    let tabs: Tabs = expect_context();
    tabs.all.write().push(Entry { title: title.clone(), hidden });
    let title = StoredValue::new(title);
    let own = title.get_value();
    on_cleanup(move || _ = tabs.all.try_update(|all| all.retain(|entry| entry.title != own)));
    let is_open = Memo::new(move |_| tabs.open.get() == title.try_get_value());
    Effect::new(move || open.set(is_open.get()));
    dynamic(move || {
        let panel = || view! { <div role="tabpanel" class="stack" aria-label=title.get_value()>{children()}</div> };
        is_open.get().then(|| untrack(panel))
    })
}
