//! The tabs and folds that the first answer does not need. Their code is one download, on demand.

use oddsmith_dota::Report;

use super::{
    fight::FightCard,
    outlook::{OutlookCard, RunnersUpCard},
    record::MatchForm,
    review::ReviewCard,
    sheet::SheetCard,
    tweaks::{Effects, Switches},
};
use crate::{calculator::on_demand, ui::prelude::*};

#[derive(Clone)]
pub enum Part {
    Review(Answer<Report>),
    Fight(Answer<Report>),
    RunnersUp(Answer<Report>),
    Outlook(Answer<Report>),
    Sheet(Answer<Report>),
    Match(RwSignal<Option<Vec<u8>>>),
    Effects,
    Switches,
}

impl Part {
    pub fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(dota_parts, load))
    }
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Part::Review(answer) => view! { <ReviewCard answer /> }.into_any(),
        Part::Fight(answer) => view! { <FightCard answer /> }.into_any(),
        Part::RunnersUp(answer) => view! { <RunnersUpCard answer /> }.into_any(),
        Part::Outlook(answer) => view! { <OutlookCard answer /> }.into_any(),
        Part::Sheet(answer) => view! { <SheetCard answer /> }.into_any(),
        Part::Match(dropped) => view! { <MatchForm dropped /> }.into_any(),
        Part::Effects => view! { <Effects /> }.into_any(),
        Part::Switches => view! { <Switches /> }.into_any(),
    }
}
