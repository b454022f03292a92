//! The hand. It only moves glass, one vessel at a time; what the liquid then does is physics.

mod carry;
mod clearance;
mod errand;
mod lean;
mod motion;
mod order;
mod route;
mod station;
mod tilt;

pub use order::{Amount, Order, Poured, Task};
pub use tilt::{MOST_TILT, across};

use super::glassware::glassware;
use crate::liquid::{MM, Pose, Vessel, World};
use carry::approach_tilt;
use errand::Errand;
use glam::DVec3;
use lean::Lean;
use std::f64::consts::FRAC_PI_2;

#[derive(Clone, Debug)]
enum Grip {
    Lean(Lean),
    Errand(Box<Errand>),
}

#[derive(Clone, Debug, Default)]
pub struct Hand {
    order: Option<Order>,
    grip: Option<Grip>,
    /// The furthest lean for the ordered vessel, and the volume that it was found for.
    lip: Option<(f64, f64)>,
}

/// How far a vessel that holds `volume` leans before its liquid reaches the lip.
pub fn lean_limit(vessel: usize, volume: f64) -> f64 {
    tilt::tilt_for(&glassware()[vessel].inner, volume, 0.0).min(FRAC_PI_2)
}

impl Hand {
    pub fn order(&self) -> Option<Order> {
        self.order
    }

    /// Whatever it holds is put back first, unless the order only changes its tilt.
    pub fn give(&mut self, order: Option<Order>) {
        if let Some(Grip::Errand(errand)) = &mut self.grip {
            let [old, new] = [self.order, order].map(|order| order?.held_over());
            errand.dismissed |= new.is_none() || new != old;
        }
        (self.order, self.lip) = (order, None);
    }

    /// Sends back a vessel that is out pouring. One that only leans stays as it is.
    pub fn end_pour(&mut self) {
        if self.order.and_then(Order::lean).is_none() {
            self.give(None);
        }
    }

    /// Orders `vessel` held over `target`, tipped nearly to its lip.
    pub fn hold_over(&mut self, world: &World, vessel: usize, target: usize, yaw: f64) {
        let tilt = approach_tilt(&world.vessels[vessel], world.settled(vessel).volume);
        self.give(Some(Order {
            vessel,
            yaw,
            task: Task::Hold { target, tilt },
        }));
    }

    /// The vessel that is away from its place.
    pub fn held(&self) -> Option<usize> {
        self.grip.as_ref().map(|grip| match grip {
            Grip::Lean(lean) => lean.vessel,
            Grip::Errand(errand) => errand.carry.source,
        })
    }

    /// The yaw of the view that `vessel` is leaning across, and its tilt to the right.
    pub fn leaning(&self, vessel: usize) -> Option<(f64, f64)> {
        match &self.grip {
            Some(Grip::Lean(lean)) if lean.vessel == vessel => Some((lean.yaw, lean.tilt())),
            _ => None,
        }
    }

    /// The source and target of the measured pour that is ordered, and the volume still to go.
    pub fn yet_to_pour(&self, world: &World) -> Option<(usize, usize, f64)> {
        let Order { vessel, task, .. } = self.order?;
        let Task::Pour { target, amount } = task else {
            return None;
        };
        let under_way = match &self.grip {
            Some(Grip::Errand(errand)) => errand.yet_to_pour(world),
            _ => None,
        };
        let volume = under_way.unwrap_or_else(|| amount.between(world, vessel, target)[1]);
        Some((vessel, target, volume))
    }

    /// Points that what it is doing stays among.
    pub fn extremes(&self, world: &World) -> Vec<DVec3> {
        let ends = |index: usize| {
            let Vessel { pose, outer, .. } = &world.vessels[index];
            [pose.position, pose.to_world(DVec3::Y * outer.rim().y)]
        };
        match &self.grip {
            None => Vec::new(),
            Some(Grip::Lean(lean)) => ends(lean.vessel).to_vec(),
            Some(Grip::Errand(errand)) => {
                let mut points = errand.carry.extremes();
                points.extend(
                    [errand.carry.source, errand.target]
                        .map(ends)
                        .as_flattened(),
                );
                points
            }
        }
    }

    pub fn is_still(&self) -> bool {
        let (Some(grip), Some(order)) = (&self.grip, self.order) else {
            return self.grip.is_none() && self.order.is_none();
        };
        match (grip, order.task, self.lip) {
            (Grip::Lean(lean), Task::Lean { tilt }, Some((limit, _))) => {
                lean.vessel == order.vessel && lean.rests_at(tilt.clamp(-limit, limit))
            }
            (Grip::Errand(errand), Task::Hold { tilt, .. }, _) => {
                !errand.dismissed && errand.carry.rests_at(tilt)
            }
            _ => false,
        }
    }

    /// Puts down what it holds, at once.
    pub fn let_go(&mut self, world: &mut World) {
        if let Some(vessel) = self.held() {
            world.vessels[vessel].place(Pose::upright(glassware()[vessel].home));
        }
        self.grip = None;
    }

    /// Takes up the lean that is ordered, at once.
    pub fn jump(&mut self, world: &mut World) {
        self.let_go(world);
        self.lip = None;
        if let Some(order @ Order { vessel, yaw, .. }) = self.order
            && let Some(tilt) = order.lean()
        {
            let mut lean = Lean::new(vessel, yaw);
            let limit = self.limit(vessel, world);
            lean.jump_to(tilt.clamp(-limit, limit));
            world.vessels[vessel].place(lean.pose());
            self.grip = Some(Grip::Lean(lean));
        }
    }

    /// The furthest that the ordered `vessel` may lean.
    fn limit(&mut self, vessel: usize, world: &World) -> f64 {
        let volume = world.vessels[vessel].contents().volume;
        // What a crest spills does not tip the vessel further.
        self.lip.take_if(|(_, found_for)| volume > *found_for);
        (self
            .lip
            .get_or_insert_with(|| (lean_limit(vessel, volume), volume)))
        .0
    }

    pub fn step(&mut self, world: &mut World) -> Option<Poured> {
        let mut grip = self.grip.take().or_else(|| self.take_up(world))?;
        let mut poured = None;
        let (vessel, pose, put_down) = match &mut grip {
            Grip::Lean(lean) => {
                let is_down = self.step_lean(lean, world);
                (lean.vessel, lean.pose(), is_down.then(|| across(lean.yaw)))
            }
            Grip::Errand(errand) => {
                poured = errand.step(world, self.order);
                self.order.take_if(|_| poured.is_some());
                let carry = &errand.carry;
                (
                    carry.source,
                    carry.pose(),
                    carry.is_home().then(|| carry.side()),
                )
            }
        };
        let held = &mut world.vessels[vessel];
        if let Some(side) = put_down {
            held.pose = Pose::upright(glassware()[vessel].home);
            // No hand sets a glass down quite square.
            held.rock(side, (6.0 * MM * MM / held.surface_bounds().1).min(MM));
        } else {
            held.pose = pose;
            self.grip = Some(grip);
        }
        poured
    }

    /// It waits for a dose that is still falling, which would miss a vessel that had moved.
    fn take_up(&self, world: &World) -> Option<Grip> {
        let order = self.order.filter(|_| !world.is_landing())?;
        let (target, amount) = match order.task {
            Task::Lean { .. } => return Some(Grip::Lean(Lean::new(order.vessel, order.yaw))),
            Task::Hold { target, .. } => (target, None),
            Task::Pour { target, amount } => (target, Some(amount)),
        };
        Some(Grip::Errand(Box::new(Errand::new(
            world, order, target, amount,
        ))))
    }

    /// Whether the vessel is back in its place, with no order to leave it.
    fn step_lean(&mut self, lean: &mut Lean, world: &World) -> bool {
        let ordered = (self.order)
            .filter(|order| (order.vessel, order.yaw) == (lean.vessel, lean.yaw))
            .and_then(Order::lean);
        let limit = ordered.map_or(FRAC_PI_2, |_| self.limit(lean.vessel, world));
        let goal = ordered.unwrap_or(0.0).clamp(-limit, limit);
        // A vessel nearly on its side hardly sloshes.
        lean.step(
            goal,
            limit - goal.abs() + 2.0 * (limit - 75f64.to_radians()).max(0.0),
        );
        ordered.is_none() && lean.rests_at(0.0)
    }
}
