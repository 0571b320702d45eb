//! True functions on [0, 1] of a known smoothness.

use super::{noise, require_positive};
use gp_rkhs::Result;
use nalgebra::DVector;
use rand::Rng;
use std::f64::consts::{PI, SQRT_2};

/// A function on [0, 1]: a [`RoughTruth`], or any closure such as `|x| x * x`.
pub trait Truth {
    /// The value at each of `x`.
    fn values(&self, x: &[f64]) -> DVector<f64>;
}

impl<F: Fn(f64) -> f64> Truth for F {
    fn values(&self, x: &[f64]) -> DVector<f64> {
        DVector::from_column_slice(x).map(self)
    }
}

/// The function Σ ±j^(−β − 1/2) √2 cos(πjx), for j from 1 to [`TERMS`](Self::TERMS).
///
/// With every term it would lie in Hᵇ for each b < β and not in H^β, as a draw from a Matérn prior
/// of order β does.
#[derive(Debug, Clone)]
pub struct RoughTruth {
    coefficients: Vec<f64>,
}

impl RoughTruth {
    /// Far more frequencies than any of the experiments resolves.
    pub const TERMS: usize = 2047;

    /// With random signs, which make it equally rough everywhere.
    pub fn new(beta: f64, rng: &mut dyn Rng) -> Result<Self> {
        let mut truth = Self::with_one_cusp(beta)?;
        for coefficient in &mut truth.coefficients {
            *coefficient *= noise::coin(rng);
        }
        Ok(truth)
    }

    /// With every sign positive, which gathers all the roughness at x = 0.
    pub fn with_one_cusp(beta: f64) -> Result<Self> {
        require_positive("β", beta)?;
        let coefficients = (1..=Self::TERMS)
            .map(|j| (j as f64).powf(-beta - 0.5))
            .collect();
        Ok(Self { coefficients })
    }

    /// The coefficients of √2 cos(πjx), from j = 1.
    pub fn coefficients(&self) -> &[f64] {
        &self.coefficients
    }
}

impl Truth for RoughTruth {
    fn values(&self, x: &[f64]) -> DVector<f64> {
        // Clenshaw's recurrence, at every point at once.
        let cosines: Vec<f64> = x.iter().map(|x| (PI * x).cos()).collect();
        let (mut next, mut after) = (vec![0.0; x.len()], vec![0.0; x.len()]);
        for a in self.coefficients.iter().rev() {
            for ((after, next), cosine) in after.iter_mut().zip(&next).zip(&cosines) {
                *after = a - *after + 2.0 * cosine * next;
            }
            std::mem::swap(&mut next, &mut after);
        }
        DVector::from_fn(x.len(), |i, _| SQRT_2 * (cosines[i] * next[i] - after[i]))
    }
}
