//! What a player would expect of the score: items answer threats, and no loophole wins.

use oddsmith_dota::{EventKind, Side, Status};
use serde_json::{Value, json};

use super::{casts, events, line_up, report, scenario, scenes, score, spans};
use crate::common::with;

const CASTERS: [&str; 5] = ["lion", "lina", "skywrath_mage", "shadow_shaman", "zuus"];
const ATTACKERS: [&str; 5] = ["drow_ranger", "ursa", "sniper", "templar_assassin", "clinkz"];

fn against(hero: &str, enemies: &[&str]) -> Value {
    scenario(hero, json!({"enemies": line_up(enemies)}))
}

/// The points that an item adds to some others.
fn gain(scenario: &Value, held: &[&str], item: &str) -> f64 {
    score(scenario, &[held, &[item]].concat()) - score(scenario, held)
}

fn best(hero: &str, gold: u32) -> Vec<String> {
    report(&scenario(hero, json!({"gold": gold, "search": {"top": 1}}))).builds.swap_remove(0).items
}

#[test]
fn items_answer_threats() {
    let core = ["power_treads", "desolator"];
    for (hero, held, item, more, less) in [
        ("sven", &core[..], "black_king_bar", CASTERS, ATTACKERS),
        ("luna", &core, "black_king_bar", CASTERS, ATTACKERS),
        ("luna", &core, "butterfly", ATTACKERS, CASTERS),
        ("lion", &["tranquil_boots"], "ghost", ATTACKERS, CASTERS),
    ] {
        let [more, less] = [more, less].map(|enemies| gain(&against(hero, &enemies), held, item));
        assert!(more > less, "{item} on {hero}: {more} and {less}");
    }
}

#[test]
fn linkens_sphere_gains_more_against_aimed_spells() {
    // Their usual items would give them spells to aim.
    let attackers = ["drow_ranger", "ursa", "troll_warlord", "templar_assassin", "weaver"]
        .map(|hero| json!({"hero": hero, "items": ["power_treads", "manta", "greater_crit"]}));
    let [aimed, unaimed] =
        [against("luna", &CASTERS), scenario("luna", json!({ "enemies": attackers }))]
            .map(|luna| gain(&luna, &["power_treads", "desolator"], "sphere"));
    assert!(aimed > unaimed, "{aimed} and {unaimed}");
}

#[test]
fn monkey_king_bar_gains_more_against_evasion() {
    let over_daedalus = |item: &str| {
        let enemies = ATTACKERS.map(|hero| json!({"hero": hero, "items": ["power_treads", item]}));
        let sven = scenario("sven", json!({ "enemies": enemies }));
        score(&sven, &["power_treads", "monkey_king_bar"])
            - score(&sven, &["power_treads", "greater_crit"])
    };
    assert!(over_daedalus("butterfly") > over_daedalus("eagle"));
}

#[test]
fn an_initiator_wants_a_blink_and_a_channeller_immunity() {
    for hero in ["axe", "earthshaker"] {
        assert!(best(hero, 12_000).iter().any(|item| item.ends_with("blink")), "{hero}");
    }
    assert!(best("enigma", 12_000).contains(&"black_king_bar".to_owned()));
}

#[test]
fn hiding_does_not_win() {
    let hider = ["power_treads", "cyclone", "ghost", "glimmer_cape", "invis_sword", "aeon_disk"];
    let sven = scenario("sven", json!({}));
    assert!(
        score(&sven, &hider)
            < score(&sven, &["power_treads", "black_king_bar", "harpoon", "lesser_crit"])
    );

    let fled =
        scenes(&scenario("lion", json!({"items": ["heart", "glimmer_cape", "force_staff"]})));
    let fades = fled.iter().flat_map(|scene| spans(scene, Side::Hero, Status::Invisible));
    assert_eq!(
        fades.map(|(_, seconds)| seconds).reduce(f64::max),
        Some(1.2),
        "the enemies reveal it"
    );
    let mut escapes =
        fled.iter().filter_map(|scene| Some((scene, scene.hero_escapes_at?))).peekable();
    assert!(escapes.peek().is_some());
    assert!(
        escapes.all(|(scene, at)| scene.health.last().unwrap()[0] == at),
        "an escape ends the scene"
    );
}

#[test]
fn unloading_and_dying_does_not_win() {
    let lion = scenario("lion", json!({}));
    assert!(
        score(&lion, &["boots", "dagon_5"])
            < score(&lion, &["boots", "blink", "glimmer_cape", "force_staff"])
    );

    // A Gem does nothing in a fight but make its holder richer.
    let survival = |items: &[&str]| {
        report(&with(&lion, json!({"items": items, "minute": 0}))).builds[0]
            .fight
            .as_ref()
            .unwrap()
            .points
            .survival
    };
    assert!(survival(&["gem"]) < survival(&[]));
}

#[test]
fn a_long_cooldown_is_not_ready_for_every_fight() {
    let scenes = scenes(&scenario("tidehunter", json!({"items": ["refresher", "heart", "skadi"]})));
    let used = |source| scenes.iter().filter(|scene| !casts(scene, source).is_empty()).count();
    assert!((1..=5).contains(&used("refresher")) && used("tidehunter_gush") >= 9);
}

#[test]
fn each_press_takes_time_and_chained_disables_overlap() {
    let items = [
        "sheepstick",
        "dagon",
        "veil_of_discord",
        "shivas_guard",
        "spirit_vessel",
        "octarine_core",
    ];
    let enemies = json!([{"hero": "axe", "skills": {}, "items": ["heart", "pipe"]}]);
    let keys = json!({"items": items, "enemies": enemies, "fight": {"team": false, "distance": 0}});
    let scene = scenes(&scenario("lion", keys)).swap_remove(0);
    let presses =
        scene.timeline.iter().filter(|it| it.kind == EventKind::Cast && it.side == Side::Hero);
    let presses: Vec<f64> = presses.map(|event| event.at).collect();
    assert!(
        presses.len() >= 8 && presses.windows(2).all(|pair| pair[1] - pair[0] > 0.149),
        "{presses:?}"
    );

    let mut holds =
        [Status::Stun, Status::Hex].map(|status| spans(&scene, Side::Enemy, status)).concat();
    holds.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(holds[..3].windows(2).all(|pair| pair[1].0 < pair[0].0 + pair[0].1), "{holds:?}");
}

#[test]
fn a_cheaper_spell_breaks_linkens_sphere_first() {
    let enemies = json!([{"hero": "doom_bringer", "skills": {"doom_bringer_doom": 3}, "items": ["rod_of_atos"]}]);
    let keys =
        json!({"items": ["sphere"], "enemies": enemies, "fight": {"team": false, "distance": 0}});
    let scene = scenes(&scenario("sven", keys)).swap_remove(1);
    let blocked = |source| events(&scene, EventKind::Blocked, source).count();
    assert!(blocked("rod_of_atos") > 0 && blocked("doom_bringer_doom") == 0);
    assert_eq!(casts(&scene, "doom_bringer_doom").len(), 1);
}

#[test]
fn procs_come_at_several_phases_of_their_schedule() {
    let enemies = json!([{"hero": "axe", "skills": {}, "items": ["heart"]}]);
    let fight = json!({"team": false, "distance": 0});
    let keys = json!({"skills": {}, "items": ["basher"], "enemies": enemies, "fight": fight});
    let scenes = scenes(&scenario("sven", keys));
    let opened = scenes.iter().filter(|scene| scene.opening == Side::Hero);
    let mut first_bashes: Vec<f64> =
        opened.map(|scene| spans(scene, Side::Enemy, Status::Stun)[0].0).collect();
    first_bashes.sort_by(f64::total_cmp);
    first_bashes.dedup();
    assert_eq!(first_bashes.len(), 5);
}

#[test]
fn a_hero_who_is_far_behind_is_not_told_to_stay_poor() {
    let sven = against("sven", &["lion", "axe", "sniper"]);
    assert!(gain(&sven, &[], "power_treads") > 0.0);
    assert!(gain(&sven, &["power_treads"], "greater_crit") > 0.0);
}
