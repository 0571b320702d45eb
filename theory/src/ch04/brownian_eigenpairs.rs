use crate::prelude::*;
use experiments::eigenpairs::{brownian_eigenfunction, brownian_eigenvalue, quantile_nodes};

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 1e-6,
    reason: "the average over n points raises each eigenvalue by about 1/(12n²), which is 5×10⁻⁷. The eigenvectors are exact but for rounding.",
    compare,
};

const COMPARED: usize = 10;

fn compare(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let nodes = quantile_nodes(400, |t| hypothesis.choose(t, t * t))?;
    let mercer = Mercer::new(Brownian, &nodes)?.truncated(COMPARED);
    let found = mercer.eigenfunctions(&nodes)?;
    let x = nodes.coordinates();
    let waves = DMatrix::from_fn(x.len(), COMPARED, |i, j| {
        brownian_eigenfunction(j + 1, x[i])
    });
    let eigenvalues = DVector::from_fn(COMPARED, |j, _| brownian_eigenvalue(j + 1));
    Ok([
        route(
            "eigenpairs of K/n",
            mercer.eigenvalues().iter().chain(&found),
        ),
        route("the formulas", eigenvalues.iter().chain(&waves)),
    ])
}
