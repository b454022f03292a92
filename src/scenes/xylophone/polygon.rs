//! Convex polygons on the screen, anticlockwise, and the cuts that leave them so.

use glam::Vec2;

/// The points whose distance along `normal` is at most `offset`.
#[derive(Clone, Copy)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub offset: f32,
}

impl HalfPlane {
    /// The other side, and `overlap` of this one.
    fn rest(self, overlap: f32) -> Self {
        Self {
            normal: -self.normal,
            offset: overlap - self.offset,
        }
    }
}

#[derive(Clone)]
pub struct Polygon(Vec<Vec2>);

impl Polygon {
    pub fn rectangle(half: Vec2) -> Self {
        Self(vec![
            -half,
            half.with_y(-half.y),
            half,
            half.with_x(-half.x),
        ])
    }

    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let next = self.0.iter().cycle().skip(1);
        self.0.iter().copied().zip(next.copied())
    }

    fn area(&self) -> f32 {
        0.5 * self.edges().map(|(a, b)| a.perp_dot(b)).sum::<f32>()
    }

    /// How many of its corners are on that side.
    fn corners_in(&self, side: &HalfPlane) -> usize {
        let is_in = |point: &&Vec2| point.dot(side.normal) <= side.offset;
        self.0.iter().filter(is_in).count()
    }

    fn cut(&self, side: &HalfPlane) -> Self {
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (a, b) in self.edges() {
            let [from, to] = [a, b].map(|point| point.dot(side.normal) - side.offset);
            kept.extend((from <= 0.0).then_some(a));
            kept.extend((from * to < 0.0).then(|| a.lerp(b, from / (from - to))));
        }
        Self(kept)
    }

    pub fn within(&self, sides: &[HalfPlane]) -> Self {
        sides.iter().fold(self.clone(), |rest, side| {
            match rest.corners_in(side) == rest.0.len() {
                true => rest,
                false => rest.cut(side),
            }
        })
    }

    /// Adds what lies outside `sides` to `pieces`, or all of it unless that saves `least_area`.
    /// Pieces `overlap`, so that rounding can leave no pixel between them.
    pub fn less(self, sides: &[HalfPlane], least_area: f32, overlap: f32, pieces: &mut Vec<Self>) {
        let is_apart =
            self.area() < least_area || sides.iter().any(|side| self.corners_in(side) == 0);
        if is_apart || self.within(sides).area() < least_area {
            return pieces.push(self);
        }
        sides.iter().fold(self, |rest, side| {
            if rest.corners_in(side) == rest.0.len() {
                return rest;
            }
            pieces.extend(Some(rest.cut(&side.rest(overlap))).filter(|piece| piece.0.len() > 2));
            rest.cut(side)
        });
    }

    /// From one end `along` it to the other. Pixels on a diagonal are shaded twice, and this keeps those short.
    pub fn triangles(&self, along: Vec2) -> impl Iterator<Item = Vec2> {
        let count = self.0.len();
        let point = move |index: usize| self.0[index % count];
        let height = move |index: usize| point(index).dot(along);
        let lowest = (0..count).min_by(|&a, &b| height(a).total_cmp(&height(b)));
        let mut right = lowest.unwrap_or(0) + 1;
        let mut left = right + count - 1;
        (2..count).flat_map(move |_| {
            let base = [left, right];
            let apex = if height(right + 1) < height(left - 1) {
                right += 1;
                right
            } else {
                left -= 1;
                left
            };
            [base[0], base[1], apex].map(point)
        })
    }
}
