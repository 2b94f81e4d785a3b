//! The Dota 2 optimiser's page.

mod aside;
mod best;
mod deals;
mod drafting;
mod enemy;
mod fight;
mod game;
mod goal;
mod hero;
mod limits;
mod lineup;
mod outlook;
mod parts;
mod pictures;
mod plan;
mod purse;
mod record;
mod review;
mod sheet;
mod skills;
mod tweaks;

use std::sync::Arc;

use oddsmith_dota::{Report, limits::MAX_LEVEL};

pub use self::drafting::OPENING;
use self::{
    drafting::DraftCard,
    game::ItemList,
    goal::{GoalCard, Way},
    hero::{Level, OwnSkills},
    limits::LimitsCard,
    parts::Part,
    plan::PlanCard,
    purse::{PurseCard, Start},
    record::MatchFold,
    tweaks::Tweaks,
};
use crate::ui::prelude::*;

/// The keys that say what a hero has learned. Without them it is the usual build for the level.
const TRAINING: [&str; 3] = ["skills", "talents", "attribute_bonus"];

pub async fn load() -> Result<View, Phrase> {
    game::load().await?;
    Ok(view)
}

fn view() -> AnyView {
    game::provide_candidates();
    pictures::provide_choice();
    let (start, way) = (purse::start(), goal::way());
    let wants_outlook = RwSignal::new(false);
    let (vary, wants_whole) = (draft().watch("vary"), RwSignal::new(false));
    provide_context(ExportOpened(wants_whole));
    let extras = Signal::derive(move || match wants_outlook.get() {
        true => {
            // A played fight looks ahead by itself, and a search for each sum would take minutes.
            let (curve, is_in_match) = (way.get() == Way::Measures, start.get() == Start::InMatch);
            json!({"curve": curve, "order": true, "saving": curve && is_in_match})
        }
        // Only the exported report, or a `vary` from a file, has a use for the runners-up's sheets.
        false => {
            json!({"brief": way.get() == Way::Measures && vary.read().is_null() && !wants_whole.get()})
        }
    });
    let answer = Answer::<Report>::follow(extras, None);
    let is_given = Signal::derive(move || start.get() == Start::Given);
    let is_plan = Memo::new(move |_| way.get() == Way::Plan);
    let form = move || {
        let hero = dynamic(move || match is_plan.get() {
            true => untrack(|| view! { <DraftCard answer /> }.into_any()),
            false => untrack(|| Part::Hero(answer).view()),
        });
        let foes = dynamic(move || match way.get() {
            Way::Plan => None,
            Way::Fight => Some(untrack(|| Part::Lineup(answer).view())),
            Way::Measures => Some(untrack(|| Part::Enemy(answer).view())),
        });
        let levels = dynamic(move || is_plan.get().then(|| untrack(|| levels(answer))));
        view! {
            <Deferred>{hero}</Deferred>
            <Deferred><GoalCard answer /></Deferred>
            <Deferred>{foes}</Deferred>
            <Deferred><PurseCard answer /></Deferred>
            <Deferred>
                <Card title=word("mine")>
                    <ItemList path="mine" label=word("mine_items") />
                    <Refused path="purchases" label=word("review.purchases") />
                    <MatchFold />
                </Card>
            </Deferred>
            <Deferred><LimitsCard /></Deferred>
            <Deferred>{levels}</Deferred>
            <Deferred><Tweaks /></Deferred>
        }
    };
    let has_no_plan = Signal::derive(move || is_given.get() || !is_plan.get());
    let purchases = draft().watch("purchases");
    let has_no_review = Signal::derive(move || has_no_plan.get() || purchases.read().is_null());
    let has_no_search = Signal::derive(move || is_given.get() || is_plan.get());
    let results = move || {
        view! {
            <Tab title=word("tab.review") hidden=has_no_review>{Part::Review(answer).view()}</Tab>
            <Tab title=word("tab.plan") hidden=has_no_plan><PlanCard answer /></Tab>
            <Tab title=word("tab.build")>{Part::Build(answer).view()}</Tab>
            <Tab title=word("tab.others") hidden=has_no_search>{Part::RunnersUp(answer).view()}</Tab>
            <Tab title=word("tab.outlook") hidden=has_no_search open=wants_outlook>{Part::Outlook(answer).view()}</Tab>
            <Tab title=word("tab.sheet")>{Part::Sheet(answer).view()}</Tab>
        }
    };
    let [hero, goal] = ["hero", "goal"].map(|key| draft().watch(key));
    let figures =
        Signal::derive(move || figures(&hero.read(), &goal.read(), answer.get().as_deref()));
    provide_context(BeforeCharting(Arc::new(move |scenario, path| {
        loosen(scenario, path, untrack(|| answer.get()).as_deref());
    })));
    // A plan has every level in it already.
    let questions = Signal::derive(move || if is_plan.get() { Vec::new() } else { questions() });
    view! { <Workbench form results figures questions /> }.into_any()
}

/// What a plan takes to be usual for each minute, unless it is told.
fn levels(answer: Answer<Report>) -> AnyView {
    view! {
        <Card title=word("levels") class="lineup">
            <Row><Level answer /></Row>
            <OwnSkills answer />
            <lineup::Details answer />
        </Card>
    }
    .into_any()
}

/// Another hero's figures are other figures, and so is a score that is made of something else.
fn figures(hero: &Value, goal: &Value, report: Option<&Report>) -> Vec<Watch> {
    let hero = game::own_hero(hero).map_or("", |hero| &hero.id);
    let watch =
        |path: String, key: &str| Watch::number(format!("builds.0.{path}"), word(key)).under(hero);
    let notices = report.iter().flat_map(|report| &report.notices);
    let dropped = notices.filter(|it| it.code == "dota.notice.dropped").cloned().map(Value::from);
    let basis = json!([goal::shares(goal), dropped.collect::<Value>()]).to_string();
    let mut figures = vec![watch("score".into(), "score").under(&basis)];
    if Way::of(goal) == Way::Measures {
        figures.extend(best::MEASURES.map(|it| watch(format!("sheet.{}", it.key()), it.key())));
    } else {
        let part = |key| watch(format!("fight.points.{key}"), &format!("fight.part.{key}"));
        figures.extend(fight::PARTS.map(|key| part(key).under(&basis)));
    }
    figures.push(watch("cost".into(), "cost"));
    figures
}

/// Before the number at `path` is charted, lets go of what holds only for its present value.
fn loosen(scenario: &mut Value, path: &str, report: Option<&Report>) {
    match path.strip_suffix(".level") {
        Some(other) => forget(path::entry(scenario, other), &TRAINING),
        None if path == "level" => hero::follow_level(scenario, true),
        None if path == "minute" => purse::follow_minute(scenario, report),
        None => {}
    }
}

fn questions() -> Vec<ReadyQuestion> {
    let by_level: fn(&mut Value) = |scenario| {
        hero::follow_level(scenario, true);
        scenario["vary"] = json!({"field": "level", "from": 3, "to": MAX_LEVEL, "step": 3, "watch": "builds.0.score"});
    };
    vec![ReadyQuestion { label: word("by_level"), ask: by_level }]
}

/// The phrase at `dota.page.{key}`.
fn phrase(key: &str) -> Phrase {
    Phrase::new(format!("dota.page.{key}"))
}

fn word(key: &str) -> String {
    say(&phrase(key))
}

/// The report's notice of this kind, for the card that it is about.
fn notice(answer: Answer<Report>, code: &'static str) -> AnyView {
    let text = answer.map(move |report| {
        let is_it = |notice: &&Phrase| notice.code.strip_prefix("dota.notice.") == Some(code);
        report.notices.iter().find(is_it).map(say).unwrap_or_default()
    });
    view! { <p class="hint caution" hidden=move || text.read().is_empty()>{text}</p> }.into_any()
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
