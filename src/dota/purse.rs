//! The moment of the match: the gold, and what the hero holds already.

use oddsmith_engine::dota::Report;

use super::{
    enemy, forget,
    game::{self, ItemList},
    word,
};
use crate::ui::prelude::*;

/// Which question the scenario asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    FromScratch,
    InMatch,
    /// One inventory to evaluate, which only a file or a link asks for.
    Given,
}

pub fn plan() -> Memo<Plan> {
    let draft = draft();
    let has = move |key: &str| draft.with(|scenario| !scenario[key].is_null());
    Memo::new(move |_| match (has("items"), has("inventory") || has("gold_in_hand")) {
        (true, _) => Plan::Given,
        (false, true) => Plan::InMatch,
        (false, false) => Plan::FromScratch,
    })
}

fn change_plan(scenario: &mut Value, plan: Plan) {
    if let Some(items) = scenario.get("items").cloned() {
        scenario["mine"] = items;
    }
    forget(scenario, &["items", "gold", "inventory", "gold_in_hand"]);
    if plan == Plan::InMatch {
        scenario["inventory"] = game::ids(&scenario["search"]["owned"]).into();
        scenario["gold_in_hand"] = 2500.into();
    }
}

#[component]
pub fn PurseCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, plan) = (draft(), plan());
    let choice = move |(choice, key): (Plan, &str)| {
        let pressed = Signal::derive(move || plan.get() == choice);
        let press = move || {
            if !pressed.get_untracked() {
                draft.edit(|scenario| change_plan(scenario, choice));
            }
        };
        view! { <Button label=word(key) class="pill" pressed on_press=press /> }
    };
    let on_change = Callback::new(move |minute: Value| {
        draft.amend("minute", |scenario| {
            enemy::follow_minute(scenario, &minute);
            path::set(scenario, "minute", minute);
        });
    });
    let earned = answer.map(|report| words::number(report.gold, 0));
    let gold = dynamic(move || match plan.get() {
        Plan::FromScratch => {
            view! { <NumberField path="gold" label=word("gold") kind=Kind::Whole default=earned /> }
                .into_any()
        }
        Plan::InMatch => {
            // Without either key the scenario is no longer in a match, and its fields would go.
            let on_change = Callback::new(move |gold: Value| {
                draft.set("gold_in_hand", if gold.is_null() { 0.into() } else { gold });
            });
            let gold = draft.watch("gold_in_hand");
            let value = Signal::derive(move || Some(gold.get()).filter(|gold| *gold != 0).into());
            view! { <Input path="gold_in_hand".into() label=word("gold_in_hand") kind=Some(Kind::Whole) value on_change placeholder="0" /> }.into_any()
        }
        Plan::Given => ().into_any(),
    });
    let held = dynamic(move || match plan.get() {
        Plan::FromScratch => None,
        Plan::InMatch => Some(view! { <ItemList path="inventory" label=word("inventory") /> }),
        Plan::Given => Some(view! { <ItemList path="items" label=word("given") /> }),
    });
    view! {
        <Card title=word("moment")>
            <div class="chips" role="group" aria-label=word("plan")>
                {[(Plan::FromScratch, "from_scratch"), (Plan::InMatch, "in_match")].map(choice)}
            </div>
            <Row>
                <Input path="minute".into() label=word("minute") kind=Some(Kind::Decimal) value=draft.watch("minute") on_change placeholder="0" class="narrow" />
                <NumberField path="gpm" label=word("gpm") default="0" />
                {gold}
            </Row>
            {held}
        </Card>
    }
}
