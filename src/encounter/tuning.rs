//! The risks against the count of one group of foes, and the most that keep one of them in bounds.
//!
//! This is a `vary` that is asked only while the tab is open. Its range doubles until it holds the
//! answer.

use oddsmith_core::vary::{Curve, Point};
use oddsmith_dnd5e::encounter::{DEFAULT_COUNT, MAX_CREATURES, Report, uncertain};

use super::common::{Risk, Roster, encounter_name, member_name, phrase, word};
use crate::{monsters::Bestiary, state::draft::Draft, ui::prelude::*};

/// The limit that is first offered, as a percentage.
const FIRST_LIMIT: f64 = 10.0;
/// The error of each point, in percentage points.
pub const WITHIN: f64 = 1.0;
/// The least count that the chart reaches, and the most points that it has.
const LEAST_REACH: usize = 8;
const MAX_POINTS: usize = 20;

#[derive(Clone, Copy)]
pub struct Tuning {
    pub is_open: RwSignal<bool>,
    /// Every group of foes, by its roster and its place there.
    groups: Memo<Vec<(Roster, usize)>>,
    chosen: RwSignal<Option<(Roster, usize)>>,
    risk: RwSignal<Risk>,
    /// As it was typed.
    limit: RwSignal<Value>,
    /// The greatest count on the chart.
    reach: RwSignal<usize>,
}

impl Tuning {
    pub fn new() -> Self {
        let draft = draft();
        let groups = Memo::new(move |_| {
            let of = |roster: Roster| (0..draft.count(&roster.path())).map(move |at| (roster, at));
            (0..=draft.count("then")).map(Roster::Foes).flat_map(of).collect()
        });
        Self {
            is_open: RwSignal::new(false),
            groups,
            chosen: RwSignal::new(None),
            risk: RwSignal::new(Risk::Death),
            limit: RwSignal::new(Value::Null),
            reach: RwSignal::new(LEAST_REACH),
        }
    }

    /// The `vary` to add to the scenario.
    pub fn vary(self) -> Option<Value> {
        let field = self.is_open.get().then(|| self.field())??;
        let (reach, [watch, also @ ..]) = (self.reach.get(), self.risks().map(Risk::path));
        Some(json!({
            "field": field, "from": 1, "to": reach, "step": reach.div_ceil(MAX_POINTS),
            "watch": watch, "also": also, "target": self.limit(),
        }))
    }

    fn group(self) -> Option<(Roster, usize)> {
        let groups = self.groups.read();
        self.chosen.get().filter(|chosen| groups.contains(chosen)).or(groups.first().copied())
    }

    /// The path of the group's count.
    fn field(self) -> Option<String> {
        self.group().map(count_path)
    }

    /// The risk that is limited, and then the others.
    fn risks(self) -> [Risk; 3] {
        let mut risks = Risk::ALL;
        risks.order_by_key(|&risk| risk != self.risk.get());
        risks
    }

    /// The limit as a fraction, if what was typed is one.
    fn limit(self) -> Option<f64> {
        let typed = self.limit.read();
        let percent = if typed.is_null() { Some(FIRST_LIMIT) } else { typed.as_f64() };
        percent.filter(|&percent| percent > 0.0 && percent < 100.0).map(|percent| percent / 100.0)
    }

    /// Turns to a group, with a range that suits its present count.
    fn turn_to(self, group: Option<(Roster, usize)>, draft: Draft) {
        let count = group.map_or(0, |group| count(draft, group));
        self.chosen.set(group);
        self.reach.set(count.saturating_mul(2).clamp(LEAST_REACH, MAX_CREATURES));
    }
}

fn count_path((roster, index): (Roster, usize)) -> String {
    format!("{}.{index}.count", roster.path())
}

fn count(draft: Draft, group: (Roster, usize)) -> usize {
    let given = draft.get(&count_path(group)).as_i64();
    given.unwrap_or(DEFAULT_COUNT).try_into().unwrap_or_default()
}

/// How the counts on a curve stand to its target.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    /// The greatest that is within it.
    Most(f64),
    /// Every one is, up to this.
    All(f64),
    None,
}

impl Finding {
    fn of(curve: &Curve) -> Option<Self> {
        let limit = curve.target?;
        let is_within = |point: &Point| point.figure.is_some_and(|risk| risk <= limit);
        let mut known = curve.points.iter().filter(|point| point.figure.is_some());
        Some(match curve.answer {
            _ if !is_within(known.clone().next()?) => Self::None,
            _ if known.clone().all(is_within) => Self::All(known.next_back()?.value),
            // The answer is the nearest count, which may be the first one past the limit.
            Some(nearest) => Self::Most(nearest.value - f64::from(!is_within(&nearest))),
            None => return None,
        })
    }
}

#[component]
pub fn TuningCard(tuning: Tuning, answer: Answer<Report>) -> impl IntoView {
    let (draft, run, bestiary) = (draft(), run(), expect_context::<Bestiary>());
    // At first, the most numerous group: that is the one to add to or take from.
    let most = || tuning.groups.get().into_iter().rev().max_by_key(|&group| count(draft, group));
    tuning.turn_to(tuning.chosen.get_untracked().or_else(most), draft);
    // While only its reach or its limit changes, the last curve stays until the next has points.
    let subject = Memo::new(move |_| (draft.text(), tuning.field(), tuning.risk.get().path()));
    let known = Memo::new(move |last: Option<&(_, Option<Curve>)>| {
        let subject = subject.get();
        let (_, field, watch) = &subject;
        let curve = run.curve.read().decode::<Option<Curve>>().filter(|curve| {
            let is_asked = curve.field.first() == field.as_ref() && curve.watch == *watch;
            is_asked
                && run.has_reported_on(draft)
                && !curve.points.is_empty()
                && !curve.also.is_empty()
        });
        let curve = curve.or_else(|| last.filter(|last| last.0 == subject)?.1.clone());
        (subject, curve)
    });
    let curve = Memo::new(move |_| known.read().1.clone());
    let finding = Memo::new(move |_| {
        let is_done = run.is_settled() && run.stage.get() == Stage::Done;
        curve.read().as_ref().filter(|_| is_done).and_then(Finding::of)
    });
    Effect::new(move || {
        let reach = tuning.reach.get_untracked();
        if matches!(finding.get(), Some(Finding::All(_))) && reach < MAX_CREATURES {
            tuning.reach.set(MAX_CREATURES.min(2 * reach));
        }
    });
    let name = move |(roster, index): (Roster, usize)| {
        let report = answer.get();
        let member = report.as_ref().and_then(|report| roster.members(report).get(index));
        let name = member.map(|member| member_name(member, bestiary)).unwrap_or_default();
        match roster {
            Roster::Foes(encounter @ 1..) => format!("{name} ({})", encounter_name(encounter)),
            _ => name,
        }
    };
    let chosen_name = move || tuning.group().map(name).unwrap_or_default();
    let sentence = move || {
        let sentence = match finding.get() {
            Some(Finding::Most(count)) => phrase("most").with("count", count),
            Some(Finding::All(count)) => phrase("all_within").with("count", count),
            Some(Finding::None) => phrase("none_within"),
            None if run.stage.get() == Stage::Working => return t("ui.working"),
            None if run.stage.get() == Stage::Stopped => return t("ui.stopped"),
            None => return String::new(),
        };
        let sentence = sentence.with("risk", tuning.risk.get().label().to_lowercase());
        say(&sentence.with("name", chosen_name()).with("limit", tuning.limit()))
    };
    let apply = move |count: f64| {
        if let Some(field) = untrack(|| tuning.field()) {
            draft.set(&field, json_number(count));
        }
    };
    let most = move || match finding.get() {
        Some(Finding::Most(count)) => Some(count),
        _ => None,
    };
    let spec = Signal::derive(move || {
        curve.read().as_ref().map(|curve| chart(curve, chosen_name())).unwrap_or_default()
    });
    let on_pick = move |index: usize| {
        let curve = curve.get_untracked();
        curve.and_then(|curve| curve.points.get(index).copied()).inspect(|it| apply(it.value));
    };
    view! {
        <Card title=word("how_many")>
            <Controls tuning names=Signal::derive(move || tuning.groups.get().into_iter().map(name).collect()) />
            <div class="row spread">
                <p id="most" class="strong">{sentence}</p>
                <span hidden=move || most().is_none()>
                    <Button label=t("vary.apply") class="primary small" on_press=move || untrack(most).into_iter().for_each(apply) />
                </span>
            </div>
            <Chart title=word("by_count") spec on_pick />
            <p class="hint">{t("vary.click")}</p>
        </Card>
    }
}

/// The group, by its place among `names`, the risk and its limit.
#[component]
fn Controls(tuning: Tuning, names: Signal<Vec<String>>) -> impl IntoView {
    let (draft, run) = (draft(), run());
    let groups = Signal::derive(move || {
        let chosen = tuning.groups.read().iter().position(|&it| Some(it) == tuning.group());
        (names.get(), chosen.unwrap_or_default())
    });
    let choose = move |at: usize| {
        untrack(|| tuning.turn_to(tuning.groups.get().get(at).copied(), draft));
        run.resume();
    };
    let choose_risk = move |at: usize| {
        tuning.risk.set(Risk::ALL[at]);
        run.resume();
    };
    let on_change = Callback::new(move |typed| {
        tuning.limit.set(typed);
        run.resume();
    });
    let risks = Signal::derive(move || {
        let chosen = Risk::ALL.iter().position(|&risk| risk == tuning.risk.get());
        (Risk::ALL.map(Risk::short_label).to_vec(), chosen.unwrap_or_default())
    });
    let objection = Signal::derive(move || tuning.limit().is_none().then(|| word("bad_limit")));
    view! {
        <Row class="tuning">
            <Menu path="tuning:group" label=word("group") options=groups on_choose=choose />
            <Menu path="tuning:risk" label=word("risk") options=risks on_choose=choose_risk />
            <Input
                path="tuning:limit".into()
                label=word("limit")
                kind=Some(Kind::Decimal)
                value=tuning.limit.into()
                on_change
                objection
                placeholder=words::number(FIRST_LIMIT, 0)
                class="narrow"
            />
        </Row>
    }
}

fn chart(curve: &Curve, name: String) -> Spec {
    let watched: Vec<_> = curve.points.iter().map(|point| point.figure).collect();
    let mut others = curve.also.iter();
    let line = |risk: Risk| Series {
        values: if risk.path() == curve.watch { Some(&watched) } else { others.next() }
            .into_iter()
            .flatten()
            .map(|figure| figure.map(uncertain))
            .collect(),
        ..Series::new(risk.short_label(), Mark::Line, risk.colour(), &[])
    };
    let limit =
        |limit| Series::new(word("limit_line"), Mark::Dashed, 7, &vec![limit; watched.len()]);
    Spec {
        category_title: name,
        categories: curve.points.iter().map(|point| words::number(point.value, 0)).collect(),
        series: Risk::ALL.map(line).into_iter().chain(curve.target.map(limit)).collect(),
        chances: true,
        ..Spec::default()
    }
}
