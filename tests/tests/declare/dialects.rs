//! Each provider's form of a schema: what it may hold, and that what it lets a model send is decoded.

use std::any::type_name;
use std::fmt::Debug;

use serde_json::{Value, json};
use toolschema::{DecodeOwned, ErrorKind, Errors, Options, Tool};
use toolschema_tests::instances::{Instances, oracle};
use toolschema_tests::rounds;

use crate::parse;

const FORMATS: &str = "date-time time date duration email hostname ipv4 ipv6 uuid";
const EVERYWHERE: &str =
    "type properties required additionalProperties items enum anyOf $ref $defs title description format";

fn is_among(word: &str, lists: &[&str]) -> bool {
    lists.iter().flat_map(|list| list.split(' ')).any(|listed| listed == word)
}

/// `schema` and every schema inside it.
fn nodes(schema: &Value) -> Vec<&Value> {
    let mut inner: Vec<&Value> = Vec::new();
    for (keyword, value) in schema.as_object().unwrap() {
        match &**keyword {
            "properties" | "$defs" => inner.extend(value.as_object().unwrap().values()),
            "anyOf" | "prefixItems" => inner.extend(value.as_array().unwrap()),
            "items" | "additionalProperties" | "propertyNames" if *value != false => inner.push(value),
            _ => {}
        }
    }
    std::iter::once(schema).chain(inner.into_iter().flat_map(nodes)).collect()
}

fn keywords(node: &Value) -> impl Iterator<Item = &str> {
    node.as_object().unwrap().keys().map(String::as_str)
}

fn require(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(rule)
}

/// What both strict modes ask of a node.
fn strict_node(node: &Value, own_keywords: &str, own_formats: &str) -> Result<(), &'static str> {
    require(keywords(node).all(|keyword| is_among(keyword, &[EVERYWHERE, own_keywords])), "keyword")?;
    require(
        node["format"].as_str().is_none_or(|format| is_among(format, &[FORMATS, own_formats])),
        "format",
    )?;
    require(node["type"].is_string() || node["anyOf"].is_array() || node["$ref"].is_string(), "any value")?;
    require(node["type"] != "array" || node["items"].is_object(), "items")?;
    require(node["type"] != "object" || node["additionalProperties"] == false, "open object")
}

fn openai_strict(root: &Value) -> Result<(), &'static str> {
    require(root["type"] == "object" && root.get("anyOf").is_none(), "root")?;
    nodes(root).into_iter().try_for_each(|node| {
        strict_node(
            node,
            "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf pattern minItems maxItems",
            "",
        )?;
        require(node.get("$ref").is_none() || keywords(node).count() == 1, "beside a reference")?;
        let required = |key: &String| node["required"].as_array().unwrap().contains(&json!(key));
        require(
            node["properties"].as_object().is_none_or(|all| all.keys().all(required)),
            "optional property",
        )
    })
}

fn anthropic_strict(root: &Value) -> Result<(), &'static str> {
    require(root["type"] == "object" && root.get("anyOf").is_none(), "root")?;
    let (mut optional, mut unions) = (0, 0);
    for node in nodes(root) {
        strict_node(node, "default pattern minItems", "uri")?;
        let only = |allowed| keywords(node).all(|keyword| is_among(keyword, &[allowed]));
        require(node.get("$ref").is_none() || only("$ref description"), "beside a reference")?;
        require(node.get("anyOf").is_none() || only("anyOf description title default"), "beside anyOf")?;
        require(node["minItems"].as_u64().is_none_or(|least| least < 2), "minItems")?;
        if let Some(properties) = node["properties"].as_object() {
            optional += properties.len() - node["required"].as_array().unwrap().len();
        }
        unions += usize::from(node.get("anyOf").is_some());
    }
    for (name, definition) in root["$defs"].as_object().into_iter().flatten() {
        require(nodes(definition).iter().all(|node| node["$ref"] != format!("#/$defs/{name}")), "recursion")?;
    }
    require(optional <= 24 && unions <= 16, "budget")
}

fn gemini(root: &Value) -> Result<(), &'static str> {
    nodes(root).into_iter().try_for_each(|node| {
        let own = "minimum maximum minItems maxItems prefixItems";
        require(keywords(node).all(|keyword| is_among(keyword, &[EVERYWHERE, own])), "keyword")?;
        require(
            node.get("$ref").is_none() || keywords(node).all(|keyword| keyword.starts_with('$')),
            "beside a reference",
        )
    })
}

#[test]
fn the_checkers_refuse_plain_schemas() {
    use toolschema::Schema;

    use crate::gallery::*;

    assert_eq!(openai_strict(&parse(Paging::SCHEMA)), Err("optional property"));
    assert_eq!(openai_strict(&parse(Open::SCHEMA)), Err("open object"));
    assert_eq!(openai_strict(&parse(Internal::SCHEMA)), Err("root"));
    assert_eq!(anthropic_strict(&parse(Paging::SCHEMA)), Err("keyword"));
    assert_eq!(gemini(&parse(CreateUser::SCHEMA)), Err("keyword"));
}

/// Whatever `schema` allows must decode, unless it breaks a constraint that had to move into a description.
fn check_what_it_allows<T: DecodeOwned + Debug>(schema: &Value, moved: &[ErrorKind]) {
    jsonschema::draft202012::meta::validate(schema).unwrap();
    let (validator, mut instances, mut allowed) = (oracle(schema), Instances::new(schema, 3), 0);
    let has_tuple = schema.to_string().contains("exactly these items");
    let has_keys = T::SCHEMA.contains("propertyNames") && !schema.to_string().contains("propertyNames");
    for _ in 0..rounds(150) {
        let instance = instances.plausible();
        if !validator.is_valid(&instance) {
            continue;
        }
        let (text, mut errors) = (instances.spell(&instance), Errors::<4096>::new());
        _ = Options::STRICT.decode::<T>(&text, &mut [], &mut errors);
        allowed += 1;
        for (kind, path, line) in errors.iter() {
            let in_tuple = has_tuple && (path.contains('[') || kind == ErrorKind::WrongLength);
            let in_key = has_keys && path.contains(['.', '[']);
            assert!(moved.contains(&kind) || in_tuple || in_key, "{}: {text}: {line}", type_name::<T>());
        }
    }
    assert!(allowed > 50, "{}: too few instances", type_name::<T>());
}

#[test]
fn openai_strict_forms() {
    fn check<T: DecodeOwned + Debug>() {
        use ErrorKind::*;
        let schema = &parse(T::OPENAI_STRICT_TOOL)["function"]["parameters"];
        assert_eq!(openai_strict(schema), Ok(()), "{schema}");
        assert_eq!(parse(T::OPENAI_RESPONSES_STRICT_TOOL)["parameters"], *schema);
        assert_eq!(parse(T::OPENAI_FORMAT)["json_schema"]["schema"], *schema);
        check_what_it_allows::<T>(schema, &[WrongLength, WrongFormat, RepeatedItem]);
    }
    for_each!(openai_strict, check);
}

#[test]
fn anthropic_strict_forms() {
    fn check<T: DecodeOwned + Debug>() {
        use ErrorKind::*;
        let schema = &parse(T::ANTHROPIC_STRICT_TOOL)["input_schema"];
        assert_eq!(anthropic_strict(schema), Ok(()), "{schema}");
        assert_eq!(parse(T::ANTHROPIC_FORMAT)["schema"], *schema);
        check_what_it_allows::<T>(schema, &[WrongLength, OutOfRange, RepeatedItem]);
    }
    for_each!(anthropic_strict, check);
}

#[test]
fn gemini_forms() {
    fn check<T: DecodeOwned + Debug>() {
        use ErrorKind::*;
        let schema = &parse(T::GEMINI_TOOL)["functionDeclarations"][0]["parametersJsonSchema"];
        assert_eq!(gemini(schema), Ok(()), "{schema}");
        check_what_it_allows::<T>(schema, &[WrongLength, OutOfRange, RepeatedItem, PatternMismatch]);
    }
    for_each!(tools, check);
}

#[test]
fn ollama_forms_repeat_each_constraint_in_a_description() {
    fn check<T: DecodeOwned + Debug>() {
        let schema = &parse(T::OLLAMA_TOOL)["function"]["parameters"];
        for node in nodes(schema) {
            let description = node["description"].as_str().unwrap_or("");
            let structural =
                "type properties required additionalProperties propertyNames items enum anyOf $ref $defs";
            for keyword in
                keywords(node).filter(|keyword| !is_among(keyword, &[structural, "title description"]))
            {
                assert!(
                    description.contains(keyword) || description.contains("exactly these items"),
                    "{node}"
                );
            }
        }
        check_what_it_allows::<T>(schema, &[ErrorKind::WrongLength]);
    }
    for_each!(tools, check);
}

#[test]
fn other_tools_hold_the_plain_schema() {
    fn check<T: Tool>() {
        for tool in [T::OPENAI_TOOL, T::OPENAI_RESPONSES_TOOL, T::ANTHROPIC_TOOL, T::MCP_TOOL] {
            assert!(parse(tool).is_object() && tool.contains(T::SCHEMA), "{tool}");
        }
    }
    for_each!(tools, check);
}
