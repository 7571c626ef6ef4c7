//! One field's part in the shape, in decoding and in encoding.

/// Most fields have no options, and go straight to their code.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_field {
    (shape [] [$($docs:tt)*] [] [] ($member:tt $local:ident $type:ty)) => {
        $crate::__private::Field::plain($crate::__private::stringify!($member), &[$($docs)*], <$type as $crate::Schema>::SHAPE)
    };
    (slot [] $docs:tt [] [] ($member:tt $local:ident $type:ty)) => {
        $crate::__private::Slot::<$type, __ToolschemaOwn>::new()
    };
    (write [$writer:ident $method:ident $($extra:tt)*] $docs:tt [] [] ($member:tt $local:ident $type:ty)) => {
        $writer.$method::<$type, $crate::__private::Own>($local, $crate::__private::Unchecked, $($extra)*)
    };
    ($action:ident $argument:tt $docs:tt $schema:tt $serde:tt ($member:tt $local:ident $type:ty)) => {
        $crate::__toolschema_options!(field $member (__toolschema_field_with $action $argument $docs $member $local [$type]) [] $serde $schema)
    };
}

/// The same for a field with collated options.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_field_with {
    (
        shape $case:tt $docs:tt $member:tt $local:ident [$type:ty]
        { $about:tt $checks:tt [$($codec:tt)*] $or_default:tt $verify:tt $skip_if:tt [$($flatten:tt)*] } $container:tt
    ) => {
        $crate::__private::Field::new(
            $crate::__toolschema_about!(write_field $member $case $docs $about)
                .rule($crate::__toolschema_rule!({ [] $checks } {}))
                $(.cased($crate::__toolschema_first!(($crate::__private::keys_of::<$type>()), $flatten)))*,
            $crate::__toolschema_shape!($type, $($codec)*),
        )
    };
    (slot [] $docs:tt $member:tt $local:ident [$type:ty] { $about:tt $checks:tt [$($codec:tt)*] $or_default:tt $verify:tt $($other:tt)* } $container:tt) => {
        $crate::__private::Slot::<$type, $crate::__toolschema_codec!($or_default $($codec)* $crate::__toolschema_own!($type),)>::checked(
            $crate::__toolschema_verify!($type, $verify)
        )
    };
    (
        write [$writer:ident $method:ident $($extra:tt)*] $docs:tt $member:tt $local:ident [$type:ty]
        { $about:tt $checks:tt [$($codec:tt)*] $or_default:tt $verify:tt [] $flatten:tt } $container:tt
    ) => {
        $writer.$method::<$type, $crate::__toolschema_codec!([] $($codec)* $crate::__private::Own,)>(
            $local, $crate::__toolschema_verify!($type, $verify), $($extra)*
        )
    };
    (
        write [$writer:ident $($call:tt)*] $docs:tt $member:tt $local:ident [$type:ty]
        { $about:tt $checks:tt $codec:tt $or_default:tt $verify:tt [$($skip_if:expr,)+] $flatten:tt } $container:tt
    ) => {
        if false $(|| $crate::__private::holds($local, $skip_if))+ {
            $writer.omit();
        } else {
            $crate::__toolschema_field_with!(
                write [$writer $($call)*] $docs $member $local [$type] { $about $checks $codec $or_default $verify [] $flatten } $container
            )
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_shape {
    ($type:ty,) => {
        <$type as $crate::Schema>::SHAPE
    };
    ($type:ty, $codec:ty, $($others:tt)*) => {
        $crate::__private::shape_of::<$type, $codec>()
    };
}

/// The codec of a field's own type. Fields without options share one, `__ToolschemaOwn`, which is quicker to
/// compile; the others may be skipped, and so must not count.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_own {
    (shared $($schema:tt $serde:tt $type:ty;)*) => {
        #[allow(dead_code)]
        type __ToolschemaOwn = $crate::__private::Own<{
            $crate::__private::mentions_static($crate::__private::concat!($($crate::__toolschema_own!(spelling $schema $serde $type)),*))
        }>;
    };
    (spelling [] [] $type:ty) => {
        $crate::__private::stringify!($type)
    };
    (spelling $($with_options:tt)*) => {
        ""
    };
    ($type:ty) => {
        $crate::__private::Own<{ $crate::__private::mentions_static($crate::__private::stringify!($type)) }>
    };
}

/// The first of the codecs, falling back on `Default` if asked.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_codec {
    ([] $codec:ty, $($others:tt)*) => {
        $codec
    };
    ($or_default:tt $codec:ty, $($others:tt)*) => {
        $crate::__private::OrDefault<$codec>
    };
}

/// A closure lets a `check` take `&str` for a `String`, and the value inside an `Option`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_verify {
    ($type:ty, []) => {
        $crate::__private::Unchecked
    };
    ($type:ty, [$first:expr, $($more:expr,)*]) => {
        |__field: &$type| {
            #[allow(unused_imports)]
            use $crate::__private::Present as _;
            match $crate::__private::Peek(__field).present() {
                $crate::__private::Some(__value) => $crate::__private::Verdict::into_result($first(__value)) $(.and_then(|()| $more(__value)))*,
                $crate::__private::None => $crate::__private::Ok(()),
            }
        }
    };
}
