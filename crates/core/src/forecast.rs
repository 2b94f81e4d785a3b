//! Tells early that work will take minutes. The caller brings the clock.

/// The rate of progress is timed over at least this many seconds.
const SAMPLE: f64 = 0.5;

/// Follows a [`steady_progress`](crate::vary::Sweep::steady_progress).
#[derive(Debug, Clone, Copy, Default)]
pub struct Forecast {
    /// The time and the progress from which the rate is measured.
    start: Option<(f64, f64)>,
}

impl Forecast {
    /// Takes the `progress` at a time in seconds, and gives the whole minutes that are left, if any.
    pub fn minutes_left(&mut self, seconds: f64, progress: Option<f64>) -> Option<f64> {
        // Progress starts again when a simulation gives way to the points of a `vary`.
        self.start = self.start.filter(|&(_, from)| progress.is_some_and(|now| now >= from));
        let progress = progress?;
        let (since, from) = *self.start.get_or_insert((seconds, progress));
        let is_timed = seconds - since >= SAMPLE && progress > from;
        let minutes = (1.0 - progress) / (progress - from) * (seconds - since) / 60.0;
        (is_timed && minutes >= 1.0).then(|| minutes.round())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_steady_work_of_a_minute_or_more_is_announced() {
        let after = |seconds, progress| {
            let mut forecast = Forecast::default();
            assert_eq!(forecast.minutes_left(7.0, Some(0.0)), None);
            forecast.minutes_left(7.0 + seconds, progress)
        };
        assert_eq!(after(0.6, Some(0.002)), Some(5.0));
        assert_eq!(after(0.1, Some(0.0001)), None, "too early to tell");
        assert_eq!(after(1.0, Some(0.1)), None);
        assert_eq!(after(1.0, None), None);
    }
}
