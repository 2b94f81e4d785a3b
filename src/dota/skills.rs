//! Skill points and talents. Until one is changed, the scenario leaves them to the engine.

use oddsmith_dota::{
    AbilityEntry, HeroEntry, Report, TalentEntry, Upgrade,
    limits::{MAX_ATTRIBUTE_BONUS, MAX_LEVEL},
};

use super::{TRAINING, forget, game, phrase, word};
use crate::ui::prelude::*;

/// The scenario's own training, with the engine's choices for the keys that it leaves out.
#[derive(Clone, Copy)]
struct Training(Memo<Value>);

impl Training {
    fn new(hero: &'static HeroEntry, answer: Answer<Report>) -> Self {
        let own = TRAINING.map(|key| draft().watch(key));
        // While the scenario is refused, the report in view may be of an earlier hero.
        let used = answer.map(move |report| {
            let is_own = |id: &String| hero.abilities.iter().any(|ability| ability.id == *id);
            let training = || json!({"skills": report.skills, "talents": report.talents, "attribute_bonus": report.attribute_bonus});
            report.skills.keys().all(is_own).then(training).into()
        });
        Self(Memo::new(move |_| {
            let mut training: Value = used.get();
            for (key, own) in TRAINING.into_iter().zip(own).filter(|(_, own)| !own.read().is_null())
            {
                training[key] = own.get();
            }
            training
        }))
    }

    fn watch(self, at: String) -> Signal<Value> {
        Memo::new(move |_| path::get(&self.0.read(), &at).clone()).into()
    }

    /// Changes one value, and writes the rest of its key out around it.
    fn setter(self, at: String) -> Callback<Value> {
        let draft = draft();
        Callback::new(move |value: Value| {
            let keys =
                if at == "talents" { &["talents"][..] } else { &["skills", "attribute_bonus"] };
            draft.amend(&at, |scenario| {
                for key in keys {
                    path::set(scenario, key, self.0.read_untracked()[key].clone());
                }
                path::set(scenario, &at, value);
            });
        })
    }

    fn rank(self, at: String, label: String, most: usize) -> AnyView {
        let (rank, set) = (self.watch(at.clone()), self.setter(at.clone()));
        let options = Signal::derive(move || {
            let rank = rank.read().as_u64().unwrap_or(0).min(MAX_LEVEL as u64) as usize;
            ((0..=most.max(rank)).map(|rank| rank.to_string()).collect(), rank)
        });
        view! { <Menu path=at label options on_choose=move |rank| set.run(rank.into()) /> }
            .into_any()
    }
}

#[component]
pub fn Skills(hero: &'static HeroEntry, is_fight: bool, answer: Answer<Report>) -> impl IntoView {
    let (draft, training) = (draft(), untrack(|| Training::new(hero, answer)));
    let is_own = answer.map(|report| !report.usual_build);
    let is_left_out = Signal::derive(move || TRAINING.iter().all(|key| draft.get(key).is_null()));
    let ranks = move || {
        let learned = hero.abilities.iter().filter(|ability| !ability.levels.is_empty());
        let rank = |ability: &AbilityEntry| {
            let rank = training.0.read()["skills"][&ability.id].as_u64().unwrap_or(0);
            format!("{} {rank}", ability.name)
        };
        learned.map(rank).collect::<Vec<_>>().join(" · ")
    };
    in_force(Signal::derive(move || is_own.get().then(|| word("own_training"))));
    let reset = move || draft.edit(|scenario| forget(scenario, &TRAINING));
    view! {
        <p class="hint">{ranks}</p>
        <Fold title=word("training") paths=paths("", &[&TRAINING[..], &["unused", "stacks"]].concat())>
            <Refused path="skills" label=word("skills") />
            <ul class="abilities">
                {hero.abilities.iter().map(|ability| ability_row(ability, training, is_fight)).collect_view()}
                <li>{training.rank("attribute_bonus".into(), word("attribute_bonus"), MAX_ATTRIBUTE_BONUS.into())}</li>
            </ul>
            <fieldset class="talents">
                <legend>{word("talents")}</legend>
                {hero.talents.iter().rev().map(|talent| talent_switch(talent, training, is_fight)).collect_view()}
            </fieldset>
            <Refused path="talents" label=word("talents") />
            <div><Button label=word("usual_training") disabled=is_left_out on_press=reset /></div>
        </Fold>
    }
}

fn ability_row(ability: &'static AbilityEntry, training: Training, is_fight: bool) -> AnyView {
    let (id, name) = (&ability.id, ability.name.clone());
    let head = match ability.levels.len() {
        0 => view! { <div class="field"><span>{name}</span></div> }.into_any(),
        most => training.rank(format!("skills.{id}"), name, most),
    };
    let needs = ability.needs.map(|upgrade| {
        word(if upgrade == Upgrade::Shard { "needs_shard" } else { "needs_scepter" })
    });
    let counts = ability.counted || (is_fight && ability.fight_only);
    let verdict = (!counts).then(|| word("not_counted"));
    let skipped = if is_fight { &ability.unplayed } else { &ability.skip };
    let skipped = skipped.iter().map(|code| t(&format!("dota.skip.{code}")));
    let remarks: Vec<_> = verdict.into_iter().chain(needs).chain(skipped).collect();
    let stacks = (ability.max_stacks > 0).then(|| {
        let label = say(&phrase("stacks_of")
            .with("name", ability.name.as_str())
            .with("max", ability.max_stacks));
        view! { <NumberField path=format!("stacks.{id}") label default="0" /> }
    });
    view! {
        <li>
            {head}
            <p class="hint">{remarks.join(" ")}</p>
            <Row>{counts.then(|| use_switch(ability))} {stacks}</Row>
        </li>
    }
    .into_any()
}

/// Whether an ability is used in this fight.
fn use_switch(ability: &'static AbilityEntry) -> AnyView {
    let (draft, unused) = (draft(), draft().watch("unused"));
    let is_on = Signal::derive(move || !game::ids(&unused.read()).contains(&ability.id));
    let about = |key| say(&phrase(key).with("name", ability.name.as_str()));
    in_force(Signal::derive(move || (!is_on.get()).then(|| about("unused"))));
    let on_change = move |is_used: bool| {
        let ids = game::with(game::ids(&unused.read_untracked()), &ability.id, !is_used);
        draft.edit(|scenario| game::set_ids(scenario, "unused", ids));
    };
    view! { <Switch path=format!("unused.{}", ability.id) label=about("use") is_on on_change class="small" /> }
        .into_any()
}

fn talent_switch(talent: &'static TalentEntry, training: Training, is_fight: bool) -> AnyView {
    let (taken, set) = (training.watch("talents".into()), training.setter("talents".into()));
    let is_on = Signal::derive(move || game::ids(&taken.read()).contains(&talent.id));
    let on_change = move |is_on| {
        set.run(game::with(game::ids(&taken.get_untracked()), &talent.id, is_on).into());
    };
    let label = match talent.counted || (is_fight && talent.fight_only) {
        true => talent.name.clone(),
        false => say(&phrase("talent_not_counted").with("name", talent.name.as_str())),
    };
    view! { <Switch path=format!("talent.{}", talent.id) label is_on on_change class="small" /> }
        .into_any()
}
