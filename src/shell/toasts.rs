//! Shows the notices.

use leptos::prelude::*;

use crate::{
    state::{
        notices::{self, Notice},
        words::{say, t},
    },
    ui::{Button, Glyph, dynamic},
};

#[component]
pub fn Toasts() -> impl IntoView {
    let toasts = dynamic(|| notices::all().into_iter().map(toast).collect_view());
    view! { <aside class="toasts" aria-label=t("shell.notices") aria-live="polite">{toasts}</aside> }
}

fn toast(notice: Notice) -> impl IntoView {
    let code = notice.text.code.clone();
    let dismiss = move || notices::dismiss(&code);
    let action = notice.action.map(|(label, action)| {
        let dismiss = dismiss.clone();
        let press = move || {
            dismiss();
            action();
        };
        view! { <Button label=t(label) class="primary" on_press=press /> }
    });
    view! {
        <div class=if notice.is_warning { "toast warning" } else { "toast" }>
            <p>{say(&notice.text)}</p>
            {action}
            <Button label=t("shell.dismiss") icon=Glyph::CLOSE class="bare quiet" on_press=dismiss />
        </div>
    }
}
