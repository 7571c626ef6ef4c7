//! Turns a schema into a [`Program`], from a work list, so that no schema can exhaust the stack.

mod dialect;
mod error;
mod keywords;
mod references;
mod routes;
mod uri;

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use self::dialect::Dialect;
use self::error::Fault;
use self::references::{Reference, Registry};
use super::node::{ANY, Id, NEVER, Node, Program, ROOT, Types};
use super::{ValidatorOptions, regex};
use crate::Value;

pub use self::error::{SchemaError, SchemaErrorKind};

type Outcome<'a, T = ()> = Result<T, Fault<'a>>;

pub(super) fn compile(schema: &Value, options: &ValidatorOptions) -> Result<Program, SchemaError> {
    let mut compiler = Compiler {
        options,
        program: Program::default(),
        sources: Vec::with_capacity(16),
        resources: Vec::new(),
        references: Vec::new(),
        registry: Registry::default(),
        patterns: BTreeMap::new(),
        pattern_memory: regex::MEMORY,
    };
    match compiler.run(schema) {
        Ok(()) => Ok(compiler.program),
        Err(fault) => {
            let documents = options.documents.iter().map(|(uri, document)| (uri.as_str(), document));
            Err(fault.locate([("", schema)].into_iter().chain(documents)))
        }
    }
}

struct Compiler<'a> {
    options: &'a ValidatorOptions,
    program: Program,
    /// What each node is made from, and the resource around it. Those past the program's end are still to do.
    sources: Vec<(&'a Value, usize)>,
    resources: Vec<Resource<'a>>,
    /// The references still to resolve.
    references: Vec<Reference<'a>>,
    registry: Registry<'a>,
    /// The place of each distinct regex in the program.
    patterns: BTreeMap<&'a str, usize>,
    pattern_memory: usize,
}

/// A document, or a subschema with an `$id` of its own.
struct Resource<'a> {
    uri: Cow<'a, str>,
    root: &'a Value,
    dialect: Dialect,
}

impl<'a> Compiler<'a> {
    fn run(&mut self, schema: &'a Value) -> Outcome<'a> {
        self.sources.extend([(&Value::Bool(true), 0), (&Value::Bool(false), 0), (schema, 0)]);
        debug_assert_eq!(self.sources.len(), ROOT + 1);
        self.resources.push(Resource {
            uri: uri::UNNAMED.into(),
            root: schema,
            dialect: Dialect::new(self.options),
        });
        self.compile_queued()?;
        self.resolve_references()?;
        self.choose_routes()
    }

    /// Gives a subschema its id, and queues it.
    fn subschema(&mut self, schema: &'a Value, resource: usize) -> Id {
        match schema {
            Value::Bool(true) => ANY,
            Value::Object(keywords) if keywords.is_empty() => ANY,
            Value::Bool(false) => NEVER,
            _ => self.registry.compiled(schema).unwrap_or_else(|| {
                self.sources.push((schema, resource));
                self.sources.len() - 1
            }),
        }
    }

    fn compile_queued(&mut self) -> Outcome<'a> {
        while let Some(&(schema, outer)) = self.sources.get(self.program.nodes.len()) {
            let id = self.program.nodes.len();
            let mut node = Node { resource: outer, ..Node::default() };
            match schema {
                Value::Bool(true) => {}
                Value::Bool(false) => node.types = Types::NONE,
                Value::Object(keywords) => {
                    let may_identify = |key: &[u8]| key.starts_with(b"$") && key != b"$ref";
                    if keywords.members().iter().any(|(key, _)| may_identify(key.as_bytes())) {
                        node.resource = self.identify(id, schema, outer)?;
                    }
                    self.keywords(id, &mut node, keywords)?;
                }
                _ => return Err(Fault::expected("a schema, which is an object or a boolean", schema)),
            }
            self.program.nodes.reserve(self.sources.len().max(8) - id);
            self.program.nodes.push(node);
        }
        Ok(())
    }
}
