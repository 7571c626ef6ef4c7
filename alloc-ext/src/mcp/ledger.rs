//! The calls in flight and the bytes held for clients.

use std::collections::VecDeque;
use std::string::String;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::task::Poll;

use toolschema::RawJson;

use super::{Caller, ErrorCode, Failure, Limits, lock};

pub(super) const BUSY: Failure = Failure::new(ErrorCode::Internal, "the server is busy; try again later");

#[derive(Default)]
pub(super) struct Ledger {
    bytes: AtomicUsize,
    calls: Mutex<Calls>,
}

#[derive(Default)]
struct Calls {
    admitted: u64,
    /// In order of arrival.
    open: VecDeque<Call>,
}

struct Call {
    serial: u64,
    /// Its id, where a notification may cancel it.
    id: Option<String>,
    caller: Caller,
    awaits_turn: bool,
}

/// Bytes that count against the limit until this is dropped.
pub(super) struct Held {
    ledger: Arc<Ledger>,
    bytes: usize,
}

/// A call's place among those in flight.
pub(super) struct Ticket {
    held: Held,
    serial: u64,
}

impl Ledger {
    pub fn hold(self: &Arc<Self>, bytes: usize) -> Held {
        let mut held = Held { ledger: Arc::clone(self), bytes: 0 };
        held.add(bytes);
        held
    }

    pub fn has_room(&self, bytes: usize, limits: &Limits) -> bool {
        self.bytes.load(Ordering::Relaxed).saturating_add(bytes)
            <= limits.buffered_bytes.max(limits.message_bytes)
    }

    /// Lets in a call whose message takes `bytes`, unless that would pass a limit.
    pub fn admit(
        self: &Arc<Self>,
        id: Option<RawJson<'_>>,
        caller: &Caller,
        bytes: usize,
        limits: &Limits,
    ) -> Option<Ticket> {
        let mut calls = lock(&self.calls);
        if calls.open.len() >= limits.calls || !self.has_room(bytes, limits) {
            return None;
        }
        calls.admitted += 1;
        let serial = calls.admitted;
        calls.open.push_back(Call {
            serial,
            id: id.map(canonical),
            caller: caller.clone(),
            awaits_turn: false,
        });
        Some(Ticket { held: self.hold(bytes), serial })
    }

    pub fn cancel(&self, id: RawJson<'_>) {
        let id = Some(canonical(id));
        lock(&self.calls).open.iter().filter(|call| call.id == id).for_each(|call| call.caller.cancel());
    }

    pub fn cancel_all(&self) {
        lock(&self.calls).open.iter().for_each(|call| call.caller.cancel());
    }

    pub fn is_idle(&self) -> bool {
        lock(&self.calls).open.is_empty()
    }
}

/// The same text for an id however its characters are escaped.
fn canonical(id: RawJson<'_>) -> String {
    id.as_string().map_or_else(|| id.as_json().into(), |text| String::from("\"") + &text.to_cow())
}

impl Held {
    pub fn add(&mut self, bytes: usize) {
        self.ledger.bytes.fetch_add(bytes, Ordering::Relaxed);
        self.bytes += bytes;
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.ledger.bytes.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Ticket {
    /// Ready once every earlier call is over. Until then, the last of them to end wakes this one's caller.
    pub fn poll_turn(&self) -> Poll<()> {
        let mut calls = lock(&self.held.ledger.calls);
        match calls.open.iter_mut().enumerate().find(|(_, call)| call.serial == self.serial) {
            Some((1.., call)) => {
                call.awaits_turn = true;
                Poll::Pending
            }
            _ => Poll::Ready(()),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut calls = lock(&self.held.ledger.calls);
        calls.open.retain(|call| call.serial != self.serial);
        calls.open.front().filter(|next| next.awaits_turn).inspect(|next| next.caller.wake());
    }
}
