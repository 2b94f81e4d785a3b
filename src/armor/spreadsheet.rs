//! A list to and from CSV. The worker reads and writes the file.

use leptos::task::spawn_local;
use oddsmith_engine::armor::Table;
use oddsmith_web::{errand::Errand, host};

use crate::ui::prelude::*;

#[component]
pub fn Spreadsheet(table: Table) -> impl IntoView {
    let (draft, key) = (draft(), table.key());
    // Stays in view while the file is corrected in another window.
    let fault = RwSignal::new(String::new());
    let import = move |(name, file): (String, Vec<u8>)| {
        let about = move |code: &str| Phrase::new(code).with("file", name.as_str());
        let errand = Errand::ImportTable { document: draft.with(Value::clone), list: key.into() };
        spawn_local(async move {
            match errand.run::<(Value, Vec<Phrase>)>(&file).await {
                Ok((document, notes)) => {
                    draft.replace(document);
                    fault.try_set(String::new());
                    let count = untrack(|| draft.count(key));
                    notices::confirm(about(&format!("armor.imported.{key}")).with("count", count));
                    notes.into_iter().for_each(notices::warn);
                }
                Err(refusal) => {
                    fault.try_set(say(&about("armor.not_imported").with("reason", refusal.reason)));
                }
            }
        });
    };
    let export = move || {
        let errand = Errand::ExportTable { document: draft.with(Value::clone), list: key.into() };
        spawn_local(async move {
            match errand.run::<String>(&[]).await {
                Ok(csv) => host::download(&format!("{key}.csv"), "text/csv", &csv),
                Err(refusal) => {
                    notices::warn(Phrase::new("armor.not_exported").with("reason", refusal.reason));
                }
            }
        });
    };
    view! {
        <div class="spreadsheet" id=format!("spreadsheet.{key}")>
            <Row>
                <FileButton label=t(&format!("armor.import.{key}")) accept=".csv,.tsv,.txt,text/csv" on_file=import />
                <Button label=t(&format!("armor.export.{key}")) icon=Glyph::DOWNLOAD on_press=export />
            </Row>
            <p class="fault" role="alert">{move || fault.get()}</p>
        </div>
    }
}
