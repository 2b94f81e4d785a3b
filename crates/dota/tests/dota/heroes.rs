//! Figures of single heroes, worked out from their abilities' descriptions, and the data's coverage.

use expect_test::expect;
use serde_json::{Value, json};

use crate::{
    common::{against_plain_enemy, assert_close, number, solve},
    shop::{FILE, INDEX},
};

/// The share of damage that the plain enemy takes, with 10 armour and 25% magic resistance.
const ARMOR: f64 = 1.0 / 1.6;
const MAGIC: f64 = 0.75;
/// The default length of a fight.
const SECONDS: f64 = 10.0;

/// The sheet of a hero of level 18 with no items or talents, and these skills alone.
fn sheet(hero: &str, skills: &[(&str, u8)], more: Value) -> impl Fn(&str) -> f64 + use<> {
    let skills: Value = skills.iter().map(|(id, rank)| (format!("{hero}_{id}"), *rank)).collect();
    let mut scenario = json!({
        "calc": "dota", "hero": hero, "level": 18, "skills": skills, "talents": [], "items": [],
        "uptime": 100,
    });
    scenario.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    let report = solve(&against_plain_enemy(scenario)).unwrap();
    move |figure| number(&report, &format!("builds.0.sheet.{figure}"))
}

/// A hero's sheet without a skill and with it.
fn before_and_after(hero: &str, skill: &str, rank: u8) -> [impl Fn(&str) -> f64 + use<>; 2] {
    [0, rank].map(|rank| sheet(hero, &[(skill, rank)], Value::Null))
}

/// What one skill adds to a figure.
fn gain(hero: &str, skill: &str, rank: u8, figure: &str) -> f64 {
    let [before, after] = before_and_after(hero, skill, rank);
    after(figure) - before(figure)
}

#[test]
fn damage_at_level_1_is_as_the_game_shows_it() {
    let file: Value = serde_json::from_str(FILE).unwrap();
    for (hero, shown) in [
        ("bristleback", [56.0, 62.0]),
        ("chaos_knight", [61.0, 71.0]),
        ("razor", [44.0, 56.0]),
        ("slark", [56.0, 62.0]),
        ("zuus", [52.0, 68.0]),
        ("muerta", [51.0, 54.0]),
        ("batrider", [38.0, 42.0]),
        ("death_prophet", [45.0, 55.0]),
        ("marci", [57.0, 61.0]),
        ("meepo", [46.0, 52.0]),
    ] {
        let at = INDEX.heroes.iter().position(|entry| entry.id == hero).unwrap();
        let [low, high] =
            [0, 1].map(|end| number(&file, &format!("heroes.{at}.base.damage.{end}")));
        let (mean, spread) =
            (sheet(hero, &[], json!({"level": 1}))("attack_damage"), (high - low) / 2.0);
        assert_eq!([mean - spread, mean + spread].map(|end| (end + 1e-9).floor()), shown, "{hero}");
    }
}

#[test]
fn nukes() {
    // Earth Spike: 300, and its 11 seconds of cooldown allow one cast.
    assert_close(gain("lion", "impale", 4, "magic"), 300.0 * MAGIC / SECONDS);

    // Dragon Slave: 245 at 0 and 8 seconds, and Slow Burn adds 64% of each.
    assert_close(gain("lina", "dragon_slave", 4, "magic"), 2.0 * 245.0 * 1.64 * MAGIC / SECONDS);

    // Arcane Bolt: 150 and 1.5 × intelligence, every 2 seconds.
    let [_, mage] = before_and_after("skywrath_mage", "arcane_bolt", 4);
    assert_close(mage("magic"), 5.0 * (150.0 + 1.5 * mage("intelligence")) * MAGIC / SECONDS);

    // Culling Blade: 475, which is pure.
    assert_close(gain("axe", "culling_blade", 3, "magic"), 475.0 / SECONDS);

    // Lightning Bolt: 380 at 0 and 6 seconds. Static Field adds 3.45% + 18 × 0.05% of the enemy's
    // current health to each, which is taken as half of 2,000.
    assert_close(
        gain("zuus", "lightning_bolt", 4, "magic"),
        2.0 * (380.0 + 43.5) * MAGIC / SECONDS,
    );
}

#[test]
fn damage_over_time() {
    // Diabolic Edict: 40 explosions of 30 pure damage, all within 8 seconds.
    assert_close(gain("leshrac", "diabolic_edict", 4, "magic"), 40.0 * 30.0 / SECONDS);

    // Rot: 120 a second, for no mana.
    assert_close(gain("pudge", "rot", 4, "magic"), 120.0 * MAGIC);
}

#[test]
fn a_burn_stops_with_the_mana() {
    // Pulse Nova: 180 a second for 60 mana. A minute of it would take 3,600.
    let leshrac = sheet("leshrac", &[("pulse_nova", 3)], json!({"seconds": 60}));
    let pulses = (leshrac("mana") + 60.0 * leshrac("mana_regen")) / 60.0;
    assert!(pulses < 60.0);
    assert_close(leshrac("magic"), pulses * 180.0 * MAGIC / 60.0);
}

#[test]
fn crits() {
    // Coup de Grace: 17% for 450%.
    assert_close(gain("phantom_assassin", "coup_de_grace", 3, "crit_factor"), 0.17 * 3.5);

    // Blade Dance, 35% for 200%, rolls only when Daedalus's 30% for 225% has failed.
    let juggernaut = sheet("juggernaut", &[("blade_dance", 4)], json!({"items": ["greater_crit"]}));
    assert_close(juggernaut("crit_factor"), 1.0 + 0.3 * 1.25 + 0.7 * 0.35 * 1.0);
}

#[test]
fn procs_and_extra_attacks() {
    // Headshot: 110 physical damage on 40% of the attacks.
    let [before, after] = before_and_after("sniper", "headshot", 4);
    assert_close(
        after("physical") - before("physical"),
        0.4 * 110.0 * ARMOR / after("attack_time"),
    );

    // Frost Arrows: 30 on each attack, for 12 mana, which she has.
    let [before, after] = before_and_after("drow_ranger", "frost_arrows", 4);
    assert_close(after("physical") - before("physical"), 30.0 * ARMOR / after("attack_time"));

    // Geminate Attack: one more attack at 0, 3, 6 and 9 seconds.
    assert_close(gain("weaver", "geminate_attack", 4, "attacks"), 4.0);
}

#[test]
fn illusions() {
    // Phantasm: three copies, each with all of his damage, outlast the fight.
    let [before, after] = before_and_after("chaos_knight", "phantasm", 3);
    assert_close(after("physical"), 4.0 * before("physical"));
}

#[test]
fn passives_and_innates() {
    // Counterspell: 35% magic resistance, which stacks diminishingly.
    let [before, after] = before_and_after("antimage", "counterspell", 4);
    assert_close(after("magic_taken"), 0.65 * before("magic_taken"));

    // Dumb Luck: no intelligence, and 6 mana for each point of strength. A Reaver gives 25.
    let mana = |items: Value| sheet("ogre_magi", &[], json!({ "items": items }))("mana");
    assert_close(mana(json!(["reaver", "mystic_staff"])) - mana(json!([])), 6.0 * 25.0);

    // Vampiric Spirit: 20% + 18 × 0.5% of what his attacks deal comes back.
    let king = sheet("skeleton_king", &[], Value::Null);
    assert_close(king("recovery"), SECONDS * (king("health_regen") + 0.29 * king("physical")));
}

#[test]
fn timed_buffs_and_debuffs() {
    // Warcry: 14 armour for 8 of the 10 seconds.
    assert_close(gain("sven", "warcry", 4, "armor"), 14.0 * 0.8);

    // Corrosive Haze: 20 armour off for 18 seconds. At −10, the enemy takes 1 + 0.6 / 1.6.
    let [_, slardar] = before_and_after("slardar", "amplify_damage", 3);
    assert_close(slardar("enemy_physical_taken"), 1.375);

    // Chemical Rage: a base attack time of 1 for 30 seconds.
    let [_, alchemist] = before_and_after("alchemist", "chemical_rage", 3);
    assert_close(alchemist("attack_time"), 100.0 / alchemist("attack_speed"));

    // Enrage: 80% less damage for 5 of the 10 seconds.
    let [before, after] = before_and_after("ursa", "enrage", 3);
    assert_close(after("damage_taken"), (1.0 - 0.8 * 0.5) * before("damage_taken"));
}

#[test]
fn heals_barriers_and_block() {
    // Purification: 300, once in its 12 seconds.
    assert_close(gain("omniknight", "purification", 4, "recovery"), 300.0);

    // Aphotic Shield: 210 at 0 and 6 seconds.
    assert_close(gain("abaddon", "aphotic_shield", 4, "recovery"), 2.0 * 210.0);

    // Kraken Shell: 75 from every attack, and double for 4 seconds. His melee block is smaller.
    let [_, tidehunter] = before_and_after("tidehunter", "kraken_shell", 4);
    assert_close(tidehunter("block"), 0.4 * 150.0 + 0.6 * 75.0);
}

#[test]
fn upgrades() {
    // Concussive Grenade comes with the Shard: 200, once in its 10 seconds.
    let sniper = sheet("sniper", &[], json!({"items": ["aghanims_shard"]}));
    assert_close(sniper("magic"), 200.0 * MAGIC / SECONDS);

    // Flame Cloak comes with the Scepter: 30% spell damage for 8 of the 10 seconds.
    let lina = sheet("lina", &[], json!({"items": ["ultimate_scepter"]}));
    assert_close(lina("spell_amp"), 0.3 * 0.8);
}

/// Those that are pinned need a condition or an enemy that this fight lacks.
#[test]
fn an_upgrade_changes_the_sheet_unless_its_note_says_why_not() {
    let file: Value = serde_json::from_str(FILE).unwrap();
    let mut unmoved = Vec::new();
    for hero in file["heroes"].as_array().unwrap() {
        let sheet = |items: &[&str]| {
            let scenario = json!({
                "calc": "dota", "hero": hero["id"], "level": 30, "items": items,
                "seconds": 600, "uptime": 50, "effects": [{"mana": 100_000}],
            });
            solve(&scenario).unwrap()["builds"][0]["sheet"].take()
        };
        let bare = sheet(&[]);
        for (upgrade, item) in [("scepter", "ultimate_scepter_2"), ("shard", "aghanims_shard")] {
            let mut idle = hero["idle_upgrades"].as_array().into_iter().flatten();
            if !idle.any(|idle| idle["upgrade"] == upgrade) && sheet(&[item]) == bare {
                unmoved.push(format!("{} {upgrade}\n", hero["id"].as_str().unwrap()));
            }
        }
    }
    // These change only a figure that needs a condition, or the cooldown of a lasting effect.
    expect![[r#"
        phantom_assassin shard
        phantom_lancer shard
        slark scepter
        spectre scepter
        visage scepter
    "#]]
    .assert_eq(&unmoved.concat());
}

#[test]
fn a_silence_spares_the_opening_cast() {
    // Berserk silences for 6 of the 10 seconds, so four of five Arcane Bolts count for 40%.
    let magic = |mode: &str| {
        let mask = json!({"items": ["mask_of_madness"], "switches": {"mask_of_madness": mode}});
        sheet("skywrath_mage", &[("arcane_bolt", 4)], mask)("magic")
    };
    assert_close(magic("on"), magic("off") * (1.0 + 4.0 * 0.4) / 5.0);
}

#[test]
fn a_real_enemy_brings_the_figures_of_its_own_sheet() {
    let items = json!(["butterfly", "greater_crit", "pipe"]);
    let enemy = json!({"hero": "luna", "level": 20, "skills": {}, "talents": [], "items": items});
    let own = sheet("luna", &[], json!({"level": 20, "items": items}));
    let against = |enemy: &Value| sheet("sven", &[], json!({ "enemy": enemy }));

    let sven = against(&enemy);
    assert_close(sven("enemy_physical_taken"), own("physical_taken"));
    assert_close(sven("enemy_magic_taken"), own("magic_taken"));
    assert_close(sven("hit_chance"), 1.0 - own("evasion"));
    assert_close(
        sven("ehp_physical"),
        sven("health") / sven("physical_taken") / own("crit_factor"),
    );
    // With no skills she only attacks, so all is physical, and Sven blocks 8 of each attack.
    assert_close(sven("damage_taken"), sven("physical_taken") * (1.0 - 8.0 / own("attack_damage")));

    let mut overridden = enemy;
    overridden["armor"] = 0.into();
    assert_close(against(&overridden)("enemy_physical_taken"), 1.0);
}

#[test]
fn nine_in_ten_damaging_abilities_are_counted_as_the_manual_says() {
    let file: Value = serde_json::from_str(FILE).unwrap();
    let heroes = file["heroes"].as_array().unwrap();
    let abilities: Vec<_> =
        heroes.iter().flat_map(|hero| hero["abilities"].as_array().unwrap()).collect();
    let has =
        |ability: &Value, key: &str| ability[key].as_array().is_some_and(|list| !list.is_empty());
    for ability in &abilities {
        assert!(has(ability, "effects") || has(ability, "skip"), "{} is undecided", ability["id"]);
    }
    let damaging: Vec<_> = abilities.iter().filter(|ability| ability["damages"] == true).collect();
    let counted = damaging.iter().filter(|ability| has(ability, "effects")).count();
    assert!(10 * counted >= 9 * damaging.len());

    let (heroes, all, damaging) = (heroes.len(), abilities.len(), damaging.len());
    let claim = format!(
        "{heroes} heroes have {all} abilities. Of the {damaging} that deal damage, {counted} are counted"
    );
    assert!(
        include_str!("../../../../docs/dota.md").contains(&claim),
        "the manual should say: {claim}"
    );
}

#[test]
fn spell_amplification_is_for_the_hero_and_not_for_a_summon() {
    let magic = |skill, amp| {
        let more = json!({"effects": [{"spell_amp": amp}]});
        sheet("witch_doctor", &[(skill, 1)], more)("magic")
    };
    assert!(magic("death_ward", 0) > 0.0);
    assert_close(magic("death_ward", 50), magic("death_ward", 0));
    assert_close(magic("paralyzing_cask", 50), 1.5 * magic("paralyzing_cask", 0));
}

#[test]
fn a_refresher_does_not_make_juggernaut_spin_through_the_whole_fight() {
    let attacks =
        |skills: &[_]| sheet("juggernaut", skills, json!({"items": ["refresher"]}))("attacks");
    // One spin takes 5 of the 10 seconds.
    assert_close(attacks(&[("blade_fury", 4)]), attacks(&[]) / 2.0);
}
