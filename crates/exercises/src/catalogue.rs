//! The exercises, as a learner and the book's pages see them.

use crate::plain::plain_text;
use crate::source::{self, Exercise};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};

/// Where the exercises are, from the root of the checkout.
const FOLDER: &str = "crates/exercises/track/tests";

/// What a learner types, before an exercise's name.
pub const COMMAND: &str = "cargo book exercise";

/// Reads every exercise of the checkout at `root`, in the order of the book.
pub fn load(root: &Path) -> Result<Vec<Exercise>> {
    let exercises = source::read_all(&root.join(FOLDER)).map_err(|fault| anyhow!(fault))?;
    for exercise in &exercises {
        // The author should be the one to learn that a formula has no plain form.
        for markdown in exercise
            .hints
            .iter()
            .chain([&exercise.title, &exercise.task])
        {
            plain_text(markdown).with_context(|| blocks::with_slashes(exercise.path()))?;
        }
    }
    Ok(exercises)
}

impl Exercise {
    /// Its file, from the root of the checkout.
    pub fn path(&self) -> PathBuf {
        Path::new(FOLDER).join(&self.file)
    }

    /// The file that the learner is given.
    pub fn starting_file(&self) -> Result<String> {
        let command = format!("{COMMAND} {}", self.name);
        let heading = format!(
            "{} (chapter {})\n\n{}\n\n\
             Replace each `todo!()`, and keep the functions' names and types. Then:\n\n    \
             {command}           grades this file\n    \
             {command} --hint    gives a hint",
            plain_text(&self.title)?,
            self.chapter,
            plain_text(&self.task)?,
        );
        let comment = |line| format!("// {line}").trim_end().to_owned() + "\n";
        Ok(heading.lines().map(comment).collect::<String>() + "\n" + &self.skeleton)
    }
}
