//! A toolbox's lines, and the constants made from them.

use core::marker::PhantomData;

use super::Toolbox;
use super::handler::{Handler, NoArguments, Returns};
use crate::Schema;
use crate::constant::{Text, equal, fail};
use crate::json::{Digest, scan};
use crate::render::{Job, Source, Spec, fitted, mcp_entry};
use crate::shape::verify::verify_tool_name;
use crate::shape::{About, Hints, Kind, Shape};

/// One tool of a toolbox. Its schemas are slices of [`Toolbox::MCP_TOOLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Descriptor {
    /// The name that calls use.
    pub name: &'static str,
    /// The description, as plain text.
    pub description: &'static str,
    /// The JSON Schema of the arguments.
    pub input_schema: &'static str,
    /// The JSON Schema of MCP's `structuredContent`, unless the tool returns text.
    pub output_schema: Option<&'static str>,
    /// Whether that schema is for `{"result": value}`, because the value is not an object.
    pub wraps_output: bool,
    /// What the tool says of its effects.
    pub hints: Hints,
    /// The whole entry for MCP's `tools/list`.
    pub mcp_tool: &'static str,
}

/// One line: a tool or a nested toolbox.
pub struct Part {
    tool: Option<Spec>,
    nested: &'static [Spec],
    is_async: bool,
    hides_tools: bool,
}

impl Part {
    /// The tools of `T`.
    pub const fn nested<T: Toolbox>() -> Self {
        Self { tool: None, nested: T::SPECS, is_async: T::IS_ASYNC, hides_tools: T::HIDES_TOOLS }
    }

    /// The tool for a handler, whose type gives the schemas unless one is `written`.
    pub const fn tool<S, C: 'static, H, Form, When>(_: &H, about: About, written: &'static [Shape]) -> Self
    where
        H: Handler<'static, 'static, S, C, Form, Return: Returns<When>>,
    {
        let input = match (written, H::INPUT) {
            ([written], Some(Shape { kind: Kind::Any, .. })) => written,
            ([_], _) => fail(&[
                "`",
                about.ident,
                "`: a tool with a written `schema` must take `RawJson` and check it itself",
            ]),
            (_, Some(input)) => input,
            (_, None) => NoArguments::SHAPE,
        };
        let tool = Some(Spec::of_function(about, input, <H::Return as Returns<When>>::OUTPUT));
        Self { tool, nested: &[], is_async: <H::Return as Returns<When>>::IS_ASYNC, hides_tools: false }
    }
}

/// The name of a function, from its path.
#[inline]
pub const fn line_about(path: &'static str) -> About {
    let (bytes, mut end, mut open) = (path.as_bytes(), path.len(), 0);
    // Step back over any `::<T>`.
    while end > 0 && (open > 0 || matches!(bytes[end - 1], b'>' | b':' | b' ')) {
        open += (bytes[end - 1] == b'>') as isize - (bytes[end - 1] == b'<') as isize;
        end -= 1;
    }
    let mut start = end;
    while start > 0 && !matches!(bytes[start - 1], b':' | b' ' | b'\n') {
        start -= 1;
    }
    About::new(scan::slice(path, start, end))
}

/// The number of tools.
#[inline]
pub const fn count(parts: &[Part]) -> usize {
    totals(parts).0
}

/// Whether any handler is async.
#[inline]
pub const fn is_async(parts: &[Part]) -> bool {
    totals(parts).1
}

/// Whether any nested toolbox hides tools.
#[inline]
pub const fn hides_tools(parts: &[Part]) -> bool {
    totals(parts).2
}

#[inline]
const fn totals(mut parts: &[Part]) -> (usize, bool, bool) {
    let (mut count, mut is_async, mut hides_tools) = (0, false, false);
    while let [part, rest @ ..] = parts {
        count += if part.tool.is_some() { 1 } else { part.nested.len() };
        (is_async, hides_tools, parts) = (is_async | part.is_async, hides_tools | part.hides_tools, rest);
    }
    (count, is_async, hides_tools)
}

/// All the tools, checked for bad and repeated names.
pub const fn specs<const N: usize>(mut parts: &[Part]) -> [Spec; N] {
    let mut specs = [const { Spec::of_type(NoArguments::SHAPE) }; N];
    // A chained hash table keeps a thousand tools linear. Both arrays hold indices plus one.
    let (mut buckets, mut chains, mut count) = ([0; N], [0; N], 0);
    while let [part, rest @ ..] = parts {
        let mut added = if let Some(tool) = &part.tool { core::slice::from_ref(tool) } else { part.nested };
        while let [spec, rest @ ..] = added {
            let name = spec.about.name;
            verify_tool_name(name);
            spec.verify_root();
            let bucket = Digest::START.bytes(name.as_bytes()).0 as usize % N;
            let mut earlier = buckets[bucket];
            while earlier > 0 {
                if equal(specs[earlier - 1].about.name, name) {
                    fail(&["two tools are named \"", name, "\"; give one `#[tool(name = \"..\")]`"]);
                }
                earlier = chains[earlier - 1];
            }
            (specs[count], chains[count], buckets[bucket]) = (*spec, buckets[bucket], count + 1);
            (added, count) = (rest, count + 1);
        }
        parts = rest;
    }
    specs
}

/// The tools' names.
pub const fn names<const N: usize>(specs: &[Spec; N]) -> [&'static str; N] {
    let (mut names, mut index) = ([""; N], 0);
    while index < N {
        names[index] = specs[index].about.name;
        index += 1;
    }
    names
}

/// The descriptors of `T`'s `N` tools.
pub struct Descriptors<T, const N: usize>(PhantomData<T>);

impl<T: Toolbox, const N: usize> Source for Descriptors<T, N> {
    const JOB: Job = Job::Descriptions(T::SPECS);
}

impl<T: Toolbox, const N: usize> Descriptors<T, N> {
    /// Measures each tool again to find its place in the text.
    #[allow(long_running_const_eval)]
    pub const ALL: &'static [Descriptor] = &{
        let (list, descriptions) = (T::MCP_TOOLS, fitted::<Self>());
        let (mut entries, mut described) = (Text::new(&mut []), Text::new(&mut []));
        let hints = About::new("").hints;
        let blank = Descriptor {
            name: "",
            description: "",
            input_schema: "",
            output_schema: None,
            wraps_output: false,
            hints,
            mcp_tool: "",
        };
        let (mut descriptors, mut index) = ([blank; N], 0);
        while index < N {
            let (spec, start, description) = (&T::SPECS[index], entries.put(b",").len, described.len);
            let [input_start, input_end, output_start, output_end] = mcp_entry(&mut entries, spec);
            descriptors[index] = Descriptor {
                name: spec.about.name,
                description: scan::slice(descriptions, description, described.docs(spec.about.docs).len),
                input_schema: scan::slice(list, input_start, input_end),
                output_schema: if spec.output.is_some() {
                    Some(scan::slice(list, output_start, output_end))
                } else {
                    None
                },
                wraps_output: spec.wraps_output(),
                hints: spec.about.hints,
                mcp_tool: scan::slice(list, start, entries.len),
            };
            index += 1;
        }
        descriptors
    };
}

/// Finds the line that holds the tool at an index, as each line in turn takes its share of the indices.
pub struct Lines(pub usize);

impl Lines {
    /// The index within this line of `count` tools, if the tool is there.
    #[inline]
    pub fn take(&mut self, count: usize) -> Option<usize> {
        let index = self.0;
        self.0 = index.wrapping_sub(count);
        (index < count).then_some(index)
    }
}
