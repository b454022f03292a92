//! A painting as text. `docs/cream.md` gives the grammar. It is made to compress well: nearly all
//! of it is small differences.

use super::painting::{LAST_PLACE, MOST_MOVES, Mark, Move};
use super::stirring::Feel;
use crate::options::Refusal;
use crate::refusal;
use crate::stable_fluids::MOST_FINGERS;
use glam::IVec2;
use std::fmt::{self, Write};
use std::rc::Rc;

pub fn write(marks: &[Rc<Mark>]) -> String {
    let mut text = String::new();
    for mark in marks {
        write_mark(&mut text, mark).expect("a string takes anything");
    }
    text
}

fn write_mark(text: &mut String, mark: &Mark) -> fmt::Result {
    let (feel, steps) = match mark {
        Mark::Opening => return write!(text, "o_"),
        Mark::Dollop {
            pigment,
            centre,
            turns,
        } => {
            return write!(text, "d{pigment}*{}*{}*{turns}_", centre.x, centre.y);
        }
        Mark::Stroke { feel, steps } => (feel, steps),
    };
    let [brush, stiffness, viscosity] = feel.thousandths();
    write!(text, "s{brush}*{stiffness}*{viscosity}")?;
    let mut before: &[Move] = &[];
    for step in steps {
        for (finger, Move { from, to, pressure }) in step.iter().enumerate() {
            let lead = if finger == 0 { '.' } else { 'f' };
            write!(text, "{lead}{}*{}", to.x - from.x, to.y - from.y)?;
            match before.get(finger).filter(|last| last.to == *from) {
                Some(last) if last.pressure == *pressure => {}
                Some(_) => write!(text, "*{pressure}")?,
                None => write!(text, "*{pressure}*{}*{}", from.x, from.y)?,
            }
        }
        before = step;
    }
    write!(text, "_")
}

pub fn read(text: &str) -> Result<Vec<Rc<Mark>>, Refusal> {
    let is_too_long = text.bytes().filter(|byte| b"._f".contains(byte)).count() > MOST_MOVES;
    if is_too_long {
        return Err(refusal!("A painting has at most {MOST_MOVES} moves."));
    }
    (text.split_terminator('_').zip(1..))
        .map(|(mark, number)| {
            let mark =
                read_mark(mark).ok_or_else(|| refusal!("Its mark {number} cannot be read."))?;
            Ok(Rc::new(mark))
        })
        .collect()
}

fn read_mark(text: &str) -> Option<Mark> {
    match text.split_at_checked(1)? {
        ("o", "") => Some(Mark::Opening),
        ("d", rest) => match numbers(rest)?[..] {
            [pigment @ 0..3, x, y, turns] => Some(Mark::Dollop {
                pigment: pigment as usize,
                centre: on_plate(IVec2::new(x, y))?,
                turns: turns.try_into().ok()?,
            }),
            _ => None,
        },
        ("s", rest) => {
            let (feel, rest) = rest.split_once('.')?;
            let feel = Feel::of_thousandths(numbers(feel)?.try_into().ok()?)?;
            let mut steps: Vec<Vec<Move>> = Vec::new();
            for step in rest.split('.') {
                let before = steps.last().map_or(&[][..], Vec::as_slice);
                let moves = step.split('f').enumerate();
                let moves = moves.map(|(finger, text)| read_move(text, before.get(finger)));
                let moves: Vec<_> = moves.collect::<Option<_>>()?;
                steps.push((moves.len() <= MOST_FINGERS).then_some(moves)?);
            }
            Some(Mark::Stroke { feel, steps })
        }
        _ => None,
    }
}

fn read_move(text: &str, last: Option<&Move>) -> Option<Move> {
    let (shift, pressure, from) = match numbers(text)?[..] {
        [dx, dy] => ([dx, dy], last?.pressure.into(), last?.to),
        [dx, dy, pressure] => ([dx, dy], pressure, last?.to),
        [dx, dy, pressure, x, y] => ([dx, dy], pressure, on_plate(IVec2::new(x, y))?),
        _ => return None,
    };
    Some(Move {
        from,
        to: on_plate(from + IVec2::from(shift))?,
        pressure: (0..=100).contains(&pressure).then_some(pressure as u8)?,
    })
}

fn numbers(text: &str) -> Option<Vec<i32>> {
    let number = |part: &str| part.parse::<i16>().ok().map(i32::from);
    text.splitn(6, '*').map(number).collect()
}

fn on_plate(place: IVec2) -> Option<IVec2> {
    (place.min_element() >= 0 && place.max_element() <= LAST_PLACE).then_some(place)
}
