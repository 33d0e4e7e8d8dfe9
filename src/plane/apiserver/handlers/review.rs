//! What is answered and never stored: reviews, and requests for a service account's token.

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use serde_json::Value;

use super::{Call, body};
use crate::plane::apiserver::access::reviews::{self, Review};
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Kind, Write, accept};
use crate::plane::apiserver::{ApiResult, ApiServer, reply};

pub(super) async fn answer(server: &ApiServer, call: &Call<'_>, review: Review, body: Body) -> ApiResult<Response> {
    let (mut object, write) = read(call, call.kind, body).await?;
    review(server, call.user, &mut object)?;
    Ok(created(&object, &write))
}

pub(super) async fn token(server: &ApiServer, call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (mut request, write) = read(call, &reviews::token_request(), body).await?;
    server.tokens.issue(call.namespace, call.name, &mut request).await?;
    Ok(created(&request, &write))
}

async fn read(call: &Call<'_>, kind: &Kind, body: Body) -> ApiResult<(Value, Write)> {
    let mut write = call.write_options(Verb::Create)?;
    let mut object = body::object(call.headers, &body::bytes(body).await?)?;
    accept(kind, call.namespace, &mut object, &mut write)?;
    Ok((object, write))
}

fn created(object: &Value, write: &Write) -> Response {
    reply::with_warnings((StatusCode::CREATED, reply::json(object)).into_response(), &write.warnings)
}
