//! From a fighter as it is given to a checked [`Creature`].

mod features;
pub mod values;

use oddsmith_core::{Phrase, Refusal, field::Field};

use self::values::{
    BONUS, FEET, HP, KI, LEGENDARY_COST, ROUNDS, TARGET_NUMBER, TARGETS, USES, dice, name,
    optional, optional_dice, six,
};
use crate::{
    creature::{Action, Attack, Creature, MAX_ACTIONS, MAX_RIDERS, Nonmagical, Rider},
    dice::{self, Dice},
    fighter::{self as given, Mastery, Roll, Until},
};

const MAX_ATTACKS: usize = 50;
pub const MAX_TRAITS: usize = 50;

pub fn creature(field: &Field, given: given::Fighter) -> Result<Creature, Refusal> {
    if let Some(key) = given.first_choice().filter(|_| !given.is_character()) {
        return Err(field.at(key).refuse(Phrase::new("duel.refusal.needs_class")));
    }
    let ability: i32 = field.at("ability").whole(given.ability.unwrap_or(0), BONUS)?;
    let proficiency: i32 = field.at("proficiency").whole(given.proficiency.unwrap_or(0), BONUS)?;
    let defaults = AttackDefaults {
        to_hit: ability + proficiency,
        ability: given.ability.map(|_| ability),
        roll: given.roll.unwrap_or(Roll::Normal),
    };
    let features = features::features(field, &given)?;
    let notices = damage_notices(&given);
    let regeneration = given.regeneration.unwrap_or_default();
    let nonmagical = given.nonmagical.unwrap_or_default();
    let traits = given.not_counted.unwrap_or_default();
    Ok(Creature {
        name: name(field, &given.name)?,
        hp: field.at("hp").whole(given.hp.unwrap_or(given::defaults::HP), HP)?,
        ac: field.at("ac").whole(given.ac.unwrap_or(given::defaults::AC), TARGET_NUMBER)?,
        initiative: field.at("initiative").whole(given.initiative.unwrap_or(0), BONUS)?,
        attacks: attacks(&field.at("attacks"), given.attacks, defaults)?,
        other_attacks: attacks(&field.at("other_attacks"), given.other_attacks, defaults)?,
        legendary_attacks: attacks(
            &field.at("legendary_attacks"),
            given.legendary_attacks,
            defaults,
        )?,
        first_hit: optional_dice(&field.at("first_hit"), &given.first_hit)?,
        savage_attacker: given.savage_attacker.unwrap_or(false),
        riders: field.at("riders").list(&given.riders.unwrap_or_default(), MAX_RIDERS, rider)?,
        actions: field.at("actions").list(
            &given.actions.unwrap_or_default(),
            MAX_ACTIONS,
            action,
        )?,
        saves: six(&field.at("saves"), &given.saves, 0, BONUS)?,
        resistances: given.resistances.unwrap_or_default(),
        immunities: given.immunities.unwrap_or_default(),
        vulnerabilities: given.vulnerabilities.unwrap_or_default(),
        nonmagical: Nonmagical {
            resistances: nonmagical.resistances.unwrap_or_default(),
            immunities: nonmagical.immunities.unwrap_or_default(),
            except: nonmagical.except,
        },
        magic_resistance: given.magic_resistance.unwrap_or(false),
        legendary_resistance: (field.at("legendary_resistance"))
            .whole(given.legendary_resistance.unwrap_or(0), USES)?,
        regeneration: field
            .at("regeneration.hp")
            .whole(regeneration.hp.unwrap_or(0), 0..=*HP.end())?,
        regeneration_stopped_by: regeneration.stopped_by.unwrap_or_default(),
        regenerates_from_zero: regeneration.from_zero == Some(true) && regeneration.hp > Some(0),
        features,
        not_counted: (field.at("not_counted"))
            .list(&traits, MAX_TRAITS, |field, name| field.name(name).map(str::to_owned))?,
        notices,
    })
}

/// What was odd, or was left out, in the damage that the user pasted.
fn damage_notices(given: &given::Fighter) -> Vec<Phrase> {
    let attacks = || {
        given.attacks.iter().chain(&given.other_attacks).chain(&given.legendary_attacks).flatten()
    };
    let actions = given.actions.iter().flatten().chain(attacks().flat_map(|attack| &attack.on_hit));
    let texts = (attacks().map(|attack| &attack.damage))
        .chain(actions.map(|action| &action.damage))
        .chain(given.riders.iter().flatten().map(|rider| &rider.damage))
        .chain(&given.first_hit);
    // A text that cannot be read is refused at its own field.
    let odd = texts.flat_map(|text| dice::read(text)).flat_map(|(_, notices)| notices);
    let overruled = attacks().filter_map(|attack| {
        let (own, pasted) = (attack.to_hit?, Dice::bonus_to_hit(&attack.damage)?);
        let notice = Phrase::new("notice.dice_to_hit").with("bonus", format!("{pasted:+}"));
        (own != pasted).then(|| notice.with("own", format!("{own:+}")))
    });
    overruled.chain(odd).collect()
}

/// How a fighter attacks, unless an attack says otherwise.
#[derive(Clone, Copy)]
struct AttackDefaults {
    to_hit: i32,
    ability: Option<i32>,
    roll: Roll,
}

fn attacks(
    field: &Field,
    given: Option<Vec<given::Attack>>,
    defaults: AttackDefaults,
) -> Result<Vec<Attack>, Refusal> {
    let mut total = 0;
    field.list(&given.unwrap_or_default(), MAX_ATTACKS, |field, given| {
        let attack = attack(field, given, defaults)?;
        total += attack.count as usize;
        if total > MAX_ATTACKS {
            let reason = Phrase::new("duel.refusal.attacks").with("max", MAX_ATTACKS);
            return Err(field.at("count").refuse(reason));
        }
        Ok(attack)
    })
}

/// An ability's attack, which has this bonus unless it gives its own.
pub fn lone_attack(field: &Field, given: &given::Attack, to_hit: i32) -> Result<Attack, Refusal> {
    attack(field, given, AttackDefaults { to_hit, ability: None, roll: Roll::Normal })
}

fn attack(
    field: &Field,
    given: &given::Attack,
    defaults: AttackDefaults,
) -> Result<Attack, Refusal> {
    let extra_dice = |key, text| optional_dice(&field.at(key), text).map(Option::unwrap_or_default);
    let own_bonus = given.to_hit.or_else(|| Dice::bonus_to_hit(&given.damage));
    let to_hit = optional(&field.at("to_hit"), own_bonus, BONUS)?.unwrap_or(defaults.to_hit);
    let mut attack = Attack {
        name: name(field, &given.name)?,
        count: field.at("count").whole(given.count, 0..=MAX_ATTACKS as i64)?,
        to_hit,
        has_own_bonus: own_bonus.is_some(),
        to_hit_dice: extra_dice("to_hit_dice", &given.to_hit_dice)?,
        roll: given.roll.unwrap_or(defaults.roll),
        crit_on: field.at("crit_on").whole(given.crit_on, 2..=20)?,
        damage: dice(&field.at("damage"), &given.damage)?,
        crit_dice: extra_dice("crit_dice", &given.crit_dice)?,
        power_attack: false,
        only_if_better: given.power_attack && given.only_if_better,
        mastery: given.mastery,
        // Without an `ability`, the attack's own figures are taken to be made of it.
        mastery_dc: 8 + if defaults.ability.is_some() { defaults.to_hit } else { to_hit },
        great_weapon: given.great_weapon,
        miss_damage: extra_dice("miss_damage", &given.miss_damage)?,
        on_hit: given
            .on_hit
            .as_ref()
            .map(|given| on_hit(&field.at("on_hit"), given))
            .transpose()?,
        magical: given.magical,
        silvered: given.silvered,
        adamantine: given.adamantine,
        ranged: given.ranged,
        bonus_action: given.bonus_action,
        ki: field.at("ki").whole(given.ki, KI)?,
        range: optional(&field.at("range"), given.range, FEET)?,
        cantrip: given.cantrip,
        requires: given.requires.clone(),
        effects: given.effects.clone(),
    };
    attack.magical |= attack.damage.magical || attack.cantrip;
    if attack.mastery == Some(Mastery::Graze) && attack.miss_damage.terms.is_empty() {
        attack.miss_damage.set_bonus(defaults.ability.unwrap_or(attack.damage.bonus()));
    }
    attack.set_power_attack(given.power_attack);
    Ok(attack)
}

fn on_hit(field: &Field, given: &given::Action) -> Result<Action, Refusal> {
    let key = match (given.recharge, given.uses) {
        (None, None) => return action(field, given),
        (Some(_), _) => "recharge",
        (_, Some(_)) => "uses",
    };
    Err(field.at(key).refuse(Phrase::new("duel.refusal.on_every_hit")))
}

pub fn action(field: &Field, given: &given::Action) -> Result<Action, Refusal> {
    Ok(Action {
        name: name(field, &given.name)?,
        damage: dice(&field.at("damage"), &given.damage)?,
        save: given.save,
        dc: field.at("dc").whole(given.dc, TARGET_NUMBER)?,
        on_save: given.on_save,
        magical: given.magical,
        recharge: optional(&field.at("recharge"), given.recharge, 2..=6)?,
        uses: optional(&field.at("uses"), given.uses, USES)?,
        short_rest: given.short_rest,
        targets: field.at("targets").whole(given.targets, TARGETS)?,
        condition: given.condition,
        until: match given.until {
            Until::Rounds(rounds) => Until::Rounds(field.at("until").whole(rounds, ROUNDS)?),
            until => until,
        },
        automatic: given.automatic,
        takes: given.takes,
        cost: field.at("cost").whole(given.cost, LEGENDARY_COST)?,
        ki: field.at("ki").whole(given.ki, KI)?,
        id: given.id.clone(),
        range: optional(&field.at("range"), given.range, FEET)?,
        once: given.once,
        requires: given.requires.clone(),
        effects: given.effects.clone(),
    })
}

fn rider(field: &Field, given: &given::Rider) -> Result<Rider, Refusal> {
    name(field, &given.name)?;
    Ok(Rider {
        damage: dice(&field.at("damage"), &given.damage)?,
        uses: field.at("uses").whole(given.uses, USES)?,
    })
}
