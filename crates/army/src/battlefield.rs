//! A checked battle, with every bonus already applied.

use oddsmith_core::Sort;

use crate::{
    report::Raid,
    robbery::Robbery,
    roster::GameName,
    scenario::{Resources, Weights},
};

/// Indices into whatever is kept for both sides.
pub(crate) const ATTACKERS: usize = 0;
pub(crate) const DEFENDERS: usize = 1;

/// The first army of a side: the player's own, or the garrison.
pub(crate) const FIRST_ARMY: usize = 0;

pub(crate) struct Battlefield {
    pub(crate) sides: [Side; 2],
    pub(crate) defences: Defences,
    pub(crate) max_rounds: u32,
    /// The id of each kind of unit, in unit order.
    pub(crate) kinds: Vec<String>,
    pub(crate) weights: Weights,
    pub(crate) robbery: Option<Robbery>,
    pub(crate) attack_per_building_level: f64,
}

pub(crate) struct Side {
    /// The stacks of all its armies, in unit order.
    pub(crate) stacks: Vec<Stack>,
    /// Each army's retreat percentage.
    pub(crate) retreats: Vec<f64>,
}

/// What the defenders' buildings come to.
pub(crate) struct Defences {
    pub(crate) fortification_kills: u64,
    pub(crate) fortification_defence: f64,
    pub(crate) towers: Vec<Span>,
    pub(crate) magic_factor: f64,
}

pub(crate) struct Stack {
    pub(crate) kind: usize,
    pub(crate) level: u32,
    pub(crate) army: usize,
    pub(crate) unit: Unit,
    pub(crate) count: u32,
    pub(crate) available: u32,
    pub(crate) name: Option<String>,
    pub(crate) game_name: GameName,
    /// Its place in its army's list in the scenario.
    pub(crate) listed: usize,
}

/// The figures of one unit of a stack.
#[derive(PartialEq, PartialOrd)]
pub(crate) struct Unit {
    pub(crate) attack: Span,
    pub(crate) health: f64,
    pub(crate) defence: f64,
    pub(crate) defence_uncut: f64,
    /// The kind of unit that it pursues.
    pub(crate) victim: Option<usize>,
    /// Its strike in pursuit, as a multiple of its attack.
    pub(crate) pursuit: f64,
    pub(crate) evades_fortifications: bool,
    pub(crate) revives: u32,
    pub(crate) absorbs: f64,
    pub(crate) capacity: f64,
    pub(crate) cost: Resources,
}

/// The range of an attack.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Span {
    pub(crate) min: f64,
    pub(crate) max: f64,
}

impl Span {
    pub(crate) fn scaled([min, max]: [f64; 2], factor: f64) -> Self {
        Self { min: min * factor, max: max * factor }
    }

    /// The attack that lies this fraction of the way up the range.
    pub(crate) fn at(self, fraction: f64) -> f64 {
        self.min + (self.max - self.min) * fraction
    }

    fn is_wide(self) -> bool {
        self.min < self.max
    }
}

impl Side {
    /// Puts the stacks in unit order. Where that leaves a tie, everything that bears on the
    /// battle breaks it, so the order in which they were listed cannot matter.
    pub(crate) fn new(mut stacks: Vec<Stack>, retreats: Vec<f64>) -> Self {
        stacks.order_by(|a, b| {
            let [a, b] =
                [a, b].map(|stack| (stack.rank(), stack.count, stack.available, &stack.name));
            a.partial_cmp(&b).expect("checked figures are never NaN")
        });
        Self { stacks, retreats }
    }

    /// The first army, which is there even if it sends nothing, and each ally that has units.
    pub(crate) fn participants(&self) -> usize {
        let has_units =
            |&army: &usize| self.stacks.iter().any(|it| it.army == army && it.count > 0);
        1 + (1..self.retreats.len()).filter(has_units).count()
    }

    pub(crate) fn heads(&self) -> u64 {
        self.stacks.iter().map(|stack| u64::from(stack.count)).sum()
    }
}

impl Stack {
    /// Its place in unit order. Stacks of one rank differ in nothing but their size.
    pub(crate) fn rank(&self) -> impl PartialOrd {
        (self.kind, self.level, self.army, &self.unit)
    }
}

impl Battlefield {
    /// How much each attacking army may take.
    pub(crate) fn share_of_loot(&self) -> f64 {
        self.robbery.as_ref().map_or(0.0, |robbery| robbery.share)
    }

    /// The balance of a raid that carries off so much and loses so much, if loot is counted.
    pub(crate) fn raid(&self, carried: f64, losses_price: f64) -> Option<Raid> {
        Some(self.robbery.as_ref()?.raid(carried, losses_price, &self.weights))
    }

    /// Whether the battle is the same at any rolls, as nothing with a range has anything to hit.
    pub(crate) fn is_certain(&self) -> bool {
        let [attackers, defenders] = self.sides.each_ref().map(Side::heads);
        let mut stacks = self.sides.iter().flat_map(|side| &side.stacks);
        let stacks_roll = stacks.any(|stack| stack.count > 0 && stack.unit.attack.is_wide());
        attackers == 0 || self.defences.towers.is_empty() && (defenders == 0 || !stacks_roll)
    }
}

impl Resources {
    /// What so many units of each stack cost.
    pub(crate) fn of<'a>(units: impl Iterator<Item = (&'a Stack, f64)>) -> Self {
        units.fold(Self::default(), |sum, (stack, count)| Self {
            gold: sum.gold + count * stack.unit.cost.gold,
            wood: sum.wood + count * stack.unit.cost.wood,
            grain: sum.grain + count * stack.unit.cost.grain,
            iron: sum.iron + count * stack.unit.cost.iron,
            population: sum.population + count * stack.unit.cost.population,
        })
    }

    pub(crate) fn price(&self, weights: &Weights) -> f64 {
        self.gold * weights.gold
            + self.wood * weights.wood
            + self.grain * weights.grain
            + self.iron * weights.iron
            + self.population * weights.population
    }
}
