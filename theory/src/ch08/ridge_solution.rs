use crate::prelude::*;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 1e-10,
    reason: "the search runs until only rounding is left, and rounding is about a thousand times smaller.",
    compare,
};

const LAMBDA: f64 = 0.02;
const SWEEPS: usize = 500;

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let kernel = Matern::new(1.5, 0.4)?;
    let lattice: Vec<[f64; 2]> = (0..9)
        .map(|i| [f64::from(i / 3) / 2.0, f64::from(i % 3) / 2.0])
        .collect();
    let x = Points::from_rows(&lattice)?;
    let y = DVector::from_fn(x.len(), |_, _| rng.random_range(-1.0..1.0));
    let test = Points::from_coordinates((0..40).map(|_| rng.random()).collect(), 2)?;

    let gram = kernel.gram(&x)?;
    let divisor = hypothesis.choose(x.len() as f64, 1.0);
    let objective =
        |c: &DVector<f64>| (&gram * c - &y).norm_squared() / divisor + LAMBDA * c.dot(&(&gram * c));
    let mut c = DVector::zeros(x.len());
    for i in (0..x.len()).cycle().take(SWEEPS * x.len()) {
        let [below, here, above] = [-1.0, 0.0, 1.0].map(|step| {
            let mut tried = c.clone();
            tried[i] += step;
            objective(&tried)
        });
        c[i] -= (above - below) / (2.0 * (above - 2.0 * here + below));
    }

    let (found, residuals) = (kernel.cross(&test, &x)? * &c, &y - &gram * c);

    let fit = KernelRidge::new(kernel, LAMBDA)?.fit(&x, &y)?;
    let pulls = x.len() as f64 * LAMBDA * fit.coefficients();
    Ok([
        route("blind search", found.iter().chain(&residuals)),
        route("one linear solve", fit.predict(&test)?.iter().chain(&pulls)),
    ])
}
