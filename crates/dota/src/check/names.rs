//! Looks up the ids that a scenario names.

use std::sync::Arc;

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::data::{Game, Hero};

/// Looks up ids, and keeps the notices about those that the game has retired.
pub(crate) struct Names<'a> {
    pub game: &'a Arc<Game>,
    pub notices: Vec<Phrase>,
}

impl Names<'_> {
    /// The position of `id` among `known`, or nothing if it is retired.
    pub(crate) fn find<'k>(
        &mut self,
        field: &Field,
        id: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<Option<usize>, Refusal> {
        match known.clone().position(|known| known == id) {
            None if self.game.retired.iter().any(|retired| retired == id) => {
                self.notices.push(Phrase::new("dota.notice.retired").with("id", id));
                Ok(None)
            }
            None => Err(field.unknown(id, known)),
            found => Ok(found),
        }
    }

    pub(crate) fn hero(&self, field: &Field, id: &str) -> Result<usize, Refusal> {
        let ids = || self.game.heroes.iter().map(|hero| hero.id.as_str());
        let named = self.game.heroes.iter().find(|hero| is_name(&hero.name, id));
        ids().position(|known| known == id).ok_or_else(|| match named {
            Some(hero) => field.refuse(by_name(id, &hero.id)),
            None => field.unknown(id, ids()),
        })
    }

    pub(crate) fn item(&mut self, field: &Field, id: &str) -> Result<Option<usize>, Refusal> {
        let game = self.game;
        if let Some(found) = game.item(id) {
            return Ok(Some(found));
        }
        match game.items.iter().find(|item| is_name(&item.name, id)) {
            Some(item) => Err(field.refuse(by_name(id, &item.id))),
            None => self.find(field, id, game.items.iter().map(|item| item.id.as_str())),
        }
    }

    /// Each item with the field that names it.
    pub(crate) fn items(
        &mut self,
        field: &Field,
        ids: &[String],
        max: usize,
    ) -> Result<Vec<(Field, usize)>, Refusal> {
        let found = field.list(ids, max, |field, id| {
            Ok(self.item(field, id)?.map(|item| (field.clone(), item)))
        });
        Ok(found?.into_iter().flatten().collect())
    }

    /// Adds a notice about some items, if there are any.
    pub(crate) fn notice(&mut self, code: &str, items: impl Iterator<Item = usize>) {
        let names: Vec<_> = items.map(|item| self.game.items[item].name.as_str()).collect();
        if !names.is_empty() {
            self.notices.push(Phrase::new(code).with("items", names));
        }
    }

    pub(crate) fn ability(
        &mut self,
        field: &Field,
        id: &str,
        hero: &Hero,
    ) -> Result<Option<usize>, Refusal> {
        self.find(field, id, hero.abilities.iter().map(|ability| ability.id.as_str()))
    }
}

/// Many ids are nothing like the names that players know: Daedalus is `greater_crit`.
fn is_name(name: &str, typed: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(name) == letters(typed)
}

fn by_name(typed: &str, id: &str) -> Phrase {
    oddsmith_core::field::suggest("refusal.unknown", typed, &[id])
}

/// The field at a key that the user wrote.
pub(crate) fn key_field(map: &Field, key: &str) -> Field {
    map.at(oddsmith_core::field::excerpt(key))
}
