//! An attack roll in a sentence, and what a hit does.

use serde_json::{Value, json};

use super::{
    block::Block,
    effects,
    outcome::Outcome,
    pattern::{number, whole},
    phrasebook::{AIMS, canonical},
    save,
};
use crate::ability::always_holds;
use crate::{
    dice::{self, DamageType, Dice},
    fighter::{Action, OnSave},
};

/// The foe against which a monster's choices are weighed.
const TYPICAL_AC: i64 = 15;
const TYPICAL_SAVE: i64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Melee,
    Ranged,
    Either,
}

#[derive(Debug, Clone)]
pub(super) struct AttackRoll {
    pub(super) to_hit: i64,
    pub(super) reach: Reach,
    pub(super) is_spell: bool,
    pub(super) needs_helpless_target: bool,
    /// Its reach, and its normal range.
    pub(super) feet: [Option<i64>; 2],
    /// What its target must be.
    pub(super) requires: Vec<Value>,
    /// When it has advantage.
    pub(super) advantage: Vec<Value>,
    pub(super) effects: Vec<Value>,
    /// What a hit may do in place of its damage.
    pub(super) grab: Vec<Value>,
    /// Whether, while it holds one creature, it can be made on no other.
    pub(super) locks: bool,
    /// The name of the attack that cannot be made on one whom it holds.
    pub(super) spares: Option<String>,
    pub(super) damage: Option<Dice>,
    /// A versatile weapon's damage in two hands.
    pub(super) two_handed: Option<Dice>,
    /// Its damage when it is thrown, if that differs.
    pub(super) at_range: Option<Dice>,
    /// Dice that only a critical hit adds.
    pub(super) on_critical: Option<Dice>,
    pub(super) on_hit: Option<Action>,
    pub(super) on_hit_mean: f64,
    pub(super) left_out: Vec<&'static str>,
}

pub(super) fn read(block: &Block, text: &str) -> Option<AttackRoll> {
    let roll = pattern!(
        r"^((?:(?:melee|ranged|or|weapon|spell|magic|magical|attack|roll|бросок|или|в|ближнем|дальнем|бою"
        r"|рукопашн\S*|дальнобойн\S*|дистанционн\S*|атак[аи]|оружием|заклинанием)[ :,./]*)+)([-+] ?\d+)"
        r"|^([^.]*?)([-+] ?\d+) (?:to hit(?:[,.:;]| reach| range)|к попаданию,|на попадание)"
    );
    let roll = roll.captures(text)?;
    let mut groups = roll.iter().skip(1).flatten();
    let (kind, bonus) = (groups.next()?.as_str(), groups.next()?);
    if pattern!("spell save|сл спасброска").is_match(kind) {
        return None;
    }
    let rest = &text[bonus.end()..];
    let (target, hit) =
        match pattern!(r"[.,;)] ?hit\b[:.]?|hit ?:|(попадание|попадании|урон) ?:|попадание\.")
            .find(rest)
        {
            Some(label) => (&rest[..label.start()], &rest[label.end()..]),
            None => rest.split_at(dice::find(rest).map_or(rest.len(), |found| found.before.len())),
        };
    let reach = match (
        pattern!("melee|рукопашн|ближн").is_match(kind),
        pattern!("ranged|дальн|дистанц").is_match(kind),
    ) {
        (true, true) => Reach::Either,
        (false, true) => Reach::Ranged,
        _ => Reach::Melee,
    };
    let mut aim = AIMS.read(&canonical(block, target));
    // Most foes are small enough, so a limit of size holds back only the effects.
    let (sizes, requires) = aim.list("if").into_iter().partition(|it| !it["size_up_to"].is_null());
    let advantage = aim.list("advantage");
    let asked = pattern!(r"\(.*?\)").replace_all(&aim.rest, "");
    let mut attack = AttackRoll {
        to_hit: whole(bonus.as_str())?,
        reach,
        is_spell: pattern!("spell|заклинани").is_match(kind),
        needs_helpless_target: effects::needs_helpless_target(&asked),
        feet: [
            pattern!(r"(?:reach|досягаемость) (\d{1,3})"),
            pattern!(r"(?:range|дистанция) (\d{1,4})"),
        ]
        .map(|it| number(it, target)),
        requires,
        advantage,
        effects: Vec::new(),
        grab: Vec::new(),
        locks: false,
        spares: None,
        damage: None,
        two_handed: None,
        at_range: None,
        on_critical: None,
        on_hit: None,
        on_hit_mean: 0.0,
        left_out: Vec::new(),
    };
    let further = attack.read_damage(hit.trim_start());
    attack.read_on_hit(block, &further, sizes);
    if aim.rest.contains("advantage") {
        attack.left_out.push(block.say("advantage or disadvantage", "преимущество или помеха"));
    }
    if attack.left_out.is_empty()
        && !attack.needs_helpless_target
        && (effects::has_proviso(&asked) || !effects::conditions(&asked).is_empty())
    {
        attack.left_out.push(block.say("when it can be used", "условие применения"));
    }
    Some(attack)
}

impl AttackRoll {
    /// Reads the hit's own damage, and gives the rest of its text.
    fn read_damage(&mut self, hit: &str) -> String {
        let opening =
            pattern!(r"^((the )?(target|creature) takes |цель получает )?(урон\S* (от )?)?$");
        let Some(found) = dice::find(hit).filter(|found| opening.is_match(found.before)) else {
            return hit.to_owned();
        };
        let (mut damage, mut rest) = (found.dice, found.after);
        // Other dice for the first, each with when it applies.
        let mut others = Vec::new();
        let choice_of_types = pattern!(r"^(, [a-z]+)*,? ?(or [a-z]+ )+damage( \([^)]*\))?");
        let choice = pattern!(
            r"^(in melee|в рукопашн\S* \S+|в ближнем бою)?[ ,(-]*(or|или|либо)? ?(урон\S* )?$"
        );
        let addition =
            pattern!(r"^[ ,)-]*(plus|and|плюс|и) (an? )?(extra |additional )?(урон\S* )?$");
        let is_conditional =
            pattern!(r"^,? ?(if|when|while|against|at the|если|когда|против|в начале)");
        let critical = pattern!(
            r"^,? ?(on a (critical hit|critical|crit|natural 20)|при критическом попадании)"
        );
        loop {
            rest = &rest[choice_of_types.find(rest).map_or(0, |found| found.end())..];
            match dice::find(rest) {
                Some(more) if addition.is_match(more.before) && critical.is_match(more.after) => {
                    rest = &more.after[critical.find(more.after).map_or(0, |it| it.end())..];
                    self.on_critical = Some(more.dice);
                }
                Some(more)
                    if addition.is_match(more.before) && !is_conditional.is_match(more.after) =>
                {
                    let grips =
                        [Some(&mut damage), self.two_handed.as_mut(), self.at_range.as_mut()];
                    for dice in grips.into_iter().flatten() {
                        dice.terms.extend(more.dice.terms.clone());
                    }
                    rest = more.after;
                }
                Some(other) if choice.is_match(other.before) => {
                    // The other damage may repeat the first's "plus" before it says when it applies.
                    let repeated =
                        dice::find(other.after).filter(|more| addition.is_match(more.before));
                    let after = repeated
                        .map_or(other.after, |more| more.after)
                        .trim_start_matches([',', ' ']);
                    let end = pattern!(r"[.,)]|plus |плюс | or \d| или | and the").find(after);
                    let when;
                    (when, rest) = after.split_at(end.map_or(after.len(), |end| end.start()));
                    if pattern!("two.hand|both hands|двумя руками|двух рук|обеими").is_match(when)
                    {
                        self.two_handed = Some(other.dice.in_place_of_first(&damage));
                    } else if pattern!("at range|дальнобойн").is_match(when) {
                        self.at_range = Some(other.dice.in_place_of_first(&damage));
                    } else if !pattern!("enlarged|shillelagh|form|увеличен").is_match(when)
                    {
                        others.push((other.dice, when));
                    }
                }
                _ => break,
            }
        }
        let further: String = others
            .iter()
            .map(|(dice, when)| format!("or <{}> {when}. ", dice.in_place_of_first(&damage)))
            .collect();
        self.damage = Some(damage);
        further + rest
    }

    fn read_on_hit(&mut self, block: &Block, text: &str, sizes: Vec<Value>) {
        /// A saving throw later than this is some other event's, as a swallowed creature's.
        const MOST_SENTENCES: usize = 3;
        let is_occasional = pattern!(
            r"moved \d|moves at least|swallowed|whenever|long rest|exhales|(on|scores) a critical"
            r"|(start|end) of each|по прямой|критическ|в начале кажд"
        );
        let is_hits_own = |save: &save::Save| {
            save.targeting.matches('.').count() <= MOST_SENTENCES
                && !is_occasional.is_match(save.targeting)
                && !pattern!("(prone|grappled|restrained) (creature|target)")
                    .is_match(save.targeting)
        };
        let save = save::read(text).filter(is_hits_own);
        // What stands before the clause that asks for the save happens without one.
        let clauses = pattern!(r"(^|\. |, and )(if |the target|it |цель|если )");
        let start = |save: &save::Save| {
            let asks = pattern!(r"subjected to|must|saving throw|dc ?\d|спасброс|испытани")
                .find(save.targeting);
            let before = &save.targeting[..asks.map_or(0, |it| it.start())];
            clauses.find_iter(before).last().map_or(0, |it| it.start())
        };
        let (certain, chanced) = text.split_at(save.as_ref().map_or(text.len(), start));
        let mut certain = Outcome::read(block, certain, false, None);
        certain.requires.extend(sizes);
        self.on_hit_mean = if certain.requires.contains(&json!("charging")) {
            0.0
        } else {
            worth(&certain.effects)
        };
        if let Some(save) = save {
            let mut outcome = Outcome::read(block, chanced, save.damage.is_some(), None);
            let fails = ((save.action.dc - TYPICAL_SAVE - 1) as f64 / 20.0).clamp(0.0, 1.0);
            let saved = if save.action.on_save == OnSave::Half { (1.0 - fails) / 2.0 } else { 0.0 };
            let requires = std::mem::take(&mut outcome.requires);
            if save.damage.is_some() || !outcome.effects.is_empty() {
                self.on_hit_mean += save.damage.map_or(0.0, |dice| dice.mean()) * (fails + saved)
                    + fails * worth(&outcome.effects);
                outcome.fill(self.on_hit.insert(Action { requires, ..save.action }));
            }
            certain.locks |= outcome.locks;
            certain.on_hit.extend(outcome.on_hit);
            certain.left_out.extend(outcome.left_out);
        }
        self.effects = [certain.on_hit.clone(), certain.gated()].concat();
        (self.grab, self.locks, self.left_out) = (certain.grab, certain.locks, certain.left_out);
        self.spares = certain.spares;
        self.left_out.dedup();
    }

    /// Whether it can be made on anyone, and is worth making for its damage.
    pub(super) fn is_free(&self) -> bool {
        // Nobody is grappled until something else has been done.
        self.does_harm() && !self.needs_helpless_target && self.requires.iter().all(always_holds)
    }

    /// Whether a hit does more than damage.
    pub(super) fn hinders(&self) -> bool {
        let is_shaping =
            |effect: &Value| !pattern!("lasting|drain|kill").is_match(&effect.to_string());
        !self.effects.iter().all(is_shaping)
            || self
                .on_hit
                .as_ref()
                .is_some_and(|it| it.condition.is_some() || !it.effects.is_empty())
    }

    /// Whether it can be made at that reach, if one is asked for.
    pub(super) fn has(&self, reach: Option<Reach>) -> bool {
        reach.is_none_or(|reach| [reach, Reach::Either].contains(&self.reach))
    }

    pub(super) fn does_harm(&self) -> bool {
        self.damage.is_some() || self.on_hit.as_ref().is_some_and(|action| action.damage != "0")
    }

    /// The same attack as it is made from afar, if it can be.
    pub(super) fn thrown(&self) -> Option<Self> {
        let damage = self.at_range.as_ref().or(self.damage.as_ref()).cloned();
        self.has(Some(Reach::Ranged)).then(|| Self {
            reach: Reach::Ranged,
            damage,
            two_handed: None,
            ..self.clone()
        })
    }

    /// A weapon that can be thrown is kept in hand. A bolt of magic is not.
    pub(super) fn is_ranged(&self) -> bool {
        use DamageType::{Bludgeoning, Piercing, Slashing};
        let is_weapon = matches!(
            self.damage.as_ref().and_then(Dice::first_kind),
            Some(Bludgeoning | Piercing | Slashing)
        );
        self.reach == Reach::Ranged || self.reach == Reach::Either && !is_weapon
    }

    /// What one such attack does to a typical foe.
    pub(super) fn mean(&self) -> f64 {
        let damage = self.two_handed.as_ref().or(self.damage.as_ref()).map_or(0.0, Dice::mean);
        let hits = ((21 + self.to_hit - TYPICAL_AC) as f64 / 20.0).clamp(0.05, 0.95);
        hits * (damage + self.on_hit_mean)
    }
}

/// Effects in hit points, for choosing between attacks: a lost turn is worth a good hit.
fn worth(effects: &[Value]) -> f64 {
    match json!(effects).to_string() {
        _ if effects.is_empty() => 0.0,
        words
            if pattern!("incapacitated|paralyzed|stunned|unconscious|petrified")
                .is_match(&words) =>
        {
            10.0
        }
        _ => 2.0,
    }
}
