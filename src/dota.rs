//! The Dota 2 optimiser's page.

mod best;
mod enemy;
mod game;
mod goal;
mod hero;
mod limits;
mod outlook;
mod purse;
mod sheet;
mod skills;
mod tweaks;

use oddsmith_engine::dota::Report;

use self::{
    best::BestCard,
    enemy::EnemyCard,
    game::ItemList,
    goal::GoalCard,
    hero::HeroCard,
    limits::LimitsCard,
    outlook::{OutlookCard, RunnersUpCard},
    purse::PurseCard,
    sheet::SheetCard,
    tweaks::Tweaks,
};
use crate::ui::prelude::*;

pub async fn load() -> Result<View, Phrase> {
    game::load().await?;
    Ok(view)
}

fn view() -> AnyView {
    let plan = purse::plan();
    let extras = Signal::derive(
        move || json!({"curve": true, "order": true, "saving": plan.get() == purse::Plan::InMatch}),
    );
    let answer = Answer::<Report>::follow(extras, None);
    let form = move || {
        view! {
            <HeroCard answer />
            <PurseCard answer />
            <GoalCard />
            <EnemyCard answer />
            <LimitsCard />
            <Card title=word("mine") class="later">
                <ItemList path="mine" label=word("mine_items") />
            </Card>
            <Tweaks />
        }
    };
    let results = move || {
        view! {
            <BestCard answer />
            <RunnersUpCard answer />
            <OutlookCard answer />
            <SheetCard answer />
        }
    };
    view! { <Workbench form results /> }.into_any()
}

/// The phrase at `dota.page.{key}`.
fn phrase(key: &str) -> Phrase {
    Phrase::new(format!("dota.page.{key}"))
}

fn word(key: &str) -> String {
    say(&phrase(key))
}

/// An empty table whose column headings are the words at these keys.
fn grid(keys: &[&str]) -> Grid {
    Grid { head: keys.iter().map(|key| word(key)).collect(), rows: Vec::new() }
}

/// Takes these keys out of an object of the scenario.
fn forget(object: &mut Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|key, _| !keys.contains(&key.as_str()));
    }
}
