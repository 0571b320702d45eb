use crate::prelude::*;
use experiments::eigenpairs::{brownian_eigenvalue, brownian_features};
use experiments::integrals::trapezoid;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 1e-4,
    reason: "the terms after the Mth add up to at most 2/(π²M), which is 8×10⁻⁵.",
    compare,
};

const TERMS: usize = 2500;

fn compare(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let x = Points::grid(0.0, 1.0, 11)?;
    // The distribution is uniform on [0, end].
    let end: f64 = hypothesis.choose(1.0, 0.5);
    let squeezed = Vec::from_iter(x.coordinates().iter().map(|x| x.min(end) / end));
    let features = brownian_features(&squeezed, TERMS) * end.sqrt();
    let series = &features * features.transpose();
    let total = end * (1..=TERMS).map(brownian_eigenvalue).sum::<f64>();
    let diagonal = trapezoid(&|x| Brownian.value(&[x], &[x]), 0.0..end, 100) / end;
    Ok([
        route("Mercer's series", series.iter().chain([&total])),
        route("the kernel", Brownian.gram(&x)?.iter().chain([&diagonal])),
    ])
}
