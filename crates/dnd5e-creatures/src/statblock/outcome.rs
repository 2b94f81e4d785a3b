//! What a hit or a failed save does besides its damage, as the effects of a record.

use serde_json::{Value, json};

use super::{
    block::Block,
    effects,
    phrasebook::{Meaning, OUTCOMES, canonical},
};
use crate::fighter::{Action, Until};

#[derive(Default)]
pub(super) struct Outcome {
    /// What the target must be for any of the `effects`.
    pub(super) requires: Vec<Value>,
    pub(super) effects: Vec<Value>,
    /// What comes with an attack's hit, whatever the target's saving throw.
    pub(super) on_hit: Vec<Value>,
    /// What a hit may do in place of its damage.
    pub(super) grab: Vec<Value>,
    pub(super) once: bool,
    pub(super) per_round: bool,
    /// Whether, while it holds one creature, it can be used on no other.
    pub(super) locks: bool,
    /// The name of the attack that cannot be made on one whom it holds.
    pub(super) spares: Option<String>,
    /// Whether the text has damage that is none of the effects'.
    pub(super) has_damage: bool,
    pub(super) left_out: Vec<&'static str>,
}

impl Outcome {
    /// The first damage that no effect accounts for is already counted, if it `deals_damage`. A hold
    /// takes no more than `limit` creatures.
    pub(super) fn read(block: &Block, text: &str, deals_damage: bool, limit: Option<i64>) -> Self {
        let mut meaning = OUTCOMES.read(&canonical(block, text));
        let is_understood = !meaning.is_empty();
        let mut effects = meaning.list("effects");
        effects.extend(lasting(&mut meaning, limit));
        effects.extend(meaning.list("then"));
        let damage = pattern!("<[^>]*>");
        let has_damage = damage.is_match(&meaning.rest) || !text.contains("otherwise");
        let rest = damage.replacen(&meaning.rest, 1, if deals_damage { " " } else { "$0" });
        Self {
            left_out: effects::left_out(block, &rest, is_understood),
            requires: meaning.list("if"),
            on_hit: meaning.list("hit"),
            grab: meaning.list("grab"),
            once: meaning.flag("once"),
            per_round: meaning.flag("per_round"),
            locks: meaning.flag("locks"),
            spares: meaning.value("spares").and_then(|name| name.as_str().map(str::to_owned)),
            has_damage,
            effects,
        }
    }

    /// The effects, behind their requirements.
    pub(super) fn gated(&self) -> Vec<Value> {
        match self.requires.is_empty() || self.effects.is_empty() {
            true => self.effects.clone(),
            false => vec![json!({"if": {"all": self.requires, "then": self.effects}})],
        }
    }

    /// Gives the action the effects, by its own keys if they are one plain condition.
    pub(super) fn fill(&self, action: &mut Action) {
        action.once = self.once;
        action.effects = self.gated();
        let [effect] = &action.effects[..] else { return };
        let (lasting, minute) = (&effect["lasting"], json!({"rounds": 10}));
        let until = match lasting["until"].as_array().map_or(&[][..], Vec::as_slice) {
            [] if lasting["conditions"][0] == "prone" => Until::Save,
            [] => Until::End,
            [end] if end == "save" => Until::Save,
            [end, or] if end == "save" && *or == minute => Until::Save,
            [end] if end["rounds"].is_i64() => Until::Rounds(end["rounds"].as_i64().unwrap_or(1)),
            _ => return,
        };
        let is_plain = lasting
            .as_object()
            .is_some_and(|keys| keys.keys().all(|key| key == "conditions" || key == "until"));
        if let Some([condition]) =
            lasting["conditions"].as_array().map(Vec::as_slice).filter(|_| is_plain)
        {
            action.condition = condition.as_str().and_then(|name| name.parse().ok());
            (action.until, action.effects) = (until, Vec::new());
        }
    }
}

/// The lasting effect that the wordings add up to, and what keeping it up does to its source.
fn lasting(meaning: &mut Meaning, limit: Option<i64>) -> Vec<Value> {
    let mut lasting = json!({});
    for key in ["conditions", "modifiers", "each_turn"] {
        meaning.value(key).into_iter().for_each(|value| lasting[key] = value);
    }
    if lasting == json!({}) {
        return Vec::new();
    }
    limit.into_iter().for_each(|limit| lasting["limit"] = limit.into());
    for key in ["until", "at", "worsens", "limit", "stacks", "id"] {
        meaning.value(key).into_iter().for_each(|value| lasting[key] = value);
    }
    let Some(modifiers) = meaning.value("held") else { return vec![json!({"lasting": lasting})] };
    let held = json!({"self": [{"lasting": {"modifiers": modifiers, "until": ["it_lets_go"]}}]});
    vec![json!({"lasting": lasting}), held]
}
