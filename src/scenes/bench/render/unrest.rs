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

/// What the last whole picture was traced with.
#[derive(Default)]
pub struct Watch(Option<Traced>);

struct Traced {
    outlook: (Lens, f32),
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
        if refinement > 0 || !is_local {
            self.0 = None;
            return;
        }
        let held = (changed >> HELD & 1 == 1).then_some(bench.held);
        let outlook = (bench.lens, bench.exposure);
        self.0.take_if(|traced| {
            traced.outlook != outlook
                || restless & !traced.restless != 0
                || !traced.unrest.holds(held, bench.stream, relit)
        });
        bench.keeps_pixels = self.0.is_some().into();
        let traced = self.0.get_or_insert_with(|| Traced {
            outlook,
            restless,
            unrest: Unrest::round(held, bench.stream, relit),
        });
        (bench.restless, bench.unrest) = (traced.restless, traced.unrest);
    }
}

impl Unrest {
    fn round(held: Option<Rod>, stream: Vec4, relit: Patch) -> Self {
        let stream_room = if stream.z > 0.0 { STREAM_ROOM } else { 0.0 };
        Self {
            held: held.map_or(Rod::zeroed(), |rod| Rod {
                base: rod.base + HELD_ROOM * (-rod.axis.xyz()).extend(1.0),
                axis: rod.axis + 2.0 * HELD_ROOM * Vec4::W,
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
        let [axis, other_axis] = [self.axis.xyz(), other.axis.xyz()];
        let lean = other.base.w * axis.cross(other_axis).length();
        let holds_end = |end: Vec3| {
            let offset = end - self.base.xyz();
            offset.cross(axis).length() + other.base.w <= self.base.w
                && (lean..=self.axis.w - lean).contains(&offset.dot(axis))
        };
        holds_end(other.base.xyz()) && holds_end(other.base.xyz() + other.axis.w * other_axis)
    }
}
