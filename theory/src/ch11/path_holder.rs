use crate::prelude::*;
use experiments::regularity::{STEPS, differences, order_from_differences, slope_per_doubling};
use experiments::roughness::{ORDERS, matern_prior};

pub const ON_AVERAGE: Check = Check {
    file: file!(),
    tolerance: 0.07,
    reason: "the estimate from one path has a standard deviation of about 0.016, and this is a little over four of them. The smoothness s of the RKHS is 0.5 away.",
    compare: on_average,
};

pub const AT_WORST: Check = Check {
    file: file!(),
    tolerance: 0.1,
    reason: "the largest of n differences carries a factor near √(log n), which lowers the slope by up to 0.06. To that we add five standard errors of 0.008.",
    compare: at_worst,
};

fn on_average(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let (x, mut slopes) = (Points::grid(0.0, 1.0, 4096)?, Vec::new());
    for alpha in ORDERS {
        let path = matern_prior(alpha, 0.2)?.sample(&x, rng)?;
        slopes.push(order_from_differences(
            path.as_slice(),
            hypothesis.choose(3, 1),
        ));
    }
    Ok([
        route("slope of the differences", slopes),
        route("α", ORDERS),
    ])
}

fn at_worst(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    const PATHS: usize = 40;
    let (x, mut slopes) = (Points::grid(0.0, 1.0, 4096)?, Vec::new());
    let height = hypothesis.choose(0.0, 10.0);
    for alpha in ORDERS {
        let flaw = DVector::from_column_slice(x.coordinates()).map(|x| {
            if x > 0.5 {
                height * (x - 0.5).powf(alpha - 0.5)
            } else {
                0.0
            }
        });
        let mut total = 0.0;
        for path in matern_prior(alpha, 0.2)?
            .samples(&x, PATHS, rng)?
            .column_iter()
        {
            let path = path + &flaw;
            let largest = |step| DVector::from_vec(differences(path.as_slice(), step, 3)).amax();
            total += slope_per_doubling(&STEPS.map(largest));
        }
        slopes.push(total / PATHS as f64);
    }
    Ok([
        route("slope of the largest differences", slopes),
        route("α", ORDERS),
    ])
}
