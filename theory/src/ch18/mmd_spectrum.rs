use super::{difference_weights, two_samples};
use crate::prelude::*;
use std::f64::consts::TAU;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 1e-12,
    reason: "the integrand is so smooth, and falls so fast, that a sum over this grid errs only by rounding.",
    compare,
};

const H: f64 = 0.3;
const SPACING: f64 = 0.05;

fn compare(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let (samples, kernel) = (two_samples()?, Gaussian::new(H)?);
    let pooled = samples[0].followed_by(&samples[1])?;
    let weights = difference_weights(&samples);
    let mut integral = 0.0;
    for frequency in (-200..=200).map(|step| f64::from(step) * SPACING) {
        let gap = |wave: fn(f64) -> f64| -> f64 {
            let angle = hypothesis.choose(TAU, 1.0) * frequency;
            let terms = pooled.iter().zip(&weights);
            terms.map(|(x, weight)| weight * wave(angle * x[0])).sum()
        };
        let squared_gap = gap(f64::cos).powi(2) + gap(f64::sin).powi(2);
        integral += SPACING * squared_gap * kernel.spectral_density(&[frequency])?;
    }
    let mmd = Mmd::new(kernel, &samples[0], &samples[1])?;
    Ok([
        route("integral over the frequencies", [integral]),
        route("three averages of the kernel", [mmd.biased_squared()]),
    ])
}
