//! One step of the Kalman filter, and of the Bryson–Frazier smoother that runs back over it.
//!
//! C columns of data are filtered at once, since they share every covariance. Only the state's
//! first coordinate is observed, so nothing but a scalar is ever inverted.

use super::process::{Square, Step};
use nalgebra::{RowSVector, SMatrix, SVector};

/// The law N(m, P) of the state, given the observations so far.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct State<const D: usize, const C: usize> {
    pub(super) mean: SMatrix<f64, D, C>,
    pub(super) covariance: Square<D>,
}

/// What one observation told the filter.
#[derive(Debug, Clone, Copy)]
pub(super) struct Update<const D: usize, const C: usize> {
    /// v, the observation minus its prediction.
    pub(super) innovation: RowSVector<f64, C>,
    /// The variance of v.
    pub(super) variance: f64,
    /// Its inverse.
    pub(super) precision: f64,
    /// g, by which the mean moved for each unit of v.
    pub(super) gain: SVector<f64, D>,
    /// 1 − g₀, the noise's share of the variance, without the subtraction.
    noise_share: f64,
}

/// What the observations still to come say of a state N(m, P): given them too, it is
/// N(m + Pr, P − PNP).
#[derive(Debug, Clone, Copy)]
pub(super) struct Future<const D: usize, const C: usize> {
    /// r.
    pub(super) score: SMatrix<f64, D, C>,
    /// N.
    pub(super) information: Square<D>,
}

impl<const D: usize, const C: usize> State<D, C> {
    pub(super) fn known(mean: SMatrix<f64, D, C>) -> Self {
        Self {
            mean,
            covariance: Square::zeros(),
        }
    }

    /// The law one `step` later: N(Am, APAᵀ + Q).
    #[inline(always)]
    pub(super) fn predict(&self, step: &Step<D>) -> Self {
        let a = &step.transition;
        Self {
            mean: a * self.mean,
            covariance: symmetric(a * self.covariance * a.transpose() + step.noise),
        }
    }

    /// Conditions on an observation `y` of the first coordinate, with this `noise` variance.
    #[inline(always)]
    pub(super) fn observe(&mut self, y: RowSVector<f64, C>, noise: f64) -> Update<D, C> {
        let with_f = self.with_f();
        let variance = with_f[0] + noise;
        let precision = variance.recip();
        let (innovation, gain) = (y - self.mean.row(0), with_f * precision);
        self.mean += gain * innovation;
        let mut covariance = self.covariance - gain * with_f.transpose();
        // The same column without the subtraction, which would cancel when the noise is small.
        covariance.set_column(0, &(gain * noise));
        self.covariance = symmetric(covariance);
        Update {
            innovation,
            variance,
            precision,
            gain,
            noise_share: noise * precision,
        }
    }

    /// The covariance of each coordinate with f.
    #[inline(always)]
    pub(super) fn with_f(&self) -> SVector<f64, D> {
        self.covariance.column(0).into()
    }
}

impl<const D: usize, const C: usize> Update<D, C> {
    /// L = I − ge₀ᵀ, which takes the state's error before the observation to that after it.
    #[inline(always)]
    pub(super) fn error_map(&self) -> Square<D> {
        let mut map = Square::<D>::identity();
        map.set_column(0, &-self.gain);
        map[(0, 0)] = self.noise_share;
        map
    }

    /// This observation's entry of A⁻¹y, given the `future` just after it.
    #[inline(always)]
    pub(super) fn alpha(&self, future: &Future<D, C>) -> RowSVector<f64, C> {
        self.innovation * self.precision - self.gain.transpose() * future.score
    }

    /// This observation's diagonal entry of A⁻¹, given the `future` just after it.
    pub(super) fn inverse_diagonal(&self, future: &Future<D, C>) -> f64 {
        self.precision + self.gain.dot(&(future.information * self.gain))
    }
}

impl<const D: usize, const C: usize> Future<D, C> {
    pub(super) fn none() -> Self {
        Self {
            score: SMatrix::zeros(),
            information: Square::zeros(),
        }
    }

    /// The same future, seen from a state whose error becomes this one's under `map`.
    #[inline(always)]
    pub(super) fn through(&self, map: &Square<D>) -> Self {
        Self {
            score: map.transpose() * self.score,
            information: symmetric(map.transpose() * self.information * map),
        }
    }

    /// The future as seen just before an `update`, which it then includes.
    #[inline(always)]
    pub(super) fn before(&self, update: &Update<D, C>) -> Self {
        let mut future = self.through(&update.error_map());
        future.add(update, &Square::<D>::identity());
        future
    }

    /// Includes an `update`, made at a state whose error is this one's under `map`.
    #[inline(always)]
    pub(super) fn add(&mut self, update: &Update<D, C>, map: &Square<D>) {
        let weighted = map.row(0).transpose() * update.precision;
        self.score += weighted * update.innovation;
        self.information += weighted * map.row(0);
    }
}

/// The symmetric matrix with this lower triangle.
#[inline(always)]
fn symmetric<const D: usize>(mut matrix: Square<D>) -> Square<D> {
    for i in 0..D {
        for j in 0..i {
            matrix[(j, i)] = matrix[(i, j)];
        }
    }
    matrix
}
