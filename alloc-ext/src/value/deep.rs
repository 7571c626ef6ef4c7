//! Dropping, cloning, comparing and walking without recursion. Parsing limits depth, but code can build any.

use alloc::vec::Vec;

use super::text::Text;
use super::{Array, Map, Value};

/// How many levels an operation recurses before it sets the rest aside for later.
const STRIDE: usize = 32;

impl Value {
    /// The number of items or members.
    #[inline]
    pub(crate) fn child_count(&self) -> usize {
        match self {
            Self::Array(items) => items.len(),
            Self::Object(map) => map.len(),
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn child(&self, at: usize) -> Option<(Option<&Text>, &Value)> {
        match self {
            Self::Array(items) => items.get(at).map(|item| (None, item)),
            Self::Object(map) => map.members.get(at).map(|(key, value)| (Some(key), value)),
            _ => None,
        }
    }

    /// This value and all that it holds, each before its parts, with its key if it has one.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = (Option<&Text>, &Value)> {
        let (mut open, mut root) = (Vec::<(&Value, usize)>::new(), Some((None, self)));
        core::iter::from_fn(move || {
            let mut next = root.take();
            while next.is_none() {
                let (parent, at) = open.pop()?;
                next = parent.child(at);
                open.extend(next.map(|_| (parent, at + 1)));
            }
            open.extend(next.filter(|(_, value)| value.child_count() > 0).map(|(_, value)| (value, 0)));
            next
        })
    }
}

fn drop_all<'a>(values: impl Iterator<Item = &'a mut Value>) {
    let mut later = Vec::new();
    values.for_each(|value| empty(value, STRIDE, &mut later));
    while let Some(mut value) = later.pop() {
        empty(&mut value, STRIDE, &mut later);
    }
}

#[inline]
fn empty(value: &mut Value, room: usize, later: &mut Vec<Value>) {
    if matches!(value, Value::Array(_) | Value::Object(_)) {
        empty_container(value, room, later);
    }
}

fn empty_container(value: &mut Value, room: usize, later: &mut Vec<Value>) {
    match value {
        _ if room == 0 => later.push(value.take()),
        Value::Array(items) => {
            items.iter_mut().for_each(|item| empty(item, room - 1, later));
            items.clear();
        }
        Value::Object(map) => {
            map.members.iter_mut().for_each(|(_, member)| empty(member, room - 1, later));
            map.members.clear();
        }
        _ => {}
    }
}

impl Drop for Array {
    #[inline]
    fn drop(&mut self) {
        if !self.is_empty() {
            drop_all(self.iter_mut());
        }
    }
}

impl Drop for Map {
    #[inline]
    fn drop(&mut self) {
        if !self.is_empty() {
            drop_all(self.members.iter_mut().map(|(_, value)| value));
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Self {
        let mut root = Self::Null;
        let mut later = Vec::new();
        let mut next = Some((self, &mut root));
        while let Some((original, copy)) = next {
            *copy = original.outline();
            let children = (0..).map_while(|at| original.child(at)).map(|(_, child)| child);
            let mut copy_child = |(child, place): (_, _)| match Self::child_count(child) {
                0 => *(place as &mut Self) = child.outline(),
                _ => later.push((child, place)),
            };
            match copy {
                Self::Array(items) => children.zip(items.iter_mut()).for_each(&mut copy_child),
                Self::Object(map) => {
                    children.zip(map.members.iter_mut().map(|(_, value)| value)).for_each(copy_child)
                }
                _ => {}
            }
            next = later.pop();
        }
        root
    }
}

impl Value {
    /// A copy with `null` in place of each item or member.
    fn outline(&self) -> Self {
        match self {
            Self::Null => Self::Null,
            Self::Bool(value) => Self::Bool(*value),
            Self::Number(number) => Self::Number(number.clone()),
            Self::String(text) => Self::String(text.clone()),
            Self::Array(items) => items.iter().map(|_| Self::Null).collect(),
            Self::Object(map) => Self::Object(Map {
                members: map.members.iter().map(|(key, _)| (key.clone(), Self::Null)).collect(),
                index: map.index.clone(),
            }),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        let mut later = Vec::new();
        let mut next = Some((self, other));
        while let Some((left, right)) = next {
            if !equal(left, right, STRIDE, &mut later) {
                return false;
            }
            next = later.pop();
        }
        true
    }
}

impl Eq for Value {}

fn equal<'a>(
    left: &'a Value,
    right: &'a Value,
    room: usize,
    later: &mut Vec<(&'a Value, &'a Value)>,
) -> bool {
    match (left, right) {
        _ if room == 0 => {
            later.push((left, right));
            true
        }
        (Value::Null, Value::Null) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a == b,
        (Value::String(a), Value::String(b)) => a == b,
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).all(|(a, b)| equal(a, b, room - 1, later))
        }
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            a.members.iter().enumerate().all(|(at, (key, value))| {
                let at = if b.members[at].0 == *key { Some(at) } else { b.position(key.as_bytes()) };
                at.is_some_and(|at| equal(value, &b.members[at].1, room - 1, later))
            })
        }
        _ => false,
    }
}
