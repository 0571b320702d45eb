//! The figures of chapter 7.

use crate::prelude::*;
use experiments::coverage;
use experiments::toy::{noisy_wave, three_points, with_noise};
use rand::RngExt;

drawings![
    prior_and_posterior,
    prediction_weights,
    motorcycle_posterior,
    two_bands
];

fn prior_and_posterior() -> Result<Figure> {
    let (data, grid, mut rng) = (three_points()?, unit_grid()?, seeded_rng(0));
    let x = grid.coordinates();
    let prior = Gp::new(toy_kernel()?);
    let posterior = prior.condition(&data.x, &data.y, Noise::Variance(0.01))?;

    let before = unit_panel("Prior", 3.0)
        .normal_band(x, &prior.mean(&grid)?, &prior.variance(&grid)?, Ink::Gp)
        .named("95% band")
        .horizontal(0.0, Ink::Gp)
        .named("prior mean")
        .lines(
            x,
            prior.samples(&grid, 8, &mut rng)?.column_iter(),
            Ink::Gp.thin(),
        )
        .named("draws");
    let after = unit_panel("Posterior", 3.0)
        .posterior(&posterior, &grid)?
        .lines(
            x,
            posterior.samples(&grid, 8, &mut rng)?.column_iter(),
            Ink::Gp.thin(),
        )
        .named("draws");
    Figure::still([before.data(&data), after.data(&data)])
}

fn prediction_weights() -> Result<Figure> {
    let inputs = Points::line(evenly(0.05, 0.75, 8))?;
    let data = noisy_wave(inputs, 0.1, &mut seeded_rng(0));
    let grid = unit_grid()?;
    let place = Control::slider("test point", evenly(0.0, 1.0, 41)).starting_at(0.4);
    let order = Control::toggle("order α", [("5/2", 2.5), ("1/2", 0.5)]);

    Figure::interactive([place, order], |[place, alpha]| {
        let prior = Gp::new(Matern::new(alpha, 0.25)?);
        let posterior = prior.condition(&data.x, &data.y, Noise::Variance(0.01))?;
        let weights = coverage::weights(&prior, &data.x, 0.01, &Points::line([place])?)?;

        let fit = unit_panel("The prediction", 2.2)
            .posterior(&posterior, &grid)?
            .data(&data);
        let bars = Panel::new(
            "Its weights",
            Axis::linear("input", 0.0..1.0),
            Axis::linear("weight", -1.0..1.5),
        )
        .horizontal(0.0, Ink::Muted.thin())
        .bars(data.x.coordinates(), &weights, 0.06, Ink::Gp);
        let readout = format!("The weights add up to {}.", fixed(weights.sum(), 2));
        Ok(
            Scene::new([fit, bars].map(|panel| panel.vertical(place, Ink::Muted.dashed())))
                .with_readout(readout),
        )
    })
}

fn motorcycle_posterior() -> Result<Figure> {
    let (data, grid) = (datasets::motorcycle(), motorcycle_grid()?);
    let scales = [0.5, 1.0, 2.0, 4.0, MOTORCYCLE_H, 10.0, 20.0, 40.0, 80.0];
    let scale = Control::slider("length scale h", scales).shown_as(|h| format!("{h} ms"));
    let noise = Control::slider(
        "noise σ",
        [2.0, 4.0, 8.0, 15.0, 22.0, 30.0, 45.0, 70.0, 100.0],
    )
    .shown_as(|sigma| format!("{sigma} g"));

    Figure::interactive([scale, noise], |[h, sigma]| {
        let posterior = motorcycle_fit(h, sigma * sigma)?;
        Ok(Scene::new([motorcycle_panel("")
            .posterior(&posterior, &grid)?
            .data(&data)]))
    })
}

fn two_bands() -> Result<Figure> {
    const SIGMA: f64 = 0.3;
    let (grid, mut rng) = (unit_grid()?, seeded_rng(0));
    let (x, prior) = (grid.coordinates(), Gp::new(toy_kernel()?));
    let truth = prior.sample(&grid, &mut rng)?;
    let mut measure = || -> Result<Dataset> {
        let places: Vec<usize> = (0..150).map(|_| rng.random_range(0..x.len())).collect();
        let y = with_noise(places.iter().map(|&i| truth[i]), SIGMA, &mut rng);
        Ok(Dataset {
            x: Points::line(places.iter().map(|&i| x[i]))?,
            y,
        })
    };
    let (seen, unseen) = (measure()?, measure()?);
    let posterior = prior.condition(&seen.x, &seen.y, Noise::Variance(SIGMA * SIGMA))?;

    type BandOf = fn(&Posterior, &Points, f64) -> gp_rkhs::Result<gp_rkhs::Band>;
    let show = |title: &str, band_of: BandOf| -> Result<(Panel, String)> {
        let (band, at_dots) = (
            band_of(&posterior, &grid, 0.95)?,
            band_of(&posterior, &unseen.x, 0.95)?,
        );
        let values = Axis::linear("value", truth.min() - 1.0..truth.max() + 1.0);
        let panel = Panel::new(title, Axis::linear("x", 0.0..1.0), values)
            .band(x, &band.lower, &band.upper, Ink::Gp)
            .named("95% band")
            .line(x, &truth, Ink::Truth)
            .named("true curve")
            .data(&unseen);
        Ok((panel, percent(share_inside(&at_dots, &unseen.y))))
    };
    let (curve, curve_holds) = show("For the curve: v(x)", Posterior::credible_band)?;
    let (measurement, measurement_holds) =
        show("For a measurement: v(x) + σ²", Posterior::observation_band)?;
    Ok(Figure::still([curve, measurement])?
        .with_value("curve", curve_holds)
        .with_value("measurement", measurement_holds))
}
