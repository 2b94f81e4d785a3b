//! What is left of a creature for the exact method: attacks, damaging actions and defences.
//!
//! Every struct is taken apart in full, so that a new key must be kept or dropped by name.

use std::mem::take;

use super::{Action, Attack, Creature, Features};
use crate::ability::always_holds;
use crate::fighter::{Mastery, Rank, Takes};

impl Creature {
    /// The creature under the plain rules. Its `not_counted` names the rest.
    pub fn plain(mut self) -> Self {
        for name in self.strip() {
            if !self.not_counted.contains(&name) {
                self.not_counted.push(name);
            }
        }
        let features = &mut self.features;
        (features.death_saves, features.rank, features.fly, features.aura) =
            (false, Rank::Front, 0, 0);
        self
    }

    /// Takes off all that the exact method cannot hold, and gives the names of that.
    pub(super) fn strip(&mut self) -> Vec<String> {
        let Self {
            attacks,
            legendary_attacks,
            actions,
            regenerates_from_zero,
            riders,
            features,
            // Toe to toe, the first attacks always reach.
            other_attacks: _,
            name: _,
            hp: _,
            ac: _,
            initiative: _,
            first_hit: _,
            savage_attacker: _,

            saves: _,
            resistances: _,
            immunities: _,
            vulnerabilities: _,
            nonmagical: _,
            magic_resistance: _,
            legendary_resistance: _,
            regeneration: _,
            regeneration_stopped_by: _,
            not_counted: _,
            notices: _,
        } = self;
        let mut names = Vec::new();
        if features.legendary_cost > features.legendary_actions {
            names.extend(legendary_attacks.drain(..).map(|attack| called(&attack.name, "Attack")));
        }
        attacks.retain_mut(|attack| attack.strip(&mut names));
        legendary_attacks.retain_mut(|attack| attack.strip(&mut names));
        actions.retain_mut(|action| action.strip("Action", &mut names));
        names.extend(
            take(regenerates_from_zero).then(|| "Regeneration (from 0 hit points)".to_owned()),
        );
        if features.smite_on_critical && !take(riders).is_empty() {
            names.push("Smites on critical hits".to_owned());
        }
        features.strip(&mut names);
        names
    }
}

impl Features {
    fn strip(&mut self, names: &mut Vec<String>) {
        let Self {
            traits,
            abilities,
            heals,
            spellcasting,
            temp_hp,
            parry,
            action_surge,
            indomitable,
            rages,
            initiative_advantage,
            // These only matter in a group, or to what is taken off here.
            classes: _,
            // The creature asks after this one.
            smite_on_critical: _,
            level: _,
            cr: _,
            creature_type: _,
            rank: _,
            death_saves: _,
            hit_die: _,
            condition_immunities: _,
            edition: _,
            scores: _,
            size: _,
            speed: _,
            fly: _,
            blindsight: _,
            arrives: _,
            is_ally: _,
            is_objective: _,
            aura: _,
            rage_damage: _,
            ki: _,
            legendary_actions: _,
            legendary_cost: _,
        } = self;
        names.extend(traits.drain(..).map(|id| titled(&id)));
        names.extend(abilities.drain(..).map(|record| {
            let id = ["spell", "trait", "like"].iter().find_map(|&key| record[key].as_str());
            record["name"].as_str().map_or_else(|| titled(id.unwrap_or("ability")), str::to_owned)
        }));
        names.extend(heals.drain(..).map(|heal| called(&heal.name, "Healing")));
        let spells = take(&mut spellcasting.spells).len() + take(&mut spellcasting.innate).len();
        let figures = [
            ("Spellcasting", spells > 0),
            ("Temporary Hit Points", take(temp_hp) > 0),
            ("Parry", take(parry) > 0),
            ("Action Surge", take(action_surge) > 0),
            ("Indomitable", take(indomitable) > 0),
            ("Rage", take(rages) > 0),
            ("Advantage on Initiative", take(initiative_advantage)),
        ];
        names.extend(figures.iter().filter(|(_, has)| *has).map(|(name, _)| (*name).to_owned()));
    }
}

impl Attack {
    /// It says whether anything is left.
    fn strip(&mut self, names: &mut Vec<String>) -> bool {
        let Self {
            name,
            ki,
            requires,
            effects,
            on_hit,
            mastery,
            only_if_better,
            // With no other use for a bonus action, such an attack is always made.
            bonus_action: _,
            count: _,
            to_hit: _,
            has_own_bonus: _,
            to_hit_dice: _,
            roll: _,
            crit_on: _,
            damage: _,
            crit_dice: _,
            power_attack: _,
            mastery_dc: _,
            great_weapon: _,
            miss_damage: _,
            magical: _,
            silvered: _,
            adamantine: _,
            ranged: _,
            range: _,
            cantrip: _,
        } = self;
        let name = called(name, "Attack");
        requires.retain(|it| !always_holds(it));
        if *ki > 0 || !requires.is_empty() {
            names.push(name);
            return false;
        }
        names.extend(take(only_if_better).then(|| format!("{name} (when to take −5 for +10)")));
        let mut parts = Vec::new();
        on_hit.take_if(|action| !action.strip(&name, &mut parts));
        let mastery = mastery.take_if(|it| matches!(it, Mastery::Sap | Mastery::Topple));
        if !take(effects).is_empty() | mastery.is_some() | !parts.is_empty() {
            names.push(format!("{name} (effects)"));
        }
        true
    }
}

impl Action {
    /// It says whether anything is left.
    fn strip(&mut self, nameless: &str, names: &mut Vec<String>) -> bool {
        let Self {
            name,
            damage,
            ki,
            takes,
            condition,
            once,
            requires,
            effects,
            save: _,
            dc: _,
            on_save: _,
            magical: _,
            recharge: _,
            uses: _,
            short_rest: _,
            targets: _,
            until: _,
            automatic: _,
            cost: _,
            id: _,
            range: _,
        } = self;
        requires.retain(|it| !always_holds(it));
        let has_more = condition.take().is_some()
            | take(once)
            | !take(effects).is_empty()
            | !take(requires).is_empty();
        let is_kept = *ki == 0 && *takes == Takes::Action && !(has_more && damage.mean() == 0.0);
        let name = called(name, nameless);
        match (is_kept, has_more) {
            (false, _) => names.push(name),
            (true, true) => names.push(format!("{name} (effects)")),
            (true, false) => {}
        }
        is_kept
    }
}

fn called(name: &Option<String>, nameless: &str) -> String {
    name.as_deref().unwrap_or(nameless).to_owned()
}

/// "Pack Tactics" of `pack_tactics`.
fn titled(id: &str) -> String {
    let word = |word: &str| {
        let mut word = word.to_owned();
        word.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        word
    };
    id.split(['_', '-']).map(word).collect::<Vec<_>>().join(" ")
}
