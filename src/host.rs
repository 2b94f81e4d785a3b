//! The few things that are shorter to say in JavaScript: `js/host.js`.

use oddsmith_core::Phrase;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = fetchText)]
    async fn fetch_text(path: &str) -> Result<JsValue, JsValue>;

    /// Resolves to the status and the bytes of the reply.
    #[wasm_bindgen(catch, js_name = fetchElsewhere)]
    async fn fetch_reply(address: &str) -> Result<JsValue, JsValue>;

    /// Resolves to the import worker's reply to `task`.
    #[wasm_bindgen(catch, js_name = runFileTask)]
    pub async fn run_file_task(task: &JsValue) -> Result<JsValue, JsValue>;

    /// A game's worker: the one that was started with the page, or else a new one.
    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker(calc: &str) -> Result<web_sys::Worker, JsValue>;

    /// The language that the user chose, or else the first of the browser's that we have.
    #[wasm_bindgen(js_name = preferredLanguage)]
    pub fn preferred_language() -> String;

    /// The files with the shell's words and a calculator's.
    #[wasm_bindgen(js_name = wordFiles)]
    pub fn word_files(language: &str, calc: &str) -> Vec<String>;

    /// The file that translates the English names in a calculator's answers, if it needs one.
    #[wasm_bindgen(js_name = nameFile)]
    pub fn name_file(language: &str, calc: &str) -> Option<String>;

    /// In a worker: has `receive` called with each of the page's messages, the earlier ones too.
    #[wasm_bindgen(js_name = receiveWith)]
    pub fn receive_with(receive: &JsValue);

    /// Lets waiting messages in, without the delay that a timer would add.
    #[wasm_bindgen(js_name = yieldNow)]
    pub async fn yield_now();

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

    /// Keeps the heights of an element's children in its CSS variables `--height-0` and so on.
    #[wasm_bindgen(js_name = measureChildren)]
    pub fn measure_children(element: &JsValue);

    #[wasm_bindgen(js_name = wasReloaded)]
    pub fn was_reloaded() -> bool;

    /// Asks the browser never to erase what is stored, and resolves to whether it agrees.
    #[wasm_bindgen(js_name = persistStorage)]
    pub async fn persist_storage() -> JsValue;

    /// Installs the service worker, and calls `offer` with a function that applies an update.
    #[wasm_bindgen(js_name = watchForUpdates)]
    pub fn watch_for_updates(offer: &JsValue);
}

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since this page or worker started.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    /// In a worker: sends a message to the page.
    #[wasm_bindgen(js_name = postMessage)]
    pub fn post(message: &JsValue);
}

/// The text of one of this build's files.
pub async fn fetch(path: &str) -> Result<String, Phrase> {
    let text = fetch_text(path).await.ok().and_then(|text| text.as_string());
    text.ok_or_else(|| not_loaded(path))
}

/// The status and the body of another site's reply, if one arrives. The page asks only when the
/// user presses a button that names the site, which the policy in `index.html` must allow.
pub async fn fetch_elsewhere(address: &str) -> Option<(u16, Vec<u8>)> {
    let reply = js_sys::Array::from(&fetch_reply(address).await.ok()?);
    Some((reply.get(0).as_f64()? as u16, js_sys::Uint8Array::new(&reply.get(1)).to_vec()))
}

/// Reads the JSON that came from one of this build's files.
pub fn parse<T: DeserializeOwned>(path: &str, json: &str) -> Result<T, Phrase> {
    serde_json::from_str(json).map_err(|error| {
        Phrase::new("refusal.bad_data").with("file", path).with("detail", error.to_string())
    })
}

pub fn not_loaded(file: &str) -> Phrase {
    Phrase::new("shell.not_loaded").with("file", file)
}
