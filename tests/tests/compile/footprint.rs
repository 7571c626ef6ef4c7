//! Text that a program does not use is not in it, even without optimisation.

use toolschema_tests::scratch::Scratch;

const PROGRAM: &str = r#"
use toolschema::*;

impl_tool! {
    /// The tool that is listed.
    struct Listed { #[schema(max = 9)] level: u8 }

    /// The tool that is only called.
    struct Called {
        /// A field of the tool that is only called.
        volume: u8,
    }
}

fn called(called: Called) -> Called { called }

toolbox! { struct Tools { called } }

fn main() {
    println!("{} {}", Listed::ANTHROPIC_TOOL, Tools::call((), Call::new("called", "{}")));
}
"#;

#[test]
fn unused_dialects_and_descriptions_take_no_space() {
    let scratch = Scratch::new("footprint", &["std"], "");
    scratch.write("src/main.rs", PROGRAM);
    let binary = std::fs::read(scratch.build()).unwrap();
    let binary = String::from_utf8_lossy(&binary);
    assert_eq!(binary.matches("The tool that is listed.").count(), 1);
    assert!(binary.contains("input_schema") && binary.contains("volume"));
    for unused in ["only called", "\"parameters\"", "inputSchema", "parametersJsonSchema", "\"strict\""] {
        assert!(!binary.contains(unused), "{unused}");
    }
}
