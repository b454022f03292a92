//! Reads an action's name and arguments into a scene's enum, with refusals that name the cause.

use crate::options::{Refusal, quantity, typed};
use crate::{refusal, written};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value;

/// An argument that is null counts as left out, and one that the action does not take is ignored.
pub fn parse<Action: DeserializeOwned>(name: &str, args: &Value) -> Result<Action, Refusal> {
    let given = args.as_object().into_iter().flatten();
    let args = given.filter(|(_, value)| !value.is_null()).collect();
    Action::deserialize(de::value::EnumAccessDeserializer::new(Call { name, args }))
}

/// Declares the type of an argument: what it holds, its TypeScript, and how it is read.
#[macro_export]
macro_rules! argument {
    ($(#[doc = $doc:tt])* $name:ident($held:ty), $script:tt, $read:expr) => {
        $(#[doc = $doc])*
        #[derive(Debug, ts_rs::TS)]
        #[ts(type = $script)]
        pub struct $name(pub $held);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
                let read: fn(&serde_json::Value) -> Result<$held, $crate::options::Refusal> = $read;
                let value = <serde_json::Value as serde::Deserialize>::deserialize(given)?;
                read(&value).map(Self).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// A number of `unit` within a range, or text that reads as one.
pub fn number(value: &Value, unit: &str, [low, high]: [f64; 2]) -> Result<f64, Refusal> {
    let number = match value {
        Value::String(text) => quantity::read(text, unit)?,
        other => (other.as_f64()).ok_or_else(|| refusal!("must be given as a number."))?,
    };
    if (low..=high).contains(&number) {
        return Ok(number);
    }
    let [low, high, number] = [low, high, number].map(written::number);
    Err(refusal!("must be from {low} to {high}, not {number}."))
}

pub fn whole(value: &Value, [low, high]: [usize; 2]) -> Result<usize, Refusal> {
    match number(value, "", [low as f64, high as f64])? {
        number if number.fract() == 0.0 => Ok(number as usize),
        number => Err(refusal!(
            "must be a whole number, not {}.",
            written::number(number)
        )),
    }
}

pub fn text(value: &Value) -> Result<&str, Refusal> {
    (value.as_str()).ok_or_else(|| refusal!("must be given as text."))
}

pub fn switch(value: &Value) -> Result<bool, Refusal> {
    match value {
        Value::Bool(on) => Ok(*on),
        Value::String(text) => typed::switch(text),
        _ => Err(refusal!("must be true or false.")),
    }
}

impl de::Error for Refusal {
    fn custom<T: std::fmt::Display>(reason: T) -> Self {
        refusal!("{reason}")
    }

    fn missing_field(name: &'static str) -> Self {
        refusal!("{name} must be given.")
    }

    fn unknown_variant(name: &str, _: &'static [&'static str]) -> Self {
        refusal!("This scene has no action called {}.", typed::quoted(name))
    }
}

/// An action as serde sees it: a variant, and then its fields, last first.
struct Call<'de> {
    name: &'de str,
    args: Vec<(&'de String, &'de Value)>,
}

impl<'de> de::EnumAccess<'de> for Call<'de> {
    type Error = Refusal;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Refusal> {
        let name = IntoDeserializer::<Refusal>::into_deserializer(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Call<'de> {
    type Error = Refusal;

    fn unit_variant(self) -> Result<(), Refusal> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Refusal> {
        seed.deserialize(de::value::MapAccessDeserializer::new(self))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_map(self)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_map(self)
    }
}

impl<'de> de::MapAccess<'de> for Call<'de> {
    type Error = Refusal;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Refusal> {
        (self.args.last())
            .map(|(name, _)| seed.deserialize(name.as_str().into_deserializer()))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Refusal> {
        let (name, value) = self.args.pop().expect("serde asks for a key first");
        seed.deserialize(value)
            .map_err(|error| match error.to_string() {
                reason if reason.starts_with("must") => refusal!("{name} {reason}"),
                reason => refusal!("{name}: {reason}"),
            })
    }
}
