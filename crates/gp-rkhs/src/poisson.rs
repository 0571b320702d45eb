//! Counts whose log rate is a Gaussian process.

use crate::checks::{require_each, require_length, require_no_overflow};
use crate::error::{Error, Result};
use crate::gp::{Gp, Noise, Posterior};
use crate::points::Points;
use nalgebra::DVector;
use statrs::{consts::LN_SQRT_2PI, function::gamma::ln_gamma};

const MAX_ITERATIONS: usize = 100;

/// Newton's method has converged when no log rate moves by more than this, since the error that is
/// left is about its square.
const SETTLED: f64 = 1e-7;

/// Newton's method squares a step this small. If it does not even halve it, only rounding is left.
const NEARLY_SETTLED: f64 = 1e-4;

/// The model yᵢ ~ Poisson(eᵢ exp f(xᵢ)), with known exposures eᵢ and a Gaussian process prior on f.
///
/// The posterior is not Gaussian. With a zero prior mean, its mode minimises
/// Σᵢ (eᵢ exp f(xᵢ) − yᵢ f(xᵢ)) + ½‖f‖², and Laplace's approximation is the Gaussian process with
/// the same mode and curvature.
///
/// Each step of Newton's method is a regression with the prior's own mean and solver. So the mean
/// may be diffuse, and the state-space solver takes O(n) time.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// let disasters = gp_rkhs::datasets::coal_by_year();
/// let prior = Gp::new(Matern::new(1.5, 30.0)?);
/// let posterior = PoissonGp::new(prior).condition(&disasters.x, &disasters.y)?;
///
/// // About three disasters a year in 1860, and one in 1910.
/// let rate = posterior.expected_rate(&Points::line([1860.0, 1910.0])?)?;
/// assert_eq!((rate[0].round(), rate[1].round()), (3.0, 1.0));
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct PoissonGp {
    prior: Gp,
    exposures: Option<Vec<f64>>,
}

/// The mode of a [`PoissonGp`] given counts, and Laplace's approximation around it.
#[derive(Debug, Clone)]
pub struct PoissonPosterior {
    laplace: Posterior,
    log_marginal_likelihood: f64,
    iterations: usize,
}

impl PoissonGp {
    /// The model with this prior on the log rate f, and exposures of 1.
    pub fn new(prior: Gp) -> Self {
        Self {
            prior,
            exposures: None,
        }
    }

    /// Gives count i the exposure eᵢ > 0, such as the length of time over which it was taken.
    #[must_use]
    pub fn with_exposures(self, exposures: impl AsRef<[f64]>) -> Self {
        let exposures = Some(exposures.as_ref().to_vec());
        Self { exposures, ..self }
    }

    /// Finds the mode, given a whole number yᵢ ≥ 0 for each point.
    pub fn condition(&self, x: &Points, counts: impl AsRef<[f64]>) -> Result<PoissonPosterior> {
        self.find_mode(
            x,
            &Counts::new(counts.as_ref(), self.exposures.as_deref(), x.len())?,
        )
    }

    fn find_mode(&self, x: &Points, counts: &Counts) -> Result<PoissonPosterior> {
        let guess = counts.y.map(|y| (y + 0.5).ln()) - &counts.log_exposures;
        // The first step can overshoot by hundreds, so it too is damped, from the prior's mean.
        let a = DVector::zeros(x.len());
        let f = self
            .prior
            .mean_function()
            .known_at(x)?
            .unwrap_or_else(|| a.clone());
        let mut current = Iterate { f, a };
        current.move_towards(&self.newton_step(x, counts, &guess)?, counts);
        let mut last_step = f64::INFINITY;
        for iterations in 2..=MAX_ITERATIONS {
            let target = self.newton_step(x, counts, &current.f)?;
            let step = (&target.f - &current.f).amax();
            if step <= SETTLED || (step <= NEARLY_SETTLED && step > last_step / 2.0) {
                // A last step centres the curvature on the mode, too.
                return self.approximate_at(x, counts, &target.f, iterations + 1);
            }
            current.move_towards(&target, counts);
            last_step = step;
        }
        Err(Error::NoMode {
            iterations: MAX_ITERATIONS,
        })
    }

    fn approximate_at(
        &self,
        x: &Points,
        counts: &Counts,
        mode: &DVector<f64>,
        iterations: usize,
    ) -> Result<PoissonPosterior> {
        let laplace = self.regression(x, counts, mode)?;
        // The regression's evidence, with its Gaussian likelihood exchanged for Poisson's.
        let exchange = |y: f64, log_mean: f64| {
            let mean = log_mean.exp();
            let poisson = y * log_mean - mean - ln_gamma(y + 1.0);
            let gaussian = 0.5 * (log_mean - (y - mean) * (y / mean - 1.0)) - LN_SQRT_2PI;
            poisson - gaussian
        };
        let exchanges = counts.y.zip_map(&(mode + &counts.log_exposures), exchange);
        let log_marginal_likelihood = laplace.log_marginal_likelihood() + exchanges.sum();
        require_no_overflow("the log marginal likelihood", &[log_marginal_likelihood])?;
        Ok(PoissonPosterior {
            laplace,
            log_marginal_likelihood,
            iterations,
        })
    }

    /// The minimiser of the objective's quadratic expansion around `f`.
    fn newton_step(&self, x: &Points, counts: &Counts, f: &DVector<f64>) -> Result<Iterate> {
        let next = self.regression(x, counts, f)?.fitted()?;
        let means = counts.means(f);
        let a = &counts.y - &means - means.component_mul(&(&next - f));
        Ok(Iterate { f: next, a })
    }

    /// To second order around `f`, a count yᵢ with mean μᵢ acts as the observation
    /// fᵢ + (yᵢ − μᵢ)/μᵢ with Gaussian noise of variance 1/μᵢ.
    fn regression(&self, x: &Points, counts: &Counts, f: &DVector<f64>) -> Result<Posterior> {
        let means = counts.means(f);
        let variances = means.map(f64::recip);
        let observations = f + (&counts.y - means).component_mul(&variances);
        require_no_overflow("a rate, or its reciprocal,", observations.as_slice())?;
        self.prior
            .condition(x, observations, Noise::PerPoint(variances.data.into()))
    }
}

impl PoissonPosterior {
    /// The posterior mode of the log rate f at each point. It is not the posterior mean.
    pub fn mode(&self, x: &Points) -> Result<DVector<f64>> {
        self.laplace.mean(x)
    }

    /// Laplace's approximation to the posterior of f, for variances, credible bands and draws.
    ///
    /// Its mean is the mode. Its covariance is that of regression with noise variances 1/μᵢ, where
    /// μᵢ = eᵢ exp f(xᵢ) at the mode. Its own observations and likelihood are that regression's.
    pub fn laplace(&self) -> &Posterior {
        &self.laplace
    }

    /// E exp f(x) = exp(mode + variance/2) under that approximation, for an exposure of 1.
    pub fn expected_rate(&self, x: &Points) -> Result<DVector<f64>> {
        let rate = (self.mode(x)? + self.laplace.variance(x)? / 2.0).map(f64::exp);
        require_no_overflow("the expected rate", rate.as_slice())?;
        Ok(rate)
    }

    /// Laplace's approximation to log p(y). With a zero prior mean, and f the mode, it is
    /// log p(y | f) − ½‖f‖² − ½ log det(I + K diag(μ)).
    pub fn log_marginal_likelihood(&self) -> f64 {
        self.log_marginal_likelihood
    }

    /// How many Newton steps were taken.
    pub fn iterations(&self) -> usize {
        self.iterations
    }
}

struct Counts {
    y: DVector<f64>,
    log_exposures: DVector<f64>,
}

impl Counts {
    fn new(y: &[f64], exposures: Option<&[f64]>, n: usize) -> Result<Self> {
        require_length("counts", y.len(), n)?;
        require_each(
            "counts",
            y,
            |y| y >= 0.0 && y.fract() == 0.0,
            "a whole number, at least 0",
        )?;
        if let Some(exposures) = exposures {
            require_length("exposures", exposures.len(), n)?;
            require_each("exposures", exposures, |e| e > 0.0, "positive and finite")?;
        }
        Ok(Self {
            y: DVector::from_column_slice(y),
            log_exposures: DVector::from_fn(n, |i, _| exposures.map_or(0.0, |e| e[i].ln())),
        })
    }

    /// μᵢ = eᵢ exp fᵢ.
    fn means(&self, f: &DVector<f64>) -> DVector<f64> {
        (f + &self.log_exposures).map(f64::exp)
    }
}

/// The log rates f = m + Ka at the data, with the coefficients a. The penalty is ½aᵀKa.
struct Iterate {
    f: DVector<f64>,
    a: DVector<f64>,
}

impl Iterate {
    /// Takes Newton's step, halved until the objective falls.
    fn move_towards(&mut self, target: &Self, counts: &Counts) {
        let (mut df, mut da) = (&target.f - &self.f, &target.a - &self.a);
        let means = counts.means(&self.f);
        let falls = |df: &DVector<f64>, da: &DVector<f64>| {
            let loss = means.dot(&df.map(f64::exp_m1)) - counts.y.dot(df);
            loss + self.a.dot(df) + da.dot(df) / 2.0 < 0.0
        };
        // It is sure to fall once no log rate moves by more than 1.
        while df.amax() > 1.0 && df.amax().is_finite() && !falls(&df, &da) {
            df /= 2.0;
            da /= 2.0;
        }
        self.f += df;
        self.a += da;
    }
}
