//! The top of a table of pieces, with a guess at each column for the user to correct.

use leptos::{html, task::spawn_local};
use oddsmith_armor::{
    Formula,
    table::{Answers, Layout, Preview, Role, Scale, Weightless},
};
use oddsmith_web::file_task::FileTask;

use crate::ui::prelude::*;

/// A file that has been looked at, and is not yet imported.
#[derive(Clone)]
pub struct Pending {
    pub name: String,
    pub file: Vec<u8>,
    pub preview: Preview,
}

/// The file's name, the new scenario, and what to tell the user of it.
pub type OnImport = Callback<(String, (Value, Vec<Phrase>))>;

/// Is open for as long as a file is `pending`.
#[component]
pub fn PreviewDialog(pending: RwSignal<Option<Pending>>, on_import: OnImport) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dynamic(move || {
        let content = pending.get().map(|file| untrack(|| content(file, dialog, on_import)))?;
        request_animation_frame(move || {
            if let Some(Some(dialog)) = dialog.try_get_untracked() {
                dialog.show_modal().expect("the dialog is in the page");
            }
        });
        Some(view! {
            <dialog class="preview" aria-label=t("armor.preview") node_ref=dialog on:close=move |_| pending.set(None)>
                {content}
            </dialog>
        })
    })
}

fn content(pending: Pending, dialog: NodeRef<html::Dialog>, on_import: OnImport) -> AnyView {
    let Pending { name, file, preview } = pending;
    let (draft, layout) = (draft(), RwSignal::new(preview.layout.clone()));
    let (fault, is_busy) = (RwSignal::new(None::<Phrase>), RwSignal::new(false));
    let title =
        Phrase::new("armor.preview.title").with("file", name.as_str()).with("count", preview.count);
    let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let import = Callback::new(move |()| {
        let (name, file) = (name.clone(), file.clone());
        let task = FileTask::ImportPieces {
            document: draft.with(Value::clone),
            layout: json!(layout.get()),
        };
        is_busy.set(true);
        spawn_local(async move {
            let imported = task.run(&file).await;
            // The dialog may have been closed meanwhile.
            if is_busy.try_set(false).is_some() {
                return;
            }
            match imported {
                Ok(imported) => {
                    close();
                    on_import.run((name, imported));
                }
                Err(refusal) => fault.set(Some(refusal.reason)),
            }
        });
    });
    let objection = dynamic(move || fault.get().map(|fault| objection(fault, layout, import)));
    let keeps = Signal::derive(move || layout.read().keeps_anatomy);
    let keep = move |keeps: bool| layout.write().keeps_anatomy = keeps;
    let formulas = Signal::derive(move || {
        let labels = Formula::ALL.iter().map(|it| t(&format!("armor.formula.{}", it.key())));
        (labels.collect(), position(Formula::ALL, layout.read().formula))
    });
    let set_formula = move |index: usize| layout.write().formula = Formula::ALL[index];
    let is_empty = |at: usize| {
        preview.headings[at].is_empty() && preview.rows.iter().all(|row| row[at].is_empty())
    };
    let columns = (0..preview.headings.len()).filter(|&at| !is_empty(at));
    let columns = columns.map(|at| column(&preview, at, layout)).collect_view();
    view! {
        <header>
            <h2>{say(&title)}</h2>
            <p class="hint">{t("armor.preview.hint")}</p>
        </header>
        <ul>{columns}</ul>
        <footer>
            <div role="alert">{objection}</div>
            <Switch path="import:keep" label=t("armor.preview.keep") is_on=keeps on_change=keep />
            <Row>
                <Menu path="import:formula" label=t("armor.formula") options=formulas on_choose=set_formula />
                <Button label=t("armor.preview.import") class="primary" disabled=is_busy on_press=move || import.run(()) />
                <Button label=t("armor.preview.cancel") on_press=close />
            </Row>
        </footer>
    }
    .into_any()
}

/// Why the table was not imported. If that is a doubt, a button for each answer, which tries again.
fn objection(reason: Phrase, layout: RwSignal<Layout>, import: Callback<()>) -> AnyView {
    type Reply = (&'static str, fn(&mut Answers));
    let (question, replies): (_, [Reply; 2]) = match reason.code.as_str() {
        Scale::QUESTION => (
            "ask.scale",
            [
                ("fractions", |it| it.resistances = Some(Scale::Fractions)),
                ("percents", |it| it.resistances = Some(Scale::Percents)),
            ],
        ),
        Weightless::QUESTION => (
            "ask.weight",
            [
                ("left_out", |it| it.weightless = Some(Weightless::LeftOut)),
                ("zero", |it| it.weightless = Some(Weightless::Zero)),
            ],
        ),
        _ => return view! { <p class="fault">{say(&reason)}</p> }.into_any(),
    };
    let words = |key: &str| {
        let mut phrase = reason.clone();
        phrase.code = format!("armor.preview.{key}");
        say(&phrase)
    };
    let buttons = replies.map(|(key, reply)| {
        let choose = move || {
            reply(&mut layout.write().answers);
            import.run(());
        };
        view! { <Button label=words(key) on_press=choose /> }
    });
    let question = words(question);
    view! { <div class="question"><p>{question}</p><Row>{buttons}</Row></div> }.into_any()
}

/// A column on its side, so that a wide table fits a phone: its heading, its first cells, its role.
fn column(preview: &Preview, at: usize, layout: RwSignal<Layout>) -> AnyView {
    let heading =
        Some(preview.headings[at].clone()).filter(|it| !it.is_empty()).unwrap_or("—".into());
    let cells =
        preview.rows.iter().map(|row| view! { <span>{row[at].clone()}</span> }).collect_view();
    let role = Memo::new(move |_| layout.read().columns[at].role);
    let options = Signal::derive(move || {
        let labels = Role::OF_PIECES.iter().map(|role| t(&format!("armor.role.{}", role.key())));
        (labels.collect(), position(Role::OF_PIECES, role.get()))
    });
    let on_choose = move |index: usize| {
        let (role, columns) = (Role::OF_PIECES[index], &mut layout.write().columns);
        // Only one column holds the names, the slots or the weights.
        for rival in columns.iter_mut().filter(|column| column.role == role && !role.is_named()) {
            rival.role = Role::Ignore;
        }
        columns[at].role = role;
    };
    let value = Signal::derive(move || layout.read().columns[at].name.as_str().into());
    let on_change = Callback::new(move |name: Value| {
        layout.write().columns[at].name = name.as_str().unwrap_or_default().to_owned();
    });
    let label = say(&Phrase::new("armor.preview.name").with("heading", heading.as_str()));
    view! {
        <li class:ignored=move || role.get() == Role::Ignore>
            <Menu path=format!("import:role.{at}") label=heading options on_choose />
            <div class="called" hidden=move || !role.get().is_named()>
                <Input path=format!("import:name.{at}") label kind=None value on_change class="bare" />
            </div>
            <p class="sample">{cells}</p>
        </li>
    }
    .into_any()
}

fn position<T: PartialEq>(all: &[T], chosen: T) -> usize {
    all.iter().position(|it| *it == chosen).expect("every choice is listed")
}
