//! The `travel` server beside its rmcp twin: CPU per call, calls per second, memory, size and build time.
//!
//! Both are built from benches/peers. Each ratio is to the best of rmcp's settings.

mod servers;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use servers::Server;
use toolschema_benches::{cpu_seconds_of, median, record, selected};

const ROUNDS: usize = 7;
const TURN: Duration = Duration::from_secs(1);
const IN_FLIGHT: usize = 16;

/// A folder of benches/peers, and its program.
#[derive(Clone, Copy)]
struct Package(&'static str, &'static str);

const OURS: Package = Package("travel", "travel");
const RMCP: Package = Package("rmcp", "rmcp-peer");

impl Package {
    fn build(self, target: &Path, flags: &str) -> f64 {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(self.0);
        cpu_seconds_of(&format!("cargo build --quiet --locked {flags}"), &folder, target)
    }

    /// Only a build with `http` has any transport but plain stdio.
    fn program(self, http: bool) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        self.build(&folder.join("mcp"), if http { "--release --features http" } else { "--release" });
        let program = folder.join(format!("{}-{}", self.1, if http { "http" } else { "stdio" }));
        fs::copy(folder.join("mcp/release").join(self.1), &program).unwrap();
        program
    }
}

type Contestants = [(&'static str, Server); 3];

fn over_stdio() -> Contestants {
    [
        ("toolschema", Server::stdio(&OURS.program(false), &[])),
        ("rmcp", Server::stdio(&RMCP.program(false), &[])),
        ("rmcp on polled pipes", Server::stdio(&RMCP.program(true), &["--pipes"])),
    ]
}

fn over_http() -> Contestants {
    let (ours, rmcp) = (OURS.program(true), RMCP.program(true));
    [
        ("toolschema", Server::http(&ours, &[])),
        ("rmcp", Server::http(&rmcp, &[])),
        ("rmcp on one thread", Server::http(&rmcp, &["--one-thread"])),
    ]
}

/// Prints figures of which less is better, or more if `inverse`.
fn print_row(workload: &str, unit: &str, inverse: bool, figures: &[(&str, f64)]) {
    let ratio = |peer: &(_, f64)| if inverse { figures[0].1 / peer.1 } else { peer.1 / figures[0].1 };
    let (workload, ratio) =
        (format!("MCP {workload}, {unit}"), figures[1..].iter().map(ratio).fold(f64::INFINITY, f64::min));
    record(&workload, ratio);
    print!("{workload:<52} {ratio:>6.2}x");
    figures.iter().for_each(|(name, figure)| print!("  {name} {figure:.1}"));
    println!();
}

fn race(workload: &str, start: fn() -> Contestants, in_flight: usize, pause: Duration) {
    if !selected(workload) {
        return;
    }
    let mut turns = start().map(|(name, server)| (name, server, 0.0, Vec::new()));
    for _ in 0..ROUNDS {
        for (_, server, calls, rates) in &mut turns {
            let (start, before) = (Instant::now(), *calls);
            while start.elapsed() < TURN {
                server.exchange(in_flight);
                *calls += in_flight as f64;
                std::thread::sleep(pause);
            }
            rates.push((*calls - before) / start.elapsed().as_secs_f64());
        }
    }
    let cpu = turns.each_ref().map(|(name, server, calls, _)| (*name, server.cpu_seconds() * 1e6 / calls));
    print_row(workload, "µs of CPU", false, &cpu);
    if pause.is_zero() {
        print_row(workload, "calls/s", true, &turns.map(|(name, _, _, rates)| (name, median(rates))));
    }
}

fn memory(workload: &str, start: fn() -> Server) {
    if selected(workload) {
        let (mut server, mut calls) = (start(), 0);
        print!("{workload:<44}");
        for mark in [10_000, 100_000, 1_000_000] {
            while calls < mark {
                server.exchange(IN_FLIGHT);
                calls += IN_FLIGHT;
            }
            print!("  {} kB after {mark} calls", server.resident_kilobytes());
        }
        println!();
    }
}

fn compare(workload: &str, unit: &str, measure: impl Fn(Package) -> f64) {
    if selected(workload) {
        print_row(workload, unit, false, &[("toolschema", measure(OURS)), ("rmcp", measure(RMCP))]);
    }
}

fn cold_build(package: Package, flags: &str) -> f64 {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mcp-cold-{}", std::process::id()));
    let seconds = package.build(&target, flags);
    fs::remove_dir_all(target).unwrap();
    seconds
}

fn main() {
    race("calls over stdio, one at a time", over_stdio, 1, Duration::ZERO);
    race("calls over stdio, 16 in flight", over_stdio, IN_FLIGHT, Duration::ZERO);
    race("calls over stdio, 5 ms apart", over_stdio, 1, Duration::from_millis(5));
    race("calls over HTTP, one at a time", over_http, 1, Duration::ZERO);
    race("calls over HTTP, 16 connections", over_http, IN_FLIGHT, Duration::ZERO);
    memory("memory over stdio", || Server::stdio(&OURS.program(false), &[]));
    memory("memory over HTTP", || Server::http(&OURS.program(true), &[]));
    for (workload, http) in [("size for stdio, stripped", false), ("size for HTTP, stripped", true)] {
        compare(workload, "kB", |package| fs::metadata(package.program(http)).unwrap().len() as f64 / 1e3);
    }
    compare("cold build for stdio, debug", "CPU s", |package| cold_build(package, ""));
    compare("cold build for stdio, release", "CPU s", |package| cold_build(package, "--release"));
}
