//! Lays out the allowed items as the solver's choices, and writes a program for each setting.
//!
//! Prices here are in half-coins, because an item sells for half of its cost.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    Figure, ItemKind,
    appraisal::{lenient, normalized},
    check::{Allowance, Shopping},
    data::Game,
    model::{Pick, Setting, Sheet, Situation},
    solver::{Choice, Graph, Market, Program, Rack, Till},
    trade::Holdings,
};

pub(crate) struct Stall {
    pub market: Market,
    /// By choice.
    pub picks: Vec<Pick>,
    /// Those that the market's programs are for. The programs are written one at a time.
    settings: Vec<Setting>,
}

impl Shopping {
    /// The solver's budget for this much gold, or in a match this much in hand.
    pub(crate) fn budget(&self, gold: f64) -> u32 {
        (2.0 * gold + 1e-6) as u32 + self.inventory.as_ref().map_or(0, Holdings::worth)
    }

    /// The price of some bought items against that budget.
    pub(crate) fn price(&self, game: &Game, items: &[usize]) -> u32 {
        match &self.inventory {
            Some(holdings) => holdings.half_coins(items),
            None => items.iter().map(|&item| 2 * game.items[item].cost).sum(),
        }
    }
}

impl Stall {
    /// Leaves out what costs more than `most_gold`.
    pub(crate) fn new(
        situation: &Situation,
        shopping: &Shopping,
        allowance: &Allowance,
        most_gold: f64,
    ) -> Self {
        let game = &situation.game;
        let mut offers = Vec::new();
        for (item, &stock) in allowance.stock.iter().enumerate().filter(|(_, stock)| **stock > 0) {
            let price = shopping.price(game, &[item]);
            let owned = allowance.owned.iter().filter(|&&owned| owned == item).count() as u8;
            let picks = modes(game, item, &shopping.switches).map(|mode| Pick { item, mode });
            for pick in picks.filter(|_| price <= shopping.budget(most_gold)) {
                offers.push((
                    pick,
                    Choice { good: item, rack: rack(game, pick), price, stock, owned, gate: 0 },
                ));
            }
        }
        // Dear items tend to be the heavy ones, and the best few are found sooner if those lead.
        offers.sort_by_key(|(_, choice)| (choice.rack, Reverse(choice.price)));
        let (picks, mut choices): (Vec<Pick>, Vec<Choice>) = offers.into_iter().unzip();

        let (settings, program_by_gates) = open_gates(situation, &picks, &mut choices);
        let choice_of = |pick: &Pick| picks.iter().position(|other| other == pick);
        let starts = switchings(game, &allowance.owned, &shopping.switches, allowance.slots);
        let market = Market {
            choices,
            slots: allowance.slots,
            starts: starts
                .iter()
                .map(|start| start.iter().filter_map(choice_of).collect())
                .collect(),
            programs: Vec::new(),
            program_by_gates,
            till: shopping
                .inventory
                .clone()
                .map(|held| Box::new(move |items: &[usize]| held.half_coins(items)) as Till),
        };
        Self { market, picks, settings }
    }

    /// Writes one more program, unless all are there.
    pub(crate) fn write_program(
        &mut self,
        situation: &Situation,
        goal: &[(Figure, f64)],
        floors: &[(Figure, f64)],
    ) -> bool {
        let Some(&setting) = self.settings.get(self.market.programs.len()) else { return false };
        let graph = Graph::new(self.market.choices.iter().map(|choice| choice.limit()).collect());
        let sheet = Sheet::open(&graph, situation, setting, &self.picks);
        let goal: Vec<_> =
            normalized(goal).map(|(measure, weight)| (sheet.get(measure), weight)).collect();
        let floors: Vec<_> =
            floors.iter().map(|&(figure, floor)| sheet.floor(figure, lenient(floor))).collect();
        self.market.programs.push(Program::new(&graph, &goal, &floors));
        true
    }

    /// Leaves out the picks that are not on offer.
    pub(crate) fn choices_of(&self, picks: &[Pick]) -> Vec<usize> {
        picks.iter().filter_map(|pick| self.picks.iter().position(|other| other == pick)).collect()
    }

    pub(crate) fn picks_of(&self, choices: &[usize]) -> Vec<Pick> {
        choices.iter().map(|&choice| self.picks[choice]).collect()
    }
}

/// Makes a gate of each choice that changes the setting. Gives the settings that there can be, and
/// by set of gates the index of its setting.
fn open_gates(
    situation: &Situation,
    picks: &[Pick],
    choices: &mut [Choice],
) -> (Vec<Setting>, Vec<usize>) {
    let mut gates = Vec::new();
    for (&pick, choice) in picks.iter().zip(choices) {
        if Setting::of(situation, [pick]) != Setting::default() {
            choice.gate = 1 << gates.len();
            gates.push(pick);
        }
    }
    let mut settings = Vec::new();
    let index_of = |open: usize| {
        let held = gates.iter().enumerate().filter(|(bit, _)| open >> bit & 1 == 1);
        let setting = Setting::of(situation, held.map(|(_, &pick)| pick));
        settings.iter().position(|&known| known == setting).unwrap_or_else(|| {
            settings.push(setting);
            settings.len() - 1
        })
    };
    let by_gates = (0..1 << gates.len()).map(index_of).collect();
    (settings, by_gates)
}

pub(crate) fn rack(game: &Game, pick: Pick) -> Rack {
    let item = &game.items[pick.item];
    match item.kind {
        ItemKind::Artifact => Rack::Artifact,
        ItemKind::Enchantment => Rack::Enchantment,
        ItemKind::Shop if item.is_consumed(pick.mode) => Rack::Consumed,
        ItemKind::Shop if item.boots => Rack::Boots,
        ItemKind::Shop => Rack::Slot,
    }
}

pub(crate) fn slots_taken(game: &Game, picks: &[Pick]) -> usize {
    picks.iter().filter(|&&pick| rack(game, pick).takes_slot()).count()
}

fn modes(game: &Game, item: usize, switches: &BTreeMap<usize, usize>) -> std::ops::Range<usize> {
    switches.get(&item).map_or(0..game.items[item].modes.len().max(1), |&mode| mode..mode + 1)
}

/// Every way to set the free switches of some items that fits in the slots.
pub(crate) fn switchings(
    game: &Game,
    items: &[usize],
    switches: &BTreeMap<usize, usize>,
    slots: usize,
) -> Vec<Vec<Pick>> {
    let mut ways = vec![Vec::new()];
    for &item in items {
        let extend = |way: Vec<Pick>| {
            let picks = modes(game, item, switches).map(move |mode| Pick { item, mode });
            picks.filter_map(move |pick| {
                // Copies are alike, so their modes are kept in order. Only one can be consumed.
                let repeats = |earlier: &Pick| {
                    earlier.item == item
                        && (earlier.mode > pick.mode
                            || (*earlier == pick && rack(game, pick) == Rack::Consumed))
                };
                (!way.iter().any(repeats)).then(|| [&way[..], &[pick]].concat())
            })
        };
        ways = ways.into_iter().flat_map(extend).collect();
    }
    ways.retain(|way| slots_taken(game, way) <= slots);
    ways
}
