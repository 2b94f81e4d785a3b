//! Cuts a scenario down to what one figure of its report depends on, for the points of a `vary`.

use serde_json::{Value, json};

/// The parts of a report that only the worn pieces and the chosen weapon have a say in.
const OF_THE_WORN: &[&str] =
    &["expected_damage", "bare_damage", "damage_range", "limbs", "weight", "inventory"];

pub(crate) fn trim(document: &mut Value, watch: &str) {
    let (part, varied) = (watch.split('.').next().unwrap_or_default(), varied_paths(document));
    let Some(scenario) = document.as_object_mut() else { return };
    if part != "trade_off" {
        scenario.remove("trade_off");
    }
    // A point at which no outfit meets the limits is refused, whatever is watched.
    let moves_a_limit = |path: &String| {
        path.split('.')
            .any(|key| ["search", "weight", "inventory", "figures", "share"].contains(&key))
    };
    if !OF_THE_WORN.contains(&part) || varied.iter().any(moves_a_limit) {
        return;
    }
    scenario.remove("search");
    scenario.remove("compare");

    let is_varied = |list: &str, at: usize| {
        varied.iter().any(|path| path.starts_with(&format!("{list}.{at}.")))
    };
    // On a body of one limb, any piece's coverage decides what the others' default is.
    let has_one_limb = document["body"]["limbs"].as_array().is_some_and(|limbs| limbs.len() == 1);
    let unworn = json!({"slot": "-", "worn": false});
    thin_out(document.get_mut("pieces"), &unworn, |at, piece| {
        let is_unworn = piece["worn"] == false;
        !is_unworn || is_varied("pieces", at) || has_one_limb && !piece["coverage"].is_null()
    });
    let chosen = document["weapon"].as_str().map(|name| name.trim().to_owned());
    thin_out(document.get_mut("weapons"), &json!({}), |at, weapon| {
        let name = weapon["name"].as_str().map_or("", str::trim);
        let may_be_chosen =
            |chosen: &String| name == chosen || name.is_empty() || chosen.starts_with('#');
        chosen.as_ref().is_some_and(may_be_chosen) || is_varied("weapons", at)
    });
}

fn varied_paths(document: &Value) -> Vec<String> {
    let fields = [&document["vary"]["field"], &document["vary"]["and"]["field"]];
    let paths = fields.into_iter().flat_map(|field| match field {
        Value::Array(paths) => paths.as_slice(),
        path => std::slice::from_ref(path),
    });
    paths.filter_map(|path| Some(path.as_str()?.to_owned())).collect()
}

/// Paths count a list's entries, so a `filler` keeps the place of one before the last that is needed.
fn thin_out(list: Option<&mut Value>, filler: &Value, is_needed: impl Fn(usize, &Value) -> bool) {
    let Some(Value::Array(entries)) = list else { return };
    let last = (0..entries.len()).rfind(|&at| is_needed(at, &entries[at]));
    entries.truncate(last.map_or(0, |last| last + 1));
    for (at, entry) in entries.iter_mut().enumerate() {
        if !is_needed(at, entry) {
            entry.clone_from(filler);
        }
    }
}
