//! Scenes, options and controls as plain objects. `web/types.d.ts` gives their shapes.

use super::values::{array, object, to_script};
use crate::options::{Kind, Spec, Value};
use crate::scenes::{Control, Entry, Gestures, SCENES};
use crate::stage::COMMON_OPTIONS;
use wasm_bindgen::prelude::*;

/// Every scene. The build makes the site's navigation, types and reference page from this.
#[wasm_bindgen(unchecked_return_type = "Meniscus.Entry[]")]
pub fn catalog() -> JsValue {
    array(SCENES.iter().map(|scene| entry(scene)))
}

pub fn entry(entry: &Entry) -> JsValue {
    let presets = entry.presets.iter().map(|preset| preset.name);
    object(&[
        ("id", entry.id.into()),
        ("title", entry.title.into()),
        ("description", entry.description.into()),
        ("hint", entry.hint.into()),
        ("keys", entry.keys.into()),
        ("takesGestures", (entry.gestures == Gestures::Take).into()),
        ("options", array(entry.options.iter().map(spec))),
        ("commonOptions", array(COMMON_OPTIONS.iter().map(spec))),
        ("presets", array(presets)),
        ("parameters", array((entry.parameters)())),
    ])
}

pub fn value(value: Value) -> JsValue {
    to_script(&value.into())
}

fn spec(spec: &Spec) -> JsValue {
    let number = |range: [f64; 2], good: [f64; 2], step: f64, unit: &str| {
        vec![
            ("kind", "number".into()),
            ("range", array(range)),
            ("good", array(good)),
            ("step", step.into()),
            ("unit", unit.into()),
        ]
    };
    let mut fields = match spec.kind {
        Kind::Number {
            range,
            good,
            step,
            unit,
            ..
        } => number(range, good, step, unit),
        Kind::Count { range, good, .. } => {
            number(range.map(f64::from), good.map(f64::from), 1.0, "")
        }
        Kind::Color { .. } => vec![("kind", "color".into())],
        Kind::Choice { choices } => vec![
            ("kind", "choice".into()),
            ("choices", array(choices.iter().copied())),
        ],
        Kind::Switch { .. } => vec![("kind", "switch".into())],
    };
    fields.extend([
        ("name", spec.name.into()),
        ("label", spec.label.into()),
        ("description", spec.description.into()),
        ("default", value(spec.default_value())),
    ]);
    object(&fields)
}

pub fn control(control: Control) -> JsValue {
    match control {
        Control::Chips {
            label,
            action,
            argument,
            chosen,
            chips,
        } => {
            let chips = chips.into_iter().map(|chip| {
                object(&[
                    ("id", chip.id.into()),
                    ("label", chip.label.into()),
                    ("color", chip.color.into()),
                ])
            });
            object(&[
                ("kind", "chips".into()),
                ("label", label.into()),
                ("action", action.into()),
                ("argument", argument.into()),
                ("chosen", chosen.into()),
                ("chips", array(chips)),
            ])
        }
        Control::Slider {
            label,
            action,
            argument,
            value,
            range,
            step,
            unit,
        } => object(&[
            ("kind", "slider".into()),
            ("label", label.into()),
            ("action", action.into()),
            ("argument", argument.into()),
            ("value", value.into()),
            ("range", array(range)),
            ("step", step.into()),
            ("unit", unit.into()),
        ]),
        Control::Text {
            label,
            action,
            argument,
            value,
        } => object(&[
            ("kind", "text".into()),
            ("label", label.into()),
            ("action", action.into()),
            ("argument", argument.into()),
            ("value", value.into()),
        ]),
        Control::Button {
            label,
            action,
            main,
        } => object(&[
            ("kind", "button".into()),
            ("label", label.into()),
            ("action", action.into()),
            ("main", main.into()),
        ]),
        Control::Shelf {
            label,
            rows,
            is_bench_empty,
        } => {
            let rows = rows.into_iter().map(|row| {
                object(&[
                    ("kind", row.kind.into()),
                    ("title", row.title.into()),
                    ("sizes", array(row.sizes)),
                    ("outline", array(row.outline.into_iter().map(array))),
                ])
            });
            object(&[
                ("kind", "shelf".into()),
                ("label", label.into()),
                ("rows", array(rows)),
                ("isBenchEmpty", is_bench_empty.into()),
            ])
        }
        Control::Module {
            label,
            path,
            open,
            is_needed,
        } => object(&[
            ("kind", "module".into()),
            ("label", label.into()),
            ("path", path.into()),
            ("open", open.into()),
            ("isNeeded", is_needed.into()),
        ]),
    }
}
