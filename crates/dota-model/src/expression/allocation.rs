//! The fractional knapsack, which shares a pool such as mana among uses: the best worth for
//! its cost comes first.

/// One way to spend from the pool. `T` is a figure, or a reference to one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Use<T> {
    /// How many times it can be paid for. The last may count in part.
    pub count: T,
    /// What one use is worth, which sets its place in the queue.
    pub worth: T,
    /// The part of its worth that is being added up.
    pub gives: T,
    /// Positive.
    pub cost: f64,
    /// Of the uses in one family, only the last that has a count takes part.
    pub family: Option<usize>,
}

impl<T: Copy> Use<T> {
    pub fn map<U>(self, mut read: impl FnMut(T) -> U) -> Use<U> {
        let Self { count, worth, gives, cost, family } = self;
        Use { count: read(count), worth: read(worth), gives: read(gives), cost, family }
    }
}

/// Whether a later use of the same family is `present`.
pub fn is_superseded<T>(uses: &[Use<T>], at: usize, present: impl Fn(&T) -> bool) -> bool {
    let family = uses[at].family;
    family.is_some()
        && uses[at + 1..].iter().any(|later| later.family == family && present(&later.count))
}

/// Cuts each count down to what the pool pays for. Gives the worth of one more unit in the pool.
pub fn allocate(pool: f64, uses: &mut [Use<f64>]) -> f64 {
    for at in 0..uses.len() {
        if uses[at].count > 0.0 && is_superseded(uses, at, |&count| count > 0.0) {
            uses[at].count = 0.0;
        }
    }
    let rate = |used: &Use<f64>| used.worth / used.cost;
    let mut lacking = uses.iter().map(|used| used.count * used.cost).sum::<f64>() - pool;
    let mut margin = 0.0;
    // Giving up the worst uses first is the same as paying for the best first, and is no work at
    // all in the usual case, where the pool is enough.
    while lacking > 0.0 {
        let paid = uses.iter_mut().rev().filter(|used| used.count > 0.0);
        let Some(worst) = paid.min_by(|a, b| rate(a).total_cmp(&rate(b))) else { break };
        margin = rate(worst);
        let spent = worst.count * worst.cost;
        worst.count = (spent - lacking).max(0.0) / worst.cost;
        lacking -= spent;
    }
    margin
}

/// What the uses give once they are allocated.
pub fn total_given(pool: f64, uses: &mut [Use<f64>]) -> f64 {
    allocate(pool, uses);
    uses.iter().map(|used| used.count * used.gives).sum()
}
