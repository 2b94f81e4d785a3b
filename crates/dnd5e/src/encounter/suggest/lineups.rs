//! Draws kinds of monster that belong together, and lists the groups that they can make.

use oddsmith_core::{Refusal, Sort, field::Field, sampling};
use rand::{RngExt, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use strum::VariantArray;

use super::{
    bands::{Kind, Pool, strength},
    request::{Shape, Suggest},
};
use crate::{encounter::MAX_CREATURES, fighter::Fighter};

const MAX_KINDS: usize = 3;
/// The fewest creatures in a horde.
const HORDE: usize = 8;
/// The most creatures in a suggested group, unless the user says.
pub const USUAL_MOST: usize = 20;
/// Each kind that the search adds has at least this share of its group's strength.
const LEAST_SHARE: f64 = 0.15;
/// So many lineups are drawn for one that suits, before less is asked of it.
const DRAWS: usize = 300;
/// A ladder has no more rungs than these.
const MAX_RUNGS: usize = 2_000;

/// The groups that some kinds make, from the weakest to the strongest.
pub(super) struct Ladder {
    /// The band, and the places in it of the kinds that follow the fixed ones.
    band: usize,
    picks: Vec<usize>,
    shape: Shape,
    /// Each group's strength and counts.
    rungs: Vec<(f64, Vec<usize>)>,
}

impl Ladder {
    pub(super) fn len(&self) -> usize {
        self.rungs.len()
    }

    pub(super) fn strength(&self, rung: usize) -> f64 {
        self.rungs[rung].0
    }

    /// The rung whose strength is nearest to this.
    pub(super) fn nearest(&self, wanted: f64) -> usize {
        let above = self.rungs.partition_point(|rung| rung.0 < wanted).min(self.len() - 1);
        let below = above.saturating_sub(1);
        if self.strength(below) * self.strength(above) > wanted * wanted { below } else { above }
    }

    /// How many times too weak or too strong its nearest rung is.
    fn miss(&self, wanted: f64) -> f64 {
        let ratio = self.strength(self.nearest(wanted)) / wanted;
        ratio.max(1.0 / ratio)
    }
}

pub(super) struct Lineups {
    pool: Pool,
    shape: Option<Shape>,
    most: usize,
    rng: Xoshiro256PlusPlus,
    /// The kinds and the shape of each ladder that has been given out.
    tried: Vec<(Vec<Fighter>, Shape)>,
    /// The band, the kinds and the shape of each ladder that has given a suggestion.
    taken: Vec<(usize, Vec<Fighter>, Shape)>,
}

impl Lineups {
    pub(super) fn new(pool: Pool, suggest: &Suggest, seed: u64) -> Result<Self, Refusal> {
        let fixed: usize = pool.fixed.iter().map(|kind| kind.counts.start()).sum();
        let most = suggest.most.unwrap_or(USUAL_MOST.max(fixed) as i64);
        let most =
            Field::new("suggest.most").whole(most, fixed.max(1) as i64..=MAX_CREATURES as i64)?;
        let rng = sampling::generator(seed, u64::MAX);
        Ok(Self { pool, shape: suggest.shape, most, rng, tried: Vec::new(), taken: Vec::new() })
    }

    /// A ladder that has not been tried. It reaches the strength `aim`, and differs from the
    /// suggestions so far, as well as can be.
    pub(super) fn next(&mut self, aim: f64) -> Option<Ladder> {
        /// A miss by this factor is none, since strengths are rough.
        const ROUGH: f64 = 1.15;
        let mut bands: Vec<_> = (0..self.pool.bands.len()).collect();
        if bands.iter().any(|&band| self.most_strength(band) >= aim) {
            bands.retain(|&band| self.most_strength(band) * ROUGH >= aim);
        }
        let mut best: Option<(f64, Ladder)> = None;
        for _ in 0..DRAWS {
            let Some(ladder) = self.draw(&bands, aim) else { continue };
            let flaw = ladder.miss(aim).max(ROUGH) * self.sameness(&ladder);
            if best.as_ref().is_none_or(|(least, _)| flaw < *least) {
                best = Some((flaw, ladder));
            }
            if flaw == ROUGH {
                break;
            }
        }
        let (_, ladder) = best?;
        self.tried.push((self.added(ladder.band, &ladder.picks), ladder.shape));
        Some(ladder)
    }

    /// Notes that the ladder has given a suggestion.
    pub(super) fn take(&mut self, ladder: &Ladder) {
        self.taken.push((ladder.band, self.added(ladder.band, &ladder.picks), ladder.shape));
    }

    /// Whether the ladder could give the first suggestion with one of the user's own monsters.
    pub(super) fn is_awaited(&self, ladder: &Ladder) -> bool {
        self.lacks_own() && self.is_own(ladder.band)
    }

    fn is_own(&self, band: usize) -> bool {
        band >= self.pool.bands.len() - self.pool.own
    }

    fn lacks_own(&self) -> bool {
        self.pool.own > 0 && !self.taken.iter().any(|(band, ..)| self.is_own(*band))
    }

    /// The foes of a rung, from the strongest kind.
    pub(super) fn foes(&self, ladder: &Ladder, rung: usize) -> Vec<Fighter> {
        let mut kinds: Vec<_> =
            self.kinds(ladder.band, &ladder.picks).zip(&ladder.rungs[rung].1).collect();
        kinds.order_by(|one, other| other.0.xp.cmp(&one.0.xp));
        let foe = |(kind, &count): (&Kind, &usize)| kind.fighter.counted(Some(count as i64));
        kinds.into_iter().map(foe).collect()
    }

    fn kinds<'a>(
        &'a self,
        band: usize,
        picks: &'a [usize],
    ) -> impl Iterator<Item = &'a Kind> + Clone {
        self.pool.fixed.iter().chain(picks.iter().map(move |&at| &self.pool.bands[band][at]))
    }

    /// The kinds that are not fixed, in an order of their own.
    fn added(&self, band: usize, picks: &[usize]) -> Vec<Fighter> {
        let mut added: Vec<_> =
            picks.iter().map(|&at| self.pool.bands[band][at].fighter.clone()).collect();
        added.order_by(|one, other| one.monster.cmp(&other.monster));
        added
    }

    /// 1 for a ladder that has nothing in common with the suggestions, and more for each thing.
    fn sameness(&self, ladder: &Ladder) -> f64 {
        let added = self.added(ladder.band, &ladder.picks);
        let common = self.taken.iter().map(|(band, kinds, shape)| {
            // Hordes have the finest ladders, and would otherwise crowd out the rest.
            let is_another_horde =
                self.shape.is_none() && [*shape, ladder.shape] == [Shape::Horde; 2];
            4 * usize::from(is_another_horde)
                + usize::from(*band == ladder.band)
                + 2 * kinds.iter().filter(|it| added.contains(it)).count()
        });
        // Until one of the user's own monsters is among them, all others have that in common.
        let passes_over = self.lacks_own() && !self.is_own(ladder.band);
        1.0 + 0.05 * (common.sum::<usize>() + usize::from(passes_over)) as f64
    }

    /// About the most strength that a group of the band has.
    fn most_strength(&self, band: usize) -> f64 {
        let whole = |kind: &Kind| strength(kind.xp) * self.most.min(*kind.counts.end()) as f64;
        let most = self.pool.bands[band].iter().map(whole).fold(0.0, f64::max);
        1.5 * most + self.pool.fixed.iter().map(whole).sum::<f64>()
    }

    /// Some kinds of one of the `eligible` bands.
    fn draw(&mut self, eligible: &[usize], aim: f64) -> Option<Ladder> {
        let Pool { fixed, bands, own } = &self.pool;
        let shape = self.shape.or_else(|| Shape::VARIANTS.choose(&mut self.rng).copied())?;
        let room = if bands.is_empty() { 0 } else { MAX_KINDS.saturating_sub(fixed.len()) };
        let room = room.min(shape.most().saturating_sub(fixed.len()));
        let count = self.rng.random_range(usize::from(fixed.is_empty())..=room.max(1)).min(room);
        // However few the user's own monsters are, a third of the draws are theirs.
        let theirs = &eligible[eligible.partition_point(|&band| band < bands.len() - own)..];
        let among =
            if !theirs.is_empty() && self.rng.random_ratio(1, 3) { theirs } else { eligible };
        let band = among.choose(&mut self.rng).copied().unwrap_or(0);
        let mut picks = Vec::new();
        for _ in 0..count {
            // Kinds that are far too weak or too strong are drawn only now and then.
            let members = &bands[band];
            let suits = |at: &usize| {
                let (one, most) = (strength(members[*at].xp), *members[*at].counts.end());
                one < 1.5 * aim
                    && one * most.min(self.most).min(shape.most()) as f64 > LEAST_SHARE * aim
            };
            let is_free = self.rng.random_ratio(1, 4);
            let choice: Vec<_> = (0..members.len()).filter(|at| is_free || suits(at)).collect();
            picks.extend(choice.choose(&mut self.rng).filter(|at| !picks.contains(*at)).copied());
        }
        let added = self.added(band, &picks);
        let kinds: Vec<_> = self.kinds(band, &picks).collect();
        let lone = |kinds: &[&Kind]| kinds.iter().filter(|kind| kind.is_lone()).count();
        let is_new = self.taken.iter().all(|(_, kinds, _)| *kinds != added)
            && self.tried.iter().all(|tried| (&tried.0, tried.1) != (&added, shape));
        let has_two_leaders = lone(&kinds[fixed.len()..]) > 0 && lone(&kinds) > 1;
        let rungs = if is_new && !has_two_leaders { self.rungs(&kinds, shape) } else { Vec::new() };
        (!rungs.is_empty()).then_some(Ladder { band, picks, shape, rungs })
    }

    fn rungs(&self, kinds: &[&Kind], shape: Shape) -> Vec<(f64, Vec<usize>)> {
        let most = self.most.min(shape.most());
        let mut groups = vec![Vec::new()];
        for kind in kinds {
            let longer = groups.iter().flat_map(|counts: &Vec<usize>| {
                let room = most.saturating_sub(counts.iter().sum());
                let fitting = kind.counts.clone().take_while(move |&count| count <= room);
                fitting.map(|count| [&counts[..], &[count]].concat())
            });
            groups = longer.take(MAX_RUNGS).collect();
        }
        let each: Vec<f64> = kinds.iter().map(|kind| strength(kind.xp)).collect();
        let rung = |counts: Vec<usize>| {
            let shares = counts.iter().zip(&each).map(|(&count, each)| count as f64 * each);
            let whole: f64 = shares.clone().sum();
            let all_matter = shares.skip(self.pool.fixed.len()).all(|it| it >= LEAST_SHARE * whole);
            (all_matter && shape.fits(kinds, &counts)).then_some((whole, counts))
        };
        let mut rungs: Vec<_> = groups.into_iter().filter_map(rung).collect();
        rungs.order_by(|one, other| one.0.total_cmp(&other.0));
        rungs
    }
}

impl Shape {
    fn fits(self, kinds: &[&Kind], counts: &[usize]) -> bool {
        let groups = || kinds.iter().zip(counts.iter().copied());
        let count = |wanted: &dyn Fn(&Kind) -> bool| -> usize {
            groups().filter(|(kind, _)| wanted(kind)).map(|(_, count)| count).sum()
        };
        let strongest = kinds.iter().map(|kind| kind.xp).max();
        let (all, leaders) = (count(&|_| true), count(&|kind| Some(kind.xp) == strongest));
        match self {
            Self::Boss => all == 1,
            Self::Minions => leaders == 1 && all >= 3,
            Self::Pack => all == 2 || leaders > 1,
            Self::Horde => all >= HORDE && 4 * count(&Kind::comes_in_numbers) >= 3 * all,
        }
    }

    /// The most creatures in such a group.
    fn most(self) -> usize {
        match self {
            Self::Boss => 1,
            Self::Minions => 9,
            Self::Pack => HORDE - 1,
            Self::Horde => MAX_CREATURES,
        }
    }
}
