//! The benchmark harness: contestants take turns, so that noise hits all alike, and medians are compared.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const ROUNDS: usize = 101;
/// Short, so that few turns are interrupted by another process.
const TURN: Duration = Duration::from_micros(200);

/// One workload, run by toolschema and by its peers.
#[derive(Default)]
pub struct Race<'a> {
    runners: Vec<Runner<'a>>,
}

struct Runner<'a> {
    name: &'static str,
    repeat: Box<dyn FnMut(u32) -> Duration + 'a>,
}

impl<'a> Race<'a> {
    /// Adds a contestant. The first is toolschema; the rest are peers.
    pub fn with<T>(mut self, name: &'static str, mut work: impl FnMut() -> T + 'a) -> Self {
        let repeat = Box::new(move |times| {
            let start = Instant::now();
            for _ in 0..times {
                black_box(work());
            }
            start.elapsed()
        });
        self.runners.push(Runner { name, repeat });
        self
    }

    /// Prints one row and returns how many times faster toolschema is than the fastest peer.
    /// Returns `None` if the command line names other workloads.
    pub fn run(mut self, workload: &str) -> Option<f64> {
        if !selected(workload) {
            return None;
        }
        let times: Vec<u32> = self.runners.iter_mut().map(Runner::calibrate).collect();
        let mut samples = vec![Vec::new(); times.len()];
        for _ in 0..ROUNDS {
            for ((runner, &times), samples) in self.runners.iter_mut().zip(&times).zip(&mut samples) {
                samples.push((runner.repeat)(times).as_secs_f64() * 1e9 / f64::from(times));
            }
        }
        let medians: Vec<f64> = samples.into_iter().map(median).collect();
        let ratio = medians[1..].iter().copied().fold(f64::INFINITY, f64::min) / medians[0];
        record(workload, ratio);
        print!("{workload:<44} {ratio:>6.2}x");
        for (runner, nanoseconds) in self.runners.iter().zip(medians) {
            print!("  {} {nanoseconds:.0} ns", runner.name);
        }
        println!();
        Some(ratio)
    }
}

impl Runner<'_> {
    /// How many repetitions fill a turn.
    fn calibrate(&mut self) -> u32 {
        let mut times = 1;
        while (self.repeat)(times) < TURN {
            times *= 2;
        }
        times
    }
}

/// Whether the command line asks for this workload: `cargo bench -- WORD` selects by substring.
pub fn selected(workload: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| workload.contains(word))
}

/// Where the latest ratio of each workload is kept, for the chart.
pub fn records() -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/ratios"))
}

/// Keeps a workload's ratio to its best peer.
pub fn record(workload: &str, ratio: f64) {
    std::fs::create_dir_all(records()).unwrap();
    std::fs::write(records().join(workload.replace('/', " ")), ratio.to_string()).unwrap();
}

/// Runs `work` on each input in turn, so that no contestant wins by a trained branch predictor.
pub fn cycle<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T + 'a) -> impl FnMut() -> T + 'a {
    let mut next = 0;
    move || {
        next = if next + 1 < inputs.len() { next + 1 } else { 0 };
        work(black_box(&inputs[next]))
    }
}

/// The middle sample.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The geometric mean of ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// A file of the public test data, or `None` after saying that its workloads are left out.
pub fn data(path: &str) -> Option<PathBuf> {
    let root = std::env::var_os("TOOLSCHEMA_TEST_DATA");
    if root.is_none() {
        println!("NOT RUN: workloads on {path}; set TOOLSCHEMA_TEST_DATA");
    }
    Some(PathBuf::from(root?).join(path))
}

/// Runs a cargo command line in `folder`, building into `target`, and returns the CPU seconds that it took.
pub fn cpu_seconds_of(build: &str, folder: &Path, target: &Path) -> f64 {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{build} && times")]);
    shell.env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0").env_remove("RUSTFLAGS");
    let output = shell.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    // The last line has the children's user and system times, as in `0m1.5s 0m0.2s`.
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        minutes.parse::<f64>().unwrap() * 60.0 + seconds.parse::<f64>().unwrap()
    };
    String::from_utf8(output.stdout).unwrap().lines().last().unwrap().split_whitespace().map(seconds).sum()
}
