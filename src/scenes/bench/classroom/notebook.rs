//! What a pupil writes down. It is kept as it was typed.

use super::worksheet::MOST_COLUMNS;
use super::{Worksheet, limited, push_limited};
use crate::link::{self, Parameters};
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::scenes::bench::actions::SCALES;
use serde::Serialize;
use std::rc::Rc;
use ts_rs::TS;

const MOST_ROWS: usize = 500;
const LONGEST_CELL: usize = 100;
const LONGEST_ANSWER: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notebook {
    pub step: usize,
    /// The pupil's own, after the worksheet's.
    pub columns: Vec<String>,
    /// None ends in an empty cell, and the last is not empty.
    pub rows: Vec<Rc<[String]>>,
    pub answers: Vec<String>,
    /// For x and for y: a column, and an index into [`SCALES`].
    axes: Option<[[usize; 2]; 2]>,
}

/// The line of least squares.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    pub slope: f64,
    pub intercept: f64,
    pub r_squared: f64,
}

/// Sets an entry of a list that is as long as its last entry which is not empty.
fn put<T: Default + Clone + PartialEq>(list: &mut Vec<T>, index: usize, entry: T) {
    list.resize(list.len().max(index + 1), T::default());
    list[index] = entry;
    while list.pop_if(|last| *last == T::default()).is_some() {}
}

fn check_index(name: &str, index: usize, count: usize) -> Result<(), Refusal> {
    match index < count {
        true => Ok(()),
        false => Err(refusal!("{name} must be under {count}, not {index}.")),
    }
}

impl Notebook {
    pub fn titles<'a>(&'a self, sheet: &'a Worksheet) -> Vec<&'a str> {
        sheet
            .columns
            .iter()
            .chain(&self.columns)
            .map(String::as_str)
            .collect()
    }

    pub fn go_to(&mut self, sheet: &Worksheet, step: usize) -> Result<(), Refusal> {
        check_index("step", step, sheet.steps.len())?;
        self.step = step;
        Ok(())
    }

    pub fn add_column(&mut self, title: &str) -> Result<(), Refusal> {
        match limited(title, LONGEST_CELL, "A column's title")? {
            title if title.is_empty() => Err(refusal!("A column needs a title.")),
            title => push_limited(
                &mut self.columns,
                title,
                MOST_COLUMNS,
                "columns of your own",
            ),
        }
    }

    pub fn note(
        &mut self,
        sheet: &Worksheet,
        [row, column]: [usize; 2],
        text: &str,
    ) -> Result<(), Refusal> {
        check_index("row", row, MOST_ROWS)?;
        check_index("column", column, self.titles(sheet).len())?;
        let mut cells = self.rows.get(row).map_or_default(|cells| cells.to_vec());
        put(&mut cells, column, limited(text, LONGEST_CELL, "A cell")?);
        put(&mut self.rows, row, cells.into());
        Ok(())
    }

    pub fn answer(
        &mut self,
        sheet: &Worksheet,
        question: usize,
        text: &str,
    ) -> Result<(), Refusal> {
        check_index("question", question, sheet.questions.len())?;
        let choices = &sheet.questions[question].choices;
        let text = match choices.iter().find(|choice| *choice == text) {
            None if !choices.is_empty() && !text.is_empty() => {
                &choices[typed::choice(text, choices.iter().map(String::as_str))?]
            }
            _ => text,
        };
        put(
            &mut self.answers,
            question,
            limited(text, LONGEST_ANSWER, "An answer")?,
        );
        Ok(())
    }

    pub fn plot(&mut self, sheet: &Worksheet, axes: [[usize; 2]; 2]) -> Result<(), Refusal> {
        for [column, scale] in axes {
            check_index("A column", column, self.titles(sheet).len())?;
            check_index("A scale", scale, SCALES.len())?;
        }
        self.axes = Some(axes);
        Ok(())
    }

    pub fn axes(&self) -> [[usize; 2]; 2] {
        self.axes.unwrap_or([[0, 0], [1, 0]])
    }

    /// Of each row that has a number for both axes. A unit after one is passed over.
    pub fn points(&self) -> Vec<[f64; 2]> {
        let value = |row: &[String], [column, scale]: [usize; 2]| {
            let bare = row
                .get(column)?
                .trim_end_matches(|sign: char| !sign.is_numeric());
            let number = quantity::read(bare, "").ok()?;
            Some([number, number.recip(), number.ln()][scale]).filter(|value| value.is_finite())
        };
        let [x, y] = self.axes();
        (self
            .rows
            .iter()
            .filter_map(|row| Some([value(row, x)?, value(row, y)?])))
        .collect()
    }

    pub fn fit(points: &[[f64; 2]]) -> Option<Fit> {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&[x, y]| of(x, y)).sum::<f64>() / points.len() as f64
        };
        let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let [xx, yy] = [
            mean(&|x, _| (x - mean_x).powi(2)),
            mean(&|_, y| (y - mean_y).powi(2)),
        ];
        let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / xx;
        (points.iter().any(|point| point[0] != points[0][0]) && slope.is_finite()).then(|| Fit {
            slope,
            intercept: mean_y - slope * mean_x,
            r_squared: (slope * slope * xx / yy).min(1.0),
        })
    }

    /// A query of its own: `step=2;column=Rate;0.1=25.3;a0=0.104;plot=0.0.1.0`.
    pub fn link(&self) -> String {
        let mut pairs = Parameters::new();
        pairs.extend((self.step > 0).then(|| ("step".into(), self.step.to_string())));
        pairs.extend(
            self.columns
                .iter()
                .map(|title| ("column".into(), title.clone())),
        );
        for (row, cells) in self.rows.iter().enumerate() {
            pairs.extend(
                (cells.iter().enumerate())
                    .map(|(column, text)| (format!("{row}.{column}"), text.clone())),
            );
        }
        pairs.extend(
            (self.answers.iter().enumerate())
                .map(|(index, text)| (format!("a{index}"), text.clone())),
        );
        if let Some(axes) = self.axes {
            let numbers = axes.as_flattened().iter().map(usize::to_string);
            pairs.push(("plot".into(), Vec::from_iter(numbers).join(".")));
        }
        pairs.retain(|(_, text)| !text.is_empty());
        // A link is refused for having too many parameters, which it counts by their `&`.
        link::encode(&pairs).replace('&', ";")
    }

    pub fn from_link(text: &str, sheet: &Worksheet) -> Result<Self, Refusal> {
        let mut notebook = Self::default();
        for (name, text) in link::decode(&text.replace(';', "&")) {
            let indices = |text: &str| {
                Vec::from_iter(
                    text.split('.')
                        .map_while(|index| index.parse::<usize>().ok()),
                )
            };
            match (
                &*name,
                &indices(name.trim_start_matches('a'))[..],
                &indices(&text)[..],
            ) {
                ("step", _, &[step]) => notebook.go_to(sheet, step),
                ("column", ..) => notebook.add_column(&text),
                ("plot", _, &[x, of_x, y, of_y]) => notebook.plot(sheet, [[x, of_x], [y, of_y]]),
                (_, &[row, column], _) => notebook.note(sheet, [row, column], &text),
                (_, &[question], _) => notebook.answer(sheet, question, &text),
                _ => Err(refusal!(
                    "{} is no part of a notebook.",
                    typed::quoted(&name)
                )),
            }?;
        }
        Ok(notebook)
    }
}
