//! Meddling with another's d20: lowering a foe's hit, and rolls that were foretold.

use super::{
    act::Act,
    fight::Fight,
    power::{Effect, Power, Save},
    status::Status,
    transcript::Log,
    triggers::Response,
};
use crate::{ability::Trigger, rules};

pub(super) const MAX_OMENS: usize = 4;

impl<'a, L: Log> Fight<'a, L> {
    /// Lets the target's side answer an attack that would hit. `is_enough` says whether taking so
    /// much off the roll would make it miss.
    pub(super) fn hinder(&mut self, attack: &Act<'a>, is_enough: &dyn Fn(i32) -> bool) -> Response {
        let (side, setup) = (self.all[attack.target].side, self.setup);
        let could_turn = |_: &Self, power: &Power| {
            // A die is risked where it is about as likely as not to serve.
            let is_short = |it: &Effect| matches!(it, Effect::Reduce(amount) if !is_enough(amount.mean.ceil() as i32));
            !power.effects.iter().any(is_short)
        };
        let ids =
            if self.sides[side].has(Trigger::FoeHits) { &setup.sides[side].ids[..] } else { &[] };
        for &id in ids {
            if self.all[id].has(Trigger::FoeHits) && self.all[id].counted[1] {
                self.working.aimed_at = attack.target;
                let response =
                    self.fire_if(Trigger::FoeHits, &attack.on(id).reversed(), &could_turn);
                if response.rerolls || response.reduced > 0 {
                    return response;
                }
            }
        }
        Response::default()
    }

    /// Lets anyone who holds a roll that settles this save, as it would have it, put that in its place.
    #[inline]
    pub(super) fn consult_omens(&mut self, save: &Save, act: &Act<'a>, dc: i32) {
        if !self.sides.iter().any(|side| side.has(Trigger::GraveSave)) {
            return;
        }
        let saver = &self.all[act.target];
        let damage = self.setup.save_odds(save, saver.profile).damage[0];
        let conditions = save.against - Status::PRONE - self.immunities(act.target);
        let (side, bonus) = (saver.side, saver.profile.creature.saves[save.action.save as usize]);
        let hurts = 2.0 * damage >= f64::from(saver.hp);
        for id in 0..self.all.len() {
            let is_friend = self.all[id].side == side;
            let is_grave = save.is_grave || !conditions.is_empty() || hurts && is_friend;
            if is_grave
                && self.all[id].has(Trigger::GraveSave)
                && self.all[id].counted[1]
                && self.working.foretold.is_none()
            {
                let serves = |&face: &i32| face > 0 && rules::saves(face + bonus, dc) == is_friend;
                let faces = self.omens(id).map(i32::from).into_iter().filter(serves);
                // The least extreme roll that serves is spent.
                let face = if is_friend { faces.min() } else { faces.max() };
                self.working.omen = face.unwrap_or(0);
                let foretells =
                    |power: &Power| power.effects.iter().any(|it| matches!(it, Effect::Foretell));
                let event = Act { me: id, ..*act };
                self.fire_if(Trigger::GraveSave, &event, &|_, power| {
                    face.is_some() || !foretells(power)
                });
            }
        }
    }

    /// The creature's rolls for the day. They are made when they are first asked after.
    fn omens(&mut self, id: usize) -> [u8; MAX_OMENS] {
        let profile = self.all[id].profile;
        let pools =
            profile.own.on(Trigger::GraveSave).iter().flat_map(|power| &power.cost.supplies);
        let count = pools.map(|&(pool, _)| usize::from(profile.full[usize::from(pool)])).max();
        let roll =
            |at| if at < count.unwrap_or(MAX_OMENS) { self.roller.unseen(20) as u8 } else { 0 };
        *self.all[id].omens.get_or_insert_with(|| std::array::from_fn(roll))
    }

    pub(super) fn foretell(&mut self, act: &Act<'a>) {
        let face = std::mem::take(&mut self.working.omen);
        let mut omens = self.all[act.me].omens.iter_mut().flatten();
        if let Some(omen) = omens.find(|omen| face > 0 && i32::from(**omen) == face) {
            *omen = 0;
            self.working.foretold = Some(face);
            let line = |_: &_| {
                oddsmith_core::Phrase::new("combat.foretells")
                    .with("what", act.power.name.clone())
                    .with("roll", face)
            };
            self.say(act.me, None, line);
        }
    }
}
