//! What a fit says of itself: why it stopped, which bounds it reached, and what it refuses.

use crate::problems::{gaussian_prior, scattered, wave};
use crate::support::assert_refused;
use gp_rkhs::datasets::Dataset;
use gp_rkhs::prelude::*;
use gp_rkhs::{Bound, Error, Result, Stop};

#[test]
fn with_nothing_free_a_fit_only_conditions() -> Result<()> {
    let Dataset { x, y } = wave(1.0, 1.0)?;
    let (prior, noise) = (
        Gp::new(Laplace::new(3.0)?.fix_all()),
        Noise::PerPoint(vec![0.1; 30]),
    );
    let fit = prior.fit_with(
        &x,
        &y,
        FitOptions::default().with_fixed_noise(noise.clone()),
    )?;
    assert!(fit.converged() && fit.to_string().contains("h = 3.00e0 (fixed)"));
    assert_eq!(
        fit.log_marginal_likelihood(),
        prior.condition(&x, &y, noise)?.log_marginal_likelihood()
    );
    Ok(())
}

#[test]
fn an_early_stop_is_reported() -> Result<()> {
    let Dataset { x, y } = wave(1.0, 1.0)?;
    let fit = gaussian_prior()?.fit_with(&x, &y, FitOptions::default().with_max_evaluations(3))?;
    assert_eq!(
        (fit.stop(), fit.converged()),
        (Stop::EvaluationLimit, false)
    );

    // With no noise, smooth data ask for a longer length scale than f64 can factorise.
    let smooth: Vec<f64> = x.iter().map(|x| (x[0] / 5.0).sin()).collect();
    let fit = gaussian_prior()?.fit_with(
        &x,
        smooth,
        FitOptions::default().with_fixed_noise(Noise::None),
    )?;
    assert_eq!(fit.stop(), Stop::Stalled);
    assert!(fit.to_string().contains("not converged"));
    Ok(())
}

#[test]
fn a_search_ends_even_where_the_likelihood_is_too_low_to_show_a_gain() -> Result<()> {
    let Dataset { x, y } = wave(1.0, 1e100)?;
    let options = FitOptions::default()
        .local()
        .with_noise_start(1.0)
        .with_max_evaluations(2);
    assert_eq!(
        gaussian_prior()?.fit_with(&x, y, options)?.stop(),
        Stop::EvaluationLimit
    );
    Ok(())
}

#[test]
fn a_parameter_on_a_bound_is_reported() -> Result<()> {
    for kernel in [
        AnyKernel::new(Laplace::new(1.0)?),
        AnyKernel::new(Gaussian::new(1.0)?),
    ] {
        let Dataset { x, y } = scattered(40, 1, 0.0, |x| (9.0 * x[0]).sin())?;
        let fit = Gp::new(kernel.scaled(1.0)?).fit(&x, y)?;
        assert!(fit.converged() && fit.at_bounds() == ["noise"], "{fit}");
        assert_eq!(fit.estimates()[2].at_bound, Some(Bound::Lower));
    }
    Ok(())
}

#[test]
fn a_coordinate_that_cannot_matter_ends_on_its_upper_bound() -> Result<()> {
    // Each time has the same value at both ends of the second coordinate.
    let Dataset { x, y } = wave(1.0, 1.0)?;
    let rows = Vec::from_iter(
        [0.0, 1.0]
            .iter()
            .flat_map(|&end| x.iter().map(move |x| [x[0], end])),
    );
    let prior = Gp::new(Gaussian::with_length_scales(&[5.0, 1.0])?);
    let options = FitOptions::default()
        .local()
        .with_fixed_noise(Noise::Variance(0.01));
    let fit = prior.fit_with(&Points::from_rows(&rows)?, y.repeat(2), options)?;
    assert!(fit.converged() && fit.at_bounds() == ["h[1]"], "{fit}");
    assert_eq!(fit.estimates()[1].at_bound, Some(Bound::Upper));
    Ok(())
}

/// One observation y has the log likelihood −(y²/v + log v)/2 plus a constant. At v = y²eᵗ its
/// slope in log v is about −t/2, and the most that can be gained is about t²/4.
#[test]
fn a_point_is_a_maximum_if_less_than_a_ten_thousandth_is_left_to_gain() -> Result<()> {
    let options = FitOptions::default()
        .local()
        .with_fixed_noise(Noise::None)
        .with_max_evaluations(1);
    for y in [1e-10, 1.0, 1e10] {
        for t in [0.0_f64, 0.005, -0.005, 0.05, -0.05, 3.0, -3.0] {
            let prior = Gp::new(Constant.scaled(y * y * t.exp())?);
            let fit = prior.fit_with(&Points::line([0.0])?, [y], options.clone())?;
            assert_eq!(fit.converged(), t * t / 4.0 < 1e-4, "t = {t}");
        }
    }
    Ok(())
}

#[test]
fn a_parameter_on_a_plateau_goes_to_its_bound_only_for_a_small_gain() -> Result<()> {
    let options = FitOptions::default().local().with_max_evaluations(1);
    // The kernel explains y = ½ with variance to spare, and h has no effect on one point.
    let prior = Gp::new(Gaussian::new(1.0)?);
    let fit = prior.fit_with(
        &Points::line([0.0])?,
        [0.5],
        options.clone().with_noise_start(1e-4),
    )?;
    assert!(fit.converged() && fit.at_bounds() == ["noise"], "{fit}");

    // At this h the likelihood is flat. The far higher one at the upper bound is another hill.
    let prior = Gp::new(Gaussian::new(0.15)?);
    let options = options.with_fixed_noise(Noise::Variance(0.1));
    let fit = prior.fit_with(&Points::line([0.0, 1.0])?, [1.0, 1.0], options)?;
    assert!(fit.converged() && fit.parameter("h")? == 0.15, "{fit}");
    Ok(())
}

#[test]
fn constant_data_give_a_finite_fit_or_a_named_error() -> Result<()> {
    for (n, level) in [(20, 0.1), (20, 5.0), (1, 2.0)] {
        let (x, y) = (Points::grid(0.0, 1.0, n)?, vec![level; n]);
        let fit = gaussian_prior()?.fit(&x, &y)?;
        assert!(
            fit.estimates()
                .iter()
                .all(|estimate| estimate.value.is_normal())
        );
        assert!(n == 1 || fit.at_bounds().contains(&"noise"), "{fit}");
        for mean in [Mean::Constant(level), Mean::Diffuse(Trend::Constant)] {
            assert_eq!(
                gaussian_prior()?.with_mean(mean).fit(&x, &y).unwrap_err(),
                Error::NothingToFit
            );
        }
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_with_its_cause() -> Result<()> {
    let (prior, x, y) = (
        gaussian_prior()?,
        Points::line([0.0, 1.0, 1.0])?,
        [1.0, 2.0, 3.0],
    );
    let with = |options| prior.fit_with(&x, y, options);
    let many = Points::grid(0.0, 1.0, 200_000)?;
    let cases = [
        (prior.fit(&x, [1.0, 2.0]), "y has length 2"),
        (prior.fit(&x, [1.0, f64::NAN, 0.0]), "NaN in row 1"),
        (prior.fit(&x, [1e200, 0.0, 0.0]), "units"),
        (prior.fit(&x, [1e-200, 0.0, 0.0]), "units"),
        (prior.fit(&Points::line([])?, []), "at least 1"),
        (
            Gp::new(Periodic::new(1.0, 1.0)?).fit(&many, many.coordinates()),
            "200000 × 200000",
        ),
        (
            Gp::new(AnyKernel::from_fn(|_, _| f64::NAN).scaled(1.0)?).fit(&x, y),
            "is NaN at the points",
        ),
        (
            with(FitOptions::default().with_noise_start(0.0)),
            "start is 0",
        ),
        (
            with(FitOptions::default().with_max_evaluations(0)),
            "max_evaluations is 0",
        ),
        (
            with(FitOptions::default().with_fixed_noise(Noise::Variance(-1.0))),
            "variance is -1",
        ),
        (
            with(FitOptions::default().with_fixed_noise(Noise::None)),
            "rows 1 and 2",
        ),
    ];
    for (result, cause) in cases {
        assert_refused(result, cause);
    }
    Ok(())
}
