//! The share of real players' costly items that some advice holds, at their own gold.

use std::fmt::Write;

use anyhow::Result;
use oddsmith_core::{GameData, reader, sampling::generator};
use oddsmith_dota::{
    Planned, Scenario,
    data::{self, Game},
};
use rand::{Rng, RngExt};
use serde_json::json;

use crate::{
    matches::{Match, Player},
    regression::SPARE_GOLD,
};

const COSTLY: u32 = 2000;
/// Their upgrades count as these items.
const FAMILIES: [&str; 3] = ["blink", "cyclone", "dagon"];

/// What a player would ask at the end of their match: with their boots, and no Shard or Blessing.
pub fn question(
    game: &Game,
    minute: f64,
    player: &Player,
    enemies: &[Player],
    random: &mut impl Rng,
) -> Result<Scenario> {
    let ids = |items: &[usize]| items.iter().map(|&it| &game.items[it].id).collect::<Vec<_>>();
    let enemy = |it: &Player| json!({"hero": game.heroes[it.hero].id, "level": it.level, "items": ids(&it.items)});
    let banned = game.items.iter().filter(|item| item.banned || item.is_always_consumed());
    Ok(reader::scenario(&json!({
        "hero": game.heroes[player.hero].id, "level": player.level, "minute": minute,
        "gold": player.gold(game) + random.random_range(0.0..SPARE_GOLD), "goal": {"plan": 1},
        "enemies": enemies.iter().map(enemy).collect::<Vec<_>>(),
        "search": {
            "owned": ids(boots(game, player).as_slice()),
            "banned": banned.map(|item| &item.id).collect::<Vec<_>>(),
        },
    }))?)
}

fn boots(game: &Game, player: &Player) -> Option<usize> {
    player.items.iter().copied().find(|&item| game.items[item].boots)
}

/// The costly ones of some items, each once.
fn costly(game: &Game, items: &[usize]) -> Vec<usize> {
    let costly = items.iter().filter(|&&it| game.items[it].cost >= COSTLY && !game.items[it].boots);
    let family = |&item: &usize| {
        let is_root = |&part: &usize| FAMILIES.contains(&game.items[part].id.as_str());
        game.tree(item).into_iter().find(is_root).unwrap_or(item)
    };
    let mut items: Vec<usize> = costly.map(family).collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// The rival: by hero, its costly items from the most popular down.
pub struct PopularityList(Vec<Vec<usize>>);

impl PopularityList {
    pub fn of(game: &Game, matches: &[Match]) -> Self {
        let mut counts = vec![vec![0; game.items.len()]; game.heroes.len()];
        for (player, _) in matches.iter().flat_map(Match::players) {
            costly(game, &player.items).into_iter().for_each(|it| counts[player.hero][it] += 1);
        }
        let ranked = |counts: Vec<i32>| {
            let mut items: Vec<usize> = (0..counts.len()).filter(|&it| counts[it] > 0).collect();
            items.sort_by_key(|&item| -counts[item]);
            items
        };
        Self(counts.into_iter().map(ranked).collect())
    }

    /// Each item in turn that the gold and the slots still allow.
    fn advice(&self, game: &Game, player: &Player, mut gold: f64) -> Vec<usize> {
        let mut items = Vec::new();
        for item in boots(game, player).into_iter().chain(self.0[player.hero].iter().copied()) {
            let cost = f64::from(game.items[item].cost);
            if cost <= gold && items.len() < 6 {
                gold -= cost;
                items.push(item);
            }
        }
        items
    }
}

/// Playing a fight is slow, so only `played` of the players are judged with it.
pub fn table(
    data: &GameData,
    list: &PopularityList,
    matches: &[Match],
    played: usize,
) -> Result<String> {
    let (game, random) = (data.get::<Game>(data::FILE)?, &mut generator(3, 0));
    let every = (10 * matches.len() / played.max(1)) | 1;
    // For all and for those who are played: players, items, and the matches of each advice.
    let mut tallies = [[0; 5]; 2];
    let all =
        matches.iter().flat_map(|it| it.players().map(|(player, foes)| (it.minute, player, foes)));
    for (at, (minute, player, enemies)) in all.enumerate() {
        let scenario = question(&game, minute, player, enemies, random)?;
        let (planned, held) = (Planned::new(&scenario, data)?, costly(&game, &player.items));
        let matched = |advice: Vec<usize>| {
            costly(&game, &advice).iter().filter(|it| held.contains(it)).count()
        };
        let is_played = at % every == 0;
        let counts = [
            1,
            held.len(),
            matched(list.advice(&game, player, scenario.gold.unwrap_or(0.0))),
            matched(planned.inventory(false)),
            if is_played { matched(planned.inventory(true)) } else { 0 },
        ];
        for tally in &mut tallies[..=usize::from(is_played)] {
            tally.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
    let mut table =
        "| Players | Popularity list | The plan without the fight | The plan |\n".to_owned();
    table += "|--:|--:|--:|--:|\n";
    for (row, [players, items, matched @ ..]) in tallies.into_iter().enumerate() {
        let [list, without, with] =
            matched.map(|it| format!("{:.1}%", 100.0 * it as f64 / items as f64));
        writeln!(
            table,
            "| {players} | {list} | {without} | {} |",
            if row == 0 { "" } else { &with }
        )?;
    }
    Ok(table)
}
