//! The weapon that strikes: one of the designer's, edited in place, or a blow of its own.

use oddsmith_engine::armor::Table;

use super::{
    called, group,
    spreadsheet::Spreadsheet,
    type_fields,
    wardrobe::{self, NameField},
};
use crate::{state::draft::Draft, ui::prelude::*};

#[component]
pub fn Weapon() -> impl IntoView {
    let draft = draft();
    let names = Memo::new(move |_| draft.with(|scenario| wardrobe::names(&scenario["weapons"])));
    let chosen = Memo::new(move |_| {
        let name = wardrobe::text(&draft.get("weapon"));
        names.read().iter().position(|known| *known == name)
    });
    let options = Memo::new(move |_| {
        let labels: Vec<String> =
            names.read().iter().map(|name| called(name)).chain([t("armor.own_blow")]).collect();
        let chosen = chosen.get().unwrap_or(labels.len() - 1);
        (labels, chosen)
    });
    let blow = move || {
        let path = chosen.get().map_or("weapon".to_owned(), |at| format!("weapons.{at}.damage"));
        Some(draft.get(&path)).filter(Value::is_object).unwrap_or_else(|| json!({}))
    };
    let on_choose = move |index: usize| {
        draft.set("weapon", names.get().get(index).map_or_else(blow, |name| name.as_str().into()));
    };
    let add = move || {
        let (name, damage) = (wardrobe::fresh_name(&t("armor.new_weapon"), &names.read()), blow());
        draft.edit(|scenario| {
            let mut weapons = scenario["weapons"].as_array().cloned().unwrap_or_default();
            weapons.push(json!({"name": name, "damage": damage}));
            (scenario["weapons"], scenario["weapon"]) = (weapons.into(), name.into());
        });
    };
    let remove = move || {
        if let Some(position) = chosen.get() {
            let (mut names, blow) = (names.get(), blow());
            names.remove(position);
            draft.edit(|scenario| {
                scenario["weapons"].as_array_mut().map(|weapons| weapons.remove(position));
                scenario["weapon"] =
                    names.get(position).or(names.last()).map_or(blow, |next| next.as_str().into());
            });
        }
    };
    let fields = dynamic(move || match chosen.get() {
        Some(position) => untrack(|| listed_weapon(draft, position)),
        None => untrack(|| group(t("armor.damage"), type_fields("weapon", Kind::Decimal, "0"))),
    });
    view! {
        <Card title=t("armor.blow")>
            <Menu path="weapon" label=t("armor.weapon") options on_choose />
            {fields}
            <Refused path="weapons" label=t("armor.weapons") />
            <Row class="actions">
                <Button label=t("armor.add_weapon") icon=Glyph::ADD class="quiet small" on_press=add />
                <Button label=t("armor.remove_weapon") icon=Glyph::CLOSE class="quiet small" disabled=Signal::derive(move || chosen.read().is_none()) on_press=remove />
                <Spreadsheet table=Table::Weapons />
            </Row>
        </Card>
    }
}

fn listed_weapon(draft: Draft, position: usize) -> AnyView {
    let path = format!("weapons.{position}");
    let on_rename = move |name: String| {
        draft.amend(&format!("weapons.{position}.name"), |scenario| {
            scenario["weapon"] = wardrobe::name_or_number(&name, position).into();
            if let Some(weapon) = scenario["weapons"][position].as_object_mut() {
                weapon.insert("name".into(), name.into());
            }
        });
    };
    view! {
        {group(t("armor.damage"), type_fields(&format!("{path}.damage"), Kind::Decimal, "0"))}
        <Row>
            <NameField list="weapons" position on_rename />
            <NumberField path=format!("{path}.share") label=t("armor.field.share") kind=Kind::Decimal default="1" />
        </Row>
    }
    .into_any()
}
