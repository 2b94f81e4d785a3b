//! Compiles lasting effects and modifiers.

use oddsmith_core::{Phrase, Refusal};

use super::{Compiler, MAX_LIST, Scope};
use crate::{
    ability::{End, Key, Lasting, Modifier, Moment, Of, Requirement},
    check::values::{BONUS, HP, ROUNDS, TARGET_NUMBER, TARGETS, dice, optional},
    combat::{
        policy,
        power::{Amount, Change, Rule, State},
        roller::kinds,
        status::{Ends, Status},
    },
    fighter::Ability,
};

impl Compiler<'_> {
    pub(super) fn lasting(&mut self, scope: &Scope, given: &Lasting) -> Result<State, Refusal> {
        let field = &scope.field;
        let usual = (Ability::Con, self.creature.features.spellcasting.dc, false);
        let (ability, dc, once) = scope.save.unwrap_or(usual);
        let dc = optional(&field.at("dc"), given.dc, TARGET_NUMBER)?.unwrap_or(dc);
        let ability = given.ability.unwrap_or(ability);
        let scope = &Scope { save: Some((ability, dc, once)), ..scope.clone() };
        let mut state = State {
            conditions: given.conditions.clone(),
            status: Status::of(&given.conditions),
            save: Some((ability, dc)),
            each_turn: self.effects(&scope.at("each_turn"), &given.each_turn)?,
            worsens: self.effects(&scope.at("worsens"), &given.worsens)?,
            after: self.effects(&scope.at("after"), &given.after)?,
            stacks: given.stacks,
            once,
            limit: optional(&field.at("limit"), given.limit, TARGETS)?,
            ..State::default()
        };
        self.modifiers(&scope.at("modifiers"), &given.modifiers, &[], &mut state)?;
        let by_name = || Key::new(&format!("{} {}", scope.name, state.status.bits()));
        state.keys = vec![given.id.unwrap_or_else(by_name)];
        self.records(&scope.at("abilities"), &given.abilities, &mut state)?;
        if let Some(form) = &given.form {
            state.form = self.other(&scope.at("form"), form, 0)?;
        }
        field.at("until").list(&given.until, MAX_LIST, |field, &end| {
            let escape = |key, dc| field.at(key).whole(dc, TARGET_NUMBER);
            match end {
                End::Escape(dc) => state.escape = Some((escape("escape", dc)?, true)),
                End::BreakFree(dc) => state.escape = Some((escape("break_free", dc)?, false)),
                End::Rounds(rounds) => state.rounds = field.at("rounds").whole(rounds, ROUNDS)?,
                End::Regurgitated { damage, dc } => {
                    let damage = field.at("regurgitated.damage").whole(damage, HP)?;
                    state.regurgitation = (damage, escape("regurgitated.dc", dc)?);
                }
                _ => {}
            }
            state.ends |= ends(end);
            Ok(())
        })?;
        if state.status.contains(Status::GRAPPLED) {
            state.ends |= ends(End::IAmIncapacitated);
        }
        if state.ends.intersects(Ends::DAMAGE | Ends::DAMAGE_SAVE) {
            state.status |= Status::FRAGILE;
        }
        if !state.each_turn.is_empty() {
            state.ends |= match given.at {
                Moment::ItsTurnStart => Ends::TICKS_AT_START,
                Moment::ItsTurnEnd => Ends::TICKS_AT_END,
                Moment::MyTurnStart => Ends::TICKS_ON_MY_TURN,
            };
        }
        (state.weight, state.damage_per_hit) = policy::weigh(&state);
        Ok(state)
    }

    /// Adds modifiers, which hold when all that is required does.
    pub(super) fn modifiers(
        &mut self,
        scope: &Scope,
        given: &[Modifier],
        requires: &[Requirement],
        into: &mut State,
    ) -> Result<(), Refusal> {
        let add = |field: &oddsmith_core::field::Field, given: &Modifier| {
            let mut outright = |status| {
                into.status |= status;
                let refusal = || field.refuse(Phrase::new("combat.refusal.outright"));
                requires.is_empty().then_some(()).ok_or_else(refusal)
            };
            let (kind, change) = match given {
                Modifier::When { all, then } => {
                    let scope = Scope { field: field.at("when.then"), ..scope.clone() };
                    return self.modifiers(&scope, then, &[requires, all].concat(), into);
                }
                &Modifier::Advantage(of) => (kind(of), Change::Advantage(of)),
                &Modifier::Disadvantage(of) => (kind(of), Change::Disadvantage(of)),
                Modifier::Add { to, dice: text } => {
                    (kind(*to), Change::Add(*to, Amount::new(dice(&field.at("add.dice"), text)?)))
                }
                &Modifier::Ac(ac) => {
                    (Status::ATTACKED_RULES, Change::Ac(field.at("ac").whole(ac, BONUS)?))
                }
                &Modifier::Attacks(count) => (
                    Status::COUNT_RULES,
                    Change::Attacks(field.at("attacks").whole(count, -50..=50)?),
                ),
                Modifier::Resistance(types) if types.is_empty() => {
                    (Status::DEFENCE_RULES, Change::Resistance(u16::MAX))
                }
                Modifier::Resistance(types) => {
                    (Status::DEFENCE_RULES, Change::Resistance(kinds(types)))
                }
                Modifier::Immunity(conditions) => {
                    (Status::IMMUNITY_RULES, Change::Immunity(Status::of(conditions)))
                }
                Modifier::Absorbs(types) => (Status::DEFENCE_RULES, Change::Absorbs(kinds(types))),
                Modifier::Unaffected => (Status::UNAFFECTED_RULES, Change::Unaffected),
                Modifier::Succeeds => (Status::SAVE_RULES, Change::Succeeds),
                Modifier::Critical => (Status::ATTACK_RULES, Change::Critical),
                &Modifier::Decoys(count) => {
                    outright(Status::DECOYS)?;
                    into.decoys = field.at("decoys").whole(count, 1..=20)?;
                    return Ok(());
                }
                Modifier::NoActions => return outright(Status::NO_ACTIONS),
                Modifier::NoReactions => return outright(Status::NO_REACTIONS),
                Modifier::NoHealing => return outright(Status::NO_HEALING),
                Modifier::NoSpells => return outright(Status::NO_SPELLS),
                Modifier::NoAbilities => return outright(Status::NO_ABILITIES),
                Modifier::OneAttack => return outright(Status::ONE_ATTACK),
                Modifier::ActionOrBonus => return outright(Status::ACTION_OR_BONUS),
                Modifier::Enfeebled => return outright(Status::ENFEEBLED),
                Modifier::Controlled => return outright(Status::CONTROLLED),
                Modifier::Away => return outright(Status::AWAY),
                Modifier::Inside => return outright(Status::INSIDE),
                Modifier::SharesDamage => return outright(Status::SHARES_DAMAGE),
                Modifier::Evasion => return outright(Status::EVASION),
                Modifier::Nimble => return outright(Status::NIMBLE),
                Modifier::Elusive => return outright(Status::ELUSIVE),
                Modifier::Runs => return outright(Status::RUNS),
                Modifier::SeesUnseen => return outright(Status::SEES_UNSEEN),
                Modifier::Reactive => return outright(Status::REACTIVE),
            };
            into.status |= kind;
            into.rules.push(Rule { kind, requires: requires.to_vec(), change });
            Ok(())
        };
        scope.field.list(given, MAX_LIST, add).map(drop)
    }
}

fn kind(of: Of) -> Status {
    match of {
        Of::Attack => Status::ATTACK_RULES,
        Of::Attacked => Status::ATTACKED_RULES,
        Of::Save | Of::Concentration => Status::SAVE_RULES,
        Of::Damage => Status::DAMAGE_RULES,
    }
}

fn ends(end: End) -> Ends {
    match end {
        End::Save => Ends::SAVE,
        End::Damage => Ends::DAMAGE,
        End::DamageSave => Ends::DAMAGE_SAVE,
        End::DamageSaveWithAdvantage => Ends::DAMAGE_SAVE | Ends::WITH_ADVANTAGE,
        End::Escape(_) | End::BreakFree(_) | End::Action => Ends::ESCAPE,
        End::Healed => Ends::HEALED,
        End::Rounds(_) => Ends::ROUNDS,
        End::TurnEnd => Ends::TURN_END,
        End::ItsTurnStart => Ends::ITS_TURN_START,
        End::ItsTurnEnd => Ends::ITS_TURN_END,
        End::MyTurnStart => Ends::MY_TURN_START,
        End::MyTurnEnd => Ends::MY_TURN_END,
        End::ItAttacks => Ends::IT_ATTACKS,
        End::ItCasts => Ends::IT_CASTS,
        End::ItLetsGo => Ends::IT_LETS_GO,
        End::ItIsAttacked => Ends::IT_IS_ATTACKED,
        End::IAttackIt => Ends::I_ATTACK_IT,
        End::IDrop => Ends::I_DROP,
        End::IAmIncapacitated => Ends::I_DROP | Ends::I_AM_INCAPACITATED,
        End::Regurgitated { .. } => Ends::REGURGITATED,
    }
}
