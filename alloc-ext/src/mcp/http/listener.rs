//! Serving connections. `axum::serve` has no time-outs for slow clients, and no cap on connections.

use std::boxed::Box;
use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::pin::pin;
use std::sync::Arc;
use std::thread;
use std::time::Duration;
use std::vec::Vec;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutStream;

use super::lane::Lane;
use super::pace::Host;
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

    /// Serves until Ctrl-C or `SIGTERM`, on a single-threaded runtime for each core. Quick tools then run without a
    /// change of thread, which makes this the faster way. Tools may block, but the app's other routes must not.
    pub fn serve(self, app: Router) -> io::Result<()> {
        // A runtime cannot start on a thread that is in one already.
        let server = thread::Builder::new().name("mcp-listener".into()).spawn(move || {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let lanes = (0..cores).map(|_| Lane::start()).collect::<io::Result<Vec<_>>>()?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async { self.accept(app, &lanes, stop_signal()?).await })
        })?;
        server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Serves on the current runtime until `stop` is ready. Then it accepts no more, and gives the requests in flight
    /// their grace before it closes their connections.
    pub async fn serve_until(self, app: Router, stop: impl Future<Output = ()>) -> io::Result<()> {
        self.accept(app, &[], stop).await
    }

    async fn accept(self, app: Router, lanes: &[Lane], stop: impl Future<Output = ()>) -> io::Result<()> {
        let Self { socket, limits } = self;
        socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(socket)?;
        let places = Arc::new(Semaphore::new(limits.connections.min(Semaphore::MAX_PERMITS)));
        let (shutdown, mut connections, mut stop) = (GracefulShutdown::new(), JoinSet::new(), pin!(stop));
        let ((alive, mut all_ended), mut lanes) = (mpsc::channel(1), lanes.iter().cycle());
        loop {
            let next = async { (Arc::clone(&places).acquire_owned().await, socket.accept().await) };
            let (place, accepted) = tokio::select! {
                () = &mut stop => break,
                next = next => next,
            };
            let Ok((stream, peer)) = accepted.and_then(|(stream, peer)| Ok((stream.into_std()?, peer)))
            else {
                // Out of file descriptors, or the client has gone already. Both pass.
                tokio::time::sleep(Duration::from_millis(20)).await;
                continue;
            };
            let lane = lanes.next();
            let host = Arc::new(Host { lane: lane.cloned(), _alive: alive.clone() });
            let connection =
                Connection { stream, peer, host, app: app.clone() }.serve(limits, shutdown.watcher());
            let task = async move {
                let _place = place;
                _ = connection.await;
            };
            while connections.try_join_next().is_some() {}
            connections.spawn_on(task, &lane.map_or_else(Handle::current, |lane| lane.runtime.clone()));
        }
        drop((socket, alive));
        _ = tokio::time::timeout(limits.grace, async { tokio::join!(shutdown.shutdown(), all_ended.recv()) })
            .await;
        connections.shutdown().await;
        Ok(())
    }
}

struct Connection {
    stream: TcpStream,
    peer: SocketAddr,
    host: Arc<Host>,
    app: Router,
}

impl Connection {
    async fn serve(self, limits: Limits, shutdown: Watcher) -> io::Result<()> {
        let Self { stream, peer, host, app } = self;
        stream.set_nodelay(true)?;
        let mut stream = TimeoutStream::new(tokio::net::TcpStream::from_std(stream)?);
        stream.set_write_timeout(Some(limits.slow_client));
        let app = TowerToHyperService::new(app);
        let app = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            request.extensions_mut().insert(Arc::clone(&host));
            app.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits.slow_client).max_buf_size(CONNECTION_BUFFER);
        // The other strategy copies a reply, and would release its bytes from the count too early.
        http.writev(true);
        shutdown
            .watch(http.serve_connection(TokioIo::new(Box::pin(stream)), app))
            .await
            .map_err(io::Error::other)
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
