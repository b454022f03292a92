//! The part of each bar that no nearer one hides, as triangles. Only that is traced.

use super::helix::{Camera, PLATE, Pose, ROUNDING};
use super::polygon::{HalfPlane, Polygon};
use glam::{Vec2, Vec4};

/// A bar that would take more is drawn whole.
pub const MOST_CORNERS: usize = 192;
/// In pixels: a soft edge, the overlap of two pieces, and the least area that is worth a cut.
const EDGE: f32 = 1.5;
const OVERLAP: f32 = 0.1;
const WORTH_CUTTING: f32 = 500.0;
/// In a picture of fewer rows, the cuts would cost the processor more than they saved.
const LEAST_ROWS: f32 = 260.0;
/// How many bars on each side may hide one.
const NEIGHBOURS: usize = 3;
/// Degrees from a bar's length, at which its outline gives the corners of a polygon inside it.
const INNER_BEARINGS: [f32; 10] = [0., 42., 82., 98., 138., 180., 222., 262., 278., 318.];

/// The point of a bar's outline that is furthest along `normal` on the screen.
fn furthest(camera: &Camera, pose: &Pose, normal: Vec2) -> Vec2 {
    // The plane through the eye that touches the bar there, found from the one through its middle.
    (0..2).fold(camera.project(pose.centre), |near, _| {
        let plane = normal.extend(near.dot(normal) / camera.focal_length);
        let local = pose.axes.transpose() * plane;
        let point = PLATE.extend(0.0).copysign(local) + ROUNDING * (ROUNDING * local).normalize();
        camera.project(pose.centre + pose.axes * point)
    })
}

struct Outline {
    along: Vec2,
    outer: Vec<HalfPlane>,
    /// The long sides are first, so that a cut leaves few pieces.
    inner: Vec<HalfPlane>,
}

impl Outline {
    fn new(camera: &Camera, pose: &Pose, edge: f32, is_cut: bool) -> Self {
        let [along, across] = [pose.axes.x_axis, pose.axes.y_axis]
            .map(|axis| camera.project_step(pose.centre, axis).normalize_or(Vec2::X));
        let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(along);
        let eighths = (0..8).step_by(if is_cut { 1 } else { 2 });
        let normals = eighths.map(|eighth| turned(45.0 * eighth as f32));
        let touching = |normal: Vec2| HalfPlane {
            normal,
            offset: furthest(camera, pose, normal).dot(normal) + edge,
        };
        let corners =
            is_cut.then(|| INNER_BEARINGS.map(|degrees| furthest(camera, pose, turned(degrees))));
        let inside = |corners: [Vec2; 10]| {
            [2, 7, 0, 9, 4, 5, 1, 3, 6, 8].map(|first| {
                let [from, to] = [first, (first + 1) % 10].map(|corner| corners[corner]);
                let normal = (from - to).perp().normalize_or_zero();
                let offset = from.dot(normal) - edge;
                HalfPlane { normal, offset }
            })
        };
        Self {
            along,
            outer: (normals.chain([across.perp(), -across.perp()]).map(touching)).collect(),
            inner: corners.into_iter().flat_map(inside).collect(),
        }
    }
}

/// Three corners a triangle: a place on the screen, and an index into `poses`. `order` holds those
/// from the back to the front, and `pixel` is the size of one.
pub fn corners(camera: &Camera, poses: &[Pose], order: &[usize], pixel: f32) -> Vec<Vec4> {
    let is_cut = 2.0 / pixel >= LEAST_ROWS;
    let outline = |pose| Outline::new(camera, pose, EDGE * pixel, is_cut);
    let outlines = Vec::from_iter(poses.iter().map(outline));
    let screen = Polygon::rectangle(camera.half_size + pixel);
    let mut corners = Vec::new();
    for (turn, &bar) in order.iter().enumerate() {
        let hides =
            |other: &usize| is_cut && order[turn..].contains(other) && poses[*other].opacity == 1.0;
        let beside = (1..=NEIGHBOURS).flat_map(|apart| [bar + apart, bar.wrapping_sub(apart)]);
        let whole = screen.within(&outlines[bar].outer);
        let pieces = beside
            .filter(hides)
            .fold(vec![whole.clone()], |pieces, other| {
                let (mut left, least) = (Vec::new(), WORTH_CUTTING * pixel * pixel);
                for piece in pieces {
                    piece.less(&outlines[other].inner, least, OVERLAP * pixel, &mut left);
                }
                left
            });
        let triangles = |pieces: &[Polygon]| {
            let points = pieces
                .iter()
                .flat_map(|piece| piece.triangles(outlines[bar].along));
            Vec::from_iter(points.map(|point| point.extend(bar as f32).extend(0.0)))
        };
        let own = Some(triangles(&pieces)).filter(|own| own.len() <= MOST_CORNERS);
        corners.extend(own.unwrap_or_else(|| triangles(&[whole])));
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::super::picking::crossings;
    use super::*;

    #[test]
    fn the_bar_that_a_pointer_meets_is_drawn_there_and_little_else_is() {
        let camera = Camera::new(Vec2::new(1280.0, 720.0));
        for (phase, twist) in [(0.0, 6.2), (7.3, 1.0), (20.5, 2.9), (41.0, 4.4)] {
            let poses = camera.poses(phase, twist);
            let mut order = Vec::from_iter(0..poses.len());
            order.sort_by(|&a, &b| poses[a].layer.total_cmp(&poses[b].layer));
            let corners = corners(&camera, &poses, &order, 2.0 / 720.0);
            let (mut met, mut traced) = (0, 0);
            for at in 0..128 * 72 {
                let pixel = 10.0 * Vec2::new((at % 128) as f32, (at / 128) as f32) + 3.3;
                let point = camera.screen_from_pixel(pixel);
                let holds = |triangle: &&[Vec4; 3]| {
                    let [a, b, c] = triangle.map(|corner| corner.truncate().truncate() - point);
                    a.perp_dot(b).min(b.perp_dot(c)).min(c.perp_dot(a)) >= 0.0
                };
                let triangles = corners.as_chunks().0.iter().filter(holds);
                let drawn = Vec::from_iter(triangles.map(|[a, ..]| poses[a.z as usize].bar));
                traced += drawn.len();
                if let Some(pose) = crossings(&camera, &poses, point, point)[0].pose {
                    assert!(drawn.contains(&pose.bar), "{pixel} at {phase}");
                    met += 1;
                }
            }
            assert!(met > 1000 && 10 * traced < 14 * met, "{traced} for {met}");
        }
    }
}
