//! Sorts attributes. A catch-all beside the literal `schema` would be ambiguous, so a pattern has to list every
//! name. One flat pattern lists the usual ones; for others, a macro is written that lists them too.

/// Turns each entry `{ [attributes] payload }` into `{ [kept] [cfg] [docs] [schema] [serde] payload }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_sort {
    ($head:tt $(($label:tt $({ [$([
        $(schema($($schema:tt)*))?
        $(serde($($serde:tt)*))?
        $(derive($($derive:tt)*))?
        $(cfg($($cfg:tt)*))?
        $(allow($($allow:tt)*))?
        $(cfg_attr($($conditional:tt)*))?
        $(default $({ $default:tt })?)?
        $(@keep($($other:tt)*))?
        $(doc = $doc:expr)?
    ])*] $payload:tt })*))*) => {
        $crate::__toolschema_emit! { $head $(($label $({
            [$(
                $(#[doc = $doc])?
                $(#[serde($($serde)*)])?
                $(#[derive($($derive)*)])?
                $(#[cfg($($cfg)*)])?
                $(#[allow($($allow)*)])?
                $(#[cfg_attr($($conditional)*)])?
                $(#[default $($default)?])?
                $(#[$($other)*])?
            )*]
            [$($(#[cfg($($cfg)*)])?)*]
            [$($($doc,)?)*]
            [$($($($schema)*,)?)*]
            [$($($($serde)*,)? $(@if [cfg_attr] [$($conditional)*],)?)*]
            $payload
        })*))* }
    };
    ($head:tt $(($label:tt $({ [$([$(:: $({ $absolute:tt })?)? $name:ident $($rest:tt)*])*] $payload:tt })*))*) => {
        $crate::__toolschema_label! {
            ($) [derive allow default expect warn deny deprecated repr non_exhaustive must_use rustfmt]
            [$($($($name,)*)*)*]
            { $head $(($label $({ [$([$name ($(:: $($absolute)?)? $name $($rest)*)])*] $payload })*))* }
        }
    };
    ($($other:tt)*) => {
        $crate::__private::compile_error! {
            "an attribute that a macro passes on as `meta` cannot be read; match it as `#[$($attribute:tt)*]`"
        }
    };
}

/// Wraps each attribute that is not for us in `@keep(..)`. If the item has a name that is not yet `known`, finds
/// it by halving the list of names and starts again, so that the recursion is shallow for any number of fields.
///
/// Arguments: a dollar sign, the known names, all the names, and the item with each attribute as `[name (whole)]`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_label {
    (($d:tt) [$($known:ident)*] $names:tt $item:tt) => {
        macro_rules! __toolschema_sift {
            (start $d names:tt { $d head:tt $d(($d label:tt $d({ [$d([
                $d(schema (schema($d($d schema:tt)*)))?
                $d(serde (serde($d($d serde:tt)*)))?
                $d(cfg (cfg($d($d cfg:tt)*)))?
                $d(cfg_attr (cfg_attr($d($d conditional:tt)*)))?
                $d(doc (doc $d(($d($d doc_options:tt)*))? $d(= $d doc:expr)?))?
                $d($($d($known)?)* ($d($d other:tt)*))?
            ])*] $d payload:tt })*))* }) => {
                $crate::__toolschema_sort! { $d head $d(($d label $d({ [$d([
                    $d(schema($d($d schema)*))?
                    $d(serde($d($d serde)*))?
                    $d(cfg($d($d cfg)*))?
                    $d(cfg_attr($d($d conditional)*))?
                    $d($d(doc = $d doc)? $d(@keep(doc($d($d doc_options)*)))?)?
                    $d(@keep($d($d other)*))?
                ])*] $d payload })*))* }
            };
            (start $d names:tt $d item:tt) => {
                __toolschema_sift! { $d names [] $d item }
            };
            ([] $d($d nothing_left:tt)*) => {
                $crate::__private::compile_error! { "an attribute is malformed; write `#[schema(name = value, flag)]`" }
            };
            ([$d($d(schema)? $d(serde)? $d(cfg)? $d(cfg_attr)? $d(doc)? $($d($known)?)*,)*] $d other_half:tt $d item:tt) => {
                __toolschema_sift! { $d other_half [] $d item }
            };
            ([$d new:tt,] $d other_half:tt $d item:tt) => {
                $crate::__toolschema_label! { ($d) [$($known)* $d new] $names $d item }
            };
            ([$d($d a:tt, $d b:tt,)*] $d other_half:tt $d item:tt) => {
                __toolschema_sift! { [$d($d a,)*] [$d($d b,)*] $d item }
            };
            ([$d odd:tt, $d($d a:tt, $d b:tt,)*] $d other_half:tt $d item:tt) => {
                __toolschema_sift! { [$d odd, $d($d a,)*] [$d($d b,)*] $d item }
            };
        }
        __toolschema_sift! { start $names $item }
    };
}
