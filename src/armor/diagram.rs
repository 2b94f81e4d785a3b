//! The body, facing the viewer and coloured by the damage that each limb takes.

use oddsmith_engine::armor::{Limb, Report};

use super::{damage_text, limb_name};
use crate::ui::prelude::*;

/// The steps of the colour scale, which `armor.css` has as `heat-0` and up.
const SHADES: usize = 7;

/// Each limb is a button that the stylesheet places and shapes.
#[component]
pub fn Diagram(answer: Answer<Report>, chosen: RwSignal<Limb>) -> impl IntoView {
    let part = |&limb: &Limb| {
        let damage = answer.map(move |report| damage_text(report.limbs[limb].total, 1));
        let shade = answer.map(move |report| shade(report, limb));
        view! {
            <button
                type="button"
                class=move || format!("limb {} {}", limb.key(), shade.get())
                title=limb_name(limb)
                aria-pressed=move || (chosen.get() == limb).to_string()
                on:click=move |_| chosen.set(limb)
            >
                <span class="unseen">{limb_name(limb)}" "</span>
                {damage}
            </button>
        }
    };
    let swatch = |shade| view! { <i class=format!("heat-{shade}")></i> };
    let whole = answer.map(|report| words::number(whole_blow(report), 1));
    view! {
        <div class="diagram">
            <div class="body" role="group" aria-label=t("armor.choose_limb")>
                {Limb::ALL.iter().map(part).collect_view()}
            </div>
            <p class="scale" aria-hidden="true">"0" {(0..SHADES).map(swatch).collect_view()} {whole}</p>
            <p class="hint">{t("armor.diagram_hint")}</p>
        </div>
    }
}

fn whole_blow(report: &Report) -> f64 {
    report.blow.iter().map(|(_, amount)| amount).sum()
}

/// The scale runs from nothing to the whole blow, so that colours mean the same for every outfit.
fn shade(report: &Report, limb: Limb) -> String {
    match report.limbs[limb].total.map(|total| total / whole_blow(report).max(f64::MIN_POSITIVE)) {
        None => "lethal".to_owned(),
        Some(share) if share > 1.001 => "amplified".to_owned(),
        // Rounded down, so that only a limb that takes the whole blow has the last shade.
        Some(share) => format!("heat-{}", (share * (SHADES - 1) as f64 + 0.001) as usize),
    }
}
