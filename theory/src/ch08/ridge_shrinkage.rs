use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{Penalty, node_at};
use experiments::toy::twelve_points;

pub const CHECK: Check = on_broken_lines(compare);

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = twelve_points(rng)?;
    let n = data.y.len() as f64;
    let eigen = Laplace::new(H)?.gram(&data.x)?.symmetric_eigen();
    let amounts = eigen
        .eigenvectors
        .tr_mul(&DVector::from_column_slice(&data.y))
        .map(|amount| amount * amount);
    let norm = Penalty::laplace(H);
    let penalty = hypothesis.choose(norm, Penalty { ends: 0.0, ..norm });

    let (mut measured, mut summed) = (Vec::new(), Vec::new());
    for lambda in [1e-4, 1e-3, 1e-2, 1e-1, 1.0] {
        let f = penalty.times(lambda).fit(&data.x, &data.y);
        let errors = data
            .x
            .coordinates()
            .iter()
            .zip(&data.y)
            .map(|(&x, y)| (f[node_at(x)] - y).powi(2));
        measured.extend([errors.sum::<f64>() / n, norm.of(&f)].map(f64::ln));

        let squared_coefficients =
            amounts.component_div(&eigen.eigenvalues.map(|kappa| (kappa + n * lambda).powi(2)));
        let misfit = (n * lambda).powi(2) * squared_coefficients.sum() / n;
        summed.extend([misfit, eigen.eigenvalues.dot(&squared_coefficients)].map(f64::ln));
    }
    Ok([
        route("measured on the best broken line", measured),
        route("sums over eigenvalues", summed),
    ])
}
