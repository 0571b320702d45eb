//! Lists of points.

use crate::support::assert_refused;
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn only_a_list_with_no_points_is_empty() -> Result<()> {
    for n in 0..3 {
        let x = Points::grid(0.0, 1.0, n)?;
        assert_eq!([x.is_empty(), x.view().is_empty()], [n == 0; 2]);
    }
    Ok(())
}

#[test]
fn a_bad_point_is_named_by_its_row() {
    let rows = [[0.0, 1.0], [2.0, 3.0], [4.0, f64::NAN]];
    assert_refused(Points::from_rows(&rows), "NaN in row 2,");
    let short = "row 3 has 1 coordinates";
    assert_refused(Points::from_coordinates(vec![0.0; 7], 2), short);
    let ragged = [2, 2, 2, 1].map(|dim| vec![0.0; dim]);
    assert_refused(Points::from_rows(&ragged), short);
}

#[test]
fn a_grid_too_wide_or_too_long_is_refused_by_name() {
    for (reach, count, name) in [(1e308, 3, "end − start"), (1.0, usize::MAX, "count")] {
        let error = Points::grid(-reach, reach, count).unwrap_err();
        assert!(error.to_string().starts_with(name), "{error}");
    }
}
