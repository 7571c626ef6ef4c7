//! Sorts attributes. A catch-all beside the literal `schema` would be ambiguous, so one flat pattern lists the
//! usual names, and only other names cost recursion.

/// Turns each entry `{ [attributes] payload }` into `{ [kept] [cfg] [docs] [schema] [serde] payload }`.
///
/// The second argument has a mark for each list whose unusual attributes have been labelled.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_sort {
    ($head:tt $labelled:tt $(($label:tt $({ [$([
        $(schema($($schema:tt)*))?
        $(serde($($serde:tt)*))?
        $(derive($($derive:tt)*))?
        $(cfg($($cfg:tt)*))?
        $(allow($($allow:tt)*))?
        $(cfg_attr($condition:meta, serde($($conditional:tt)*) $(,)?))?
        $(default $({ $default:tt })?)?
        $(@keep($($other:tt)*))?
        $(@serde($($nested:tt)*))?
        $(doc = $doc:expr)?
    ])*] $payload:tt })*))*) => {
        $crate::__toolschema_emit! { $head $(($label $({
            [$(
                $(#[doc = $doc])?
                $(#[serde($($serde)*)])?
                $(#[derive($($derive)*)])?
                $(#[cfg($($cfg)*)])?
                $(#[allow($($allow)*)])?
                $(#[cfg_attr($condition, serde($($conditional)*))])?
                $(#[default $($default)?])?
                $(#[$($other)*])?
            )*]
            [$($(#[cfg($($cfg)*)])?)*]
            [$($($doc,)?)*]
            [$($($($schema)*,)?)*]
            [$($($($serde)*,)? $($($conditional)*,)? $($($nested)*,)?)*]
            $payload
        })*))* }
    };
    ($head:tt $labelled:tt $($lists:tt)*) => {
        $crate::__toolschema_label! { $head $labelled $labelled [] $($lists)* }
    };
}

/// Finds the first list that is not yet labelled, and wraps its unusual attributes in `@keep(..)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_label {
    ($head:tt $marks:tt [* * * * $($skip:tt)*] [$($before:tt)*] $a:tt $b:tt $c:tt $d:tt $($after:tt)*) => {
        $crate::__toolschema_label! { $head $marks [$($skip)*] [$($before)* $a $b $c $d] $($after)* }
    };
    ($head:tt $marks:tt [* $($skip:tt)*] [$($before:tt)*] $list:tt $($after:tt)*) => {
        $crate::__toolschema_label! { $head $marks [$($skip)*] [$($before)* $list] $($after)* }
    };
    ($head:tt $marks:tt [] $before:tt ($label:tt $($entries:tt)*) $($after:tt)*) => {
        $crate::__toolschema_label_entries! { { $head $marks $before [$($after)*] } ($label) [] $($entries)* }
    };
    ($($other:tt)*) => {
        $crate::__private::compile_error! { "an attribute is malformed; write `#[schema(name = value, flag)]`" }
    };
}

/// State: what surrounds the list, its finished entries, and the finished attributes of the next entry.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_label_entries {
    ({ $head:tt [$($marks:tt)*] [$($before:tt)*] [$($after:tt)*] } $list:tt []) => {
        $crate::__toolschema_sort! { $head [$($marks)* *] $($before)* $list $($after)* }
    };
    ($around:tt ($($list:tt)*) [$($done:tt)*] { [$([doc = $doc:expr])* $([schema $schema:tt])*] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! { $around ($($list)* { [$($done)* $([doc = $doc])* $([schema $schema])*] $payload }) [] $($rest)* }
    };
    ($around:tt $list:tt [$($done:tt)*] { [
        [doc = $a:expr] [doc = $b:expr] [doc = $c:expr] [doc = $d:expr] [doc = $e:expr] [doc = $f:expr] $($todo:tt)*
    ] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! {
            $around $list [$($done)* [doc = $a] [doc = $b] [doc = $c] [doc = $d] [doc = $e] [doc = $f]] { [$($todo)*] $payload } $($rest)*
        }
    };
    ($around:tt $list:tt [$($done:tt)*] { [[
        $(schema $schema:tt)? $(serde $serde:tt)? $(cfg $cfg:tt)? $(doc = $doc:expr)?
    ] $($todo:tt)*] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! {
            $around $list [$($done)* [$(schema $schema)? $(serde $serde)? $(cfg $cfg)? $(doc = $doc)?]] { [$($todo)*] $payload } $($rest)*
        }
    };
    // What serde is told under a condition is honoured always, so that features do not change the wire format.
    ($around:tt $list:tt [$($done:tt)*] { [[cfg_attr($condition:meta, $($($path:ident)::+ $(($($arguments:tt)*))? $(= $value:expr)?),+ $(,)?)] $($todo:tt)*] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! {
            $around $list [
                $($done)*
                [@keep(cfg_attr($condition, $($($path)::+ $(($($arguments)*))? $(= $value)?),+))]
                $([@serde(@if [$($path)+] [$($($arguments)*)?])])+
            ] { [$($todo)*] $payload } $($rest)*
        }
    };
    ($around:tt ($($list:tt)*) [$($done:tt)*] { [[$($other:tt)*]] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! { $around ($($list)* { [$($done)* [@keep($($other)*)]] $payload }) [] $($rest)* }
    };
    ($around:tt $list:tt [$($done:tt)*] { [[$($other:tt)*] $($todo:tt)*] $payload:tt } $($rest:tt)*) => {
        $crate::__toolschema_label_entries! { $around $list [$($done)* [@keep($($other)*)]] { [$($todo)*] $payload } $($rest)* }
    };
}
