//! Every form of handler, told apart by marker types that the compiler infers.
#![allow(missing_docs)]

use core::future::Pending;

use super::{Job, Respond};
use crate::shape::{Rule, Shape};
use crate::table::Table;
use crate::{Decode, Decoder, Failed, Schema};

pub struct NoState;
pub struct NoContext;

/// The arguments of a tool that takes none.
pub(crate) struct NoArguments;

impl Schema for NoArguments {
    const SHAPE: &'static Shape = &Shape::object(&[]);
}

impl<'de> Decode<'de> for NoArguments {
    fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
        const TABLE: &Table = &Table::closed(&[]);
        decoder.object(TABLE, rule, &mut []).map(|()| Self)
    }
}

/// A state that can be had from the toolbox's state `S`.
#[diagnostic::on_unimplemented(message = "the toolbox's state is `{S}`, which cannot give a `{Self}`")]
pub trait Give<S> {
    fn give(state: S) -> Self;
}

impl<S> Give<S> for () {
    fn give(_: S) {}
}

impl<'s, T: ?Sized> Give<&'s T> for &'s T {
    fn give(state: &'s T) -> Self {
        state
    }
}

impl<'s, T: ?Sized> Give<&'s mut T> for &'s T {
    fn give(state: &'s mut T) -> Self {
        state
    }
}

impl<'s, T: ?Sized> Give<&'s mut T> for &'s mut T {
    fn give(state: &'s mut T) -> Self {
        state
    }
}

pub struct AsState;
pub struct AsContext;
pub struct AsArguments;

/// A context that a nested toolbox can have from its parent's `C`.
pub trait Narrow<C, Marker> {
    fn narrow(context: &C) -> &Self;
}

impl<C> Narrow<C, AsContext> for C {
    fn narrow(context: &C) -> &C {
        context
    }
}

impl<C> Narrow<C, NoContext> for () {
    fn narrow(_: &C) -> &() {
        &()
    }
}

pub fn narrow<C, Inner: Narrow<C, Marker>, Marker>(context: &C) -> &Inner {
    Inner::narrow(context)
}

/// Passing a closure as an argument gives it its parameter's type.
pub fn apply<S, Part>(state: S, part: impl FnOnce(S) -> Part) -> Part {
    part(state)
}

/// One parameter of a handler.
pub trait Parameter<'a, 'c, S, C, Marker>: Sized {
    const INPUT: Option<&'static Shape> = None;
    const STATES: usize = 0;

    fn supply(state: &mut Option<S>, context: &'c C, job: &mut Job<'a, '_>) -> Option<Self>;
}

impl<'a, S, C, P: Give<S>> Parameter<'a, '_, S, C, AsState> for P {
    const STATES: usize = 1;

    fn supply(state: &mut Option<S>, _: &C, _: &mut Job<'a, '_>) -> Option<Self> {
        state.take().map(P::give)
    }
}

impl<'a, 'c, S, C> Parameter<'a, 'c, S, C, AsContext> for &'c C {
    fn supply(_: &mut Option<S>, context: &'c C, _: &mut Job<'a, '_>) -> Option<Self> {
        Some(context)
    }
}

impl<'a, S, C, P: Decode<'a>> Parameter<'a, '_, S, C, AsArguments> for P {
    const INPUT: Option<&'static Shape> = Some(P::SHAPE);

    #[inline]
    fn supply(_: &mut Option<S>, _: &C, job: &mut Job<'a, '_>) -> Option<Self> {
        job.decode()
    }
}

#[diagnostic::on_unimplemented(
    message = "this function cannot be a tool of this toolbox",
    note = "a handler takes any of the toolbox's `state`, its `context` by reference, and one type declared with `impl_tool!`",
    note = "a handler that takes `&mut S` needs `(state: &mut S)` on the toolbox"
)]
pub trait Handler<'a, 'c, S, C, Marker> {
    type Return;
    const INPUT: Option<&'static Shape>;

    /// `None` if the arguments were refused.
    fn invoke(self, state: S, context: &'c C, job: &mut Job<'a, '_>) -> Option<Self::Return>;
}

const fn only_input(mut inputs: &[Option<&'static Shape>], states: usize) -> Option<&'static Shape> {
    let mut only = None;
    while let [input, rest @ ..] = inputs {
        assert!(
            only.is_none() || input.is_none(),
            "a handler takes one argument type; put the arguments in one struct"
        );
        (only, inputs) = (if input.is_some() { *input } else { only }, rest);
    }
    assert!(states <= 1, "a handler takes the state only once");
    only
}

macro_rules! handlers {
    ($([$($parameter:ident $marker:ident),*])*) => {$(
        impl<'a, 'c, S, C, F, R $(, $parameter, $marker)*> Handler<'a, 'c, S, C, ($(($parameter, $marker),)*)> for F
        where
            F: FnOnce($($parameter),*) -> R,
            $($parameter: Parameter<'a, 'c, S, C, $marker>,)*
        {
            type Return = R;
            const INPUT: Option<&'static Shape> = only_input(&[$($parameter::INPUT),*], 0 $(+ $parameter::STATES)*);

            #[inline]
            #[allow(unused_variables)]
            fn invoke(self, state: S, context: &'c C, job: &mut Job<'a, '_>) -> Option<R> {
                if const { <Self as Handler<'a, 'c, S, C, ($(($parameter, $marker),)*)>>::INPUT.is_none() } {
                    job.decode::<NoArguments>()?;
                }
                let state = &mut Some(state);
                Some(self($($parameter::supply(state, context, job)?),*))
            }
        }
    )*};
}

handlers!([] [P1 M1] [P1 M1, P2 M2] [P1 M1, P2 M2, P3 M3]);

pub struct Now;
pub struct Later;

/// What a handler returns: a result, or a future of one.
#[diagnostic::on_unimplemented(
    message = "a tool cannot return `{Self}`",
    note = "return a type declared with `impl_tool!`, a string, a number, a list, `()`, or a `Result` of one whose error is `Display`"
)]
pub trait Returns<Marker> {
    type Future: Future<Output: Respond>;
    const OUTPUT: Option<&'static Shape>;
    const IS_ASYNC: bool;

    /// Finishes the job if there is nothing to wait for, so that a sync result is never held across an await.
    fn begin(self, job: &mut Job<'_, '_>) -> Option<Self::Future>;
}

impl<R: Respond> Returns<Now> for R {
    type Future = Pending<()>;
    const OUTPUT: Option<&'static Shape> = <R as Respond>::OUTPUT;
    const IS_ASYNC: bool = false;

    #[inline]
    fn begin(self, job: &mut Job<'_, '_>) -> Option<Self::Future> {
        job.finish(self);
        None
    }
}

impl<R: Future<Output: Respond>> Returns<Later> for R {
    type Future = R;
    const OUTPUT: Option<&'static Shape> = <R::Output as Respond>::OUTPUT;
    const IS_ASYNC: bool = true;

    #[inline]
    fn begin(self, _: &mut Job<'_, '_>) -> Option<R> {
        Some(self)
    }
}

/// Decodes the arguments and calls the handler. What is left to await, if anything, is returned.
#[inline]
pub fn start<'a, 'c, S, C, H, Form, When>(
    handler: H,
    state: S,
    context: &'c C,
    job: &mut Job<'a, '_>,
) -> Option<<H::Return as Returns<When>>::Future>
where
    H: Handler<'a, 'c, S, C, Form, Return: Returns<When>>,
{
    handler.invoke(state, context, job)?.begin(job)
}
