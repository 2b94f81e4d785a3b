//! Edits the game's limbs, types of damage and figures, wherever the scenario names them.

use super::{common::translated, game::Game, wardrobe::fresh_name};
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    Limbs,
    Types,
    Figures,
}

impl List {
    /// Its key in `body` and in the words, and the key of the words for one of its entries.
    fn keys(self) -> (&'static str, &'static str) {
        match self {
            Self::Limbs => ("limbs", "limb"),
            Self::Types => ("types", "type"),
            Self::Figures => ("figures", "name"),
        }
    }

    fn names(self, game: Game) -> Memo<Vec<String>> {
        match self {
            Self::Limbs => game.limbs,
            Self::Types => game.types,
            Self::Figures => game.figures,
        }
    }

    /// The objects whose keys are its names. A `*` stands for every entry.
    fn users(self) -> &'static [&'static str] {
        match self {
            Self::Limbs => &["pieces.*.coverage", "vulnerability", "hit_weights", "limb_hp"],
            Self::Types => &[
                "pieces.*.resistance",
                "weapon",
                "up_to",
                "weapons.*.damage",
                "weapons.*.up_to",
                "vulnerability.*",
            ],
            Self::Figures => &["pieces.*.figures", "search.min", "search.max"],
        }
    }

    /// Gives the entry of `names` at `position` a new name, or with `None` removes it.
    fn rename(
        self,
        scenario: &mut Value,
        mut names: Vec<String>,
        position: usize,
        new: Option<&str>,
    ) {
        let old = names.remove(position);
        for user in self.users() {
            rekey(scenario, &user.split('.').collect::<Vec<_>>(), &old, new);
        }
        names.splice(position..position, new.map(str::to_owned));
        self.store(scenario, names);
    }

    fn add(self, scenario: &mut Value, mut names: Vec<String>, name: String) {
        if self == Self::Figures {
            path::set(scenario, &format!("pieces.0.figures.{name}"), 0.into());
        }
        names.push(name);
        self.store(scenario, names);
    }

    /// Figures have no list: they are those that the pieces have.
    fn store(self, scenario: &mut Value, names: Vec<String>) {
        if self != Self::Figures {
            path::set(scenario, &format!("body.{}", self.keys().0), names.into());
        }
    }
}

fn rekey(value: &mut Value, path: &[&str], old: &str, new: Option<&str>) {
    match (path, value) {
        ([], Value::Object(object)) => {
            let moved = object.remove(old);
            object.extend(new.map(str::to_owned).zip(moved));
        }
        (["*", rest @ ..], Value::Array(list)) => {
            list.iter_mut().for_each(|it| rekey(it, rest, old, new));
        }
        (["*", rest @ ..], Value::Object(object)) => {
            object.values_mut().for_each(|it| rekey(it, rest, old, new));
        }
        ([key, rest @ ..], value) => {
            value.get_mut(key).into_iter().for_each(|it| rekey(it, rest, old, new));
        }
        _ => {}
    }
}

#[component]
pub fn Names(game: Game, list: List) -> impl IntoView {
    let (draft, names, (key, _)) = (draft(), list.names(game), list.keys());
    let count = Memo::new(move |_| names.read().len());
    let add = move || {
        let names = names.get();
        let name = fresh_name(&t(&format!("armor.new.{key}")), &names);
        draft.edit(|scenario| list.add(scenario, names, name));
    };
    let has_no_owner = Signal::derive(move || list == List::Figures && draft.count("pieces") == 0);
    let title = t(&format!("armor.list.{key}"));
    view! {
        <fieldset class="group names" data-label=title.clone()>
            <legend>{title.clone()}</legend>
            <div><For each=move || 0..count.get() key=|at| *at children=move |at| entry(game, list, at) /></div>
            <Refused path=format!("body.{key}") label=title.clone() />
            <Button label=t(&format!("armor.add.{key}")) icon=Glyph::ADD class="quiet small" disabled=has_no_owner on_press=add />
        </fieldset>
    }
}

fn entry(game: Game, list: List, position: usize) -> AnyView {
    let (draft, names, (key, group)) = (draft(), list.names(game), list.keys());
    let path = format!("body.{key}.{position}");
    let shown = Memo::new(move |_| {
        Value::from(names.read().get(position).map(|name| translated(group, name)))
    });
    let objection = RwSignal::new(None);
    let typed_at = path.clone();
    let on_change = Callback::new(move |typed: Value| {
        let (typed, names) = (typed.as_str().unwrap_or_default().to_owned(), names.get());
        objection.set(objection_to(&typed, &names, position));
        if objection.read().is_none() && position < names.len() {
            draft.amend(&typed_at, |scenario| list.rename(scenario, names, position, Some(&typed)));
        }
    });
    let remove = move || {
        let names = names.get();
        objection.set(None);
        draft.edit(|scenario| list.rename(scenario, names, position, None));
    };
    let is_needed = Signal::derive(move || list != List::Figures && names.read().len() == 1);
    let label = format!("{} {}", t(&format!("armor.one_of.{key}")), position + 1);
    let removal = say(&Phrase::new("ui.remove").with("what", label.as_str()));
    view! {
        <div class="name">
            <Input path label kind=None value=shown.into() on_change objection=objection.into() class="bare" />
            <Button label=removal icon=Glyph::CLOSE class="bare quiet" disabled=is_needed on_press=remove />
        </div>
    }
    .into_any()
}

/// A name becomes a step of dotted paths, where a whole number would count a list's entries.
fn objection_to(name: &str, names: &[String], position: usize) -> Option<String> {
    if name.trim().is_empty() || name.contains('.') || name.parse::<usize>().is_ok() {
        return Some(t("armor.name_unfit"));
    }
    let is_taken = names.iter().enumerate().any(|(at, other)| at != position && other == name);
    is_taken.then(|| t("armor.name_taken"))
}
