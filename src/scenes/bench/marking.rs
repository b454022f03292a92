//! Handing in, and marking. A hand-in holds only a name, which lesson it is of, and the pupil's
//! commands. The answers are found from those, and the right values from the teacher's own lesson.

use super::Action;
use super::classroom::{Classwork, Command, Notebook, Worksheet};
use super::document::{Lesson, Setup};
use crate::link::{self, HERE, START};
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::{Document, action};
use serde::Serialize;
use ts_rs::TS;

/// What follows the `#` of a link to the marking page, once the pupil has a name. That name is there
/// in the clear too, to tell whose a damaged one was.
pub fn hand_in(setup: &Setup) -> Option<String> {
    let Classwork { pupil, journal, .. } = &setup.class;
    setup.class.set_work().filter(|_| !pupil.is_empty())?;
    let packed = link::pack(&[&setup.fingerprint()?, &**pupil, &journal.link()].join("\n"));
    let name = link::encode(&vec![("pupil".into(), pupil.to_string())]);
    Some(format!("{name}&size={}&work={packed}z", packed.len()))
}

struct HandIn {
    lesson: String,
    pupil: String,
    journal: String,
}

impl HandIn {
    /// If it is damaged, the name that it seems to have.
    fn read(text: &str) -> Result<Self, String> {
        let fields = link::decode(&text[text.find("pupil=").unwrap_or(0)..].replace("&amp;", "&"));
        let field = |name| link::last(&fields, name).unwrap_or_default();
        let whole = || {
            let text = link::unpack(field("work"), field("size").parse().ok()?).ok()?;
            let [lesson, pupil, journal] = Vec::from_iter(text.splitn(3, '\n').map(String::from))
                .try_into()
                .ok()?;
            Some(Self {
                lesson,
                pupil,
                journal,
            })
        };
        whole().ok_or_else(|| field("pupil").chars().take(60).collect())
    }

    /// As the pupil left them.
    fn answers(&self, sheet: &Worksheet) -> Vec<String> {
        let mut notebook = Notebook::default();
        for Command { name, args } in (self
            .journal
            .split(' ')
            .filter(|entry| entry.starts_with("answer;")))
        .map(Command::read)
        {
            if let Ok(Action::Answer { question, text }) = action::parse(&name, &args) {
                _ = notebook.answer(sheet, question.0, &text.0);
            }
        }
        notebook
            .answers
            .resize(sheet.questions.len(), String::new());
        notebook.answers
    }
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Marks {
    pub title: String,
    /// Each one's text and unit.
    pub questions: Vec<(String, String)>,
    pub rows: Vec<Row>,
    /// The index of each hand-in that was not marked, and why.
    pub faults: Vec<(usize, String)>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MarkedWork")]
pub struct Row {
    /// Among the hand-ins.
    pub index: usize,
    pub pupil: String,
    /// How many commands the pupil gave at the bench, apart from writing.
    pub commands: usize,
    /// For each question: what was given, what is right, and whether they agree. A teacher marks free text.
    pub answers: Vec<(String, Option<String>, Option<bool>)>,
    pub mark: usize,
    pub out_of: usize,
}

/// A pupil's work, to be done again.
#[derive(Debug, Serialize, TS)]
pub struct Replay {
    /// Their bench as it was handed out, with its time held.
    pub query: String,
    pub commands: Vec<Command>,
}

/// The teacher's `link`, or without one the ready lesson that most of the hand-ins are of.
fn lesson_of(link: &str, hand_ins: &[Result<HandIn, String>]) -> Result<Setup, Refusal> {
    if link.trim().is_empty() {
        let ids = Vec::from_iter(
            hand_ins
                .iter()
                .flatten()
                .filter_map(|work| Some(work.lesson.split_once('.')?.0)),
        );
        let id = ids
            .iter()
            .rev()
            .max_by_key(|id| ids.iter().filter(|other| other == id).count());
        return (id
            .and_then(|id| Lesson::called(id).ok())
            .filter(|lesson| lesson.guided)
            .map(Lesson::setup))
        .ok_or_else(|| {
            refusal!("Paste the link that you handed out, so that the right answers are yours.")
        });
    }
    let link::Link {
        parameters,
        mut notices,
    } = link::read(link.split_once('?').map_or(link, |(_, query)| query))?;
    let mut setup = Setup::default().with(&parameters, &mut notices);
    if let Some(notice) = notices.first() {
        return Err(refusal!("The lesson's link cannot be read. {notice}"));
    }
    if !setup.class.journal.is_empty() {
        return Err(refusal!(
            "That link has a pupil's work in it. Paste the one that you handed out."
        ));
    }
    setup.class.is_editing = false;
    (setup.class.worksheet.is_some().then_some(setup))
        .ok_or_else(|| refusal!("That link has no worksheet to mark."))
}

pub fn mark(lesson: &str, hand_ins: &[String]) -> Result<Marks, Refusal> {
    let hand_ins = Vec::from_iter(hand_ins.iter().map(|text| HandIn::read(text)));
    let setup = lesson_of(lesson, &hand_ins)?;
    let (sheet, fingerprint) = (
        setup.class.worksheet.as_deref().expect("it was checked"),
        setup.fingerprint(),
    );
    let (mut kept, mut faults) = (Vec::<(usize, String, &HandIn)>::new(), Vec::new());
    for (index, work) in hand_ins.iter().enumerate() {
        let work = match work {
            Err(name) if name.is_empty() => Err("This is not a hand-in.".to_owned()),
            Err(name) => Err(format!("The hand-in of {name} is damaged or cut short.")),
            Ok(work) if Some(&work.lesson) == fingerprint.as_ref() => Ok(work),
            Ok(work) => Err(format!(
                "The hand-in of {} is of another lesson.",
                work.pupil
            )),
        };
        let Ok(work) = work.map_err(|fault| faults.push((index, fault))) else {
            continue;
        };
        let mut entry = (index, work.pupil.to_lowercase(), work);
        let Some(other) = kept.iter_mut().find(|other| other.1 == entry.1) else {
            kept.push(entry);
            continue;
        };
        if work.journal.len() > other.2.journal.len() {
            std::mem::swap(other, &mut entry);
        }
        faults.push((
            entry.0,
            format!(
                "{} handed in more than once. The longest is marked.",
                work.pupil
            ),
        ));
    }
    let row = |(index, _, work): (usize, String, &HandIn)| {
        let marked = |(question, given): (&super::classroom::Question, String)| {
            let (right, is_right) = question
                .mark(&given, |unknown| setup.strength_for(unknown, &work.pupil))
                .unzip();
            (given, right, is_right)
        };
        let answers = Vec::from_iter(sheet.questions.iter().zip(work.answers(sheet)).map(marked));
        let is_writing = |entry: &&str| {
            ["answer", "note", "addColumn", "plot"]
                .iter()
                .any(|name| entry.starts_with(name))
        };
        Row {
            index,
            pupil: work.pupil.clone(),
            commands: work
                .journal
                .split_whitespace()
                .filter(|entry| !is_writing(entry))
                .count(),
            mark: answers
                .iter()
                .filter(|answer| answer.2 == Some(true))
                .count(),
            out_of: answers.iter().filter(|answer| answer.2.is_some()).count(),
            answers,
        }
    };
    Ok(Marks {
        title: sheet.title.clone(),
        questions: sheet
            .questions
            .iter()
            .map(|question| (question.text.clone(), question.unit.clone()))
            .collect(),
        rows: kept.into_iter().map(row).collect(),
        faults,
    })
}

pub fn replay(lesson: &str, hand_in: &str) -> Result<Replay, Refusal> {
    let works = [HandIn::read(hand_in)];
    let mut parameters = lesson_of(lesson, &works)?.parameters();
    let [work] = works;
    let work = work.map_err(|_| refusal!("This hand-in is damaged."))?;
    parameters.extend(
        [("pupil", &*work.pupil), ("speed", "0"), (START, HERE)]
            .map(|(name, text)| (name.into(), text.into())),
    );
    Ok(Replay {
        query: link::write("bench", Vec::new(), parameters),
        commands: work.journal.split_whitespace().map(Command::read).collect(),
    })
}
