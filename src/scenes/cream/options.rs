//! What a designer can tune.

use crate::options::{Kind, Preset, Spec};
use crate::scenes::Scrub;

/// The options that hold the pigments' colours.
pub const PIGMENTS: [&str; 3] = ["pigment-a", "pigment-b", "pigment-c"];

const fn share(default: f64, good: [f64; 2]) -> Kind {
    Kind::Number {
        default,
        range: [0.0, 1.0],
        good,
        step: 0.01,
        unit: "",
    }
}

pub const OPTIONS: &[Spec] = &[
    Spec {
        name: PIGMENTS[0],
        label: "Pigment A",
        description: "The first cream's colour, where it lies thick.",
        kind: Kind::Color { default: "#e8506e" },
    },
    Spec {
        name: PIGMENTS[1],
        label: "Pigment B",
        description: "The second cream's colour. Pigments mix as paints do, so dark ones dominate.",
        kind: Kind::Color { default: "#fff1ea" },
    },
    Spec {
        name: PIGMENTS[2],
        label: "Pigment C",
        description: "The third cream's colour.",
        kind: Kind::Color { default: "#f5a877" },
    },
    Spec {
        name: "ground",
        label: "Ground",
        description: "The surface, which also shows through thin cream.",
        kind: Kind::Color { default: "#f3dcd6" },
    },
    Spec {
        name: "viscosity",
        label: "Viscosity",
        description: "How far round a finger the cream is drawn along. More of it marbles more.",
        kind: share(0.5, [0.3, 0.8]),
    },
    Spec {
        name: "stiffness",
        label: "Stiffness",
        description: "The yield stress. Soft cream melts smooth, and stiff cream keeps every ridge.",
        kind: share(0.5, [0.2, 0.9]),
    },
    Spec {
        name: "brush",
        label: "Brush size",
        description: "The width of a finger, on a plate 205 mm across.",
        kind: Kind::Number {
            default: 15.0,
            range: [5.0, 30.0],
            good: [10.0, 20.0],
            step: 0.5,
            unit: "mm",
        },
    },
    Spec {
        name: "opacity",
        label: "Opacity",
        description: "How well a thin film hides the ground: from a glaze to full cover.",
        kind: share(0.5, [0.3, 0.8]),
    },
    Spec {
        name: "gloss",
        label: "Gloss",
        description: "The finish, from satin to wet.",
        kind: share(0.7, [0.2, 0.9]),
    },
    Spec {
        name: "light",
        label: "Light",
        description: "Where the light comes from, clockwise from the top.",
        kind: Kind::Number {
            default: -40.0,
            range: [-180.0, 180.0],
            good: [-70.0, 70.0],
            step: 1.0,
            unit: "°",
        },
    },
    Scrub::option("Above 0 the page's scrolling moves the light round: 45° a window at 1."),
];

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "Blush",
        query: "",
    },
    Preset {
        name: "Foundation",
        query: "pigment-a=b9784f&pigment-b=f3d5b8&pigment-c=dda67c&ground=f7efe8&stiffness=0.35&gloss=0.4&opacity=0.45",
    },
    Preset {
        name: "Oil paint",
        query: "pigment-a=1f55c8&pigment-b=fbfaf4&pigment-c=ffd21f&ground=ece6d8&viscosity=0.4&stiffness=0.95&brush=13&gloss=0.6&opacity=0.75",
    },
    Preset {
        name: "Icing",
        query: "pigment-a=ff9ec4&pigment-b=fffdf8&pigment-c=8fdccb&ground=4a2a1e&viscosity=0.8&stiffness=0.15&brush=12&gloss=0.9&opacity=0.9",
    },
    Preset {
        name: "Night cream",
        query: "pigment-a=9d8cf0&pigment-b=f6f4ff&pigment-c=8fd0f5&ground=161a38&gloss=0.85&opacity=0.4&light=35",
    },
];
