//! A call that is running, and its progress as server-sent events.

use std::convert::Infallible;
use std::pin::Pin;
use std::string::String;
use std::task::{Context, Poll, ready};

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use hyper::body::Frame;
use tokio::sync::mpsc::Receiver;
use tokio::sync::oneshot;

use super::reply::{Refusal, json};
use crate::mcp::Caller;
use crate::mcp::ledger::BUSY;

const HEADERS: [(&str, &str); 3] =
    [("content-type", "text/event-stream"), ("cache-control", "no-cache"), ("x-accel-buffering", "no")];

pub(super) struct Running {
    pub reply: oneshot::Receiver<Bytes>,
    /// Closed before the reply is ready.
    pub progress: Option<Receiver<String>>,
    /// Cancelled if the response is dropped first, which is how a closed connection shows.
    pub cancels: Option<Caller>,
}

impl Running {
    /// Plain JSON, unless the call reports progress.
    pub async fn respond(mut self) -> Response {
        if let Some(progress) = &mut self.progress
            && let Some(first) = progress.recv().await
        {
            return (HEADERS, Body::new(Events { queue: event(first.into()), running: Some(self) }))
                .into_response();
        }
        match (&mut self.reply).await {
            Ok(reply) => {
                self.cancels = None;
                json(StatusCode::OK, reply)
            }
            // The runtime is shutting down.
            Err(_) => Refusal(StatusCode::SERVICE_UNAVAILABLE, BUSY).into_response(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancels.as_ref().inspect(|caller| caller.cancel());
    }
}

type Event = std::array::IntoIter<Bytes, 3>;

/// A message has no line break, so it is one `data` line.
fn event(message: Bytes) -> Event {
    [Bytes::from_static(b"event: message\ndata: "), message, Bytes::from_static(b"\n\n")].into_iter()
}

struct Events {
    queue: Event,
    running: Option<Running>,
}

impl HttpBody for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        loop {
            if let Some(bytes) = self.queue.next() {
                return Poll::Ready(Some(Ok(Frame::data(bytes))));
            }
            let Some(running) = &mut self.running else { return Poll::Ready(None) };
            if let Some(progress) = &mut running.progress
                && let Some(notification) = ready!(progress.poll_recv(context))
            {
                self.queue = event(notification.into());
                continue;
            }
            let reply = ready!(Pin::new(&mut running.reply).poll(context));
            (running.cancels, self.running) = (None, None);
            if let Ok(reply) = reply {
                self.queue = event(reply);
            }
        }
    }
}
