//! The moment of the match: the gold, and what the hero holds already.

use oddsmith_dota::{ItemKind, Limits, Report, Scenario};

use super::{
    enemy, forget,
    game::{self, ItemList},
    goal, word,
};
use crate::ui::prelude::*;

const KEEP: &str = "search.keep";

/// The minutes of income that a played fight looks ahead, unless the user says otherwise.
const HORIZON: u8 = 10;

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
    if let Some(search) = scenario.get_mut("search") {
        forget(search, &["keep", "horizon", "reserve", "sell"]);
    }
    if plan == Plan::InMatch {
        set_inventory(scenario, game::ids(&scenario["search"]["owned"]));
        scenario["gold_in_hand"] = 2500.into();
        path::set(scenario, "search.horizon", HORIZON.into());
    }
}

/// An item that comes into the inventory is not for sale, until the user says that it is.
fn set_inventory(scenario: &mut Value, ids: Vec<String>) {
    let (old, kept) = (game::ids(&scenario["inventory"]), game::ids(path::get(scenario, KEEP)));
    let keep = ids.iter().filter(|id| kept.contains(id) || !old.contains(id));
    game::set_ids(scenario, KEEP, keep.cloned().collect());
    scenario["inventory"] = ids.into();
}

fn inventory() -> AnyView {
    let (draft, is_fight, default) = (draft(), goal::is_fight(), Limits::default());
    let (held, kept) = (draft.watch("inventory"), draft.watch(KEEP));
    let chosen = Signal::derive(move || game::ids(&held.read()));
    let on_change = move |ids| draft.edit(|scenario| set_inventory(scenario, ids));
    let may_sell = move |id: String| {
        let (label, path) = (game::name(&id), format!("{KEEP}.{id}"));
        let id = StoredValue::new(id);
        let is_on = Signal::derive(move || !game::ids(&kept.read()).contains(&id.read_value()));
        let on_change = move |sells: bool| {
            let (id, kept) = (id.get_value(), game::ids(&kept.get_untracked()));
            let mut ids = game::ids(&held.get_untracked());
            ids.retain(|other| if *other == id { !sells } else { kept.contains(other) });
            draft.edit(|scenario| game::set_ids(scenario, KEEP, ids));
        };
        view! { <Switch path label is_on on_change class="small" /> }
    };
    let for_sale = dynamic(move || {
        let mut ids = chosen.get();
        ids.retain(|id| {
            game::item(id).is_some_and(|it| it.kind == ItemKind::Shop && !it.unsellable)
        });
        ids.order();
        ids.dedup();
        ids.into_iter().map(may_sell).collect_view()
    });
    view! {
        <Picks path="inventory" label=word("inventory") placeholder=word("add_item") candidates=game::item_candidates() chosen on_change />
        <div class="row" hidden=move || !is_fight.get()>
            <NumberField path="search.horizon" label=word("horizon") kind=Kind::Decimal default=default.horizon />
            <NumberField path="search.reserve" label=word("reserve") default=default.reserve />
        </div>
        <Fold title=word("for_sale") paths=paths("search", &["keep", "sell"])>
            <Row>{for_sale}</Row>
            <div hidden=move || !is_fight.get()><Checkbox path="search.sell" label=word("sell_early") /></div>
            <Refused path=KEEP label=word("for_sale") />
        </Fold>
    }
    .into_any()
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
        Plan::InMatch => Some(untrack(inventory)),
        Plan::Given => Some(view! { <ItemList path="items" label=word("given") /> }.into_any()),
    });
    view! {
        <Card title=word("moment")>
            <div class="chips" role="group" aria-label=word("plan")>
                {[(Plan::FromScratch, "from_scratch"), (Plan::InMatch, "in_match")].map(choice)}
            </div>
            <Row>
                <Input path="minute".into() label=word("minute") kind=Some(Kind::Decimal) value=draft.watch("minute") on_change placeholder=Scenario::default().minute.to_string() class="narrow" />
                <NumberField path="gpm" label=word("gpm") default=Scenario::default().gpm />
                {gold}
            </Row>
            {held}
        </Card>
    }
}
