//! A scene's events: in words, and sorted into the chart's lanes.

use oddsmith_dota::{Event, EventKind, Scene, Side, Status};

use crate::{
    dota::{game, grid, phrase},
    ui::prelude::*,
};

/// What one hero did with one ability or item, or all the enemies' casts that leave no status.
pub struct Lane<'a> {
    pub side: Side,
    pub is_mixed: bool,
    pub events: Vec<&'a Event>,
}

/// The hero's lanes and then the enemies', each in the order of first use.
pub fn lanes(scene: &Scene) -> Vec<Lane<'_>> {
    let mut lanes: Vec<Lane> = Vec::new();
    for event in scene.timeline.iter().filter(|event| event.source.is_some()) {
        let side = doer(event);
        let is_its = |lane: &&mut Lane| {
            lane.side == side
                && (&lane.events[0].by, &lane.events[0].source) == (&event.by, &event.source)
        };
        match lanes.iter_mut().find(is_its) {
            Some(lane) => lane.events.push(event),
            None => lanes.push(Lane { side, is_mixed: false, events: vec![event] }),
        }
    }
    lanes.order_by_key(|lane| lane.side == Side::Enemy);
    let is_plain = |lane: &mut Lane| {
        lane.side == Side::Enemy && lane.events.iter().all(|event| event.kind == EventKind::Cast)
    };
    let mut events: Vec<_> = lanes.extract_if(.., is_plain).flat_map(|lane| lane.events).collect();
    events.order_by(|a, b| a.at.total_cmp(&b.at));
    if !events.is_empty() {
        lanes.push(Lane { side: Side::Enemy, is_mixed: true, events });
    }
    lanes
}

/// A control's `side` is that of the hero who bears it.
fn doer(event: &Event) -> Side {
    match (event.side, event.status.is_some_and(Status::is_control)) {
        (Side::Hero, true) | (Side::Enemy, false) => Side::Enemy,
        (Side::Hero, false) | (Side::Enemy, true) => Side::Hero,
    }
}

pub fn source(event: &Event) -> String {
    event.source.as_deref().map(game::name).unwrap_or_default()
}

/// Such as "casts", or "stun, 1.9 s".
pub fn what(event: &Event) -> String {
    match (event.kind, event.status) {
        (EventKind::Status, Some(status)) => {
            let status = Phrase::new(format!("dota.fight.status.{}", plain(&json!(status))));
            say(&phrase("fight.lasting").with("status", status).with("seconds", event.seconds))
        }
        (kind, _) => t(&format!("dota.fight.event.{}", plain(&json!(kind)))),
    }
}

pub fn table(scene: &Scene) -> Grid {
    let mut grid = grid(&[
        "fight.second",
        "hero",
        "source",
        "fight.event",
        "fight.own_health",
        "fight.enemy_health",
    ]);
    grid.rows.extend(scene.timeline.iter().map(|event| {
        let [own, enemy] = health_at(scene, event).map(|share| Cell::number(100.0 * share, 0));
        let texts = [game::name(&event.by), source(event), what(event)].map(Cell::text);
        [Cell::number(event.at, 1)].into_iter().chain(texts).chain([own, enemy]).collect()
    }));
    grid
}

/// The hero's and the enemy's share of health, as the chart draws them.
fn health_at(scene: &Scene, event: &Event) -> [f64; 2] {
    let second = event.at;
    // An enemy's death and the next one's entry share a second, and each has a point of its own.
    let is_entry = |it: &Event| it.kind == EventKind::Enters && it.at == second;
    let mut later = scene.timeline.iter().skip_while(|it| !std::ptr::eq(*it, event)).skip(1);
    let death = scene.health.iter().find(|point| point[0] == second && point[2] == 0.0);
    let is_of_dead =
        later.any(is_entry) || event.kind == EventKind::Dies && event.side == Side::Enemy;
    if let Some(&[_, own, enemy]) = death.filter(|_| is_of_dead) {
        return [own, enemy];
    }
    let next = scene.health.partition_point(|point| point[0] <= second);
    let Some(before) = scene.health[..next].last() else { return [1.0; 2] };
    let Some(after) = scene.health.get(next) else { return [before[1], before[2]] };
    let part = (second - before[0]) / (after[0] - before[0]);
    [1, 2].map(|at| before[at] + part * (after[at] - before[at]))
}
