//! The damage that the hero deals in the fight.

use super::{
    bonuses::{Key, Spell, Times, Trigger},
    sheet::{DamageTotals, Sheet, number, remember},
};
use crate::{
    Figure,
    data::{DamageType, Dealer, Stat},
    expression::{Entry, Term, Use, allocate},
    formula::Basis,
};

/// One use of a spell. Physical damage is before armour, and magic before amplification, since
/// those factors are shared with all other damage of the kind.
#[derive(Clone, Copy)]
pub(super) struct SpellDamage<'a> {
    pub physical: Term<'a>,
    pub magic: Term<'a>,
    /// Magical and pure damage of attacks and summons, which is not in `magic` and not amplified.
    pub plain_magic: Term<'a>,
}

const DEALERS: [Dealer; 4] = [Dealer::Spell, Dealer::Reflection, Dealer::Attack, Dealer::Summon];

/// The share of each kind of damage that a total counts.
type Shares<'s> = &'s dyn Fn(DamageType, Dealer) -> f64;

pub(super) const IN_FULL: Shares = &|_, _| 1.0;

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

    /// The share of a kind of damage that spell lifesteal heals for.
    pub fn spell_lifesteal_on(&self, damage_type: DamageType, dealer: Dealer) -> f64 {
        match (damage_type, dealer) {
            (DamageType::Pure, Dealer::Spell) => number(self.share(Stat::PureLifesteal)),
            (_, Dealer::Spell) | (DamageType::Magical, Dealer::Attack) => 1.0,
            _ => 0.0,
        }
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
        let [physical, direct] = self.totals(self.landed_attack(), IN_FULL);
        let magic = direct + self.echo() * (physical + direct);
        let stolen = |damage_type, dealer| self.sheet.spell_lifesteal_on(damage_type, dealer);
        let has_spell_lifesteal = self.sheet.stat(Stat::SpellLifesteal).value() != Some(0.0);
        let by_spells = has_spell_lifesteal.then(|| self.totals(0.0.into(), &stolen));
        let taken = get(Figure::HitChance) * get(Figure::EnemyPhysicalTaken) * self.outgoing;
        DamageTotals {
            physical: self.outgoing * physical,
            magic: self.outgoing * magic,
            all: self.outgoing * (physical + magic),
            by_attacks: get(Figure::Attacks) * self.sheet.basis(Basis::AttackWithCrits) * taken,
            by_spells: self.outgoing * by_spells.into_iter().flatten().sum::<Term>(),
        }
    }

    /// The physical damage and the magic damage of the fight, where each attack lands `attack`.
    fn totals(&self, attack: Term<'a>, shares: Shares) -> [Term<'a>; 2] {
        let get = |figure| self.sheet.get(figure);
        let spells = self.spells(shares);
        let physical = self.uncast(DamageType::Physical, attack, shares)
            + self.cast(&spells, |each| each.physical);
        let uncast_magic = |is_amplified| {
            let shares = |damage_type, dealer: Dealer| {
                shares(damage_type, dealer) * f64::from(dealer.is_amplified() == is_amplified)
            };
            let uncast = |damage_type| self.uncast(damage_type, 0.0.into(), &shares);
            get(Figure::EnemyMagicTaken) * uncast(DamageType::Magical) + uncast(DamageType::Pure)
        };
        let amplified = self.amp * (uncast_magic(true) + self.cast(&spells, |each| each.magic));
        let plain = uncast_magic(false) + self.cast(&spells, |each| each.plain_magic);
        [get(Figure::EnemyPhysicalTaken) * physical, amplified + plain]
    }

    /// The share of all damage that is dealt again as magical.
    pub(super) fn echo(&self) -> Term<'a> {
        self.sheet.share(Stat::DamageEcho).at_least(0.0) * self.sheet.get(Figure::EnemyMagicTaken)
    }

    /// The mean damage that lands of one attack by the hero and by each illusion.
    fn landed_attack(&self) -> Term<'a> {
        let sheet = self.sheet;
        let share = |stat| sheet.share(stat).at_least(0.0);
        let illusions = self.landed(share(Stat::IllusionDamage), share(Stat::IllusionPotentDamage));
        let own = sheet.get(Figure::HitChance) * sheet.get(Figure::AttackDamage);
        (own + illusions) * sheet.get(Figure::CritFactor)
    }

    /// What illusions land that deal a `share` of base damage. Accuracy helps the `potent` part.
    pub(super) fn landed(&self, share: Term<'a>, potent: Term<'a>) -> Term<'a> {
        let unevaded = 1.0 - self.sheet.situation.enemy.evasion;
        let pierced = (self.sheet.get(Figure::HitChance) - unevaded).at_least(0.0);
        (unevaded * share + pierced * potent) * self.sheet.basis(Basis::BaseAttackDamage)
    }

    /// The damage of one type from attacks that each land `attack`, from procs and from burns.
    fn uncast(&self, damage_type: DamageType, attack: Term<'a>, shares: Shares) -> Term<'a> {
        let on = |trigger| self.triggered(trigger, damage_type, shares);
        let each_swing =
            attack + self.sheet.get(Figure::HitChance) * on(Trigger::Hit) + on(Trigger::Swing);
        let ruled = self.sheet.ruled_procs(|rule| on(Trigger::Rule(rule)));
        self.sheet.get(Figure::Attacks) * each_swing + on(Trigger::Fight) + ruled
    }

    fn triggered(&self, trigger: Trigger, damage_type: DamageType, shares: Shares) -> Term<'a> {
        let by = |dealer| {
            let amount = self.sheet.total(Key::Damage(trigger, damage_type, dealer)).at_least(0.0);
            let can_miss = trigger == Trigger::Fight && dealer == Dealer::Attack;
            shares(damage_type, dealer) * amount * self.dealing(damage_type, dealer, can_miss)
        };
        let counts = |&dealer: &Dealer| {
            self.has(trigger, damage_type, dealer) && shares(damage_type, dealer) != 0.0
        };
        DEALERS.into_iter().filter(counts).map(by).sum()
    }

    fn has(&self, trigger: Trigger, damage_type: DamageType, dealer: Dealer) -> bool {
        !self.sheet.bonuses.of(Key::Damage(trigger, damage_type, dealer)).is_empty()
    }

    /// By rule, the share of its procs that the enemy's mana allows. For one inventory only.
    pub(super) fn burnt_shares(&self) -> Vec<f64> {
        let per_attack = |rule| self.triggered(Trigger::Rule(rule), DamageType::Physical, IN_FULL);
        let wanted: Vec<_> =
            self.sheet.proc_uses(per_attack).iter().map(|used| used.map(number)).collect();
        let mut burns: Vec<_> = wanted.iter().copied().filter(|used| used.cost > 0.0).collect();
        allocate(self.sheet.situation.enemy.mana, &mut burns);
        let mut burns = burns.into_iter();
        let share = |wanted: &Use<f64>| {
            let burnt = if wanted.cost > 0.0 { burns.next() } else { None };
            burnt.filter(|_| wanted.count > 0.0).map_or(1.0, |burnt| burnt.count / wanted.count)
        };
        wanted.iter().map(share).collect()
    }

    /// What damage is multiplied by for the way it is dealt. Magic is amplified later.
    pub(super) fn dealing(
        &self,
        damage_type: DamageType,
        dealer: Dealer,
        can_miss: bool,
    ) -> Term<'a> {
        let is_amplified = damage_type == DamageType::Physical && dealer.is_amplified();
        let amp = if is_amplified { self.amp } else { 1.0.into() };
        if can_miss { amp * self.sheet.get(Figure::HitChance) } else { amp }
    }

    /// Each spell's count and cost, with the `shares` of what one use of it does.
    pub(super) fn spells(&self, shares: Shares) -> Vec<(Use<Term<'a>>, SpellDamage<'a>)> {
        let spells = &self.sheet.bonuses.spells;
        let name = |spell: &Spell<'a>| spell.family.map(|family| family.0);
        let armor = self.sheet.get(Figure::EnemyPhysicalTaken);
        let read = |spell: &Spell<'a>| {
            let each = self.one_use(spell, IN_FULL);
            let family =
                name(spell).and(spells.iter().position(|other| name(other) == name(spell)));
            let worth = armor * each.physical + self.amp * each.magic + each.plain_magic;
            let used =
                Use { count: self.count(spell), worth, gives: worth, cost: spell.mana, family };
            (used, self.one_use(spell, shares))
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

    fn one_use(&self, spell: &Spell<'a>, shares: Shares) -> SpellDamage<'a> {
        let is_ability = spell.family.is_none();
        let on_attack = matches!(spell.times, Times::Attacks(_));
        let part = |damage_type, dealer| {
            let amounts = spell
                .damage
                .iter()
                .filter(|part| (part.damage_type, part.dealer) == (damage_type, dealer));
            let mut amount =
                amounts.map(|part| self.sheet.amount(&part.amount)).sum::<Term>().at_least(0.0);
            if is_ability && dealer.is_amplified() && !on_attack {
                amount = amount * self.ability_factor;
            }
            if is_ability && spell.with_cast {
                let extra = self.sheet.total(Key::Damage(Trigger::Spell, damage_type, dealer));
                amount = amount + extra.at_least(0.0);
            }
            if amount.value() == Some(0.0) {
                return amount;
            }
            let amount = shares(damage_type, dealer) * amount * self.unsilenced(spell);
            amount * self.dealing(damage_type, dealer, on_attack || dealer == Dealer::Attack)
        };
        let deals = |damage_type, dealer| {
            spell.damage.iter().any(|part| (part.damage_type, part.dealer) == (damage_type, dealer))
                || is_ability && spell.with_cast && self.has(Trigger::Spell, damage_type, dealer)
        };
        let by = |damage_type, is_amplified| -> Term {
            let dealers = DEALERS.into_iter().filter(|&dealer| {
                dealer.is_amplified() == is_amplified && deals(damage_type, dealer)
            });
            dealers.map(|dealer| part(damage_type, dealer)).sum()
        };
        let magic = |is_amplified| {
            self.sheet.get(Figure::EnemyMagicTaken) * by(DamageType::Magical, is_amplified)
                + by(DamageType::Pure, is_amplified)
        };
        SpellDamage {
            physical: by(DamageType::Physical, true) + by(DamageType::Physical, false),
            magic: magic(true),
            plain_magic: magic(false),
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
