use crate::prelude::*;
use crate::tolerances::by_blind_search;
use experiments::{blind_search::best_pair, polynomials::features, toy::twelve_points};
use statrs::distribution::{self, Continuous};

pub const CHECK: Check = by_blind_search(compare);

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let mut data = twelve_points(rng)?;
    data.y[10] += 4.0;
    let (phi, y) = (features(data.x.coordinates(), 1), DVector::from_vec(data.y));

    let (gaussian, laplace) = (
        distribution::Normal::new(0.0, 0.7)?,
        distribution::Laplace::new(0.0, 0.5)?,
    );
    let log_density =
        |&error: &f64| hypothesis.choose(gaussian.ln_pdf(error), laplace.ln_pdf(error));
    let most_likely = best_pair(5.0, |level, slope| {
        let errors = &y - &phi * nalgebra::dvector![level, slope];
        -errors.iter().map(log_density).sum::<f64>()
    });

    let factor = phi.tr_mul(&phi).cholesky().context("the inputs differ")?;
    Ok([
        route("the most likely line", most_likely),
        route("the normal equations", &factor.solve(&phi.tr_mul(&y))),
    ])
}
