//! Option tables. One table per scene feeds its panel, its link, its attributes and its docs.

pub mod quantity;
mod shuffle;
mod spec;
pub mod typed;

pub use spec::{Kind, Preset, Spec, Value};

/// Why a request was turned down, in words for the person who made it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// A [`Refusal`] with a formatted reason.
#[macro_export]
macro_rules! refusal {
    ($($reason:tt)*) => {
        $crate::options::Refusal(format!($($reason)*))
    };
}

/// A value for every option in a table.
#[derive(Clone, Debug)]
pub struct Options(Vec<(&'static Spec, Value)>);

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        let named = |(spec, value): (&Spec, Value)| (spec.name, value);
        self.iter().map(named).eq(other.iter().map(named))
    }
}

impl Options {
    pub fn new(specs: impl IntoIterator<Item = &'static Spec>) -> Self {
        let defaults = specs.into_iter().map(|spec| (spec, spec.default_value()));
        Self(defaults.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Spec, Value)> + '_ {
        self.0.iter().copied()
    }

    pub fn spec(&self, name: &str) -> Option<&'static Spec> {
        (self.iter().map(|(spec, _)| spec)).find(|spec| typed::same(spec.name, name))
    }

    /// Sets an option of this table to a value that its spec has read.
    pub fn set(&mut self, spec: &Spec, value: Value) {
        self.put(spec.name, value);
    }

    /// Like [`Self::set`], for a scene's own copy. The value may be out of range.
    pub fn put(&mut self, name: &str, value: Value) {
        for (known, slot) in &mut self.0 {
            if known.name == name {
                *slot = value;
            }
        }
    }

    /// Takes the value of every option that `other` also has.
    pub fn adopt(&mut self, other: &Self) {
        for (spec, value) in other.iter() {
            self.set(spec, value);
        }
    }

    /// Sets the option called `name` from text, with a notice if the value was changed to fit.
    pub fn read(&mut self, name: &str, text: &str) -> Result<Option<String>, Refusal> {
        let spec = (self.spec(name))
            .ok_or_else(|| refusal!("There is no option called {}.", typed::quoted(name)))?;
        let (value, notice) = spec.read(text)?;
        self.set(spec, value);
        Ok(notice)
    }

    pub fn number(&self, name: &str) -> f64 {
        match self.value(name) {
            Some(Value::Number(number)) => number,
            _ => panic!("no number called {name}"),
        }
    }

    /// sRGB-encoded red, green and blue, and alpha, not premultiplied.
    pub fn color(&self, name: &str) -> color::AlphaColor<color::Srgb> {
        match self.value(name) {
            Some(Value::Color([r, g, b, a])) => color::AlphaColor::from_rgba8(r, g, b, a),
            _ => panic!("no colour called {name}"),
        }
    }

    /// Linear red, green and blue, and alpha, not premultiplied.
    pub fn linear_color(&self, name: &str) -> glam::Vec4 {
        let linear = self.color(name).convert::<color::LinearSrgb>();
        linear.components.into()
    }

    pub fn choice(&self, name: &str) -> &'static str {
        match self.value(name) {
            Some(Value::Choice(choice)) => choice,
            _ => panic!("no choice called {name}"),
        }
    }

    pub fn switch(&self, name: &str) -> bool {
        match self.value(name) {
            Some(Value::Switch(on)) => on,
            _ => panic!("no switch called {name}"),
        }
    }

    /// A table that lacks the option never is.
    pub fn is_paused(&self) -> bool {
        self.value("paused") == Some(Value::Switch(true))
    }

    pub fn value(&self, name: &str) -> Option<Value> {
        (self.iter().find(|(spec, _)| spec.name == name)).map(|(_, value)| value)
    }
}
