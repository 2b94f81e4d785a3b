//! A character's classes and level, which the draft holds in place of its figures.

use leptos::task::spawn_local;
use oddsmith_dnd5e::fighter::{self, Class, levels_by_class};
use oddsmith_web::file_task::FileTask;
use strum::VariantNames;

use super::keys::Keys;
use crate::{state::draft::Draft, ui::prelude::*};

/// The level that a character is first offered at.
pub const FIRST_LEVEL: i64 = 5;

/// Levels by class, the first taken first.
pub type Levels = Vec<(String, i64)>;

pub fn is_character(fighter: &Value) -> bool {
    !fighter["class"].is_null() || !fighter["classes"].is_null()
}

/// Empty for a fighter that is no character.
pub fn levels(fighter: &Value) -> Levels {
    let given = fighter["classes"].as_object().into_iter().flatten();
    let given = given.filter_map(|(class, level)| Some((class.clone(), level.as_i64()?)));
    let first = fighter["class"].as_str().map(str::to_owned);
    levels_by_class(first, given.collect(), fighter["level"].as_i64())
}

pub fn total(levels: &Levels) -> i64 {
    levels.iter().fold(0, |sum, (_, level)| sum.saturating_add(*level))
}

pub(super) fn set_levels(fighter: &mut Value, levels: &Levels) {
    let classes = (levels.len() > 1).then(|| levels.iter().cloned().collect::<Value>());
    path::set(fighter, "class", levels[0].0.as_str().into());
    path::set(fighter, "classes", classes.into());
    path::set(fighter, "level", total(levels).into());
}

/// "Wizard (level 5)", or "Paladin 5 / Warlock 2".
pub fn class_title(fighter: &Value) -> Option<String> {
    let levels = levels(fighter);
    let levels: Vec<_> = levels.iter().map(|(class, at)| (class.as_str(), (*at).into())).collect();
    fighter::title(&levels).as_ref().map(say)
}

/// What a fighter is called: its own name, or else its classes and levels.
pub fn title(fighter: &Value) -> Option<String> {
    let own = fighter["name"].as_str().map(str::trim).filter(|name| !name.is_empty());
    own.map(str::to_owned).or_else(|| class_title(fighter))
}

/// A first class for the fighter at `path`, and then its whole level. Its fields belong in a `Row`.
#[component]
pub fn CharacterPicker(
    #[prop(into)] path: String,
    #[prop(optional)] in_group: bool,
) -> impl IntoView {
    let (draft, keys, fighter) = (draft(), Keys::new(&path, in_group), draft().watch(&path));
    let ids = StoredValue::new([if in_group { &[][..] } else { &[""] }, Class::VARIANTS].concat());
    let levels = Memo::new(move |_| levels(&fighter.read()));
    let options = Signal::derive(move || {
        let (ids, levels) = (ids.read_value(), levels.read());
        let chosen = ids.iter().position(|id| levels.first().is_some_and(|first| first.0 == *id));
        let labels = choices("duel.class", &ids).into_iter().map(|choice| choice.1);
        (labels.collect(), chosen.unwrap_or(0))
    });
    let typed = typed_name(fighter);
    let choose = move |at: usize| match ids.read_value()[at] {
        "" => copy_figures(draft, keys),
        class => draft.edit(|document| {
            start_from(class, path::entry(document, &path), &typed.read_value());
        }),
    };
    let has_class = Memo::new(move |_| is_character(&fighter.read()));
    let level = move || {
        let default = Signal::derive(move || total(&levels.read()).to_string());
        view! { <NumberField path=keys.at("level") label=t("duel.level") default span=[1.0, 20.0] /> }
    };
    view! {
        <Menu path=keys.at("class") label=t("duel.class") options on_choose=choose />
        {dynamic(move || has_class.get().then(|| untrack(level)))}
    }
}

/// The last name that a fighter was given while nothing else of it changed.
fn typed_name(fighter: Signal<Value>) -> StoredValue<Value> {
    let typed = StoredValue::new(Value::Null);
    Effect::new(move |before: Option<(Value, Value)>| {
        let mut rest = fighter.get();
        let name = rest.as_object_mut().and_then(|keys| keys.remove("name")).unwrap_or_default();
        if before.is_some_and(|before| before.0 != name && before.1 == rest) {
            typed.set_value(name.clone());
        }
        (name, rest)
    });
    typed
}

/// Makes `class` the first of `fighter`. A character keeps all else, and another fighter its count
/// and a name of the user's own.
fn start_from(class: &str, fighter: &mut Value, typed: &Value) {
    let mut levels = levels(fighter);
    match levels.iter().position(|own| own.0 == class) {
        Some(at) => levels[..=at].rotate_right(1),
        None if levels.is_empty() => {
            let old = std::mem::replace(fighter, json!({"class": class, "level": FIRST_LEVEL}));
            if old["name"] == *typed || !is_stock_name(&old) {
                path::set(fighter, "name", old["name"].clone());
            }
            return path::set(fighter, "count", old["count"].clone());
        }
        None => levels[0].0 = class.to_owned(),
    }
    set_levels(fighter, &levels);
}

/// Whether a fighter's name only says what it is: a monster, or one of the examples'.
fn is_stock_name(fighter: &Value) -> bool {
    let name = fighter["name"].as_str().unwrap_or_default().to_lowercase();
    let name = name.split(" (").next().unwrap_or_default();
    let is_class =
        |class: &&str| name == *class || name == t(&format!("duel.class.{class}")).to_lowercase();
    !fighter["cr"].is_null()
        || Class::VARIANTS.iter().any(is_class)
        || ["goblin", "orc", "owlbear"].contains(&name)
}

/// Puts the figures that a character comes to in the place of its classes and choices.
fn copy_figures(draft: Draft, keys: Keys) {
    let path = keys.path();
    let given = untrack(|| draft.get(&path));
    let task = FileTask::Character(given.clone());
    spawn_local(async move {
        match task.run::<Value>(&[]).await {
            Err(refusal) => notices::warn(refusal.reason),
            // An edit in the meantime stands.
            Ok(_) if untrack(|| draft.get(&path)) != given => {}
            Ok(mut fighter) => {
                fighter["name"] = title(&given).into();
                draft.set(&path, fighter);
            }
        }
    });
}
