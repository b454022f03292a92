//! What the bench tells: readings, the state of its controls, and how a pour went.

use super::Bench;
use crate::chemistry::{Reading, hex};
use crate::liquid::{ML, MM};
use crate::options::typed::rounded;
use crate::scenes::bench::glassware::{VESSELS, glassware};
use crate::scenes::bench::hand::{MOST_TILT, Poured, Task, lean_limit};
use crate::scenes::{Chip, Control};
use serde_json::{Value, json};
use std::f64::consts::FRAC_PI_2;

impl Bench {
    /// The laboratory adds each vessel's chemistry.
    pub fn read(&self) -> Value {
        json!({
            "picked": glassware()[self.picked].id,
            "inAirMl": self.in_air() / ML,
            "onBenchMl": self.world.on_table().volume / ML,
            "vessels": Value::Array((0..VESSELS).map(|index| self.read_vessel(index)).collect()),
        })
    }

    fn read_vessel(&self, index: usize) -> Value {
        let (glass, vessel) = (&glassware()[index], &self.world.vessels[index]);
        let tilt = self
            .hand
            .leaning(index)
            .map_or(vessel.pose.tilt(), |(_, tilt)| tilt);
        json!({
            "id": glass.id,
            "ml": vessel.contents().volume / ML,
            "capacityMl": glass.capacity_ml,
            "tiltDegrees": tilt.to_degrees(),
            "sloshHz": vessel.slosh_hz(),
            "meniscusMm": (self.picture.vessels[index].surface.as_ref()).map(|surface| surface.meniscus_height / MM),
        })
    }

    pub fn controls(&self) -> Vec<Control> {
        let glass = &glassware()[self.picked];
        let chips = glassware()
            .iter()
            .zip(&self.picture.vessels)
            .map(|(glass, picture)| Chip {
                id: glass.id,
                label: glass.name.to_owned(),
                color: hex(picture.solution.color()),
            });
        let volume = self.bound_for(self.picked).volume;
        let (tilt, range) = match self.hand.order().map(|order| order.task) {
            Some(Task::Hold { tilt, .. }) => (tilt, [0.0, MOST_TILT]),
            Some(Task::Lean { tilt }) => {
                let limit = lean_limit(self.picked, volume);
                (tilt.clamp(-limit, limit), [-FRAC_PI_2, FRAC_PI_2])
            }
            _ => (0.0, [-FRAC_PI_2, FRAC_PI_2]),
        };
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
                value: rounded(volume / ML, 2),
                range: [0.0, glass.capacity_ml],
                step: 0.1,
                unit: "mL",
            },
            Control::Slider {
                label: "Tilt",
                action: "tilt",
                argument: "degrees",
                value: (tilt.to_degrees() * 2.0).round() / 2.0,
                range: range.map(|end| end.to_degrees().round()),
                step: 0.5,
                unit: "°",
            },
            button("Tap", "tap", false),
            button("Share with clean tube", "share", true),
        ];
        controls.extend((!self.world.puddles.is_empty()).then(|| button("Wipe", "wipe", false)));
        controls
    }

    /// How a pour went, for someone who may not see it.
    pub(super) fn describe(&self, poured: Poured) -> String {
        let (name, contents) = (
            glassware()[poured.target].name,
            self.contents(poured.target),
        );
        let solution = contents.solve();
        let mut message = format!("{name}: {} mL", rounded(contents.volume / ML, 1));
        let caveats = solution.caveats();
        let spoiler = (caveats.iter()).find(|caveat| caveat.withholds(Reading::Color));
        if spoiler.is_none() {
            message = format!("{message}, {}", solution.appearance());
        }
        if poured.stopped_short {
            message += ". It is full, so the pour stopped short";
        }
        match spoiler {
            Some(caveat) => format!("{message}. {}", caveat.explanation()),
            None => message + ".",
        }
    }
}
