//! The box in which a search stays.

/// One end of a parameter's range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// The least value allowed.
    Lower,
    /// The greatest value allowed.
    Upper,
}

/// The least and greatest value of each free parameter.
#[derive(Clone)]
pub(super) struct Bounds(pub Vec<[f64; 2]>);

impl Bounds {
    pub fn new(bounds: impl Iterator<Item = [f64; 2]>) -> Self {
        let in_range = |bound: f64| bound.clamp(f64::MIN_POSITIVE, f64::MAX);
        let ordered = bounds.map(|[a, b]| [a.min(b), a.max(b)].map(in_range));
        Self(ordered.collect())
    }

    /// Bounds that also leave room on each side of the `values`.
    pub fn widened_to(&self, values: &[f64]) -> Self {
        let pairs = self.0.iter().zip(values);
        Self::new(pairs.map(|([low, high], value)| [low.min(value / 10.0), high.max(value * 10.0)]))
    }

    pub fn clamped(&self, values: Vec<f64>) -> Vec<f64> {
        let pairs = self.0.iter().zip(values);
        pairs
            .map(|(&[low, high], value)| value.max(low).min(high))
            .collect()
    }

    /// The bound on which the parameter at `position` lies, to within rounding.
    pub fn reached(&self, position: usize, value: f64) -> Option<Bound> {
        let [low, high] = self.0[position].map(|bound| (value / bound - 1.0).abs() < 1e-9);
        low.then_some(Bound::Lower).or(high.then_some(Bound::Upper))
    }
}
