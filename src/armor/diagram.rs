//! The body, coloured by the damage that each limb takes: the default one as a figure that faces
//! the viewer, and any other as tiles.

use oddsmith_armor::Report;

use super::{
    common::{damage_text, limb_name},
    game::is_human,
};
use crate::ui::prelude::*;

/// The steps of the colour scale, which `armor.css` has as `heat-0` and up.
const SHADES: usize = 7;

/// Each limb is a button that the stylesheet places and shapes.
#[component]
pub fn Diagram(
    answer: Answer<Report>,
    chosen: Memo<String>,
    choice: RwSignal<Option<String>>,
) -> impl IntoView {
    let limbs = answer.map(|report| report.body.limbs.clone());
    let limbs = Memo::new(move |_| limbs.get());
    let is_figure = Memo::new(move |_| is_human(&limbs.read()));
    let part = move |limb: String| {
        let (name, is_figure) = (limb_name(&limb), is_figure.get());
        let shape = if is_figure { limb.clone() } else { String::new() };
        let limb = StoredValue::new(limb);
        let total = move |report: &Report| Some(report.limbs.get(&limb.try_get_value()?)?.total);
        let damage = answer
            .map(move |report| total(report).map(|it| damage_text(it, 1)).unwrap_or_default());
        let shade =
            answer.map(move |report| total(report).map(|it| shade(report, it)).unwrap_or_default());
        view! {
            <button
                type="button"
                class=move || format!("limb {shape} {}", shade.get())
                title=name.clone()
                aria-pressed=move || (Some(chosen.get()) == limb.try_get_value()).to_string()
                on:click=move |_| choice.set(Some(limb.get_value()))
            >
                <span class=is_figure.then_some("unseen")>{name.clone()}" "</span>
                {damage}
            </button>
        }
    };
    let swatch = |shade| view! { <i class=format!("heat-{shade}")></i> };
    let whole = answer.map(|report| words::number(whole_blow(report), 1));
    view! {
        <div class="diagram">
            <div class=move || if is_figure.get() { "body" } else { "tiles" } role="group" aria-label=t("armor.choose_limb")>
                {dynamic(move || limbs.get().into_iter().map(part).collect_view())}
            </div>
            <p class="scale" aria-hidden="true">"0" {(0..SHADES).map(swatch).collect_view()} {whole}</p>
            <p class="hint">{move || t(if is_figure.get() { "armor.diagram_hint" } else { "armor.tiles_hint" })}</p>
        </div>
    }
}

fn whole_blow(report: &Report) -> f64 {
    report.blow.values().sum()
}

/// The scale runs from nothing to the whole blow, so that colours mean the same for every outfit.
fn shade(report: &Report, total: Option<f64>) -> String {
    match total.map(|total| total / whole_blow(report).max(f64::MIN_POSITIVE)) {
        None => "lethal".to_owned(),
        Some(share) if share > 1.001 => "amplified".to_owned(),
        // Rounded down, so that only a limb that takes the whole blow has the last shade.
        Some(share) => format!("heat-{}", (share * (SHADES - 1) as f64 + 0.001) as usize),
    }
}
