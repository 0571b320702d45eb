//! Choosing a kernel's parameters and the noise variance by maximising the marginal likelihood.

mod bounds;
mod climb;
mod objective;
mod periods;
mod report;
mod scales;
mod starts;

pub use bounds::Bound;
pub use climb::Stop;
pub use report::{Estimate, GpFit};

use crate::checks::require;
use crate::error::Result;
use crate::gp::{Gp, Noise};
use crate::points::Points;
use climb::Climb;
use objective::{NoiseChoice, Objective};
use starts::Survey;

/// How [`Gp::fit_with`] searches. By default it fits one noise variance, and tries several starts.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// let x = Points::line((0..30).map(|i| 1000.0 * f64::from(i)))?;
/// let y: Vec<f64> = (0..30).map(|i| (f64::from(i) / 3.0).sin() + 0.05 * (-1.0_f64).powi(i)).collect();
/// let prior = Gp::new(Gaussian::new(1.0)?.scaled(1.0)?);
///
/// // At h = 1 the points are unrelated and the likelihood is flat, so a local search stays there.
/// let local = prior.fit_with(&x, &y, FitOptions::default().local())?;
/// assert_eq!(local.parameter("h")?, 1.0);
/// assert!(prior.fit(&x, &y)?.parameter("h")? > 6000.0);
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct FitOptions {
    noise: NoiseChoice,
    local: bool,
    max_evaluations: usize,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self {
            noise: NoiseChoice::Fitted { start: None },
            local: false,
            max_evaluations: 1000,
        }
    }
}

impl FitOptions {
    /// Climbs from the given parameters alone, to a local maximum. This is several times faster.
    #[must_use]
    pub fn local(self) -> Self {
        Self {
            local: true,
            ..self
        }
    }

    /// Fits the noise variance from this positive start, in place of a tenth of the variance of y.
    #[must_use]
    pub fn with_noise_start(self, variance: f64) -> Self {
        let noise = NoiseChoice::Fitted {
            start: Some(variance),
        };
        Self { noise, ..self }
    }

    /// Takes the noise as known, and fits only the kernel.
    #[must_use]
    pub fn with_fixed_noise(self, noise: Noise) -> Self {
        let noise = NoiseChoice::Fixed(noise);
        Self { noise, ..self }
    }

    /// Limits how often each climb's steps may evaluate the likelihood's gradient. The default is
    /// 1000. Judging whether a climb has converged takes up to one more for each parameter.
    #[must_use]
    pub fn with_max_evaluations(self, max_evaluations: usize) -> Self {
        Self {
            max_evaluations,
            ..self
        }
    }
}

impl Gp {
    /// Conditions on the data, with the kernel's free [parameters](crate::kernel::Parameter) and
    /// the noise variance σ² chosen to maximise the
    /// [log marginal likelihood](crate::Posterior::log_marginal_likelihood).
    ///
    /// The kernel's form, the mean and the solver stay as they are. So a kernel needs
    /// [`scaled`](crate::kernel::Kernel::scaled) for its variance to be fitted, and a diffuse mean
    /// gives restricted maximum likelihood.
    ///
    /// The search climbs in the parameters' logarithms by L-BFGS-B, from the given values and from
    /// five starts that it takes from the data, and keeps the highest maximum. The bounds come from
    /// the data too, so a change of units in x or y changes only the units of the result. No search
    /// is sure to find the global maximum; with many parameters, good given values help.
    ///
    /// ```
    /// use gp_rkhs::prelude::*;
    ///
    /// let data = gp_rkhs::datasets::motorcycle();
    /// let fit = Gp::new(Matern::new(2.5, 1.0)?.scaled(1.0)?).fit(&data.x, &data.y)?;
    /// assert!(fit.converged() && fit.at_bounds().is_empty());
    /// assert!((fit.parameter("h")? - 6.543).abs() < 1e-3);
    /// assert!((fit.parameter("noise")? - 509.5).abs() < 0.1);
    ///
    /// let at_20_ms = fit.posterior().mean(&Points::line([20.0])?)?;
    /// assert!(at_20_ms[0] < -110.0);
    /// # Ok::<(), gp_rkhs::Error>(())
    /// ```
    pub fn fit(&self, x: &Points, y: impl AsRef<[f64]>) -> Result<GpFit> {
        fit(self, x, y.as_ref(), FitOptions::default())
    }

    /// As [`fit`](Self::fit), with a choice of noise and of search.
    pub fn fit_with(&self, x: &Points, y: impl AsRef<[f64]>, options: FitOptions) -> Result<GpFit> {
        fit(self, x, y.as_ref(), options)
    }
}

fn fit(prior: &Gp, x: &Points, y: &[f64], options: FitOptions) -> Result<GpFit> {
    /// A later climb must gain this much to win, so that rounding never decides between equals.
    const MARGIN: f64 = 1e-6;

    let budget = options.max_evaluations;
    require("max_evaluations", budget as f64, budget > 0, "at least 1")?;
    let objective = Objective::new(prior, x, y, options.noise)?;
    let survey = Survey::new(&objective)?;
    let bounds = survey.bounds()?;
    let from_data = if options.local {
        Vec::new()
    } else {
        survey.starts()
    };
    let mut starts: Vec<_> = from_data
        .into_iter()
        .map(|start| (bounds.clamped(start), bounds.clone()))
        .collect();
    starts.push((objective.given(), bounds.widened_to(&objective.given())));
    let climbs = objective.each(&starts, |(start, bounds)| {
        Climb::run(&objective, start.clone(), bounds.clone(), budget)
    });
    // The given values come last in a tie, since only they depend on the units. If every climb
    // fails, theirs is the error to report.
    let best = climbs
        .into_iter()
        .reduce(|best, next| match (&best, &next) {
            (Ok(best), Ok(climb)) if climb.height > best.height + MARGIN => next,
            (Ok(_), _) => best,
            (Err(_), _) => next,
        });
    GpFit::new(
        &objective,
        best.expect("the given values are a start")?.finished(),
    )
}
