//! The hand. It only moves glass, one vessel at a time; what the liquid then does is physics.

mod carry;
mod clearance;
mod lean;
mod motion;
mod order;
mod route;
mod station;
mod tilt;
mod transfer;

pub use carry::approach_tilt;
pub use clearance::lift_needed;
pub use motion::ease;
pub use order::{Order, Task};
pub use route::Route;
pub use tilt::{MOST_TILT, across, leaning, retained};

use super::glassware::Glass;
use super::layout::Layout;
use crate::liquid::{MM, Vessel, World};
use glam::DVec3;
use lean::Lean;
use std::f64::consts::FRAC_PI_2;
use transfer::Transfer;

#[derive(Clone, Debug)]
enum Grip {
    Lean(Box<Lean>),
    Transfer(Box<Transfer>),
}

#[derive(Clone, Debug)]
pub struct Hand {
    layout: Layout,
    order: Option<Order>,
    grip: Option<Grip>,
    /// The furthest lean for the ordered vessel, and the volume that it was found for.
    lip: Option<(f64, f64)>,
}

/// How far a vessel that holds `volume` leans before its liquid reaches the lip.
pub fn lean_limit(glass: &Glass, volume: f64) -> f64 {
    tilt::tilt_for(&glass.inner, volume, 0.0).min(FRAC_PI_2)
}

impl Hand {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            order: None,
            grip: None,
            lip: None,
        }
    }

    /// While it holds nothing.
    pub fn work_on(&mut self, layout: Layout) {
        self.layout = layout;
    }

    pub fn order(&self) -> Option<Order> {
        self.order
    }

    /// Whatever it holds is put back first, unless the order only changes its tilt.
    pub fn give(&mut self, order: Option<Order>) {
        if let Some(Grip::Transfer(transfer)) = &mut self.grip {
            let [old, new] = [self.order, order].map(|order| order?.held_over());
            transfer.is_released |= new.is_none() || new != old;
        }
        (self.order, self.lip) = (order, None);
    }

    /// The vessel that is away from its place.
    pub fn held(&self) -> Option<usize> {
        self.grip.as_ref().map(|grip| match grip {
            Grip::Lean(lean) => lean.vessel,
            Grip::Transfer(transfer) => transfer.carry.source,
        })
    }

    /// The tilt to the right of `vessel`, if it leans.
    pub fn leaning(&self, vessel: usize) -> Option<f64> {
        match &self.grip {
            Some(Grip::Lean(lean)) if lean.vessel == vessel => Some(lean.tilt()),
            _ => None,
        }
    }

    /// Whether it has taken up an order to pour or to hold over.
    pub fn is_pouring(&self) -> bool {
        matches!(&self.grip, Some(Grip::Transfer(transfer)) if !transfer.is_released)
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
            Some(Grip::Transfer(transfer)) => {
                let mut points = transfer.carry.extremes();
                points.extend(
                    [transfer.carry.source, transfer.target]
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
            (Grip::Transfer(transfer), Task::Hold { tilt, .. }, _) => {
                !transfer.is_released && transfer.carry.rests_at(tilt)
            }
            _ => false,
        }
    }

    /// Puts down what it holds and takes up an order to lean or to hold, at once.
    pub fn jump(&mut self, order: Option<Order>, world: &mut World) {
        if let Some(vessel) = self.held() {
            world.vessels[vessel].place(self.layout[vessel].pose());
        }
        (self.order, self.lip) = (order, None);
        self.grip = self.take_up(world);
        let Some(Order { vessel, task, .. }) = order else {
            return;
        };
        let limit = self.limit(vessel, world);
        let pose = match (&mut self.grip, task) {
            (Some(Grip::Lean(lean)), Task::Lean { tilt }) => {
                lean.jump_to(tilt.clamp(-limit, limit));
                lean.pose()
            }
            (Some(Grip::Transfer(transfer)), Task::Hold { tilt, .. }) => {
                transfer.carry.arrive(tilt);
                transfer.carry.pose()
            }
            _ => return,
        };
        world.vessels[vessel].place(pose);
    }

    /// The furthest that the ordered `vessel` may lean.
    fn limit(&mut self, vessel: usize, world: &World) -> f64 {
        let volume = world.vessels[vessel].contents().volume;
        // What a crest spills does not tip the vessel further.
        self.lip.take_if(|(_, found_for)| volume > *found_for);
        (self
            .lip
            .get_or_insert_with(|| (lean_limit(self.layout[vessel].glass, volume), volume)))
        .0
    }

    pub fn step(&mut self, world: &mut World) {
        let Some(mut grip) = self.grip.take().or_else(|| self.take_up(world)) else {
            return;
        };
        let (vessel, pose, put_down) = match &mut grip {
            Grip::Lean(lean) => {
                let is_down = self.step_lean(lean, world);
                (lean.vessel, lean.pose(), is_down.then(|| across(lean.yaw)))
            }
            Grip::Transfer(transfer) => {
                if transfer.step(world, self.order) {
                    self.order = None;
                }
                let carry = &transfer.carry;
                (
                    carry.source,
                    carry.pose(),
                    carry.is_home().then(|| carry.side()),
                )
            }
        };
        let held = &mut world.vessels[vessel];
        if let Some(side) = put_down {
            held.pose = self.layout[vessel].pose();
            // No hand sets a glass down quite square.
            held.rock(side, (6.0 * MM * MM / held.surface_bounds().1).min(MM));
        } else {
            held.pose = pose;
            self.grip = Some(grip);
        }
    }

    fn take_up(&self, world: &World) -> Option<Grip> {
        let order = self.order?;
        Some(match order.task {
            Task::Lean { .. } => {
                Grip::Lean(Lean::new(&self.layout, order.vessel, order.yaw).into())
            }
            Task::Hold { target, .. } | Task::Pour { target, .. } => {
                Grip::Transfer(Box::new(Transfer::new(&self.layout, world, order, target)))
            }
        })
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
