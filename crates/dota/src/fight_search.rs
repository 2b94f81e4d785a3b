//! The best build found for a played fight, by enumeration or else by local search.
//!
//! A played fight has no useful bound. Where few builds are legal, all are played, and the answer
//! is proven. Otherwise hill climbing starts from the hero's usual purchase, `mine`, a greedy build
//! and the best builds of the sheet's measures. At each build it plays the gain of adding each
//! item and the loss of dropping each, sums those to rank the exchanges of several items, and plays
//! the most promising. It ends when every single swap has been played and none is better.
//!
//! Such a climb finds another peak for each amount of gold. So it is also started from the best
//! builds of a beam search that goes up by price, which the amount does not steer.
//!
//! The search is sequential and takes no hints, so a scenario always has the same answer.

mod climb;
mod exchange;
mod habits;
mod ladder;
mod path;
mod scores;
mod seeds;
mod shop;
mod work;

pub(crate) use work::Fighting;
