//! The work that a point of a `vary` can do without.

use serde_json::Value;

use crate::{scenario::is_played, training::RETRAINED_BUILDS};

/// Takes out of `document` whatever the figure at `watch` does not depend on.
pub(crate) fn trim(document: &mut Value, watch: &str) {
    let mut path = watch.split('.');
    let (part, position) = (path.next(), path.next());
    let is_proven = !is_played(document);
    // The counts of a search depend on all that it is asked for.
    let Some(keys) = document.as_object_mut().filter(|_| part != Some("search")) else { return };
    for extra in ["curve", "saving", "order", "mine"] {
        // The search for a played fight starts from `mine`.
        if part != Some(extra) && (is_proven || extra != "mine") {
            keys.remove(extra);
        }
    }
    // Only a proven search is sure to find the same best build when it lists fewer.
    let is_best = part != Some("builds") || position == Some("0");
    if is_proven && is_best && document["items"].is_null() {
        let needed = if document["search"]["skills"] == true { RETRAINED_BUILDS } else { 1 };
        if document["search"]["top"].as_u64().is_none_or(|top| top > needed as u64) {
            document["search"]["top"] = needed.into();
        }
    }
}
