//! The dense solver: one Cholesky factor of A = K + Σ.
//!
//! With a trend, f(x) is split into the least-squares trend of the data, t(x)ᵀVᵀy, and a
//! remainder. Neither that remainder nor the residuals Py depend on the trend's coefficients, so
//! they are an ordinary Gaussian pair, and the first is conditioned on the second. This is exact,
//! and needs A to be regular only on the residuals.

use super::{Data, Precision, Projection, Solution, Trend, Variances, draw_with_covariance};
use crate::checks::require_no_overflow;
use crate::error::{Error, Result};
use crate::kernel::tuned::matrices::{lower_gram, symmetric_gradient};
use crate::kernel::{AnyKernel, Kernel};
use crate::linalg::{Cholesky, add_inner, add_outer, mirror_lower, transposed_product};
use crate::points::Points;
use crate::rkhs::RkhsFunction;
use crate::simd::dot;
use nalgebra::{DMatrix, DVector};
use rand::Rng;
use statrs::consts::LN_SQRT_2PI;

/// Variances are found for as many points at a time as fill a matrix of this many numbers.
const BLOCK_ENTRIES: usize = 1 << 20;

/// Narrower blocks would read the factor too often.
const LEAST_BLOCK_WIDTH: usize = 1024;

/// The posterior of a process with no known mean, which is also the kernel ridge fit.
#[derive(Debug)]
pub(crate) struct Dense {
    /// The factor of A or, with a trend, of B = PAPᵀ + UUᵀ.
    factor: Cholesky,
    /// Σᵢ αᵢ k(·, xᵢ), with α = My.
    pub(crate) function: RkhsFunction,
    pub(crate) trend: Option<FittedTrend>,
    log_marginal_likelihood: f64,
}

/// The trend t(x)ᵀγ of a fit, and what its variance needs.
#[derive(Debug)]
pub(crate) struct FittedTrend {
    pub(crate) projection: Projection,
    pub(crate) gamma: DVector<f64>,
    /// AV.
    av: DMatrix<f64>,
    /// VᵀAV.
    vav: DMatrix<f64>,
}

/// Matrices Z, T and E with a column for each point, in which the posterior covariance is
/// K − ZᵀZ − TᵀE − EᵀT. Only a trend has T and E.
struct Reduction {
    z: DMatrix<f64>,
    t_and_e: Option<(DMatrix<f64>, DMatrix<f64>)>,
}

impl Dense {
    pub(crate) fn new(kernel: &AnyKernel, trend: Option<Trend>, data: &Data) -> Result<Self> {
        let mut matrix = lower_gram(kernel, &data.x)?;
        let noise = DVector::from_iterator(data.len(), data.variances());
        let scales = noise.add_scalar(matrix.diagonal().mean());
        matrix.set_diagonal(&(matrix.diagonal() + &noise));
        let factorise =
            |matrix| Cholesky::with_floor(matrix, |i| noise[i]).map_err(|e| data.explain(e));
        let y = DVector::from_column_slice(&data.y);

        let (factor, alpha, misfit, trend) = match trend {
            None => {
                require_random(&matrix)?;
                let factor = factorise(matrix)?;
                let alpha = factor.solve(y.as_slice());
                let misfit = y.dot(&alpha);
                (factor, alpha, misfit, None)
            }
            Some(trend) => {
                let projection = Projection::new(trend, &data.x, &scales)?;
                let av = projection.restrict(&mut matrix)?;
                let factor = factorise(matrix)?;
                let residuals = projection.residuals(&y);
                let mut alpha = factor.solve(residuals.as_slice());
                alpha -= &projection.v * projection.u.tr_mul(&alpha);
                let trend = FittedTrend {
                    gamma: projection.v.tr_mul(&y) - av.tr_mul(&alpha),
                    vav: projection.v.tr_mul(&av),
                    av,
                    projection,
                };
                let misfit = residuals.dot(&alpha);
                (factor, alpha, misfit, Some(trend))
            }
        };
        require_no_overflow("the solution of (K + Σ)α = y", alpha.as_slice())?;

        let basis = trend.as_ref().map(|trend| &trend.projection.basis);
        let log_determinant = factor.log_determinant() + basis.map_or(0.0, |b| b.log_determinant());
        let freedom = data.len() - basis.map_or(0, |basis| basis.len());
        Ok(Self {
            log_marginal_likelihood: -0.5 * (misfit + log_determinant)
                - freedom as f64 * LN_SQRT_2PI,
            function: RkhsFunction::new(kernel.clone(), &data.x, alpha)?,
            factor,
            trend,
        })
    }

    fn reduction(&self, x: &Points) -> Result<Reduction> {
        let mut z = self.function.kernel().cross(self.function.centres(), x)?;
        let mut t_and_e = None;
        if let Some(trend) = &self.trend {
            let Projection { basis, u, v } = &trend.projection;
            let t = basis.at(x.view());
            let (vk, vavt) = (transposed_product(v, &z)?, &trend.vav * &t);
            // P(k(x) − AVt(x)), the covariance of the residuals with the remainder at x.
            z.gemm(-1.0, &trend.av, &t, 1.0);
            z.gemm(-1.0, u, &(&vk - &vavt), 1.0);
            t_and_e = Some((t, vk - vavt / 2.0));
        }
        self.factor.whiten(z.as_mut_slice());
        Ok(Reduction { z, t_and_e })
    }
}

impl Solution for Dense {
    fn log_marginal_likelihood(&self) -> f64 {
        self.log_marginal_likelihood
    }

    fn mean(&self, x: &Points) -> Result<DVector<f64>> {
        let mut mean = self.function.eval(x)?;
        if let Some(trend) = &self.trend {
            let basis = trend.projection.basis.at(x.view());
            mean.gemv_tr(1.0, &basis, &trend.gamma, 1.0);
        }
        Ok(mean)
    }

    fn variance(&self, x: &Points) -> Result<DVector<f64>> {
        let n = self.function.centres().len();
        let width = (BLOCK_ENTRIES / n).max(LEAST_BLOCK_WIDTH);
        let mut variance = self.function.kernel().diagonal(x)?;
        let blocks = x.coordinates().chunks(width * x.dim());
        for (block, variance) in blocks.zip(variance.as_mut_slice().chunks_mut(width)) {
            let block = Points::from_coordinates(block.to_vec(), x.dim())?;
            let Reduction { z, t_and_e } = self.reduction(&block)?;
            for (j, (variance, z)) in variance.iter_mut().zip(z.as_slice().chunks(n)).enumerate() {
                *variance -= dot(z, z);
                if let Some((t, e)) = &t_and_e {
                    *variance -= 2.0 * t.column(j).dot(&e.column(j));
                }
            }
        }
        Ok(variance)
    }

    fn covariance(&self, x: &Points) -> Result<DMatrix<f64>> {
        let mut covariance = lower_gram(self.function.kernel(), x)?;
        let Reduction { z, t_and_e } = self.reduction(x)?;
        add_inner(&mut covariance, -1.0, &z, &z);
        if let Some((t, e)) = &t_and_e {
            add_inner(&mut covariance, -1.0, t, e);
            add_inner(&mut covariance, -1.0, e, t);
        }
        mirror_lower(&mut covariance);
        Ok(covariance)
    }

    fn centred_draws(&self, x: &Points, count: usize, rng: &mut dyn Rng) -> Result<DMatrix<f64>> {
        let covariance = self.covariance(x)?;
        // The covariance is a difference, and carries the rounding of the terms that made it.
        let mut scales = self.function.kernel().diagonal(x)?;
        if let Some(trend) = &self.trend {
            let t = trend.projection.basis.at(x.view());
            scales += t.component_mul(&(&trend.vav * &t)).row_sum_tr();
        }
        draw_with_covariance(covariance, &scales, count, rng)
    }

    fn alpha(&self) -> Option<&DVector<f64>> {
        Some(self.function.coefficients())
    }

    fn precision(&self) -> Result<Precision> {
        let projection = self.trend.as_ref().map(|trend| &trend.projection);
        let mut diagonal = self.factor.inverse_diagonal()?;
        if let Some(Projection { v, .. }) = projection {
            // M = B⁻¹ − VVᵀ.
            diagonal -= v.component_mul(v).column_sum();
        }
        Ok(Precision {
            alpha: self.function.coefficients().clone(),
            diagonal,
            indispensable_row: projection.and_then(Projection::indispensable_row),
        })
    }

    /// ∂ log p(y)/∂θ = ½ Σᵢⱼ Wᵢⱼ ∂Aᵢⱼ/∂θ with W = ααᵀ − M, for any mean.
    fn gradient(&self, kernel: &AnyKernel, noise: &Variances) -> Result<DVector<f64>> {
        let mut m = self.factor.lower_inverse()?;
        if let Some(trend) = &self.trend {
            add_outer(&mut m, -1.0, &trend.projection.v, &trend.projection.v);
        }
        let alpha = self.function.coefficients();
        let (n, alpha) = (alpha.len(), alpha.as_slice());
        let in_kernel = symmetric_gradient(kernel, self.function.centres(), &|i, j, run| {
            for (w, (a, m)) in run
                .iter_mut()
                .zip(alpha[i..].iter().zip(&m.as_slice()[j * n + i..]))
            {
                *w = a * alpha[j] - m;
            }
        })?;
        let in_noise = (0..n)
            .map(|i| (alpha[i].powi(2) - m[(i, i)]) * noise.at(i))
            .sum();
        Ok(in_kernel.push(in_noise) / 2.0)
    }
}

/// Refuses an exact observation of a value that the prior already fixes, such as Brownian motion
/// at 0.
fn require_random(covariance: &DMatrix<f64>) -> Result<()> {
    match (0..covariance.nrows()).find(|&i| covariance[(i, i)] <= 0.0) {
        None => Ok(()),
        Some(row) => Err(Error::BadRow {
            name: "the diagonal k(x, x) + σ²",
            row,
            value: covariance[(row, row)],
            requirement: "positive, as it is with noise",
        }),
    }
}
