//! Kernels and laws, and the numbers that figures read off them.

use crate::plot::Control;
use anyhow::Result;
use gp_rkhs::Band;
use gp_rkhs::prelude::*;

/// The Matérn kernel of the small examples on [0, 1].
pub fn toy_kernel() -> Result<Matern> {
    Ok(Matern::new(2.5, 0.25)?)
}

/// A choice among the Matérn orders 1/2, 3/2 and 5/2.
pub fn order_toggle() -> Control {
    Control::toggle("α", [("1/2", 0.5), ("3/2", 1.5), ("5/2", 2.5)])
}

/// The Matérn kernel of order `alpha`, or the Gaussian kernel if that is infinite.
pub fn matern_or_limit(alpha: f64, h: f64) -> Result<AnyKernel> {
    Ok(match alpha.is_finite() {
        true => AnyKernel::new(Matern::new(alpha, h)?),
        false => AnyKernel::new(Gaussian::new(h)?),
    })
}

/// The process with this kernel, around the average of `y`.
pub fn centred(kernel: AnyKernel, y: &[f64]) -> Gp {
    let average = y.iter().sum::<f64>() / y.len() as f64;
    Gp::new(kernel).with_mean(Mean::Constant(average))
}

/// k(·, `centre`) at each of `places`.
pub fn bump(kernel: &dyn Kernel, centre: f64, places: &[f64]) -> Vec<f64> {
    places
        .iter()
        .map(|&x| kernel.value(&[x], &[centre]))
        .collect()
}

/// The spectral density at each of `frequencies`, on a line.
pub fn spectrum(kernel: &dyn Kernel, frequencies: &[f64]) -> Result<Vec<f64>> {
    frequencies
        .iter()
        .map(|&xi| Ok(kernel.spectral_density(&[xi])?))
        .collect()
}

/// The eigenvalues of the Gram matrix, largest first.
pub fn gram_eigenvalues(kernel: &dyn Kernel, points: &Points) -> Result<Vec<f64>> {
    let mut eigenvalues: Vec<f64> = kernel.gram(points)?.symmetric_eigenvalues().data.into();
    eigenvalues.sort_by(|a, b| b.total_cmp(a));
    Ok(eigenvalues)
}

/// Draws of `law`, one a column, from the same random numbers at every call.
pub fn draws_of(law: &GaussianVector, count: usize) -> Result<DMatrix<f64>> {
    let mut rng = seeded_rng(0);
    let draws = (0..count).map(|_| Ok(law.sample(&mut rng)?));
    Ok(DMatrix::from_columns(&draws.collect::<Result<Vec<_>>>()?))
}

/// The share of `values` that lie in `band`, which has an interval for each.
pub fn share_inside(band: &Band, values: &[f64]) -> f64 {
    let inside = itertools::izip!(&band.lower, values, &band.upper)
        .filter(|(lower, value, upper)| lower <= value && value <= upper);
    inside.count() as f64 / values.len() as f64
}
