//! How much of a creature's part in a fight a lasting effect adds or takes away. These are
//! judgements, and only guide choices.

use crate::{
    ability::Of,
    combat::{
        power::{Change, State},
        status::Status,
    },
};

/// Of these, only the gravest that a state has counts.
const HINDRANCES: [(Status, f64); 9] = [
    (Status::CONTROLLED, 2.0),
    (Status::HELPLESS.union(Status::PETRIFIED), 1.5),
    (Status::STUNNED, 1.25),
    (Status::INCAPACITATED.union(Status::NO_ACTIONS).union(Status::AWAY), 1.0),
    (Status::INSIDE, 0.8),
    (Status::BLINDED.union(Status::RESTRAINED).union(Status::CHARMED), 0.6),
    (
        Status::POISONED
            .union(Status::FRIGHTENED)
            .union(Status::ONE_ATTACK)
            .union(Status::ENFEEBLED),
        0.35,
    ),
    (Status::PRONE.union(Status::NO_SPELLS).union(Status::GRAPPLED), 0.25),
    (Status::NO_REACTIONS.union(Status::NO_HEALING).union(Status::ACTION_OR_BONUS), 0.05),
];

/// A rule that has requirements holds about so often.
const SOMETIMES: f64 = 0.6;

/// The state's share, and what it adds to each hit.
pub(in crate::combat) fn weigh(state: &State) -> (f64, f64) {
    let gravest = HINDRANCES.iter().find(|(any, _)| state.status.intersects(*any));
    let mut weight = 0.15 * f64::from(state.decoys) - gravest.map_or(0.0, |&(_, share)| share);
    if state.status.contains(Status::INVISIBLE) {
        weight += 0.5;
    }
    let of_advantage = |of: &Of| match of {
        Of::Attack => 0.3,
        Of::Attacked => -0.25,
        Of::Save => 0.1,
        Of::Concentration | Of::Damage => 0.02,
    };
    let mut per_hit = 0.0;
    for rule in &state.rules {
        let often = if rule.requires.is_empty() { 1.0 } else { SOMETIMES };
        weight += often
            * match &rule.change {
                Change::Advantage(of) => of_advantage(of),
                Change::Disadvantage(of) => -of_advantage(of),
                Change::Add(Of::Damage, amount) => {
                    per_hit += often * amount.mean;
                    0.0
                }
                // Advantage is worth about 4 on a d20.
                Change::Add(of, amount) => of_advantage(of) * amount.mean / 4.0,
                Change::Ac(ac) => 0.04 * f64::from(*ac),
                Change::Attacks(count) => 0.4 * f64::from(*count),
                Change::Resistance(kinds) => 0.06 * f64::from(kinds.count_ones().min(5)),
                Change::Immunity(_) => 0.01,
                Change::Absorbs(_) | Change::Unaffected | Change::Succeeds => 0.15,
                Change::Critical => 0.3,
            };
    }
    (weight.clamp(-2.0, 2.0), per_hit)
}
