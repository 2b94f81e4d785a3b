//! The weapon that strikes: one of the designer's, edited in place, or a blow of its own.

use oddsmith_armor::defaults;

use super::{
    common::{called, group},
    game::Game,
    spreadsheet::WeaponsSheet,
    wardrobe::{self, NameField},
};
use crate::{state::draft::Draft, ui::prelude::*};

/// The keys of a blow that a listed weapon has in its entry, and an unlisted one in the scenario.
const BESIDE_DAMAGE: [&str; 3] = ["up_to", "penetration", "penetration_pct"];

#[component]
pub fn Weapon(game: Game) -> impl IntoView {
    let draft = draft();
    let names = Memo::new(move |_| draft.with(|scenario| wardrobe::names(&scenario["weapons"])));
    let chosen = Memo::new(move |_| draft.with(chosen));
    let options = Memo::new(move |_| {
        let labels: Vec<String> =
            names.read().iter().map(|name| called(name)).chain([t("armor.own_blow")]).collect();
        let chosen = chosen.get().unwrap_or(labels.len() - 1);
        (labels, chosen)
    });
    let blow = move || draft.with(|scenario| blow(scenario, chosen.get()));
    let on_choose = move |index: usize| {
        let (name, blow) = (names.get().get(index).cloned(), blow());
        draft.edit(|scenario| strike_with(scenario, name, &blow));
    };
    let add = move || {
        let (name, mut weapon) =
            (wardrobe::fresh_name(&t("armor.new_weapon"), &names.read()), blow());
        weapon["name"] = name.as_str().into();
        draft.edit(|scenario| {
            strike_with(scenario, Some(name), &weapon);
            path::list(&mut scenario["weapons"]).push(weapon);
        });
    };
    let remove = move || {
        if let Some(position) = chosen.get() {
            let (mut names, blow) = (names.get(), blow());
            names.remove(position);
            draft.edit(|scenario| {
                scenario["weapons"].as_array_mut().map(|weapons| weapons.remove(position));
                strike_with(scenario, names.get(position).or(names.last()).cloned(), &blow);
            });
        }
    };
    let fields = dynamic(move || {
        let chosen = chosen.get();
        untrack(|| blow_fields(game, chosen))
    });
    let naming = dynamic(move || chosen.get().map(|position| untrack(|| naming(draft, position))));
    view! {
        <Card title=t("armor.blow")>
            <Menu path="weapon" label=t("armor.weapon") options on_choose />
            {fields}
            <Fold title=t("armor.weapons") paths=paths("", &["weapons"]) quiet=true>
                {naming}
                <Refused path="weapons" label=t("armor.weapons") />
                <Row class="actions">
                    <Button label=t("armor.add_weapon") icon=Glyph::ADD class="quiet small" on_press=add />
                    <Button label=t("armor.remove_weapon") icon=Glyph::CLOSE class="quiet small" disabled=Signal::derive(move || chosen.read().is_none()) on_press=remove />
                </Row>
                <WeaponsSheet />
            </Fold>
        </Card>
    }
}

/// The position of the weapon that the scenario names, if it names one.
pub fn chosen(scenario: &Value) -> Option<usize> {
    let name = wardrobe::text(&scenario["weapon"]);
    wardrobe::names(&scenario["weapons"]).iter().position(|known| *known == name)
}

/// The blow of a listed weapon, or else the scenario's own, in the shape of a weapon without a name.
pub fn blow(scenario: &Value, listed: Option<usize>) -> Value {
    let (owner, damage) = match listed {
        Some(position) => (&scenario["weapons"][position], "damage"),
        None => (scenario, "weapon"),
    };
    let mut blow = json!({"damage": owner[damage].as_object().cloned().unwrap_or_default()});
    BESIDE_DAMAGE.iter().for_each(|key| path::set(&mut blow, key, owner[key].clone()));
    blow
}

/// Chooses the weapon of this name, or without one makes `blow` the scenario's own.
fn strike_with(scenario: &mut Value, name: Option<String>, blow: &Value) {
    for key in BESIDE_DAMAGE {
        path::set(scenario, key, if name.is_some() { Value::Null } else { blow[key].clone() });
    }
    scenario["weapon"] = name.map_or_else(|| blow["damage"].clone(), Value::from);
}

fn blow_fields(game: Game, listed: Option<usize>) -> AnyView {
    let at = move |key: &str| listed.map_or(key.to_owned(), |it| format!("weapons.{it}.{key}"));
    let damage = at(if listed.is_some() { "damage" } else { "weapon" });
    let plain = oddsmith_armor::Weapon::default();
    view! {
        {group(t("armor.damage"), game.type_fields(damage, Kind::Decimal, Some(defaults::AMOUNT)))}
        <Fold title=t("armor.range_and_penetration") paths=BESIDE_DAMAGE.map(at).to_vec()>
            <Row>
                <NumberField path=at("penetration") label=t("armor.penetration") kind=Kind::Decimal default=plain.penetration class="wide" />
                <NumberField path=at("penetration_pct") label=t("armor.penetration_pct") kind=Kind::Decimal default=plain.penetration_pct class="wide" />
            </Row>
            <p class="hint">{t("armor.penetration_hint")}</p>
            <Quiet>{group(t("armor.up_to"), game.type_fields(at("up_to"), Kind::Decimal, None))}</Quiet>
        </Fold>
    }
    .into_any()
}

fn naming(draft: Draft, position: usize) -> AnyView {
    let on_rename = move |name: String| {
        draft.amend(&format!("weapons.{position}.name"), |scenario| {
            scenario["weapon"] = wardrobe::name_or_number(&name, position).into();
            if let Some(weapon) = scenario["weapons"][position].as_object_mut() {
                weapon.insert("name".into(), name.into());
            }
        });
    };
    let share = oddsmith_armor::Weapon::default().share;
    view! {
        <Row>
            <NameField list="weapons" position on_rename />
            <NumberField path=format!("weapons.{position}.share") label=t("armor.field.share") kind=Kind::Decimal default=share />
        </Row>
    }
    .into_any()
}
