//! While the camera stands still, only the pixels that see something change are traced again.
//!
//! Each sample notes whether its path passed through the bounds of what is changing. Those bounds
//! leave room to move, and the whole picture is traced again when something leaves them.

use super::light::{EVERYTHING, Relit, Set};
use super::objects::{HELD, STREAM};
use super::patch::Patch;
use super::uniforms::{Bench, Lens, Rod, Unrest};
use bytemuck::Zeroable;
use glam::{Vec3, Vec4, Vec4Swizzles};

/// The room that each is given, in millimetres.
const HELD_ROOM: f32 = 4.0;
const STREAM_ROOM: f32 = 2.0;
const TABLE_ROOM: f32 = 8.0;

/// Where the labels' bits start in `Bench::restless`.
pub const LABEL_BITS: u32 = 16;

#[derive(Default)]
pub struct Watch {
    /// The last frame's.
    lens: Option<Lens>,
    traced: Option<Traced>,
}

/// What the last whole picture was traced with.
struct Traced {
    restless: Set,
    unrest: Unrest,
}

impl Watch {
    /// Fills in what `bench` says of unrest, for a frame in which these objects `changed`.
    pub fn update(&mut self, bench: &mut Bench, refinement: u32, changed: Set, relit: &Relit) {
        // A stream runs without changing its bound.
        let restless =
            changed | Set::from(bench.stream.z > 0.0) << STREAM | relit.labels << LABEL_BITS;
        let relit = relit.table;
        // With nothing changed, the frame was asked for by something that is not watched here.
        let is_local = changed != EVERYTHING && (restless != 0 || !relit.is_empty());
        let stands_still = self.lens.replace(bench.lens) == Some(bench.lens);
        if refinement > 0 || !is_local || !stands_still {
            self.traced = None;
            return;
        }
        let held = (changed >> HELD & 1 == 1).then_some(bench.held);
        self.traced.take_if(|traced| {
            restless & !traced.restless != 0 || !traced.unrest.holds(held, bench.stream, relit)
        });
        bench.keeps_pixels = self.traced.is_some().into();
        let traced = self.traced.get_or_insert_with(|| Traced {
            restless,
            unrest: Unrest::round(held, bench.stream, relit),
        });
        (bench.restless, bench.unrest) = (traced.restless, traced.unrest);
    }
}

impl Bench {
    /// Whether this frame's samples must note the unrest that they see.
    pub(super) fn is_watched(&self) -> bool {
        self.unrest != Unrest::zeroed()
    }
}

impl Unrest {
    fn round(held: Option<Rod>, stream: Vec4, relit: Patch) -> Self {
        let stream_room = if stream.z > 0.0 { STREAM_ROOM } else { 0.0 };
        Self {
            held: held.map_or(Rod::zeroed(), |rod| Rod {
                base: rod.base - HELD_ROOM * rod.axis,
                radius: rod.radius + HELD_ROOM,
                length: rod.length + 2.0 * HELD_ROOM,
                ..rod
            }),
            stream: stream + Vec4::new(0.0, 0.0, stream_room, stream_room),
            table: relit.grown(TABLE_ROOM).into(),
        }
    }

    fn holds(&self, held: Option<Rod>, stream: Vec4, relit: Patch) -> bool {
        let reach = stream.xy().distance(self.stream.xy()) + stream.z;
        held.is_none_or(|held| self.held.holds(&held))
            && (stream.z == 0.0 || (reach <= self.stream.z && stream.w <= self.stream.w))
            && Patch::from(self.table).holds(relit)
    }
}

impl Rod {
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
