//! The BFCL calls through generated types. This writes a package around `program.rs`, and runs it.

#[allow(dead_code)]
#[path = "../../tests/src/generate.rs"]
mod generate;

use std::fs;
use std::path::Path;
use std::process::Command;

fn main() {
    if !["decode BFCL calls", "encode BFCL calls"].into_iter().any(toolschema_benches::selected) {
        return;
    }
    let Some(data) = toolschema_benches::data("tool-calls/bfcl.jsonl") else { return };
    let tools = generate::bfcl(&fs::read_to_string(data).unwrap());
    let calls: Vec<&str> = tools.iter().map(|tool| tool.call.as_ref().unwrap().0.as_str()).collect();
    let source = generate::declarations(&tools, true).source;

    let (benches, package) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("bfcl"));
    let manifest = format!(
        r#"[workspace]
        [package]
        name = "bfcl"
        edition = "2024"
        [dependencies]
        serde = {{ version = "1", features = ["derive"] }}
        serde_json = "1"
        sonic-rs = "0.5"
        toolschema = {{ path = {:?}, features = ["std", "serde_json"] }}
        toolschema-benches = {{ path = {benches:?} }}"#,
        benches.join("../core"),
    );
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(benches.join("../Cargo.lock"), package.join("Cargo.lock")).unwrap();
    fs::write(
        package.join("src/main.rs"),
        format!(
            "{}{source}const CALLS: &[&str] = &{calls:?}; for_each_tool!(define_main);",
            include_str!("program.rs")
        ),
    )
    .unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--target-dir", "target"]).current_dir(package);
    assert!(cargo.status().unwrap().success());
}
