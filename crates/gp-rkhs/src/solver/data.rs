//! Checked observations, as every solver takes them.

use crate::checks::{require_at_least, require_finite, require_length};
use crate::error::{Error, Result};
use crate::points::Points;
use std::sync::Arc;

/// Observations yᵢ = f(xᵢ) + εᵢ, with the variance of each εᵢ. Cloning is cheap.
#[derive(Debug, Clone)]
pub(crate) struct Data {
    pub(crate) x: Points,
    pub(crate) y: Arc<[f64]>,
    pub(crate) noise: Variances,
}

/// The diagonal of the noise covariance Σ.
#[derive(Debug, Clone)]
pub(crate) enum Variances {
    Equal(f64),
    PerPoint(Arc<[f64]>),
}

/// A copy of `y`, if it holds one finite value for each of at least one point.
pub(crate) fn observed(x: &Points, y: &[f64]) -> Result<Arc<[f64]>> {
    require_length("y", y.len(), x.len())?;
    require_at_least("x", x.len(), 1)?;
    require_finite("y", y, 1)?;
    Ok(y.into())
}

impl Data {
    pub(crate) fn len(&self) -> usize {
        self.y.len()
    }

    /// Other values, observed in the same way.
    pub(crate) fn with_y(&self, y: Arc<[f64]>) -> Self {
        Self { y, ..self.clone() }
    }

    /// These observations, then `later`, which have the same dimension.
    pub(crate) fn followed_by(&self, later: &Self) -> Result<Self> {
        Ok(Self {
            x: self.x.followed_by(&later.x)?,
            y: [&self.y[..], &later.y[..]].concat().into(),
            noise: Variances::PerPoint(self.variances().chain(later.variances()).collect()),
        })
    }

    /// σᵢ² for each observation.
    pub(crate) fn variances(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|i| self.noise.at(i))
    }

    /// Replaces a bare [`Error::Singular`] by its cause, if one point was observed exactly twice.
    pub(crate) fn explain(&self, error: Error) -> Error {
        if !matches!(error, Error::Singular { .. }) {
            return error;
        }
        let rows = self.x.iter().zip(0..);
        let mut exact: Vec<_> = rows.filter(|&(_, i)| self.noise.at(i) == 0.0).collect();
        exact.sort_by(|a, b| a.partial_cmp(b).expect("coordinates are finite"));
        let repeats = exact.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        // Two rows that contradict each other matter more than two that agree.
        repeats
            .map(|pair| (pair[0].1, pair[1].1))
            .min_by_key(|&(first, second)| (self.y[first] == self.y[second], second))
            .map_or(error, |(first, second)| Error::RepeatedInput {
                first,
                second,
            })
    }
}

impl Variances {
    /// σᵢ².
    #[inline]
    pub(crate) fn at(&self, row: usize) -> f64 {
        match self {
            Self::Equal(variance) => *variance,
            Self::PerPoint(variances) => variances[row],
        }
    }
}
