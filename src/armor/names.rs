//! Edits the game's limbs, types of damage and figures, wherever the scenario names them.

pub use oddsmith_armor::Names as List;

use super::{common::translated, game::Game, wardrobe::fresh_name};
use crate::ui::prelude::*;

/// A list's key in `body` and in the words, and the key of the words for one of its entries.
fn keys(list: List) -> (&'static str, &'static str) {
    match list {
        List::Limbs => ("limbs", "limb"),
        List::Types => ("types", "type"),
        List::Figures => ("figures", "name"),
    }
}

fn names_of(list: List, game: Game) -> Memo<Vec<String>> {
    match list {
        List::Limbs => game.limbs,
        List::Types => game.types,
        List::Figures => game.figures,
    }
}

/// Gives the entry of `names` at `position` a new name, or with `None` removes it.
fn rename(
    list: List,
    scenario: &mut Value,
    mut names: Vec<String>,
    position: usize,
    new: Option<&str>,
) {
    list.rename(scenario, &names.remove(position), new);
    names.splice(position..position, new.map(str::to_owned));
    store(list, scenario, names);
}

fn append(list: List, scenario: &mut Value, mut names: Vec<String>, name: String) {
    if list == List::Figures {
        path::set(scenario, &format!("pieces.0.figures.{name}"), 0.into());
    }
    names.push(name);
    store(list, scenario, names);
}

/// Figures have no list: they are those that the pieces have.
fn store(list: List, scenario: &mut Value, names: Vec<String>) {
    if list != List::Figures {
        path::set(scenario, &format!("body.{}", keys(list).0), names.into());
    }
}

#[component]
pub fn Names(game: Game, list: List) -> impl IntoView {
    let (draft, names, (key, _)) = (draft(), names_of(list, game), keys(list));
    let count = Memo::new(move |_| names.read().len());
    let add = move || {
        let names = names.get();
        let name = fresh_name(&t(&format!("armor.new.{key}")), &names);
        draft.edit(|scenario| append(list, scenario, names, name));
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
    let (draft, names, (key, group)) = (draft(), names_of(list, game), keys(list));
    let path = format!("body.{key}.{position}");
    let shown = Memo::new(move |_| {
        Value::from(names.read().get(position).map(|name| translated(group, name)))
    });
    let objection = RwSignal::new(None);
    let typed_at = path.clone();
    let on_change = Callback::new(move |typed: Value| {
        let (typed, names) = (typed.as_str().unwrap_or_default().to_owned(), names.get());
        objection.set(objection_to(&typed, group, &names, position));
        if objection.read().is_none() && position < names.len() {
            draft
                .amend(&typed_at, |scenario| rename(list, scenario, names, position, Some(&typed)));
        }
    });
    let remove = move || {
        let names = names.get();
        objection.set(None);
        draft.edit(|scenario| rename(list, scenario, names, position, None));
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
fn objection_to(name: &str, group: &str, names: &[String], position: usize) -> Option<String> {
    if name.trim().is_empty() || name.contains('.') || name.parse::<usize>().is_ok() {
        return Some(t("armor.name_unfit"));
    }
    let shown = |name: &str| translated(group, name).trim().to_lowercase();
    let is_taken =
        names.iter().enumerate().any(|(at, other)| at != position && shown(other) == shown(name));
    is_taken.then(|| t("armor.name_taken"))
}
