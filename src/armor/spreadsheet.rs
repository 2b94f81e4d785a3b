//! A list to and from CSV. The worker reads and writes the file.

use std::rc::Rc;

use oddsmith_engine::armor::Table;
use oddsmith_web::{
    host,
    protocol::{Errand, News},
};
use wasm_bindgen::JsValue;

use crate::{state::pool, ui::prelude::*};

#[component]
pub fn Spreadsheet(table: Table) -> impl IntoView {
    let (draft, key) = (draft(), table.key());
    // Stays in view while the file is corrected in another window.
    let fault = RwSignal::new(String::new());
    let errand = move |file: JsValue| Errand {
        document: draft.with(Value::to_string),
        list: key.into(),
        file,
    };
    let import = move |(name, file): (String, Vec<u8>)| {
        let about = move |code: &str| Phrase::new(code).with("file", name.as_str());
        let listener = move |news| match news {
            News::Made(json, notes) => {
                draft.replace(serde_json::from_str(&json).unwrap_or_default());
                fault.try_set(String::new());
                notices::confirm(
                    about(&format!("armor.imported.{key}")).with("count", draft.count(key)),
                );
                notes.into_iter().for_each(notices::warn);
            }
            News::Refused(refusal) => {
                fault.try_set(say(&about("armor.not_imported").with("reason", refusal.reason)));
            }
            _ => {}
        };
        pool::send_on(errand(js_sys::Uint8Array::from(&file[..]).into()), Rc::new(listener));
    };
    let export = move || {
        let listener = move |news| match news {
            News::Made(csv, _) => host::download(&format!("{key}.csv"), "text/csv", &csv),
            News::Refused(refusal) => {
                notices::warn(Phrase::new("armor.not_exported").with("reason", refusal.reason));
            }
            _ => {}
        };
        pool::send_on(errand(JsValue::NULL), Rc::new(listener));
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
