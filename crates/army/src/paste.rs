//! An army from text, as players copy it from a scouting report: units and their counts.

mod entries;
mod tokens;
mod vocabulary;

use oddsmith_core::{Phrase, Reading, Text, field::excerpt};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::{
    entries::{Entry, entries},
    tokens::as_count,
    vocabulary::{Meaning, Vocabulary},
};
use crate::{
    figures::Figures,
    scenario::{Army, Stack},
    stacks::{COUNT, DEFAULT_LEVEL},
};

const MAX_CHARACTERS: usize = 20_000;

/// What a text was understood to say.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pasted {
    /// The race of the first named unit that counts, or else the one that the army had.
    pub race: Option<String>,
    /// A stack for each unit that was understood.
    pub stacks: Vec<Stack>,
    /// A sentence for each line that was left out, or that needed an assumption.
    pub notices: Vec<Phrase>,
    /// The first of those that is about a unit which was left out.
    pub lost: Option<Phrase>,
}

pub(crate) const READER: &str = "army";

/// What the reader is given of an army: its text and its race, as JSON.
pub(crate) fn text_of(army: &Army) -> Option<Text> {
    let text = json!((army.text.as_ref()?, &army.race)).to_string();
    Some(Text { reader: READER.to_owned(), text })
}

/// The [`Pasted`] that comes of [`text_of`] an army.
pub(crate) fn reading(json: &str) -> Reading {
    let (text, race): (String, Option<String>) =
        serde_json::from_str(json).map_err(|_| Phrase::new("refusal.unreadable"))?;
    let figures = Figures::bundled().map_err(|refusal| refusal.reason)?;
    Ok(json!(Pasted::read(&text, race.as_deref(), &figures)?))
}

impl Pasted {
    /// Reads `text` for an army that so far has this `race`. It refuses a likely slip for a unit's
    /// name, counts that could be another unit's, and a text of which nothing is understood.
    pub fn read(text: &str, race: Option<&str>, figures: &Figures) -> Result<Self, Phrase> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(Phrase::new("refusal.too_long").with("max", MAX_CHARACTERS));
        }
        let entries = entries(text, &Vocabulary::new(&figures.roster))?;
        let top_level = figures.top_level();
        let race = entries.iter().find_map(|entry| entry.race(top_level)).or(race);
        let mut pasted = Self { race: race.map(str::to_owned), ..Self::default() };
        for entry in &entries {
            let about = |phrase: Phrase| phrase.with("line", excerpt(&entry.text));
            if let Some(nearest) = entry.name.and_then(|name| name.nearest)
                && !entry.numbers.is_empty()
            {
                return Err(about(Phrase::new("army.paste.misspelt").with("nearest", nearest)));
            }
            match entry.stack(race, top_level).map_err(about) {
                Ok((stack, assumption)) => {
                    pasted.stacks.push(stack);
                    pasted.notices.extend(assumption.map(about));
                }
                Err(reason) => {
                    if entry.is_troops() && !entry.numbers.is_empty() {
                        pasted.lost.get_or_insert_with(|| reason.clone());
                    }
                    pasted.notices.push(reason);
                }
            }
        }
        match pasted.lost.as_ref().or(pasted.notices.first()) {
            Some(reason) if pasted.stacks.is_empty() => {
                Err(Phrase::new("army.paste.nothing").with("reason", reason.clone()))
            }
            _ => Ok(pasted),
        }
    }
}

impl<'a> Entry<'a> {
    /// The race that it shows, if it counts. A word that is both a name and a class shows none.
    fn race(&self, top_level: u32) -> Option<&'a str> {
        let race = self.name.filter(|name| name.class.is_none())?.named?.race;
        self.stack(Some(race), top_level).is_ok().then_some(race)
    }

    /// Its stack in an army of `race`, with what had to be assumed; or why there is none.
    fn stack(&self, race: Option<&str>, top_level: u32) -> Result<(Stack, Option<Phrase>), Phrase> {
        let Meaning { named, class, .. } = self.name.unwrap_or_default();
        let named = named.filter(|it| class.is_none() || Some(it.race) == race);
        let unit = named.map(|named| named.unit).or(class);
        let unit = unit.ok_or_else(|| Phrase::new("army.paste.unknown"))?;

        let (level, count) = self.level_and_count(named.map(|named| named.level), top_level)?;
        let assumption = match (named, level) {
            (Some(named), Some(level)) if class.is_none() && level != named.level => {
                return Err(Phrase::new("army.paste.other_level").with("level", named.level));
            }
            (Some(named), _) if Some(named.race) != race => {
                Some(Phrase::new("army.paste.other_race").with("race", named.race))
            }
            // `Fire Skeleton 3 300` is read as one number, though the unit's level is 3.
            (Some(named), None)
                if self.numbers[0].starts_with(&format!("{} ", named.level))
                    && count >= 1_000
                    && !self.numbers[0].ends_with(char::is_alphabetic) =>
            {
                Some(Phrase::new("army.paste.thousands").with("count", count))
            }
            (None, None) => Some(Phrase::new("army.paste.no_level").with("level", DEFAULT_LEVEL)),
            _ => None,
        };
        let level = level.or(named.map(|named| named.level)).map(i64::from);
        Ok((Stack { unit: Some(unit.to_owned()), level, count, ..Stack::default() }, assumption))
    }

    /// The level that it gives, if any, and its count. Its name may have `implied` a level.
    fn level_and_count(
        &self,
        implied: Option<u32>,
        top_level: u32,
    ) -> Result<(Option<u32>, i64), Phrase> {
        let as_level = |text: &str| text.parse().ok().filter(|n| (1..=top_level).contains(n));
        let level =
            |text| as_level(text).ok_or(Phrase::new("army.paste.level").with("max", top_level));
        let unclear = || Phrase::new("army.paste.numbers");
        let (level, count) = match (self.levels.as_slice(), self.numbers.as_slice()) {
            (_, []) => return Err(Phrase::new("army.paste.no_count")),
            ([marked], &[count]) => (Some(level(marked)?), count),
            ([], &[bare, count]) if !self.opens_with_number => (Some(level(bare)?), count),
            ([], &[number]) => match number.split_once(' ').map(|(a, b)| (as_level(a), b)) {
                Some((_, multiplier)) if multiplier.starts_with(char::is_alphabetic) => {
                    (None, number)
                }
                Some((level @ Some(_), count))
                    if as_count(number).is_none() && !self.opens_with_number =>
                {
                    (level, count)
                }
                // `archers 3 500` may be 500 of level 3, or 3,500.
                Some((Some(_), _)) if implied.is_none() => return Err(unclear()),
                _ => (None, number),
            },
            _ => return Err(unclear()),
        };
        let bad_count = || Phrase::new("army.paste.count").with("max", *COUNT.end());
        Ok((level, as_count(count).ok_or_else(bad_count)?))
    }
}
