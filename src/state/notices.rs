//! Messages to the user that belong to no field.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use oddsmith_engine::Phrase;

/// How long good news stays, in milliseconds.
const BRIEF: u32 = 4_000;

/// The key of a button's label, and what the button does.
type Action = (&'static str, Arc<dyn Fn() + Send + Sync>);

#[derive(Clone)]
pub struct Notice {
    pub text: Phrase,
    pub is_warning: bool,
    pub action: Option<Action>,
}

thread_local! {
    static NOTICES: ArcRwSignal<Vec<Notice>> = ArcRwSignal::default();
}

pub fn all() -> Vec<Notice> {
    NOTICES.with(Get::get)
}

/// Good news, which goes away by itself.
pub fn confirm(text: Phrase) {
    show(Notice { text: text.clone(), is_warning: false, action: None });
    Timeout::new(BRIEF, move || dismiss(&text.code)).forget();
}

/// Bad news, which stays until it is dismissed.
pub fn warn(text: Phrase) {
    show(Notice { text, is_warning: true, action: None });
}

/// News with a button, which stays until it is dismissed or the button is pressed.
pub fn offer(text: Phrase, label: &'static str, action: impl Fn() + Send + Sync + 'static) {
    show(Notice { text, is_warning: false, action: Some((label, Arc::new(action))) });
}

pub fn dismiss(code: &str) {
    NOTICES.with(|notices| notices.write().retain(|notice| notice.text.code != code));
}

fn show(notice: Notice) {
    dismiss(&notice.text.code);
    NOTICES.with(|notices| notices.write().push(notice));
}
