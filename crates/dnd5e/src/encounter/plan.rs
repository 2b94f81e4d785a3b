//! A question made ready to play, in batches of about equal work.

use oddsmith_core::{Interval, Tally, sampling};

use super::{
    brawl::Brawl,
    check::{MAX_ENCOUNTERS, Question},
    day::{Day, Schedule},
    replay,
    report::{Replays, Report, Sides, Watch},
    simulation::{self, Totals},
};
use crate::combat::REHEARSAL;

/// About how many dice a batch rolls.
const BATCH_WORK: u64 = 150_000;

/// The stream of dice of the days that are played to plan the rest, which no batch reaches.
const PILOT_STREAM: u64 = 1 << 39;
/// So many days measure a day's work.
const PILOT_DAYS: u64 = 4;
/// A day of more work is not rehearsed, as that could not be stopped soon enough.
const MAX_REHEARSED: u64 = 20_000;

pub(super) struct Plan {
    pub(super) question: Question,
    schedule: Schedule,
    /// A quicker way to play it, if it is one.
    brawl: Option<Brawl>,
    pub(super) work_per_day: u64,
}

impl Plan {
    pub(super) fn new(question: Question) -> Self {
        let schedule = Schedule::new(&question);
        let mut day = Day::<()>::new(&schedule, 0, PILOT_STREAM + 1);
        let (mut days, mut work) = (0, 0);
        while days < PILOT_DAYS && work < BATCH_WORK {
            day.play();
            (days, work) = (days + 1, work + day.work());
        }
        let brawl = Brawl::new(&question, schedule.first());
        Self { work_per_day: work.div_ceil(days).max(1), brawl, schedule, question }
    }

    /// The plan for so many days. If they are many, its casters are held to their shortlists.
    pub(super) fn rehearsed(question: Question, days: u64) -> Self {
        let mut plan = Self::new(question);
        if days >= 5 * REHEARSAL
            && plan.work_per_day <= MAX_REHEARSED
            && plan.schedule.has_casters()
        {
            // Its dice are the same under every seed, and so are the shortlists.
            let mut day = Day::<()>::new(&plan.schedule, 0, PILOT_STREAM);
            let mut reached = [0; MAX_ENCOUNTERS];
            for _ in 0..REHEARSAL {
                day.play();
                reached[..day.played().count()].iter_mut().for_each(|times| *times += 1);
            }
            plan.schedule.shortlist(reached.partition_point(|times| 2 * times >= REHEARSAL));
        }
        plan
    }

    /// For the first encounter, once about a rehearsal has been played.
    pub(super) fn shortlist(&mut self) {
        self.schedule.shortlist(1);
    }

    pub(super) fn batch_size(&self) -> u64 {
        BATCH_WORK.div_ceil(self.work_per_day)
    }

    /// Plays so many days with the dice of this `stream`.
    pub(super) fn play(&self, stream: u64, days: u64, totals: &mut Totals) {
        let seed = self.question.seed;
        match &self.brawl {
            Some(brawl) => {
                brawl.play(self.schedule.first(), sampling::generator(seed, stream), days, totals);
            }
            None => simulation::play(&mut Day::new(&self.schedule, seed, stream), days, totals),
        }
    }

    /// The days that put each chance `within` this error, as judged from a first few that are not
    /// counted. A chance near 0 or 1 needs far fewer than one near a half.
    pub(super) fn days_for(&self, within: f64) -> u64 {
        const Z: f64 = 1.96;
        let mut totals = Totals::new(&self.question);
        self.play(PILOT_STREAM, self.batch_size().min(300), &mut totals);
        let variance = |watch| {
            let Interval { low, high, .. } = Interval::wilson(totals.times(watch), totals.runs());
            let chance = 0.5_f64.clamp(low, high);
            chance * (1.0 - chance)
        };
        let most =
            [Watch::Win, Watch::Drop, Watch::Death].map(variance).into_iter().fold(0.0, f64::max);
        (most * (Z / within) * (Z / within)).ceil() as u64
    }

    pub(super) fn replays(&self) -> Replays {
        replay::pick(&self.schedule, self.question.seed, self.work_per_day)
    }
}

/// The report of the days that `tally` has counted, if it has counted any.
pub(super) fn report(question: &Question, tally: &Tally) -> Option<Report> {
    let simulated = simulation::outcome(tally)?;
    let stages = simulation::stages(question, tally);
    let foes = question.encounters.iter().flat_map(|encounter| &encounter.foes);
    let notices = question.party.iter().chain(foes).flat_map(|group| &group.creature.notices);
    Some(Report {
        simulated,
        members: Sides { a: simulation::party(question, tally), b: stages[0].b.clone() },
        rating: stages[0].rating,
        day: if stages.len() > 1 { stages } else { Vec::new() },
        range: Vec::new(),
        suggestions: Vec::new(),
        search: None,
        replays: None,
        notices: notices.cloned().collect(),
    })
}
