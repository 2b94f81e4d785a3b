//! One menu for all that can be saved of the results in view.

use leptos::{html, prelude::*};

use super::{Button, Glyph, Icon, dynamic, focus};
use crate::state::words::t;

#[derive(Clone, Copy, Default)]
pub(super) struct Exports(RwSignal<Vec<Export>>);

/// In context, it is set once the menu has been opened, for a report that is only then made whole.
#[derive(Clone, Copy)]
pub struct ExportOpened(pub RwSignal<bool>);

#[derive(Clone)]
struct Export {
    label: String,
    is_ready: Signal<bool>,
    save: Callback<()>,
}

/// Lists a file in the export menu whenever it `is_ready`, for as long as this view lives.
pub fn offer_export(title: &str, format: &str, is_ready: Signal<bool>, save: Callback<()>) {
    let Some(Exports(all)) = use_context() else { return };
    all.write().push(Export { label: format!("{title} ({format})"), is_ready, save });
    on_cleanup(move || _ = all.try_update(|all| all.retain(|export| export.is_ready != is_ready)));
}

impl Exports {
    pub(super) fn menu(self) -> AnyView {
        let (menu, is_open) = (NodeRef::<html::Details>::new(), RwSignal::new(false));
        let opened = use_context::<ExportOpened>();
        let toggled = move |_| {
            opened.inspect(|ExportOpened(opened)| opened.set(true));
            is_open.set(menu.get_untracked().is_some_and(|menu| menu.open()));
        };
        let close = move || {
            focus(menu.get_untracked().and_then(|menu| menu.first_element_child()));
            is_open.set(false);
        };
        let entry = move |Export { label, save, .. }| {
            let save = move || {
                save.run(());
                close();
            };
            view! { <Button label class="quiet" on_press=save /> }
        };
        let entries = dynamic(move || {
            let all = if is_open.get() { self.0.get() } else { Vec::new() };
            let ready = all.into_iter().filter(|export| export.is_ready.try_get() == Some(true));
            ready.map(entry).collect_view()
        });
        view! {
            <details
                class="export"
                node_ref=menu
                prop:open=is_open
                on:toggle=toggled
                on:keydown=move |event| if event.key() == "Escape" { close() }
            >
                <summary class="button quiet small"><Icon glyph=Glyph::DOWNLOAD /><span>{t("ui.export")}</span></summary>
                <div>{entries}</div>
            </details>
        }
        .into_any()
    }
}
