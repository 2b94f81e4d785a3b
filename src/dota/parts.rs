//! The tabs, folds and cards that a plan does not need. Their code is one download, on demand.

use oddsmith_dota::Report;

use super::{
    best::{BestCard, Footnote},
    enemy::EnemyCard,
    fight::FightCard,
    hero::HeroCard,
    lineup::LineupCard,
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
    Build(Answer<Report>),
    RunnersUp(Answer<Report>),
    Outlook(Answer<Report>),
    Sheet(Answer<Report>),
    Hero(Answer<Report>),
    Lineup(Answer<Report>),
    Enemy(Answer<Report>),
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
        Part::Build(answer) => build(answer),
        Part::RunnersUp(answer) => view! { <RunnersUpCard answer /> }.into_any(),
        Part::Outlook(answer) => view! { <OutlookCard answer /> }.into_any(),
        Part::Sheet(answer) => view! { <SheetCard answer /> }.into_any(),
        Part::Hero(answer) => view! { <HeroCard answer /> }.into_any(),
        Part::Lineup(answer) => view! { <LineupCard answer /> }.into_any(),
        Part::Enemy(answer) => view! { <EnemyCard answer /> }.into_any(),
        Part::Match(dropped) => view! { <MatchForm dropped /> }.into_any(),
        Part::Effects => view! { <Effects /> }.into_any(),
        Part::Switches => view! { <Switches /> }.into_any(),
    }
}

fn build(answer: Answer<Report>) -> AnyView {
    let was_played = answer.map(|report| report.lineup.is_some());
    let was_played = Memo::new(move |_| was_played.get());
    let fight =
        dynamic(move || was_played.get().then(|| untrack(|| view! { <FightCard answer /> })));
    view! { <BestCard answer /> {fight} <Footnote answer /> }.into_any()
}
