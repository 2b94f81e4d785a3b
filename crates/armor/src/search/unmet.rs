//! Says which limits no outfit meets.

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::problem::{Problem, WEIGHT};
use crate::{
    design::{Design, Limit},
    formula::tidy,
};

/// `lightest` is the least weight of an outfit that meets all other limits, if any does.
pub(super) fn refusal(design: &Design, problem: &Problem, lightest: Option<f64>) -> Refusal {
    let goal = &design.goal;
    let locked: f64 = design.pieces(&goal.locked).iter().map(|piece| piece.weight).sum();
    let best = |at: usize| tidy(problem.sum_of_most(|choice| choice.gains[WEIGHT + 1 + at]));
    let out_of_reach = (0..).zip(&goal.limits).find(|(at, limit)| limit.slack() + best(*at) < 0.0);
    let all: Vec<Phrase> = goal.limits.iter().map(|&limit| words(design, limit)).collect();
    let (field, reason) = match (out_of_reach, lightest, goal.limits.as_slice()) {
        (_, _, limits)
            if limits.is_empty() || goal.max_weight.is_some_and(|it| it < tidy(locked)) =>
        {
            let reason = Phrase::new("armor.refusal.locked_too_heavy").with("least", tidy(locked));
            (Field::new("search.max_weight"), reason)
        }
        (Some((at, &limit)), ..) => {
            let reason = match limit {
                Limit::Inventory(floor) => Phrase::new("armor.refusal.too_few_cells")
                    .with("min", floor as u32)
                    .with("most", best(at)),
                Limit::Floor(..) => Phrase::new("armor.refusal.floor").with("most", best(at)),
                Limit::Ceiling(..) => {
                    Phrase::new("armor.refusal.ceiling").with("least", 0.0 - best(at))
                }
            };
            (field(design, limit), reason.with("limit", words(design, limit)))
        }
        (None, Some(least), limits) => {
            let reason = Phrase::new("armor.refusal.limits_clash").with("least", tidy(least));
            (field(design, limits[0]), reason.with("limits", all))
        }
        (None, None, limits) => (
            field(design, limits[0]),
            Phrase::new("armor.refusal.limits_unmet").with("limits", all),
        ),
    };
    let outfits = if goal.locked.is_empty() {
        "armor.refusal.no_outfit"
    } else {
        "armor.refusal.no_locked_outfit"
    };
    field.refuse(reason.with("none", Phrase::new(outfits)).with("max_weight", goal.max_weight))
}

fn field(design: &Design, limit: Limit) -> Field {
    let figures = &design.catalogue.figures;
    match limit {
        Limit::Inventory(_) => Field::new("search.min_inventory"),
        Limit::Floor(figure, _) => Field::new("search.min").at(&figures[figure]),
        Limit::Ceiling(figure, _) => Field::new("search.max").at(&figures[figure]),
    }
}

fn words(design: &Design, limit: Limit) -> Phrase {
    let on = |code, figure: usize| {
        Phrase::new(code).with("name", design.catalogue.figures[figure].as_str())
    };
    match limit {
        Limit::Inventory(floor) => Phrase::new("armor.limit.inventory").with("value", floor),
        Limit::Floor(figure, floor) => on("armor.limit.floor", figure).with("value", floor),
        Limit::Ceiling(figure, ceiling) => on("armor.limit.ceiling", figure).with("value", ceiling),
    }
}
