//! One local search for a maximum, and the verdict on where it ends.

use super::bounds::{Bound, Bounds};
use super::objective::Objective;
use crate::error::Result;
use basin::{BoxBounds, ConstraintDescription, ConstraintSet, Constraints};
use basin::{CostFunction, Executor, FirstOrderState, Gradient, Lbfgsb};
use std::cell::RefCell;

/// A gain in the log likelihood too small to matter.
const NEGLIGIBLE_GAIN: f64 = 1e-4;

/// Why a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// A maximum within the bounds: no one parameter can add more than about 10⁻⁴ to the log
    /// likelihood by a small move.
    Converged,
    /// The search ran out of [evaluations](crate::FitOptions::with_max_evaluations).
    EvaluationLimit,
    /// The likelihood still slopes, but no step raised it. Usually K + Σ is close to singular
    /// there, and more noise or [`Noise::Jitter`](crate::Noise::Jitter) helps.
    Stalled,
}

/// A search, at the highest point that it has seen.
#[derive(Clone)]
pub(super) struct Climb<'a> {
    objective: &'a Objective<'a>,
    pub bounds: Bounds,
    pub values: Vec<f64>,
    /// The log likelihood at the values.
    pub height: f64,
    gradient: Vec<f64>,
    evaluations_left: usize,
    /// Whether [`is_at_maximum`](Self::is_at_maximum) has already been found to hold.
    at_maximum: bool,
}

impl<'a> Climb<'a> {
    /// Climbs from `start`, which must have a likelihood.
    pub fn run(
        objective: &'a Objective<'a>,
        start: Vec<f64>,
        bounds: Bounds,
        max_evaluations: usize,
    ) -> Result<Self> {
        let (height, gradient) = objective.likelihood_and_gradient(&start)?;
        let evaluations_left = max_evaluations - 1;
        let mut climb = Self {
            objective,
            bounds,
            values: start,
            height,
            gradient,
            evaluations_left,
            at_maximum: false,
        };
        // Curvature learnt far below can halt L-BFGS-B early, so it runs afresh while that pays.
        loop {
            let before = climb.height;
            climb = Round::run(climb);
            if climb.height - before < NEGLIGIBLE_GAIN {
                return Ok(climb);
            }
            climb.at_maximum = climb.is_at_maximum();
            if climb.at_maximum {
                return Ok(climb);
            }
        }
    }

    /// The search with its verdict. A parameter that is still creeping along a plateau, as the
    /// noise variance does towards 0, is first put on its bound, so that the report can name it.
    pub fn finished(mut self) -> (Self, Stop) {
        if !(self.at_maximum || self.is_at_maximum()) {
            let stop = if self.evaluations_left == 0 {
                Stop::EvaluationLimit
            } else {
                Stop::Stalled
            };
            return (self, stop);
        }
        for position in 0..self.values.len() {
            let moved = self.moved(position, f64::INFINITY);
            if let Ok(height) = self.objective.likelihood(&moved)
                && self.height < height
                && height < self.height + 10.0 * NEGLIGIBLE_GAIN
            {
                (self.values, self.height) = (moved, height);
            }
        }
        (self, Stop::Converged)
    }

    /// Whether no one parameter can gain more than a negligible amount: its slope is tiny, points
    /// out of bounds, or changes sign before the gain is made. A limit on the slope alone would be
    /// too strict for a period, whose peak is very sharp.
    fn is_at_maximum(&self) -> bool {
        self.gradient.iter().enumerate().all(|(position, &slope)| {
            let moved = self.moved(position, NEGLIGIBLE_GAIN / slope.abs());
            let ahead = Some(if slope > 0.0 {
                Bound::Upper
            } else {
                Bound::Lower
            });
            let turns = |(_, beyond): (f64, Vec<f64>)| beyond[position] * slope <= 0.0;
            slope.abs() <= NEGLIGIBLE_GAIN
                || self.bounds.reached(position, moved[position]) == ahead
                || self
                    .objective
                    .likelihood_and_gradient(&moved)
                    .is_ok_and(turns)
        })
    }

    /// The values with one logarithm moved uphill by `distance`, or as far as its bound.
    fn moved(&self, position: usize, distance: f64) -> Vec<f64> {
        let mut values = self.values.clone();
        values[position] *= distance.copysign(self.gradient[position]).exp();
        self.bounds.clamped(values)
    }
}

/// One run of L-BFGS-B, which minimises −log p(y) over z, where θ = start · exp(`unit` · z).
struct Round<'a, 'b> {
    climb: &'b RefCell<Climb<'a>>,
    start: Vec<f64>,
    unit: f64,
    lower: Vec<f64>,
    upper: Vec<f64>,
}

/// The budget of evaluations is spent.
struct Spent;

impl<'a> Round<'a, '_> {
    fn run(climb: Climb<'a>) -> Climb<'a> {
        // The first step is the gradient itself. In this unit it changes no parameter by more
        // than a factor e, so it does not leap to another hill.
        let steepest = climb
            .gradient
            .iter()
            .fold(1.0, |most, slope| slope.abs().max(most));
        let unit = steepest.sqrt().recip();
        let start = climb.values.clone();
        let [lower, upper] = [0, 1].map(|side| {
            let pairs = climb.bounds.0.iter().zip(&start);
            pairs
                .map(|(bounds, start)| (bounds[side].ln() - start.ln()) / unit)
                .collect()
        });
        let origin = FirstOrderState::new(vec![0.0; start.len()]);
        let solver = Lbfgsb::new()
            .with_m_capacity(30)
            .with_absolute_projected_gradient_tolerance(1e-6 * unit)
            .with_relative_cost_reduction_tolerance(1e-12);
        let climb = RefCell::new(climb);
        let round = Round {
            climb: &climb,
            start,
            unit,
            lower,
            upper,
        };
        // The climb keeps the best point, and judges it by its own test however the run ends.
        let _ = Executor::new(round, solver, origin)
            .max_iter(u64::MAX)
            .run();
        climb.into_inner()
    }
}

impl Gradient for Round<'_, '_> {
    type Gradient = Vec<f64>;

    fn cost_and_gradient(&self, z: &Vec<f64>) -> std::result::Result<(f64, Vec<f64>), Spent> {
        let climb = &mut *self.climb.borrow_mut();
        let as_cost = |height: f64, gradient: &[f64]| {
            (
                -height,
                gradient.iter().map(|slope| -self.unit * slope).collect(),
            )
        };
        let values = self
            .start
            .iter()
            .zip(z)
            .map(|(start, z)| start * (self.unit * z).exp());
        let values = climb.bounds.clamped(values.collect());
        climb.evaluations_left = climb.evaluations_left.checked_sub(1).ok_or(Spent)?;
        if values == climb.values {
            return Ok(as_cost(climb.height, &climb.gradient));
        }
        let Ok((height, gradient)) = climb.objective.likelihood_and_gradient(&values) else {
            // A point with no likelihood, such as a singular one, counts as a step too far.
            return Ok((1.0 - climb.height, vec![0.0; z.len()]));
        };
        let cost = as_cost(height, &gradient);
        if height > climb.height {
            (climb.values, climb.height, climb.gradient) = (values, height, gradient);
        }
        Ok(cost)
    }

    fn gradient(&self, z: &Vec<f64>) -> std::result::Result<Vec<f64>, Spent> {
        Ok(self.cost_and_gradient(z)?.1)
    }
}

impl CostFunction for Round<'_, '_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Spent;

    fn cost(&self, z: &Vec<f64>) -> std::result::Result<f64, Spent> {
        Ok(self.cost_and_gradient(z)?.0)
    }
}

impl Constraints for Round<'_, '_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.lower), Some(&self.upper)))
    }
}
