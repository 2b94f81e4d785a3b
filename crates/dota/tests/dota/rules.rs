//! How items and abilities work together, as the game's notes on them and its patch notes say.

use serde_json::{Value, json};

use crate::common::{against_plain_enemy, assert_close, number, solve, with};

/// The share of damage that the plain enemy takes, with 10 armour and 25% magic resistance.
const ARMOR: f64 = 1.0 / 1.6;
const MAGIC: f64 = 0.75;
const SECONDS: f64 = 10.0;

/// A hero of level 18 with no skills or talents, but for the `keys`.
fn scenario(hero: &str, keys: Value) -> Value {
    let bare = json!({"calc": "dota", "hero": hero, "level": 18, "skills": {}, "talents": [], "uptime": 100});
    against_plain_enemy(with(&bare, keys))
}

struct Sheet(Value);

impl Sheet {
    fn new(hero: &str, items: &[&str], keys: Value) -> Self {
        let mut report = solve(&with(&scenario(hero, keys), json!({ "items": items }))).unwrap();
        Self(report["builds"][0].take())
    }

    fn of(hero: &str, items: &[&str]) -> Self {
        Self::new(hero, items, json!({}))
    }

    fn get(&self, figure: &str) -> f64 {
        number(&self.0, &format!("sheet.{figure}"))
    }

    /// What one source gives to a figure.
    fn part(&self, figure: &str, source: &str) -> f64 {
        let parts = self.0["working"].as_array().unwrap().iter();
        let parts = parts.filter(|part| part["figure"] == figure && part["source"] == source);
        parts.map(|part| number(part, "value")).sum()
    }
}

#[test]
fn buckler_aura_yields_to_the_auras_that_add_up() {
    let armor = |items: &[&str]| Sheet::of("lion", items).get("armor");
    assert_close(armor(&["buckler"]) - armor(&[]), 2.0 + 1.0);
    for other in ["vladmir", "assault", "ristuls_devotion", "crimson_guard"] {
        assert_close(armor(&["buckler", other]) - armor(&[other]), 2.0);
    }
    assert_close(armor(&["vladmir", "assault"]) - armor(&["assault"]), 2.0 + 1.0);
    assert_close(Sheet::of("lion", &["buckler", "assault"]).part("armor", "buckler"), 2.0);
}

#[test]
fn two_rapiers_amplify_spells_once() {
    let keys = json!({"switches": {"rapier": "spell_amp"}});
    assert_close(Sheet::new("lion", &["rapier", "rapier"], keys).get("spell_amp"), 0.25);
}

#[test]
fn restoration_stacks_diminishingly() {
    let lion = Sheet::new("lion", &["sange", "enhancement_crude"], json!({"minute": 65}));
    let [sange, crude] = ["sange", "enhancement_crude"].map(|id| lion.part("recovery", id));
    assert!(sange > 0.0 && crude > 0.0);
    let amplified = 2.0 - (1.0 - sange) * (1.0 - crude);
    assert_close(lion.get("recovery"), amplified * SECONDS * lion.get("health_regen"));
}

#[test]
fn spell_lifesteal_spares_pure_and_reflected_damage() {
    let stolen = |hero: &str, skill: &str| {
        let skills = json!({"skills": { format!("{hero}_{skill}"): 3 }});
        let sheet = Sheet::new(hero, &["voodoo_mask"], skills);
        assert!(sheet.get("magic") > 0.0, "{skill}");
        sheet.part("recovery", "spell_lifesteal") / (SECONDS * sheet.get("magic"))
    };
    assert_close(stolen("lion", "impale"), 0.15);
    assert_close(stolen("axe", "culling_blade"), 0.0);
    assert_close(stolen("viper", "corrosive_skin"), 0.0);
    // Succubus makes it apply to pure damage too, and has some of its own.
    assert!(stolen("queenofpain", "sonic_wave") > 0.15);
}

#[test]
fn armour_does_not_stretch_mana_shield_and_evasion_does() {
    let shield = |items: &[&str]| {
        let medusa = Sheet::of("medusa", items);
        let body = (medusa.get("health") + medusa.get("recovery")) / medusa.get("damage_taken");
        medusa.get("survival") - body
    };
    assert!(shield(&[]) > 2.0 * Sheet::of("medusa", &[]).get("mana"));
    assert_close(shield(&["platemail", "cloak"]), shield(&[]));
    let evasion = Sheet::of("medusa", &["talisman_of_evasion"]).get("evasion");
    assert_close(shield(&["talisman_of_evasion"]), shield(&[]) / (1.0 - 0.6 * evasion));
}

#[test]
fn a_bash_waits_for_its_cooldown() {
    // 25% for 100 damage, and then 2.3 seconds of nothing.
    let sven = Sheet::of("sven", &["basher", "moon_shard"]);
    let interval = 2.3 + sven.get("attack_time") / 0.25;
    assert_close(sven.part("physical", "basher"), 100.0 * ARMOR / interval);
}

#[test]
fn heroes_with_a_bash_of_their_own_get_none_from_items() {
    for hero in ["spirit_breaker", "faceless_void", "slardar"] {
        for item in ["basher", "abyssal_blade"] {
            assert_close(Sheet::of(hero, &[item]).part("physical", item), 0.0);
        }
    }
}

#[test]
fn mana_burn_ends_with_the_enemys_mana() {
    let burnt = |mana: u32| {
        let sven = Sheet::new("sven", &["diffusal_blade"], json!({"enemy": {"mana": mana}}));
        (sven.part("physical", "diffusal_blade") * SECONDS / ARMOR, sven.get("attacks"))
    };
    assert_close(burnt(100).0, 100.0);
    let (plenty, attacks) = burnt(5000);
    assert_close(plenty, 40.0 * attacks);

    // Mana Break and the blade draw on one pool, and no point of it deals more than 1.
    let keys = json!({"skills": {"antimage_mana_break": 4}, "enemy": {"mana": 100}});
    let mage = Sheet::new("antimage", &["diffusal_blade"], keys);
    let both =
        mage.part("physical", "diffusal_blade") + mage.part("physical", "antimage_mana_break");
    assert_close(both * SECONDS / ARMOR, 100.0);
}

#[test]
fn illusions_use_items_at_their_potency() {
    // Manta's two illusions have 35% potency. Pierce is 80% for 70, and for them 30.
    let items = ["manta", "monkey_king_bar", "diffusal_blade", "maelstrom"];
    let sven = Sheet::new("sven", &items, json!({"enemy": {"mana": 9000}}));
    let rate = sven.get("attacks_per_second");
    assert_close(sven.part("magic", "monkey_king_bar"), rate * 0.8 * (70.0 + 0.7 * 30.0) * MAGIC);
    assert_close(sven.part("physical", "diffusal_blade"), rate * 40.0 * 1.7 * ARMOR);
    assert_close(sven.part("magic", "maelstrom"), rate * 0.25 * 110.0 * MAGIC);

    let illusions = |evasion: u32| {
        let keys = json!({"enemy": {"evasion": evasion}});
        Sheet::new("sven", &items[..2], keys).part("physical", "manta")
    };
    assert_close(illusions(50) / illusions(0), 0.5 + 0.5 * 0.8 * 0.35);
}

#[test]
fn revenants_brooch_rolls_only_when_no_other_crit_does() {
    let share = |items: &[&str]| {
        let sven = Sheet::of("sven", items);
        let attacks = sven.get("attack_damage") * sven.get("attacks_per_second");
        sven.part("magic", "revenants_brooch") / (attacks * MAGIC)
    };
    assert_close(share(&["revenants_brooch"]), 0.15 * 0.5);
    assert_close(share(&["revenants_brooch", "greater_crit"]), 0.7 * 0.15 * 0.5);
}

#[test]
fn the_shard_is_not_sold_before_minute_15() {
    let bought = |minute: f64| {
        let keys = json!({"minute": minute, "gold": 2000, "search": {"pool": ["aghanims_shard"]}});
        solve(&scenario("sniper", keys)).unwrap()["builds"][0]["items"].clone()
    };
    assert_eq!([bought(14.9), bought(15.0)], [json!([]), json!(["aghanims_shard"])]);
}

/// The best trade for a hero who holds some items, with one slot to spare at most.
fn trade(inventory: &[&str], gold_in_hand: u32, search: Value) -> Value {
    let keys = json!({"inventory": inventory, "gold_in_hand": gold_in_hand, "search": search});
    solve(&scenario("antimage", keys)).unwrap()["builds"][0]["trade"].clone()
}

#[test]
fn a_rapier_and_a_gem_are_never_sold() {
    for item in ["rapier", "gem"] {
        let keys = json!({"inventory": [item], "goal": {"survival": 1}, "search": {}});
        let report = solve(&scenario("lion", keys)).unwrap();
        assert_eq!(report["builds"][0]["items"], json!([item]));
    }
}

#[test]
fn what_is_kept_is_not_sold_but_may_be_upgraded() {
    assert_eq!(trade(&["bfury"], 1500, json!({}))["sell"][0]["id"], "bfury");
    assert_eq!(trade(&["bfury"], 1500, json!({"keep": ["bfury"]}))["sell"], json!([]));

    let upgrade = trade(&["lesser_crit"], 3200, json!({"keep": ["lesser_crit"], "slots": 1}));
    assert_eq!(upgrade["buy"][0]["id"], "greater_crit");
}

#[test]
fn keeping_what_is_not_held_or_does_not_fit_is_refused() {
    let refused = |search: Value| {
        let keys = json!({"inventory": ["bfury", "blink"], "search": search});
        serde_json::to_value(solve(&scenario("antimage", keys)).unwrap_err()).unwrap()["field"]
            .take()
    };
    assert_eq!(refused(json!({"keep": ["bfury", "manta"]})), "search.keep.1");
    assert_eq!(refused(json!({"keep": ["bfury", "blink"], "slots": 1})), "search.keep");
}

fn notices(scenario: &Value) -> String {
    solve(scenario).unwrap()["notices"].to_string()
}

#[test]
fn an_enemys_items_that_are_not_counted_are_listed() {
    let enemy = json!({"hero": "axe", "items": ["platemail", "blade_mail", "ghost", "blink"]});
    let scenario = scenario("sven", json!({"enemy": enemy, "items": []}));
    let report = solve(&scenario).unwrap();
    let notes = report["enemy_notes"].as_array().unwrap();
    let sources: Vec<_> = notes.iter().map(|note| note["source"].as_str().unwrap()).collect();
    assert_eq!(sources, ["blade_mail", "ghost", "blink"]);
    assert!(notices(&scenario).contains("Blade Mail"));
}

#[test]
fn survival_that_is_mostly_healing_gets_a_notice() {
    let with_items =
        |items: Value| notices(&scenario("sven", json!({"goal": {"survival": 1}, "items": items})));
    assert!(
        with_items(json!(["satanic", "greater_crit", "moon_shard"])).contains("mostly_healing")
    );
    assert!(!with_items(json!(["platemail"])).contains("mostly_healing"));
}

#[test]
fn my_build_is_behind_by_the_measures_of_the_best() {
    // Alone, these items are scored without the magic damage that they lack.
    let (mine, goal) = (json!(["greater_crit", "butterfly"]), json!({"physical": 1, "magic": 1}));
    let alone = solve(&scenario("sven", json!({"goal": goal, "items": mine}))).unwrap();
    let beside = scenario("sven", json!({"goal": goal, "gold": 3000, "search": {}, "mine": mine}));
    let report = solve(&beside).unwrap();
    assert!(number(&alone, "builds.0.score") > number(&report, "builds.0.score"));
    assert_close(number(&report, "mine.behind"), 1.0);
    assert!(notices(&beside).contains("mine_lacks"));
}
