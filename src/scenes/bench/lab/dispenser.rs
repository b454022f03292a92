//! Adding from the shelf, with each addition noted on the vessel's curve.

use super::titration::Titration;
use super::{Notebook, whole_number};
use crate::chemistry::Mixture;
use crate::options::Refusal;
use crate::scenes::Args;
use crate::scenes::bench::bottle::Bottle;
use crate::scenes::bench::state::Bench;

/// Twenty drops to the millilitre, as from a burette.
const DROPS_PER_ML: f64 = 20.0;
/// From a microlitre to more than any vessel holds.
const DOSE_ML: [f64; 2] = [0.001, 50.0];

impl Notebook {
    /// Lets `{ml}` or `{drops}` fall into the picked vessel.
    pub(super) fn dispense(&mut self, bench: &mut Bench, args: &Args) -> Result<(), Refusal> {
        let ml = match args.has("drops") {
            true => whole_number(args, "drops", [1.0, DOSE_ML[1] * DROPS_PER_ML])? / DROPS_PER_ML,
            false => args.number_within("ml", DOSE_ML)?,
        };
        let vessel = bench.picked();
        let before = bench.bound_for(vessel);
        bench.drip(vessel, self.dispenser.pour(ml))?;
        self.note(vessel, before, self.dispenser, ml);
        Ok(())
    }

    /// The bench's own `add`, which takes effect at once.
    pub(super) fn add(&mut self, bench: &mut Bench, args: &Args) -> Result<(), Refusal> {
        let vessel = bench.picked();
        let before = bench.bound_for(vessel);
        let (bottle, ml) = bench.add(args)?;
        if ml > 0.0 {
            self.note(vessel, before, bottle, ml);
        }
        Ok(())
    }

    fn note(&mut self, vessel: usize, before: Mixture, bottle: Bottle, ml: f64) {
        let curve = &mut self.curves[vessel];
        curve.take_if(|curve| !curve.continues(&before, bottle));
        (curve.get_or_insert_with(|| Titration::new(before, bottle))).add(bottle, ml);
    }
}
