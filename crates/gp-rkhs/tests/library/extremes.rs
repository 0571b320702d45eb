//! The methods beyond regression, on inputs from the whole range of `f64`.

use gp_rkhs::prelude::*;
use gp_rkhs::{Result, SeededRng};
use rand::{RngExt, seq::IndexedRandom};

/// A kernel, points, values and a positive parameter, each in a unit of its own.
type Case = (AnyKernel, Points, Vec<f64>, f64);

fn random_case(rng: &mut SeededRng) -> Result<Case> {
    const UNITS: [f64; 11] = [
        5e-324, 1e-300, 1e-160, 1e-9, 1.0, 1.0, 1.0, 1e9, 1e150, 1e300, 4e307,
    ];
    let [of_x, of_y, h, variance, positive] = [(); 5].map(|()| *UNITS.choose(rng).unwrap());
    let [h, variance] = [h, variance].map(|unit| unit.max(f64::MIN_POSITIVE));
    let kernels = [
        Gaussian::new(h)?.scaled(variance)?,
        Linear.scaled(variance)?,
        Brownian.scaled(variance)?,
        AnyKernel::from_fn(move |a, b| (a[0] - b[0]).sqrt() - variance),
    ];
    let n = rng.random_range(0..6);
    let mut multiples =
        |unit: f64| Vec::from_iter((0..n).map(|_| unit * rng.random_range(0..5) as f64));
    let (x, y) = (Points::line(multiples(of_x))?, multiples(of_y));
    Ok((kernels.choose(rng).unwrap().clone(), x, y, positive))
}

/// Hands each answer for a case to its second argument, and may stop at any error.
type Method = fn(Case, &mut dyn FnMut(&[f64]), &mut SeededRng) -> Result<()>;

fn assert_finite_or_refused(method: Method) {
    let (rng, mut answers) = (&mut seeded_rng(1), 0);
    for _ in 0..1500 {
        let case = random_case(rng).unwrap();
        let text = format!("{case:?}");
        let mut see = |values: &[f64]| {
            assert!(
                values.iter().all(|v| v.is_finite()),
                "{values:?} from {text}"
            );
            answers += 1;
        };
        method(case, &mut see, rng).ok();
    }
    assert!(answers > 100, "nearly every case was refused");
}

#[test]
fn rkhs_functions() {
    assert_finite_or_refused(|(kernel, x, y, _), see, _| {
        let f = RkhsFunction::new(kernel.clone(), &x, &y)?;
        for number in [f.norm(), f.norm_squared(), f.inner(&f)] {
            see(number.ok().as_slice());
        }
        see(RkhsFunction::interpolate(kernel, &x, &y)?
            .eval(&x)?
            .as_slice());
        Ok(())
    });
}

#[test]
fn mercer() {
    assert_finite_or_refused(|(kernel, x, y, _), see, rng| {
        let mercer = Mercer::with_weights(kernel, &x, &y)?;
        see(mercer.eigenvalues().as_slice());
        see(mercer.sample(&x, rng)?.as_slice());
        see(mercer.eigenfunctions(&x)?.as_slice());
        see(&[mercer.power_norm_squared(&y, 0.5)?]);
        Ok(())
    });
}

#[test]
fn gaussian_vectors() {
    assert_finite_or_refused(|(kernel, x, y, positive), see, rng| {
        let law = GaussianVector::new(&y, kernel.gram(&x)?)?;
        see(law.sample(rng)?.as_slice());
        see(law.log_density(x.coordinates()).ok().as_slice());
        let given = law.condition(&[0], [positive])?;
        see(given.mean().as_slice());
        see(given.covariance().as_slice());
        Ok(())
    });
}

#[test]
fn linear_models() {
    assert_finite_or_refused(|(kernel, x, y, positive), see, _| {
        let (model, features) = (BayesianLinear::isotropic(positive)?, kernel.gram(&x)?);
        for posterior in [
            model.primal(&features, &y, positive),
            model.dual(&features, &y, 1.0),
        ]
        .iter()
        .flatten()
        {
            see(&[posterior.log_marginal_likelihood()]);
            see(posterior.variance(&features)?.as_slice());
            see(posterior.weights()?.mean().as_slice());
        }
        Ok(())
    });
}

#[test]
fn counts() {
    assert_finite_or_refused(|(kernel, x, y, positive), see, _| {
        let model = PoissonGp::new(Gp::new(kernel)).with_exposures(vec![positive; y.len()]);
        let posterior = model.condition(&x, Vec::from_iter(y.into_iter().map(f64::round)))?;
        see(&[posterior.log_marginal_likelihood()]);
        see(posterior.expected_rate(&x)?.as_slice());
        Ok(())
    });
}

#[test]
fn feature_maps() {
    assert_finite_or_refused(|(kernel, x, y, positive), see, rng| {
        see(Nystrom::new(kernel.clone(), &x)?
            .fit(&x, &y, positive)?
            .predict(&x)?
            .as_slice());
        see(FourierFeatures::new(kernel, 1, 3, rng)?
            .fit(&x, &y, positive)?
            .predict(&x)?
            .as_slice());
        Ok(())
    });
}

#[test]
fn statistics() {
    assert_finite_or_refused(|(kernel, x, y, _), see, rng| {
        let y = Points::line(y)?;
        see(median_distance(&x).ok().as_slice());
        let mmd = Mmd::new(kernel.clone(), &x, &y)?;
        see(&mmd.permutation_test(3, rng)?.permuted);
        see(&[mmd.biased_squared(), mmd.unbiased_squared()?]);
        let hsic = Hsic::new(kernel, Linear, &x, &y)?;
        see(&hsic.permutation_test(3, rng)?.permuted);
        see(&[hsic.biased(), hsic.unbiased()?]);
        Ok(())
    });
}

#[test]
fn quadrature() {
    assert_finite_or_refused(|(kernel, x, y, positive), see, _| {
        let rule = Quadrature::new(kernel, &x, &y, positive)?;
        see(&[rule.worst_case_error(), rule.integrate(&y)?]);
        see(&[rule.worst_case_error_of(&y)?]);
        Ok(())
    });
}
