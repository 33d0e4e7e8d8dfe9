//! A loopback server that answers as a test tells it to, and remembers what it was asked.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Asked {
    pub method: String,
    /// With its query.
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

impl Asked {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    fn read(stream: impl Read) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let mut words = head.first()?.split(' ').map(str::to_owned);
        let pairs = head.iter().skip(1).filter_map(|line| line.split_once(':'));
        let headers: BTreeMap<_, _> =
            pairs.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned())).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        Some(Self { method: words.next()?, path: words.next()?, headers, body })
    }
}

pub struct Answer {
    status: u16,
    headers: String,
    body: Vec<u8>,
}

impl Answer {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: String::new(), body: body.into() }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::new(status, body.to_string()).header("Content-Type", "application/json")
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    fn write(self, mut stream: impl Write) {
        let Self { status, headers, body } = self;
        let head =
            format!("HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n", body.len());
        // The client may have left.
        let _ = stream.write_all(&[head.as_bytes(), &body].concat()).and_then(|()| stream.flush());
    }
}

pub struct Mock {
    pub url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
}

impl Mock {
    pub fn start(answer: impl FnMut(&Asked) -> Answer + Send + 'static) -> Self {
        Self::start_with(None, answer)
    }

    pub fn start_with(
        tls: Option<rustls::ServerConfig>,
        answer: impl FnMut(&Asked) -> Answer + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let (asked, tls) = (Arc::<Mutex<Vec<Asked>>>::default(), tls.map(Arc::new));
        let (log, answer) = (asked.clone(), Arc::new(Mutex::new(answer)));
        trait Stream: Read + Write + Send {}
        impl<T: Read + Write + Send> Stream for T {}
        std::thread::spawn(move || {
            for plain in listener.incoming().flatten() {
                let mut stream: Box<dyn Stream> = match tls.clone() {
                    Some(tls) => Box::new(rustls::StreamOwned::new(rustls::ServerConnection::new(tls).unwrap(), plain)),
                    None => Box::new(plain),
                };
                // A client may open a connection that it turns out not to need.
                let (log, answer) = (log.clone(), answer.clone());
                std::thread::spawn(move || {
                    let Some(request) = Asked::read(&mut stream) else { return };
                    log.lock().unwrap().push(request.clone());
                    let answer = (answer.lock().unwrap())(&request);
                    answer.write(stream);
                });
            }
        });
        Self { url, asked }
    }

    /// The requests since the last call.
    pub fn take(&self) -> Vec<Asked> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }

    /// The same, each as `METHOD PATH`.
    pub fn take_lines(&self) -> Vec<String> {
        self.take().iter().map(|asked| format!("{} {}", asked.method, asked.path)).collect()
    }
}
