//! The whole round: a lesson is set, done, handed in and marked.

mod equilibria;
mod marking;
mod notebook;
mod rates;
mod titrations;

use meniscus::scenes::bench::marking::{Marks, mark};
use meniscus::stage::Stage;
use serde_json::{Value, json};

/// One who uses only the reagents and the tools that their lesson allows.
struct Pupil(Stage);

impl Pupil {
    fn open(link: &str) -> Self {
        let mut stage = Stage::open(link).unwrap();
        assert_eq!(stage.take_messages(), [""; 0]);
        Self(stage)
    }

    fn of(lesson: &str) -> Self {
        Self::open(&format!("lesson={lesson}#pupil=Ada"))
    }

    fn act(&mut self, action: &str, args: Value) -> &mut Self {
        self.0.act(action, args).unwrap();
        self
    }

    fn lab(&self) -> Value {
        self.0.readings()["lab"].take()
    }

    /// The laboratory's readings, by one of the lesson's tools.
    fn by(&self, tool: &str) -> Value {
        let lab = self.lab();
        assert!(
            lab["task"]["tools"]
                .as_array()
                .unwrap()
                .contains(&tool.into()),
            "no {tool}"
        );
        lab
    }

    fn with(&mut self, tool: &str, action: &str, args: Value) -> &mut Self {
        self.by(tool);
        self.act(action, args)
    }

    fn pick(&mut self, vessel: &str) -> &mut Self {
        self.act("pick", json!({"vessel": vessel}))
    }

    fn rinse(&mut self) -> &mut Self {
        self.act("rinse", Value::Null)
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        self.with("clock", "wait", json!({"seconds": seconds}))
    }

    /// The strength at which the lesson's shelf has `reagent`, if it fixes one.
    fn stocked(&self, reagent: &str) -> Value {
        let shelf = self.lab()["task"]["shelf"].take();
        let entry = shelf
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry[0] == reagent);
        entry.unwrap_or_else(|| panic!("no {reagent}"))[1].clone()
    }

    /// `NaOH 5, HCl:2 0.1, Mg 0.05g`: millilitres, or grams of a solid.
    fn add(&mut self, recipe: &str) -> &mut Self {
        for (bottle, amount) in recipe.split(", ").map(|part| part.split_once(' ').unwrap()) {
            let (reagent, chosen) = bottle
                .split_once(':')
                .map_or((bottle, None), |(id, m)| (id, Some(m)));
            let fixed = self.stocked(reagent);
            assert!(
                fixed.is_null() || chosen.is_none(),
                "the strength of {reagent} is fixed"
            );
            if amount.ends_with('g') {
                self.with(
                    "solids",
                    "add",
                    json!({"reagent": reagent, "grams": amount}),
                );
            } else if amount != "0" {
                self.act(
                    "dispenser",
                    json!({"reagent": reagent, "molarity": chosen.map_or(fixed, Value::from)}),
                );
                self.act("dispense", json!({"ml": amount}));
            }
        }
        self
    }

    fn color(&self) -> String {
        self.lab()["vessel"]["colorName"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    fn ph(&self) -> f64 {
        number(&self.by("ph")["vessel"]["pH"])
    }

    fn celsius(&self) -> f64 {
        number(&self.by("thermometer")["vessel"]["temperatureC"])
    }

    /// The slope of the notebook's line through `points`, and how straight they are.
    fn fit(&mut self, points: &[[f64; 2]], [x_scale, y_scale]: [&str; 2]) -> [f64; 2] {
        for (row, point) in points.iter().enumerate() {
            for (column, value) in point.iter().enumerate() {
                self.act(
                    "note",
                    json!({"row": row, "column": column, "text": format!("{value:.4}")}),
                );
            }
        }
        self.act(
            "plot",
            json!({"x": 0, "y": 1, "xScale": x_scale, "yScale": y_scale}),
        );
        let fit = self.lab()["task"]["fit"].take();
        ["slope", "rSquared"].map(|name| number(&fit[name]))
    }

    fn hand_in(&self) -> String {
        format!(
            "https://example.org/mark.html#{}",
            self.lab()["task"]["handIn"].as_str().unwrap()
        )
    }

    /// Answers the first questions, and must get every mark. A choice is named by a part of it.
    fn conclude(&mut self, answers: &[&dyn std::fmt::Display]) {
        let questions = self.lab()["task"]["questions"].take();
        for (question, answer) in answers.iter().map(ToString::to_string).enumerate() {
            let choices = questions[question]["choices"].as_array().unwrap();
            let chosen = choices
                .iter()
                .find(|choice| choice.as_str().unwrap().contains(&answer));
            self.act(
                "answer",
                json!({"question": question, "text": chosen.unwrap_or(&answer.into())}),
            );
        }
        let Marks { rows, .. } = mark("", &[self.hand_in()]).unwrap();
        assert_eq!(
            [rows[0].mark, rows[0].out_of],
            [answers.len(); 2],
            "{:?}",
            rows[0].answers
        );
    }
}

fn number(value: &Value) -> f64 {
    (value.as_f64()).unwrap_or_else(|| panic!("{value} is not a number"))
}

/// What a pupil would conclude from the rates at one concentration and at twice that.
fn order(slow: f64, fast: f64) -> &'static str {
    let order = (fast / slow).log2();
    assert!((order - order.round()).abs() < 0.15, "{order}");
    ["Zero", "First", "Second"][order.round() as usize]
}

fn either(is_so: bool, so: &'static str, otherwise: &'static str) -> &'static str {
    if is_so { so } else { otherwise }
}
