//! The posterior, read off the smoother.
//!
//! The smoother is linear in the data. For a diffuse mean it is therefore run on C columns: y, and
//! each function of the trend's basis. Generalised least squares on those gives the trend's
//! coefficients, and every answer is a combination of the columns' answers. For integrated
//! Brownian motion the trend is always linear, and its basis is the two unit states at the start.

use super::process::{Process, Square};
use super::sampler::Sampler;
use super::series::Series;
use super::smoother::{Moment, Smoother, Wanted};
use super::{Order, matern_form};
use crate::checks::require_no_overflow;
use crate::error::{Error, Result};
use crate::kernel::{AnyKernel, Kernel, parameter};
use crate::linalg::{Cholesky, blank, zeros};
use crate::parallel;
use crate::points::Points;
use crate::solver::{Basis, Data, Precision, Projection, Solution, Trend, Variances};
use nalgebra::{DMatrix, DVector, SMatrix, SVector};
use rand::Rng;
use rand_distr::{Distribution, StandardNormal};
use statrs::consts::LN_SQRT_2PI;
use std::iter::{once, repeat_n};

/// How many times one thread answers for before it takes more.
const TIMES_PER_TASK: usize = 1 << 14;

/// The posterior of a state with D coordinates, under a trend with C − 1 coefficients.
pub(super) struct StateSpace<const D: usize, const C: usize> {
    smoother: Smoother<D, C>,
    order: Order,
    trend: Option<RemovedTrend>,
    /// (1, −β̂), where β̂ is the posterior mean of the trend that is left in the first column.
    combination: SVector<f64, C>,
    /// The posterior covariance of that vector.
    spread: Square<C>,
    log_marginal_likelihood: f64,
    /// Its derivative in log c, if K + Σ were multiplied by c.
    scale_slope: f64,
}

/// The least-squares trend t(x)ᵀγ. It is taken out of y first, since a large one would cancel.
struct RemovedTrend {
    kind: Trend,
    basis: Basis,
    gamma: DVector<f64>,
    /// In order of time.
    indispensable_rank: Option<usize>,
}

impl<const D: usize, const C: usize> StateSpace<D, C> {
    pub(super) fn new(process: Process<D>, trend: Option<Trend>, data: &Data) -> Result<Self> {
        let order = Order::of(data.x.coordinates());
        let (series, trend) = columns(order.sorted(data)?, trend, &process)?;
        let smoother =
            Smoother::<D, C>::new(process, series).map_err(|error| data.explain(error))?;
        require_no_overflow("the Kalman filter", smoother.products.as_slice())?;

        let (mut combination, mut spread) = (SVector::<f64, C>::zeros(), Square::<C>::zeros());
        combination[0] = 1.0;
        let mut log_determinant = smoother.log_determinant;
        if C > 1 {
            let coefficients = C - 1;
            let corner = smoother.products.view((1, 1), (coefficients, coefficients));
            let information = Cholesky::new(corner.into_owned())
                .map_err(|_| Error::TrendUndetermined { coefficients })?;
            let beta = information.solve(&smoother.products.as_slice()[1..C]);
            combination.rows_mut(1, coefficients).copy_from(&-beta);
            let mut corner = spread.view_mut((1, 1), (coefficients, coefficients));
            corner.copy_from(&information.inverse()?);
            log_determinant += information.log_determinant();
            log_determinant += trend.as_ref().map_or(0.0, |t| t.basis.log_determinant());
        }
        let misfit = smoother.products.column(0).dot(&combination);
        let freedom = (data.len() + 1 - C) as f64;
        Ok(Self {
            smoother,
            order,
            trend,
            combination,
            spread,
            log_marginal_likelihood: -0.5 * (misfit + log_determinant) - freedom * LN_SQRT_2PI,
            scale_slope: 0.5 * (misfit - freedom),
        })
    }

    /// The smoothed columns at `time`, less the values there of the trends that they hold.
    /// The posterior mean is the [`combination`](Self::combination) of these.
    #[inline(always)]
    fn smoothed(&self, moment: &Moment<D, C>, time: f64) -> SVector<f64, C> {
        let correction = moment.state.with_f().transpose() * moment.future.score;
        let mut values = (moment.state.mean.row(0) + correction).transpose();
        if let Some(trend) = &self.trend {
            for j in 1..C {
                let value = trend.basis.value(j - 1, &[time]);
                values[0] += trend.gamma[j - 1] * value;
                values[j] -= value;
            }
        }
        values
    }

    /// ∂ log p(y)/∂log h. A longer h shortens every step z in proportion. Stretching one step
    /// moves the state at its end by m′ = Fm and P′ = FP + PFᵀ + the noise's intensity, and so
    /// the log likelihood by rᵀm′ + ½ tr((rrᵀ − N)P′), averaged over the trend's posterior.
    fn length_slope(&self) -> f64 {
        let (process, times) = (&self.smoother.process, self.smoother.times());
        let (drift, diffusion) = process.rates();
        let moments = self.combination * self.combination.transpose() + self.spread;
        let mut cursor = self.smoother.cursor(Wanted::Everything);
        let slopes = (1..times.len()).map(|rank| {
            let Moment { state, future, .. } = cursor.before(rank, times[rank]);
            let (pull, weighted) = (drift * state.covariance, future.score * moments);
            let curvature = weighted * future.score.transpose() - future.information;
            let slope =
                weighted.dot(&(drift * state.mean)) + curvature.dot(&(pull + diffusion / 2.0));
            -process.elapsed(times[rank - 1], times[rank]) * slope
        });
        slopes.sum()
    }

    /// `answer(moment, time)` for each of the `times`.
    fn at_each(
        &self,
        times: &[f64],
        wanted: Wanted,
        answer: impl Fn(&Moment<D, C>, f64) -> f64 + Sync,
    ) -> Result<DVector<f64>> {
        let order = Order::of(times);
        let mut answers = blank(times.len());
        parallel::for_chunks(
            &mut answers,
            TIMES_PER_TASK,
            TIMES_PER_TASK,
            &|task, answers| {
                let mut cursor = self.smoother.cursor(wanted);
                for (rank, slot) in (task * TIMES_PER_TASK..).zip(answers) {
                    let time = times[order.row(rank)];
                    *slot = answer(&cursor.at(time), time);
                }
                Ok(())
            },
        )?;
        Ok(order.restore(answers))
    }
}

impl<const D: usize, const C: usize> Solution for StateSpace<D, C> {
    fn log_marginal_likelihood(&self) -> f64 {
        self.log_marginal_likelihood
    }

    fn mean(&self, x: &Points) -> Result<DVector<f64>> {
        self.at_each(x.coordinates(), Wanted::Means, |moment, time| {
            self.smoothed(moment, time).dot(&self.combination)
        })
    }

    fn variance(&self, x: &Points) -> Result<DVector<f64>> {
        self.at_each(x.coordinates(), Wanted::Everything, |moment, time| {
            let (with_f, smoothed) = (moment.state.with_f(), self.smoothed(moment, time));
            with_f[0] - with_f.dot(&(moment.future.information * with_f))
                + smoothed.dot(&(self.spread * smoothed))
        })
    }

    /// Carries each f(a)'s covariance with the filter's error forwards, to every later time b.
    fn covariance(&self, x: &Points) -> Result<DMatrix<f64>> {
        let mut covariance = zeros(x.len(), x.len())?;
        let (process, order) = (&self.smoother.process, Order::of(x.coordinates()));
        let (mut cursor, mut follower) = (
            self.smoother.cursor(Wanted::Everything),
            self.smoother.cursor(Wanted::Everything),
        );
        let mut earlier: Vec<(usize, SVector<f64, D>, SVector<f64, C>)> = Vec::new();
        let mut previous = None;
        for row in (0..x.len()).map(|rank| order.row(rank)) {
            let time = x.coordinates()[row];
            let moment = cursor.at(time);
            let (mut from, seen) = previous.unwrap_or((time, moment.seen));
            let mut map = Square::identity();
            for passed in seen..moment.seen {
                let to = self.smoother.times()[passed];
                let error_map = follower.node(passed).update.error_map();
                (map, from) = (error_map * process.step(from, to).transition * map, to);
            }
            map = process.step(from, time).transition * map;
            previous = Some((time, moment.seen));

            let (with_f, smoothed) = (moment.state.with_f(), self.smoothed(&moment, time));
            for (_, with_error, _) in &mut earlier {
                *with_error = map * *with_error;
            }
            earlier.push((row, with_f, self.spread * smoothed));
            let explained = moment.future.information * with_f;
            for &(other, with_error, with_trend) in &earlier {
                let entry = with_error[0] - with_error.dot(&explained) + with_trend.dot(&smoothed);
                (covariance[(other, row)], covariance[(row, other)]) = (entry, entry);
            }
        }
        Ok(covariance)
    }

    /// Matheron's rule: a path of the prior, minus its posterior mean given noisy observations of
    /// itself, has the law of f minus its posterior mean.
    fn centred_draws(&self, x: &Points, count: usize, rng: &mut dyn Rng) -> Result<DMatrix<f64>> {
        let mut draws = zeros(x.len(), count)?;
        let (process, series) = (self.smoother.process, &self.smoother.series);
        let times = [x.coordinates(), self.smoother.times()].concat();
        let sampler = Sampler::new(process, &times, count);
        let mut path = vec![0.0; times.len()];
        for draw in draws.as_mut_slice().chunks_mut(x.len().max(1)) {
            sampler.draw(rng, &mut path);
            let (at_x, at_data) = path.split_at(x.len());
            let observe = |(row, f): (usize, &f64)| {
                let white: f64 = StandardNormal.sample(rng);
                f + series.noise.at(row).sqrt() * white
            };
            let data = Data {
                x: series.times.clone(),
                y: at_data.iter().enumerate().map(observe).collect(),
                noise: series.noise.clone(),
            };
            let trend = self.trend.as_ref().map(|trend| trend.kind);
            let mean = Self::new(process, trend, &data)?.mean(x)?;
            for (slot, (f, mean)) in draw.iter_mut().zip(at_x.iter().zip(&mean)) {
                *slot = f - mean;
            }
        }
        Ok(draws)
    }

    fn precision(&self) -> Result<Precision> {
        let mut cursor = self.smoother.cursor(Wanted::Everything);
        let entries = (0..self.smoother.times().len()).map(|rank| {
            let node = cursor.node(rank);
            let alphas = node.update.alpha(&node.future).transpose();
            let for_trend = alphas.dot(&(self.spread * alphas));
            let diagonal = node.update.inverse_diagonal(&node.future) - for_trend;
            (alphas.dot(&self.combination), diagonal)
        });
        let (alpha, diagonal) = entries.unzip();
        let rank = self.trend.as_ref().and_then(|t| t.indispensable_rank);
        Ok(Precision {
            alpha: self.order.restore(alpha),
            diagonal: self.order.restore(diagonal),
            indispensable_row: rank.map(|rank| self.order.row(rank)),
        })
    }

    fn gradient(&self, kernel: &AnyKernel, noise: &Variances) -> Result<DVector<f64>> {
        let Precision {
            alpha, diagonal, ..
        } = self.precision()?;
        let terms = (0..alpha.len()).map(|i| (alpha[i].powi(2) - diagonal[i]) * noise.at(i));
        let in_noise = terms.sum::<f64>() / 2.0;
        // The variance and the noise together scale the whole covariance of y.
        let (in_variance, in_length) = (self.scale_slope - in_noise, self.length_slope());

        // The chain rule takes these to the kernel's own parameters. Its variance and h are
        // products of them, so in logarithms the differences are exact but for rounding.
        let (here, values) = (matern_form(kernel)?, parameter::values(kernel));
        let change = |values: &[f64]| {
            let there = matern_form(&kernel.with_parameters(values)?)?;
            Ok(in_variance * (there.variance / here.variance).ln()
                + in_length * (there.length_scale / here.length_scale).ln())
        };
        let in_kernel = (0..values.len()).map(|i| parameter::log_derivative(&values, i, &change));
        let slopes: Result<Vec<f64>> = in_kernel.chain([Ok(in_noise)]).collect();
        slopes.map(DVector::from)
    }
}

/// The series to smooth: y alone, or its residuals beside the trend's basis. `data` are sorted.
fn columns<const D: usize, const C: usize>(
    data: Data,
    trend: Option<Trend>,
    process: &Process<D>,
) -> Result<(Series<D, C>, Option<RemovedTrend>)> {
    let mut series = Series {
        initial: SMatrix::zeros(),
        times: data.x.clone(),
        values: data.y.clone(),
        noise: data.noise.clone(),
    };
    let Some(variance) = process.stationary_variance else {
        // The trend of integrated Brownian motion is its unknown first state. Columns that start
        // from a unit state and observe 0 find it without rounding, however little noise there is.
        series.initial = SMatrix::from_fn(|i, j| f64::from(j == i + 1));
        let row = |&y| once(y).chain(repeat_n(0.0, C - 1));
        series.values = data.y.iter().flat_map(row).collect();
        return Ok((series, None));
    };
    let Some(kind) = trend else {
        return Ok((series, None));
    };
    let scales = DVector::from_fn(data.len(), |row, _| variance + data.noise.at(row));
    let projection = Projection::new(kind, &data.x, &scales)?;
    let y = DVector::from_column_slice(&data.y);
    let residuals = projection.residuals(&y);
    let entry = |index: usize| match (index / C, index % C) {
        (row, 0) => residuals[row],
        (row, column) => projection.u[(row, column - 1)],
    };
    series.values = (0..data.len() * C).map(entry).collect();
    let trend = RemovedTrend {
        kind,
        gamma: projection.v.tr_mul(&y),
        indispensable_rank: projection.indispensable_row(),
        basis: projection.basis,
    };
    Ok((series, Some(trend)))
}
