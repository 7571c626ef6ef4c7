//! Which thread runs a call: the connection's own if the tool was quick last time, or else one of the blocking pool.

use std::boxed::Box;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::vec::Vec;

use bytes::Bytes;
use tokio::sync::{mpsc, oneshot};
use toolschema::json::JsonStr;
use toolschema::toolbox::Descriptor;

use super::lane::{Job, Lane};

/// A few times what it costs to change threads.
const QUICK: Duration = Duration::from_micros(100);

/// What a [`Listener`](super::Listener) adds to each request.
pub(super) struct Host {
    pub lane: Option<Lane>,
    /// Tells a listener that is stopping of calls that have outlived their connections.
    pub _alive: mpsc::Sender<Infallible>,
}

/// Each tool's name, and whether its last call was quick.
pub(super) struct Paces(Vec<(&'static str, Arc<AtomicBool>)>);

impl Paces {
    pub fn new(tools: &[Descriptor]) -> Self {
        Self(tools.iter().map(|tool| (tool.name, Arc::default())).collect())
    }

    pub fn of(&self, tool: JsonStr<'_>) -> Option<Arc<AtomicBool>> {
        self.0.iter().find(|(name, _)| tool == *name).map(|(_, was_quick)| Arc::clone(was_quick))
    }
}

pub(super) fn start(
    host: Option<Arc<Host>>,
    was_quick: Option<Arc<AtomicBool>>,
    call: impl FnOnce(&dyn Fn()) -> Bytes + Send + 'static,
) -> oneshot::Receiver<Bytes> {
    let is_quick = was_quick.as_ref().is_some_and(|was_quick| was_quick.load(Ordering::Relaxed));
    let ((sender, reply), kept) = (oneshot::channel(), host.clone());
    let job: Job = Box::new(move |waiting| {
        let (_host, start) = (kept, Instant::now());
        let reply = call(waiting);
        was_quick.inspect(|was_quick| was_quick.store(start.elapsed() < QUICK, Ordering::Relaxed));
        _ = sender.send(reply);
    });
    match host.as_ref().and_then(|host| host.lane.as_ref()) {
        Some(lane) if is_quick => _ = lane.jobs.send(job),
        _ => _ = tokio::task::spawn_blocking(|| job(&|| ())),
    }
    reply
}
