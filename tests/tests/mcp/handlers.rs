//! Tools that wait, block and panic, for the transports.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use toolschema::{RawJson, impl_tool, toolbox};
use toolschema_ext::mcp::{Caller, Progress, Server, Service};

/// Longer than any test should take, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Holds handlers until the test opens it.
#[derive(Default)]
pub struct Gate {
    is_open: AtomicBool,
    opened: Notify,
    pub inside: AtomicUsize,
    pub passed: AtomicUsize,
}

struct Inside<'a>(&'a Gate);

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        self.0.inside.fetch_sub(1, SeqCst);
    }
}

impl Gate {
    pub fn open(&self) {
        self.is_open.store(true, SeqCst);
        self.opened.notify_waiters();
    }

    pub fn await_inside(&self, handlers: usize) {
        eventually(|| self.inside.load(SeqCst) == handlers);
    }

    fn enter(&self) -> Inside<'_> {
        self.inside.fetch_add(1, SeqCst);
        Inside(self)
    }

    pub async fn pass(&self) {
        let opened = self.opened.notified();
        let _inside = self.enter();
        if !self.is_open.load(SeqCst) {
            opened.await;
        }
        self.passed.fetch_add(1, SeqCst);
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl_tool! {
    struct Fill { bytes: usize, #[allow(dead_code)] padding: Option<String> }
}

/// Its future is not `Send`.
async fn wait(gate: &Arc<Gate>, caller: &Caller) -> Rc<str> {
    let text = Rc::from("waited");
    caller.progress(Progress::new(0));
    gate.pass().await;
    text
}

pub fn block(gate: &Arc<Gate>, caller: &Caller) -> &'static str {
    let _inside = gate.enter();
    eventually(|| gate.is_open.load(SeqCst) || caller.is_cancelled());
    "blocked"
}

fn explode() -> &'static str {
    panic!("the password is hunter2")
}

fn report(caller: &Caller) -> &'static str {
    for done in [1, 1, 0, 2] {
        caller.progress(Progress::new(done).of(2).message("a\nb"));
    }
    "reported"
}

fn fill(fill: Fill) -> String {
    "x".repeat(fill.bytes)
}

async fn nap() -> &'static str {
    tokio::time::sleep(Duration::from_millis(1)).await;
    "napped"
}

fn routed(_: RawJson<'_>) {}

toolbox! {
    struct Shared(state: &Arc<Gate>, context: &Caller) {
        wait,
        block,
        explode,
        report,
        fill,
        nap,
        #[tool(schema = r#"{"type": "object", "properties": {"a": {"properties": {"n": {"x-mcp-header": "N"}}}}}"#)]
        routed,
    }
}

/// State that is `Send` and not `Sync`.
struct Counter(std::cell::Cell<u32>, Arc<Gate>);

fn count(counter: &mut Counter) -> String {
    counter.0.replace(counter.0.get() + 1).to_string()
}

toolbox! {
    struct Exclusive(state: &mut Counter, context: &Caller) { count, ..Shared = |counter| &counter.1 }
}

pub fn shared() -> (Service, Arc<Gate>) {
    let gate = Arc::<Gate>::default();
    (Service::new(Server::<Shared>::new("shared", "1"), gate.clone()), gate)
}

pub fn exclusive() -> (Service, Arc<Gate>) {
    let gate = Arc::<Gate>::default();
    (Service::new(Server::<Exclusive>::new("exclusive", "1"), Counter(0.into(), gate.clone())), gate)
}
