//! Tells when a fighter can never again drop its foe.

use super::{
    blow::Blow,
    plan::{Move, Plan},
    stock::Stock,
};

impl Plan {
    /// The damage below which the target is safe for good, between rounds, if there is any.
    ///
    /// There is once the attacker has spent what it will spend, and its best round does no more
    /// than the target regenerates, which is usually nothing.
    pub(super) fn safe_below(&self, stock: Stock) -> Option<i32> {
        if stock.regeneration_stopped {
            return None;
        }
        let legendary = self.legendary_attacks.iter().map(|&attack| self.bare_max(attack));
        let best_round = self.best_turn(stock)? + legendary.sum::<Option<i32>>()?;
        (best_round <= self.regeneration).then_some(self.target_hp - best_round)
    }

    /// Whether the attacker could be unable to win once it has run dry.
    pub(super) fn can_stall(&self) -> bool {
        let mut dry = Stock::default();
        for (uses, action) in dry.action_uses.iter_mut().zip(&self.attacker.actions) {
            *uses = action.uses.is_none().into();
        }
        self.safe_below(dry).is_some()
    }

    /// The most that any later turn can deal. `None` while there are uses to spend, or if a turn
    /// can stop regeneration.
    fn best_turn(&self, stock: Stock) -> Option<i32> {
        let mut stock = (0..self.actions.len()).fold(stock, Stock::recharged);
        let mut best = 0;
        while let Some(action) = self.choose(stock) {
            let limits = &self.attacker.actions[action];
            if limits.uses.is_some() {
                return None;
            }
            best = best.max(self.bare_max(self.actions[action])?);
            if limits.recharge.is_none() {
                return Some(best);
            }
            stock = stock.after_action(&self.attacker, action);
        }
        if !self.attacks.is_empty() && stock.rider_uses.iter().any(|&uses| uses > 0) {
            return None;
        }
        let (mut attacks, mut first_hit) = (0, 0);
        for &attack in &self.attacks {
            let bare = self.bare_max(attack)?;
            attacks += bare;
            first_hit =
                first_hit.max(max(&self.blows[attack.blow(self.ready(Stock::default()))])? - bare);
        }
        Some(best.max(attacks + first_hit))
    }

    fn bare_max(&self, blow: Move) -> Option<i32> {
        max(&self.blows[blow.blow(Stock::default())])
    }
}

fn max(blow: &Blow) -> Option<i32> {
    (!blow.can_stop_regeneration()).then(|| blow.max())
}
