//! Bounds on the field over all the rays of one tile.

use super::swarm::Field;
use glam::Vec3;

/// The search for the nearest surface stops at stretches this short.
const FINEST_STRETCH: f32 = 0.08;
/// No surface is further from the eye than this.
pub const MAX_DEPTH: f32 = 64.0;

/// The indices of the bits that are set, from the lowest.
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

/// How the rays of one tile pass one blob.
struct Pass {
    index: usize,
    /// The depth at which they come closest, give or take `slack`.
    depth: f32,
    slack: f32,
    /// The least and the greatest of their squared distances there.
    miss_squared: [f32; 2],
    /// The depths between which the blob has weight.
    span: [f32; 2],
}

/// All the rays of one tile.
pub struct Beam {
    field: Field,
    passes: Vec<Pass>,
}

impl Beam {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            passes: Vec::new(),
        }
    }

    /// `spread` is the greatest angle between `axis` and a ray.
    pub fn aim(&mut self, axis: Vec3, spread: f32, centres: &[Vec3], candidates: u32) {
        self.passes.clear();
        for index in members(candidates) {
            let depth = axis.dot(centres[index]);
            let miss = (centres[index] - axis * depth).length();
            let width = spread * (depth + miss * spread);
            let miss_squared = [(miss - width).max(0.0), miss + width].map(|miss| miss * miss);
            let chord_squared = self.field.reach_squared() - miss_squared[0];
            if chord_squared > 0.0 {
                let slack = spread * (miss + width);
                let half = chord_squared.sqrt() + slack;
                let span = [depth - half, depth + half];
                self.passes.push(Pass {
                    index,
                    depth,
                    slack,
                    miss_squared,
                    span,
                });
            }
        }
    }

    fn sum(&self, distance_squared: impl Fn(&Pass) -> f32) -> f32 {
        (self.passes.iter())
            .map(|pass| self.field.weight(distance_squared(pass)).max(0.0))
            .map(|weight| weight * weight * weight)
            .sum()
    }

    pub fn count(&self) -> usize {
        self.passes.len()
    }

    pub fn span(&self) -> [f32; 2] {
        (self.passes.iter()).fold([MAX_DEPTH, 0.0], |[start, end], pass| {
            [start.min(pass.span[0]), end.max(pass.span[1])]
        })
    }

    /// A depth before which the field is under `level` on every ray, unless it is so all the way.
    pub fn first_contact(&self, level: f32) -> Option<f32> {
        let [mut depth, end] = self.span();
        let mut stretch = end - depth;
        while depth < end {
            let (middle, half) = (depth + 0.5 * stretch, 0.5 * stretch);
            let most = self.sum(|pass| {
                let gap = ((pass.depth - middle).abs() - half - pass.slack).max(0.0);
                pass.miss_squared[0] + gap * gap
            });
            if most < level {
                depth += stretch;
            } else if stretch > FINEST_STRETCH {
                stretch = half;
            } else {
                return Some(depth);
            }
        }
        None
    }

    /// A depth at which the field is over `level` on every ray, if one is found.
    pub fn blocked_at(&self, mut depth: f32, level: f32) -> Option<f32> {
        let end = (self.passes.iter()).fold(0.0, |end, pass| pass.depth.max(end));
        let is_blocked = |depth: f32| {
            let least = self.sum(|pass| {
                let gap = (pass.depth - depth).abs() + pass.slack;
                pass.miss_squared[1] + gap * gap
            });
            least > level
        };
        let mut stride = 1.5 * FINEST_STRETCH;
        while depth < end {
            depth += stride;
            if is_blocked(depth) {
                let halfway = depth - 0.5 * stride;
                return Some(if is_blocked(halfway) { halfway } else { depth });
            }
            stride *= 1.3;
        }
        None
    }

    /// The least that the field rises along any ray between two depths. For one sphere met
    /// head-on, this measure is its radius.
    pub fn least_rise(&self, [near, far]: [f32; 2]) -> f32 {
        let rise = |pass: &Pass| {
            let ahead = pass.depth - pass.slack - far;
            // A blob ahead counts at its lightest, and one that may be behind at its heaviest.
            let distance_squared = if ahead > 0.0 {
                pass.miss_squared[1] + (pass.depth + pass.slack - near).powi(2)
            } else {
                pass.miss_squared[0] + (near - pass.depth - pass.slack).max(0.0).powi(2)
            };
            self.field.weight(distance_squared).max(0.0).powi(2) * ahead
        };
        self.passes.iter().map(rise).sum()
    }

    pub fn blobs_between(&self, [near, far]: [f32; 2]) -> u32 {
        (self.passes.iter())
            .filter(|pass| pass.span[0] < far && pass.span[1] > near)
            .fold(0, |set, pass| set | 1 << pass.index)
    }
}
