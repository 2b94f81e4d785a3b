//! A box for a pasted stat block, and what was made of each of its lines.

use leptos::task::spawn_local;
use oddsmith_web::file_task::FileTask;

use super::KeepButton;
use crate::{calculator::on_demand, ui::prelude::*};

/// A stat block that has been read.
pub struct Pasted {
    pub text: String,
    /// Its keys, as a scenario has them.
    pub fighter: Value,
    /// The keys that this box gave before, if the text is a correction of that one.
    pub corrects: Option<Value>,
}

/// Reads what is pasted into it, and what the draft has at `path`. A text that is refused changes
/// nothing.
#[component]
pub fn PasteBox(
    #[prop(into)] path: String,
    /// What the fold and its box are called.
    title: String,
    /// What the button is called that reads a text that was typed or corrected.
    button: String,
    /// The one fighter that it fills, if there is one. The reading shows only while that is its own.
    #[prop(optional)]
    fills: Option<Signal<Value>>,
    #[prop(into)] on_read: Callback<Pasted>,
) -> impl IntoView {
    let (open, paths) = (RwSignal::new(false), vec![path.clone()]);
    let reader = Reader { path, label: title.clone(), button, fills, on_read, open };
    view! { <Fold title paths open class="paste">{on_demand_with(reader, on_demand!(paste, load))}</Fold> }
}

/// What the content of the fold is made from, once its code has come.
#[derive(Clone)]
struct Reader {
    path: String,
    label: String,
    button: String,
    fills: Option<Signal<Value>>,
    on_read: Callback<Pasted>,
    open: RwSignal<bool>,
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let Reader { path, label, button, fills, on_read, open } = expect_context();
    let text = RwSignal::new(String::new());
    // The text that was last sent to be read, and its reading or its refusal.
    let sent = RwSignal::new(String::new());
    let outcome = RwSignal::new(Ok::<_, Phrase>(Value::Null));
    let last_given = StoredValue::new(None::<Value>);
    let read = move || {
        let text = text.get_untracked();
        sent.set(text.clone());
        outcome.set(Ok(Value::Null));
        spawn_local(async move {
            let reading = reading(&text).await;
            // The answer to an earlier text is dropped.
            if sent.try_get_untracked().is_some_and(|last| last == text) {
                if let Ok(reading) = &reading {
                    let fighter = reading["fighter"].clone();
                    let last = last_given.write_value().replace(fighter.clone());
                    let corrects = last.filter(|last| is_same_creature(last, &fighter));
                    on_read.run(Pasted { text, fighter, corrects });
                }
                outcome.set(reading);
            }
        });
    };
    let given = draft().watch(&path);
    Effect::new(move |_| {
        if let Some(given) = given.get().as_str() {
            text.set(given.to_owned());
            open.set(true);
            read();
        }
    });
    let is_pasting = StoredValue::new(false);
    let edit = move |event| {
        text.set(event_target_value(&event));
        if std::mem::take(&mut *is_pasting.write_value()) {
            read();
        }
    };
    let is_empty = Signal::derive(move || text.read().trim().is_empty());
    let fault =
        Memo::new(move |_| outcome.read().as_ref().err().filter(|_| !is_empty.get()).map(say));
    let shown = Memo::new(move |_| {
        let reading = outcome.get().ok().filter(|it| !it.is_null() && text.get() == sent.get())?;
        let is_in_use = fills.is_none_or(|it| is_same_creature(&it.read(), &reading["fighter"]));
        is_in_use.then_some(reading)
    });
    let lines = move || {
        let mut reading = shown.get()?;
        let lines = reading["lines"].as_array()?.iter().map(line).collect_view();
        let monster =
            Some(reading["fighter"].take()).filter(|it| !crate::fighter::is_character(it));
        let keep = monster.map(|monster| view! { <div><KeepButton monster /></div> });
        Some(view! { <dl class="taken">{lines}</dl> {keep} })
    };
    let (id, fault_id) = (format!("field.{path}"), format!("field.{path}:fault"));
    view! {
        <div class="field">
            <textarea
                id=id
                rows="5"
                spellcheck="false"
                aria-label=label.clone()
                data-label=label
                aria-describedby=fault_id.clone()
                aria-invalid=move || fault.read().is_some().then_some("true")
                prop:value=text
                on:paste=move |_| is_pasting.set_value(true)
                on:input=edit
            />
            <p class="fault" role="alert" id=fault_id>{move || fault.get().unwrap_or_default()}</p>
        </div>
        <Button label=button disabled=is_empty on_press=read />
        {dynamic(lines)}
    }
    .into_any()
}

/// A correction changes the name or the figures, and not both.
fn is_same_creature(one: &Value, other: &Value) -> bool {
    one["name"] == other["name"]
        || ["hp", "ac", "attacks"].iter().all(|&key| one[key] == other[key])
}

async fn reading(text: &str) -> Result<Value, Phrase> {
    futures::future::try_join(words::add(super::WORDS), words::add("import")).await?;
    let task = FileTask::StatBlock;
    task.run(text.as_bytes()).await.map_err(|refusal| refusal.reason)
}

/// A line of the block: what was taken from it, and what was left out.
pub fn line(line: &Value) -> AnyView {
    let has = |key: &str| line[key].as_array().is_some_and(|list| !list.is_empty());
    let words =
        |key: &str| say(&Phrase::new(format!("monsters.{key}")).with("list", line[key].clone()));
    let (class, taken) = match (has("taken"), has("left_out")) {
        (false, false) => ("idle", t("monsters.no_bearing")),
        (false, true) => ("", String::new()),
        (true, _) => ("", words("taken")),
    };
    // A part of a character is named by a phrase.
    let name = say(&Phrase::new("monsters.taken").with("list", line["name"].clone()));
    let left_out = has("left_out").then(|| view! { <strong>{words("left_out")}</strong> });
    view! { <div class=class><dt>{name}</dt><dd>{taken} {left_out}</dd></div> }.into_any()
}
