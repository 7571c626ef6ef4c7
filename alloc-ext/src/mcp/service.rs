//! A server with its state and limits, ready for any transport.

use std::boxed::Box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::String;
use std::sync::Arc;

use toolschema::Toolbox;

use super::engine::{Engine, append};
use super::ledger::Ledger;
use super::message::Message;
use super::{Access, Caller, ErrorCode, Failure, Limits, Server};

const PANICKED: Failure = Failure::new(ErrorCode::Internal, "the server failed while handling the request");

type Around = dyn Fn(&mut dyn FnMut()) + Send + Sync;

/// A [`Server`] and its state, to serve over stdio or HTTP.
///
/// Each call has a thread to itself while it runs, so handlers may block, and their futures need not be `Send`. A
/// panic becomes an error reply.
#[must_use = "a service does nothing until it is served"]
pub struct Service {
    engine: Engine,
    around: Box<Around>,
    pub(super) limits: Limits,
    pub(super) ledger: Arc<Ledger>,
    #[cfg(feature = "http")]
    pub(super) http: super::http::Settings,
}

impl Service {
    /// Serves the toolbox with this state, or `()`. Its context, if it has one, is made from each request's
    /// [`Caller`].
    pub fn new<T>(server: Server<T>, state: T::Data) -> Self
    where
        T: Toolbox<State<'static>: Access<T::Data>, Context: From<Caller>>,
    {
        Self {
            engine: <T::State<'static>>::engine(server, state),
            around: Box::new(|call| call()),
            limits: Limits::DEFAULT,
            ledger: Arc::default(),
            #[cfg(feature = "http")]
            http: super::http::Settings::new(T::TOOLS),
        }
    }

    /// Replaces [`Limits::DEFAULT`].
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Wraps each call, on its own thread. Over stdio, this is how to enter a runtime that handlers need.
    pub fn around(self, around: impl Fn(&mut dyn FnMut()) + Send + Sync + 'static) -> Self {
        Self { around: Box::new(around), ..self }
    }

    /// Whether only one call can run at a time.
    pub(super) fn is_exclusive(&self) -> bool {
        self.engine.is_exclusive
    }

    /// Appends the reply to a message that runs no tool.
    pub(super) fn answer(&self, message: &Message<'_>, caller: &Caller, reply: &mut String) {
        self.respond(message, caller, &|| (), reply);
    }

    /// Runs a message's tools on this thread, and appends the reply unless the caller cancels.
    pub(super) fn run(&self, message: &Message<'_>, caller: &Caller, waiting: &dyn Fn(), reply: &mut String) {
        let start = reply.len();
        if !caller.is_cancelled() {
            // `respond` catches the handlers' panics; this is for those of `around`.
            let call = &mut || self.respond(message, caller, waiting, reply);
            _ = catch_unwind(AssertUnwindSafe(|| (self.around)(call)));
        }
        caller.end_progress();
        if caller.is_cancelled() {
            reply.truncate(start);
        } else if reply.len() == start {
            message.fail(PANICKED, reply);
        }
    }

    fn respond(&self, message: &Message<'_>, caller: &Caller, waiting: &dyn Fn(), reply: &mut String) {
        message.reply(reply, &mut |request, reply| match (request.failure(), request.id()) {
            (Some(failure), _) => append(Some(request.fail(failure)), reply),
            (None, None) => {}
            (None, Some(_)) => {
                let start = reply.len();
                if catch_unwind(AssertUnwindSafe(|| (self.engine.respond)(request, caller, waiting, reply)))
                    .is_err()
                {
                    reply.truncate(start);
                    append(Some(request.fail(PANICKED)), reply);
                }
            }
        });
    }
}
