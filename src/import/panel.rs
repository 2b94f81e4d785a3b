//! The ways to hand over a file, and what came of the last ones.

use leptos::task::spawn_local;
use web_sys::{HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    Delivery, Inbox,
    arrivals::{Arrivals, Outcome},
    collection::CollectionSearch,
    listed,
    place::Imported,
    row::OutcomeRow,
};
use crate::{
    monsters::{self, KeptMonsters},
    state::draft::Draft,
    ui::prelude::*,
};

pub async fn load() -> Result<View, Phrase> {
    futures::future::try_join(words::add("import"), words::add(monsters::WORDS)).await?;
    Ok(view)
}

fn view() -> AnyView {
    let (inbox, draft) = (expect_context::<Inbox>(), draft());
    let (rows, collections) = (RwSignal::new(Vec::new()), RwSignal::new(Vec::new()));
    let is_reading = RwSignal::new(false);
    Effect::new(move |_| {
        if is_reading.get() || inbox.waiting.read().is_empty() {
            return;
        }
        let deliveries = std::mem::take(&mut *inbox.waiting.write_untracked());
        is_reading.set(true);
        spawn_local(async move {
            let mut arrivals = Arrivals::default();
            for delivery in deliveries {
                arrivals.add(delivery).await;
            }
            // The user may have left for another calculator.
            if is_reading.try_set(false).is_none() {
                place(draft, inbox, &mut arrivals.to_place);
                rows.set(arrivals.rows);
                collections.set(arrivals.collections);
                request_animation_frame(move || show(inbox));
            }
        });
    });
    let on_read = Callback::new(move |outcome: Outcome| {
        place(draft, inbox, &mut Vec::from_iter(outcome.creature.clone()));
        rows.write().insert(0, outcome);
    });
    let on_refused = Callback::new(move |refused| rows.set(refused));
    let collections = dynamic(move || {
        let search = |(index, collection)| view! { <CollectionSearch index collection on_read on_refused /> };
        let all = collections.get().into_iter().enumerate();
        untrack(|| all.map(search).collect_view())
    });
    let rows = dynamic(move || {
        let row = |outcome| view! { <OutcomeRow outcome destination=inbox.destination /> };
        let all = rows.get().into_iter();
        untrack(|| all.map(row).collect_view())
    });
    view! {
        <p class="hint">{t("import.hint")}</p>
        {ways_in(inbox)}
        <p class="hint" role="status">{move || if is_reading.get() { t("import.reading") } else { String::new() }}</p>
        {collections}
        <ul class="imported">{rows}</ul>
        <KeptMonsters />
    }
    .into_any()
}

fn ways_in(inbox: Inbox) -> AnyView {
    let choose = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        inbox.waiting.write().extend(input.files().and_then(listed));
        // Cleared, the input reports the same file again once it is corrected.
        input.set_value("");
    };
    // A file's text may be megabytes long, so it is never put into the box.
    let paste = move |event: web_sys::ClipboardEvent| {
        event.prevent_default();
        event.stop_propagation();
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        let delivery = super::files_of(event.clipboard_data()).or(text.map(Delivery::Text));
        inbox.waiting.write().extend(delivery);
    };
    let text = RwSignal::new(String::new());
    let read =
        move || inbox.waiting.write().push(Delivery::Text(std::mem::take(&mut text.write())));
    let button = dynamic(move || {
        (!text.read().is_empty()).then(|| view! { <Button label=t("import.read") on_press=read /> })
    });
    view! {
        <Row>
            <label class="button">
                <Icon glyph=Glyph::UPLOAD />
                <span>{t("import.open")}</span>
                <input type="file" class="unseen" multiple on:change=choose />
            </label>
            <textarea
                rows="1"
                spellcheck="false"
                aria-label=t("import.paste")
                placeholder=t("import.paste")
                prop:value=text
                on:paste=paste
                on:input=move |event| text.set(event_target_value(&event))
            />
            {button}
        </Row>
    }
    .into_any()
}

/// One step of the history, so that Undo takes it all back.
fn place(draft: Draft, inbox: Inbox, creatures: &mut [Imported]) {
    if creatures.is_empty() {
        return;
    }
    let mut placed = 0;
    draft.edit(|scenario| placed = inbox.destination.put_all(scenario, creatures));
    let names: Vec<Value> =
        creatures[..placed].iter().map(|it| it.fighter["name"].clone()).collect();
    notices::confirm(Phrase::new("import.added").with("names", names));
}

fn show(inbox: Inbox) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(card) = inbox.card.try_get_untracked().flatten() {
        card.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
