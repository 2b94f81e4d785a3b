//! The tabs and folds that the first answer does not need. Their code is one download, on demand.

use oddsmith_armor::Report;

use super::{
    balance::{Balance, Comparison},
    best::Best,
    game::Game,
    names::{List, Names},
    preview::{OnImport, Pending, PreviewDialog},
    trade_off::TradeOff,
    wardrobe::Wardrobe,
};
use crate::{calculator::on_demand, ui::prelude::*};

#[derive(Clone)]
pub enum Part {
    Best(Wardrobe, Answer<Report>),
    TradeOff(Wardrobe, Answer<Report>),
    Comparison(Answer<Report>),
    Balance(Answer<Report>),
    Names(Game),
    Preview(RwSignal<Option<Pending>>, OnImport),
}

impl Part {
    pub fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(armor_parts, load))
    }
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Part::Best(wardrobe, answer) => view! { <Best wardrobe answer /> }.into_any(),
        Part::TradeOff(wardrobe, answer) => view! { <TradeOff wardrobe answer /> }.into_any(),
        Part::Comparison(answer) => view! { <Comparison answer /> }.into_any(),
        Part::Balance(answer) => view! { <Balance answer /> }.into_any(),
        Part::Names(game) => [List::Limbs, List::Types, List::Figures]
            .map(|list| view! { <Names game list /> })
            .into_any(),
        Part::Preview(pending, on_import) => {
            view! { <PreviewDialog pending on_import /> }.into_any()
        }
    }
}
