//! Serving connections. `axum::serve` has no time-outs for slow clients, and no cap on connections.

use std::boxed::Box;
use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutStream;

use crate::mcp::Limits;

/// Caps a request's headers, and what is buffered for each connection.
const CONNECTION_BUFFER: usize = 64 << 10;

/// A bound port that serves an axum app over HTTP/1.1, within [`Limits`].
#[derive(Debug)]
#[must_use = "a listener does nothing until it serves"]
pub struct Listener {
    socket: TcpListener,
    limits: Limits,
}

impl Listener {
    /// Binds `address`. Port 0 takes any free port.
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        Ok(Self { socket: TcpListener::bind(address)?, limits: Limits::DEFAULT })
    }

    /// The address that was bound.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Replaces [`Limits::DEFAULT`] for `connections`, `slow_client` and `grace`.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Serves on a runtime of its own, until Ctrl-C or `SIGTERM`.
    pub fn serve(self, app: Router) -> io::Result<()> {
        // A runtime cannot start on a thread that is in one already.
        let server = std::thread::Builder::new().name("mcp".into()).spawn(move || {
            let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
            let (grace, mut stopped) = (self.limits.grace, Instant::now());
            let result = runtime.block_on(async {
                let signal = stop_signal()?;
                let stop = async {
                    signal.await;
                    stopped = Instant::now();
                };
                self.serve_until(app, stop).await
            });
            runtime.shutdown_timeout(grace.saturating_sub(stopped.elapsed()));
            result
        })?;
        server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Serves on the current runtime until `stop` is ready. Then it accepts no more, and gives the requests in flight
    /// their grace before it closes their connections.
    pub async fn serve_until(self, app: Router, stop: impl Future<Output = ()>) -> io::Result<()> {
        let Self { socket, limits } = self;
        socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(socket)?;
        let places = Arc::new(Semaphore::new(limits.connections.min(Semaphore::MAX_PERMITS)));
        let (shutdown, mut connections, mut stop) = (GracefulShutdown::new(), JoinSet::new(), pin!(stop));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits.slow_client).max_buf_size(CONNECTION_BUFFER);
        // The other strategy copies a reply, and would release its bytes from the count too early.
        http.writev(true);
        loop {
            let next = async { (Arc::clone(&places).acquire_owned().await, socket.accept().await) };
            let (place, accepted) = tokio::select! {
                () = &mut stop => break,
                next = next => next,
            };
            let Ok((stream, peer)) = accepted else {
                // Out of file descriptors, or the client has gone already. Both pass.
                tokio::time::sleep(Duration::from_millis(20)).await;
                continue;
            };
            _ = stream.set_nodelay(true);
            let mut stream = TimeoutStream::new(stream);
            stream.set_write_timeout(Some(limits.slow_client));
            let app = TowerToHyperService::new(app.clone());
            let app = service_fn(move |mut request: Request<_>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                app.call(request)
            });
            let connection = shutdown.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), app));
            while connections.try_join_next().is_some() {}
            connections.spawn(async move {
                let _place = place;
                _ = connection.await;
            });
        }
        drop(socket);
        _ = tokio::time::timeout(limits.grace, shutdown.shutdown()).await;
        connections.shutdown().await;
        Ok(())
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
