//! The impls for one struct or enum.

/// Takes a type with its collated options. The `context` that its fields need is
/// `{ [case] [open] [or_default] [transparent] }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_implement {
    (
        $name:ident $bounded:tt $names:tt $clause:tt $cfg:tt $docs:tt (struct $($body:tt)?)
        { $about:tt $checks:tt $codec:tt $or_default:tt $verify:tt $($field_only:tt)* }
        { $case:tt $field_case:tt $tag:tt $content:tt $untagged:tt $open:tt $transparent:tt }
    ) => {
        $crate::__toolschema_impls! {
            $name $bounded $names $clause $cfg $docs $about $checks $verify []
            shape = $crate::__toolschema_body!(shape [] { $case $open $or_default $transparent } $($body)?);
            decode = |__decoder, __rule| {
                $crate::__toolschema_body!(decode [__decoder __rule [Self] []] { $case $open $or_default $transparent } $($body)?)
            };
            encode = |__self, __encoder, __rule| {
                $crate::__toolschema_body!(encode [__self __encoder __rule [Self] []] { $case $open $or_default $transparent } $($body)?)
            };
        }
    };
    (
        $name:ident $bounded:tt $names:tt $clause:tt $cfg:tt $docs:tt
        (enum $({ [$($v_cfg:tt)*] $v_docs:tt $v_schema:tt $v_serde:tt $variant:ident $($body:tt)? })*)
        { $about:tt $checks:tt $codec:tt $or_default:tt $verify:tt $($field_only:tt)* }
        { $case:tt $field_case:tt [$($tag:tt)*] [$($content:tt)*] [$($untagged:expr,)*] $open:tt $transparent:tt }
    ) => {
        $crate::__toolschema_impls! {
            $name $bounded $names $clause $cfg $docs $about $checks $verify
            // Numbers the variants that `cfg` leaves.
            [#[allow(non_camel_case_types)] enum __ToolschemaIndex { $($($v_cfg)* $variant,)* __ToolschemaCount }]
            shape = $crate::__private::Shape::union(
                &[$($($v_cfg)* $crate::__toolschema_options!(
                    variant $variant (__toolschema_variant $variant $v_docs $case $field_case $open [$($body)?]) [] $v_serde $v_schema
                )),*],
                $crate::__private::Tagging::from_attributes($crate::__private::stringify!($name), &[$($tag)*], &[$($content)*], false $(| $untagged)*),
            );
            decode = |__decoder, __rule| {
                __decoder.union($crate::__toolschema_variants!(), __rule, |__decoder, __index, __rule| match __index {
                    $($($v_cfg)* _ if __index == __ToolschemaIndex::$variant as $crate::__private::usize => {
                        $crate::__toolschema_payload!(decode [__decoder __rule] $variant $($body)?)
                    })*
                    _ => $crate::__private::Err(__decoder.no_such_variant()),
                })
            };
            encode = |__self, __encoder, __rule| {
                let __index = match *__self { $($($v_cfg)* Self::$variant { .. } => __ToolschemaIndex::$variant,)* };
                __encoder.variant($crate::__toolschema_variants!(), __index as $crate::__private::usize, __rule, |__encoder, __rule| match *__self {
                    $($($v_cfg)* Self::$variant { .. } => $crate::__toolschema_payload!(encode [__self __encoder __rule] $variant $($body)?),)*
                })
            };
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_variants {
    () => {
        $crate::__private::Tables::<Self, { __ToolschemaIndex::__ToolschemaCount as $crate::__private::usize }>::VARIANTS
    };
}

/// The shape of one variant. Its own `rename_all` overrides the enum's `rename_all_fields`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_variant {
    ($variant:ident $docs:tt $case:tt $field_case:tt $open:tt [] { $about:tt $($value:tt)* } $container:tt) => {
        $crate::__private::Variant::new($crate::__toolschema_about!(write_variant $variant $case $docs $about), $crate::__private::None)
    };
    ($variant:ident $docs:tt $case:tt $field_case:tt $open:tt [$body:tt] { $about:tt $($value:tt)* } { [] $($container:tt)* }) => {
        $crate::__private::Variant::new(
            $crate::__toolschema_about!(write_variant $variant $case $docs $about),
            $crate::__private::Some(&$crate::__toolschema_body!(shape [] { $field_case $open [] [] } $body)),
        )
    };
    ($variant:ident $docs:tt $case:tt $field_case:tt $open:tt $body:tt $value:tt { $own_case:tt $($container:tt)* }) => {
        $crate::__toolschema_variant!($variant $docs $case $own_case $open $body $value { [] })
    };
}

/// Decodes or encodes what one variant holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_payload {
    (decode $locals:tt $variant:ident) => {
        $crate::__private::Ok(Self::$variant)
    };
    (encode $locals:tt $variant:ident) => {
        $crate::__private::Ok(())
    };
    ($action:ident [$($locals:ident)*] $variant:ident $body:tt) => {
        $crate::__toolschema_body!(
            $action [$($locals)* [Self::$variant] [{ __ToolschemaIndex::$variant as $crate::__private::usize }]] { [] [] [] [] } $body
        )
    };
}

/// The three impls. `decode` and `encode` are `#[inline]` so that they are compiled only if used.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_impls {
    (
        $name:ident [$($bounded:tt)*] [$({ $(lifetime $life:lifetime)? $(type $type:ident)? $(const $const:ident)? })*] [$($clause:tt)*]
        [$($cfg:tt)*] $docs:tt $about:tt $checks:tt [$($verify:expr,)*] [$($items:tt)*]
        shape = $shape:expr;
        decode = |$decoder:ident, $decode_rule:ident| $decode:expr;
        encode = |$this:ident, $encoder:ident, $encode_rule:ident| $encode:expr;
    ) => {
        $($cfg)*
        #[allow(deprecated, non_snake_case)]
        const _: () = {
            $($items)*

            impl<$($bounded)*> $crate::__private::Declared for $name<$($($life)? $($type)? $($const)?,)*>
            where $($($type: $crate::Schema,)?)* $($clause)*
            {
                const DEFINITION: $crate::__private::Definition = $crate::__private::Definition::new(
                    $crate::__toolschema_about!(write_variant $name [] $docs $about).rule($crate::__toolschema_rule!({ [] $checks } {})),
                    &$shape,
                    $crate::__toolschema_identity!(id $name $($($type)? $($const)?)*),
                );
            }

            $crate::__toolschema_identity!(items $name $($($type)? $($const)?)*);

            #[automatically_derived]
            impl<$($bounded)*> $crate::Schema for $name<$($($life)? $($type)? $($const)?,)*>
            where $($($type: $crate::Schema,)?)* $($clause)*
            {
                const SHAPE: &'static $crate::__private::Shape =
                    &$crate::__private::Shape::named(&$crate::__toolschema_identity!(definition $name $($($type)? $($const)?)*));
            }

            #[automatically_derived]
            impl<'__de, $($bounded)*> $crate::Decode<'__de> for $name<$($($life)? $($type)? $($const)?,)*>
            where $($('__de: $life,)? $($type: $crate::Decode<'__de>,)?)* $($clause)*
            {
                #[inline]
                fn decode(
                    $decoder: &mut $crate::Decoder<'__de, '_>,
                    $decode_rule: &$crate::__private::Rule<'_>,
                ) -> $crate::__private::Result<Self, $crate::Failed> {
                    $decode $(.and_then(|__value: Self| $decoder.accept($verify(&__value)).map(|()| __value)))*
                }
            }

            #[automatically_derived]
            impl<$($bounded)*> $crate::Encode for $name<$($($life)? $($type)? $($const)?,)*>
            where $($($type: $crate::Encode,)?)* $($clause)*
            {
                #[inline]
                fn encode(
                    &self,
                    $encoder: &mut $crate::Encoder<'_, '_>,
                    $encode_rule: &$crate::__private::Rule<'_>,
                ) -> $crate::__private::Result<(), $crate::Failed> {
                    let $this = self;
                    // A `check` may rely on the constraints, so it comes after them.
                    $encode $(.and_then(|()| $encoder.accept($verify($this))))*
                }
            }
        };
    };
}

/// A type without type or const parameters keeps its definition in a `static`, which lets it contain itself,
/// and is verified by a free constant, which `cargo check` evaluates.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_identity {
    (id $name:ident) => {
        $crate::__private::Some($crate::__private::concat!(
            $crate::__private::stringify!($name),
            ":",
            $crate::__private::line!(),
            ":",
            $crate::__private::column!(),
            ":",
            $crate::__private::module_path!()
        ))
    };
    (items $name:ident) => {
        static __TOOLSCHEMA_DEFINITION: $crate::__private::Definition =
            <$name as $crate::__private::Declared>::DEFINITION;
        const _: () = $crate::__private::verify(&__TOOLSCHEMA_DEFINITION);
    };
    (definition $name:ident) => {
        __TOOLSCHEMA_DEFINITION
    };
    (id $($generic:tt)*) => {
        $crate::__private::None
    };
    (items $($generic:tt)*) => {};
    (definition $($generic:tt)*) => {
        <Self as $crate::__private::Declared>::DEFINITION
    };
}

/// The `About` for a name, under `rename_all` if there is one.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_about {
    ($write:ident $name:tt [$($($case:expr,)+)?] [$($docs:tt)*] [$($about:tt)*]) => {
        $crate::__private::About::new($crate::__private::stringify!($name))
            $(.cased($crate::const_text!(|__text| {
                $crate::__private::Case::agreed(&[$($case),+]).$write($crate::__private::stringify!($name), __text)
            })))?
            .description(&[$($docs)*])
            $($about)*
    };
}
