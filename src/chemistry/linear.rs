//! Gaussian elimination without pivoting, for matrices that are positive definite or near the identity.

pub struct Factored {
    size: usize,
    /// Row by row: the multipliers under the diagonal, and the upper triangle.
    cells: Vec<f64>,
}

impl Factored {
    pub fn new(mut cells: Vec<f64>, size: usize) -> Self {
        for pivot in 0..size {
            let (done, later) = cells.split_at_mut((pivot + 1) * size);
            let upper = &done[pivot * size + pivot..];
            for row in later.chunks_mut(size) {
                row[pivot] /= upper[0];
                let factor = row[pivot];
                for (cell, above) in row[pivot + 1..].iter_mut().zip(&upper[1..]) {
                    *cell -= factor * above;
                }
            }
        }
        Self { size, cells }
    }

    /// In half the time. Only the upper triangle is read.
    pub fn symmetric(mut cells: Vec<f64>, size: usize) -> Self {
        for pivot in 0..size {
            let (done, later) = cells.split_at_mut((pivot + 1) * size);
            let upper = &done[pivot * size..];
            // Most components never meet.
            for (row, index) in later
                .chunks_mut(size)
                .zip(pivot + 1..)
                .filter(|row| upper[row.1] != 0.0)
            {
                let factor = upper[index] / upper[pivot];
                row[pivot] = factor;
                for (cell, above) in row[index..].iter_mut().zip(&upper[index..]) {
                    *cell -= factor * above;
                }
            }
        }
        Self { size, cells }
    }

    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        let row = |index: usize| &self.cells[index * self.size..][..self.size];
        for index in 0..self.size {
            vector[index] -= dot(&row(index)[..index], &vector);
        }
        for index in (0..self.size).rev() {
            vector[index] -= dot(&row(index)[index + 1..], &vector[index + 1..]);
            vector[index] /= row(index)[index];
        }
        vector
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
