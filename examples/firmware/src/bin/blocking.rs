//! An MCP server on a UART, with no allocator.
#![no_std]
#![no_main]

use firmware::board;
use firmware::tools::{Greenhouse, Tools};
use toolschema::mcp::{Line, Server, Session};

static SERVER: Server<Tools> = Server::new("greenhouse", "1.0");

#[board::entry]
fn main() -> ! {
    board::init();
    let (mut input, mut scratch, mut output) = ([0; 512], [0; 64], [0; 256]);
    let (mut line, mut session, mut greenhouse) =
        (Line::new(&mut input), Session::new(), Greenhouse::default());
    loop {
        while !board::try_read().is_some_and(|byte| line.push(byte)) {}
        let request = line.take(&mut session);
        if let Some(response) = &SERVER.respond_in(&mut greenhouse, &(), &request, &mut scratch, &mut output)
        {
            response.chunks().for_each(send);
            send("\n");
        }
    }
}

fn send(text: &str) {
    for byte in text.bytes() {
        while !board::try_write(byte) {}
    }
}
