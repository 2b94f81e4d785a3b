//! A character's weapons, and the attacks that its features make of them.

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde_json::{Value, json};

use super::{
    build::Build,
    content::{BonusAttack, EQUIPMENT, WeaponKind, find, has_tags},
};
use crate::{
    ability::library::overlaid,
    check::values::{name, optional_dice},
    dice::Dice,
    fighter::{Ability, Edition, Mastery, Weapon},
};

/// The level from which a weapon is magical, unless it is said not to be.
const MAGICAL_FROM: i64 = 6;
/// The levels at which its bonus rises, unless it is given one.
const BONUS_FROM: [i64; 2] = [11, 17];

#[derive(Clone)]
pub(super) struct Arm {
    id: &'static str,
    kind: &'static WeaponKind,
    /// With its bonus and its magic filled in.
    pub(super) given: Weapon,
}

/// One way to attack with an arm.
#[derive(Clone, Copy)]
enum Grip<'a> {
    Held,
    Thrown,
    OffHand,
    Bonus(&'a BonusAttack),
}

impl Arm {
    pub(super) fn new(field: &Field, given: &Weapon, level: i64) -> Result<Self, Refusal> {
        let at = field.at("weapon");
        let id = given.weapon.as_ref().ok_or_else(|| at.refuse(Phrase::new("refusal.missing")))?;
        let (id, kind) = find(&at, &EQUIPMENT.weapons, id)?;
        name(field, &given.name)?;
        let damage =
            optional_dice(&field.at("damage"), &given.damage)?.map(|dice| dice.to_string());
        let is_made = !kind.tags.iter().any(|tag| tag == "cantrip" || tag == "unarmed");
        let level = if is_made { level } else { 0 };
        let usual = BONUS_FROM.iter().filter(|&&from| from <= level).count() as i64;
        let bonus = field.at("bonus").whole(given.bonus.unwrap_or(usual), -10..=10)?;
        let magical =
            given.magical.unwrap_or(bonus > 0 || given.bonus.is_none() && level >= MAGICAL_FROM);
        let (weapon, bonus, magical) = (Some(id.to_owned()), Some(bonus), Some(magical));
        Ok(Self { id, kind, given: Weapon { weapon, bonus, magical, damage, ..given.clone() } })
    }

    /// One that the data names.
    fn plain(id: &str, level: i64) -> Option<Self> {
        Self::new(
            &Field::root(),
            &Weapon { weapon: Some(id.to_owned()), ..Weapon::default() },
            level,
        )
        .ok()
    }

    pub(super) fn is(&self, tag: &str) -> bool {
        self.kind.tags.iter().any(|own| own == tag)
    }
}

impl Build {
    pub(super) fn off_hand(&self) -> Option<&Arm> {
        self.weapons.iter().skip(1).find(|arm| arm.given.off_hand == Some(true))
    }

    pub(super) fn is_master_of(&self, arm: &Arm) -> bool {
        arm.given.mastery.unwrap_or(self.features.iter().any(|held| held.feature.masteries))
    }

    /// The tags of an arm as it is usually held.
    pub(super) fn weapon_tags(&self, arm: &Arm) -> Vec<&'static str> {
        self.tags_in(arm, Grip::Held)
    }

    fn tags_in(&self, arm: &Arm, grip: Grip) -> Vec<&'static str> {
        let is_melee = !arm.is("ranged") && !matches!(grip, Grip::Thrown);
        let has_free_hand = is_melee && !self.shield && self.off_hand().is_none();
        let further = [
            (arm.id, true),
            (arm.kind.kind.as_str(), true),
            ("weapon", !arm.is("cantrip")),
            ("melee", is_melee),
            ("two-hands", arm.is("two-handed") || arm.kind.versatile.is_some() && has_free_hand),
            ("strength", self.ability(arm) == Ability::Str),
            ("first", arm.id == self.weapons[0].id && !matches!(grip, Grip::OffHand)),
            ("off-hand", matches!(grip, Grip::OffHand)),
            ("bonus", matches!(grip, Grip::OffHand | Grip::Bonus(_))),
        ];
        let further = further.into_iter().filter_map(|(tag, has)| has.then_some(tag));
        arm.kind.tags.iter().map(String::as_str).chain(further).collect()
    }

    fn ability(&self, arm: &Arm) -> Ability {
        let is_nimble =
            arm.is("finesse") && self.modifier(Ability::Dex) > self.modifier(Ability::Str);
        arm.given.ability.unwrap_or(match () {
            () if arm.is("cantrip") => self.casting_ability(),
            () if is_nimble || arm.is("ranged") && !arm.is("finesse") => Ability::Dex,
            () => Ability::Str,
        })
    }

    /// The keys `attacks` and `other_attacks`, and the figures that masteries go by.
    pub(super) fn attacks(&self) -> Value {
        let first = &self.weapons[0];
        let cantrips = self.features.iter().filter_map(|held| held.feature.cantrip.as_deref());
        let cantrips: Vec<Arm> = cantrips.filter_map(|id| Arm::plain(id, self.level)).collect();
        let mut usual = self.routine(first);
        let spare = self.weapons[1..].iter().filter(|arm| arm.given.off_hand != Some(true));
        let other_way = |arm: &Arm| match (first.is("ranged"), arm.is("ranged"), arm.is("thrown")) {
            (false, false, true) => Some(vec![self.attack(arm, Grip::Thrown)]),
            (one, other, _) => (one != other).then(|| self.routine(arm)),
        };
        let best = |routines: Vec<Vec<Value>>| {
            routines.into_iter().rev().max_by(|a, b| mean(a).total_cmp(&mean(b)))
        };
        let carried = self.start(|it| it.weapons.as_ref()).into_iter().flatten();
        let carried: Vec<Arm> = carried.filter_map(|id| Arm::plain(id, self.level)).collect();
        let mut other = best(spare.chain(&cantrips).filter_map(other_way).collect())
            .or_else(|| best(carried.iter().filter_map(other_way).collect()))
            .unwrap_or_default();
        // One whose class lives by a cantrip does not give it up for a weapon that does less.
        if let Some(cantrip) =
            carried.first().filter(|arm| arm.is("cantrip") && !first.is("cantrip"))
        {
            let cast = self.routine(cantrip);
            if mean(&cast) > mean(&usual) {
                other = std::mem::replace(&mut usual, cast);
            }
        }
        let mut keys = json!({"attacks": usual, "other_attacks": other});
        if usual.iter().any(|attack| !attack["mastery"].is_null()) {
            keys["ability"] = self.modifier(self.ability(first)).into();
            keys["proficiency"] = self.proficiency().into();
        }
        keys
    }

    /// The Attack action with an arm, and the best use of a bonus action that goes with it.
    fn routine(&self, arm: &Arm) -> Vec<Value> {
        let mut attacks = vec![self.attack(arm, Grip::Held)];
        if arm.is("cantrip") || arm.id != self.weapons[0].id {
            return attacks;
        }
        let mut uses: Vec<Vec<Value>> = Vec::new();
        match self.off_hand().map(|arm| self.attack(arm, Grip::OffHand)) {
            Some(attack) if attack["bonus_action"] == true => uses.push(vec![attack]),
            free => attacks.extend(free),
        }
        for held in &self.features {
            for bonus in &held.feature.bonus_attacks {
                let own = bonus.weapon.as_deref().and_then(|id| Arm::plain(id, self.level));
                let attack = self.attack(own.as_ref().unwrap_or(arm), Grip::Bonus(bonus));
                let attack = overlaid(&attack, &self.filled(held, &bonus.keys));
                match uses.last_mut().filter(|_| bonus.joins) {
                    Some(earlier) => earlier.push(attack),
                    None => uses.push(vec![attack]),
                }
            }
        }
        attacks.extend(
            uses.into_iter().max_by(|a, b| mean(a).total_cmp(&mean(b))).unwrap_or_default(),
        );
        attacks
    }

    fn attack(&self, arm: &Arm, grip: Grip) -> Value {
        let (kind, bonus) = (arm.kind, arm.given.bonus.unwrap_or(0));
        let own = if let Grip::Bonus(own) = grip { Some(own) } else { None };
        let own_name = own.and_then(|own| own.name.as_deref());
        let mut tags = [self.tags(), self.tags_in(arm, grip)].concat();
        tags.extend(own_name);
        let in_two_hands = kind.versatile.as_ref().filter(|_| tags.contains(&"two-hands"));
        let of_edition = kind.dice_2024.as_ref().filter(|_| self.edition == Edition::Of2024);
        let dice = own
            .and_then(|own| own.dice.as_ref())
            .or(in_two_hands)
            .or(of_edition)
            .unwrap_or(&kind.dice);
        // Dice without sides are a flat amount.
        let (count, sides) = dice.split_once('d').unwrap_or((dice, "1"));
        let [mut count, mut sides] =
            [count, sides].map(|number| number.parse::<i64>().unwrap_or(1));
        let mut modifier = self.modifier(self.ability(arm));
        let mut adds_modifier = !arm.is("cantrip") && !matches!(grip, Grip::OffHand);
        let (mut to_hit, mut flat, mut crit_dice) = (self.proficiency() + bonus, bonus, 0);
        let (mut further, mut keys) = (Vec::from_iter(arm.given.damage.clone()), json!({}));
        for held in &self.features {
            let Some(rule) =
                held.feature.weapons.as_ref().filter(|rule| has_tags(&tags, &rule.with))
            else {
                continue;
            };
            let number = |formula| self.number(held, formula).unwrap_or(0);
            modifier =
                rule.ability.map_or(modifier, |ability| modifier.max(self.modifier(ability)));
            sides = if count == 1 { sides.max(number(&rule.die)) } else { sides };
            to_hit += number(&rule.to_hit);
            flat += number(&rule.damage);
            crit_dice += number(&rule.crit_dice);
            adds_modifier |= rule.adds_modifier;
            further.extend(self.filled(held, &rule.damage).as_str().map(str::to_owned));
            keys = overlaid(&keys, &self.filled(held, &rule.keys));
        }
        flat += if adds_modifier || !arm.is("cantrip") && modifier < 0 { modifier } else { 0 };
        let times = match grip {
            _ if arm.is("beams") => self.tier(),
            _ if arm.is("cantrip") => {
                count *= self.tier();
                1
            }
            Grip::Held | Grip::Thrown if !arm.is("loading") => {
                self.numbers(|it| &it.attacks).fold(1, i64::max)
            }
            _ => 1,
        };
        let amount = match (sides, flat) {
            (1, _) => (count + flat).max(0).to_string(),
            (_, 0) => format!("{count}d{sides}"),
            _ => format!("{count}d{sides}{flat:+}"),
        };
        further.insert(
            0,
            format!("{amount} {}", own.and_then(|own| own.kind.as_ref()).unwrap_or(&kind.kind)),
        );
        let mastery = kind.mastery.filter(|_| self.is_master_of(arm));
        let is_free = matches!(grip, Grip::OffHand) && mastery == Some(Mastery::Nick);
        let usual_name =
            if bonus == 0 { kind.name.clone() } else { format!("{} {bonus:+}", kind.name) };
        let mut attack = json!({
            "name": own_name.or(arm.given.name.as_deref()).unwrap_or(&usual_name),
            "count": times,
            "to_hit": to_hit + modifier,
            "damage": further.join(" + "),
            "magical": arm.given.magical,
            "silvered": arm.given.silvered,
            "ranged": !tags.contains(&"melee"),
            "range": kind.range.filter(|_| !tags.contains(&"melee")),
            "cantrip": arm.is("cantrip"),
            "bonus_action": tags.contains(&"bonus") && !is_free,
            // Without a map, the others change nothing.
            "mastery": mastery.filter(|it| !matches!(it, Mastery::Push | Mastery::Slow | Mastery::Nick)),
            "crit_dice": (crit_dice > 0 && sides > 1).then(|| format!("{crit_dice}d{sides}")),
        });
        if let Some(keys) = attack.as_object_mut() {
            keys.retain(|_, value| !value.is_null() && *value != false);
        }
        overlaid(&attack, &keys)
    }
}

/// The mean damage of attacks that all hit.
fn mean(attacks: &[Value]) -> f64 {
    let of = |attack: &Value| {
        let damage: Dice = attack["damage"].as_str()?.parse().ok()?;
        Some(attack["count"].as_f64()? * damage.mean())
    };
    attacks.iter().filter_map(of).sum()
}
