//! What the regression knows of a player. The importer and the plan both describe players here.

use super::is_support;
use crate::data::Game;

/// A name, and how much of it a player has.
pub type Feature = (String, f64);

/// The gold in items of a player in the middle of the field.
const MIDDLE_GOLD: f64 = 12_000.0;
/// The gold a minute that such a player puts into them.
const MIDDLE_PACE: f64 = 330.0;

/// A player at one moment. Heroes and items are indices in the game's lists.
pub struct Facts<'a> {
    /// The game.
    pub game: &'a Game,
    /// The hero.
    pub hero: usize,
    /// From 0.
    pub position: usize,
    /// The minute of the match.
    pub minute: f64,
    /// The price of all that the player holds.
    pub gold: f64,
    /// Some of the player's finished items, each held or built into another that is.
    pub known: &'a [usize],
    /// The part of `gold` that those leave.
    pub left: f64,
}

impl Facts<'_> {
    /// A hero with few games has small weights of its own, and so is like its position and its kind.
    pub fn features(&self) -> Vec<Feature> {
        let hero = &self.game.heroes[self.hero];
        let (id, role, position) = (&hero.id, role(self.position), self.position + 1);
        let reach = if hero.melee { "melee" } else { "ranged" };
        let style = if hero.uptime >= 70.0 { "attacker" } else { "caster" };
        let gold = self.gold.clamp(2_000.0, 36_000.0);
        let wealth = libm::log(gold / MIDDLE_GOLD);
        let pace = libm::log(gold / self.minute.clamp(15.0, 70.0) / MIDDLE_PACE).clamp(-1.0, 1.0);
        let mut features = vec![
            ("anyone".to_owned(), 1.0),
            (format!("position {position}"), 1.0),
            (format!("{role} {reach} {style}"), 1.0),
            (format!("{role} {}", hero.primary as u8), 1.0),
            (format!("{role} pace"), 2.0 * pace),
            (id.clone(), 1.5),
            (format!("{id} {role}"), 1.0),
            (format!("{id} {position}"), 0.7),
            (format!("{id} wealth"), 1.5 * wealth),
        ];
        features.extend(spline(&format!("{role} gold"), gold / 4_000.0));
        features.extend(spline("left", libm::sqrt(self.left.clamp(0.0, 30_000.0) / 500.0)));
        for item in self.known.iter().map(|&item| &self.game.items[item].id) {
            features.push((format!("with {item}"), 1.0));
            features.push((format!("{id} with {item}"), 0.5));
        }
        features
    }

    /// The features that one enemy adds.
    pub fn against(game: &Game, enemy: usize, items: &[usize]) -> Vec<Feature> {
        let items = items.iter().map(|&item| &game.items[item]);
        let big = items.filter(|item| super::is_modelled(item) && !item.boots);
        let held = big.map(|item| (format!("against {}", item.id), 0.5));
        [(format!("against {}", game.heroes[enemy].id), 1.0)].into_iter().chain(held).collect()
    }
}

fn role(position: usize) -> &'static str {
    if is_support(position) { "support" } else { "core" }
}

/// A linear spline: a number is shared between the whole numbers on either side of it.
fn spline(name: &str, value: f64) -> [Feature; 2] {
    let (knot, past) = (value as u32, value.fract());
    [(format!("{name} {knot}"), 1.0 - past), (format!("{name} {}", knot + 1), past)]
}
