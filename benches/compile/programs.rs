//! The programs whose builds are measured, written once for toolschema and once for its peers.

use std::fmt::Write;

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    Toolschema,
    Peers,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Builds the list of tool definitions.
    Schema,
    /// Also decodes and encodes each tool's arguments.
    Everything,
}

/// Name, type, doc comment, toolschema's attribute and schemars'.
const FIELDS: [[&str; 5]; 8] = [
    ["owner", "String", "The account that owns the repository, as a user or organisation name", "", ""],
    ["title", "String", "A short summary that is shown in lists", "max_length = 120", "length(max = 120)"],
    ["body", "Option<String>", "The full text, in Markdown", "", ""],
    ["page", "u32", "Which page of results to return, counted from one", "min = 1", "range(min = 1)"],
    ["limit", "Option<u16>", "The most results to return on each page", "", ""],
    ["weight", "f64", "How much this item counts towards the total", "", ""],
    ["draft", "bool", "Whether to keep the item hidden from other people", "", ""],
    ["labels", "Vec<String>", "The labels to attach to the item", "", ""],
];

pub fn dependencies(stack: Stack, work: Work) -> String {
    match (stack, work) {
        (Stack::Toolschema, _) => {
            format!(
                "toolschema = {{ path = {:?}, features = [\"std\"] }}",
                concat!(env!("CARGO_MANIFEST_DIR"), "/../core")
            )
        }
        (Stack::Peers, Work::Schema) => "schemars = \"1\"\nserde_json = \"1\"".into(),
        (Stack::Peers, Work::Everything) => {
            "schemars = \"1\"\nserde_json = \"1\"\nserde = { version = \"1\", features = [\"derive\"] }"
                .into()
        }
    }
}

/// Prints the nanoseconds and allocations that making the list took, and then uses the rest.
const MAIN: &str = r#"
struct Counting;
static ALLOCATIONS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
unsafe impl std::alloc::GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: std::alloc::Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        unsafe { std::alloc::System.alloc(layout) }
    }
    unsafe fn dealloc(&self, block: *mut u8, layout: std::alloc::Layout) {
        unsafe { std::alloc::System.dealloc(block, layout) }
    }
}
#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    let (before, start) = (ALLOCATIONS.load(std::sync::atomic::Ordering::Relaxed), std::time::Instant::now());
    std::hint::black_box(list());
    let (time, after) = (start.elapsed().as_nanos(), ALLOCATIONS.load(std::sync::atomic::Ordering::Relaxed));
    println!("{time} {}", after - before);
    if let Some(text) = std::env::args().nth(1) {
        calls(&text);
    }
}
"#;

pub fn source(stack: Stack, work: Work, tools: usize) -> String {
    let mut source = String::from("#![allow(dead_code, unused_variables)]\n");
    let (mut list, mut calls) = (String::new(), String::new());
    for tool in 0..tools {
        let (open, attribute, close) = match (stack, work) {
            (Stack::Toolschema, _) => ("toolschema::impl_tool! {", "schema", "}"),
            (_, Work::Schema) => ("#[derive(schemars::JsonSchema)]", "schemars", ""),
            _ => ("#[derive(schemars::JsonSchema, serde::Serialize, serde::Deserialize)]", "schemars", ""),
        };
        writeln!(source, "{open}\n/// Creates or updates an item of kind {tool}.\nstruct Tool{tool} {{")
            .unwrap();
        // Rotated and renamed, so that no two tools share their code.
        for [name, rust_type, doc, ours, theirs] in FIELDS.iter().cycle().skip(tool).take(FIELDS.len()) {
            let constraint = if stack == Stack::Toolschema { ours } else { theirs };
            writeln!(source, "/// {doc} ({tool})").unwrap();
            if !constraint.is_empty() {
                writeln!(source, "#[{attribute}({constraint})]").unwrap();
            }
            writeln!(source, "{name}_{tool}: {rust_type},").unwrap();
        }
        writeln!(source, "}}\n{close}").unwrap();
        let json = match stack {
            Stack::Toolschema => {
                writeln!(list, "<Tool{tool} as toolschema::Tool>::OPENAI_TOOL,").unwrap();
                "toolschema"
            }
            Stack::Peers => {
                writeln!(list, "entry::<Tool{tool}>(\"tool{tool}\"),").unwrap();
                "serde_json"
            }
        };
        if work == Work::Everything {
            writeln!(calls, "call::<Tool{tool}>,").unwrap();
        }
        if tool == 0 && work == Work::Everything {
            let bounds = if stack == Stack::Peers {
                "serde::Serialize + serde::de::DeserializeOwned"
            } else {
                "toolschema::Encode + toolschema::DecodeOwned"
            };
            let body = format!(
                "if let Ok(value) = {json}::from_str::<T>(text) {{ println!(\"{{}}\", {json}::to_string(&value).unwrap()) }}"
            );
            writeln!(source, "fn call<T: {bounds}>(text: &str) {{ {body} }}").unwrap();
        }
    }
    source += &match stack {
        Stack::Toolschema => format!("fn list() -> &'static [&'static str] {{ &[{list}] }}\n"),
        Stack::Peers => format!(
            "fn entry<T: schemars::JsonSchema>(name: &str) -> String {{
                serde_json::json!({{\"type\": \"function\", \"function\": {{\"name\": name, \"parameters\": schemars::schema_for!(T)}}}}).to_string()
            }}
            fn list() -> Vec<String> {{ vec![{list}] }}\n"
        ),
    };
    writeln!(source, "fn calls(text: &str) {{ let calls: &[fn(&str)] = &[{calls}]; calls.iter().for_each(|call| call(text)) }}").unwrap();
    source + MAIN
}
