//! The exact text of schemas and envelopes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::num::{NonZeroI32, NonZeroU8};

use static_assertions::{const_assert, const_assert_eq};
use toolschema::{Decimal, RawJson, Schema, Tool, Toolbox, concat_str, impl_tool, toolbox};

use crate::gallery::*;

const USER: &str = r#"{"type":"object","properties":{"name":{"type":"string","description":"Display name"},"email":{"type":"string","format":"email"},"admin":{"type":"boolean","default":false}},"required":["name","email"],"additionalProperties":false}"#;

/// Fills in `$I`, the name and description, and `$S`, the schema.
fn envelope(template: &str, schema: &str) -> String {
    template
        .replace("$I", r#""name":"create_user","description":"Creates a new user account.""#)
        .replace("$S", schema)
}

/// The schema of one property.
fn property(tool: &'static str, path: &[&str], name: &str) -> &'static str {
    let root = RawJson::parse(tool).unwrap();
    path.iter().chain(&["properties", name]).fold(root, |node, key| node.get(key).unwrap()).as_json()
}

#[test]
fn constants_work_wherever_a_constant_does() {
    const LENGTH: usize = CreateUser::SCHEMA.len();
    static TOOLS: [&str; 2] = [CreateUser::OPENAI_TOOL, <Page<Unit, 1>>::MCP_TOOL];
    const PROMPT: &str = concat_str!("Fit ", <Vec<bool>>::SCHEMA);
    const_assert!(CreateUser::ANTHROPIC_TOOL.len() < 512);
    const_assert_eq!(LENGTH, USER.len());
    const fn length<T: Schema>() -> usize {
        T::SCHEMA.len()
    }

    let copy: [u8; length::<CreateUser>()] = *CreateUser::SCHEMA.as_bytes().first_chunk().unwrap();
    assert_eq!(copy, USER.as_bytes());
    assert!(TOOLS[1].starts_with(r#"{"name":"page","inputSchema":"#));
    assert_eq!(PROMPT, r#"Fit {"type":"array","items":{"type":"boolean"}}"#);
}

#[test]
fn an_open_struct_gives_the_plain_function_object() {
    impl_tool! {
        /// Creates a new user account.
        #[schema(allow_extra)]
        struct CreateUser {
            /// Display name
            name: String,
            #[schema(format = "email")]
            email: String,
            #[schema(default = false)]
            admin: bool,
        }
    }
    assert_eq!(
        CreateUser::OPENAI_TOOL,
        r#"{"type":"function","function":{"name":"create_user","description":"Creates a new user account.","parameters":{"type":"object","properties":{"name":{"type":"string","description":"Display name"},"email":{"type":"string","format":"email"},"admin":{"type":"boolean","default":false}},"required":["name","email"]}}}"#
    );
}

#[test]
fn envelopes() {
    type T = CreateUser;
    let strict = r#"{"type":"object","properties":{"name":{"type":"string","description":"Display name"},"email":{"type":"string","format":"email"},"admin":{"anyOf":[{"type":"boolean"},{"type":"null"}],"description":"(default: false)"}},"required":["name","email","admin"],"additionalProperties":false}"#;
    let gemini = &USER.replace(r#""default":false"#, r#""description":"(default: false)""#);
    let ollama =
        &gemini.replace(r#""format":"email""#, r#""format":"email","description":"(format: email)""#);
    for (actual, template, schema) in [
        (T::SCHEMA, "$S", USER),
        (T::OPENAI_TOOL, r#"{"type":"function","function":{$I,"parameters":$S}}"#, USER),
        (
            T::OPENAI_STRICT_TOOL,
            r#"{"type":"function","function":{$I,"parameters":$S,"strict":true}}"#,
            strict,
        ),
        (T::OPENAI_RESPONSES_TOOL, r#"{"type":"function",$I,"parameters":$S,"strict":false}"#, USER),
        (T::OPENAI_RESPONSES_STRICT_TOOL, r#"{"type":"function",$I,"parameters":$S,"strict":true}"#, strict),
        (T::ANTHROPIC_TOOL, r#"{$I,"input_schema":$S}"#, USER),
        (T::ANTHROPIC_STRICT_TOOL, r#"{$I,"input_schema":$S,"strict":true}"#, USER),
        (T::GEMINI_TOOL, r#"{"functionDeclarations":[{$I,"parametersJsonSchema":$S}]}"#, gemini),
        (T::OLLAMA_TOOL, r#"{"type":"function","function":{$I,"parameters":$S}}"#, ollama),
        (T::MCP_TOOL, r#"{$I,"inputSchema":$S}"#, USER),
        (T::OPENAI_FORMAT, r#"{"type":"json_schema","json_schema":{$I,"schema":$S,"strict":true}}"#, strict),
        (T::OPENAI_RESPONSES_FORMAT, r#"{"type":"json_schema",$I,"schema":$S,"strict":true}"#, strict),
        (T::ANTHROPIC_FORMAT, r#"{"type":"json_schema","schema":$S}"#, USER),
        (T::GEMINI_FORMAT, r#"{"responseMimeType":"application/json","responseJsonSchema":$S}"#, gemini),
    ] {
        assert_eq!(actual, envelope(template, schema));
    }
}

#[test]
fn a_toolbox_lists_each_tool_in_each_dialect() {
    fn create_user(_: CreateUser) {}
    fn paging(_: Paging) {}
    toolbox! { struct Two { create_user, paging } }
    toolbox! { struct Zero {} }

    macro_rules! check {
        ($($list:ident $tool:ident),*) => {$(
            assert_eq!(Two::$list, format!("[{},{}]", CreateUser::$tool, Paging::$tool));
            assert_eq!(Zero::$list, "[]");
        )*};
    }
    check!(OPENAI_TOOLS OPENAI_TOOL, OPENAI_STRICT_TOOLS OPENAI_STRICT_TOOL, OPENAI_RESPONSES_TOOLS OPENAI_RESPONSES_TOOL,
        OPENAI_RESPONSES_STRICT_TOOLS OPENAI_RESPONSES_STRICT_TOOL, ANTHROPIC_TOOLS ANTHROPIC_TOOL,
        ANTHROPIC_STRICT_TOOLS ANTHROPIC_STRICT_TOOL, OLLAMA_TOOLS OLLAMA_TOOL, MCP_TOOLS MCP_TOOL);
    let apart = format!("[{}{}]", CreateUser::GEMINI_TOOL, Paging::GEMINI_TOOL);
    assert_eq!(Two::GEMINI_TOOLS, apart.replace(r#"]}{"functionDeclarations":["#, ","));
    assert_eq!(Zero::GEMINI_TOOLS, "[]");
}

#[test]
fn built_in_types() {
    for (actual, expected) in [
        (bool::SCHEMA, r#"{"type":"boolean"}"#),
        (u8::SCHEMA, r#"{"type":"integer","minimum":0,"maximum":255}"#),
        (i16::SCHEMA, r#"{"type":"integer","minimum":-32768,"maximum":32767}"#),
        (u32::SCHEMA, r#"{"type":"integer","minimum":0}"#),
        (i128::SCHEMA, r#"{"type":"integer"}"#),
        (NonZeroU8::SCHEMA, r#"{"type":"integer","minimum":1,"maximum":255}"#),
        (NonZeroI32::SCHEMA, r#"{"anyOf":[{"type":"integer","maximum":-1},{"type":"integer","minimum":1}]}"#),
        (f32::SCHEMA, r#"{"type":"number"}"#),
        (<Decimal<3>>::SCHEMA, r#"{"type":"number","multipleOf":0.001}"#),
        (<&str>::SCHEMA, r#"{"type":"string"}"#),
        (<Cow<'_, str>>::SCHEMA, r#"{"type":"string"}"#),
        (char::SCHEMA, r#"{"type":"string","minLength":1,"maxLength":1}"#),
        (std::net::Ipv6Addr::SCHEMA, r#"{"type":"string","format":"ipv6"}"#),
        (<Option<f64>>::SCHEMA, r#"{"anyOf":[{"type":"number"},{"type":"null"}]}"#),
        (<[f64; 2]>::SCHEMA, r#"{"type":"array","items":{"type":"number"},"minItems":2,"maxItems":2}"#),
        (<HashSet<i32>>::SCHEMA, r#"{"type":"array","items":{"type":"integer"},"uniqueItems":true}"#),
        (
            <(bool, f64)>::SCHEMA,
            r#"{"type":"array","prefixItems":[{"type":"boolean"},{"type":"number"}],"items":{},"minItems":2,"maxItems":2}"#,
        ),
        (
            <BTreeMap<String, RawJson<'_>>>::SCHEMA,
            r#"{"type":"object","properties":{},"required":[],"additionalProperties":{}}"#,
        ),
        (Nothing::SCHEMA, r#"{"type":"object","properties":{},"required":[],"additionalProperties":false}"#),
    ] {
        assert_eq!(actual, expected);
    }
}

#[cfg(feature = "integrations")]
#[test]
fn types_of_other_crates() {
    assert_eq!(
        Foreign::SCHEMA,
        r#"{"type":"object","properties":{"id":{"type":"string","format":"uuid"},"day":{"type":"string","format":"date"},"at":{"type":"string","format":"date-time"},"utc":{"type":"string","format":"date-time"},"amount":{"type":"number","minimum":0},"label":{"type":"string","minLength":1,"maxLength":8},"readings":{"type":"array","items":{"type":"integer","minimum":-128,"maximum":127},"maxItems":3}},"required":["id","label","readings"],"additionalProperties":false}"#
    );
    assert_eq!(property(Loose::SCHEMA, &[], "any"), r#"{"description":"Anything."}"#);
}

#[test]
fn constraints() {
    for (schema, name, expected) in [
        (Numbers::SCHEMA, "seats", r#"{"type":"integer","minimum":1,"maximum":9,"default":1}"#),
        (
            Numbers::SCHEMA,
            "wide",
            r#"{"type":"integer","exclusiveMinimum":-5,"exclusiveMaximum":5000000000,"multipleOf":3}"#,
        ),
        (Numbers::SCHEMA, "small", r#"{"type":"number","minimum":0,"maximum":0.1}"#),
        (Numbers::SCHEMA, "listed", r#"{"type":"integer","enum":[-1,2,30]}"#),
        (Numbers::SCHEMA, "price", r#"{"type":"number","minimum":0.5,"multipleOf":0.05}"#),
        (Strings::SCHEMA, "code", r#"{"type":"string","pattern":"^[A-Z]{3}(-\\d+)?$","default":"BOS"}"#),
        (Strings::SCHEMA, "listed", r#"{"type":"string","enum":["a","B","c \"d\""]}"#),
        (
            Strings::SCHEMA,
            "type",
            r#"{"type":"string","enum":["celsius","°F","kelvin"],"description":"A unit of temperature.\n- celsius: Water freezes at 0."}"#,
        ),
        (
            Lists::SCHEMA,
            "tags",
            r#"{"type":"array","items":{"type":"string","maxLength":3},"uniqueItems":true,"default":["x"]}"#,
        ),
        (
            Lists::SCHEMA,
            "code",
            r#"{"type":"string","minLength":2,"maxLength":3,"pattern":"^[A-Z]+$","description":"An airport."}"#,
        ),
        (Open::SCHEMA, "retryCount", u8::SCHEMA),
        (Open::SCHEMA, "pause", r#"{"type":"integer","minimum":0,"maximum":60}"#),
        (Parsed::SCHEMA, "address", r#"{"type":"string","maxLength":30}"#),
        (
            Update::SCHEMA,
            "title",
            r#"{"anyOf":[{"type":"string","minLength":1},{"type":"null"}],"description":"Null clears it."}"#,
        ),
    ] {
        assert_eq!(property(schema, &[], name), expected);
    }
    assert!(
        WithScores::SCHEMA
            .ends_with(r#""additionalProperties":{"type":"integer","minimum":1,"maximum":255}}"#)
    );
}

#[test]
fn enums_in_each_tagging() {
    impl_tool! {
        enum Outer { A, B(bool) }
        #[schema(tag = "t")] enum Inner { A, B { b: bool } }
        #[schema(tag = "t", content = "c")] enum Beside { A, B(bool) }
        #[schema(untagged)] enum Bare { A, B(bool) }
    }
    let only_tag = r#"{"type":"object","properties":{"t":{"type":"string","enum":["A"]}},"required":["t"],"additionalProperties":false}"#;
    let tag_and = |key: &str| {
        format!(
            r#"{{"anyOf":[{only_tag},{{"type":"object","properties":{{"t":{{"type":"string","enum":["B"]}},"{key}":{{"type":"boolean"}}}},"required":["t","{key}"],"additionalProperties":false}}]}}"#
        )
    };
    assert_eq!(
        Outer::SCHEMA,
        r#"{"anyOf":[{"type":"string","enum":["A"]},{"type":"object","properties":{"B":{"type":"boolean"}},"required":["B"],"additionalProperties":false}]}"#
    );
    assert_eq!(Inner::SCHEMA, tag_and("b"));
    assert_eq!(Beside::SCHEMA, tag_and("c"));
    assert_eq!(Bare::SCHEMA, r#"{"anyOf":[{"type":"null"},{"type":"boolean"}]}"#);
}

#[test]
fn references_are_only_for_recursion_and_shared_types() {
    assert_eq!(
        Trip::SCHEMA,
        r##"{"type":"object","properties":{"from":{"$ref":"#/$defs/Address","description":"Where it starts."},"to":{"$ref":"#/$defs/Address"},"office":{"$ref":"#/$defs/Address-2"}},"required":["from","to"],"additionalProperties":false,"$defs":{"Address":{"type":"object","properties":{"street":{"type":"string"}},"required":["street"],"additionalProperties":false,"description":"A home."},"Address-2":{"type":"object","properties":{"floor":{"type":"integer","minimum":0,"maximum":255}},"required":["floor"],"additionalProperties":false}}}"##
    );
    let branches = r##""anyOf":[{"type":"integer","minimum":0,"maximum":255},{"type":"array","items":{"$ref":"#/$defs/Nested"}}]"##;
    assert_eq!(Nested::SCHEMA, format!(r#"{{{branches},"$defs":{{"Nested":{{{branches}}}}}}}"#));
    assert!(!Unions::SCHEMA.contains("$ref") && !Trip::OLLAMA_TOOL.contains("$ref"));
}

#[test]
fn what_a_dialect_refuses_moves_into_the_description() {
    const OPENAI: &[&str] = &["function", "parameters"];
    const ANTHROPIC: &[&str] = &["input_schema"];
    impl_tool! { struct Gaps { by_day: std::collections::BTreeMap<String, Option<u8>> } }
    for (actual, expected) in [
        (
            property(Strings::OPENAI_STRICT_TOOL, OPENAI, "short"),
            r#"{"type":"string","description":"(minLength: 2, maxLength: 4)"}"#,
        ),
        (
            property(Strings::OPENAI_STRICT_TOOL, OPENAI, "link"),
            r#"{"anyOf":[{"type":"string","description":"(format: uri)"},{"type":"null"}]}"#,
        ),
        (
            property(Trip::OPENAI_STRICT_TOOL, OPENAI, "from"),
            r##"{"anyOf":[{"$ref":"#/$defs/Address"}],"description":"Where it starts."}"##,
        ),
        (
            property(Numbers::ANTHROPIC_STRICT_TOOL, ANTHROPIC, "seats"),
            r#"{"type":"integer","default":1,"description":"(minimum: 1, maximum: 9)"}"#,
        ),
        (
            property(Lists::ANTHROPIC_STRICT_TOOL, ANTHROPIC, "ratings"),
            r#"{"type":"array","items":{"type":"integer","description":"(minimum: 1, maximum: 5)"},"minItems":1,"description":"(maxItems: 3)"}"#,
        ),
        (
            property(Tagged::ANTHROPIC_STRICT_TOOL, ANTHROPIC, "short"),
            r##"{"$ref":"#/$defs/Tags","description":"(minItems: 1, items: (maxLength: 2), default: [\"a\"])"}"##,
        ),
        (
            property(Strings::GEMINI_FORMAT, &["responseJsonSchema"], "code"),
            r#"{"type":"string","description":"(pattern: ^[A-Z]{3}(-\\d+)?$, default: \"BOS\")"}"#,
        ),
        (
            property(Maps::GEMINI_FORMAT, &["responseJsonSchema"], "by_unit"),
            r#"{"type":"object","properties":{},"required":[],"additionalProperties":{"type":"integer","minimum":-128,"maximum":127},"description":"(keys: \"celsius\" or \"°F\" or \"kelvin\")"}"#,
        ),
        (
            property(Maps::OLLAMA_TOOL, OPENAI, "by_code"),
            r#"{"type":"object","properties":{},"required":[],"additionalProperties":{"type":"array","items":{"type":"boolean"}},"description":"(keys: string (minLength: 2, pattern: ^[A-Z]+$), values: array)"}"#,
        ),
        (
            property(Gaps::OLLAMA_TOOL, OPENAI, "by_day"),
            r#"{"type":"object","properties":{},"required":[],"additionalProperties":{"anyOf":[{"type":"integer","minimum":0,"maximum":255,"description":"(minimum: 0, maximum: 255)"},{"type":"null"}]},"description":"(values: integer (minimum: 0, maximum: 255) or null)"}"#,
        ),
        (
            property(Numbers::OLLAMA_TOOL, OPENAI, "seats"),
            r#"{"type":"integer","minimum":1,"maximum":9,"description":"(minimum: 1, maximum: 9, default: 1)"}"#,
        ),
    ] {
        assert_eq!(actual, expected);
    }
}

#[test]
fn names_and_hints() {
    impl_tool! {
        struct HTTPGetV2 {}
        #[schema(name = "drop-table", title = "Drop", destructive, read_only = false, open_world = false)]
        struct Anything {}
    }
    assert_eq!((HTTPGetV2::NAME, HTTPGetV2::DESCRIPTION), ("http_get_v2", ""));
    assert_eq!(
        Anything::MCP_TOOL,
        r#"{"name":"drop-table","title":"Drop","inputSchema":{"type":"object","properties":{},"required":[],"additionalProperties":false,"title":"Drop"},"annotations":{"readOnlyHint":false,"destructiveHint":true,"openWorldHint":false}}"#
    );
}
