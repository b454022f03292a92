//! The eigenproblem that Rayleigh-Ritz ends in: B x = λ A x, with both matrices symmetric.

use glam::DVec2;

type Matrix = Vec<Vec<f64>>;

/// What may be left off the diagonal, as a share of the eigenvalues' sum.
const TOLERANCE: f64 = 1e-9;
const MOST_SWEEPS: usize = 12;

/// Each λ with its x, scaled so that xᵀA x = 1, unless A is not positive definite.
///
/// A has `size` rows. B is zero but for the last `shown` rows and columns, which are all that `b`
/// numbers and all of x that is returned.
pub fn solve(
    size: usize,
    a: &dyn Fn(usize, usize) -> f64,
    shown: usize,
    b: &dyn Fn(usize, usize) -> f64,
) -> Option<Vec<(f64, Vec<f64>)>> {
    let mut vectors = orthonormal(upper_triangle(size, a), shown)?;
    let b = matrix(shown, b);
    let half = matrix(shown, &|i, j| dot(&vectors[i], &b[j]));
    let mut reduced = matrix(shown, &|i, j| dot(&half[i.min(j)], &vectors[i.max(j)]));
    diagonalise(&mut reduced, &mut vectors);
    Some((0..shown).map(|i| reduced[i][i]).zip(vectors).collect())
}

fn matrix(size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Matrix {
    let row = |i| (0..size).map(|j| entry(i, j)).collect();
    (0..size).map(row).collect()
}

fn upper_triangle(size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Matrix {
    matrix(size, &|i, j| if i <= j { entry(i, j) } else { 0.0 })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gaussian elimination, which leaves the rows of the inverse of Cholesky's factor: vectors that
/// are orthonormal under `a`. These are the last `shown` parts of the last `shown` of them.
fn orthonormal(mut a: Matrix, shown: usize) -> Option<Matrix> {
    let hidden = a.len() - shown;
    let mut vectors = matrix(shown, &|i, j| f64::from(i == j));
    for pivot in 0..a.len() {
        let diagonal = Some(a[pivot][pivot]).filter(|&entry| entry > 0.0)?;
        for row in pivot + 1..a.len() {
            let factor = a[pivot][row] / diagonal;
            subtract(&mut a, [row, pivot], row, factor);
            if pivot >= hidden {
                subtract(&mut vectors, [row - hidden, pivot - hidden], 0, factor);
            }
        }
        if pivot >= hidden {
            (vectors[pivot - hidden].iter_mut()).for_each(|part| *part /= diagonal.sqrt());
        }
    }
    Some(vectors)
}

/// Takes `factor` times the second of `rows` from the first, from the column `first` on.
fn subtract(matrix: &mut Matrix, rows: [usize; 2], first: usize, factor: f64) {
    if let Ok([row, other]) = matrix.get_disjoint_mut(rows) {
        for (entry, other) in row[first..].iter_mut().zip(&other[first..]) {
            *entry -= factor * other;
        }
    }
}

/// Jacobi's method. Each rotation zeroes one entry of `m`, and turns the rows of `vectors` with it.
fn diagonalise(m: &mut Matrix, vectors: &mut Matrix) {
    let negligible = TOLERANCE * (0..m.len()).map(|i| m[i][i]).sum::<f64>();
    for _ in 0..MOST_SWEEPS {
        for q in 0..m.len() {
            for p in 0..q {
                if m[p][q].abs() > negligible {
                    let (off, gap) = (2.0 * m[p][q], m[q][q] - m[p][p]);
                    let tangent = off / (gap + DVec2::new(gap, off).length().copysign(gap));
                    let turn = DVec2::new(1.0, tangent).normalize();
                    for row in m.iter_mut() {
                        (row[p], row[q]) = turn.rotate(DVec2::new(row[p], row[q])).into();
                    }
                    rotate_rows(m, [p, q], turn);
                    rotate_rows(vectors, [p, q], turn);
                }
            }
        }
    }
}

fn rotate_rows(matrix: &mut Matrix, rows: [usize; 2], turn: DVec2) {
    if let Ok([first, second]) = matrix.get_disjoint_mut(rows) {
        for (x, y) in first.iter_mut().zip(second) {
            (*x, *y) = turn.rotate(DVec2::new(*x, *y)).into();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    /// Equal masses on equal springs between two walls, whose modes are sine waves.
    fn springs(i: usize, j: usize) -> f64 {
        [2.0, -1.0, 0.0][i.abs_diff(j).min(2)]
    }

    #[test]
    fn a_chain_of_springs_has_its_sine_waves() {
        let mut pairs = super::solve(9, &springs, 9, &|i, j| f64::from(i == j)).unwrap();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (mode, (inverse, vector)) in (1..).zip(pairs) {
            let k = f64::from(mode) * PI / 10.0;
            let square = 2.0 - 2.0 * k.cos();
            assert!((inverse * square - 1.0).abs() < 1e-9);
            for (place, part) in (1..).zip(&vector) {
                let sine = (k * f64::from(place)).sin() / (5.0 * square).sqrt();
                assert!((part * vector[0].signum() - sine).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn massless_links_are_springs_in_series() {
        let pairs = super::solve(4, &springs, 1, &|_, _| 1.0).unwrap();
        assert!((1.0 / pairs[0].0 - (1.0 + 1.0 / 4.0)).abs() < 1e-12);
        assert!(super::solve(2, &|_, _| 1.0, 2, &|_, _| 1.0).is_none());
    }
}
