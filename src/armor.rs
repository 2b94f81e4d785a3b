//! The armour page.

mod anatomy;
mod balance;
mod best;
mod catalogue;
mod diagram;
mod outfit;
mod spreadsheet;
mod wardrobe;
mod weapon;
mod working;

use oddsmith_engine::armor::{DamageType, Limb, Report};

use self::{
    anatomy::Anatomy,
    balance::{Balance, Comparison},
    best::{Best, Limits},
    catalogue::Catalogue,
    outfit::Outfit,
    wardrobe::Wardrobe,
    weapon::Weapon,
    working::Working,
};
use crate::ui::prelude::*;

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let answer = Answer::<Report>::follow(Signal::default(), None);
    let wardrobe = Wardrobe::new();
    let form = move || {
        view! {
            <Outfit wardrobe answer />
            <Weapon />
            <Limits wardrobe />
            <Catalogue wardrobe />
            <Anatomy />
        }
    };
    let results = move || {
        view! {
            <Working answer />
            <Comparison answer />
            <Best wardrobe answer />
            <Balance answer />
        }
    };
    view! { <Workbench form results /> }.into_any()
}

/// A name as it is shown: the starter's names have translations.
fn called(name: &str) -> String {
    words::try_t(&format!("armor.name.{name}")).unwrap_or_else(|| name.to_owned())
}

fn listed(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| called(name)).collect();
    if names.is_empty() { t("armor.nothing") } else { names.join(", ") }
}

fn limb_name(limb: Limb) -> String {
    t(&format!("armor.limb.{}", limb.key()))
}

fn type_name(kind: DamageType) -> String {
    t(&format!("armor.type.{}", kind.key()))
}

fn damage_text(damage: Option<f64>, decimals: u8) -> String {
    damage.map_or_else(|| t("armor.lethal"), |damage| words::fixed(damage, decimals))
}

fn damage_cell(damage: Option<f64>, decimals: u8) -> Cell {
    let cell = Cell::figure(damage, damage_text(damage, decimals));
    if damage.is_none() { cell.class("bad") } else { cell }
}

/// A field for each type of damage, under `path`.
fn type_fields(path: &str, kind: Kind, default: &'static str) -> AnyView {
    let field = |&damage: &DamageType| {
        view! { <NumberField path=format!("{path}.{}", damage.key()) label=type_name(damage) kind default /> }
    };
    view! { <div class="row types">{DamageType::ALL.iter().map(field).collect_view()}</div> }
        .into_any()
}

/// A field for each limb, under `path`.
fn limb_fields(path: &str, kind: Kind, default: &'static str) -> AnyView {
    let field = |&limb: &Limb| {
        view! { <NumberField path=format!("{path}.{}", limb.key()) label=limb_name(limb) kind default /> }
    };
    view! { <div class="row limbs">{Limb::ALL.iter().map(field).collect_view()}</div> }.into_any()
}

/// Fields under a caption, which also names them in a refusal.
fn group(title: String, fields: AnyView) -> AnyView {
    view! { <fieldset class="group" data-label=title.clone()><legend>{title.clone()}</legend>{fields}</fieldset> }
        .into_any()
}
