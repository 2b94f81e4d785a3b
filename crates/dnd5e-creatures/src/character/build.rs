//! A character's choices, checked and with what is not chosen filled in, and the features that follow.

use std::{collections::BTreeMap, ops::RangeInclusive};

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde_json::Value;

use super::{
    arms::Arm,
    content::{Armor, EQUIPMENT, Feature, Formula, OPTIONS, Start, Weight, find, has_tags, table},
};
use crate::{
    ability::{Variables, expand},
    check::values::SCORE,
    fighter::{Ability, Class, Edition, Fighter, Scores, Weapon, levels_by_class},
    rules,
};

const LEVELS: RangeInclusive<i64> = 1..=20;
const MAX_CHOICES: usize = 30;
/// The levels of every class at which scores rise.
const INCREASES: [i64; 5] = [4, 8, 12, 16, 19];

pub(super) struct Build {
    /// At least one, the first taken first.
    pub(super) classes: Vec<(Class, i64)>,
    pub(super) level: i64,
    pub(super) edition: Edition,
    /// In the order of [`Ability`].
    pub(super) scores: [i64; 6],
    pub(super) species: &'static str,
    pub(super) feats: Vec<&'static str>,
    pub(super) styles: Vec<&'static str>,
    /// At least one.
    pub(super) weapons: Vec<Arm>,
    pub(super) armor: (&'static str, &'static Armor),
    pub(super) shield: bool,
    pub(super) features: Vec<Held>,
}

/// A feature, and the level that it goes by.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub(super) feature: &'static Feature,
    level: i64,
    is_of_first_class: bool,
}

impl Held {
    /// Whether it comes with no class, species or choice, as a torch does.
    pub(super) fn is_everyones(&self) -> bool {
        OPTIONS.everyone.iter().any(|it| std::ptr::eq(it, self.feature))
    }
}

impl Build {
    pub(super) fn new(field: &Field, given: &Fighter) -> Result<Self, Refusal> {
        let classes = classes(field, given)?;
        let mut build = Self {
            level: classes.iter().map(|(_, level)| level).sum(),
            edition: super::edition(given),
            scores: [0; 6],
            species: "",
            feats: Vec::new(),
            styles: Vec::new(),
            weapons: Vec::new(),
            armor: find(field, &EQUIPMENT.armor, "none")?,
            shield: false,
            features: Vec::new(),
            classes: classes.clone(),
        };
        for (at, (class, level)) in classes.into_iter().enumerate() {
            build.gain(&table(class).features, level, at == 0);
        }
        let species = given.species.as_deref().unwrap_or("human");
        let (species, features) = find(&field.at("species"), &OPTIONS.species, species)?;
        build.species = species;
        build.gain(features, build.level, false);
        let feats = given.feats.clone().or(build.start(|it| it.feats.clone()));
        build.feats = build.choose(&field.at("feats"), &OPTIONS.feats, &feats)?;
        build.choose(&field.at("items"), &OPTIONS.items, &given.items)?;
        build.gain(&OPTIONS.everyone, build.level, false);
        build.scores = build.final_scores(&field.at("scores"), &given.scores)?;
        build.equip(field, given)?;
        let styles = given.styles.clone().or_else(|| Some(build.usual_styles()));
        build.styles = build.choose(&field.at("styles"), &OPTIONS.styles, &styles)?;
        let tags = [build.tags(), build.weapon_tags(&build.weapons[0])].concat();
        build.features.retain(|held| has_tags(&tags, &held.feature.when));
        Ok(build)
    }

    fn gain(&mut self, features: &'static [Feature], level: i64, is_of_first_class: bool) {
        let gained = features.iter().filter(|it| {
            (it.level..it.before.unwrap_or(i64::MAX)).contains(&level)
                && it.edition.is_none_or(|edition| edition == self.edition)
        });
        self.features.extend(gained.map(|feature| Held { feature, level, is_of_first_class }));
    }

    /// Gains each of the `chosen` options once, and gives their ids.
    fn choose(
        &mut self,
        field: &Field,
        options: &'static BTreeMap<String, Vec<Feature>>,
        chosen: &Option<Vec<String>>,
    ) -> Result<Vec<&'static str>, Refusal> {
        let chosen = chosen.as_deref().unwrap_or_default();
        let mut ids = Vec::new();
        for (id, features) in
            field.list(chosen, MAX_CHOICES, |field, id| find(field, options, id))?
        {
            if !ids.contains(&id) {
                ids.push(id);
                self.gain(features, self.level, false);
            }
        }
        Ok(ids)
    }

    /// The last word of the first class on one part of what it starts with.
    pub(super) fn start<T>(&self, part: impl Fn(&'static Start) -> Option<T>) -> Option<T> {
        let own = self.features.iter().filter(|held| held.is_of_first_class);
        own.rev().find_map(|held| part(&held.feature.starts_with))
    }

    /// The given scores. The others are the standard array with +1 to the best, and then increases.
    fn final_scores(&self, field: &Field, given: &Option<Scores>) -> Result<[i64; 6], Refusal> {
        let array = match self.edition {
            Edition::Of2014 => [16, 15, 14, 13, 11, 9],
            Edition::Of2024 => [16, 15, 14, 12, 10, 8],
        };
        let increases = self.classes.iter().map(|&(class, level)| {
            INCREASES.iter().chain(&table(class).more_increases).filter(|&&at| at <= level).count()
        });
        let mut points = 2 * increases.sum::<usize>() as i64;
        // A further class's main ability comes right after the first's.
        let mut order: Vec<Ability> = Vec::new();
        let mains = self.classes.iter().map(|&(class, _)| table(class).priorities[0]);
        for ability in mains.chain(table(self.classes[0].0).priorities) {
            order.extend((!order.contains(&ability)).then_some(ability));
        }
        let mut scores = [0; 6];
        for (ability, score) in order.into_iter().zip(array) {
            let raised = points.min(20 - score);
            (scores[ability as usize], points) = (score + raised, points - raised);
        }
        let given = given.clone().unwrap_or_default().given();
        for (at, score) in scores.iter_mut().enumerate() {
            for Held { feature, .. } in &self.features {
                *score += feature.raises.given()[at].unwrap_or(0);
                *score = feature.at_least.given()[at].unwrap_or(0).max(*score);
            }
            *score = field.at(Scores::KEYS[at]).whole(given[at].unwrap_or(*score), SCORE)?;
        }
        Ok(scores)
    }

    fn equip(&mut self, field: &Field, given: &Fighter) -> Result<(), Refusal> {
        let usual = || {
            let held =
                |off_hand| move |id| Weapon { weapon: Some(id), off_hand, ..Weapon::default() };
            let mut weapons: Vec<_> =
                self.start(|it| it.weapons.clone()).into_iter().flatten().map(held(None)).collect();
            weapons.extend(self.start(|it| it.off_hand.clone()).map(held(Some(true))));
            weapons
        };
        let mut weapons = given.weapons.clone().unwrap_or_else(usual);
        if weapons.is_empty() {
            weapons.push(Weapon { weapon: Some("unarmed-strike".to_owned()), ..Weapon::default() });
        }
        self.weapons = field
            .at("weapons")
            .list(&weapons, MAX_CHOICES, |field, given| Arm::new(field, given, self.level))?;
        let armor = given.armor.clone().or(self.start(|it| it.armor.clone()));
        self.armor =
            find(&field.at("armor"), &EQUIPMENT.armor, armor.as_deref().unwrap_or("none"))?;
        self.shield = given.shield.unwrap_or(self.has_shield_unless_told());
        Ok(())
    }

    pub(super) fn has_shield_unless_told(&self) -> bool {
        let has_free_hand = !self.weapons[0].is("two-handed") && self.off_hand().is_none();
        has_free_hand && self.start(|it| it.shield).is_some()
    }

    /// A style for each that its classes give. The first suits its weapon.
    fn usual_styles(&self) -> Vec<String> {
        let tags = [self.tags(), self.weapon_tags(&self.weapons[0])].concat();
        let suits = |id: &&String| {
            let mut rules = OPTIONS.styles[*id].iter().filter_map(|it| it.weapons.as_ref());
            let tags = [&tags[..], self.off_hand().map_or(&[], |_| &["off-hand"])].concat();
            rules.any(|rule| has_tags(&tags, &rule.with))
        };
        let own = self.features.iter().filter_map(|held| held.feature.style.as_ref());
        let candidates =
            own.clone().filter(suits).chain(OPTIONS.styles.keys().filter(suits)).take(1);
        let mut styles: Vec<String> = candidates.cloned().chain(["defense".to_owned()]).collect();
        styles.truncate(own.count());
        styles
    }

    /// The tags of its feats and of what it wears.
    pub(super) fn tags(&self) -> Vec<&'static str> {
        let weight = self.armor.1.weight;
        let worn = [
            ("armored", weight.is_some()),
            ("heavy-armor", weight == Some(Weight::Heavy)),
            ("shield", self.shield),
            ("two-weapons", self.off_hand().is_some()),
        ];
        let worn = worn.into_iter().filter_map(|(tag, has)| has.then_some(tag));
        worn.chain(self.feats.iter().copied()).collect()
    }

    pub(super) fn modifier(&self, ability: Ability) -> i64 {
        rules::modifier(self.scores[ability as usize])
    }

    pub(super) fn proficiency(&self) -> i64 {
        2 + (self.level - 1) / 4
    }

    /// How many dice, or beams, its cantrips have.
    pub(super) fn tier(&self) -> i64 {
        1 + (self.level + 1) / 6
    }

    /// A part of a feature, with its formulas worked out.
    pub(super) fn filled(&self, held: &Held, value: &Value) -> Value {
        const FROM: [&str; 19] = [
            "from2", "from3", "from4", "from5", "from6", "from7", "from8", "from9", "from10",
            "from11", "from12", "from13", "from14", "from15", "from16", "from17", "from18",
            "from19", "from20",
        ];
        if value.is_null() {
            return Value::Null;
        }
        let figures = [
            ("level", held.level),
            ("half_level", (held.level + 1) / 2),
            ("of2024", (self.edition == Edition::Of2024).into()),
            ("pb", self.proficiency()),
            ("tier", self.tier()),
            ("wis_uses", self.modifier(Ability::Wis).max(1)),
            ("cha_uses", self.modifier(Ability::Cha).max(1)),
        ];
        let steps = FROM.into_iter().zip((2..).map(|from| i64::from(held.level >= from)));
        let modifiers = Scores::KEYS.into_iter().zip(self.scores.map(rules::modifier));
        let all = figures.into_iter().chain(steps).chain(modifiers);
        let variables: Variables = all.map(|(name, value)| (name, value.to_string())).collect();
        let mut filled = expand(value, &variables);
        as_numbers(&mut filled, value);
        filled
    }

    pub(super) fn number(&self, held: &Held, formula: &Formula) -> Option<i64> {
        self.filled(held, formula).as_i64()
    }

    /// What each feature makes of one of its formulas.
    pub(super) fn numbers(&self, formula: fn(&Feature) -> &Formula) -> impl Iterator<Item = i64> {
        self.features.iter().filter_map(move |held| self.number(held, formula(held.feature)))
    }
}

/// Makes numbers of the formulas that have come to one.
fn as_numbers(filled: &mut Value, written: &Value) {
    match filled {
        Value::Array(list) => {
            list.iter_mut().enumerate().for_each(|(at, it)| as_numbers(it, &written[at]));
        }
        Value::Object(keys) => keys.iter_mut().for_each(|(key, it)| as_numbers(it, &written[key])),
        Value::String(text) if written != text.as_str() => {
            if let Ok(number) = text.parse::<i64>() {
                *filled = number.into();
            }
        }
        _ => {}
    }
}

fn classes(field: &Field, given: &Fighter) -> Result<Vec<(Class, i64)>, Refusal> {
    let (levels, at) = (given.classes.clone().unwrap_or_default().0, field.at("classes"));
    for &(class, level) in &levels {
        at.at(<&str>::from(class)).whole::<i64>(level, 0..=*LEVELS.end())?;
    }
    let total = given.level.map(|level| field.at("level").whole(level, LEVELS)).transpose()?;
    let levels = levels_by_class(given.class, levels, total);
    match levels.iter().map(|(_, level)| level).sum() {
        total if LEVELS.contains(&total) => Ok(levels),
        total => Err(at.refuse(Phrase::new("duel.refusal.levels").with("total", total))),
    }
}
