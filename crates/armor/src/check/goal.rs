//! Checks what a search is asked for.

use oddsmith_core::{
    Phrase, Refusal, Sort,
    field::{Field, excerpt},
};

use super::{
    catalogue::{outfit, position},
    values::{find, within},
};
use crate::{
    Numbers, Search,
    design::{Blow, Catalogue, Goal, Limit, Weapon},
    limits::{FIGURE, MAX_PIECES, MAX_WEIGHT, MIN_INVENTORY, TOP},
};

pub(super) fn goal(
    given: &Search,
    catalogue: &Catalogue,
    weapons: &[Weapon],
    blow: &Blow,
) -> Result<Goal, Refusal> {
    let field = Field::new("search");
    let blows = if given.mix { mix(&field.at("mix"), weapons)? } else { vec![(1.0, blow.clone())] };
    let max_weight = (given.max_weight)
        .map(|weight| field.at("max_weight").number(weight, MAX_WEIGHT))
        .transpose()?;
    let cells: u32 = field.at("min_inventory").whole(given.min_inventory, MIN_INVENTORY)?;
    let mut limits = Vec::from_iter((cells > 0).then_some(Limit::Inventory(cells.into())));
    limits.extend(on_figures(&field.at("min"), &given.min, catalogue, Limit::Floor)?);
    limits.extend(on_figures(&field.at("max"), &given.max, catalogue, Limit::Ceiling)?);
    let locked = outfit(&field.at("locked"), &given.locked, catalogue)?;
    let mut banned = field.at("banned").list(&given.banned, MAX_PIECES, |field, name| {
        let position = position(field, name, catalogue)?;
        if locked.contains(&position) {
            let reason = Phrase::new("armor.refusal.locked_and_banned");
            return Err(field.refuse(reason.with("name", excerpt(name))));
        }
        Ok(position)
    })?;
    banned.order();
    let top = field.at("top").whole(given.top, TOP)?;
    Ok(Goal { blows, mix: given.mix, max_weight, limits, locked, banned, top })
}

fn on_figures(
    field: &Field,
    given: &Numbers,
    catalogue: &Catalogue,
    limit: fn(usize, f64) -> Limit,
) -> Result<Vec<Limit>, Refusal> {
    let check = |(name, value): (&String, f64)| {
        let known = catalogue.figures.iter().map(String::as_str);
        let figure = find(&field.at(excerpt(name)), name, known)?;
        Ok(limit(figure, within(field, name, value, FIGURE)?))
    };
    given.iter().map(check).collect()
}

fn mix(field: &Field, weapons: &[Weapon]) -> Result<Vec<(f64, Blow)>, Refusal> {
    let all: f64 = weapons.iter().map(|weapon| weapon.share).sum();
    if all == 0.0 {
        return Err(field.refuse(Phrase::new("armor.refusal.empty_mix")));
    }
    let shares = weapons.iter().map(|weapon| (weapon.share / all, weapon.blow.clone()));
    Ok(shares.filter(|(chance, _)| *chance > 0.0).collect())
}
