//! A character as any tool's sheet has it, and from that a fighter's keys.
//!
//! The keys name its choices. A figure is only written where the sheet's differs from what those
//! choices give, so that the rest still follows when the level is changed.

mod classes;
mod features;
mod figures;
mod gear;
mod names;
mod spells;
mod weapons;

use oddsmith_core::Phrase;
use serde_json::{Map, Value, json};

use crate::{Line, Reading, abilities::SHORT, creature::one_line, phrase};

/// Every name is as the file has it.
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) is_2024: bool,
    /// At least one, and the first taken first.
    pub(crate) classes: Vec<ClassLevels>,
    /// Final.
    pub(crate) scores: [i64; 6],
    pub(crate) hp: i64,
    pub(crate) ac: i64,
    pub(crate) proficient_saves: [bool; 6],
    /// What its gear adds.
    pub(crate) save_bonuses: [i64; 6],
    pub(crate) species: String,
    /// Those of its classes and species, and its feats and fighting styles.
    pub(crate) features: Vec<String>,
    /// All that it carries.
    pub(crate) weapons: Vec<Gear>,
    pub(crate) armor: Option<Gear>,
    pub(crate) shield: Option<Gear>,
    /// The other magic items that are in use.
    pub(crate) items: Vec<Gear>,
    /// Those that it can cast today.
    pub(crate) spells: Vec<Spell>,
    /// What its gear adds to their save DC.
    pub(crate) spell_bonus: i64,
    pub(crate) resistances: Vec<String>,
    pub(crate) immunities: Vec<String>,
}

pub(crate) struct ClassLevels {
    pub(crate) name: String,
    pub(crate) level: i64,
    /// Empty before one is chosen.
    pub(crate) subclass: String,
}

pub(crate) struct Gear {
    pub(crate) name: String,
    /// The plain weapon or armour that it is, if the file says.
    pub(crate) base: String,
    pub(crate) bonus: i64,
    pub(crate) is_magical: bool,
    pub(crate) is_equipped: bool,
    /// Whether the sheet's figures have what it gives.
    pub(crate) changes_figures: bool,
}

pub(crate) struct Spell {
    pub(crate) name: String,
    /// How often a day, if it is cast without a slot.
    pub(crate) uses: Option<i64>,
    /// Whether it harms, heals or summons within a turn, or is a reaction.
    pub(crate) fights: bool,
}

impl Sheet {
    pub(crate) fn reading(&self) -> Result<Reading, Phrase> {
        let scores: Map<_, _> = SHORT
            .iter()
            .zip(self.scores)
            .map(|(key, score)| (key.to_string(), score.into()))
            .collect();
        let mut keys = json!({"scores": scores});
        if !self.name.trim().is_empty() {
            keys["name"] = one_line(&self.name).into();
        }
        let classes = classes::take(self, &mut keys)?;
        let species = features::take_species(self, &mut keys);
        features::choose(self, &mut keys);
        let (armor, items) = (gear::take_armor(self, &mut keys), gear::take_items(self, &mut keys));
        let (weapons, spells) = (weapons::take(self, &mut keys), spells::take(self, &mut keys));
        let derived = derived(&keys)?;
        let figures = figures::take(self, &derived["usual"], &mut keys);
        let features = features::account(self, &derived);
        let mut lines = vec![classes, figures, species, features, weapons, armor, items, spells];
        lines.retain(|line| !line.taken.is_empty() || !line.left_out.is_empty());
        let mut reading = Reading { fighter: keys, hp: self.hp, ac: self.ac, lines };
        reading.list_left_out();
        Ok(reading)
    }

    fn level(&self) -> i64 {
        self.classes.iter().map(|class| class.level).sum()
    }
}

impl Line {
    fn of_part(part: &str) -> Self {
        Self {
            name: phrase(&format!("part.{part}")).into(),
            taken: Vec::new(),
            left_out: Vec::new(),
        }
    }

    fn take(&mut self, name: &str) {
        let taken = phrase("took.name").with("name", one_line(name));
        if !self.taken.contains(&taken) {
            self.taken.push(taken);
        }
    }

    fn leave_out(&mut self, name: &str) {
        let name = one_line(name);
        if !name.is_empty() && !self.left_out.contains(&name) && !names::goes_unsaid(&name) {
            self.left_out.push(name);
        }
    }
}

/// What a character's keys come to, as its form shows it.
fn derived(keys: &Value) -> Result<Value, Phrase> {
    oddsmith_dnd5e::character_sheet(keys).map_err(|refusal| {
        phrase("refused_at").with("field", refusal.field).with("reason", refusal.reason)
    })
}

/// Adds to a list, unless it is there.
fn add(list: &mut Value, entry: impl Into<Value>) {
    let (entries, entry) = (oddsmith_core::path::list(list), entry.into());
    if !entries.contains(&entry) {
        entries.push(entry);
    }
}
