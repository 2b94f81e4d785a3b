//! A side's members, a line for each, with its whole form folded under it.

use oddsmith_dnd5e::{
    encounter::{DEFAULT_COUNT, Member, Report},
    fighter::Rank,
};
use strum::VariantNames;

use super::common::{Roster, member_name, phrase, word};
use super::parts::Part;
use crate::{
    fighter::{self, CharacterPicker, FighterForm},
    monsters::Bestiary,
    ui::prelude::*,
};

/// The keys whose effect a member's line shows without being unfolded.
const IN_VIEW: [&str; 9] =
    ["class", "classes", "level", "monster", "count", "name", "hp", "ac", "rank"];

#[component]
pub fn Members(roster: Roster, answer: Answer<Report>) -> impl IntoView {
    let entry = move |path, index: usize| {
        let reported = answer.map(move |report| roster.members(report).get(index).cloned());
        view! { <Line path reported /> }.into_any()
    };
    view! { <div class="members"><Entries path=roster.path() entry /></div> }
}

#[component]
fn Line(path: String, reported: Signal<Option<Member>>) -> impl IntoView {
    let (bestiary, member) = (expect_context::<Bestiary>(), draft().watch(&path));
    let path = StoredValue::new(path);
    let is_character = Memo::new(move |_| fighter::is_character(&member.read()));
    let title = Memo::new(move |_| {
        let member = member.read();
        let monster = || bestiary.name(member["monster"].as_str()?);
        let reported = || Some(member_name(reported.read().as_ref()?, bestiary));
        fighter::title(&member).or_else(monster).or_else(reported).unwrap_or_default()
    });
    let figures = Memo::new(move |_| {
        let name = member.read()["name"].as_str().filter(|_| is_character.get()).map(str::to_owned);
        let has_several = fighter::levels(&member.read()).len() > 1;
        let classes = fighter::class_title(&member.read()).filter(|_| has_several);
        let figures = reported.read().as_ref().map(figures);
        let weapon = reported.read().as_ref().and_then(|it| it.magical_weapon);
        let weapon = weapon.filter(|_| is_character.get());
        let weapon =
            weapon.map(|it| if it { word("magical_weapon") } else { word("plain_weapon") });
        name.into_iter()
            .chain(classes)
            .chain(figures.into_iter().flatten())
            .chain(weapon)
            .collect::<Vec<_>>()
            .join(" · ")
    });
    in_force(Signal::derive(move || {
        is_adjusted(&member.read()).then(|| say(&phrase("adjusted").with("name", title.get())))
    }));
    let head = dynamic(move || {
        let is_character = is_character.get();
        untrack(|| match is_character {
            true => view! { <CharacterPicker path=path.get_value() in_group=true /> }.into_any(),
            false => view! { <b>{title}</b> {count_field(&path.read_value())} }.into_any(),
        })
    });
    let remove = move || view! { <RemoveButton path=path.get_value() what=title.get() /> };
    view! {
        <div class="member" role="group" aria-label=title data-label=title>
            <div class="head">{head}</div>
            <p class="hint">{figures}</p>
            <Fold title=word("member_more") class="small" paths=vec![path.get_value()] quiet=true>
                {Part::Member(path.get_value(), is_character).view()}
            </Fold>
            {dynamic(remove)}
            <Refused path=path.get_value() label=title.get_untracked() />
        </div>
    }
}

/// "CR 2", "59 hp", "AC 11", "in front".
fn figures(member: &Member) -> Vec<String> {
    let rating = member.cr.map(|cr| phrase("cr").with("rating", cr.to_string()));
    let rank = phrase(&format!("rank.{}", <&str>::from(member.rank)));
    let rest = [phrase("hp").with("hp", member.hp), phrase("ac").with("ac", member.ac), rank];
    let ally = member.ally.then(|| phrase("an_ally"));
    rating.iter().chain(&rest).chain(&ally).map(say).collect()
}

/// Whether a ready character or a monster differs from its kind in a way that its line hides.
fn is_adjusted(member: &Value) -> bool {
    let mut keys = member.as_object().into_iter().flat_map(|member| member.keys());
    let is_ready_made = fighter::is_character(member) || !member["monster"].is_null();
    is_ready_made && keys.any(|key| !IN_VIEW.contains(&key.as_str()))
}

fn count_field(member: &str) -> AnyView {
    view! { <NumberField path=format!("{member}.count") label=word("count") default=DEFAULT_COUNT /> }.into_any()
}

/// Whether one of the party is only an ally; when a foe arrives, and whether its fall wins.
fn role(member: &str) -> AnyView {
    let at = |key: &str| format!("{member}.{key}");
    if member.starts_with("a.") {
        let roles = [(Value::Null, "none"), (false.into(), "no"), (true.into(), "yes")];
        let options = roles.map(|(value, key)| (value, word(&format!("ally.{key}")))).to_vec();
        return view! { <Select path=at("ally") label=word("ally") options class="wide" /> }
            .into_any();
    }
    let (arrives, objective) = (at("arrives"), at("objective"));
    view! {
        <Row>
            <NumberField path=arrives label=word("arrives") default=1 span=[1.0, 8.0] class="wide" />
            <Checkbox path=objective label=word("objective") />
        </Row>
    }
    .into_any()
}

#[component]
pub fn More(path: String, is_character: Memo<bool>) -> impl IntoView {
    let (draft, bestiary) = (draft(), expect_context::<Bestiary>());
    let (member, path) = (draft.watch(&path), StoredValue::new(path));
    let count = move || is_character.get().then(|| untrack(|| count_field(&path.read_value())));
    let ranks = choices("encounter.rank", &[&[""], Rank::VARIANTS].concat());
    let copy_figures = move || {
        let mut given = member.get_untracked();
        if let Some(mut whole) =
            untrack(|| bestiary.fighter(given.as_object_mut()?.remove("monster")?.as_str()?))
        {
            path::merge(&mut whole, &given);
            draft.set(&path.read_value(), whole);
        }
    };
    view! {
        <Row>
            <Select path=format!("{}.rank", path.get_value()) label=word("rank") options=ranks class="wide" />
            {dynamic(count)}
        </Row>
        {role(&path.read_value())}
        <FighterForm path=path.get_value() in_group=true reported_at=format!("members.{}", path.get_value()) />
        <div hidden=move || member.read()["monster"].is_null()>
            <Button label=t("duel.edit_figures") class="small" on_press=copy_figures />
        </div>
    }
}
