//! A single-threaded runtime whose thread also runs quick calls. Driving it is the baton of a [`Relay`].

use std::boxed::Box;
use std::io;
use std::sync::Arc;

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::mcp::relay::Relay;

/// A call. It tells the function if it has to wait.
pub(super) type Job = Box<dyn FnOnce(&dyn Fn()) + Send>;

/// Its threads end when the last clone is dropped.
#[derive(Clone)]
pub(super) struct Lane {
    pub runtime: Handle,
    /// Bounded by the cap on calls in flight.
    pub jobs: UnboundedSender<Job>,
}

impl Lane {
    pub fn start() -> io::Result<Self> {
        let (runtime, (jobs, queue)) =
            (Builder::new_current_thread().enable_all().build()?, unbounded_channel());
        let lane = Self { runtime: runtime.handle().clone(), jobs };
        std::thread::Builder::new().name("mcp-watcher".into()).spawn(|| {
            let driver = Arc::new(Driver { runtime, relay: Relay::new(queue) });
            driver.hand_over();
            driver.relay.watch(&|call_lasts| {
                if call_lasts {
                    driver.hand_over();
                }
            });
        })?;
        Ok(lane)
    }
}

struct Driver {
    runtime: Runtime,
    relay: Relay<UnboundedReceiver<Job>>,
}

impl Driver {
    fn hand_over(self: &Arc<Self>) {
        let driver = Arc::clone(self);
        _ = self.relay.hand_over(move || driver.drive());
    }

    fn drive(self: &Arc<Self>) {
        while let Some(mut queue) = self.relay.pick_up() {
            let Some(job) = self.runtime.block_on(queue.recv()) else { return self.relay.stop() };
            self.relay.put_down(queue);
            let _inside = self.runtime.enter();
            job(&|| self.hand_over());
        }
    }
}
