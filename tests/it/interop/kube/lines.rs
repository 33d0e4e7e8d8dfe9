//! The command lines in `lines/*.sh`, each run with `k` as cairn and as kubectl. `LINES_OF=prefix` chooses files.
//!
//! Each file gets a namespace for either tool, named in `$NS`, and a folder that holds `web.yaml` and a copy of
//! `lines/files`. `lines/files/helpers.sh` is read before each line. A line that begins with `#` is a remark.
//!
//! Both runs of a line must print the same; JSON may differ in the order of its keys. Both must exit with 0, unless the
//! line ends in one of these, where the phrase is optional and must be on both tools' stderr:
//!
//! | Ending | cairn exits with | kubectl exits with |
//! |---|---|---|
//! | `#0 phrase` | 0 | 0 |
//! | `#1 phrase` | 1 | 1 |
//! | `#2 phrase` | 2, for misuse | 1 |

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Space, assert_no, difference, lines};
use crate::support::Run;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/interop/kube/lines")
}

fn files() -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = all.filter(|path| path.extension().is_some_and(|extension| extension == "sh")).collect();
    files.sort();
    files
}

fn commands(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.starts_with('#'))
}

/// With the keys in order, if all that it printed is JSON objects.
fn sorted(mut run: Run) -> Run {
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(&run.stdout).into_iter().collect();
    if let Some(values) = values.ok().filter(|values| values.iter().all(Value::is_object)) {
        run.stdout = values.iter().map(|value| format!("{value:#}\n")).collect();
    }
    run
}

fn compare(line: &str, ours: &Space, theirs: &Space) -> Option<String> {
    let script = format!(". ./helpers.sh\n{line}");
    let (ours, mut theirs) = std::thread::scope(|scope| {
        let theirs = scope.spawn(|| sorted(theirs.run("kubectl", &script)));
        (sorted(ours.run("cairn", &script)), theirs.join().unwrap())
    });
    let ending = |code: i32| line.rsplit_once(&format!(" #{code}")).map(|(_, phrase)| (code, phrase.trim()));
    let (code, phrase) = (0..=2).find_map(ending).unwrap_or((0, ""));
    // With JSON output, cairn's last error is JSON too.
    let is_as_said = |run: &Run, code| run.code == Some(code) && run.stderr.replace("\\\"", "\"").contains(phrase);
    if !is_as_said(&ours, code) || !is_as_said(&theirs, code.min(1)) {
        let shown = |run: &Run| format!("exit {:?}\n{}", run.code, run.stderr);
        return Some(format!("$ {line}\n--- cairn: {}--- kubectl: {}", shown(&ours), shown(&theirs)));
    }
    theirs.code = ours.code;
    difference(line, &ours, &theirs)
}

#[test]
#[ignore = "needs the labs"]
fn each_line_prints_and_does_what_it_does_with_kubectl() {
    let prefix = std::env::var("LINES_OF").unwrap_or_default();
    let mut differences = Vec::new();
    for file in files().into_iter().filter(|file| file.file_name().unwrap().to_string_lossy().starts_with(&prefix)) {
        let [ours, theirs] = [(); 2].map(|()| Space::new());
        [&ours, &theirs].iter().for_each(|space| drop(space.ok(&format!("cp -R '{}'/files/. .", folder().display()))));
        let text = std::fs::read_to_string(&file).unwrap();
        differences.extend(commands(&text).map(|line| compare(line, &ours, &theirs)));
    }
    assert!(!differences.is_empty(), "no file begins with {prefix:?}");
    assert_no(differences.into_iter());
}
