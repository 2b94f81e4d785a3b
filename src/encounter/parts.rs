//! The tabs and folds that the first answer does not need. Their code is one download, on demand.

use oddsmith_dnd5e::encounter::Report;

use super::{
    common::Roster,
    details::{DayCard, DetailsCards},
    member::More,
    party::SavedParties,
    replays::ReplaysCard,
    sources::Sources,
    suggesting::Suggesting,
    suggestions::SuggestionsCard,
    tuning::{Tuning, TuningCard},
};
use crate::{calculator::on_demand, ui::prelude::*};

#[derive(Clone)]
pub enum Part {
    Suggestions(Suggesting),
    Day(Answer<Report>),
    Tuning(Tuning, Answer<Report>),
    Details(Answer<Report>),
    Replays(Answer<Report>),
    Member(String, Memo<bool>),
    Sources(Roster),
    SavedParties,
}

impl Part {
    pub fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(encounter_parts, load))
    }
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Part::Suggestions(suggesting) => view! { <SuggestionsCard suggesting /> }.into_any(),
        Part::Day(answer) => view! { <DayCard answer /> }.into_any(),
        Part::Tuning(tuning, answer) => view! { <TuningCard tuning answer /> }.into_any(),
        Part::Details(answer) => view! { <DetailsCards answer /> }.into_any(),
        Part::Replays(answer) => view! { <ReplaysCard answer /> }.into_any(),
        Part::Member(path, is_character) => view! { <More path is_character /> }.into_any(),
        Part::Sources(roster) => view! { <Sources roster /> }.into_any(),
        Part::SavedParties => view! { <SavedParties /> }.into_any(),
    }
}
