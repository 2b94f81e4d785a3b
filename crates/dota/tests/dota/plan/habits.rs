//! A player's habits, which hold for every hero against any enemies.

use oddsmith_testkit::seeded;
use proptest::{prelude::*, sample::subsequence};
use serde_json::json;

use super::{ORDINARY, first_report, plan, purchases, scenario};
use crate::shop::{INDEX, ITEMS, Item, item};

/// A hero and five enemies.
fn drafts() -> impl Strategy<Value = Vec<&'static str>> {
    let heroes: Vec<_> = INDEX.heroes.iter().map(|hero| hero.id.as_str()).collect();
    subsequence(heroes, 6).prop_shuffle()
}

fn in_slots(ids: &[String]) -> Vec<&'static Item> {
    let held = ids.iter().map(|id| &ITEMS[item(id)]);
    held.filter(|it| it.consumed.as_deref() != Some("always")).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_match_is_bought_as_a_player_would(draft in drafts(), position in 1..=5) {
        let scenario = scenario(draft[0], &draft[1..], json!({ "position": position }));
        let plan = first_report(&scenario).plan.unwrap();
        let starting = plan.steps.iter().filter(|step| step.is_starting);
        prop_assert!((1..=600).contains(&starting.map(|step| step.gold).sum::<u32>()));
        prop_assert!(plan.steps.is_sorted_by(|a, b| a.minute <= b.minute));
        prop_assert!(purchases(&plan).count() >= 4);
        for step in purchases(&plan) {
            let held = in_slots(&step.inventory);
            let boots = held.iter().filter(|it| it.boots).count();
            prop_assert!(held.len() <= 6 && boots <= 1, "{:?}", step.inventory);
            prop_assert!(boots == 1 || step.minute < 25.0, "{:?}", step.inventory);
            prop_assert!(in_slots(&step.sell).iter().all(|it| it.cost < 2000 && !it.boots));
            prop_assert!(step.alternatives.len() <= 3);
        }
    }

    #[test]
    fn gold_buys_boots_and_no_trinkets(draft in drafts(), gold in 6_000..32_000_u32) {
        let keys = json!({"gold": gold, "minute": 35, "level": 20});
        let build = first_report(&scenario(draft[0], &draft[1..], keys)).builds.swap_remove(0);
        let mut held = in_slots(&build.items);
        held.retain(|it| it.cost > 0);
        prop_assert!(held.iter().map(|it| it.cost).sum::<u32>() <= gold && held.len() <= 6);
        prop_assert_eq!(held.iter().filter(|it| it.boots).count(), 1, "{:?}", build.items);
        prop_assert!(held.iter().all(|it| it.cost >= 400), "{:?}", build.items);
    }
}

#[test]
fn with_full_slots_the_cheapest_small_item_is_sold() {
    let held = ["power_treads", "blink", "echo_sabre", "magic_wand", "bracer", "soul_ring"];
    let keys = json!({"minute": 22, "level": 15, "inventory": held});
    let plan = plan(&scenario("magnataur", &ORDINARY, keys));
    let sold: Vec<_> = plan.steps.iter().flat_map(|step| &step.sell).take(2).collect();
    assert_eq!(sold, ["magic_wand", "bracer"]);
}

#[test]
fn an_item_that_is_begun_comes_next() {
    let held = ["power_treads", "relic"];
    let keys = json!({"minute": 15, "level": 11, "inventory": held});
    let next = plan(&scenario("sven", &ORDINARY, keys)).steps.swap_remove(0);
    assert_eq!(next.from, ["relic"]);
}

#[test]
fn a_hero_whose_players_go_barefoot_wears_the_same_boots_rich_or_poor() {
    let boots = |gold: u32| {
        let keys = json!({"position": 2, "minute": 35, "gold": gold});
        let build = first_report(&scenario("tinker", &ORDINARY, keys)).builds.swap_remove(0);
        build.items.into_iter().find(|id| ITEMS[item(id)].boots).unwrap()
    };
    assert_eq!([boots(9_000), boots(19_400), boots(28_000)], ["power_treads"; 3]);
}
