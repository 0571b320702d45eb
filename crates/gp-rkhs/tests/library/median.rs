//! The median distance between points.

use crate::support::{assert_close, assert_refused, mapped, uniform_points};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn the_median_distance_agrees_with_sorting_in_any_units() -> Result<()> {
    let rng = &mut seeded_rng(7);
    for (n, dim) in [(2, 1), (4, 3), (7, 2), (300, 2)] {
        let x = uniform_points(n, dim, rng)?;
        let columns = DMatrix::from_column_slice(dim, n, x.coordinates());
        let pairs = (0..n).flat_map(|j| (0..j).map(move |i| (i, j)));
        let mut all = Vec::from_iter(
            pairs.map(|(i, j)| columns.column(i).metric_distance(&columns.column(j))),
        );
        all.sort_by(f64::total_cmp);
        let expected = (all[(all.len() - 1) / 2] + all[all.len() / 2]) / 2.0;
        for unit in [1.0, 1e-200, 1e200] {
            assert_close(
                [median_distance(&mapped(&x, |x| x * unit)?)? / unit],
                [expected],
                1e-14,
            );
        }
    }
    Ok(())
}

#[test]
fn the_median_is_exact_when_the_distances_are_too_many_to_hold() -> Result<()> {
    // Among the integers below n, the distance d occurs n − d times.
    let n = 2002;
    let distances = (1..n).flat_map(|d| std::iter::repeat_n(d, n - d));
    let expected = distances.clone().nth(n * (n - 1) / 4).unwrap();
    assert_eq!(
        median_distance(&Points::line((0..n).map(|i| i as f64))?)?,
        expected as f64
    );

    // With 1081 points at 0 and 1035 at 1, exactly half of the distances are 0.
    let two_places = |ones| Points::line((0..2116).map(|i| f64::from(i < ones)));
    assert_eq!(median_distance(&two_places(1035)?)?, 0.5);
    assert_eq!(median_distance(&two_places(1036)?)?, 1.0);
    assert_refused(median_distance(&two_places(1034)?), "median distance is 0");
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    assert_refused(median_distance(&Points::line([1.0])?), "needs at least 2");
    assert_refused(
        median_distance(&Points::line([-1e308, 1e308])?),
        "not finite",
    );
    Ok(())
}
