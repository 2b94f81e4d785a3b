//! Checks a creature's records, and turns them into [`Power`]s.

mod effects;
mod lasting;
mod short_forms;

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde_json::{Value, json};

use super::power::{Cost, Effect, LEGENDARY, MAX_SUPPLIES, Power, Reach, State, Supply};
use crate::{
    ability::{self, Key, Period, Record, Requirement, Trigger, Variables, Who, Written, library},
    check::values::{FEET, KI, LEGENDARY_COST, TARGETS, dice, name, optional},
    creature::{Creature, SLOT_LEVELS},
    fighter::{Ability, Fighter},
    rules::{Critical, TableRules},
};

/// Far more records and effects than any creature has. Records nest, so their length is no bound.
const MAX_PARTS: u32 = 5_000;
const MAX_LIST: usize = 60;

/// All that a creature can do.
pub(super) struct Kit {
    pub(super) own: State,
    pub(super) attacks: Power,
    pub(super) other_attacks: Power,
    pub(super) supplies: Vec<Supply>,
    /// Its forms and summons, each with how many of it may join the fight.
    pub(super) others: Vec<(Creature, usize)>,
    /// How many copies it may split into.
    pub(super) copies: usize,
}

struct Compiler<'a> {
    creature: &'a Creature,
    rules: TableRules,
    /// Whether any foe regenerates. If none does, what asks for one is left out.
    foes_regenerate: bool,
    /// The profile that its first form or summon gets. A form or a summon has none of its own.
    first_other: Option<usize>,
    supplies: Vec<Supply>,
    others: Vec<(Fighter, Creature, usize)>,
    copies: usize,
    known: Vec<(Key, Power)>,
    parts: u32,
    /// Whether its first attack is being compiled for an ability, and so cannot be asked for again.
    is_in_weapon: bool,
}

/// Where a record or an effect stands.
#[derive(Clone)]
struct Scope {
    field: Field,
    name: Value,
    variables: Variables,
    /// The saving throw that it follows from, and whether one success is for good.
    save: Option<(Ability, i32, bool)>,
    magical: bool,
}

/// Refuses a faulty record. It gives the creature's uses of all that runs out, other than slots.
pub(crate) fn check(field: &Field, creature: &Creature) -> Result<u32, Refusal> {
    let rules = TableRules { ties_hit: true, critical: Critical::Twice };
    let kit = Kit::new(field, creature, rules, true, Some(0))?;
    Ok(kit
        .supplies
        .iter()
        .skip(SLOT_LEVELS)
        .filter(|it| it.runs_out())
        .map(|it| u32::from(it.size))
        .sum())
}

impl Supply {
    pub(super) fn runs_out(&self) -> bool {
        self.per != Period::Turn && self.recharge.is_none()
    }
}

impl Scope {
    fn at(&self, step: impl std::fmt::Display) -> Self {
        Self { field: self.field.at(step), ..self.clone() }
    }

    fn named(&self, name: impl Into<Value>) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn read<T: Written>(&self, given: &Value) -> Result<T, Refusal> {
        T::read(self.field.clone(), given, &self.variables)
    }
}

impl Kit {
    pub(super) fn new(
        field: &Field,
        creature: &Creature,
        rules: TableRules,
        foes_regenerate: bool,
        first_other: Option<usize>,
    ) -> Result<Self, Refusal> {
        let (features, casting) = (&creature.features, &creature.features.spellcasting);
        let per = if casting.short_rest { Period::ShortRest } else { Period::Day };
        let supply = |size, per| Supply { size, per, ..Supply::default() };
        let mut supplies: Vec<Supply> = casting.slots.iter().map(|&n| supply(n, per)).collect();
        supplies.iter_mut().zip(casting.pact_slots).for_each(|(slots, pact)| slots.regains = pact);
        supplies.push(supply(features.legendary_actions, Period::Turn));
        supplies.push(Supply { key: Key::new("ki"), ..supply(features.ki, Period::ShortRest) });
        let mut compiler = Compiler {
            creature,
            rules,
            foes_regenerate,
            first_other,
            supplies,
            others: Vec::new(),
            copies: 0,
            known: Vec::new(),
            parts: 0,
            is_in_weapon: false,
        };
        let tier = 1 + [5, 11, 17].iter().filter(|&&from| casting.level >= from).count() as i32;
        let figures = [
            ("dc", casting.dc),
            ("modifier", casting.modifier),
            ("healing", casting.modifier + casting.healing_bonus),
            ("tier", tier),
            ("level", features.level.unwrap_or(casting.level).into()),
        ];
        let variables = figures.map(|(name, value)| (name, value.to_string())).into();
        let scope = Scope {
            field: field.clone(),
            name: Value::Null,
            variables,
            save: None,
            magical: false,
        };
        let mut own = State::default();
        let attacks = compiler.routine(&scope.at("attacks"), &creature.attacks, "combat.attack")?;
        let other_attacks = compiler.routine(
            &scope.at("other_attacks"),
            &creature.other_attacks,
            "combat.attack",
        )?;
        compiler.short_forms(&scope, &mut own)?;
        compiler.records(&scope.at("abilities"), &features.abilities, &mut own)?;
        let Compiler { supplies, others, copies, .. } = compiler;
        let others = others.into_iter().map(|(_, creature, count)| (creature, count)).collect();
        Ok(Self { own, attacks, other_attacks, supplies, others, copies })
    }
}

impl Compiler<'_> {
    fn count_part(&mut self, field: &Field) -> Result<u32, Refusal> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(field.refuse(Phrase::new("refusal.too_many").with("max", MAX_PARTS)));
        }
        Ok(self.parts)
    }

    /// Records as a user writes them: each may start from a `spell` or a `trait` of the library.
    fn records(&mut self, scope: &Scope, given: &[Value], into: &mut State) -> Result<(), Refusal> {
        let each = |field: &Field, given: &Value| {
            let scope = Scope { field: field.clone(), ..scope.clone() };
            let mut keys = given.clone();
            let mut take = |key| keys.as_object_mut().and_then(|keys| keys.remove(key));
            match (take("spell"), take("trait")) {
                (Some(id), _) => {
                    let (field, id) = (field.at("spell"), scope.at("spell").read::<String>(&id)?);
                    self.spell(&scope, &field, &id, &keys, into)
                }
                (None, Some(id)) => {
                    let (field, id) = (field.at("trait"), scope.at("trait").read::<String>(&id)?);
                    self.of_trait(&scope, &field, &id, &keys, into)
                }
                (None, None) => self.family(&scope, &[keys], into),
            }
        };
        scope.field.list(given, MAX_LIST, each).map(drop)
    }

    fn of_trait(
        &mut self,
        scope: &Scope,
        field: &Field,
        id: &str,
        keys: &Value,
        into: &mut State,
    ) -> Result<(), Refusal> {
        let records =
            library::of_trait(id).ok_or_else(|| field.unknown(id, library::trait_ids()))?;
        let records: Vec<_> = records.iter().map(|it| library::overlaid(it, keys)).collect();
        self.family(scope, &records, into)
    }

    fn spell(
        &mut self,
        scope: &Scope,
        field: &Field,
        id: &str,
        keys: &Value,
        into: &mut State,
    ) -> Result<(), Refusal> {
        let records = library::spell(id, self.creature.features.edition);
        let records = records.ok_or_else(|| field.unknown(id, library::spell_ids()))?;
        let lowest = library::spell_level(id).unwrap_or(0);
        let cast = |record: &Value| {
            let mut record = library::overlaid(record, keys);
            record["name"].take();
            if lowest == 0 || record["level"].as_i64().is_some_and(|level| level < lowest) {
                record["level"] = lowest.into();
            }
            record
        };
        let scope = scope.named(Phrase::new(format!("combat.spell.{id}")));
        self.family(&scope, &records.iter().map(cast).collect::<Vec<_>>(), into)
    }

    /// Records that share their uses. One that takes a slot becomes a power for each level.
    fn family(
        &mut self,
        scope: &Scope,
        records: &[Value],
        into: &mut State,
    ) -> Result<(), Refusal> {
        let family = self.count_part(&scope.field)?;
        for given in records {
            let cost: ability::Cost = match &given["cost"] {
                Value::Null => ability::Cost::default(),
                cost => scope.at("cost").read(cost)?,
            };
            let level = |key, level| optional::<u8>(&scope.field.at("cost").at(key), level, 1..=9);
            let levels = match level("slot", cost.slot)? {
                None => vec![(given["level"].as_u64().unwrap_or(0).min(9) as u8, 0)],
                Some(lowest) => {
                    let grows = json!([given["effects"], given["targets"], given["times"]]);
                    let top = if grows.to_string().contains("slot") { 9 } else { lowest };
                    self.slot_levels(lowest, level("up_to", cost.up_to)?.unwrap_or(top))
                }
            };
            for (level, slots) in levels {
                let mut scope = scope.clone();
                scope.variables.push(("slot", level.to_string()));
                let mut record: Record = scope.read(given)?;
                if slots != 0 {
                    record.level = record.level.map(|_| level.into());
                }
                // A record that no slot pays for is still checked.
                let mut unpaid = State::default();
                let is_paid = cost.slot.is_none() || slots != 0;
                let into = if is_paid { &mut *into } else { &mut unpaid };
                self.record(&scope, &record, family, slots, into)?;
            }
        }
        Ok(())
    }

    /// Each level at which it can be used, with the slots that serve. A slot from the sixth level up
    /// is kept for a spell of its own level, if the creature has one.
    fn slot_levels(&self, lowest: u8, top: u8) -> Vec<(u8, u16)> {
        const KEPT_FROM: u8 = 6;
        let casting = &self.creature.features.spellcasting;
        let is_kept = |level: u8| {
            let is_own = |id: &String| library::spell_level(id) == Some(level.into());
            level > lowest && level >= KEPT_FROM && casting.spells.iter().any(is_own)
        };
        let held =
            (lowest..=9).filter(|&it| casting.slots[usize::from(it) - 1] > 0 && !is_kept(it));
        let mut levels: Vec<(u8, u16)> = Vec::new();
        for level in held {
            let (cast_at, slot) = (level.min(top.max(lowest)), 1 << (level - 1));
            match levels.last_mut() {
                Some((last, slots)) if *last == cast_at => *slots |= slot,
                _ => levels.push((cast_at, slot)),
            }
        }
        if levels.is_empty() { vec![(lowest, 0)] } else { levels }
    }

    fn record(
        &mut self,
        scope: &Scope,
        record: &Record,
        family: u32,
        slots: u16,
        into: &mut State,
    ) -> Result<(), Refusal> {
        let mut scope = match name(&scope.field, &record.name)? {
            Some(name) => scope.named(name),
            None if scope.name.is_null() => scope.named(Phrase::new("combat.action")),
            None => scope.clone(),
        };
        (scope.save, scope.magical) = (None, record.magical || record.level.is_some());
        if record.trigger == Trigger::Always {
            into.keys.extend(record.id);
            return self.modifiers(
                &scope.at("modifiers"),
                &record.modifiers,
                &record.requires,
                into,
            );
        }
        if !record.modifiers.is_empty() {
            return Err(scope.field.at("modifiers").refuse(Phrase::new("combat.refusal.always")));
        }
        let mut power = self.shell(&scope, record, family, slots)?;
        let effects = self.effects(&scope.at("effects"), &record.effects)?;
        power.fill(effects);
        if let Some(like) = record.like {
            let known = self.known.iter().find(|(id, _)| *id == like);
            let unknown = || scope.field.at("like").refuse(Phrase::new("combat.refusal.like"));
            power = power.in_place_of(&known.ok_or_else(unknown)?.1);
        }
        let is_smite =
            record.trigger == Trigger::Hit && (slots != 0 || record.tag == Some(Key::new("smite")));
        if is_smite && self.creature.features.smite_on_critical {
            power.requires.push(Requirement::Critical);
        }
        if let Some(trigger) = record.again {
            power.repeat_on(trigger);
        }
        self.known.extend(record.id.map(|id| (id, power.clone())));
        let needs_regeneration = |it: &Requirement| matches!(it, Requirement::Regenerates);
        if self.foes_regenerate || !record.requires.iter().any(needs_regeneration) {
            into.add(power);
        }
        Ok(())
    }

    /// The power without its effects.
    fn shell(
        &mut self,
        scope: &Scope,
        record: &Record,
        family: u32,
        slots: u16,
    ) -> Result<Power, Refusal> {
        let field = &scope.field;
        let targets = record.targets.as_ref();
        let pool = targets.and_then(|targets| targets.hit_points.as_deref());
        let pool = pool.map(|text| dice(&field.at("targets.hit_points"), text)).transpose()?;
        let count = targets.and_then(|targets| targets.count).unwrap_or(1);
        let attacks = &self.creature.attacks;
        let made = attacks.iter().enumerate().filter(|(_, it)| it.count > 0 && !it.bonus_action);
        let weakest = made.min_by(|a, b| a.1.damage.mean().total_cmp(&b.1.damage.mean()));
        let replaces = optional(&field.at("replaces"), record.replaces, 0..=49)?;
        let level = optional(&field.at("level"), record.level, 0..=9)?;
        let casting = &self.creature.features.spellcasting;
        Ok(Power {
            name: scope.name.clone(),
            trigger: record.trigger,
            requires: record.requires.clone(),
            cost: Cost { slots, ..self.cost(scope, record, family)? },
            who: targets.map_or(record.trigger.usual_target(), |targets| targets.who),
            count: field.at("targets.count").whole(count, TARGETS)?,
            hit_points: pool.as_ref().map(super::power::pools).unwrap_or_default(),
            reach: optional(&field.at("range"), record.range, FEET)?.map(Reach::of),
            times: field.at("times").whole(record.times.unwrap_or(1), 1..=50)?,
            replaces: replaces.or(weakest.map(|(at, _)| at)).unwrap_or(0),
            bonus: level.map_or(0, |_: u8| casting.damage_bonus),
            level,
            magical: scope.magical,
            concentration: record.concentration,
            tag: record.tag,
            family,
            ..Power::default()
        })
    }

    fn cost(&mut self, scope: &Scope, record: &Record, family: u32) -> Result<Cost, Refusal> {
        let (given, field) = (&record.cost, scope.field.at("cost"));
        let uses: Option<u8> = optional(&field.at("uses"), given.uses, KI)?;
        let recharge: Option<u8> = optional(&field.at("recharge"), given.recharge, 2..=6)?;
        let amount = field.at("amount").whole(given.amount.unwrap_or(1), KI)?;
        let mut cost = Cost {
            reaction: given.reaction,
            bonus_action: given.bonus_action,
            attacks: field.at("attacks").whole(given.attacks.unwrap_or(1), 1..=50)?,
            is_weighed: given.slot.is_some() || given.pool.is_some() && given.per != Period::Turn,
            ..Cost::default()
        };
        let own = |what: &str| Key::new(&format!("{family} {what}"));
        let name = scope.name.clone();
        if recharge.is_some() {
            let key = given.pool.filter(|_| uses.is_none()).unwrap_or(own("recharge"));
            let supply = Supply {
                key,
                name: name.clone(),
                size: 1,
                per: Period::ShortRest,
                regains: 0,
                recharge,
            };
            cost.supplies.push((self.supply(&field, supply)?, 1));
        }
        if uses.is_some() || given.pool.is_some() && recharge.is_none() {
            let (key, size) = (given.pool.unwrap_or(own("uses")), uses.unwrap_or(0));
            let regains = optional(&field.at("regains"), given.regains, KI)?.unwrap_or(0);
            let supply = Supply { key, name, size, per: given.per, regains, recharge: None };
            cost.supplies.push((self.supply(&field, supply)?, amount));
        }
        if given.once_a_turn {
            let supply =
                Supply { key: own("turn"), size: 1, per: Period::Turn, ..Supply::default() };
            cost.supplies.push((self.supply(&field, supply)?, 1));
        }
        if record.trigger == Trigger::Legendary {
            cost.legendary =
                field.at("legendary").whole(given.legendary.unwrap_or(1), LEGENDARY_COST)?;
            cost.supplies.push((LEGENDARY, cost.legendary));
        }
        Ok(cost)
    }

    /// The place of a pool. Of those who name one, the largest says what it is.
    fn supply(&mut self, field: &Field, supply: Supply) -> Result<u8, Refusal> {
        let at = self.supplies.iter().position(|known| known.key == supply.key);
        let at = at.unwrap_or(self.supplies.len());
        match self.supplies.get_mut(at) {
            Some(known) if known.size < supply.size => *known = supply,
            Some(_) => {}
            None if at == MAX_SUPPLIES => {
                let most = MAX_SUPPLIES - SLOT_LEVELS - 2;
                return Err(field.refuse(Phrase::new("combat.refusal.pools").with("max", most)));
            }
            None => self.supplies.push(supply),
        }
        Ok(at as u8)
    }
}

impl Power {
    fn fill(&mut self, effects: Vec<Effect>) {
        self.before = effects::sifted(&effects, true);
        self.effects = effects::sifted(&effects, false);
        self.picks = self.who == Who::Foe && self.strikes().next().is_some();
        self.heals = matches!(self.effects[..], [Effect::Heal(_)]);
    }

    /// The `other` power, on this one's trigger and at the cost of both.
    fn in_place_of(self, other: &Self) -> Self {
        let mut cost = Cost { slots: other.cost.slots, ..self.cost };
        cost.supplies.extend(other.cost.supplies.iter().filter(|(pool, _)| *pool != LEGENDARY));
        let requires = [self.requires, other.requires.clone()].concat();
        let Self { trigger, replaces, family, times, .. } = self;
        Self {
            trigger,
            replaces,
            family,
            times: times * other.times,
            requires,
            cost,
            ..other.clone()
        }
    }

    /// Has its user keep a free copy of it for a minute.
    fn repeat_on(&mut self, trigger: Trigger) {
        let copy = Self {
            trigger,
            cost: Cost::default(),
            concentration: false,
            is_repeat: true,
            ..self.clone()
        };
        let mut state = State {
            keys: vec![Key::new(&format!("again {}", self.name))],
            ends: super::status::Ends::ROUNDS,
            rounds: 10,
            ..State::default()
        };
        let unless_kept = Requirement::Myself(Box::new(Requirement::Under(state.keys[0])));
        state.add(copy);
        self.requires.push(Requirement::Not(Box::new(unless_kept)));
        self.effects.push(Effect::Myself(vec![Effect::Lasting(Box::new(state))]));
    }
}
