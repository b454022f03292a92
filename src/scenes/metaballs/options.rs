//! What a designer can tune.

use crate::options::{Kind, Preset, Spec};
use crate::scenes::Scrub;

pub const MAX_BLOBS: usize = 32;

const fn number(default: f64, range: [f64; 2], good: [f64; 2]) -> Kind {
    Kind::Number {
        default,
        range,
        good,
        step: 0.01,
        unit: "",
    }
}

pub const OPTIONS: &[Spec] = &[
    Spec {
        name: "background",
        label: "Background",
        description: "Fills the frame, and shadows sink towards it. It may be transparent.",
        kind: Kind::Color { default: "#06060f" },
    },
    Spec {
        name: "body",
        label: "Body",
        description: "The liquid's own colour. A deep one lets the light stand out.",
        kind: Kind::Color { default: "#2f45d8" },
    },
    Spec {
        name: "light",
        label: "Light",
        description: "The colour of the rim and the highlights. Try warm on a cool body.",
        kind: Kind::Color { default: "#ff9a4a" },
    },
    Spec {
        name: "count",
        label: "Count",
        description: "The number of blobs. A crowd wants a smaller radius and less blend.",
        kind: Kind::Count {
            default: 7,
            range: [1, MAX_BLOBS as u32],
            good: [4, 7],
        },
    },
    Spec {
        name: "radius",
        label: "Radius",
        description: "The size of one blob. The frame's short side is 4.4 across.",
        kind: number(0.42, [0.1, 1.2], [0.35, 0.6]),
    },
    Spec {
        name: "blend",
        label: "Blend",
        description: "How readily blobs run together: from a sharp crease at 0 to one soft mass.",
        kind: number(0.6, [0.0, 1.5], [0.3, 0.8]),
    },
    Spec {
        name: "orbit",
        label: "Orbit",
        description: "The reach of each blob's path. With too little they never part.",
        kind: number(1.0, [0.0, 1.6], [0.5, 1.0]),
    },
    Spec {
        name: "detail",
        label: "Detail",
        description: "The most steps a ray may take to close in on a surface. Fewer steps are longer.",
        kind: Kind::Count {
            default: 48,
            range: [8, 96],
            good: [32, 64],
        },
    },
    Spec {
        name: "shine",
        label: "Shine",
        description: "The finish: clay at 0, wet by 0.5, close to metal at 2.",
        kind: number(0.55, [0.0, 2.0], [0.3, 0.9]),
    },
    Spec {
        name: "glass",
        label: "Glass",
        description: "How clear the blobs are. Put a line of text behind them.",
        kind: number(0.0, [0.0, 1.0], [0.0, 1.0]),
    },
    Spec {
        name: "refraction",
        label: "Refraction",
        description: "How far clear blobs bend and split what is behind them. At 1 they are window glass.",
        kind: number(0.3, [0.0, 1.0], [0.2, 0.5]),
    },
    Spec {
        name: "period",
        label: "Period",
        description: "The length of the loop, which has no seam. Longer is calmer.",
        kind: Kind::Number {
            default: 40.0,
            range: [8.0, 120.0],
            good: [24.0, 60.0],
            step: 1.0,
            unit: "s",
        },
    },
    Spec {
        name: "seed",
        label: "Seed",
        description: "Picks the paths. A seed gives the same motion on every device.",
        kind: Kind::Count {
            default: 2,
            range: [0, 9999],
            good: [0, 9999],
        },
    },
    Spec {
        name: "zoom",
        label: "Zoom",
        description: "Magnifies the picture about the middle of the swarm.",
        kind: number(1.0, [0.25, 4.0], [0.7, 1.8]),
    },
    Spec {
        name: "offset-x",
        label: "Offset right",
        description: "Moves the swarm clear of a headline. At 1 its middle is on the right edge.",
        kind: number(0.0, [-1.0, 1.0], [-0.6, 0.6]),
    },
    Spec {
        name: "offset-y",
        label: "Offset up",
        description: "Moves the swarm up or down. At 1 its middle is on the top edge.",
        kind: number(0.0, [-1.0, 1.0], [-0.6, 0.6]),
    },
    Spec {
        name: "follow",
        label: "Follow",
        description: "How strongly the pointer draws the blobs, even from over other content.",
        kind: number(0.0, [0.0, 1.0], [0.0, 0.7]),
    },
    Spec {
        name: "fps",
        label: "Frame cap",
        description: "The most frames a second, to save power. At 0 it keeps up with the screen.",
        kind: Kind::Count {
            default: 0,
            range: [0, 120],
            good: [24, 60],
        },
    },
    Scrub::option(
        "Above 0 the page's scrolling moves the blobs, in place of time: a tenth of the loop a window at 1.",
    ),
];

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "Ember",
        query: "",
    },
    Preset {
        name: "Mercury",
        query: "background=0b0d10&body=39424e&light=f2f7ff&count=12&radius=0.3&blend=0.45&shine=2&seed=31&zoom=1.15",
    },
    Preset {
        name: "Lava",
        query: "background=160309&body=d81e2c&light=ffc14d&count=6&radius=0.46&blend=0.8&shine=0.45&period=60&seed=12&zoom=1.2",
    },
    Preset {
        name: "Sorbet",
        query: "background=fff5ee&body=ff6f91&light=fff3dc&radius=0.44&blend=0.7&shine=0.7&seed=5&zoom=1.15",
    },
    Preset {
        name: "Clay",
        query: "background=efe7dc&body=c8704f&light=ffe9cf&count=5&radius=0.52&blend=0.35&orbit=0.85&shine=0&period=60&seed=8&zoom=1.15",
    },
    Preset {
        name: "Lagoon",
        query: "background=021416&body=067a78&light=c8ffb0&count=28&radius=0.17&blend=0.36&orbit=1.35&shine=0.9&period=90&seed=77&zoom=1.1",
    },
    Preset {
        name: "Headline",
        query: "background=0d0618&body=6a1fd0&light=5ee6ff&shine=0.8&seed=21&zoom=1.5&offset-x=0.5&follow=0.4",
    },
    Preset {
        name: "Bubble",
        query: "background=1a3fd0&body=9fd0ff&light=ffffff&radius=0.52&glass=1&zoom=1.15",
    },
    Preset {
        name: "Dew",
        query: "background=e3ebe0&body=0a8573&light=ffffff&radius=0.5&glass=0.85&seed=5&zoom=1.15",
    },
];
