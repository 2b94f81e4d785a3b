//! From a scenario to a checked [`Design`].

mod catalogue;
mod effort;
mod goal;
mod values;

use oddsmith_core::{
    Phrase, Refusal,
    field::{Field, excerpt},
};

pub(crate) use self::catalogue::catalogue;
use self::values::{each, find, known_keys, name_or_number, positive, within};
use crate::{
    Body, Numbers, Scenario, Search, defaults,
    design::{Blow, Design, LimbTraits, Weapon},
    formula::{Amount, Penetration},
    limits::{AMOUNT, MAX_BODY, MAX_WEAPONS, VULNERABILITY},
    scenario as given,
};

/// Refuses a body that makes no sense, and any limb or type of damage that is not the body's.
pub(crate) fn keys(scenario: &Scenario) -> Result<(), Refusal> {
    let Body { limbs, types } = &scenario.body;
    names(&Field::new("body.limbs"), limbs)?;
    names(&Field::new("body.types"), types)?;
    for (number, piece) in scenario.pieces.iter().enumerate() {
        known_keys(format_args!("pieces.{number}.resistance"), &piece.resistance, types)?;
        known_keys(format_args!("pieces.{number}.coverage"), &piece.coverage, limbs)?;
    }
    for (number, weapon) in scenario.weapons.iter().enumerate() {
        known_keys(format_args!("weapons.{number}.damage"), &weapon.damage, types)?;
        known_keys(format_args!("weapons.{number}.up_to"), &weapon.up_to, types)?;
    }
    if let given::Blow::Amounts(amounts) = &scenario.weapon {
        known_keys("weapon", amounts, types)?;
    }
    known_keys("up_to", &scenario.up_to, types)?;
    known_keys("vulnerability", &scenario.vulnerability, limbs)?;
    for (limb, by_type) in &scenario.vulnerability.0 {
        known_keys(format_args!("vulnerability.{limb}"), by_type, types)?;
    }
    known_keys("hit_weights", &scenario.hit_weights, limbs)?;
    known_keys("limb_hp", &scenario.limb_hp, limbs)
}

/// The names become keys of the report and steps of dotted paths.
fn names(field: &Field, names: &[String]) -> Result<(), Refusal> {
    if names.is_empty() {
        return Err(field.refuse(Phrase::new("armor.refusal.empty_body")));
    }
    let mut seen = Vec::new();
    field.list(names, MAX_BODY, |field, name| {
        values::key(field, name)?;
        if seen.contains(&name) {
            return Err(
                field.refuse(Phrase::new("armor.refusal.namesakes").with("name", excerpt(name)))
            );
        }
        seen.push(name);
        Ok(())
    })?;
    Ok(())
}

pub(crate) fn design(scenario: &Scenario) -> Result<Design, Refusal> {
    keys(scenario)?;
    let catalogue = catalogue(scenario)?;
    let weapons = weapons(scenario)?;
    let (weapon_name, blow) = chosen_blow(scenario, &weapons)?;
    let limbs = limbs(scenario)?;
    let compare = (scenario.compare.as_ref())
        .map(|names| catalogue::outfit(&Field::new("compare"), names, &catalogue))
        .transpose()?;
    let no_limits = Search::default();
    let search = scenario.search.as_ref().unwrap_or(&no_limits);
    let design = Design {
        body: scenario.body.clone(),
        formula: scenario.formula,
        goal: goal::goal(search, &catalogue, &weapons, &blow)?,
        wants_best: scenario.search.is_some(),
        wants_trade_off: scenario.trade_off,
        allows_unmet: scenario.allow_unmet,
        limbs,
        catalogue,
        weapons,
        weapon_name,
        blow,
        compare,
    };
    effort::check(&design).map(|()| design)
}

pub(crate) fn weapons(scenario: &Scenario) -> Result<Vec<Weapon>, Refusal> {
    let mut numbers = 1..;
    Field::new("weapons").list(&scenario.weapons, MAX_WEAPONS, |field, given| {
        Ok(Weapon {
            name: name_or_number(&field.at("name"), &given.name, numbers.next().unwrap_or(0))?,
            blow: blow(field, &field.at("damage"), given, &scenario.body.types)?,
            share: field.at("share").number(given.share, AMOUNT)?,
        })
    })
}

fn chosen_blow(scenario: &Scenario, weapons: &[Weapon]) -> Result<(Option<String>, Blow), Refusal> {
    let Scenario { up_to, penetration, penetration_pct, .. } = scenario;
    let field = Field::new("weapon");
    match &scenario.weapon {
        given::Blow::Amounts(damage) => {
            let weapon = given::Weapon {
                damage: damage.clone(),
                up_to: up_to.clone(),
                penetration: *penetration,
                penetration_pct: *penetration_pct,
                ..Default::default()
            };
            Ok((None, blow(&Field::root(), &field, &weapon, &scenario.body.types)?))
        }
        given::Blow::Named(name) => {
            let strays = [
                ("up_to", !up_to.is_empty()),
                ("penetration", *penetration != 0.0),
                ("penetration_pct", *penetration_pct != 0.0),
            ];
            if let Some((key, _)) = strays.into_iter().find(|(_, is_given)| *is_given) {
                return Err(Field::new(key).refuse(Phrase::new("armor.refusal.weapons_own")));
            }
            let weapon = &weapons[find(&field, name, weapons.iter().map(|w| w.name.as_str()))?];
            Ok((Some(weapon.name.clone()), weapon.blow.clone()))
        }
    }
}

fn blow(
    owner: &Field,
    damage: &Field,
    given: &given::Weapon,
    types: &[String],
) -> Result<Blow, Refusal> {
    let up_to = owner.at("up_to");
    let amount = |kind: &String| {
        let low = within(damage, kind, given.damage.get(kind).unwrap_or(defaults::AMOUNT), AMOUNT)?;
        let high = within(&up_to, kind, given.up_to.get(kind).unwrap_or(low), low..=*AMOUNT.end())?;
        Ok(Amount { low, high })
    };
    Ok(Blow {
        amounts: types.iter().map(amount).collect::<Result<_, Refusal>>()?,
        penetration: Penetration {
            percent: within(owner, "penetration_pct", given.penetration_pct, 0.0..=100.0)?,
            flat: within(owner, "penetration", given.penetration, AMOUNT)?,
        },
    })
}

fn limbs(scenario: &Scenario) -> Result<Vec<LimbTraits>, Refusal> {
    let Body { limbs, types } = &scenario.body;
    let field = Field::new("hit_weights");
    let weights = each(&field, limbs, &scenario.hit_weights, defaults::HIT_WEIGHT, AMOUNT)?;
    let all: f64 = weights.iter().sum();
    if all == 0.0 {
        return Err(field.refuse(Phrase::new("armor.refusal.no_target")));
    }
    let none = Numbers::default();
    let traits = |(limb, weight): (&String, f64)| {
        let given = scenario.vulnerability.0.get(limb).unwrap_or(&none);
        let field = Field::new("vulnerability").at(limb);
        let hp = scenario.limb_hp.get(limb).unwrap_or(defaults::LIMB_HP);
        Ok(LimbTraits {
            vulnerability: each(&field, types, given, defaults::VULNERABILITY, VULNERABILITY)?,
            hit_chance: weight / all,
            hp: positive(&Field::new("limb_hp"), limb, hp)?,
        })
    };
    limbs.iter().zip(weights).map(traits).collect()
}
