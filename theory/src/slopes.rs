//! Checks that set measured slopes beside predicted ones.

use crate::prelude::*;
use experiments::rates::cells::Cell;

/// One experiment's slope, what theory says, and what a plausible mistake says.
#[derive(Debug, Clone, Copy)]
pub struct Slope {
    pub measured: f64,
    pub right: f64,
    pub wrong: f64,
}

impl Slope {
    /// For a counter-check that changes the experiment, and keeps the prediction.
    pub fn against(measured: f64, predicted: f64) -> Self {
        Self {
            measured,
            right: predicted,
            wrong: predicted,
        }
    }

    /// For a prediction that depends on the dimension `d`. The mistake is the nearer of the
    /// predictions for d − 1 and d + 1.
    pub fn in_dimension(measured: f64, d: usize, exponent: impl Fn(usize) -> f64) -> Self {
        let [below, right, above] = [d - 1, d, d + 1].map(|d| -exponent(d));
        let is_below_nearer = (measured - below).abs() < (measured - above).abs();
        Self {
            measured,
            right,
            wrong: if is_below_nearer { below } else { above },
        }
    }
}

impl From<Cell> for Slope {
    fn from(cell: Cell) -> Self {
        Self {
            measured: cell.slope,
            right: cell.predicted(),
            wrong: cell.rival(),
        }
    }
}

/// The check compares every slope with theory. The counter-check compares only the slope that is
/// nearest to its mistake, so that it misses the tolerance only if every one of them does.
pub fn compare_slopes(
    hypothesis: Hypothesis,
    slopes: impl IntoIterator<Item = impl Into<Slope>>,
) -> Routes {
    let mut slopes: Vec<Slope> = slopes.into_iter().map(Into::into).collect();
    if hypothesis == Hypothesis::Broken {
        let gap = |slope: &Slope| (slope.measured - slope.wrong).abs();
        anyhow::ensure!(
            slopes.iter().map(gap).all(f64::is_finite),
            "a slope is not finite"
        );
        slopes.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        slopes.truncate(1);
    }
    Ok([
        route("measured slope", slopes.iter().map(|slope| slope.measured)),
        route(
            "predicted slope",
            slopes
                .iter()
                .map(|slope| hypothesis.choose(slope.right, slope.wrong)),
        ),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_undecided_slope_spoils_a_counter_check() {
        let check = Check {
            file: file!(),
            tolerance: 0.1,
            reason: "",
            compare: |hypothesis, _| {
                let slope = |wrong| Slope {
                    measured: -0.5,
                    right: -0.5,
                    wrong,
                };
                compare_slopes(hypothesis, [slope(-1.0), slope(-0.55)])
            },
        };
        assert!(
            check
                .run(0)
                .unwrap_err()
                .to_string()
                .contains("the counter-check passes")
        );
    }
}
