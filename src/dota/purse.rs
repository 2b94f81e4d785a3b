//! The moment of the match: the gold, and what the hero holds already.

use oddsmith_dota::{ItemEntry, ItemKind, Limits, Report};

use super::{
    aside::Excerpt,
    enemy, forget,
    game::{self, ItemList},
    goal::{self, Way},
    lineup, word,
};
use crate::ui::prelude::*;

const KEEP: &str = "search.keep";

/// The keys that only a scenario in a match has.
const OF_MATCH: [&str; 6] =
    ["inventory", "gold_in_hand", KEEP, "search.horizon", "search.reserve", "search.sell"];

/// The minutes of income that an answer looks ahead, unless the user says otherwise.
const HORIZON: u8 = 10;

/// What the scenario starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    FromScratch,
    InMatch,
    /// One inventory to evaluate, which only a file or a link asks for.
    Given,
}

impl Start {
    pub fn of(scenario: &Value) -> Self {
        let has = |key: &str| !scenario[key].is_null();
        match (has("items"), has("inventory") || has("gold_in_hand")) {
            (true, _) => Self::Given,
            (false, true) => Self::InMatch,
            (false, false) => Self::FromScratch,
        }
    }
}

pub fn start() -> Memo<Start> {
    let draft = draft();
    Memo::new(move |_| draft.with(Start::of))
}

/// A plan from scratch has no minute as a rule, so there each question keeps its own.
fn put_aside(scenario: &Value, name: &'static str, paths: &[&'static str]) {
    let minute = (Way::of(&scenario["goal"]) == Way::Plan).then_some("minute");
    Excerpt::of(scenario, &[paths, minute.as_slice()].concat()).put_aside(name);
}

/// With empty hands.
pub fn enter_match(scenario: &mut Value) {
    put_aside(scenario, "from scratch", &["gold"]);
    forget(scenario, &["gold"]);
    scenario["gold_in_hand"] = 0.into();
    path::set(scenario, "search.horizon", HORIZON.into());
}

pub fn leave_match(scenario: &mut Value) {
    OF_MATCH.iter().for_each(|at| path::set(scenario, at, Value::Null));
}

fn change_start(scenario: &mut Value, new: Start) {
    if let Some(items) = scenario.get("items").cloned() {
        scenario["mine"] = items;
        forget(scenario, &["items"]);
    }
    let name = if new == Start::InMatch {
        enter_match(scenario);
        set_inventory(scenario, game::ids(&scenario["search"]["owned"]));
        if Way::of(&scenario["goal"]) != Way::Plan {
            scenario["gold_in_hand"] = 2500.into();
        }
        "in a match"
    } else {
        if Start::of(scenario) == Start::InMatch {
            put_aside(scenario, "in a match", &OF_MATCH);
        }
        leave_match(scenario);
        "from scratch"
    };
    if let Some(entered) = Excerpt::take_back(name, scenario) {
        entered.restore(scenario);
    }
}

/// What is kept stays so for as long as it is held.
pub fn set_inventory(scenario: &mut Value, ids: Vec<String>) {
    let (old, kept) = (game::ids(&scenario["inventory"]), game::ids(path::get(scenario, KEEP)));
    let keep = ids.iter().filter(|id| kept.contains(id));
    game::set_ids(scenario, KEEP, keep.cloned().collect());
    scenario["inventory"] = ids.into();
    if Way::of(&scenario["goal"]) == Way::Measures {
        keep_core_items(scenario, &old);
    }
}

/// The measures see nothing in a Blink Dagger, and have no habit against selling one.
pub fn keep_core_items(scenario: &mut Value, except: &[String]) {
    let (mut ids, kept) = (game::ids(&scenario["inventory"]), game::ids(path::get(scenario, KEEP)));
    let is_core = |id: &str| game::item(id).is_some_and(ItemEntry::is_core);
    ids.retain(|id| kept.contains(id) || !except.contains(id) && is_core(id));
    game::set_ids(scenario, KEEP, ids);
}

/// Lets the enemy's figures and items follow the minute, where they are its usual ones.
pub fn follow_minute(scenario: &mut Value, report: Option<&Report>) {
    enemy::forget_typical(scenario);
    report.inspect(|report| lineup::forget_usual_items(scenario, report));
}

fn inventory() -> AnyView {
    let (draft, way, default) = (draft(), goal::way(), Limits::default());
    let (held, kept) = (draft.watch("inventory"), draft.watch(KEEP));
    let chosen = Signal::derive(move || game::ids(&held.read()));
    let on_change = move |ids| draft.edit(|scenario| set_inventory(scenario, ids));
    let keep = move |id: String| {
        let (label, path) = (game::name(&id), format!("{KEEP}.{id}"));
        let id = StoredValue::new(id);
        let is_on = Signal::derive(move || game::ids(&kept.read()).contains(&id.read_value()));
        let on_change = move |keeps: bool| {
            let (id, kept) = (id.get_value(), game::ids(&kept.get_untracked()));
            let mut ids = game::ids(&held.get_untracked());
            ids.retain(|other| if *other == id { keeps } else { kept.contains(other) });
            draft.edit(|scenario| game::set_ids(scenario, KEEP, ids));
        };
        view! { <Switch path label is_on on_change class="small" /> }
    };
    let switches = dynamic(move || {
        let mut ids = chosen.get();
        ids.retain(|id| {
            game::item(id).is_some_and(|it| it.kind == ItemKind::Shop && !it.unsellable)
        });
        ids.order();
        ids.dedup();
        ids.into_iter().map(keep).collect_view()
    });
    let looks_ahead = dynamic(move || {
        (way.get() != Way::Measures).then(|| view! {
            <NumberField path="search.horizon" label=word("horizon") kind=Kind::Decimal default=default.horizon />
        })
    });
    view! {
        <Picks path="inventory" label=word("inventory") placeholder=word("add_item") candidates=game::item_candidates() chosen on_change />
        <p class="hint">{word("inventory_hint")}</p>
        <Group path=KEEP label=word("never_sell") class="row keep">{switches}</Group>
        <Row>
            {looks_ahead}
            <NumberField path="search.reserve" label=word("reserve") default=default.reserve />
        </Row>
        <div hidden=move || way.get() != Way::Fight><Checkbox path="search.sell" label=word("sell_early") /></div>
    }
    .into_any()
}

#[component]
pub fn PurseCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, start, way) = (draft(), start(), goal::way());
    let choice = move |(choice, key): (Start, &str)| {
        let pressed = Signal::derive(move || start.get() == choice);
        let press = move || {
            if !pressed.get_untracked() {
                draft.edit(|scenario| change_start(scenario, choice));
            }
        };
        view! { <Button label=word(key) class="pill" pressed on_press=press /> }
    };
    let on_change = Callback::new(move |minute: Value| {
        let report = untrack(|| answer.get());
        draft.amend("minute", |scenario| {
            follow_minute(scenario, report.as_deref());
            path::set(scenario, "minute", minute);
        });
    });
    let minute = answer.map(|report| words::number(report.minute, 0));
    let horizon = draft.watch("search.horizon");
    let looks_ahead = move || start.get() == Start::InMatch && horizon.get().as_f64() > Some(0.0);
    let gpm = Signal::derive(move || match way.get() {
        Way::Plan => word("usual"),
        Way::Fight if looks_ahead() => word("usual"),
        _ => "0".into(),
    });
    let earned = answer.map(|report| report.gold.round());
    let gold = dynamic(move || match start.get() {
        Start::FromScratch => {
            view! { <NumberField path="gold" label=word("gold") kind=Kind::Whole default=earned /> }
                .into_any()
        }
        Start::InMatch => {
            // Without either key the scenario is no longer in a match, and its fields would go.
            let on_change = Callback::new(move |gold: Value| {
                draft.set("gold_in_hand", if gold.is_null() { 0.into() } else { gold });
            });
            let gold = draft.watch("gold_in_hand");
            let value = Signal::derive(move || Some(gold.get()).filter(|gold| *gold != 0).into());
            view! { <Input path="gold_in_hand".into() label=word("gold_in_hand") kind=Some(Kind::Whole) value on_change placeholder="0" is_bound=true span=[0.0, 10_000.0] /> }.into_any()
        }
        Start::Given => ().into_any(),
    });
    let held = dynamic(move || {
        match start.get() {
        Start::FromScratch => {
            view! { <p class="hint" hidden=move || way.get() != Way::Plan>{word("plan.by_now")}</p> }.into_any()
        }
        Start::InMatch => untrack(inventory),
        Start::Given => view! { <ItemList path="items" label=word("given") /> }.into_any(),
    }
    });
    view! {
        <Card title=word("moment")>
            <div class="chips" role="group" aria-label=word("start")>
                {[(Start::FromScratch, "from_scratch"), (Start::InMatch, "in_match")].map(choice)}
            </div>
            <Row>
                <Input path="minute".into() label=word("minute") kind=Some(Kind::Minutes) value=draft.watch("minute") on_change placeholder=minute is_bound=true span=[0.0, 60.0] />
                <NumberField path="gpm" label=word("gpm") default=gpm span=[200.0, 1_000.0] />
                {gold}
            </Row>
            {held}
        </Card>
    }
}
