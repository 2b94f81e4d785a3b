//! The best outfits found so far.

/// Damages within this fraction of each other are equal but for rounding.
const TIE: f64 = 1e-11;

pub(super) struct Found {
    pub(super) damage: f64,
    pub(super) weight: f64,
    /// The choice in each slot.
    pub(super) picks: Vec<usize>,
}

pub(super) struct TopK {
    /// Best first: the least damage, and of equals the lighter.
    pub(super) outfits: Vec<Found>,
    size: usize,
    /// Damages this near are equal too, however small they are.
    damage_crumb: f64,
    /// The least difference between weights that are not equal.
    pub(super) weight_step: f64,
}

impl TopK {
    pub(super) fn new(size: usize, damage_crumb: f64, weight_step: f64) -> Self {
        Self { outfits: Vec::new(), size, damage_crumb, weight_step }
    }

    pub(super) fn is_full(&self) -> bool {
        self.outfits.len() == self.size
    }

    /// The damage above which an outfit gets no place, however light it is.
    pub(super) fn cutoff(&self) -> f64 {
        self.last().map_or(f64::MAX, |last| last.damage + self.tie(last))
    }

    /// The most that an outfit of at least this `damage` may weigh, if weight is its only way in.
    pub(super) fn weight_to_beat(&self, damage: f64) -> Option<f64> {
        let last = self.last().filter(|last| damage >= last.damage - self.tie(last))?;
        Some(last.weight - self.weight_step)
    }

    /// Whether such an outfit is not lethal, and would get a place.
    pub(super) fn admits(&self, damage: f64, weight: f64) -> bool {
        damage.is_finite() && self.last().is_none_or(|last| self.beats(damage, weight, last))
    }

    /// Gives an outfit that it admits its place, and says whether it is new.
    pub(super) fn insert(&mut self, found: Found) -> bool {
        if self.has(&found.picks) {
            return false;
        }
        let better =
            self.outfits.iter().take_while(|it| !self.beats(found.damage, found.weight, it));
        self.outfits.insert(better.count(), found);
        self.outfits.truncate(self.size);
        true
    }

    /// Whether an outfit with all of these choices has a place.
    pub(super) fn has(&self, picks: &[usize]) -> bool {
        self.outfits.iter().any(|found| picks.iter().all(|pick| found.picks.contains(pick)))
    }

    fn last(&self) -> Option<&Found> {
        self.outfits.get(self.size - 1)
    }

    fn tie(&self, with: &Found) -> f64 {
        (TIE * with.damage).max(self.damage_crumb)
    }

    fn beats(&self, damage: f64, weight: f64, other: &Found) -> bool {
        if (damage - other.damage).abs() <= self.tie(other) {
            weight < other.weight - self.weight_step / 2.0
        } else {
            damage < other.damage
        }
    }
}
