//! Starts and bounds for a fit, in the units of the data.

use super::bounds::Bounds;
use super::objective::Objective;
use super::periods::likely_periods;
use super::scales::{Layout, Spread, least_squares};
use crate::error::{Error, Result};
use crate::kernel::{Kernel, Unit};
use crate::points::Points;
use crate::random::seeded_rng;
use nalgebra::DMatrix;
use rand::{RngExt, seq::SliceRandom};

/// Where to look for one start. Rival maxima mostly differ in how much they put down to noise.
#[derive(Clone, Copy)]
struct Region {
    /// The noise variance, as a share of the variance of y.
    noise: f64,
    /// Whether to look above the likely ranges, where a kernel is nearly constant.
    above: bool,
}

const REGIONS: [Region; 5] = [
    Region {
        noise: 0.1,
        above: false,
    },
    Region {
        noise: 0.01,
        above: false,
    },
    Region {
        noise: 1e-4,
        above: false,
    },
    Region {
        noise: 0.7,
        above: false,
    },
    Region {
        noise: 0.9,
        above: true,
    },
];

/// The size of a kernel's term is judged on at most this many points.
const SAMPLE_SIZE: usize = 64;

/// What the data say about one free parameter.
enum Guess {
    /// It probably lies between the `likely` values, and must lie between the `bounds`.
    Range {
        likely: [f64; 2],
        bounds: [f64; 2],
    },
    /// The likelihood has a narrow peak at each period that fits, so only these are tried.
    Period {
        likely: Vec<f64>,
        bounds: [f64; 2],
    },
    /// A kernel's variance, which depends on its other parameters.
    Variance,
    Noise,
}

/// What the data say about all the free parameters.
pub(super) struct Survey<'a> {
    objective: &'a Objective<'a>,
    guesses: Vec<Guess>,
    /// Some of the points, evenly spread over the rows.
    sample: Points,
    /// The W for which Σ WᵢⱼKᵢⱼ is the mean square of the residuals that K predicts on the sample.
    weights: DMatrix<f64>,
}

impl<'a> Survey<'a> {
    pub fn new(objective: &'a Objective<'a>) -> Result<Self> {
        let x = objective.x;
        let axes = Layout::of_axes(x);
        let guesses = objective
            .free
            .iter()
            .map(|&index| guess(objective, &axes, index))
            .collect();

        let rows: Vec<_> = x.iter().step_by(x.len().div_ceil(SAMPLE_SIZE)).collect();
        let (sample, size) = (Points::from_rows(&rows)?, rows.len());
        let mut weights = DMatrix::identity(size, size);
        // A sample too small for the trend is judged without it.
        if let Some(trend) = objective.prior.mean_function().trend()
            && let Ok(projection) = least_squares(trend, &sample)
        {
            weights -= projection.u * projection.v.transpose();
        }
        Ok(Self {
            objective,
            guesses,
            sample,
            weights: weights / size as f64,
        })
    }

    pub fn bounds(&self) -> Result<Bounds> {
        let Spread {
            mean_square,
            variance,
            ..
        } = self.objective.spread;
        let whole = vec![1.0; self.guesses.len()];
        let central = self.sized(self.shapes(&vec![0.5; whole.len()], REGIONS[0]), &whole)?;
        let bounds = self
            .guesses
            .iter()
            .zip(central)
            .map(|(guess, central)| match guess {
                Guess::Range { bounds, .. } | Guess::Period { bounds, .. } => *bounds,
                Guess::Variance => [1e-10 * central * (variance / mean_square), 1e8 * central],
                Guess::Noise => [1e-9 * variance, 100.0 * mean_square],
            });
        Ok(Bounds::new(bounds))
    }

    /// For each region, the likeliest of a few candidates that fill it.
    pub fn starts(&self) -> Vec<Vec<f64>> {
        let count = (4 + 2 * self.guesses.len()).min(32);
        let mut rng = seeded_rng(0);
        let best_at = |region| {
            // A Latin hypercube: each parameter visits each of `count` strata once.
            let mut places = vec![Vec::new(); count];
            for _ in &self.guesses {
                places.shuffle(&mut rng);
                for (stratum, place) in places.iter_mut().enumerate() {
                    place.push((stratum as f64 + rng.random::<f64>()) / count as f64);
                }
            }
            let scored = self.objective.each(&places, |place| {
                let values = self
                    .sized(self.shapes(place, region), &self.shares(place, region))
                    .ok()?;
                Some((self.objective.likelihood(&values).ok()?, values))
            });
            scored
                .into_iter()
                .flatten()
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, values)| values)
        };
        REGIONS.into_iter().filter_map(best_at).collect()
    }

    /// The values at a `place` from 0 to 1 in each of the region's ranges. Kernel variances are 1.
    fn shapes(&self, place: &[f64], region: Region) -> Vec<f64> {
        let value = |(guess, &place): (&Guess, &f64)| match guess {
            Guess::Range { likely, .. } if region.above => likely[1] * 1e3_f64.powf(place),
            Guess::Range {
                likely: [low, high],
                ..
            } => low * (high / low).powf(place),
            Guess::Period { likely, .. } => {
                likely[(place * likely.len() as f64) as usize % likely.len()]
            }
            Guess::Variance => 1.0,
            Guess::Noise => region.noise * self.objective.spread.variance,
        };
        self.guesses.iter().zip(place).map(value).collect()
    }

    /// Shares of the mean square for the kernel's variances, which leave the rest to the noise.
    fn shares(&self, place: &[f64], region: Region) -> Vec<f64> {
        let spread = &self.objective.spread;
        let least = 1e-3 * spread.variance / spread.mean_square;
        let share = |(guess, &place): (&Guess, &f64)| match guess {
            Guess::Variance => least.powf(place),
            _ => 0.0,
        };
        let shares: Vec<f64> = self.guesses.iter().zip(place).map(share).collect();
        let total: f64 = shares.iter().sum();
        let signal = 1.0 - region.noise * spread.variance / spread.mean_square;
        shares.iter().map(|share| signal * share / total).collect()
    }

    /// Sets each variance so that the term it multiplies accounts for its share of the mean square.
    /// Measuring the term gives the right units for any kernel: y²/x for Brownian motion, say.
    fn sized(&self, mut values: Vec<f64>, shares: &[f64]) -> Result<Vec<f64>> {
        let size = self.sample.len();
        let averaging = DMatrix::identity(size, size) / size as f64;
        for (position, &index) in self.objective.free.iter().enumerate() {
            if matches!(self.guesses[position], Guess::Variance) {
                // The kernel took the given values, so it can refuse these only for their size.
                let (kernel, _) = self.objective.model(&values).map_err(|_| Error::Overflow {
                    name: "a start for the fit",
                })?;
                // A kernel that is not finite is better reported by its values than its gradient.
                kernel.gram(&self.sample)?;
                // The derivative in the logarithm of a factor is the term that it multiplies.
                let whole = kernel.gradient(&self.sample, &averaging)?[index];
                let off_trend = kernel.gradient(&self.sample, &self.weights)?[index];
                let term = if off_trend > 1e-12 * whole {
                    off_trend
                } else {
                    whole
                };
                if term > 0.0 {
                    values[position] *= shares[position] * self.objective.spread.mean_square / term;
                }
            }
        }
        Ok(values)
    }
}

fn guess(objective: &Objective<'_>, axes: &[Layout], index: usize) -> Guess {
    let (x, parameter) = (objective.x, &objective.parameters[index]);
    // Where the data give no scale, the given value supplies one.
    let or_given = |scale: f64| {
        if scale.is_normal() {
            scale
        } else {
            parameter.value
        }
    };
    // To absorb a level that dwarfs the variation in y, a kernel must be that much flatter.
    let longest = 1e4 * objective.spread.mean_square / objective.spread.variance;
    let length_bounds = |layout: Layout| {
        [
            or_given(layout.least_gap) / 100.0,
            or_given(layout.extent) * longest,
        ]
    };
    let length = |layout: Layout, stretch: f64| Guess::Range {
        likely: [
            or_given(layout.spacing / 2.0),
            or_given(layout.extent * stretch),
        ],
        bounds: length_bounds(layout),
    };
    let around = |scale: f64, freedom: f64| Guess::Range {
        likely: [scale / 3.0, scale * 3.0],
        bounds: [scale / freedom, scale * freedom],
    };
    let space = Layout::in_space(axes);
    match parameter.unit {
        Unit::Variance if objective.is_noise(index) => Guess::Noise,
        Unit::Variance => Guess::Variance,
        Unit::Length => length(space, 1.0),
        Unit::Coordinate(axis) => length(
            axes.get(axis).copied().unwrap_or_default(),
            (x.dim() as f64).sqrt(),
        ),
        Unit::Period => {
            let mut likely = likely_periods(x, &objective.spread.residuals, space);
            likely.push(parameter.value);
            Guess::Period {
                likely,
                bounds: length_bounds(space),
            }
        }
        Unit::InnerProduct => {
            let squares: f64 = x.coordinates().iter().map(|c| c * c).sum();
            around(or_given(squares / x.len() as f64), 1e6)
        }
        Unit::Number => around(1.0, 1e4),
    }
}
