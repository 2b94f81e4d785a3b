//! Both health bars over time, with a lane under them for each ability and item that was used.
//!
//! The lanes share the bars' axis and carry names, so this is drawn here and not by the shared charts.

use oddsmith_dota::{Event, EventKind, Scene, Side, Status};

use super::{
    ending,
    timeline::{self, Lane},
};
use crate::{
    dota::{game, phrase, word},
    ui::prelude::*,
};

/// Seconds along the chart's width.
#[derive(Clone, Copy)]
struct Axis {
    end: f64,
}

impl Axis {
    fn of(scene: &Scene) -> Self {
        Self { end: scene.health.last().map_or(0.0, |point| point[0]).ceil().max(1.0) }
    }

    fn x(self, seconds: f64) -> String {
        format!("{:.2}%", 100.0 * seconds / self.end)
    }

    /// Round seconds, few enough for a phone.
    fn ticks(self) -> impl Iterator<Item = f64> {
        let step = [1, 2, 5, 10].into_iter().find(|&step| self.end <= 6.0 * step as f64);
        (0..=self.end as u32).step_by(step.unwrap_or(30)).map(f64::from)
    }

    /// A bar for as long as a status lasts.
    fn span(self, event: &Event, class: &'static str) -> AnyView {
        let width = self.x(event.seconds.unwrap_or(0.0).min(self.end - event.at));
        view! { <rect class=class x=self.x(event.at) width=width height="100%" /> }.into_any()
    }

    fn rule(self, seconds: f64, class: &'static str) -> AnyView {
        view! { <line class=class x1=self.x(seconds) x2=self.x(seconds) y2="100%" /> }.into_any()
    }
}

#[component]
pub fn SceneChart(scene: Scene) -> impl IntoView {
    let axis = Axis::of(&scene);
    let killed =
        scene.timeline.iter().filter(|it| it.kind == EventKind::Dies && it.side == Side::Enemy);
    let killed: Vec<String> = killed.map(|event| game::name(&event.by)).collect();
    let outcome = match killed.is_empty() {
        true => phrase("fight.no_kills"),
        false => phrase("fight.killed").with("heroes", killed),
    };
    let outcome = say(&outcome.with("ending", ending(&scene)));
    let ticks = axis.ticks().map(|second| {
        let text = say(&phrase("fight.tick").with("second", second));
        view! { <text x=axis.x(second) y="75%">{text}</text> }
    });
    let ticks = ticks.collect_view();
    let lanes = timeline::lanes(&scene).iter().map(|it| lane(it, axis)).collect_view();
    let key =
        |key: &'static str| view! { <li class=key>{word(&format!("fight.legend.{key}"))}</li> };
    view! {
        <figure id="scene">
            <figcaption>{outcome.clone()}</figcaption>
            <div class="scene" role="img" aria-label=outcome>
                <div class="scale"><span>"100%"</span><span>{word("fight.health")}</span><span>"0"</span></div>
                {health(&scene, axis)}
                <span></span>
                <svg class="ticks">{ticks}</svg>
                {lanes}
            </div>
            <ul class="legend">{["hero", "enemy", "held", "cast", "foiled", "control", "state"].map(key)}</ul>
        </figure>
    }
}

fn health(scene: &Scene, axis: Axis) -> AnyView {
    // The pen is lifted at a death, so that the next enemy's line starts by itself.
    let line = |(at, class): (usize, &'static str)| {
        let before = [0.0].into_iter().chain(scene.health.iter().map(|point| point[at]));
        let step = |(point, before): (&[f64; 3], f64)| {
            format!(
                "{}{:.2},{:.3}",
                if before > 0.0 { 'L' } else { 'M' },
                point[0],
                1.0 - point[at]
            )
        };
        let steps: String = scene.health.iter().zip(before).map(step).collect();
        view! { <path class=class d=steps /> }
    };
    let events = || scene.timeline.iter();
    let held =
        events().filter(|it| it.side == Side::Hero && it.status.is_some_and(Status::is_control));
    let entries = events().filter(|event| event.kind == EventKind::Enters);
    view! {
        <svg class="health">
            {axis.ticks().map(|second| axis.rule(second, "grid")).collect_view()}
            <g class="held">{held.map(|event| axis.span(event, "")).collect_view()}</g>
            {entries.map(|event| axis.rule(event.at, "enters")).collect_view()}
            <svg viewBox=format!("0 0 {} 1", axis.end) preserveAspectRatio="none">
                {[(2, "enemy"), (1, "hero")].map(line)}
            </svg>
        </svg>
    }
    .into_any()
}

fn lane(lane: &Lane, axis: Axis) -> AnyView {
    let first = lane.events[0];
    let (side, name, owner) = match lane.side {
        _ if lane.is_mixed => ("enemy", word("fight.other_casts"), None),
        Side::Hero => ("hero", timeline::source(first), None),
        Side::Enemy => ("enemy", timeline::source(first), Some(game::name(&first.by))),
    };
    let mark = |event: &&Event| match event.status {
        Some(status) => axis.span(event, if status.is_control() { "control" } else { "state" }),
        None => {
            let is_foiled = matches!(event.kind, EventKind::Blocked | EventKind::Interrupted);
            view! { <circle class=is_foiled.then_some("foiled") cx=axis.x(event.at) cy="50%" r="3.5" /> }.into_any()
        }
    };
    let told = lane.events.iter().map(|event| {
        let what = if lane.is_mixed { timeline::source(event) } else { timeline::what(event) };
        say(&phrase("fight.at").with("at", event.at).with("what", what))
    });
    let told = [name.clone()].into_iter().chain(told).collect::<Vec<_>>().join("\n");
    view! {
        <div class=format!("lane {side}") title=told>
            <span>{name} " " <small>{owner}</small></span>
            <svg>
                {axis.ticks().map(|second| axis.rule(second, "grid")).collect_view()}
                {lane.events.iter().map(mark).collect_view()}
            </svg>
        </div>
    }
    .into_any()
}
