//! The job of a plan: what players buy at once, then the same with the fight's part and its reasons.

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
};

use super::{
    first,
    lift::Opposition,
    planner::{Asked, Planner, Setting},
    review::review,
    summary,
};
use crate::{
    ItemKind, NextItem, Plan, Report,
    buyer::{Buyer, Offer, Purse},
    data::Allies,
    draft::{Draft, at_minute, switched_on},
    fight::{Matchup, Threat},
    model::{Pick, Situation},
    question::{Constraints, Question},
    scoring::Scorer,
    slots::{slots_taken, worn},
    summary::mine_outside,
    trade::less,
    training,
};

/// About as many purchases as a plan has.
const USUAL_STEPS: f64 = 12.0;

pub(crate) struct Planning {
    question: Question,
    constraints: Constraints,
    draft: Draft,
    buyer: Buyer,
    opposition: Opposition,
    asked: Asked,
    required: Vec<usize>,
    /// The plan that the fight has a part in, while it is being made.
    planner: Option<Planner>,
    report: Option<Report>,
}

/// An item that a plan for a given gold considers.
pub struct Candidate {
    /// The item.
    pub id: String,
    /// That the player holds it, by what players buy.
    pub log_odds: f64,
    /// Its gain against these enemies in the played fight, less that against average ones.
    pub advantage: f64,
}

impl Planning {
    pub(crate) fn new(
        question: Question,
        constraints: Constraints,
        draft: Draft,
        is_draft: bool,
    ) -> Result<Self, Refusal> {
        let Question { situation, shopping, .. } = &question;
        let mut buyer = buyer(&question, &constraints, &draft);
        let (asked, held, gold) = match &shopping.inventory {
            Some(held) => {
                let (gold, minute) = (shopping.gold, situation.minute);
                // Of the backpack, only what can be built into something has a part in the plan.
                let mut idle = held.stowed.clone();
                idle.retain(|&it| {
                    buyer.game().items[it].boots || buyer.game().items[it].is_consumable()
                });
                let purse =
                    Purse { items: less(&held.items, &idle), gold, minute, ..Purse::default() };
                let income = buyer.income(minute, minute + constraints.horizon);
                (Asked::Inventory(purse, constraints.horizon), &held.items[..], gold + income)
            }
            None if is_draft => (Asked::Draft, &[][..], f64::from(u32::MAX / 4)),
            None => (Asked::Gold(shopping.gold - constraints.reserve), &[][..], shopping.gold),
        };
        if matches!(asked, Asked::Gold(_)) {
            constraints.check_gold(&question, gold)?;
        }
        let required = first::required(&question, &constraints, &buyer, held, gold)?;
        buyer.owned.clone_from(&required);
        let opposition = Opposition::new(situation, &draft);
        let (planner, report) = (None, None);
        Ok(Self {
            question,
            constraints,
            draft,
            buyer,
            opposition,
            asked,
            required,
            planner,
            report,
        })
    }

    fn setting(&self) -> Setting<'_> {
        let Self { buyer, opposition, asked, required, .. } = self;
        Setting { buyer, opposition, asked, required }
    }

    /// The items that the fight is asked about, for a given gold.
    pub(crate) fn candidates(&self) -> Vec<Candidate> {
        let tried = self.setting().advantages_for(self.question.shopping.gold).into_iter();
        let describe = |(offer, advantage): (Offer, f64)| {
            let id = self.buyer.game().items[offer.item].id.clone();
            Candidate { id, log_odds: offer.log_odds, advantage }
        };
        tried.map(describe).collect()
    }

    /// The inventory for a given gold, with nothing else of the plan.
    pub(crate) fn inventory(&self, is_played: bool) -> Vec<usize> {
        Planner::new(self.setting(), is_played).target
    }

    /// The inventory that is asked for, its minute, and the gold that there is for it.
    fn build(&self, planner: &Planner) -> (Vec<usize>, f64, f64) {
        let (buyer, now) = (&self.buyer, self.question.situation.minute);
        match &self.asked {
            Asked::Draft => {
                let Purse { items, minute, .. } = planner.purse_at(f64::MAX);
                (items.clone(), *minute, buyer.cost(items).into())
            }
            Asked::Gold(_) => (planner.target.clone(), now, self.question.shopping.gold),
            Asked::Inventory(first, horizon) => {
                let then = now + horizon;
                let Purse { items, gold, minute, .. } = planner.purse_at(then);
                let left = gold + buyer.income(*minute, then) - buyer.reserve;
                let next = planner.bought.iter().find(|bought| bought.purse.minute > then);
                let part = next.and_then(|next| buyer.big_part(items, &next.offer, left));
                let items = items.iter().copied().chain(part.filter(|&it| buyer.on_sale[it]));
                (
                    worn(buyer.game(), &items.collect::<Vec<_>>()),
                    then,
                    first.gold + buyer.income(now, then),
                )
            }
        }
    }

    fn answer(&self, planner: &Planner, is_played: bool) -> Report {
        let (question, buyer, game) = (&self.question, &self.buyer, self.buyer.game());
        let (mut items, minute, gold) = self.build(planner);
        let mut ours = at_minute(&buyer.popularity, &question.situation, minute);
        let (mut matchup, lineup) = self.draft.at(&ours);
        let is_neutral = |&&item: &&usize| game.items[item].kind != ItemKind::Shop;
        items.extend(self.constraints.owned.iter().filter(is_neutral));
        let mut picks = switched_on(game, &items);
        if is_played {
            picks =
                Scorer::playing(&ours, &matchup).best_switches(&items, &question.shopping.switches);
            self.add_neutrals(&matchup, &mut picks);
            if self.constraints.skills {
                let mut trained = matchup.situation.clone();
                training::climb(&mut trained, |it: &Situation| matchup.score_as(it, &picks));
                ours.training.clone_from(&trained.training);
                matchup.situation = trained;
            }
        }
        let scorer = Scorer::playing(&ours, &matchup);
        let mine = self.mine_if_as_good(&scorer, &picks);
        let mut listed: Vec<_> =
            mine.into_iter().chain([picks]).map(|it| question.arranged(it)).collect();
        listed.dedup_by_key(|picks| question.bought(picks));
        let mut report = question.report(&scorer, &listed, gold);
        if matches!(self.asked, Asked::Gold(_)) {
            report.notices.extend(mine_outside(&report));
        }
        if self.constraints.skills {
            report.set_training(&ours);
        }
        if matches!(self.asked, Asked::Draft) {
            report.gold = gold;
        }
        let is_named = |hero| self.draft.enemies.iter().any(|it| it.is_named && it.hero == hero);
        let invisible = matchup.threats(Threat::Invisibility);
        let invisible = invisible.filter(|&(hero, size)| size > 0.0 && is_named(hero));
        let fitted = &buyer.popularity.fitted;
        report.plan = Some(Plan {
            position: buyer.position as u8 + 1,
            patch: fitted.patch.clone(),
            matches: fitted.matches,
            steps: planner.steps.clone(),
            situational: if is_played { planner.situational(self.setting()) } else { Vec::new() },
            invisible: invisible.map(|(hero, _)| game.heroes[hero].id.clone()).collect(),
            is_played,
        });
        (report.lineup, report.next) = (Some(lineup), self.next(planner));
        let purchases = Some(&question.shopping.purchases).filter(|it| is_played && !it.is_empty());
        report.review = purchases.map(|it| review(self.setting(), &planner.bought, it));
        report.summary = summary::of_plan(&ours, &buyer.popularity, &self.asked, &report);
        report
    }

    /// For each kind of neutral item that is not fixed, the one that does best in the fight.
    fn add_neutrals(&self, matchup: &Matchup, picks: &mut Vec<Pick>) {
        let game = self.buyer.game();
        for kind in [ItemKind::Artifact, ItemKind::Enchantment] {
            if picks.iter().any(|pick| game.items[pick.item].kind == kind) {
                continue;
            }
            let is_open =
                |&item: &usize| game.items[item].kind == kind && self.constraints.stock[item] > 0;
            let open =
                switched_on(game, &(0..game.items.len()).filter(is_open).collect::<Vec<_>>());
            let tried =
                open.into_iter().map(|new| (new, matchup.score(&[&picks[..], &[new]].concat())));
            let best = tried.max_by(|a, b| a.1.total_cmp(&b.1));
            picks.extend(best.map(|(pick, _)| pick));
        }
    }

    fn next(&self, planner: &Planner) -> Option<NextItem> {
        let (Asked::Inventory(now, _), buyer) = (&self.asked, &self.buyer) else { return None };
        let (bought, game) = (planner.bought.first()?, buyer.game());
        let (offer, minutes) = (&bought.offer, bought.purse.minute - now.minute);
        // A part can wait in the backpack.
        let slots = buyer.free_slots(&now.items).max(1) as usize;
        let gold = now.gold - buyer.reserve;
        let mut next = NextItem::new(game, offer.item, &offer.from, &bought.sold, gold, slots);
        // The shop may not have it yet.
        next.buy_now.retain(|id| minutes == 0.0 || *id != next.id);
        Some(NextItem { minutes: Some(minutes), ..next })
    }

    /// For a given gold, `mine` if the limits allow it and it fights at least as well as `picks`.
    fn mine_if_as_good(&self, scorer: &Scorer, picks: &[Pick]) -> Option<Vec<Pick>> {
        let (Asked::Gold(gold), limits) = (&self.asked, &self.constraints) else { return None };
        let mine = self.question.mine(scorer, picks)?;
        let items: Vec<usize> = mine.iter().map(|pick| pick.item).collect();
        let copies = |item: usize| items.iter().filter(|&&other| other == item).count();
        let is_legal = f64::from(self.buyer.cost(&items)) <= *gold
            && slots_taken(self.buyer.game(), &mine) <= limits.slots
            && items.iter().all(|&item| copies(item) <= limits.stock[item].into())
            && less(&limits.owned, &items).is_empty();
        let score = scorer.score_within(&mine, &limits.floors).filter(|_| is_legal)?;
        (score >= scorer.score(picks)).then_some(mine)
    }
}

fn buyer(question: &Question, constraints: &Constraints, draft: &Draft) -> Buyer {
    let Question { situation, shopping, .. } = question;
    let game = &situation.game;
    // Two of an aura do no more than one.
    let allies = draft.allies.iter().filter_map(|ally| ally.items.as_ref()).flatten();
    let for_all = |&&item: &&usize| game.items[item].power.play.allies == Some(Allies::All);
    let doubled: Vec<usize> = allies.filter(for_all).copied().collect();
    let is_on_sale = |(item, &stock): (usize, &u8)| {
        stock > 0 && (game.items[item].boots || !doubled.contains(&item))
    };
    let mut buyer = Buyer::new(&draft.popularity, situation.hero, situation.role.position);
    if shopping.purchases.is_empty() || shopping.inventory.is_some() {
        buyer.gpm = (shopping.gpm > 0.0).then_some(shopping.gpm);
    } else {
        // A review's plan is as rich as the player was, so that their minutes compare.
        buyer.growth = buyer.growth.reaching(shopping.gold, situation.minute);
    }
    buyer.on_sale = constraints.stock.iter().enumerate().map(is_on_sale).collect();
    buyer.kept = shopping
        .inventory
        .iter()
        .flat_map(|held| [&held.kept[..], &held.stowed].concat())
        .collect();
    buyer.sells_big = constraints.sell;
    buyer.owned.clone_from(&constraints.owned);
    buyer.owned.retain(|&item| game.items[item].kind == ItemKind::Shop);
    (buyer.slots, buyer.reserve) = (constraints.slots, constraints.reserve);
    buyer
}

impl Work<Report> for Planning {
    fn step(&mut self) -> Result<Step, Refusal> {
        if self.report.is_none() {
            let mut planner = Planner::new(self.setting(), false);
            while planner.advance(self.setting()).is_some() {}
            self.report = Some(self.answer(&planner, false));
            return Ok(Step::Working(0.0));
        }
        let mut planner = self.planner.take().unwrap_or_else(|| Planner::new(self.setting(), true));
        if planner.advance(self.setting()).is_none() {
            self.report = Some(self.answer(&planner, true));
            return Ok(Step::Done);
        }
        let done = self.planner.insert(planner).bought.len() as f64;
        Ok(Step::Working((done / USUAL_STEPS).min(0.9)))
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        self.report.clone()
    }
}
