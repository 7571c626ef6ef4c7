//! Looks at the finished graph: refuses loops, and chooses how text is checked against each node.

use alloc::vec;
use alloc::vec::Vec;

use super::error::Fault;
use super::{Compiler, Outcome, SchemaErrorKind};
use crate::validator::node::{Applicator, Node, Route};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Done,
}

impl<'a> Compiler<'a> {
    pub(super) fn choose_routes(&mut self) -> Outcome<'a> {
        let nodes = &mut self.program.nodes;
        let mut stack = Vec::new();
        for (id, node) in nodes.iter_mut().enumerate().rev() {
            if node.applicators.is_empty() {
                node.route = if needs_tree(node) { Route::Tree } else { Route::Direct };
                node.settle();
            } else {
                stack.push((id, false));
            }
        }
        let mut visits = vec![Visit::Never; if stack.is_empty() { 0 } else { nodes.len() }];
        // Depth first along applicators. A node is met once on the way in, and once when its subschemas are done.
        while let Some((id, leaving)) = stack.pop() {
            match visits[id] {
                _ if nodes[id].applicators.is_empty() => {}
                Visit::Done => {}
                Visit::Never => {
                    visits[id] = Visit::Open;
                    stack.push((id, true));
                    stack.extend(
                        nodes[id].applicators.iter().flat_map(Applicator::subschemas).map(|&id| (id, false)),
                    );
                }
                Visit::Open if leaving => {
                    visits[id] = Visit::Done;
                    nodes[id].route = route(&nodes[id], nodes);
                }
                Visit::Open => {
                    let message =
                        "references lead back to this schema without stepping into an item or a property";
                    return Err(Fault::new(SchemaErrorKind::Loop, self.sources[id].0, message));
                }
            }
        }
        Ok(())
    }
}

fn route(node: &Node, nodes: &[Node]) -> Route {
    match node.applicators[..] {
        _ if needs_tree(node) => Route::Tree,
        [Applicator::Reference(target)] if !node.has_rules() => match nodes[target].route {
            alias @ Route::Alias(_) => alias,
            _ => Route::Alias(target),
        },
        _ => Route::Combined,
    }
}

/// Whether a keyword looks at more than one part of the value at a time.
fn needs_tree(node: &Node) -> bool {
    node.array
        .as_ref()
        .is_some_and(|rules| rules.unique || rules.contains.is_some() || rules.unevaluated.is_some())
        || node.object.as_ref().is_some_and(|rules| {
            !rules.patterns.is_empty() || !rules.companions.is_empty() || rules.unevaluated.is_some()
        })
        || node.applicators.iter().any(|applicator| {
            matches!(applicator, Applicator::Dependent(..) | Applicator::DynamicReference { .. })
        })
}
