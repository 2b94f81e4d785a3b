//! Which monsters the search may use, and which of them belong together.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::LazyLock};

use oddsmith_core::{GameData, Phrase, Refusal, field::Field};
use serde::Deserialize;

use super::request::Suggest;
use crate::{
    bestiary::{self, Bestiary, Entry},
    creature::Creature,
    encounter::check::{self, Question},
    fighter::{Challenge, CreatureType, Edition, Fighter, Play},
};

/// The most of one kind that a game master would field: of those who come few, and of the many.
const FEW: usize = 5;
const MANY: usize = 30;
/// The most monsters of the user's own.
const MAX_OWN: usize = 2_000;

/// Monsters that are met together, by their ids without an edition, each list as one text.
#[derive(Deserialize)]
struct Band {
    /// A group has at most one of these, and it alone of its kind.
    #[serde(default)]
    lone: String,
    #[serde(default)]
    few: String,
    #[serde(default)]
    many: String,
    needs: Option<Needs>,
}

/// What must be asked for before a band is suggested.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Needs {
    /// One of its members: it cannot fight on land.
    Member,
    /// Its type: it is seldom a party's foe.
    Type,
}

#[derive(Deserialize)]
struct Bands {
    bands: BTreeMap<String, Band>,
}

static BANDS: LazyLock<Bands> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/bands.json")).expect("the tests read it")
});

impl Band {
    /// Each member, with the most of it.
    fn members(&self) -> impl Iterator<Item = (&str, usize)> {
        let lists = [(&self.lone, 1), (&self.few, FEW), (&self.many, MANY)];
        lists.into_iter().flat_map(|(ids, most)| ids.split_whitespace().map(move |id| (id, most)))
    }

    fn most(&self, stem: &str) -> Option<usize> {
        self.members().find_map(|(id, most)| (id == stem).then_some(most))
    }
}

/// One kind of monster in a group.
#[derive(Clone)]
pub(super) struct Kind {
    /// Its keys, without a count.
    pub(super) fighter: Fighter,
    pub(super) xp: u32,
    pub(super) counts: RangeInclusive<usize>,
}

impl Kind {
    pub(super) fn is_lone(&self) -> bool {
        *self.counts.end() == 1
    }

    pub(super) fn comes_in_numbers(&self) -> bool {
        *self.counts.end() > FEW
    }
}

/// What a creature adds to a group's strength. By Lanchester's square law that is the root of its
/// hit points times its damage, and experience points grow a little slower than their product.
pub(super) fn strength(xp: u32) -> f64 {
    libm::pow(xp.into(), 0.6)
}

/// Its experience points, or a guess at them from its hit points.
pub(super) fn xp(creature: &Creature) -> u32 {
    let guess = || (creature.hp * creature.hp / 8).max(10) as u32;
    creature.features.cr.map_or_else(guess, Challenge::xp)
}

pub(super) struct Pool {
    /// The kinds that every group has.
    pub(super) fixed: Vec<Kind>,
    /// Each band's other kinds that pass the filters.
    pub(super) bands: Vec<Vec<Kind>>,
    /// How many of those, at the end, are of the user's own monsters.
    pub(super) own: usize,
}

impl Pool {
    pub(super) fn new(
        suggest: &Suggest,
        question: &Question,
        data: &GameData,
    ) -> Result<Self, Refusal> {
        let bestiary = data.get::<Bestiary>(bestiary::FILE)?;
        let entry = |given: &Fighter| bestiary.find(given.monster.as_deref()?);
        let named: Vec<&Entry> = suggest.with.iter().filter_map(entry).collect();
        let of_party = question.party.iter().map(|member| member.creature.features.edition);
        let edition = (suggest.edition.or(named.first().map(|entry| entry.edition)))
            .unwrap_or_else(|| {
                of_party.fold(Edition::default(), |one, other| {
                    if other == Edition::default() { one } else { other }
                })
            });
        if suggest.min_cr.zip(suggest.max_cr).is_some_and(|(min, max)| min > max) {
            return Err(
                Field::new("suggest.max_cr").refuse(Phrase::new("encounter.refusal.cr_order"))
            );
        }

        let (mut fixed, mut types) = (Vec::new(), Vec::new());
        if !suggest.with.is_empty() {
            let groups =
                check::foes(&Field::new("suggest.with"), &suggest.with, Play::Whole, data)?;
            for (given, group) in
                suggest.with.iter().zip(&groups).filter(|(_, group)| group.count > 0)
            {
                let usual = |entry: &Entry| {
                    BANDS.bands.values().filter_map(|it| it.most(entry.stem())).max()
                };
                let most = entry(given).and_then(usual).filter(|_| given.count.is_none());
                let fighter = given.counted(None);
                fixed.push(Kind {
                    fighter,
                    xp: xp(&group.creature),
                    counts: group.count..=most.unwrap_or(group.count),
                });
                types.push(group.creature.features.creature_type);
            }
        }

        let srd = bestiary.entries.iter().filter(|entry| entry.edition == edition);
        let srd: BTreeMap<_, _> = srd.map(|entry| (entry.stem(), entry)).collect();
        let kind = |(stem, most)| {
            let entry = srd.get(stem).filter(|it| it.fighter["not_counted"].is_null())?;
            let cr = Challenge::deserialize(&entry.fighter["cr"]).ok()?;
            let is_free = named.iter().all(|named| named.stem() != stem);
            let fighter = entry.by_id();
            (is_free && suggest.admits(Some(cr), type_of(entry))).then(|| Kind {
                fighter,
                xp: cr.xp(),
                counts: 1..=most,
            })
        };
        // The bands that know most of the named monsters, or else those that have their type.
        let fit = |band: &Band| {
            let known = named.iter().filter(|entry| band.most(entry.stem()).is_some()).count();
            let is_kin =
                |(stem, _)| srd.get(stem).is_some_and(|entry| types.contains(&type_of(entry)));
            let is_asked = match band.needs {
                None => true,
                Some(Needs::Type) => known > 0 || suggest.creature_type.is_some(),
                Some(Needs::Member) => known > 0,
            };
            is_asked.then(|| (known, known == 0 && band.members().any(is_kin)))
        };
        let best = BANDS.bands.values().filter_map(fit).max();
        let fitting = BANDS.bands.values().filter(|band| fit(band) == best);
        let mut bands: Vec<Vec<_>> =
            fitting.map(|band| band.members().filter_map(kind).collect()).collect();
        bands.retain(|band| !band.is_empty());
        let own: Vec<_> = own(suggest, &types, data)?.into_iter().flatten().collect();
        bands.extend(own.iter().map(|kind| vec![kind.clone()]));
        Ok(Self { fixed, bands, own: own.len() })
    }
}

fn type_of(entry: &Entry) -> CreatureType {
    CreatureType::deserialize(&entry.fighter["creature_type"]).unwrap_or(CreatureType::Humanoid)
}

/// Each of the user's own monsters, if it passes the filters. Nothing says whom they are met with,
/// so each is a band by itself, and only joins named monsters of its own type.
fn own(
    suggest: &Suggest,
    types: &[CreatureType],
    data: &GameData,
) -> Result<Vec<Option<Kind>>, Refusal> {
    Field::new("suggest.among").list(&suggest.among, MAX_OWN, |field, given| {
        let fighter = given.counted(None);
        let creature =
            crate::check::creature(field, crate::lookup::fighter(field, &fighter, data)?)?;
        crate::combat::check(field, &creature)?;
        let (features, xp) = (&creature.features, xp(&creature));
        let is_kin = types.is_empty() || types.contains(&features.creature_type);
        let is_free =
            suggest.with.iter().all(|named| named.name != given.name || given.name.is_none());
        let most = match xp {
            _ if !creature.legendary_attacks.is_empty() => 1,
            ..=450 => MANY,
            _ => FEW,
        };
        let is_wanted = is_kin && is_free && suggest.admits(features.cr, features.creature_type);
        Ok(is_wanted.then_some(Kind { fighter, xp, counts: 1..=most }))
    })
}

impl Suggest {
    fn admits(&self, cr: Option<Challenge>, creature_type: CreatureType) -> bool {
        self.creature_type.is_none_or(|wanted| wanted == creature_type)
            && self.min_cr.is_none_or(|min| cr >= Some(min))
            && self.max_cr.is_none_or(|max| cr.is_some_and(|cr| cr <= max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_member_of_a_band_is_a_monster_of_an_srd() {
        let bestiary = GameData::embedded(crate::DATA).get::<Bestiary>(bestiary::FILE).unwrap();
        let members = BANDS.bands.values().flat_map(Band::members).map(|(id, _)| id);
        let unknown: Vec<_> =
            members.filter(|&id| bestiary.entries.iter().all(|it| it.stem() != id)).collect();
        assert_eq!(unknown, [""; 0]);
    }
}
