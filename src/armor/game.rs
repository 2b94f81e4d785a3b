//! The game that the draft describes, and a field for each of its limbs or types of damage.

use oddsmith_armor::{
    Body, Formula,
    limits::{MAX_BODY, MAX_FIGURES},
};

use super::{
    common::{limb_name, type_name},
    wardrobe::entries,
};
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
pub struct Game {
    pub limbs: Memo<Vec<String>>,
    pub types: Memo<Vec<String>>,
    pub figures: Memo<Vec<String>>,
    pub formula: Memo<Formula>,
}

impl Game {
    pub fn new() -> Self {
        let draft = draft();
        Self {
            limbs: Memo::new(move |_| draft.with(limbs)),
            types: Memo::new(move |_| draft.with(types)),
            figures: Memo::new(move |before| in_place(draft.with(figures), before)),
            formula: Memo::new(move |_| draft.with(formula)),
        }
    }

    /// A field for each type of damage, under `path`.
    pub fn type_fields(self, path: String, kind: Kind, default: Option<f64>) -> AnyView {
        // A resistance that is neutral at 0 is a weakness below it.
        let signed = path.ends_with(".resistance") && default == Some(0.0);
        let fields = fields(self.types, type_name, path, kind, default, signed);
        view! { <div class="types">{fields}</div> }.into_any()
    }

    /// A field for each limb, under `path`.
    pub fn limb_fields(self, path: String, kind: Kind, default: f64) -> AnyView {
        let fields = fields(self.limbs, limb_name, path, kind, Some(default), false);
        let class = move || if is_human(&self.limbs.read()) { "limbs" } else { "types" };
        view! { <div class=class>{fields}</div> }.into_any()
    }
}

/// Whether these are the limbs of the default body, which has a picture.
pub fn is_human(limbs: &[String]) -> bool {
    limbs == Body::default().limbs
}

fn fields(
    keys: Memo<Vec<String>>,
    name: fn(&str) -> String,
    path: String,
    kind: Kind,
    default: Option<f64>,
    signed: bool,
) -> AnyView {
    let default = move || default.map(Placeholder::from).unwrap_or_default();
    dynamic(move || {
        let field = |key: String| {
            view! { <NumberField path=format!("{path}.{key}") label=name(&key) kind default=default() signed /> }
        };
        keys.get().into_iter().map(field).collect_view()
    })
}

pub fn limbs(scenario: &Value) -> Vec<String> {
    listed(&scenario["body"]["limbs"]).unwrap_or_else(|| Body::default().limbs)
}

pub fn types(scenario: &Value) -> Vec<String> {
    listed(&scenario["body"]["types"]).unwrap_or_else(|| Body::default().types)
}

/// A formula that is unknown is refused at its field. Until it is corrected, the form is the default's.
pub fn formula(scenario: &Value) -> Formula {
    Formula::ALL.iter().copied().find(|it| scenario["formula"] == it.key()).unwrap_or_default()
}

/// A list that is too long is refused, and not worth drawing.
fn listed(names: &Value) -> Option<Vec<String>> {
    Some(names.as_array()?.iter().take(MAX_BODY + 1).map(plain).collect())
}

/// With those that only a limit still names, so that it keeps its field.
fn figures(scenario: &Value) -> Vec<String> {
    let own = entries(&scenario["pieces"]).iter().map(|piece| &piece["figures"]);
    let limits = ["min", "max"].map(|end| &scenario["search"][end]);
    let given = own.chain(limits).filter_map(Value::as_object);
    let mut names = Vec::new();
    for name in given.flat_map(|figures| figures.keys()) {
        if names.len() <= MAX_FIGURES && !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}

/// The names in the order that they had `before`, with new ones in the places of those that are gone.
/// A document keeps keys in alphabetical order, which would move a name as it is being typed.
fn in_place(names: Vec<String>, before: Option<&Vec<String>>) -> Vec<String> {
    let Some(before) = before else { return names };
    let mut new = names.iter().filter(|name| !before.contains(name));
    let kept =
        before.iter().filter_map(|name| if names.contains(name) { Some(name) } else { new.next() });
    let mut ordered: Vec<String> = kept.cloned().collect();
    ordered.extend(new.cloned());
    ordered
}
