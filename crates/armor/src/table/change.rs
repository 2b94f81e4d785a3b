//! Brings a scenario's other keys into line with the game and the pieces of a table.

use oddsmith_core::{Phrase, path};
use serde_json::{Value, json};

use super::{
    cells::number,
    entries::remove,
    record::{ANATOMY, Record},
};
use crate::{Body, Formula, Names, Scenario, design::Catalogue};

/// Sets the body and the formula. Unless the `old` anatomy is kept, that of the `record` takes its
/// place, or a plain one.
pub(super) fn change_game(
    document: &mut Value,
    [old, new]: [&Scenario; 2],
    keeps_anatomy: bool,
    record: Option<&Record>,
    catalogue: &Catalogue,
) -> Vec<Phrase> {
    let (before, mut notes) = (ANATOMY.map(|key| document[key].clone()), Vec::new());
    if new.body != old.body || new.formula != old.formula {
        document["body"] = json!(new.body);
        document["formula"] = json!(new.formula);
    }
    let shared = old.body.types.iter().filter(|kind| new.body.types.contains(kind)).count();
    let is_akin = keeps_anatomy || 2 * shared >= old.body.types.len();
    let type_notes = follow(document, &old.body, &new.body);
    if shared < old.body.types.len() {
        if is_akin {
            notes.extend(type_notes);
        } else {
            remove(document, "weapons");
            remove(document, "weapon");
            path::set(document, "search.mix", Value::Null);
        }
        notes.extend(ensure_blow(document, new, catalogue));
    }
    if !keeps_anatomy {
        let mut keys = record.map_or_else(|| json!({}), |record| record.keys.clone());
        record.map(|record| follow(&mut keys, &record.game.body, &new.body));
        ANATOMY.into_iter().for_each(|key| path::set(document, key, keys[key].clone()));
        let code =
            if record.is_some() { "armor.csv.own_anatomy" } else { "armor.csv.plain_anatomy" };
        let has_changed = ANATOMY.iter().zip(before).any(|(key, before)| document[key] != before);
        notes.extend(has_changed.then(|| Phrase::new(code)));
    }
    notes
}

/// Moves what `document` says of the `old` body to the `new` one, and says what became of the types.
fn follow(document: &mut Value, old: &Body, new: &Body) -> Vec<Phrase> {
    for (lost, heir) in heirs(&old.limbs, &new.limbs) {
        Names::Limbs.rename(document, lost, heir);
    }
    let follow_type = |(lost, heir): (&str, Option<&str>)| {
        Names::Types.rename(document, lost, heir);
        let code = if heir.is_some() { "armor.csv.type_renamed" } else { "armor.csv.type_dropped" };
        Phrase::new(code).with("old", lost).with("new", heir)
    };
    heirs(&old.types, &new.types).into_iter().map(follow_type).collect()
}

/// Each name that is gone, with the new one that stands in its place, if it was only renamed.
fn heirs<'a>(old: &'a [String], new: &'a [String]) -> Vec<(&'a str, Option<&'a str>)> {
    let lost: Vec<usize> = (0..old.len()).filter(|&at| !new.contains(&old[at])).collect();
    let added: Vec<usize> = (0..new.len()).filter(|&at| !old.contains(&new[at])).collect();
    let heir = |at: usize| match (&lost[..], &added[..]) {
        ([_], &[only]) => Some(new[only].as_str()),
        _ => (lost == added).then(|| new[at].as_str()),
    };
    lost.iter().map(|&at| (old[at].as_str(), heir(at))).collect()
}

/// A blow of every type stands in for one that has no type left.
fn ensure_blow(document: &mut Value, game: &Scenario, catalogue: &Catalogue) -> Option<Phrase> {
    let mut weapons = document["weapons"].as_array().into_iter().flatten();
    let chosen = weapons.find(|weapon| weapon["name"] == document["weapon"]);
    let amounts = chosen.map_or(&document["weapon"], |weapon| &weapon["damage"]);
    if amounts.as_object().is_some_and(|amounts| !amounts.is_empty()) {
        return None;
    }
    for key in ["up_to", "penetration", "penetration_pct"] {
        remove(document, key);
    }
    let amount = number(trial_amount(game, catalogue));
    document["weapon"] =
        game.body.types.iter().map(|kind| (kind.clone(), amount.clone())).collect();
    Some(Phrase::new("armor.csv.new_blow").with("amount", amount))
}

/// An amount of each type that sets outfits apart: under the flat formula, more than any stops.
fn trial_amount(game: &Scenario, catalogue: &Catalogue) -> f64 {
    const USUAL: f64 = 10.0;
    let mut most = vec![0.0; catalogue.slots.len()];
    for piece in catalogue.pieces.iter().filter(|_| game.formula == Formula::Flat) {
        most[piece.slots[0]] =
            piece.resistance.iter().copied().fold(most[piece.slots[0]], f64::max);
    }
    ((most.iter().sum::<f64>() / USUAL).floor() + 1.0) * USUAL
}

fn keep_keys(object: Option<&mut Value>, keys: &[String]) {
    if let Some(Value::Object(object)) = object {
        object.retain(|key, _| keys.contains(key));
    }
}

/// Drops the search's demands on pieces, figures and cells that the new catalogue lacks.
pub(super) fn drop_lost_limits(document: &mut Value, catalogue: &Catalogue) -> Option<Phrase> {
    let search = document.get_mut("search").filter(|search| search.is_object())?;
    let before = search.clone();
    for key in ["locked", "banned"] {
        if let Some(Value::Array(names)) = search.get_mut(key) {
            names.retain(|name| catalogue.pieces.iter().any(|piece| piece.name == *name));
        }
    }
    keep_keys(search.get_mut("min"), &catalogue.figures);
    keep_keys(search.get_mut("max"), &catalogue.figures);
    if catalogue.pieces.iter().all(|piece| piece.inventory == 0) {
        remove(search, "min_inventory");
    }
    (*search != before).then(|| Phrase::new("armor.csv.limits_dropped"))
}
