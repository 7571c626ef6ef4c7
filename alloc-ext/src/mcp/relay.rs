//! Running calls on the thread that does the I/O, without letting one stall it.
//!
//! Handing a call to another thread costs more than most calls do. So the thread that holds the right to do I/O, the
//! baton, puts it down, runs the call, and picks it up again. If the call waits or lasts, a new thread takes the baton
//! and the old one ends with its call. A watcher looks out for calls that last.

use std::io;
use std::mem;
use std::sync::Mutex;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::lock;

/// A call that blocks holds up the I/O for at most two of these.
pub(super) const TICK: Duration = Duration::from_millis(2);

pub(super) struct Relay<Baton> {
    state: Mutex<State<Baton>>,
    watcher: Thread,
}

struct State<Baton> {
    /// Here while no thread holds it.
    baton: Option<Baton>,
    calls: u64,
    watcher_sleeps: bool,
    is_stopped: bool,
}

impl<Baton> Relay<Baton> {
    /// The thread that calls this is the one to [`watch`](Self::watch).
    pub fn new(baton: Baton) -> Self {
        let state = State { baton: Some(baton), calls: 0, watcher_sleeps: false, is_stopped: false };
        Self { state: Mutex::new(state), watcher: thread::current() }
    }

    pub fn put_down(&self, baton: Baton) {
        let mut state = lock(&self.state);
        (state.baton, state.calls) = (Some(baton), state.calls + 1);
        if mem::take(&mut state.watcher_sleeps) {
            drop(state);
            self.watcher.unpark();
        }
    }

    pub fn pick_up(&self) -> Option<Baton> {
        let mut state = lock(&self.state);
        if state.is_stopped { None } else { state.baton.take() }
    }

    /// Starts a thread for `work`, unless the baton has been picked up. If that fails, the watcher tries again.
    pub fn hand_over(&self, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        if lock(&self.state).baton.is_some() {
            thread::Builder::new().name("mcp".into()).spawn(work)?;
        }
        Ok(())
    }

    pub fn stop(&self) {
        lock(&self.state).is_stopped = true;
        self.watcher.unpark();
    }

    /// Until the relay stops, calls `tick` now and then while calls run, with whether one has lasted since the last
    /// time. An idle server is never woken.
    pub fn watch(&self, tick: &dyn Fn(bool)) {
        let (mut calls_seen, mut is_lone_call) = (u64::MAX, false);
        loop {
            let mut state = lock(&self.state);
            if state.is_stopped {
                return;
            }
            let is_quiet = mem::replace(&mut calls_seen, state.calls) == state.calls;
            // Ticking is cheaper than being woken only while calls come close together.
            let sleeps = (mem::take(&mut is_lone_call) || is_quiet) && state.baton.is_none();
            state.watcher_sleeps = sleeps;
            drop(state);
            if sleeps {
                let since = Instant::now();
                thread::park();
                is_lone_call = since.elapsed() > TICK;
            } else {
                tick(is_quiet);
                thread::park_timeout(TICK);
            }
        }
    }
}
