//! What the policy decides, and the steady flow between two events carries out.

/// What a unit does until the next event.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    /// Whether it is free to walk and attack.
    pub is_free: bool,
    /// The distance that it closes in to.
    pub stand_at: f64,
    /// The next smaller distance at which it could do something new.
    pub next_range: f64,
    /// The next moment at which it could.
    pub wake_at: f64,
}
