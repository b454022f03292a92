//! A scene's own controls. Each one calls an action, so a script can do whatever a visitor can.

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// One of several; choosing calls `action` with `{argument: id}`.
    Chips {
        label: &'static str,
        action: &'static str,
        argument: &'static str,
        chosen: String,
        chips: Vec<Chip>,
    },
    /// Moving it calls `action` with `{argument: value}`.
    Slider {
        label: &'static str,
        action: &'static str,
        argument: &'static str,
        value: f64,
        range: [f64; 2],
        step: f64,
        unit: &'static str,
    },
    /// A line of text; entering it calls `action` with `{argument: text}`.
    Text {
        label: &'static str,
        action: &'static str,
        argument: &'static str,
        value: String,
    },
    Button {
        label: &'static str,
        action: &'static str,
        /// The scene's main action stays in sight when the other controls fold away.
        main: bool,
    },
    /// A section of glassware to `place`, with buttons to `remove` and `clear`.
    Shelf {
        label: &'static str,
        rows: Vec<ShelfRow>,
        is_bench_empty: bool,
    },
    /// A section that loads when opened: `mount(container, element)` from a module under `web/`.
    Module {
        label: &'static str,
        path: &'static str,
        open: bool,
        /// The scene makes no sense without it, so a folded panel starts unfolded.
        is_needed: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub id: String,
    pub label: String,
    /// A CSS colour for its swatch, or nothing.
    pub color: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShelfRow {
    pub kind: &'static str,
    pub title: &'static str,
    /// In mL.
    pub sizes: Vec<f64>,
    /// The radius and height of points up its side, as shares of its height.
    pub outline: Vec<[f64; 2]>,
}
