//! Public tool definitions, declared with `impl_tool!` and compared with their originals.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use toolschema_tests::data;
use toolschema_tests::generate::{self, Dropped, SourceTool};
use toolschema_tests::instances::{Instances, agrees, oracle};
use toolschema_tests::scratch::Scratch;

/// Answers each line `[index, arguments]` with `[MCP_TOOL, {"Ok": encoded} or {"Err": message}, serde's encoding]`.
const PROGRAM: &str = r#"
include!("tools.rs");

fn answer<T>(text: &str) -> (&'static str, Result<String, String>, Option<String>)
where
    T: toolschema::DecodeOwned + toolschema::Encode + serde::Serialize + serde::de::DeserializeOwned,
{
    let ours = toolschema::from_str::<T>(text).map(|value| toolschema::to_string(&value).unwrap());
    (<T as toolschema::Tool>::MCP_TOOL, ours.map_err(|error| error.to_string()), SERDE)
}

fn main() {
    macro_rules! table { ($($tool:ty,)*) => { [$(answer::<$tool> as fn(&str) -> _),*] }; }
    let answers = for_each_tool!(table);
    for line in std::io::stdin().lines() {
        let (index, text): (usize, String) = serde_json::from_str(&line.unwrap()).unwrap();
        println!("{}", serde_json::to_string(&answers[index](&text)).unwrap());
    }
}
"#;

struct Program(Child, BufReader<ChildStdout>);

impl Program {
    fn start(name: &str, declarations: &str, serde: bool) -> Self {
        let dependencies = "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"";
        let scratch = Scratch::new(name, &["std", "serde_json"], dependencies);
        let main = if serde {
            let theirs =
                "serde_json::from_str::<T>(text).ok().map(|value| serde_json::to_string(&value).unwrap())";
            PROGRAM.replace("SERDE", theirs)
        } else {
            PROGRAM.replace("SERDE", "None").replace(" + serde::Serialize + serde::de::DeserializeOwned", "")
        };
        scratch.write("src/tools.rs", declarations);
        scratch.write("src/main.rs", &main);
        let mut child =
            Command::new(scratch.build()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn ask(&mut self, index: usize, arguments: &str) -> (String, Result<String, String>, Option<String>) {
        let mut line = format!("{}\n", json!([index, arguments]));
        self.0.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        line.clear();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn bfcl() -> Vec<SourceTool> {
    generate::bfcl(&fs::read_to_string(data("tool-calls/bfcl.jsonl")).unwrap())
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn every_tool_compiles_and_means_what_its_original_does() {
    let github = generate::github(&fs::read_to_string(data("tool-calls/github-mcp-tools.json")).unwrap());
    let tools = [bfcl(), github].concat();
    assert_eq!(tools.len(), 300 + 117);
    let declared = generate::declarations(&tools, false);
    let mut program = Program::start("real_tools", &declared.source, false);

    let (mut other_verdicts, mut counts) = (Vec::new(), [0; 2]);
    for (index, tool) in tools.iter().enumerate() {
        let entry = parse(&program.ask(index, "{}").0);
        assert_eq!(entry["name"], tool.name);
        let description = tool.description.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        assert_eq!(entry["description"], description);
        if let Some((arguments, valid)) = &tool.call
            && program.ask(index, arguments).1.is_ok() != *valid
        {
            other_verdicts.push(&tool.id);
        }

        let (original, generated) = (parse(&tool.schema), &entry["inputSchema"]);
        assert!(jsonschema::draft202012::meta::is_valid(generated), "{}", tool.id);
        let (theirs, ours) = (oracle(&original), oracle(generated));
        for (seed, schema) in [&original, generated].into_iter().enumerate() {
            let mut instances = Instances::new(schema, (2 * index + seed) as u64);
            for round in 0..40 {
                let instance = if round % 4 == 0 { instances.plausible() } else { instances.mutated() };
                let valid = ours.is_valid(&instance);
                counts[usize::from(valid)] += 1;
                if !declared.loosened.contains(&index) {
                    assert_eq!(valid, theirs.is_valid(&instance), "{}: {instance}", tool.id);
                }
                let verdict = program.ask(index, &instances.spell(&instance)).1;
                let plain = verdict.as_ref().map(drop).map_err(String::as_str);
                assert!(agrees(&ours, &instance, plain), "{}: {instance}: {verdict:?}", tool.id);
                if let Ok(encoded) = verdict {
                    assert!(ours.is_valid(&parse(&encoded)), "{}: {encoded}", tool.id);
                }
            }
        }
    }
    println!("{} invalid and {} valid instances", counts[0], counts[1]);
    assert!(counts.iter().all(|count| *count > 5000));
    // Its nulls count as absent.
    assert_eq!(other_verdicts, ["live_multiple_1041-268-0"]);
    assert_eq!(declared.inexpressible, [""; 0]);
    assert_eq!(
        declared.dropped,
        Dropped { null_defaults: 64, invalid_defaults: 9, required_defaults: 4, enums: 1 }
    );
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn with_serde_derives_both_read_and_write_the_calls_alike() {
    let tools: Vec<_> = bfcl().into_iter().step_by(5).collect();
    let mut program = Program::start("real_tools_serde", &generate::declarations(&tools, true).source, true);
    for (index, tool) in tools.iter().enumerate() {
        if let Some((arguments, true)) = &tool.call {
            let (_, ours, theirs) = program.ask(index, arguments);
            assert_eq!(parse(&ours.unwrap()), parse(&theirs.unwrap()), "{}", tool.id);
        }
    }
}
