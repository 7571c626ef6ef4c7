//! Each mistake stops the build with a message that names it.
//!
//! In the `.txt` files, a line `//~ fragment` starts a case, which is a program of its own. `|` separates
//! fragments that the same error must hold.

use std::collections::HashMap;

use serde_json::Value;
use toolschema_tests::scratch::Scratch;

use crate::repeat;

fn cases(text: &str) -> Vec<(String, String)> {
    let case =
        |case: &str| case.split_once('\n').map(|(wanted, source)| (wanted.into(), source.into())).unwrap();
    text.split("//~ ").skip(1).map(case).collect()
}

fn assert_refused(name: &str, subcommand: &str, features: &[&str], cases: &[(String, String)]) {
    let scratch = Scratch::new(name, features, "");
    let mut cargo = scratch.cargo(subcommand);
    cargo.args(["--keep-going", "--message-format=json"]);
    for (index, (_, source)) in cases.iter().enumerate() {
        let main = if source.contains("fn main") { "" } else { "fn main() {}" };
        scratch.write(&format!("src/bin/{name}_{index}.rs"), &format!("use toolschema::*;\n{source}{main}"));
        cargo.arg(format!("--bin={name}_{index}"));
    }
    let output = cargo.output().unwrap();
    let mut errors = HashMap::<String, Vec<String>>::new();
    for line in str::from_utf8(&output.stdout).unwrap().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        if line["message"]["level"] == "error" {
            // Not the rendered text, which also quotes the source.
            let parts = [&line["message"]].into_iter().chain(line["message"]["children"].as_array().unwrap());
            let text: Vec<_> = parts.map(|part| part["message"].as_str().unwrap()).collect();
            errors.entry(line["target"]["name"].as_str().unwrap().into()).or_default().push(text.join("; "));
        }
    }
    assert!(!errors.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut failures = String::new();
    for (index, (wanted, source)) in cases.iter().enumerate() {
        let found = errors.remove(&format!("{name}_{index}")).unwrap_or_default();
        if !found.iter().any(|error| wanted.split(" | ").all(|fragment| error.contains(fragment))) {
            failures += &format!("{source:.300}  wanted: {wanted}\n  found: {:?}\n\n", found.first());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn mistakes_in_a_declaration_show_under_cargo_check() {
    assert_refused("checked", "check", &["std"], &cases(include_str!("declarations.txt")));
}

#[test]
fn a_missing_feature_is_named() {
    let cases = cases(
        "//~ String` has no JSON Schema | need the `alloc` feature\nimpl_tool! { struct A { a: String } }\n",
    );
    assert_refused("bare", "check", &[], &cases);
}

#[test]
fn mistakes_in_a_use_show_under_cargo_build() {
    assert_refused("built", "build", &["std", "mcp"], &cases(include_str!("uses.txt")));
}

/// A source just within each limit, and one just past it.
fn limits(past: usize) -> Vec<(String, String)> {
    let tool =
        |items: String, constant| format!("impl_tool! {{ {items} }}\nconst _: &str = A::{constant};\n");
    let toolbox = |count, argument, constant| {
        let lines = repeat(count, "#[tool(name = \"t$\")] f,");
        format!(
            "impl_tool! {{ struct A {{ {argument} }} }}\nfn f(_: A) {{}}\ntoolbox! {{ struct B {{ {lines} }} }}\n\
             const _: &str = B::{constant};\n"
        )
    };
    let values = |count: usize, width: usize| {
        let list: String = (0..count).map(|index| format!("\"{index:0width$}\",")).collect();
        format!("struct A {{ #[schema(enum_values = [{list}])] a: String }}")
    };
    let nested = format!("struct A {{ a: {}u8{} }}", "Vec<".repeat(9 + past), ">".repeat(9 + past));
    let wide = format!(
        "struct A {{ {} {} }} struct B {{ {} }}",
        repeat(50, "b$: B,"),
        repeat(past, "last: bool"),
        repeat(99, "a$: bool,")
    );
    let long_key = format!("struct A {{ #[schema(rename = \"{}\")] a: u8 }}", "a".repeat(120_000 + past));
    let shared = repeat(127 + past, "#[schema(shared)] struct S$;")
        + "struct A {"
        + &repeat(127 + past, "a$: S$,")
        + "}";
    let (openai, anthropic) = ("OPENAI_STRICT_TOOL", "ANTHROPIC_STRICT_TOOLS");
    [
        ("`A`: OpenAI's strict mode allows at most 10 levels", tool(nested, openai)),
        ("at most 5000 properties", tool(wide, openai)),
        ("at most 1000 enum values", tool(values(1000 + past, 4), openai)),
        ("at most 15,000 characters in an enum", tool(values(300 + past, 50), openai)),
        ("at most 120,000 characters", tool(long_key, openai)),
        ("at most 127 shared or recursive types", tool(shared, "SCHEMA")),
        ("Anthropic's strict mode allows at most 20 tools", toolbox(20 + past, "", anthropic)),
        ("at most 24 optional fields", toolbox(12 + past, "a: Option<u8>, b: Option<u8>", anthropic)),
        ("at most 16 unions", toolbox(16 + past, "a: Vec<Option<u8>>", anthropic)),
        ("Gemini allows at most 512 tools", toolbox(512 + past, "", "GEMINI_TOOLS")),
    ]
    .map(|(wanted, source)| (wanted.into(), source))
    .into()
}

#[test]
fn provider_limits_are_exact() {
    assert_refused("past_limits", "check", &["std"], &limits(1));

    let module = |(index, (_, source))| format!("mod case_{index} {{ use toolschema::*; {source} }}\n");
    let scratch = Scratch::new("within_limits", &["std"], "");
    scratch.write("src/lib.rs", &limits(0).into_iter().enumerate().map(module).collect::<String>());
    let output = scratch.cargo("check").arg("--message-format=short").output().unwrap();
    let errors: Vec<_> =
        str::from_utf8(&output.stderr).unwrap().lines().filter(|line| line.contains("error")).collect();
    assert!(output.status.success(), "{errors:#?}");
}
