//! The stdio transport.
//!
//! Handing a call to another thread would cost more than most calls do. So the thread that reads a call puts the
//! input down, runs the call, and picks the input up again. If the call waits or lasts, a new thread takes the input
//! and the old one ends with its call. The thread that called `serve_stdio` watches for calls that last.

mod lines;
mod worker;

use std::boxed::Box;
use std::io::{self, BufWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use self::lines::{BUFFER, Lines};
use self::worker::{Input, Worker};
use super::{Service, lock};

/// A call that blocks holds up the input for at most two of these.
const TICK: Duration = Duration::from_millis(2);

impl Service {
    /// Serves standard input and output until the input ends. Handlers must log to standard error.
    pub fn serve_stdio(self) -> io::Result<()> {
        self.serve_lines(io::stdin(), io::stdout())
    }

    /// Serves one client over any stream of lines, such as a socket or a serial port.
    pub fn serve_lines(
        self,
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        serve(self, Box::new(input), Box::new(output))
    }
}

fn serve(service: Service, input: Box<dyn Read + Send>, output: Box<dyn Write + Send>) -> io::Result<()> {
    let input = Some(Box::new(Input::new(Lines::new(input))));
    let link = Arc::new(Link {
        service,
        relay: Mutex::new(Relay { input, calls: 0, watcher_sleeps: false, stopped: false, error: None }),
        output: Mutex::new(BufWriter::with_capacity(BUFFER, output)),
        watcher: thread::current(),
    });
    link.add_worker()?;
    link.watch();
    link.wind_down()
}

/// What the threads share.
struct Link {
    service: Service,
    relay: Mutex<Relay>,
    output: Mutex<BufWriter<Box<dyn Write + Send>>>,
    watcher: Thread,
}

struct Relay {
    /// Here while nobody reads it.
    input: Option<Box<Input>>,
    calls: u64,
    watcher_sleeps: bool,
    stopped: bool,
    error: Option<io::Error>,
}

impl Link {
    fn add_worker(self: &Arc<Self>) -> io::Result<()> {
        let worker = Worker::new(Arc::clone(self));
        thread::Builder::new().name("mcp".into()).spawn(|| worker.run()).map(drop)
    }

    /// If no thread can be had, the watcher tries again at its next tick.
    fn hand_over(self: &Arc<Self>) {
        if lock(&self.relay).input.is_some() {
            _ = self.add_worker();
        }
    }

    fn put_down(&self, input: Box<Input>) {
        let mut relay = lock(&self.relay);
        (relay.input, relay.calls) = (Some(input), relay.calls + 1);
        if std::mem::take(&mut relay.watcher_sleeps) {
            self.watcher.unpark();
        }
    }

    fn pick_up(&self) -> Option<Box<Input>> {
        let mut relay = lock(&self.relay);
        if relay.stopped { None } else { relay.input.take() }
    }

    fn watch(self: &Arc<Self>) {
        let (mut calls_seen, mut is_lone_call) = (0, false);
        loop {
            let mut relay = lock(&self.relay);
            if relay.stopped {
                return;
            }
            let is_quiet = std::mem::replace(&mut calls_seen, relay.calls) == relay.calls;
            // Ticking is cheaper than being woken only while calls come close together.
            let sleeps = (is_quiet || std::mem::take(&mut is_lone_call)) && relay.input.is_none();
            relay.watcher_sleeps = sleeps;
            drop(relay);
            if sleeps {
                let since = Instant::now();
                thread::park();
                is_lone_call = since.elapsed() > TICK;
                continue;
            }
            if is_quiet && calls_seen > 0 {
                self.hand_over();
            }
            // Replies are held back while more input is at hand, but not for long. A writer that holds the lock may
            // be blocked, and must not block the watcher too.
            if self.output.try_lock().is_ok_and(|output| !output.buffer().is_empty()) {
                self.flush();
            }
            thread::park_timeout(TICK);
        }
    }

    fn wind_down(&self) -> io::Result<()> {
        let (start, ledger) = (Instant::now(), &self.service.ledger);
        while !ledger.is_idle()
            && start.elapsed() < self.service.limits.grace
            && lock(&self.relay).error.is_none()
        {
            thread::sleep(TICK);
        }
        ledger.cancel_all();
        self.flush();
        // A client that has gone is the usual end, and no error.
        lock(&self.relay)
            .error
            .take()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
            .map_or(Ok(()), Err)
    }

    fn stop(&self, error: Option<io::Error>) {
        let mut relay = lock(&self.relay);
        (relay.stopped, relay.error) = (true, relay.error.take().or(error));
        self.watcher.unpark();
    }

    /// Sends a message, if there is one, at the next flush.
    fn send(&self, message: &str) {
        if !message.is_empty() {
            self.write(&|output| output.write_all(message.as_bytes()).and_then(|()| output.write_all(b"\n")));
        }
    }

    fn flush(&self) {
        self.write(&|output| output.flush());
    }

    fn write(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        if let Err(error) = write(&mut *lock(&self.output)) {
            self.stop(Some(error));
        }
    }
}
