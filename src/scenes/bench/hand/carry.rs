//! Carrying a vessel to another, pouring, and bringing it back.

use super::motion::Servo;
use super::route::Route;
use super::station::Station;
use super::tilt::tilt_for;
use crate::liquid::{BRISK_HEAD, EARTH_GRAVITY, Fluid, ML, MM, Pose, STEP, Vessel};
use crate::scenes::bench::glassware::Glass;
use crate::scenes::bench::layout::Layout;
use glam::DVec3;

const STIFFNESS: f64 = 14.0;
/// The most that the tilt accelerates in a pour, in rad/s².
const POURING: f64 = 4.0;
/// The stiffness and acceleration that stop a pour short, before it dribbles down the glass.
const STOP: (f64, f64) = (30.0, 20.0);
/// How many steps ahead the hand foresees the end of a pour, and how often.
const FORESIGHT: usize = 72;
const GLANCE: usize = 4;
/// Seconds at the station with nothing running, after which no more will come.
const PATIENCE: f64 = 2.0;

/// What is wanted of a vessel at its station.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Pour until it holds this volume.
    Leave(f64),
    Tilt(f64),
    Return,
}

#[derive(Clone, Debug)]
pub struct Carry {
    pub source: usize,
    /// From its foot to its rim.
    length: f64,
    /// The most head that the target's mouth takes beyond a brisk one, in capillary lengths.
    boldness: f64,
    station: Station,
    route: Route,
    /// At which it arrives and leaves: short of the lip.
    approach: f64,
    /// Seconds along the route, and how fast they pass.
    clock: f64,
    pace: f64,
    tilt: Servo,
    seconds_dry: f64,
    /// Whether the stream has left the lip.
    started: bool,
    /// How far short it would fall by stopping now, and by stopping at the next glance.
    shortfall: [f64; 2],
    steps_to_glance: usize,
}

/// The tilt at which a vessel that holds `volume` can be carried.
pub fn approach_tilt(glass: &Glass, volume: f64) -> f64 {
    let short_of_lip = tilt_for(&glass.inner, volume, -2.0 * MM);
    (short_of_lip - 3f64.to_radians()).clamp(0.0, 80f64.to_radians())
}

impl Carry {
    pub fn new(
        layout: &Layout,
        volume: f64,
        [source, target]: [usize; 2],
        yaw: f64,
        by_hand: bool,
    ) -> Self {
        let approach = approach_tilt(layout[source].glass, volume);
        let station = Station::new(layout, source, target, yaw, (!by_hand).then_some(approach));
        let route = Route::new(
            layout,
            source,
            station.pose(approach).position,
            station.side(),
            approach,
        );
        Self {
            source,
            length: layout[source].glass.outer.rim().y,
            boldness: (layout[target].glass.inner.rim().x / (6.0 * MM) - 1.0).clamp(0.0, 2.5),
            station,
            route,
            approach,
            clock: 0.0,
            pace: 1.0,
            tilt: Servo::at(approach),
            seconds_dry: 0.0,
            started: false,
            shortfall: [f64::MAX; 2],
            steps_to_glance: 0,
        }
    }

    /// Is at its station with this tilt, at once.
    pub fn arrive(&mut self, tilt: f64) {
        (self.clock, self.tilt) = (self.route.seconds(), Servo::at(tilt));
    }

    pub fn is_home(&self) -> bool {
        self.clock <= 0.0
    }

    pub fn rests_at(&self, tilt: f64) -> bool {
        self.has_arrived() && self.tilt.rests_at(tilt)
    }

    fn has_arrived(&self) -> bool {
        self.clock >= self.route.seconds()
    }

    pub fn side(&self) -> DVec3 {
        self.station.side()
    }

    pub fn pose(&self) -> Pose {
        // The last of the righting is done while the vessel already rises.
        let (on_route, there) = (
            self.route.pose(self.clock),
            self.station.pose(self.tilt.value),
        );
        if self.tilt.rests_at(self.approach) {
            return on_route;
        }
        let position =
            there.position + on_route.position - self.station.pose(self.approach).position;
        Pose { position, ..there }
    }

    /// Points that the next moment of the trip stays among.
    pub fn extremes(&self) -> Vec<DVec3> {
        let length = DVec3::Y * self.length;
        let soon = [0.0, 0.2, 0.4, 0.6].map(|seconds| self.clock + seconds * self.pace);
        (soon
            .iter()
            .map(|clock| self.route.pose(clock.clamp(0.0, self.route.seconds()))))
        .flat_map(|pose| [pose.position, pose.to_world(length)])
        .collect()
    }

    /// Whether the goal is met, or cannot be.
    pub fn step(&mut self, vessel: &Vessel, goal: Goal) -> bool {
        let mut met = false;
        match goal {
            Goal::Leave(volume) if self.has_arrived() => met = self.pour(vessel, volume),
            Goal::Tilt(tilt) if self.has_arrived() => self.tilt.follow(tilt, STIFFNESS, 12.0),
            Goal::Leave(_) | Goal::Tilt(_) => self.advance(1.0),
            Goal::Return => {
                let (stiffness, acceleration) = if vessel.flow() > 0.0 || self.seconds_dry < 0.1 {
                    STOP
                } else {
                    (STIFFNESS, 12.0)
                };
                self.tilt.follow(self.approach, stiffness, acceleration);
                self.seconds_dry += STEP;
                if self.has_arrived() {
                    self.pace = -1.0;
                }
                if (self.tilt.value - self.approach).abs() < 1f64.to_radians() {
                    self.advance(-1.0);
                }
            }
        }
        met
    }

    /// Turning back on the way takes a second.
    fn advance(&mut self, pace: f64) {
        self.pace += (pace - self.pace).clamp(-2.0 * STEP, 2.0 * STEP);
        self.clock = (self.clock + self.pace * STEP).min(self.route.seconds());
    }

    /// Steers by the volume ahead: tips to where what will be left, by the time the hand gets
    /// there, stands a brisk head over the lip. The head eases off towards the end.
    fn pour(&mut self, vessel: &Vessel, leave: f64) -> bool {
        let (volume, flow) = (vessel.contents().volume, vessel.flow());
        let remaining = volume - leave;
        // It hurries through the first trickle, which would cling.
        self.started |= vessel.is_pouring_briskly();
        let spare = if self.started { 0.2 } else { 0.3 } + 0.4 * (remaining / (1.5 * ML)).clamp(0.0, 1.0)
            // At that pace a large pour would take a minute.
            + (remaining / (20.0 * ML) - 0.5).clamp(0.0, self.boldness);
        let head = Fluid::WATER.pinned_head(EARTH_GRAVITY)
            + (BRISK_HEAD + spare) * Fluid::WATER.capillary_length(EARTH_GRAVITY);
        let ahead = volume - flow * 2.0 / STIFFNESS;
        let goal = tilt_for(&vessel.inner, ahead, head);
        self.seconds_dry = if flow > 0.0 {
            0.0
        } else {
            self.seconds_dry + STEP
        };

        if self.steps_to_glance == 0 {
            let near = remaining < 0.2 * ML + 0.2 * flow;
            let next = remaining
                - if near {
                    self.foresee(vessel, goal)
                } else {
                    0.0
                };
            (self.shortfall, self.steps_to_glance) =
                ([self.shortfall[1].min(remaining), next], GLANCE);
        }
        let [now, next] = &mut self.shortfall;
        *now += (*next - *now) / self.steps_to_glance as f64;
        self.steps_to_glance -= 1;
        self.tilt.follow(goal, STIFFNESS, POURING);
        *now <= 0.003 * ML || self.seconds_dry > PATIENCE
    }

    /// What would still leave if the hand went on towards `goal` until its next glance, and stopped.
    fn foresee(&self, vessel: &Vessel, goal: f64) -> f64 {
        let mut tilt = self.tilt;
        vessel.forecast(&mut (0..FORESIGHT).map(|step| {
            if step < GLANCE {
                tilt.follow(goal, STIFFNESS, POURING);
            } else {
                tilt.follow(self.approach, STOP.0, STOP.1);
            }
            self.station.pose(tilt.value)
        }))
    }
}
