//! Which rules are kernels, and what they describe.

use crate::prelude::*;
use std::f64::consts::TAU;

drawings![power_rules, kernel_gallery, waves_to_kernel];

fn power_rules() -> Result<Figure> {
    const N: usize = 20;
    let powers = [0.5, 1.0, 1.5, 1.8, 2.0, 2.2, 2.5, 3.0, 4.0];
    let power = Control::slider("power p", powers).starting_at(3.0);
    let (distances, points) = (evenly(0.0, 3.0, 301), Points::grid(0.0, 8.0, N)?);

    Figure::interactive([power], |[p]| {
        let rule = AnyKernel::from_fn(move |a, b| (-(a[0] - b[0]).abs().powf(p)).exp());
        let eigenvalues = gram_eigenvalues(&rule, &points)?;

        let shape = Panel::new(
            "The rule",
            Axis::linear("distance r", 0.0..3.0),
            Axis::linear("covariance", 0.0..1.05),
        )
        .line(&distances, bump(&rule, 0.0, &distances), Ink::Kernel);
        let mut bars = Panel::new(
            "Its matrix",
            Axis::linear("eigenvalues, in order", 0.0..N as f64 + 1.0),
            Axis::linear("eigenvalue", -1.0..6.0),
        )
        .horizontal(0.0, Ink::Muted.thin());
        for (rank, &value) in (1..).zip(&eigenvalues) {
            let ink = if value < 0.0 { Ink::Other } else { Ink::Kernel };
            bars = bars.bars([f64::from(rank)], [value], 0.8, ink);
        }
        let readout = format!("The least eigenvalue is {}.", short(eigenvalues[N - 1]));
        Ok(Scene::new([shape, bars]).with_readout(readout))
    })
}

fn kernel_gallery() -> Result<Figure> {
    let periodic = Periodic::new(0.25, 1.0)?;
    let kernels = [
        (
            "Gaussian",
            AnyKernel::new(Gaussian::new(0.15)?),
            "exp(−r²/2h²), with h = 0.15",
        ),
        (
            "Laplace",
            AnyKernel::new(Laplace::new(0.15)?),
            "exp(−r/h), with h = 0.15",
        ),
        ("linear", AnyKernel::new(Linear), "xx′"),
        (
            "polynomial",
            AnyKernel::from_fn(|a, b| ((2.0 * a[0] - 1.0) * (2.0 * b[0] - 1.0) + 0.2).powi(3)),
            "(uu′ + 0.2)³, with u = 2x − 1",
        ),
        ("Brownian", AnyKernel::new(Brownian), "min(x, x′)"),
        (
            "periodic",
            AnyKernel::new(periodic.clone()),
            "exp(−2 sin²(4πr)), with period 1/4",
        ),
        (
            "periodic × Gaussian",
            periodic * Gaussian::new(0.5)?,
            "the periodic kernel times a Gaussian one with h = 0.5",
        ),
    ];
    let names = kernels.iter().map(|(name, ..)| *name);
    let grid = unit_grid()?;

    Figure::interactive([Control::choice("kernel", names)], |[index]| {
        let (x, (_, kernel, formula)) = (grid.coordinates(), &kernels[index as usize]);
        let bumps = Panel::new(
            "Two bumps",
            Axis::linear("x", 0.0..1.0),
            Axis::linear("k", -0.3..1.1),
        )
        .line(x, bump(kernel, 0.3, x), Ink::Kernel.dashed())
        .named("at 0.3")
        .line(x, bump(kernel, 0.85, x), Ink::Kernel)
        .named("at 0.85");
        let draws = Gp::new(kernel.clone()).samples(&grid, 3, &mut seeded_rng(0))?;
        let curves = unit_panel("Three draws", 3.2).lines(x, draws.column_iter(), Ink::Gp.thin());
        Ok(Scene::new([bumps, curves]).with_readout(format!("k is {formula}.")))
    })
}

fn waves_to_kernel() -> Result<Figure> {
    const MOST_SHOWN: usize = 8;
    const MOST_MARKED: usize = 256;
    let counts = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 256.0, 2048.0];
    let count = Control::slider("number of waves", counts).starting_at(8.0);
    let choice = Control::choice("kernel, h = 1", ["Gaussian", "Laplace"]);
    let kernels = [
        AnyKernel::new(Gaussian::new(1.0)?),
        AnyKernel::new(Laplace::new(1.0)?),
    ];
    let (t, axis) = (evenly(-6.0, 6.0, 241), evenly(-1.0, 1.0, 201));

    Figure::interactive([count, choice], |[count, index]| {
        let (kernel, mut rng) = (&kernels[index as usize], seeded_rng(0));
        let mut frequencies = vec![0.0; count as usize];
        for frequency in frequencies.chunks_mut(1) {
            kernel.draw_frequency(&mut rng, frequency)?;
        }
        let waves = DMatrix::from_fn(t.len(), frequencies.len(), |i, j| {
            (TAU * frequencies[j] * t[i]).cos()
        });

        let marked = &frequencies[..frequencies.len().min(MOST_MARKED)];
        let weights = Panel::new(
            "The frequencies",
            Axis::linear("frequency ξ", -1.0..1.0),
            Axis::linear("density", -0.2..2.7),
        )
        .line(&axis, spectrum(kernel, &axis)?, Ink::Kernel)
        .dots(marked, vec![-0.1; marked.len()], Ink::Data)
        .named(&format!("drawn (up to {MOST_MARKED})"));
        let sum = Panel::new(
            "Their waves",
            Axis::linear("t", -6.0..6.0),
            Axis::linear("value", -1.05..1.05),
        )
        .lines(&t, waves.column_iter().take(MOST_SHOWN), Ink::Muted.thin())
        .named(&format!("waves (up to {MOST_SHOWN})"))
        .line(&t, &waves.column_mean(), Ink::Kernel)
        .named("average")
        .line(&t, bump(kernel, 0.0, &t), Ink::Truth.dashed())
        .named("kernel");
        Ok(Scene::new([weights, sum]))
    })
}
