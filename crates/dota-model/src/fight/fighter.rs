//! A hero with an inventory, worked out once into the numbers that every scene is played from.

use std::{cmp::Reverse, mem::discriminant, slice};

use oddsmith_core::Sort;

use super::{
    figures::{Figures, resolved},
    priority,
    reading::{Reader, is_part_of_buff, shared_stat},
    rules::{AHEAD, LEAD, LOSING, SPREAD_AID},
    spell::{Harm, Spell, Trigger},
};
use crate::{
    data::{Allies, Game, Item, Play, PlayedEffect, Stat},
    expression::Graph,
    model::{Action, Effect, Kit, Pick, Setting, Sheet, Situation, Source},
};

/// An enemy or an ally.
pub struct Entrant {
    pub situation: Situation,
    pub picks: Vec<Pick>,
}

pub(super) struct Fighter {
    /// The index in the game's list.
    pub hero: usize,
    pub figures: Figures,
    /// The same without the passive abilities, if an enemy can break them.
    pub broken: Option<Figures>,
    pub attack_point: f64,
    /// The share of a team fight that this hero spends at the front, attacking.
    pub front: f64,
    /// How much it plays for itself, and not for the allies, by its position.
    pub lead: f64,
    /// Its level and items, in gold.
    pub worth: f64,
    /// What the team has riding on it: its worth, or that of such a hero at this minute if more. So a
    /// hero who is behind is never told to stay poor.
    pub at_stake: f64,
    /// Those that it casts, in the order in which they are tried, and then those that go off alone.
    pub spells: Vec<Spell>,
    /// How many of them it casts.
    pub casts: usize,
    /// The mean range of its abilities, before what items add.
    pub cast_range: f64,
    pub auras: Vec<Aura>,
}

/// A stat that a hero gives the allies around.
#[derive(Clone)]
pub(super) struct Aura {
    pub stat: Stat,
    pub amount: f64,
    /// Auras of one name do not stack.
    pub name: (String, usize),
}

/// What the other heroes change in a fighter.
#[derive(Default)]
pub(super) struct TeamEffects {
    /// The allies' auras.
    pub auras: Vec<Aura>,
    /// The families of the allies' items that help the whole team.
    pub team_items: Vec<String>,
    pub faces_break: bool,
}

impl TeamEffects {
    /// What some allies give. Each comes with its fighter.
    pub(super) fn of(game: &Game, allies: &[Entrant], fighters: &[Fighter]) -> Self {
        let items = allies.iter().flat_map(|ally| &ally.picks).map(|pick| &game.items[pick.item]);
        let for_all = items.filter(|item| item.power.play.allies == Some(Allies::All));
        Self {
            auras: fighters.iter().flat_map(|fighter| &fighter.auras).cloned().collect(),
            team_items: for_all.map(|item| cooldown_name(item).to_owned()).collect(),
            faces_break: false,
        }
    }
}

/// What a level is worth beside items.
pub(super) const GOLD_PER_LEVEL: f64 = 300.0;

impl Fighter {
    pub(super) fn new(situation: &Situation, picks: &[Pick], team_effects: &TeamEffects) -> Self {
        let mut sources = sources(situation, picks);
        let own_effects = sources.first().map_or(0, |first| first.effects.len());
        if let Some(first) = sources.first_mut() {
            first.effects.extend(team_effects.auras.iter().map(Aura::effect));
        }
        let graph = Graph::default();
        let sheet = Sheet::at_moment(&graph, situation, &sources, |_, _| false);
        let figures = read(situation, &sheet, &sources, |_, _| false);
        let at_moment = |sources: &[Source], is_on: &dyn Fn(usize, usize) -> bool| {
            read(situation, &Sheet::at_moment(&graph, situation, sources, is_on), sources, is_on)
        };

        let (mut spells, mut auras) = (Vec::new(), Vec::new());
        for (at, source) in sources.iter().enumerate() {
            let Some(play) = play(source) else { continue };
            if play.allies == Some(Allies::All) {
                let own = if at == 0 { &source.effects[..own_effects] } else { &source.effects };
                add_auras(&mut auras, source, own, &sheet, team_effects);
            }
            if is_outdone(&sources[..at], source) {
                continue;
            }
            let buffed = |seconds, cooldown| {
                at_moment(&sources, &|of, effect| {
                    of == at && is_part_of_buff(&source.effects[effect], seconds, cooldown)
                })
            };
            let reader =
                Reader { hero: situation.hero, source, play, sheet: &sheet, buffed: &buffed };
            let is_doubled = source
                .item()
                .is_some_and(|it| team_effects.team_items.iter().any(|id| id == cooldown_name(it)));
            let is_used =
                |spell: &Spell| spell.trigger != Trigger::Cast || !is_off(situation, picks, source);
            spells.extend(
                reader
                    .spells()
                    .into_iter()
                    .filter(is_used)
                    .map(|spell| Spell { allies: spell.allies.filter(|_| !is_doubled), ..spell }),
            );
        }
        add_spell_procs(&mut spells, &sources, &sheet);
        spells.iter_mut().for_each(|spell| spell.survey(&figures));
        let front = situation.hero().uptime / 100.0;
        priority::arrange(&mut spells, &figures, front);

        let broken = team_effects.faces_break.then(|| {
            let is_kept = |source: &&Source| {
                source.item().is_some()
                    || play(source).is_none_or(|it| !it.passive && !it.breakable)
            };
            at_moment(&sources.iter().filter(is_kept).cloned().collect::<Vec<_>>(), &|_, _| false)
        });
        let cost: u32 = picks.iter().map(|pick| situation.game.items[pick.item].cost).sum();
        let (cost, levels) = (f64::from(cost), GOLD_PER_LEVEL * f64::from(situation.level));
        Self {
            hero: situation.hero,
            figures,
            broken,
            attack_point: situation.base.attack_point,
            front,
            lead: LEAD[situation.role.position],
            worth: cost + levels,
            at_stake: cost.max(situation.role.usual_gold) + levels,
            casts: spells.partition_point(|spell| spell.trigger == Trigger::Cast),
            cast_range: priority::usual_range(&spells, &figures),
            spells,
            auras,
        }
    }

    /// The share of its health at which it leaves a fight that it is losing.
    pub(super) fn losing(&self) -> f64 {
        LOSING.0 + (LOSING.1 - LOSING.0) * self.lead
    }

    /// What its help for the whole team is worth to each ally.
    pub(super) fn spread_aid(&self) -> f64 {
        SPREAD_AID * (1.0 - AHEAD * self.lead)
    }

    /// Those that go off by themselves, each with its index.
    pub(super) fn passives(&self) -> impl Iterator<Item = (usize, &Spell)> {
        (self.casts..).zip(&self.spells[self.casts..])
    }
}

impl Aura {
    fn effect(&self) -> Effect<'_> {
        let action = Action::Stat(self.stat, self.amount.into());
        Effect { action, duration: None, cooldown: None, group: Some((&self.name.0, self.name.1)) }
    }
}

fn play<'a>(source: &Source<'a>) -> Option<&'a Play> {
    source.power().map(|power| &power.play)
}

/// The abilities and talents, and then the items from the dearest down, with the effects that the
/// fight plays.
fn sources<'a>(situation: &'a Situation, picks: &[Pick]) -> Vec<Source<'a>> {
    let items = &situation.game.items;
    let mut picks = picks.to_vec();
    picks.order_by_key(|&pick| (Reverse(items[pick.item].cost), pick));
    let kit = Kit::new(situation, Setting::played(situation, picks.iter().copied()));
    let mut sources: Vec<Source> = Vec::new();
    for mut source in kit.all(&picks) {
        if let Some(play) = play(&source) {
            if play.replaces {
                let stats = source.item().map_or(&[][..], |item| &item.stats);
                source.effects = kit.effects(source.scope, stats);
            }
            if let Some(cooldown) = source.scope.optional(&play.fight_cooldown) {
                source.cooldown = kit.reduced(cooldown);
            }
            for effect in &play.fight {
                if let PlayedEffect::Plain(effect) = effect {
                    source.effects.extend(kit.effects(source.scope, slice::from_ref(effect)));
                }
            }
        }
        source.effects.retain(|effect| !is_repeated(&sources, effect));
        sources.push(source);
    }
    sources
}

/// An item that is switched off keeps its passive side only.
fn is_off(situation: &Situation, picks: &[Pick], source: &Source) -> bool {
    let Some(item) = source.item().filter(|item| !item.modes.is_empty()) else { return false };
    let mut own = picks.iter().filter(|pick| situation.game.items[pick.item].id == item.id);
    own.all(|pick| item.modes[pick.mode].effects.is_empty())
}

/// Of the effects in one group only the dearest item's is played. The sheet settles its own stats.
fn is_repeated(earlier: &[Source], effect: &Effect) -> bool {
    let is_rival = |other: &Effect| {
        other.group == effect.group && discriminant(&other.action) == discriminant(&effect.action)
    };
    effect.group.is_some()
        && !matches!(effect.action, Action::Stat(..) | Action::Crit { .. } | Action::Block { .. })
        && earlier.iter().flat_map(|source| &source.effects).any(is_rival)
}

fn cooldown_name(item: &Item) -> &str {
    item.power.play.shares_cooldown.as_deref().unwrap_or(item.family())
}

/// Of the items that share a cooldown, only the dearest is used.
fn is_outdone(earlier: &[Source], source: &Source) -> bool {
    source.item().is_some_and(|item| {
        earlier
            .iter()
            .filter_map(Source::item)
            .any(|other| cooldown_name(other) == cooldown_name(item))
    })
}

fn read(
    situation: &Situation,
    sheet: &Sheet,
    sources: &[Source],
    is_on: impl Fn(usize, usize) -> bool + Copy,
) -> Figures {
    let in_force = sources.iter().enumerate().flat_map(|(of, source)| {
        let effects = source.effects.iter().enumerate();
        let on = effects.filter(move |&(at, effect)| effect.duration.is_none() || is_on(of, at));
        on.map(|(_, effect)| (source.item().is_some(), effect))
    });
    Figures::read(sheet, situation.base.attack_range, in_force)
}

/// An item's plain stats, which belong to no group, stay with its owner.
fn add_auras(
    auras: &mut Vec<Aura>,
    source: &Source,
    effects: &[Effect],
    sheet: &Sheet,
    team_effects: &TeamEffects,
) {
    for (at, effect) in effects.iter().enumerate().filter(|(_, it)| it.duration.is_none()) {
        let group = effect.group.or(source.item().is_none().then_some((source.id, at)));
        let Some(((name, part), (stat, amount))) = group.zip(shared_stat(sheet, effect)) else {
            continue;
        };
        let aura = Aura { stat, amount, name: (name.to_owned(), part) };
        let mut known = auras.iter().chain(&team_effects.auras);
        if name != "boots" && !known.any(|it| (it.stat, &it.name) == (stat, &aura.name)) {
            auras.push(aura);
        }
    }
}

fn add_spell_procs(spells: &mut [Spell], sources: &[Source], sheet: &Sheet) {
    let procs =
        sources.iter().flat_map(|source| &source.effects).filter_map(|it| match &it.action {
            Action::SpellProc(damage) => Some(resolved(sheet, damage)),
            _ => None,
        });
    for damage in procs {
        for spell in spells.iter_mut().filter(|it| !it.is_item && it.trigger == Trigger::Cast) {
            if spell.harms.iter().any(|harm| matches!(harm, Harm::Nuke(_) | Harm::Dot(..))) {
                spell.harms.push(Harm::Nuke(damage));
            }
        }
    }
}
