use std::io::Write;
use std::path::Path;

use bytes::Bytes;
use percent_encoding::percent_decode_str;
use reqwest::Method;
use reqwest::header::{CONTENT_TYPE, HeaderName, HeaderValue};
use serde_json::Value;

use crate::cli::Invocation;
use crate::client::{identity, kube};
use crate::error::{Error, Reason, Result};
use crate::ops::kube::files;
use crate::output::PlainOutput;

/// Send one request, with your credentials, to Kubernetes, Keystone or Glance, and print the answer
///
/// The request goes to the target's own address for that service and nowhere else. Any status but 2xx is an error.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  cairn api kubernetes /apis/apps/v1/namespaces/default/deployments/web/scale
  cairn api image '/v2/images?limit=1' -o json
  cairn api identity /v3/auth/projects
  cairn api kubernetes /api/v1/namespaces/default/services/web -X PATCH -d '{"metadata":{"labels":{"a":"b"}}}'"#)]
pub(crate) struct Api {
    /// The service
    #[arg(value_enum)]
    service: Service,

    /// The path, perhaps with a query. For OpenStack the version may be left out
    path: String,

    /// The method [default: GET, or POST with --data]
    #[arg(short = 'X', long, value_parser = method)]
    method: Option<Method>,

    /// The body: text, @FILE, or @- for standard input. It is sent as JSON, or as the service's usual patch
    #[arg(short, long, value_name = "BODY")]
    data: Option<String>,

    /// Add a header, or replace Accept or Content-Type
    #[arg(short = 'H', long, value_name = "NAME: VALUE")]
    header: Vec<String>,

    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Service {
    #[value(alias = "kube", alias = "k8s")]
    Kubernetes,
    #[value(alias = "keystone")]
    Identity,
    #[value(alias = "glance")]
    Image,
}

fn method(text: &str) -> Result<Method, &'static str> {
    let known = [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];
    let found = known.into_iter().find(|method| method.as_str().eq_ignore_ascii_case(text));
    found.ok_or("use GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS")
}

/// Its value may be a secret, so an error never repeats it.
fn header(text: &str) -> Result<(HeaderName, HeaderValue)> {
    let parsed = text.split_once(':').and_then(|(name, value)| name.trim().parse().ok().zip(value.trim().parse().ok()));
    let (name, value): (HeaderName, _) = parsed.ok_or_else(|| Error::usage("write each -H as 'Name: value'"))?;
    match name.as_str() {
        "authorization" | "x-auth-token" | "host" | "content-length" => {
            Err(Error::usage(format!("cairn sets the header {name} itself")))
        }
        _ => Ok((name, value)),
    }
}

impl Api {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if self.path.split('?').next().is_some_and(|path| path.starts_with("http") && path.contains("://")) {
            return Err(Error::usage("api takes a path, not a URL").hint("choose the server with --context"));
        }
        let headers = self.header.iter().map(|text| header(text)).collect::<Result<Vec<_>>>()?;
        let read =
            |data: &String| data.strip_prefix('@').map_or(Ok(data.clone().into()), |it| files::bytes(Path::new(it)));
        let body = self.data.as_ref().map(read).transpose()?;
        let method = self.method.clone().unwrap_or(if body.is_some() { Method::POST } else { Method::GET });
        let request = Request { method, headers, body };
        let mut gathered = Vec::new();
        let mut take = |chunk: Bytes| {
            if !self.output.is_for_people() {
                gathered.extend(chunk);
                return Ok(());
            }
            let mut out = cx.console.stdout();
            out.write_all(&chunk).and_then(|()| out.flush()).map_err(Error::output)
        };
        match self.service {
            Service::Kubernetes => request.ask_cluster(cx, &self.path, &mut take).await?,
            Service::Identity => request.ask_cloud(cx, identity::Service::IDENTITY, &self.path, &mut take).await?,
            Service::Image => request.ask_cloud(cx, identity::Service::IMAGE, &self.path, &mut take).await?,
        }
        if gathered.is_empty() {
            return Ok(());
        }
        let answer: Value = serde_json::from_slice(&gathered).map_err(|_| {
            Error::new(Reason::Server, "the answer is not JSON").hint("leave out -o to see it as it is")
        })?;
        self.output.print(cx.console, &answer, |_| ())
    }
}

struct Request {
    method: Method,
    headers: Vec<(HeaderName, HeaderValue)>,
    body: Option<Vec<u8>>,
}

type Take<'a> = &'a mut dyn FnMut(Bytes) -> Result<()>;

impl Request {
    async fn ask_cluster(self, cx: &Invocation, path: &str, take: Take<'_>) -> Result<()> {
        if !self.method.is_safe() {
            cx.session.announce_cluster_write()?;
        }
        let mut call = kube::Call::new(self.method.clone(), path).accept("application/json, */*");
        if let Some(body) = self.body {
            let content_type = match self.method {
                Method::PATCH if body.trim_ascii_start().starts_with(b"[") => "application/json-patch+json",
                Method::PATCH => "application/merge-patch+json",
                _ => kube::JSON,
            };
            call = call.bytes(content_type, body);
        }
        let mut answer = cx.session.kube()?.send(&call.headers(self.headers.into_iter().collect())).await?;
        while let Some(chunk) = answer.next_chunk().await? {
            take(chunk)?;
        }
        Ok(())
    }

    async fn ask_cloud(self, cx: &Invocation, service: identity::Service, path: &str, take: Take<'_>) -> Result<()> {
        if cx.session.selection.namespace.is_some() {
            return Err(Error::usage("-n names a Kubernetes namespace").hint("for a project use --os-project-name"));
        }
        if !self.method.is_safe() {
            cx.session.announce_cloud_write()?;
        }
        let segments = path.split('?').next().unwrap_or_default().split('/').filter(|segment| !segment.is_empty());
        let segments: Vec<_> = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
        let segments: Vec<&str> = segments.iter().map(AsRef::as_ref).collect();
        let below = segments.strip_prefix(&[service.version]).unwrap_or(&segments);
        let mut call = identity::Call::new(service, self.method.clone(), below).page(path);
        if self.method == Method::PATCH && service == identity::Service::IMAGE {
            call = call.header(CONTENT_TYPE, HeaderValue::from_static("application/openstack-images-v2.1-json-patch"));
        }
        call = self.headers.into_iter().fold(call, |call, (name, value)| call.header(name, value));
        let cloud = cx.session.cloud()?;
        let mut response = cloud.send(&self.body.into_iter().fold(call, identity::Call::bytes)).await?;
        while let Some(chunk) = cloud.transport().chunk(&mut response).await? {
            take(chunk)?;
        }
        Ok(())
    }
}
