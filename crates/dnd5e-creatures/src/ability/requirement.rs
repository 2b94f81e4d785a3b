//! What must hold for an ability, an effect or a modifier to apply.

use serde::Deserialize;

use super::Key;
use crate::{
    dice::DamageType,
    fighter::{Ability, Condition, CreatureType, Size},
};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Requirement {
    Not(Box<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
    /// Asks of the user what would be asked of the target.
    #[serde(rename = "self")]
    Myself(Box<Self>),

    // Of the target, or of the event's other creature.
    /// Any of these conditions.
    Has(Vec<Condition>),
    /// Any of them, by the user's doing.
    HasMine(Vec<Condition>),
    ImmuneTo(Condition),
    /// A lasting effect, or an ability that always holds, with this `id`.
    Under(Key),
    Type(Vec<CreatureType>),
    SizeUpTo(Size),
    HpUpTo(i64),
    AcUpTo(i64),
    /// At least this score.
    Intelligence(i64),
    /// At least this level, or this challenge rating.
    Level(i64),
    /// It has spells.
    Casts,
    /// Its first attack is a cantrip, or it has none.
    CastsCantrips,
    /// At half of its hit points or fewer.
    Bloodied,
    Wounded,
    /// It has taken this much damage in the present turn.
    HurtThisTurn(i64),
    /// Its first attack is made no more than so many times.
    AttacksUpTo(i64),
    Surprised,
    /// It began the fight surprised, by either rule, and the first round is not over.
    Ambushed,
    YetToAct,
    Regenerates,
    SeesUnseen,
    Concentrating,
    /// It is who brought about the lasting effect that asks.
    Source,

    // Of the user's place in the fight.
    /// An ally stands in front.
    AllyNear,
    /// Its side has nobody else.
    Alone,
    /// A foe's melee attacks can reach it.
    Engaged,
    /// It closes with the foes for the first time.
    Charging,
    /// It grapples at least so many.
    Holding(i64),
    /// A foe is of one of these types.
    Faces(Vec<CreatureType>),
    /// A foe has spells.
    FacesCasters,
    OwnTurn,
    FirstRound,
    /// In its present turn it has paid from this pool, spent a slot, or healed another with a spell.
    HasSpent(Key),
    HasSpentSlot,
    HasHealed,

    // Of the event.
    Attack,
    Melee,
    /// One of its own `attacks`, made as its action.
    Action,
    /// The same, and no cantrip.
    Weapon,
    /// An attack with a weapon that is not magical.
    Nonmagical,
    Spell,
    SpellUpTo(i64),
    Magical,
    Tagged(Key),
    Critical,
    /// The d20 shows 1.
    NaturalOne,
    /// A foe's attack is aimed at the user.
    AtMe,
    Advantage,
    Disadvantage,
    /// A saving throw with one of these abilities.
    Saving(Vec<Ability>),
    /// A saving throw against one of these conditions.
    Against(Vec<Condition>),
    FailedBy(i64),
    DamageType(Vec<DamageType>),
    /// At least this much damage was dealt.
    Damage(i64),
}
