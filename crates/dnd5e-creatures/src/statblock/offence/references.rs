//! Entries that use other entries: a Multiattack's actions, legendary actions and reactions.

use serde_json::{Value, json};

use super::{Offence, actions::is_option_of, counted};
use crate::{
    fighter::Fighter,
    statblock::{
        Line,
        block::Section,
        multiattack::{Options, Swap, Turn},
        pattern::{group, number},
        phrasebook::{AIMS, canonical},
        records, save, spells, took,
    },
};

impl Offence<'_> {
    /// What the Multiattack at `at` has besides the attacks of its `turn`.
    pub(super) fn with_attacks(
        &self,
        at: usize,
        options: &Options,
        turn: &[usize],
        fighter: &mut Fighter,
        lines: &mut [Line],
    ) {
        let mut is_whole = true;
        for (nth, (choices, times)) in options.with_actions.iter().enumerate() {
            let entries = &self.block.entries;
            let is_menu = |&used: &usize| {
                entries.get(used + 1).is_some_and(|next| is_option_of(next, &entries[used]))
            };
            let cost = (choices.len() > 1 || choices.iter().any(is_menu))
                .then(|| json!({"uses": 1, "per": "turn", "pool": format!("with_attacks_{nth}")}));
            let keys = json!({"trigger": "with_attacks", "cost": cost, "times": (*times > 1).then_some(times)});
            let first = fighter.abilities.as_ref().map_or(0, Vec::len);
            choices
                .iter()
                .for_each(|&used| is_whole &= self.refer(at, used, &keys, fighter, lines));
            if let Some(records) = &mut fighter.abilities {
                allow_one(&mut records[first..]);
            }
        }
        for &(used, times) in &options.repeated {
            is_whole &=
                self.refer(at, used, &json!({"trigger": "action", "times": times}), fighter, lines);
        }
        // Only an attack that has a record of its own is ever better than the usual one.
        let is_made = |mix: &&Swap| mix.old.iter().any(|attack| turn.contains(attack));
        let swaps = options.swaps.iter().map(|swap| (swap, true));
        for (swap, is_told) in
            swaps.chain(options.mixes.iter().filter(is_made).map(|mix| (mix, false)))
        {
            let replaces = counted(turn).iter().position(|(attack, _)| swap.old.contains(attack));
            let once =
                (!swap.is_any).then(|| json!({"uses": 1, "per": "turn", "pool": "replacement"}));
            let mut keys = json!({"trigger": "replace_attack", "replaces": replaces, "cost": once});
            keys["cost"]["attacks"] = (swap.count > 1).then_some(swap.count).into();
            for &used in swap.new.iter().filter(|used| !turn.contains(used)) {
                is_whole &= self.refer(at, used, &keys, fighter, lines);
                if is_told {
                    lines[at].take(took("instead").with("name", lines[used].name.clone()));
                }
            }
        }
        if let Some(attack) = options.after_hit.as_deref() {
            let record = json!({"trigger": "hit", "if": ["action"], "cost": {"uses": 1, "per": "turn"}, "effects": [{"attack": {"@": attack}}]});
            records::add(fighter, self.block, [&self.block.entries[at]; 2], record);
        }
        if !is_whole {
            lines[at].leave_out_parts(&[self.block.say("other actions", "другие действия")]);
        }
    }

    /// Lets the entry at `at` use the one at `used`, with these `keys`. It says whether that is counted.
    fn refer(
        &self,
        at: usize,
        used: usize,
        keys: &Value,
        fighter: &mut Fighter,
        lines: &[Line],
    ) -> bool {
        let (entries, entry) = (&self.block.entries, &self.block.entries[at]);
        let options = entries[used + 1..].iter().take_while(|it| is_option_of(it, &entries[used]));
        let ids = [&entries[used]].into_iter().chain(options).map(records::id);
        let mut all: Vec<Value> =
            ids.filter(|id| records::has(fighter, id)).map(|id| json!({"like": id})).collect();
        if all.is_empty() {
            all = spells::cast_by(&entries[used], &entry.text, fighter);
        }
        let is_counted = !all.is_empty()
            || self.rolls[used].is_some()
            || !lines[used].is_unread()
            || entries[used].has_no_bearing();
        for mut record in all {
            // A spell that runs out keeps its own pool.
            let own = record["cost"].take();
            oddsmith_core::path::merge(&mut record, keys);
            if own.is_object() {
                record["cost"] = own;
            }
            records::add(fighter, self.block, [entry; 2], record);
        }
        is_counted
    }

    /// The legendary actions and the reactions that make attacks, or use actions. The legendary attack
    /// that does most is the fighter's own key, which the plain rules keep.
    pub(super) fn references(&self, fighter: &mut Fighter, lines: &mut [Line]) {
        let mut turns: Vec<(usize, Turn)> = Vec::new();
        for (at, entry) in
            self.block.entries.iter().enumerate().filter(|(_, it)| it.section != Section::Other)
        {
            let is_legendary = entry.section == Section::Legendary;
            if !entry.is_named && (is_legendary || entry.section == Section::Lair) {
                let uses = pattern!(
                    r"uses: (\d+)|take (\S+) legendary|(\S+) легендарн\S* действи|действий: (\d+)"
                );
                fighter.legendary_actions = fighter.legendary_actions.or(number(uses, &entry.text));
                lines[at].take(took("rule"));
            } else if let Some(roll) = self.rolls[at].as_ref().filter(|_| is_legendary) {
                turns.extend(roll.is_free().then(|| (at, vec![at])));
            } else if lines[at].is_unread()
                && self.rolls[at].is_none()
                && save::read(&entry.text).is_none()
            {
                turns.extend(self.reference(at, fighter, lines).map(|turn| (at, turn)));
            }
        }
        let mean = |turn: &[usize]| {
            turn.iter()
                .filter_map(|&at| self.rolls[at].as_ref())
                .map(|roll| roll.mean())
                .sum::<f64>()
        };
        let is_always_there =
            |(at, _): &&(usize, Turn)| records::requirements(&self.block.entries[*at]).is_empty();
        let best = turns
            .iter()
            .filter(is_always_there)
            .reduce(|best, it| if mean(&it.1) > mean(&best.1) + 1e-9 { it } else { best });
        for this @ (at, turn) in &turns {
            let (entry, attacks) = (&self.block.entries[*at], self.attacks(turn, false, lines));
            if best == Some(this) {
                fighter.legendary_attacks = Some(attacks);
                fighter.legendary_cost = entry.note.cost.filter(|&cost| cost > 1);
            } else {
                let effects: Vec<_> =
                    attacks.iter().map(|attack| json!({"attack": attack.keys()})).collect();
                records::add(fighter, self.block, [entry; 2], json!({"effects": effects}));
            }
        }
    }

    /// Counts what the entry at `at` uses. It gives the attacks of a legendary one.
    fn reference(&self, at: usize, fighter: &mut Fighter, lines: &mut [Line]) -> Option<Turn> {
        let (block, entry) = (self.block, &self.block.entries[at]);
        let mut aim = AIMS.read(&canonical(block, &entry.text));
        let mut keys = match entry.section {
            Section::Legendary | Section::Lair => json!({}),
            Section::Reactions => {
                json!({"trigger": aim.value("trigger")?, "if": aim.list("if"), "targets": {"who": "other"}})
            }
            _ => return None,
        };
        if entry.is_once_a_round() {
            keys["cost"] = json!({"uses": 1, "per": "turn"});
        }
        let deed =
            group(pattern!(r"(?:^| )((?:makes?|uses?|совершает|использует) [^.]*)"), &entry.text)?;
        let deed = pattern!(" and regains.*| against .*")
            .replace(deed, "")
            .replace("strike attack", "strike")
            .replace("strike", "strike attack");
        let options = self.arsenal.options(block, &format!("it {deed}"));
        let used = options
            .with_actions
            .iter()
            .flat_map(|(choices, _)| choices)
            .chain(options.repeated.iter().map(|(used, _)| used));
        let used: Vec<_> = used.map(|&used| self.refer(at, used, &keys, fighter, lines)).collect();
        if !options.left_out.is_empty() || used.contains(&false) {
            return None;
        }
        lines[at].taken.extend((!used.is_empty()).then(|| took("rule")));
        let turn = self.arsenal.best(options.turns)?;
        lines[at].take(self.took_turn("legendary", &turn));
        if entry.section == Section::Legendary {
            return Some(turn);
        }
        keys["effects"] = self
            .attacks(&turn, false, lines)
            .iter()
            .map(|attack| json!({"attack": attack.keys()}))
            .collect();
        records::add(fighter, block, [entry; 2], keys);
        None
    }

    /// Puts the attack that it names in the place of each `{"@": name}`.
    pub(super) fn name_attacks(&self, value: &mut Value, lines: &mut [Line]) {
        match value {
            Value::Array(list) => list.iter_mut().for_each(|entry| self.name_attacks(entry, lines)),
            Value::Object(keys) => match keys.remove("@") {
                None => keys.values_mut().for_each(|entry| self.name_attacks(entry, lines)),
                Some(name) => {
                    let named = self.arsenal.named(name.as_str().unwrap_or_default());
                    let at = named.into_iter().find(|&at| self.rolls[at].is_some());
                    let mut attack =
                        self.attacks(at.as_slice(), false, lines).pop().unwrap_or_default();
                    // An attack that follows up on itself would never end.
                    attack.effects.retain(|effect| !effect.to_string().contains("\"@\""));
                    let own = std::mem::replace(value, attack.keys());
                    oddsmith_core::path::merge(value, &own);
                }
            },
            _ => {}
        }
    }
}

/// Lets a turn have only one of these records, though they are paid from several pools.
fn allow_one(records: &mut [Value]) {
    let mut pools: Vec<_> = records.iter().map(|it| it["cost"]["pool"].clone()).collect();
    pools.retain(Value::is_string);
    pools.dedup();
    if pools.len() > 1 {
        let spent: Vec<_> = pools.iter().map(|pool| json!({"has_spent": pool})).collect();
        for record in records {
            oddsmith_core::path::list(&mut record["if"]).push(json!({"not": {"any": spent}}));
        }
    }
}
