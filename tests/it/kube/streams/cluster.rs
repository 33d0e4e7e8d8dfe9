//! A cluster with one pod, `web`, whose commands run in the sandbox's folder `pod`. It speaks one WebSocket protocol.

use std::path::PathBuf;
use std::process::Stdio;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::kube::pointed_at;
use crate::support::Sandbox;

pub const V5: &str = "v5.channel.k8s.io";
pub const V4: &str = "v4.channel.k8s.io";
const SUCCESS: &[u8] = br#"{"status":"Success"}"#;

struct Channels(WebSocketStream<BufReader<TcpStream>>);

impl Channels {
    async fn send(&mut self, channel: u8, bytes: &[u8]) {
        // The client may have left.
        let _ = self.0.send([&[channel], bytes].concat().into()).await;
    }

    async fn next(&mut self) -> Option<(u8, Vec<u8>)> {
        loop {
            let message = self.0.next().await?.ok()?;
            if message.is_binary() {
                return message.into_data().split_first().map(|(channel, bytes)| (*channel, bytes.to_vec()));
            }
        }
    }
}

/// Programs in `pod/bin` come before the machine's.
pub fn speaking(protocol: &'static str) -> Sandbox {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let sandbox = pointed_at(json!({"server": format!("http://{}", listener.local_addr().unwrap())}), json!({}));
    let folder = sandbox.path("pod");
    std::fs::create_dir(&folder).unwrap();
    std::thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(serve(BufReader::new(socket), protocol, folder.clone()));
            }
        });
    });
    sandbox
}

async fn serve(mut socket: BufReader<TcpStream>, protocol: &str, folder: PathBuf) -> Option<()> {
    let mut head = String::new();
    while socket.read_line(&mut head).await.ok()? > 2 {}
    let target = head.split(' ').nth(1)?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let all = |name: &str| {
        let pairs = form_urlencoded::parse(query.as_bytes());
        pairs.filter(|(key, _)| key == name).map(|(_, value)| value.into_owned()).collect::<Vec<_>>()
    };
    if header("sec-websocket-protocol") != Some(protocol) {
        let containers = json!([{"name": "app", "stdin": true, "tty": true}, {"name": "side"}]);
        let pod = json!({"metadata": {"name": "web", "namespace": "default"}, "kind": "Pod",
            "spec": {"containers": containers, "restartPolicy": "Always"}, "status": {"phase": "Running"}});
        let (status, body) = if path.ends_with("/pods/web") { (200, pod.to_string()) } else { (403, "no".to_owned()) };
        let answer = format!("HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        return socket.write_all(answer.as_bytes()).await.ok();
    }
    let proof = derive_accept_key(header("sec-websocket-key")?.as_bytes());
    let answer = format!(
        "HTTP/1.1 101 \r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {proof}\r\n\
         Sec-WebSocket-Protocol: {protocol}\r\n\r\n"
    );
    socket.write_all(answer.as_bytes()).await.ok()?;
    let mut channels = Channels(WebSocketStream::from_raw_socket(socket, Role::Server, None).await);
    match (all("ports").first(), &all("command")[..]) {
        (Some(port), _) => greet(&mut channels, port.parse().ok()?).await?,
        (_, [only]) if only == "hang-up" => return None,
        _ if !all("tty").is_empty() => echo_terminal(&mut channels).await?,
        (_, command) => run(&mut channels, command, !all("stdin").is_empty(), folder).await?,
    }
    channels.0.close(None).await.ok()?;
    while channels.next().await.is_some() {}
    Some(())
}

/// Every port but 81 answers the first thing that it is told.
async fn greet(channels: &mut Channels, port: u16) -> Option<()> {
    channels.send(0, &port.to_le_bytes()).await;
    channels.send(1, &port.to_le_bytes()).await;
    if port == 81 {
        channels.send(1, b"connection refused").await;
    } else {
        let (_, said) = channels.next().await?;
        channels.send(0, format!("{port} heard {}", String::from_utf8_lossy(&said)).as_bytes()).await;
    }
    Some(())
}

/// Shows each size and key, until Ctrl-D.
async fn echo_terminal(channels: &mut Channels) -> Option<()> {
    loop {
        let shown = match channels.next().await? {
            (0, keys) if keys == [4] => break,
            (0, keys) => format!("keys {keys:?}"),
            (_, size) => String::from_utf8_lossy(&size).trim().to_owned(),
        };
        channels.send(1, format!("{shown}\r\n").as_bytes()).await;
    }
    channels.send(3, SUCCESS).await;
    Some(())
}

async fn run(channels: &mut Channels, command: &[String], has_stdin: bool, folder: PathBuf) -> Option<()> {
    let mut input = Vec::new();
    while has_stdin && let (0, bytes) = channels.next().await? {
        input.extend(bytes);
    }
    let path = format!("{}/bin:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut process = tokio::process::Command::new(&command[0]);
    process.args(&command[1..]).current_dir(folder).env("PATH", path).kill_on_drop(true);
    let mut child = process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut stdout, mut output) = (child.stdin.take()?, child.stdout.take()?, Vec::new());
    let feeding = async move { stdin.write_all(&input).await };
    let ended = tokio::join!(child.wait_with_output(), feeding, stdout.read_to_end(&mut output)).0.unwrap();
    for chunk in output.chunks(10_000) {
        channels.send(1, chunk).await;
    }
    channels.send(2, &ended.stderr).await;
    let cause = json!({"reason": "ExitCode", "message": ended.status.code()?.to_string()});
    let failure = json!({"status": "Failure", "reason": "NonZeroExitCode", "details": {"causes": [cause]}}).to_string();
    channels.send(3, if ended.status.success() { SUCCESS } else { failure.as_bytes() }).await;
    Some(())
}
