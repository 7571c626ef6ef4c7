//! The shape, decoding and encoding of one set of fields.

/// Arguments: the action; its locals, the path of the struct or variant and the variant's index; the
/// `{ [case] [open] [or_default] [transparent] }` of the type; and the fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_body {
    ($action:ident $locals:tt $context:tt) => {
        $crate::__toolschema_body!($action $locals $context (named))
    };
    ($action:ident $locals:tt { $case:tt $open:tt $or_default:tt [$($transparent:tt)+] } (named $only:tt)) => {
        $crate::__toolschema_positional!($action $locals $only)
    };
    ($action:ident $locals:tt $context:tt (tuple $($fields:tt)*)) => {
        $crate::__toolschema_number!($action $locals [] [
            (0 __0) (1 __1) (2 __2) (3 __3) (4 __4) (5 __5) (6 __6) (7 __7) (8 __8) (9 __9) (10 __10) (11 __11)
        ] $($fields)*)
    };
    (shape [] { $case:tt [$($open:expr,)*] [$($or_default:tt)*] $transparent:tt } (named $({ [$($cfg:tt)*] $($field:tt)* })*)) => {
        $crate::__private::Shape::object_with(
            &[$($($cfg)* $crate::__toolschema_field!(shape $case $($field)*)),*],
            false $(| $open)*,
            false $(| $crate::__toolschema_first!(true, $or_default))*,
        )
    };
    (
        decode [$decoder:ident $rule:ident [$($path:tt)*] [$($variant:tt)?]] { $case:tt $open:tt $or_default:tt $transparent:tt }
        (named $({ [$($cfg:tt)*] $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) })*)
    ) => {{
        $crate::__toolschema_own!(shared $($schema $serde $type;)*);
        $($($cfg)* let mut $local = $crate::__toolschema_field!(slot [] $docs $schema $serde ($member $local $type));)*
        let mut __progress = $crate::__private::Progress::UNOPENED;
        let mut __pass = $crate::__private::Pass::new($decoder, $crate::__toolschema_table!(FIELDS [$($variant)?] $([$($cfg)*])*), $rule, &mut __progress);
        while {
            $($($cfg)* __pass.next(&mut $local);)*
            __pass.again()
        } {}
        if !__pass.close() {
            __pass.finish(&mut [$($($cfg)* &mut $local),*])?;
        }
        $crate::__private::Ok($($path)* { $($($cfg)* $member: $crate::__toolschema_take!($local $member $or_default $schema $serde $type)),* })
    }};
    (
        encode [$this:ident $encoder:ident $rule:ident [$($path:tt)*] [$($variant:tt)?]] $context:tt
        (named $({ [$($cfg:tt)*] $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) })*)
    ) => {{
        #[allow(irrefutable_let_patterns, non_shorthand_field_patterns)]
        let $($path)* { $($($cfg)* $member: $local),* } = $this else { return $crate::__private::Ok(()) };
        let mut __members = $crate::__private::Members::object($encoder, $crate::__toolschema_table!(FIELDS [$($variant)?] $([$($cfg)*])*), $rule);
        $($($cfg)* { $crate::__toolschema_field!(write [__members field] $docs $schema $serde ($member $local $type)); })*
        __members.close()
    }};
}

/// Gives a tuple's fields their indices and local names.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_number {
    ($action:ident $locals:tt [$($done:tt)*] $unused:tt) => {
        $crate::__toolschema_positional!($action $locals $($done)*)
    };
    ($action:ident $locals:tt [$($done:tt)*] [($index:tt $local:ident) $($names:tt)*] { [] $docs:tt $schema:tt $serde:tt ($type:ty) } $($rest:tt)*) => {
        $crate::__toolschema_number!($action $locals [$($done)* { [] $docs $schema $serde ($index $local $type) }] [$($names)*] $($rest)*)
    };
    ($($other:tt)*) => {
        $crate::__private::compile_error!("a tuple takes at most 12 fields, none under `cfg`; give the fields names")
    };
}

/// A newtype or a tuple.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_positional {
    (shape [] $({ $cfg:tt $($field:tt)* })*) => {
        $crate::__private::Shape::tuple(&[$($crate::__toolschema_field!(shape [] $($field)*)),*])
    };
    (decode [$decoder:ident $rule:ident [$($path:tt)*] $variant:tt] { $cfg:tt $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) }) => {{
        $crate::__toolschema_own!(shared $schema $serde $type;);
        $crate::__toolschema_field!(slot [] $docs $schema $serde ($member $local $type))
            .read_only($decoder, $crate::__toolschema_table!(NEWTYPE $variant), $rule)
            .map(|__value| $($path)* { $member: __value })
    }};
    (decode [$decoder:ident $rule:ident [$($path:tt)*] $variant:tt] $({ $cfg:tt $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) })*) => {{
        $crate::__toolschema_own!(shared $($schema $serde $type;)*);
        $(let mut $local = $crate::__toolschema_field!(slot [] $docs $schema $serde ($member $local $type));)*
        $decoder.tuple($crate::__toolschema_table!(FIELDS $variant $($cfg)*), &mut [$(&mut $local),*])?;
        $crate::__private::Ok($($path)* { $($member: $local.take()),* })
    }};
    (encode [$this:ident $encoder:ident $rule:ident [$($path:tt)*] $variant:tt] { $cfg:tt $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) }) => {{
        #[allow(irrefutable_let_patterns, non_shorthand_field_patterns)]
        let $($path)* { $member: $local } = $this else { return $crate::__private::Ok(()) };
        $crate::__toolschema_field!(write [$encoder only $crate::__toolschema_table!(NEWTYPE $variant), $rule] $docs $schema $serde ($member $local $type))
    }};
    (encode [$this:ident $encoder:ident $rule:ident [$($path:tt)*] $variant:tt] $({ $cfg:tt $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty) })*) => {{
        #[allow(irrefutable_let_patterns)]
        let $($path)* { $($member: $local),* } = $this else { return $crate::__private::Ok(()) };
        let mut __items = $crate::__private::Members::tuple($encoder, $crate::__toolschema_table!(FIELDS $variant $($cfg)*));
        $($crate::__toolschema_field!(write [__items item] $docs $schema $serde ($member $local $type));)*
        __items.close_tuple()
    }};
}

/// A table of `Self` or of one of its variants, given each field's `cfg`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_table {
    ($table:ident [$($variant:tt)?] $([$($cfg:tt)*])*) => {
        $crate::__private::Tables::<Self, { <[()]>::len(&[$($($cfg)* ()),*]) } $(, $variant)?>::$table
    };
}

/// A field's value once its object is read. Under a type's `default`, a field without its own takes the type's.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_take {
    ($local:ident $member:tt [] $($field:tt)*) => {
        $local.take()
    };
    ($local:ident $member:tt $or_default:tt $schema:tt $serde:tt $type:ty) => {
        $crate::__toolschema_options!(field $member (__toolschema_take $local $member) [] $serde $schema)
    };
    ($local:ident $member:tt { $about:tt $checks:tt $codec:tt [] $($other:tt)* } $container:tt) => {
        $local.take_or(|| <Self as $crate::__private::Default>::default().$member)
    };
    ($local:ident $($own_default:tt)*) => {
        $local.take()
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_first {
    ($first:tt, $($rest:tt)*) => {
        $first
    };
}
