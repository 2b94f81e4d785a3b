//! The actions that force a saving throw, as a breath weapon.

use super::Offence;
use crate::{
    creature::MAX_ACTIONS,
    fighter::{Action, Condition, Takes},
    statblock::{
        Fight, Line,
        block::{Entry, Section},
        effects,
        line::took_action,
        pattern::prose,
        save, took,
    },
};

impl Offence<'_> {
    /// A Multiattack has those at `with_attacks` in its turn.
    pub(super) fn actions(&self, with_attacks: &[usize], lines: &mut [Line]) -> Vec<Action> {
        let mut actions = Vec::new();
        // "The dragon uses one of the following breath weapons", and whether one is still to pick.
        let mut menu: Option<(usize, bool)> = None;
        for (at, entry) in self.block.entries.iter().enumerate() {
            menu = menu.filter(|&(parent, _)| is_option_of(entry, &self.block.entries[parent]));
            if is_menu(entry) {
                menu =
                    Some((at, pattern!("one of the following|одн\\S* из").is_match(&entry.text)));
                continue;
            }
            let takes = match entry.section {
                _ if self.rolls[at].is_some() || !lines[at].taken.is_empty() => continue,
                _ if self.fight == Fight::Encounter && with_attacks.contains(&at) => Takes::Bonus,
                _ if self.is_action(entry) => Takes::Action,
                Section::BonusActions if self.fight == Fight::Encounter => Takes::Bonus,
                Section::Legendary if self.fight == Fight::Encounter => Takes::Legendary,
                _ => continue,
            };
            let limited = match menu {
                Some((parent, true)) => &self.block.entries[parent],
                Some((_, false)) => continue,
                None => entry,
            };
            if actions.len() < MAX_ACTIONS
                && let Some(action) = self.action(entry, limited, takes, &mut lines[at])
            {
                if takes == Takes::Action && with_attacks.contains(&at) {
                    lines[at].leave_out_parts(&[self
                        .block
                        .say("in one turn with attacks", "в один ход с атаками")]);
                }
                if let Some((parent, is_open)) = &mut menu {
                    lines[*parent].take(took("option").with("name", entry.name.as_str()));
                    *is_open = false;
                }
                actions.push(action);
            }
        }
        actions
    }

    /// A spell has the slots of its level. What is limited in a way that is not understood comes once.
    fn uses(&self, Entry { note, .. }: &Entry) -> Option<i64> {
        const MOST_SLOTS: i64 = 9;
        let slots =
            note.spell_level.map(|level| self.block.slots(level).unwrap_or(1).min(MOST_SLOTS));
        // What it requires, such as a rope, it is taken to have.
        let is_equipment = |clause: &String| pattern!("^requires [a-z ]+$").is_match(clause);
        let is_unclear = note.recharge.is_none() && !note.unknown.iter().all(is_equipment);
        note.uses.or(slots).or(is_unclear.then_some(1))
    }

    /// `limited` is the entry whose name gives the recharge or the uses.
    fn action(
        &self,
        entry: &Entry,
        limited: &Entry,
        takes: Takes,
        line: &mut Line,
    ) -> Option<Action> {
        let save = save::read(&entry.text, self.fight).or_else(|| save::unerring(&entry.text));
        let save = save.filter(save::Save::does_something)?;
        let is_indirect = pattern!(
            r"at random|whenever the whirlwind|(starts|ends) its turn|enters (the whirlwind|a creature's space)|whose space|underwater|thrown|summon"
            r"|случайн|начина\S* (свой )?ход"
        );
        let is_its_end = pattern!("then dies|destroy(s|ing) itself").is_match(save.outcome);
        if effects::needs_helpless_target(save.targeting)
            || is_indirect.is_match(save.targeting)
            || is_its_end
            || entry.note.is_conditional
        {
            return None;
        }
        let mut action = Action {
            name: Some(line.name.clone()),
            recharge: limited.note.recharge,
            uses: self.uses(limited),
            ..save.action
        };
        let mut left_out =
            effects::left_out(self.block, save.outcome, action.condition, self.fight);
        if left_out.is_empty() && save.has_more_damage {
            left_out.push(self.block.say("further damage", "дополнительный урон"));
        }
        if effects::has_proviso(save.targeting) && left_out.is_empty() {
            left_out.push(self.block.say("when it can be used", "условие применения"));
        }
        if limited.note.spell_level.is_some() && limited.note.uses.is_none() {
            left_out.push(self.block.say("shared slots", "общие ячейки"));
        }
        let targets = save::targets(save.targeting);
        if self.fight == Fight::Encounter {
            (action.takes, action.targets) = (takes, targets);
            action.short_rest = limited.note.returns_after_short_rest;
            action.cost = entry.note.cost.unwrap_or(1).max(1);
            // Whoever has faced a Frightful Presence is immune to it afterwards.
            if action.condition == Some(Condition::Frightened)
                && save.damage.is_none()
                && pattern!("immune|иммунитет").is_match(save.outcome)
            {
                action.uses = Some(1);
            }
            // The nearest rule to "once a round".
            if save.outcome.contains("can't take this action again") {
                action.recharge = Some(2);
            }
        } else if targets > 1 && save.targeting.contains("bolts") {
            left_out.push("all bolts but one");
        }
        line.taken.extend(took_action(&action));
        line.leave_out_parts(&left_out);
        Some(action)
    }
}

/// Whether the entries after this one are its options.
fn is_menu(entry: &Entry) -> bool {
    pattern!(r"(following|below|следующ|ниже)").is_match(&entry.text)
        && !pattern!(r"dc \d|сл \d|spell|заклинан|legendary").is_match(&entry.text)
}

/// As Fire Breath of Breath Weapons, or First Roar of Roar.
fn is_option_of(entry: &Entry, menu: &Entry) -> bool {
    let stem = |word: &str| word.trim_end_matches('s').chars().take(5).collect::<String>();
    let (own, parent) = (prose(&entry.name), prose(&menu.name));
    let shares_word =
        own.split(' ').any(|word| parent.split(' ').any(|other| stem(word) == stem(other)));
    shares_word && entry.section == menu.section && entry.note.recharge.is_none()
}
