//! What the panel shows of a worksheet: to a pupil, with no answers, or to the teacher who is writing it.

use crate::link;
use crate::scenes::bench::classroom::{self, Fit, Notebook, TOOLS, Worksheet};
use crate::scenes::bench::document::{Setup, Unknown};
use crate::scenes::bench::marking;
use serde::Serialize;
use ts_rs::TS;

/// For a pupil.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    title: String,
    pupil: String,
    steps: Vec<String>,
    step: usize,
    /// Each reagent's id, and its strength unless the pupil chooses that.
    shelf: Vec<(&'static str, Option<f64>)>,
    tools: Vec<&'static str>,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    /// For x and for y: a column, and 0 for its values, 1 for their reciprocals or 2 for their natural logarithms.
    axes: [[usize; 2]; 2],
    points: Vec<[f64; 2]>,
    fit: Option<Fit>,
    questions: Vec<Asked>,
    /// What follows the `#` of a link to `mark.html`. It is null until the pupil has a name.
    hand_in: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Asked {
    text: String,
    /// Null unless it takes a number.
    unit: Option<String>,
    choices: Vec<String>,
    answer: String,
    /// Why that cannot be read as a number.
    fault: Option<String>,
}

impl Task {
    pub fn of(setup: &Setup) -> Option<Self> {
        let (sheet, notebook) = (setup.class.set_work()?, &setup.class.notebook);
        let asked = |(index, question): (usize, &classroom::Question)| {
            let answer = notebook.answers.get(index).cloned().unwrap_or_default();
            let unit = (question.answer.is_some() && question.choices.is_empty())
                .then(|| question.unit.clone());
            let fault =
                (question.number(&answer).err()).filter(|_| unit.is_some() && !answer.is_empty());
            Asked {
                text: question.text.clone(),
                unit,
                choices: question.choices.clone(),
                answer,
                fault: fault.map(|fault| fault.0),
            }
        };
        let points = notebook.points();
        Some(Self {
            title: sheet.title.clone(),
            pupil: setup.class.pupil.to_string(),
            steps: sheet.steps.clone(),
            step: notebook.step,
            shelf: sheet
                .shelf
                .iter()
                .map(|&(reagent, strength)| (reagent.id(), strength))
                .collect(),
            tools: sheet.tools.clone(),
            columns: notebook
                .titles(sheet)
                .into_iter()
                .map(String::from)
                .collect(),
            rows: notebook.rows.iter().map(|row| row.to_vec()).collect(),
            axes: notebook.axes(),
            fit: Notebook::fit(&points),
            points,
            questions: sheet.questions.iter().enumerate().map(asked).collect(),
            hand_in: marking::hand_in(setup),
        })
    }
}

/// For a teacher.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// The worksheet as `act("worksheet")` takes it.
    text: String,
    /// Each one's id and name.
    tools: Vec<(&'static str, &'static str)>,
    /// Each one's vessel and reagent: `beaker:HCl`.
    unknowns: Vec<String>,
}

impl Draft {
    pub fn of(setup: &Setup) -> Option<Self> {
        let source = |sheet: &Worksheet| link::encode(&sheet.source);
        setup.class.set_work().is_none().then(|| Self {
            text: setup.class.worksheet.as_deref().map_or_default(source),
            tools: TOOLS.into(),
            unknowns: setup.unknowns.iter().map(Unknown::key).collect(),
        })
    }
}
