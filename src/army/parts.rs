//! The tabs and folds that the first answer does not need. Their code is one download, on demand.

use oddsmith_army::Report;

use super::{
    battle::{LogCard, StacksCard},
    cheapest::CheapestCard,
    loot::LootCard,
    odds::LossesCard,
    stacks::More,
};
use crate::{calculator::on_demand, ui::prelude::*};

#[derive(Clone)]
pub enum Part {
    Cheapest(Answer<Report>),
    Losses(Answer<Report>),
    Loot(Answer<Report>),
    Rounds(Answer<Report>),
    Stack(String),
}

impl Part {
    pub fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(army_parts, load))
    }
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Part::Cheapest(answer) => view! { <CheapestCard answer /> }.into_any(),
        Part::Losses(answer) => view! { <LossesCard answer /> }.into_any(),
        Part::Loot(answer) => view! { <LootCard answer /> }.into_any(),
        Part::Rounds(answer) => view! { <StacksCard answer /> <LogCard answer /> }.into_any(),
        Part::Stack(path) => view! { <More path /> }.into_any(),
    }
}
