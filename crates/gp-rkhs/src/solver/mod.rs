//! The solvers of (K + Σ)α = y, which Gaussian processes and kernel ridge regression share.
//!
//! Throughout, A = K + Σ is the covariance of y, and M is its precision A⁻¹. With a trend, whose
//! functions at the data are the columns of H, M = A⁻¹ − A⁻¹H(HᵀA⁻¹H)⁻¹HᵀA⁻¹.

mod data;
mod dense;
mod state_space;
mod trend;

pub(crate) use data::{Data, Variances, observed};
pub(crate) use dense::Dense;
pub(crate) use state_space::{Markov, Process};
pub use trend::Trend;
pub(crate) use trend::{Basis, Projection};

use crate::error::{Error, Result};
use crate::kernel::{AnyKernel, Kernel};
use crate::linalg::{product, square_root, zeros};
use crate::points::Points;
use nalgebra::{DMatrix, DVector};
use rand::Rng;
use rand_distr::{Distribution, StandardNormal};
use std::sync::Arc;

/// How a [`Gp`](crate::Gp) is conditioned and sampled. Both solvers give the same law, though
/// not the same draws from one seed.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// let prior = Gp::new(Matern::new(1.5, 2.0)?).with_solver(Solver::StateSpace);
/// let times = Points::grid(0.0, 1000.0, 100_000)?;
/// let path = prior.sample(&times, &mut seeded_rng(1))?;
/// let posterior = prior.condition(&times, &path, Noise::Variance(1e-4))?;
/// assert!((posterior.mean(&times)? - path).amax() < 0.05);
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Solver {
    /// A Cholesky factor: any kernel in any dimension, in O(n³) time and one n×n matrix.
    #[default]
    Dense,
    /// A Kalman filter and smoother: a Matérn kernel of order 1/2, 3/2 or 5/2, perhaps scaled, on
    /// a line. Any other kernel is an error.
    ///
    /// It is exact, and its time and memory are linear in the number of points, once they are
    /// sorted. Its draws come from a recursion, and use no factor of the Gram matrix.
    StateSpace,
}

impl Solver {
    /// The posterior of a process whose mean is zero, or `trend` with unknown coefficients.
    pub(crate) fn solve(
        self,
        kernel: &AnyKernel,
        trend: Option<Trend>,
        data: &Data,
    ) -> Result<Arc<dyn Solution>> {
        match self {
            Self::Dense => Ok(Arc::new(Dense::new(kernel, trend, data)?)),
            Self::StateSpace => state_space::process_of(kernel, &data.x)?.solve(trend, data),
        }
    }

    /// `count` draws of GP(0, k), one in each column.
    pub(crate) fn draw(
        self,
        kernel: &AnyKernel,
        x: &Points,
        count: usize,
        rng: &mut dyn Rng,
    ) -> Result<DMatrix<f64>> {
        match self {
            Self::Dense => draw_with_covariance(kernel.gram(x)?, &kernel.diagonal(x)?, count, rng),
            Self::StateSpace => state_space::process_of(kernel, x)?.draw(x, count, rng),
        }
    }
}

/// A posterior, as a solver holds it. Callers check the dimension of `x`, and the results.
pub(crate) trait Solution: Send + Sync {
    fn log_marginal_likelihood(&self) -> f64;

    fn mean(&self, x: &Points) -> Result<DVector<f64>>;

    fn variance(&self, x: &Points) -> Result<DVector<f64>>;

    fn covariance(&self, x: &Points) -> Result<DMatrix<f64>>;

    /// `count` draws of f minus its posterior mean, one in each column.
    fn centred_draws(&self, x: &Points, count: usize, rng: &mut dyn Rng) -> Result<DMatrix<f64>>;

    /// α = My, if it is at hand.
    fn alpha(&self) -> Option<&DVector<f64>> {
        None
    }

    fn precision(&self) -> Result<Precision>;

    /// The log marginal likelihood's derivatives in the logarithm of each of the `kernel`'s
    /// parameters, and last in that of a factor on the `noise`. Both are those that were solved.
    fn gradient(&self, kernel: &AnyKernel, noise: &Variances) -> Result<DVector<f64>>;
}

/// What leaving observations out needs to know of M.
#[derive(Debug, Clone)]
pub(crate) struct Precision {
    /// α = My.
    pub(crate) alpha: DVector<f64>,
    /// The Mᵢᵢ.
    pub(crate) diagonal: DVector<f64>,
    /// An observation that the trend cannot do without. Its Mᵢᵢ is 0.
    pub(crate) indispensable_row: Option<usize>,
}

impl Precision {
    /// Each yᵢ minus its prediction from the others: αᵢ/Mᵢᵢ.
    pub(crate) fn held_out_residuals(&self) -> Result<DVector<f64>> {
        match self.indispensable_row {
            Some(row) => Err(Error::IndispensableRow { row }),
            None => Ok(self.alpha.component_div(&self.diagonal)),
        }
    }
}

/// `count` draws of N(0, `covariance`), whose rounding is relative to the variances `scales`.
fn draw_with_covariance(
    covariance: DMatrix<f64>,
    scales: &DVector<f64>,
    count: usize,
    rng: &mut dyn Rng,
) -> Result<DMatrix<f64>> {
    let mut white = zeros(scales.len(), count)?;
    let root = square_root(covariance, scales.as_slice())?;
    white.apply(|z| *z = StandardNormal.sample(rng));
    product(&root, &white)
}
