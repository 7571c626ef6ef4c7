//! The stdio transport. The input is the baton of a [`Relay`].

mod lines;
mod worker;

use std::boxed::Box;
use std::io::{self, BufWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use self::lines::{BUFFER, Lines};
use self::worker::{Input, Worker};
use super::relay::{Relay, TICK};
use super::{Service, lock};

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
    let link = Arc::new(Link {
        service,
        relay: Relay::new(Box::new(Input::new(Lines::new(input)))),
        output: Mutex::new(BufWriter::with_capacity(BUFFER, output)),
        error: Mutex::new(None),
    });
    link.hand_over()?;
    link.relay.watch(&|call_lasts| {
        if call_lasts {
            _ = link.hand_over();
        }
        // Replies are held back while more input is at hand, but not for long.
        if link.output.try_lock().is_ok_and(|output| !output.buffer().is_empty()) {
            link.flush();
        }
    });
    link.wind_down()
}

/// What the threads share.
struct Link {
    service: Service,
    relay: Relay<Box<Input>>,
    output: Mutex<BufWriter<Box<dyn Write + Send>>>,
    error: Mutex<Option<io::Error>>,
}

impl Link {
    fn hand_over(self: &Arc<Self>) -> io::Result<()> {
        let worker = Worker::new(Arc::clone(self));
        self.relay.hand_over(|| worker.run())
    }

    fn wind_down(&self) -> io::Result<()> {
        let (start, ledger) = (Instant::now(), &self.service.ledger);
        while !ledger.is_idle() && start.elapsed() < self.service.limits.grace && lock(&self.error).is_none()
        {
            std::thread::sleep(TICK);
        }
        ledger.cancel_all();
        self.flush();
        // A client that has gone is the usual end, and no error.
        lock(&self.error).take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn fail(&self, error: io::Error) {
        lock(&self.error).get_or_insert(error);
        self.relay.stop();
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
        write(&mut *lock(&self.output)).unwrap_or_else(|error| self.fail(error));
    }
}
