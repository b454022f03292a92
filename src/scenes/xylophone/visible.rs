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
    fn new(camera: &Camera, pose: &Pose, edge: f32) -> Self {
        let [along, across] = [pose.axes.x_axis, pose.axes.y_axis]
            .map(|axis| camera.project_step(pose.centre, axis).normalize_or(Vec2::X));
        let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(along);
        let normals = (0..8).map(|eighth| turned(45.0 * eighth as f32));
        let touching = |normal: Vec2| HalfPlane {
            normal,
            offset: furthest(camera, pose, normal).dot(normal) + edge,
        };
        let corners = INNER_BEARINGS.map(|degrees| furthest(camera, pose, turned(degrees)));
        let chords =
            [2, 7, 0, 9, 4, 5, 1, 3, 6, 8].map(|from| (&corners[from], &corners[(from + 1) % 10]));
        let inside = |(from, to): (&Vec2, &Vec2)| {
            let normal = (from - to).perp().normalize_or_zero();
            let offset = from.dot(normal) - edge;
            HalfPlane { normal, offset }
        };
        Self {
            along,
            outer: (normals.chain([across.perp(), -across.perp()]).map(touching)).collect(),
            inner: chords.into_iter().map(inside).collect(),
        }
    }
}

/// Three corners a triangle: a place on the screen, and an index into `poses`. `order` holds those
/// from the back to the front, and `pixel` is the size of one.
pub fn corners(camera: &Camera, poses: &[Pose], order: &[usize], pixel: f32) -> Vec<Vec4> {
    let outline = |pose| Outline::new(camera, pose, EDGE * pixel);
    let outlines = Vec::from_iter(poses.iter().map(outline));
    let screen = Polygon::rectangle(camera.half_size + pixel);
    let mut corners = Vec::new();
    for (turn, &bar) in order.iter().enumerate() {
        let hides = |other: &usize| order[turn..].contains(other) && poses[*other].opacity == 1.0;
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
