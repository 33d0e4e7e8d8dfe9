//! From a key to a job: what must be asked first, and what must be confirmed.

use std::path::Path;

use crate::tui::item::{Health, Subject};
use crate::tui::keys::Action;
use crate::tui::state::{Deed, Dialog, Input, Job, Overlay, Question, Screen, State, Step, Work, naming};

/// How many of the marked objects a question names.
const MOST_NAMED: usize = 6;

/// Does nothing for an action that is no deed.
pub(super) fn begin(state: &mut State, action: Action) {
    let selected = Vec::from_iter(state.subject().cloned());
    let marked: Vec<_> = match state.screen() {
        Screen::List(list) => list.marked().cloned().collect(),
        _ => Vec::new(),
    };
    let reaches_in = matches!(action, Action::Shell | Action::Attach | Action::Forward);
    let takes_one = reaches_in || matches!(action, Action::Edit | Action::Download | Action::Own(_));
    let subjects = if marked.is_empty() || takes_one { selected } else { marked };
    let deed = match action {
        Action::Delete | Action::Kill => Ok(Deed::Delete { at_once: action == Action::Kill }),
        Action::Restart => Ok(Deed::Restart),
        Action::Cordon | Action::Uncordon => Ok(Deed::Cordon(action == Action::Cordon)),
        Action::Drain => Ok(Deed::Drain),
        Action::Edit => Ok(Deed::Edit),
        Action::Shell => Ok(Deed::Shell),
        Action::Attach => Ok(Deed::Attach),
        Action::Forward => Err(Question::Ports),
        Action::Stop => return stop(state, &subjects),
        Action::Own(index) => Ok(Deed::Own(state.config.commands[index].clone())),
        Action::Scale => Err(Question::Replicas),
        Action::Download => Err(Question::DownloadFile),
        Action::Share => Err(Question::Project),
        Action::Copy => Err(Question::Stores),
        Action::Upload => return ask(state, Question::UploadFile, Vec::new()),
        Action::Save => return ask(state, Question::SaveFile { text: whole_text(state) }, subjects),
        _ => return,
    };
    // A tree holds several kinds.
    if let Some(other) = subjects.iter().find(|it| !takes_one && !it.kind().has(action)) {
        return state.tell(Health::Bad, format!("That cannot be done to {}, which is marked.", other.label()));
    }
    match deed {
        Ok(deed) => propose(state, deed, subjects),
        Err(question) => ask(state, question, subjects),
    }
}

fn stop(state: &mut State, forwards: &[Subject]) {
    for job in &mut state.jobs {
        job.cancelled |= forwards.iter().any(|row| row.id().parse() == Ok(job.serial));
    }
}

fn whole_text(state: &State) -> String {
    let (Screen::Text(text), Some(feed)) = (state.screen(), state.feed_of(state.screen())) else {
        return String::new();
    };
    feed.lines.kept.iter().map(|line| text.whole(line).0.into_owned() + "\n").collect()
}

fn ask(state: &mut State, question: Question, subjects: Vec<Subject>) {
    let (what, first) = (naming(&subjects), subjects.first());
    // A name from a server must not choose the folder.
    let file = |ending: &str| {
        let name = first.map_or("", |it| it.name()).replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
        let name = name.trim_start_matches('.');
        if ending.is_empty() || name.ends_with(&format!(".{ending}")) {
            name.to_owned()
        } else {
            format!("{name}.{ending}")
        }
    };
    let (title, line, offer) = match &question {
        Question::Replicas => {
            let replicas = first.and_then(|it| it.replicas()).map(|(_, wanted)| wanted.to_string());
            (format!("Scale {what}"), "To how many replicas?", replicas.unwrap_or_default())
        }
        Question::Ports => {
            let line = "Which? Write 8080:80, or :80 for any free local port. Name none for all that it declares.";
            (format!("Forward ports to {what}"), line, String::new())
        }
        Question::UploadFile => ("Upload an image".to_owned(), "From which file?", String::new()),
        Question::UploadName { file } => {
            let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            (format!("Upload {file}"), "Under which name?", stem)
        }
        Question::DownloadFile => {
            (format!("Download {what}"), "To which file?", file(first.map_or("", |it| it.named("Format"))))
        }
        Question::Project => {
            (format!("Share {what}"), "With which project? A private image becomes shared.", String::new())
        }
        Question::Stores => (format!("Copy {what}"), "To which stores? Name none for all of them.", String::new()),
        Question::SaveFile { .. } => {
            let ending = if let Screen::Text(text) = state.screen() { text.content.form.ending() } else { "" };
            ("Save this text".to_owned(), "To which file?", file(ending))
        }
    };
    open(state, title, vec![line.to_owned()], Step::Ask(question, subjects), &offer);
}

fn open(state: &mut State, title: String, lines: Vec<String>, step: Step, offer: &str) {
    let dialog = Dialog { title, lines, step, input: Input::offering(offer), problem: None };
    state.overlay = Some(Overlay::Dialog(Box::new(dialog)));
}

/// Whatever destroys is asked about, and so is any change to a protected context.
fn propose(state: &mut State, deed: Deed, subjects: Vec<Subject>) {
    let work = Work { deed, subjects, typed: String::new() };
    let half = state.place.half(work.is_in_cloud());
    let protection = half.and_then(|half| half.protection.as_ref()).filter(|_| work.deed.changes());
    if work.deed.danger().is_none() && protection.is_none() {
        return enqueue(state, work);
    }
    let mut lines = vec![format!("Context    {}", half.map_or("", |half| &half.name))];
    match (&state.cloud, work.subjects.as_slice()) {
        (Some(cloud), _) if work.is_in_cloud() => lines.push(format!("Scope      {}", cloud.scope)),
        (_, [only]) if !only.namespace().is_empty() => lines.push(format!("Namespace  {}", only.namespace())),
        _ => {}
    }
    if work.subjects.len() > 1 {
        let line = |it: &Subject| match it.namespace() {
            "" => format!("  {}", it.label()),
            namespace => format!("  {} in {namespace}", it.label()),
        };
        lines.extend(work.subjects.iter().take(MOST_NAMED).map(line));
        lines.extend(work.subjects.len().checked_sub(MOST_NAMED + 1).map(|more| format!("  and {} more", more + 1)));
    }
    lines.extend(work.deed.danger().into_iter().flat_map(|danger| [String::new(), danger.to_owned()]));
    let title = work.title() + "?";
    match protection.map(|protection| protection.context.clone()) {
        Some(context) => {
            lines.extend([String::new(), format!("This is protected. Type {context} to go on.")]);
            open(state, title, lines, Step::Unlock(work, context), "");
        }
        None => open(state, title, lines, Step::Confirm(work), ""),
    }
}

/// For a deed that is about no object.
pub(super) fn start(state: &mut State, deed: Deed) {
    propose(state, deed, Vec::new());
}

fn enqueue(state: &mut State, work: Work) {
    if let Screen::List(list) = state.screen_mut() {
        for subject in &work.subjects {
            list.marks.remove(subject.id());
        }
    }
    state.last_job += 1;
    state.jobs.push(Job { serial: state.last_job, work, reading: None, forwarding: None, cancelled: false });
}

pub(super) fn quit(state: &mut State) {
    let lines: Vec<_> = state.jobs.iter().filter(|job| job.is_lasting()).map(|job| job.work.title()).collect();
    match lines.is_empty() {
        true => state.quitting = true,
        false => open(state, "Quit, and stop what is under way?".to_owned(), lines, Step::Quit, ""),
    }
}

pub(super) fn on_key(state: &mut State, mut dialog: Box<Dialog>, key: &str) {
    let answer = dialog.input.text.trim().to_owned();
    dialog.problem = match (key, &dialog.step) {
        ("esc", _) => return,
        ("y" | "Y" | "ctrl-c", Step::Quit) => return state.quitting = true,
        ("ctrl-c", _) | ("n" | "N" | "q" | "enter", Step::Confirm(_) | Step::Quit) => return,
        ("y" | "Y", Step::Confirm(work)) => return enqueue(state, work.clone()),
        ("enter", Step::Unlock(work, context)) if answer == *context => {
            return enqueue(state, Work { typed: answer, ..work.clone() });
        }
        ("enter", Step::Unlock(..)) => Some("That is not its name."),
        ("enter", Step::Ask(question, _))
            if answer.is_empty() && !matches!(question, Question::Stores | Question::Ports) =>
        {
            Some("Type an answer.")
        }
        ("enter", Step::Ask(Question::UploadFile, _)) => {
            return ask(state, Question::UploadName { file: answer }, Vec::new());
        }
        ("enter", Step::Ask(question, subjects)) => match answered(question, answer) {
            Ok(deed) => return propose(state, deed, subjects.clone()),
            Err(problem) => Some(problem),
        },
        _ => {
            dialog.input.press(key);
            None
        }
    };
    state.overlay = Some(Overlay::Dialog(dialog));
}

fn answered(question: &Question, answer: String) -> Result<Deed, &'static str> {
    let words = || answer.split([' ', ',']).filter(|word| !word.is_empty());
    Ok(match question {
        Question::Replicas => Deed::Scale(answer.parse().map_err(|_| "Type a whole number, from 0 up.")?),
        Question::Ports => Deed::Forward(words().map(str::parse).collect::<Result<_, _>>()?),
        Question::UploadFile => return Err("The image needs a name too."),
        Question::UploadName { file } => Deed::Upload { file: file.clone(), name: answer },
        Question::DownloadFile => Deed::Download(answer),
        Question::Project => Deed::Share(answer),
        Question::Stores => Deed::Copy(words().map(str::to_owned).collect()),
        Question::SaveFile { text } => Deed::Save { file: answer, text: text.clone() },
    })
}
