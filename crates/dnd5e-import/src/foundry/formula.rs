//! Foundry's formulas: arithmetic over `@references`, and sums of dice.

use crate::loose::LARGEST;

/// No sheet has a longer one, and it bounds the recursion.
const MAX_LENGTH: usize = 300;

/// What a reference such as `abilities.dex.mod` stands for.
pub(super) type Names<'a> = &'a dyn Fn(&str) -> Option<i64>;

/// The value of a formula without dice, rounded down. An empty one is 0.
pub(super) fn value(formula: &str, names: Names) -> Option<i64> {
    if formula.len() > MAX_LENGTH {
        return None;
    }
    let formula = pattern!(r"\[[^\]]*\]").replace_all(formula, "");
    let token = pattern!(r"@[\w.]+(?:-[a-z][\w.]*)*|[A-Za-z.]+|[\d.]+|\S");
    let mut tokens: Vec<&str> = token.find_iter(&formula).map(|token| token.as_str()).collect();
    tokens.reverse();
    let mut parser = Parser { tokens, names };
    let value = if parser.tokens.is_empty() { 0.0 } else { parser.sum()? };
    (parser.tokens.is_empty() && value.abs() <= LARGEST as f64).then_some(value.floor() as i64)
}

/// A sum of dice and numbers, as a stat block prints it: "10 (2d6 + 3)".
pub(super) fn printed(formula: &str, names: Names) -> Option<String> {
    let die = pattern!(r"(?:^|\+)\s*(\d{0,3})d(\d{1,3})\b");
    let formula = pattern!(r"\[[^\]]*\]").replace_all(formula, "");
    let bonus = value(&die.replace_all(&formula, "+0"), names)?;
    let (mut terms, mut halves) = (Vec::new(), 0);
    for dice in die.captures_iter(&formula) {
        let (count, sides) = (dice[1].parse().unwrap_or(1), dice[2].parse::<i64>().ok()?);
        terms.push(format!("{count}d{sides}"));
        halves += count * (sides + 1);
    }
    let (mean, dice) = (halves / 2 + bonus, terms.join(" + "));
    Some(match bonus {
        _ if terms.is_empty() => bonus.to_string(),
        0 => format!("{mean} ({dice})"),
        ..0 => format!("{mean} ({dice} - {})", -bonus),
        _ => format!("{mean} ({dice} + {bonus})"),
    })
}

struct Parser<'a> {
    /// The next is the last.
    tokens: Vec<&'a str>,
    names: Names<'a>,
}

impl Parser<'_> {
    fn takes(&mut self, wanted: &str) -> bool {
        self.tokens.pop_if(|token| *token == wanted).is_some()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut sum = self.product()?;
        while matches!(self.tokens.last(), Some(&"+" | &"-")) {
            sum += self.product()?;
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<f64> {
        let mut product = self.factor()?;
        loop {
            if self.takes("*") {
                product *= self.factor()?;
            } else if self.takes("/") {
                product /= self.factor()?;
            } else {
                return Some(product);
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        let token = self.tokens.pop()?;
        match token.trim_start_matches("Math.") {
            "+" => self.factor(),
            "-" => self.factor().map(|value| -value),
            "(" => self.sum().filter(|_| self.takes(")")),
            "floor" => self.factor().map(f64::floor),
            "ceil" => self.factor().map(f64::ceil),
            "round" => self.factor().map(f64::round),
            "min" => self.fold(f64::min),
            "max" => self.fold(f64::max),
            _ => match token.strip_prefix('@') {
                Some(name) => (self.names)(name).map(|value| value as f64),
                None => token.parse().ok(),
            },
        }
    }

    fn fold(&mut self, pick: fn(f64, f64) -> f64) -> Option<f64> {
        let mut value = self.takes("(").then(|| self.sum())??;
        while self.takes(",") {
            value = pick(value, self.sum()?);
        }
        self.takes(")").then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(name: &str) -> Option<i64> {
        (name == "mod").then_some(3)
    }

    #[test]
    fn arithmetic_has_its_usual_order() {
        let formulas =
            ["", "+1 + 2 * @mod", "13 + min(@mod, 2)", "floor(7 / 2) - 1", "1d4", "@other", "1/0"];
        let expected = [Some(0), Some(7), Some(15), Some(2), None, None, None];
        assert_eq!(formulas.map(|formula| value(formula, &names)), expected);
    }

    #[test]
    fn dice_are_printed_with_their_average() {
        let formulas = ["2d6[fire] + @mod", "d4 + -1", "1 + @mod", "1d8 + 2d6"];
        let expected = ["10 (2d6 + 3)", "1 (1d4 - 1)", "4", "11 (1d8 + 2d6)"];
        assert_eq!(formulas.map(|formula| printed(formula, &names).unwrap()), expected);
    }
}
