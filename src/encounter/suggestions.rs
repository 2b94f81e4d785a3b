//! The risk that the game master wants, and the groups of foes that bring it.

use oddsmith_dnd5e::{
    encounter::{Risk as Wanted, Shape, Suggestion, USUAL_MOST, Watch as Watched, rough},
    fighter::{Challenge, CreatureType},
};
use strum::VariantNames;

use super::{
    common::{Risk, phrase, word},
    suggesting::{Found, Suggesting},
};
use crate::{
    fighter,
    monsters::{Bestiary, MonsterPicker, kept},
    ui::prelude::*,
};

#[component]
pub fn SuggestionsCard(suggesting: Suggesting) -> impl IntoView {
    let (draft, run) = (draft(), run());
    let found = Memo::new(move |_| suggesting.found());
    let status = move || match (found.get(), run.stage.get()) {
        (Some(Found { search, suggestions }), _) if search.done => {
            search.shortfall(suggestions.len()).as_ref().map(say).unwrap_or_default()
        }
        (_, Stage::Working) => word("suggest.working"),
        (_, Stage::Stopped) => word("suggest.stopped"),
        (_, Stage::Done) => String::new(),
    };
    let list = dynamic(move || {
        let Found { search, suggestions } = found.get()?;
        let all = suggestions.into_iter().chain(search.nearest);
        Some(all.map(|suggestion| entry(suggestion, search.watch)).collect_view())
    });
    let draw_others = move || {
        let draw = untrack(|| draft.get("suggest.draw")).as_i64().unwrap_or(0);
        draft.set("suggest.draw", draw.saturating_add(1));
    };
    view! {
        <Card title=word("suggest.title") class="suggestions">
            <Target />
            <Filters />
            <Refused path="suggest" label=word("suggest") />
            <ol id="suggestions">{list}</ol>
            <div class="row spread">
                <p class="hint" role="status">{status}</p>
                <Button label=word("suggest.others") class="small" on_press=draw_others />
            </div>
        </Card>
    }
}

fn entry(suggestion: Suggestion, watch: Watched) -> AnyView {
    let (draft, foes) = (draft(), json!(suggestion.b));
    let figures = phrase("suggest.figures")
        .with("risk", <&str>::from(watch))
        .with("chance", rough(suggestion.figure));
    let mut notes = vec![say(&figures)];
    if watch != Watched::Death && suggestion.any_dead_a >= 0.01 {
        notes
            .push(say(&figures.with("risk", "death").with("chance", rough(suggestion.any_dead_a))));
    }
    notes.extend(suggestion.rating.map(|rating| say(&rating.fill(phrase("suggest.rating")))));
    let (given, own) = (draft.watch("b"), foes.clone());
    let is_taken = Signal::derive(move || *given.read() == own);
    view! {
        <li class:taken=is_taken>
            <b>{say(&phrase("name").with("name", suggestion.foes()))}</b>
            <span class="hint">{notes.join(" · ")}</span>
            <Button label=word("suggest.take") class="primary small" disabled=is_taken on_press=move || draft.set("b", foes.clone()) />
        </li>
    }
    .into_any()
}

/// The risk in words, or as a chance and its figure.
#[component]
fn Target() -> impl IntoView {
    let draft = draft();
    let (risk, target) = (draft.watch("suggest.risk"), draft.watch("suggest.target"));
    let by_figure = Memo::new(move |_| !target.read().is_null());
    let options = Signal::derive(move || {
        let labels = Wanted::VARIANTS
            .iter()
            .chain(&["figure"])
            .map(|id| word(&format!("suggest.risk.{id}")));
        let given = Some(risk.get()).filter(Value::is_string).unwrap_or(json!(Wanted::default()));
        let chosen = Wanted::VARIANTS.iter().position(|id| given == *id && !by_figure.get());
        (labels.collect(), chosen.unwrap_or(Wanted::VARIANTS.len()))
    });
    let choose = move |at: usize| {
        draft.edit(|scenario| {
            let suggest = path::entry(scenario, "suggest");
            let earlier =
                serde_json::from_value::<Wanted>(suggest["risk"].clone()).unwrap_or_default();
            let id = Wanted::VARIANTS.get(at).copied();
            let (watch, target) = id.is_none().then(|| earlier.figure()).unzip();
            for (key, value) in
                [("risk", json!(id)), ("watch", json!(watch)), ("target", json!(target))]
            {
                path::set(suggest, key, value);
            }
        });
    };
    // The page asks for a percentage, and the scenario holds a fraction.
    let scaled = |value: Value, by: f64| {
        value.as_f64().map_or(value, |it| json_number((it * by * 1e9).round() / 1e9))
    };
    let percent = Signal::derive(move || scaled(target.get(), 100.0));
    let objection = Signal::derive(move || {
        let is_good = percent.read().as_f64().is_some_and(|it| (0.0..=100.0).contains(&it));
        (!is_good).then(|| word("bad_limit"))
    });
    let on_change = Callback::new(move |typed: Value| {
        draft.set("suggest.target", if typed.is_null() { "".into() } else { scaled(typed, 0.01) });
    });
    let figure = dynamic(move || {
        let risks = Risk::ALL.map(|risk| (risk.path().into(), risk.label()));
        let options: Choices =
            risks.into_iter().chain([(json!(Watched::Win), word("party_wins"))]).collect();
        by_figure.get().then(|| untrack(|| view! {
            <Select path="suggest.watch" label=word("outcome") options class="wide" />
            <Input path="suggest.target".into() label=word("suggest.target") kind=Some(Kind::Decimal) value=percent on_change objection class="narrow" />
        }))
    });
    view! { <Row class="wanted"><Menu path="suggest.risk" label=word("suggest.risk") options on_choose=choose /> {figure}</Row> }
}

#[component]
fn Filters() -> impl IntoView {
    let (draft, bestiary) = (draft(), expect_context::<Bestiary>());
    let any = |mut options: Choices| {
        options.insert(0, (Value::Null, word("suggest.any")));
        options
    };
    let ratings = move || any(Challenge::all().map(|it| (json!(it), it.to_string())).collect());
    let on_pick = move |id: String| {
        draft.push(
            "suggest.with",
            untrack(|| kept::find(&id)).unwrap_or_else(|| json!({"monster": id})),
        );
    };
    let fixed = move |path: String, _| {
        let (member, own_path) = (draft.watch(&path), path.clone());
        let name = move || {
            let monster = || bestiary.name(member.read()["monster"].as_str()?);
            fighter::title(&member.read()).or_else(monster).unwrap_or_default()
        };
        let remove = dynamic(move || view! { <RemoveButton path=own_path.clone() what=name() /> });
        view! { <span class="chip">{name} {remove}</span> <Refused path label=word("suggest.with") /> }.into_any()
    };
    let folded = ["edition", "min_cr", "max_cr", "most"];
    view! {
        <Row>
            <Select path="suggest.type" label=t("duel.creature_type") options=any(choices("duel.creature_type", CreatureType::VARIANTS)) class="wide" />
            <Select path="suggest.shape" label=word("suggest.shape") options=any(choices("encounter.suggest.shape", Shape::VARIANTS)) class="wide" />
        </Row>
        <MonsterPicker path="suggest.with" label=word("suggest.with") placeholder=word("monster_hint") bestiary on_pick />
        <div class="chips"><Entries path="suggest.with" entry=fixed /></div>
        <Fold title=word("suggest.filters") class="small" paths=paths("suggest", &folded) quiet=true>
            <Row>
                <Select path="suggest.edition" label=word("suggest.edition") options=choices("encounter.suggest.edition", &["", "2014", "2024"]) class="wide" />
                <Select path="suggest.min_cr" label=word("suggest.min_cr") options=ratings() />
                <Select path="suggest.max_cr" label=word("suggest.max_cr") options=ratings() />
                <NumberField path="suggest.most" label=word("suggest.most") default=USUAL_MOST as i64 />
            </Row>
        </Fold>
    }
}
