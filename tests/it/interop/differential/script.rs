//! Reads a file of requests.
//!
//! | Line | Means |
//! |---|---|
//! | `[OPTION...] METHOD PATH [BODY]` | one request; the methods are [`KubeApi::request`]'s and `TABLE` |
//! | `let WORD = TEXT` | `$WORD` stands for the text from here on |
//! | `with [OPTION...]` | options for every request from here on |
//! | an indented line | goes on with the line before |
//!
//! `$NS` is a fresh namespace, and makes other names unique too. A path may begin with `@batch/v1` for that group's
//! part of the namespace. [`Request`] lists the options.
//!
//! [`KubeApi::request`]: crate::support::kube_api::KubeApi::request

const COMMON: &str = r#"
let CORE = /api/v1/namespaces/$NS
let APPS = /apis/apps/v1/namespaces/$NS
let CONTAINER = "name":"app","image":"app:1"
let IDLE = "schedulerName":"nobody"
let SELECTED = "selector":{"matchLabels":{"a":"b"}}
let TEMPLATE = "template":{"metadata":{"labels":{"a":"b"}},"spec":{"containers":[{"name":"a","image":"a"}]}}
"#;

#[derive(Clone, Default)]
pub struct Request {
    /// As it was written.
    pub line: String,
    pub method: String,
    pub path: String,
    pub body: String,
    /// `header=NAME:VALUE`, and `as=USER` and `group=GROUP`, which impersonate.
    pub headers: Vec<(String, String)>,
    /// `await=CODE` or `await=POINTER=VALUE`: each server is asked again until it answers so.
    pub awaited: Option<String>,
    /// `only=POINTER`: compare nothing else of a success.
    pub only: Vec<String>,
    /// `ignore=POINTER`: leave this out. `*` is every member or item.
    pub ignored: Vec<String>,
    /// `message`: compare a failure's wording too.
    pub message: bool,
    /// `warnings`: compare the Warning headers too, but for those about the plane's own limits.
    pub warnings: bool,
    /// `owners`: compare the managed fields too, but for those of the cluster's own parts.
    pub owners: bool,
    /// `setup`: it must succeed on both servers, and is not compared.
    pub setup: bool,
}

impl Request {
    /// Takes the options from the start of `text`, and returns the rest.
    fn take_options<'a>(&mut self, mut text: &'a str) -> &'a str {
        while text.starts_with(|first: char| first.is_ascii_lowercase()) {
            let (option, rest) = text.split_once(' ').unwrap_or((text, ""));
            let mut header = |name: &str, value: &str| self.headers.push((name.to_owned(), value.to_owned()));
            match option.split_once('=').unwrap_or((option, "")) {
                ("as", user) => header("impersonate-user", user),
                ("group", group) => header("impersonate-group", group),
                ("header", pair) => pair.split_once(':').map(|(name, value)| header(name, value)).unwrap(),
                ("await", state) => self.awaited = Some(state.to_owned()),
                ("only", pointer) => self.only.push(pointer.to_owned()),
                ("ignore", pointer) => self.ignored.push(pointer.to_owned()),
                ("message", "") => self.message = true,
                ("warnings", "") => self.warnings = true,
                ("owners", "") => self.owners = true,
                ("setup", "") => self.setup = true,
                _ => panic!("unknown option {option}"),
            }
            text = rest;
        }
        text
    }
}

pub fn read(script: &str, namespace: &str) -> Vec<Request> {
    let mut lines: Vec<String> = Vec::new();
    for line in COMMON.lines().chain(script.lines()).filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        match lines.last_mut().filter(|_| line.starts_with(' ')) {
            Some(last) => last.extend([" ", line.trim()]),
            None => lines.push(line.to_owned()),
        }
    }
    let mut words = vec![("$NS".to_owned(), namespace.to_owned())];
    let (mut defaults, mut requests) = (Request::default(), Vec::new());
    for line in lines {
        let text = words.iter().fold(line.clone(), |text, (word, meaning)| text.replace(word, meaning));
        if let Some((word, meaning)) = text.strip_prefix("let ").and_then(|rest| rest.split_once(" = ")) {
            words.insert(0, (format!("${word}"), meaning.to_owned()));
            // Longest first, so that `$POD` never takes a bite out of `$PODS`.
            words.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
        } else if text.split(' ').next() == Some("with") {
            defaults = Request::default();
            defaults.take_options(text["with".len()..].trim());
        } else {
            let mut request = Request { line, ..defaults.clone() };
            let mut parts = request.take_options(&text).splitn(3, ' ').map(str::to_owned);
            [request.method, request.path, request.body] = [(); 3].map(|()| parts.next().unwrap_or_default());
            if let Some(short) = request.path.strip_prefix('@') {
                let [group, version, rest] = short.splitn(3, '/').collect::<Vec<_>>()[..] else { panic!("{short}") };
                request.path = format!("/apis/{group}/{version}/namespaces/{namespace}/{rest}");
            }
            requests.push(request);
        }
    }
    requests
}
