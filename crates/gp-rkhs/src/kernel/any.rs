//! One type for every kernel.

use super::{Kernel, MaternForm, Parameter, parameter};
use crate::error::Result;
use crate::points::{Points, PointsRef};
use nalgebra::DMatrix;
use rand::Rng;
use std::{any::Any, fmt, sync::Arc};

/// Lets the provided methods of [`Kernel`] hand their work to functions that are not generic, and
/// so are compiled once, with this crate's optimisation level.
pub trait AsDyn {
    /// The kernel, with its type forgotten.
    fn as_dyn(&self) -> &dyn Kernel;
}

impl<K: Kernel> AsDyn for K {
    fn as_dyn(&self) -> &dyn Kernel {
        self
    }
}

/// A kernel of any type: what models hold, and what `+`, `*` and `scaled` return. Cloning is cheap.
///
/// ```
/// use gp_rkhs::prelude::*;
///
/// let kernel: AnyKernel = Matern::new(2.5, 6.5)?.scaled(2000.0)? + Brownian;
/// assert_eq!(kernel.to_string(), "2000 · Matern(α = 2.5, h = 6.5) + Brownian");
/// # Ok::<(), gp_rkhs::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyKernel {
    kernel: Arc<dyn Kernel>,
    parameters: Arc<[Parameter]>,
}

impl AnyKernel {
    /// Forgets the type of `kernel`.
    pub fn new(kernel: impl Kernel) -> Self {
        match (&kernel as &dyn Any).downcast_ref::<Self>() {
            Some(already) => already.clone(),
            None => Self {
                parameters: kernel.parameters().into(),
                kernel: Arc::new(kernel),
            },
        }
    }

    /// The kernel whose value is `k(a, b)`.
    ///
    /// ```
    /// use gp_rkhs::prelude::*;
    ///
    /// let bridge = AnyKernel::from_fn(|a, b| a[0].min(b[0]) - a[0] * b[0]);
    /// assert_eq!(bridge.eval(&[0.5], &[0.5])?, 0.25);
    /// # Ok::<(), gp_rkhs::Error>(())
    /// ```
    pub fn from_fn(k: impl Fn(&[f64], &[f64]) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(Closure(k))
    }

    pub(super) fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    pub(super) fn with_fixed(self, name: &str) -> Result<Self> {
        if !self
            .parameters
            .iter()
            .any(|parameter| parameter.answers_to(name))
        {
            let names = self.parameters.iter().map(|parameter| &parameter.name);
            return Err(parameter::unknown(name, names));
        }
        Ok(self.fixing(|index| self.parameters[index].answers_to(name)))
    }

    pub(super) fn with_all_fixed(self) -> Self {
        self.fixing(|_| true)
    }

    /// The same kernel, with the parameters at the `chosen` indices fixed too.
    fn fixing(&self, chosen: impl Fn(usize) -> bool) -> Self {
        let mut parameters = self.parameters.to_vec();
        for (index, parameter) in parameters.iter_mut().enumerate() {
            parameter.fixed |= chosen(index);
        }
        Self {
            kernel: self.kernel.clone(),
            parameters: parameters.into(),
        }
    }
}

impl Kernel for AnyKernel {
    fn value(&self, a: &[f64], b: &[f64]) -> f64 {
        self.kernel.value(a, b)
    }

    fn gram(&self, x: &Points) -> Result<DMatrix<f64>> {
        self.kernel.gram(x)
    }

    fn describe(&self) -> String {
        self.kernel.describe()
    }

    fn check_domain(&self, points: &Points) -> Result<()> {
        self.kernel.check_domain(points)
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.parameters.to_vec()
    }

    fn with_parameters(&self, values: &[f64]) -> Result<AnyKernel> {
        parameter::require_count(values, self.parameter_count())?;
        if values.is_empty() {
            return Ok(self.clone());
        }
        let rebuilt = self.kernel.with_parameters(values)?;
        parameter::require_count(values, rebuilt.parameter_count())?;
        Ok(rebuilt.fixing(|index| self.parameters[index].fixed))
    }

    fn fill(&self, rows: PointsRef<'_>, columns: PointsRef<'_>, block: &mut [f64]) {
        self.kernel.fill(rows, columns, block);
    }

    fn contract(
        &self,
        rows: PointsRef<'_>,
        columns: PointsRef<'_>,
        weights: &[f64],
        gradient: &mut [f64],
    ) -> Result<f64> {
        self.kernel.contract(rows, columns, weights, gradient)
    }

    fn spectral_density(&self, frequency: &[f64]) -> Result<f64> {
        self.kernel.spectral_density(frequency)
    }

    fn draw_frequency(&self, rng: &mut dyn Rng, frequency: &mut [f64]) -> Result<()> {
        self.kernel.draw_frequency(rng, frequency)
    }

    fn as_matern(&self) -> Option<MaternForm> {
        self.kernel.as_matern()
    }
}

impl fmt::Display for AnyKernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.describe())
    }
}

impl fmt::Debug for AnyKernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

struct Closure<F>(F);

impl<F: Fn(&[f64], &[f64]) -> f64 + Send + Sync + 'static> Kernel for Closure<F> {
    fn value(&self, a: &[f64], b: &[f64]) -> f64 {
        self.0(a, b)
    }

    fn describe(&self) -> String {
        "closure".to_owned()
    }
}
