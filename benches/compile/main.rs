//! What building costs beside schemars and serde, in CPU seconds; and what the tool list costs at start-up.

mod programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use programs::{Stack, Work};
use toolschema_benches::{cpu_seconds_of, median, record, selected};

const ROUNDS: usize = 3;

struct Project {
    folder: PathBuf,
    source: String,
    profile: &'static str,
}

impl Project {
    /// Writes the project and builds it once, which fetches and builds its dependencies.
    fn new(stack: Stack, work: Work, tools: usize, profile: &'static str) -> Self {
        let folder =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("compile-{}-{}", stack as u8, work as u8));
        fs::create_dir_all(folder.join("src")).unwrap();
        let dependencies = programs::dependencies(stack, work);
        let manifest = format!(
            "[package]\nname = \"app\"\nedition = \"2024\"\n[workspace]\n[profile.release]\nstrip = true\n[dependencies]\n{dependencies}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        let project = Self { folder, source: "fn main() {}".into(), profile };
        project.build(false);
        Self { source: programs::source(stack, work, tools), ..project }
    }

    /// Builds the program from nothing, with its dependencies if `cold`, and returns the CPU seconds.
    fn build(&self, cold: bool) -> f64 {
        let target = self.folder.join("target");
        if cold {
            fs::remove_dir_all(&target).unwrap();
        }
        fs::write(self.folder.join("src/main.rs"), &self.source).unwrap();
        cpu_seconds_of(&format!("cargo build --quiet --profile {}", self.profile), &self.folder, &target)
    }
}

fn compare(workload: &str, work: Work, tools: usize, profile: &'static str, cold: bool) {
    if !selected(workload) {
        return;
    }
    let projects = [Stack::Toolschema, Stack::Peers].map(|stack| Project::new(stack, work, tools, profile));
    let rounds: Vec<[f64; 2]> =
        (0..ROUNDS).map(|_| projects.each_ref().map(|project| project.build(cold))).collect();
    let [ours, theirs] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
    record(workload, theirs / ours);
    println!("{workload:<44} {:>6.2}x  toolschema {ours:.2} s  peers {theirs:.2} s", theirs / ours);
}

fn growth(workload: &str) {
    if selected(workload) {
        let [hundred, thousand] = [100, 1000]
            .map(|tools| Project::new(Stack::Toolschema, Work::Everything, tools, "dev").build(false));
        println!("{workload}: {hundred:.2} s to {thousand:.2} s, {:.1} times as long", thousand / hundred);
    }
}

fn start_up(workload: &str) {
    if !selected(workload) {
        return;
    }
    for (name, stack) in [("toolschema", Stack::Toolschema), ("schemars", Stack::Peers)] {
        let project = Project::new(stack, Work::Schema, 20, "release");
        project.build(false);
        let program = project.folder.join("target/release/app");
        let run = |_| -> Vec<f64> {
            let output = String::from_utf8(Command::new(&program).output().unwrap().stdout).unwrap();
            output.split_whitespace().map(|figure| figure.parse().unwrap()).collect()
        };
        let runs: Vec<Vec<f64>> = (0..21).map(run).collect();
        let (time, allocations) = (median(runs.iter().map(|run| run[0]).collect()), runs[0][1]);
        println!(
            "{workload}, {name}: {time} ns, {allocations} allocations, binary of {} bytes",
            fs::metadata(&program).unwrap().len()
        );
    }
}

fn main() {
    compare("build one tool, cold, debug", Work::Everything, 1, "dev", true);
    compare("build 100 tools, schemas only, debug", Work::Schema, 100, "dev", false);
    compare("build 100 tools, everything, debug", Work::Everything, 100, "dev", false);
    compare("build 100 tools, everything, release", Work::Everything, 100, "release", false);
    growth("growth from 100 to 1000 tools");
    start_up("start-up list of 20 tools");
}
