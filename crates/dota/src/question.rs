//! A scenario once it is checked, with its ids looked up.

use std::collections::BTreeMap;

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{Figure, Note, data::Game, model::Situation, trade::Holdings};

/// A scenario that makes sense.
pub(crate) struct Question {
    pub situation: Situation,
    /// The measures that count, each with a positive weight. A played fight has none.
    pub goal: Vec<(Figure, f64)>,
    pub shopping: Shopping,
    pub notices: Vec<Phrase>,
    /// What of the enemy's items is not counted.
    pub enemy_notes: Vec<Note>,
}

/// Items are indices into the game's list.
#[derive(Clone)]
pub(crate) struct Shopping {
    /// In a match, the gold in hand.
    pub gold: f64,
    pub gpm: f64,
    /// In a match, the items held.
    pub inventory: Option<Holdings>,
    /// By item, the mode that it is fixed in.
    pub switches: BTreeMap<usize, usize>,
    pub mine: Option<Vec<usize>>,
    /// The items to review, each with its minute if that is known.
    pub purchases: Vec<(usize, Option<f64>)>,
    pub task: Task,
    pub curve: bool,
    pub saving: bool,
    pub order: bool,
    pub brief: bool,
}

impl Shopping {
    /// The solver's budget for this much gold, or in a match this much in hand.
    pub(crate) fn budget(&self, gold: f64) -> u32 {
        let spendable = gold - self.reserve(gold);
        (2.0 * spendable + 1e-6) as u32 + self.inventory.as_ref().map_or(0, Holdings::worth)
    }

    /// The part of this much gold that stays in hand.
    pub(crate) fn reserve(&self, gold: f64) -> f64 {
        match &self.task {
            Task::Search(constraints) => constraints.reserve.min(gold),
            Task::Evaluate(_) => 0.0,
        }
    }

    /// Whether some bought items hold, or are made of, all that may not be sold.
    pub(crate) fn keeps(&self, items: &[usize]) -> bool {
        self.inventory.as_ref().is_none_or(|held| held.is_kept_by(items))
    }

    /// The price of some bought items against that budget.
    pub(crate) fn price(&self, game: &Game, items: &[usize]) -> u32 {
        match &self.inventory {
            Some(holdings) => holdings.half_coins(items),
            None => items.iter().map(|&item| 2 * game.items[item].cost).sum(),
        }
    }
}

#[derive(Clone)]
pub(crate) enum Task {
    Evaluate(Vec<usize>),
    Search(Constraints),
}

impl Task {
    pub(crate) fn floors(&self) -> &[(Figure, f64)] {
        match self {
            Self::Search(constraints) => &constraints.floors,
            Self::Evaluate(_) => &[],
        }
    }
}

#[derive(Clone)]
pub(crate) struct Constraints {
    pub slots: usize,
    /// By item, the most copies, owned ones included.
    pub stock: Vec<u8>,
    /// Fixed neutrals too.
    pub owned: Vec<usize>,
    /// In the units of the sheet.
    pub floors: Vec<(Figure, f64)>,
    pub top: usize,
    /// Whether the ranks and talents are chosen too.
    pub skills: bool,
    /// For a played fight in a match, the minutes of income to look ahead.
    pub horizon: f64,
    /// The gold that stays in hand.
    pub reserve: f64,
    /// For a played fight, whether any held item may be sold, and at any time.
    pub sell: bool,
}

impl Constraints {
    /// Refuses owned items that the gold does not pay for.
    pub(crate) fn check_gold(&self, question: &Question, gold: f64) -> Result<(), Refusal> {
        let Question { situation, shopping, .. } = question;
        let price = shopping.price(&situation.game, &self.owned);
        if price > shopping.budget(gold) {
            let lacking = (price - shopping.budget(gold)).div_ceil(2);
            let reason = Phrase::new("dota.refusal.owned_gold").with("lacking", lacking);
            return Err(Field::new("search.owned").refuse(reason.with("gold", gold)));
        }
        Ok(())
    }

    /// That no build meets these floors.
    pub(crate) fn unmet(&self, floors: &[(Figure, f64)], gold: f64) -> Refusal {
        let name = |&(figure, floor): &(Figure, f64)| {
            let code = if figure.is_share() { "dota.floor.share" } else { "dota.floor.plain" };
            Phrase::new(code).with("figure", figure.phrase()).with("floor", floor)
        };
        let reason = Phrase::new("dota.refusal.unmet")
            .with("floors", floors.iter().map(name).collect::<Vec<_>>());
        let field = match floors {
            [(only, _)] => Field::new("search.min").at(only.key()),
            _ => Field::new("search.min"),
        };
        field.refuse(reason.with("gold", gold).with("slots", self.slots))
    }
}
