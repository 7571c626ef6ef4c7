//! The same server on Embassy, with one more tool, which is async and not `Send`.
#![no_std]
#![no_main]

use core::cell::Cell;

use embassy_executor::Spawner;
use embassy_futures::yield_now;
use firmware::board;
use firmware::tools::{Greenhouse, Tools};
use toolschema::mcp::{Line, Server, Session};
use toolschema::toolbox;

#[derive(Default)]
struct Device {
    greenhouse: Greenhouse,
    /// A `Cell` is not `Sync`, so a future that holds a reference to it is not `Send`.
    doses: Cell<u16>,
}

impl Device {
    async fn feed(&self) -> u16 {
        yield_now().await;
        self.doses.update(|doses| doses.saturating_add(1));
        self.doses.get()
    }
}

toolbox! {
    struct AllTools(state: &mut Device) {
        ..Tools = |device| &mut device.greenhouse,
        /// Pumps one dose of plant food, and returns the number of doses so far.
        Device::feed,
    }
}

static SERVER: Server<AllTools> = Server::new("greenhouse", "1.0");

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    board::init();
    let (mut input, mut scratch, mut output) = ([0; 512], [0; 64], [0; 256]);
    let (mut line, mut session, mut device) = (Line::new(&mut input), Session::new(), Device::default());
    loop {
        while !board::try_read().is_some_and(|byte| line.push(byte)) {
            yield_now().await;
        }
        let request = line.take(&mut session);
        if let Some(response) =
            SERVER.respond_async_in(&mut device, &(), &request, &mut scratch, &mut output).await
        {
            for byte in response.chunks().chain(["\n"]).flat_map(str::bytes) {
                while !board::try_write(byte) {
                    yield_now().await;
                }
            }
        }
    }
}
