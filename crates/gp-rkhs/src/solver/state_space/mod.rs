//! The state-space solver: exact inference on a line, in O(n) time.
//!
//! `process` writes a kernel as a Markov state, `kalman` holds one step of the filter and the
//! smoother, `summary` and `smoother` run them over a `series`, and `posterior` reads the answers
//! off.

mod kalman;
mod order;
mod posterior;
mod process;
mod sampler;
mod series;
mod smoother;
mod summary;

pub(crate) use order::Order;
pub(crate) use process::Process;

use super::{Data, Solution, Trend};
use crate::checks::require_dimension;
use crate::error::{Error, Result};
use crate::kernel::{AnyKernel, Kernel, MaternForm};
use crate::linalg::zeros;
use crate::points::Points;
use nalgebra::DMatrix;
use posterior::StateSpace;
use rand::Rng;
use sampler::Sampler;
use std::sync::Arc;

/// A [`Process`], whatever the size of its state.
pub(crate) trait Markov {
    /// The posterior, for a mean that is zero or `trend` with unknown coefficients.
    fn solve(&self, trend: Option<Trend>, data: &Data) -> Result<Arc<dyn Solution>>;

    /// `count` paths at the times `x`, one in each column.
    fn draw(&self, x: &Points, count: usize, rng: &mut dyn Rng) -> Result<DMatrix<f64>>;
}

impl<const D: usize> Markov for Process<D> {
    fn solve(&self, trend: Option<Trend>, data: &Data) -> Result<Arc<dyn Solution>> {
        Ok(match trend {
            None => Arc::new(StateSpace::<D, 1>::new(*self, trend, data)?),
            Some(Trend::Constant) => Arc::new(StateSpace::<D, 2>::new(*self, trend, data)?),
            Some(Trend::Linear) => Arc::new(StateSpace::<D, 3>::new(*self, trend, data)?),
        })
    }

    fn draw(&self, x: &Points, count: usize, rng: &mut dyn Rng) -> Result<DMatrix<f64>> {
        let mut paths = zeros(x.len(), count)?;
        let sampler = Sampler::new(*self, x.coordinates(), count);
        for path in paths.as_mut_slice().chunks_mut(x.len().max(1)) {
            sampler.draw(rng, path);
        }
        Ok(paths)
    }
}

/// The process with this kernel, to be used at the times `x`.
pub(super) fn process_of(kernel: &AnyKernel, x: &Points) -> Result<Box<dyn Markov>> {
    require_dimension("x, for the state-space solver,", x.dim(), 1)?;
    kernel.check_domain(x)?;
    let form = matern_form(kernel)?;
    Ok(match form.order {
        0.5 => Box::new(Process::<1>::matern(form)),
        1.5 => Box::new(Process::<2>::matern(form)),
        _ => Box::new(Process::<3>::matern(form)),
    })
}

/// The kernel's order, length scale and variance, if this solver can take it.
fn matern_form(kernel: &AnyKernel) -> Result<MaternForm> {
    let form = kernel.as_matern();
    let form = form.filter(|form| matches!(form.order, 0.5 | 1.5 | 2.5));
    form.ok_or_else(|| Error::KernelLacks {
        kernel: kernel.describe(),
        feature: "a state-space form",
        remedy: "use the dense solver, or a Matérn kernel of order 1/2, 3/2 or 5/2",
    })
}
