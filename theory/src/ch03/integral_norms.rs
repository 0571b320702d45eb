use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{CELLS, Penalty, nodes};

pub const BROWNIAN: Check = Check {
    file: file!(),
    tolerance: 1e-11,
    reason: "these sums are broken lines with corners on the nodes, so only the rounding of 2,000 terms is left.",
    compare: |hypothesis, rng| {
        let kernel = hypothesis.choose(AnyKernel::new(Brownian), Brownian + Constant);
        sums_and_integrals(&kernel, |f| Penalty::SLOPE.of(f), rng)
    },
};

pub const LAPLACE: Check = on_broken_lines(|hypothesis, rng| {
    let mut norm = Penalty::laplace(H);
    norm.ends *= hypothesis.choose(1.0, 0.0);
    sums_and_integrals(&Laplace::new(H)?, |f| norm.of(f), rng)
});

pub const INTEGRATED_BROWNIAN: Check = Check {
    file: file!(),
    tolerance: 1e-5,
    reason: "differences and sums over cells of width δ err by a small multiple of δ², which is 2.5×10⁻⁷.",
    compare: |hypothesis, rng| {
        let kernel = hypothesis.choose(
            AnyKernel::new(IntegratedBrownian),
            IntegratedBrownian + Linear,
        );
        sums_and_integrals(&kernel, bending, rng)
    },
};

/// ∫f″² by the trapezoid rule, from the values at the nodes.
fn bending(f: &DVector<f64>) -> f64 {
    let cells = CELLS as f64;
    let square = |three: &[f64]| ((three[0] - 2.0 * three[1] + three[2]) * cells * cells).powi(2);
    let squares: Vec<f64> = f.as_slice().windows(3).map(square).collect();
    // The two end nodes count half, and borrow their neighbours' values.
    (squares.iter().sum::<f64>() + (squares[0] + squares[CELLS - 2]) / 2.0) / cells
}

/// The squared norms of ten random sums of bumps, from the Gram matrix and from `integral`.
fn sums_and_integrals(
    kernel: &dyn Kernel,
    integral: impl Fn(&DVector<f64>) -> f64,
    rng: &mut SeededRng,
) -> Routes {
    let centres = Points::line([0.1, 0.35, 0.5, 0.8, 0.95])?;
    let (gram, bumps) = (kernel.gram(&centres)?, kernel.cross(&nodes()?, &centres)?);
    let (sums, integrals): (Vec<f64>, Vec<f64>) = (0..10)
        .map(|_| {
            let c = DVector::from_fn(centres.len(), |_, _| rng.random_range(-1.0..1.0)).normalize();
            (c.dot(&(&gram * &c)), integral(&(&bumps * c)))
        })
        .unzip();
    Ok([
        route("from the Gram matrix", sums),
        route("as an integral", integrals),
    ])
}
