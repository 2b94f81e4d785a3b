//! Who else is in a played fight, and how it is played.

use oddsmith_dota::{
    Fight, Lineup, Participant, Report, limits::MAX_ALLIES, popularity::POSITIONS,
};

use super::{
    TRAINING,
    drafting::Enemies,
    forget,
    game::{self, ItemList},
    hero::OthersLevel,
    phrase, word,
};
use crate::ui::prelude::*;

/// One side's list in the scenario, and in the report.
#[derive(Clone, Copy)]
struct Team {
    key: &'static str,
    played: fn(&Lineup) -> &[Participant],
}

const ENEMIES: Team = Team { key: "enemies", played: |all| &all.enemies };
const ALLIES: Team = Team { key: "allies", played: |all| &all.allies };

#[component]
pub fn LineupCard(answer: Answer<Report>) -> impl IntoView {
    let enemies = draft().watch(ENEMIES.key);
    let stand_ins = answer.map(|report| {
        let heroes = report.lineup.iter().flat_map(|lineup| &lineup.enemies);
        heroes.map(|enemy| game::name(&enemy.hero)).collect::<Vec<_>>()
    });
    let hint = move || say(&phrase("lineup.stand_ins").with("heroes", stand_ins.get()));
    view! {
        <Card title=word("lineup") class="lineup">
            <Enemies />
            <p class="hint" hidden=move || !enemies.read().is_null()>{hint}</p>
            <Details answer />
        </Card>
    }
}

/// The enemies' levels and items, the allies, and the fight's own settings.
#[component]
pub fn Details(answer: Answer<Report>) -> impl IntoView {
    let default = Fight::default();
    view! {
        <Fold title=word("lineup.details") paths=paths("", &[ENEMIES.key]) quiet=true>{members(ENEMIES, answer)}</Fold>
        <Fold title=word("lineup.more") paths=paths("", &[ALLIES.key, "fight"])>
            {allies()}
            {members(ALLIES, answer)}
            <Row>
                <NumberField path="fight.distance" label=word("lineup.distance") default=default.distance />
                <NumberField path="fight.seconds" label=word("lineup.seconds") kind=Kind::Decimal default=default.seconds />
            </Row>
            <Checkbox path="fight.team" label=word("lineup.team") default=default.team />
        </Fold>
    }
}

/// The heroes of the match, except the one at this path.
pub fn taken(except: String) -> Signal<Vec<String>> {
    let draft = draft();
    let heroes = move |scenario: &Value| {
        let own = game::own_hero(&scenario["hero"]).map(|hero| hero.id.clone());
        let others = [ENEMIES, ALLIES].map(|team| entries(&scenario[team.key]));
        let ids = others.iter().flatten().map(hero_of).chain(own.filter(|_| except != "hero"));
        ids.filter(|id| path::get(scenario, &except) != id).collect()
    };
    Signal::derive(move || draft.with(&heroes))
}

fn allies() -> AnyView {
    let (draft, list) = (draft(), draft().watch(ALLIES.key));
    let chosen = Signal::derive(move || entries(&list.read()).iter().map(hero_of).collect());
    let on_change = move |ids| draft.edit(|scenario| set_allies(scenario, ids));
    view! { <Picks path=ALLIES.key label=word("lineup.allies") placeholder=word("pick_hero") candidates=game::hero_candidates() except=taken(ALLIES.key.into()) chosen on_change /> }
        .into_any()
}

fn entries(list: &Value) -> Vec<Value> {
    list.as_array().cloned().unwrap_or_default()
}

fn hero_of(entry: &Value) -> String {
    plain(&entry["hero"])
}

/// Those who stay keep their levels and items. One too many takes the place of the first, so that
/// a new line-up can be entered over the old one.
fn set_allies(scenario: &mut Value, ids: Vec<String>) {
    let mut old = entries(&scenario[ALLIES.key]);
    let entry = |id: &String| match old.iter().position(|entry| hero_of(entry) == *id) {
        Some(at) => old.remove(at),
        None => json!({"hero": id}),
    };
    let new: Vec<Value> = ids[ids.len().saturating_sub(MAX_ALLIES)..].iter().map(entry).collect();
    path::set(scenario, ALLIES.key, Some(new).filter(|new| !new.is_empty()).into());
}

/// Those without a level of their own have the hero's, so what they have learned must follow it.
pub fn follow_level(scenario: &mut Value) {
    for team in [ENEMIES, ALLIES] {
        let entries =
            scenario.get_mut(team.key).and_then(Value::as_array_mut).into_iter().flatten();
        entries.filter(|entry| entry["level"].is_null()).for_each(|it| forget(it, &TRAINING));
    }
}

/// A fight's link spells the usual items out. They should still follow the minute and the goal.
pub fn forget_usual_items(scenario: &mut Value, report: &Report) {
    let Some(lineup) = report.lineup.as_ref().filter(|it| it.minute == report.minute) else {
        return;
    };
    for team in [ENEMIES, ALLIES] {
        for entry in scenario.get_mut(team.key).and_then(Value::as_array_mut).into_iter().flatten()
        {
            let is_usual = |it: &Participant| {
                it.items_assumed && entry["hero"] == it.hero && entry["items"] == json!(it.items)
            };
            if (team.played)(lineup).iter().any(is_usual) {
                forget(entry, &["items"]);
            }
        }
    }
}

fn members(team: Team, answer: Answer<Report>) -> AnyView {
    let entry = move |path: String, _| {
        let id = draft().watch(&format!("{path}.hero"));
        let played = answer.map(move |report| {
            (team.played)(report.lineup.as_ref()?).iter().find(|it| *id.read() == it.hero).cloned()
        });
        member(path, played, answer)
    };
    // A line-up from a match has a level and items for everyone, which are no settings to list.
    view! { <Quiet><Entries path=team.key entry /></Quiet> }.into_any()
}

fn positions() -> Choices {
    let position = |number: usize| (number.into(), word(&format!("position.{number}")));
    [(Value::Null, word("usual"))].into_iter().chain((1..=POSITIONS).map(position)).collect()
}

fn member(path: String, played: Signal<Option<Participant>>, answer: Answer<Report>) -> AnyView {
    let draft = draft();
    let (id, items) = (draft.watch(&format!("{path}.hero")), format!("{path}.items"));
    let name = Signal::derive(move || game::name(&plain(&id.read())));
    let (of, position) = (path.clone(), format!("{path}.position"));
    let target = StoredValue::new(items.clone());
    let assumed = dynamic(move || {
        let ids = played.get().filter(|played| played.items_assumed)?.items;
        let text = say(&phrase("lineup.assumed").with("items", game::names(&ids)));
        let adopt = move || draft.set(&target.read_value(), ids.clone());
        Some(view! {
            <p class="hint">{text} " " <Button label=word("lineup.adopt") class="quiet small" on_press=adopt /></p>
        })
    });
    view! {
        <div class="member" role="group" aria-label=name data-label=name>
            <h3>{name}</h3>
            <Row>
                <OthersLevel of answer />
                <Select path=position label=word("position") options=positions() class="wide" />
                <ItemList path=items label=word("lineup.items") />
            </Row>
            {assumed}
            <Refused path label=word("hero") />
        </div>
    }
    .into_any()
}
