//! Sorts the effects of one ability or item into the spells that the fight plays.

use super::{
    damage::Damage,
    figures::{Figures, resolved},
    rules::{DANGER, HURT},
    spell::{Buff, Field, Harm, Help, Movement, ONCE, Spell, Trigger, Uses},
};
use crate::{
    Status,
    data::{
        Dealer, Dispel, Impairment, Occasion, Play, PlayedEffect, Stat, Tactic, TacticKind, When,
    },
    model::{self, Action, Effect, Sheet, Source, number},
};

/// The seconds that going invisible takes, unless the data says otherwise.
const USUAL_FADE: f64 = 0.5;
/// The seconds between two attacks of a summoned unit.
const SUMMON_ATTACK_TIME: f64 = 1.25;

enum Outcome {
    Harm(Harm),
    Help(Help),
}

/// One ability or item of one hero.
pub(super) struct Reader<'r, 'a> {
    pub hero: usize,
    pub source: &'r Source<'a>,
    pub play: &'a Play,
    /// The hero without any timed buff.
    pub sheet: &'r Sheet<'a>,
    /// The hero's figures while the source's effects of this duration and own cooldown last.
    pub buffed: &'r dyn Fn(f64, Option<f64>) -> Figures,
}

impl Reader<'_, '_> {
    /// The cast, if there is one, and each thing that goes off by itself.
    pub(super) fn spells(&self) -> Vec<Spell> {
        let mut spells = Vec::new();
        for (at, effect) in self.source.effects.iter().enumerate() {
            self.effect(&mut spells, at, effect);
        }
        for tactic in self.tactics().filter(|it| it.on != Some(Occasion::Enemy)) {
            self.tactic(&mut spells, tactic);
        }
        for spell in &mut spells {
            self.find_marks(spell);
            spell.draw_out_channel();
        }
        if let Some(mut twin) = self.on_enemy() {
            twin.has_twin = true;
            spells.iter_mut().for_each(|spell| spell.has_twin = spell.trigger == Trigger::Cast);
            spells.push(twin);
        }
        spells
    }

    fn tactics(&self) -> impl Iterator<Item = &Tactic> {
        let tactics = self.play.fight.iter().filter_map(|effect| match effect {
            PlayedEffect::Tactic(tactic) => Some(tactic),
            PlayedEffect::Plain(_) => None,
        });
        tactics.filter(|tactic| self.source.scope.meets(tactic.needs))
    }

    /// The use on an enemy of what otherwise goes on its owner.
    fn on_enemy(&self) -> Option<Spell> {
        let mut spells = Vec::new();
        for tactic in self.tactics().filter(|it| it.on == Some(Occasion::Enemy)) {
            self.tactic(&mut spells, tactic);
        }
        let when = Some(When::Empowered);
        Some(Spell { is_targeted: true, is_defence: false, allies: None, when, ..spells.pop()? })
    }

    /// The sheet has one hero only, so the data gives a debuff of the enemy's figures as a buff of
    /// the caster's.
    fn find_marks(&self, spell: &mut Spell) {
        let is_on_enemy = spell.allies.is_none() && (spell.is_targeted || !spell.harms.is_empty());
        for help in &mut spell.helps {
            if let Help::Buff(buff) = help {
                buff.is_mark &= is_on_enemy;
            }
        }
    }

    fn effect(&self, spells: &mut Vec<Spell>, at: usize, effect: &Effect) {
        let amount = |amount| number(self.sheet.amount(amount));
        let seconds = effect.duration.unwrap_or(f64::INFINITY);
        let help = match effect.action {
            Action::Stat(Stat::Refreshes, _) if self.source.item().is_some() => Help::Refresh,
            Action::Stat(..) | Action::Crit { .. } | Action::Block { .. } | Action::Proc { .. } => {
                let is_alike = |other: &Effect| is_part_of_buff(other, seconds, effect.cooldown);
                if seconds <= 0.0 || self.source.effects.iter().position(is_alike) != Some(at) {
                    return;
                }
                Help::Buff(Box::new(self.buff(seconds, effect.cooldown)))
            }
            Action::Burn { ref damage, mana } => {
                let field = Field { mana, ..self.field(damage, seconds) };
                return self.spell(spells, Trigger::Always, None).helps.push(Help::Field(field));
            }
            Action::Nuke(ref damage) | Action::Dot(ref damage) if damage.amount.is_zero() => return,
            Action::Nuke(ref damage) => {
                return self
                    .timed(spells, effect.cooldown)
                    .harms
                    .push(Harm::Nuke(self.damage(damage)));
            }
            Action::Dot(ref damage) => {
                let field = self.field(damage, seconds);
                let is_aimed = self.play.targeted || self.play.cast_range.is_some();
                let surrounds = !is_aimed && self.play.radius.is_some();
                if !(field.is_summon || field.is_counter || surrounds) {
                    let dot = Harm::Dot(field.damage, seconds);
                    return self.timed(spells, effect.cooldown).harms.push(dot);
                }
                Help::Field(field)
            }
            Action::Strikes(ref count) => {
                return self
                    .timed(spells, effect.cooldown)
                    .harms
                    .push(Harm::Strikes(amount(count)));
            }
            Action::Heal(ref health) => Help::Heal(amount(health)),
            Action::Barrier { amount: ref size, against } => Help::Barrier(amount(size), against),
            Action::Restore(ref mana) => Help::Restore(amount(mana)),
            Action::SpellProc(_) | Action::IllusionProc { .. } => return,
        };
        self.timed(spells, effect.cooldown).helps.push(help);
    }

    fn damage(&self, damage: &model::Damage) -> Damage {
        let mut damage = resolved(self.sheet, damage);
        if self.source.item().is_none() {
            damage.spell = damage.spell * number(self.sheet.factor(Stat::AbilityDamagePct));
        }
        damage
    }

    fn field(&self, damage: &model::Damage, seconds: f64) -> Field {
        let is_counter = self.assumed("attacked").is_some();
        let is_summon = damage.dealer == Dealer::Summon && !is_counter;
        let hits =
            self.assumed("summons").filter(|_| is_summon).unwrap_or(0.0) / SUMMON_ATTACK_TIME;
        let damage = self.damage(damage);
        Field { damage, seconds, is_summon, hits, is_counter, ..Field::default() }
    }

    /// The number of an assumption that the mapping makes, or 1 if it has none.
    fn assumed(&self, code: &str) -> Option<f64> {
        let assumption = self.source.power()?.assume.iter().find(|it| it.code == code)?;
        Some(self.source.scope.optional(&assumption.value).unwrap_or(1.0))
    }

    fn buff(&self, seconds: f64, cooldown: Option<f64>) -> Buff {
        let parts = self.source.effects.iter().filter(|it| is_part_of_buff(it, seconds, cooldown));
        let shared = parts.clone().filter(|_| self.play.allies.is_some());
        let blocks = shared.clone().map(|effect| match effect.action {
            Action::Block { chance, amount } => chance * amount,
            _ => 0.0,
        });
        let is_stat = |effect: &&Effect| matches!(effect.action, Action::Stat(..));
        let mut stats = parts.filter(is_stat).peekable();
        Buff {
            figures: (self.buffed)(seconds, cooldown),
            stats: shared.filter_map(|effect| shared_stat(self.sheet, effect)).collect(),
            block: blocks.sum(),
            seconds,
            is_mark: stats.peek().is_some() && stats.all(could_be_on_enemy),
        }
    }

    fn tactic(&self, spells: &mut Vec<Spell>, tactic: &Tactic) {
        let scope = &self.source.scope;
        let amount = number(self.sheet.amount(&scope.amount(&tactic.amount)));
        let duration = scope.optional(&tactic.duration);
        let chance = scope.optional(&tactic.chance).map_or(1.0, |percent| percent / 100.0);
        if amount <= 0.0 || chance <= 0.0 || duration.is_some_and(|seconds| seconds < 0.0) {
            return;
        }
        let effect = match tactic.kind {
            TacticKind::Status(Status::SpellBlock) if self.play.passive => {
                self.spell(spells, Trigger::Targeted, self.source.cooldown);
                return;
            }
            TacticKind::Revive => {
                let death =
                    Trigger::Death { health: amount / 100.0, delay: duration.unwrap_or(0.0) };
                self.spell(spells, death, self.source.cooldown).mana = self.source.mana;
                return;
            }
            TacticKind::Impair(kind) => {
                let size = if kind == Impairment::AttackSlow { amount } else { amount / 100.0 };
                let Some(seconds) = duration else {
                    let impairment = Some((kind, size));
                    let aura = Field { impairment, seconds: f64::INFINITY, ..Field::default() };
                    return self.spell(spells, Trigger::Always, None).helps.push(Help::Field(aura));
                };
                Outcome::Harm(Harm::Impair { kind, size, seconds })
            }
            TacticKind::Status(status) if status.is_control() => {
                Outcome::Harm(Harm::Control(status, amount))
            }
            TacticKind::ManaBurn => Outcome::Harm(Harm::BurnMana(amount)),
            TacticKind::Purge => Outcome::Harm(Harm::Purge(duration.unwrap_or(0.0))),
            TacticKind::Pull => Outcome::Harm(Harm::Pull),
            TacticKind::Push => Outcome::Harm(Harm::Push(amount)),
            TacticKind::Status(status) => Outcome::Help(Help::State(status, amount)),
            TacticKind::Leap => Outcome::Help(Help::Leap(amount, Movement::Dash)),
            TacticKind::Force => Outcome::Help(Help::Leap(amount, Movement::Forced)),
            TacticKind::Blink => {
                Outcome::Help(Help::Leap(amount, Movement::Blink { lock: duration.unwrap_or(0.0) }))
            }
            TacticKind::Dispel if amount > 1.0 => Outcome::Help(Help::Dispel(Dispel::Strong)),
            TacticKind::Dispel => Outcome::Help(Help::Dispel(Dispel::Basic)),
        };
        let cooldown = scope.optional(&tactic.cooldown);
        let spell = if tactic.on == Some(Occasion::Attack) {
            // A debuff that each attack renews need not be renewed each time.
            let renewal = duration.map_or(0.0, |seconds| seconds / 2.0);
            let trigger = Trigger::Attack(chance);
            self.spell(spells, trigger, Some(cooldown.unwrap_or(0.0).max(renewal)))
        } else {
            self.timed(spells, cooldown)
        };
        if tactic.kind == TacticKind::Status(Status::Invisible) {
            spell.fade = duration.unwrap_or(USUAL_FADE);
        }
        match effect {
            Outcome::Harm(harm) => spell.harms.push(harm),
            Outcome::Help(help) => spell.helps.push(help),
        }
    }

    /// The spell for an effect with a timer of its own, or else that of the source's cast.
    fn timed<'s>(&self, spells: &'s mut Vec<Spell>, own_cooldown: Option<f64>) -> &'s mut Spell {
        let trigger = match (self.play.passive, self.play.defence) {
            _ if own_cooldown.is_some() => Trigger::Timer,
            (true, true) if self.play.when == Some(When::Hurt) => Trigger::Danger(HURT),
            (true, true) => Trigger::Danger(DANGER),
            (true, false) => Trigger::Timer,
            (false, _) => Trigger::Cast,
        };
        let spell = self.spell(spells, trigger, own_cooldown.or(self.source.cooldown));
        if own_cooldown.is_none() {
            (spell.mana, spell.charges) = (self.source.mana, self.source.charges);
        }
        spell
    }

    /// Finds the spell with this trigger and cooldown, or adds it.
    fn spell<'s>(
        &self,
        spells: &'s mut Vec<Spell>,
        trigger: Trigger,
        cooldown: Option<f64>,
    ) -> &'s mut Spell {
        let cooldown = cooldown.unwrap_or(ONCE).min(ONCE);
        let known = spells.iter().position(|it| (it.trigger, it.cooldown) == (trigger, cooldown));
        let at = known.unwrap_or_else(|| {
            spells.push(self.blank(trigger, cooldown));
            spells.len() - 1
        });
        &mut spells[at]
    }

    fn blank(&self, trigger: Trigger, cooldown: f64) -> Spell {
        let Self { source, play, .. } = self;
        let figure = |formula| source.scope.optional(formula).unwrap_or(0.0);
        let is_cast = trigger == Trigger::Cast;
        let occupied = source.channel.unwrap_or_else(|| figure(&play.channel_time));
        let if_cast = |holds: bool, seconds: f64| if is_cast && holds { seconds } else { 0.0 };
        let spreads = play.passive || !matches!(trigger, Trigger::Attack(_));
        let summon_health = play.summon_health.as_ref().map(|health| source.scope.amount(health));
        Spell {
            id: source.id.to_owned(),
            hero: self.hero,
            is_item: source.item().is_some(),
            trigger,
            cooldown,
            charges: 1.0,
            is_refreshed: source.refreshes > 0.0,
            mana: 0.0,
            cast_point: if_cast(true, figure(&play.cast_point)),
            channel: if_cast(play.channelled, occupied),
            busy: if_cast(!play.channelled, occupied),
            cast_range: source.scope.optional(&play.cast_range).filter(|&it| is_cast && it > 0.0),
            radius: if spreads { figure(&play.radius) } else { 0.0 },
            bounces: if spreads { (figure(&play.targets) - 1.0).max(0.0) } else { 0.0 },
            is_targeted: is_cast && play.targeted,
            is_dodgeable: figure(&play.delay) > 0.0,
            is_defence: play.defence,
            when: play.when.filter(|_| is_cast),
            bounds: play.bounds,
            has_twin: false,
            fade: 0.0,
            pierces_immunity: play.pierces_immunity,
            dispelled_by: play.dispelled_by,
            allies: play.allies,
            summons: self.assumed("summons").unwrap_or(1.0).max(1.0),
            summon_health: summon_health.map_or(f64::INFINITY, |it| number(self.sheet.amount(&it))),
            harms: Vec::new(),
            helps: Vec::new(),
            uses: Uses::default(),
        }
    }
}

/// Whether the effect is among those that make up one timed buff.
pub(super) fn is_part_of_buff(effect: &Effect, seconds: f64, cooldown: Option<f64>) -> bool {
    let is_lasting = match &effect.action {
        Action::Stat(_, amount) => !amount.is_zero(),
        Action::Crit { .. } | Action::Block { .. } | Action::Proc { .. } => true,
        _ => false,
    };
    is_lasting && (effect.duration, effect.cooldown) == (Some(seconds), cooldown)
}

/// What an effect gives an ally, as a stat.
pub(super) fn shared_stat(sheet: &Sheet, effect: &Effect) -> Option<(Stat, f64)> {
    match effect.action {
        Action::Stat(stat, ref amount) => Some((stat, number(sheet.amount(amount)))),
        _ => None,
    }
}

fn could_be_on_enemy(effect: &Effect) -> bool {
    use Stat::{
        Accuracy, ArmorReduction, DamageEcho, Evasion, OutgoingDamagePct, ResistanceReduction,
        SpellDamagePct, TrueSight,
    };
    matches!(
        effect.action,
        Action::Stat(
            Accuracy
                | ArmorReduction
                | DamageEcho
                | Evasion
                | OutgoingDamagePct
                | ResistanceReduction
                | SpellDamagePct
                | TrueSight,
            _
        )
    )
}
