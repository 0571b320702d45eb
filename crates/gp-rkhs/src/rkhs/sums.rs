//! Sums of kernel values, a tile at a time, in an order that no thread count changes.

use crate::checks::{require_dimension, require_no_overflow};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::kernel::tuned::matrices::fill_checked;
use crate::parallel::{self, runs};
use crate::points::{Points, PointsRef};
use crate::simd::dot;
use nalgebra::DVector;
use std::ops::Range;

/// The side of a tile, which then fits in a core's cache.
const TILE: usize = 96;

/// Σᵢ cᵢ k(xᵢ, z) for each z in `points`. The domain of the centres xᵢ has been checked.
pub(crate) fn at_points(
    kernel: &dyn Kernel,
    centres: &Points,
    coefficients: &[f64],
    points: &Points,
) -> Result<DVector<f64>> {
    require_dimension("points", points.dim(), centres.dim())?;
    kernel.check_domain(points)?;
    let strip = |index: usize, sums: &mut [f64]| {
        let columns = points.view().slice(index * TILE..index * TILE + sums.len());
        for rows in runs(0..centres.len(), TILE) {
            let tile = tile(kernel, centres.view().slice(rows.clone()), columns)?;
            for (sum, column) in sums.iter_mut().zip(tile.chunks(rows.len())) {
                *sum += dot(column, &coefficients[rows.clone()]);
            }
        }
        Ok(())
    };
    let mut sums = vec![0.0; points.len()];
    parallel::for_chunks(&mut sums, TILE, TILE * centres.len(), &strip)?;
    require_no_overflow("a sum of kernel values", &sums)?;
    Ok(sums.into())
}

/// cᵀKc, for points whose domain has been checked.
pub(crate) fn quadratic_form(kernel: &dyn Kernel, x: &Points, c: &[f64]) -> Result<f64> {
    over_pairs(x.len(), |rows, columns| {
        let (left, right) = (&c[rows.clone()], &c[columns.clone()]);
        let tile = tile(kernel, x.view().slice(rows), x.view().slice(columns))?;
        let terms = tile.chunks(left.len()).zip(right);
        Ok(terms.map(|(column, c)| dot(column, left) * c).sum())
    })
}

/// The sum of a symmetric n × n table, from the sums of its tiles on and above the diagonal.
pub(crate) fn over_pairs(
    n: usize,
    tile_sum: impl Fn(Range<usize>, Range<usize>) -> Result<f64> + Sync,
) -> Result<f64> {
    let mut sums = vec![0.0; n.div_ceil(TILE)];
    parallel::for_chunks(&mut sums, 1, TILE * n / 2, &|index, sum| {
        let columns = index * TILE..n.min((index + 1) * TILE);
        let above = runs(0..columns.start, TILE).map(|rows| tile_sum(rows, columns.clone()));
        sum[0] = 2.0 * above.sum::<Result<f64>>()? + tile_sum(columns.clone(), columns)?;
        Ok(())
    })?;
    let total = sums.iter().fold(0.0, |total, sum| total + sum);
    require_no_overflow("a sum of kernel values", &[total])?;
    Ok(total)
}

/// k(rowᵢ, columnⱼ), one column after another.
pub(crate) fn tile(
    kernel: &dyn Kernel,
    rows: PointsRef<'_>,
    columns: PointsRef<'_>,
) -> Result<Vec<f64>> {
    let mut tile = vec![0.0; rows.len() * columns.len()];
    fill_checked(kernel, rows, columns, &mut tile)?;
    Ok(tile)
}
