//! The document as a link's parameters. `docs/links.md` and `docs/laboratory.md` list them.

use super::classwork::{read_worksheet, write_worksheet};
use super::contents::{ROUNDING, read_contents, read_solids, write_contents, write_solids};
use super::{Bottle, Curve, Lesson, Record, Setup, Station, Unknown};
use crate::link::Parameters;
use crate::liquid::ML;
use crate::options::{Refusal, quantity, typed};
use crate::scenes::action::number;
use crate::scenes::bench::actions::{INSTRUMENTS, LONGEST_SECONDS, SPEEDS, wavelength};
use crate::scenes::bench::camera::Camera;
use crate::scenes::bench::classroom::{Journal, Notebook};
use crate::scenes::bench::glassware::{KINDS, Kind};
use crate::scenes::bench::hand::retained;
use crate::scenes::bench::layout::{Layout, MOST_VESSELS, read_id};
use crate::{refusal, written};

/// Each vessel can hold an unknown of every reagent.
const MOST_QUESTIONS: usize = MOST_VESSELS * crate::chemistry::Reagent::COUNT;

/// What comes before a vessel's id in the name of a parameter.
const OF_VESSEL: [&str; 8] = [
    "", "solid-", "with-", "spilt-", "refill-", "into-", "curve-", "record-",
];

/// Those of the opening bench's vessels, and of the first vessel of each other kind.
pub fn parameter_names() -> Vec<String> {
    let own = "lesson layout picked over tilt tilt-yaw camera lab dispenser instrument wavelength \
        instructions answers hide-volumes tare clock timing speed worksheet edit pupil notebook journal";
    let opening = Layout::default();
    let is_missing = |kind: &&Kind| opening.iter().all(|vessel| vessel.glass.kind.id != kind.id);
    let others = KINDS.iter().filter(is_missing).map(|kind| kind.id);
    let ids = Vec::from_iter(opening.iter().map(|vessel| &*vessel.id).chain(others));
    let of_vessels = OF_VESSEL
        .iter()
        .flat_map(|prefix| ids.iter().map(move |id| format!("{prefix}{id}")));
    own.split(' ').map(String::from).chain(of_vessels).collect()
}

pub fn parameters(setup: &Setup) -> Parameters {
    let (mut opening, mut parameters) = (Setup::default(), Parameters::new());
    let (id, vessels) = (
        |vessel: usize| &*setup.layout[vessel].id,
        0..setup.layout.len(),
    );
    let mut put = |differs: bool, name: &str, text: &dyn Fn() -> String| {
        parameters.extend(differs.then(|| (name.to_owned(), text())));
    };
    let is_rearranged = setup.layout != opening.layout;
    put(is_rearranged, "layout", &|| setup.layout.to_link());
    opening.rearrange(setup.layout.clone());
    for (prefix, own, usual) in [
        ("", &setup.liquids.vessels, &opening.liquids.vessels),
        ("spilt-", &setup.liquids.spills, &opening.liquids.spills),
        ("refill-", &setup.refills, &opening.refills),
    ] {
        for vessel in vessels
            .clone()
            .filter(|&vessel| own[vessel] != usual[vessel])
        {
            put(true, &format!("{prefix}{}", id(vessel)), &|| {
                write_contents(&own[vessel])
            });
        }
    }
    for (vessel, solid) in vessels.clone().zip(setup.liquids.solids.iter()) {
        put(
            solid.total_grams() > 0.0,
            &format!("solid-{}", id(vessel)),
            &|| write_solids(&solid),
        );
        let station = setup.liquids.stations[vessel].link();
        put(
            !station.is_empty(),
            &format!("with-{}", id(vessel)),
            &|| station.clone(),
        );
    }
    put(setup.is_timing, "timing", &|| "true".into());
    put(setup.speed != opening.speed, "speed", &|| {
        written::number(setup.speed)
    });
    put(setup.hides_volumes, "hide-volumes", &|| "true".into());
    for (name, number) in [("tare", setup.tare_grams), ("clock", setup.clock_seconds)] {
        put(number != 0.0, name, &|| written::number(number));
    }
    for (vessel, sources) in vessels.clone().zip(setup.sources) {
        let ids = (vessels.clone())
            .filter(|source| sources >> source & 1 == 1)
            .map(id);
        let text = || ids.clone().collect::<Vec<_>>().join(",");
        put(sources != 0, &format!("into-{}", id(vessel)), &text);
    }
    let Setup {
        picked,
        grip,
        camera,
        dispenser,
        instrument,
        wavelength_nm,
        ..
    } = *setup;
    put(picked != opening.picked, "picked", &|| id(picked).into());
    if let Some(target) = grip.over {
        put(true, "over", &|| id(target).into());
    }
    put(grip.tilt != 0.0, "tilt", &|| grip.tilt.to_string());
    put(grip.yaw != 0.0, "tilt-yaw", &|| grip.yaw.to_string());
    put(setup.is_lab_open, "lab", &|| "true".into());
    put(dispenser != opening.dispenser, "dispenser", &|| {
        dispenser.link()
    });
    put(instrument != opening.instrument, "instrument", &|| {
        INSTRUMENTS[instrument].into()
    });
    put(
        wavelength_nm != opening.wavelength_nm,
        "wavelength",
        &|| wavelength_nm.to_string(),
    );
    // How a layout is framed by default is then no part of the format.
    put(is_rearranged || camera != opening.camera, "camera", &|| {
        camera.to_link()
    });
    put(!setup.unknowns.is_empty(), "answers", &|| {
        Vec::from_iter(setup.unknowns.iter().map(Unknown::link)).join(",")
    });
    put(!setup.instructions.is_empty(), "instructions", &|| {
        setup.instructions.to_string()
    });
    for (vessel, curve) in setup.curves.iter().enumerate() {
        if let Some(curve) = curve {
            put(true, &format!("curve-{}", id(vessel)), &|| curve.link());
        }
    }
    let class = &setup.class;
    if let Some(sheet) = &class.worksheet {
        put(true, "worksheet", &|| write_worksheet(sheet));
    }
    put(class.is_editing, "edit", &|| "true".into());
    put(!class.pupil.is_empty(), "pupil", &|| {
        class.pupil.to_string()
    });
    put(class.notebook != Default::default(), "notebook", &|| {
        class.notebook.link()
    });
    put(!class.journal.is_empty(), "journal", &|| {
        class.journal.link()
    });
    for (vessel, record) in setup.records.iter().enumerate() {
        if let Some(record) = record {
            put(true, &format!("record-{}", id(vessel)), &|| record.link());
        }
    }
    parameters
}

/// What is out of range is clamped, and then reported.
pub fn load(setup: &mut Setup, name: &str, text: &str) -> Result<(), Refusal> {
    let layout = setup.layout.clone();
    let vessel_in = |text| layout.index_of(text);
    let of_vessel = |prefix| vessel_in(name.strip_prefix(prefix)?).ok();
    match name {
        _ if let Some(vessel) = of_vessel("") => {
            let contents = read_contents(text)?;
            // A visitor can pour past the mark by hand, as far as the brim.
            if contents.volume > retained(layout[vessel].glass, 0.0) + ROUNDING {
                setup.liquids.vessels[vessel] = contents.scaled_to(layout[vessel].glass.capacity());
                return Err(refusal!(
                    "It holds at most {} mL.",
                    layout[vessel].glass.size.capacity_ml
                ));
            }
            setup.liquids.vessels[vessel] = contents;
        }
        _ if let Some(vessel) = of_vessel("solid-") => {
            setup.liquids.solids[vessel] = read_solids(text, &layout[vessel])?
        }
        _ if let Some(vessel) = of_vessel("with-") => {
            setup.liquids.stations[vessel] = Station::from_link(text)?
        }
        _ if let Some(vessel) = of_vessel("record-") => {
            setup.records[vessel] = Some(Record::from_link(text)?.into())
        }
        "timing" => setup.is_timing = typed::switch(text)?,
        "speed" => setup.speed = written::rounded(number(&text.into(), "", SPEEDS)?, 2),
        "hide-volumes" => setup.hides_volumes = typed::switch(text)?,
        "tare" => setup.tare_grams = written::rounded(number(&text.into(), "g", [0.0, 2000.0])?, 6),
        "clock" => {
            setup.clock_seconds =
                written::rounded(number(&text.into(), "s", [0.0, LONGEST_SECONDS])?, 6)
        }
        _ if let Some(vessel) = of_vessel("spilt-") => {
            setup.liquids.spills[vessel] = read_contents(text)?
        }
        _ if let Some(vessel) = of_vessel("refill-") => {
            setup.refills[vessel] = read_contents(text)?.scaled_to(ML);
        }
        _ if let Some(vessel) = of_vessel("into-") => {
            let mut sources = text.split(',').map(vessel_in);
            setup.sources[vessel] =
                sources.try_fold(0, |all, source| source.map(|bit| all | 1 << bit))?;
        }
        _ if let Some(vessel) = of_vessel("curve-") => {
            let curve = Curve::from_link(text, layout[vessel].glass.size.capacity_ml)?;
            setup.curves[vessel] = Some(curve.into());
        }
        "layout" => {
            let (layout, outcome) = Layout::from_link(text);
            if layout == Layout::EMPTY {
                outcome.clone()?;
            }
            setup.rearrange(layout);
            return outcome;
        }
        "picked" => setup.picked = vessel_in(text)?,
        "over" => setup.grip.over = Some(vessel_in(text)?),
        "tilt-yaw" => setup.grip.yaw = quantity::read(text, "°")? % 360.0,
        "tilt" => {
            setup.grip.tilt = quantity::read(text, "°")?;
            if setup.grip.tilt.abs() > 135.0 {
                return Err(refusal!(
                    "A vessel leans from -90 to 90°, and tips to 135° over another."
                ));
            }
        }
        "camera" => {
            let as_asked;
            (setup.camera, as_asked) = Camera::from_link(text)?;
            if !as_asked {
                return Err(refusal!("it is out of range, so the nearest view is used."));
            }
        }
        "lab" => setup.is_lab_open = typed::switch(text)?,
        "lesson" => setup.open_lesson(Lesson::called(text)?),
        "worksheet" => setup.class.worksheet = read_worksheet(text)?,
        "edit" => setup.class.is_editing = typed::switch(text)?,
        "pupil" => setup.class.name_pupil(text)?,
        "notebook" if let Some(sheet) = &setup.class.worksheet => {
            setup.class.notebook = Notebook::from_link(text, sheet)?.into()
        }
        "journal" => setup.class.journal = Journal::from_link(text)?,
        "dispenser" => setup.dispenser = Bottle::from_link(text)?,
        "instrument" => setup.instrument = typed::choice(text, INSTRUMENTS)?,
        "wavelength" => setup.wavelength_nm = wavelength(&text.into())?,
        "instructions" => setup.set_instructions(text)?,
        "answers" if text.matches(',').count() >= MOST_QUESTIONS => {
            return Err(refusal!("A bench has at most {MOST_QUESTIONS} questions."));
        }
        "answers" => {
            setup.unknowns = text
                .split(',')
                .map(Unknown::from_link)
                .collect::<Result<_, _>>()?
        }
        _ if OF_VESSEL.iter().any(|prefix| {
            name.strip_prefix(prefix)
                .is_some_and(|id| read_id(id).is_ok())
        }) =>
        {
            return Err(refusal!("No such vessel is on this bench."));
        }
        _ => {}
    }
    Ok(())
}
