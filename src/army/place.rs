//! The forms of what both sides share: the place, the rolls and the prices.

use oddsmith_army::{Rolls, Scenario, Server, VariantArray, Weights};

use super::common::{
    SIDES, figures, id, number_field, numbered, optional_choices, variant_choices, word,
};
use crate::ui::prelude::*;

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
    let ranks: Choices = (0..=figures().top_rank()).map(rank).collect();
    let terrains = optional_choices("army.terrain", &figures().terrain_ids());
    let servers = variant_choices("army.server", Server::VARIANTS);
    let Scenario { server, garrison_pct, .. } = Scenario::default();
    let folded = ["specialisation", "server", "garrison_pct", "clan_castle", "renegade"];
    view! {
        <Card title=word("place")>
            <Row class="spread">
                <Select path="terrain" label=word("terrain") options=terrains class="wide" />
                <Button label=word("swap") icon=Glyph::SWAP class="quiet" on_press=swap />
            </Row>
            <div class="works">{["fortifications", "towers", "magic_towers"].map(buildings)}</div>
            <Fold title=word("place_more") class="small" paths=paths("", &folded)>
                <Row>
                    <Select path="specialisation" label=word("specialisation") options=ranks class="wide" />
                    <Select path="server" label=word("server") options=servers default=id(server) class="wide" />
                    <NumberField path="garrison_pct" label=word("garrison_pct") kind=Kind::Decimal default=garrison_pct class="wide" />
                </Row>
                <Row>
                    <Checkbox path="clan_castle" label=word("clan_castle") />
                    <Checkbox path="renegade" label=word("renegade") />
                </Row>
            </Fold>
        </Card>
    }
}

/// The levels of one kind of building.
fn buildings(key: &'static str) -> AnyView {
    let is_castle = draft().watch("clan_castle");
    let levels = Signal::derive(move || {
        let levels = 1..=figures().top_building_level(*is_castle.read() == true);
        levels.map(|level| (level.into(), numbered("level.of", level))).collect::<Choices>()
    });
    let entry = move |path: String, index: usize| {
        let label = numbered(&format!("{key}.one"), index + 1);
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
pub fn RollsAndPrices() -> impl IntoView {
    let rolls = Scenario::default().rolls();
    let Scenario { simulations, seed, weights, .. } = Scenario::default();
    let Weights { gold, wood, stone, grain, iron, population, .. } = weights;
    let weights = [
        ("gold", gold),
        ("wood", wood),
        ("stone", stone),
        ("grain", grain),
        ("iron", iron),
        ("population", population),
    ];
    let options = variant_choices("army.rolls", Rolls::VARIANTS);
    view! {
        <Card title=word("rolls_and_prices")>
            <Row>
                <Select path="rolls" label=word("rolls") options default=id(rolls) class="wide" />
                <NumberField path="simulations" label=word("simulations") default=simulations class="wide" />
                <NumberField path="seed" label=word("seed") default=seed class="wide" />
            </Row>
            <p class="hint">{word("weights_hint")}</p>
            <div class="amounts" role="group" aria-label=word("weights") data-label=word("weights")>
                {weights.map(|(key, default)| number_field("weights", key, Some(default)))}
            </div>
        </Card>
    }
}
