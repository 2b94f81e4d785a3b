//! Pieces and weapons to and from spreadsheets. The worker reads and writes the files.

use leptos::task::spawn_local;
use oddsmith_armor::table::Table;
use oddsmith_web::{file_task::FileTask, host};

use super::{parts::Part, preview::Pending};
use crate::{state::draft::Draft, ui::prelude::*};

const FILES: &str = ".csv,.tsv,.txt,.xlsx,text/csv";

#[component]
pub fn PiecesSheet() -> impl IntoView {
    let (draft, tabs) = (draft(), expect_context::<Tabs>());
    let (pending, fault) = (RwSignal::new(None), RwSignal::new(String::new()));
    let preview = move |(name, file): (String, Vec<u8>)| {
        let task = FileTask::PreviewPieces { document: draft.with(Value::clone) };
        fault.set(String::new());
        spawn_local(async move {
            match task.run(&file).await {
                Ok(preview) => _ = pending.try_set(Some(Pending { name, file, preview })),
                Err(refusal) => _ = fault.try_set(not_imported(&name, refusal.reason)),
            }
        });
    };
    let on_import = Callback::new(move |(name, imported): (String, (Value, Vec<Phrase>))| {
        accept(draft, Table::Pieces, &name, imported);
        // A table seldom says what is worn, so its best outfit is the first thing to see.
        tabs.choose(t("armor.tab.best"));
    });
    let is_pending = Memo::new(move |_| pending.read().is_some());
    let pasted = RwSignal::new(String::new());
    let is_blank = Signal::derive(move || pasted.read().trim().is_empty());
    let read_pasted = move || preview((t("armor.pasted"), pasted.get_untracked().into_bytes()));
    view! {
        <div class="spreadsheet" id="spreadsheet.pieces">
            {buttons(Table::Pieces, Callback::new(preview))}
            <Fold title=t("armor.paste") class="small">
                <label class="hint" for="paste.pieces">{t("armor.paste_hint")}</label>
                <textarea id="paste.pieces" rows="4" spellcheck="false" on:input=move |event| pasted.set(event_target_value(&event))></textarea>
                <div><Button label=t("armor.read_pasted") disabled=is_blank on_press=read_pasted /></div>
            </Fold>
            <p class="fault" role="alert">{move || fault.get()}</p>
        </div>
        {dynamic(move || is_pending.get().then(|| Part::Preview(pending, on_import).view()))}
    }
}

#[component]
pub fn WeaponsSheet() -> impl IntoView {
    // The fault stays in view while the file is corrected in another window.
    let (draft, fault) = (draft(), RwSignal::new(String::new()));
    let import = move |(name, file): (String, Vec<u8>)| {
        let task = FileTask::ImportWeapons { document: draft.with(Value::clone) };
        fault.set(String::new());
        spawn_local(async move {
            match task.run(&file).await {
                Ok(_) if fault.is_disposed() => {}
                Ok(imported) => accept(draft, Table::Weapons, &name, imported),
                Err(refusal) => _ = fault.try_set(not_imported(&name, refusal.reason)),
            }
        });
    };
    view! {
        <div class="spreadsheet" id="spreadsheet.weapons">
            {buttons(Table::Weapons, Callback::new(import))}
            <p class="fault" role="alert">{move || fault.get()}</p>
        </div>
    }
}

fn buttons(table: Table, on_file: Callback<(String, Vec<u8>)>) -> AnyView {
    let (draft, key) = (draft(), table.key());
    let export = move || {
        let task = FileTask::ExportTable { document: draft.with(Value::clone), list: key.into() };
        spawn_local(async move {
            match task.run::<String>(&[]).await {
                Ok(csv) => host::download(&format!("{key}.csv"), "text/csv", &csv),
                Err(refusal) => {
                    notices::warn(Phrase::new("armor.not_exported").with("reason", refusal.reason));
                }
            }
        });
    };
    view! {
        <Row>
            <FileButton label=t(&format!("armor.import.{key}")) accept=FILES on_file />
            <Button label=t(&format!("armor.export.{key}")) icon=Glyph::DOWNLOAD on_press=export />
        </Row>
    }
    .into_any()
}

fn accept(draft: Draft, table: Table, file: &str, (document, notes): (Value, Vec<Phrase>)) {
    draft.replace(document);
    let imported = Phrase::new(format!("armor.imported.{}", table.key())).with("file", file);
    notices::confirm(imported.with("count", untrack(|| draft.count(table.key()))));
    notes.into_iter().for_each(notices::warn);
}

fn not_imported(file: &str, reason: Phrase) -> String {
    say(&Phrase::new("armor.not_imported").with("file", file).with("reason", reason))
}
