//! The contents of `#[schema(..)]`, `#[serde(..)]` and `#[tool(..)]`.
//!
//! Each option becomes a record of what it adds. The records are then collated into two groups of lists:
//!
//! ```text
//! { [about methods] [checks] [codec] [or_default] [verify] [skip_if] [flatten] }
//! { [case] [field_case] [tag] [content] [untagged] [open] [transparent] }
//! ```
//!
//! and handed to the macro named in `then`, after its own arguments.

/// Splits off one option at a time, serde's first, and asks for its record.
///
/// Arguments: the place (`field`, `type`, `variant`, `items` or `tool`), its name, `then`, the records so far,
/// serde's options and ours.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_options {
    ($place:ident $name:tt ($then:ident $($arguments:tt)*) [$({
        $(about($($about:tt)*))? $(check($check:expr))? $(codec($codec:ty))? $(or_default($or_default:tt))?
        $(verify($verify:expr))? $(skip_if($skip_if:expr))? $(flatten($flatten:tt))? $(case($case:expr))?
        $(field_case($field_case:expr))? $(tag($tag:expr))? $(content($content:expr))? $(untagged($untagged:expr))?
        $(open($open:expr))? $(transparent($transparent:tt))?
    })*] [$(,)*] [$(,)*]) => {
        $crate::$then! {
            $($arguments)*
            {
                [$($($($about)*)?)*] [$($($check,)?)*] [$($($codec,)?)*] [$($($or_default)?)*] [$($($verify,)?)*]
                [$($($skip_if,)?)*] [$($($flatten)?)*]
            }
            {
                [$($($case,)?)*] [$($($field_case,)?)*] [$($($tag,)?)*] [$($($content,)?)*] [$($($untagged,)?)*]
                [$($($open,)?)*] [$($($transparent)?)*]
            }
        }
    };
    // What serde is told under a condition is honoured always, so that features do not change the wire format.
    (
        $place:ident $name:tt $then:tt $done:tt [$(,)* @if [cfg_attr] [
            $condition:tt $(($($operands:tt)*))? $(= $setting:tt)?,
            $($($path:ident)::+ $(($($arguments:tt)*))? $(= $value:expr)?),* $(,)?
        ] $($rest:tt)*] $schema:tt
    ) => {
        $crate::__toolschema_options! { $place $name $then $done [$(@if [$($path)+] [$($($arguments)*)?],)* $($rest)*] $schema }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)* @if [serde] [$($nested:tt)*] $($rest:tt)*] $schema:tt) => {
        $crate::__toolschema_options! { $place $name $then $done [$($nested)* $($rest)*] $schema }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)* @if [schema] $($rest:tt)*] $schema:tt) => {
        $crate::__toolschema_refuse! { $name "`schema` cannot stand in `cfg_attr`; declare it twice, each under a `cfg`" }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)* @if $other:tt $nested:tt $($rest:tt)*] $schema:tt) => {
        $crate::__toolschema_options! { $place $name $then $done [$($rest)*] $schema }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)* $key:ident $(= $value:tt)? $(($($list:tt)*))?, $($rest:tt)*] $schema:tt) => {
        $crate::__toolschema_serde! { ($place $name $then $done [$($rest)*] $schema) $place $key $(= $value)? $(($($list)*))? }
    };
    // A value of one token stays as it is, so that lists and objects can be looked into.
    ($place:ident $name:tt $then:tt $done:tt [$(,)*] [$(,)* $key:ident $(= $value:tt)? $(($($list:tt)*))?, $($rest:tt)*]) => {
        $crate::__toolschema_schema! { ($place $name $then $done [] [$($rest)*]) $place $name $key $(= $value)? $(($($list)*))? }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)*] [$(,)* with = $adapter:ty, $($rest:tt)*]) => {
        $crate::__toolschema_schema! { ($place $name $then $done [] [$($rest)*]) $place $name with = $adapter }
    };
    ($place:ident $name:tt $then:tt $done:tt [$(,)*] [$(,)* $key:ident = $value:expr, $($rest:tt)*]) => {
        $crate::__toolschema_schema! { ($place $name $then $done [] [$($rest)*]) $place $name $key = $value }
    };
    ($place:ident $name:tt $($other:tt)*) => {
        $crate::__toolschema_refuse! { $name "write its attributes as `name = value` or `flag`, with commas between" }
    };
}

/// Adds a record and goes on to the next option.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_record {
    (($place:ident $name:tt $then:tt [$($done:tt)*] $serde:tt $schema:tt) $($record:tt)*) => {
        $crate::__toolschema_options! { $place $name $then [$($done)* { $($record)* }] $serde $schema }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_refuse {
    ($name:tt $($message:tt)*) => {
        $crate::__private::compile_error! { $crate::__private::concat!("`", $crate::__private::stringify!($name), "`: ", $($message)*) }
    };
}

/// The record for one option of ours.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_schema {
    ($next:tt items $name:tt $($option:tt)*) => { $crate::__toolschema_constraint! { $next items $name $($option)* } };
    ($next:tt $place:ident $name:tt description = $text:expr) => { $crate::__toolschema_record! { $next about(.description(&[$text])) } };
    ($next:tt $place:ident $name:tt title = $text:expr) => { $crate::__toolschema_record! { $next about(.title($text)) } };

    ($next:tt field $name:tt default = $value:tt) => { $crate::__toolschema_record! { $next about(.default($crate::__toolschema_json!($value))) } };
    ($next:tt field $name:tt default) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::FALLBACK)) or_default(*) } };
    ($next:tt field $name:tt rename = $text:expr) => { $crate::__toolschema_record! { $next about(.rename($text)) } };
    ($next:tt field $name:tt skip) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::SKIP)) codec($crate::__private::Skip) } };
    ($next:tt field $name:tt skip_if = $path:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::SKIP_IF)) skip_if($path) } };
    ($next:tt field $name:tt flatten) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::FLATTEN)) flatten(*) } };
    ($next:tt field $name:tt parse) => {
        $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::ADAPTER)) codec($crate::__private::Via<$crate::__private::Parse, _>) }
    };
    ($next:tt field $name:tt with = $adapter:ty) => {
        $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::ADAPTER)) codec($crate::__private::Via<$crate::__private::With<$adapter>, _>) }
    };

    ($next:tt variant $name:tt rename = $text:expr) => { $crate::__toolschema_record! { $next about(.rename($text)) } };
    ($next:tt variant $name:tt rename_all = $case:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::RENAME_ALL)) case($case) } };
    ($next:tt variant $name:tt skip) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::SKIP)) } };
    ($next:tt variant $name:tt $key:ident $($value:tt)*) => {
        $crate::__toolschema_refuse! { $name "`", $crate::__private::stringify!($key), "` is not an attribute of a variant; use rename, rename_all, description, title or skip" }
    };

    ($next:tt type $name:tt rename_all = $case:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::RENAME_ALL)) case($case) } };
    ($next:tt type $name:tt rename_all_fields = $case:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::RENAME_ALL_FIELDS)) field_case($case) } };
    ($next:tt type $name:tt allow_extra) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::ALLOW_EXTRA)) open(true) } };
    ($next:tt type $name:tt default) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::FALLBACK)) or_default(*) } };
    ($next:tt type $name:tt transparent) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::TRANSPARENT)) transparent(*) } };
    ($next:tt type $name:tt shared) => { $crate::__toolschema_record! { $next about(.shared()) } };
    ($next:tt type $name:tt tag = $key:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::TAGGING)) tag($key) } };
    ($next:tt type $name:tt content = $key:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::CONTENT)) content($key) } };
    ($next:tt type $name:tt untagged) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::TAGGING)) untagged(true) } };
    ($next:tt type $name:tt $($option:tt)*) => { $crate::__toolschema_tool_option! { $next type $name $($option)* } };

    ($next:tt tool $name:tt schema = $json:expr) => { $crate::__toolschema_record! { $next content($json) } };
    ($next:tt tool $name:tt $($option:tt)*) => { $crate::__toolschema_tool_option! { $next tool $name $($option)* } };

    ($($option:tt)*) => { $crate::__toolschema_value_option! { $($option)* } };
}

/// What a type and a toolbox's line can both say.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_tool_option {
    ($next:tt $place:ident $name:tt name = $text:expr) => { $crate::__toolschema_record! { $next about(.rename($text)) } };
    ($next:tt $place:ident $name:tt read_only $(= $hint:expr)?) => { $crate::__toolschema_record! { $next about(.read_only(true $(& $hint)?)) } };
    ($next:tt $place:ident $name:tt destructive $(= $hint:expr)?) => { $crate::__toolschema_record! { $next about(.destructive(true $(& $hint)?)) } };
    ($next:tt $place:ident $name:tt idempotent $(= $hint:expr)?) => { $crate::__toolschema_record! { $next about(.idempotent(true $(& $hint)?)) } };
    ($next:tt $place:ident $name:tt open_world $(= $hint:expr)?) => { $crate::__toolschema_record! { $next about(.open_world(true $(& $hint)?)) } };
    ($next:tt type $($option:tt)*) => { $crate::__toolschema_value_option! { $next type $($option)* } };
    ($next:tt tool $name:tt $key:ident $($value:tt)*) => {
        $crate::__toolschema_refuse! { $name "`", $crate::__private::stringify!($key), "` is not an attribute of a tool; use name, description, title, schema, read_only, destructive, idempotent or open_world" }
    };
}

/// What a field and a type can both say.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_value_option {
    ($next:tt $place:ident $name:tt check = $path:expr) => { $crate::__toolschema_record! { $next about(.flag($crate::__private::Flag::CHECK)) verify($path) } };
    ($next:tt $place:ident $name:tt examples = [$($values:tt)*]) => { $crate::__toolschema_record! { $next about(.examples($crate::__toolschema_json!([$($values)*]))) } };
    ($($option:tt)*) => { $crate::__toolschema_constraint! { $($option)* } };
}

#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_constraint {
    ($next:tt $place:ident $name:tt min = $bound:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::min($crate::__toolschema_literal!($bound))) } };
    ($next:tt $place:ident $name:tt max = $bound:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::max($crate::__toolschema_literal!($bound))) } };
    ($next:tt $place:ident $name:tt exclusive_min = $bound:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::exclusive_min($crate::__toolschema_literal!($bound))) } };
    ($next:tt $place:ident $name:tt exclusive_max = $bound:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::exclusive_max($crate::__toolschema_literal!($bound))) } };
    ($next:tt $place:ident $name:tt multiple_of = $step:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::multiple_of($crate::__toolschema_literal!($step))) } };
    ($next:tt $place:ident $name:tt min_length = $count:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::min_length($count)) } };
    ($next:tt $place:ident $name:tt max_length = $count:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::max_length($count)) } };
    ($next:tt $place:ident $name:tt min_items = $count:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::min_items($count)) } };
    ($next:tt $place:ident $name:tt max_items = $count:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::max_items($count)) } };
    ($next:tt $place:ident $name:tt unique_items) => { $crate::__toolschema_record! { $next check($crate::__private::Check::unique_items()) } };
    ($next:tt $place:ident $name:tt format = $format:expr) => { $crate::__toolschema_record! { $next check($crate::__private::Check::format($format)) } };
    ($next:tt $place:ident $name:tt pattern = $source:expr) => {
        $crate::__toolschema_record! { $next check($crate::__private::Check::pattern($crate::pattern!($source, $crate::__private::stringify!($name)))) }
    };
    ($next:tt $place:ident $name:tt enum_values = [$($values:tt)*]) => {
        $crate::__toolschema_record! { $next check($crate::__private::Check::enum_values($crate::__toolschema_json!([$($values)*]))) }
    };
    ($next:tt $place:ident $name:tt items($($options:tt)*)) => {
        $crate::__toolschema_record! { $next check($crate::__private::Check::items($crate::__toolschema_options!(items $name (__toolschema_rule) [] [] [$($options)*,]))) }
    };
    ($next:tt field $name:tt $key:ident $($value:tt)*) => {
        $crate::__toolschema_refuse! {
            $name "`", $crate::__private::stringify!($key $($value)*), "` is not an attribute of a field; use description, title, rename, default, \
            examples = [..], min, max, exclusive_min, exclusive_max, multiple_of, min_length, max_length, format, pattern, enum_values = [..], \
            min_items, max_items, unique_items, items(..), check, skip, skip_if, flatten, parse or with"
        }
    };
    ($next:tt type $name:tt $key:ident $($value:tt)*) => {
        $crate::__toolschema_refuse! {
            $name "`", $crate::__private::stringify!($key $($value)*), "` is not an attribute of a type; use name, description, title, examples = [..], \
            check, rename_all, rename_all_fields, allow_extra, default, transparent, shared, tag, content, untagged, read_only, destructive, \
            idempotent or open_world, or on a newtype a constraint"
        }
    };
    ($next:tt items $name:tt $key:ident $($value:tt)*) => {
        $crate::__toolschema_refuse! { $name "`", $crate::__private::stringify!($key), "` cannot stand in `items(..)`, which takes only constraints; make the item a newtype" }
    };
}

/// The record for one of serde's options.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_serde {
    ($next:tt type rename = $text:tt) => { $crate::__toolschema_serde! { $next flag ANY } };
    ($next:tt $place:ident rename = $text:tt) => { $crate::__toolschema_record! { $next about(.renamed($text).serde_flag($crate::__private::Flag::RENAME)) } };
    ($next:tt $place:ident rename_all = $case:tt) => { $crate::__toolschema_serde! { $next flag RENAME_ALL case($case) } };
    ($next:tt type rename_all_fields = $case:tt) => { $crate::__toolschema_serde! { $next flag RENAME_ALL_FIELDS field_case($case) } };
    ($next:tt type tag = $key:tt) => { $crate::__toolschema_serde! { $next flag TAGGING tag($key) } };
    ($next:tt type content = $key:tt) => { $crate::__toolschema_serde! { $next flag CONTENT content($key) } };
    ($next:tt type untagged) => { $crate::__toolschema_serde! { $next flag TAGGING untagged(true) } };
    ($next:tt type transparent) => { $crate::__toolschema_serde! { $next flag TRANSPARENT transparent(*) } };
    ($next:tt type deny_unknown_fields) => { $crate::__toolschema_serde! { $next flag DENY_UNKNOWN } };
    ($next:tt $place:ident default) => { $crate::__toolschema_serde! { $next flag FALLBACK or_default(*) } };
    ($next:tt field default = $path:tt) => { $crate::__toolschema_serde! { $next flag DEFAULT_PATH } };
    ($next:tt field skip) => { $crate::__toolschema_serde! { $next flag SKIP codec($crate::__private::Skip) } };
    ($next:tt variant skip) => { $crate::__toolschema_serde! { $next flag SKIP } };
    ($next:tt field flatten) => { $crate::__toolschema_serde! { $next flag FLATTEN flatten(*) } };
    ($next:tt field $(with)? $(serialize_with)? $(deserialize_with)? = $path:tt) => { $crate::__toolschema_serde! { $next flag ADAPTER } };
    ($next:tt field skip_serializing_if = $("Option::is_none")? $("std::option::Option::is_none")? $("core::option::Option::is_none")?) => {
        $crate::__toolschema_serde! { $next flag ANY }
    };
    ($next:tt field skip_serializing_if = $("Vec::is_empty")? $("String::is_empty")? $("str::is_empty")? $("<[_]>::is_empty")? $("VecDeque::is_empty")?
        $("HashMap::is_empty")? $("HashSet::is_empty")? $("BTreeMap::is_empty")? $("BTreeSet::is_empty")?) => {
        $crate::__toolschema_serde! { $next flag SKIP_IF skip_if(|__value| __value.is_empty()) }
    };
    ($next:tt field skip_serializing_if = $("std::ops::Not::not")? $("core::ops::Not::not")?) => {
        $crate::__toolschema_serde! { $next flag SKIP_IF skip_if(|__value| !*__value) }
    };
    ($next:tt field skip_serializing_if = $path:tt) => { $crate::__toolschema_serde! { $next flag SKIP_IF_PATH } };
    // These change nothing that we send or must accept.
    ($next:tt $place:ident $(bound)? $(borrow)? $(crate)? $(expecting)? $(alias)? $(= $text:tt)? $(($($list:tt)*))?) => {
        $crate::__toolschema_serde! { $next flag ANY }
    };
    ($next:tt flag $flag:ident $($record:tt)*) => {
        $crate::__toolschema_record! { $next about(.serde_flag($crate::__private::Flag::$flag)) $($record)* }
    };
    (($place:ident $name:tt $($next:tt)*) $same:ident $($option:tt)*) => {
        $crate::__toolschema_refuse! {
            $name "serde's `", $crate::__private::stringify!($($option)*), "` would give another wire format than the schema; remove it, \
            or declare a separate type for the tool"
        }
    };
}

/// The rule for some collated options.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_rule {
    ({ $about:tt [] $($other:tt)* } $container:tt) => {
        $crate::__private::Rule::NONE
    };
    ({ $about:tt [$($checks:tt)+] $($other:tt)* } $container:tt) => {
        &$crate::__private::Rule::new(&[$($checks)+])
    };
}

/// The compact JSON text of an attribute's value.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_json {
    (true) => {
        "true"
    };
    (false) => {
        "false"
    };
    ($value:tt) => {{
        const __TOOLSCHEMA_VALUE: $crate::__private::Literal = $crate::__toolschema_literal!($value);
        const __TOOLSCHEMA_JSON: [::core::primitive::u8; __TOOLSCHEMA_VALUE.json::<0>().1] =
            __TOOLSCHEMA_VALUE.json().0;
        $crate::__private::as_text(&__TOOLSCHEMA_JSON)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_literal {
    (null) => {
        $crate::__private::Literal::Null
    };
    ([$($item:tt),* $(,)?]) => {
        $crate::__private::Literal::List(&[$($crate::__toolschema_literal!($item)),*])
    };
    ([$($items:tt)*]) => {
        $crate::__toolschema_group!([] $($items)*,)
    };
    ({ $($key:tt : $value:tt),* $(,)? }) => {
        $crate::__private::Literal::Object(&[$(($key, $crate::__toolschema_literal!($value))),*])
    };
    ({ $($members:tt)* }) => {
        $crate::__toolschema_group!({} $($members)*,)
    };
    ($value:literal) => {
        $crate::__private::Literal::written(#[allow(overflowing_literals)] $value, $crate::__private::concat!($value))
    };
    ($value:expr) => {
        $crate::__private::Literal::of($value)
    };
}

/// Makes one token of each value in a list or object that has longer ones, such as `-1`.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_group {
    ($done:tt $(,)?) => { $crate::__toolschema_literal!($done) };
    ([$($done:tt)*] $item:tt, $($rest:tt)*) => { $crate::__toolschema_group!([$($done)* $item,] $($rest)*) };
    ([$($done:tt)*] $item:expr, $($rest:tt)*) => { $crate::__toolschema_group!([$($done)* $item,] $($rest)*) };
    ({ $($done:tt)* } $key:tt : $value:tt, $($rest:tt)*) => { $crate::__toolschema_group!({ $($done)* $key: $value, } $($rest)*) };
    ({ $($done:tt)* } $key:tt : $value:expr, $($rest:tt)*) => { $crate::__toolschema_group!({ $($done)* $key: $value, } $($rest)*) };
}
