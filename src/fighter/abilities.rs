//! The editor of abilities: each record as a sentence, with its fields folded under it. Its code and
//! its words are one download, on demand.

mod fields;

use oddsmith_dnd5e::{
    building_blocks,
    grammar::{self, RECORD, Shape},
    sentence,
};

use super::{FIRST_LEVEL, character, keys::Keys};
use crate::{calculator::on_demand, ui::prelude::*};

/// The keys of an attack or an action that are parts of a record.
pub const PARTS: [&str; 2] = ["effects", "if"];

#[derive(Clone, Copy)]
enum Subject {
    /// A fighter's `abilities`.
    Records(Keys),
    /// The [`PARTS`] of an attack or an action.
    Parts(Keys),
}

impl Subject {
    fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(fighter_abilities, load))
    }
}

pub fn fold(fighter: Keys) -> AnyView {
    fighter.name_entries_in_force("abilities");
    let paths = vec![fighter.at("abilities")];
    view! { <Fold title=t("duel.abilities") paths quiet=true>{Subject::Records(fighter).view()}</Fold> }
        .into_any()
}

/// What else an attack or an action does, and what its target must be.
pub fn parts_fold(keys: Keys) -> AnyView {
    let are_set = PARTS.map(|key| keys.is_set(key));
    let is_set = move || are_set.iter().any(|is_set| is_set.get());
    in_force(Signal::derive(move || is_set().then(|| t("duel.effects"))));
    let paths = paths(&keys.path(), &PARTS);
    view! { <Fold title=t("duel.effects") class="small" paths quiet=true>{Subject::Parts(keys).view()}</Fold> }
        .into_any()
}

async fn load() -> Result<View, Phrase> {
    words::add("ability").await?;
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Subject::Records(fighter) => records(fighter),
        Subject::Parts(keys) => view! {
            <Row class="record">
                {fields::of_key(keys.at("effects"), "effects", grammar::effects())}
                {fields::of_key(keys.at("if"), "if", grammar::all())}
            </Row>
        }
        .into_any(),
    }
}

fn records(fighter: Keys) -> AnyView {
    let (draft, path) = (draft(), StoredValue::new(fighter.at("abilities")));
    let labels =
        building_blocks(FIRST_LEVEL).into_iter().map(|it| t(&format!("ability.block.{}", it.0)));
    let labels: Vec<String> = [t("ui.add")].into_iter().chain(labels).collect();
    // The menu goes back to its first line whenever the list changes.
    let count = Memo::new(move |_| draft.count(&path.read_value()));
    let options = Signal::derive(move || count.with(|_| (labels.clone(), 0)));
    let add = move |at: usize| {
        let Some(at) = at.checked_sub(1) else { return };
        let levels = character::levels(&untrack(|| draft.get(&fighter.path())));
        let level = if levels.is_empty() { FIRST_LEVEL } else { character::total(&levels) };
        let (_, records) = building_blocks(level).swap_remove(at);
        draft
            .edit(|scenario| path::list(path::entry(scenario, &path.read_value())).extend(records));
    };
    view! {
        <p class="hint">{t("ability.hint")}</p>
        <Entries path=path.get_value() entry=record />
        <div id=format!("add.{}", path.get_value())>
            <Menu path=path.get_value() label=t("ability.add_block") options on_choose=add />
        </div>
    }
    .into_any()
}

fn record(path: String, index: usize) -> AnyView {
    let record = draft().watch(&path);
    let numbered = move || say(&Phrase::new("ability.numbered").with("number", index + 1));
    let title =
        Signal::derive(move || record.read()["name"].as_str().map_or_else(numbered, words::name));
    let words = move || {
        let mut record = record.get();
        record.as_object_mut().map(|keys| keys.remove("name"));
        super::with_damage_types(&say(&sentence(Shape::Keys(&RECORD), &record)))
    };
    let own_path = path.clone();
    view! {
        <fieldset class="entry" data-label=title>
            <legend>{title}</legend>
            <RemoveButton path=path.clone() what=numbered() />
            <p class="sentence">{words}</p>
            <Fold title=t("ability.edit") class="small" paths=vec![path.clone()] quiet=true>
                <Row class="record">{fields::of_keys(own_path, &RECORD)}</Row>
            </Fold>
            <Refused path=path.clone() label=numbered() />
        </fieldset>
    }
    .into_any()
}
