//! Packages that tests write and build.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A package under `target/scratch`, outside the workspace but with its lock file.
pub struct Scratch {
    name: String,
    root: PathBuf,
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Scratch {
    /// A package that depends on the core with `features`, and on the manifest lines in `dependencies`.
    pub fn new(name: &str, features: &[&str], dependencies: &str) -> Self {
        let scratch = Self { name: name.into(), root: workspace().join("target/scratch").join(name) };
        let core = workspace().join("core");
        scratch.write(
            "Cargo.toml",
            &format!(
                "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n\
                 [profile.dev]\ndebug = false\nincremental = false\n\
                 [dependencies]\ntoolschema = {{ path = {core:?}, features = {features:?} }}\n{dependencies}\n"
            ),
        );
        fs::copy(workspace().join("Cargo.lock"), scratch.root.join("Cargo.lock")).unwrap();
        scratch
    }

    /// Writes a file, unless it has this text already and so needs no rebuild.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    /// A cargo command in this package.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([subcommand, "--offline", "--quiet"]).current_dir(&self.root);
        cargo.env("CARGO_TARGET_DIR", self.root.with_file_name("target"));
        cargo
    }

    /// Builds `src/main.rs` for debugging, and returns the program's path.
    pub fn build(&self) -> PathBuf {
        let output = self.cargo("build").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.root.with_file_name("target").join("debug").join(&self.name)
    }
}
