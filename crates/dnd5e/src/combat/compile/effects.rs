//! Compiles what an ability does at once.

use std::cell::OnceCell;

use oddsmith_core::{Phrase, Refusal};
use serde_json::Value;

use super::{Compiler, Kit, MAX_LIST, Scope};
use crate::{
    ability::{self, Record, Trigger, Who, library},
    check::{
        self,
        values::{BONUS, dice, optional},
    },
    combat::{
        power::{Amount, Branch, Cost, Effect, Power, Reach, Save, Strike, pools},
        status::Status,
    },
    creature::{Action, Attack},
    fighter::{self as given, Fighter},
    rules,
};

const MAX_SUMMONED: i64 = 24;
const MELEE_REACH: i32 = 5;

impl Compiler<'_> {
    pub(super) fn effects(
        &mut self,
        scope: &Scope,
        given: &[ability::Effect],
    ) -> Result<Vec<Effect>, Refusal> {
        scope.field.list(given, MAX_LIST, |field, given| {
            self.effect(&Scope { field: field.clone(), ..scope.clone() }, given)
        })
    }

    /// The `effects` of an attack or an action, which are not yet read.
    pub(super) fn unread_effects(
        &mut self,
        scope: &Scope,
        given: &[Value],
    ) -> Result<Vec<Effect>, Refusal> {
        let scope = scope.at("effects");
        self.effects(&scope, &scope.read::<Vec<_>>(&given.into())?)
    }

    fn effect(&mut self, scope: &Scope, given: &ability::Effect) -> Result<Effect, Refusal> {
        use ability::Effect as Given;
        self.count_part(&scope.field)?;
        let amount = |key, text: &str| dice(&scope.field.at(key), text).map(Amount::new);
        Ok(match given {
            Given::Attack(attack) => {
                let (scope, to_hit) =
                    (scope.at("attack"), self.creature.features.spellcasting.to_hit);
                let mut attack = check::lone_attack(&scope.field, attack, to_hit)?;
                attack.magical |= scope.magical;
                Effect::Attack(Box::new(self.strike(&scope, &attack)?))
            }
            Given::Save(save) => self.save(&scope.at("save"), save)?,
            Given::Damage(text) => {
                let mut action = given::Action::default();
                (action.damage, action.automatic) = (text.clone(), true);
                Effect::Save(Box::new(Save::new(check::action(&scope.field, &action)?, Vec::new())))
            }
            Given::Heal(text) => Effect::Heal(amount("heal", text)?),
            Given::HealToHalf(text) => {
                Effect::Heal(Amount { to_half: true, ..amount("heal_to_half", text)? })
            }
            Given::TempHp(text) => Effect::TempHp(amount("temp_hp", text)?),
            Given::HitPoints(text) => Effect::HitPoints(amount("hit_points", text)?),
            Given::Lasting(lasting) => {
                Effect::Lasting(Box::new(self.lasting(&scope.at("lasting"), lasting)?))
            }
            Given::End(cure) => Effect::End(cure.clone()),
            Given::If(branch) => Effect::If(Box::new(Branch {
                all: branch.all.clone(),
                chance: optional(&scope.field.at("if.chance"), branch.chance, 0..=100)?,
                then: self.effects(&scope.at("if.then"), &branch.then)?,
                otherwise: self.effects(&scope.at("if.else"), &branch.otherwise)?,
            })),
            Given::Myself(effects) => Effect::Myself(self.effects(&scope.at("self"), effects)?),
            &Given::DrainMaximum(drain) => Effect::DrainMaximum(drain),
            Given::DrainStrength(text) => Effect::DrainStrength(amount("drain_strength", text)?),
            &Given::Leech(drain) => Effect::Leech(drain),
            Given::Drop => Effect::Drop,
            Given::Kill => Effect::Kill,
            Given::Stabilize => Effect::Stabilize,
            Given::BreakConcentration => Effect::BreakConcentration,
            Given::Summon(summon) => {
                let count = amount("summon.count", summon.count.as_deref().unwrap_or("1"))?;
                let limit = summon.limit.unwrap_or(i64::from(count.max()).clamp(1, MAX_SUMMONED));
                let limit = scope.field.at("summon.limit").whole(limit, 1..=MAX_SUMMONED)?;
                match self.other(&scope.at("summon.creature"), &summon.creature, limit)? {
                    Some(profile) => {
                        Effect::Summon { profile, count, independent: summon.independent }
                    }
                    None => Effect::Myself(Vec::new()),
                }
            }
            &Given::Split(depth) => {
                let depth: u8 = scope.field.at("split").whole(depth, 1..=4)?;
                self.copies = self.copies.max((1 << depth) - 1);
                Effect::Split(depth)
            }
            Given::ExtraAction => Effect::ExtraAction,
            Given::WeaponAttack(given) => {
                self.weapon_attack(&scope.at("weapon_attack"), given.dice.as_deref())?
            }
            &Given::Refill(pool) => Effect::Refill(pool),
            Given::Foretell => Effect::Foretell,
            Given::ExtraDamage(text) => Effect::ExtraDamage(amount("extra_damage", text)?),
            Given::DamageInstead(text) => Effect::DamageInstead(amount("damage_instead", text)?),
            Given::RollTwice => Effect::RollTwice,
            Given::AttackAnother => Effect::AttackAnother,
            Given::Succeed => Effect::Succeed,
            Given::Reroll => Effect::Reroll,
            Given::Add(text) => Effect::Add(amount("add", text)?),
            Given::Halve => Effect::Halve,
            Given::Reduce(text) => Effect::Reduce(amount("reduce", text)?),
            &Given::Counter(counter) => {
                optional::<i32>(&scope.field.at("counter.check"), counter.check, BONUS)?;
                Effect::Counter(counter)
            }
        })
    }

    fn save(&mut self, scope: &Scope, save: &ability::Save) -> Result<Effect, Refusal> {
        let action = save.action(self.creature.features.spellcasting.dc.into(), scope.magical);
        let action = check::action(&scope.field, &action)?;
        let scope = Scope { save: Some((action.save, action.dc, save.once)), ..scope.clone() };
        let failed = self.effects(&scope.at("failed"), &save.failed)?;
        let saved = self.effects(&scope.at("saved"), &save.saved)?;
        let &ability::Save { plus_damage, spares, once, .. } = save;
        Ok(Effect::Save(Box::new(Save {
            plus_damage,
            spares,
            once,
            saved,
            ..Save::new(action, failed)
        })))
    }

    /// The profile of a form or a summon, of which so many may join the fight.
    pub(super) fn other(
        &mut self,
        scope: &Scope,
        given: &Fighter,
        count: usize,
    ) -> Result<Option<usize>, Refusal> {
        let Some(first) = self.first_other else { return Ok(None) };
        let at = self.others.iter().position(|(known, ..)| known == given);
        let at = at.unwrap_or(self.others.len());
        if at == self.others.len() {
            const MOST: usize = 8;
            if at == MOST {
                return Err(scope.field.refuse(Phrase::new("refusal.too_many").with("max", MOST)));
            }
            let creature = check::creature(&scope.field, given.clone())?;
            Kit::new(&scope.field, &creature, self.rules, true, None)?;
            self.others.push((given.clone(), creature, 0));
        }
        self.others[at].2 = self.others[at].2.max(count);
        Ok(Some(first + at))
    }

    fn weapon_attack(&mut self, scope: &Scope, own_dice: Option<&str>) -> Result<Effect, Refusal> {
        let own_dice = own_dice.map(|text| dice(&scope.field.at("dice"), text)).transpose()?;
        let Some(first) = self.creature.attacks.first().filter(|_| !self.is_in_weapon) else {
            return Ok(Effect::Myself(Vec::new()));
        };
        let mut attack = Attack { name: None, bonus_action: false, ..first.clone() };
        if !attack.cantrip {
            attack.count = 1;
        }
        if let Some(mut own_dice) = own_dice {
            own_dice.add_to_first_kind(first.damage.bonus());
            attack.damage = own_dice.in_place_of_first(&first.damage);
        }
        self.is_in_weapon = true;
        let strike = self.strike(scope, &attack);
        self.is_in_weapon = false;
        Ok(Effect::Attack(Box::new(Strike { is_own: true, ..strike? })))
    }

    /// A list of attacks as one power.
    pub(super) fn routine(
        &mut self,
        scope: &Scope,
        attacks: &[Attack],
        nameless: &str,
    ) -> Result<Power, Refusal> {
        let scope = scope.named(Phrase::new(nameless));
        let strike =
            |(at, attack)| Ok(Effect::Attack(Box::new(self.strike(&scope.at(at), attack)?)));
        let effects = attacks.iter().enumerate().map(strike).collect::<Result<_, Refusal>>()?;
        Ok(Power {
            name: scope.name.clone(),
            effects,
            picks: true,
            count: 1,
            times: 1,
            ..Power::default()
        })
    }

    fn strike(&mut self, scope: &Scope, attack: &Attack) -> Result<Strike, Refusal> {
        let mut scope = attack.name.as_deref().map_or(scope.clone(), |name| scope.named(name));
        let mut careful = None;
        if attack.only_if_better {
            let mut attack = Attack { only_if_better: false, ..attack.clone() };
            attack.set_power_attack(false);
            careful = Some(Box::new(self.strike(&scope, &attack)?));
        }
        let mut on_hit = crate::combat::power::State::default();
        if let Some(mastery) = attack.mastery {
            scope.variables.push(("mastery_dc", attack.mastery_dc.clamp(-100, 1_000).to_string()));
            self.family(&scope, &library::of_key(mastery.into()), &mut on_hit)?;
        }
        let shell = Record { trigger: Trigger::Hit, ..Record::default() };
        if let Some(action) = &attack.on_hit {
            let power = self.action(&scope.at("on_hit"), action, Trigger::Hit)?;
            on_hit.add(Power { who: Who::Other, ..power });
        }
        if !attack.effects.is_empty() {
            let family = self.count_part(&scope.field)?;
            let mut power = self.shell(&scope, &shell, family, 0)?;
            power.fill(self.unread_effects(&scope, &attack.effects)?);
            on_hit.add(power);
        }
        let hit = |twice| {
            [false, true].map(|critical| self.rules.hit_pools(attack, &[], critical, twice))
        };
        let usual = if attack.ranged { i32::MAX } else { MELEE_REACH };
        Ok(Strike {
            requires: scope.at("if").read(&attack.requires.as_slice().into())?,
            cost: Cost { bonus_action: attack.bonus_action, ..Cost::of_ki(attack.ki) },
            reach: Reach { feet: attack.range.unwrap_or(usual), is_near: !attack.ranged },
            to_hit_dice: pools(&attack.to_hit_dice),
            hit: [false, true].map(hit),
            miss: rules::miss_pools(attack),
            powers: on_hit.powers,
            odds: OnceCell::new(),
            attack: attack.clone(),
            is_own: false,
            name: if careful.is_some() {
                Phrase::new("combat.power_attack").with("what", scope.name).into()
            } else {
                scope.name
            },
            careful,
        })
    }
}

impl Save {
    pub(super) fn new(action: Action, failed: Vec<Effect>) -> Self {
        let (against, is_grave) = stakes(&failed);
        Self {
            damage: if action.damage.terms.iter().all(|term| term.count == 0) {
                Vec::new()
            } else {
                pools(&action.damage)
            },
            action,
            plus_damage: false,
            spares: false,
            once: false,
            failed,
            saved: Vec::new(),
            against,
            is_grave,
            odds: OnceCell::new(),
        }
    }
}

/// The conditions that effects may bring, and whether they do something else that is grave.
fn stakes(effects: &[Effect]) -> (Status, bool) {
    /// A lasting effect that takes less than this share of a creature's part is borne.
    const SLIGHT: f64 = 0.3;
    effects.iter().fold((Status::empty(), false), |(all, any), effect| {
        let (against, is_grave) = match effect {
            Effect::Lasting(state) => {
                let conditions = Status::of(&state.conditions);
                (
                    conditions | stakes(&state.worsens).0,
                    conditions.is_empty() && -state.weight > SLIGHT,
                )
            }
            Effect::If(branch) => {
                let (then, otherwise) = (stakes(&branch.then), stakes(&branch.otherwise));
                (then.0 | otherwise.0, then.1 || otherwise.1)
            }
            other => (Status::empty(), matches!(other, Effect::Drop | Effect::Kill)),
        };
        (all | against, any || is_grave)
    })
}

/// Those of the effects that shape a hit's damage, or else the rest.
pub(super) fn sifted(effects: &[Effect], shaping: bool) -> Vec<Effect> {
    let sift = |effect: &Effect| match effect {
        Effect::If(branch) => {
            let (then, otherwise) =
                (sifted(&branch.then, shaping), sifted(&branch.otherwise, shaping));
            let (all, chance) = (branch.all.clone(), branch.chance);
            (then.len() + otherwise.len() > 0)
                .then(|| Effect::If(Box::new(Branch { all, chance, then, otherwise })))
        }
        Effect::ExtraDamage(_) | Effect::DamageInstead(_) | Effect::RollTwice => {
            shaping.then(|| effect.clone())
        }
        _ => (!shaping).then(|| effect.clone()),
    };
    effects.iter().filter_map(sift).collect()
}
