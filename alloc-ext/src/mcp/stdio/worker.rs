//! A thread that reads lines and runs the calls among them.

use std::boxed::Box;
use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::string::String;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::Link;
use super::lines::{BUFFER, ENDS, Lines};
use crate::mcp::engine::append;
use crate::mcp::ledger::{BUSY, Ticket};
use crate::mcp::message::Message;
use crate::mcp::relay::TICK;
use crate::mcp::{Caller, Request, Session};

/// How long the input waits for room, so that a burst of quick calls is slowed and not refused.
const PATIENCE: Duration = Duration::from_millis(100);

/// What goes with the right to read.
pub(super) struct Input {
    lines: Lines,
    session: Session,
    /// Whether the last call was refused. Then the next does not wait, so that pings and cancellations get through.
    is_refusing: bool,
}

impl Input {
    pub fn new(lines: Lines) -> Self {
        Self { lines, session: Session::new(), is_refusing: false }
    }
}

pub(super) struct Worker {
    link: Arc<Link>,
    reply: String,
}

impl Worker {
    pub fn new(link: Arc<Link>) -> Self {
        Self { link, reply: String::new() }
    }

    pub fn run(mut self) {
        let mut line = Vec::new();
        while let Some(input) = self.link.relay.pick_up() {
            if let Err(error) = self.serve_through_one_call(input, &mut line) {
                self.link.fail(error);
            }
        }
        self.link.flush();
    }

    fn serve_through_one_call(&mut self, mut input: Box<Input>, line: &mut Vec<u8>) -> io::Result<()> {
        let limit = self.link.service.limits.message_bytes;
        loop {
            line.clear();
            line.shrink_to(BUFFER);
            let is_whole = input.lines.read(line, limit.saturating_add("\r".len()), &|| self.link.flush())?;
            if line.is_empty() {
                self.link.relay.stop();
                return Ok(());
            }
            let text = line.trim_ascii_end();
            if !is_whole || text.len() > limit {
                self.refuse_oversized(&mut input, line, is_whole)?;
                continue;
            }
            let (message, caller) = (Message::read(&mut input.session, text), Caller::default());
            message
                .requests()
                .iter()
                .filter_map(Request::cancels)
                .for_each(|id| self.link.service.ledger.cancel(id));
            if !message.runs_a_tool() {
                self.link.service.answer(&message, &caller, &mut self.reply);
            } else if let Some(ticket) = self.admit(&mut input, &message, &caller, text.len()) {
                self.link.relay.put_down(input);
                self.call(&message, &caller, &ticket);
                return Ok(());
            } else {
                message.fail(BUSY, &mut self.reply);
            }
            self.send();
        }
    }

    fn admit(
        &self,
        input: &mut Input,
        message: &Message<'_>,
        caller: &Caller,
        bytes: usize,
    ) -> Option<Ticket> {
        let (service, id, mut since) = (&self.link.service, message.only().and_then(Request::id), None);
        loop {
            let ticket = service.ledger.admit(id, caller, bytes, &service.limits);
            if ticket.is_some()
                || input.is_refusing
                || since.get_or_insert_with(Instant::now).elapsed() > PATIENCE
            {
                input.is_refusing = ticket.is_none();
                return ticket;
            }
            self.link.flush();
            std::thread::sleep(TICK);
        }
    }

    fn call(&mut self, message: &Message<'_>, caller: &Caller, ticket: &Ticket) {
        if let Some(token) = message.only().and_then(Request::progress_token) {
            let link = Arc::clone(&self.link);
            caller.send_progress(token, move |notification| {
                link.send(&notification);
                link.flush();
            });
        }
        if self.link.service.is_exclusive() {
            caller.block_on(pin!(poll_fn(|_| ticket.poll_turn())), &|| ());
        }
        self.link.service.run(message, caller, &|| _ = self.link.hand_over(), &mut self.reply);
        self.send();
    }

    /// Replies at once if the id is in the head of the line, and otherwise at its end, where the id may be.
    fn refuse_oversized(&mut self, input: &mut Input, line: &mut Vec<u8>, is_whole: bool) -> io::Result<()> {
        let head = line[..line.len().min(ENDS)].to_vec();
        let early = input.session.read_oversized(&head, b"");
        if early.id().is_some() {
            self.refuse(&early);
        }
        if !is_whole {
            input.lines.skip(line, &|| self.link.flush())?;
        }
        if early.id().is_none() {
            self.refuse(&input.session.read_oversized(b"", &line[line.len().saturating_sub(ENDS)..]));
        }
        Ok(())
    }

    fn refuse(&mut self, request: &Request<'_>) {
        append(request.failure().map(|failure| request.fail(failure)), &mut self.reply);
        self.send();
    }

    fn send(&mut self) {
        let _held = self.link.service.ledger.hold(self.reply.len());
        self.link.send(&self.reply);
        self.reply.clear();
        self.reply.shrink_to(BUFFER);
    }
}
