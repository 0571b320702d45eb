//! What a fit found.

use super::bounds::Bound;
use super::climb::{Climb, Stop};
use super::objective::Objective;
use crate::error::Result;
use crate::gp::{Noise, Posterior};
use crate::kernel::{AnyKernel, parameter};
use std::fmt;

/// The result of [`Gp::fit`](crate::Gp::fit): the posterior at the best parameters found, and how
/// far to trust them. Printing it gives a summary.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// // These values have no noise, and the report says that the fit would like to go lower still.
/// let x = Points::grid(0.0, 6.0, 20)?;
/// let y: Vec<f64> = x.iter().map(|x| x[0].sin()).collect();
/// let fit = Gp::new(Matern::new(1.5, 1.0)?.scaled(1.0)?).fit(&x, &y)?;
/// assert!(fit.converged());
/// assert_eq!(fit.at_bounds(), ["noise"]);
/// assert!(fit.to_string().contains("on its lower bound"));
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct GpFit {
    posterior: Posterior,
    noise: Noise,
    estimates: Vec<Estimate>,
    stop: Stop,
}

/// One parameter after a fit.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Its [name](crate::kernel::Parameter::name) in the kernel, or `noise` for σ².
    pub name: String,
    /// Its value.
    pub value: f64,
    /// The least and greatest values allowed, unless it was held fixed. A start outside the
    /// bounds that the data give widens them for the climb from that start.
    pub bounds: Option<[f64; 2]>,
    /// The bound on which it ended, if any. The data then ask for 0 or ∞: no noise, a term that is
    /// not needed, or a coordinate that does not matter.
    pub at_bound: Option<Bound>,
}

impl GpFit {
    pub(super) fn new(objective: &Objective<'_>, (climb, stop): (Climb<'_>, Stop)) -> Result<Self> {
        let estimate = |(index, value): (usize, f64)| {
            let position = objective.free.iter().position(|&free| free == index);
            Estimate {
                name: objective.parameters[index].name.clone(),
                value,
                bounds: position.map(|position| climb.bounds.0[position]),
                at_bound: position.and_then(|position| climb.bounds.reached(position, value)),
            }
        };
        let values = objective.completed(&climb.values);
        Ok(Self {
            posterior: objective.posterior(&climb.values)?,
            noise: objective.model(&climb.values)?.1,
            estimates: values.into_iter().enumerate().map(estimate).collect(),
            stop,
        })
    }

    /// The fitted prior, conditioned on the data.
    pub fn posterior(&self) -> &Posterior {
        &self.posterior
    }

    /// The kernel with its fitted parameters.
    pub fn kernel(&self) -> &AnyKernel {
        self.posterior.prior().kernel()
    }

    /// The noise, as fitted or as given.
    pub fn noise(&self) -> &Noise {
        &self.noise
    }

    /// The log marginal likelihood that was reached.
    pub fn log_marginal_likelihood(&self) -> f64 {
        self.posterior.log_marginal_likelihood()
    }

    /// The value of the estimate with exactly this `name`, such as `variance`, `h#2` or `noise`.
    pub fn parameter(&self, name: &str) -> Result<f64> {
        let found = self.estimates.iter().find(|estimate| estimate.name == name);
        let names = self.estimates.iter().map(|estimate| &estimate.name);
        found
            .map(|estimate| estimate.value)
            .ok_or_else(|| parameter::unknown(name, names))
    }

    /// The kernel's parameters in order, then the noise variance if it was fitted.
    pub fn estimates(&self) -> &[Estimate] {
        &self.estimates
    }

    /// The names of the parameters that ended on a bound.
    pub fn at_bounds(&self) -> Vec<&str> {
        let bounded = self
            .estimates
            .iter()
            .filter(|estimate| estimate.at_bound.is_some());
        bounded.map(|estimate| estimate.name.as_str()).collect()
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// Whether the search ended at a maximum, which may lie [on a bound](Self::at_bounds).
    pub fn converged(&self) -> bool {
        self.stop == Stop::Converged
    }
}

impl fmt::Display for GpFit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.stop {
            Stop::Converged => "converged",
            Stop::EvaluationLimit => "not converged: out of evaluations",
            Stop::Stalled => "not converged: stalled; more noise or jitter may help",
        };
        let likelihood = self.log_marginal_likelihood();
        write!(
            formatter,
            "log marginal likelihood {likelihood:.3} ({verdict})"
        )?;
        for Estimate {
            name,
            value,
            bounds,
            at_bound,
        } in &self.estimates
        {
            let note = match (bounds, at_bound) {
                (None, _) => " (fixed)",
                (_, Some(Bound::Lower)) => " (on its lower bound)",
                (_, Some(Bound::Upper)) => " (on its upper bound)",
                (_, None) => "",
            };
            write!(formatter, "\n  {name} = {value:.2e}{note}")?;
        }
        Ok(())
    }
}
