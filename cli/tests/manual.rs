//! The examples of the README and the manual do what they say.

mod common;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use common::oddsmith;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every fenced block in a `language`, with the page that it is on.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let pages = [root().to_owned(), root().join("docs")].map(|folder| folder.read_dir().unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut blocks = Vec::new();
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let fenced = text.split("```").skip(1).step_by(2);
        let own = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
        blocks.extend(own.map(|block| (page.clone(), block.to_owned())));
    }
    assert!(!blocks.is_empty(), "the manual has no {language} examples");
    blocks
}

/// A `json` block with a `calc` is a scenario.
#[test]
fn every_scenario_runs() {
    let scenarios = blocks("json").into_iter().filter(|(_, json)| json.contains("\"calc\""));
    for (page, scenario) in scenarios {
        let run = oddsmith(&["run", "-"], &scenario);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{page:?}: {scenario}");
    }
}

/// In a `console` block, a line after `$ ` is run from the root, and prints the lines below it.
#[test]
#[cfg(unix)]
fn every_command_prints_what_is_shown() {
    let folder = Path::new(env!("CARGO_BIN_EXE_oddsmith")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    for (page, session) in blocks("console") {
        for example in format!("\n{session}").split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {line}")])
                .env("PATH", &path)
                .current_dir(root());
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{page:?}: {line}");
        }
    }
}
