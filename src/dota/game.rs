//! The game's names, and the controls that pick from them.

use std::{collections::BTreeMap, sync::OnceLock};

use oddsmith_dota::{HeroEntry, Index, ItemEntry, ItemKind, Scenario};
use oddsmith_web::{host, protocol};

use super::word;
use crate::ui::prelude::*;

const FILE: &str = "data/dota.json";

struct Game {
    index: Index,
    /// Of heroes, items, abilities and talents, by id.
    names: BTreeMap<String, String>,
}

static GAME: OnceLock<Game> = OnceLock::new();

/// Fetches the game's names, which must be done before the page is shown.
pub async fn load() -> Result<(), Phrase> {
    if GAME.get().is_some() {
        return Ok(());
    }
    let parsed = js_sys::JSON::parse(&host::fetch(FILE).await?);
    let index = parsed.and_then(|parsed| Ok(protocol::decode(parsed)?));
    let index: Index = index.map_err(|_| host::not_loaded(FILE))?;
    let mut names = BTreeMap::new();
    let mut add = |id: &String, name: &String| _ = names.insert(id.clone(), name.clone());
    index.items.iter().for_each(|item| add(&item.id, &item.name));
    for hero in &index.heroes {
        add(&hero.id, &hero.name);
        hero.abilities.iter().for_each(|ability| add(&ability.id, &ability.name));
        hero.talents.iter().for_each(|talent| add(&talent.id, &talent.name));
    }
    GAME.get_or_init(|| Game { index, names });
    Ok(())
}

fn game() -> &'static Game {
    GAME.get().expect("the shell waits for `load` before it shows this calculator")
}

pub fn index() -> &'static Index {
    &game().index
}

pub fn hero(id: &Value) -> Option<&'static HeroEntry> {
    index().heroes.iter().find(|hero| *id == hero.id)
}

/// The hero at a scenario's `hero` key.
pub fn own_hero(id: &Value) -> Option<&'static HeroEntry> {
    hero(&if id.is_null() { Scenario::default().hero.into() } else { id.clone() })
}

pub fn item(id: &str) -> Option<&'static ItemEntry> {
    index().items.iter().find(|item| item.id == id)
}

/// The name of a hero, an item, an ability, a talent, or another source of a figure.
pub fn name(id: &str) -> String {
    let known = words::try_t(&format!("dota.source.{id}"));
    known.or_else(|| game().names.get(id).cloned()).unwrap_or_else(|| id.to_owned())
}

pub fn names<'a>(ids: impl IntoIterator<Item = &'a String>) -> String {
    ids.into_iter().map(|id| name(id)).collect::<Vec<_>>().join(", ")
}

/// The ids in a list of the scenario.
pub fn ids(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(plain).collect()
}

/// The `ids` with one of them at the end, or not among them.
pub fn with(mut ids: Vec<String>, id: &str, is_in: bool) -> Vec<String> {
    ids.retain(|other| other != id);
    ids.extend(is_in.then(|| id.to_owned()));
    ids
}

/// Writes a list of ids. An empty one is left out.
pub fn set_ids(scenario: &mut Value, at: &str, ids: Vec<String>) {
    path::set(scenario, at, Some(ids).filter(|ids| !ids.is_empty()).into());
}

/// The price of an item, or its kind if it is neutral.
pub fn price(item: &ItemEntry) -> String {
    match item.kind {
        ItemKind::Artifact => word("artifact"),
        ItemKind::Enchantment => word("enchantment"),
        _ => words::number(item.cost.into(), 0),
    }
}

/// What the pickers search. Prices are in the page's language, so a view makes these once.
#[derive(Clone, Copy)]
struct Candidates {
    items: Signal<Vec<Candidate>>,
    heroes: Signal<Vec<Candidate>>,
}

pub fn provide_candidates() {
    let item = |item: &ItemEntry| candidate(&item.id, &item.name, &item.nicknames, price(item));
    let hero = |hero: &HeroEntry| candidate(&hero.id, &hero.name, &hero.nicknames, String::new());
    provide_context(Candidates {
        items: Signal::stored(by_name(index().items.iter().map(item).collect())),
        heroes: Signal::stored(by_name(index().heroes.iter().map(hero).collect())),
    });
}

pub fn item_candidates() -> Signal<Vec<Candidate>> {
    expect_context::<Candidates>().items
}

pub fn some_item_candidates(keep: fn(&ItemEntry) -> bool) -> Signal<Vec<Candidate>> {
    let mut items = item_candidates().get_untracked();
    items.retain(|candidate| item(&candidate.id).is_some_and(keep));
    Signal::stored(items)
}

pub fn hero_candidates() -> Signal<Vec<Candidate>> {
    expect_context::<Candidates>().heroes
}

fn candidate(id: &str, name: &str, nicknames: &[String], detail: String) -> Candidate {
    let nicknames = nicknames.iter().cloned().chain([id.replace('_', " ")]).collect();
    Candidate { id: id.to_owned(), name: name.to_owned(), detail, nicknames }
}

fn by_name(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.order_by(|a, b| a.name.cmp(&b.name));
    candidates
}

/// The items listed at `path`.
#[component]
pub fn ItemList(#[prop(into)] path: String, label: String) -> impl IntoView {
    let (draft, list, at) = (draft(), draft().watch(&path), path.clone());
    let chosen = Signal::derive(move || ids(&list.read()));
    let on_change = move |ids| draft.edit(|scenario| set_ids(scenario, &at, ids));
    view! { <Picks path label placeholder=word("add_item") candidates=item_candidates() chosen on_change /> }
}
