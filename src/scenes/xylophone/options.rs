//! The xylophone's options and presets.

use super::helix::BARS;
use crate::options::{Kind, Options, Preset, Spec};
use crate::scenes::Scrub;
use crate::sound::{ROOTS, SCALES, Timbre, Tuning};
use glam::{Vec3, Vec4};

const RAMP: [&str; 5] = ["ramp-1", "ramp-2", "ramp-3", "ramp-4", "ramp-5"];
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
const BACKDROPS: [&str; 3] = ["gradient", "stripes", "dots"];
const TUNINGS: [&str; SCALES.len()] = {
    let mut names = [""; SCALES.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = SCALES[index].0;
        index += 1;
    }
    names
};

const fn spec(name: &'static str, label: &'static str, about: &'static str, kind: Kind) -> Spec {
    Spec {
        name,
        label,
        description: about,
        kind,
    }
}

const fn choice(choices: &'static [&'static str]) -> Kind {
    Kind::Choice { choices }
}

const fn color(default: &'static str) -> Kind {
    Kind::Color { default }
}

const fn count(default: u32, range: [u32; 2], good: [u32; 2]) -> Kind {
    Kind::Count {
        default,
        range,
        good,
    }
}

const fn number(default: f64, range: [f64; 2], good: [f64; 2], unit: &'static str) -> Kind {
    Kind::Number {
        default,
        range,
        good,
        step: 0.01,
        unit,
    }
}

#[rustfmt::skip]
pub static OPTIONS: [Spec; 20] = [
    spec("tuning", "Tuning", "The scale. The bars span three octaves of it.", choice(&TUNINGS)),
    spec("root", "Root note", "The lowest note. Sharps go by their flat names.", choice(&ROOTS)),
    spec("octave", "Octave", "The lowest note's octave. Middle C is in 4.", count(5, [2, 6], [3, 5])),
    spec("timbre", "Timbre", "What the bars sound as if they were made of.", choice(&Timbre::NAMES)),
    spec(RAMP[0], "Ramp 1", "The first colour of the bars' ramp.", color("#ff2e55")),
    spec(RAMP[1], "Ramp 2", "The ramp's second colour.", color("#ff1fd0")),
    spec(RAMP[2], "Ramp 3", "The ramp's middle colour.", color("#7a2bff")),
    spec(RAMP[3], "Ramp 4", "The ramp's fourth colour.", color("#0a90ff")),
    spec(RAMP[4], "Ramp 5", "The ramp's last colour.", color("#00ffe1")),
    spec("tint-wrap", "Tint wrap", "How many times the ramp runs out and back up the helix.", count(5, [1, 16], [2, 8])),
    spec("frost", "Frost", "From clear glass to milky.", number(0.5, [0.0, 1.0], [0.2, 0.8], "")),
    spec("refraction", "Refraction", "How far the glass bends what is behind it.", number(0.5, [0.0, 1.0], [0.2, 0.8], "")),
    spec("iridescence", "Iridescence", "The rainbow sheen on the edges.", number(0.5, [0.0, 1.0], [0.2, 0.8], "")),
    spec("swing", "Swing", "How far the hardest strike swings a bar.", number(0.3, [0.0, 0.6], [0.1, 0.4], "rad")),
    spec("twist", "Twist", "How fast the helix turns. At 0 an untouched scene draws nothing.", number(0.15, [-1.0, 1.0], [0.0, 0.3], "rad/s")),
    spec("wake", "Wake", "How wide the pointer's wake of colour is, and how long it lasts.", number(1.0, [0.0, 3.0], [0.5, 2.0], "")),
    spec("backdrop", "Backdrop", "A pattern shows off the frost and the refraction.", choice(&BACKDROPS)),
    spec("backdrop-top", "Backdrop top", "The backdrop's colour at the top left.", color("#9b99f7")),
    spec("backdrop-bottom", "Backdrop bottom", "The backdrop's colour at the bottom right.", color("#2b109c")),
    Scrub::option("Above 0 the page's scrolling moves the helix, in place of time: 8 bars a window at 1."),
];

pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "Prism",
        query: "",
    },
    Preset {
        name: "Midnight",
        query: "frost=0.3&iridescence=0.8\
                &wake=1.6&backdrop-top=232a55&backdrop-bottom=05050f",
    },
    Preset {
        name: "Amber",
        query: "ramp-1=ffe14d&ramp-2=ffae1f&ramp-3=ff7417\
                &ramp-4=ff3b30&ramp-5=e0135e&iridescence=0.25&backdrop-top=ffb37d\
                &backdrop-bottom=9c1d2e",
    },
    Preset {
        name: "Sea glass",
        query: "ramp-1=d4ff5e&ramp-2=3dff9e&ramp-3=00e5d4&ramp-4=00a6ff\
                &ramp-5=3d5cff&frost=0.75&twist=0.08&backdrop-top=6fd0cb&backdrop-bottom=04456e",
    },
    Preset {
        name: "Crystal",
        query: "frost=0.12&refraction=0.8&iridescence=0.8&backdrop=stripes\
                &backdrop-top=9db4e6&backdrop-bottom=22337f",
    },
];

/// Colours are sRGB-encoded.
#[derive(Default)]
pub struct Look {
    ramp: [Vec3; 5],
    tint_wrap: usize,
    pub frost: f32,
    pub refraction: f32,
    pub iridescence: f32,
    pub swing: f32,
    pub twist: f64,
    pub wake: f32,
    /// An index into [`BACKDROPS`].
    pub pattern: usize,
    pub top: Vec3,
    pub bottom: Vec3,
}

impl Look {
    pub fn new(options: &Options, reduced_motion: bool) -> Self {
        let color = |name| Vec4::from(options.color(name).components).truncate();
        let motion = if reduced_motion { 0.0 } else { 1.0 };
        Self {
            ramp: RAMP.map(color),
            tint_wrap: options.number("tint-wrap") as usize,
            frost: options.number("frost") as f32,
            refraction: options.number("refraction") as f32,
            iridescence: options.number("iridescence") as f32,
            swing: (options.number("swing") * motion) as f32,
            twist: options.number("twist") * motion,
            wake: options.number("wake") as f32,
            pattern: chosen(options, "backdrop", &BACKDROPS),
            top: color("backdrop-top"),
            bottom: color("backdrop-bottom"),
        }
    }

    /// Lit frost takes a little of the backdrop's hue, and is dimmed where it would be lost in it.
    pub fn white(&self) -> Vec3 {
        let hue = self.top - self.top.element_sum() / 3.0;
        Vec3::new(1.02, 1.055, 1.05) + 0.3 * hue - 0.22 * (self.bottom.dot(LUMA) - 0.5).max(0.0)
    }

    /// The backdrop's lower colour, darkened if it is too light to draw a shadow.
    pub fn shade(&self) -> Vec3 {
        self.bottom * (0.35 / self.bottom.dot(LUMA)).min(1.15)
    }

    /// A bar's own colour. The ramp runs out and back, because its two ends would mix to mud
    /// where one bar shows through the next.
    pub fn tint(&self, bar: usize) -> Vec3 {
        let cycle = (bar * self.tint_wrap % BARS) as f32 / BARS as f32;
        let along = 4.0 * (1.0 - (2.0 * cycle - 1.0).abs());
        let stop = (along as usize).min(3);
        self.ramp[stop].lerp(self.ramp[stop + 1], along - stop as f32)
    }
}

pub fn sound(options: &Options) -> (Tuning, Timbre) {
    let tuning = Tuning {
        semitones: SCALES[chosen(options, "tuning", &TUNINGS)].1,
        root: 12 * options.number("octave") as usize + chosen(options, "root", &ROOTS),
    };
    let timbre = Timbre::ALL[chosen(options, "timbre", &Timbre::NAMES)];
    (tuning, timbre)
}

fn chosen(options: &Options, name: &str, choices: &[&str]) -> usize {
    let choice = options.choice(name);
    (choices.iter().position(|known| *known == choice)).unwrap_or(0)
}
