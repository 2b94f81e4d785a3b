//! The enemy: typical figures for a minute, the user's own, or those of a real hero.

use oddsmith_dota::{EnemyFigures, EnemyPreset, Report};

use super::{
    TRAINING, forget,
    game::{self, ItemList},
    hero::OthersLevel,
    notice, phrase,
    tweaks::CritFields,
    word,
};
use crate::ui::prelude::*;

/// A key of the scenario's `enemy`, and the figure that a report used for it, in the same unit.
type Line = (&'static str, fn(&EnemyFigures) -> f64);

const IN_VIEW: [Line; 4] = [
    ("armor", |enemy| enemy.armor),
    ("magic_resistance", |enemy| 100.0 * enemy.magic_resistance),
    ("health", |enemy| enemy.health),
    ("attack_damage", |enemy| enemy.attack_damage),
];

/// A preset sets these too, so they are not listed as being in force.
const OF_PRESETS: [Line; 2] =
    [("attack_time", |enemy| enemy.attack_time), ("mana", |enemy| enemy.mana)];

const FOLDED: [Line; 3] = [
    ("evasion", |enemy| 100.0 * enemy.evasion),
    ("physical_share", |enemy| 100.0 * enemy.physical_share),
    ("debuff_seconds", |enemy| enemy.debuff_seconds),
];

fn figures(preset: &EnemyPreset) -> [(&'static str, f64); 6] {
    [
        ("armor", preset.armor),
        ("magic_resistance", preset.magic_resistance),
        ("health", preset.health),
        ("attack_damage", preset.attack_damage),
        ("attack_time", preset.attack_time),
        ("mana", preset.mana),
    ]
}

fn is_preset(enemy: &Value, preset: &EnemyPreset) -> bool {
    enemy["hero"].is_null() && figures(preset).iter().all(|&(key, figure)| enemy[key] == figure)
}

fn apply(scenario: &mut Value, preset: &EnemyPreset) {
    let enemy = path::entry(scenario, "enemy");
    forget(enemy, &["hero", "level", "items"]);
    forget(enemy, &TRAINING);
    for (key, figure) in figures(preset) {
        path::set(enemy, key, json_number(figure));
    }
}

/// An enemy that is typical of the scenario's minute is left to the engine, to follow the next.
pub fn forget_typical(scenario: &mut Value) {
    let minute = scenario["minute"].as_f64().unwrap_or(0.0);
    let typical = EnemyPreset::nearest(&game::index().enemies, minute);
    if let Some(typical) = typical.filter(|typical| is_preset(&scenario["enemy"], typical)) {
        forget(&mut scenario["enemy"], &figures(typical).map(|(key, _)| key));
    }
}

/// The hero's sheet gives every figure, until the user types one.
fn make_real(scenario: &mut Value, id: String) {
    let enemy = path::entry(scenario, "enemy");
    if let Some(keys) = enemy.as_object_mut() {
        keys.retain(|key, _| ["level", "items", "debuff_seconds"].contains(&key.as_str()));
    }
    path::set(enemy, "hero", id.into());
}

#[component]
pub fn EnemyCard(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let (enemy, id) = (draft.watch("enemy"), draft.watch("enemy.hero"));
    let preset = move |preset: &'static EnemyPreset| {
        let label = say(&phrase("at_minute").with("minute", preset.minute));
        let pressed = Signal::derive(move || is_preset(&enemy.read(), preset));
        view! { <Button label class="pill" pressed on_press=move || draft.edit(|scenario| apply(scenario, preset)) /> }
    };
    let field = move |(key, used): Line| {
        let default = answer.map(move |report| words::number(used(&report.enemy), 2));
        let (label, signed) =
            (word(&format!("enemy.{key}")), ["armor", "magic_resistance"].contains(&key));
        view! { <NumberField path=format!("enemy.{key}") label kind=Kind::Decimal default signed /> }
    };
    let shown = Signal::derive(move || {
        game::hero(&id.read()).map(|hero| hero.name.clone()).unwrap_or_default()
    });
    let pick = move |id: String| draft.edit(|scenario| make_real(scenario, id));
    let is_real = Memo::new(move |_| !id.read().is_null());
    let folded: Vec<_> =
        OF_PRESETS.iter().chain(&FOLDED).map(|line| line.0).chain(["crit"]).collect();
    let is_usual = Signal::derive(move || enemy.read().as_object().is_none_or(|it| it.is_empty()));
    let use_usual = move || draft.set("enemy", Value::Null);
    view! {
        <Card title=word("enemy")>
            <div class="chips" role="group" aria-label=word("presets")>
                <Button label=word("usual_enemy") class="pill" pressed=is_usual on_press=use_usual />
                {game::index().enemies.iter().map(preset).collect_view()}
            </div>
            <Row>
                <Picker path="enemy.hero" label=word("real_enemy") placeholder=word("pick_hero") candidates=game::hero_candidates() shown on_pick=pick />
                {dynamic(move || is_real.get().then(|| view! { <OthersLevel of="enemy".into() answer /> }))}
            </Row>
            {dynamic(move || is_real.get().then(|| view! { <ItemList path="enemy.items" label=word("enemy_items") /> }))}
            {notice(answer, "enemy_items")}
            <Row class="quarters">{IN_VIEW.map(field)}</Row>
            <Fold title=word("more_enemy") paths=paths("enemy", &folded)>
                <Quiet><Row>{OF_PRESETS.map(field)}</Row></Quiet>
                <Row class="quarters">{FOLDED.map(field)}</Row>
                <CritFields path="enemy.crit".into() />
            </Fold>
        </Card>
    }
}
