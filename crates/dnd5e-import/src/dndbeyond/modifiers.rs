//! The modifiers that are in force on a character.

use serde_json::Value;

use crate::loose::Loose;

pub(super) struct Modifier<'a> {
    pub(super) given: &'a Value,
    /// As `race`, `class`, `feat` or `item`.
    pub(super) source: &'static str,
    /// That of the class whose feature gives it, or else the character's.
    pub(super) level: i64,
}

pub(super) struct Modifiers<'a> {
    all: Vec<Modifier<'a>>,
    /// The character's.
    pub(super) level: i64,
}

impl Modifier<'_> {
    pub(super) fn value(&self) -> i64 {
        self.given["value"].or(&self.given["fixedValue"]).int().unwrap_or(0)
    }

    /// The ability whose modifier it adds.
    pub(super) fn ability(&self) -> Option<usize> {
        self.given["statId"].int().filter(|id| (1..=6).contains(id)).map(|id| id as usize - 1)
    }
}

impl<'a> Modifiers<'a> {
    /// The first of the `classes` is the one that it started in.
    pub(super) fn of(character: &'a Value, classes: &[&Value]) -> Self {
        let level_of = |class: &Value| class["level"].int().unwrap_or(0).clamp(0, 20);
        let level = classes.iter().map(|class| level_of(class)).sum::<i64>().min(20);
        let mut all = Vec::new();
        for source in ["race", "background", "feat"] {
            let given = character["modifiers"][source].list().iter();
            all.extend(given.map(|given| Modifier { given, source, level }));
        }
        for given in character.at("modifiers.class").list() {
            let owner = classes.iter().enumerate().find_map(|(index, class)| {
                let mut features = class["classFeatures"].list().iter().map(|it| &it["definition"]);
                Some((
                    index,
                    level_of(class),
                    features.find(|it| it["id"] == given["componentId"])?,
                ))
            });
            let is_withheld = owner.is_some_and(|(index, level, feature)| {
                feature["requiredLevel"].int() > Some(level)
                    || index > 0 && given["availableToMulticlass"] == false
            });
            if !is_withheld {
                all.push(Modifier {
                    given,
                    source: "class",
                    level: owner.map_or(level, |it| it.1),
                });
            }
        }
        // `modifiers.item` also lists those of items that are not worn. Armour's own bonus is its gear's.
        for item in character["inventory"].list().iter().filter(|item| is_in_use(item)) {
            let is_armor = item.at("definition.filterType") == "Armor";
            let given = item.at("definition.grantedModifiers").list().iter();
            let given = given.filter(|it| !is_armor || it["subType"] != "armor-class");
            all.extend(given.map(|given| Modifier { given, source: "item", level }));
        }
        Self { all, level }
    }

    /// Without those that hold only against some foes or at some times.
    pub(super) fn of_type(&self, kind: &str) -> impl Iterator<Item = &Modifier<'a>> {
        self.all
            .iter()
            .filter(move |it| it.given["type"] == kind && it.given["restriction"].str().is_empty())
    }

    /// With those too: a score's or an armour's restriction only repeats its rule.
    pub(super) fn matching(
        &self,
        kind: &str,
        subject: &str,
    ) -> impl Iterator<Item = &Modifier<'a>> {
        self.all.iter().filter(move |it| it.given["type"] == kind && it.given["subType"] == subject)
    }

    pub(super) fn has(&self, kind: &str, subject: &str) -> bool {
        self.matching(kind, subject).next().is_some()
    }

    /// The sum of the fixed bonuses that always hold.
    pub(super) fn bonus(&self, subject: &str) -> i64 {
        self.of_type("bonus").filter(|it| it.given["subType"] == subject).map(Modifier::value).sum()
    }
}

fn is_attuned_if_needed(item: &Value) -> bool {
    item["isAttuned"].is_on() || !item.at("definition.canAttune").is_on()
}

pub(super) fn is_in_use(item: &Value) -> bool {
    item["equipped"].is_on()
        && is_attuned_if_needed(item)
        && !item.at("definition.isConsumable").is_on()
}

/// An item's own bonus to something.
pub(super) fn granted(item: &Value, subject: &str) -> i64 {
    let granted = item.at("definition.grantedModifiers").list().iter();
    let bonuses = granted.filter(|it| it["type"] == "bonus" && it["subType"] == subject);
    bonuses.filter(|_| is_attuned_if_needed(item)).filter_map(|it| it["value"].int()).sum()
}
