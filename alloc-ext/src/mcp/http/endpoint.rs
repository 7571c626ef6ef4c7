//! One POST, from its headers to its reply.

use std::future::poll_fn;
use std::pin::Pin;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use axum::body::{Body, HttpBody};
use axum::http::header::ACCEPT;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;

use super::events::Running;
use super::guard::{is_media_type, text};
use super::mirror::VERSION;
use super::pace;
use super::reply::{Refusal, held, json, status};
use crate::mcp::ledger::BUSY;
use crate::mcp::message::Message;
use crate::mcp::{Caller, ErrorCode, Failure, Request, Revision, Service, Session};

/// A message this short is read even when the buffers are full, so that pings get through.
const SHORT: usize = 4096;

/// Notifications that may wait for a slow client. Further ones are dropped, as progress is optional.
const QUEUED_PROGRESS: usize = 256;

/// Room for most replies.
const REPLY: usize = 512;

pub(super) async fn handle(
    service: Arc<Service>,
    request: axum::extract::Request,
) -> Result<Response, Refusal> {
    let (mut head, body) = request.into_parts();
    service.http.guard.check(&head)?;
    let body = tokio::time::timeout(service.limits.slow_client, read(&service, body))
        .await
        .unwrap_or(Err(Refusal::invalid(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive")))?;

    let revision =
        head.headers.get(VERSION).map_or(Some(Revision::V2025_03_26), |value| Revision::find(text(value)));
    let host = head.extensions.remove();
    let session = Session::resume(revision.unwrap_or(Revision::V2026_07_28));
    let (message, caller) = (Message::read(&mut { session }, &body), Caller::over_http(head));
    let mut reply = String::new();
    if let Some(request) = message.only()
        && let Some(failure) = judge(&service, caller.headers(), request, revision.is_some())
    {
        reply.extend(request.fail(failure).chunks());
        return Ok(json(status(failure.code, request.revision().is_stateless()), held(&service, reply)));
    }
    if !message.runs_a_tool() {
        service.answer(&message, &caller, &mut reply);
        let is_refused = reply.len() > SHORT && !service.ledger.has_room(0, &service.limits);
        if !is_refused {
            return Ok(json(StatusCode::OK, held(&service, reply)));
        }
    } else if let Some(ticket) = service.ledger.admit(None, &caller, body.len(), &service.limits) {
        let token =
            message.only().and_then(Request::progress_token).filter(|_| accepts_events(caller.headers()));
        let progress = token.map(|token| {
            let (sender, receiver) = tokio::sync::mpsc::channel(QUEUED_PROGRESS);
            caller.send_progress(token, move |notification| _ = sender.try_send(notification));
            receiver
        });
        // In the older revisions, a lost connection is not a cancellation.
        let cancels =
            message.only().filter(|request| request.revision().is_stateless()).map(|_| caller.clone());
        let was_quick =
            message.only().and_then(Request::call).and_then(|(tool, _)| service.http.paces.of(tool));
        let reply = pace::start(host, was_quick, move |waiting| {
            let _ticket = ticket;
            reply.reserve(REPLY);
            service.run(&Message::read(&mut { session }, &body), &caller, waiting, &mut reply);
            held(&service, reply)
        });
        return Ok(Running { reply, progress, cancels }.respond().await);
    }
    reply.clear();
    message.fail(BUSY, &mut reply);
    Ok(json(StatusCode::SERVICE_UNAVAILABLE, reply.into()))
}

/// Bytes count as they arrive, so a client cannot take up room by only announcing them.
async fn read(service: &Service, mut body: Body) -> Result<Vec<u8>, Refusal> {
    const TOO_LARGE: Refusal = Refusal::invalid(StatusCode::PAYLOAD_TOO_LARGE, "the message is too large");
    const BROKEN: Refusal = Refusal::invalid(StatusCode::BAD_REQUEST, "the body could not be read");
    let (limits, mut bytes, mut held) = (&service.limits, Vec::new(), service.ledger.hold(0));
    if body.size_hint().lower() > limits.message_bytes as u64 {
        return Err(TOO_LARGE);
    }
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data = frame.map_err(|_| BROKEN)?.into_data().unwrap_or_default();
        let len = bytes.len() + data.len();
        if len > limits.message_bytes {
            return Err(TOO_LARGE);
        }
        if len > SHORT && !service.ledger.has_room(data.len(), limits) {
            return Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, BUSY));
        }
        held.add(data.len());
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

/// What is wrong with a request and its headers.
fn judge(
    service: &Service,
    headers: &HeaderMap,
    request: &Request<'_>,
    knows_revision: bool,
) -> Option<Failure> {
    match request.failure() {
        Some(failure) if matches!(failure.code, ErrorCode::Parse | ErrorCode::InvalidRequest) => {
            Some(failure)
        }
        None if request.method().is_none() => {
            Some(Failure::new(ErrorCode::InvalidRequest, "the body holds no request"))
        }
        _ if !knows_revision && request.version().is_none() => Some(Failure::new(
            ErrorCode::InvalidRequest,
            "the MCP-Protocol-Version header names an unsupported version",
        )),
        _ if request.id().is_none() => None,
        failure => service.http.mirrors.check(headers, request).err().or(failure),
    }
}

fn accepts_events(headers: &HeaderMap) -> bool {
    let mut accepted = headers.get_all(ACCEPT).into_iter().flat_map(|value| text(value).split(','));
    accepted.any(|value| is_media_type(value, "text/event-stream"))
}
