//! Identifiers, anchors, and the references that name them.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::error::{Fault, quoted};
use super::{Compiler, Dialect, Outcome, Resource, SchemaErrorKind, uri};
use crate::Value;
use crate::validator::node::{Applicator, Id, ROOT};
use crate::value::text::Text;

/// A `$ref` or `$dynamicRef`, and the applicator that awaits its target.
pub(super) struct Reference<'a> {
    pub value: &'a Value,
    pub node: Id,
    pub slot: usize,
    pub dynamic: bool,
}

/// What references can name. `None` marks a name given twice, which is an error only if it is used.
#[derive(Default)]
pub(super) struct Registry<'a> {
    resources: BTreeMap<String, Option<usize>>,
    anchors: BTreeMap<(usize, Text), Option<Id>>,
    /// Nodes by the address of their source, filled only once a reference needs it.
    nodes: BTreeMap<*const Value, Id>,
    indexed: usize,
    /// The caller's documents by absolute URI, likewise.
    documents: BTreeMap<String, &'a Value>,
}

impl Registry<'_> {
    pub(super) fn compiled(&self, schema: &Value) -> Option<Id> {
        self.nodes.get(&core::ptr::from_ref(schema)).copied()
    }
}

fn register<K: Ord>(names: &mut BTreeMap<K, Option<usize>>, name: K, target: usize) {
    names
        .entry(name)
        .and_modify(|known| *known = known.filter(|&known| known == target))
        .or_insert(Some(target));
}

pub(super) fn text(value: &Value) -> Outcome<'_, &str> {
    value.as_str().ok_or_else(|| Fault::expected("a string", value))
}

fn refuse<'a>(kind: SchemaErrorKind, name: &'a Value, cause: &str) -> Fault<'a> {
    Fault::new(kind, name, format_args!("{} {cause}", quoted(name.as_str().unwrap_or_default())))
}

impl<'a> Compiler<'a> {
    /// Takes note of a subschema's `$schema`, `$id` and anchors, and returns its resource.
    pub(super) fn identify(&mut self, id: Id, schema: &'a Value, outer: usize) -> Outcome<'a, usize> {
        let (mut resource, mut dialect) = (outer, self.resources[outer].dialect);
        let is_root = core::ptr::eq(self.resources[outer].root, schema);
        if let Some(name) = schema.get("$schema").filter(|_| is_root || schema.get("$id").is_some()) {
            dialect = self.dialect(name)?;
        }
        if is_root {
            self.resources[outer].dialect = dialect;
        }
        if let Some(name) = schema.get("$id").filter(|_| !dialect.classic || schema.get("$ref").is_none()) {
            let (relative, anchor) = uri::split(text(name)?);
            if !relative.is_empty() {
                let uri = self.absolute(outer, relative, name)?;
                let named = Resource { uri: uri.clone().into(), root: schema, dialect };
                if is_root {
                    self.resources[outer] = named;
                } else {
                    resource = self.resources.len();
                    self.resources.push(named);
                }
                register(&mut self.registry.resources, uri, resource);
            }
            if !anchor.is_empty() {
                register(&mut self.registry.anchors, (resource, Text::new(anchor)), id);
            }
        }
        for keyword in ["$anchor", "$dynamicAnchor"] {
            let Some(name) = schema.get(keyword).filter(|_| !dialect.classic) else { continue };
            let anchor = (resource, Text::new(text(name)?));
            if keyword == "$dynamicAnchor" {
                self.program.dynamic_anchors.insert(anchor.clone(), id);
            }
            register(&mut self.registry.anchors, anchor, id);
        }
        Ok(resource)
    }

    fn absolute(&self, resource: usize, relative: &str, name: &'a Value) -> Outcome<'a, String> {
        uri::join(&self.resources[resource].uri, relative).map_err(|(kind, cause)| refuse(kind, name, cause))
    }

    /// The registered document that `name` stands for, and its absolute URI.
    pub(super) fn document(&mut self, name: &str) -> Option<(String, &'a Value)> {
        let absolute = |name| uri::join(uri::UNNAMED, uri::split(name).0).ok();
        if self.registry.documents.is_empty() {
            let documents = self.options.documents.iter();
            let by_id =
                documents.clone().filter_map(|(_, document)| Some((document["$id"].as_str()?, document)));
            let names = by_id.chain(documents.map(|(name, document)| (name.as_str(), document)));
            self.registry
                .documents
                .extend(names.filter_map(|(name, document)| Some((absolute(name)?, document))));
        }
        let uri = absolute(name)?;
        self.registry.documents.get(&uri).map(|&document| (uri, document))
    }

    pub(super) fn resolve_references(&mut self) -> Outcome<'a> {
        let mut any_dynamic = false;
        while let Some(Reference { value, node, slot, dynamic }) = self.references.pop() {
            let (relative, fragment) = uri::split(text(value)?);
            let fragment = uri::decode(fragment);
            let resource = self.resource(self.program.nodes[node].resource, relative, value)?;
            let target = self.target(resource, &fragment, value)?;
            // The first resource is outermost in every scope, so its anchors always win.
            let anchor = (dynamic && resource != 0).then(|| (resource, Text::new(&fragment)));
            self.program.nodes[node].applicators[slot] = match anchor {
                Some(anchor) if self.program.dynamic_anchors.contains_key(&anchor) => {
                    any_dynamic = true;
                    Applicator::DynamicReference { anchor: anchor.1, fallback: target }
                }
                _ => Applicator::Reference(target),
            };
            if let Some(name) = fragment.rsplit('/').next().filter(|name| target > ROOT && !name.is_empty()) {
                self.program.nodes[target].label.get_or_insert_with(|| Text::new(name));
            }
        }
        if !any_dynamic {
            self.program.dynamic_anchors.clear();
        }
        Ok(())
    }

    /// The resource that `relative` names from within `base`. A document is compiled when it is first named.
    fn resource(&mut self, base: usize, relative: &str, name: &'a Value) -> Outcome<'a, usize> {
        if relative.is_empty() {
            return Ok(base);
        }
        let uri = self.absolute(base, relative, name)?;
        if let Some(known) = self.registry.resources.get(&uri) {
            return known
                .ok_or_else(|| refuse(SchemaErrorKind::Invalid, name, "is the `$id` of two schemas"));
        }
        let Some((_, root)) = self.document(&uri) else {
            let cause = "is not in this schema or a registered document, and nothing is ever fetched";
            return Err(refuse(SchemaErrorKind::Unresolved, name, cause));
        };
        let loaded = self.resources.iter().position(|resource| core::ptr::eq(resource.root, root));
        let resource = loaded.unwrap_or(self.resources.len());
        register(&mut self.registry.resources, uri.clone(), resource);
        if loaded.is_none() {
            self.resources.push(Resource { uri: uri.into(), root, dialect: Dialect::new(self.options) });
            self.subschema(root, resource);
            self.compile_queued()?;
        }
        Ok(resource)
    }

    /// The node that a fragment names in a resource.
    fn target(&mut self, mut resource: usize, fragment: &str, name: &'a Value) -> Outcome<'a, Id> {
        let missing = || refuse(SchemaErrorKind::Unresolved, name, "names nothing");
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let known = self.registry.anchors.get(&(resource, Text::new(fragment))).ok_or_else(missing)?;
            return known
                .ok_or_else(|| refuse(SchemaErrorKind::Invalid, name, "is the anchor of two schemas"));
        }
        let fresh = self.sources.iter().enumerate().skip(self.registry.indexed);
        let fresh = fresh.map(|(id, source)| (core::ptr::from_ref(source.0), id));
        match self.registry.indexed {
            0 => self.registry.nodes = fresh.collect(),
            _ => self.registry.nodes.extend(fresh),
        }
        self.registry.indexed = self.sources.len();

        let mut schema = self.resources[resource].root;
        for token in fragment.split('/').skip(1) {
            if let Some(id) = self.registry.compiled(schema) {
                resource = self.program.nodes[id].resource;
            }
            schema = schema.pointer_step(token).ok_or_else(missing)?;
        }
        // It is new if it lies under a keyword that is not known to hold schemas.
        let id = self.subschema(schema, resource);
        self.compile_queued()?;
        Ok(id)
    }
}
