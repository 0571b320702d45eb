//! What a check is, and how it is judged.

use gp_rkhs::{SeededRng, seeded_rng};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

/// The seed of every check that the book shows.
pub const BOOK_SEED: u64 = 0;

/// Whether a result's hypotheses all hold, or one has been broken on purpose.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hypothesis {
    /// The check: the routes must agree.
    Kept,
    /// The counter-check: the routes must part.
    Broken,
}

impl Hypothesis {
    /// `kept` in the check, and `broken` in the counter-check.
    pub fn choose<T>(self, kept: T, broken: T) -> T {
        match self {
            Self::Kept => kept,
            Self::Broken => broken,
        }
    }
}

/// One way of computing a quantity, and the numbers that it gave.
#[derive(Debug, Clone)]
pub struct Route {
    name: &'static str,
    values: Vec<f64>,
}

/// The route called `name`, which gave `values`.
pub fn route(name: &'static str, values: impl IntoIterator<Item = impl Borrow<f64>>) -> Route {
    Route {
        name,
        values: values.into_iter().map(|value| *value.borrow()).collect(),
    }
}

/// What a check computes: one quantity, by two independent routes.
pub type Routes = anyhow::Result<[Route; 2]>;

/// Takes both routes. All randomness comes from the generator given.
pub type Compare = fn(Hypothesis, &mut SeededRng) -> Routes;

/// The numerical evidence for a result.
#[derive(Debug, Clone, Copy)]
pub struct Check {
    /// `file!()`. The result is the Markdown file of the same name.
    pub file: &'static str,
    /// The largest difference between the routes that counts as agreement.
    pub tolerance: f64,
    /// Why that tolerance and no other, as a plain sentence.
    pub reason: &'static str,
    /// The two routes.
    pub compare: Compare,
}

/// Two routes side by side, where they differ most.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Comparison {
    /// The routes' names.
    pub names: [String; 2],
    /// Their values at the worst place.
    pub values: [f64; 2],
    /// The difference there.
    pub gap: f64,
    /// How many places were compared.
    pub count: usize,
}

/// What a check and its counter-check found, when both came out as they must.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evidence {
    /// With every hypothesis kept.
    pub kept: Comparison,
    /// With one broken.
    pub broken: Comparison,
    /// Whether the seed played a part.
    pub is_random: bool,
}

impl Check {
    /// Runs the check and the counter-check, on the same random numbers.
    pub fn run(&self, seed: u64) -> anyhow::Result<Evidence> {
        let (mut rng, tolerance) = (seeded_rng(seed), self.tolerance);
        let kept = self
            .comparison(Hypothesis::Kept, &mut rng)
            .map_err(|error| error.context("the check could not run"))?;
        anyhow::ensure!(
            kept.gap <= tolerance,
            "the check fails: {kept}, above the tolerance {tolerance:e}"
        );
        let broken = self
            .comparison(Hypothesis::Broken, &mut seeded_rng(seed))
            .map_err(|error| error.context("the counter-check could not run"))?;
        anyhow::ensure!(
            broken.gap > tolerance,
            "the counter-check passes: {broken}, within the tolerance {tolerance:e}"
        );
        Ok(Evidence {
            kept,
            broken,
            is_random: rng != seeded_rng(seed),
        })
    }

    fn comparison(
        &self,
        hypothesis: Hypothesis,
        rng: &mut SeededRng,
    ) -> anyhow::Result<Comparison> {
        let [first, second] = (self.compare)(hypothesis, rng)?;
        let count = first.values.len();
        anyhow::ensure!(
            count == second.values.len(),
            "the routes gave {count} and {} values",
            second.values.len()
        );
        for Route { name, values } in [&first, &second] {
            anyhow::ensure!(
                values.iter().all(|value| value.is_finite()),
                "“{name}” gave a value that is not finite"
            );
        }
        let names = [first.name, second.name].map(String::from);
        let places = first
            .values
            .into_iter()
            .zip(second.values)
            .map(|(a, b)| ((a - b).abs(), [a, b]));
        let worst = places.max_by(|a, b| a.0.total_cmp(&b.0));
        let (gap, values) = worst.ok_or_else(|| anyhow::anyhow!("the routes gave no values"))?;
        Ok(Comparison {
            names,
            values,
            gap,
            count,
        })
    }
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            names: [first, second],
            values: [a, b],
            gap,
            ..
        } = self;
        write!(
            f,
            "“{first}” gave {a} and “{second}” gave {b}, a gap of {gap:.2e}"
        )
    }
}
