//! Presets and shuffling: many options at once.

use super::Stage;
use crate::link;
use crate::options::{Options, Preset, Refusal, Spec, typed};
use crate::scenes::Gesture;

impl Stage {
    /// Takes a preset's look. Without a name, it takes the default of each of the scene's options.
    pub fn preset(&mut self, name: Option<&str>) -> Result<(), Refusal> {
        self.adopt(&match name {
            Some(name) => self.look_named(name)?,
            None => Options::new(self.entry.options),
        });
        Ok(())
    }

    /// Takes the parameter `preset`. Without a name, the look is the usual one.
    pub(super) fn load_preset(&mut self, name: Option<&str>) {
        let none = Preset {
            name: "",
            query: "",
        };
        match name
            .filter(|name| !name.is_empty())
            .map_or(Ok(self.look(&none)), |name| self.look_named(name))
        {
            Ok(look) => {
                self.usual.adopt(&look);
                self.adopt(&look);
            }
            Err(reason) => self.notices.push(format!("preset: {reason}")),
        }
    }

    fn look_named(&self, name: &str) -> Result<Options, Refusal> {
        let presets = self.entry.presets;
        Ok(self.look(&presets[typed::choice(name, presets.iter().map(|preset| preset.name))?]))
    }

    /// Takes a random look, with the colours of one of the presets. `random` is from 0 up to 1.
    pub fn shuffle(&mut self, random: &mut dyn FnMut() -> f64) {
        let presets = self.entry.presets;
        if let Some(preset) = presets.get((random() * presets.len() as f64) as usize) {
            let mut look = self.look(preset);
            look.shuffle(random);
            self.adopt(&look);
        }
    }

    /// An option that no preset sets, such as a frame cap or a tuning, is not part of a look.
    fn look(&self, preset: &Preset) -> Options {
        let presets = self.entry.presets.iter();
        let named: Vec<_> = presets
            .flat_map(|preset| link::decode(preset.query))
            .collect();
        let is_named = |spec: &&Spec| link::last(&named, spec.name).is_some();
        let mut look = Options::new(self.entry.options.iter().filter(is_named));
        for (name, text) in link::decode(preset.query) {
            look.read(&name, &text).expect("presets are tested");
        }
        look
    }

    fn adopt(&mut self, look: &Options) {
        let mut options = self.options().clone();
        options.adopt(look);
        self.change_options(options, Gesture::new("look", false));
    }
}
