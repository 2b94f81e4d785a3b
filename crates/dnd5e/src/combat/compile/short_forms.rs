//! The keys of a fighter that are short for records.

use oddsmith_core::{Phrase, Refusal};
use serde_json::json;

use super::{Compiler, Scope};
use crate::{
    ability::{self, End, Key, Lasting, Period, Record, Targets, Trigger, Who, library},
    combat::power::{Cost, Effect, LEGENDARY, Power, Reach, Save, State},
    creature::Action,
};

/// The pool of ki points.
const KI: u8 = LEGENDARY + 1;

impl Cost {
    pub(super) fn of_ki(points: u8) -> Self {
        Self {
            supplies: (points > 0).then_some((KI, points)).into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Compiler<'_> {
    pub(super) fn short_forms(&mut self, scope: &Scope, into: &mut State) -> Result<(), Refusal> {
        let (creature, features) = (self.creature, &self.creature.features);
        if !creature.legendary_attacks.is_empty() {
            let scope = scope.at("legendary_attacks");
            let routine =
                self.routine(&scope, &creature.legendary_attacks, "combat.legendary_attack")?;
            let legendary = features.legendary_cost;
            let cost =
                Cost { legendary, supplies: vec![(LEGENDARY, legendary)], ..Cost::default() };
            into.add(Power { trigger: Trigger::Legendary, cost, ..routine });
        }
        for (at, action) in creature.actions.iter().enumerate() {
            let scope = scope.at("actions").at(at).named(Phrase::new("combat.action"));
            into.add(self.action(&scope, action, action.takes.into())?);
        }
        for heal in &features.heals {
            let record = json!({
                "name": heal.name,
                "trigger": if heal.bonus_action { "bonus_action" } else { "action" },
                "cost": {"uses": heal.uses, "per": if heal.short_rest { "short_rest" } else { "day" }},
                "targets": {"who": if heal.self_only { "self" } else { "ally" }, "count": heal.targets},
                "effects": [{if heal.temporary { "temp_hp" } else { "heal" }: heal.hp.to_string()}],
            });
            self.family(&scope.at("heals").named(Phrase::new("combat.healing")), &[record], into)?;
        }
        let mut key = |key, dice: String, uses: i32| {
            let mut scope = scope.at(key);
            scope.variables.extend([("dice", dice), ("amount", uses.to_string())]);
            if uses == 0 { Ok(()) } else { self.family(&scope, &library::of_key(key), into) }
        };
        key("savage_attacker", String::new(), creature.savage_attacker.into())?;
        if let Some(dice) = &creature.first_hit {
            key("first_hit", dice.to_string(), 1)?;
        }
        for rider in &creature.riders {
            key("riders", rider.damage.to_string(), rider.uses.into())?;
        }
        key("rage", features.rage_damage.to_string(), features.rages.into())?;
        for (name, amount) in [
            ("parry", features.parry),
            ("aura", features.aura),
            ("action_surge", features.action_surge.into()),
            ("indomitable", features.indomitable.into()),
            ("legendary_resistance", creature.legendary_resistance.into()),
            ("blindsight", features.blindsight.into()),
        ] {
            key(name, String::new(), amount)?;
        }
        for (at, id) in features.traits.iter().enumerate() {
            let scope = scope.at("traits").at(at);
            if !features.traits[..at].contains(id) {
                self.of_trait(&scope, &scope.field, id, &json!({}), into)?;
            }
        }
        let casting = &features.spellcasting;
        for (at, (id, uses, level)) in casting.innate.iter().enumerate() {
            let scope = scope.at("spellcasting.innate").at(at);
            let keys = json!({"level": level, "cost": {"uses": uses, "pool": uses.map(|_| id)}});
            self.spell(&scope, &scope.field.at("spell"), id, &keys, into)?;
        }
        for (at, id) in casting.spells.iter().enumerate() {
            let scope = scope.at("spellcasting.spells").at(at);
            let keys =
                json!({"cost": {"slot": library::spell_level(id).filter(|&level| level > 0)}});
            self.spell(&scope, &scope.field, id, &keys, into)?;
        }
        Ok(())
    }

    /// An entry of `actions`, or an attack's `on_hit`.
    pub(super) fn action(
        &mut self,
        scope: &Scope,
        action: &Action,
        trigger: Trigger,
    ) -> Result<Power, Refusal> {
        let mut scope = action.name.as_deref().map_or(scope.clone(), |name| scope.named(name));
        (scope.save, scope.magical) = (Some((action.save, action.dc, action.once)), action.magical);
        let has_victim = action.condition.is_some() || !action.effects.is_empty();
        let record = Record {
            trigger,
            cost: ability::Cost {
                uses: action.uses.map(i64::from),
                per: if action.short_rest { Period::ShortRest } else { Period::Day },
                recharge: action.recharge.map(i64::from),
                // Abilities that name its id as their pool share its recharge or its uses.
                pool: action
                    .id
                    .as_deref()
                    .filter(|_| action.recharge.or(action.uses).is_some())
                    .map(Key::new),
                legendary: Some(action.cost.into()),
                ..ability::Cost::default()
            },
            targets: Some(Targets {
                // A condition for one is aimed, as an attack is. Anything else falls where it may.
                who: if action.targets == 1 && has_victim { Who::Foe } else { Who::Area },
                count: Some(action.targets as i64),
                hit_points: None,
            }),
            ..Record::default()
        };
        let family = self.count_part(&scope.field)?;
        let mut power = self.shell(&scope, &record, family, 0)?;
        power.cost.supplies.extend(Cost::of_ki(action.ki).supplies);
        power.cost.is_weighed = action.ki > 0;
        power.requires = scope.at("if").read(&action.requires.as_slice().into())?;
        power.reach = action.range.map(Reach::of);
        let mut failed = Vec::new();
        if let Some(condition) = action.condition {
            let until = End::of(action.until).into_iter().collect();
            let lasting = Lasting { conditions: vec![condition], until, ..Lasting::default() };
            failed.push(Effect::Lasting(Box::new(self.lasting(&scope, &lasting)?)));
        }
        failed.extend(self.unread_effects(&scope, &action.effects)?);
        let save = Save { once: action.once, ..Save::new(action.clone(), failed) };
        power.fill(vec![Effect::Save(Box::new(save))]);
        self.known.extend(action.id.as_deref().map(|id| (Key::new(id), power.clone())));
        Ok(power)
    }
}
