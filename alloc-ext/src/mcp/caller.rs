//! A running call's link to its client.

use std::boxed::Box;
use std::fmt;
use std::pin::Pin;
use std::string::String;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use toolschema::RawJson;
use toolschema::json::Writer;

use super::{Progress, lock};

/// The client of one request. Use it as a toolbox's context, or build your own context with `From<Caller>`.
///
/// The default one belongs to no client, for testing handlers.
#[derive(Clone, Default)]
pub struct Caller(Arc<Link>);

#[derive(Default)]
struct Link {
    cancelled: AtomicBool,
    /// A handler that blocks on a channel can use up the thread's unpark, so a wake-up is also noted here.
    woken: AtomicBool,
    /// The thread that runs the call.
    thread: Mutex<Option<Thread>>,
    reporter: Mutex<Option<Reporter>>,
    #[cfg(feature = "http")]
    headers: axum::http::HeaderMap,
    #[cfg(feature = "http")]
    extensions: axum::http::Extensions,
}

struct Reporter {
    token: String,
    last: Option<u64>,
    send: Box<dyn Fn(String) + Send>,
}

impl Caller {
    /// Whether the client has given the call up. An async handler is dropped at its next await; one that blocks
    /// should look here now and then.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::SeqCst)
    }

    /// Tells the client how far the call has come. Nothing is sent if the client did not ask, if `done` has not
    /// risen, or if the call is over.
    pub fn progress(&self, progress: Progress<'_>) {
        if let Some(reporter) = &mut *lock(&self.0.reporter)
            && reporter.last < Some(progress.done)
            && !self.is_cancelled()
            && let Ok(token) = RawJson::parse(&reporter.token)
        {
            let mut notification = String::new();
            Writer::append_to(&mut notification, |writer| progress.write(token, writer));
            (reporter.send)(notification);
            reporter.last = Some(progress.done);
        }
    }

    /// The HTTP request's headers; none over stdio.
    #[cfg(feature = "http")]
    pub fn headers(&self) -> &axum::http::HeaderMap {
        &self.0.headers
    }

    /// What layers have added to the HTTP request; nothing over stdio.
    #[cfg(feature = "http")]
    pub fn extensions(&self) -> &axum::http::Extensions {
        &self.0.extensions
    }

    #[cfg(feature = "http")]
    pub(super) fn over_http(request: axum::http::request::Parts) -> Self {
        Self(Arc::new(Link { headers: request.headers, extensions: request.extensions, ..Link::default() }))
    }

    pub(super) fn send_progress(&self, token: RawJson<'_>, send: impl Fn(String) + Send + 'static) {
        *lock(&self.0.reporter) =
            Some(Reporter { token: token.as_json().into(), last: None, send: Box::new(send) });
    }

    pub(super) fn end_progress(&self) {
        *lock(&self.0.reporter) = None;
    }

    pub(super) fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::SeqCst);
        self.wake();
    }

    pub(super) fn wake(&self) {
        self.0.wake_by_ref();
    }

    /// Runs `future` on this thread until it ends or the call is cancelled. `waiting` is told if it has to wait.
    pub(super) fn block_on<T>(
        &self,
        mut future: Pin<&mut dyn Future<Output = T>>,
        waiting: &dyn Fn(),
    ) -> Option<T> {
        *lock(&self.0.thread) = Some(thread::current());
        let waker = Waker::from(Arc::clone(&self.0));
        let mut waiting = Some(waiting);
        while !self.is_cancelled() {
            if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
                return Some(value);
            }
            waiting.take().inspect(|waiting| waiting());
            while !self.0.woken.swap(false, Ordering::SeqCst) {
                thread::park();
            }
        }
        None
    }
}

impl Wake for Link {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.woken.store(true, Ordering::SeqCst);
        lock(&self.thread).as_ref().inspect(|thread| thread.unpark());
    }
}

/// The context of a toolbox that has none.
impl From<Caller> for () {
    fn from(_: Caller) {}
}

/// Leaves out the headers, which may hold secrets.
impl fmt::Debug for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Caller").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
