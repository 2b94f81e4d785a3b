//! The few things that are shorter to say in JavaScript: `js/host.js`.

use oddsmith_engine::Phrase;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// The address of one of this build's files.
    pub fn asset(path: &str) -> String;

    #[wasm_bindgen(catch, js_name = fetchText)]
    async fn fetch_text(path: &str) -> Result<JsValue, JsValue>;

    /// Lets waiting messages in, without the delay that a timer would add.
    pub async fn breathe();

    #[wasm_bindgen(js_name = formatNumber)]
    pub fn format_number(value: f64, min_decimals: u8, max_decimals: u8) -> String;

    #[wasm_bindgen(js_name = pluralForm)]
    pub fn plural_form(value: f64) -> usize;

    #[wasm_bindgen(js_name = formatDate)]
    pub fn format_date(milliseconds: f64) -> String;

    /// Offers `text` as a file to save.
    pub fn download(name: &str, mime: &str, text: &str);

    /// Puts `text` on the clipboard, and resolves to whether that worked.
    #[wasm_bindgen(js_name = copyText)]
    pub async fn copy_text(text: &str) -> JsValue;

    /// Draws a [`Spec`](crate::chart::Spec), loading the charts if need be; `null` clears it.
    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(element: &JsValue, spec: &JsValue);

    #[wasm_bindgen(js_name = saveChart)]
    pub fn save_chart(spec: &JsValue, title: &str);

    /// Installs the service worker, and calls `offer` with a function that applies an update.
    #[wasm_bindgen(js_name = watchForUpdates)]
    pub fn watch_for_updates(offer: &JsValue);
}

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since this page or worker started.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// The text of one of this build's files.
pub async fn fetch(path: &str) -> Result<String, Phrase> {
    let text = fetch_text(path).await.ok().and_then(|text| text.as_string());
    text.ok_or_else(|| not_loaded(path))
}

pub fn not_loaded(file: &str) -> Phrase {
    Phrase::new("shell.not_loaded").with("file", file)
}
