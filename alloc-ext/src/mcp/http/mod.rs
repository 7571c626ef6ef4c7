//! The Streamable HTTP transport. It keeps no session, so any replica can serve any request.

mod endpoint;
mod events;
mod guard;
mod lane;
mod listener;
mod mirror;
mod pace;
mod reply;

use std::io;
use std::net::Ipv4Addr;
use std::string::String;
use std::sync::Arc;

use axum::Router;
use toolschema::toolbox::Descriptor;

pub use self::listener::Listener;
use super::Service;

/// The part of a service that only HTTP uses.
pub(super) struct Settings {
    guard: guard::Guard,
    mirrors: mirror::Mirrors,
    paces: pace::Paces,
}

impl Settings {
    pub fn new(tools: &'static [Descriptor]) -> Self {
        Self {
            guard: guard::Guard::default(),
            mirrors: mirror::Mirrors::new(tools),
            paces: pace::Paces::new(tools),
        }
    }
}

impl Service {
    /// Serves `http://127.0.0.1:PORT/mcp` on runtimes of its own, until Ctrl-C or `SIGTERM`.
    pub fn serve_http(self, port: u16) -> io::Result<()> {
        Listener::bind((Ipv4Addr::LOCALHOST, port))?.limits(self.limits).serve(self.router())
    }

    /// The route `/mcp`, to merge or nest in an app, to wrap in layers, or to give to a [`Listener`].
    pub fn router<S: Clone + Send + Sync + 'static>(self) -> Router<S> {
        let service = Arc::new(self);
        Router::new().route("/mcp", axum::routing::any(move |request| endpoint::handle(service, request)))
    }

    /// Serves other machines too, when their `Host` is `host`: a name for any port, or `name:port`.
    pub fn allow_host(mut self, host: impl Into<String>) -> Self {
        self.http.guard.hosts.push(host.into());
        self
    }

    /// Accepts requests from the pages of `origin`, such as `https://app.example`. A browser also needs CORS
    /// headers, which a layer can add.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.http.guard.origins.push(origin.into());
        self
    }
}
