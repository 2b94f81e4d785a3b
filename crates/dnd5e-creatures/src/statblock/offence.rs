//! What a creature does on its turn, and at the end of its foes'.

mod actions;
mod references;

use oddsmith_core::Phrase;
use serde_json::{Value, json};

use super::{
    Line,
    attack::{self, AttackRoll},
    block::{Block, Entry, Label, Section},
    line::took_action,
    listed,
    multiattack::{Arsenal, Options, Turn},
    pattern::prose,
    records, took, traits,
    words::Names,
};
use crate::{
    ability::always_holds,
    fighter::{Attack, Fighter, Rank},
};

/// Fills in the attacks and actions, and says whether the block has any that can be read.
pub(super) fn read(block: &Block, fighter: &mut Fighter, lines: &mut [Line]) -> bool {
    let rolls = attack_rolls(block);
    let offence = Offence::new(block, fighter, &rolls);
    let (turn, multiattacks) = offence.turn(lines);
    let bonus = offence.bonus_attack(lines);
    let mut attacks = offence.attacks(&turn, false, lines);
    let bonus_attacks = offence.attacks(&bonus, false, lines).into_iter();
    attacks.extend(bonus_attacks.map(|attack| Attack { bonus_action: true, ..attack }));
    if attacks.iter().any(|attack| !attack.ranged) {
        fighter.other_attacks = listed(offence.attacks(&offence.ranged_turn(), true, lines));
    }
    offence.actions(fighter, lines);
    offence.special_attacks(&turn, fighter, lines);
    for (at, options) in &multiattacks {
        offence.with_attacks(*at, options, &turn, fighter, lines);
    }
    offence.references(fighter, lines);

    let shoots = !attacks.is_empty() && attacks.iter().all(|attack| attack.ranged);
    let is_caster = fighter.spellcasting.as_ref().is_some_and(|casting| casting.slots.is_some());
    if shoots || is_caster && turn.len() <= 1 {
        fighter.rank = Some(Rank::Back);
    }
    fighter.attacks = listed(attacks);
    let lists = [&mut fighter.attacks, &mut fighter.other_attacks, &mut fighter.legendary_attacks];
    let of_attacks = lists.into_iter().flatten().flatten().flat_map(|attack| &mut attack.effects);
    of_attacks
        .chain(fighter.abilities.iter_mut().flatten())
        .for_each(|it| offence.name_attacks(it, lines));
    offence.note_other_attacks(lines);

    // An attack that breaks off before its damage is the end of half a block.
    let is_whole = |(entry, roll): (&Entry, &Option<AttackRoll>)| match roll {
        Some(roll) => roll.does_harm() || !roll.left_out.is_empty() || roll.hinders(),
        None => offence.is_action(entry) && !entry.is_multiattack() && entry.text.ends_with('.'),
    };
    block.entries.iter().zip(&rolls).any(is_whole)
}

/// The attack roll of each entry that has one, in the grip that the creature has hands for.
fn attack_rolls(block: &Block) -> Vec<Option<AttackRoll>> {
    let mut gear =
        [Label::ArmorClass, Label::Gear].into_iter().filter_map(|label| block.value(label));
    let has_shield = gear.any(|value| pattern!("shield|щит").is_match(value));
    let roll = |entry: &Entry| {
        let roll = attack::read(block, &entry.text)?;
        Some(if has_shield { AttackRoll { two_handed: None, ..roll } } else { roll })
    };
    block.entries.iter().map(roll).collect()
}

struct Offence<'a> {
    block: &'a Block,
    rolls: &'a [Option<AttackRoll>],
    arsenal: Arsenal<'a>,
    has_magic_weapons: bool,
}

impl<'a> Offence<'a> {
    fn new(block: &'a Block, fighter: &Fighter, rolls: &'a [Option<AttackRoll>]) -> Self {
        let named = block.entries.iter().enumerate().filter(|(at, entry)| {
            entry.is_named
                && !entry.is_multiattack()
                && (entry.section == Section::Actions || rolls[*at].is_some())
        });
        let names = Names::new(
            fighter.name.as_deref().unwrap_or_default(),
            named.map(|(at, entry)| (at, entry.name.as_str())),
        );
        let has_magic_weapons = block.entries.iter().any(traits::makes_weapons_magical);
        let arsenal = Arsenal { attacks: Vec::new(), names };
        let mut offence = Self { block, rolls, arsenal, has_magic_weapons };
        let own = || offence.usable().filter(|&(at, _)| offence.is_action(&block.entries[at]));
        let free: Vec<_> = own().filter(|(_, roll)| roll.is_free()).collect();
        // A vampire in bat form has nothing but its bite.
        let attacks = if free.is_empty() { own().collect() } else { free };
        offence.arsenal.attacks = attacks;
        offence
    }

    /// Some layouts lose the heading "Actions".
    fn is_action(&self, entry: &Entry) -> bool {
        let has_heading = self.block.entries.iter().any(|entry| entry.section == Section::Actions);
        let is_headless = || {
            !has_heading
                && (entry.is_multiattack()
                    || pattern!("hit:|попадание:|exhales|выдыхает").is_match(&entry.text))
        };
        entry.section == Section::Actions || entry.section == Section::Traits && is_headless()
    }

    /// The attacks that do harm and have no limit on their uses.
    fn usable(&self) -> impl Iterator<Item = (usize, &'a AttackRoll)> + use<'a> {
        let entries = self.block.entries.iter().zip(self.rolls).enumerate();
        entries.filter_map(|(at, (entry, roll))| {
            roll.as_ref()
                .filter(|roll| !entry.note.is_limited() && roll.does_harm())
                .map(|roll| (at, roll))
        })
    }

    /// The best turn, and each Multiattack with its options.
    fn turn(&self, lines: &mut [Line]) -> (Turn, Vec<(usize, Options)>) {
        let (mut turns, mut all) = (Vec::new(), Vec::new());
        for (at, entry) in self.multiattacks() {
            let line = &mut lines[at];
            let options = self.arsenal.multiattack(self.block, &entry.text);
            if let Some(best) = self.arsenal.best(options.turns.clone()) {
                line.take(self.took_turn("multiattack", &best));
                line.leave_out_parts(&options.left_out);
                turns.push(best);
            }
            all.push((at, options));
        }
        turns.extend(self.arsenal.attacks.iter().map(|&(at, _)| self.alone(at)));
        (self.arsenal.best(turns).unwrap_or_default(), all)
    }

    fn multiattacks(&self) -> impl Iterator<Item = (usize, &'a Entry)> + use<'a> {
        self.block
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.is_multiattack() && !entry.note.is_limited())
    }

    /// The best turn that is made from afar.
    fn ranged_turn(&self) -> Turn {
        let thrown =
            self.arsenal.attacks.iter().filter_map(|(at, roll)| Some((*at, roll.thrown()?)));
        let thrown: Vec<_> = thrown.collect();
        let attacks = thrown.iter().map(|(at, roll)| (*at, roll));
        let arsenal = Arsenal { attacks: attacks.collect(), names: self.arsenal.names.clone() };
        let multiattacks = self
            .multiattacks()
            .flat_map(|(_, entry)| arsenal.options(self.block, &entry.text).turns);
        let swapped = self.multiattacks().flat_map(|(_, entry)| {
            let Options { turns, swaps, .. } = self.arsenal.options(self.block, &entry.text);
            let count = turns.iter().map(Vec::len).max().unwrap_or(0);
            let for_all = swaps.into_iter().filter(|swap| swap.is_any && swap.old.is_empty());
            for_all.flat_map(|swap| swap.new).map(move |at| vec![at; count])
        });
        let singles = arsenal.attacks.iter().map(|&(at, _)| self.alone(at));
        let swapped = swapped.filter(|turn| arsenal.mean(turn) > 0.0);
        arsenal.best(multiattacks.chain(swapped).chain(singles)).unwrap_or_default()
    }

    /// The attacks outside the `turn` that have a limit, ask something of their target or hinder it.
    fn special_attacks(&self, turn: &[usize], fighter: &mut Fighter, lines: &mut [Line]) {
        for (at, (entry, roll)) in self.block.entries.iter().zip(self.rolls).enumerate() {
            let Some(roll) = roll.as_ref().filter(|roll| !roll.needs_helpless_target) else {
                continue;
            };
            let mut add = |record: Value| records::add(fighter, self.block, [entry; 2], record);
            if !roll.advantage.is_empty() {
                add(
                    json!({"trigger": "always", "if": roll.advantage, "modifiers": [{"advantage": "attack"}]}),
                );
            }
            let is_special = entry.note.is_limited() || !roll.requires.is_empty() || roll.hinders();
            let trigger = self
                .trigger(entry)
                .filter(|_| entry.section != Section::Legendary || !roll.is_free());
            if let Some(trigger) = trigger
                .filter(|_| is_special && !turn.contains(&at) || entry.section == Section::Lair)
            {
                let attacks = self.attacks(&self.alone(at), false, lines);
                add(json!({"trigger": trigger, "effects": [{"attack": attacks[0].keys()}]}));
            }
            if !roll.grab.is_empty() {
                let is_first =
                    json!(["action", {"not": {"holding": 1}}, {"not": {"immune_to": "grappled"}}]);
                let effects = [vec![json!({"damage_instead": "0"})], roll.grab.clone()].concat();
                add(json!({"trigger": "hit", "if": is_first, "effects": effects}));
            }
        }
    }

    /// The attack as many times as its own name says.
    fn alone(&self, at: usize) -> Turn {
        vec![at; self.block.entries[at].note.times.unwrap_or(1) as usize]
    }

    fn bonus_attack(&self, lines: &mut [Line]) -> Turn {
        let is_bonus = |&(at, roll): &(usize, &AttackRoll)| {
            self.block.entries[at].section == Section::BonusActions && roll.is_free()
        };
        if let Some((at, _)) = self.usable().find(is_bonus) {
            return self.alone(at);
        }
        let refers = pattern!(
            r"^(as a bonus action, )?(the( [a-z'-]+){1,3}|it|he|she) (can )?makes? (one|two|an?) [a-z ]*attacks?( with (its|his|her) [a-z]+)?\.?$"
        );
        let by_reference = |(entry, line): (&Entry, &mut Line)| {
            let is_free = entry.section == Section::BonusActions && !entry.note.is_limited();
            (is_free && refers.is_match(&entry.text)).then_some(())?;
            let text = entry.text.trim_start_matches("as a bonus action, ");
            let options = self.arsenal.options(self.block, text);
            let turn = self.arsenal.best(options.turns).filter(|_| options.left_out.is_empty())?;
            line.take(self.took_turn("multiattack", &turn));
            Some(turn)
        };
        self.block.entries.iter().zip(lines).find_map(by_reference).unwrap_or_default()
    }

    fn took_turn(&self, what: &str, turn: &[usize]) -> Phrase {
        let part =
            |(at, count): (usize, usize)| format!("{count} × {}", self.block.entries[at].name);
        took(what).with("attacks", counted(turn).into_iter().map(part).collect::<Vec<_>>())
    }

    /// With `from_afar`, what can be thrown is.
    fn attacks(&self, turn: &[usize], from_afar: bool, lines: &mut [Line]) -> Vec<Attack> {
        let weapon =
            pattern!("sword|dagger|axe|mace|scimitar|whip|hammer|меч|кинжал|топор|булава|скимитар");
        let is_held = |at: usize| weapon.is_match(&prose(&self.block.entries[at].name));
        let attack = |(at, count): (usize, usize)| {
            let roll = self.rolls[at].as_ref()?;
            let thrown = roll.thrown().filter(|_| from_afar);
            let roll = thrown.as_ref().unwrap_or(roll);
            let ranged = roll.is_ranged();
            let has_free_hand = !turn.iter().any(|&other| other != at && is_held(other));
            let damage =
                roll.two_handed.as_ref().filter(|_| has_free_hand).or(roll.damage.as_ref());
            let is_usable = self.arsenal.attacks.iter().any(|&(usable, _)| usable == at);
            let mut requires = roll.requires.clone();
            requires.retain(|it| !is_usable || always_holds(it));
            requires
                .extend(roll.locks.then(
                    || json!({"any": [{"not": {"holding": 1}}, {"has_mine": ["grappled"]}]}),
                ));
            let name = Some(prose(&self.block.entries[at].name));
            if self.rolls.iter().flatten().any(|other| other.spares == name) {
                requires.push(json!({"not": {"has_mine": ["grappled"]}}));
            }
            let attack = Attack {
                name: Some(lines[at].name.clone()),
                count: count as i64,
                to_hit: Some(roll.to_hit),
                damage: damage.map_or("0".to_owned(), ToString::to_string),
                crit_dice: roll.on_critical.as_ref().map(ToString::to_string),
                on_hit: roll.on_hit.clone(),
                magical: roll.is_spell || self.has_magic_weapons,
                ranged,
                range: if ranged { roll.feet[1] } else { roll.feet[0].filter(|&feet| feet > 5) },
                requires,
                effects: roll.effects.clone(),
                ..Attack::default()
            };
            if lines[at].taken.is_empty() {
                let phrase = took("attack").with("to_hit", format!("{:+}", roll.to_hit));
                lines[at].take(phrase.with("damage", attack.damage.as_str()));
                lines[at].taken.extend(attack.on_hit.iter().flat_map(took_action));
                lines[at].taken.extend((!attack.effects.is_empty()).then(|| took("effects")));
                lines[at].taken.extend(from_afar.then(|| took("other_attack")));
            }
            Some(attack)
        };
        counted(turn).into_iter().filter_map(attack).collect()
    }

    /// An attack that is never made is still accounted for.
    fn note_other_attacks(&self, lines: &mut [Line]) {
        for (at, (roll, line)) in self.rolls.iter().zip(lines).enumerate() {
            let Some(roll) = roll else { continue };
            if line.taken.is_empty() && self.arsenal.attacks.iter().any(|&(usable, _)| usable == at)
            {
                line.take(took("weaker"));
            }
            if !line.taken.is_empty() {
                let helpless = self.block.say("needs a helpless target", "нужна беспомощная цель");
                line.leave_out_parts(
                    &[&roll.left_out[..], &[helpless][..roll.needs_helpless_target.into()]]
                        .concat(),
                );
            }
        }
    }
}

/// Each attack of a turn with its count, in the order of their first use.
fn counted(turn: &[usize]) -> Vec<(usize, usize)> {
    let firsts = turn.iter().enumerate().filter(|&(i, at)| !turn[..i].contains(at));
    firsts.map(|(_, at)| (*at, turn.iter().filter(|other| *other == at).count())).collect()
}
