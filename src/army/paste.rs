//! Turns a pasted list of units into an army's stacks.

use leptos::task::spawn_local;
use oddsmith_army::Pasted;
use oddsmith_web::file_task::FileTask;

use super::common::word;
use crate::ui::prelude::*;

/// The box to paste into, for the army at `owner`.
#[component]
pub fn Paste(owner: String) -> impl IntoView {
    let (draft, owner) = (draft(), StoredValue::new(owner));
    let (typed, remarks) = (RwSignal::new(String::new()), RwSignal::new(Vec::new()));
    let read = move |text: &str, keeps_stacks: bool| {
        let owner = owner.get_value();
        let race = untrack(|| draft.get(&owner))["race"].as_str().map(str::to_owned);
        let task = FileTask::PasteArmy { text: text.to_owned(), race };
        spawn_local(async move {
            let pasted = task.run::<Pasted>(&[]).await;
            let said =
                pasted.as_ref().map_or_else(|refusal| vec![refusal.reason.clone()], remarks_on);
            // The army may have been removed while the worker was loading.
            let is_in_view = remarks.try_set(said).is_none();
            if let Ok(pasted) = pasted
                && is_in_view
                && !pasted.stacks.is_empty()
            {
                draft.edit(|scenario| fill(path::entry(scenario, &owner), pasted, keeps_stacks));
            }
        });
    };

    // A scenario from a file can hold an army as text, which the form's stacks do not show.
    let text_path = format!("{}.text", owner.read_value().as_str());
    let own_text = draft.watch(&text_path);
    let from_file = move || {
        let text = own_text.read().as_str()?.to_owned();
        let shown = text.clone();
        Some(view! {
            <p class="army-text">{shown}</p>
            <div><Button label=word("paste.convert") on_press=move || read(&text, true) /></div>
        })
    };

    let id = format!("paste.{}", owner.read_value().as_str());
    let is_blank = Signal::derive(move || typed.read().trim().is_empty());
    let replace = move || read(&typed.get_untracked(), false);
    let remarks =
        move || remarks.read().iter().map(|it| view! { <li>{say(it)}</li> }).collect_view();
    view! {
        {dynamic(from_file)}
        <Refused path=text_path label=word("paste") />
        <Fold title=word("paste") class="small paste">
            <label class="hint" for=id.clone()>{word("paste.hint")}</label>
            <textarea
                id=id.clone()
                rows="5"
                spellcheck="false"
                placeholder=word("paste.example")
                on:input=move |event| typed.set(event_target_value(&event))
            ></textarea>
            <div><Button label=word("paste.replace") disabled=is_blank on_press=replace /></div>
        </Fold>
        <ul class="remarks" aria-live="polite">{dynamic(remarks)}</ul>
    }
}

/// What was and was not understood.
fn remarks_on(pasted: &Pasted) -> Vec<Phrase> {
    let read = Phrase::new("army.paste.read").with("count", pasted.stacks.len());
    [&[read], &pasted.notices[..]].concat()
}

fn fill(army: &mut Value, pasted: Pasted, keeps_stacks: bool) {
    path::set(army, "race", pasted.race.into());
    path::set(army, "text", Value::Null);
    let stacks = path::list(path::entry(army, "stacks"));
    if !keeps_stacks {
        stacks.clear();
    }
    for stack in pasted.stacks {
        let mut entry = json!({"unit": stack.unit, "count": stack.count});
        path::set(&mut entry, "level", stack.level.into());
        stacks.push(entry);
    }
}
