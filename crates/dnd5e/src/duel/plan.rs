//! One fighter's offence as a Markov chain: its [`State`] picks the blow of each step of a round,
//! and the blow's effect gives the next state. Every blow is worked out once, for both methods.

use super::{
    blow::{AttackBlow, Blow, Effect, Target},
    budget::{Budget, Exhausted},
    matchup::Duel,
    pmf::{Parts, Pmf},
    report::{ActionFigures, AttackFigures, Figures},
    rolls::Odds,
    round::Phase,
    state::{self, State},
};
use crate::{
    creature::{Action, Attack, Creature, MAX_RIDERS},
    fighter::Mastery,
    rules::AttackRoll,
};

/// Each different state costs far more than its arithmetic, so there is a limit to them too.
const MAX_STATES: usize = 20_000;

/// An attack or an action: a run of the plan's blows, of which the [`State`] picks one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Move {
    first_blow: usize,
    /// The bits of [`State::extras`] that matter to it.
    extras: usize,
    /// Whether the target's Legendary Resistance matters to it.
    resistible: bool,
    /// Whether Vex can give it advantage.
    vexable: bool,
}

impl Move {
    /// Which of the plan's blows this move is now.
    pub(super) fn blow(self, state: State) -> usize {
        let can_resist = usize::from(self.resistible && state.legendary_resistances > 0);
        let vexed = usize::from(self.vexable && state.vexed);
        let variant = vexed * (1 + usize::from(self.resistible)) + can_resist;
        self.first_blow + variant * (self.extras + 1) + (state.extras() & self.extras)
    }

    /// All the blows that this move may be.
    pub(super) fn blows(self) -> std::ops::Range<usize> {
        let variants = (1 + usize::from(self.resistible)) * (1 + usize::from(self.vexable));
        self.first_blow..self.first_blow + variants * (self.extras + 1)
    }
}

/// A point of a round at which the attacker may roll.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    /// The roll to recharge an action, and the blow that stands for it.
    Recharge {
        action: usize,
        blow: usize,
    },
    /// An attack of the turn, by its place. An action that replaces them all takes the first.
    Attack(usize),
    Legendary(Move),
}

/// What one step does from one state.
pub(super) struct Transition<'a> {
    /// Which of the plan's blows is dealt, if any.
    pub(super) blow: Option<usize>,
    plan: &'a Plan,
    step: Step,
    state: State,
}

impl Transition<'_> {
    /// The state after the blow has had `effect`.
    pub(super) fn next(&self, effect: Effect) -> State {
        let Self { plan, state, .. } = *self;
        match self.step {
            Step::Recharge { action, .. } if effect.hit => state.recharged(action),
            Step::Recharge { .. } => state,
            Step::Legendary(_) => state.after_blow(effect, false),
            Step::Attack(place) => {
                let state = state.after_blow(effect, true);
                if place + 1 < plan.attacks.len() { state } else { plan.between_turns(state) }
            }
        }
    }
}

pub(super) struct Plan {
    pub(super) attacker: Creature,
    pub(super) target_hp: i32,
    pub(super) regeneration: i32,
    pub(super) initial: State,
    pub(super) blows: Vec<Blow>,
    /// A turn's attacks, one entry for each roll.
    pub(super) attacks: Vec<Move>,
    pub(super) legendary_attacks: Vec<Move>,
    pub(super) actions: Vec<Move>,
    turn: Vec<Step>,
    legendary: Vec<Step>,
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
            target: Target { creature: target, rules: duel.rules, cap, budget },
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
        let mut turn = builder.recharges();
        turn.extend((0..attacks.len().max(1)).map(Step::Attack));
        let mut plan = Self {
            turn,
            legendary: legendary_attacks.iter().copied().map(Step::Legendary).collect(),
            attacker: attacker.clone(),
            target_hp: target.hp,
            regeneration: target.regeneration,
            initial: State::initial(attacker, target),
            blows: builder.blows,
            attacks,
            legendary_attacks,
            actions,
            attack_means: Vec::new(),
            figures: Figures {
                name: attacker.name.clone(),
                title: attacker.title(),
                hp: attacker.hp,
                ac: attacker.ac,
                attacks: attack_figures,
                legendary_attacks: legendary_figures,
                actions: action_figures,
                damage_per_turn: 0.0,
                damage_three_rounds: 0.0,
                damage_sustained: 0.0,
                power_attack_up_to: None,
                not_counted: attacker.not_counted.clone(),
            },
        };
        plan.weigh_attacks(budget)?;
        plan.figures.damage_per_turn = plan.turn_mean(plan.initial, budget)?;
        Ok(plan)
    }

    pub(super) fn steps(&self, phase: Phase) -> &[Step] {
        match phase {
            Phase::Turn => &self.turn,
            Phase::Legendary => &self.legendary,
        }
    }

    pub(super) fn transition(&self, step: Step, mut state: State) -> Transition<'_> {
        let blow = match step {
            Step::Recharge { action, blow } => state.is_discharged(action).then_some(blow),
            Step::Legendary(attack) => Some(attack.blow(state)),
            Step::Attack(0) if let Some(action) = self.choose(state) => {
                state = State { took_action: true, ..state.after_action(&self.attacker, action) };
                Some(self.actions[action].blow(state))
            }
            Step::Attack(place) => {
                state = if place == 0 { self.ready(state) } else { state };
                let attack = self.attacks.get(place).filter(|_| !state.took_action);
                attack.map(|attack| attack.blow(state))
            }
        };
        Transition { blow, plan: self, step, state }
    }

    /// Plays one phase on a distribution of damage and states, where more than `cap` counts as
    /// `cap`. It gives the mean damage dealt, which no cap affects.
    pub(super) fn play(
        &self,
        phase: Phase,
        parts: &mut Parts<State>,
        cap: i32,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        let mut mean = 0.0;
        for &step in self.steps(phase) {
            if parts.iter().count() > MAX_STATES {
                return Err(Exhausted);
            }
            for (state, damage) in parts.take() {
                let transition = self.transition(step, state);
                let Some(blow) = transition.blow.map(|blow| &self.blows[blow]) else {
                    parts.add(transition.next(Effect::default()), damage);
                    continue;
                };
                mean += damage.total() * blow.mean;
                for (effect, more) in blow.outcomes.iter() {
                    parts.add(transition.next(effect), damage.plus(more, cap, budget)?);
                }
            }
        }
        Ok(mean)
    }

    /// What the target regains at the start of its turn, and the state after that.
    pub(super) fn regenerate(&self, state: State) -> (i32, State) {
        let healed = if state.regeneration_stopped { 0 } else { self.regeneration };
        (healed, State { regeneration_stopped: false, ..state })
    }

    /// The mean damage of a turn from `state`.
    fn turn_mean(&self, state: State, budget: &mut Budget) -> Result<f64, Exhausted> {
        // Only the chance of each state matters here, so all damage stays at 0.
        self.play(Phase::Turn, &mut Parts::one(state, Pmf::certain(0)), 0, budget)
    }

    /// The action to take in place of the turn's attacks: the available one that does most on
    /// average, if it does more than they would. Of equals it is the first listed. Legendary
    /// Resistance does not deter it.
    pub(super) fn choose(&self, state: State) -> Option<usize> {
        let mut available = (0..self.actions.len()).filter(|&a| state.is_available(a)).peekable();
        available.peek()?;
        let uses = self.spendable(state.rider_uses);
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

    /// The state at the start of the turn's attacks.
    pub(super) fn ready(&self, mut state: State) -> State {
        state.first_hit_ready = self.attacker.has_first_hit();
        state
    }

    /// The state between turns, without what can no longer matter, so that like states merge.
    fn between_turns(&self, mut state: State) -> State {
        (state.first_hit_ready, state.took_action) = (false, false);
        let mut attacks = self.attacks.iter().chain(&self.legendary_attacks);
        if state.action_uses.iter().all(|&uses| uses == 0) && !attacks.any(|this| this.resistible) {
            state.legendary_resistances = 0;
        }
        state
    }

    /// Whether every turn is like the last, so that only the damage done needs remembering.
    pub(super) fn is_steady(&self) -> bool {
        let can_resist = self.initial.legendary_resistances > 0;
        self.actions.is_empty()
            && self.legendary_attacks.is_empty()
            && self.attacker.riders.is_empty()
            && self.regeneration == 0
            && !self.attacks.iter().any(|attack| attack.vexable || can_resist && attack.resistible)
    }

    /// As many of the riders' uses as one turn could spend.
    fn spendable(&self, uses: [u8; MAX_RIDERS]) -> [u8; MAX_RIDERS] {
        uses.map(|uses| uses.min(self.attacks.len() as u8))
    }

    fn weigh_attacks(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        if self.actions.is_empty() {
            return Ok(());
        }
        // Every hit spends a use of every rider, so the riders run down together. No action is
        // available from these states, so each turn is one of attacks.
        let mut state = State::default();
        let most = self.initial.rider_uses.into_iter().max().unwrap_or(0);
        for hits in (0..=most).rev() {
            state.rider_uses = self.initial.rider_uses.map(|uses| uses.saturating_sub(hits));
            let uses = self.spendable(state.rider_uses);
            if self.attack_means.last().is_none_or(|last| last.0 != uses) {
                self.attack_means.push((uses, self.turn_mean(state, budget)?));
            }
        }
        Ok(())
    }
}

struct Builder<'a> {
    target: Target<'a>,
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
        let mut all = self.attacker.attacks.iter().chain(&self.attacker.legendary_attacks);
        let vexable = all.any(|attack| attack.mastery == Some(Mastery::Vex));
        let cases = |matters: bool| if matters { &[false, true][..] } else { &[false] };
        for attack in attacks {
            let this = Move { vexable, ..self.next_move(extras, attack.on_hit.is_some()) };
            for &vexed in cases(vexable) {
                let Target { creature, rules, .. } = self.target;
                let roll = attack.roll.with(vexed, false);
                let odds = Odds::of(attack, roll, creature.ac, rules, self.target.budget)?;
                for &can_resist in cases(this.resistible) {
                    for bits in 0..=extras {
                        let dice = state::extra_dice(self.attacker, bits);
                        let savage = self.attacker.savage_attacker && bits & 1 != 0;
                        let AttackBlow { blow, means } =
                            self.target.attack(attack, odds, &dice, savage, can_resist)?;
                        if self.blows.len() == this.first_blow {
                            figures.push(self.attack_figures(attack, odds, means, blow.mean));
                        }
                        self.blows.push(blow);
                    }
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
        let pools = self.target.rules.hit_pools(attack, &[], false, false);
        let hits = |&natural: &i32| {
            self.target.rules.attack_roll(attack, natural, 0, self.target.creature.ac)
                != AttackRoll::Miss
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
        let blow = self.target.action(action, false)?;
        let figures = ActionFigures {
            name: action.name.clone(),
            fail: crate::rules::failure(self.target.creature, action),
            damage_per_use: blow.mean,
        };
        self.blows.push(blow);
        if this.resistible {
            self.blows.push(self.target.action(action, true)?);
        }
        Ok((this, figures))
    }

    fn recharges(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (action, limits) in self.attacker.actions.iter().enumerate() {
            if let Some(lowest) = limits.recharge {
                steps.push(Step::Recharge { action, blow: self.blows.len() });
                self.blows.push(Blow::recharge(lowest));
            }
        }
        steps
    }

    fn next_move(&self, extras: usize, forces_save: bool) -> Move {
        let resistible = forces_save && self.target.creature.legendary_resistance > 0;
        Move { first_blow: self.blows.len(), extras, resistible, vexable: false }
    }
}
