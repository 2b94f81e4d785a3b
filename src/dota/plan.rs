//! The plan for the match: a timeline of purchases to tick off, and the answers to these enemies.

pub mod ticks;

use oddsmith_dota::{Plan, Report, Situational, Step, limits::MAX_ITEMS};

use self::ticks::Purchase;
use super::{
    deals, game, limits, phrase,
    pictures::{PicturesSwitch, picture},
    word,
};
use crate::ui::prelude::*;

/// Takes the keyboard, and a phone's screen, from the draft to the plan.
pub fn show() {
    if let Some(plan) = document().get_element_by_id("plan") {
        let is_below = document().get_element_by_id("field.hero").is_some_and(|hero| {
            hero.get_bounding_client_rect().right() > plan.get_bounding_client_rect().left()
        });
        focus(Some(plan.clone()));
        if is_below {
            plan.scroll_into_view();
        }
    }
}

#[component]
pub fn PlanCard(answer: Answer<Report>) -> impl IntoView {
    let plan = answer.map(|report| report.plan.clone());
    let plan = Memo::new(move |_| plan.get());
    let part = move |view: fn(&Plan) -> AnyView| dynamic(move || plan.read().as_ref().map(view));
    let next = answer.map(|report| report.next.as_ref().map(deals::next_item).unwrap_or_default());
    let by_now = answer.map(by_now);
    let notes = answer.map(notes);
    let notes =
        dynamic(move || notes.get().into_iter().map(|it| view! { <li>{it}</li> }).collect_view());
    view! {
        <section id="plan" class="card plan" tabindex="-1" aria-label=word("tab.plan")>
            <p id="by-now" hidden=move || by_now.read().is_empty()>{by_now}</p>
            {held()}
            {part(starting)}
            <p id="next" hidden=move || next.read().is_empty()>{next}</p>
            {part(timeline)}
            {part(detection)}
            {part(situational)}
            <ul class="hint">{notes}</ul>
            <footer>
                {part(source)}
                <PicturesSwitch />
            </footer>
        </section>
    }
}

/// For a given gold, the whole inventory, which the headline cuts short.
fn by_now(report: &Report) -> String {
    let all = report.summary.iter().find(|line| line.code == "dota.summary.all_items");
    all.map(|all| say(&phrase("plan.hold").with("items", all.args["items"].clone())))
        .unwrap_or_default()
}

/// What the report says in words that the timeline does not show.
fn notes(report: &Report) -> Vec<String> {
    let codes = [
        "dota.summary.mine_best",
        "dota.summary.mine_behind",
        "dota.match.backpack",
        "dota.plan.summary.new_step",
    ];
    let lines = report.summary.iter().filter(|line| codes.contains(&line.code.as_str()));
    lines.chain(&report.notices).map(say).collect()
}

fn tick_box(id: &str, is_ticked: bool, on_press: impl Fn() + 'static) -> AnyView {
    // A match that is reviewed is over.
    let purchases = draft().watch("purchases");
    view! {
        <button type="button" class="tick" role="checkbox" disabled=move || !purchases.read().is_null() aria-checked=is_ticked.to_string() on:click=move |_| on_press()>
            <Icon glyph=Glyph::TICK />
            {picture(id)}
            <span>{game::name(id)}</span>
        </button>
    }
    .into_any()
}

fn held() -> AnyView {
    let (draft, inventory) = (draft(), draft().watch("inventory"));
    dynamic(move || {
        let ids = game::ids(&inventory.read());
        let item = |id: &String| {
            let unticked = id.clone();
            tick_box(id, true, move || draft.edit(|scenario| ticks::untick(scenario, &unticked)))
        };
        let items = ids.iter().take(MAX_ITEMS).map(item).collect_view();
        (!ids.is_empty()).then(|| view! {
            <div class="owned" role="group" aria-label=word("plan.held")><b>{word("plan.held")}</b>{items}</div>
        })
    })
}

fn starting(plan: &Plan) -> AnyView {
    let ids: Vec<_> = plan.steps.iter().filter(|it| it.is_starting).map(|it| &it.id).collect();
    let item = |(at, &id): (usize, &&String)| {
        let name = match ids.iter().filter(|&&other| other == id).count() {
            1 => game::name(id),
            count => format!("{} ×{count}", game::name(id)),
        };
        (!ids[..at].contains(&id)).then(|| view! { <span>{picture(id)}{name}</span> })
    };
    let items = ids.iter().enumerate().filter_map(item).collect_view();
    view! { <p class="owned starting" hidden=ids.is_empty()><b>{word("plan.starting")}</b>{items}</p> }.into_any()
}

fn timeline(plan: &Plan) -> AnyView {
    let steps = plan.steps.iter().enumerate().filter(|(_, step)| !step.is_starting);
    let steps: Vec<_> = steps.map(|(at, step)| row(step, Purchase::of(plan, at))).collect();
    if steps.is_empty() {
        return view! { <p>{word("plan.done")}</p> }.into_any();
    }
    let head = ["minute", "tick", "gold", "players"]
        .map(|key| view! { <span>{word(&format!("plan.head.{key}"))}</span> });
    view! {
        <div class="timeline">
            <p class="head hint">{head}</p>
            <ol id="steps">{steps}</ol>
        </div>
    }
    .into_any()
}

fn row(step: &Step, purchase: Purchase) -> AnyView {
    let (draft, is_current, id) = (draft(), run().is_current, step.id.clone());
    // A second tap on an outdated plan would buy the item twice.
    let tick = move || {
        if is_current.get_untracked() {
            draft.edit(|scenario| ticks::tick(scenario, &purchase));
        }
    };
    let ban = move || draft.edit(|scenario| limits::ban(scenario, &id));
    let label = say(&phrase("ban").with("name", game::name(&step.id)));
    let others =
        step.alternatives.iter().map(|it| format!("{} {}", game::name(&it.id), percent(it.share)));
    let listed = |key: &str, names: Vec<String>| {
        (!names.is_empty()).then(|| phrase(key).with("items", names))
    };
    let lines = [
        ("reason", step.reason.clone()),
        ("sale", listed("plan.sell", step.sell.iter().map(|id| game::name(id)).collect())),
        ("does", step.does.clone()),
        ("others", listed("plan.or", others.collect())),
    ];
    let lines =
        lines.map(|(class, text)| text.map(|text| view! { <p class=class>{say(&text)}</p> }));
    view! {
        <li class:departs=step.reason.is_some()>
            <span class="minute">{words::number(step.minute.max(1.0), 0)}</span>
            {tick_box(&step.id, false, tick)}
            <span class="price">{words::number(step.gold.into(), 0)}</span>
            {players(step.share)}
            <Button label icon=Glyph::BAN class="bare quiet small" on_press=ban />
            <div class="lines">{lines}</div>
        </li>
    }
    .into_any()
}

pub fn percent(share: Option<f64>) -> String {
    match share {
        None => "—".to_owned(),
        Some(..0.005) => "<1%".to_owned(),
        Some(share) => words::number((100.0 * share).min(99.0), 0) + "%",
    }
}

fn players(share: Option<f64>) -> AnyView {
    let title = share.map(|_| say(&phrase("plan.players").with("share", percent(share))));
    view! { <span class="players" title=title>{percent(share)}</span> }.into_any()
}

fn detection(plan: &Plan) -> AnyView {
    let enemies: Vec<_> = plan.invisible.iter().map(|id| game::name(id)).collect();
    let text = Phrase::new("dota.plan.summary.detection").with("count", enemies.len());
    let text = (!enemies.is_empty()).then(|| say(&text.with("enemies", enemies)));
    text.map(|text| view! { <p id="detection">{text}</p> }).into_any()
}

fn situational(plan: &Plan) -> AnyView {
    let item = |it: &Situational| {
        let against = say(&phrase("plan.against").with("enemy", game::name(&it.enemy)));
        view! {
            <li>
                <b>{picture(&it.id)}{game::name(&it.id)}</b>
                <span class="against">{against}{picture(&it.enemy)}</span>
                {players(it.share)}
                <p class="hint">{say(&it.reason)}</p>
            </li>
        }
    };
    view! {
        <div hidden=plan.situational.is_empty()>
            <h3>{word("plan.situational")}</h3>
            <ul id="situational">{plan.situational.iter().map(item).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn source(plan: &Plan) -> AnyView {
    let text = Phrase::new("dota.plan.summary.source").with("position", plan.position);
    let text = say(&text.with("matches", plan.matches).with("patch", plan.patch.as_str()));
    view! { <p id="source" class="hint">{text}</p> }.into_any()
}
