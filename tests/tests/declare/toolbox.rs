//! Handler forms, nesting, hooks and outcomes.

use std::cell::Cell;
use std::fmt::{self, Display, Write};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};
use toolschema::toolbox::{Descriptor, Status};
use toolschema::{Call, Options, RawJson, Schema, Toolbox, impl_tool, toolbox};

impl_tool! {
    /// Adds two numbers.
    #[schema(read_only, title = "Sum")]
    struct Add { a: i32, #[schema(max = 100)] b: i32 }

    #[schema(name = "say")]
    struct Echo<'a> { text: &'a str }

    struct Entry<'a> { status: &'static str, names: &'a [String], #[schema(max = 2)] count: usize }
}

#[derive(Default)]
struct Store {
    names: Vec<String>,
    hits: AtomicU32,
}

struct Caller(&'static str);

impl Store {
    fn push(&mut self, echo: Echo<'_>) -> Entry<'_> {
        self.names.push(echo.text.into());
        Entry { status: "ok", names: &self.names, count: self.names.len() }
    }

    fn first(&self) -> Result<&str, &'static str> {
        self.names.first().map(String::as_str).ok_or("the store is empty")
    }

    async fn hit(&self, caller: &Caller, add: Add) -> Result<String, String> {
        tokio::task::yield_now().await;
        Ok(format!("{} {}", caller.0, self.hits.fetch_add(add.a as u32, Ordering::Relaxed)))
    }

    async fn rename(&mut self, echo: Echo<'_>) -> &[String] {
        tokio::task::yield_now().await;
        self.names = vec![echo.text.into()];
        &self.names
    }
}

fn add(add: Add) -> i32 {
    add.a + add.b
}

fn echo<'a>(echo: Echo<'a>) -> &'a str {
    echo.text
}

fn nothing() {}

fn shared_text() -> Rc<str> {
    "shared".into()
}

fn zero<T: Default>() -> T {
    T::default()
}

fn raw(arguments: RawJson<'_>) -> usize {
    arguments.members().count()
}

fn whoami(caller: &Caller) -> &'static str {
    caller.0
}

fn leak() -> Result<u8, std::io::Error> {
    Err(std::io::Error::other("password is hunter2"))
}

toolbox! {
    struct Plain {
        add,
        /// Adds again.
        #[tool(name = "plus", read_only = false, idempotent)]
        add,
        echo,
        #[cfg(false)]
        no_such_function,
        nothing,
        self::shared_text,
        zero::<f32>,
        #[tool(schema = r#"{ "type": "object", "description": "a b" }"#)]
        raw
    }
}

toolbox! {
    struct Exclusive(state: &mut Store) {
        #[tool(name = "push")]
        Store::push,
        Store::first,
    }
}

toolbox! {
    struct Concurrent(state: &Store, context: &Caller) { Store::hit, Store::first, whoami, ..Plain }
}

toolbox! {
    struct Renamer(state: &mut Store) { #[tool(name = "rename")] Store::rename }
}

fn run(name: &str, arguments: &str) -> (Status, String) {
    let outcome = Plain::call((), Call::new(name, arguments));
    (outcome.status(), outcome.into_string())
}

#[test]
fn names_come_from_the_line_then_the_type_then_the_function() {
    assert_eq!(Plain::NAMES, ["add", "plus", "say", "nothing", "shared_text", "zero", "raw"]);
    assert_eq!(Concurrent::NAMES[..4], ["hit", "first", "whoami", "add"]);
}

#[test]
fn descriptors_agree_with_the_list() {
    let list: Vec<Value> = serde_json::from_str(Concurrent::MCP_TOOLS).unwrap();
    assert_eq!(list.len(), Concurrent::TOOLS.len());
    for (entry, tool) in list.iter().zip(Concurrent::TOOLS) {
        assert_eq!(*entry, tool.mcp_tool.parse::<Value>().unwrap());
        assert_eq!(entry["name"], tool.name);
        assert_eq!(entry["description"].as_str().unwrap_or(""), tool.description);
        assert_eq!(entry["inputSchema"], tool.input_schema.parse::<Value>().unwrap());
        assert_eq!(
            entry.get("outputSchema").cloned(),
            tool.output_schema.map(|schema| schema.parse().unwrap())
        );
    }
    assert_eq!(
        list[4],
        json!({
            "name": "plus", "description": "Adds again.", "title": "Sum",
            "inputSchema": Add::SCHEMA.parse::<Value>().unwrap(),
            "outputSchema": {"type": "object", "properties": {"result": {"type": "integer"}}, "required": ["result"], "additionalProperties": false},
            "annotations": {"readOnlyHint": false, "idempotentHint": true},
        })
    );
    assert_eq!(Plain::TOOLS[2].output_schema, None);
    assert_eq!(Plain::TOOLS[6].input_schema, r#"{"type":"object","description":"a b"}"#);
    assert_eq!(
        (Exclusive::TOOLS[0].output_schema, Exclusive::TOOLS[0].wraps_output),
        (Some(Entry::SCHEMA), false)
    );
}

#[test]
fn results_are_json_or_plain_text() {
    assert_eq!(run("add", r#"{"a": 1, "b": "2"}"#), (Status::Json, "3".into()));
    assert_eq!(run("say", r#"{"text": "a \"b\"\n"}"#), (Status::Text, "a \"b\"\n".into()));
    assert_eq!(run("nothing", " \n"), (Status::Text, String::new()));
    assert_eq!(run("shared_text", ""), (Status::Text, "shared".into()));
    assert_eq!(run("zero", "{}"), (Status::Json, "0.0".into()));
    assert_eq!(run("raw", r#"{"x": 1, "y": []}"#), (Status::Json, "2".into()));
    assert_eq!(run("add", r#""{\"a\": 1, \"b\": 2}""#), (Status::Json, "3".into()));
}

#[test]
fn bad_calls_get_every_error() {
    assert_eq!(
        run("add", r#"{"b": 101, "c": 1}"#),
        (Status::Invalid, "b: expected at most 100, got 101\nc: unknown key; expected one of \"a\", \"b\"\na: missing required key".into())
    );
    assert_eq!(run("nothing", r#"{"x": 1}"#), (Status::Invalid, "x: unknown key; expected none".into()));
    let (status, text) = run("ad", "{}");
    assert_eq!(status, Status::UnknownTool);
    assert!(
        text.starts_with(r#"unknown tool "ad"; expected one of "add", "plus""#)
            && text.ends_with(r#"(did you mean "add"?)"#),
        "{text}"
    );
    let strict = Plain::call((), Call::new("add", r#"{"a": 1, "b": "2"}"#).options(Options::STRICT));
    assert_eq!(strict.text(), r#"b: expected an integer, got "2""#);
}

#[test]
fn a_dry_run_checks_and_runs_nothing() {
    let mut store = Store::default();
    let mut check = |name, arguments| {
        let outcome = Exclusive::call(&mut store, Call::new(name, arguments).dry_run());
        (outcome.status(), outcome.into_string())
    };
    assert_eq!(check("push", r#"{"text": "a"}"#), (Status::Text, String::new()));
    assert_eq!(check("first", ""), (Status::Text, String::new()));
    assert_eq!(check("push", "{}"), (Status::Invalid, "text: missing required key".into()));
    assert!(store.names.is_empty());
}

#[test]
fn results_borrow_from_exclusive_state_and_must_fit_their_schema() {
    let mut store = Store::default();
    let mut call = |name, arguments| {
        let outcome = Exclusive::call(&mut store, Call::new(name, arguments));
        (outcome.status(), outcome.into_string())
    };
    assert_eq!(call("first", ""), (Status::Failed, "the store is empty".into()));
    assert_eq!(call("push", r#"{"text": "a"}"#).1, r#"{"status":"ok","names":["a"],"count":1}"#);
    assert_eq!(call("first", "").1, "a");
    call("push", r#"{"text": "b"}"#);
    assert_eq!(
        call("push", r#"{"text": "c"}"#),
        (
            Status::Unsendable,
            "the tool ran, but its result cannot be sent: count: expected at most 2, got 3".into()
        )
    );
}

#[test]
fn a_full_buffer_is_an_error_and_never_half_a_result() {
    for room in 0..40 {
        let mut output = vec![0; room];
        let outcome = Plain::call(
            (),
            Call::new_in("say", r#"{"text": "ünïcödé text, thirty-two long"}"#, &mut [], &mut output),
        );
        match room {
            33.. => assert_eq!(outcome.text(), "ünïcödé text, thirty-two long"),
            _ => assert!(
                outcome.status() == Status::Unsendable && outcome.text().ends_with('…'),
                "{room}: {outcome:?}"
            ),
        }
    }
    let mut output = [0; 128];
    let outcome = Plain::call((), Call::new_in("say", r#"{"text": "a\nb"}"#, &mut [], &mut output));
    assert!(outcome.text().starts_with("text: too large for the buffer"), "{outcome}");
}

#[test]
fn text_after_the_arguments_stops_the_call_even_with_no_room_to_say_so() {
    for room in [0, 2, 3, 128] {
        let mut output = vec![0; room];
        let outcome = Plain::call((), Call::new_in("say", r#"{"text": ""} x"#, &mut [], &mut output));
        let words = if room == 128 { r#"text after the JSON value at byte 13, near "x""# } else { "…" };
        assert_eq!((outcome.status(), outcome.text()), (Status::Invalid, words));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_future_is_send_when_the_handlers_are() {
    let task = tokio::spawn(async {
        let mut store = Store::default();
        let (caller, arguments) = (Caller("ada"), String::from(r#"{"a": 5, "b": 0}"#));
        Concurrent::call_async(&store, Call::new("hit", &arguments).context(&caller)).await;
        let hit = Concurrent::call_async(&store, Call::new("hit", &arguments).context(&caller)).await;
        let nested = Concurrent::call_async(&store, Call::new("add", &arguments).context(&caller)).await;
        let renamed = Renamer::call_async(&mut store, Call::new("rename", r#"{"text": "x\ty"}"#)).await;
        [hit, nested, renamed].map(|outcome| outcome.into_string())
    });
    assert_eq!(task.await.unwrap(), ["ada 5", "5", r#"["x\ty"]"#]);
}

#[tokio::test]
async fn handlers_need_not_be_send() {
    async fn bump(counter: &Rc<Cell<u8>>) -> u8 {
        let held = Rc::clone(counter);
        tokio::task::yield_now().await;
        held.replace(held.get() + 1)
    }
    toolbox! { struct Local(state: &Rc<Cell<u8>>) { bump } }

    let counter = Rc::new(Cell::new(7));
    assert_eq!(Local::call_async(&counter, Call::new("bump", "")).await.text(), "7");
    assert_eq!(counter.get(), 8);
}

#[test]
fn hooks_cover_nested_toolboxes() {
    struct App {
        store: Store,
    }
    fn before(tool: &Descriptor, arguments: &str, caller: &Caller) -> Result<(), String> {
        if tool.name == "push" && caller.0 != "admin" {
            Err(format!("{} may not push {arguments}", caller.0))
        } else {
            Ok(())
        }
    }
    fn visible(tool: &Descriptor, caller: &Caller) -> bool {
        tool.name != "whoami" || caller.0 == "admin"
    }
    fn mask(tool: &str, _: &dyn Display, text: &mut dyn Write) -> fmt::Result {
        write!(text, "{tool} failed")
    }
    toolbox! {
        #[toolbox(visible = visible)]
        struct Secret(context: &Caller) { whoami, leak }
    }
    toolbox! {
        #[toolbox(before = before, on_error = mask)]
        struct Outer(state: &mut App, context: &Caller) { ..Exclusive = |app| &mut app.store, ..Secret }
    }

    let mut app = App { store: Store::default() };
    let mut call = |caller, name, arguments| {
        Outer::call(&mut app, Call::new(name, arguments).context(&Caller(caller))).into_string()
    };
    assert_eq!(call("guest", "push", r#"{"text":"a"}"#), r#"guest may not push {"text":"a"}"#);
    assert_eq!(call("guest", "leak", ""), "leak failed");
    assert_eq!(
        call("guest", "whoami", ""),
        r#"unknown tool "whoami"; expected one of "push", "first", "leak""#
    );
    assert_eq!(call("admin", "whoami", ""), "admin");
    call("admin", "push", r#"{"text":"b"}"#);
    assert_eq!(app.store.names, ["b"]);
    assert_eq!((Outer::HIDES_TOOLS, Plain::HIDES_TOOLS), (true, false));
}

#[cfg(feature = "integrations")]
#[test]
fn any_serialize_value_can_be_returned() {
    use toolschema::toolbox::Serialized;

    fn readings() -> Serialized<(&'static str, [[u16; 20]; 20])> {
        Serialized(("mV", [[3300; 20]; 20]))
    }
    toolbox! { struct Sensors { readings } }

    let expected = serde_json::to_string(&readings().0).unwrap();
    assert_eq!(Sensors::call((), Call::new("readings", "")).text(), expected);
    assert_eq!(Sensors::call((), Call::new_in("readings", "", &mut [], &mut [0; 4096])).text(), expected);
    assert_eq!(
        Sensors::call((), Call::new_in("readings", "", &mut [], &mut [0; 100])).status(),
        Status::Unsendable
    );
    assert_eq!(Sensors::TOOLS[0].output_schema, None);
}

#[test]
fn a_call_on_the_heap_never_lacks_scratch_space() {
    impl_tool! {
        #[schema(untagged)]
        enum Edit<'a> {
            Insert { text: &'a str, at: u8 },
            Append { text: &'a str, times: u8 },
            Replace { text: &'a str, line: u8 },
        }

        struct Line<'a> { #[schema(default = "\n")] end: &'a str }
        struct Change<'a> { edit: Edit<'a>, lines: Vec<Line<'a>> }
    }
    fn change(change: Change<'_>) -> String {
        let Edit::Replace { text, line } = change.edit else { unreachable!() };
        format!("{line}{text}{}", String::from_iter(change.lines.iter().map(|line| line.end)))
    }
    toolbox! { struct Editor { change } }

    let (text, lines) = ("x".repeat(1000), vec!["{}"; 5000].join(","));
    let call = |line| {
        let arguments = format!(r#"{{"edit":{{"text":"{text}\t","line":{line}}},"lines":[{lines}]}}"#);
        Editor::call((), Call::new("change", &arguments)).into_string()
    };
    assert_eq!(call(r#""1""#), format!("1{text}\t{}", "\n".repeat(5000)));
    assert!(!call("300").contains("buffer"), "{}", call("300"));
}
