//! The bench's own part of the panel.

use super::Bench;
use super::glassware::glassware;
use super::hand::MOST_TILT;
use crate::chemistry::hex;
use crate::liquid::ML;
use crate::scenes::{Chip, Control};

const TILT_STEP: f64 = 0.5;

pub fn controls(bench: &Bench) -> Vec<Control> {
    let (setup, pictures) = (&bench.setup, &bench.animation.picture().vessels);
    let (glass, is_over) = (&glassware()[setup.picked], setup.grip.over.is_some());
    let chips = glassware()
        .iter()
        .zip(pictures)
        .map(|(glass, picture)| Chip {
            id: glass.id,
            label: glass.name.to_owned(),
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
            chosen: glass.id,
            chips: chips.collect(),
        },
        Control::Slider {
            label: "Pour",
            action: "fillSlowly",
            argument: "ml",
            value: setup.liquids.vessels[setup.picked].volume / ML,
            range: [0.0, glass.capacity_ml],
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
        button("Share with clean tube", "share", true),
    ];
    let is_wet = setup.liquids.spills.iter().any(|spill| !spill.is_empty());
    controls.extend(is_over.then(|| button("Put down", "putDown", false)));
    controls.extend(is_wet.then(|| button("Wipe", "wipe", false)));
    controls.push(Control::Module {
        label: "Laboratory",
        path: "lab/index.js",
        open: setup.is_lab_open,
    });
    controls
}
