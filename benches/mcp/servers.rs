//! Running servers, and the clients that load them. CPU time and memory come from Linux's /proc.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const INITIALIZE: &str = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}"#;
const INITIALIZED: &str = r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#;
const BOSTON: &str = r#"{"city":"Boston","country_code":"US"}"#;
const META: &str = r#","_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}"#;
const HEADERS: &str = "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n\
    Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\n\
    Mcp-Name: get_weather\r\n";

pub struct Server {
    process: Child,
    wire: Wire,
    last_id: u64,
}

enum Wire {
    /// Under 2025-11-25.
    Stdio(BufReader<std::process::ChildStdout>),
    /// Under 2026-07-28.
    Http(Vec<BufReader<TcpStream>>),
}

impl Server {
    pub fn stdio(program: &Path, arguments: &[&str]) -> Self {
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        writeln!(process.stdin.as_mut().unwrap(), "{INITIALIZE}\n{INITIALIZED}").unwrap();
        output.read_line(&mut String::new()).unwrap();
        Self { process, wire: Wire::Stdio(output), last_id: 0 }
    }

    pub fn http(program: &Path, arguments: &[&str]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = Command::new(program);
        let process = command
            .args(["--port", &address.port().to_string()])
            .args(arguments)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let connect = |_| {
            let attempt = |_| {
                TcpStream::connect(address)
                    .inspect_err(|_| std::thread::sleep(Duration::from_millis(20)))
                    .ok()
            };
            BufReader::new((0..500).find_map(attempt).expect("the server listens"))
        };
        Self { process, wire: Wire::Http((0..crate::IN_FLIGHT).map(connect).collect()), last_id: 0 }
    }

    /// Sends `count` calls, then reads and checks their replies.
    pub fn exchange(&mut self, count: usize) {
        let mut call = |meta| {
            self.last_id += 1;
            let params = format!(r#"{{"name":"get_weather","arguments":{BOSTON}{meta}}}"#);
            format!(r#"{{"jsonrpc":"2.0","id":{},"method":"tools/call","params":{params}}}"#, self.last_id)
        };
        let check = |reply: &str| {
            assert!(reply.contains("structuredContent") && reply.contains(r#""sky":"cloudy""#), "{reply}")
        };
        match &mut self.wire {
            Wire::Stdio(output) => {
                let calls: String = (0..count).map(|_| call("") + "\n").collect();
                self.process.stdin.as_mut().unwrap().write_all(calls.as_bytes()).unwrap();
                (0..count).for_each(|_| check(&output.lines().next().unwrap().unwrap()));
            }
            Wire::Http(connections) => {
                for connection in &mut connections[..count] {
                    let body = call(META);
                    let request = format!("{HEADERS}Content-Length: {}\r\n\r\n{body}", body.len());
                    connection.get_mut().write_all(request.as_bytes()).unwrap();
                }
                connections[..count].iter_mut().for_each(|connection| check(&read_body(connection)));
            }
        }
    }

    /// User and system time of all its threads, ended ones too, to a hundredth of a second.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }

    pub fn resident_kilobytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        status.split_whitespace().skip_while(|word| *word != "VmRSS:").nth(1).unwrap().parse().unwrap()
    }
}

fn read_body(connection: &mut BufReader<TcpStream>) -> String {
    let head = connection.lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let length = head
        .fold(None, |length, line| length.or_else(|| line.strip_prefix("content-length: ")?.parse().ok()));
    let mut body = vec![0; length.expect("a reply of known length")];
    connection.read_exact(&mut body).unwrap();
    String::from_utf8(body).unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
