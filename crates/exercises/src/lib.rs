//! Lists, hands out and grades the coding exercises: `cargo book exercise`.
//!
//! The exercises themselves are the files in `track/tests`. This crate reads them as text, so
//! editing one does not rebuild the program that builds the book.

mod catalogue;
mod compiler;
mod folder;
mod grading;
mod plain;
mod process;
mod report;
mod source;
#[cfg(test)]
mod tests;
mod tutor;

pub use catalogue::load;
pub use report::{Case, Report, Verdict};
pub use source::Exercise;
pub use tutor::Request;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Answers `request` for the checkout at `root`. The code is a failure if an answer does not pass.
pub fn run(root: &Path, request: &Request) -> anyhow::Result<ExitCode> {
    let reply = tutor::Tutor::new(root, root)?.answer(request)?;
    writeln!(io::stdout(), "{}", reply.text.trim_end())?;
    Ok(ExitCode::from(u8::from(reply.failed)))
}
