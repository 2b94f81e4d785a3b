//! The army battle's page.

mod battle;
mod cheapest;
mod odds;
mod place;
mod side;
mod stacks;

use oddsmith_engine::army::{ArmyOutcome, Battle, Report};

use self::{
    battle::BattleCard,
    cheapest::{CheapestCard, SearchForm},
    odds::OddsCard,
    place::{Place, Prices, Rolls},
    side::Side,
};
use crate::ui::prelude::*;

/// Each side's key in the scenario and in the words, in the order of the charts' colours.
const SIDES: [&str; 2] = ["attackers", "defenders"];

const RESOURCES: [&str; 5] = ["gold", "wood", "grain", "iron", "population"];

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let answer = Answer::<Report>::follow(Signal::stored(json!({})), None);
    let form = move || {
        view! {
            <div class="pair">
                <Side side=0 answer />
                <Side side=1 answer />
            </div>
            <Place />
            <div class="pair later">
                <SearchForm />
                <div class="stack">
                    <Rolls />
                    <Prices />
                </div>
            </div>
        }
    };
    let results =
        move || view! { <OddsCard answer /> <CheapestCard answer /> <BattleCard answer /> };
    view! { <Workbench form results class="wide-form" /> }.into_any()
}

/// The words at `army.{key}`.
fn word(key: &str) -> String {
    t(&format!("army.{key}"))
}

/// The words at `army.{key}`, filled with a `number`.
fn numbered(key: &str, number: usize) -> String {
    say(&Phrase::new(format!("army.{key}")).with("number", number))
}

/// "Your army", "Garrison" or "Ally 2".
fn army_name(side: usize, army: usize) -> String {
    if army == 0 { word(&format!("{}.first", SIDES[side])) } else { numbered("ally", army) }
}

fn armies(battle: &Battle, side: usize) -> &[ArmyOutcome] {
    [&battle.attackers, &battle.defenders][side]
}

/// A field for the number at `{owner}.{key}`, labelled by the words at `army.{key}`.
fn number_field(owner: &str, key: &str, default: &str) -> AnyView {
    let (path, signed) = (format!("{owner}.{key}"), side::BONUSES.contains(&key));
    let default = default.to_owned();
    view! { <NumberField path label=word(key) kind=Kind::Decimal default signed /> }.into_any()
}

fn count(count: impl Into<u64>) -> Cell {
    Cell::number(count.into() as f64, 0)
}
