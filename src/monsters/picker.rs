//! A search among the monsters.

use oddsmith_dnd5e::fighter::Challenge;

use super::{Bestiary, kept};
use crate::ui::prelude::*;

/// Picks a monster's id by its name in either language, its type, its edition or "CR 5".
#[component]
pub fn MonsterPicker(
    #[prop(into)] path: String,
    label: String,
    #[prop(optional)] placeholder: String,
    bestiary: Bestiary,
    /// Adds menus for the challenge rating and the type, and so fetches the monsters at once.
    #[prop(optional)]
    filters: bool,
    #[prop(into)] on_pick: Callback<String>,
) -> impl IntoView {
    let wanted = [RwSignal::new(None::<String>), RwSignal::new(None)];
    let candidates = Memo::new(move |_| {
        let wanted = wanted.map(|wanted| wanted.get());
        let is_wanted = |entry: &&Value| {
            let mut pairs = wanted.iter().zip(rating_and_type(entry));
            pairs.all(|(wanted, own)| wanted.as_ref().is_none_or(|wanted| *wanted == own))
        };
        let entries = bestiary.entries.read();
        // The words for their details come with the entries.
        let kept = if entries.is_empty() { Vec::new() } else { kept_entries() };
        let all = kept.iter().chain(entries.iter());
        all.filter(is_wanted).map(|entry| candidate(bestiary, entry)).collect::<Vec<_>>()
    });
    if filters {
        bestiary.request();
    }
    let own_path = path.clone();
    let below = dynamic(move || {
        (!bestiary.entries.read().is_empty()).then(|| {
            let menus = filters.then(|| menus(&own_path, bestiary, wanted));
            let note = (words::language() == "ru")
                .then(|| view! { <p class="translated">{t("monsters.translated")}</p> });
            (menus, note)
        })
    });
    view! {
        <Picker path label placeholder candidates on_open=move |()| bestiary.request() on_pick />
        {below}
    }
}

/// The user's own monsters, in the form of the bestiary's entries.
fn kept_entries() -> Vec<Value> {
    let entry = |mut monster: Value| {
        for (key, usual) in [("cr", "—"), ("creature_type", "humanoid")] {
            if monster[key].is_null() {
                monster[key] = usual.into();
            }
        }
        json!({"id": kept::id(&monster), "edition": t("monsters.kept"), "fighter": monster})
    };
    kept::all().into_iter().map(entry).collect()
}

fn menus(path: &str, bestiary: Bestiary, wanted: [RwSignal<Option<String>>; 2]) -> AnyView {
    let ratings = Challenge::all().map(|rating| (rating.to_string(), rating.to_string())).collect();
    let mut types: Vec<(String, String)> = Vec::new();
    for [_, kind] in bestiary.entries.read().iter().map(rating_and_type) {
        if let Err(at) = types.binary_search(&(type_name(&kind), kind.clone())) {
            types.insert(at, (type_name(&kind), kind));
        }
    }
    let menu = |key: &str, choices: Vec<(String, String)>, wanted: RwSignal<Option<String>>| {
        let (labels, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let (labels, values) =
            ([vec![t("monsters.any")], labels].concat(), StoredValue::new(values));
        let options = Signal::derive(move || {
            let chosen =
                values.read_value().iter().position(|value| wanted.read().as_ref() == Some(value));
            (labels.clone(), chosen.map_or(0, |at| at + 1))
        });
        let choose = move |at: usize| {
            wanted.set(at.checked_sub(1).map(|at| values.read_value()[at].clone()));
        };
        view! { <Menu path=format!("{path}:{key}") label=t(&format!("monsters.by_{key}")) options on_choose=choose /> }
    };
    let both = (menu("cr", ratings, wanted[0]), menu("type", types, wanted[1]));
    view! { <Row>{both}</Row> }.into_any()
}

fn rating_and_type(entry: &Value) -> [String; 2] {
    ["cr", "creature_type"].map(|key| plain(&entry["fighter"][key]))
}

fn type_name(kind: &str) -> String {
    t(&format!("monsters.type.{kind}"))
}

fn candidate(bestiary: Bestiary, entry: &Value) -> Candidate {
    let [id, english, edition] =
        [&entry["id"], &entry["fighter"]["name"], &entry["edition"]].map(plain);
    let [rating, kind] = rating_and_type(entry);
    let russian = bestiary.russian(&english).unwrap_or_default();
    let (kind, rating) =
        (type_name(&kind), say(&Phrase::new("monsters.challenge").with("rating", rating)));
    Candidate {
        name: bestiary.translate(&english),
        detail: format!("{rating} · {kind} · {edition}"),
        nicknames: vec![
            format!("{english} {russian} {kind} {edition}"),
            english,
            russian,
            rating,
            id.clone(),
        ],
        id,
    }
}
