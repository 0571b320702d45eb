use crate::prelude::*;
use crate::tolerances::by_blind_search;
use experiments::{blind_search::best_pair, toy::twelve_points};

pub const CHECK: Check = by_blind_search(compare);

const SIGMA2: f64 = 0.09;

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let (data, test) = (twelve_points(rng)?, Points::grid(0.0, 1.0, 9)?);
    let y = DVector::from_vec(data.y);

    // 0.3 cos 5(x − x′) = φ(x)ᵀΛφ(x′), for φ = (cos 5x, sin 5x) and Λ = 0.3·I.
    let features = |points: &Points| {
        DMatrix::from_fn(points.len(), 2, |i, j| {
            let angle = 5.0 * points.coordinates()[i];
            [angle.cos(), angle.sin()][j]
        })
    };
    let posterior = BayesianLinear::isotropic(0.3)?.primal(&features(&data.x), &y, SIGMA2)?;

    // The RKHS has two dimensions, so the bumps at these two centres span it.
    let kernel = AnyKernel::from_fn(|a, b| 0.3 * (5.0 * (a[0] - b[0])).cos());
    let centres = Points::line([0.0, 0.25])?;
    let (at_inputs, gram) = (kernel.cross(&data.x, &centres)?, kernel.gram(&centres)?);
    let n = y.len() as f64;
    let best = best_pair(10.0, |first, second| {
        let c = nalgebra::dvector![first, second];
        let penalty = hypothesis.choose(c.dot(&(&gram * &c)), c.norm_squared());
        (&at_inputs * &c - &y).norm_squared() / n + SIGMA2 / n * penalty
    });
    let fit = kernel.cross(&test, &centres)? * DVector::from_column_slice(&best);
    let noisy = kernel.gram(&data.x)? + SIGMA2 * DMatrix::identity(y.len(), y.len());
    let solved = noisy.cholesky().context("positive definite")?.solve(&y);
    let formula = kernel.cross(&test, &data.x)? * solved;

    let mean = posterior.mean(&features(&test))?;
    Ok([
        route("from the features", mean.as_slice().repeat(2)),
        route("from the kernel", fit.iter().chain(&formula)),
    ])
}
