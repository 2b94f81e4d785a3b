//! The figures of abilities and items, as the importer writes them: arithmetic in postfix order.

use oddsmith_core::numbers;
use serde::Deserialize;
use strum::{EnumCount, EnumString};

/// A figure of the sheet that an amount can be proportional to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCount, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Basis {
    Strength,
    Agility,
    Intelligence,
    MaxHealth,
    MaxMana,
    TotalHealthRegen,
    TotalArmor,
    TotalMoveSpeed,
    BaseAttackDamage,
    AttackDamage,
    AttackWithCrits,
    /// Attack damage times the chance that no crit rolls.
    AttackUnlessCrit,
    AttacksPerSecond,
}

/// A figure that is known before anything is bought, or that the search settles first.
#[derive(Debug, Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Known {
    Level,
    Rank,
    Stacks,
    Seconds,
    Uptime,
    Melee,
    Scepter,
    Shard,
    BaseAttackTime,
    BaseMoveSpeed,
    EnemyHealth,
    EnemyMana,
    EnemyArmor,
    EnemyAttackDamage,
    EnemyAttacksPerSecond,
}

/// What a formula's names stand for.
pub trait Names {
    fn known(&self, name: Known) -> f64;
    /// The rank of the hero's ability at this index, or else of the formula's owner.
    fn rank(&self, ability: Option<usize>) -> usize;
    fn has_talent(&self, talent: usize) -> bool;
}

/// An expression that is linear in the figures of the sheet. Reading it checks that.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Formula {
    Number(f64),
    /// By the rank of the hero's ability at this index, or else of the formula's owner.
    ByRank(Vec<f64>, Option<usize>),
    Talent(usize),
    Known(Known),
    Basis(Basis),
    Binary(Operator, Box<[Formula; 2]>),
}

#[derive(Debug, Clone, Copy, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Operator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    /// Rounds down, as growth with the hero's level does.
    #[strum(serialize = "//")]
    FloorDivide,
    Min,
    Max,
}

/// A flat part, and parts that are proportional to figures of the sheet.
#[derive(Debug, Clone)]
pub struct Amount {
    flat: f64,
    per: Vec<(Basis, f64)>,
}

impl Amount {
    pub fn times(mut self, by: f64) -> Self {
        self.flat *= by;
        self.per.iter_mut().for_each(|part| part.1 *= by);
        self
    }

    pub fn is_zero(&self) -> bool {
        self.parts().next().is_none()
    }

    /// The parts that are not 0.
    pub fn parts(&self) -> impl Iterator<Item = (Option<Basis>, f64)> {
        let per = self.per.iter().map(|&(basis, factor)| (Some(basis), factor));
        [(None, self.flat)].into_iter().chain(per).filter(|part| part.1 != 0.0)
    }

    fn plus(mut self, other: Self) -> Self {
        self.flat += other.flat;
        for (basis, factor) in other.per {
            match self.per.iter_mut().find(|part| part.0 == basis) {
                Some(part) => part.1 += factor,
                None => self.per.push((basis, factor)),
            }
        }
        self
    }
}

impl From<f64> for Amount {
    fn from(flat: f64) -> Self {
        Self { flat, per: Vec::new() }
    }
}

impl Formula {
    /// For a formula that does not depend on the sheet.
    pub fn number(&self, names: &impl Names) -> f64 {
        let Amount { flat, per } = self.amount(names);
        assert!(per.is_empty(), "the importer lets only an effect's amount follow the sheet");
        flat
    }

    pub fn amount(&self, names: &impl Names) -> Amount {
        match *self {
            Self::Number(number) => number.into(),
            Self::ByRank(ref values, ability) => match names.rank(ability).min(values.len()) {
                0 => 0.0.into(),
                rank => values[rank - 1].into(),
            },
            Self::Talent(talent) => f64::from(names.has_talent(talent)).into(),
            Self::Known(name) => names.known(name).into(),
            Self::Basis(basis) => Amount { flat: 0.0, per: vec![(basis, 1.0)] },
            Self::Binary(operator, ref sides) => {
                operator.apply(sides[0].amount(names), sides[1].amount(names))
            }
        }
    }

    fn follows_sheet(&self) -> bool {
        match self {
            Self::Basis(_) => true,
            Self::Binary(_, sides) => sides.iter().any(Self::follows_sheet),
            _ => false,
        }
    }

    fn operand(word: &str) -> Option<Self> {
        if word.contains(['|', '@']) {
            let (values, ability) = match word.split_once('@') {
                Some((values, ability)) => (values, Some(ability.parse().ok()?)),
                None => (word, None),
            };
            let values = values.split('|').map(numbers::parse_json);
            return Some(Self::ByRank(values.collect::<Option<_>>()?, ability));
        }
        let talent = word.strip_prefix('t').and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
        (numbers::parse_json(word).map(Self::Number))
            .or(talent.map(Self::Talent))
            .or_else(|| word.parse().ok().map(Self::Known))
            .or_else(|| word.parse().ok().map(Self::Basis))
    }

    fn read(text: &str) -> Result<Self, &'static str> {
        let mut stack = Vec::new();
        for word in text.split(' ') {
            let formula = match word.parse::<Operator>() {
                Ok(operator) => {
                    let (right, left) = stack.pop().zip(stack.pop()).ok_or("lacks an operand")?;
                    if !operator.is_linear(&left, &right) {
                        return Err("is not linear in the sheet's figures");
                    }
                    Self::Binary(operator, Box::new([left, right]))
                }
                Err(_) => Self::operand(word).ok_or("has an unknown word")?,
            };
            stack.push(formula);
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or("lacks an operator")
    }
}

impl Operator {
    fn is_linear(self, left: &Formula, right: &Formula) -> bool {
        match self {
            Self::Add | Self::Subtract => true,
            Self::Multiply => !(left.follows_sheet() && right.follows_sheet()),
            Self::Divide => !right.follows_sheet(),
            Self::FloorDivide | Self::Min | Self::Max => {
                !(left.follows_sheet() || right.follows_sheet())
            }
        }
    }

    fn apply(self, left: Amount, right: Amount) -> Amount {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.plus(right.times(-1.0)),
            Self::Multiply if left.per.is_empty() => right.times(left.flat),
            Self::Multiply => left.times(right.flat),
            // Every figure of an ability that is not learned is 0, and so is their ratio.
            Self::Divide | Self::FloorDivide if right.flat == 0.0 => 0.0.into(),
            Self::Divide => left.times(1.0 / right.flat),
            Self::FloorDivide => libm::floor(left.flat / right.flat).into(),
            Self::Min => left.flat.min(right.flat).into(),
            Self::Max => left.flat.max(right.flat).into(),
        }
    }
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).map_err(|fault| format!("the formula `{text}` {fault}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Formula;

    #[test]
    fn a_malformed_formula_is_refused_with_its_fault() {
        for (text, fault) in [
            ("1 +", "lacks an operand"),
            ("1 2", "lacks an operator"),
            ("1 strenght *", "has an unknown word"),
            ("strength 2 * agility *", "is not linear in the sheet's figures"),
            ("strength 100 min", "is not linear in the sheet's figures"),
        ] {
            assert_eq!(Formula::read(text).unwrap_err(), fault, "{text}");
        }
    }
}
