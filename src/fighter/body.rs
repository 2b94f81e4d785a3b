//! A fighter's size, speed, senses and scores.

use oddsmith_dnd5e::fighter::{Edition, Size, defaults};
use strum::VariantNames;

use super::{
    attack,
    keys::{Keys, quiet, row},
    parts::Part,
};
use crate::ui::prelude::*;

pub const KEYS: &[&str] =
    &["size", "speed", "fly", "blindsight", "initiative_advantage", "other_attacks"];

/// A character's sheet has these.
const OF_SHEET: &[&str] = &["scores", "edition"];

pub fn fold(fighter: Keys) -> AnyView {
    let keys = [KEYS, if fighter.is_character() { &[] } else { OF_SHEET }].concat();
    fighter.fold("body", "", &keys, Part::Body(fighter))
}

pub fn fields(keys: Keys) -> Vec<AnyView> {
    let mut fields =
        vec![quiet(keys, size_and_speed), keys.switches(&["blindsight", "initiative_advantage"])];
    if !keys.is_character() {
        let are_set = keys.is_set("scores");
        in_force(Signal::derive(move || are_set.get().then(|| t("duel.scores"))));
        fields.push(keys.six("scores", &defaults::SCORE.to_string(), false));
        fields.push(keys.select(
            "edition",
            choices("duel.edition", Edition::VARIANTS),
            Value::Null,
        ));
    }
    keys.name_entries_in_force("other_attacks");
    fields.push(quiet(keys, |keys| vec![attack::list(keys, "other_attacks", "add_other_attack")]));
    fields
}

/// Nearly every monster has these, so they are not listed beside the answer.
fn size_and_speed(keys: Keys) -> Vec<AnyView> {
    let size = keys.usual("size").get_untracked().as_str().map_or(json!(Size::Medium), Value::from);
    vec![row(vec![
        keys.select("size", choices("duel.size", Size::VARIANTS), size),
        keys.number("speed", defaults::SPEED),
        keys.number("fly", 0),
    ])]
}
