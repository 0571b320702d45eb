//! The posterior of the weights, by either route.

use super::root::Root;
use crate::checks::{require_dimension, require_no_overflow};
use crate::error::Result;
use crate::gaussian_vector::GaussianVector;
use crate::linalg::{self, Cholesky, Triangle};
use crate::parallel;
use crate::simd::dot;
use nalgebra::{DMatrix, DVector};
use std::f64::consts::TAU;

/// The law of the weights θ, and so of f(x) = φ(x)ᵀθ, given the data. See
/// [`BayesianLinear`](super::BayesianLinear).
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
pub(super) enum Route {
    /// The factor of ΨᵀΨ + σ²I.
    Primal(Cholesky),
    Dual(Dual),
}

#[derive(Debug, Clone)]
pub(super) struct Dual {
    /// The factor L of ΨΨᵀ + σ²I.
    pub factor: Cholesky,
    /// L⁻¹Ψ.
    pub whitened: DMatrix<f64>,
}

impl LinearPosterior {
    /// `deviance` is yᵀC⁻¹y + log det C, for `n` observations.
    pub(super) fn new(
        root: &Root,
        noise_variance: f64,
        z: DVector<f64>,
        route: Route,
        deviance: f64,
        n: usize,
    ) -> Result<Self> {
        require_no_overflow("the posterior mean", z.as_slice())?;
        require_no_overflow("the log marginal likelihood", &[deviance])?;
        Ok(Self {
            root: root.clone(),
            noise_variance,
            z,
            route,
            log_marginal_likelihood: -0.5 * (deviance + n as f64 * TAU.ln()),
        })
    }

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
        let spread = self.spread(linalg::transposed(&self.psi(features)?)?)?;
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
        // R is linear in ψ, so for many rows it is quicker to find it for the unit vectors, and to
        // rotate that into a square.
        let of_units = match &self.route {
            Route::Dual(dual) if count > p => {
                let (units, sigma) = (DMatrix::identity(p, p), self.noise_variance.sqrt());
                Some(Triangle::of(dual.spread(
                    &units,
                    dual.whitened.clone(),
                    sigma,
                )?))
            }
            _ => None,
        };
        let mut variance = DVector::zeros(count);
        parallel::for_chunks(
            variance.as_mut_slice(),
            BLOCK,
            BLOCK * p,
            &|index, block| {
                let rows = index * BLOCK..index * BLOCK + block.len();
                let psi = self.root.after(features, rows)?;
                let spread = match &of_units {
                    Some(of_units) => of_units.times_transposed(&psi)?,
                    None => self.spread(linalg::transposed(&psi)?)?,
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
        require_dimension("a row of the features", features.ncols(), self.z.len())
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
            Route::Dual(dual) => dual.spread(&psi, linalg::product(&dual.whitened, &psi)?, sigma),
        }
    }
}

impl Dual {
    /// [`LinearPosterior::spread`], given also L⁻¹Ψψ as `w`.
    fn spread(&self, psi: &DMatrix<f64>, mut w: DMatrix<f64>, sigma: f64) -> Result<DMatrix<f64>> {
        // With w = C⁻¹Ψψ, the error f(x) − wᵀy is (ψ − Ψᵀw)ᵀz − wᵀε.
        let of_z = psi - linalg::transposed_product(&self.whitened, &w)?;
        self.factor.whiten_transposed(w.as_mut_slice());
        w *= sigma;
        linalg::stacked(&of_z, &w)
    }
}
