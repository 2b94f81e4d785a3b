//! A character's sheet. Each control shows what the class and the level give, and the draft only
//! holds what the user has changed. Its code and its words are one download, on demand.

mod classes;
mod summary;
mod trial;
mod weapons;

use oddsmith_dnd5e::{Choice, character_sheet, choice_ids, fighter::Edition};
use strum::VariantNames;

use super::{
    abilities, attack,
    keys::{Keys, row},
    spells,
};
use crate::{calculator::on_demand, ui::prelude::*};

/// The fighter whose sheet it is.
#[derive(Clone, Copy)]
struct Owner(Keys);

pub fn view(keys: Keys) -> AnyView {
    on_demand_with(Owner(keys), on_demand!(fighter_sheet, load))
}

async fn load() -> Result<View, Phrase> {
    words::add("sheet").await?;
    Ok(fields)
}

fn fields() -> AnyView {
    let Owner(keys) = expect_context();
    let fighter = draft().watch(&keys.path());
    // While the character is refused, the sheet stays that of the last one that was not.
    let sheet = Memo::new(move |last: Option<&Value>| {
        character_sheet(&fighter.read()).ok().or_else(|| last.cloned()).unwrap_or_default()
    });
    let usual = Memo::new(move |_| {
        let mut usual = sheet.read()["usual"].clone();
        path::merge(&mut usual, &sheet.read()["choices"]);
        usual
    });
    let keys = keys.over(usual.into());
    let editions = choices("duel.edition", Edition::VARIANTS);
    let gear = ["armor", "shield", "styles", "items"];
    let figures = super::figure_paths(keys);
    view! {
        {summary::view(fighter, sheet.into())}
        <Row><Select path=keys.at("edition") label=keys.label("edition") options=editions class="narrow" /> {one_of(keys, Choice::Species)}</Row>
        {classes::view(keys, fighter)}
        {keys.six("scores", "10", false)}
        {weapons::view(keys)}
        {any_of(keys, Choice::Feats)}
        {smite(keys, sheet.into())}
        <div>
            <Fold title=t("sheet.gear") paths=paths(&keys.path(), &gear)>
                {row(vec![one_of(keys, Choice::Armor), keys.switch("shield")])}
                {any_of(keys, Choice::Styles)}
                {any_of(keys, Choice::Items)}
            </Fold>
            {spells::fold(keys)}
            {abilities::fold(keys)}
            <Fold title=t("sheet.features")><p class="hint">{move || features(&sheet.read())}</p></Fold>
            <Fold title=t("sheet.figures") paths=figures>
                <p class="hint">{t("duel.ready_made_hint")}</p>
                {super::figures(keys, own_attacks(keys))}
            </Fold>
        </div>
    }
    .into_any()
}

/// The ids of a choice, by their names in the page's language.
fn named(choice: Choice) -> Choices {
    let mut all = choices(&format!("sheet.{}", <&str>::from(choice)), &choice_ids(choice));
    all.order_by(|a, b| a.1.cmp(&b.1));
    all
}

/// A menu that shows the usual choice while the key is left out.
fn one_of(keys: Keys, choice: Choice) -> AnyView {
    let (draft, key, all) = (draft(), <&str>::from(choice), StoredValue::new(named(choice)));
    // The sheet has the choice in force, as an id even if a link names it in other words.
    let chosen = keys.usual(key);
    let at = Memo::new(move |_| all.read_value().iter().position(|it| it.0 == *chosen.read()));
    let labels = move || all.get_value().into_iter().map(|option| option.1).collect::<Vec<_>>();
    let options = Signal::derive(move || (labels(), at.get().unwrap_or(0)));
    if choice == Choice::Armor {
        let is_set = keys.is_set(key);
        in_force(Signal::derive(move || labels().get(at.get()?).filter(|_| is_set.get()).cloned()));
    }
    let choose = move |at: usize| draft.set(&keys.at(key), all.read_value()[at].0.clone());
    view! { <Menu path=keys.at(key) label=keys.label(key) options on_choose=choose /> }.into_any()
}

fn any_of(keys: Keys, choice: Choice) -> AnyView {
    keys.picks(choice.into(), named(choice), choice != Choice::Feats)
}

/// It is offered to those who have something to keep for a critical hit.
fn smite(keys: Keys, sheet: Signal<Value>) -> AnyView {
    let applies = Memo::new(move |_| {
        let sheet = sheet.read();
        let smites =
            sheet["features"].as_array().is_some_and(|it| it.contains(&"Divine Smite".into()));
        let is_set =
            ["riders", "smite_on_critical"].iter().any(|key| !sheet["keys"][key].is_null());
        smites || is_set
    });
    let switch = move || {
        view! { <Checkbox path=keys.at("smite_on_critical") label=keys.label("smite_on_critical") /> }
    };
    dynamic(move || applies.get().then(|| untrack(switch)))
}

fn features(sheet: &Value) -> String {
    let names = sheet["features"].as_array().into_iter().flatten();
    names.map(|name| words::name(&plain(name))).collect::<Vec<_>>().join(", ")
}

/// The attacks follow the weapons and the level, until they are written out to be changed.
fn own_attacks(keys: Keys) -> AnyView {
    let (draft, are_own, usual) = (draft(), keys.is_set("attacks"), keys.usual("attacks"));
    let write_out = move || draft.set(&keys.at("attacks"), usual.get_untracked());
    let take_back = move || draft.set(&keys.at("attacks"), Value::Null);
    in_force(Signal::derive(move || are_own.get().then(|| t("sheet.own_attacks"))));
    dynamic(move || {
        let are_own = are_own.get();
        untrack(|| {
            match are_own {
            false => {
                view! { <div><Button label=t("sheet.write_out") class="small" on_press=write_out /></div> }
                    .into_any()
            }
            true => view! {
                <p class="hint">{t("sheet.written_out")}</p>
                <Quiet>{attack::list(keys, "attacks", "add_attack")}</Quiet>
                <div><Button label=t("sheet.take_back") class="small" on_press=take_back /></div>
            }
            .into_any(),
        }
        })
    })
}
