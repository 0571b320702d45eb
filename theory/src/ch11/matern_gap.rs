use crate::prelude::*;
use experiments::regularity::{TraceTest, increments, slope_per_doubling};

pub const LINE: Check = Check {
    file: file!(),
    tolerance: 0.03,
    reason: "the power law is exact only in the limit. The gap of 1 is the slowest to settle: its slope is off by about 0.3 δ/h, where the coarsest spacing δ is 0.08 h.",
    compare: line,
};
pub const SQUARE: Check = Check {
    file: file!(),
    tolerance: 0.15,
    reason: "on such coarse grids the points on the edges, a sixth or more of all, still count. The slopes for the next dimension are 1 away.",
    compare: square,
};

fn line(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let test = TraceTest::new(&Laplace::new(0.4)?, 1, &[32, 64, 128, 256, 512])?;
    let gaps = [0.0, 0.25, 0.4, 0.5, 0.6, 0.75, 1.0];
    let series = |traces: Vec<f64>| hypothesis.choose(increments(&traces), traces);
    compare(&test, 0.4, &gaps, series, 1.0)
}

fn square(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let test = TraceTest::new(&Laplace::new(1.0)?, 2, &[6, 12, 24])?;
    let (gaps, d) = ([0.5, 0.75, 1.0, 1.25], hypothesis.choose(2.0, 1.0));
    compare(&test, 1.0, &gaps, |traces| increments(&traces), d)
}

/// The slope of `series` of the traces, against its prediction for dimension `d`, at each gap.
fn compare(
    test: &TraceTest,
    h: f64,
    gaps: &[f64],
    series: impl Fn(Vec<f64>) -> Vec<f64>,
    d: f64,
) -> Routes {
    let mut slopes = Vec::new();
    for gap in gaps {
        slopes.push(slope_per_doubling(&series(
            test.traces(&Matern::new(0.5 + gap, h)?)?,
        )));
    }
    Ok([
        route("measured slope", slopes),
        route("d − 2 × gap", gaps.iter().map(|gap| d - 2.0 * gap)),
    ])
}
