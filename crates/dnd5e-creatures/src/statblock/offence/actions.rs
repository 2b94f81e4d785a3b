//! The entries that force a saving throw, or that an event sets off.

use serde_json::{Value, json};

use super::Offence;
use crate::{
    creature::MAX_ACTIONS,
    fighter::{Action, Fighter, OnSave, Takes},
    statblock::{
        Line,
        block::{Entry, Section},
        effects,
        line::took_action,
        outcome::Outcome,
        pattern::{prose, whole},
        phrasebook::{AIMS, canonical},
        records, save, took,
    },
};

impl Offence<'_> {
    pub(super) fn actions(&self, fighter: &mut Fighter, lines: &mut [Line]) {
        // "The dragon uses one of the following breath weapons", and its first option.
        let mut menu: Option<(usize, usize)> = None;
        for (at, entry) in self.block.entries.iter().enumerate() {
            menu = menu.filter(|&(parent, _)| is_option_of(entry, &self.block.entries[parent]));
            if is_menu(entry) {
                menu = Some((at, at + 1));
            } else if self.rolls[at].is_none()
                && lines[at].is_unread()
                && entry.section != Section::Other
                && !entry.has_no_bearing()
                && self.action(at, menu, fighter, &mut lines[at]).is_some()
                && let Some((parent, _)) = menu
            {
                lines[parent].take(took("option").with("name", entry.name.as_str()));
            }
        }
    }

    fn action(
        &self,
        at: usize,
        menu: Option<(usize, usize)>,
        fighter: &mut Fighter,
        line: &mut Line,
    ) -> Option<()> {
        let (block, entry) = (self.block, &self.block.entries[at]);
        let (text, follow_up) = split_follow_up(&entry.text);
        let save = save::read(text).or_else(|| save::unerring(text));
        let (targeting, rest) = match &save {
            Some(save) => (save.targeting, save.outcome),
            None => text.split_at(text.find(", the target takes an extra")?),
        };
        // A charge's extra damage stands before its saving throw.
        let (targeting, extra) = targeting
            .split_at(targeting.find(", the target takes an extra").unwrap_or(targeting.len()));
        let mut aim = AIMS.read(&canonical(block, targeting));
        let limit = aim.value("limit").and_then(|limit| whole(limit.as_str()?));
        let (rest, can_avert) = without_averting(rest);
        let deals_damage = save.as_ref().is_some_and(|save| save.damage.is_some());
        let outcome = Outcome::read(block, rest, deals_damage, limit);
        let either_way = rest.split_once("failure or success:").map(|(_, text)| text);
        let saved = Outcome::read(block, either_way.unwrap_or_default(), false, None).gated();
        let event = aim.value("trigger");
        let is_indirect = pattern!(
            r"at random|ends its turn|enters the|underwater|summon|случайн|начина\S* (свой )?ход"
        );
        let is_its_end = pattern!("then dies|destroy(s|ing) itself").is_match(rest);
        let trigger = event.clone().or_else(|| self.trigger(entry).map(Value::from))?;
        if is_its_end
            || is_indirect.is_match(&aim.rest)
            || effects::needs_helpless_target(&aim.rest)
        {
            return None;
        }
        if !deals_damage && outcome.effects.is_empty() {
            outcome.left_out.is_empty().then(|| line.has_no_bearing = true);
            return None;
        }
        let limited = menu.map_or(entry, |(parent, _)| &block.entries[parent]);
        let area = format!(
            "{} {}",
            pattern!(r"\([^)]*\)").replace_all(targeting, ""),
            menu.map_or("", |_| &limited.text)
        );
        let mut action = Action {
            name: Some(line.name.clone()),
            id: Some(records::id(entry)),
            recharge: limited.note.recharge,
            uses: records::uses(block, limited),
            short_rest: limited.note.returns_after_short_rest,
            cost: entry.note.cost.unwrap_or(1).max(1),
            targets: save::targets(&area),
            range: save::range(&area).filter(|_| trigger != "hit"),
            requires: [aim.list("if"), records::requirements(entry)].concat(),
            ..save.as_ref().map_or_else(Action::default, |save| save.action.clone())
        };
        action.magical |= menu.is_some() && limited.text.contains("magical");
        if !outcome.has_damage {
            action.damage = "0".to_owned();
        }
        outcome.fill(&mut action);
        let mut left_out = outcome.left_out.clone();
        if effects::has_proviso(&aim.rest) && left_out.is_empty() {
            left_out.push(block.say("when it can be used", "условие применения"));
        }
        if limited.note.spell_level.is_some() && limited.note.uses.is_none() {
            left_out.push(block.say("shared slots", "общие ячейки"));
        }
        line.taken.extend(if save.is_some() { took_action(&action) } else { vec![took("rule")] });
        line.leave_out_parts(&left_out);

        let takes = [
            ("action", Takes::Action),
            ("bonus_action", Takes::Bonus),
            ("legendary", Takes::Legendary),
        ];
        let takes = takes.into_iter().find(|(name, _)| trigger == *name).map(|(_, takes)| takes);
        let turn = place_in_sequence(entry).filter(|_| menu.is_some());
        let is_first = menu.is_none_or(|(_, first)| first == at) && turn.is_none();
        let has_room = fighter.actions.as_ref().is_none_or(|actions| actions.len() < MAX_ACTIONS);
        let fits_keys = !outcome.per_round && saved.is_empty();
        if let Some(takes) = takes.filter(|_| is_first && has_room && fits_keys) {
            fighter.actions.get_or_insert_default().push(Action { takes, ..action });
            return Some(());
        }

        let mut all =
            Outcome::read(block, extra.split('.').next().unwrap_or_default(), false, None).effects;
        all.extend(if save.is_some() {
            vec![saving_throw(&action, &outcome, &saved)]
        } else {
            outcome.gated()
        });
        let mut record = json!({"trigger": trigger, "if": action.requires, "range": action.range, "magical": action.magical});
        if event.is_none() || trigger == "death" {
            record["targets"] = json!({"who": "area", "count": action.targets});
        }
        // Nobody need look away from what one save ends for good.
        if can_avert && !outcome.once {
            all = vec![averting(all)];
        }
        if outcome.per_round {
            record["cost"] = json!({"uses": 1, "per": "turn"});
        } else if let Some(turn) = turn {
            let after = |turn: usize| format!("{} {turn}", records::id(limited));
            record["cost"] = json!({"uses": 1});
            record["if"] = (turn > 0).then(|| json!([{"self": {"under": after(turn - 1)}}])).into();
            all.push(json!({"self": [{"lasting": {"id": after(turn)}}]}));
        } else if let Some((_, first)) = menu {
            record["cost"] = json!({"pool": records::id(&block.entries[first])});
        }
        record["effects"] = all.into();
        records::add(fighter, block, [entry, limited], record);
        if let Some(attack) = follow_up {
            let requires = json!(["charging", {"has": ["prone"]}]);
            let record = json!({"trigger": "hit", "if": requires, "cost": {"bonus_action": true}, "effects": [{"attack": {"@": attack}}]});
            records::add(fighter, block, [entry; 2], record);
        }
        Some(())
    }

    /// When an entry that no event sets off is used.
    pub(super) fn trigger(&self, entry: &Entry) -> Option<&'static str> {
        if self.is_action(entry) { Some("action") } else { entry.section.trigger() }
    }
}

fn saving_throw(action: &Action, outcome: &Outcome, saved: &[Value]) -> Value {
    if action.automatic {
        return json!({"damage": action.damage});
    }
    let damage = Some(&action.damage).filter(|damage| *damage != "0");
    let on_save = (action.on_save == OnSave::None).then_some(action.on_save);
    json!({"save": {
        "ability": action.save, "dc": action.dc, "damage": damage, "on_save": on_save, "once": action.once,
        "failed": outcome.gated(), "saved": saved,
    }})
}

/// A pounce's text, and the attack that it makes on a foe that it has knocked prone.
fn split_follow_up(text: &str) -> (&str, Option<&str>) {
    let follow_up = pattern!(
        r"if the target is prone, [^.]* can make (?:one|another) (?:([a-z]+) attack|attack with its ([a-z]+))[^.]*\."
    );
    let found = follow_up.find(text).map(|found| &text[..found.start()]);
    (found.unwrap_or(text), crate::statblock::pattern::group(follow_up, text))
}

/// A gaze's text up to where it says that eyes can be averted, and whether it does.
fn without_averting(text: &str) -> (&str, bool) {
    pattern!(r"[^.]*can avert its eyes")
        .find(text)
        .map_or((text, false), |found| (&text[..found.start()], true))
}

/// Nobody knows to look away in the first round. After it everyone does, and fights half blind.
fn averting(gaze: Vec<Value>) -> Value {
    let blind = json!([{"when": {"all": ["source"], "then": [{"disadvantage": "attack"}, {"advantage": "attacked"}]}}]);
    json!({"if": {"all": ["first_round"], "then": gaze, "else": [{"lasting": {"modifiers": blind, "until": ["its_turn_start"]}}]}})
}

/// As 1 of "Second Roar".
fn place_in_sequence(entry: &Entry) -> Option<usize> {
    ["first ", "second ", "third "].iter().position(|word| prose(&entry.name).starts_with(word))
}

/// Whether the entries after this one are its options.
fn is_menu(entry: &Entry) -> bool {
    pattern!(r"(following|below|следующ|ниже)").is_match(&entry.text)
        && !pattern!(r"dc \d|сл \d|spell|заклинан|legendary|lair").is_match(&entry.text)
}

/// As Fire Breath of Breath Weapons, or First Roar of Roar.
pub(super) fn is_option_of(entry: &Entry, menu: &Entry) -> bool {
    let stem = |word: &str| word.trim_end_matches('s').chars().take(5).collect::<String>();
    let (own, parent) = (prose(&entry.name), prose(&menu.name));
    let shares_word =
        own.split(' ').any(|word| parent.split(' ').any(|other| stem(word) == stem(other)));
    is_menu(menu) && shares_word && entry.section == menu.section && entry.note.recharge.is_none()
}
