//! Names and figures, as every part of the armour page writes them.

use oddsmith_armor::ByName;

use crate::ui::prelude::*;

/// A name as it is shown: the examples' names have translations.
pub fn called(name: &str) -> String {
    translated("name", name)
}

pub fn limb_name(limb: &str) -> String {
    capitalised(&translated("limb", limb))
}

pub fn type_name(kind: &str) -> String {
    capitalised(&translated("type", kind))
}

/// The words for one of the names that we know, or else the designer's own name as it is.
pub fn translated(group: &str, name: &str) -> String {
    words::try_t(&format!("armor.{group}.{name}")).unwrap_or_else(|| name.to_owned())
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn listed(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| called(name)).collect();
    if names.is_empty() { t("armor.nothing") } else { names.join(", ") }
}

pub fn damage_text(damage: Option<f64>, decimals: u8) -> String {
    damage.map_or_else(|| t("armor.lethal"), |damage| words::fixed(damage, decimals))
}

pub fn damage_cell(damage: Option<f64>, decimals: u8) -> Cell {
    let cell = Cell::figure(damage, damage_text(damage, decimals));
    if damage.is_none() { cell.class("bad") } else { cell }
}

/// What an outfit weighs and gives.
pub fn load_text(weight: f64, inventory: u32, figures: &ByName<f64>) -> String {
    let mut parts = vec![Phrase::new("armor.load").with("weight", weight)];
    parts.extend((inventory > 0).then(|| Phrase::new("armor.cells").with("inventory", inventory)));
    for (name, &sum) in figures {
        parts.push(Phrase::new("armor.figure_sum").with("name", name.as_str()).with("sum", sum));
    }
    parts.iter().map(say).collect::<Vec<_>>().join(" · ")
}

/// Fields under a caption, which also names them in a refusal.
pub fn group(title: String, fields: AnyView) -> AnyView {
    view! { <fieldset class="group" data-label=title.clone()><legend>{title.clone()}</legend>{fields}</fieldset> }
        .into_any()
}
