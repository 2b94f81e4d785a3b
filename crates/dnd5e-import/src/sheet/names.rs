//! From what another tool calls a thing to the product's id for it.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::loose::{capitalised, join};

#[derive(Deserialize)]
pub(super) struct Names {
    /// A word in the name of each class's subclass in the SRDs.
    pub(super) subclasses: BTreeMap<String, String>,
    /// The building blocks that stand for a feature of another book.
    pub(super) blocks: BTreeMap<String, Vec<String>>,
    pub(super) blocks_2024: BTreeMap<String, Vec<String>>,
    /// Other names of gear.
    pub(super) items: BTreeMap<String, String>,
    /// Features that are a part of the figures, or of a feature with another name.
    pub(super) included: Vec<String>,
    no_bearing: Vec<String>,
    no_bearing_endings: Vec<String>,
}

pub(super) static NAMES: LazyLock<Names> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/names.json")).expect("the names are tested")
});

/// As `hunters-mark`.
pub(super) fn id(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "").replace("(legacy)", "");
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// The ids that a name such as "Fighting Style: Archery (Fighter)" may stand for, the fullest first.
pub(super) fn ids(name: &str) -> [String; 3] {
    let bare = name.split('(').next().unwrap_or_default();
    [name, bare, bare.rsplit(':').next().unwrap_or_default()].map(id)
}

/// Whether there is no need to say that a thing of this name is left out.
pub(super) fn goes_unsaid(name: &str) -> bool {
    // "Skilled: Nature" is a choice within a feat.
    let within = id(name.split(':').next().unwrap_or_default());
    let is_idle = |id: &String| {
        NAMES.no_bearing.contains(id)
            || NAMES.no_bearing_endings.iter().any(|end| id.ends_with(end))
    };
    is_idle(&within)
        || ["maneuvers", "maneuver-options", "weapon-mastery"].contains(&within.as_str())
        || ids(name).iter().any(|id| is_idle(id) || NAMES.included.contains(id))
}

/// The longest of the `known` ids whose words are all in the name: `light-crossbow` for
/// "Crossbow, Light +1", or for Foundry's `lightcrossbow`.
pub(super) fn within<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = id(name);
    let is_in = |id: &&str| {
        id.replace('-', "") == name
            || id.split('-').all(|word| name.split('-').any(|own| own == word))
    };
    known.into_iter().filter(is_in).max_by_key(|id| id.len())
}

/// As "Fire Bolt" for `fire-bolt`.
pub(super) fn title(id: &str) -> String {
    join(id.split('-').map(capitalised), " ")
}
