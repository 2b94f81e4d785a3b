//! A program written against the first release, which names every public item of it with its type.
//! It must compile and pass, unchanged, for ever.
#![allow(deprecated, reason = "a name that we regret still has to work")]
#![allow(clippy::type_complexity, reason = "the types are the point")]

use std::{
    borrow::Cow,
    collections::BTreeMap,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Index,
    str::FromStr,
};

use oddsmith_engine::{GameData, Job, Language, Phrase, Report, Scenario, Status, Tally};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

trait Data: Debug + Clone + PartialEq + Serialize + DeserializeOwned {}

impl<T: Debug + Clone + PartialEq + Serialize + DeserializeOwned> Data for T {}

/// A type has these traits and these fields.
macro_rules! has {
    ($owner:ty: $($bound:path),+ { $($field:ident: $kind:ty),* }) => {
        const _: fn(&$owner) = |_it| {
            $({
                fn bound<T: $bound>() {}
                bound::<$owner>();
            })+
            $(let _: &$kind = &_it.$field;)*
        };
    };
}

/// An enum has these traits and these variants.
macro_rules! is {
    ($owner:ident: $($bound:path),+ = $($variant:ident $(($rest:tt))?)|+) => {
        has!($owner: $($bound),+ {});
        const _: fn(&$owner) -> bool = |it| matches!(it, $($owner::$variant $(($rest))?)|+);
    };
}

mod duel_items {
    use oddsmith_engine::{Interval, Phrase, Refusal, dice::DamageType, duel::*};

    use super::{Data, Value};

    has!(ActionFigures: Data { name: Option<String>, fail: f64, damage_per_use: f64 });
    has!(AttackFigures: Data {
        name: Option<String>, count: u32, to_hit: i32, needs: i32, hit: f64, crit: f64, miss: f64,
        dice_mean: f64, damage_on_hit: f64, damage_on_crit: f64, damage_on_miss: f64,
        damage_per_attack: f64
    });
    has!(Event: Data { round: u32, text: Phrase, hp: Pair<i32> });
    has!(Figures: Data {
        name: Option<String>, attacks: Vec<AttackFigures>, legendary_attacks: Vec<AttackFigures>,
        actions: Vec<ActionFigures>, damage_per_turn: f64, not_counted: Vec<String>
    });
    has!(Help: Data { change: String, gain: f64 });
    has!(Insights: Data {
        damage_by_ac: Vec<(i32, f64)>, turn_damage_pmf: Vec<f64>, hp_left_pmf: Vec<f64>,
        hp_left_mean: Option<f64>, helps: Vec<Help>
    });
    has!(Outcome: Data {
        win_a: f64, win_b: f64, endless: f64, rounds_mean: Option<f64>, rounds_pmf: Vec<f64>,
        rounds_by_winner: Pair<Vec<f64>>, unlisted: f64, runs: Option<u64>,
        interval: Option<Pair<Interval>>
    });
    has!(Pair<f64>: Data { a: f64, b: f64 });
    has!(Report: Data {
        fighters: Pair<Figures>, exact: Outcome, simulated: Option<Outcome>,
        insights: Option<Pair<Insights>>, replay: Option<Vec<Event>>
    });
    is!(Ability: Data, Copy, Eq = Str | Dex | Con | Int | Wis | Cha);
    has!(Action: Data, Default {
        name: Option<String>, damage: String, save: Ability, dc: i64, on_save: OnSave,
        magical: bool, recharge: Option<i64>, uses: Option<i64>
    });
    has!(Attack: Data, Default {
        name: Option<String>, count: i64, to_hit: Option<i64>, damage: String, roll: Option<Roll>,
        crit_on: i64, to_hit_dice: Option<String>, great_weapon: Option<GreatWeapon>,
        miss_damage: Option<String>, on_hit: Option<Action>, magical: bool, silvered: bool,
        adamantine: bool
    });
    is!(First: Data, Copy, Eq = Random | A | B);
    is!(GreatWeapon: Data, Copy, Eq = Reroll | AtLeastThree);
    is!(Metal: Data, Copy, Eq = Silvered | Adamantine);
    has!(Nonmagical: Data, Default {
        resistances: Vec<DamageType>, immunities: Vec<DamageType>, except: Option<Metal>
    });
    is!(OnSave: Data, Copy, Eq = Half | None);
    has!(Regeneration: Data, Default { hp: i64, stopped_by: Vec<DamageType> });
    has!(Rider: Data, Default { name: Option<String>, damage: String, uses: i64 });
    is!(Roll: Data, Copy, Eq = Normal | Advantage | Disadvantage | Elven);
    has!(Saves: Data, Default { str: i64, dex: i64, con: i64, int: i64, wis: i64, cha: i64 });
    has!(Scenario: Data, Default {
        a: Fighter, b: Fighter, first: First, ties_hit: bool, simulations: i64, seed: i64,
        insights: bool, replay: bool
    });
    has!(Fighter: Data, Default {
        monster: Option<String>, name: Option<String>, hp: Option<i64>, ac: Option<i64>,
        ability: Option<i64>, proficiency: Option<i64>, roll: Option<Roll>,
        attacks: Option<Vec<Attack>>, first_hit: Option<String>, riders: Option<Vec<Rider>>,
        actions: Option<Vec<Action>>, legendary_attacks: Option<Vec<Attack>>, saves: Option<Saves>,
        resistances: Option<Vec<DamageType>>, immunities: Option<Vec<DamageType>>,
        vulnerabilities: Option<Vec<DamageType>>, nonmagical: Option<Nonmagical>,
        magic_resistance: Option<bool>, legendary_resistance: Option<i64>,
        regeneration: Option<Regeneration>, not_counted: Option<Vec<String>>
    });
    const _: fn(&Value) -> Result<Option<Report>, Refusal> = at_once;
    const _: fn(&Report) -> Vec<Phrase> = Report::summary;
}

mod dota_items {
    use oddsmith_engine::{GameData, Phrase, Refusal, dota::*};

    use super::{BTreeMap, Data, Debug, DeserializeOwned, Serialize};

    has!(AbilityEntry: Debug, Clone, PartialEq, DeserializeOwned {
        id: String, name: String, levels: Vec<u32>, needs: Option<Upgrade>, max_stacks: u32,
        counted: bool, skip: Vec<String>
    });
    has!(EnemyPreset: Debug, Clone, Copy, PartialEq, DeserializeOwned {
        minute: f64, armor: f64, magic_resistance: f64, health: f64, mana: f64, attack_damage: f64,
        attack_time: f64
    });
    is!(GoalPreset: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned = Physical | Magic | Damage
        | Survival | Carry | Tank | Caster);
    has!(HeroEntry: Debug, Clone, PartialEq, DeserializeOwned {
        id: String, name: String, nicknames: Vec<String>, primary: Primary, goal: GoalPreset,
        uptime: f64, abilities: Vec<AbilityEntry>, talents: Vec<TalentEntry>
    });
    has!(Index: Debug, Clone, PartialEq, DeserializeOwned {
        patch: String, enemies: Vec<EnemyPreset>, items: Vec<ItemEntry>, heroes: Vec<HeroEntry>
    });
    has!(ItemEntry: Debug, Clone, PartialEq, DeserializeOwned {
        id: String, name: String, nicknames: Vec<String>, kind: ItemKind, cost: u32,
        offers: Vec<Offer>, banned: bool, modes: Vec<ModeEntry>, max_stacks: u32, skip: Vec<String>
    });
    is!(ItemKind: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned = Shop | Artifact |
        Enchantment);
    has!(ModeEntry: Debug, Clone, PartialEq, DeserializeOwned { id: String });
    has!(Offer: Debug, Clone, Copy, PartialEq, DeserializeOwned {});
    is!(Primary: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned = Strength | Agility |
        Intelligence | Universal);
    has!(TalentEntry: Debug, Clone, PartialEq, DeserializeOwned {
        id: String, name: String, counted: bool
    });
    is!(Upgrade: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned = Scepter | Shard);
    has!(Build: Data {
        items: Vec<String>, artifact: Option<String>, enchantment: Option<String>,
        switches: BTreeMap<String, String>, cost: u32, score: f64, behind: f64,
        sheet: BTreeMap<Figure, Option<f64>>, holdings: Vec<Holding>, working: Vec<Part>,
        notes: Vec<Note>, trade: Option<Trade>
    });
    has!(Deal: Data { id: String, gold: f64, from: Vec<String> });
    has!(EnemyFigures: Data, Copy {
        armor: f64, magic_resistance: f64, evasion: f64, physical_share: f64, attack_damage: f64,
        attack_time: f64, health: f64, mana: f64, debuff_seconds: f64, crit_factor: f64
    });
    has!(Holding: Data {
        id: String, mode: Option<String>, takes_slot: bool, share: f64, adds: BTreeMap<Figure, f64>,
        needed_for: Option<Figure>
    });
    has!(Note: Data { source: String, counted: bool, text: Phrase });
    has!(Outlook: Data {
        gold: f64, minutes: Option<u8>, score: f64, items: Vec<String>, trade: Option<Trade>
    });
    has!(Part: Data { figure: Figure, source: String, gives: Phrase, value: f64 });
    has!(Proof: Data, Copy {
        proven: bool, gap: Option<f64>, builds: u64, evaluated: u64, pruned: u64, nodes: u64
    });
    has!(Purchase: Data { id: String, toward: String, gold: u32, spent: u32, score: f64 });
    has!(Report: Data {
        summary: Vec<Phrase>, notices: Vec<Phrase>, patch: String, gold: f64,
        skills: BTreeMap<String, u8>, talents: Vec<String>, attribute_bonus: u8, usual_build: bool,
        enemy: EnemyFigures, builds: Vec<Build>, mine: Option<Build>, search: Option<Proof>,
        curve: Option<Vec<Outlook>>, saving: Option<Vec<Outlook>>, order: Option<Vec<Purchase>>
    });
    has!(Trade: Data { buy: Vec<Deal>, sell: Vec<Deal>, spare: Vec<String>, gold_left: f64 });
    has!(Scales: Send {});
    has!(BaseFigures: Data, Copy, Default {
        strength: Option<f64>, agility: Option<f64>, intelligence: Option<f64>, health: Option<f64>,
        health_regen: Option<f64>, mana: Option<f64>, mana_regen: Option<f64>, armor: Option<f64>,
        magic_resistance: Option<f64>, attack_damage: Option<f64>, attack_speed: Option<f64>,
        attack_time: Option<f64>, move_speed: Option<f64>, turn_rate: Option<f64>
    });
    has!(Buff: Data, Copy, Default {
        strength: f64, agility: f64, intelligence: f64, health: f64, health_regen: f64, mana: f64,
        mana_regen: f64, armor: f64, magic_resistance: f64, evasion: f64, status_resistance: f64,
        damage: f64, damage_pct: f64, attack_speed: f64, lifesteal: f64, move_speed: f64,
        move_speed_pct: f64, turn_slow: f64, spell_amp: f64, crit: Option<Crit>
    });
    has!(Crit: Data, Copy { chance: f64, multiplier: f64 });
    has!(Enemy: Data, Default {
        hero: Option<String>, level: Option<i64>, skills: Option<BTreeMap<String, i64>>,
        talents: Option<Vec<String>>, attribute_bonus: Option<i64>, items: Vec<String>,
        armor: Option<f64>, magic_resistance: Option<f64>, evasion: Option<f64>,
        physical_share: Option<f64>, attack_damage: Option<f64>, attack_time: Option<f64>,
        health: Option<f64>, mana: Option<f64>, debuff_seconds: Option<f64>, crit: Option<Crit>
    });
    has!(Goal: Data, Copy, Default { physical: f64, magic: f64, damage: f64, survival: f64 });
    has!(Limits: Data, Default {
        slots: i64, max_copies: i64, copies: BTreeMap<String, i64>, owned: Vec<String>,
        banned: Option<Vec<String>>, pool: Option<Vec<String>>, neutrals: bool,
        min: BTreeMap<Figure, f64>, top: i64
    });
    is!(Rules: Data, Copy, Eq = Current | Classic);
    has!(Scenario: Data, Default {
        patch: Option<String>, rules: Rules, hero: String, level: i64,
        skills: Option<BTreeMap<String, i64>>, talents: Option<Vec<String>>,
        attribute_bonus: Option<i64>, stacks: BTreeMap<String, i64>, unused: Vec<String>,
        base: BaseFigures, effects: Vec<Buff>, minute: f64, gpm: f64, gold: Option<f64>,
        inventory: Option<Vec<String>>, gold_in_hand: Option<f64>, seconds: f64, uptime: f64,
        enemy: Enemy, goal: Option<Goal>, search: Option<Limits>, items: Option<Vec<String>>,
        artifact: Option<String>, enchantment: Option<String>, switches: BTreeMap<String, String>,
        mine: Option<Vec<String>>, curve: bool, saving: bool, order: bool
    });
    is!(Figure: Debug, Copy, Ord, Serialize, DeserializeOwned = Physical | Magic | Damage | Survival
        | Strength | Agility | Intelligence | Health | HealthRegen | Mana | ManaRegen | Armor |
        PhysicalTaken | PhysicalResistance | MagicTaken | MagicResistance | EhpPhysical | EhpMagic |
        Evasion | ChanceToBeHit | Block | StatusResistance | DebuffSeconds | AttackDamage |
        AttackSpeed | AttackTime | AttacksPerSecond | CritChance | CritMultiplier | CritFactor |
        MoveSpeed | TurnTime | SpellAmp | Attacks | HitChance | EnemyArmor | EnemyPhysicalTaken |
        EnemyMagicTaken | ManaAtHand | Recovery | DamageTaken);
    const _: fn(&Scenario, &GameData) -> Result<Scales, Refusal> = |it, data| Scales::new(it, data);
    const _: fn(&Scales, &[(usize, usize)]) -> Option<f64> = Scales::weigh;
    const _: (&[Figure], &[(GoalPreset, &str)]) = (Figure::ALL, GoalPreset::ALL);
    const _: fn(Figure) -> (&'static str, bool, Phrase) =
        |it| (it.key(), it.is_share(), it.phrase());
    const _: fn(&Offer, Primary, f64) -> bool = Offer::is_open;
    const _: fn(GoalPreset) -> Goal = GoalPreset::weights;
}

mod armor_items {
    use oddsmith_engine::{Phrase, Refusal, armor::*};

    use super::{Data, Debug, DeserializeOwned, Hash, Index, Serialize, Value};

    has!(Layer: Data {
        piece: String, coverage: f64, resistance: PerType<f64>, adds: PerType<f64>
    });
    has!(LimbFigures: Data, Default {
        layers: Vec<Layer>, protection: PerType<f64>, vulnerability: PerType<f64>,
        divisor: PerType<f64>, damage: PerType<Option<f64>>, total: Option<f64>, lethal: bool,
        fragile: bool, hit_chance: f64, hits_to_disable: Option<u64>
    });
    has!(Matchup: Data {
        weapon: String, expected_damage: Option<f64>, totals: PerLimb<Option<f64>>,
        hits_to_disable: PerLimb<Option<u64>>
    });
    has!(Outclassed: Data { piece: String, by: String });
    has!(Outfit: Data {
        pieces: Vec<String>, positions: Vec<usize>, expected_damage: Option<f64>,
        totals: PerLimb<Option<f64>>, weight: f64, inventory: u32
    });
    has!(Proof: Data {
        proven: bool, gap: Option<f64>, mix: bool, worn_damage: Option<f64>, nodes: u64
    });
    has!(Report: Data {
        weapon: Option<String>, blow: PerType<f64>, limbs: PerLimb<LimbFigures>,
        expected_damage: Option<f64>, bare_damage: Option<f64>, inventory: u32, weight: f64,
        weapons: Vec<Matchup>, compared: Option<Outfit>, outclassed: Vec<Outclassed>,
        outfits: Vec<Outfit>, search: Option<Proof>
    });
    is!(Blow: Debug, Clone, PartialEq, Serialize, Default = Amounts(..) | Named(..));
    has!(Piece: Data, Default {
        name: String, slot: String, worn: bool, inventory: i64, weight: f64,
        resistance: PerType<Option<f64>>, coverage: PerLimb<Option<f64>>
    });
    has!(Scenario: Data, Default {
        pieces: Vec<Piece>, weapon: Blow, weapons: Vec<Weapon>,
        vulnerability: PerLimb<PerType<Option<f64>>>, hit_weights: PerLimb<Option<f64>>,
        limb_hp: PerLimb<Option<f64>>, compare: Option<Vec<String>>, search: Option<Search>
    });
    has!(Search: Data, Default {
        max_weight: Option<f64>, min_inventory: i64, locked: Vec<String>, mix: bool, top: i64
    });
    has!(Weapon: Data, Default { name: String, damage: PerType<Option<f64>>, share: f64 });
    has!(Imported: Debug, Clone, PartialEq { document: Value, notes: Vec<Phrase> });
    is!(Table: Debug, Clone, Copy, PartialEq, Eq = Pieces | Weapons);
    is!(Limb: Debug, Copy, Eq, Hash = Head | Chest | Abdomen | RightArm | LeftArm | RightLeg |
        LeftLeg);
    has!(PerLimb<f64>: Debug, Copy, Default, PartialEq, Index<Limb>, Serialize, DeserializeOwned {
        head: f64, chest: f64, abdomen: f64, right_arm: f64, left_arm: f64, right_leg: f64,
        left_leg: f64
    });
    is!(DamageType: Debug, Copy, Eq, Hash = Pierce | Cut | Chop | Blunt | Bullet | Tear);
    has!(PerType<f64>: Debug, Copy, Default, PartialEq, Index<DamageType>, Serialize, DeserializeOwned {
        pierce: f64, cut: f64, chop: f64, blunt: f64, bullet: f64, tear: f64
    });
    const _: (&[Limb], &[DamageType]) = (Limb::ALL, DamageType::ALL);
    const _: fn(Limb, DamageType) -> [&'static str; 2] = |limb, kind| [limb.key(), kind.key()];
    const _: fn(&Report) -> Vec<Phrase> = Report::summary;
    const _: fn(&PerLimb<f64>, &PerType<f64>) -> usize = |a, b| a.iter().zip(b.iter()).count();
    const _: fn(&Proof) -> Phrase = Proof::verdict;
    const _: fn(Table) -> &'static str = Table::key;
    const _: fn(Table, &Value, &[u8]) -> Result<Imported, Refusal> = Table::import;
    const _: fn(Table, &Value) -> Result<String, Refusal> = Table::export;
}

mod army_items {
    use oddsmith_engine::{Interval, Phrase, army::*};

    use super::{BTreeMap, Data};

    has!(ArmyOutcome: Data {
        survivors: BTreeMap<String, u64>, stacks: Vec<StackOutcome>, retreated: Option<u32>,
        losses: Resources, losses_price: f64, price: f64, capacity: f64
    });
    has!(Band: Data, Copy { from: u64, to: u64, chance: f64 });
    has!(Battle: Data {
        rolls: Rolls, winner: Winner, rounds: u32, attackers: Vec<ArmyOutcome>,
        defenders: Vec<ArmyOutcome>, log: Vec<Round>
    });
    has!(Chance: Data, Copy { runs: u64, chance: f64, interval: Interval, certain: bool });
    has!(Cheapest: Data {
        counts: Option<Vec<u32>>, price: Option<f64>, losses_price: Option<f64>,
        confirmed: Option<Chance>, proven: bool, candidates: u64
    });
    has!(Losses: Data {
        units: f64, low: u64, high: u64, resources: Resources, price: f64, distribution: Vec<Band>
    });
    has!(Report: Data {
        battle: Battle, worst: Battle, best: Battle, simulated: Option<Simulated>,
        cheapest: Option<Cheapest>, not_counted: Vec<Phrase>
    });
    has!(Round: Data, Copy { attackers: Strike, defenders: Strike });
    has!(Simulated: Data { win: Chance, rounds: f64, attackers: Losses, defenders: Losses });
    has!(StackOutcome: Data {
        unit: String, level: u32, name: Option<String>, attack_min: f64, attack_max: f64,
        health: f64, defence: f64, defence_uncut: f64, defence_cut: bool, count: u32,
        by_round: Vec<u32>, revived: u32, survivors: u32
    });
    has!(Strike: Data, Copy, Default {
        attack: f64, towers: f64, absorbed: f64, pursuit: f64, killed: u64
    });
    is!(Winner: Data, Copy, Eq = Attacker | Defender);
    has!(Army: Data, Default {
        race: Option<String>, retreat: f64, attack_pct: f64, defence: f64, health_pct: f64,
        pursuit_pct: f64, scrolls: bool, stacks: Vec<Stack>
    });
    is!(Measure: Data, Copy, Eq = Army | Losses);
    has!(Resources: Data, Copy, Default, PartialOrd {
        gold: f64, wood: f64, grain: f64, iron: f64, population: f64
    });
    is!(Rolls: Data, Copy, Eq = Worst | Mean | Best | Random);
    has!(Scenario: Data, Default {
        attackers: Vec<Army>, defenders: Vec<Army>, fortifications: Vec<i64>, towers: Vec<i64>,
        magic_towers: Vec<i64>, clan_castle: bool, specialisation: i64, renegade: bool,
        terrain: Option<String>, rolls: Rolls, simulations: i64, seed: i64, weights: Weights,
        search: Option<Search>
    });
    has!(Search: Data, Copy, Default { chance: f64, by: Measure });
    has!(Stack: Data, Default {
        unit: Option<String>, level: Option<i64>, count: i64, available: Option<i64>,
        attack_pct: f64, defence: f64, health_pct: f64, pursuit_pct: f64, name: Option<String>,
        attack_min: Option<f64>, attack_max: Option<f64>, health: Option<f64>,
        victim: Option<String>, revives: Option<i64>, absorbs: Option<f64>, cost: Option<Resources>
    });
    has!(Weights: Data, Copy, Default {
        gold: f64, wood: f64, grain: f64, iron: f64, population: f64
    });
    const _: fn(&Report) -> Vec<Phrase> = Report::summary;
    const _: fn(&Battle) -> [u64; 2] = Battle::dead;
    const _: fn(&Chance) -> f64 = Chance::estimate;
    const _: fn(&StackOutcome) -> Phrase = StackOutcome::label;
}

mod root_items {
    use oddsmith_engine::{
        dice::{DamageType, Dice},
        numbers::Kind,
        *,
    };

    use super::{
        Cow, Data, Debug, DeserializeOwned, Display, Error, FromStr, Map, Serialize, Value,
    };

    is!(Status: Debug, Clone, Copy, PartialEq, Eq = Working | Waiting | Done);
    has!(Share: Data, Copy, Eq {});
    has!(Phrase: Data { code: String, args: Map<String, Value> });
    has!(Refusal: Data, Error { field: String, reason: Phrase });
    has!(Interval: Data, Copy { low: f64, high: f64 });
    has!(Tally: Data, Default, Eq {});
    has!(Dice: Debug, Clone, Default, PartialEq, Eq {});
    is!(Kind: Debug, Clone, Copy, PartialEq, Eq = Whole | Decimal | Fraction);
    is!(DamageType: Debug, Copy, Eq, Serialize, DeserializeOwned = Bludgeoning | Piercing | Slashing
        | Acid | Cold | Fire | Force | Lightning | Necrotic | Poison | Psychic | Radiant | Thunder);
    is!(Scenario: Debug, Clone, Serialize, FromStr = Duel(..) | Dota(..) | Armor(..) | Army(..));
    is!(Report: Debug, Clone, Serialize = Duel(..) | Dota(..) | Armor(..) | Army(..));
    has!(GameData: Default, Send, Sync {});
    has!(Dice: Display, FromStr {});
    const _: (usize, usize, &[&str]) = (files::MAX_BYTES, link::MAX_SHAREABLE, DamageType::NAMES);
    const _: fn(&[u8]) -> Vec<Result<Value, Refusal>> = files::documents;
    const _: fn(&[u8]) -> Result<Cow<str>, Refusal> = files::text;
    const _: fn(&[Vec<Value>]) -> String = files::write_csv;
    const _: fn(&Value) -> Result<String, Refusal> = link::encode;
    const _: fn(&Value, &GameData) -> Result<String, Refusal> = link::encode_checked;
    const _: fn(&str) -> Result<Value, Refusal> = link::decode;
    const _: fn(&str, Kind) -> Result<f64, Phrase> = numbers::parse;
    const _: fn(&Dice) -> (i32, i32) = |dice| (dice.count(6), dice.bonus());
    const _: [fn(&mut Dice); 2] = [|dice| dice.set_count(6, 1), |dice| dice.set_bonus(1)];
    const _: fn(&mut GameData, String) = |data, json| data.insert("army.json", json);
    const _: fn(&mut Job, &Report) = Job::recall;
    const _: fn(&Scenario, &GameData, &mut Value) -> Result<(), Refusal> = Scenario::spell_out;
    const _: fn(Phrase) -> (Refusal, Value) = |phrase| (phrase.clone().into(), phrase.into());
    const _: fn(duel::Report, dota::Report) -> [Report; 2] = |a, b| [a.into(), b.into()];
    const _: fn(armor::Report, army::Report) -> [Report; 2] = |a, b| [a.into(), b.into()];
}

struct Terse;

impl Language for Terse {
    fn template(&self, code: &str) -> Option<&str> {
        (code == "wins").then_some("wins {p:chance}")
    }

    fn number(&self, value: f64, decimals: u8) -> String {
        format!("{value:.*}", decimals.into())
    }

    fn plural_form(&self, _: f64) -> usize {
        0
    }
}

#[test]
fn a_job_is_shared_out_and_put_into_words() {
    let scenario: Scenario = r#"{
        "calc": "duel", "a": {"monster": "goblin"}, "b": {"monster": "orc"}, "simulations": 6000000
    }"#
    .parse()
    .unwrap();
    let data = GameData::bundled();
    assert!(scenario.data_files().iter().all(|file| data.contains(file)));

    let (mut job, mut shares) = (Job::new(&scenario, &data).unwrap(), Vec::new());
    while job.step().unwrap() == Status::Working {
        shares.extend(job.delegate(1));
    }
    assert!(job.report().is_some() && job.progress() < 1.0);
    let mut total = Tally::default();
    shares[0].play(&scenario, &data).unwrap().for_each(|tally| total.add(&tally));
    job.absorb(&total);

    let report = job.finish().unwrap();
    assert!(!report.summary().is_empty());
    let Report::Duel(report) = report else { panic!("{report:?}") };
    assert_eq!(report.simulated.unwrap().runs, Some(6_000_000));
    assert_eq!(Terse.say(&Phrase::new("wins").with("p", report.exact.win_b)), "wins 88.5%");
    assert_eq!(Terse.chance(1.0), "100.0%");
}
