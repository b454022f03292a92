//! The projection, solved directly (Hockney 1965): a cosine transform down the columns leaves one
//! tridiagonal system per row. That is exact, with no iteration count to tune.

use super::Velocity;
use glam::{UVec2, Vec4};
use std::f32::consts::PI;

#[derive(Clone)]
pub struct Projector {
    width: usize,
    height: usize,
    /// The orthonormal cosine transform: a row for each mode, over the upper half of the grid.
    cosines: Vec<f32>,
    /// For each mode, the reciprocal pivots of its system.
    pivots: Vec<f32>,
    /// Rows padded to whole vectors, of divergence and then of pressure.
    cells: Vec<Vec4>,
    modes: Vec<Vec4>,
}

impl Projector {
    pub fn new(cells: UVec2) -> Self {
        let (width, height) = (cells.x as usize, cells.y as usize);
        let (mut cosines, mut pivots) = (Vec::new(), Vec::new());
        for mode in 0..height {
            let wavenumber = PI * mode as f32 / height as f32;
            let norm = (if mode == 0 { 1.0 } else { 2.0 } / height as f32).sqrt();
            for row in 0..height.div_ceil(2) {
                cosines.push(norm * (wavenumber * (row as f32 + 0.5)).cos());
            }
            let stiffness = (2.0 * (0.5 * wavenumber).sin()).powi(2);
            let mut pivot = 0.0;
            for column in 0..width {
                let at_wall = column == 0 || column == width - 1;
                let diagonal = if at_wall { 1.0 } else { 2.0 } - pivot + stiffness;
                // The mean pressure is free, which shows as one zero pivot.
                pivot = if diagonal > 0.0 { 1.0 / diagonal } else { 0.0 };
                pivots.push(pivot);
            }
        }
        let rows = vec![Vec4::ZERO; width.div_ceil(4) * height];
        Self {
            width,
            height,
            cosines,
            pivots,
            cells: rows.clone(),
            modes: rows,
        }
    }

    /// Removes `share` of the divergence of a flow that does not cross the walls.
    pub fn project(&mut self, velocity: &mut Velocity, share: f32) {
        let (width, height) = (self.width, self.height);
        let stride = width.next_multiple_of(4);
        let (across, down) = (&mut velocity.x.values[..], &mut velocity.y.values[..]);
        let inflow: &mut [f32] = bytemuck::cast_slice_mut(&mut self.cells);
        for y in 0..height {
            for x in 0..width {
                let top = y * width + x;
                let left = top + y;
                inflow[y * stride + x] =
                    share * (across[left] - across[left + 1] + down[top] - down[top + width]);
            }
        }

        self.find_modes();
        let modes: &mut [f32] = bytemuck::cast_slice_mut(&mut self.modes);
        for (mode, pivots) in (modes.chunks_exact_mut(stride)).zip(self.pivots.chunks(width)) {
            solve_tridiagonal(&mut mode[..width], pivots);
        }
        self.sum_modes();

        let pressure: &[f32] = bytemuck::cast_slice(&self.cells);
        for y in 0..height {
            for x in 0..width {
                let (cell, top) = (y * stride + x, y * width + x);
                if x > 0 {
                    across[top + y] -= pressure[cell] - pressure[cell - 1];
                }
                if y > 0 {
                    down[top] -= pressure[cell] - pressure[cell - stride];
                }
            }
        }
    }

    /// Even modes mirror about the middle row and odd ones change sign there. So each sees only
    /// the sums or the differences of mirrored rows, which is half the work.
    fn find_modes(&mut self) {
        let (height, half) = (self.height, self.height.div_ceil(2));
        let width = self.cells.len() / height;
        fold(&mut self.cells, width);
        for (mode, out) in self.modes.chunks_exact_mut(width).enumerate() {
            let term = |row| (mirrored(row, mode, height), self.cosines[mode * half + row]);
            mix_rows(&self.cells, (height + 1 - mode % 2) / 2, &term, out);
        }
    }

    fn sum_modes(&mut self) {
        let (height, half) = (self.height, self.height.div_ceil(2));
        let width = self.cells.len() / height;
        for (row, out) in self.cells.chunks_exact_mut(width).enumerate() {
            let odd = usize::from(row >= half);
            let column = mirrored(row, odd, height);
            let term = |pair| {
                (
                    2 * pair + odd,
                    self.cosines[(2 * pair + odd) * half + column],
                )
            };
            mix_rows(&self.modes, (height + 1 - odd) / 2, &term, out);
        }
        fold(&mut self.cells, width);
    }
}

/// For an odd `mode`, the row as far from the bottom as `row` is from the top.
fn mirrored(row: usize, mode: usize, height: usize) -> usize {
    if mode % 2 == 1 { height - 1 - row } else { row }
}

/// Gives each upper row its sum with its mirror image, and each lower row their difference.
fn fold(rows: &mut [Vec4], width: usize) {
    let mut rows = rows.chunks_exact_mut(width);
    while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            (*upper, *lower) = (*upper + *lower, *upper - *lower);
        }
    }
}

/// Fills `out` with the sum of `count` terms, each some row of `rows` and its weight.
fn mix_rows(rows: &[Vec4], count: usize, term: &dyn Fn(usize) -> (usize, f32), out: &mut [Vec4]) {
    out.fill(Vec4::ZERO);
    let width = out.len();
    // Four rows at a time: the loads and stores of the sum would otherwise dominate.
    for first in (0..count).step_by(4) {
        let term = |index| {
            let (row, weight) = if index < count { term(index) } else { (0, 0.0) };
            (&rows[row * width..][..width], weight)
        };
        let (a, b) = (term(first), term(first + 1));
        let (c, d) = (term(first + 2), term(first + 3));
        for (x, sum) in out.iter_mut().enumerate() {
            *sum += (a.0[x] * a.1 + b.0[x] * b.1) + (c.0[x] * c.1 + d.0[x] * d.1);
        }
    }
}

/// The Thomas algorithm, for -1 on both sides of the diagonal.
fn solve_tridiagonal(values: &mut [f32], pivots: &[f32]) {
    let mut carried = 0.0;
    for (value, pivot) in values.iter_mut().zip(pivots) {
        carried = (*value + carried) * pivot;
        *value = carried;
    }
    carried = 0.0;
    for (value, pivot) in values.iter_mut().zip(pivots).rev() {
        carried = *value + carried * pivot;
        *value = carried;
    }
}
