//! What `cargo test` asks of every exercise.

use crate::{ANSWERS, grader::Grader};
use blocks::Document;
use exercises::{Case, Report, Verdict};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use std::panic::{self, UnwindSafe};
use std::path::Path;

/// An exercise's grader, applied to each of its three answers.
pub struct Answers {
    pub file: &'static str,
    pub solution: fn(&mut Grader),
    pub start: fn(&mut Grader),
    pub wrong: fn(&mut Grader),
}

/// Asserts that the solution in `file` passes, that its starting file and its wrong answer fail,
/// and that each case describes its input and points to a heading of the book.
pub fn check(file: &str) {
    let root = blocks::root().unwrap();
    let exercises = exercises::load(&root).unwrap();
    let exercise = exercises
        .iter()
        .find(|exercise| Path::new(file).ends_with(&exercise.file));
    let exercise = exercise.expect("the file is an exercise");
    let answers = ANSWERS.iter().find(|answers| answers.file == exercise.file);
    let answers = answers.expect("the build script has seen the file");
    let grade = |answer: fn(&mut Grader)| Grader::run(exercise.chapter, &|_| {}, answer);

    let solution = grade(answers.solution);
    assert!(solution.passed(), "the solution fails:\n\n{solution}");

    let wrong = quietly(|| grade(answers.wrong));
    println!(
        "{}\nThe wrong answer is told:\n\n{wrong}",
        exercise.starting_file().unwrap()
    );
    let is_wrong = |case: &Case| matches!(case.verdict, Verdict::Wrong(_));
    assert!(
        wrong.cases.iter().any(is_wrong),
        "no case sees what is wrong with the wrong answer"
    );

    for case in &solution.cases {
        let Case {
            name,
            chapter,
            section,
            ..
        } = case;
        let complete = !case.given.is_empty() && !section.is_empty();
        assert!(complete, "the case “{name}” needs both `given` and `see`");
        let headings = headings(&root, *chapter);
        assert!(
            headings.contains(section),
            "chapter {chapter} has no heading “{section}”, only {headings:#?}"
        );
    }

    let start = quietly(|| grade(answers.start));
    let is_unwritten = |case: &Case| case.verdict == Verdict::Unwritten;
    assert!(
        start.cases.iter().all(is_unwritten),
        "a case never calls the learner's code:\n\n{start}"
    );
}

/// Grades an answer that is expected to panic, without printing those panics.
fn quietly(grade: impl FnOnce() -> Report + UnwindSafe) -> Report {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let report = panic::catch_unwind(grade);
    panic::set_hook(usual_hook);
    report.expect("a grader calls the learner's functions only inside `check`")
}

fn headings(root: &Path, chapter: u32) -> Vec<String> {
    let files = blocks::markdown_files(root, "src").unwrap();
    let prefix = format!("src/{chapter:02}-");
    let file = files
        .iter()
        .find(|file| blocks::with_slashes(file).starts_with(&prefix))
        .unwrap_or_else(|| panic!("there is no chapter {chapter}"));
    let document = Document::read(root, file).unwrap();

    let (mut headings, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(document.text(), blocks::markdown_options()) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(piece) | Event::Code(piece) | Event::InlineMath(piece) => text += &piece,
            Event::End(TagEnd::Heading(_)) => headings.push(text.trim().to_owned()),
            _ => {}
        }
    }
    headings
}
