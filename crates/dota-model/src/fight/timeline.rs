//! The record of a scene, which is kept only for the builds that a report shows.

use oddsmith_core::Sort;

use super::{
    spell::Spell,
    timed::{Lasting, Timed},
    unit::TINY,
};
use crate::{Event, EventKind, Side, Status, data::Game};

#[derive(Default)]
pub(super) struct Timeline<'a> {
    entries: Vec<Entry<'a>>,
    health: Vec<[f64; 3]>,
}

struct Entry<'a> {
    at: f64,
    kind: EventKind,
    side: Side,
    /// A hero's index in the game's list.
    by: usize,
    spell: Option<&'a Spell>,
    status: Option<(Status, f64)>,
}

/// Finer than anyone reads a chart, and short in a file.
fn rounded(figure: f64) -> f64 {
    libm::round(figure * 1000.0) / 1000.0
}

impl<'a> Timeline<'a> {
    pub(super) fn note(
        &mut self,
        at: f64,
        kind: EventKind,
        side: Side,
        by: usize,
        spell: Option<&'a Spell>,
    ) {
        self.entries.push(Entry { at, kind, side, by, spell, status: None });
    }

    pub(super) fn note_health(&mut self, at: f64, hero: f64, enemy: f64) {
        let point = [at, hero, enemy].map(rounded);
        if self.health.last() != Some(&point) {
            self.health.push(point);
        }
    }

    /// Adds the statuses among the effects that a unit has had.
    pub(super) fn add_statuses(&mut self, side: Side, effects: &[Timed<'a>]) {
        for &Timed { what, spell, since, until, .. } in effects {
            if let (Lasting::Status(status), true) = (what, until > since + TINY) {
                let (kind, status) = (EventKind::Status, Some((status, until - since)));
                self.entries.push(Entry {
                    at: since,
                    kind,
                    side,
                    by: spell.hero,
                    spell: Some(spell),
                    status,
                });
            }
        }
    }

    /// The events in order, and the points of the two health bars.
    pub(super) fn finish(mut self, game: &Game) -> (Vec<Event>, Vec<[f64; 3]>) {
        self.entries.order_by(|a, b| a.at.total_cmp(&b.at));
        let event = |entry: Entry| Event {
            at: rounded(entry.at),
            kind: entry.kind,
            side: entry.side,
            by: game.heroes[entry.by].id.clone(),
            source: entry.spell.map(|spell| spell.id.clone()),
            status: entry.status.map(|(status, _)| status),
            seconds: entry.status.map(|(_, seconds)| rounded(seconds)),
        };
        (self.entries.into_iter().map(event).collect(), self.health)
    }
}
