//! The posterior probability of a thin tube around a curve, by simulation.
//!
//! The prior is Matérn with α = 5/2 and h = 2, smooth enough that thin tubes still catch paths.

use crate::roughness::matern_prior;
use gp_rkhs::Result;
use gp_rkhs::prelude::*;
use rand::Rng;

const PATHS: usize = 200_000;
const POINTS: usize = 21;
const MIDDLE: usize = POINTS / 2;

/// Many draws from the prior, each to be weighted by its likelihood.
#[derive(Debug, Clone)]
pub struct Tubes {
    /// The points of [0, 1] at which a path must stay in a tube.
    pub grid: Points,
    /// The bump k(·, 1/2) on the grid. Its norm is 1.
    pub bump: DVector<f64>,
    /// The posterior whose tubes are simulated.
    pub posterior: Posterior,
    paths: DMatrix<f64>,
    likelihoods: Vec<f64>,
}

impl Tubes {
    /// Draws 200,000 paths, for one measurement: y = 1 at x = 1/2, with σ = 1.
    pub fn new(rng: &mut dyn Rng) -> Result<Self> {
        Self::given(&[1.0], 1.0, rng)
    }

    /// Draws 200,000 paths, for the measurements `y`, all at x = 1/2, with this `noise_variance`.
    pub fn given(y: &[f64], noise_variance: f64, rng: &mut dyn Rng) -> Result<Self> {
        let (prior, grid) = (matern_prior(2.5, 2.0)?, Points::grid(0.0, 1.0, POINTS)?);
        let paths = prior.samples(&grid, PATHS, rng)?;
        let likelihood = |value: &f64| {
            let squares: f64 = y.iter().map(|y| (value - y).powi(2)).sum();
            (-squares / (2.0 * noise_variance)).exp()
        };
        let x = grid.select(&vec![MIDDLE; y.len()])?;
        Ok(Self {
            bump: prior.covariance(&grid)?.column(MIDDLE).into(),
            posterior: prior.condition(&x, y, Noise::Variance(noise_variance))?,
            likelihoods: paths.row(MIDDLE).iter().map(likelihood).collect(),
            paths,
            grid,
        })
    }

    /// The probability of the tube around each of `heights` times the bump, over that of the tube
    /// around zero. There is a row for each height, and a column for each of the `radii`.
    pub fn ratios(&self, heights: &[f64], radii: &[f64]) -> DMatrix<f64> {
        self.weighted_ratios(&self.likelihoods, heights, radii)
    }

    /// The same [`ratios`](Self::ratios) under the prior, for which every path counts alike.
    pub fn prior_ratios(&self, heights: &[f64], radii: &[f64]) -> DMatrix<f64> {
        self.weighted_ratios(&vec![1.0; PATHS], heights, radii)
    }

    /// The greatest distance between `path` and `height` times the bump.
    pub fn distance(&self, path: &[f64], height: f64) -> f64 {
        let gaps = path.iter().zip(self.bump.as_slice());
        gaps.fold(0.0, |most, (g, bump)| (g - height * bump).abs().max(most))
    }

    fn weighted_ratios(&self, weights: &[f64], heights: &[f64], radii: &[f64]) -> DMatrix<f64> {
        let totals = |&height: &f64| self.totals(weights, height, radii);
        let (at_zero, there) = (totals(&0.0), Vec::from_iter(heights.iter().map(totals)));
        DMatrix::from_fn(heights.len(), radii.len(), |i, j| there[i][j] / at_zero[j])
    }

    /// The total of the `weights` of the paths in each tube.
    fn totals(&self, weights: &[f64], height: f64, radii: &[f64]) -> Vec<f64> {
        let mut totals = vec![0.0; radii.len()];
        let paths = self.paths.as_slice().chunks(POINTS);
        for (path, weight) in paths.zip(weights) {
            let distance = self.distance(path, height);
            for (total, &radius) in totals.iter_mut().zip(radii) {
                *total += weight * f64::from(distance < radius);
            }
        }
        totals
    }
}
