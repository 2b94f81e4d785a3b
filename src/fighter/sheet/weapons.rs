//! A character's weapons. The draft has none until one is changed, and then only what was chosen, so
//! that a weapon's magic goes on following the level.

use oddsmith_dnd5e::{Choice, fighter::Ability, weapon_is};
use strum::VariantNames;

use super::named;
use crate::{
    fighter::keys::{Keys, row},
    state::draft::Draft,
    ui::prelude::*,
};

/// No list may be longer. One that is, from a link, is refused before it is worth drawing.
const MAX_SHOWN: usize = 30;

#[derive(Clone, Copy)]
struct Weapons {
    draft: Draft,
    keys: Keys,
    /// What the draft has, or would have if the usual ones were chosen.
    own: Memo<Vec<Value>>,
    /// The same, with what is not chosen filled in.
    filled: Signal<Value>,
}

pub fn view(keys: Keys) -> AnyView {
    let (given, filled) = (keys.watch("weapons"), keys.usual("weapons"));
    let own = Memo::new(move |_| {
        let bare = |weapon: &Value| {
            let mut bare = json!({"weapon": weapon["weapon"]});
            path::set(&mut bare, "off_hand", weapon["off_hand"].clone());
            bare
        };
        let usual = || filled.read().as_array().into_iter().flatten().map(bare).collect();
        given.read().as_array().filter(|own| !own.is_empty()).cloned().unwrap_or_else(usual)
    });
    let weapons = Weapons { draft: draft(), keys, own, filled };
    let count = Memo::new(move |_| own.read().len().min(MAX_SHOWN));
    let entries = dynamic(move || {
        let count = count.get();
        untrack(|| (0..count).map(|at| weapons.entry(at)).collect_view())
    });
    let add = move || {
        let at = count.get_untracked();
        weapons.change(None, &|list| list.push(json!({"weapon": "dagger"})));
        request_animation_frame(move || focus_field(&keys.at(&format!("weapons.{at}.weapon"))));
    };
    view! {
        {entries}
        <div class="add">
            <Button label=t("sheet.add_weapon") icon=Glyph::ADD class="quiet" on_press=add />
            <Refused path=keys.at("weapons") label=t("sheet.add_weapon") />
        </div>
    }
    .into_any()
}

impl Weapons {
    /// Changes the list. What is typed at one path is one step of the history.
    fn change(self, typed_at: Option<&str>, change: &dyn Fn(&mut Vec<Value>)) {
        let mut list = self.own.get_untracked();
        change(&mut list);
        let write =
            |scenario: &mut Value| path::set(scenario, &self.keys.at("weapons"), list.into());
        match typed_at {
            Some(path) => self.draft.amend(path, write),
            None => self.draft.edit(write),
        }
    }

    fn path(self, at: usize, key: &str) -> String {
        self.keys.at(&format!("weapons.{at}.{key}"))
    }

    fn set(self, at: usize, key: &str, value: Value) {
        self.change(Some(&self.path(at, key)), &|list| {
            path::set(&mut list[at], key, value.clone());
        });
    }

    fn own(self, at: usize, key: &'static str) -> Signal<Value> {
        Memo::new(move |_| self.own.read().get(at).map(|it| it[key].clone()).unwrap_or_default())
            .into()
    }

    fn input(
        self,
        at: usize,
        key: &'static str,
        kind: Option<Kind>,
        usual: Signal<String>,
    ) -> AnyView {
        let on_change = Callback::new(move |value| self.set(at, key, value));
        let (label, class) = (t(&format!("sheet.weapon.{key}")), kind.map_or("wide", |_| "narrow"));
        view! { <Input path=self.path(at, key) label kind value=self.own(at, key) on_change placeholder=usual signed=true class /> }
            .into_any()
    }

    fn switch(self, at: usize, key: &'static str) -> AnyView {
        let is_on = Signal::derive(move || self.filled.read()[at][key] == true);
        let on_change = move |is_on: bool| self.set(at, key, is_on.into());
        view! { <Switch path=self.path(at, key) label=t(&format!("sheet.weapon.{key}")) is_on on_change /> }
            .into_any()
    }

    fn menu(self, at: usize, key: &'static str, label: String, all: Choices) -> AnyView {
        let all = StoredValue::new(all);
        let options = Signal::derive(move || {
            let all = all.get_value();
            let chosen = all.iter().position(|option| option.0 == self.filled.read()[at][key]);
            (all.into_iter().map(|option| option.1).collect(), chosen.unwrap_or(0))
        });
        let choose = move |chosen: usize| self.set(at, key, all.read_value()[chosen].0.clone());
        view! { <Menu path=self.path(at, key) label options on_choose=choose /> }.into_any()
    }

    fn entry(self, at: usize) -> AnyView {
        let title = match at {
            0 => t("sheet.first_weapon"),
            _ => say(&Phrase::new("sheet.other_weapon").with("number", at + 1)),
        };
        let bonus = Signal::derive(move || plain(&self.filled.read()[at]["bonus"]));
        let is_cantrip = move || {
            weapon_is(self.filled.read()[at]["weapon"].as_str().unwrap_or_default(), "cantrip")
        };
        let remove = move || {
            focus_field(&self.path(0, "weapon"));
            self.change(None, &|list| _ = list.remove(at));
        };
        let remove_label = say(&Phrase::new("ui.remove").with("what", title.as_str()));
        let folded = ["name", "damage", "ability", "silvered", "off_hand", "mastery"];
        let paths = folded.map(|key| self.path(at, key)).to_vec();
        let more = move || {
            let abilities =
                [vec![(Value::Null, t("duel.auto"))], choices("duel.ability", Ability::VARIANTS)];
            let mut switches = vec![self.switch(at, "silvered"), self.switch(at, "mastery")];
            switches.extend((at > 0).then(|| self.switch(at, "off_hand")));
            vec![
                row(vec![
                    self.input(at, "name", None, Signal::default()),
                    self.input(at, "damage", None, "2d6 fire".into()),
                    self.menu(at, "ability", t("sheet.weapon.ability"), abilities.concat()),
                ]),
                row(switches),
            ]
        };
        let kind = self.menu(at, "weapon", title.clone(), named(Choice::Weapons));
        view! {
            <div class="entry weapon" class:cantrip=is_cantrip role="group" aria-label=title.clone() data-label=title.clone()>
                <Row>
                    {kind}
                    {self.input(at, "bonus", Some(Kind::Whole), bonus)}
                    {self.switch(at, "magical")}
                </Row>
                <Fold title=t("sheet.weapon_more") class="small" paths quiet=true>{more()}</Fold>
                <Button label=remove_label icon=Glyph::CLOSE class="bare quiet small remove" on_press=remove />
            </div>
        }
        .into_any()
    }
}
