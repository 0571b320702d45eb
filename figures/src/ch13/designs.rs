//! What well and badly designed experiments measure.

use crate::prelude::*;
use experiments::rates::{Schedule, Setting, cells, sequence};

drawings![naive_slope, nine_cells];

fn naive_slope() -> Result<Figure> {
    // At equal frequencies, the truth on the circle is four times the size of that on the interval.
    // So we make the noise four times as large too, keep λ as it was, and scale the risks back.
    let setting = Setting {
        alpha: 2.5,
        beta: 1.5,
        h: 0.2,
        sigma: 0.4,
    };
    let curve = |sizes: &[f64]| -> Result<_> {
        let mut curve = sequence::curve(setting, Schedule::Power { c: 0.01, p: 1.0 }, sizes)?;
        curve.risks.iter_mut().for_each(|risk| *risk /= 16.0);
        Ok(curve)
    };
    let window = |first: f64| curve(&geometrically(first, 16.0 * first, 5));
    let firsts = geometrically(32.0, 32.0 * 4f64.powi(12), 13);
    let whole = curve(&geometrically(10.0, 1e10, 46))?;
    let slopes = firsts
        .iter()
        .map(|&first| Ok(window(first)?.slope()))
        .collect::<Result<Vec<_>>>()?;

    Figure::interactive(
        [Control::slider("first n", firsts.clone()).starting_at(32.0)],
        |[first]| {
            let part = window(first)?;
            let curve = learning_panel("The whole curve", 10.0..1e10, 1e-9..0.1)
                .line(&whole.sizes, &whole.risks, Ink::Muted)
                .dots(&part.sizes, &part.risks, Ink::Gp)
                .named("the experiment");
            let drift = Panel::new(
                "What five sizes show",
                Axis::log("first n", 10.0..1e9),
                Axis::linear("slope", -0.9..-0.4),
            )
            .horizontal(-0.5, Ink::Truth.dashed())
            .named("the limit")
            .horizontal(-0.75, Ink::Other.dashed())
            .named("minimax")
            .line(&firsts, &slopes, Ink::Muted)
            .rings([first], [part.slope()], Ink::Gp);
            Ok(Scene::new([curve, drift])
                .with_readout(format!("Slope: {}", fixed(part.slope(), 2))))
        },
    )
}

fn nine_cells() -> Result<Figure> {
    let designs = [
        ("circle", cells::on_the_torus()?),
        ("interval", cells::on_the_interval()?),
        ("random", cells::at_random(|_, _| true, &mut seeded_rng(0))?),
    ];
    let [circle, interval, random] = designs.each_ref().map(|(_, cells)| cells);
    let places = evenly(1.0, 9.0, 9);
    let names = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
    let axis = Axis::linear("cell", 0.4..9.6).with_named_ticks(places.iter().copied().zip(names));
    let dashes = |panel: Panel, height: fn(cells::Cell) -> f64, ink: Ink| {
        let dash =
            |panel: Panel, (x, &cell)| panel.line([x - 0.4, x + 0.4], [height(cell); 2], ink);
        places.iter().copied().zip(circle).fold(panel, dash)
    };
    let beside = |shift: f64| places.iter().map(move |x| x + shift);
    let slopes = |cells: &[cells::Cell]| cells.iter().map(|cell| cell.slope).collect::<Vec<_>>();

    let panel = Panel::new("", axis, Axis::linear("slope", -0.9..-0.25));
    let panel = dashes(panel, cells::Cell::predicted, Ink::Truth).named("theory");
    let panel = dashes(panel, cells::Cell::rival, Ink::Other)
        .named("rival")
        .dots(beside(-0.24), slopes(circle), Ink::Gp)
        .named("circle")
        .rings(beside(0.0), slopes(interval), Ink::Gp)
        .named("interval")
        .rings(beside(0.24), slopes(random), Ink::Data)
        .named("random inputs");
    let mut figure = Figure::still([panel])?;
    for (design, cells) in &designs {
        for (name, cell) in names.iter().zip(cells) {
            figure = figure.with_value(
                &format!("{design}-{}", name.to_lowercase()),
                fixed(cell.slope, 3),
            );
        }
    }
    Ok(figure)
}
