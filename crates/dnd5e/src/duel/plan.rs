//! One fighter's attempt on the other, with every blow worked out once. Both methods play from it.

use super::{
    ActionFigures, AttackFigures, Figures,
    blow::{Aim, Blow},
    budget::{Budget, Exhausted},
    matchup::Duel,
    pmf::{Parts, Pmf},
    rolls::{self, Odds},
    stock::{self, Stock},
};
use crate::{
    creature::{Action, Attack, Creature, MAX_RIDERS},
    rules::AttackRoll,
};

/// An attack or an action: a run of the plan's blows, of which the [`Stock`] picks one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Move {
    first_blow: usize,
    /// The bits of [`Stock::extras`] that matter to it.
    extras: usize,
    /// Whether the target's Legendary Resistance matters to it.
    resistible: bool,
}

impl Move {
    /// Which of the plan's blows this move is now.
    pub(super) fn blow(self, stock: Stock) -> usize {
        let can_resist = self.resistible && stock.legendary_resistances > 0;
        self.first_blow
            + (stock.extras() & self.extras)
            + usize::from(can_resist) * (self.extras + 1)
    }

    /// All the blows that this move may be.
    pub(super) fn blows(self) -> std::ops::Range<usize> {
        self.first_blow..self.first_blow + (self.extras + 1) * (1 + usize::from(self.resistible))
    }

    pub(super) fn after(self, stock: Stock, effect: super::blow::Effect) -> Stock {
        stock.after_blow(effect, self.extras != 0)
    }
}

pub(super) struct Plan {
    pub(super) attacker: Creature,
    pub(super) target_hp: i32,
    pub(super) regeneration: i32,
    pub(super) full_stock: Stock,
    pub(super) blows: Vec<Blow>,
    /// A turn's attacks, one entry for each roll.
    pub(super) attacks: Vec<Move>,
    pub(super) legendary_attacks: Vec<Move>,
    pub(super) actions: Vec<Move>,
    /// The mean damage of a turn's attacks, by the uses left of each rider.
    attack_means: Vec<([u8; MAX_RIDERS], f64)>,
    pub(super) figures: Figures,
}

impl Plan {
    pub(super) fn pair(duel: &Duel, budget: &mut Budget) -> Result<[Self; 2], Exhausted> {
        let [a, b] = [0, 1].map(|side| duel.fighters[side].hp);
        Ok([Self::new(duel, 0, b, budget)?, Self::new(duel, 1, a, budget)?])
    }

    /// The plan of `side`, in which damage past `cap` counts as `cap`.
    pub(super) fn new(
        duel: &Duel,
        side: usize,
        cap: i32,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let (attacker, target) = (&duel.fighters[side], &duel.fighters[1 - side]);
        let mut builder = Builder {
            aim: Aim { target, rules: duel.rules, cap, budget },
            attacker,
            blows: Vec::new(),
        };
        let extras = match (attacker.has_first_hit(), attacker.riders.len()) {
            (false, 0) => 0,
            (_, riders) => (2 << riders) - 1,
        };
        let (attacks, attack_figures) = builder.attacks(&attacker.attacks, extras)?;
        let (legendary_attacks, legendary_figures) =
            builder.attacks(&attacker.legendary_attacks, 0)?;
        let actions = attacker.actions.iter().map(|action| builder.action(action));
        let (actions, action_figures) = actions.collect::<Result<_, _>>()?;
        let mut plan = Self {
            attacker: attacker.clone(),
            target_hp: target.hp,
            regeneration: target.regeneration,
            full_stock: Stock::full(attacker, target),
            blows: builder.blows,
            attacks,
            legendary_attacks,
            actions,
            attack_means: Vec::new(),
            figures: Figures {
                name: attacker.name.clone(),
                attacks: attack_figures,
                legendary_attacks: legendary_figures,
                actions: action_figures,
                damage_per_turn: 0.0,
                not_counted: attacker.not_counted.clone(),
            },
        };
        plan.weigh_attacks(budget)?;
        plan.figures.damage_per_turn = match plan.choose(plan.full_stock) {
            Some(action) => plan.blows[plan.actions[action].blow(plan.full_stock)].mean,
            None => plan.attack_mean(plan.full_stock, budget)?,
        };
        Ok(plan)
    }

    /// The action to take in place of the turn's attacks: the available one that does most on
    /// average, if it does more than they would. Legendary Resistance does not deter it.
    pub(super) fn choose(&self, stock: Stock) -> Option<usize> {
        let mut available = (0..self.actions.len()).filter(|&a| stock.is_available(a)).peekable();
        available.peek()?;
        let uses = self.spendable(stock.rider_uses);
        let known = self.attack_means.binary_search_by_key(&uses, |entry| entry.0).ok()?;
        let mut best = (None, self.attack_means[known].1);
        for action in available {
            let mean = self.figures.actions[action].damage_per_use;
            // The margin keeps rounding from deciding between equals.
            if mean > best.1 * (1.0 + 1e-12) {
                best = (Some(action), mean);
            }
        }
        best.0
    }

    /// The stock at the start of the turn's attacks.
    pub(super) fn ready(&self, mut stock: Stock) -> Stock {
        stock.first_hit_ready = self.attacker.has_first_hit();
        stock
    }

    /// The stock between turns, without what can no longer matter, so that like stocks merge.
    pub(super) fn between_turns(&self, mut stock: Stock) -> Stock {
        stock.first_hit_ready = false;
        let mut attacks = self.attacks.iter().chain(&self.legendary_attacks);
        if stock.action_uses.iter().all(|&uses| uses == 0) && !attacks.any(|this| this.resistible) {
            stock.legendary_resistances = 0;
        }
        stock
    }

    /// Whether every turn is like the last, so that only the damage done needs remembering.
    pub(super) fn is_steady(&self) -> bool {
        let can_resist = self.full_stock.legendary_resistances > 0;
        self.actions.is_empty()
            && self.legendary_attacks.is_empty()
            && self.attacker.riders.is_empty()
            && self.regeneration == 0
            && !(can_resist && self.attacks.iter().any(|attack| attack.resistible))
    }

    /// As many of the riders' uses as one turn could spend.
    fn spendable(&self, uses: [u8; MAX_RIDERS]) -> [u8; MAX_RIDERS] {
        uses.map(|uses| uses.min(self.attacks.len() as u8))
    }

    fn weigh_attacks(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        if self.actions.is_empty() {
            return Ok(());
        }
        // Every hit spends a use of every rider, so the riders run down together.
        let mut stock = Stock::default();
        let most = self.full_stock.rider_uses.into_iter().max().unwrap_or(0);
        for hits in (0..=most).rev() {
            stock.rider_uses = self.full_stock.rider_uses.map(|uses| uses.saturating_sub(hits));
            let uses = self.spendable(stock.rider_uses);
            if self.attack_means.last().is_none_or(|last| last.0 != uses) {
                self.attack_means.push((uses, self.attack_mean(stock, budget)?));
            }
        }
        Ok(())
    }

    fn attack_mean(&self, stock: Stock, budget: &mut Budget) -> Result<f64, Exhausted> {
        // Only the chance of each stock matters here, so all damage stays at 0.
        let mut stocks = Parts::one(self.ready(stock), Pmf::certain(0));
        let mut mean = 0.0;
        for attack in &self.attacks {
            for (stock, chance) in stocks.take() {
                let blow = &self.blows[attack.blow(stock)];
                mean += chance.total() * blow.mean;
                for (effect, damage) in blow.outcomes.iter() {
                    budget.spend(damage.len())?;
                    stocks.add(attack.after(stock, effect), chance.clone().scaled(damage.total()));
                }
            }
        }
        Ok(mean)
    }
}

struct Builder<'a> {
    aim: Aim<'a>,
    attacker: &'a Creature,
    blows: Vec<Blow>,
}

impl Builder<'_> {
    fn attacks(
        &mut self,
        attacks: &[Attack],
        extras: usize,
    ) -> Result<(Vec<Move>, Vec<AttackFigures>), Exhausted> {
        let (mut moves, mut figures) = (Vec::new(), Vec::new());
        for attack in attacks {
            let odds =
                Odds::of(attack, attack.roll, self.aim.target.ac, self.aim.rules, self.aim.budget)?;
            let this = self.next_move(extras, attack.on_hit.is_some());
            for can_resist in [false, true].into_iter().take(1 + usize::from(this.resistible)) {
                for bits in 0..=extras {
                    let dice = stock::extra_dice(self.attacker, bits);
                    let savage = self.attacker.savage_attacker && bits & 1 != 0;
                    let swing = self.aim.attack(attack, odds, &dice, savage, can_resist)?;
                    if bits == 0 && !can_resist {
                        figures.push(self.attack_figures(
                            attack,
                            odds,
                            swing.means,
                            swing.blow.mean,
                        ));
                    }
                    self.blows.push(swing.blow);
                }
            }
            moves.extend((0..attack.count).map(|_| this));
        }
        Ok((moves, figures))
    }

    fn attack_figures(
        &self,
        attack: &Attack,
        odds: Odds,
        means: [f64; 3],
        mean: f64,
    ) -> AttackFigures {
        let [damage_on_miss, damage_on_hit, damage_on_crit] = means;
        let pools = self.aim.rules.hit_pools(attack, &[], false, false);
        let hits = |&natural: &i32| {
            self.aim.rules.attack_roll(attack, natural, 0, self.aim.target.ac) != AttackRoll::Miss
        };
        AttackFigures {
            name: attack.name.clone(),
            count: attack.count,
            to_hit: attack.to_hit,
            needs: (1..20).find(hits).unwrap_or(20),
            hit: odds.hit,
            crit: odds.crit,
            miss: odds.miss,
            dice_mean: pools.iter().fold(0.0, |sum, pool| sum + pool.dice_mean()),
            damage_on_hit,
            damage_on_crit,
            damage_on_miss,
            damage_per_attack: mean,
        }
    }

    fn action(&mut self, action: &Action) -> Result<(Move, ActionFigures), Exhausted> {
        let this = self.next_move(0, true);
        let blow = self.aim.action(action, false)?;
        let figures = ActionFigures {
            name: action.name.clone(),
            fail: rolls::failure(self.aim.target.saving_throw(action), action.dc),
            damage_per_use: blow.mean,
        };
        self.blows.push(blow);
        if this.resistible {
            self.blows.push(self.aim.action(action, true)?);
        }
        Ok((this, figures))
    }

    fn next_move(&self, extras: usize, forces_save: bool) -> Move {
        let resistible = forces_save && self.aim.target.legendary_resistance > 0;
        Move { first_blow: self.blows.len(), extras, resistible }
    }
}
