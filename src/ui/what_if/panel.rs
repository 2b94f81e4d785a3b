//! The "What if" tab: the question, and the curve that answers it.

use oddsmith_core::numbers::to_json;

use super::{Offer, ask, curve::Finding};
use crate::ui::{deferred::is_building, field, fold::AllFields, prelude::*};

/// How many points a range starts with, alone and as the second of a grid.
const POINTS: [f64; 2] = [20.0, 8.0];

pub(super) async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let (draft, offer) = (draft(), expect_context::<Offer>());
    let before = StoredValue::new(use_context::<BeforeCharting>());
    let range = move |document: &mut Value, path: &str, points| {
        before.get_value().inspect(|BeforeCharting(ready)| ready(document, path));
        untrack(|| ask::range(document, path, points))
    };
    // Charts another field, with the figure and the target that were chosen.
    let chart = move |path: String| {
        let watch = offer.figures.read_untracked().first().map(|watch| watch.path.clone());
        draft.edit(|document| {
            let old = document["vary"].take();
            document["vary"] = range(document, &path, POINTS[0]);
            path::set(document, "vary.watch", old["watch"].as_str().or(watch.as_deref()).into());
            path::set(document, "vary.target", old["target"].clone());
        });
    };
    Effect::new(move || {
        if let Some(path) = offer.wanted.get() {
            offer.wanted.set(None);
            chart(path);
        }
    });
    let ready = dynamic(move || {
        let button = |ReadyQuestion { label, ask }| view! { <Button label class="pill" on_press=move || draft.edit(ask) /> };
        offer.questions.get().into_iter().map(button).collect_view()
    });
    let is_set = |path: &'static str| Memo::new(move |_| !draft.get(path).is_null());
    let (is_asked, is_grid) = (is_set("vary"), is_set("vary.and"));
    let watch = watched(offer);
    let add_second = move |path: String| {
        draft.edit(|document| document["vary"]["and"] = range(document, &path, POINTS[1]));
    };
    let details = dynamic(move || {
        is_asked.get().then(|| view! {
            <Range at="vary" />
            <Row><Figure offer watch /> {dynamic(move || (!is_grid.get()).then(|| view! { <Target watch /> }))}</Row>
            <FieldPicker at="vary.and" label=t("vary.and") on_pick=add_second />
            {dynamic(move || is_grid.get().then(|| view! { <Range at="vary.and" /> }))}
            <Row>
                <span hidden=move || !is_grid.get()>
                    <Button label=t("vary.one_field") class="small" on_press=move || draft.set("vary.and", Value::Null) />
                </span>
                <Button label=t("vary.clear") class="small" on_press=move || draft.set("vary", Value::Null) />
            </Row>
        })
    });
    view! {
        <section class="card what-if" data-label=t("vary.tab")>
            <p class="hint" hidden=is_asked>{t("vary.hint")}</p>
            {dynamic(move || is_asked.get().then(|| view! { <Finding watch /> }))}
            <div class="row">{ready}</div>
            <FieldPicker at="vary" label=t("vary.field") on_pick=chart />
            {details}
        </section>
    }
    .into_any()
}

/// The figure that the scenario's `vary` watches. One that the page has no name for goes by its path.
fn watched(offer: Offer) -> Memo<Watch> {
    let (asked, run) = (draft().watch("vary.watch"), run());
    Memo::new(move |_| {
        let path =
            asked.read().as_str().map(str::to_owned).or_else(|| run.curve.read().text("watch"));
        let (path, figures) = (path.unwrap_or_default(), offer.figures.read());
        let known = figures.iter().find(|watch| watch.path == path).cloned();
        known.unwrap_or_else(|| Watch::number(&path, path.clone()))
    })
}

#[component]
fn FieldPicker(
    at: &'static str,
    label: String,
    #[prop(into)] on_pick: Callback<String>,
) -> impl IntoView {
    let (path, candidates) = (format!("{at}.field"), RwSignal::new(Vec::new()));
    let field = draft().watch(&path);
    let shown = Signal::derive(move || {
        let paths = field.get();
        let paths = paths.as_array().cloned().unwrap_or_else(|| vec![paths]);
        paths.iter().filter_map(Value::as_str).map(field::label).collect::<Vec<_>>().join(", ")
    });
    // The fields in closed folds are built for the list, which waits for them.
    let AllFields(wants_all) = expect_context();
    on_cleanup(move || _ = wants_all.try_set(false));
    Effect::new(move || {
        if wants_all.get() && !is_building() {
            candidates.set(untrack(ask::fields));
        }
    });
    let on_open = Callback::new(move |()| wants_all.set(true));
    view! { <Picker path label candidates shown placeholder=t("vary.choose") on_open on_pick /> }
}

#[component]
fn Range(at: &'static str) -> impl IntoView {
    let field = move |key: &str| {
        view! { <NumberField path=format!("{at}.{key}") label=t(&format!("vary.{key}")) kind=Kind::Decimal signed=true /> }
    };
    view! { <Row>{["from", "to", "step"].map(field)}</Row> }
}

#[component]
fn Figure(offer: Offer, watch: Memo<Watch>) -> impl IntoView {
    let draft = draft();
    let all = Memo::new(move |_| {
        let mut all = offer.figures.get();
        if !all.contains(&watch.read()) {
            all.push(watch.get());
        }
        all
    });
    let options = Signal::derive(move || {
        let chosen = all.read().iter().position(|figure| *figure == *watch.read());
        (all.get().into_iter().map(|figure| figure.label).collect(), chosen.unwrap_or_default())
    });
    // A target for one figure means nothing for another.
    let choose = move |index: usize| {
        draft.edit(|document| {
            document["vary"]["watch"] = all.read_untracked()[index].path.as_str().into();
            path::set(document, "vary.target", Value::Null);
        });
    };
    view! { <Menu path="vary.watch" label=t("vary.watch") options on_choose=choose /> }
}

/// A chance is typed as a percentage, and kept as the fraction that the report gives.
#[component]
fn Target(watch: Memo<Watch>) -> impl IntoView {
    let (draft, is_chance) = (draft(), Memo::new(move |_| watch.read().is_chance));
    let target = draft.watch("vary.target");
    dynamic(move || {
        let (unit, label) =
            if is_chance.get() { (100.0, "vary.target_percent") } else { (1.0, "vary.target") };
        let scaled = |value: Value, by: f64| {
            value.as_f64().map_or(value, |number| to_json((number * by * 1e9).round() / 1e9))
        };
        let value = Signal::derive(move || scaled(target.get(), unit));
        let on_change =
            Callback::new(move |typed| draft.set("vary.target", scaled(typed, 1.0 / unit)));
        untrack(
            || view! { <Input path="vary.target".into() label=t(label) kind=Some(Kind::Decimal) value on_change signed=true /> },
        )
    })
}
