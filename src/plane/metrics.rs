//! What the plane counts, in Prometheus's text format.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use http::StatusCode;
use parking_lot::Mutex;

use super::store::Store;
use crate::sys::process;

pub(super) const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";
/// The upper bounds of the answer times' buckets, in seconds.
const BUCKETS: [f64; 7] = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, f64::INFINITY];

/// A process serves one plane.
static LISTENERS: Mutex<Vec<Arc<Traffic>>> = Mutex::new(Vec::new());

/// One listener's counts.
#[derive(Default)]
pub(super) struct Traffic {
    service: &'static str,
    pub(super) connections: AtomicU64,
    pub(super) refused: AtomicU64,
    /// By the first digit of the status.
    answers: [AtomicU64; 5],
    times: [AtomicU64; BUCKETS.len()],
    microseconds: AtomicU64,
}

impl Traffic {
    pub(super) fn of(service: &'static str) -> Arc<Self> {
        let traffic = Arc::new(Self { service, ..Self::default() });
        LISTENERS.lock().push(traffic.clone());
        traffic
    }

    pub(super) fn answered(&self, status: StatusCode, after: Duration) {
        self.answers[usize::from(status.as_u16() / 100).min(5) - 1].fetch_add(1, Relaxed);
        self.times[BUCKETS.partition_point(|bound| *bound < after.as_secs_f64())].fetch_add(1, Relaxed);
        self.microseconds.fetch_add(after.as_micros() as u64, Relaxed);
    }
}

/// What follows a family's name on one line, up to the value; and the value.
type Sample = (String, f64);

pub(super) fn render(store: &Store) -> String {
    let listeners = LISTENERS.lock().clone();
    let each = |samples: fn(&Traffic, &str) -> Vec<Sample>| -> Vec<Sample> {
        listeners.iter().flat_map(|traffic| samples(traffic, &format!("service=\"{}\"", traffic.service))).collect()
    };
    let one = |value: u64| vec![(String::new(), value as f64)];
    let size = store.size();
    let families = [
        ("cairn_requests_total", "counter", "Requests answered, by class of status", each(answers)),
        ("cairn_request_duration_seconds", "histogram", "Time to an answer's head", each(times)),
        ("cairn_connections", "gauge", "Open connections", each(|it, labels| vec![count(labels, &it.connections)])),
        (
            "cairn_connections_refused_total",
            "counter",
            "Connections turned away at the limit",
            each(|it, labels| vec![count(labels, &it.refused)]),
        ),
        ("cairn_store_revision", "gauge", "The latest synced revision", one(store.revision())),
        ("cairn_store_objects", "gauge", "Objects of all three services", one(size.objects as u64)),
        ("cairn_store_watchers", "gauge", "Open watches, the plane's own too", one(size.watchers as u64)),
        ("cairn_store_failing", "gauge", "1 if the log refused its last write", one(store.failure().is_some().into())),
        (
            "process_resident_memory_bytes",
            "gauge",
            "Resident memory",
            process::resident_bytes().map(one).unwrap_or_default(),
        ),
    ];
    let mut text = String::new();
    for (name, kind, help, samples) in families {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "# HELP {name} {help}.\n# TYPE {name} {kind}");
        text.extend(samples.iter().map(|(rest, value)| format!("{name}{rest} {value}\n")));
    }
    text
}

fn count(labels: &str, counter: &AtomicU64) -> Sample {
    (format!("{{{labels}}}"), counter.load(Relaxed) as f64)
}

fn answers(traffic: &Traffic, labels: &str) -> Vec<Sample> {
    (1..)
        .zip(&traffic.answers)
        .map(|(class, counter)| count(&format!("{labels},code=\"{class}xx\""), counter))
        .collect()
}

fn times(traffic: &Traffic, labels: &str) -> Vec<Sample> {
    let (mut samples, mut so_far) = (Vec::new(), 0.0);
    for (bound, counter) in BUCKETS.iter().zip(&traffic.times) {
        so_far += counter.load(Relaxed) as f64;
        let bound = if bound.is_finite() { bound.to_string() } else { "+Inf".to_owned() };
        samples.push((format!("_bucket{{{labels},le=\"{bound}\"}}"), so_far));
    }
    samples.push((format!("_sum{{{labels}}}"), traffic.microseconds.load(Relaxed) as f64 / 1e6));
    samples.push((format!("_count{{{labels}}}"), so_far));
    samples
}
