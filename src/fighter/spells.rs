//! A fighter's spells and slots.

use oddsmith_dnd5e::fighter::{SLOT_LEVELS, defaults, spell_ids};

use super::keys::{Keys, quiet, row};
use super::parts::Part;
use crate::ui::prelude::*;

pub fn fold(fighter: Keys) -> AnyView {
    fighter.fold("spellcasting", "", &["spellcasting"], Part::Spells(fighter))
}

pub fn fields(fighter: Keys) -> Vec<AnyView> {
    let keys = fighter.within("spellcasting");
    let at_will = json!({"spell": "magic-missile"});
    vec![
        keys.toggles("spells", spells()),
        quiet(keys, figures),
        keys.list("innate", "innate_spell", at_will, innate),
    ]
}

/// By their names in the page's language.
fn spells() -> Choices {
    let mut spells = Choices::new();
    for spell in choices("combat.spell", &spell_ids().collect::<Vec<_>>()) {
        spells.insert(spells.partition_point(|earlier| earlier.1 < spell.1), spell);
    }
    spells
}

fn figures(keys: Keys) -> Vec<AnyView> {
    let mut fields = vec![
        slots(keys),
        row(vec![
            keys.number("dc", defaults::SPELL_DC),
            keys.bonus("to_hit"),
            keys.bonus("modifier"),
            keys.number("level", defaults::LEVEL),
        ]),
        row(vec![keys.bonus("damage_bonus"), keys.bonus("healing_bonus")]),
    ];
    fields.extend(
        keys.in_group.then(|| row(vec![keys.switch("short_rest"), keys.number("recovery", 0)])),
    );
    fields
}

/// A field for each level. The list has a 0 for each empty field before the last that is filled.
fn slots(keys: Keys) -> AnyView {
    let (draft, slots) = (draft(), keys.watch("slots"));
    let usual = keys.usual("slots");
    let slot = move |index: usize| {
        let value = move || Some(slots.read()[index].clone()).filter(|count| *count != 0).into();
        let on_change = Callback::new(move |typed: Value| {
            let counts =
                [slots, usual].iter().find_map(|it| it.read_untracked().as_array().cloned());
            let mut counts = counts.unwrap_or_default();
            counts.resize(counts.len().max(index + 1), 0.into());
            counts[index] = if typed.is_null() { 0.into() } else { typed };
            while counts.pop_if(|count| *count == 0).is_some() {}
            draft.set(&keys.at("slots"), (!counts.is_empty()).then_some(counts));
        });
        let placeholder = Signal::derive(move || {
            usual.read()[index].as_i64().filter(|_| slots.read().is_null()).unwrap_or(0).to_string()
        });
        let (path, label) = (keys.at(&format!("slots.{index}")), (index + 1).to_string());
        view! { <Input path label kind=Some(Kind::Whole) value=Signal::derive(value) on_change placeholder class="narrow" /> }
    };
    view! {
        <fieldset data-label=t("duel.slots")>
            <legend>{t("duel.slots")}</legend>
            <Row class="counters">{(0..SLOT_LEVELS).map(slot).collect_view()}</Row>
        </fieldset>
    }
    .into_any()
}

fn innate(keys: Keys) -> Vec<AnyView> {
    let level = view! { <NumberField path=keys.at("level") label=t("duel.level") default=t("duel.auto") /> };
    vec![row(vec![
        keys.select("spell", spells(), Value::Null),
        keys.number("uses", None),
        level.into_any(),
    ])]
}
