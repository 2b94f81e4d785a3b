//! What the parts of the army's page share: the game's figures, its words, and a few controls.

use std::sync::OnceLock;

pub use oddsmith_army::SIDES;
use oddsmith_army::{ArmyOutcome, Battle, Figures};
use oddsmith_web::host;

use crate::ui::prelude::*;

const FILE: &str = "data/army.json";

static FIGURES: OnceLock<Figures> = OnceLock::new();

/// Fetches the game's figures, which must be done before the page is shown.
pub async fn load_figures() -> Result<(), Phrase> {
    if FIGURES.get().is_none() {
        let figures = host::parse(FILE, &host::fetch(FILE).await?)?;
        FIGURES.get_or_init(|| figures);
    }
    Ok(())
}

pub fn figures() -> &'static Figures {
    FIGURES.get().expect("the shell waits for `load` before it shows this calculator")
}

/// The words at `army.{key}`.
pub fn word(key: &str) -> String {
    t(&format!("army.{key}"))
}

/// The words at `army.{key}`, filled with a `number`.
pub fn numbered(key: &str, number: usize) -> String {
    say(&Phrase::new(format!("army.{key}")).with("number", number))
}

/// "Your army", "Garrison" or "Ally 2".
pub fn army_name(side: usize, army: usize) -> String {
    if army == 0 { word(&format!("{}.first", SIDES[side])) } else { numbered("ally", army) }
}

pub fn armies(battle: &Battle, side: usize) -> &[ArmyOutcome] {
    [&battle.attackers, &battle.defenders][side]
}

/// What a scenario calls a variant of one of the engine's enums.
pub fn id(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

/// A choice for each of an enum's `variants`, labelled by the words at `{prefix}.{id}`.
pub fn variant_choices<T: Copy + Into<&'static str>>(prefix: &str, variants: &[T]) -> Choices {
    choices(prefix, &variants.iter().copied().map(id).collect::<Vec<_>>())
}

/// A choice for each id, after one that leaves the key out.
pub fn optional_choices(prefix: &str, ids: &[&str]) -> Choices {
    choices(prefix, &[&[""], ids].concat())
}

/// A field for the number at `{owner}.{key}`, labelled by the words at `army.{key}`.
pub fn number_field(owner: &str, key: &str, default: Option<f64>) -> AnyView {
    let (path, label, kind) = (format!("{owner}.{key}"), word(key), Kind::Decimal);
    match default {
        Some(default) => view! { <NumberField path label kind default /> }.into_any(),
        None => view! { <NumberField path label kind /> }.into_any(),
    }
}

/// The bonuses that an army and a stack can both have, given their defaults.
pub fn bonus_fields(owner: &str, [attack, defence, health, pursuit]: [f64; 4]) -> AnyView {
    let field = |key: &str, default: f64| {
        let path = format!("{owner}.{key}");
        view! { <NumberField path label=word(key) kind=Kind::Decimal default signed=true /> }
    };
    let [first, second] = [
        [field("attack_pct", attack), field("defence", defence)],
        [field("health_pct", health), field("pursuit_pct", pursuit)],
    ];
    view! { <Row>{first}</Row> <Row>{second}</Row> }.into_any()
}

pub fn count(count: impl Into<u64>) -> Cell {
    Cell::number(count.into() as f64, 0)
}

/// "45", or "50 (cut from 60)".
pub fn defence_text(defence: f64, uncut: Option<f64>) -> String {
    match uncut {
        Some(uncut) => say(&Phrase::new("army.cut").with("defence", defence).with("uncut", uncut)),
        None => words::number(defence, 1),
    }
}
