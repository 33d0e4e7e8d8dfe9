//! A store that is a bucket of an S3 server.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt, stream};
use http_body_util::BodyExt;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpResponseBody, HttpService,
};
use object_store::multipart::MultipartStore;
use object_store::{ClientOptions, GetOptions, ObjectStore, ObjectStoreExt, PutPayload, PutPayloadMut, RetryConfig};
use serde_json::{Value, json};

use super::{Backend, check_length};
use crate::error::root_cause;
use crate::plane::image::chunks::{self, Chunks};
use crate::plane::image::config::Bucket;
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::web;

/// A part is held in memory and an object has at most 10,000, so parts start small and grow.
const SMALLEST_PART: usize = 5 << 20;
const PARTS_OF_ONE_SIZE: usize = 200;
/// Long enough to send a part over a slow line, since nothing is heard meanwhile.
const SILENCE_TIMEOUT: Duration = web::SILENCE_TIMEOUT.saturating_mul(2);

pub(super) struct S3 {
    bucket: Bucket,
    client: OnceLock<Outcome<AmazonS3>>,
}

impl S3 {
    pub(super) fn new(bucket: Bucket) -> Self {
        Self { bucket, client: OnceLock::new() }
    }

    fn client(&self) -> Outcome<&AmazonS3> {
        self.client.get_or_init(|| self.connect()).as_ref().map_err(Clone::clone)
    }

    /// With the endpoint and both keys given, the library asks no metadata service and reads no `AWS_*`.
    fn connect(&self) -> Outcome<AmazonS3> {
        let Bucket { endpoint, name, region, access_key, secret_key } = &self.bucket;
        let client = web::client_for(endpoint).no_proxy().read_timeout(SILENCE_TIMEOUT).build();
        AmazonS3Builder::new()
            .with_http_connector(Connection(client.map_err(|cause| failed(&cause))?))
            .with_endpoint(endpoint.as_str().trim_end_matches('/'))
            .with_bucket_name(name)
            .with_region(region)
            .with_access_key_id(access_key.expose())
            .with_secret_access_key(secret_key.expose())
            .with_disable_bulk_delete(true)
            .with_retry(RetryConfig { max_retries: 2, retry_timeout: Duration::from_secs(10), ..Default::default() })
            .build()
            .map_err(|cause| failed(&cause))
    }
}

impl Backend for S3 {
    fn kind(&self) -> &'static str {
        "s3"
    }

    fn properties(&self) -> Value {
        json!({"endpoint": self.bucket.endpoint.as_str(), "bucket": self.bucket.name, "region": self.bucket.region})
    }

    fn url(&self, key: &str) -> String {
        format!("s3://{}/{}/{key}", self.bucket.endpoint.authority(), self.bucket.name)
    }

    /// The parts of an unfinished upload are found only by its id.
    fn prepare<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Outcome<Option<String>>> {
        Box::pin(async move { Ok(Some(self.client()?.create_multipart(&key.into()).await?)) })
    }

    fn write<'a>(&'a self, key: &'a str, upload: Option<String>, chunks: Chunks<'a>) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async move {
            let (client, path, upload) = (self.client()?, key.into(), upload.unwrap_or_default());
            let (mut chunks, mut parts) = (chunks.fuse(), Vec::new());
            let mut part = next_part(&mut chunks, 0).await?;
            // An empty image still needs one part.
            while parts.is_empty() || part.content_length() > 0 {
                let sent = async { Ok(client.put_part(&path, &upload, parts.len(), part).await?) };
                let (sent, next) = tokio::try_join!(sent, next_part(&mut chunks, parts.len() + 1))?;
                parts.push(sent);
                part = next;
            }
            client.complete_multipart(&path, &upload, parts).await?;
            Ok(())
        })
    }

    fn read<'a>(&'a self, key: &'a str, size: u64, range: Range<u64>) -> BoxFuture<'a, Outcome<Chunks<'static>>> {
        Box::pin(async move {
            let object = self.client()?.get_opts(&key.into(), GetOptions::new().with_range(Some(range))).await?;
            check_length(object.meta.size, size)?;
            Ok(chunks::coalesced(object.into_stream().err_into().boxed()))
        })
    }

    fn remove<'a>(&'a self, key: &'a str, upload: Option<String>) -> BoxFuture<'a, Outcome<()>> {
        let gone = |outcome| match outcome {
            Err(object_store::Error::NotFound { .. }) => Ok(()),
            other => other,
        };
        Box::pin(async move {
            let (client, path) = (self.client()?, key.into());
            if let Some(upload) = upload {
                gone(client.abort_multipart(&path, &upload).await)?;
            }
            Ok(gone(client.delete(&path).await)?)
        })
    }
}

async fn next_part(chunks: &mut stream::Fuse<Chunks<'_>>, index: usize) -> Outcome<PutPayload> {
    let mut part = PutPayloadMut::new();
    while part.content_length() < SMALLEST_PART * (1 + index / PARTS_OF_ONE_SIZE)
        && let Some(chunk) = chunks.try_next().await?
    {
        part.push(chunk);
    }
    Ok(part.freeze())
}

fn failed(cause: &(dyn std::error::Error + 'static)) -> Fault {
    // After the status comes the server's XML, which can repeat the access key.
    let cause = root_cause(cause);
    Fault::unavailable(format!("The S3 server failed: {}", cause.split(": <").next().unwrap_or_default()))
}

impl From<object_store::Error> for Fault {
    fn from(cause: object_store::Error) -> Self {
        failed(&cause)
    }
}

/// Our own HTTP client in place of the library's, which would send loopback through a proxy.
#[derive(Clone, Debug)]
struct Connection(reqwest::Client);

impl HttpConnector for Connection {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

impl HttpService for Connection {
    fn call<'a: 'b, 'b>(&'a self, request: HttpRequest) -> BoxFuture<'b, Result<HttpResponse, HttpError>> {
        let lost = |cause: reqwest::Error| {
            HttpError::new(if cause.is_connect() { HttpErrorKind::Connect } else { HttpErrorKind::Interrupted }, cause)
        };
        Box::pin(async move {
            let request = request.map(reqwest::Body::wrap).try_into().map_err(lost)?;
            let response = http::Response::from(self.0.execute(request).await.map_err(lost)?);
            Ok(response.map(|body: reqwest::Body| HttpResponseBody::new(body.map_err(lost))))
        })
    }
}
