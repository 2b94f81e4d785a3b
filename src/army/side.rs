//! The form of one side: its armies, with their races, bonuses and heroes.

use oddsmith_army::{self as engine, Report};

use super::{
    common::{SIDES, army_name, bonus_fields, figures, number_field, optional_choices, word},
    paste::Paste,
    stacks::{Stacks, new_stack},
};
use crate::ui::prelude::*;

#[component]
pub fn Side(side: usize, answer: Answer<Report>) -> impl IntoView {
    let entry = move |path, army| view! { <Army path side army answer /> }.into_any();
    let armies = draft().watch(SIDES[side]);
    let is_empty = Memo::new(move |_| armies.read()[0].is_null());
    let add = move || {
        let label = word(if is_empty.get() { "add_army" } else { "add_ally" });
        view! { <AddButton path=SIDES[side] label value=json!({"stacks": [new_stack()]}) /> }
    };
    view! {
        <Card title=word(SIDES[side]) class=format!("series-{side}")>
            <Entries path=SIDES[side] entry />
            {dynamic(add)}
        </Card>
    }
}

#[component]
fn Army(path: String, side: usize, army: usize, answer: Answer<Report>) -> impl IntoView {
    let (name, owner) = (army_name(side, army), path.clone());
    let races = optional_choices("army.race", &figures().race_ids());
    view! {
        <fieldset class="troops" data-label=name.clone()>
            <legend class=(army == 0).then_some("unseen")>{name.clone()}</legend>
            {(army > 0).then(|| view! { <RemoveButton path=path.clone() what=name.clone() /> })}
            <Select path=format!("{path}.race") label=word("race") options=races />
            <Deferred><Stacks owner side army answer /></Deferred>
            <Paste owner=path.clone() />
            <Bonuses owner=path.clone() />
        </fieldset>
    }
}

#[component]
fn Bonuses(owner: String) -> impl IntoView {
    let engine::Army { retreat, attack_pct, defence, health_pct, pursuit_pct, .. } =
        Default::default();
    let owner = StoredValue::new(owner);
    let at = move |key: &str| format!("{}.{key}", owner.read_value().as_str());
    let scrolls = say(&Phrase::new("army.scrolls").with("cap", figures().defence_cap(true)));
    let skill = move |id| number_field(&at("hero"), id, None);
    let folded =
        ["attack_pct", "defence", "health_pct", "pursuit_pct", "retreat", "scrolls", "hero"];
    view! {
        <Fold title=word("army_more") class="small" paths=paths(&owner.read_value(), &folded)>
            {bonus_fields(&owner.read_value(), [attack_pct, defence, health_pct, pursuit_pct])}
            {number_field(&owner.read_value(), "retreat", Some(retreat))}
            <Checkbox path=at("scrolls") label=scrolls />
            <p class="hint">{word("hero_hint")}</p>
            <div class="skills">{figures().skill_ids().into_iter().map(skill).collect_view()}</div>
            <Refused path=at("hero") label=word("hero") />
        </Fold>
    }
}
