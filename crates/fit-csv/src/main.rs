//! Fits one column of a CSV file against another, and plots the fit.

use gp_rkhs::prelude::*;
use plotters::prelude::*;
use std::{env, fs, process};

/// A value, or an error of any kind.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SEPARATOR: u8 = b',';
const USAGE: &str = "usage: fit-csv DATA.csv X_COLUMN Y_COLUMN NEW_PLOT.svg";

// ---- Fitting ----

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [] => return println!("{USAGE}"),
        [data, x, y, plot] => run(data, [x, y], plot),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        process::exit(1);
    }
}

fn run(data: &str, names: [&str; 2], plot: &str) -> Result<()> {
    let [x, y] = read(data, names).map_err(|error| format!("{data}: {error}"))?;

    let level = y.iter().sum::<f64>() / y.len() as f64;
    let prior = Gp::new(Matern::new(2.5, 1.0)?.scaled(1.0)?)
        .with_mean(Mean::Constant(level))
        .with_solver(Solver::StateSpace);
    let fit = prior.fit(&Points::line(x)?, &y)?;

    draw(fit.posterior(), names, plot)?;
    println!("{} rows, with average {level:.3e}\n{fit}", y.len());
    Ok(())
}

// ---- Reading ----

/// A line's number, and its fields.
type Row = (usize, Vec<String>);

/// The two named columns, if they are fit to use.
fn read(path: &str, [x_name, y_name]: [&str; 2]) -> Result<[Vec<f64>; 2]> {
    let rows = rows(path)?;
    let (x, y) = (column(&rows, x_name)?, column(&rows, y_name)?);
    if x.len() < 3 || x.iter().all(|&value| value == x[0]) {
        Err("a fit needs three rows, and two different inputs")?;
    }
    // A very short column, such as 1, 2, 3, may end in its total by chance.
    let (n, line) = (x.len() - 1, rows[x.len()].0);
    let share = |v: &[f64]| v[..n].iter().sum::<f64>() / v[n];
    if n > 3 && [share(&x), share(&y)].iter().all(|s| (s - 1.0).abs() < 1e-3) {
        Err(format!("row {line}: this is the total of those above; delete it"))?;
    }
    Ok([x, y])
}

/// The rows that are not blank.
fn rows(path: &str) -> Result<Vec<Row>> {
    let text = String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n");
    // The space keeps `csv` from skipping an empty line, which we must count.
    let text = text.replace(['\r', '\n'], " \n");
    let mut layout = csv::ReaderBuilder::new();
    layout.delimiter(SEPARATOR).has_headers(false).flexible(true);
    let mut rows: Vec<Row> = Vec::new();
    for (row, line) in layout.from_reader(text.as_bytes()).records().zip(1..) {
        let row = row?;
        if row.as_slice().contains('\n') {
            Err(format!("row {line}: a field runs on; is a \" missing?"))?;
        }
        rows.push((line, row.iter().map(|field| field.trim().into()).collect()));
    }
    rows.retain(|(_, fields)| !fields.concat().is_empty());
    Ok(rows)
}

/// The numbers under the heading `name`.
fn column(rows: &[Row], name: &str) -> Result<Vec<f64>> {
    let (line, names) = rows.first().ok_or("the file is empty")?;
    let place = names.iter().position(|other| other == name).ok_or(format!(
        "row {line}: no column {name:?} in {names:?}; the file must be UTF-8 and \
         start with the names; for semicolons or tabs, change SEPARATOR"
    ))?;
    if names[place + 1..].contains(&names[place]) {
        Err(format!("row {line}: several columns are called {name:?}"))?;
    }
    let mut numbers = Vec::new();
    for (line, fields) in &rows[1..] {
        let (width, found) = (names.len(), fields.len());
        if found != width {
            Err(format!("row {line}: expected {width} fields, found {found}"))?;
        }
        let field = &fields[place];
        let number = field.parse().ok().filter(|x: &f64| x.is_finite());
        numbers.push(number.ok_or_else(|| {
            format!("row {line}: {name} is {field:?}, not a number like -1234.5")
        })?);
    }
    Ok(numbers)
}

// ---- Drawing ----

/// Plots the data, the posterior mean and its band, in a new SVG file.
fn draw(posterior: &Posterior, names: [&str; 2], path: &str) -> Result<()> {
    let x = DVector::from_column_slice(posterior.inputs().coordinates());
    let y = DVector::from_column_slice(posterior.observations());
    let grid = Points::grid(x.min(), x.max(), 800)?;
    let band = posterior.credible_band(&grid, 0.95)?;
    let heights = y.min().min(band.lower.min())..y.max().max(band.upper.max());
    let [lower, mean, upper] = [&band.lower, &band.mean, &band.upper]
        .map(|y| Vec::from_iter(grid.iter().zip(y).map(|(x, &y)| (x[0], y))));
    let outline = [lower, upper.into_iter().rev().collect()].concat();

    // This fails if the file exists, so nothing is ever overwritten.
    fs::File::create_new(path)
        .map_err(|error| format!("{path} must be a new file: {error}"))?;
    let canvas = SVGBackend::new(path, (960, 540)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Posterior mean and 95% credible band", ("sans-serif", 22))
        .margin(30)
        .x_label_area_size(40)
        .y_label_area_size(80)
        .build_cartesian_2d(x.min()..x.max(), heights)?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh().x_desc(names[0]).y_desc(names[1]).draw()?;
    chart.draw_series([Polygon::new(outline, BLUE.mix(0.2))])?;
    let dots = x.iter().zip(&y).map(|(&x, &y)| Circle::new((x, y), 2, BLACK));
    chart.draw_series(dots)?;
    chart.draw_series([PathElement::new(mean, BLUE)])?;
    Ok(canvas.present()?)
}
