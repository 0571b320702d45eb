use crate::prelude::*;
use experiments::eigenpairs::midpoints;
use experiments::regularity::{NODES, leading_eigenvalues, leading_pairs, power_threshold};
use experiments::roughness::{ORDERS, matern_prior};

pub const THRESHOLD: Check = Check {
    file: file!(),
    tolerance: 0.006,
    reason: "the eigenvalues only approach their power law: from j = 8 to 64 they stray from it by a few per cent, which moves the threshold by a few thousandths.",
    compare: threshold,
};
pub const NORMS: Check = Check {
    file: file!(),
    tolerance: 0.09,
    reason: "one path's sum has a standard deviation of at most 0.36 of its mean, so this is five standard errors.",
    compare: norms,
};

const H: f64 = 0.2;
const PATHS: usize = 400;

fn threshold(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let mut measured = Vec::new();
    for alpha in ORDERS {
        measured.push(power_threshold(&leading_eigenvalues(&Matern::new(
            alpha, H,
        )?)?));
    }
    let predicted = ORDERS.map(|alpha| 1.0 - 0.5 / hypothesis.choose(alpha + 0.5, alpha));
    Ok([
        route("θ at which the octaves lie level", measured),
        route("the theorem's threshold", predicted),
    ])
}

fn norms(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let mercer = leading_pairs(&Matern::new(1.5, H)?)?;
    let paths =
        matern_prior(hypothesis.choose(1.5, 0.5), H)?.samples(&midpoints(NODES)?, PATHS, rng)?;
    let mut ratios = Vec::new();
    for theta in [0.65, 0.75, 0.85] {
        let mut total = 0.0;
        for path in paths.column_iter() {
            total += mercer.power_norm_squared(path.as_slice(), theta)?;
        }
        let expected = mercer.eigenvalues().map(|nu| nu.powf(1.0 - theta)).sum();
        ratios.push(total / PATHS as f64 / expected);
    }
    Ok([
        route("paths' sums over the eigenvalues' sum", ratios),
        route("the theorem", [1.0; 3]),
    ])
}
