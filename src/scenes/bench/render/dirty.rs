//! While the camera stands still, only the pixels that see something change are traced again.
//!
//! Each sample notes whether its path passed through the bounds of what is changing. Those bounds
//! leave room to move, and the whole picture is traced again when something leaves them.

use super::light::{EVERYTHING, Relit, Set};
use super::objects::{HELD, STREAM};
use super::rect::Rect;
use super::tables::{Bench, Camera, Column, Cylinder, DirtyRegion};
use bytemuck::Zeroable;
use glam::Vec3;

/// The room that each is given, in millimetres.
const HELD_ROOM: f32 = 4.0;
const STREAM_ROOM: f32 = 2.0;
const TABLE_ROOM: f32 = 8.0;
/// The history buffer takes this many frames to smooth a picture that is worth keeping.
const SETTLING_FRAMES: u32 = 4;

#[derive(Default)]
pub struct DirtyTracker {
    /// The last frame's.
    camera: Option<Camera>,
    /// Since the camera or all of the light last changed.
    steady_frames: u32,
    /// What the last whole picture was traced with.
    traced: Option<DirtyRegion>,
}

impl DirtyTracker {
    /// Has the next frame traced whole.
    pub fn forget(&mut self) {
        self.traced = None;
    }

    /// The region for a frame of `bench` in which these objects `changed`.
    pub fn region(
        &mut self,
        bench: &Bench,
        refinement: u32,
        changed: Set,
        relit: &Relit,
    ) -> DirtyRegion {
        let exact = DirtyRegion {
            held: if changed >> HELD & 1 == 1 {
                bench.held
            } else {
                Cylinder::zeroed()
            },
            stream: bench.stream,
            table: relit.table.into(),
            // A stream runs without changing its bound.
            objects: changed | Set::from(bench.stream.radius > 0.0) << STREAM,
            labels: relit.labels,
            ..DirtyRegion::zeroed()
        };
        // With nothing changed, the frame was asked for by something that is not tracked here.
        let is_local = changed != EVERYTHING
            && relit.table != Rect::WHOLE
            && (exact.objects != 0 || !relit.table.is_empty());
        let stands_still = self.camera.replace(bench.camera) == Some(bench.camera);
        let is_steady = stands_still && (is_local || refinement > 0);
        self.steady_frames = u32::from(is_steady) * self.steady_frames.saturating_add(1);
        if refinement > 0 || !is_steady {
            self.traced = None;
            return DirtyRegion::zeroed();
        }
        self.traced.take_if(|traced| !traced.holds(&exact));
        DirtyRegion {
            keeps_pixels: (self.traced.is_some() && self.steady_frames >= SETTLING_FRAMES).into(),
            ..*self.traced.get_or_insert_with(|| exact.with_room())
        }
    }
}

impl DirtyRegion {
    /// Whether this frame's samples must note what they see of it.
    pub(super) fn is_tracked(&self) -> bool {
        *self != Self::zeroed()
    }

    fn with_room(mut self) -> Self {
        if self.held.radius > 0.0 {
            self.held.base -= HELD_ROOM * self.held.axis;
            self.held.radius += HELD_ROOM;
            self.held.length += 2.0 * HELD_ROOM;
        }
        if self.stream.radius > 0.0 {
            self.stream.radius += STREAM_ROOM;
            self.stream.top += STREAM_ROOM;
        }
        self.table = Rect::from(self.table).grown(TABLE_ROOM).into();
        self
    }

    fn holds(&self, other: &Self) -> bool {
        (other.objects & !self.objects | other.labels & !self.labels) == 0
            && (other.held.radius == 0.0 || self.held.holds(&other.held))
            && (other.stream.radius == 0.0 || self.stream.holds(&other.stream))
            && Rect::from(self.table).holds(other.table.into())
    }
}

impl Column {
    fn holds(&self, other: &Self) -> bool {
        self.centre.distance(other.centre) + other.radius <= self.radius && other.top <= self.top
    }
}

impl Cylinder {
    fn holds(&self, other: &Self) -> bool {
        let lean = other.radius * self.axis.cross(other.axis).length();
        let holds_end = |end: Vec3| {
            let offset = end - self.base;
            offset.cross(self.axis).length() + other.radius <= self.radius
                && (lean..=self.length - lean).contains(&offset.dot(self.axis))
        };
        holds_end(other.base) && holds_end(other.base + other.length * other.axis)
    }
}
