//! A request to one of a cloud's services, before it has an address or a token.

use bytes::Bytes;
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, Request};
use serde_json::Value;
use url::Url;

use crate::error::{Error, Result};

/// A type of the catalog, and the version of its API that cairn speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Service {
    pub(crate) kind: &'static str,
    pub(crate) version: &'static str,
}

impl Service {
    pub(crate) const IDENTITY: Self = Self { kind: "identity", version: "v3" };
    pub(crate) const IMAGE: Self = Self { kind: "image", version: "v2" };

    /// `address` ending in our version, whether it ended in a version, a slash or neither. Servers behind a proxy
    /// often announce a wrong host in their discovery documents, so those are never read.
    pub(crate) fn root(self, mut address: Url) -> Url {
        let path = address.path().trim_end_matches('/');
        let is_version = |last: &str| last.strip_prefix('v').is_some_and(|number| number.parse::<f32>().is_ok());
        let base = path.rsplit_once('/').filter(|(_, last)| is_version(last)).map_or(path, |(base, _)| base);
        address.set_path(&format!("{base}/{}", self.version));
        address.set_query(None);
        address.set_fragment(None);
        address
    }
}

#[derive(Clone)]
pub(crate) struct Call {
    pub(super) service: Service,
    method: Method,
    path: Vec<String>,
    query: Vec<(String, String)>,
    headers: HeaderMap,
    body: Option<Bytes>,
}

impl Call {
    /// `path` lies below the version. Each segment is escaped, so it may be a user's text.
    pub(crate) fn new(service: Service, method: Method, path: &[&str]) -> Self {
        let path = path.iter().map(|segment| (*segment).to_owned()).collect();
        let headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("application/json"))]);
        Self { service, method, path, query: Vec::new(), headers, body: None }
    }

    pub(crate) fn identity(method: Method, path: &[&str]) -> Self {
        Self::new(Service::IDENTITY, method, path)
    }

    pub(crate) fn query(mut self, name: &str, value: impl Into<String>) -> Self {
        self.query.push((name.to_owned(), value.into()));
        self
    }

    /// The same call for the page that a `next` link names. Only the link's query is used, so that the token stays
    /// with the catalog's host.
    pub(crate) fn page(mut self, next: &str) -> Self {
        let query = next.split_once('?').map_or("", |(_, query)| query);
        self.query = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        self
    }

    /// Sets a header, replacing any of that name.
    pub(crate) fn header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.headers.insert(name, value);
        self
    }

    pub(crate) fn json(self, body: &Value) -> Self {
        self.bytes(body.to_string())
    }

    /// A body that is JSON unless a header says otherwise.
    pub(crate) fn bytes(mut self, body: impl Into<Bytes>) -> Self {
        self.body = Some(body.into());
        self.headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
        self
    }

    /// Whether it may change anything. Getting a token does not count.
    pub(super) fn writes(&self) -> bool {
        let logs_in =
            self.service == Service::IDENTITY && self.method == Method::POST && self.path == ["auth", "tokens"];
        !self.method.is_safe() && !logs_in
    }

    pub(super) fn request(&self, root: &Url) -> Result<Request> {
        // A URL cannot hold these as segments: they would name the collection or its parent instead.
        if let Some(segment) = self.path.iter().find(|segment| matches!(segment.as_str(), "" | "." | "..")) {
            return Err(Error::http(404, format!("nothing has the ID {segment:?}")));
        }
        let mut url = root.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.extend(&self.path);
        }
        if !self.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&self.query);
        }
        let mut request = Request::new(self.method.clone(), url);
        *request.headers_mut() = self.headers.clone();
        *request.body_mut() = self.body.clone().map(Into::into);
        Ok(request)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_an_address_ends_in_one_version() {
        for (given, root) in [
            ("http://h:5000", "http://h:5000/v3"),
            ("http://h/v3/", "http://h/v3"),
            ("http://h/v2.0", "http://h/v3"),
            ("http://h/identity/", "http://h/identity/v3"),
            ("http://h/identity/v3", "http://h/identity/v3"),
            ("http://v3/vault", "http://v3/vault/v3"),
        ] {
            assert_eq!(Service::IDENTITY.root(given.parse().unwrap()).as_str(), root);
        }
    }

    #[test]
    fn a_name_stays_one_segment_and_a_link_gives_only_its_query() {
        let root = "http://h/image/v2".parse().unwrap();
        let call = Call::new(Service::IMAGE, Method::GET, &["images", "a/../b?c#d%"]).query("limit", "1");
        let url = |call: Call| call.request(&root).map(|request| request.url().to_string());
        assert_eq!(url(call.clone()).unwrap(), "http://h/image/v2/images/a%2F..%2Fb%3Fc%23d%25?limit=1");
        assert!(url(call.page("http://other/v2/images?marker=m")).unwrap().ends_with("%25?marker=m"));
        assert_eq!(url(Call::identity(Method::DELETE, &["users", ".."])).unwrap_err().code, Some(404));
    }
}
