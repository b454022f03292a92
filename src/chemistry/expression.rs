//! The arithmetic in which the tables write rates and conditions. Words stand apart by spaces.
//!
//! | Written              | Means                                                       |
//! | -------------------- | ----------------------------------------------------------- |
//! | `H⁺`, `AgCl(s)`      | The mol/L of that species or solid                          |
//! | `aq:Cu²⁺`            | Of that component, in all that is dissolved                 |
//! | `all:Cu²⁺`           | The same with its precipitates                              |
//! | `pH`                 | The pH                                                      |
//! | `Ea:56`              | Arrhenius's factor for that many kJ/mol, which is 1 at 25 °C |
//! | `2 a b^2 + -1e-3`    | Products and sums                                           |
//! | `[ a + b ]^-1`       | A sum in brackets, which is never less than 0               |
//! | `a > 1e-3, pH < 3`   | Conditions that must all hold                               |

use super::equilibrium::Equilibrium;
use super::species::{SOLIDS, SPECIES, index_of};
use super::table::number;
use super::van_t_hoff;

/// Below this many mol/L nothing on the shelf can be seen.
pub const TRACE: f64 = 1e-7;

enum Factor {
    Number(f64),
    Species(usize),
    Solid(usize),
    Dissolved(usize),
    Total(usize),
    Ph,
    Arrhenius(f64),
    Brackets(Expression),
}

impl Factor {
    fn read(word: &str) -> Self {
        let species = |name| index_of(name, &SPECIES);
        let component = |name| species(name).unwrap_or_else(|| panic!("{name} is no component"));
        match word.split_once(':') {
            Some(("aq", name)) => Self::Dissolved(component(name)),
            Some(("all", name)) => Self::Total(component(name)),
            Some((_, energy)) => Self::Arrhenius(number(energy)),
            None if word == "pH" => Self::Ph,
            None if let Ok(number) = word.parse() => Self::Number(number),
            None => (species(word).map(Self::Species))
                .or_else(|| (SOLIDS.iter().position(|solid| solid.name == word)).map(Self::Solid))
                .unwrap_or_else(|| panic!("{word} is no species or solid")),
        }
    }

    fn value(&self, liquid: &Equilibrium) -> f64 {
        match *self {
            Self::Number(number) => number,
            Self::Species(index) => liquid.species[index],
            Self::Solid(index) => {
                (liquid.solids.iter().find(|solid| solid.0 == index)).map_or(0.0, |solid| solid.1)
            }
            Self::Dissolved(index) => liquid.dissolved(index).max(0.0),
            Self::Total(index) => liquid.totals[index].max(0.0),
            Self::Ph => liquid.ph,
            Self::Arrhenius(energy) => van_t_hoff(energy, liquid.celsius).exp(),
            Self::Brackets(ref sum) => sum.value(liquid).max(0.0),
        }
    }
}

/// A sum of products of powers.
pub struct Expression(Vec<Vec<(Factor, f64)>>);

impl Expression {
    pub fn read(text: &str) -> Self {
        Self::up_to_bracket(&mut text.split_whitespace()).0
    }

    /// With the power that its closing bracket has.
    fn up_to_bracket(words: &mut std::str::SplitWhitespace) -> (Self, f64) {
        let (mut sum, mut product, mut power) = (Vec::new(), Vec::new(), 1.0);
        while let Some(word) = words.next() {
            let (word, exponent) = word.split_once('^').unwrap_or((word, "1"));
            match word {
                "+" => sum.push(std::mem::take(&mut product)),
                "[" => {
                    let (inner, power) = Self::up_to_bracket(words);
                    product.push((Factor::Brackets(inner), power));
                }
                "]" => {
                    power = number(exponent);
                    break;
                }
                _ => product.push((Factor::read(word), number(exponent))),
            }
        }
        sum.push(product);
        (Self(sum), power)
    }

    pub fn value(&self, liquid: &Equilibrium) -> f64 {
        let power = |(factor, power): &(Factor, f64)| match *power {
            1.0 => factor.value(liquid),
            power => factor.value(liquid).powf(power),
        };
        let product = |factors: &Vec<_>| factors.iter().map(power).product::<f64>();
        self.0.iter().map(product).sum()
    }
}

enum Test {
    Over(f64),
    Under(f64),
    /// There is more than a trace of it.
    Present,
}

pub struct Conditions(Vec<(Expression, Test)>);

impl Conditions {
    pub fn read(text: &str) -> Self {
        let condition = |text: &str| {
            let (quantity, test) = match (text.split_once(" > "), text.split_once(" < ")) {
                (Some((quantity, limit)), _) => (quantity, Test::Over(number(limit))),
                (_, Some((quantity, limit))) => (quantity, Test::Under(number(limit))),
                _ => (text, Test::Present),
            };
            (Expression::read(quantity), test)
        };
        Self(text.split_terminator(',').map(condition).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// If they all hold, the least of the amounts that only have to be present.
    pub fn extent(&self, liquid: &Equilibrium) -> Option<f64> {
        (self.0.iter()).try_fold(f64::MAX, |least, (quantity, test)| {
            let value = quantity.value(liquid);
            match *test {
                Test::Over(limit) => (value > limit).then_some(least),
                Test::Under(limit) => (value < limit).then_some(least),
                Test::Present => (value > TRACE).then_some(least.min(value)),
            }
        })
    }
}
