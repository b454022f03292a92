//! Prints the TypeScript of every scene's actions and readings. `scripts/types` saves it.

use meniscus::scenes::{CommonAction, CommonReadings, bench, cream, metaballs, xylophone};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

/// By name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some() {
            let text = format!(
                "{}export {}\n",
                T::docs().unwrap_or_default(),
                T::decl(&config)
            );
            let other = self.0.insert(T::name(&config), text.clone());
            assert!(
                other.is_none_or(|other| other == text),
                "two types share a name: {text}"
            );
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&Config::default())
    }

    fn scene<Action: TS + 'static, Readings: TS + 'static>(&mut self) -> (String, String) {
        (self.name::<Action>(), self.name::<Readings>())
    }
}

fn main() {
    let mut all = Declarations::default();
    let (actions, readings): (Vec<_>, Vec<_>) = [
        all.scene::<CommonAction, CommonReadings>(),
        all.scene::<bench::Action, bench::Readings>(),
        all.scene::<metaballs::Action, metaballs::Readings>(),
        all.scene::<xylophone::Action, xylophone::Readings>(),
        all.scene::<cream::Action, cream::Readings>(),
    ]
    .into_iter()
    .unzip();
    all.visit::<bench::marking::Marks>();
    all.visit::<bench::marking::Replay>();
    println!("// Generated from the Rust types by `scripts/types`.\n");
    println!("export type Action = {};\n", actions.join(" | "));
    println!("/** A scene has only the common readings and its own. */");
    println!("export type Readings = {};\n", readings.join(" & "));
    all.0.values().for_each(|text| println!("{text}"));
}
