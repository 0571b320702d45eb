use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{Penalty, nodes};
use std::f64::consts::TAU;

pub const CHECK: Check = on_broken_lines(compare);

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let phase = rng.random_range(0.0..TAU);
    let wave = |x: &f64| (5.0 * x + phase).sin();
    let (nodes, centres) = (nodes()?, Points::grid(0.0, 1.0, 11)?);
    let f = DVector::from_iterator(nodes.len(), nodes.coordinates().iter().map(wave));

    let norm = Penalty::laplace(H);
    let bumps = Laplace::new(hypothesis.choose(H, 2.0 * H))?.cross(&nodes, &centres)?;
    let products = bumps
        .column_iter()
        .map(|bump| (norm.of(&(&f + bump)) - norm.of(&(&f - bump))) / 4.0);
    Ok([
        route("inner product with the bump", products),
        route(
            "value at its centre",
            centres.coordinates().iter().map(wave),
        ),
    ])
}
