//! The forms of what both sides share: the place, the rolls and the prices.

use super::{RESOURCES, SIDES, number_field, numbered, word};
use crate::ui::prelude::*;

const TERRAINS: [&str; 10] = [
    "",
    "steppe",
    "forest",
    "desert",
    "mountains",
    "underground",
    "holy_land",
    "sacred_forest",
    "dead_land",
    "cursed_forest",
];

#[component]
pub fn Place() -> impl IntoView {
    let draft = draft();
    let swap = move || {
        draft.edit(|scenario| {
            let [attackers, defenders] =
                SIDES.map(|side| scenario.get(side).cloned().unwrap_or_else(|| json!([])));
            (scenario["attackers"], scenario["defenders"]) = (defenders, attackers);
        });
    };
    let rank = |rank: usize| match rank {
        0 => (Value::Null, word("specialisation.none")),
        _ => (rank.into(), numbered("rank", rank)),
    };
    let (terrains, ranks) = (choices("army.terrain", &TERRAINS), Vec::from([0, 1, 2, 3].map(rank)));
    view! {
        <Card title=word("place")>
            <Row>
                <Select path="terrain" label=word("terrain") options=terrains class="wide" />
                <Select path="specialisation" label=word("specialisation") options=ranks class="wide" />
            </Row>
            <div class="works">{["fortifications", "towers", "magic_towers"].map(buildings)}</div>
            <Row class="spread">
                <Checkbox path="clan_castle" label=word("clan_castle") />
                <Checkbox path="renegade" label=word("renegade") />
                <Button label=word("swap") icon=Glyph::SWAP class="quiet" on_press=swap />
            </Row>
        </Card>
    }
}

/// The levels of one kind of building.
fn buildings(key: &'static str) -> AnyView {
    let entry = move |path: String, index: usize| {
        let label = numbered(&format!("{key}.one"), index + 1);
        let levels: Choices =
            (1..=8).map(|level| (level.into(), numbered("level.of", level))).collect();
        view! {
            <div class="building">
                <Select path=path.clone() label=label.clone() options=levels class="bare" />
                <RemoveButton path what=label />
            </div>
        }
        .into_any()
    };
    view! {
        <fieldset>
            <legend>{word(key)}</legend>
            <Entries path=key entry />
            <AddButton path=key label=word(&format!("{key}.add")) value=json!(1) />
        </fieldset>
    }
    .into_any()
}

#[component]
pub fn Rolls() -> impl IntoView {
    let rolls = choices("army.rolls", &["random", "worst", "mean", "best"]);
    view! {
        <Card title=word("luck")>
            <Select path="rolls" label=word("rolls") options=rolls default="mean" />
            <Row>
                <NumberField path="simulations" label=word("simulations") default="10000" class="wide" />
                <NumberField path="seed" label=word("seed") default="1" />
            </Row>
        </Card>
    }
}

#[component]
pub fn Prices() -> impl IntoView {
    view! {
        <Card title=word("weights")>
            <Row class="weights">{RESOURCES.map(|key| number_field("weights", key, "1"))}</Row>
            <p class="hint">{word("weights_hint")}</p>
        </Card>
    }
}
