//! A day's fights, one after another until the party fails to win. A lone encounter is a day of one.

use oddsmith_core::sampling;

use super::check::{MAX_ENCOUNTERS, Question};
use crate::combat::{Combatant, Ending, Fight, Log, Setup};

/// Each encounter's setup, and whether a short rest comes before it.
pub(super) struct Schedule(Vec<(Setup, bool)>);

impl Schedule {
    pub(super) fn new(question: &Question) -> Self {
        let encounters = question.encounters.iter();
        Self(
            encounters
                .map(|e| (Setup::new([&question.party, &e.foes], e.terms), e.after_rest))
                .collect(),
        )
    }

    pub(super) fn has_casters(&self) -> bool {
        self.0.iter().any(|(setup, _)| setup.has_casters())
    }

    /// Only for so many encounters: a rehearsal may seldom have reached the later ones.
    pub(super) fn shortlist(&mut self, encounters: usize) {
        self.0[..encounters].iter_mut().for_each(|(setup, _)| setup.shortlist());
    }

    pub(super) fn first(&self) -> &Setup {
        &self.0[0].0
    }
}

pub(super) struct Day<'a, L> {
    schedule: &'a Schedule,
    fights: Vec<Fight<'a, L>>,
    /// Of the fights that were reached when the day was last played.
    endings: Vec<Ending>,
}

impl<'a, L: Log + Default> Day<'a, L> {
    /// Each `stream` has dice of its own.
    pub(super) fn new(schedule: &'a Schedule, seed: u64, stream: u64) -> Self {
        let fights =
            (stream * MAX_ENCOUNTERS as u64..).zip(&schedule.0).map(|(stream, (setup, _))| {
                Fight::new(setup, sampling::generator(seed, stream), L::default())
            });
        Self { schedule, fights: fights.collect(), endings: Vec::new() }
    }

    /// Plays the day. It gives the last fight's winner, and the rounds of all.
    pub(super) fn play(&mut self) -> Ending {
        self.endings.clear();
        let mut day = Ending { winner: Some(0), rounds: 0 };
        let mut party: Option<&[Combatant]> = None;
        for (fight, &(_, rests)) in self.fights.iter_mut().zip(&self.schedule.0) {
            let ending = match party {
                Some(party) => fight.play_after(party, rests),
                None => fight.play(),
            };
            fight.settle(ending);
            self.endings.push(ending);
            day = Ending { rounds: day.rounds + ending.rounds, ..ending };
            if ending.winner != Some(0) {
                break;
            }
            party = Some(fight.side(0));
        }
        day
    }

    /// The fights that were reached, as they ended.
    pub(super) fn played(&self) -> impl Iterator<Item = (&Fight<'a, L>, Ending)> {
        self.fights.iter().zip(self.endings.iter().copied())
    }

    pub(super) fn last(&self) -> &Fight<'a, L> {
        &self.fights[self.endings.len() - 1]
    }

    /// About how many dice the day took.
    pub(super) fn work(&self) -> u64 {
        let played = self.schedule.0.iter().zip(&self.endings);
        played.map(|((setup, _), ending)| setup.work_per_round() * u64::from(ending.rounds)).sum()
    }

    pub(super) fn into_logs(self) -> impl Iterator<Item = (L, Ending)> {
        self.fights.into_iter().map(Fight::into_log).zip(self.endings)
    }
}
