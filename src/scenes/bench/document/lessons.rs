//! The ready lessons, from `classroom/lessons`. `lesson=ID` in a link stands for one, so a lesson's
//! bench, unknowns and answers never change once it is released.
//!
//! A lesson starts at a line `# ID`, and each line after that is a name, a colon and a value.

use super::Setup;
use crate::link::{self, Parameters};
use crate::options::{Refusal, typed};
use crate::scenes::Document;
use crate::scenes::bench::classroom::Worksheet;
use serde::Serialize;
use std::rc::Rc;
use std::sync::LazyLock;

const FILES: [(&str, &str); 6] = [
    (
        "First steps",
        include_str!("../classroom/lessons/first-steps.txt"),
    ),
    (
        "Titration",
        include_str!("../classroom/lessons/titration.txt"),
    ),
    ("Rates", include_str!("../classroom/lessons/rates.txt")),
    ("Energy", include_str!("../classroom/lessons/energy.txt")),
    (
        "Equilibrium and pH",
        include_str!("../classroom/lessons/equilibrium.txt"),
    ),
    (
        "Identifying ions",
        include_str!("../classroom/lessons/ions.txt"),
    ),
];
/// The names that are a lesson's own. The rest are its worksheet's.
const OWN: [&str; 5] = ["about", "practical", "bench", "unknown", "instructions"];

#[derive(Serialize)]
pub struct Lesson {
    pub id: &'static str,
    pub topic: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// Those of a syllabus that it does: "AP 4".
    pub practicals: Vec<&'static str>,
    /// Whether it has a worksheet.
    pub guided: bool,
    #[serde(skip)]
    text: &'static str,
}

fn lines(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.lines().filter_map(|line| line.split_once(": "))
}

fn values(text: &'static str, name: &str) -> Vec<&'static str> {
    lines(text)
        .filter(|line| line.0 == name)
        .map(|line| line.1)
        .collect()
}

pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let of_topic = |(topic, file): (&'static str, &'static str)| {
        file.trim_start_matches("# ")
            .split("\n# ")
            .map(move |text| Lesson {
                id: text.lines().next().unwrap_or_default(),
                topic,
                title: values(text, "title")[0],
                about: values(text, "about")[0],
                practicals: values(text, "practical"),
                guided: text.contains("\nstep: "),
                text,
            })
    };
    FILES.into_iter().flat_map(of_topic).collect()
});

impl Lesson {
    pub fn called(id: &str) -> Result<&'static Self, Refusal> {
        Ok(&LESSONS[typed::choice(id, LESSONS.iter().map(|lesson| lesson.id))?])
    }

    pub(super) fn worksheet(&self) -> Option<Rc<Worksheet>> {
        let lines = lines(self.text).filter(|line| !OWN.contains(&line.0));
        let source: Parameters = lines
            .map(|(name, text)| (name.into(), text.into()))
            .collect();
        let mut sheet = Worksheet::read(source).expect("a ready lesson can be read");
        sheet.id = Some(self.id);
        self.guided.then(|| sheet.into())
    }

    pub fn setup(&self) -> Setup {
        let (query, mut notices) = (values(self.text, "bench").join("&") + "&lab", Vec::new());
        let mut setup = Setup::default().with(&link::decode(&query), &mut notices);
        debug_assert_eq!(notices, [""; 0], "{}", self.id);
        setup.instructions = values(self.text, "instructions").join("\n").into();
        setup.class.worksheet = self.worksheet();
        for id in values(self.text, "unknown") {
            (setup.layout.index_of(id))
                .and_then(|vessel| setup.mark_unknown(vessel))
                .expect("a lesson's unknown holds a reagent");
        }
        setup
    }
}
