use leptos::{context::Provider, prelude::*};

/// The title of the card that a control is in.
#[derive(Clone, Copy)]
pub(super) struct Heading(pub(super) Signal<String>);

/// A part of the view that is built again when what it reads changes.
///
/// Each closure in a `view!` brings its own copy of the rendering code. These all share one.
pub fn dynamic<V: IntoView + 'static>(view: impl Fn() -> V + Send + 'static) -> AnyView {
    fn shared(view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        (move || view()).into_any()
    }
    shared(Box::new(move || view().into_any()))
}

/// A titled panel. The class `series-n` marks it with a chart's colour.
#[component]
pub fn Card(
    #[prop(into)] title: Signal<String>,
    #[prop(optional, into)] class: String,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("card {class}") data-label=title>
            <h2>{title}</h2>
            <Provider value=Heading(title)>{children()}</Provider>
        </section>
    }
}

/// Controls side by side, wrapping as the width allows.
#[component]
pub fn Row(#[prop(optional)] class: &'static str, children: Children) -> impl IntoView {
    view! { <div class=format!("row {class}")>{children()}</div> }
}

/// Scrolls to the results, once they are laid out, unless their top is in view.
pub(super) fn show_results() {
    request_animation_frame(|| {
        let results = document().get_element_by_id("results");
        if let Some(results) =
            results.filter(|results| results.get_bounding_client_rect().top() < 0.0)
        {
            results.scroll_into_view();
        }
    });
}
