//! The best outfits found so far.

/// Damages within this fraction of each other are equal but for rounding.
const TIE: f64 = 1e-11;

/// How good an outfit is, or the best that a branch can hope for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Merit {
    pub(super) damage: f64,
    /// The weight to spare: of equals, the lighter wins.
    pub(super) spare: f64,
}

pub(super) struct Place {
    pub(super) merit: Merit,
    /// The index of the choice in each slot.
    pub(super) picks: Vec<usize>,
}

pub(super) struct Podium {
    /// Best first.
    pub(super) places: Vec<Place>,
    size: usize,
    crumb: f64,
}

impl Podium {
    pub(super) fn new(size: usize, crumb: f64) -> Self {
        Self { places: Vec::new(), size, crumb }
    }

    /// The damage above which an outfit gets no place, however light it is.
    pub(super) fn cutoff(&self) -> f64 {
        self.last().map_or(f64::MAX, |last| last.damage * (1.0 + TIE))
    }

    /// Whether such an outfit meets the limit on weight, is not lethal, and would get a place.
    pub(super) fn admits(&self, merit: Merit) -> bool {
        merit.spare >= 0.0
            && merit.damage.is_finite()
            && self.last().is_none_or(|last| self.beats(merit, last))
    }

    /// Gives the outfit the place that it earns, and says whether that is the first.
    pub(super) fn offer(&mut self, merit: Merit, picks: &[usize]) -> bool {
        if !self.admits(merit) || self.has(picks) {
            return false;
        }
        let rank = self.places.iter().take_while(|place| !self.beats(merit, place.merit)).count();
        self.places.insert(rank, Place { merit, picks: picks.to_vec() });
        self.places.truncate(self.size);
        rank == 0
    }

    /// Whether an outfit that begins with these picks has a place.
    pub(super) fn has(&self, picks: &[usize]) -> bool {
        self.places.iter().any(|place| place.picks.starts_with(picks))
    }

    fn last(&self) -> Option<Merit> {
        self.places.get(self.size - 1).map(|place| place.merit)
    }

    fn beats(&self, merit: Merit, other: Merit) -> bool {
        if (merit.damage - other.damage).abs() <= TIE * other.damage {
            merit.spare > other.spare + self.crumb
        } else {
            merit.damage < other.damage
        }
    }
}
