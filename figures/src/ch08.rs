//! The figures of chapter 8.

use crate::prelude::*;
use experiments::toy::twelve_points;

drawings![three_candidates, invisible_part, sum_of_bumps, ridge_filter];

/// The λ of the compromise.
const MODERATE: f64 = 0.0075;

fn three_candidates() -> Result<Figure> {
    let (data, grid) = (twelve_points(&mut seeded_rng(0))?, unit_grid()?);
    let fit = |lambda: f64| -> Result<_> {
        Ok(KernelRidge::new(toy_kernel()?, lambda)?.fit(&data.x, &data.y)?)
    };
    let scores = |lambda: &f64| -> Result<(f64, f64)> {
        let fit = fit(*lambda)?;
        let errors = fit.predict(&data.x)? - DVector::from_column_slice(&data.y);
        Ok((
            errors.norm_squared() / errors.len() as f64,
            fit.function().norm_squared()?,
        ))
    };
    let (misfits, norms): (Vec<f64>, Vec<f64>) = geometrically(1e-9, 10.0, 100)
        .iter()
        .map(scores)
        .collect::<Result<_>>()?;

    let mut curves = unit_panel("Three candidates", 2.0);
    let mut frontier = Panel::new(
        "Their scores",
        Axis::linear("misfit", -0.02..0.6),
        Axis::linear("squared norm", -0.04 * norms[0]..1.1 * norms[0]),
    )
    .line(&misfits, &norms, Ink::Muted);
    for (name, lambda, ink) in [
        ("perfect fit", 1e-9, Ink::Other),
        ("calm", 1.0, Ink::Muted),
        ("compromise", MODERATE, Ink::Kernel),
    ] {
        let (misfit, norm) = scores(&lambda)?;
        curves = curves
            .line(grid.coordinates(), &fit(lambda)?.predict(&grid)?, ink)
            .named(name);
        frontier = frontier.rings([misfit], [norm], ink).named(name);
    }
    let ratio = norms[0] / scores(&MODERATE)?.1;
    Ok(Figure::still([curves.data(&data), frontier])?.with_value("ratio", fixed(ratio, 0)))
}

fn invisible_part() -> Result<Figure> {
    let (kernel, grid) = (toy_kernel()?, unit_grid()?);
    let data = Dataset {
        x: Points::line([0.1, 0.4, 0.65, 0.9])?,
        y: vec![0.3, 0.9, -0.4, 0.2],
    };
    // The interpolant of values that are zero at the four inputs, and not in between, is invisible.
    let centres = Points::line([data.x.coordinates(), &[0.25, 0.52, 0.78]].concat())?;
    let u = RkhsFunction::interpolate(
        kernel.clone(),
        &centres,
        [0.0, 0.0, 0.0, 0.0, -1.0, 0.5, -0.5],
    )?;
    let f = RkhsFunction::interpolate(kernel.clone(), &data.x, &data.y)?;
    let (f_coefficients, u_coefficients) = (
        f.coefficients().clone().resize_vertically(7, 0.0),
        u.coefficients() / u.norm()?,
    );
    let sum = |t: f64| {
        RkhsFunction::new(
            kernel.clone(),
            &centres,
            &f_coefficients + t * &u_coefficients,
        )
    };

    let amounts = evenly(-3.0, 3.0, 25);
    let norms = amounts
        .iter()
        .map(|&t| sum(t)?.norm_squared())
        .collect::<gp_rkhs::Result<Vec<f64>>>()?;
    Figure::interactive(
        [Control::slider("amount t", amounts.clone()).starting_at(2.0)],
        |[t]| {
            let curve = unit_panel("The function", 2.0)
                .line(grid.coordinates(), &f.eval(&grid)?, Ink::Kernel.dashed())
                .named("f")
                .line(grid.coordinates(), &sum(t)?.eval(&grid)?, Ink::Other)
                .named("f + t·u")
                .data(&data);
            let norm = sum(t)?.norm_squared()?;
            let cost = Panel::new(
                "Its cost",
                Axis::linear("t", -3.0..3.0),
                Axis::linear("squared norm", 0.0..12.0),
            )
            .line(&amounts, &norms, Ink::Muted)
            .rings([t], [norm], Ink::Other);
            Ok(Scene::new([curve, cost]).with_readout(format!("Squared norm: {}", fixed(norm, 2))))
        },
    )
}

fn sum_of_bumps() -> Result<Figure> {
    let (data, grid, kernel) = (
        twelve_points(&mut seeded_rng(0))?,
        unit_grid()?,
        toy_kernel()?,
    );
    let fit = KernelRidge::new(kernel.clone(), MODERATE)?.fit(&data.x, &data.y)?;
    let bumps =
        kernel.cross(&grid, &data.x)? * DMatrix::from_diagonal(fit.function().coefficients());
    let panel = unit_panel("", 1.1 * bumps.amax())
        .lines(grid.coordinates(), bumps.column_iter(), Ink::Muted.thin())
        .named("bumps")
        .line(grid.coordinates(), &fit.predict(&grid)?, Ink::Kernel)
        .named("their sum");
    Figure::still([panel.data(&data)])
}

fn ridge_filter() -> Result<Figure> {
    const PATTERNS: usize = 40;
    let (data, grid) = (datasets::motorcycle(), motorcycle_grid()?);
    let lambda = Control::slider("λ", geometrically(1e-7, 1.0, 22))
        .starting_at(0.002)
        .shown_as(scientific);
    let order = Control::toggle("order α", [("5/2", 2.5), ("1/2", 0.5)]);

    let eigenvalues = |alpha| gram_eigenvalues(&Matern::new(alpha, MOTORCYCLE_H)?, &data.x);
    let (smooth, rough) = (eigenvalues(2.5)?, eigenvalues(0.5)?);

    Figure::interactive([lambda, order], |[lambda, alpha]| {
        let kernel = Matern::new(alpha, MOTORCYCLE_H)?;
        let kappas = if alpha > 1.0 { &smooth } else { &rough };
        let shares = kappas[..PATTERNS]
            .iter()
            .map(|kappa| kappa / (kappa + data.y.len() as f64 * lambda));
        let fit = KernelRidge::new(kernel, lambda)?.fit(&data.x, &data.y)?;

        let curve = motorcycle_panel("The fit").data(&data).line(
            grid.coordinates(),
            &fit.predict(&grid)?,
            Ink::Kernel,
        );
        let filter = Panel::new(
            "The filter",
            Axis::linear("pattern j", 0.0..41.0),
            Axis::linear("share that passes", 0.0..1.05),
        )
        .bars(
            evenly(1.0, PATTERNS as f64, PATTERNS),
            shares,
            0.75,
            Ink::Kernel,
        );
        Ok(Scene::new([curve, filter]).with_readout(format!(
            "{} degrees of freedom",
            fixed(fit.degrees_of_freedom()?, 1)
        )))
    })
}
