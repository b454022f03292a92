//! The bench's own part of the panel.

use super::document::Setup;
use super::glassware::{KINDS, Kind};
use super::hand::MOST_TILT;
use super::layout::CLEAN_TUBE;
use super::picture::Picture;
use crate::chemistry::hex;
use crate::liquid::{ML, MM};
use crate::scenes::{Chip, Control, ShelfRow};

const TILT_STEP: f64 = 0.5;

pub fn controls(setup: &Setup, picture: &Picture) -> Vec<Control> {
    let mut controls = match setup.layout.is_empty() {
        true => Vec::new(),
        false => of_vessels(setup, picture),
    };
    let task = setup.class.set_work();
    // A pupil picks a vessel at the meter, and moves liquid only as the lesson allows.
    controls.retain(|control| {
        task.is_none()
            || matches!(
                control,
                Control::Button {
                    action: "frameBench" | "putDown" | "wipe",
                    ..
                }
            )
    });
    if task.is_none_or(|sheet| sheet.tools.contains(&"glassware")) {
        controls.push(Control::Shelf {
            label: "Glassware",
            rows: KINDS.iter().map(shelf_row).collect(),
            is_bench_empty: setup.layout.is_empty(),
        });
    }
    controls.push(Control::Module {
        label: task.map_or("Laboratory", |_| "Lesson"),
        path: task.map_or("lab/index.js", |_| "classroom/pupil.js"),
        open: setup.is_lab_open || task.is_some(),
        is_needed: task.is_some(),
    });
    controls
}

fn shelf_row(kind: &Kind) -> ShelfRow {
    let glasses = kind.glasses();
    let glass = &glasses[glasses.len() / 2];
    ShelfRow {
        kind: kind.id,
        title: kind.title,
        sizes: glasses.iter().map(|glass| glass.size.ml).collect(),
        outline: (glass.silhouette(3.0 * MM).iter())
            .map(|point| (point / glass.outer.rim().y).to_array())
            .collect(),
    }
}

fn of_vessels(setup: &Setup, picture: &Picture) -> Vec<Control> {
    let (vessel, is_over) = (setup.vessel(), setup.grip.over.is_some());
    let chips = (setup.layout.iter().zip(&picture.vessels)).map(|(vessel, picture)| Chip {
        id: vessel.id.to_string(),
        label: vessel.name(),
        color: hex(picture.solution.color()),
    });
    let button = |label, action, main| Control::Button {
        label,
        action,
        main,
    };
    let mut controls = vec![
        Control::Chips {
            label: "Vessel",
            action: "pick",
            argument: "vessel",
            chosen: vessel.id.to_string(),
            chips: chips.collect(),
        },
        Control::Slider {
            label: "Pour",
            action: "fillSlowly",
            argument: "ml",
            value: setup.liquids.vessels[setup.picked].volume / ML,
            range: [0.0, vessel.glass.size.capacity_ml],
            step: 0.1,
            unit: "mL",
        },
        Control::Slider {
            label: "Tilt",
            action: "tilt",
            argument: "degrees",
            value: setup.tilt_as_seen(),
            // At 0 it would be put down, and the slider would change its range under the finger.
            range: if is_over {
                [TILT_STEP, MOST_TILT.to_degrees().round()]
            } else {
                [-90.0, 90.0]
            },
            step: TILT_STEP,
            unit: "°",
        },
        button("Tap", "tap", false),
        button("Read scale", "readScale", false),
        button("Whole bench", "frameBench", false),
    ];
    // A burette does not lean, and the pour slider would give a volume away.
    controls.retain(|control| match control {
        Control::Slider { action: "tilt", .. } => !vessel.glass.is_burette(),
        Control::Slider { .. } => !setup.hides_volumes,
        _ => true,
    });
    let can_share = setup.layout.index_of(CLEAN_TUBE).is_ok();
    controls.extend(can_share.then(|| button("Share with clean tube", "share", true)));
    let is_wet = setup.liquids.spills.iter().any(|spill| !spill.is_empty());
    controls.extend(is_over.then(|| button("Put down", "putDown", false)));
    controls.extend(is_wet.then(|| button("Wipe", "wipe", false)));
    controls
}
