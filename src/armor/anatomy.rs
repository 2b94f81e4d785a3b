//! The body under the armour.

use oddsmith_engine::armor::{DamageType, Limb};

use super::{group, limb_fields, limb_name, type_fields, type_name};
use crate::ui::prelude::*;

#[component]
pub fn Anatomy() -> impl IntoView {
    let vulnerability = move |&limb: &Limb| {
        let path = format!("vulnerability.{}", limb.key());
        in_force(unusual_vulnerability(limb, draft().watch(&path)));
        group(limb_name(limb), type_fields(&path, Kind::Fraction, "1"))
    };
    view! {
        <Card title=t("armor.body") class="later">
            {group(t("armor.hit_weights"), limb_fields("hit_weights", Kind::Decimal, "1"))}
            <Refused path="hit_weights" label=t("armor.hit_weights") />
            {group(t("armor.limb_hp"), limb_fields("limb_hp", Kind::Decimal, "100"))}
            <Fold title=t("armor.vulnerability")>
                <p class="hint">{t("armor.vulnerability_hint")}</p>
                <Quiet>{Limb::ALL.iter().map(vulnerability).collect_view()}</Quiet>
            </Fold>
        </Card>
    }
}

fn unusual_vulnerability(limb: Limb, given: Signal<Value>) -> Signal<Option<String>> {
    Signal::derive(move || {
        let unusual = DamageType::ALL.iter().filter_map(|&kind| {
            let value = given.read()[kind.key()].as_f64().filter(|&value| value != 1.0)?;
            Some(format!("{} {}", type_name(kind).to_lowercase(), words::number(value, 4)))
        });
        let unusual: Vec<String> = unusual.collect();
        let words = Phrase::new("armor.vulnerable").with("limb", limb_name(limb));
        (!unusual.is_empty()).then(|| say(&words.with("types", unusual)))
    })
}
