//! A character's species, features and feats: which are counted, and as what.

use oddsmith_dnd5e::{Choice, choice_ids};
use serde_json::{Value, json};

use super::{
    Sheet, add,
    names::{self, NAMES},
};
use crate::{Line, loose::Loose};

/// Another book's species plays as one without traits, and its own are named among the features.
pub(super) fn take_species(sheet: &Sheet, keys: &mut Value) -> Line {
    let mut line = Line::of_part("species");
    match names::within(&sheet.species, choice_ids(Choice::Species)) {
        Some(species) => {
            keys["species"] = species.into();
            line.take(&sheet.species);
        }
        None => line.leave_out(&sheet.species),
    }
    line
}

/// Both lists are written even if empty, as a class would otherwise bring its usual choices.
pub(super) fn choose(sheet: &Sheet, keys: &mut Value) {
    (keys["feats"], keys["styles"]) = (json!([]), json!([]));
    for name in own(sheet) {
        for (key, id) in choices(sheet, name) {
            add(&mut keys[key], id);
        }
    }
}

/// Accounts for each feature, given what the character's keys come to.
pub(super) fn account(sheet: &Sheet, derived: &Value) -> Line {
    let abilities = derived.at("keys.abilities").list().iter().map(|ability| &ability["name"]);
    let counted: Vec<String> = derived["features"]
        .list()
        .iter()
        .chain(abilities)
        .map(|name| names::id(name.str()))
        .collect();
    let mut line = Line::of_part("features");
    for name in own(sheet) {
        if !choices(sheet, name).is_empty()
            || names::ids(name).iter().any(|id| counted.contains(id))
        {
            line.take(name);
        } else {
            line.leave_out(name);
        }
    }
    line
}

/// Without a halfling's Lucky, which comes with the species and is not the feat.
fn own(sheet: &Sheet) -> Vec<&str> {
    let mut features: Vec<&str> = sheet.features.iter().map(String::as_str).collect();
    let is_halfling = names::id(&sheet.species).contains("halfling") && !features.contains(&"Luck");
    if let Some(at) = features.iter().position(|name| is_halfling && *name == "Lucky") {
        features.remove(at);
    }
    features
}

/// The ids that a feature stands for, each with the key that takes it.
fn choices(sheet: &Sheet, name: &str) -> Vec<(&'static str, &'static str)> {
    let ids = names::ids(name);
    let of_edition =
        |id| NAMES.blocks_2024.get(id).filter(|_| sheet.is_2024).or(NAMES.blocks.get(id));
    if let Some(blocks) = ids.iter().find_map(of_edition) {
        return blocks.iter().map(|block| ("feats", block.as_str())).collect();
    }
    // A building block's id only describes it, and may be another feature's name.
    let is_named =
        |id: &&str| ids.iter().any(|own| own == id) && !NAMES.included.iter().any(|own| own == id);
    let lists = [("styles", Choice::Styles), ("feats", Choice::Feats)].into_iter();
    lists
        .filter_map(|(key, choice)| Some((key, choice_ids(choice).into_iter().find(is_named)?)))
        .collect()
}
