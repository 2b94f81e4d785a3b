//! Characters and monsters from other tools' files, for the duel and the encounter.
//!
//! Only what listens for a drop or a paste comes with the page. The rest is loaded on demand.

mod arrivals;
mod collection;
mod panel;
mod place;
mod row;

use leptos::{ev, html};
use web_sys::{DataTransfer, File, FileList};

pub use self::place::{Destination, add_member};
use crate::{calculator::on_demand, ui::prelude::*};

/// What the user has handed over, and is not yet read.
#[derive(Clone)]
enum Delivery {
    Files(Vec<File>),
    Text(String),
}

/// What the panel is made from, once its code has come.
#[derive(Clone, Copy)]
struct Inbox {
    destination: Destination,
    waiting: RwSignal<Vec<Delivery>, LocalStorage>,
    card: NodeRef<html::Div>,
}

/// Takes what is dropped anywhere on the page, or is pasted outside a field.
#[component]
pub fn Import(destination: Destination) -> impl IntoView {
    let inbox =
        Inbox { destination, waiting: RwSignal::new_local(Vec::new()), card: NodeRef::new() };
    let open = RwSignal::new(false);
    let take = move |event: &web_sys::Event, delivery: Option<Delivery>| {
        if let Some(delivery) = delivery {
            event.prevent_default();
            inbox.waiting.write().push(delivery);
            open.set(true);
        }
    };
    let listeners = [
        window_event_listener(ev::dragover, |event| event.prevent_default()),
        window_event_listener(ev::drop, move |event| take(&event, files_of(event.data_transfer()))),
        window_event_listener(ev::paste, move |event| {
            let is_typing = document()
                .query_selector("input:not([type=file]):focus, textarea:focus")
                .is_ok_and(|it| it.is_some());
            let text = || {
                event
                    .clipboard_data()?
                    .get_data("text/plain")
                    .ok()
                    .filter(|it| !it.trim().is_empty())
            };
            if !is_typing {
                take(
                    &event,
                    files_of(event.clipboard_data()).or_else(|| text().map(Delivery::Text)),
                );
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! {
        <div node_ref=inbox.card class="import">
            <Card title=t("duel.import")>
                <Fold title=t("duel.import_from") open class="paste">
                    {on_demand_with(inbox, on_demand!(import, panel::load))}
                </Fold>
            </Card>
        </div>
    }
}

fn files_of(transfer: Option<DataTransfer>) -> Option<Delivery> {
    listed(transfer?.files()?)
}

fn listed(list: FileList) -> Option<Delivery> {
    let files: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    (!files.is_empty()).then_some(Delivery::Files(files))
}
