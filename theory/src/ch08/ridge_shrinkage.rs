use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{Penalty, values_at};
use experiments::toy::twelve_points;

pub const CHECK: Check = on_broken_lines(compare);

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = twelve_points(rng)?;
    let (n, y) = (data.y.len() as f64, DVector::from_column_slice(&data.y));
    let eigen = Laplace::new(H)?.gram(&data.x)?.symmetric_eigen();
    let (kappas, amounts) = (eigen.eigenvalues, eigen.eigenvectors.tr_mul(&y));
    let norm = Penalty::laplace(H);
    let penalty = hypothesis.choose(norm, Penalty { ends: 0.0, ..norm });

    let (mut measured, mut summed) = (Vec::new(), Vec::new());
    for lambda in [1e-4, 1e-3, 1e-2, 1e-1, 1.0] {
        let f = penalty.times(lambda).fit(&data.x, &data.y);
        let values = values_at(&f, &data.x);
        measured.extend(&values);
        measured.extend([(values - &y).norm_squared() / n, norm.of(&f)].map(f64::ln));

        let c = amounts.component_div(&kappas.add_scalar(n * lambda));
        let kept = kappas.component_mul(&c);
        summed.extend(&(&eigen.eigenvectors * &kept));
        summed.extend([(n * lambda).powi(2) * c.norm_squared() / n, kept.dot(&c)].map(f64::ln));
    }
    Ok([
        route("measured on the best broken line", measured),
        route("sums over eigenvalues", summed),
    ])
}
