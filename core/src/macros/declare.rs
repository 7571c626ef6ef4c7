//! `impl_tool!`: from the user's items to lists of entries, and back to the items without our attributes.

/// Declares structs and enums, and implements [`Schema`](crate::Schema), [`Decode`](crate::Decode) and
/// [`Encode`](crate::Encode) for them.
///
/// ```
/// use toolschema::{Schema, Tool, impl_tool};
///
/// impl_tool! {
///     /// Drives a pin.
///     #[derive(Debug, PartialEq)]
///     pub struct SetPin {
///         /// GPIO number
///         #[schema(max = 31)]
///         pub pin: u8,
///         #[schema(default = "High")]
///         pub level: Level,
///     }
///
///     #[derive(Debug, PartialEq)]
///     pub enum Level { High, Low }
/// }
///
/// assert_eq!(SetPin::NAME, "set_pin");
/// assert_eq!(Level::SCHEMA, r#"{"type":"string","enum":["High","Low"]}"#);
/// assert_eq!(toolschema::from_str(r#"{"pin": 4}"#).ok(), Some(SetPin { pin: 4, level: Level::High }));
/// ```
///
/// For a struct that is defined elsewhere in the crate, write `impl` in place of `struct` and repeat its fields.
/// One that is later renamed, added or retyped is a compile error.
///
/// ```
/// struct Move { steps: i32 }
///
/// toolschema::impl_tool! {
///     /// Turns the motor.
///     impl Move {
///         #[schema(min = -200, max = 200)]
///         steps: i32,
///     }
/// }
/// ```
///
/// # Attributes
///
/// `#[schema(..)]` and doc comments come in any order; all other attributes pass through.
///
/// | On | Attributes |
/// |---|---|
/// | field, newtype | `description`, `title`, `examples = [..]`, `check = path`, `min`, `max`, `exclusive_min`, `exclusive_max`, `multiple_of`, `min_length`, `max_length`, `format`, `pattern`, `enum_values = [..]`, `min_items`, `max_items`, `unique_items`, `items(..)` |
/// | field | `rename`, `default`, `default = value`, `skip`, `skip_if = path`, `flatten`, `parse`, `with = Adapter` |
/// | type | `name`, `description`, `title`, `examples`, `check`, `rename_all`, `rename_all_fields`, `allow_extra`, `default`, `transparent`, `shared`, `tag`, `content`, `untagged`, `read_only`, `destructive`, `idempotent`, `open_world` |
/// | variant | `rename`, `rename_all`, `description`, `title`, `skip` |
///
/// `#[serde(..)]` attributes are read too, and either give the same wire format or a compile error.
#[macro_export]
macro_rules! impl_tool {
    // Items with braces and at most lifetimes, the usual kind, need no recursion.
    ($($(#[$($attribute:tt)*])* $vis:vis $keyword:ident $name:ident $(<$($life:lifetime),+>)? { $($body:tt)* })*) => {$(
        $crate::__toolschema_item! {
            $keyword [$([$($attribute)*])*] { $($body)* }
            { $keyword $vis $name [$($($life,)+)?] [$($($life,)+)?] [$($({ lifetime $life })+)?] [] }
        }
    )*};
    // Nor do they beside newtypes, if none has parameters.
    ($($(#[$($attribute:tt)*])* $vis:vis $keyword:ident $name:ident $body:tt $(;)?)*) => {$(
        $crate::__toolschema_item! { $keyword [$([$($attribute)*])*] $body { $keyword $vis $name [] [] [] [] } }
    )*};
    ($(#[$($attribute:tt)*])* $vis:vis $keyword:ident $name:ident $(<$($life:lifetime),+>)? { $($body:tt)* } $($rest:tt)*) => {
        $crate::impl_tool! { $(#[$($attribute)*])* $vis $keyword $name $(<$($life),+>)? { $($body)* } }
        $crate::impl_tool! { $($rest)* }
    };
    ($(#[$($attribute:tt)*])* $vis:vis $keyword:ident $name:ident $(($($tuple:tt)*))? ; $($rest:tt)*) => {
        $crate::__toolschema_item! { $keyword [$([$($attribute)*])*] $(($($tuple)*))? { $keyword $vis $name [] [] [] [] } }
        $crate::impl_tool! { $($rest)* }
    };
    ($(#[$($attribute:tt)*])* $vis:vis $keyword:ident $name:ident $($rest:tt)+) => {
        $crate::__toolschema_split! { { [$([$($attribute)*])*] $keyword $vis $name } [] $($rest)+ }
    };
    ($($other:tt)*) => {
        $crate::__private::compile_error! { "`impl_tool!` takes `struct` and `enum` items, or `impl Name { field: Type, .. }`" }
    };
}

/// Finds the end of an item in long strides. Its header is then read beside the items that follow, not around
/// them, so that their depths of recursion do not add up.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __toolschema_split {
    // A const parameter's default.
    ($item:tt [$($seen:tt)*] { $($value:tt)* } > $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* { $($value)* } >] $($rest)* } };
    ($item:tt [$($seen:tt)*] { $($value:tt)* } , $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* { $($value)* } ,] $($rest)* } };
    ($item:tt [$($seen:tt)*] { $($body:tt)* } $($rest:tt)*) => {
        $crate::__toolschema_split! { header $item $($seen)* { $($body)* } }
        $crate::impl_tool! { $($rest)* }
    };
    ($item:tt [$($seen:tt)*] ; $($rest:tt)*) => {
        $crate::__toolschema_split! { header $item $($seen)* ; }
        $crate::impl_tool! { $($rest)* }
    };
    (header $item:tt < $($rest:tt)*) => { $crate::__toolschema_generics! { $item [] [] [] start [] $($rest)* } };
    (header $item:tt $($rest:tt)*) => { $crate::__toolschema_where! { $item [] [] [] [] [] $($rest)* } };
    ($item:tt [$($seen:tt)*] $a:tt { $($body:tt)* } $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* $a] { $($body)* } $($rest)* } };
    ($item:tt [$($seen:tt)*] $a:tt ; $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* $a] ; $($rest)* } };
    ($item:tt [$($seen:tt)*] $a:tt $b:tt { $($body:tt)* } $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* $a $b] { $($body)* } $($rest)* } };
    ($item:tt [$($seen:tt)*] $a:tt $b:tt ; $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* $a $b] ; $($rest)* } };
    ($item:tt [$($seen:tt)*] $a:tt $b:tt $c:tt $($rest:tt)*) => { $crate::__toolschema_split! { $item [$($seen)* $a $b $c] $($rest)* } };
    ($($other:tt)*) => { $crate::impl_tool! { ? } };
}

/// Reads generic parameters up to their `>`.
///
/// State: the item, the tokens as written, the same without defaults, each parameter's kind and name, whether
/// a parameter is at its `start`, `bound` or `default`, and a mark for each open `<`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_generics {
    ($item:tt $written:tt $bounded:tt $names:tt $mode:ident $open:tt >> $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item $written $bounded $names $mode $open > > $($rest)* }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $mode:ident $open:tt << $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item $written $bounded $names $mode $open < < $($rest)* }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $mode:ident [] > $($rest:tt)*) => {
        $crate::__toolschema_where! { $item $written $bounded $names [] [] $($rest)* }
    };
    ($item:tt [$($w:tt)*] [$($b:tt)*] [$($n:tt)*] start [] $life:lifetime $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* $life] [$($b)* $life] [$($n)* { lifetime $life }] bound [] $($rest)* }
    };
    ($item:tt [$($w:tt)*] [$($b:tt)*] [$($n:tt)*] start [] const $name:ident $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* const $name] [$($b)* const $name] [$($n)* { const $name }] bound [] $($rest)* }
    };
    ($item:tt [$($w:tt)*] [$($b:tt)*] [$($n:tt)*] start [] $name:ident $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* $name] [$($b)* $name] [$($n)* { type $name }] bound [] $($rest)* }
    };
    ($item:tt [$($w:tt)*] [$($b:tt)*] $names:tt $mode:ident [] , $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* ,] [$($b)* ,] $names start [] $($rest)* }
    };
    ($item:tt [$($w:tt)*] $bounded:tt $names:tt bound [] = $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* =] $bounded $names default [] $($rest)* }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $mode:ident [$($open:tt)*] < $($rest:tt)*) => {
        $crate::__toolschema_generics! { keep < $item $written $bounded $names $mode [$($open)* *] $($rest)* }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $mode:ident [* $($open:tt)*] > $($rest:tt)*) => {
        $crate::__toolschema_generics! { keep > $item $written $bounded $names $mode [$($open)*] $($rest)* }
    };
    ({ $($item:tt)* } [$($w:tt)*] [$($b:tt)*] $names:tt bound $open:tt $token:tt $($rest:tt)*) => {
        $crate::__toolschema_generics! { { $($item)* } [$($w)* $token] [$($b)* $token] $names bound $open $($rest)* }
    };
    ({ $($item:tt)* } [$($w:tt)*] $bounded:tt $names:tt default $open:tt $token:tt $($rest:tt)*) => {
        $crate::__toolschema_generics! { { $($item)* } [$($w)* $token] $bounded $names default $open $($rest)* }
    };
    (keep $token:tt $item:tt [$($w:tt)*] [$($b:tt)*] $names:tt bound $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* $token] [$($b)* $token] $names bound $($rest)* }
    };
    (keep $token:tt $item:tt [$($w:tt)*] $($rest:tt)*) => {
        $crate::__toolschema_generics! { $item [$($w)* $token] $($rest)* }
    };
}

/// Reads a tuple's fields and the `where` clause, up to the end of the item.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_where {
    ($item:tt $written:tt $bounded:tt $names:tt [] [] ($($tuple:tt)*) $($rest:tt)*) => {
        $crate::__toolschema_where! { $item $written $bounded $names [($($tuple)*)] [] $($rest)* }
    };
    ({ $attributes:tt $keyword:ident $vis:vis $name:ident } $written:tt $bounded:tt $names:tt [$($tuple:tt)?] [$(where $($clause:tt)*)?] ;) => {
        $crate::__toolschema_item! { $keyword $attributes $($tuple)? { $keyword $vis $name $written $bounded $names [$($($clause)*)?] } }
    };
    ({ $attributes:tt $keyword:ident $vis:vis $name:ident } $written:tt $bounded:tt $names:tt [] [$(where $($clause:tt)*)?] { $($body:tt)* }) => {
        $crate::__toolschema_item! { $keyword $attributes { $($body)* } { $keyword $vis $name $written $bounded $names [$($($clause)*)?] } }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $tuple:tt [$($clause:tt)*] $a:tt $b:tt $c:tt $d:tt $($rest:tt)+) => {
        $crate::__toolschema_where! { $item $written $bounded $names $tuple [$($clause)* $a $b $c $d] $($rest)+ }
    };
    ($item:tt $written:tt $bounded:tt $names:tt $tuple:tt [$($clause:tt)*] $token:tt $($rest:tt)+) => {
        $crate::__toolschema_where! { $item $written $bounded $names $tuple [$($clause)* $token] $($rest)+ }
    };
    ($($other:tt)*) => {
        $crate::impl_tool! { ? }
    };
}

/// Lays an item out as labelled lists of entries, each `{ [attributes] payload }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_item {
    (enum $attributes:tt {
        $(
            $(#[$($variant_attribute:tt)*])* $variant:ident
            $({ $($(#[$($named_attribute:tt)*])* $name:ident : $named:ty),* $(,)? })?
            $(( $($(#[$($tuple_attribute:tt)*])* $tuple:ty),* $(,)? ))?
            $(= $discriminant:expr)?
        ),* $(,)?
    } $head:tt) => {
        $crate::__toolschema_sort! { $head (type { $attributes () }) $(
            (variant { [$([$($variant_attribute)*])*] ($variant $($discriminant)?) })
            $((named $({ [$([$($named_attribute)*])*] ([] $name $named) })*))?
            $((tuple $({ [$([$($tuple_attribute)*])*] ([] $tuple) })*))?
        )* }
    };
    ($keyword:ident $attributes:tt { $($(#[$($attribute:tt)*])* $vis:vis $name:ident : $type:ty),* $(,)? } $head:tt) => {
        $crate::__toolschema_sort! { $head (type { $attributes () }) (named $({ [$([$($attribute)*])*] ([$vis] $name $type) })*) }
    };
    (struct $attributes:tt ($($(#[$($attribute:tt)*])* $vis:vis $type:ty),* $(,)?) $head:tt) => {
        $crate::__toolschema_sort! { $head (type { $attributes () }) (tuple $({ [$([$($attribute)*])*] ([$vis] $type) })*) }
    };
    (struct $attributes:tt $(;)? { $($head:tt)* }) => {
        $crate::__toolschema_sort! { { $($head)* } (type { $attributes () }) }
    };
    ($($other:tt)*) => {
        $crate::impl_tool! { ? }
    };
}

/// Emits the item, and hands on its fields as `{ [cfg] [docs] [schema] [serde] (name type) }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_emit {
    (
        { enum $vis:vis $name:ident [$($written:tt)*] $bounded:tt $names:tt [$($clause:tt)*] }
        (type { [$($kept:tt)*] $cfg:tt $docs:tt $schema:tt $serde:tt () })
        $(
            (variant { [$($v_kept:tt)*] $v_cfg:tt $v_docs:tt $v_schema:tt $v_serde:tt ($variant:ident $($discriminant:expr)?) })
            $((named $({ [$($n_kept:tt)*] $n_cfg:tt $n_docs:tt $n_schema:tt $n_serde:tt ([] $field:ident $named:ty) })*))?
            $((tuple $({ [$($t_kept:tt)*] $t_cfg:tt $t_docs:tt $t_schema:tt $t_serde:tt ([] $tuple:ty) })*))?
        )*
    ) => {
        $($kept)* $vis enum $name<$($written)*> where $($clause)* {$(
            $($v_kept)* $variant $({ $($($n_kept)* $field: $named),* })? $(($($($t_kept)* $tuple),*))? $(= $discriminant)?
        ),*}
        $crate::__toolschema_options! {
            type $name (__toolschema_implement $name $bounded $names [$($clause)*] $cfg $docs (enum $({
                $v_cfg $v_docs $v_schema $v_serde $variant
                $((named $({ $n_cfg $n_docs $n_schema $n_serde ($field $field $named) })*))?
                $((tuple $({ $t_cfg $t_docs $t_schema $t_serde ($tuple) })*))?
            })*)) [] $serde $schema
        }
    };
    (
        { $keyword:ident $vis:vis $name:ident $written:tt $bounded:tt $names:tt $clause:tt }
        (type { $kept:tt $cfg:tt $docs:tt $schema:tt $serde:tt () })
        $((named $({ [$($n_kept:tt)*] $n_cfg:tt $n_docs:tt $n_schema:tt $n_serde:tt ([$($n_vis:tt)*] $field:ident $named:ty) })*))?
        $((tuple $({ [$($t_kept:tt)*] $t_cfg:tt $t_docs:tt $t_schema:tt $t_serde:tt ([$($t_vis:tt)*] $tuple:ty) })*))?
    ) => {
        $crate::__toolschema_struct! {
            $keyword $kept $vis $name $written $clause
            $({ $($($n_kept)* $($n_vis)* $field: $named),* })? $(($($($t_kept)* $($t_vis)* $tuple),*))?
        }
        $crate::__toolschema_options! {
            type $name (__toolschema_implement $name $bounded $names $clause $cfg $docs (struct
                $((named $({ $n_cfg $n_docs $n_schema $n_serde ($field $field $named) })*))?
                $((tuple $({ $t_cfg $t_docs $t_schema $t_serde ($tuple) })*))?
            )) [] $serde $schema
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_struct {
    (impl $($defined_elsewhere:tt)*) => {};
    (struct [$($kept:tt)*] $vis:vis $name:ident [$($written:tt)*] [$($clause:tt)*] { $($fields:tt)* }) => {
        $($kept)* $vis struct $name<$($written)*> where $($clause)* { $($fields)* }
    };
    (struct [$($kept:tt)*] $vis:vis $name:ident [$($written:tt)*] [$($clause:tt)*] $($tuple:tt)?) => {
        $($kept)* $vis struct $name<$($written)*> $($tuple)? where $($clause)*;
    };
    ($($other:tt)*) => {
        $crate::impl_tool! { ? }
    };
}
