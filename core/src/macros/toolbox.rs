//! `toolbox!`

/// Declares a [`Toolbox`](crate::Toolbox): one line for each function.
///
/// ```
/// use toolschema::{Call, Toolbox, impl_tool, toolbox};
///
/// impl_tool! {
///     /// Adds to the counter.
///     struct Add { amount: u8 }
/// }
///
/// fn add(total: &mut u32, add: Add) -> u32 {
///     *total += u32::from(add.amount);
///     *total
/// }
///
/// fn total(total: &u32) -> u32 {
///     *total
/// }
///
/// toolbox! {
///     struct Counter(state: &mut u32) {
///         add,
///         /// Reads the counter.
///         #[tool(read_only)]
///         total,
///     }
/// }
///
/// let (mut state, mut output) = (40, [0; 64]);
/// let outcome = Counter::call(&mut state, Call::new_in("add", r#"{"amount": 2}"#, &mut [], &mut output));
/// assert_eq!(outcome.text(), "42");
/// assert_eq!(Counter::NAMES, ["add", "total"]);
/// ```
///
/// After the name may come `(state: &S)` or `(state: &mut S)`, `(context: &C)`, or both in that order.
///
/// A handler is any function or method, sync or async. It takes any of the state, the context and one argument
/// type, in any order, and returns something that can [`Respond`](crate::toolbox::Respond).
///
/// | Line | Meaning |
/// |---|---|
/// | `path::to::function,` | A tool named after the function, unless its argument type sets `name`. |
/// | `/// Text` or `#[tool(..)]` before it | `name`, `description`, `title`, the hints `read_only`, `destructive`, `idempotent` and `open_world`, and `schema = "JSON"` for a handler that takes [`RawJson`](crate::RawJson) and checks it itself. |
/// | `..Other,` | All the tools of another toolbox, which has the same state and context or none. |
/// | `..Other = \|state\| &state.part,` | The same, with a part of the state. |
///
/// `#[toolbox(..)]` on the struct sets hooks, which also cover the toolboxes inside it:
///
/// | Hook | Signature | Use |
/// |---|---|---|
/// | `before` | `fn(&Descriptor, arguments: &str, &C) -> Result<(), impl Display>` | Sees each call before it is decoded, and may refuse it. |
/// | `visible` | `fn(&Descriptor, &C) -> bool` | Hides a tool from calls and from MCP's list. |
/// | `on_error` | [`ErrorMapper`](crate::toolbox::ErrorMapper) | Logs or masks a handler's `Err`. The innermost one is used. |
#[macro_export]
macro_rules! toolbox {
    (
        $(#[$(toolbox($($hook:ident = $function:expr),* $(,)?))? $(cfg($($cfg:tt)*))? $(allow($($allow:tt)*))? $(derive($($derive:tt)*))? $(doc = $doc:expr)?])*
        $vis:vis struct $name:ident $(($($parameters:tt)*))? {$(
            $(#[$(tool($($option:tt)*))? $(cfg($($line_cfg:tt)*))? $(doc = $line_doc:expr)?])*
            $(.. $({ $nested:tt })?)? $path:path $(= $part:expr)?
        ),* $(,)?}
    ) => {
        $($(#[doc = $doc])? $(#[cfg($($cfg)*)])? $(#[allow($($allow)*)])? $(#[derive($($derive)*)])?)*
        $vis struct $name;

        $($(#[cfg($($cfg)*)])?)*
        $crate::__toolschema_parameters! {
            [$($($parameters)*)?] $name [$($($({ $hook $function })*)?)*]
            $({
                [$($(#[cfg($($line_cfg)*)])?)*]
                ($(.. $($nested)?)? $path $(= $part)?) [$($($line_doc,)?)*] [$($($($option)*,)?)*]
            })*
        }
    };
    ($($other:tt)*) => {
        $crate::__private::compile_error! {
            "write `toolbox! { struct Name(state: &S, context: &C) { function, #[tool(name = \"..\")] other, ..Nested } }`; the part in parentheses is optional"
        }
    };
}

/// Fills in the state and the context. For one that was left out, handlers are offered a type that none of
/// them can name, so that it cannot be confused with the other.
///
/// The state is `(data, reference, what handlers are offered, its type, the reference if shared)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_parameters {
    ([state: &mut $data:ty $(, $($context:tt)*)?] $($rest:tt)*) => {
        $crate::__toolschema_parameters! {
            [$($($context)*)?] (__state, $data, &'__s mut $data = __state, &'static mut $data = __state, $crate::__private::None) $($rest)*
        }
    };
    ([state: &$data:ty $(, $($context:tt)*)?] $($rest:tt)*) => {
        $crate::__toolschema_parameters! {
            [$($($context)*)?] (__state, $data, &'__s $data = __state, &'static $data = __state, $crate::__private::Some(__state)) $($rest)*
        }
    };
    ($context:tt $name:ident $($rest:tt)*) => {
        $crate::__toolschema_parameters! {
            $context (__state, (), () = {}, $crate::__private::NoState = $crate::__private::NoState, $crate::__private::Some(())) $name $($rest)*
        }
    };
    ([context: &$context:ty $(,)?] $($rest:tt)*) => {
        $crate::__toolschema_toolbox! { (__context, $context, $context = __context) $($rest)* }
    };
    ([] $($rest:tt)*) => {
        $crate::__toolschema_toolbox! { (__context, (), $crate::__private::NoContext = &$crate::__private::NoContext) $($rest)* }
    };
    ($($other:tt)*) => {
        $crate::toolbox! { ? }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_toolbox {
    (
        ($context:ident, $context_type:ty, $offered_context_type:ty = $offered_context:expr)
        ($state:ident, $data:ty, $state_type:ty = $lent:expr, $offered_state_type:ty = $offered_state:expr, $shared:expr)
        $name:ident [$({ $hook:ident $function:expr })*] $({ [$($cfg:tt)*] $line:tt $docs:tt $options:tt })*
    ) => {
        const _: () = {
            const __TOOLSCHEMA_PARTS: &[$crate::__private::Part] =
                &[$($($cfg)* $crate::__toolschema_line!(part $line [$offered_state_type, $offered_context_type] $docs $options)),*];
            const __TOOLSCHEMA_COUNT: $crate::__private::usize = $crate::__private::count(__TOOLSCHEMA_PARTS);
            #[allow(long_running_const_eval)]
            const __TOOLSCHEMA_SPECS: &[$crate::__private::Spec; __TOOLSCHEMA_COUNT] = &$crate::__private::specs(__TOOLSCHEMA_PARTS);

            #[automatically_derived]
            impl $crate::Toolbox for $name {
                type Data = $data;
                type State<'__s> = $state_type;
                type Context = $context_type;

                const SPECS: &'static [$crate::__private::Spec] = __TOOLSCHEMA_SPECS;
                const NAMES: &'static [&'static $crate::__private::str] = &$crate::__private::names(__TOOLSCHEMA_SPECS);
                const TOOLS: &'static [$crate::toolbox::Descriptor] = $crate::__private::Descriptors::<Self, __TOOLSCHEMA_COUNT>::ALL;
                const IS_ASYNC: $crate::__private::bool = $crate::__private::is_async(__TOOLSCHEMA_PARTS);
                const HIDES_TOOLS: $crate::__private::bool =
                    $crate::__private::hides_tools(__TOOLSCHEMA_PARTS) $(| $crate::__toolschema_hook!(hides $hook))*;

                fn lend($state: &mut Self::Data) -> Self::State<'_> {
                    $lent
                }

                fn share($state: &Self::Data) -> $crate::__private::Option<Self::State<'_>> {
                    $shared
                }

                #[inline]
                fn is_visible(__index: $crate::__private::usize, $context: &Self::Context) -> $crate::__private::bool {
                    $($crate::__toolschema_hook!(visible $hook $function, __index $context);)*
                    let __lines = &mut $crate::__private::Lines(__index);
                    $($($cfg)* { $crate::__toolschema_line!(visible $line __lines [$offered_context]); })*
                    true
                }

                async fn dispatch<'__s>(
                    __index: $crate::__private::usize,
                    $state: Self::State<'__s>,
                    $context: &'__s Self::Context,
                    __job: &mut $crate::toolbox::Job<'_, '_>,
                ) {
                    $($crate::__toolschema_hook!(dispatch $hook $function, __index $context __job);)*
                    let __lines = &mut $crate::__private::Lines(__index);
                    $($($cfg)* { $crate::__toolschema_line!(dispatch $line __lines [$offered_state, $offered_context] __job); })*
                }
            }
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_hook {
    (hides visible) => {
        true
    };
    (hides $(before)? $(on_error)?) => {
        false
    };
    (hides $other:ident) => {
        $crate::__toolschema_refuse! { $other "not a hook of a toolbox; use before, visible or on_error" }
    };
    (visible visible $function:expr, $index:ident $context:ident) => {
        if !$function(&<Self as $crate::Toolbox>::TOOLS[$index], $context) {
            return false;
        }
    };
    (dispatch before $function:expr, $index:ident $context:ident $job:ident) => {
        if let $crate::__private::Err(__reason) =
            $function(&<Self as $crate::Toolbox>::TOOLS[$index], $job.arguments(), $context)
        {
            return $job.refuse(&__reason);
        }
    };
    (dispatch on_error $function:expr, $index:ident $context:ident $job:ident) => {
        $job.map_errors($function);
    };
    ($($elsewhere:tt)*) => {};
}

/// One line's share of the toolbox.
#[doc(hidden)]
#[macro_export]
macro_rules! __toolschema_line {
    (part (.. $nested:path $(= $part:expr)?) $types:tt $docs:tt []) => {
        $crate::__private::Part::nested::<$nested>()
    };
    (part (.. $nested:path $(= $part:expr)?) $($rest:tt)*) => {
        $crate::__toolschema_refuse! { $nested "`#[tool(..)]` belongs on a function's line, not on a nested toolbox" }
    };
    (part ($handler:path) $types:tt $docs:tt $options:tt) => {
        $crate::__toolschema_options!(tool $handler (__toolschema_line tool [$handler] $types $docs) [] [] $options)
    };
    (
        tool [$handler:path] [$state:ty, $context:ty] [$($docs:tt)*] { [$($about:tt)*] $($value:tt)* }
        { $case:tt $field_case:tt $tag:tt [$($schema:expr,)?] $($container:tt)* }
    ) => {
        $crate::__private::Part::tool::<$state, $context, _, _, _>(
            &$handler,
            $crate::__private::line_about($crate::__private::stringify!($handler)).description(&[$($docs)*]) $($about)*,
            &[$($crate::__private::Shape::written($schema))?],
        )
    };
    (visible ($handler:path) $lines:ident $context:tt) => {
        $lines.take(1)
    };
    (visible (.. $nested:path $(= $part:expr)?) $lines:ident [$context:expr]) => {
        if let $crate::__private::Some(__index) = $lines.take(<$nested as $crate::Toolbox>::NAMES.len()) {
            return <$nested as $crate::Toolbox>::is_visible(__index, $crate::__private::narrow($context));
        }
    };
    (dispatch ($handler:path) $lines:ident [$state:expr, $context:expr] $job:ident) => {
        if $lines.take(1).is_some() {
            let $crate::__private::Some(__future) = $crate::__private::start($handler, $state, $context, $job) else { return };
            return $job.finish(__future.await);
        }
    };
    (dispatch (.. $nested:path $(= $part:expr)?) $lines:ident [$state:expr, $context:expr] $job:ident) => {
        if let $crate::__private::Some(__index) = $lines.take(<$nested as $crate::Toolbox>::NAMES.len()) {
            let __state = $state;
            $(let __state = $crate::__private::apply(__state, $part);)?
            let __state = $crate::__private::Give::give(__state);
            return <$nested as $crate::Toolbox>::dispatch(__index, __state, $crate::__private::narrow($context), $job).await;
        }
    };
}
