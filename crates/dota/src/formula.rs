//! The figures of abilities and items, as the importer writes them: arithmetic in postfix order.

use serde::Deserialize;

/// A figure of the sheet that an amount can be proportional to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Basis {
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
    AttacksPerSecond,
}

impl Basis {
    pub(crate) const COUNT: usize = 12;
}

/// A figure that is known before anything is bought, or that the search settles first.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Known {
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
pub(crate) trait Names {
    fn known(&self, name: Known) -> f64;
    /// The rank of the hero's ability at this index, or else of the formula's owner.
    fn rank(&self, ability: Option<usize>) -> usize;
    fn has_talent(&self, talent: usize) -> bool;
}

#[derive(Debug)]
enum Token {
    Number(f64),
    ByRank(Vec<f64>, Option<usize>),
    Talent(usize),
    Known(Known),
    Basis(Basis),
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Formula(Vec<Token>);

/// A flat part, and parts that are proportional to figures of the sheet.
#[derive(Debug, Clone, Default)]
pub(crate) struct Amount {
    flat: f64,
    per: Vec<(Basis, f64)>,
}

impl Amount {
    pub(crate) fn times(mut self, by: f64) -> Self {
        self.flat *= by;
        self.per.iter_mut().for_each(|part| part.1 *= by);
        self
    }

    /// The parts that are not 0.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Option<Basis>, f64)> {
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
    pub(crate) fn number(&self, names: &impl Names) -> f64 {
        self.amount(names).flat
    }

    pub(crate) fn amount(&self, names: &impl Names) -> Amount {
        if let [Token::Number(number)] = self.0[..] {
            return number.into();
        }
        let mut stack: Vec<Amount> = Vec::new();
        for token in &self.0 {
            let amount = token.operand(names).unwrap_or_else(|| {
                let right = stack.pop().unwrap_or_default();
                token.apply(stack.pop().unwrap_or_default(), right)
            });
            stack.push(amount);
        }
        stack.pop().unwrap_or_default()
    }
}

impl Token {
    fn operand(&self, names: &impl Names) -> Option<Amount> {
        Some(match *self {
            Self::Number(number) => number.into(),
            Self::ByRank(ref values, ability) => match names.rank(ability).min(values.len()) {
                0 => 0.0.into(),
                rank => values[rank - 1].into(),
            },
            Self::Talent(talent) => f64::from(names.has_talent(talent)).into(),
            Self::Known(name) => names.known(name).into(),
            Self::Basis(basis) => Amount { flat: 0.0, per: vec![(basis, 1.0)] },
            _ => return None,
        })
    }

    /// The importer has checked that the result is linear in the sheet's figures.
    fn apply(&self, left: Amount, right: Amount) -> Amount {
        match self {
            Self::Subtract => left.plus(right.times(-1.0)),
            Self::Multiply if left.per.is_empty() => right.times(left.flat),
            Self::Multiply => left.times(right.flat),
            // A divisor is 0 only when it is a figure of an ability that is not learned.
            Self::Divide if right.flat == 0.0 => Amount::default(),
            Self::Divide => left.times(1.0 / right.flat),
            Self::Min => left.flat.min(right.flat).into(),
            Self::Max => left.flat.max(right.flat).into(),
            _ => left.plus(right),
        }
    }

    fn read(word: &str) -> Option<Self> {
        Some(match word {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "min" => Self::Min,
            "max" => Self::Max,
            _ if word.contains(['|', '@']) => {
                let (values, ability) = match word.split_once('@') {
                    Some((values, ability)) => (values, Some(ability.parse().ok()?)),
                    None => (word, None),
                };
                let values = values.split('|').map(|value| value.parse().ok());
                Self::ByRank(values.collect::<Option<_>>()?, ability)
            }
            _ => {
                let talent =
                    word.strip_prefix('t').and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
                (word.parse().ok().map(Self::Number))
                    .or(talent.map(Self::Talent))
                    .or_else(|| named(word).map(Self::Known))
                    .or_else(|| named(word).map(Self::Basis))?
            }
        })
    }
}

fn named<'a, T: Deserialize<'a>>(word: &'a str) -> Option<T> {
    T::deserialize(serde::de::value::BorrowedStrDeserializer::<serde::de::value::Error>::new(word))
        .ok()
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let tokens = text.split(' ').map(Token::read).collect::<Option<_>>();
        tokens.map(Self).ok_or_else(|| format!("cannot read the formula `{text}`"))
    }
}
