//! The figures to pin and to chart, and the ready questions about them.

use oddsmith_armor::{Formula, Report, defaults};
use oddsmith_core::vary::round_step;

use super::{
    common::{called, limb_name},
    game, wardrobe, weapon,
};
use crate::ui::prelude::*;

pub fn figures(report: &Report) -> Vec<Watch> {
    let mut figures = vec![Watch::number("expected_damage", t("armor.average_damage"))];
    if report.search.is_some() {
        figures.push(Watch::number("outfits.0.expected_damage", t("armor.best_damage")));
    }
    figures.push(Watch::number("weight", t("armor.weight")));
    figures
        .extend(report.figures.keys().map(|it| Watch::number(format!("figures.{it}"), called(it))));
    for (key, code) in [("total", "armor.watch.damage"), ("hits_to_disable", "armor.watch.hits")] {
        figures.extend(report.body.limbs.iter().map(|limb| {
            let label = say(&Phrase::new(code).with("limb", limb_name(limb)));
            Watch::number(format!("limbs.{limb}.{key}"), label)
        }));
    }
    figures
}

pub fn all() -> Vec<ReadyQuestion> {
    vec![ReadyQuestion { label: t("armor.hits_by_resistance"), ask: hits_by_resistance }]
}

/// Varies the resistance that matters most: to the blow's main type, of the worn piece that meets
/// the most blows. It watches the limb on which that piece meets the most.
fn hits_by_resistance(scenario: &mut Value) {
    let damage = weapon::blow(scenario, weapon::chosen(scenario))["damage"].take();
    let amount = |kind: &String| damage[kind].as_f64().unwrap_or(defaults::AMOUNT);
    let kind = most(game::types(scenario), amount).unwrap_or_default();

    let (limbs, pieces) = (game::limbs(scenario), wardrobe::entries(&scenario["pieces"]));
    let met = |at: usize, limb: &String| {
        let hits = scenario["hit_weights"][limb].as_f64().unwrap_or(defaults::HIT_WEIGHT);
        hits * pieces[at]["coverage"][limb].as_f64().unwrap_or(defaults::COVERAGE)
    };
    let worn = (0..pieces.len()).filter(|&at| pieces[at]["worn"] != false);
    let piece = most(worn, |&at| limbs.iter().map(|limb| met(at, limb)).sum());
    // With nothing worn, the first piece is put on.
    let piece = piece.or((!pieces.is_empty()).then_some(0));
    let limb =
        most(&limbs, |limb| piece.map_or(0.0, |at| met(at, limb))).cloned().unwrap_or_default();
    if piece.is_none() {
        let piece = json!({"name": t("armor.new_piece"), "coverage": {limb.as_str(): 1}});
        scenario["pieces"] = json!([piece]);
    }
    let piece = format!("pieces.{}", piece.unwrap_or(0));
    path::set(scenario, &format!("{piece}.worn"), Value::Null);

    let formula = game::formula(scenario);
    let to = match formula {
        Formula::Divisor => 6.0,
        Formula::Percent => 90.0,
        Formula::Flat => amount(&kind).max(1.0),
    };
    scenario["vary"] = json!({
        "field": format!("{piece}.resistance.{kind}"),
        "from": json_number(formula.neutral()),
        "to": json_number(to),
        "step": json_number(round_step((to - formula.neutral()) / 5.0, false)),
        "watch": format!("limbs.{limb}.hits_to_disable"),
    });
}

/// The first of those that measure most.
fn most<T>(all: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    all.into_iter().reduce(|best, next| if measure(&next) > measure(&best) { next } else { best })
}
