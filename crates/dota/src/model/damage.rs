//! The damage that the hero deals in the fight.

use super::{
    bonuses::{Key, Spell, Times, Trigger},
    sheet::{DamageTotals, Sheet, remember},
};
use crate::{
    Figure,
    data::{DamageType, Dealer, Stat},
    formula::Basis,
    solver::{Entry, Term, Use},
};

/// One use of a spell. Physical damage is before armour, and magic before amplification, since
/// those factors are shared with all other damage of the kind.
#[derive(Clone, Copy)]
pub(super) struct SpellDamage<'a> {
    pub physical: Term<'a>,
    /// The part of `physical` that is spell damage.
    physical_spell: Term<'a>,
    pub magic: Term<'a>,
    /// Magical and pure damage of attacks and summons, which is not in `magic` and not amplified.
    pub plain_magic: Term<'a>,
}

const ANYONE: &[Dealer] = &[Dealer::Spell, Dealer::Attack, Dealer::Summon];

/// The factors that the hero's damage has in common.
pub(super) struct Factors<'s, 'a> {
    sheet: &'s Sheet<'a>,
    pub amp: Term<'a>,
    pub outgoing: Term<'a>,
    ability_factor: Term<'a>,
    /// The share of the fight for which the hero cannot cast abilities.
    silenced: Term<'a>,
}

impl<'a> Sheet<'a> {
    pub(super) fn attacks(&self) -> Term<'a> {
        let free = (self.situation.seconds - self.stat(Stat::SecondsBusy)).at_least(0.0);
        let own = self.situation.uptime * free * self.get(Figure::AttacksPerSecond);
        own + self.stat(Stat::ExtraAttacks).at_least(0.0)
    }

    pub(super) fn hit_chance(&self) -> Term<'a> {
        let evasion = self.situation.enemy.evasion;
        1.0 - evasion + evasion * self.chance_of(Stat::Accuracy).at_least(0.0)
    }

    pub(super) fn enemy_magic_taken(&self) -> Term<'a> {
        (1.0 - self.situation.enemy.magic_resistance) * self.factor(Stat::ResistanceReduction)
    }

    pub(super) fn mana_at_hand(&self) -> Term<'a> {
        let regenerated = self.situation.seconds * self.get(Figure::ManaRegen);
        let mana = self.get(Figure::Mana) + regenerated + self.stat(Stat::ManaRestored);
        mana.at_least(0.0) * self.over_left_by(Stat::ManaCostReduction)
    }

    pub(super) fn damage(&self) -> DamageTotals<'a> {
        remember(&self.damage, || Factors::new(self).damage())
    }
}

impl<'s, 'a> Factors<'s, 'a> {
    pub(super) fn new(sheet: &'s Sheet<'a>) -> Self {
        let spell_amp = (1.0 + sheet.get(Figure::SpellAmp)).at_least(0.0);
        Self {
            sheet,
            amp: spell_amp * sheet.factor(Stat::SpellDamagePct),
            outgoing: sheet.factor(Stat::OutgoingDamagePct),
            ability_factor: sheet.factor(Stat::AbilityDamagePct),
            silenced: sheet.share(Stat::Silenced).at_most(1.0),
        }
    }

    fn damage(&self) -> DamageTotals<'a> {
        let get = |figure| self.sheet.get(figure);
        let (armor, resistance) = (get(Figure::EnemyPhysicalTaken), get(Figure::EnemyMagicTaken));
        let spells = self.spells();
        let attack = self.sheet.basis(Basis::AttackWithCrits);

        let raw = self.uncast(DamageType::Physical, ANYONE, self.attack_with_illusions());
        let physical = armor * (raw + self.cast(&spells, |each| each.physical));

        let raw = |dealers| {
            let uncast = |damage_type| self.uncast(damage_type, dealers, 0.0.into());
            resistance * uncast(DamageType::Magical) + uncast(DamageType::Pure)
        };
        let amplified = self.amp * (raw(&[Dealer::Spell]) + self.cast(&spells, |each| each.magic));
        let plain =
            raw(&[Dealer::Attack, Dealer::Summon]) + self.cast(&spells, |each| each.plain_magic);
        let direct = amplified + plain;
        let magic = direct + self.echo() * (physical + direct);

        let physical_spells = armor * self.cast(&spells, |each| each.physical_spell);
        DamageTotals {
            physical: self.outgoing * physical,
            magic: self.outgoing * magic,
            all: self.outgoing * (physical + magic),
            by_attacks: get(Figure::Attacks)
                * attack
                * (get(Figure::HitChance) * armor * self.outgoing),
            by_spells: self.outgoing * (amplified + physical_spells),
        }
    }

    /// The share of all damage that is dealt again as magical.
    pub(super) fn echo(&self) -> Term<'a> {
        self.sheet.share(Stat::DamageEcho).at_least(0.0) * self.sheet.get(Figure::EnemyMagicTaken)
    }

    fn attack_with_illusions(&self) -> Term<'a> {
        let sheet = self.sheet;
        let illusions =
            sheet.share(Stat::IllusionDamage).at_least(0.0) * sheet.basis(Basis::BaseAttackDamage);
        (sheet.get(Figure::AttackDamage) + illusions) * sheet.get(Figure::CritFactor)
    }

    /// The damage of one type from attacks that each deal `attack`, from procs and from burns.
    fn uncast(&self, damage_type: DamageType, dealers: &[Dealer], attack: Term<'a>) -> Term<'a> {
        let on = |trigger| self.triggered(trigger, damage_type, dealers);
        let each_swing =
            self.sheet.get(Figure::HitChance) * (attack + on(Trigger::Hit)) + on(Trigger::Swing);
        self.sheet.get(Figure::Attacks) * each_swing + on(Trigger::Fight)
    }

    fn triggered(&self, trigger: Trigger, damage_type: DamageType, dealers: &[Dealer]) -> Term<'a> {
        let by = |dealer| {
            let amount = self.sheet.total(Key::Damage(trigger, damage_type, dealer)).at_least(0.0);
            amount
                * self.dealing(
                    damage_type,
                    dealer,
                    trigger == Trigger::Fight && dealer == Dealer::Attack,
                )
        };
        dealers.iter().copied().map(by).sum()
    }

    /// What damage is multiplied by for the way it is dealt. Magic is amplified later.
    pub(super) fn dealing(
        &self,
        damage_type: DamageType,
        dealer: Dealer,
        can_miss: bool,
    ) -> Term<'a> {
        let is_amplified = (damage_type, dealer) == (DamageType::Physical, Dealer::Spell);
        let amp = if is_amplified { self.amp } else { 1.0.into() };
        if can_miss { amp * self.sheet.get(Figure::HitChance) } else { amp }
    }

    /// Each spell's count and cost, with what one use of it does.
    pub(super) fn spells(&self) -> Vec<(Use<Term<'a>>, SpellDamage<'a>)> {
        let spells = &self.sheet.bonuses.spells;
        let name = |spell: &Spell<'a>| spell.family.map(|family| family.0);
        let armor = self.sheet.get(Figure::EnemyPhysicalTaken);
        let read = |spell: &Spell<'a>| {
            let each = self.one_use(spell);
            let family =
                name(spell).and(spells.iter().position(|other| name(other) == name(spell)));
            let worth = armor * each.physical + self.amp * each.magic + each.plain_magic;
            (Use { count: self.count(spell), worth, gives: worth, cost: spell.mana, family }, each)
        };
        spells.iter().map(read).collect()
    }

    fn count(&self, spell: &Spell<'a>) -> Term<'a> {
        let times = match spell.times {
            Times::Casts(casts) => casts,
            Times::Seconds => self.sheet.situation.seconds,
            Times::Attacks(share) => return share * self.sheet.get(Figure::Attacks),
        };
        self.sheet.graph.total(&[Entry { group: Some(("copies", 0)), ..spell.origin.entry(times) }])
    }

    fn one_use(&self, spell: &Spell<'a>) -> SpellDamage<'a> {
        let is_ability = spell.family.is_none();
        let on_attack = matches!(spell.times, Times::Attacks(_));
        let part = |damage_type, dealer| {
            let amounts = spell
                .damage
                .iter()
                .filter(|part| (part.damage_type, part.dealer) == (damage_type, dealer));
            let mut amount =
                amounts.map(|part| self.sheet.amount(&part.amount)).sum::<Term>().at_least(0.0);
            if is_ability && dealer == Dealer::Spell && !on_attack {
                amount = amount * self.ability_factor;
            }
            if is_ability && spell.with_cast {
                let extra = self.sheet.total(Key::Damage(Trigger::Spell, damage_type, dealer));
                amount = amount + extra.at_least(0.0);
            }
            let amount = amount * self.unsilenced(spell);
            amount * self.dealing(damage_type, dealer, on_attack || dealer == Dealer::Attack)
        };
        let unspelled =
            |damage_type| part(damage_type, Dealer::Attack) + part(damage_type, Dealer::Summon);
        let spelled = |damage_type| part(damage_type, Dealer::Spell);
        let resistance = self.sheet.get(Figure::EnemyMagicTaken);
        let physical_spell = spelled(DamageType::Physical);
        SpellDamage {
            physical: physical_spell + unspelled(DamageType::Physical),
            physical_spell,
            magic: resistance * spelled(DamageType::Magical) + spelled(DamageType::Pure),
            plain_magic: resistance * unspelled(DamageType::Magical) + unspelled(DamageType::Pure),
        }
    }

    /// The share of a spell that the hero's own silence leaves. It stops the abilities that cost
    /// mana, but a player makes the opening cast first.
    fn unsilenced(&self, spell: &Spell<'a>) -> Term<'a> {
        let exposed = match spell.times {
            _ if spell.family.is_some() || spell.mana <= 0.0 => 0.0,
            Times::Casts(casts) => 1.0 - 1.0 / casts,
            Times::Seconds | Times::Attacks(_) => 1.0,
        };
        1.0 - exposed * self.silenced
    }

    /// One `part` of the damage of all spells. The mana goes to the best damage per mana first.
    fn cast(
        &self,
        spells: &[(Use<Term<'a>>, SpellDamage<'a>)],
        part: impl Fn(&SpellDamage<'a>) -> Term<'a>,
    ) -> Term<'a> {
        if spells.iter().all(|(_, each)| part(each).value() == Some(0.0)) {
            return 0.0.into();
        }
        let uses = spells.iter().map(|(used, each)| Use { gives: part(each), ..*used });
        let (paid, free): (Vec<_>, Vec<_>) = uses.partition(|used| used.cost > 0.0);
        let free: Term = free.iter().map(|used| used.count * used.gives).sum();
        free + self.sheet.get(Figure::ManaAtHand).allocated(&paid)
    }
}
