//! Bayesian linear regression on features.

use crate::checks::{
    require, require_at_least, require_dimension, require_finite, require_finite_matrix,
    require_length, require_no_overflow, require_non_negative,
};
use crate::error::Result;
use crate::gaussian_vector::{GaussianVector, root_of};
use crate::linalg::{self, Cholesky};
use crate::parallel::{self, runs};
use crate::simd::dot;
use nalgebra::{DMatrix, DVector};
use std::{borrow::Borrow, f64::consts::TAU, ops::Range};

/// The model y = Φθ + ε, with weights θ ~ N(0, Λ) and noise ε ~ N(0, σ²I).
///
/// Row i of the n × p matrix Φ holds the features φ(xᵢ). The function f(x) = φ(x)ᵀθ is a Gaussian
/// process with the kernel φ(a)ᵀΛφ(b). Two routes lead to one posterior:
///
/// | Route | Mean of θ | Covariance of θ | Time |
/// |---|---|---|---|
/// | [`primal`](Self::primal) | A⁻¹Φᵀy/σ² | A⁻¹, with A = ΦᵀΦ/σ² + Λ⁻¹ | O(np² + p³) |
/// | [`dual`](Self::dual) | ΛΦᵀC⁻¹y | Λ − ΛΦᵀC⁻¹ΦΛ, with C = ΦΛΦᵀ + σ²I | O(n²p + n³) |
///
/// Neither route inverts Λ, so it may be singular.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// // A straight line: the features of x are 1 and x.
/// let features = DMatrix::from_row_slice(3, 2, &[1.0, 0.0, 1.0, 1.0, 1.0, 2.0]);
/// let y = [1.0, 3.1, 4.9];
///
/// let model = BayesianLinear::isotropic(10.0)?;
/// let primal = model.primal(&features, &y, 0.01)?.weights()?;
/// let dual = model.dual(&features, &y, 0.01)?.weights()?;
/// assert!((primal.mean() - dual.mean()).amax() < 1e-10);
/// assert!((primal.mean()[1] - 1.95).abs() < 0.01);
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct BayesianLinear {
    root: Root,
}

/// An S with SSᵀ = Λ. Then θ = Sz with z ~ N(0, I), and y = Ψz + ε with Ψ = ΦS.
#[derive(Debug, Clone)]
enum Root {
    Scalar(f64),
    Matrix(DMatrix<f64>),
}

/// The law of the weights θ, and so of f(x) = φ(x)ᵀθ, given the data. See [`BayesianLinear`].
#[derive(Debug, Clone)]
pub struct LinearPosterior {
    root: Root,
    noise_variance: f64,
    /// The posterior mean of z.
    z: DVector<f64>,
    route: Route,
    log_marginal_likelihood: f64,
}

#[derive(Debug, Clone)]
enum Route {
    /// The factor of ΨᵀΨ + σ²I.
    Primal(Cholesky),
    /// The factor L of ΨΨᵀ + σ²I, and L⁻¹Ψ.
    Dual(Cholesky, DMatrix<f64>),
}

impl BayesianLinear {
    /// The prior θ ~ N(0, `covariance`).
    pub fn new(covariance: impl Borrow<DMatrix<f64>>) -> Result<Self> {
        let root = Root::Matrix(root_of(covariance.borrow())?);
        Ok(Self { root })
    }

    /// The prior θ ~ N(0, τ²I), with τ² = `variance`, for any number of features. The posterior
    /// mean minimises (1/n)|Φθ − y|² + λ|θ|² for λ = σ²/(nτ²).
    pub fn isotropic(variance: f64) -> Result<Self> {
        require(
            "the prior variance",
            variance,
            variance > 0.0,
            "positive and finite",
        )?;
        let root = Root::Scalar(variance.sqrt());
        Ok(Self { root })
    }

    /// The posterior, from a p × p system. The noise variance σ² must be positive.
    pub fn primal(
        &self,
        features: &DMatrix<f64>,
        y: impl AsRef<[f64]>,
        noise_variance: f64,
    ) -> Result<LinearPosterior> {
        self.solve_primal(features, y.as_ref(), noise_variance)
    }

    /// The posterior, from an n × n system. Here σ² may be 0, if ΦΛΦᵀ is not singular.
    pub fn dual(
        &self,
        features: &DMatrix<f64>,
        y: impl AsRef<[f64]>,
        noise_variance: f64,
    ) -> Result<LinearPosterior> {
        self.solve_dual(features, y.as_ref(), noise_variance)
    }

    fn solve_primal(
        &self,
        features: &DMatrix<f64>,
        y: &[f64],
        noise: f64,
    ) -> Result<LinearPosterior> {
        require(
            "the noise variance",
            noise,
            noise > 0.0,
            "positive and finite in the primal route",
        )?;
        let y = self.root.checked(features, y)?;
        let (n, p) = features.shape();
        let (gram, moments) = self.root.normal_equations(features, &y)?;
        let factor = Cholesky::with_ridge(gram, noise)?;
        let z = factor.solve(moments.as_slice());

        // yᵀC⁻¹y and log det C, without the n × n matrix C.
        let residuals = y - features * self.root.times(&z);
        let misfit = residuals.norm_squared() / noise + z.norm_squared();
        let log_determinant = factor.log_determinant() + (n as f64 - p as f64) * noise.ln();
        self.posterior(noise, z, Route::Primal(factor), misfit + log_determinant, n)
    }

    fn solve_dual(
        &self,
        features: &DMatrix<f64>,
        y: &[f64],
        noise: f64,
    ) -> Result<LinearPosterior> {
        require_non_negative("the noise variance", noise)?;
        let mut y = self.root.checked(features, y)?;
        let mut psi = self.root.after(features, 0..features.nrows())?;
        let mut gram = linalg::zeros(y.len(), y.len())?;
        linalg::add_outer(&mut gram, 1.0, &psi, &psi);
        let factor = Cholesky::with_ridge(gram, noise)?;
        factor.whiten(psi.as_mut_slice());
        factor.whiten(y.as_mut_slice());
        let z = psi.tr_mul(&y);
        let deviance = y.norm_squared() + factor.log_determinant();
        self.posterior(noise, z, Route::Dual(factor, psi), deviance, y.len())
    }

    /// `deviance` is yᵀC⁻¹y + log det C, for `n` observations.
    fn posterior(
        &self,
        noise_variance: f64,
        z: DVector<f64>,
        route: Route,
        deviance: f64,
        n: usize,
    ) -> Result<LinearPosterior> {
        require_no_overflow("the posterior mean", z.as_slice())?;
        require_no_overflow("the log marginal likelihood", &[deviance])?;
        Ok(LinearPosterior {
            root: self.root.clone(),
            noise_variance,
            z,
            route,
            log_marginal_likelihood: -0.5 * (deviance + n as f64 * TAU.ln()),
        })
    }
}

impl LinearPosterior {
    /// The posterior of the weights θ. Its covariance is a p × p matrix.
    pub fn weights(&self) -> Result<GaussianVector> {
        let p = self.z.len();
        let mut identity = linalg::zeros(p, p)?;
        identity.fill_diagonal(1.0);
        self.values(&identity)
    }

    /// The joint posterior of the f(x), for the rows φ(x) of `features`.
    pub fn values(&self, features: &DMatrix<f64>) -> Result<GaussianVector> {
        linalg::require_size(features.nrows(), features.nrows())?;
        let spread = self.spread(self.psi(features)?.transpose())?;
        GaussianVector::from_root(self.mean(features)?, spread.transpose())
    }

    /// The posterior mean of f(x), for each row φ(x) of `features`.
    pub fn mean(&self, features: &DMatrix<f64>) -> Result<DVector<f64>> {
        let mean = self.psi(features)? * &self.z;
        require_no_overflow("the posterior mean", mean.as_slice())?;
        Ok(mean)
    }

    /// The posterior variance of f(x), without the noise, for each row φ(x) of `features`.
    pub fn variance(&self, features: &DMatrix<f64>) -> Result<DVector<f64>> {
        const BLOCK: usize = 128;
        self.check(features)?;
        let (count, p) = features.shape();
        // R is linear in ψ, so for many rows it is quicker to find it for the unit vectors.
        let of_units = match self.route {
            Route::Dual(..) if count > p => Some(self.spread(DMatrix::identity(p, p))?),
            _ => None,
        };
        let mut variance = DVector::zeros(count);
        parallel::for_chunks(
            variance.as_mut_slice(),
            BLOCK,
            BLOCK * p,
            &|index, block| {
                let rows = index * BLOCK..index * BLOCK + block.len();
                let psi = self.root.after(features, rows)?.transpose();
                let spread = match &of_units {
                    Some(of_units) => linalg::product(of_units, &psi)?,
                    None => self.spread(psi)?,
                };
                for (variance, r) in block
                    .iter_mut()
                    .zip(spread.as_slice().chunks(spread.nrows()))
                {
                    *variance = dot(r, r);
                }
                Ok(())
            },
        )?;
        require_no_overflow("the posterior variance", variance.as_slice())?;
        Ok(variance)
    }

    /// log p(y) = log N(y; 0, ΦΛΦᵀ + σ²I).
    pub fn log_marginal_likelihood(&self) -> f64 {
        self.log_marginal_likelihood
    }

    fn check(&self, features: &DMatrix<f64>) -> Result<()> {
        require_dimension("a row of the features", features.ncols(), self.z.len())?;
        require_finite_matrix("the matrix of features", features)
    }

    fn psi(&self, features: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        self.check(features)?;
        self.root.after(features, 0..features.nrows())
    }

    /// An R such that RᵀR is the covariance of the f(x), given a column ψ = Sᵀφ(x) for each.
    fn spread(&self, mut psi: DMatrix<f64>) -> Result<DMatrix<f64>> {
        let sigma = self.noise_variance.sqrt();
        match &self.route {
            Route::Primal(factor) => {
                factor.whiten(psi.as_mut_slice());
                Ok(psi * sigma)
            }
            Route::Dual(factor, whitened) => {
                // With w = C⁻¹Ψψ, the error f(x) − wᵀy is (ψ − Ψᵀw)ᵀz − wᵀε.
                let mut w = linalg::product(whitened, &psi)?;
                psi -= linalg::transposed_product(whitened, &w)?;
                factor.whiten_transposed(w.as_mut_slice());
                let (p, n) = (psi.nrows(), w.nrows());
                let mut spread = psi.resize_vertically(p + n, 0.0);
                spread.rows_mut(p, n).copy_from(&(w * sigma));
                Ok(spread)
            }
        }
    }
}

impl Root {
    /// y, once it and the `features` are known to suit this prior.
    fn checked(&self, features: &DMatrix<f64>, y: &[f64]) -> Result<DVector<f64>> {
        require_at_least("a row of the features", features.ncols(), 1)?;
        require_length("y", y.len(), features.nrows())?;
        require_at_least("y", y.len(), 1)?;
        require_finite("y", y, 1)?;
        require_finite_matrix("the matrix of features", features)?;
        if let Self::Matrix(root) = self {
            require_dimension("a row of the features", features.ncols(), root.nrows())?;
        }
        Ok(DVector::from_column_slice(y))
    }

    /// Ψ = ΦS, for these `rows` of the features Φ.
    fn after(&self, features: &DMatrix<f64>, rows: Range<usize>) -> Result<DMatrix<f64>> {
        let mut entries = Vec::with_capacity(rows.len() * features.ncols());
        for column in features.as_slice().chunks(features.nrows().max(1)) {
            entries.extend_from_slice(&column[rows.clone()]);
        }
        let block = DMatrix::from_vec(rows.len(), features.ncols(), entries);
        match self {
            Self::Scalar(deviation) => Ok(block * *deviation),
            Self::Matrix(root) => linalg::product(&block, root),
        }
    }

    /// θ = Sz.
    fn times(&self, z: &DVector<f64>) -> DVector<f64> {
        match self {
            Self::Scalar(deviation) => z * *deviation,
            Self::Matrix(root) => root * z,
        }
    }

    /// The lower triangle of ΨᵀΨ, and Ψᵀy, without holding Ψ. Many rows are summed in several
    /// shares at once, whose matrices together are far smaller than Φ.
    fn normal_equations(
        &self,
        features: &DMatrix<f64>,
        y: &DVector<f64>,
    ) -> Result<(DMatrix<f64>, DVector<f64>)> {
        const BLOCK: usize = 512;
        let (n, p) = features.shape();
        let shares = (n / BLOCK.max(8 * p)).clamp(1, 8);
        let sums = parallel::map(shares, n * p / shares, |share| {
            let (mut gram, mut moments) = (linalg::zeros(p, p)?, DVector::zeros(p));
            for rows in runs(0..n, BLOCK).skip(share).step_by(shares) {
                let psi = self.after(features, rows.clone())?;
                linalg::add_inner(&mut gram, 1.0, &psi, &psi);
                moments += psi.tr_mul(&y.rows_range(rows));
            }
            Ok((gram, moments))
        });
        let total = sums.into_iter().reduce(|a, b| {
            let (a, b) = (a?, b?);
            Ok((a.0 + b.0, a.1 + b.1))
        });
        total.expect("there is at least one share")
    }
}
