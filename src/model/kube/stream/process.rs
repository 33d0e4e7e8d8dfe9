//! Both ends of exec and attach: a process's standard streams, its terminal's size, and how it ended.

use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::link::{Lane, Link, OPEN_TIMEOUT, Outlet, Role};
use super::{CHUNK, Connection, Protocol, QUEUE, Stdio, TerminalSize};

/// The lanes as SPDY names them, in the order of their channels.
const LANES: [&str; 5] = ["stdin", "stdout", "stderr", "error", "resize"];

/// Why there is no exit code, when the server gave no reason.
pub(crate) const LOST: &str = "lost the connection to the container";

/// The exit code, or why there is none.
pub(crate) type Outcome = Result<i32, String>;

/// The streams that a request asks for. A terminal has no stderr of its own.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub(crate) stdin: bool,
    pub(crate) stdout: bool,
    pub(crate) stderr: bool,
    pub(crate) tty: bool,
}

impl Wanted {
    /// What [`run`] will use of `io`, which is what its request must ask for.
    pub(crate) fn of(io: &Stdio) -> Self {
        let stderr = io.stderr.is_some() && !io.tty;
        Self { stdin: io.stdin.is_some(), stdout: io.stdout.is_some(), stderr, tty: io.tty }
    }

    fn lanes(self) -> [bool; 5] {
        [self.stdin, self.stdout, self.stderr && !self.tty, true, self.tty]
    }

    fn keep(self, channels: Vec<Lane>) -> [Option<Lane>; 5] {
        let mut channels = channels.into_iter();
        self.lanes().map(|wanted| channels.next().filter(|_| wanted))
    }
}

/// The client: joins `io` to the process at the other end of an upgraded connection. Dropping it hangs up.
pub(crate) async fn run(connection: Connection, protocol: Protocol, io: Stdio) -> Outcome {
    let (link, channels) = Link::start(connection, protocol, Role::Client, LANES.len() as u8).await;
    let wanted = Wanted::of(&io);
    let mut lanes = wanted.keep(channels);
    for ((lane, name), wanted) in lanes.iter_mut().zip(LANES).zip(wanted.lanes()) {
        if wanted && lane.is_none() {
            *lane = Some(link.open(&[("streamtype", name)]).await?);
        }
    }
    let [stdin, stdout, stderr, status, resize] = lanes;
    let input = async {
        if let Some((mut chunks, Lane { outlet, .. })) = io.stdin.zip(stdin) {
            while let Some(chunk) = chunks.recv().await
                && outlet.send(chunk).await
            {}
            outlet.end().await;
        }
    };
    let sizes = async {
        if let Some((mut sizes, Lane { outlet, .. })) = io.resize.zip(resize) {
            while let Some(size) = sizes.recv().await
                && outlet.send(format!("{}\n", json!(size)).into()).await
            {}
        }
    };
    let sending = async {
        tokio::join!(input, sizes);
        std::future::pending().await
    };
    let status = async { Some(status?.message().await) };
    let receiving = async { tokio::join!(status, deliver(stdout, io.stdout), deliver(stderr, io.stderr)).0 };
    tokio::select! {
        status = receiving => outcome_of(&status.unwrap_or_default()),
        never = sending => never,
    }
}

async fn deliver(lane: Option<Lane>, to: Option<mpsc::Sender<Bytes>>) {
    let Some((mut lane, to)) = lane.zip(to) else { return };
    while let Some(chunk) = lane.incoming.recv().await
        && to.send(chunk).await.is_ok()
    {}
}

/// The server: hands the client's streams to `process`, which is dropped if the client goes.
pub(crate) async fn serve<Process: Future<Output = Outcome>>(
    connection: Connection,
    protocol: Protocol,
    wanted: Wanted,
    process: impl FnOnce(Stdio) -> Process,
) {
    let (mut link, channels) = Link::start(connection, protocol, Role::Server, LANES.len() as u8).await;
    let mut lanes = wanted.keep(channels);
    while lanes.iter().zip(wanted.lanes()).any(|(lane, wanted)| wanted && lane.is_none()) {
        let Ok(Some((headers, lane))) = tokio::time::timeout(OPEN_TIMEOUT, link.opened.recv()).await else { return };
        let named = LANES.iter().position(|name| headers.get("streamtype").is_some_and(|kind| kind == name));
        if let Some(at) = named.filter(|at| wanted.lanes()[*at]) {
            lanes[at] = Some(lane);
        }
    }
    link.opened.close();
    let [stdin, stdout, stderr, Some(Lane { outlet: status, .. }), resize] = lanes else { return };
    let (stdout, stderr) = (stdout.map(|lane| lane.outlet), stderr.map(|lane| lane.outlet));
    if protocol.has_channels() {
        // Some clients wait for an empty first message.
        stdout.as_ref().or(stderr.as_ref()).unwrap_or(&status).send(Bytes::new()).await;
    }
    let (stdin, _kept_open) = stdin.map(|lane| (lane.incoming, lane.outlet)).unzip();
    let (to_stdout, output) = stdout.map(queue_for).unzip();
    let (to_stderr, errors) = stderr.map(queue_for).unzip();
    let (to_resize, sizes) = mpsc::channel(QUEUE);
    let io =
        Stdio { stdin, stdout: to_stdout, stderr: to_stderr, tty: wanted.tty, resize: wanted.tty.then_some(sizes) };
    let ended = CancellationToken::new();
    let running = async {
        let _ends = ended.drop_guard_ref();
        process(io).await
    };
    let resizing = ended.run_until_cancelled(read_sizes(resize, to_resize));
    let whole = async { tokio::join!(running, relay(output, &ended), relay(errors, &ended), resizing).0 };
    let outcome = tokio::select! {
        outcome = whole => outcome,
        () = status.abandoned() => return,
    };
    status.send(status_of(outcome).to_string().into()).await;
    status.end().await;
    link.close().await;
}

type Output = (mpsc::Receiver<Bytes>, Outlet);

fn queue_for(outlet: Outlet) -> (mpsc::Sender<Bytes>, Output) {
    let (sender, chunks) = mpsc::channel(QUEUE);
    (sender, (chunks, outlet))
}

/// Sends all that the process wrote before it ended.
async fn relay(output: Option<Output>, ended: &CancellationToken) {
    let Some((mut chunks, outlet)) = output else { return };
    loop {
        let chunk = match ended.run_until_cancelled(chunks.recv()).await {
            Some(chunk) => chunk,
            None => {
                chunks.close();
                chunks.recv().await
            }
        };
        let Some(chunk) = chunk else { return outlet.end().await };
        outlet.send(chunk).await;
    }
}

async fn read_sizes(lane: Option<Lane>, sizes: mpsc::Sender<TerminalSize>) {
    let (Some(mut lane), mut text) = (lane, Vec::new()) else { return };
    while let Some(chunk) = lane.incoming.recv().await {
        text.extend_from_slice(&chunk);
        let mut values = serde_json::Deserializer::from_slice(&text).into_iter();
        let is_unfinished = loop {
            match values.next() {
                Some(Ok(size)) => drop(sizes.try_send(size)),
                other => break other.and_then(Result::err).is_some_and(|cause| cause.is_eof()),
            }
        };
        let used = if is_unfinished && text.len() < CHUNK { values.byte_offset() } else { text.len() };
        text.drain(..used);
    }
}

fn status_of(outcome: Outcome) -> Value {
    match outcome {
        Ok(0) => json!({"metadata": {}, "status": "Success"}),
        Ok(code) => json!({
            "metadata": {}, "status": "Failure", "reason": "NonZeroExitCode",
            "message": format!("command terminated with non-zero exit code: exit code {code}"),
            "details": {"causes": [{"reason": "ExitCode", "message": code.to_string()}]},
        }),
        Err(cause) => json!({
            "metadata": {}, "status": "Failure", "reason": "InternalError", "code": 500,
            "message": format!("Internal error occurred: {cause}"),
            "details": {"causes": [{"message": cause}]},
        }),
    }
}

fn outcome_of(message: &[u8]) -> Outcome {
    if message.is_empty() {
        return Err(LOST.to_owned());
    }
    let status: Value = serde_json::from_slice(message).unwrap_or_default();
    if status["status"] == "Success" {
        return Ok(0);
    }
    let mut causes = status["details"]["causes"].as_array().into_iter().flatten();
    let code = causes.find(|cause| cause["reason"] == "ExitCode").and_then(|it| it["message"].as_str()?.parse().ok());
    code.ok_or_else(|| {
        status["message"].as_str().map_or_else(|| String::from_utf8_lossy(message).into(), str::to_owned)
    })
}
